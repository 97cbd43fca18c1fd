"""Tells which pieces stayed in a place, from its contents before and after a change."""

from typing import Final

from evenhand.onefile.memory import Piece

NEW: Final = -1
FURTHEST_SHIFT: Final = 8


def _is_alike(one: Piece | None, other: Piece | None) -> bool:
    return one is other or (one is not None and other is not None and one.key == other.key)


def _run(old: list[Piece | None], new: list[Piece | None], start: int, shift: int, way: int) -> int:
    """How many match in a row, from this place in `new`."""
    place = start
    while 0 <= place < len(new) and 0 <= place + shift < len(old):
        if not _is_alike(old[place + shift], new[place]):
            break
        place += way
    return (place - start) * way


def in_a_pile(old: list[Piece | None], new: list[Piece | None], from_below: bool) -> list[int]:
    """For each piece in `new`, its place in `old`, or NEW. The fewest are taken to have moved."""
    shrunk, shorter = len(old) - len(new), min(len(old), len(new))
    head = _run(old, new, 0, 0, 1)
    tail = 0 if head == shorter and not from_below else _run(old, new, len(new) - 1, shrunk, -1)
    head = min(head, shorter - tail)
    kept = [n if n < head else n + shrunk if n >= len(new) - tail else NEW for n in range(len(new))]
    if head + tail == shorter:
        return kept
    for place in range(head, len(new) - tail if not shrunk else 0):  # As in a grid.
        kept[place] = place if _is_alike(old[place], new[place]) else NEW
    most = len(new) - kept.count(NEW)
    # Some may have left at one end, while others came in at the other.
    for distance in range(1, max(FURTHEST_SHIFT, abs(shrunk)) + 1):
        for shift in (distance, -distance, shrunk + distance, shrunk - distance):
            first, last = max(-shift, 0), min(len(new), len(old) - shift)
            if last - first > most and _run(old, new, first, shift, 1) == last - first:
                most = last - first
                kept = [n + shift if first <= n < last else NEW for n in range(len(new))]
    return kept


def in_a_bag(old: list[Piece | None], new: list[Piece | None]) -> list[int]:
    """The same, where order means nothing."""
    kept, is_taken = list[int](), [False] * len(old)
    first = 0
    for piece in new:
        found = NEW
        for place in range(first, len(old)):
            if not is_taken[place] and _is_alike(old[place], piece):
                found, is_taken[place] = place, True
                break
        while first < len(old) and is_taken[first]:
            first += 1
        kept.append(found)
    return kept
