"""Lays out a position: ledgers, whose turn it is, the dice to come, and where the pieces lie."""

from __future__ import annotations

import copy
from collections import Counter, deque
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from enum import Enum
from functools import partial
from typing import Any

from evenhand.engine.log import NO_SEAT
from evenhand.engine.switches import truth
from evenhand.engine.zones import Hand, SeenBy
from evenhand.errors import InputError, quoted
from evenhand.onefile.pieces import Component
from evenhand.positions.dealing import Dealer, Heap
from evenhand.positions.glossary import Glossary, kin_of
from evenhand.positions.names import NOTHING, among, amount_in, by_seat, one_of, seat_in
from evenhand.positions.parts import (
    OWN,
    PILES,
    Slot,
    is_a_record,
    is_of_counts,
    is_one_file,
    slots_named,
    slots_under,
    top_slots,
    zones_by_name,
)
from evenhand.tables.document import Entry

TURN, ROUND, ROLLS, TOP = "whose_turn", "round", "next_rolls", "top"
FACTIONS, CAUSE = "chosen_factions", "position"
LARGEST, LAST_ROUND, MOST_SIDES = 999_999_999, 30_000, 1_000_000

Arrangement = Callable[[Any, Any], None]
"""Takes a state on the engine, and what the position says of one of its parts."""


def _write_zone(zone: Any, names: list[str]) -> None:
    zone.clear()
    for name in names:
        zone.add(zone.pieces.names.index(name))
    if isinstance(zone, Hand):
        zone.sort()
        zone.shown.clear()


def _write_slot(slot: Slot, things: list[Any]) -> None:
    old = slot.get()
    if isinstance(old, dict):
        counts = dict.fromkeys(old, 0) | Counter(things)
        dict.update(old, counts)
    elif isinstance(old, tuple | frozenset):
        slot.put(type(old)(things))
    elif isinstance(old, list | deque | set):
        old.clear()
        old.update(things) if isinstance(old, set) else old.extend(things)
    else:
        slot.put(things[0] if things else None)


def _holds_pieces(value: Any) -> bool:
    """Itself, and not in lists within it."""
    if isinstance(value, dict):
        return bool(value) and is_of_counts(value)
    return not isinstance(value, PILES) or not any(isinstance(x, list | dict | set) for x in value)


class Arranger:
    """`places` are those in which the game's laws say that pieces lie."""

    def __init__(
        self, state: Any, glossary: Glossary, places: Sequence[str], own: Mapping[str, Arrangement]
    ) -> None:
        self.state, self.glossary, self.own = state, glossary, own
        self.heaps: dict[str, Heap] = {}
        self.slots: dict[str, Slot] = {}
        if is_one_file(state):
            self._find_heaps(places)
        else:
            self._find_zones()

    def _find_zones(self) -> None:
        """The rules keep notes on the open zones, so those are left alone."""
        zones = [z for z in self.state.zones if z.seen_by is not SeenBy.ALL or isinstance(z, Hand)]
        lists = zones_by_name(self.state)
        self.slots = {zone.name: Slot(lists, zone.name, zone.name) for zone in zones}
        for zone in zones:
            slot = self.slots[zone.name]
            slot = slot if zone.owner == NO_SEAT else slot.inner()[zone.owner]
            is_stock = zone.seen_by is SeenBy.NOBODY
            write = partial(_write_zone, zone)
            self.heaps[slot.name] = Heap(zone.names(), write, zone.owner, is_stock, zone.pieces)

    def _find_heaps(self, places: Sequence[str]) -> None:
        state, self.slots = self.state, top_slots(self.state)
        hidden = state.plugin.customs.finder.places(state.position, False)
        closed = {id(x.holder): x for x in hidden if not (x.is_lone or x.source.among)}
        named = [x.source.name for x in hidden if x.is_lone and not x.source.among]
        roots = (slot for path in (*places, *named) for slot in slots_named(self.slots, path))
        lawful = {one.name for slot in roots for one in slots_under(slot)}
        for slot in (one for top in self.slots.values() for one in slots_under(top)):
            value = slot.get()
            things = list(value) if isinstance(value, (*PILES, dict)) else [value]
            is_a_member = slot.name.rpartition(", ")[0] in self.heaps
            has_pieces = any(isinstance(thing, Component) for thing in things)
            is_declared = slot.name in lawful and not is_a_record(value)
            is_a_pile = (id(value) in closed or has_pieces or is_declared) and _holds_pieces(value)
            if is_a_pile and not (is_a_member or isinstance(slot.holder, tuple)):
                self._add_heap(slot, closed.get(id(value)))

    def _add_heap(self, slot: Slot, place: Any) -> Heap:
        value, step = slot.get(), -1 if self.glossary.is_drawn_from_the_front(slot) else 1
        if isinstance(value, dict):
            things = list(Counter(value).elements())
        else:
            things = list(value) if isinstance(value, PILES) else [value]
        is_stock = not (place.source.is_hand or place.source.faces_out) if place else False
        heap = self.heaps[slot.name] = Heap(
            things[::step],
            lambda new: _write_slot(slot, new[::step]),
            place.owner if place else NO_SEAT,
            is_stock or (isinstance(value, dict) and not place),
        )
        return heap

    def _value(self, entry: Entry, like: Any, name: str) -> Any:
        """One of the same kind as `like`."""
        pieces = self.glossary.pieces
        if isinstance(entry.value, list):
            inner = next(iter(like), None) if isinstance(like, PILES) else None
            values = [self._value(one, inner, name) for one in entry.value]
            return type(like)(values) if type(like) in PILES else tuple(values)
        if isinstance(entry.value, dict):
            fields = dict(entry.value)
            model = self._value(fields.pop("name"), like, name) if "name" in fields else like
            holder = [copy.copy(model)]
            self._put(Slot(holder, 0, name), Entry(fields, entry.place))
            return holder[0]
        if entry.value is None or (entry.value == NOTHING and NOTHING not in pieces):
            return None
        if isinstance(like, bool):
            with entry.blamed(name):
                return truth(entry.plain())
        if isinstance(like, Enum):
            return type(like)[one_of(entry.value, type(like).__members__, name, entry)]
        if isinstance(like, int | float):
            return amount_in(entry, name)
        if like is None and among(entry.value, pieces) is None:
            with suppress(InputError):
                return amount_in(entry, name)
        if (found := among(entry.value, pieces)) is not None:
            return copy.copy(pieces[found]) if is_a_record(pieces[found]) else pieces[found]
        if not isinstance(like, str | None):
            one_of(entry.value, pieces, "piece called", entry)
        self.glossary.require_known(entry.value, entry)
        return entry.value

    def _is_of_pieces(self, entries: list[Entry]) -> bool:
        names = (one.value for one in entries if isinstance(one.value, str))
        return any(among(name, self.glossary.tables) for name in names)

    def _want(self, slot: Slot, entries: list[Entry], is_whole: bool) -> None:
        heap = self.heaps.get(slot.name) or self._add_heap(slot, None)
        is_as_listed = (
            is_whole and not heap.is_stock and not self.glossary.is_drawn_from_the_front(slot)
        )
        heap.wanted, heap.is_whole = entries[::-1] if is_as_listed else entries, is_whole

    def _put_list(self, slot: Slot, entry: Entry, entries: list[Entry]) -> None:
        value, inner = slot.get(), slot.inner()
        sample = next(iter(value), None) if isinstance(value, PILES) else None
        like = self.glossary.samples.get(kin_of(slot)) if sample is None else sample
        is_plain = all(isinstance(one.value, str) for one in entries)
        takes_pieces = isinstance(like, Component | None) and isinstance(value, PILES)
        is_a_heap = slot.name in self.heaps or (takes_pieces and self._is_of_pieces(entries))
        has_gaps = any(one.value in (None, NOTHING) for one in entries)
        if is_a_heap and not has_gaps and (is_plain or isinstance(like, tuple)):
            self._want(slot, entries, True)
        elif isinstance(sample, list | dict | set) or isinstance(value, dict):
            if len(entries) != len(inner):
                raise entry.error(
                    f"{slot.name} has {len(inner)} parts, and this gives {len(entries)}. "
                    "Say which you mean, as in {1st: ...}."
                )
            for one, own in zip(inner, entries, strict=True):
                self._put(one, own)
        elif isinstance(value, PILES):
            self.heaps.pop(slot.name, None)
            _write_slot(slot, [self._value(one, like, slot.name) for one in entries])
        else:
            slot.put(self._value(entry, value, slot.name))

    def _put(self, slot: Slot, entry: Entry) -> None:
        value, given = slot.get(), entry.value
        if isinstance(given, dict) and isinstance(value, PILES) and TOP in given:
            if given.keys() - {TOP} or not _holds_pieces(value):
                raise entry.error(f"'{TOP}' goes alone, under the name of one pile.")
            self._want(slot, given[TOP].entries(TOP), False)
        elif isinstance(given, dict):
            if slot.name in self.heaps and not is_one_file(self.state):
                raise entry.error(f"give all of {slot.name} as a list, or write {{{TOP}: [...]}}.")
            self.heaps.pop(slot.name, None)
            if isinstance(value, dict) and not given:
                value.clear()
            for word, one in given.items():
                for inner in slot.within(word, one, self.glossary.pieces):
                    self._put(inner, one)
        elif isinstance(given, list):
            self._put_list(slot, entry, given)
        elif isinstance(value, (*PILES, dict)) and not isinstance(value, tuple):
            raise entry.error(
                f"{slot.name} holds several things. Write a list, as in [] or [A, B]."
            )
        elif slot.name in self.heaps:
            self._want(slot, [] if given in (None, NOTHING) else [entry], True)
        elif isinstance(slot.holder, tuple):
            raise entry.error(f"{slot.name} cannot be changed alone. Give the whole list.")
        else:
            slot.put(self._value(entry, value, slot.name))

    def _set_ledger(self, name: str, entry: Entry) -> None:
        state, ruleset = self.state, self.state.ruleset
        ledger = list(ruleset.words.ledgers).index(name)
        cause = ruleset.cause(CAUSE) if is_one_file(state) else ruleset.words.cause_named(CAUSE)
        for seat, one in by_seat(name, entry, state.players).items():
            amount_in(one, name)
            change = one.whole(name, -LARGEST, LARGEST) - state.total(seat, ledger)
            state.change(seat, ledger, change, cause)

    def _set_progress(self, name: str, entry: Entry) -> None:
        state = self.state
        if name == ROUND:
            holder = state.position if is_one_file(state) else state
            holder.round = entry.whole(name, 1, LAST_ROUND)
        elif name == TURN:
            state.position.seat = seat_in(entry.text(name), state.players, entry)
        elif name == FACTIONS:
            if state.ruleset.rotation is not None or not state.factions:
                raise entry.error("no faction is chosen in this game. Use the switch 'faction'.")
            for seat, one in by_seat(name, entry, state.players).items():
                faction = one_of(one.text(name), state.ruleset.faction_names, "faction", one)
                state.set_faction(faction, seat)
        else:
            state.rolls = [one.whole(name, 1, MOST_SIDES) for one in entry.entries(name)]

    def arrange(self, position: Entry) -> set[str]:
        """Gives the names of the pieces that it moved."""
        state, ledgers = self.state, list(self.state.ruleset.words.ledgers)
        ours = [TURN, ROUND, ROLLS, FACTIONS] if is_one_file(state) else [ROUND]
        listens, state.listens = state.listens, False
        for word, entry in position.mapping("a position", "{score: {1st: 3}}").items():
            names = (
                [*self.slots] if word.startswith(OWN) else [*ours, *ledgers, *self.own, *self.slots]
            )
            name = one_of(word.removeprefix(OWN), names, "part of the position called", entry)
            try:
                if name in ours and not word.startswith(OWN):
                    self._set_progress(name, entry)
                elif name in ledgers and not word.startswith(OWN):
                    self._set_ledger(name, entry)
                elif name in self.own:
                    with entry.blamed(name):
                        self.own[name](state, entry.plain())
                else:
                    self._put(self.slots[name], entry)
            except (AttributeError, TypeError) as error:
                raise entry.error(
                    f"{quoted(word)} cannot be set like this ({error}). Give the whole of it."
                ) from None
        (dealer := Dealer(list(self.heaps.values()), self.glossary)).deal()
        state.listens = listens
        return dealer.moved
