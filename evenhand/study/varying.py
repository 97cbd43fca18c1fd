"""Reaches inside a value that varies by seat or by player count, for `sweep` and `tune`."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from typing import Any

from evenhand.engine.seats import seat_name
from evenhand.engine.switches import BY_PLAYERS, BY_SEAT, OTHERWISE, Value
from evenhand.tables.document import Entry

Slot = tuple[str | int, ...]
"""The way to one value, such as ("by_players", "3", "by_seat", 0)."""

MOST_VALUES = 10_000


def varies(entry: Entry) -> bool:
    return isinstance(entry.value, dict) and list(entry.value) in ([BY_SEAT], [BY_PLAYERS])


def is_range(entry: Entry) -> bool:
    return isinstance(entry.value, dict) and entry.value.keys() == {"from", "to"}


def values_of(entry: Entry) -> list[Entry]:
    """Those of a list or of a range."""
    if not (isinstance(entry.value, dict) and is_range(entry)):
        return entry.entries("the range")
    low = entry.value["from"].whole("from", -(10**6), 10**6)
    high = entry.value["to"].whole("to", low, low + MOST_VALUES)
    return [Entry(str(number), entry.place) for number in range(low, high + 1)]


def _parts(entry: Entry) -> Mapping[Any, Entry]:
    return dict(enumerate(entry.value)) if isinstance(entry.value, list) else entry.mapping("", "")


def slots(entry: Entry, at: Slot = ()) -> Iterator[tuple[Slot, Entry]]:
    """Each place that holds one seat's value, or one player count's, with what it holds."""
    if not varies(entry):
        yield at, entry
        return
    ((key, inner),) = _parts(entry).items()
    if not isinstance(inner.value, list if key == BY_SEAT else dict):
        example = "[[0, 1, 2], 0]" if key == BY_SEAT else "{2: [4, 5, 6]}"
        raise inner.error(f"put the values to try in place of one, as in {{{key}: {example}}}.")
    for name, part in _parts(inner).items():
        yield from slots(part, (*at, key, name))


def filled(entry: Entry, values: Mapping[Slot, Entry], at: Slot = ()) -> Entry:
    if at in values or not isinstance(entry.value, list | dict):
        return values.get(at, entry)
    parts = {name: filled(part, values, (*at, name)) for name, part in _parts(entry).items()}
    return Entry(list(parts.values()) if isinstance(entry.value, list) else parts, entry.place)


def slot_name(switch: str, slot: Slot) -> str:
    steps = dict(zip(slot[::2], slot[1::2], strict=True))
    words = [f"of the {seat_name(int(steps[BY_SEAT]))}"] if BY_SEAT in steps else []
    if count := steps.get(BY_PLAYERS):
        words.append(
            OTHERWISE if count == OTHERWISE else f"with {count} player{'s' * (count != '1')}"
        )
    return " ".join([switch, *words])


def leaves(value: object, at: Slot = ()) -> dict[Slot, object]:
    """The same as `slots`, for a value that has been read."""
    if not isinstance(value, dict):
        return {at: value}
    ((key, inner),) = value.items()
    parts = enumerate(inner) if key == BY_SEAT else inner.items()
    return {s: x for name, part in parts for s, x in leaves(part, (*at, key, name)).items()}


def layered(below: Value | None, value: Value) -> Value:
    """The player counts that a value leaves out keep what they had."""
    if below is None or not (isinstance(value, dict) and BY_PLAYERS in value):
        return value
    if OTHERWISE in value[BY_PLAYERS]:
        return value
    kept = (
        below[BY_PLAYERS] if isinstance(below, dict) and BY_PLAYERS in below else {OTHERWISE: below}
    )
    return {BY_PLAYERS: kept | value[BY_PLAYERS]}
