"""Conditions, counts, choices and triggers, in Wards."""

import pytest

from sim.wards import words as w
from tests.sim.wards.scene import Scene


def used(ability, **rules):
    """By a player with two Masters of cloth, one of food, and three Coin tokens."""
    scene = Scene(ability=ability, **rules)
    scene.masters(0, scene.tiles[1:4], ["cloth", "cloth", "food"])
    scene.give(0, w.COINS, 3)
    scene.use()
    return scene


@pytest.mark.parametrize(
    ("ability", "points"),
    [
        ("gain 2 points per cloth master", 4),
        ("gain 2 points per coin token, up to 5", 5),
        ("if you have no metal masters, gain 3 points", 3),
        ("if you have no food masters, gain 3 points", 0),
        ("if you have the most masters, gain 1 point", 1),
    ],
)
def test_an_ability_gives_what_it_says(ability, points):
    assert used(ability).score(0) == points


def test_a_price_is_paid_in_tokens():
    scene = used("pay 2 coin tokens to gain 7 points")
    scene.do(w.CHOOSE, to=0)
    assert (scene.score(0), scene.at.total(0, w.COINS)) == (7, 1)


def test_a_trigger_lasts_and_waits_for_a_rival():
    scene = used("when another player hires: gain 2 points")
    for seat in (0, 1):
        scene.hand(seat, "cloth")
        scene.do(w.HIRE)
        scene.do(w.DONE)
    assert scene.scores() == [2, 0, 0, 0, 0]


def test_a_mayoral_card_has_a_condition():
    scene = Scene(mayoral=["if you have no masters, 6 points", "if you have a master, 9 points"])
    scene.finish()
    assert scene.score(0) == 6
