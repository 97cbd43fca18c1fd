"""The boards that a one-file game can declare in a line. docs/boards.md is the reference."""

from __future__ import annotations

import math
import statistics
from collections import Counter
from collections.abc import Hashable, Iterator, Mapping, Sequence
from enum import Enum
from functools import lru_cache
from itertools import combinations, pairwise
from typing import Any, ClassVar

from evenhand.engine import Ruleset
from evenhand.errors import AuthorError, suggestion
from evenhand.positions.words import plainly
from evenhand.tabletop.scene import Shape

Facts = Mapping[str, Any]
Point = tuple[float, float]
"""Across and down, in widths of a space."""

MOST_SPACES, MOST_AREAS, LAYOUTS_TRIED = 2500, 200, 8
TRACK_ROW, TRACK_STEP, AREAS_APART = 10, 1.15, 1.3


@lru_cache(4 * MOST_SPACES, typed=True)
def _name(space: object) -> str:
    if isinstance(space, tuple):
        return plainly([*map(name_of, space)])
    is_plain = space is None or isinstance(space, str | int | float)
    return plainly(repr(space) if isinstance(space, Enum) else space if is_plain else str(space))


def name_of(space: object) -> str:
    """The same for a tuple as for a list, since a game's facts have lists for tuples."""
    if isinstance(space, list | dict):
        return plainly(space)
    return _name(space) if isinstance(space, Hashable) else plainly(str(space))


def _names(given: str | Sequence[str]) -> list[str]:
    return [given] if isinstance(given, str) else list(given)


def _inside(value: Any, step: str) -> Any:
    if isinstance(value, list):
        return [_inside(one, step) for one in value]
    if not isinstance(value, dict):
        return None
    return value[step] if step in value else {key: _inside(x, step) for key, x in value.items()}


def _dicts_in(value: Any) -> Iterator[dict[Any, Any]]:
    yield from [value] if isinstance(value, dict) else ()
    inner = value.values() if isinstance(value, dict) else value if isinstance(value, list) else ()
    yield from (found for one in inner for found in _dicts_in(one))


class Map:
    """Each of the keywords names the game's attributes, and `players.pawn` reaches into objects.

    By seat, `pawns` has a space or several. By space, `owners` has a seat, `counts` a number for
    each seat, and `shows` anything to print. Each of `markers` holds the space of a neutral piece.
    """

    shape: ClassVar[Shape]
    options: ClassVar[tuple[str, ...]]

    def __init__(
        self,
        spaces: Any,
        *,
        pawns: str | Sequence[str] = (),
        owners: str | Sequence[str] = (),
        counts: str | Sequence[str] = (),
        shows: str | Sequence[str] = (),
        markers: str | Sequence[str] = (),
        per_seat: bool | None = None,
        **unknown: object,
    ) -> None:
        for name in unknown:
            known = ("pawns", "owners", "counts", "shows", "markers", "per_seat", *self.options)
            raise self.error(f"has no option '{name}'. {suggestion(name, known)}")
        self.spaces, self.per_seat = spaces, per_seat
        self.pawns, self.owners, self.counts = _names(pawns), _names(owners), _names(counts)
        self.shows, self.markers = _names(shows), _names(markers)
        self.has_pieces = bool(self.pawns or self.owners or self.counts)
        own = [spaces] if isinstance(spaces, str) else []
        self.names = [*own, *self.pawns, *self.owners, *self.counts, *self.shows, *self.markers]
        if own and self.names.count(spaces) == 1 and self.shape != "area":
            self.shows.append(spaces)

    def error(self, message: str) -> AuthorError:
        return AuthorError(f"the game's {type(self).__name__} {message}".strip())

    def read(self, facts: Facts, name: str, owner: int | None) -> Any:
        first, *steps = name.split(".")
        if first not in facts:
            known = suggestion(first, facts)
            raise self.error(f"names '{first}', which `set_up` does not put on `self`. {known}")
        value = facts[first]
        for step in steps:
            own = [] if any(step in one for one in _dicts_in(value)) else _dicts_in(value)
            # Spaces that hold None may yet be given objects.
            if fields := {
                k for one in own for k, x in one.items() if type(k) is str and x is not None
            }:
                raise self.error(
                    f"names '{name}', but finds no '{step}'. {suggestion(step, fields)}"
                )
            value = _inside(value, step)
        return value if owner is None else self.by_seat(value, name, owner)

    def by_seat(self, value: Any, name: str, seat: int) -> Any:
        if isinstance(value, dict):
            return value.get(seat)
        if not isinstance(value, list) or seat >= len(value):
            raise self.error(
                f"needs '{name}' to have an entry for each seat. For one value on each space, use "
                "`shows`."
            )
        return value[seat]

    def laid_out(self, spaces: Any) -> dict[str, Point]:
        raise NotImplementedError

    def links(self, spaces: Any) -> list[tuple[str, str]]:
        return []

    def cells(self, value: list[Any], names: Sequence[str]) -> dict[str, Any]:
        """What a list has for each space."""
        if len(value) > len(names):
            raise self.error(
                f"has {len(names)} spaces, but is given a list of {len(value)} to put on them. "
                "Give it a space for each."
            )
        return dict(zip(names, value, strict=False))

    def on(self, facts: Facts, owner: int | None = None) -> MapView:
        return MapView(self, facts, owner)


class MapView:
    """A board at one moment, as far as `facts` show it. `owner` is for a seat's own board."""

    def __init__(self, board: Map, facts: Facts, owner: int | None) -> None:
        self.board, self.facts, self.owner = board, facts, owner
        given = board.spaces
        self.spaces = board.read(facts, given, owner) if isinstance(given, str) else given
        try:
            self.points = board.laid_out(self.spaces)
        except (TypeError, ValueError, IndexError):
            raise board.error(
                f"cannot lay out {given!r:.60}. docs/boards.md says what it takes."
            ) from None
        if len(self.points) > MOST_SPACES:
            raise board.error(f"has {len(self.points):,} spaces. It may have {MOST_SPACES:,}.")

    def by_space(self, name: str) -> dict[str, Any]:
        value = self.board.read(self.facts, name, self.owner)
        if isinstance(value, dict):
            return {name_of(space): held for space, held in value.items()}
        return self.board.cells(value, list(self.points)) if isinstance(value, list) else {}

    def standing(self, where: Any) -> Iterator[str]:
        """One space or several. A piece may stand on something that is no space of the board."""
        if isinstance(where, dict):
            counts = ((at, n if type(n) is int else 1) for at, n in where.items())
            yield from (name_of(at) for at, count in counts for _ in range(count))
        elif isinstance(where, list) and name_of(where) not in self.points:
            yield from (space for one in where for space in self.standing(one))
        else:
            yield name_of(where)

    def pawns(self, name: str, seat: int) -> Counter[str]:
        is_there = self.owner in (None, seat)
        return Counter(self.standing(self.board.read(self.facts, name, seat)) if is_there else ())

    def owned(self, name: str, seat: int) -> Counter[str]:
        held = self.by_space(name).items()
        return Counter(at for at, one in held if type(one) is int and one == seat)

    def counted(self, name: str, seat: int) -> Counter[str]:
        held = ((at, own) for at, own in self.by_space(name).items() if own)
        counts = ((at, self.board.by_seat(own, name, seat)) for at, own in held)
        return Counter({at: count for at, count in counts if type(count) is int and count > 0})

    def pieces(self, seat: int) -> Counter[tuple[str, str]]:
        """The seat's, by their attribute and their space."""
        board, found = self.board, Counter[tuple[str, str]]()
        kinds = ((board.pawns, self.pawns), (board.owners, self.owned))
        for names, read in (*kinds, (board.counts, self.counted)):
            found.update({(name, at): n for name in names for at, n in read(name, seat).items()})
        return found

    def arrivals(self, before: MapView, seat: int) -> set[str]:
        """Where the seat has put a piece since. On a board with no pieces, what has changed."""
        if self.board.has_pieces:
            return {at for _, at in self.pieces(seat) - before.pieces(seat) if at in self.points}
        pairs = ((before.by_space(name), self.by_space(name)) for name in self.board.shows)
        return {at for old, new in pairs for at in self.points if old.get(at) != new.get(at)}


class SquareGrid(Map):
    """A list of rows, a dict by (row, column), or one list with so many `columns`. With `stacks`,
    it is a list of columns that fill up to that height. With `xy`, the column comes first."""

    shape: ClassVar[Shape] = "square"
    options: ClassVar[tuple[str, ...]] = ("columns", "stacks", "upwards", "xy")

    def __init__(
        self,
        spaces: Any,
        *,
        columns: int = 0,
        stacks: int = 0,
        upwards: bool = False,
        xy: bool = False,
        **pieces: Any,
    ) -> None:
        super().__init__(spaces, **pieces)
        self.columns, self.stacks = columns, stacks
        self.upwards, self.xy = upwards or bool(stacks), xy or bool(stacks)

    def point(self, first: int, second: int, is_listed: bool) -> Point:
        across, down = (first, second) if self.xy else (second, first)
        return across, -down if self.upwards else down

    def laid_out(self, spaces: Any) -> dict[str, Point]:
        if self.columns:
            places = range(len(spaces))
            return {str(n): self.point(*divmod(n, self.columns), True) for n in places}
        is_listed = isinstance(spaces, list) and not any(isinstance(x, tuple) for x in spaces)
        if is_listed:
            sizes = enumerate(self.stacks or len(row) for row in spaces)
            spaces = [(first, second) for first, size in sizes for second in range(size)]
        return {name_of(at): self.point(at[0] + 0, at[1] + 0, is_listed) for at in spaces}

    def cells(self, value: list[Any], names: Sequence[str]) -> dict[str, Any]:
        if self.columns:
            return super().cells(value, names)
        rows = enumerate(value)
        return {
            f"{first}, {n}": held
            for first, row in rows
            if type(row) is list
            for n, held in enumerate(row)
        }


class HexGrid(SquareGrid):
    """A dict by axial (q, r) or cube coordinates. With `offset`, every other row is pushed along
    instead, as it is by default in a list of rows."""

    shape, options = "hex", ("offset", *SquareGrid.options)

    def __init__(self, spaces: Any, *, offset: bool | None = None, **rest: Any) -> None:
        super().__init__(spaces, **rest)
        self.offset = offset

    def point(self, first: int, second: int, is_listed: bool) -> Point:
        is_offset = is_listed if self.offset is None else self.offset
        across, down = (second, first) if (is_listed or is_offset) != self.xy else (first, second)
        shift = down % 2 if is_offset else down
        return across + shift / 2, (-down if self.upwards else down) * math.sqrt(0.75)


class Track(Map):
    """A number of spaces, which count from 0, or their names, or an attribute with one for each."""

    shape, options = "round", ("loop",)

    def __init__(self, spaces: Any, *, loop: bool = False, **pieces: Any) -> None:
        super().__init__(spaces, **pieces)
        self.loop = loop

    def laid_out(self, spaces: Any) -> dict[str, Point]:
        is_numbered = isinstance(self.spaces, str) and isinstance(spaces, list)
        spaces = len(spaces) if is_numbered else spaces
        places = range(min(spaces, MOST_SPACES + 1)) if isinstance(spaces, int) else spaces
        names = [name_of(space) for space in places]
        if self.loop:
            side = math.ceil(len(names) / 4)
            down = math.ceil(len(names) / 2) - side
            ring = [(x, 0) for x in range(side)] + [(side, y) for y in range(down)]
            steps = ring + [(side - x, down - y) for x, y in ring]
        else:
            rows = (divmod(n, TRACK_ROW) for n in range(len(names)))
            steps = [(TRACK_ROW - 1 - x if y % 2 else x, y) for y, x in rows]
        return {
            n: (TRACK_STEP * x, TRACK_STEP * y) for n, (x, y) in zip(names, steps, strict=False)
        }

    def links(self, spaces: Any) -> list[tuple[str, str]]:
        names = list(self.laid_out(spaces))
        return list(pairwise(names + names[:1] if self.loop else names))


@lru_cache(16)
def _spread(areas: tuple[str, ...], links: tuple[tuple[str, str], ...]) -> dict[str, Point]:
    """Areas lie about as far apart as the way between them is long."""
    import networkx  # It is slow to import.

    graph: networkx.Graph[str] = networkx.Graph()
    graph.add_nodes_from(areas)
    graph.add_edges_from(links)
    steps = dict(networkx.all_pairs_shortest_path_length(graph))
    far = 1 + max(max(own.values()) for own in steps.values())
    apart = {one: {other: steps[one].get(other, far) for other in areas} for one in areas}

    def strain(at: Mapping[str, Any]) -> float:
        """How far the distances on the page are out of proportion to those on the map."""
        ratios = [math.dist(at[a], at[b]) / apart[a][b] for a, b in combinations(areas, 2)] or [1]
        return float(statistics.pstdev(ratios) / statistics.fmean(ratios))

    starts = (networkx.random_layout(graph, seed=seed) for seed in range(LAYOUTS_TRIED))
    found = min((networkx.kamada_kawai_layout(graph, apart, x) for x in starts), key=strain)
    return {area: (float(found[area][0]), float(found[area][1])) for area in areas}


class AreaMap(Map):
    """A dict from each area to those that it borders, or a list of pairs. `at` may give each
    area's place across and down, in any unit."""

    shape, options = "area", ("at",)

    def __init__(
        self, spaces: Any, *, at: Mapping[Any, Point] | None = None, **pieces: Any
    ) -> None:
        super().__init__(spaces, **pieces)
        self.at = {name_of(area): point for area, point in (at or {}).items()}

    def links(self, spaces: Any) -> list[tuple[str, str]]:
        if isinstance(spaces, Mapping):
            spaces = [(area, other) for area, near in spaces.items() for other in near]
        ends = ((name_of(link[0]), name_of(link[1])) for link in spaces)
        return sorted({(min(pair), max(pair)) for pair in ends})

    def laid_out(self, spaces: Any) -> dict[str, Point]:
        links = self.links(spaces)
        own = map(name_of, spaces if isinstance(spaces, Mapping) else ())
        areas = tuple(dict.fromkeys([*own, *(end for link in links for end in link)]))
        if len(areas) > MOST_AREAS:
            raise self.error(f"has {len(areas):,} areas. It may have {MOST_AREAS}.")
        if self.at and (missing := [area for area in areas if area not in self.at]):
            raise self.error(
                f"has no place for '{missing[0]}' in `at`. {suggestion(missing[0], self.at)}"
            )
        return _apart(tuple((self.at or _spread(areas, tuple(links))).items()))


@lru_cache(16)
def _apart(points: tuple[tuple[str, Point], ...]) -> dict[str, Point]:
    """Scaled so that the nearest two areas just clear each other."""
    gaps = (math.dist(one, other) for (_, one), (_, other) in combinations(points, 2))
    scale = AREAS_APART / min((gap for gap in gaps if gap > 1e-3), default=1)
    return {area: (x * scale, y * scale) for area, (x, y) in points}


def maps_of(ruleset: object) -> dict[str, Map]:
    """Those that a one-file game's class declares, under any names."""
    game = getattr(ruleset, "author", object)
    return {name: x for name in dir(game) if isinstance(x := getattr(game, name, None), Map)}


def _is_a_grid(value: object, columns: int) -> bool:
    if isinstance(value, dict):
        return any(isinstance(at, tuple) for at in value)
    rows = value if isinstance(value, list) else []
    return len(rows) > columns if columns else bool(rows) and all(type(x) is list for x in rows)


def _require_one_grid(at: MapView, players: int) -> None:
    """A grid for each seat would otherwise be drawn as the rows of one."""
    board, own = at.board, at.spaces
    if not (isinstance(board, SquareGrid) and board.per_seat is None and isinstance(own, list)):
        return
    if len(own) == players and all(_is_a_grid(one, board.columns) for one in own):
        raise board.error(
            f"names {board.spaces!r:.60}, which seems to hold a grid for each seat. Add "
            "`per_seat=True` if it does, and `per_seat=False` if it is one board."
        )


def check_maps(ruleset: Ruleset) -> None:
    """Raises AuthorError if a board names something that the game lacks, or cannot be drawn."""
    position = getattr(ruleset.start(0), "position", None)
    for name, board in getattr(position, "__dict__", {}).items():
        if isinstance(board, Map):
            raise board.error(
                f"is kept as `self.{name}`. Declare it in the class, beside `actions`."
            )
    for board in maps_of(ruleset).values():
        at = board.on(ruleset.start(0).facts(0), 0 if board.per_seat else None)
        _require_one_grid(at, ruleset.players)
        for name in board.shows:
            at.by_space(name)
        for name in board.markers:
            board.read(at.facts, name, at.owner)
        for seat in range(ruleset.players):
            at.pieces(seat)
