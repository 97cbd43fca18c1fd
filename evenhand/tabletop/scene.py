"""The parts from which a table is drawn. All their text is plain, and stays so on the page."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, Literal

import msgspec
from msgspec import Struct

Shape = Literal["square", "hex", "round", "area"]


class Token(Struct, tag=True, omit_defaults=True):
    """A pawn, a worker or a marker, in its seat's colour or else its own."""

    label: str | int
    seat: int | None = None
    colour: str = ""
    meaning: str = ""


class Counter(Struct, tag=True, omit_defaults=True):
    label: str
    value: str | int


class Piece(Struct, tag=True, omit_defaults=True):
    """A card, a tile, a square, or a pile of `count` alike."""

    name: str = ""
    text: Sequence[str] = ()
    corner: str | int = ""
    """Its cost, or whatever number stands in its corner."""
    colour: str = ""
    seat: int | None = None
    tokens: Sequence[Token] = ()
    count: int = 1
    face_down: bool = False
    spent: bool = False
    at: tuple[int, int] | None = None
    """Its row and column in a grid, from 0."""
    key: str = ""
    """What actions call it, if that is not its name."""
    placeholder: bool = False
    spot: tuple[float, float] | None = None
    """For a space of a declared board: how far across and down it lies, in widths of a space."""


class Area(Struct, tag=True, omit_defaults=True):
    """A part of the table. One with no parts is left out."""

    title: str
    parts: Sequence[Part]
    seat: int | None = None
    layout: Literal["cards", "tiles", "squares", "list"] = "cards"
    wide: bool = False
    folded: bool = False
    shape: Shape | None = None
    """That of its spaces, if it is a declared board."""
    links: Sequence[tuple[int, int]] = ()
    """The spaces that a line joins, by their places among the parts."""


Part = Area | Piece | Counter | Token


def shown_parts(area: Area) -> list[Part]:
    return [part for part in area.parts if not isinstance(part, Area) or part.parts]


class Scenes:
    """Numbers each distinct part once, so that a move costs only what it changed."""

    def __init__(self) -> None:
        self.numbers: dict[bytes, int] = {}
        self._encode = msgspec.json.Encoder().encode

    def add(self, part: Part) -> int:
        if isinstance(part, Area):
            inner: Any = list(map(self.add, shown_parts(part)))
            part = msgspec.structs.replace(part, parts=inner)
        return self.numbers.setdefault(self._encode(part), len(self.numbers))

    def parts(self) -> list[dict[str, Any]]:
        """By number. An area's parts are numbers too."""
        found: list[dict[str, Any]] = msgspec.json.decode(b"[%s]" % b",".join(self.numbers))
        return found
