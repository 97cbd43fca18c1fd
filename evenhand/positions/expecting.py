"""Compares a game in progress with what an example says must hold."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Iterator
from typing import Any

from evenhand.engine.log import NO_SEAT
from evenhand.engine.seats import ordinal, place_in, seat_name
from evenhand.engine.switches import truth
from evenhand.engine.zones import SeenBy
from evenhand.errors import Problem, quoted
from evenhand.onefile.pieces import Component
from evenhand.positions.arranging import ROUND, TOP, TURN
from evenhand.positions.glossary import Glossary
from evenhand.positions.moves import meant_by, spellings
from evenhand.positions.names import (
    NOTHING,
    Tokens,
    amount_in,
    by_seat,
    called,
    counting_from_nought,
    one_of,
    seat_in,
    tokens,
)
from evenhand.positions.parts import OWN, PILES, Slot, is_of_counts, is_one_file, top_slots
from evenhand.tables.document import Entry
from evenhand.words import listed

OVER, WINNER, RANK, ENDING = "game_over", "winner", "rank", "ending"
ALLOWED, NOT_ALLOWED, ONLY_ALLOWED = "allowed", "not_allowed", "only_allowed"
OURS = (TURN, ROUND, OVER, WINNER, RANK, ENDING, ALLOWED, NOT_ALLOWED, ONLY_ALLOWED)
LEAST, MOST, COUNT, HAS, LACKS = "at_least", "at_most", "count", "has", "lacks"
IN_ORDER, NOBODY, MOST_LISTED = "in_order", "nobody", 20

Faults = Iterator[Problem]


def brief(names: list[str]) -> str:
    more = f", and {len(names) - MOST_LISTED} more" if names[MOST_LISTED:] else ""
    return "; ".join(names[:MOST_LISTED]) + more or "nothing"


def legal_moves(state: Any) -> str:
    if state.over:
        return "The game is over."
    return f"The {seat_name(state.seat)} may choose: {brief([*spellings(state).values()])}."


def out_of_turn(state: Any, seat: int, entry: Entry) -> Faults:
    if state.over or seat != state.seat:
        said = f"it should be the {seat_name(seat)}'s turn, but is not."
        yield Problem(f"{said} {legal_moves(state)}", entry.place)


def _differs(entry: Entry, name: str, wanted: object, found: object) -> Problem:
    return Problem(f"{name} should be {wanted}, but is {found}.", entry.place)


def _text(entry: Entry) -> str:
    if isinstance(entry.value, list):
        return ", ".join(map(_text, entry.value))
    return NOTHING if entry.value is None else entry.text("a piece")


def _number(entry: Entry, name: str, found: float) -> Faults:
    if not isinstance(entry.value, dict):
        if not math.isclose(wanted := amount_in(entry, name), found):
            is_a_place = place_in(entry.text(name)) is not None and found >= 0
            yield _differs(
                entry, name, entry.value, ordinal(int(found) + 1) if is_a_place else found
            )
        return
    for word, one in entry.value.items() or [("", entry)]:
        bound = one_of(word, (LEAST, MOST), f"test of the number {name} called", one)
        wanted = amount_in(one, name)
        if found < wanted if bound == LEAST else found > wanted:
            yield _differs(one, name, f"{bound.replace('_', ' ')} {wanted}", found)


def _flag(entry: Entry, name: str, found: bool) -> Faults:
    with entry.blamed(name):
        wanted = truth(entry.plain())
    if wanted != found:
        yield _differs(entry, name, called(wanted), called(found))


class Comparer:
    def __init__(self, state: Any, glossary: Glossary) -> None:
        self.state, self.glossary, self.slots = state, glossary, top_slots(state)
        places = (
            state.plugin.customs.finder.places(state.position, False) if is_one_file(state) else []
        )
        self.hands = {id(x.holder) for x in places if x.source.is_hand and not x.is_lone}
        self.decks = {
            id(x.holder) for x in places if not (x.is_bag or x.is_lone or x.source.faces_out)
        }
        self.closed_zones = {zone.name for zone in state.zones if zone.seen_by is SeenBy.NOBODY}

    def _names(self, entries: list[Entry]) -> list[Tokens]:
        for entry in (one for one in entries if one.value not in (None, NOTHING)):
            self.glossary.require_known(_text(entry), entry)
        return [tokens(counting_from_nought(_text(entry))) for entry in entries]

    def _pile(self, slot: Slot, test: str, entry: Entry) -> Faults:
        value = slot.get()
        things = list(Counter(value).elements()) if isinstance(value, dict) else list(value)
        if test == COUNT:
            yield from _number(entry, f"the count of {slot.name}", len(things))
            return
        is_a_deck = id(value) in self.decks or slot.name in self.closed_zones
        if (test == TOP or is_a_deck) and not self.glossary.is_drawn_from_the_front(slot):
            things.reverse()
        entries = entry.entries(test) if test else entry.value
        assert isinstance(entries, list)
        wanted = self._names(entries)
        found = [tokens(counting_from_nought(called(thing))) for thing in things]
        is_a_bag = not is_a_deck and (
            id(value) in self.hands
            or not is_one_file(self.state)
            or isinstance(value, set | frozenset | dict)
            or all(isinstance(thing, Component) for thing in things)
        )
        holds = {
            "": Counter(wanted) == Counter(found) if is_a_bag else wanted == found,
            IN_ORDER: wanted == found,
            HAS: Counter(wanted) <= Counter(found),
            LACKS: not set(wanted) & set(found),
            TOP: wanted == found[: len(wanted)],
        }
        if not holds[test]:
            verb = {HAS: "have", LACKS: "lack", TOP: "have on top"}.get(test, "be")
            said, held = brief(list(map(_text, entries))), brief(list(map(called, things)))
            yield Problem(f"{slot.name} should {verb} {said}, but holds {held}.", entry.place)

    def _part(self, slot: Slot, entry: Entry) -> Faults:
        value, given, inner = slot.get(), entry.value, slot.inner()
        if isinstance(value, bool):
            yield from _flag(entry, slot.name, value)
        elif isinstance(value, int | float) and given not in (None, NOTHING):
            yield from _number(entry, slot.name, value)
        elif isinstance(given, dict):
            if not given:
                raise entry.error(f"nothing is said of {slot.name}. For an empty one, write [].")
            for word, one in given.items():
                is_a_pile = isinstance(value, PILES) or (is_of_counts(value) and word not in value)
                if word in (COUNT, HAS, LACKS, TOP, IN_ORDER) and is_a_pile:
                    if word != COUNT and any(isinstance(x.get(), list) for x in inner):
                        raise one.error(
                            f"say whose {slot.name} it is, as in {{1st: {{{word}: …}}}}."
                        )
                    yield from self._pile(slot, word, one)
                elif value is None or isinstance(value, Component):
                    yield _differs(one, slot.name, f"something with {word}", called(value))
                else:
                    for part in slot.within(word, one, self.glossary.pieces):
                        yield from self._part(part, one)
        elif isinstance(given, list) and isinstance(value, (*PILES, dict)):
            is_nested = any(isinstance(x.get(), list | dict | set) for x in inner)
            has_parts = is_nested or any(isinstance(one.value, dict) for one in given)
            if has_parts and len(given) == len(inner):
                for part, one in zip(inner, given, strict=True):
                    yield from self._part(part, one)
            elif has_parts:
                yield _differs(entry, f"the count of {slot.name}", len(given), len(inner))
            else:
                yield from self._pile(slot, "", entry)
        elif isinstance(value, list | dict | set):
            raise entry.error(f"{slot.name} holds several things. Write a list, or {{{HAS}: …}}.")
        elif self._names([entry]) != [tokens(counting_from_nought(called(value)))]:
            yield _differs(entry, slot.name, _text(entry), called(value))

    def _require_ordinals(self, text: str, entry: Entry) -> None:
        """A ban on the wrong seat, or on none, would pass."""
        numbers = [x for x in text.split() if x.isdecimal() or place_in(x) is not None]
        for kind in self.state.ruleset.words.actions:
            is_meant = tokens(text)[: len(tokens(kind))] == tokens(kind)
            for place, number in enumerate(numbers if is_meant else ()):
                if number.isdecimal() and self.glossary.names_a_rival(kind, place):
                    seat_in(number, self.state.players, entry)

    def _moves(self, name: str, entry: Entry) -> Faults:
        state, left = self.state, spellings(self.state)
        for one in entry.entries(name):
            text = one.text("a move")
            self.glossary.require_known(counting_from_nought(text), one)
            kinds = [tokens(kind) for kind in state.ruleset.words.actions]
            if is_one_file(state) and not any(tokens(text)[: len(x)] == x for x in kinds):
                one_of(text.split()[0], state.ruleset.words.actions, "kind of move called", one)
            if name == NOT_ALLOWED:
                self._require_ordinals(text, one)
            found = meant_by(text, state, is_loose=True)
            if bool(found) == (name == NOT_ALLOWED):
                verdict = (
                    "should not be allowed, but is" if found else "should be allowed, but is not"
                )
                yield Problem(f"{quoted(text)} {verdict}. {legal_moves(state)}", one.place)
            left = {action: words for action, words in left.items() if action not in found}
        if name == ONLY_ALLOWED and left:
            yield Problem(f"these are allowed too: {brief([*left.values()])}.", entry.place)

    def _result(self, name: str, entry: Entry) -> Faults:
        state = self.state
        if not state.over:
            yield Problem(f"the game should be over, but is not. {legal_moves(state)}", entry.place)
        elif name == ENDING:
            if tokens(entry.text(name)) != tokens(state.end_reason):
                yield _differs(entry, "the ending", entry.value, state.end_reason)
        elif name == RANK:
            for seat, one in by_seat(name, entry, state.players).items():
                if one.whole(name, 1, state.players) != (rank := state.ranks()[seat]):
                    yield _differs(one, f"the {seat_name(seat)}'s rank", one.value, rank)
        else:
            seats, words = range(state.players), [x.text(name) for x in entry.entries(name)]
            wanted = {NOBODY: [], "all": list(seats)}.get(words[0].casefold() * (not words[1:]))
            if wanted is None:
                wanted = sorted(seat_in(word, state.players, entry) for word in words)
            if wanted != (found := [seat for seat in seats if state.wins()[seat]]):
                said = (listed(f"the {seat_name(n)}" for n in x) or NOBODY for x in (wanted, found))
                yield _differs(entry, "the winner", *said)

    def _ours(self, name: str, entry: Entry) -> Faults:
        state = self.state
        if name == ROUND:
            yield from _number(entry, "the round", state.round)
        elif name == OVER:
            yield from _flag(entry, name, state.over)
        elif name == TURN:
            yield from out_of_turn(state, seat_in(entry.text(name), state.players, entry), entry)
        elif name in (WINNER, RANK, ENDING):
            yield from self._result(name, entry)
        else:
            yield from self._moves(name, entry)

    def faults(self, expected: Entry) -> Faults:
        state, ledgers = self.state, list(self.state.ruleset.words.ledgers)
        if not (given := expected.mapping("expect", "{score: {1st: 3}}")):
            raise expected.error("nothing is expected here. Say what must hold, or remove it.")
        for word, entry in given.items():
            first = [] if word.startswith(OWN) else [*OURS, *ledgers]
            name = one_of(
                word.removeprefix(OWN), [*first, *self.slots], "thing to expect called", entry
            )
            if name not in first:
                yield from self._part(self.slots[name], entry)
            elif name in OURS:
                yield from self._ours(name, entry)
            else:
                for seat, one in by_seat(name, entry, state.players).items():
                    whose = "the table" if seat == NO_SEAT else f"the {seat_name(seat)}"
                    total = state.total(seat, ledgers.index(name))
                    yield from _number(one, f"{whose}'s {name}", total)
