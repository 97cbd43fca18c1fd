"""Ways to group a list, and to thin one out."""

from collections.abc import Callable, Iterable, Sequence
from typing import TypeVar

T = TypeVar("T")
K = TypeVar("K")


def evenly(things: Sequence[T], most: int) -> list[T]:
    """All of them, or so many from the first to the last."""
    count = min(len(things), most)
    return [things[round(n * (len(things) - 1) / max(count - 1, 1))] for n in range(count)]


def grouped(things: Iterable[T], key: Callable[[T], K]) -> dict[K, list[T]]:
    """Unlike `itertools.groupby`, it needs no sorting, and keeps the order."""
    groups: dict[K, list[T]] = {}
    for thing in things:
        groups.setdefault(key(thing), []).append(thing)
    return groups
