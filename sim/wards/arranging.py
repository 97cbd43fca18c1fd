"""What an example may set on the board. A tile goes by its name, and must have been laid."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

from evenhand.engine import NONE
from evenhand.engine.seats import seat_called
from evenhand.engine.switches import whole_number
from evenhand.errors import InputError, unknown

from . import words as w
from .position import Position


def _tile(at: Position, name: object) -> int:
    names = at.box.tile_pieces.names
    laid = {names[tile]: int(tile) for tile in at.board.face_up.items}
    if str(name) not in laid:
        raise unknown("face-up tile", name, laid)
    return laid[str(name)]


def _by_tile(at: Position, given: Any, example: str) -> Iterator[tuple[int, Any]]:
    if not isinstance(given, dict):
        raise InputError(f"name each tile, as in {{Some Tile: {example}}}.")
    return iter([(_tile(at, name), value) for name, value in given.items()])


def _take_pawns(at: Position, seat: int, count: int) -> None:
    if count > at.seats[seat].supply:
        raise InputError("a seat has too few pawns in its supply. Place fewer.")
    at.seats[seat].supply -= count


def _put(at: Position, tile: int, counts: list[int]) -> None:
    for seat, count in enumerate(counts):
        _take_pawns(at, seat, more := count - at.pawns_on(tile, seat))
        at.add_pawns(tile, seat, more)


def pawns(at: Position, given: Any) -> None:
    for tile, counts in _by_tile(at, given, "[1, 0, 2]"):
        if not isinstance(counts, list) or len(counts) != at.players:
            raise InputError(f"give a list of {at.players} numbers, one for each seat.")
        _put(at, tile, [whole_number(count, 0, 1000) for count in counts])


def mastered(at: Position, given: Any) -> None:
    """The tile is cleared and turned over, and gives no reward."""
    for tile, owner in _by_tile(at, given, "1st"):
        seat, site = seat_called(str(owner), at.players), at.box.sites[tile]
        _put(at, tile, [0] * at.players)
        _take_pawns(at, seat, 1)
        at.board_to_change().flip(tile, site, seat, site.suit_list[0])
        at.change(seat, w.MASTERS, 1, w.BY_SETUP, site.item)
        for beadle in range(at.beadles.size()):
            if at.beadles.items[beadle] == tile:
                at.send_beadle(beadle)


def beadles(at: Position, given: Any) -> None:
    """The silver one first."""
    if not isinstance(given, list) or len(given) != at.beadles.size():
        raise InputError(
            f"give a list of {at.beadles.size()} tiles, with none for one that is off."
        )
    for beadle, name in enumerate(given):
        at.beadles.items[beadle] = NONE if name == "none" else _tile(at, name)


ARRANGEMENTS = {"pawns": pawns, "mastered": mastered, "beadles": beadles}
