"""Final scoring."""

from functools import cache
from itertools import combinations

import pytest
from hypothesis import given
from hypothesis import strategies as st
from librt.vecs import vec
from mypy_extensions import i64

from evenhand.engine.log import SCORE
from sim.wards import words as w
from sim.wards.scoring import sets_of_suits
from tests.sim.wards.scene import Scene

TITHE = "1 point per 10 points"
IDLE = "1 point per non-scoring card"
NOTHING = "2 points per food master"


def mayoral_points(scene):
    scene.finish()
    return sum(row.amount for row in scene.logged("score") if row.cause == "mayoral")


@pytest.mark.parametrize(("layout", "points"), [("wards", 4), ("standard", 2), ("base", 2)])
def test_worked_example_three_masters_in_a_row(layout, points):
    scene = Scene(4, layout=layout)
    scene.masters(0, scene.tiles[:3])
    scene.masters(1, scene.tiles[3:4])
    scene.finish()
    assert scene.scores() == [points, 0, 0, 0]


def test_masters_in_different_wards_or_corner_to_corner_are_not_adjacent():
    scene = Scene(diagram="WX/XX")
    scene.masters(0, [scene.ward(0)[0], scene.ward(0)[3], scene.ward(2)[1]])
    scene.masters(1, scene.ward(4))
    scene.finish()
    assert scene.scores()[:2] == [0, 8]


@pytest.mark.parametrize(
    ("card", "points"),
    [
        ("2 points per cloth master", 4),
        ("3 points per set of 2 suits", 6),
        ("3 points per set of 3 suits", 3),
        ("8 points per set of 5 suits", 0),
        ("1 point per master", 4),
        ("1 point per adjacent pair", 3),  # The doubling of Wards play is not for cards.
        ("2 points per ward tile", 2),
        ("3 points per special building", 9),
        ("1 point per guildhall pawn", 4),
        ("2 points per plantation win", 2),
        ("1 point per coin token", 5),
        ("1 point per veto token", 6),
    ],
)
def test_each_mayoral_card_counts_what_it_names(card, points):
    scene = Scene(mayoral=[card], kind="special")
    scene.masters(0, scene.ward(0), ["cloth", "cloth", "food", "metal"])
    scene.masters(1, scene.ward(2))
    scene.put(scene.plantations[0], {0: 1})
    scene.give(0, w.COINS, 5)
    scene.give(0, w.VETOES, 6)
    assert mayoral_points(scene) == points


@pytest.mark.parametrize(
    ("cards", "score", "points"),
    [
        ([TITHE], 29, 2),
        ([TITHE, TITHE], 29, 4),
        ([TITHE, "1 point per guildhall pawn"], 26, 4 + 3),
        ([IDLE], 0, 0),
        ([IDLE, NOTHING, NOTHING, "1 point per guildhall pawn"], 0, 2 + 4),
        ([TITHE, IDLE, NOTHING], 19, 1 + 2),
        ([TITHE, IDLE], 5, 1),
        ([TITHE, IDLE], 10, 1),
    ],
)
def test_idle_cards_score_after_the_rest_and_the_score_last(cards, score, points):
    scene = Scene(mayoral=cards)
    scene.give(0, SCORE, score)
    assert mayoral_points(scene) == points


@cache
def most_sets(counts, size):
    """By trying every way to take one set."""
    suits = [suit for suit, count in enumerate(counts) if count]
    rests = [
        tuple(count - (suit in taken) for suit, count in enumerate(counts))
        for taken in combinations(suits, size)
    ]
    return max((1 + most_sets(rest, size) for rest in rests), default=0)


@given(st.tuples(*[st.integers(0, 4)] * 5), st.integers(1, 5))
def test_sets_of_suits_are_as_many_as_can_be_made(counts, size):
    assert sets_of_suits(vec[i64](counts), size) == most_sets(counts, size)


def test_equal_scores_go_to_more_masters_and_then_share():
    scene = Scene(4)
    for seat in (1, 2):
        scene.masters(seat, scene.ward(2 * seat)[:1])
    scene.finish()
    assert scene.at.wins() == [0, 0.5, 0.5, 0]
