"""The SQL that reads a cell's Parquet logs as rows of `games`, `seats` and `events`."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from evenhand.engine.holdings import GAMES_WITH_HOLDINGS
from evenhand.record import Cell, Record
from evenhand.sqltext import literal, parquet

if TYPE_CHECKING:
    import polars as pl

LOG_TABLES = ("games", "seats", "events")
ROLES, TURNS = "internal.seat_roles", "internal.seat_turns"
OFFERS, HOLDINGS = "internal.offers", "internal.holdings"
APART = "\x1f"
# Their rows lie in other tables' logs. Each has the view of its name, and these columns.
SEAT_TABLES = {
    ROLES: "faction TEXT, team INT",
    TURNS: "side INT, sense INT, turns INT, forced INT, options BIGINT, opening TEXT",
    OFFERS: "seq INT, kind TEXT, item TEXT, options TEXT[]",
    HOLDINGS: "round INT, place TEXT, item TEXT, copies BIGINT",
}
OF_LOGGED = ("events", TURNS, OFFERS, HOLDINGS)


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
    if table == ROLES:
        return "seat, faction, team"
    if table == TURNS:  # `sense` is -1 if the lowest score wins.
        game = record.game_of(cell.variant)
        counts = "turns, forced, options, opening" if record.counts_turns else "NULL, " * 3 + "NULL"
        return f"seat, {'team' if game.teams else 'seat'}, {1 - 2 * game.lowest_wins}, {counts}"
    if table == OFFERS:
        return "seat, seq, cause, item, offered"
    if table == HOLDINGS:
        return "seat, unnest(held, recursive := true)"
    if table == "trials" and record.nudging:
        return "category, item, 'taken', taken, if(taken > 0, round, NULL)"
    if table == "trials":
        return "category, item, measure, value, NULL"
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
    last = min(numbers.stop, cell.logged) if table in OF_LOGGED else numbers.stop
    last = min(last, GAMES_WITH_HOLDINGS) if table == HOLDINGS else last
    game, file = record.game_of(cell.variant), "seats" if table in SEAT_TABLES else table
    if table == ROLES and not (game.factions or game.teams):
        return []
    if table in (OFFERS, HOLDINGS) and not record.keeps_offers:
        return []
    file, only = ("events", " AND len(offered) > 0") if table == OFFERS else (file, "")
    return [
        f"SELECT {cell.first_id} + number, {_columns(table, record, cell)} "
        f"FROM {parquet(path / f'{file}.parquet')} "
        f"WHERE number >= {max(first, numbers.start)} AND number < {min(stop, last)}{only}"
        for path, first, stop in stretches
        if max(first, numbers.start) < min(stop, last)
    ]


def read_table(
    stretches: Sequence[Stretch], table: str, most_games: int, start: int = 0
) -> pl.DataFrame:
    """The rows of a cell's games from `start` up to `most_games`, as its logs hold them."""
    import polars as pl  # Planning a run needs this module, and seldom this function.

    return pl.concat(
        pl.scan_parquet(path / f"{table}.parquet", glob=False)
        .drop("offered", "held", strict=False)
        .filter(pl.col("number").is_between(max(first, start), min(stop, most_games) - 1))
        .cast({pl.selectors.enum(): pl.String})  # Each batch numbers its names in its own way.
        for path, first, stop in stretches
        if first < most_games and start < stop
    ).collect()
