"""Conditions, counts, choices and triggers, in Oranges and Lemons."""

import pytest

from tests.sim.oranges_and_lemons.table import Table, ships


def invested(reward):
    """By a player who then has three lemons and two pans."""
    table = Table(2, ships(f"Hulk,9,I,0,{reward}"), storage=20).give(gold=30, lemons=3, pans=2)
    table.place("Old Bailey 1")
    return table.do(next(text for text in table.options() if text.startswith("invests")))


@pytest.mark.parametrize(
    ("reward", "points"),
    [
        ("once: gain 2 points per lemon", 6),
        ("once: gain 1 point per 2 goods", 2),
        ("once: gain 2 points per good up to 7", 7),
        ("once: if you have more lemons than pans gain 4 points", 4),
        ("once: if you have no pans gain 4 points", 0),
    ],
)
def test_a_ship_gives_what_it_says(reward, points):
    assert invested(reward).has("score") == points


def test_a_price_is_paid_in_goods():
    table = invested("once: pay 2 lemons to gain 5 points").do("chooses")
    assert (table.has("score"), table.has("lemons")) == (5, 1)


def test_a_ship_waits_for_a_rivals_worker():
    table = invested("when another player places a worker: gain 1 point")
    table.place("St Clement's 1", "St Clement's 2")
    assert (table.has("score"), table.has("score", 1)) == (1, 0)
