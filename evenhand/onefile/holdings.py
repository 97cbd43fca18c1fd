"""Finds the pieces that each seat holds, among the attributes of a designer's position."""

from typing import Any

from evenhand.onefile.copying import attributes
from evenhand.onefile.secrets import name_of


def _pieces(own: Any) -> list[str]:
    """A dict counts its keys, if its values are numbers."""
    if isinstance(own, dict):
        counted = [(key, count) for key, count in own.items() if type(count) is int]
        return [name_of(key) for key, count in counted for _ in range(min(count, 1000))]
    names = [name_of(piece) for piece in own if piece is not None]
    return sorted(names) if isinstance(own, set) else names


def holdings(position: Any) -> list[tuple[int, str, str]]:
    """From each list, or dict by seat, that has a list, a set or a dict for every seat."""
    found, seats = list[tuple[int, str, str]](), list(range(position.players))
    for name, value in attributes(position).items():
        keys = list(range(len(value))) if isinstance(value, list) else None
        if (list(value) if isinstance(value, dict) else keys) != seats:
            continue
        if all([isinstance(value[seat], list | set | dict) for seat in seats]):
            found += [(seat, name, piece) for seat in seats for piece in _pieces(value[seat])]
    return found
