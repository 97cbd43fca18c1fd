"""Tells which pieces stayed in a place, from its contents before and after a change."""

from typing import Any, Final

from evenhand.onefile.copying import COMPONENT

NEW: Final = -1
FURTHEST_SHIFT: Final = 8


def is_alike(one: Any, other: Any) -> bool:
    if one is other:
        return True
    kind = type(one)
    return kind is type(other) and kind is not COMPONENT and bool(one == other)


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
    kept, is_taken, first = [NEW] * len(new), [False] * len(old), 0
    for stage in range(2 if old else 0):
        is_exact = not stage
        for n, thing in enumerate(new):
            for place in range(first, len(old) if kept[n] == NEW else 0):
                if not is_taken[place] and (
                    old[place] is thing if is_exact else is_alike(old[place], thing)
                ):
                    kept[n], is_taken[place] = place, True
                    break
            while first < len(old) and is_taken[first]:
                first += 1
    return kept
