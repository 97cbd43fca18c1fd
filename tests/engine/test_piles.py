"""Piles, and the decks made of them."""

from collections import Counter

from hypothesis import given
from hypothesis import strategies as st

from evenhand.engine.pile import Pile, zero_floats, zeros
from evenhand.engine.streams import Stream
from evenhand.engine.zones import Deck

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


@given(ITEMS, SEEDS)
def test_a_forgotten_order_owes_nothing_to_the_old_one(items, seed):
    decks = [Deck(pile_of(order), Stream(n, "")) for n, order in enumerate((items, items[::-1]))]
    for deck in decks:
        deck.forget_order(Stream(seed, ""))
        deck.discards = pile_of(range(10))
    assert draws(decks[0], len(items) + 10) == draws(decks[1], len(items) + 10)


@given(ITEMS, ITEMS, SEEDS)
def test_a_deck_is_remade_from_its_discards_only_when_it_runs_out(items, discards, seed):
    deck = Deck(pile_of(items), Stream(seed, ""))
    for item in discards:
        deck.discard(item)
    assert deck.available() == len(items) + len(discards)
    assert draws(deck, len(items)) == items[::-1]
    assert sorted(draws(deck, len(discards))) == sorted(discards)
    assert (deck.draw(), deck.available()) == (NO_CARD, 0)


@given(SEEDS)
def test_a_copied_deck_has_the_same_future_and_leaves_the_original_alone(seed):
    cards = pile_of(range(20))
    deck = shuffled_deck(cards, Stream(seed, ""))
    assert list(deck.cards.items) != list(cards.items) == list(range(20))
    for card in draws(deck, 12):
        deck.discard(card)
    assert draws(deck.copy(), 20) == draws(deck, 20)
