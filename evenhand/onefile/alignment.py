"""Tells which pieces stayed in a place, from its contents before and after a change."""

from typing import Any, Final

from mypy_extensions import i64

from evenhand.engine.pile import zeros
from evenhand.onefile.copying import COMPONENT

NEW: Final = -1
FURTHEST_SHIFT: Final = 8
TAKEN: Final = object()


def is_alike(one: Any, other: Any) -> bool:
    if one is other:
        return True
    kind = type(one)
    return kind is type(other) and kind is not COMPONENT and bool(one == other)


def are_alike(one: list[Any], other: list[Any]) -> bool:
    """Most often they hold the very same pieces, or differ in length."""
    count = i64(len(one))
    if count != len(other):
        return False
    for place in range(count):
        if not is_alike(one[place], other[place]):
            return False
    return True


def left_out(kept: list[int], count: i64) -> list[int]:
    """The old places of those that left, from the end at which they did."""
    gone: list[int] = []
    has_stayed = zeros(count)
    for was in kept:
        if was != NEW:
            has_stayed[was] = 1
    for at in range(count):
        if not has_stayed[at]:
            gone.append(at)
    if len(gone) > 1 and gone[0]:
        gone.reverse()
    return gone


def _run(old: list[Any], new: list[Any], start: int, shift: int, way: int) -> int:
    """How many match in a row, from this place in `new`."""
    place = start
    while 0 <= place < len(new) and 0 <= place + shift < len(old):
        if not is_alike(old[place + shift], new[place]):
            break
        place += way
    return (place - start) * way


def in_a_pile(old: list[Any], new: list[Any], from_below: bool) -> list[int]:
    """For each piece in `new`, its place in `old`, or NEW. The fewest are taken to have moved."""
    shrunk, shorter = len(old) - len(new), min(len(old), len(new))
    head = _run(old, new, 0, 0, 1)
    tail = 0 if head == shorter and not from_below else _run(old, new, len(new) - 1, shrunk, -1)
    head = min(head, shorter - tail)
    kept = [n if n < head else n + shrunk if n >= len(new) - tail else NEW for n in range(len(new))]
    if head + tail == shorter:
        return kept
    most = head + tail
    for place in range(head, len(new) - tail if not shrunk else 0):  # As in a grid.
        if is_alike(old[place], new[place]):
            kept[place], most = place, most + 1
    # Some may have left at one end, while others came in at the other.
    for distance in range(1, max(FURTHEST_SHIFT, abs(shrunk)) + 1):
        for shift in [distance, -distance, shrunk + distance, shrunk - distance]:
            first, last = max(-shift, 0), min(len(new), len(old) - shift)
            if last - first > most and _run(old, new, first, shift, 1) == last - first:
                most = last - first
                kept = [n + shift if first <= n < last else NEW for n in range(len(new))]
    return kept


def in_a_bag(old: list[Any], new: list[Any]) -> list[int]:
    """The same, where order means nothing. A piece that is the very same one is matched first."""
    kept = [NEW for _ in new]
    free, count, matched = old[:], i64(len(old)), i64(0)
    first: i64 = 0
    for n, thing in enumerate(new):
        place = first
        while place < count and free[place] is not thing:
            place += 1
        if place < count:
            kept[n], free[place], matched = place, TAKEN, matched + 1
        while first < count and free[first] is TAKEN:
            first += 1
    for n in range(len(new) if matched < min(count, i64(len(new))) else 0):
        for place in range(first, count if kept[n] == NEW else first):
            if free[place] is not TAKEN and is_alike(free[place], new[n]):
                kept[n], free[place] = place, TAKEN
                break
    return kept
