"""Finds the pieces that each seat holds, among the attributes of a designer's position."""

from typing import Any

from evenhand.onefile.copying import attributes, is_own_object
from evenhand.onefile.values import name_of, own_attributes


def _pieces(own: Any) -> list[tuple[str, int]]:
    """A dict counts its keys, if its values are numbers. One of 63 bits or more is no count."""
    if isinstance(own, dict):
        counts = [(key, count) for key, count in own.items() if type(count) is int]
        return [(name_of(key), count) for key, count in counts if 0 < count.bit_length() < 63]
    names = [(name_of(piece), 1) for piece in own if piece is not None]
    return sorted(names) if isinstance(own, set) else names


def _piles(name: str, own: Any) -> dict[str, Any]:
    """A seat's list, set or dict, or those of its object."""
    parts = attributes(own) if is_own_object(own) and not isinstance(own, dict) else {name: own}
    return {title: part for title, part in parts.items() if isinstance(part, (list, set, dict))}


def holdings(position: Any, players: int) -> dict[tuple[int, str, str], int]:
    """From each list, or dict by seat, that has something of the sort for every seat."""
    found, seats = dict[tuple[int, str, str], int](), list(range(players))
    for name, value in own_attributes(position).items():
        keys = list(range(len(value))) if isinstance(value, list) else None
        if (list(value) if isinstance(value, dict) else keys) != seats:
            continue
        piles = [_piles(name, value[seat]) for seat in seats]
        for seat in seats if all(piles) else ():
            for title, pile in piles[seat].items():
                for piece, copies in _pieces(pile):
                    found[seat, title, piece] = found.get((seat, title, piece), 0) + copies
    return found
