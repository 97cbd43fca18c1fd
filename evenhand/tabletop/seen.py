"""All that a drawing is given. It can show nothing that its viewer may not know."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property
from itertools import groupby
from typing import Any

from msgspec.structs import replace

from evenhand.engine import Row, State, Stream, ZoneView, seat_name
from evenhand.positions.words import plainly, spaced
from evenhand.tabletop.faces import Faces
from evenhand.tabletop.scene import Area, Counter, Part, Piece
from evenhand.words import capital, listed

Totals = Mapping[tuple[int | None, str], int | None]
"""By seat and ledger. A ledger is there once it has changed, and is None if it is secret."""


def counters(totals: Totals, ledgers: Mapping[str, str], seat: int | None) -> list[Counter]:
    """Each ledger in use, under its label. If one seat has it, they all do."""
    used = {name for owner, name in totals if (owner is None) == (seat is None)}
    used |= set() if seat is None else {"score"}
    return [
        Counter(label, "?" if (total := totals.get((seat, name), 0)) is None else total)
        for name, label in ledgers.items()
        if name in used
    ]


def open_sides(state: State) -> list[int]:
    """Each seat's, if some seats win together and all know which."""
    is_secret = getattr(state.ruleset, "hides_factions", False) and not state.over
    return list(state.ruleset.teams if is_secret else state.sides)


class Seen:
    """`seat` is the viewer. In a replay it is None, and every seat's hand is open."""

    def __init__(
        self,
        state: State,
        seat: int | None,
        faces: Faces,
        totals: Totals,
        ledgers: Mapping[str, str],
        names: Sequence[str],
    ) -> None:
        self._state, self._faces, self._totals = state, faces, totals
        self._ledgers, self._names = ledgers, names
        self.seat = seat
        self.over: bool = state.over
        self.decider: int = state.seat
        self.players: int = state.players
        self.round: int = state.round
        self.rules: Mapping[str, Any] = state.ruleset.setup.rules

    @cached_property
    def facts(self) -> Mapping[str, Any]:
        state = self._state
        facts = state.facts(state.seat if self.seat is None else self.seat)
        if self.seat is None and state.factions and not state.zones:
            own: list[Any] = [state.facts(seat)["factions"] for seat in range(self.players)]
            facts["factions"] = [known[seat] for seat, known in enumerate(own)]
        return facts

    @cached_property
    def position(self) -> Any:
        """The game's own state, in which all that is hidden from the viewer is dealt afresh."""
        state = self._state
        return state if self.seat is None else state.sample(self.seat, Stream(0, "table", 0))

    @cached_property
    def zones(self) -> Sequence[ZoneView]:
        seats = range(self.players) if self.seat is None else [self.seat]
        views = zip(*map(self._state.zones_seen_by, seats), strict=True)
        return [
            min(own, key=lambda zone: zone.pieces.count(None)) if None in own[0].pieces else own[0]
            for own in views
        ]

    def zone(self, name: str, owner: int | None = None) -> list[str | None]:
        """The top piece is last, and one that the viewer cannot see is None."""
        return self._pieces[name, owner]

    @cached_property
    def _pieces(self) -> dict[tuple[str, int | None], list[str | None]]:
        return {(zone.name, zone.owner): zone.pieces for zone in self.zones}

    def total(self, ledger: str, seat: int | None) -> int:
        return self._totals.get((seat, ledger)) or 0

    def rows(self, table: str) -> Sequence[Row]:
        return self._faces.tables[table]

    def row(self, table: str, name: str) -> Row:
        return self._faces.rows[table, name]

    def has_row(self, name: str, table: str = "") -> bool:
        return (table, name) in self._faces.rows

    def card(self, name: str | None, table: str = "", **changes: Any) -> Piece:
        """A component as its row describes it. None is a piece that lies face down."""
        piece = Piece(face_down=True) if name is None else self._faces.of_text(str(name), table)
        return replace(piece, **changes)

    def record(self, fields: Mapping[str, Any]) -> Piece:
        """A card that the game keeps as a dict or an object, as `facts` give it."""
        return self._faces.of_fields(fields)

    def cards(self, names: Iterable[str | None], table: str = "") -> list[Piece]:
        """Those alike that lie together make one pile."""
        return [self.card(name, table, count=len(list(own))) for name, own in groupby(names)]

    def counters(self, seat: int | None) -> list[Counter]:
        return counters(self._totals, self._ledgers, seat)

    def player(self, seat: int, parts: Sequence[Part]) -> Area:
        """The seat's place at the table: its name, its ledgers, and then these."""
        sides = open_sides(self._state)
        partners = [n for n, side in enumerate(sides) if side == sides[seat] and n != seat]
        team = (
            [Counter("plays with", f"the {listed(map(seat_name, partners))}")] if partners else []
        )
        return Area(self._names[seat], [*team, *self.counters(seat), *parts], seat)


def titled(name: object) -> str:
    return capital(spaced(plainly(name)))
