"""Piles."""

from collections import Counter

from hypothesis import given
from hypothesis import strategies as st

from evenhand.engine.pile import Pile, zero_floats, zeros
from evenhand.engine.streams import Stream

ITEMS = st.lists(st.integers(0, 9), max_size=30)
SEEDS = st.integers(0, 2**40)


def pile_of(items):
    pile = Pile()
    for item in items:
        pile.add(item)
    return pile


def draws(deck, count):
    return [deck.draw() for _ in range(count)]


def test_zeros():
    assert (list(zeros(3)), list(zero_floats(2)), list(zeros(0))) == ([0] * 3, [0.0] * 2, [])


def test_the_last_item_is_on_top():
    pile = pile_of([4, 5, 6, 7])
    assert (pile.top(), pile.draw(), pile.take_at(0), list(pile.items)) == (7, 7, 4, [5, 6])
    pile.add_all(pile_of([1, 2]))
    assert list(pile.items) == [5, 6, 1, 2]
    pile.clear()
    assert pile.size() == 0


@given(ITEMS, st.integers(0, 9))
def test_count_and_remove_behave_as_a_list_does(items, item):
    pile = pile_of(items)
    assert pile.count(item) == items.count(item)
    assert pile.remove(item) == (item in items)
    if item in items:
        items.remove(item)
    assert list(pile.items) == items


@given(ITEMS)
def test_sorting(items):
    at_once, one_by_one = pile_of(items), Pile()
    at_once.sort()
    for item in items:
        one_by_one.add_in_order(item)
    assert list(at_once.items) == list(one_by_one.items) == sorted(items)


@given(ITEMS, SEEDS)
def test_a_copy_is_independent_and_a_shuffle_loses_nothing(items, seed):
    pile = pile_of(items)
    twin = pile.copy()
    twin.shuffle(Stream(seed, ""))
    twin.add(10)
    assert (list(pile.items), sorted(twin.items)) == (items, [*sorted(items), 10])


def test_every_order_is_equally_likely():
    stream, orders = Stream(1, ""), Counter()
    for _ in range(4800):
        pile = pile_of(range(4))
        pile.shuffle(stream)
        orders[tuple(pile.items)] += 1
    assert len(orders) == 24
    # The 99.9th percentile of chi-squared with 23 degrees of freedom.
    assert sum((count - 200) ** 2 / 200 for count in orders.values()) < 49.7
