"""A game that is played one action at a time, drawn and told as it goes."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TypeVar

from msgspec.structs import replace

from evenhand.engine import Ruleset, State, kind_of
from evenhand.engine.log import Log
from evenhand.engine.transcript import Event, events
from evenhand.engine.umpire import Umpire
from evenhand.errors import AuthorError, explained
from evenhand.games import LoadedGame
from evenhand.loading.importer import load_class
from evenhand.positions.words import plainly, spaced
from evenhand.tabletop.board import Board, Wording, options_of
from evenhand.tabletop.faces import Faces
from evenhand.tabletop.maps import name_of
from evenhand.tabletop.outcome import Outcome, outcome_of
from evenhand.tabletop.scene import Area, Part
from evenhand.tabletop.seen import Seen

T = TypeVar("T")

HEADING = -1
REMARK = "a remark"  # In place of a kind of row.


def labels_of(wording: Wording, ledgers: Sequence[str]) -> dict[str, str]:
    return {name: wording.noun(name).split("|")[-1] for name in ledgers}


def _checked(area: Area) -> Area:
    for part in area.parts:
        if isinstance(part, Area):
            _checked(part)
        elif not isinstance(part, Part):
            raise AuthorError(f"an Area holds pieces, counters, tokens and areas, not {part!r}")
    return area


class Stepwise:
    """`names` says who is in each seat. If the game's own `board` fails, the usual one takes over,
    and `fault` says why."""

    def __init__(
        self,
        game: LoadedGame,
        ruleset: Ruleset,
        board: Path | None,
        seed: int,
        names: Sequence[str],
        log: Log | None = None,
    ) -> None:
        self.game, self.ruleset, self.names = game, ruleset, names
        self.board, self.fault = Board(game, ruleset), ""
        if board:
            try:
                self.board = load_class(board, Board)(game, ruleset)
            except Exception as error:
                self._fall_back(error)
        self.secret, self.public = self.board.secret, self.board.public
        self.kinds = list(ruleset.words.actions)
        self._faces, self._log, self._umpire = Faces(ruleset.setup), log or Log(), Umpire()
        self._labels = labels_of(self.board, list(ruleset.words.ledgers))
        self._totals: dict[tuple[int | None, str], int] = {}
        self.events: list[Event] = []
        self.state = ruleset.start(seed, self._log)
        self.opening = self._read(0)

    def _fall_back(self, error: Exception) -> None:
        self.fault = (
            f"The game's own drawing failed, so the usual one is shown.\n{explained(error)}"
        )
        self.board = Board(self.game, self.ruleset)

    def asked(self, question: Callable[[Board], T]) -> T:
        try:
            return question(self.board)
        except Exception as error:
            if type(self.board) is Board:
                raise
            self._fall_back(error)
            return question(self.board)

    def _read(self, start: int) -> list[Event]:
        new = list(events(self.ruleset, self._log, start))
        self._totals |= {(one.seat, one.kind): one.total for one in new if one.total is not None}
        self.events += new
        return new

    def apply(self, action: int) -> list[Event]:
        """Returns what followed from it."""
        start, remarks = self._log.rows() + 1, type(self.board).remark is not Board.remark
        before = self.seen(self.state.seat, self.state.clone()) if remarks else None
        self.state.apply(action)
        self._umpire.count(self.state)
        rows = self._read(start)
        if before and (said := self.asked(lambda x: x.remark(before, self.seen(before.seat)))):
            rows.insert(0, Event(before.round, None, REMARK, str(said), None, None, None))
        return rows

    def describe(self, action: int, name: Callable[[object], str] = plainly) -> str:
        """To follow the player's name."""
        authored = self.ruleset.authored(action)
        if authored is None or self.kinds[kind_of(action)] == self.ruleset.words.choosing:
            return self.state.describe(action)
        kind, *parts = authored if isinstance(authored, tuple) else (authored,)
        rest = " · ".join(name(part) for part in parts if part is not None)
        return f"chooses {spaced(kind)} {rest}".strip()

    def words(self, action: int) -> str:
        """As it is told. `describe` is steadier, so a saved game goes by that."""
        (option,), usual = options_of(self.state, [action]), self.describe(action, name_of)
        return self.asked(lambda board: str(board.describe(option, usual)))

    def tell(self, rows: Sequence[Event]) -> list[tuple[int | None, str]]:
        """Each line, with the seat that it concerns, or else HEADING."""
        lines, heading, phases = list[tuple[int | None, str]](), "", self.board.phases
        told = self.asked(
            lambda board: [x.item if x.kind == REMARK else board.tell(x) for x in rows]
        )
        for row, line in zip(rows, told, strict=True):
            note = row.kind if row.total is None else ""  # A ledger may have the name of a cause.
            phase = phases.get(note) or phases.get(row.cause or "") or heading
            if line:
                lines += [(HEADING, phase)] * (phase != heading) + [(row.seat, str(line))]
                heading = phase
        return lines

    def seen(self, viewer: int | None, imagined: State | None = None) -> Seen:
        state, totals = imagined or self.state, dict[tuple[int | None, str], int | None]()
        totals |= self._totals
        for ledger in self.ruleset.secret_ledgers if viewer is not None else ():
            name, seats = list(self.ruleset.words.ledgers)[ledger], range(state.players)
            totals |= {(n, name): state.total_seen_by(viewer or 0, n, ledger) for n in seats}
        return Seen(state, viewer, self._faces, totals, self._labels, self.names)

    def draw(self, viewer: int | None, imagined: State | None = None) -> Area:
        seen = self.seen(viewer, imagined)
        return self.asked(lambda board: _checked(Area("", list(board.draw(seen)))))

    def outcome(self) -> Outcome:
        seen = self.seen(None)
        tiebreaks, more = self.asked(lambda own: (own.tiebreaks(), list(own.explain(seen))))
        found = outcome_of(self.state, self.board, self.events, tiebreaks)
        return replace(found, reasons=[*found.reasons, *more])
