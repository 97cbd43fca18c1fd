"""Finds the columns of a log of plays that give each player's points by source."""

from __future__ import annotations

from collections.abc import Mapping

from evenhand.engine.cells import decimal, is_dash
from evenhand.errors import InputError, quoted, suggestion
from evenhand.tables.headings import HeadedSheet, listing
from evenhand.tables.play_columns import are_numbers
from evenhand.tables.plays import LARGEST_SCORE, PlayLog


def _number(cell: str) -> float | None:
    """An empty cell is 0. One that is no number, or could be either of two, is None."""
    try:
        return decimal(cell, -LARGEST_SCORE, LARGEST_SCORE) if cell and not is_dash(cell) else 0
    except InputError:
        return None


def _adding_up(sheet: HeadedSheet) -> dict[int, int]:
    """The spare columns of numbers, if in nearly every row they add up to the score."""
    parts = [
        n
        for n in sheet.spare()
        if sheet.header[n] and any(sheet.cells(n)) and are_numbers(sheet.cells(n))
    ]
    scored = [line for line in sheet.lines.values() if _number(sheet.cell(line, "score"))]
    right = sum(
        sum(_number(line[n]) or 0 for n in parts) == _number(sheet.cell(line, "score"))
        for line in scored
    )
    return dict.fromkeys(parts, 1) if parts[1:] and 10 * right >= 9 * len(scored) > 0 else {}


def points_by_row(log: PlayLog, stated: Mapping[str, str]) -> dict[int, dict[str, float | None]]:
    """`stated` has the heading for each source. By default they are the parts of the score."""
    sheet, sources = log.sheet, dict[str, tuple[int, int]]()
    if stated and log.slots:
        raise InputError("'points:' needs a row for each player of each play.", at=sheet.file)
    for source, heading in stated.items():
        if not (found := sheet.located(heading)):
            hint = suggestion(heading, filter(None, sheet.header))
            raise InputError(
                f"under 'points:', no heading is {quoted(heading)}. {hint}", at=sheet.file
            )
        sources[source] = found[0], sheet.summed.get(found[0], 1)
    if not (stated or log.slots):
        parts = sheet.summed or _adding_up(sheet)
        sources = {sheet.label(index): (index, sign) for index, sign in parts.items()}
    sheet.summed |= dict(sources.values())
    if sources and not stated:
        sheet.remarks.append(f"Read {listing(map(quoted, sources))} as points by source.")
    return {
        row: {name: (x := _number(line[n])) and sign * x for name, (n, sign) in sources.items()}
        for row, line in sheet.lines.items()
    }
