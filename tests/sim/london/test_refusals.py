"""Tables that the rules would silently ignore, or that make no game."""

import pytest

from evenhand.errors import InputError
from tests.sim.london.scene import CARDS, borough, card, make_game

PAUPER = {"kind": "pauper", "colour": "grey"}
ACTION = {"kind": "action", "effect": "gain 1 money"}
STAND_IN = "flip this card in place of another"
LAND = [borough("Land")]
FOR_BUILDINGS = {
    "activation_cost": "1 money",
    "flips": "yes",
    "prestige": -1,
    "ongoing": "hold 1 more card",
    "effect": STAND_IN,
}


@pytest.mark.parametrize(
    ("cells", "column", "words"),
    [
        ({"colour": "grey"}, "colour", "paupers are grey"),
        ({"kind": "pauper"}, "colour", "paupers are grey"),
        *[
            ({**kind, column: value}, column, "only a building")
            for kind in (PAUPER, ACTION)
            for column, value in FOR_BUILDINGS.items()
        ],
        ({**PAUPER, "cost": 1}, "cost", "never played"),
        ({**PAUPER, "effect": "gain 1 poverty"}, "effect", "never played"),
        ({"activation_cost": "1; a card", "effect": "draw 1"}, "activation_cost", "Keep one"),
        ({"effect": f"{STAND_IN}; draw 1"}, "effect", "no other effect"),
        ({"effect": STAND_IN, "activation_cost": "a card"}, "effect", "no other effect"),
        ({"activation_cost": "a card"}, "activation_cost", "never activated"),
        ({"flips": "yes"}, "flips", "never activated"),
        ({"effect": "gain 2 mony"}, "effect", "Did you mean 'money'"),
        ({"effect": "hold 1 more card"}, "effect", "cannot read 'hold'"),
        ({"ongoing": "gain 1 money"}, "ongoing", "cannot read 'gain'"),
        ({"set": "D"}, "set", "not a choice"),
        ({"cost": -1}, "cost", "out of range"),
    ],
)
def test_a_bad_card_is_refused_with_its_place(cells, column, words):
    with pytest.raises(InputError, match=rf"city_cards\.csv, row 6, column {column}: .*{words}"):
        make_game([*CARDS, card("Bad", **cells)], LAND)


@pytest.mark.parametrize(
    ("row", "words"),
    [
        (borough("Land", run_effect=STAND_IN), ", row 2, column run_effect: a borough cannot flip"),
        (borough("Blue"), ", row 2, column name: a city card has this name"),
        (borough("Land", starter="no"), ": no borough is a starter"),
    ],
)
def test_bad_boroughs_are_refused(row, words):
    with pytest.raises(InputError, match=rf"boroughs\.csv{words}"):
        make_game(CARDS, [row])


@pytest.mark.parametrize("count", [0, 12])
def test_the_deal_must_leave_a_deck(count):
    with pytest.raises(InputError, match=rf"city_cards\.csv: {count} cards are too few"):
        make_game([card("Brown", count=count)], LAND)
    assert make_game([card("Brown", count=13)], LAND).start(1).deck.size() == 1


def test_every_bad_row_is_reported_at_once():
    with pytest.raises(InputError) as caught:
        make_game([*CARDS, card("One", flips="yes"), card("Two", colour="grey")], LAND)
    assert len(caught.value.problems) == 2
