"""The games in which players are nudged."""

from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from evenhand.bots.roster import BotSpec, make_bot
from evenhand.engine.allocation import allocate
from evenhand.engine.nudges import BANNED, CONTROLS, FIELDS, FREE, PUSHED
from evenhand.engine.play import Batch
from evenhand.engine.trials import NOTHING, PIECES, Trials
from evenhand.games import open_game
from evenhand.lab import game_names


def played(name, nudging, seeds, focus=()):
    """Each row is a game, a side, a table, a name, an arm, and whether it was taken."""
    box = open_game(name)
    game = box.ruleset(setup := box.setup(2))
    bots = [make_bot(box, game, BotSpec("standard")) for _ in range(2)]
    trials = Trials(Batch(game), list(box.measured), setup, bots, nudging, list(focus), [], 60)
    for seed in seeds:
        trials.play(seed, seed)
    flat, things = list(trials.nudges.rows), list(trials.nudges.things)
    rows = (flat[start : start + FIELDS] for start in range(0, len(flat), FIELDS))
    return box, setup, [(n, side, *things[x], arm, taken) for n, side, x, arm, taken, _ in rows]


@pytest.mark.parametrize("name", game_names())
def test_every_kind_of_component_is_nudged_and_the_seed_alone_decides_how(name):
    box, setup, rows = played(name, PIECES, range(8))
    assert [row for row in rows if row[0] == 5] == played(name, PIECES, [5])[2]
    assert {row[2] for row in rows} == {kind.name for kind in box.measured}
    assert len({row[:4] for row in rows}) == len(rows)
    for _, _, table, piece, _, _ in rows:
        if table in setup.tables:
            assert piece in [row.text("name") for row in setup.rows(table)]


@pytest.mark.parametrize("focus", [(), ("Board School", "National Gallery", "Crystal Palace")])
def test_a_quarter_are_controls_and_the_rest_are_seldom_nudged_twice(focus):
    rows = played("london", PIECES, range(300), focus)[2]
    assert len({row[:2] for row in rows if row[4] == FREE}) / 600 == pytest.approx(
        CONTROLS, abs=0.06
    )
    nudges = Counter(row[:2] for row in rows if row[4] in (BANNED, PUSHED))
    assert 600 / 4 < nudges.total() < 1.05 * len(nudges)
    assert not nudges.keys() & {row[:2] for row in rows if row[4] == FREE}
    # They must when they have begun to build or to buy, and have no other choice.
    banned = [taken for *_, arm, taken in rows if arm == BANNED]
    assert sum(banned) / len(banned) < 1 / 3


KEYS = st.tuples(st.just("cards"), st.sampled_from("ABCDEF"))


@given(st.lists(st.dictionaries(KEYS, st.booleans()), max_size=30), st.lists(KEYS, max_size=2))
def test_every_piece_has_a_chance_of_each_nudge_whatever_the_pilot_saw(pilot, focus):
    chances, unmet = allocate(pilot, focus, True)
    for ban, push in (*chances.values(), unmet):
        assert min(ban, push) > 0
        assert ban + push < 1.0001


def test_games_that_are_only_watched_leave_everyone_free():
    assert {row[4] for row in played("london", NOTHING, range(4))[2]} == {FREE}
