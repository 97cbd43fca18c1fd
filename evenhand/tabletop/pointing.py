"""Matches each move to the pieces that are clicked for it, wherever that is certain.

A number in an action may be what a piece shows, its place in a row, or a mere amount. So moves are
tried on a copy, and a reading stands only if the pieces that it points to are the ones that change.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from functools import cache
from typing import Any, NamedTuple

from msgspec.structs import replace

from evenhand.positions.words import plainly
from evenhand.tabletop.board import Board, Option
from evenhand.tabletop.layout import MOST_SHOWN
from evenhand.tabletop.maps import name_of
from evenhand.tabletop.preview import Preview
from evenhand.tabletop.scene import Area, Piece, shown_parts
from evenhand.tabletop.stepwise import Stepwise
from evenhand.util.lists import evenly, grouped

MOST_TRIED, MOST_FOLLOWED = 8, 40
ROLLS = 4

Pieces = list[list[str]]
"""For each piece that a move concerns, the addresses of its copies on the table."""


class Placed(NamedTuple):
    address: str
    piece: Piece

    @property
    def name(self) -> str:
        return self.piece.key or self.piece.name


Rows = dict[tuple[object, ...], list[Placed]]


def rows_in(area: Area, titles: tuple[object, ...] = (), address: str = "") -> Rows:
    """The pieces of each area, under the titles that lead to it."""
    found: Rows = {}
    for place, part in enumerate(shown_parts(area)):
        if isinstance(part, Area):
            found |= rows_in(part, (*titles, part.seat, part.title), f"{address}/{place}")
        elif isinstance(part, Piece):
            found.setdefault(titles, []).append(Placed(f"{address}/{place}", part))
    return found


def _count(pieces: Sequence[Piece]) -> int:
    return sum(piece.count for piece in pieces)


def _singly(row: Sequence[Placed]) -> list[Placed]:
    return [one for one in row for _ in range(min(one.piece.count, MOST_SHOWN))]


def _is_a_board(row: Sequence[Placed]) -> bool:
    return row[0].piece.spot is not None or row[0].piece.at is not None


def _readings(action: Any) -> dict[object, str]:
    """Each part of an action, and each run of two or three, as the name of a piece."""
    parts = list(action[1:]) if isinstance(action, tuple) else []
    runs = ((first, first + size) for size in (3, 2, 1) for first in range(len(parts) - size + 1))
    return {
        (first, last): name_of(parts[first:last] if last > first + 1 else parts[first])
        for first, last in runs
        if None not in parts[first:last]
    }


class Pointing:
    def __init__(self, game: Stepwise, preview: Preview, scene: Area) -> None:
        self.game, self.preview, self.rows = game, preview, rows_in(scene)
        self.after, self.named = cache(self._after), dict[str, Rows]()
        for where, one in ((where, one) for where, row in self.rows.items() for one in row):
            self.named.setdefault(one.name, {}).setdefault(where, []).append(one)
        placed = (one for row in self.rows.values() for one in row)
        self.spaces = {one.address: one.piece.spot for one in placed if one.piece.spot}

    def _after(self, action: int, guess: int = 0) -> Rows:
        state = self.preview.tried(action, guess).after
        return self.rows if state is None else rows_in(self.game.draw(self.preview.seat, state))

    def _holds(self, actions: Sequence[int], test: Callable[[int, Rows], bool]) -> bool:
        """A die may roll what it showed, so each move has several tries."""
        some = evenly(actions, MOST_TRIED)
        return all(any(test(one, self.after(one, n)) for n in range(ROLLS)) for one in some)

    def _by_name(self, where: tuple[object, ...], names: dict[int, str]) -> bool:
        """Whether each move takes or changes the piece that it names, in that area."""

        def look(rows: Rows, name: str) -> list[Piece]:
            return [one.piece for one in rows.get(where, []) if one.name == name]

        def is_touched(action: int, after: Rows) -> bool:
            old, new = look(self.rows, names[action]), look(after, names[action])
            is_a_place = _is_a_board(self.rows[where]) or old[0].key not in ("", old[0].name)
            return old != new if is_a_place else _count(new) < _count(old)

        present = {one.name for one in self.rows[where]}
        return present.issuperset(names.values()) and self._holds(list(names), is_touched)

    def _by_place(self, where: tuple[object, ...], names: dict[int, str]) -> bool:
        """Whether each move's number is the place of the piece that it takes, or first changes."""
        old = [one.piece for one in _singly(self.rows[where])]

        def is_touched(action: int, after: Rows) -> bool:
            new, at = [one.name for one in _singly(after.get(where, []))], int(names[action])
            own = [piece.key or piece.name for piece in old]
            rest = own[:at] + own[at + 1 :]
            is_taken = new != own and new[: len(rest)] == rest
            is_first_changed = new[:at] == own[:at] and new[at : at + 1] != own[at : at + 1]
            # Beside a board, a row of numbers that changes is only a tally of what lies there.
            return is_taken or (is_first_changed and not self.spaces)

        are_places = all(name.isdecimal() and int(name) < len(old) for name in names.values())
        is_a_row = not (_is_a_board(self.rows[where]) or any(one.face_down for one in old))
        return are_places and is_a_row and self._holds(list(names), is_touched)

    def _copies(self, where: tuple[object, ...], name: str) -> list[str]:
        """None, if pieces of that name differ, since the move may mean just one of them."""
        own = self.named[name][where]
        are_alike = all(replace(x.piece, count=1) == replace(own[0].piece, count=1) for x in own)
        return [one.address for one in own if are_alike]

    def _matches(self, names: dict[int, str]) -> Iterator[dict[int, list[str]]]:
        for where, row in self.rows.items():
            if self._by_name(where, names):
                yield {action: self._copies(where, name) for action, name in names.items()}
            if self._by_place(where, names):
                places = _singly(row)
                yield {action: [places[int(name)].address] for action, name in names.items()}

    def _matched(self, names: dict[int, str]) -> dict[int, list[str]]:
        """One part of some moves of one kind. A word that is in one area alone needs no trial."""
        homes = {name: list(self.named.get(name, ())) for name in names.values()}
        are_words = all(any(map(str.isalpha, name)) for name in homes)
        if are_words and all(len(own) == 1 for own in homes.values()):
            return {action: self._copies(homes[name][0], name) for action, name in names.items()}
        first, *others = list(self._matches(names)) or [{}]
        agreed = {x: own for x, own in first.items() if all(own == one[x] for one in others)}
        if agreed or not are_words:
            return agreed
        alone = ((action, name) for action, name in names.items() if len(homes[name]) == 1)
        return {action: self._copies(homes[name][0], name) for action, name in alone}

    def _landing(self, action: int) -> list[str]:
        """The one space of a declared board that the move is sure to put a piece on."""
        seat, state, found = self.preview.seat, self.game.state, []
        afters = [self.preview.tried(action, guess).after for guess in range(2 * ROLLS)]
        for board in self.game.board.maps.values() if all(afters) else ():
            owner = seat if board.per_seat else None
            before = board.on(state.facts(seat), owner)
            ends = [board.on(x.facts(seat), owner).arrivals(before, seat) for x in afters if x]
            if len(ends[0]) == 1 and all(end == ends[0] for end in ends):
                found += [(owner, *ends[0])]
        spaces = [
            one.address
            for where, row in self.rows.items()
            for one in row
            if one.piece.spot and (where[0], one.name) in found
        ]
        return spaces if len(spaces) == 1 else []

    def _of_one_kind(self, actions: list[int]) -> dict[int, Pieces]:
        readings = {action: _readings(self.game.ruleset.authored(action)) for action in actions}
        found: dict[int, Pieces] = {action: [] for action in actions}
        used: set[int] = set()
        runs: list[Any] = list(dict.fromkeys(run for own in readings.values() for run in own))
        for run in (run for run in runs if used.isdisjoint(range(*run))):
            names = {action: own[run] for action, own in readings.items() if run in own}
            # Beside other parts, a number that is the same in every move could fit by chance.
            is_one_number = len({*names.values()}) == 1 and min(names.values()).isdecimal()
            for action, copies in (
                {} if is_one_number and runs[1:] else self._matched(names)
            ).items():
                if copies and not any(copies[0] in other for other in found[action]):
                    found[action].append(copies)
                    used.update(range(*run))
        if self.spaces and not self._are_on_the_board(found):
            for action, pieces in found.items():
                pieces[:] = [copies for copies in pieces if copies[0] not in self.spaces]
                pieces += [] if actions[MOST_FOLLOWED:] else filter(None, [self._landing(action)])
        return self._by_columns(found, readings) or found

    def _are_on_the_board(self, found: dict[int, Pieces]) -> bool:
        """A lone number may be a pawn's or a die's, so it must be where the move lands."""
        on = {x: [one for one in own if one[0] in self.spaces] for x, own in found.items()}
        numbered = {x.address for row in self.rows.values() for x in row if x.name.isdecimal()}
        doubtful = [x for x, own in on.items() if any(one[0] in numbered for one in own)]
        landings = ((x, self._landing(x)) for x in evenly(doubtful, MOST_TRIED))
        return any(on.values()) and all(not end or end in on[x] for x, end in landings)

    def _by_columns(
        self, found: dict[int, Pieces], readings: dict[int, dict[object, str]]
    ) -> dict[int, Pieces]:
        """Where each move names only the column of its space, any space of that column will do."""
        columns = {}
        for action, pieces in found.items():
            board = pieces[0][0].rpartition("/")[0] if len(pieces) == 1 else ""
            spot = self.spaces.get(pieces[0][0]) if board else None
            if not spot or [*readings[action].values()] != [f"{spot[0]:g}"]:
                return {}
            column = (at for at, other in self.spaces.items() if other[0] == spot[0])
            columns[action] = [[at for at in column if at.rpartition("/")[0] == board]]
        return columns

    def _by_keys(self, options: Sequence[Option]) -> list[Pieces]:
        keys = self.game.asked(lambda board: [list(board.concerns(one)) for one in options])
        found = (
            [self.named[key] for key in map(plainly, own) if key in self.named] for own in keys
        )
        return [
            [[x.address for row in rows.values() for x in row] for rows in own] for own in found
        ]

    def pieces(self, actions: list[int], options: Sequence[Option]) -> list[Pieces]:
        """A game's own drawing may say which they are."""
        game = self.game
        if type(game.board).concerns is not Board.concerns or not game.game.is_one_file:
            return self._by_keys(options)
        kinds, found = dict(zip(actions, options, strict=True)), dict[int, Pieces]()
        for own in grouped(actions, lambda action: kinds[action].kind).values():
            found |= self._of_one_kind(own)
        return [found[action] for action in actions]
