"""The components, the set-up and the presets."""

from collections import Counter

import pytest

from evenhand.engine.log import Log
from evenhand.engine.transcript import events
from sim.london import words as w
from tests.sim.london.scene import GAME, shipped

CARDS, BOROUGHS = (GAME.setup(2).rows(table) for table in ("city_cards", "boroughs"))
STARTERS = ["City", "Westminster", "Southwark & Bermondsey"]
PRESETS = {
    "poverty_per_stack": (0, 1),
    "score_hidden_cards": (False, True),
    "final_hand_poverty": (0, 1),
    "pounds_per_prestige": (0, 3),
    "relative_poverty": (False, True),
    "blind_boroughs": (True, False),
    "ending": ("finish_round", "one_more_turn"),
    "tiebreak": ("money", "poverty"),
    "poverty_penalties": ([1, 1, 2, 5, 7, 9, 11, 13, 15, 15], [1, 1, 2, 3, 5, 7, 9, 11, 13, 15]),
    "poverty_penalty_step": (2, 3),
}


def effects_in(*columns):
    rows = [*CARDS, *BOROUGHS]
    return [e for row in rows for name in columns if name in row.cells for e in row.effects(name)]


def test_the_box_holds_101_cards_and_20_boroughs():
    kinds = Counter(row.text("kind") for row in CARDS for _ in range(row.copies))
    assert kinds == {"building": 86, "pauper": 11, "action": 4}
    assert len(BOROUGHS) == 20
    assert all(row.is_placeholder for row in [*CARDS, *BOROUGHS])


def test_every_phrase_and_word_is_on_a_component():
    for vocabulary, columns in (
        (w.EFFECTS, ("effect", "run_effect")),
        (w.ABILITIES, ("ongoing",)),
        (w.ACTIVATION_COSTS, ("activation_cost",)),
    ):
        assert {e.verb for e in effects_in(*columns)} == set(range(len(vocabulary.phrases)))
    effects = effects_in("effect", "run_effect")
    assert {e.which for e in effects} >= set(range(len(w.THINGS)))
    for verb in (w.GAIN, w.LOSE, w.HOUSE_PAUPERS):
        assert {e.what for e in effects if e.verb == verb} == {0, 1, 2}


def test_the_published_cards_are_as_the_rules_show_them():
    rows = {row.text("name"): row for row in [*CARDS, *BOROUGHS]}
    for name, cells in {
        "Hospital": {"colour": "blue", "cost": 2},
        "Huguenot Weavers": {"colour": "brown", "kind": "action", "effect": "draw 2 cards"},
        "West India Docks": {"activation_cost": "a card", "effect": "gain 7 money", "flips": True},
        "Town Houses": {"effect": "gain 1 prestige per blue card", "flips": True},
        "Steamboats": {"effect": "gain 2 money per river borough", "flips": True},
        "Southwark & Bermondsey": {"run_effect": "gain 1 poverty"},
        "Wandsworth": {"run_effect": "gain 2 poverty"},
    }.items():
        assert cells.items() <= rows[name].cells.items()


def test_the_north_leans_to_prestige_and_the_south_to_relief():
    def mean(side, column):
        values = [row.number(column) for row in BOROUGHS if row.text("side") == side]
        return sum(values) / len(values)

    assert mean("north", "prestige") > mean("south", "prestige")
    assert mean("south", "relief") > mean("north", "relief")


@pytest.mark.parametrize("players", [2, 3, 4])
def test_each_player_starts_with_five_pounds_and_six_cards(players):
    state = shipped(players).start(3)
    assert state.view(0)["hand sizes"] == [6] * players
    for seat in range(players):
        assert [state.total(seat, ledger) for ledger in range(4)] == [0, 5, 0, 0]
    assert (state.seat, state.round) == (0, 1)
    assert state.deck.size() == 101 - 6 * players


def test_starting_money_and_hand_are_switches():
    state = shipped(starting_money=8, starting_hand=2).start(3)
    assert (state.total(1, w.MONEY), state.view(0)["hand sizes"]) == (8, [2, 2])


def test_the_deck_has_a_on_top_then_b_then_c_each_shuffled():
    game = shipped(starting_hand=0)
    decks = [list(game.start(seed).deck.items)[::-1] for seed in (1, 2)]
    sets = [game.box.cards[number].set for number in decks[0]]
    assert sets == sorted(sets)
    for wanted in range(3):
        first, second = ([n for n in deck if game.box.cards[n].set == wanted] for deck in decks)
        assert first != second
        assert sorted(first) == sorted(second)


def test_three_starters_lie_face_up_and_the_other_boroughs_are_shuffled():
    first, second = shipped().start(1), shipped().start(2)
    assert first.view(0)["land for sale"] == STARTERS
    assert first.borough_deck.size() == 17
    assert list(first.borough_deck.items) != list(second.borough_deck.items)


def test_the_log_tells_what_was_dealt_and_offered_in_round_zero():
    log = Log()
    state = shipped().start(1, log)
    rows = list(events(shipped(), log))
    dealt = [row.item for row in rows if row.kind == "dealt" and row.seat == 1]
    assert sorted(dealt) == sorted(state.view(1)["hand"])
    assert [row.item for row in rows if row.kind == "offered"] == STARTERS
    assert {row.round for row in rows} == {0}


@pytest.mark.parametrize(("players", "spaces"), [(2, 3), (3, 4), (4, 5)])
def test_the_board_grows_with_the_players(players, spaces):
    assert GAME.resolve_rules({}, players)["board_row"] == spaces


def test_the_presets_differ_in_ten_switches():
    summary, published = (GAME.resolve_rules(given, 2) for given in ({}, {"preset": "published"}))
    pairs = {name: (summary[name], published[name]) for name in summary if name != "preset"}
    assert {name: pair for name, pair in pairs.items() if pair[0] != pair[1]} == PRESETS


@pytest.mark.parametrize("name", PRESETS)
def test_a_single_switch_overrides_the_preset(name):
    rules = GAME.resolve_rules({"preset": "published", name: PRESETS[name][0]}, 2)
    for other, (summary, published) in PRESETS.items():
        assert rules[other] == (summary if other == name else published)
