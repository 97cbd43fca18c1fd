"""The games in which players are nudged."""

import pytest

from evenhand.bots.roster import BotSpec, make_bot
from evenhand.engine.nudges import BAN, BANNED, FIELDS, FREE
from evenhand.engine.play import Batch
from evenhand.engine.trials import NOTHING, PIECES, Trials
from evenhand.games import open_game
from evenhand.lab import game_names


def played(name, nudging, seeds):
    """Each row is a game, a side, a table, a name, an arm, and whether it was taken."""
    box = open_game(name)
    game = box.ruleset(setup := box.setup(2))
    bots = [make_bot(box, game, BotSpec("standard")) for _ in range(2)]
    trials = Trials(Batch(game), list(box.measured), setup, bots, nudging, [], [])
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


def test_a_fifth_are_banned_and_seldom_take_the_piece():
    rows = played("london", PIECES, range(60))[2]
    banned = [taken for *_, arm, taken in rows if arm == BANNED]
    assert len(banned) / len(rows) == pytest.approx(BAN, abs=0.02)
    free = [taken for *_, arm, taken in rows if arm == FREE]
    # They must when they have begun to build or to buy, and have no other choice.
    assert sum(banned) / len(banned) < sum(free) / len(free) / 3


def test_games_that_are_only_watched_leave_everyone_free():
    assert {row[4] for row in played("london", NOTHING, range(4))[2]} == {FREE}
