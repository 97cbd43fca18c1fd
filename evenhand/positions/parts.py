"""Reaches the named parts of a game in progress, whether it is one file or is on the engine."""

from __future__ import annotations

from collections import deque
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from evenhand.engine.log import NO_SEAT
from evenhand.engine.seats import ordinal, place_in
from evenhand.errors import quoted
from evenhand.onefile.copying import attributes, is_own_object
from evenhand.onefile.values import own_attributes
from evenhand.positions.names import ALL, among, called, one_of
from evenhand.tables.document import Entry

DEEPEST = 6
ROWS = (list, tuple, deque)
PILES = (*ROWS, set, frozenset)
OWN = "self."
"""Marks an attribute that has the name of a ledger, or of one of our own keys."""


def is_one_file(state: Any) -> bool:
    return hasattr(state.ruleset, "author")


def is_a_record(value: object) -> bool:
    """Whether it is an object whose attributes may change, such as a player."""
    return is_own_object(value) and not isinstance(value, (*PILES, dict, str, int))


def zones_by_name(state: Any) -> dict[str, Any]:
    """Each is a list of names, or one such list for each seat."""
    found: dict[str, Any] = {}
    for zone in state.zones:
        if zone.owner == NO_SEAT:
            found[zone.name] = zone.names()
        else:
            found.setdefault(zone.name, []).append(zone.names())
    return found


def parts_of(state: Any) -> dict[str, Any]:
    """With nothing hidden. Those of a one-file game are its own objects, and not copies."""
    if is_one_file(state):
        return own_attributes(state.position)
    return {**state.facts(state.seat), **zones_by_name(state)}


def is_of_counts(value: object) -> bool:
    return isinstance(value, Mapping) and all(type(count) is int for count in value.values())


@dataclass(frozen=True)
class Slot:
    """Where one value lies. `name` says so in words."""

    holder: Any
    key: Any
    name: str

    def get(self) -> Any:
        if is_a_record(self.holder) or hasattr(self.holder, "_engine"):
            return getattr(self.holder, self.key)
        if isinstance(self.holder, dict) and self.key not in self.holder:
            return 0 if is_of_counts(self.holder) else None
        return self.holder[self.key]

    def put(self, value: Any) -> None:
        if isinstance(self.holder, list | deque | dict):
            self.holder[self.key] = value
        else:
            setattr(self.holder, self.key, value)

    def inner(self) -> list[Slot]:
        value = self.get()
        if isinstance(value, ROWS) and not hasattr(value, "_fields"):
            return [Slot(value, n, f"{self.name}, {ordinal(n + 1)}") for n in range(len(value))]
        keys: Any = (
            attributes(value) if is_a_record(value) else value if isinstance(value, dict) else ()
        )
        is_by_seat = list(keys) == list(range(len(keys)))
        return [
            Slot(value, key, f"{self.name}, {ordinal(key + 1) if is_by_seat else called(key)}")
            for key in keys
            if not str(key).startswith("_")
        ]

    def within(self, word: str, entry: Entry, pieces: Mapping[str, Any]) -> list[Slot]:
        """Those that a key means. A dict may lack a key that is one of the `pieces`."""
        value, inner = self.get(), self.inner()
        names = {slot.name.removeprefix(f"{self.name}, "): slot for slot in inner}
        if (place := place_in(word)) is not None:
            word = ordinal(place + 1)
        if (name := among(word, names)) is not None:
            return [names[name]]
        if word.casefold() == ALL and inner:
            return inner
        if isinstance(value, ROWS):
            raise entry.error(
                f"{self.name} is a list of {len(value)}, and {quoted(word)} is no place in it. "
                "Write a place or a seat as 1st, 2nd and so on."
            )
        if isinstance(value, dict) and (name := among(word, pieces)) is not None:
            return [Slot(value, pieces[name], f"{self.name}, {name}")]
        if isinstance(value, dict):
            one_of(word, [*names, *pieces], f"part of {self.name} called", entry)
        if not names:
            raise entry.error(f"{self.name} has no parts. Give it one value.")
        return [names[one_of(word, names, f"part of {self.name} called", entry)]]


def slots_under(slot: Slot, depth: int = 0, met: set[int] | None = None) -> Iterator[Slot]:
    """Itself, and all that it holds. An object that is met again is not opened again."""
    yield slot
    met, value = set() if met is None else met, slot.get()
    if depth < DEEPEST and id(value) not in met and (inner := slot.inner()):
        met.add(id(value))
        for one in inner:
            yield from slots_under(one, depth + 1, met)


def top_slots(state: Any) -> dict[str, Slot]:
    parts = parts_of(state)
    holder = state.position if is_one_file(state) else parts
    return {name: Slot(holder, name, name) for name in parts if not name.startswith("_")}


def as_written(slot: Slot, depth: int = 0) -> object:
    """Its value, as a position would give it."""
    value, inner = slot.get(), slot.inner() if depth < DEEPEST else []
    if isinstance(value, ROWS) and (inner or not value):
        return [as_written(one, depth + 1) for one in inner]
    if isinstance(value, set | frozenset):
        return sorted(map(called, value))
    if inner or isinstance(value, dict):
        return {x.name.removeprefix(f"{slot.name}, "): as_written(x, depth + 1) for x in inner}
    return called(value)


def slots_named(slots: Mapping[str, Slot], path: str) -> list[Slot]:
    """A path such as `players.hand` reaches into each of a list of objects."""
    first, *steps = path.removeprefix(OWN).split(".")
    found = [slots[name]] if (name := among(first, slots)) else []
    for step in steps:
        under = (one for slot in found for one in slots_under(slot))
        found = [one for one in under if one.key == step]
    return found


def pieces_in(value: Any, depth: int = 0) -> Iterator[Any]:
    """However they are nested. A dict of numbers counts its keys."""
    if isinstance(value, dict) and is_of_counts(value):
        yield from (key for key, count in value.items() for _ in range(min(count, 10_000)))
    elif isinstance(value, dict | list | deque | set) and depth < DEEPEST:
        for one in value.values() if isinstance(value, dict) else value:
            yield from pieces_in(one, depth + 1)
    elif value is not None:
        yield value
