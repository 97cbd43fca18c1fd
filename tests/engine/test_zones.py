"""What follows from a game's zones: copies, fresh deals, the census and each seat's view."""

from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from evenhand.engine import (
    NONE,
    Hand,
    Part,
    Pieces,
    Ruleset,
    SeenBy,
    Stack,
    State,
    Stream,
    Words,
    Zone,
    ZoneView,
    pile_of,
)

NAMES = list("abcdefghijkl")
SEEDS = st.integers(0, 2**40)


class Purse(Part):
    def __init__(self):
        self.coins = [1]


class Table(State):
    """Each seat holds two cards, and one on its forehead. Only its rivals see that one."""

    def set_up(self, seed):
        cards = self.ruleset.box
        self.hands = [self.declare(Hand("hand", cards, SeenBy.OWNER, seat)) for seat in (0, 1)]
        self.brows = [self.declare(Zone("brow", cards, SeenBy.OTHERS, seat)) for seat in (0, 1)]
        self.stack = self.declare(Stack("stack", cards))
        self.deck = self.declare_deck("deck", "discards", cards)
        self.deck.stock(pile_of([1] * len(NAMES)), Stream(seed, "deck"))
        for seat in (0, 1):
            self.hands[seat].add_in_order(self.deck.draw())
            self.hands[seat].add_openly(self.deck.draw())
            self.brows[seat].add(self.deck.draw())
            self.stack.put_beneath(self.deck.draw(), seat)
        self.dice, self.purses = Stream(seed, "dice"), [Purse(), Purse()]
        self.purse = self.purses[0]

    def list_actions(self, actions):
        actions.offer(0)


def start(seed, backs=None):
    ruleset = Ruleset(Words(""), 2, False, Table)
    ruleset.box = Pieces("card", NAMES, backs)
    return ruleset.start(seed)


def layout(state):
    return [list(zone.items) for zone in state.zones]


@given(SEEDS)
def test_a_seat_sees_what_the_zones_say(seed):
    state = start(seed)
    own, shown = ([NAMES[n] for n in p.items] for p in (state.hands[0], state.hands[1].shown))
    assert state.zones_seen_by(0) == [
        ZoneView("hand", 0, own),
        ZoneView("hand", 1, [*shown, None]),
        ZoneView("brow", 0, [None]),
        ZoneView("brow", 1, [NAMES[state.brows[1].top()]]),
        ZoneView("stack", None, [None, NAMES[state.stack.top()]]),
        ZoneView("deck", None, [None] * 4),
        ZoneView("discards", None, []),
    ]
    brows = [1, [NAMES[state.brows[1].top()]]]
    assert state.view(0) == {"hand": own, "brow": brows, "stack": 2, "deck": 4, "discards": []}


@given(SEEDS, SEEDS, st.integers(0, 1))
def test_a_fresh_deal_keeps_what_is_known_and_owes_nothing_to_the_rest(seed, luck, seat):
    state = start(seed)
    sample = state.sample(seat, Stream(luck, ""))
    assert sample.zones_seen_by(seat) == state.zones_seen_by(seat)
    assert sample.census() == {f"card: {name}": 1 for name in NAMES}
    again = state.sample(seat, Stream(luck, "other")).sample(seat, Stream(luck, ""))
    assert layout(again) == layout(sample)
    assert again.dice.word() == sample.dice.word() != state.dice.word()


def test_each_unseen_card_is_as_likely_as_another():
    """Seat 0 knows 5 of the 12 cards, so each of the others is on its brow 1 time in 7."""
    state, stream = start(1), Stream(2, "")
    brows = Counter(state.sample(0, stream).brows[0].top() for _ in range(1400))
    assert len(brows) == 7
    assert sum((count - 200) ** 2 / 200 for count in brows.values()) < 22.5  # 99.9%, at 6 degrees


@given(SEEDS, SEEDS)
def test_a_card_is_swapped_only_for_one_with_its_back(seed, luck):
    state = start(seed, [n % 3 for n in range(len(NAMES))])
    sample = state.sample(0, Stream(luck, ""))
    assert [n % 3 for n in sample.deck.cards.items] == [n % 3 for n in state.deck.cards.items]


@given(SEEDS)
def test_a_clone_has_the_same_future_and_shares_only_the_box(seed):
    state = start(seed)
    twin, before = state.clone(), layout(state)
    assert twin.purse is twin.purses[0] is not state.purse
    assert twin.hands[1] is twin.zones[1]
    assert twin.ruleset is state.ruleset
    twin.purse.coins.append(2)
    twin.hands[0].shown.clear()
    futures = []
    for one in (twin, state):
        assert (layout(state), state.purse.coins, state.hands[0].shown.size()) == (before, [1], 1)
        for _ in range(9):
            one.deck.discard(one.deck.draw())
        futures.append((layout(one), one.dice.word()))
    assert futures[0] == futures[1]


@pytest.mark.parametrize("discarded", [0, 3])
def test_a_deck_is_remade_from_its_discards_only_when_it_runs_out(discarded):
    deck = start(1).deck
    order = list(deck.cards.items)[::-1]
    for card in range(discarded):
        deck.discard(card)
    assert deck.available() == 4 + discarded
    assert [deck.draw() for _ in order] == order
    assert sorted(deck.draw() for _ in range(discarded)) == list(range(discarded))
    assert (deck.draw(), deck.available()) == (NONE, 0)
