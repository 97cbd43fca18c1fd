"""Lays out any game from its zones and facts, by the shapes of their values."""

from __future__ import annotations

from collections.abc import Collection, Iterator, Mapping, Sequence
from itertools import groupby
from typing import Any

from msgspec.structs import replace

from evenhand.engine import seat_name
from evenhand.onefile.pieces import Component
from evenhand.onefile.views import EITHER
from evenhand.positions.words import plainly, spaced
from evenhand.tabletop.maps import Map
from evenhand.tabletop.scene import Area, Counter, Part, Piece, Token
from evenhand.tabletop.seen import Seen, titled
from evenhand.tabletop.spaces import drawn

FOLDED_BEYOND = 12
MOST_SHOWN = 400
WIDEST_GRID = 30
SHORT = 3
OURS_BY_SEAT = ("eliminated", "factions")


def _is_simple(value: object) -> bool:
    return not isinstance(value, list | dict)


def _is_place(key: object) -> bool:
    return isinstance(key, tuple) and len(key) == 2 and all(type(x) is int for x in key)


def _is_a_record(value: list[Any]) -> bool:
    """One piece that is written as a tuple, such as (7, "hearts"), as against a pile."""
    return len({type(item) for item in value if item is not None}) > 1


def _cells(value: Any) -> dict[tuple[int, int], tuple[str, Any]]:
    """If it is a grid: each square's key and contents, by its row and column."""
    if isinstance(value, dict):
        if not all(map(_is_place, value)):
            return {}
        top, left = (min(place[axis] for place in value) for axis in (0, 1))
        return {(y - top, x - left): (f"{y}, {x}", cell) for (y, x), cell in value.items()}
    are_rows = all(isinstance(row, list) and len(row) == len(value[0]) > 1 for row in value)
    rows = enumerate(value if are_rows and value[1:] and not _is_a_record(value[0]) else [])
    return {(y, x): (f"{y}, {x}", cell) for y, row in rows for x, cell in enumerate(row)}


def _margins(squares: Sequence[Piece]) -> Iterator[Piece]:
    """The numbers by which actions name a grid's columns and rows."""
    places = [(one.at, one.key.split(", ")) for one in squares if one.at and ", " in one.key]
    height, width = (max((at[axis] + 1 for at, _ in places), default=0) for axis in (0, 1))
    for x, column in {at[1]: key[1] for at, key in places}.items():
        yield Piece(column, at=(height, x), spent=True, key=f"column {column}")
    for y, row in {at[0]: key[0] for at, key in places}.items():
        yield Piece(row, at=(y, width), spent=True, key=f"row {row}")


def _is_a_memory(fact: object) -> bool:
    """By its form, since a game may have a `shown` of its own."""
    entries = fact[:1] if isinstance(fact, list) else []
    return any(
        isinstance(x, dict) and x.keys() == {"list", "owner", "place", "piece"} for x in entries
    )


def _own(name: str, owner: int | None) -> str:
    name = name.rpartition(".")[2]
    return name[:-1] if owner is not None and name in ("hands", "decks", "factions") else name


class Layout:
    """`by_seat` names the facts that have an entry for each seat, and `marked` the grids in which
    a number stands for a seat."""

    def __init__(
        self, seen: Seen, maps: Mapping[str, Map], by_seat: Collection[str], marked: Collection[str]
    ) -> None:
        self.seen, self.maps, self.by_seat, self.marked = seen, maps, by_seat, marked
        self.on_maps = {name for board in maps.values() for name in board.names}

    def piece(self, value: Any) -> Piece:
        if isinstance(value, list) and len(value) == 2 and self.is_played(*value):
            return replace(self.piece(value[1]), seat=value[0])
        if not isinstance(value, dict):
            return self.seen.card("" if value is None else plainly(value))
        return self.seen.record(value)

    def is_played(self, seat: object, piece: object) -> bool:
        """As in a trick, which holds pairs of a seat and its card."""
        is_a_piece = not _is_simple(piece) or self.seen.has_row(plainly(piece))
        return type(seat) is int and 0 <= seat < self.seen.players and is_a_piece

    def square(self, name: str, at: tuple[int, int], key: str, cell: Any) -> Piece:
        if name in self.marked and type(cell) is int and 0 <= cell < self.seen.players:
            return Piece(tokens=[Token(cell + 1, cell, meaning=seat_name(cell))], at=at, key=key)
        return replace(self.piece(cell), at=at, key=key)

    def pile(self, name: str, pieces: Sequence[Piece]) -> Area:
        piles = [replace(piece, count=len(list(own))) for piece, own in groupby(pieces)]
        if all(len(piece.name) <= SHORT and not (piece.text or piece.face_down) for piece in piles):
            return Area(titled(name), pieces[:MOST_SHOWN], layout="squares")
        return Area(titled(name), piles[-MOST_SHOWN:], folded=len(piles) > FOLDED_BEYOND)

    def part(self, name: str, value: Any) -> Part:
        if _is_simple(value):
            if isinstance(value, Component) or (type(value) is str and self.seen.has_row(value)):
                return Area(titled(name), [self.piece(value)])
            return Counter(spaced(name), plainly(value))
        if (cells := _cells(value) if value else {}) and max(map(max, cells)) < WIDEST_GRID:
            squares = [self.square(name, at, *cell) for at, cell in cells.items()]
            is_small = all(len(one.name) <= SHORT and not one.text for one in squares)
            squares += list(_margins(squares))
            return Area(titled(name), squares, layout="squares" if is_small else "tiles")
        if isinstance(value, dict):
            return Area(titled(name), list(self.entries(value))[:MOST_SHOWN])
        if all(isinstance(row, list) and not _is_a_record(row) for row in value) and any(value):
            rows = [self.pile(str(n), [*map(self.piece, row)]) for n, row in enumerate(value)]
            return Area(titled(name), rows[:MOST_SHOWN], layout="list")
        pieces = [value] if len(value) <= SHORT and _is_a_record(value) else value
        return self.pile(name, list(map(self.piece, pieces)))

    def entries(self, value: Mapping[Any, Any]) -> Iterator[Part]:
        for key, item in value.items():
            if type(item) is int and self.seen.has_row(plainly(key)):
                yield self.seen.card(plainly(key), count=item, spent=not item)
            else:
                yield self.part(plainly(key), item)

    def half_remembered(self, owner: int | None) -> Iterator[Area]:
        """Pieces that the viewer has seen, and can place only roughly."""
        seen = self.seen
        memories = filter(_is_a_memory, seen.facts.values() if seen.seat is not None else ())
        own = (entry for memory in memories for entry in memory if entry["owner"] == owner)
        for where, entries in groupby(own, key=lambda entry: entry["list"]):
            placed = [
                x for z in seen.zones if (z.name, z.owner) == (where, owner) for x in z.pieces
            ]
            if pieces := [
                x["piece"] for x in entries if x["place"] is None and x["piece"] not in placed
            ]:
                names = where.split(EITHER)
                has_owners = any(z.name == names[0] and z.owner is not None for z in seen.zones)
                whose = "someone's " * (owner is None and has_owners)
                title = f"Seen, and now in {whose}{EITHER.join(_own(x, owner) for x in names)}"
                # With a key of their own, they are not taken for a piece that a move names.
                yield self.pile(title, [seen.card(name, key=title) for name in pieces])

    def own_parts(self, name: str, owner: int, value: Any) -> list[Part]:
        """The seat's own object needs no heading within the seat's place."""
        if isinstance(value, dict) and (name == "players" or not value):
            return list(self.entries(value))
        return [self.part(_own(name, owner), value)]

    def parts_of(self, owner: int | None) -> list[Part]:
        seen, parts = self.seen, list[Part]()
        for zone in (zone for zone in seen.zones if zone.owner == owner):
            parts.append(
                self.pile(_own(zone.name, owner), [seen.card(name) for name in zone.pieces])
            )
        parts += self.half_remembered(owner)
        for name, value in seen.facts.items():
            is_ours = name == "deciding" or name in self.on_maps or _is_a_memory(value)
            if is_ours or any(name == z.name.split()[0] for z in seen.zones):
                continue
            inside = {
                z.name.split()[0].rpartition(".")[2]
                for z in seen.zones
                if z.name.startswith(f"{name}.")
            } | {one.partition(".")[2] for one in self.on_maps if one.startswith(f"{name}.")}
            if inside and isinstance(value, list) and all(isinstance(x, dict) for x in value):
                value = [{key: x for key, x in own.items() if key not in inside} for own in value]
            is_split = name in (*self.by_seat, *OURS_BY_SEAT) and isinstance(value, list | dict)
            if is_split and len(value) == seen.players:
                parts += [] if owner is None else self.own_parts(name, owner, value[owner])
            elif owner is None:
                parts.append(self.part(name, value))
        parts.sort(key=lambda part: (isinstance(part, Area), getattr(part, "folded", 0)))
        is_own = owner is not None
        maps = ((name, x) for name, x in self.maps.items() if bool(x.per_seat) == is_own)
        return [*(part for name, x in maps for part in drawn(seen, name, x, owner)), *parts]

    def areas(self) -> list[Area]:
        table = Area("The table", [*self.seen.counters(None), *self.parts_of(None)], wide=True)
        return [table, *(self.seen.player(n, self.parts_of(n)) for n in range(self.seen.players))]


def has_one_for_each_seat(value: object, players: int, is_compared: bool) -> bool:
    """A row of as many cards as there are players belongs to the table. Words go to the seats if
    a table of another size bears that out."""
    if isinstance(value, dict):
        return list(value) == list(range(players))
    items = value if isinstance(value, list) else []
    sorts = Component if is_compared else (Component, str)
    return len(items) == players and not all(isinstance(item, sorts) for item in items)


def starts_empty(value: object) -> bool:
    cells = _cells(value) if value and not _is_simple(value) else {}
    return value == {} or (bool(cells) and any(cell is None for _, cell in cells.values()))
