"""What is printed on each component: its name, cost, colour and text."""

from __future__ import annotations

import zlib
from collections.abc import Collection, Iterator, Mapping

from msgspec.structs import replace

from evenhand.engine import Row, Setup
from evenhand.onefile.pieces import Component
from evenhand.positions.words import fields_in, plainly, spaced
from evenhand.tabletop.scene import Piece
from evenhand.words import capital

COSTS = ("cost", "price")
COLOURED_BY = ("colour", "color", "suit", "kind", "type", "class")
UNPRINTED = ("name", "count", "source")
NAMED_COLOURS = {
    "red": "#c8453b", "orange": "#e08a2e", "yellow": "#dcbc2a", "green": "#4c9a5a",
    "blue": "#3f7fc4", "purple": "#8a63b8", "pink": "#dd7fa8", "brown": "#96683f",
    "grey": "#8b9099", "black": "#33373d", "white": "#d9d9d4",
}  # fmt: skip
OTHER_COLOURS = list(NAMED_COLOURS.values())[:8]


def printed(row: Row, but: Collection[str] = ()) -> Iterator[str]:
    """Its numbers on one line, and then each text. Whatever is empty or 0 is left out."""
    short, long = [], []
    for column in row.table.columns:
        value, label = row.cells.get(column.name), spaced(column.name)
        if not value or column.name in (*UNPRINTED, *but):
            continue
        if column.kind == "effects" or len(str(value)) > 20:
            long.append(capital(str(value) if label in ("text", "effect") else f"{label}: {value}"))
        elif column.kind in ("choice", "choices"):
            short.append(str(value))
        else:
            short.append(label if value is True else f"{label} {value}")
    yield from filter(None, [" · ".join(short), *long])


def _from_fields(fields: Mapping[str, object]) -> Piece:
    """A card that is a dict or an object. With no name, it goes by its values, as actions do."""
    name = plainly(fields.get("name") or list(fields.values()))
    cost = next((key for key in COSTS if key in fields), "")
    rest = {key: x for key, x in fields.items() if key not in ("name", cost)}
    lines = [
        capital(plainly(x)) if key in ("text", "effect") else f"{spaced(key)} {plainly(x)}"
        for key, x in rest.items()
        if x not in (None, "", [])
    ]
    sort = next((plainly(fields[key]).lower() for key in COLOURED_BY if fields.get(key)), "")
    other = OTHER_COLOURS[zlib.crc32(sort.encode()) % len(OTHER_COLOURS)] if sort else ""
    corner, colour = plainly(fields[cost]) if cost else "", NAMED_COLOURS.get(sort, other)
    if fields.get("name") or len(fields) > 2:
        return Piece(name if fields.get("name") else "", lines, corner, colour, key=name)
    return Piece(name, colour=colour)


class Faces:
    """Finds components by name. With no table named, it is the first that has such a row."""

    def __init__(self, setup: Setup) -> None:
        self.tables = setup.tables
        self.rows: dict[tuple[str, str], Row] = {}
        self._pieces: dict[tuple[str, str], Piece] = {}
        for table, rows in setup.tables.items():
            for row in rows:
                self.rows[table, row.key] = row
                self.rows.setdefault(("", row.key), row)

    def _colour(self, row: Row) -> str:
        for column in (name for name in COLOURED_BY if row.cells.get(name)):
            values = list(dict.fromkeys(one.cells[column] for one in self.tables[row.table.name]))
            other = OTHER_COLOURS[values.index(row.cells[column]) % len(OTHER_COLOURS)]
            return NAMED_COLOURS.get(row.text(column).lower(), other)
        return ""

    def piece(self, name: str, table: str = "") -> Piece:
        if (table, name) not in self._pieces and (row := self.rows.get((table, name))):
            cost = next((column for column in COSTS if column in row.cells), "")
            self._pieces[table, name] = Piece(
                name,
                list(printed(row, [cost])),
                row.text(cost) if cost else "",
                self._colour(row),
                placeholder=row.is_placeholder,
            )
        return self._pieces.get((table, name)) or Piece(name)

    def of_text(self, text: str, table: str) -> Piece:
        """A hidden list gives each piece as text, whatever it is."""
        fields = {} if (table, text) in self.rows else fields_in(text)
        return self.of_fields(fields) if fields else self.piece(plainly(text), table)

    def of_fields(self, fields: Mapping[str, object]) -> Piece:
        """An object that holds a component is that card, with its own state written under it."""
        held = next((x for x in fields.values() if type(x) is Component), None)
        name = plainly(held or fields.get("name"))
        if ("", name) not in self.rows:
            return _from_fields(fields)
        card, row = self.piece(name), self.rows["", name]
        rest = ((key, x) for key, x in fields.items() if x is not held and row.cells.get(key) != x)
        return replace(card, text=[*card.text, *(f"{spaced(k)}: {plainly(x)}" for k, x in rest)])
