"""Measures what a thing is worth, by playing on from one position both with it and without it."""

from typing import Final, NamedTuple, final

from mypy_extensions import i64

from evenhand.engine.actions import FIELD, Actions, kind_of
from evenhand.engine.bot import Bot
from evenhand.engine.log import ROW_WORDS, Log
from evenhand.engine.manifest import Measured, Setup
from evenhand.engine.play import decide, play_out, seat_bots
from evenhand.engine.state import Ruleset, State
from evenhand.engine.streams import Stream
from evenhand.engine.umpire import Umpire

BRANCHES: Final = 10
BANS: Final = 2
SCREENS: Final = 2
LARGEST_GROUP: Final = 3
ACTIONS: Final = "actions"
PAIRS: Final = "pairs"
AND: Final = " + "


class Trial(NamedTuple):
    """`measure` is `win` or `lead` for the gain from having the item, or `taken` for 0 or 1."""

    category: str
    item: str
    measure: str
    value: float


@final
class Offer:
    """The decisions at which one seat could have taken one item."""

    def __init__(self, category: int, seat: int, item: int) -> None:
        self.category = category
        self.seat = seat
        self.item = item
        self.decisions: list[int] = []
        self.taken = False
        # The first decision at which it had the fewest actions to compete with, and their number.
        self.cheapest = (FIELD + 1, 0)


@final
class Trials:
    def __init__(
        self,
        ruleset: Ruleset,
        measured: list[Measured],
        setup: Setup,
        bots: list[Bot],
        focus: list[str],
        pairs: list[list[str]] | None = None,
    ) -> None:
        """With a `focus`, only the items of those names are tried. With `pairs`, only they are."""
        self.pairs = pairs or []
        self.focus = set(focus)
        self.names = list(ruleset.items)
        self.ruleset = ruleset
        self.measured = measured
        self.bots = bots
        self.scratch = Actions()
        self.rows = [
            {int(ruleset.item(row.text("name"))) for row in setup.rows(things.name)}
            if things.name in setup.tables
            else None
            for things in measured
        ]
        self.kinds = list(ruleset.words.actions)
        # For each kind of action, the place in `measured` of the things that it takes, or -1.
        self.takes = [
            next((n for n, things in enumerate(measured) if kind in things.actions), -1)
            for kind in self.kinds
        ]

    def is_in_focus(self, item: int) -> bool:
        if item >= len(self.names):  # A game may name its items as it goes.
            self.names = list(self.ruleset.items)
        return self.names[item] in self.focus

    def counts(self, category: int, item: int) -> bool:
        rows = self.rows[category]
        if self.focus and not self.is_in_focus(item):
            return False
        return item != 0 if rows is None else item in rows

    def concerns(self, state: State, action: i64, offer: Offer) -> bool:
        return (
            state.thing_of(action) == offer.item and self.takes[kind_of(action)] == offer.category
        )

    def choose(self, state: State, offer: Offer, wanted: bool) -> i64:
        """The bot's choice among the actions that take the item, or among those that do not."""
        actions = self.scratch
        state.fill(actions)
        kept = [
            action for action in actions.as_list() if self.concerns(state, action, offer) == wanted
        ]
        return self.choose_among(state, kept)

    def choose_among(self, state: State, kept: list[int]) -> i64:
        """With none kept, among all that `scratch` holds."""
        actions, bot = self.scratch, self.bots[state.seat]
        if kept:
            actions.count = 0
            for action in kept:
                actions.add(action)
        actions.drop_kinds(bot.banned)
        return bot.choose(state, actions) if actions.count > 1 else actions.at(0)

    def branch(self, state: State, offer: Offer, seed: i64, wanted: bool) -> State:
        """Take the item now, or else go without it for the rest of the game where one can."""
        seat_bots(self.bots, seed)
        state.carry_out(self.choose(state, offer, wanted))
        umpire = Umpire()
        while not state.over:
            if wanted or (state.seat != offer.seat and not state.cooperative):
                state.carry_out(decide(state, self.bots[state.seat], self.scratch))
            else:
                state.carry_out(self.choose(state, offer, False))
            umpire.count(state)
        return state

    def is_free(self, state: State) -> bool:
        """Whether the actions in `scratch` concern more than one thing."""
        legal = self.scratch
        category, thing = self.takes[kind_of(legal.at(0))], state.thing_of(legal.at(0))
        for index in range(1, legal.count):
            action = legal.at(index)
            if self.takes[kind_of(action)] != category or state.thing_of(action) != thing:
                return True
        return False

    def watch(self, seed: i64, log: Log) -> tuple[State, list[int], list[Offer]]:
        """Play the deal untouched. Gives its end, its actions, and all that was on offer."""
        seat_bots(self.bots, seed)
        state, moves = self.ruleset.start(seed, log), list[int]()
        offers: dict[tuple[int, int, int], Offer] = {}
        umpire = Umpire()
        while not state.over:
            chosen = decide(state, self.bots[state.seat], self.scratch)
            legal, is_free = self.scratch, self.is_free(state)
            for index in range(legal.count):
                action = legal.at(index)
                category, item = self.takes[kind_of(action)], int(state.thing_of(action))
                if category >= 0 and self.counts(category, item):
                    key = (category, int(state.seat), item)
                    offer = offers.setdefault(key, Offer(*key))
                    if is_free and not offer.taken and len(moves) not in offer.decisions[-1:]:
                        offer.taken = self.concerns(state, chosen, offer)
                        offer.decisions.append(len(moves))
                        rivals = min(int(legal.count), FIELD)
                        offer.cheapest = min(offer.cheapest, (rivals, len(moves)))
            moves.append(chosen)
            state.carry_out(chosen)
            umpire.count(state)
        return state, moves, [offer for offer in offers.values() if offer.decisions]

    def gains(self, category: str, item: str, seat: int, have: State, lack: State) -> list[Trial]:
        return [
            Trial(category, item, "win", have.wins()[seat] - lack.wins()[seat]),
            Trial(category, item, "lead", have.lead(seat) - lack.lead(seat)),
        ]

    def try_offers(
        self, seed: i64, moves: list[int], offers: list[Offer], stream: Stream
    ) -> list[Trial]:
        """A few items, each when it was taken, or else when least had to be given up for it."""
        names = list(self.ruleset.items)
        trials = [
            Trial(self.measured[o.category].name, names[o.item], "taken", float(o.taken))
            for o in offers
        ]
        by_item: dict[tuple[int, int], list[Offer]] = {}
        for offer in offers:
            by_item.setdefault((offer.category, offer.item), []).append(offer)
        untried = list(by_item.values())
        for _ in range(min(BRANCHES, len(untried))):
            seats = untried.pop(stream.below(len(untried)))
            offer = seats[stream.below(len(seats))]
            state = self.ruleset.start(seed)
            moment = offer.decisions[-1] if offer.taken else offer.cheapest[1]
            for move in moves[:moment]:
                state.carry_out(move)
            held = state.choices_held()
            if held:  # They are made again by the bots, since a sample would make them at random.
                state = self.ruleset.start(seed)
                for move in moves[: moment - held]:
                    state.carry_out(move)
            # The moment was chosen in hindsight, so both branches get a future that is new.
            state, luck = state.sample(offer.seat, stream), stream.new_seed()
            if held:
                seat_bots(self.bots, stream.new_seed())
            while held and state.seat != offer.seat and not state.over:
                state.carry_out(decide(state, self.bots[state.seat], self.scratch))
            if state.over:
                continue
            have = self.branch(state.clone(), offer, luck, True)
            lack = self.branch(state, offer, luck, False)
            category = self.measured[offer.category].name
            trials += self.gains(category, names[offer.item], offer.seat, have, lack)
        return trials

    def whole_game(self, seed: i64) -> State:
        seat_bots(self.bots, seed)
        state = self.ruleset.start(seed)
        play_out(state, self.bots, self.scratch)
        return state

    def try_dealt(self, end: State, log: Log, stream: Stream) -> list[Trial]:
        """What is dealt at random needs no branch: it is set against another deal."""
        notes = {things.dealt: things.name for things in self.measured if things.dealt}
        if not notes:
            return []
        kinds, names, trials = (
            self.ruleset.words.kind_names(),
            list(self.ruleset.items),
            list[Trial](),
        )
        other: State | None = None
        luck = stream.new_seed()
        for row in range(log.rows()):
            labels = log.words[row * ROW_WORDS]
            kind, seat = str(kinds[labels & 0xFF]), int((labels >> 8) & 0xFF) - 1
            if kind in notes and (seat >= 0 or end.cooperative) and not labels >> 48:
                name = names[(labels >> 32) & FIELD]
                if name in self.focus or not self.focus:
                    other = other or self.whole_game(luck)
                    trials += self.gains(notes[kind], name, max(seat, 0), end, other)
        return trials

    def try_bans(self, seed: i64, end: State, stream: Stream) -> list[Trial]:
        """The same deal again, with one kind of action banned for one seat."""
        trials = list[Trial]()
        untried = [n for n, kind in enumerate(self.kinds) if kind != self.ruleset.words.choosing]
        for _ in range(min(BANS, len(untried))):
            kind, seat = untried.pop(stream.below(len(untried))), stream.below(self.ruleset.players)
            usual = self.bots[seat].banned
            self.bots[seat].banned = usual | (1 << kind)
            lack = self.whole_game(seed)
            self.bots[seat].banned = usual
            trials += self.gains(ACTIONS, self.kinds[kind], seat, end, lack)
        return trials

    def steered(self, seed: i64, seat: i64, orders: dict[int, bool]) -> State:
        """The seat takes each item marked true at its first chance, and goes without the others."""
        seat_bots(self.bots, seed)
        state, umpire, orders = self.ruleset.start(seed), Umpire(), orders.copy()
        while not state.over:
            if state.seat != seat and not state.cooperative:
                state.carry_out(decide(state, self.bots[state.seat], self.scratch))
            else:
                state.fill(self.scratch)
                legal = self.scratch.as_list()
                things = [state.thing_of(a) if self.takes[kind_of(a)] >= 0 else 0 for a in legal]
                wanted = [a for n, a in enumerate(legal) if orders.get(things[n], False)]
                allowed = [a for n, a in enumerate(legal) if things[n] not in orders]
                action = self.choose_among(state, wanted or allowed)
                if wanted:
                    del orders[things[legal.index(action)]]
                state.carry_out(action)
            umpire.count(state)
        return state

    def try_together(
        self, seed: i64, seat: i64, ones: dict[int, bool], others: dict[int, bool]
    ) -> list[Trial]:
        """One deal four times, with each group's orders as given and reversed.

        What each item is worth by itself cancels out. What is left is the sum, over each pair from
        the two groups, of what it is worth together beyond what it is worth apart.
        """
        win = lead = 0.0
        for first in (True, False):
            for second in (True, False):
                orders = {item: take == first for item, take in ones.items()}
                orders.update({item: take == second for item, take in others.items()})
                end, sign = self.steered(seed, seat, orders), 1.0 if first == second else -1.0
                win, lead = win + sign * end.wins()[seat], lead + sign * end.lead(seat)
        names, trials = list(self.ruleset.items), list[Trial]()
        for one, take in ones.items():
            for other, take_too in others.items():
                pair = AND.join(sorted([names[one], names[other]]))
                sign = 1.0 if take == take_too else -1.0
                trials += [Trial(PAIRS, pair, "pair lead", sign * lead)]
                trials += [Trial(PAIRS, pair, "pair win", sign * win)] * bool(self.pairs)
        return trials

    def screen_pairs(self, offers: list[Offer], stream: Stream) -> list[Trial]:
        """A few items that were on offer, in two groups, on a deal of their own."""
        seat = stream.below(self.ruleset.players)
        names, trials = list(self.ruleset.items), list[Trial]()
        items = sorted({(names[offer.item], offer.item) for offer in offers})
        size = min(max(len(items) // 4, 1), LARGEST_GROUP)
        for _ in range(SCREENS if len(items) > 1 else 0):
            left, groups = items.copy(), [dict[int, bool](), dict[int, bool]()]
            for place in range(2 * size):
                groups[place % 2][left.pop(stream.below(len(left)))[1]] = stream.below(2) == 0
            trials += self.try_together(stream.new_seed(), seat, groups[0], groups[1])
        return trials

    def try_pairs(self, seed: i64, stream: Stream) -> list[Trial]:
        seat, trials = stream.below(self.ruleset.players), list[Trial]()
        for pair in self.pairs:
            one, other = int(self.ruleset.item(pair[0])), int(self.ruleset.item(pair[1]))
            trials += self.try_together(seed, seat, {one: True}, {other: True})
        return trials

    def run(self, seed: i64) -> list[Trial]:
        log, stream = Log(), Stream(seed, "trials")
        if self.pairs:
            return self.try_pairs(seed, stream)
        end, moves, offers = self.watch(seed, log)
        trials = self.try_offers(seed, moves, offers, stream)
        trials += self.try_dealt(end, log, stream)
        if self.focus:
            return trials
        return trials + self.try_bans(seed, end, stream) + self.screen_pairs(offers, stream)
