"""Gathers a ruleset's card text, and finds the pieces that each clause means."""

from __future__ import annotations

from collections.abc import Iterator

from evenhand.engine.cells import slug
from evenhand.engine.components import Row
from evenhand.engine.effects import GAINS, MOMENTS, WHEN, Effect, Narrowing
from evenhand.engine.manifest import Setup
from evenhand.engine.state import Ruleset
from evenhand.errors import InputError, Problems, quoted, suggestion


def _name(row: Row) -> str:
    """What the log calls it."""
    return row.text("name" if "name" in row.cells else row.table.key[0])


def _passes(row: Row, column: str, wanted: object) -> bool:
    cell = _name(row) if column == "name" else row.cells.get(column)
    if isinstance(wanted, tuple):
        return isinstance(cell, int | float) and wanted[0] <= cell <= wanted[1]
    if isinstance(wanted, str):
        return slug(wanted) in map(slug, [str(cell), *str(cell).split(", ")])
    return cell is wanted


def _rows_meant(only: Narrowing, setup: Setup) -> list[Row]:
    rows = [row for table in only.tables for row in setup.tables[table]]
    for column, wanted in only.tests:
        is_typed = column == "name" or any(
            own.name == column and own.kind == "text" for row in rows for own in row.table.columns
        )
        if is_typed and not any(_passes(row, column, wanted) for row in rows):
            known = [_name(r) if column == "name" else str(r.cells.get(column, "")) for r in rows]
            advice = suggestion(wanted, filter(None, known))
            raise InputError(f"no piece has the {column} {quoted(wanted)}. {advice}")
    return [row for row in rows if all(_passes(row, *test) for test in only.tests)]


def _narrowings(clause: Effect) -> Iterator[Narrowing]:
    counts = [clause.per, *(count for c in clause.conditions for count in (c.count, c.less))]
    return filter(None, [clause.only, *(count.only for count in counts if count)])


def read_texts(ruleset: Ruleset, setup: Setup) -> None:
    """Raises InputError if a clause names a piece that is not there."""
    texts, problems, clauses = ruleset.texts, Problems(), dict[Effect, None]()
    for row in (row for name in setup.tables for row in setup.rows(name)):
        for column in (c for c in row.table.own_columns if c.vocabulary and c.vocabulary.terms):
            for clause in (inner for one in row.effects(column.name) for inner in one.within()):
                clauses |= {} if clause.is_plain else {clause: None}
                for only in (only for only in _narrowings(clause) if only not in texts.items):
                    with problems.at(row.place.in_column(column.name)):
                        rows = _rows_meant(only, setup)
                        texts.items[only] = {ruleset.item(_name(one)) for one in rows}
    problems.raise_any()
    texts.clauses = list(clauses)
    texts.triggers = [clause for clause in clauses if clause.verb == WHEN]
    texts.hears_ledgers = any(GAINS <= trigger.what < MOMENTS for trigger in texts.triggers)
