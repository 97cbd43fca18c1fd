"""The SQL that reads a cell's Parquet logs as rows of `games`, `seats` and `events`."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple

from evenhand.record import Cell, Record
from evenhand.sqltext import literal

LOG_TABLES = ("games", "seats", "events")


class Stretch(NamedTuple):
    """The games from `first` up to `stop`, which lie in one folder of logs."""

    path: Path
    first: int
    stop: int


Locate = Callable[[Cell], list[Stretch] | None]
"""Gives the stretches that hold a cell's games, or None if some are missing."""


def _columns(table: str, record: Record, cell: Cell) -> str:
    if table == "seats":
        return "seat, bot, score, rank, win"
    if table == "events":
        return "seq, round, seat, kind, item, cause, amount, total"
    labels = (record.name, record.game.name, cell.variant, cell.players, cell.lineup)
    return (
        f"{', '.join(map(literal, labels))}, deal, seed, rounds, decisions, end_reason, won, "
        f"number < {cell.logged}"
    )


def select_rows(
    table: str, record: Record, cell: Cell, stretches: Sequence[Stretch], numbers: range
) -> list[str]:
    """One query for each stretch that has rows of the games with these numbers."""
    last = min(numbers.stop, cell.logged) if table == "events" else numbers.stop
    return [
        f"SELECT {cell.first_id} + number, {_columns(table, record, cell)} "
        f"FROM read_parquet({literal((path / f'{table}.parquet').as_posix())}) "
        f"WHERE number >= {max(first, numbers.start)} AND number < {min(stop, last)}"
        for path, first, stop in stretches
        if max(first, numbers.start) < min(stop, last)
    ]
