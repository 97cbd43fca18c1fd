"""Finds the pieces that each seat holds, among the attributes of a designer's position."""

from typing import Any

from evenhand.onefile.copying import attributes
from evenhand.onefile.secrets import name_of


def _pieces(own: Any) -> list[tuple[str, int]]:
    """A dict counts its keys, if its values are numbers. One of 63 bits or more is no count."""
    if isinstance(own, dict):
        counts = [(key, count) for key, count in own.items() if type(count) is int]
        return [(name_of(key), count) for key, count in counts if 0 < count.bit_length() < 63]
    names = [(name_of(piece), 1) for piece in own if piece is not None]
    return sorted(names) if isinstance(own, set) else names


def holdings(position: Any) -> dict[tuple[int, str, str], int]:
    """From each list, or dict by seat, that has a list, a set or a dict for every seat."""
    found, seats = dict[tuple[int, str, str], int](), list(range(position.players))
    for name, value in attributes(position).items():
        keys = list(range(len(value))) if isinstance(value, list) else None
        if (list(value) if isinstance(value, dict) else keys) != seats:
            continue
        if all([isinstance(value[seat], list | set | dict) for seat in seats]):
            for seat in seats:
                for piece, copies in _pieces(value[seat]):
                    found[seat, name, piece] = found.get((seat, name, piece), 0) + copies
    return found
