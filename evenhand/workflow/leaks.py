"""Tests a one-file game for leaks, by playing it.

It changes what a seat cannot know, and sees whether anything that the seat is given changes too.
"""

from __future__ import annotations

import time
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from functools import cached_property
from typing import Any

from evenhand.engine.actions import kind_of
from evenhand.engine.conformance import BrokenLawError
from evenhand.engine.streams import Stream
from evenhand.onefile.customs import SET_UP, SHOWN
from evenhand.onefile.guessing import dealt_with, other_factions, swapped, with_factions
from evenhand.onefile.places import HOLE, SHARED
from evenhand.onefile.probing import (
    LEDGER,
    QUESTIONS,
    after,
    flattened,
    forgiving,
    picture,
    random_actions,
    waiting_questions,
)
from evenhand.onefile.survey import alternatives
from evenhand.onefile.telling import depends_on_the_role, moves_with_calls

GAMES, MOVES, TRIES, OTHER_LUCK = 16, 100, 24, 5
# Whoever holds the lowest card may lead, say. That is a leak only if it gives away much more.
FEWEST_HITS, SHARE_OF_A_LEDGER, SHARE_OF_AN_ATTRIBUTE = 3, 0.1, 0.3
SHARE_LAID_DOWN = 0.4
ROLE, MOVE = "a secret faction", "a move that only some factions can make"
MADE = (
    "the secret in `{name}` has nothing to be swapped with, so bots know it. If it could be any "
    "of some values, give its Hidden among=[...]. If it is a card, put the card itself there, and "
    'deal it by self.shuffle. If the seats choose at once, write sealed = Sealed("KIND") and leave '
    'it out of `hidden`. If all see it go there, add: public = Public("{name}")'
)
KEYS = (
    "a move adds a key to `{name}`, and all see which keys a hidden dict has. Give it every key in "
    "set_up, and give its Hidden among=[...] with each value that they may have. If all may see "
    'the keys, add: public = Public("{name}")'
)
IN_CODE = (
    "'{kind}' takes a piece from `{source}`, and only {holder} holds it, where bots can see it. If "
    "it is face down, keep it in a list that `hidden` names, and have the function read it from "
    'there. If all see it, add: public = Public("{kind}")'
)


class Meddler:
    """Counts a move's shuffles and rolls, and changes the one with this number."""

    def __init__(self, stream: Stream, number: int = -1) -> None:
        self.stream, self.number, self.count = stream, number, 0

    def is_due(self) -> bool:
        self.count += 1
        return self.count - 1 == self.number

    def shuffled(self, position: Any, pile: Any, order: list[int]) -> None:
        """Two pieces change places. One is near an end, where they are dealt from."""
        if self.is_due() and len(order) > 1:
            below = self.stream.below
            one, other = (below(min(len(order), 1 << below(5))), below(len(order)))
            one = -1 - one if below(2) else one
            order[one], order[other] = order[other], order[one]

    def rolled(self, rolled: int, sides: int) -> int:
        return (
            1 + (rolled + self.stream.below(max(sides - 1, 1))) % sides if self.is_due() else rolled
        )


def _given(state: Any, seat: int) -> dict[str, list[str]]:
    found = defaultdict(list)
    asked = waiting_questions(state, seat) if seat == state.seat else {}
    for title, value in (picture(state, seat) | asked).items():
        for name, text in flattened(title, value):
            found[name].append(text)
    return found


def _layout(state: Any) -> dict[tuple[str, int, object], list[str]]:
    """The pieces as they truly lie."""
    knowledge, found = state.knowledge(), {}
    for place in knowledge.places if knowledge else ():
        keys = ["" if x == HOLE else knowledge.pieces[x].key for x in place.tokens]
        found[place.source.name, place.owner, place.path] = sorted(keys) if place.is_bag else keys
    return found


def _recalled(state: Any, seat: int) -> object:
    """What the seat rightly knows."""
    knowledge = state.knowledge()
    groups = knowledge.groups[seat] if knowledge else []
    boxed = sorted(knowledge.pieces[token].key for token in knowledge.box) if knowledge else []
    pool = sorted(piece.key for group in groups for piece in group.pieces)
    zones = [(x.name, x.owner, sorted(map(str, x.pieces))) for x in state.zones_seen_by(seat)]
    return zones, pool, boxed, state.factions_known_to(seat)


def _laid_down(plugin: Any) -> set[str]:
    """The hands that a seat lays down whole in its turn. A reshuffle often hides that it has."""
    whole, turns = Counter[str](), 0
    for seed in range(FEWEST_HITS):
        state, left = plugin.start(seed), dict[str, int]()
        for action in random_actions(state, Stream(seed, "turns"), MOVES):
            seat, places = state.seat, state.tracker.knowledge.places
            left = left or {
                x.source.name: len(x.things) or MOVES for x in places if x.owner == seat
            }
            state.carry_out(action)
            for origin in (x.origin for x in state.tracker.flows if x.is_public and x.origin):
                if origin.owner == seat and origin.source.name in left:
                    left[origin.source.name] -= 1
            if state.seat != seat:
                whole.update(name for name, count in left.items() if count <= 0)
                turns, left = turns + 1, {}
    return {name for name, count in whole.items() if count >= SHARE_LAID_DOWN * turns}


def _made(state: Any) -> list[tuple[int, str, str]]:
    """The pieces that the move put into hiding from nowhere, and that all are taken to know."""
    flows = (x for x in state.tracker.flows if x.is_public and not (x.origin or x.run))
    made = ((x.target.source, x.piece.key) for x in flows if x.target and x.target.source.name)
    return sorted((source.number, key, source.name) for source, key in made)


class _Tester:
    def __init__(self, plugin: Any) -> None:
        self.plugin, self.stream = plugin, Stream(0, "leaks")
        self.tries = Counter[object]()
        self.trials, self.hits = Counter[tuple[str, object]](), Counter[tuple[str, str, object]]()
        self.values = defaultdict[str, set[str]](set)
        self.passed_on: set[str] = set()
        """What gave something away once the turn had passed."""
        self.stocked: set[int] = set()
        """Each `Hidden` that holds more than what is made in play."""

    @cached_property
    def laid_down(self) -> set[str]:
        return _laid_down(self.plugin)

    def is_due(self, *key: object) -> bool:
        self.tries[key] += 1
        return self.tries[key] <= TRIES

    def is_public(self, name: str) -> bool:
        own = name.removeprefix(LEDGER)
        return any(own == one or own.startswith(f"{one}.") for one in self.plugin.public)

    def compare(
        self, one: Any, other: Any, seat: int, secret: str, case: object, but: Sequence[str] = ()
    ) -> None:
        """The two differ only in the secret, which the seat does not know. But all see who goes
        out of the game, whatever secret decided it."""
        if one.over or other.over or one.seats_left() != other.seats_left():
            return
        self.trials[secret, case] += 1
        given, others = _given(one, seat), _given(other, seat)
        but = [*but, *[QUESTIONS] * (one.seat != other.seat), *filter(self.is_public, given)]
        names = [x for x in given if given[x] != others.get(x) and x not in but]
        if names and secret == ROLE and not seat == one.seat == other.seat:
            # Whose turn it is at night, say, is gone by the time that the seat looks.
            days = [self.by_day(state) for state in (one, other)]
            late, later = (_given(day, seat) for day in days)
            is_over = any(day.over for day in days)
            names = [name for name in names if late.get(name) != later.get(name) and not is_over]
        for name in names:
            self.hits[name, secret, case] += 1
            self.values[name] |= {repr(given[name]), repr(others.get(name))}
            mover = one.tracker.mover if one.tracker else SET_UP
            self.passed_on |= {name} if mover not in (one.seat, other.seat) else set()

    def by_day(self, state: Any) -> Any:
        """A copy, played on until a choice that all may be told of."""
        twin, stream = state.clone(), Stream(0, "night")
        twin.may_be_impossible = True
        for action in random_actions(twin, stream, 2 * state.players):
            if not depends_on_the_role(twin):
                break
            twin.carry_out(action)
        return twin

    def compare_deals(self, one: Any, other: Any, seats: list[int]) -> None:
        lay, lies = _layout(one), _layout(other)
        if [*map(len, lay.values())] != [*map(len, lies.values())] or lay.keys() != lies.keys():
            return
        apart, but = [at for at in lay if lay[at] != lies[at] and seats], []
        own = {name for name, owner, _ in apart if owner == one.seat}
        if one.totals != other.totals and own and own & self.laid_down:
            but = [LEDGER + name for name in self.plugin.words.ledgers]  # As for money in hand.
        for at in apart:
            ends = [n for n in (0, -1) if lay[at][n] != lies[at][n] and at[1] == SHARED]
            case = one.tracker.kind, at[1] == SHARED, *ends
            seat = one.seat if one.seat in seats else seats[0]
            self.compare(one, other, seat, f"a piece in `{at[0]}`", case, but)

    def test_made(self, one: Any, other: Any, is_luck: bool) -> None:
        """What is made by luck or by choice, and leaves no trace in the open, is a secret."""
        made, others = _made(one), _made(other)
        apart = [a for a, b in zip(made, others, strict=False) if a[:2] != b[:2]]
        if not apart or len(made) != len(others) or picture(one) != picture(other):
            return
        number, _, name = apart[0]
        is_boxed = any(not (x.target or x.is_public) for x in one.tracker.flows)
        is_aloud = self.is_public(name) or one.tracker.kind in self.plugin.customs.public_kinds
        if (is_luck or is_boxed or number not in self.stocked) and not is_aloud:
            raise BrokenLawError(MADE.format(name=name))

    def test_luck(self, state: Any, count: int, again: Callable[[], Any]) -> None:
        for _ in range(OTHER_LUCK if count and state.tracker else 0):
            self.plugin.meddler, other = Meddler(self.stream, self.stream.below(count)), None
            with forgiving():
                other = again()
            self.plugin.meddler = None
            if other is not None:
                self.test_made(
                    state, other, state.tracker.kind == SET_UP or bool(state.tracker.orders)
                )
                seats = [
                    n for n in range(state.players) if _recalled(state, n) == _recalled(other, n)
                ]
                self.compare_deals(state, other, seats)

    def test_pieces(self, before: Any, action: int, state: Any) -> None:
        """Those that went into a seat's keeping."""
        customs, knowledge, kind = self.plugin.customs, state.tracker.knowledge, kind_of(action)
        for flow in (x for x in state.tracker.flows if x.mover == before.seat and x.target):
            if not self.is_due(kind, flow.start(), flow.end(flow.target)):
                continue
            target = flow.target
            is_a_note = not flow.origin and target.is_lone and target.source.is_hand
            is_new = is_a_note and not any(target.is_at(x) for x in before.knowledge().places)
            if is_new and not self.is_public(target.source.name):
                raise BrokenLawError(KEYS.format(name=target.source.name))
            if flow.is_public and not flow.origin:
                others = [x for x in before.legal_actions() if x != action and kind_of(x) == kind]
                for other in filter(None, (after(before.clone(), x) for x in others[:2])):
                    self.test_made(state, other, False)
            elif flow.origin and flow.target.owner != SHARED and customs.fate(flow).sort != SHOWN:
                for other in alternatives(before, action, flow, self.stream, True):
                    seats = (n for n in range(state.players) if not knowledge.knows(n, flow.token))
                    own = [n for n in seats if state.zones_seen_by(n) == other.zones_seen_by(n)]
                    self.compare_deals(state, other, own * (not flow.is_public))

    def test_roles(
        self, before: Any, state: Any, again: Callable[[list[str]], Any], case: int
    ) -> None:
        for seat in range(state.players if self.plugin.hides_factions else 0):
            guesses, other = (
                (other_factions(before, seat, self.stream) for _ in range(OTHER_LUCK)),
                None,
            )
            guessed = next((x for x in guesses if x != before.factions), before.factions)
            with forgiving():
                other = again(guessed) if guessed != before.factions else None
            if other is not None and _recalled(state, seat) == _recalled(other, seat):
                self.compare(state, other, seat, ROLE, case)

    def test_secret_move(self, before: Any, action: int, state: Any) -> None:
        """What such moves come to in the end is for all to see, but not each as it is made."""
        is_aloud = kind_of(action) in self.plugin.customs.public_kinds or before.held
        if (
            is_aloud
            or state.over
            or not (depends_on_the_role(before) and depends_on_the_role(state))
        ):
            return
        others = [x for x in before.legal_actions() if x != action]
        if others and (other := after(before.clone(), others[self.stream.below(len(others))])):
            self.compare(state, other, SHARED, MOVE, kind_of(action))
        factions = swapped(before.factions, before.seat, self.stream.below(before.players))
        other = None
        with forgiving():
            twin = with_factions(before, factions)
            other = after(twin, (legal := twin.legal_actions())[self.stream.below(len(legal))])
        if other and factions != before.factions and depends_on_the_role(other):
            self.compare(state, other, SHARED, MOVE, kind_of(action))

    def test_call(self, before: Any, action: int, state: Any) -> None:
        """All must look the same if another seat had had the role, and had made the move."""
        rival, other = self.stream.below(before.players), None
        if before.factions[rival] != before.factions[before.seat] and not before.is_out(rival):
            with forgiving():
                twin = with_factions(before, swapped(before.factions, before.seat, rival))
                twin.seat = twin.position.seat = rival
                other = after(twin, action)
        if other:
            self.compare(state, other, SHARED, ROLE, ("called", kind_of(action)))

    def counted_actions(self, state: Any) -> Iterator[int]:
        """Each is carried out with a new meddler, which counts its luck."""
        for action in random_actions(state, self.stream, MOVES):
            self.plugin.meddler = Meddler(self.stream)
            yield action

    def play(self, seed: int) -> None:
        plugin = self.plugin
        plugin.start(seed)  # The first also makes the survey, which is not to be meddled with.
        plugin.meddler = counter = Meddler(self.stream)
        state, plugin.meddler = plugin.start(seed), None
        places = state.tracker.knowledge.places if state.tracker else []
        self.stocked |= {place.source.number for place in places if place.mask}
        self.test_luck(state, counter.count, lambda: plugin.start(seed))
        self.test_roles(state, state, lambda factions: dealt_with(plugin, seed, factions), SET_UP)
        for before, action, is_called in moves_with_calls(state, self.counted_actions(state)):
            counter, plugin.meddler = plugin.meddler, None
            self.test_move(before, action, state, counter.count)
            is_aloud = kind_of(action) in plugin.customs.public_kinds
            if is_called and not is_aloud and self.is_due("called", kind_of(action)):
                self.test_call(before, action, state)

    def test_move(self, before: Any, action: int, state: Any, luck: int) -> None:
        kind = kind_of(action)
        if luck and self.is_due("luck", kind):
            self.test_luck(state, luck, lambda: after(before.clone(), action))
        if state.tracker and not state.tracker.orders:
            self.test_pieces(before, action, state)
        if self.plugin.hides_factions and self.is_due("roles", kind, before.round):
            self.test_roles(before, state, lambda x: after(with_factions(before, x), action), kind)
            self.test_secret_move(before, action, state)

    def leaks(self) -> Iterator[tuple[str, str, object]]:
        for (name, secret, case), hits in self.hits.most_common():
            is_a_ledger = name.startswith(LEDGER)
            share = SHARE_OF_A_LEDGER if is_a_ledger or secret == ROLE else SHARE_OF_AN_ATTRIBUTE
            # Whether a card that was just drawn can be played, say, shows at a real table too.
            is_a_step = (
                not is_a_ledger and len(self.values[name]) <= 2 and name not in self.passed_on
            )
            if hits >= max(FEWEST_HITS, share * self.trials[secret, case]) and not is_a_step:
                yield name, secret, case


def _complaint(plugin: Any, name: str, secret: str, case: object) -> str:
    own = name.removeprefix(LEDGER)
    if name == QUESTIONS:
        return (
            f"a question that is waiting changes with {secret}, and so gives it away to a bot that "
            "is asked first. Have its functions look the secret up when they are called. To ask a "
            "seat for its secret faction, call self.ask from a function that self.later is given"
        )
    if name != own:
        what, cure = (
            f"the ledger '{own}'",
            f'If it is secret, add Hidden(ledgers=["{own}"]) to `hidden`',
        )
    else:
        what, cure = f"`self.{own}`", "Work it out when it is needed, or name it in `hidden`"
    if any(source.name == own for source in plugin.customs.finder.sources):
        cure = (
            "All see how long a hidden list is, so keep its length the same, as with a True or "
            "False for each seat"
        )
    if secret == ROLE:
        shown = "If the faction is shown, call self.show_faction(None, seat)"
    elif secret == MOVE and isinstance(case, int):
        kind = list(plugin.words.actions)[case]
        shown = f'If all see the move, add: public = Public("{kind}")'
    else:
        shown = "If the piece is shown, call self.show_to(None, its_list, its_place)"
    return (
        f"{what} changes with {secret}, and so gives it away to seats that should not know it. "
        f'{cure}. {shown}. If all may see {own} even so, add: public = Public("{own}")'
    )


def check_leaks(plugin: Any, deadline: float) -> None:
    """Raises BrokenLawError, with the line to add. Slow rules get fewer games."""
    tester = _Tester(plugin)
    try:
        for seed in range(GAMES if plugin.has_places or plugin.hides_factions else 0):
            tester.play(seed)
            if seed >= 3 and time.monotonic() > deadline:
                break
    finally:
        plugin.meddler = None
    for (number, source), name in plugin.customs.in_code.items():
        kind = list(plugin.words.actions)[number]
        holder = "a question's function" if name == QUESTIONS else f"a function in `self.{name}`"
        if not (kind in plugin.public or tester.is_public(name)):
            raise BrokenLawError(IN_CODE.format(kind=kind, source=source, holder=holder))
    for leak in tester.leaks():
        raise BrokenLawError(_complaint(plugin, *leak))
