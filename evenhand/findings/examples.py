"""Picks games worth replaying: a typical win and loss in each featured variant, and extremes."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

import polars as pl

from evenhand.database.logs import Locate, read_table
from evenhand.engine.state import STALLED
from evenhand.footer import STALLED_GAME, Example
from evenhand.record import Cell, Record

GAMES_SEARCHED = 5000
MOST_VARIANTS = 4

col = pl.col


def stalled(record: Record, locate: Locate) -> list[Example]:
    """The first, if there is one."""
    for cell in record.cells:
        for part in locate(cell) or []:
            games = read_table([part], "games", part.stop).filter(end_reason=STALLED)
            for number in games["number"][:1]:
                return [Example(STALLED_GAME, str(cell), cell.first_id + number)]
    return []


def _games(record: Record, cell: Cell, locate: Locate) -> pl.DataFrame:
    """`won` tells whether the line-up's first bot won, which among equals is the 1st seat."""
    stretches, game = locate(cell) or [], record.game_of(cell.variant)
    best = col("score").bottom_k(2) if game.lowest_wins else col("score").top_k(2)
    gap = col("score").sum() if game.cooperative else best.max() - best.min()
    if game.teams:
        first, second = (col("score").filter(col("rank") == place).mean() for place in (1, 2))
        gap = (first - second).abs().fill_null(0)
    won = col("win").filter(col("seat") == col("number") % cell.rotations).first()
    seats = read_table(stretches, "seats", GAMES_SEARCHED).group_by("number")
    games = read_table(stretches, "games", GAMES_SEARCHED).select("number", "rounds", "end_reason")
    games = games.join(seats.agg(gap=gap, won=won), on="number")
    return ended if len(ended := games.filter(col("end_reason") != STALLED)) else games


def _example(label: str, cell: Cell, games: pl.DataFrame, order: pl.Expr, variant: str) -> Example:
    number = games.sort(order, "number")["number"][0]
    return Example(label, str(cell), cell.first_id + number, variant)


def _typical(record: Record, cell: Cell, games: pl.DataFrame) -> Iterator[Example]:
    who = "the 1st seat" if cell.rotations == 1 else f"‘{cell.bots[0]}’"
    whose = "" if record.game.cooperative else f" for {who}"
    oddness = sum(
        ((col(name).rank() / pl.len() - 0.5) ** 2 for name in ("gap", "rounds")), pl.lit(0)
    )
    kinds = {f"A win{whose}": games.filter(won=1), f"A loss{whose}": games.filter(won=0)}
    found = {label: own for label, own in kinds.items() if len(own) and not record.game.for_score}
    found = found or {"A typical game": games}
    return (_example(label, cell, own, oddness, cell.variant) for label, own in found.items())


def _extremes(record: Record, cell: Cell, games: pl.DataFrame) -> Iterator[Example]:
    orders = {"The closest finish": col("gap"), "The widest win": -col("gap")}
    if record.game.cooperative:
        orders = {"The shortest game": col("rounds"), "The longest game": -col("rounds")}
    if games["rounds" if record.game.cooperative else "gap"].n_unique() > 1:
        yield from (_example(label, cell, games, order, "") for label, order in orders.items())


def examples(record: Record, featured: Sequence[str], locate: Locate) -> list[Example]:
    """Each is from the study's focus, or as near to it as its variant plays."""
    names, case = [variant.name for variant in record.variants], record.case
    chosen = list(dict.fromkeys(name for name in (*featured, *names[:2]) if name in names))
    found, extremes = list[Example](), list[Example]()
    for variant in sorted(chosen[:MOST_VARIANTS], key=names.index):
        cells = [cell for cell in record.cells if cell.variant == variant]
        cell = max(cells, key=lambda c: (c.lineup == case.lineup, c.players == case.players))
        found += _typical(record, cell, games := _games(record, cell, locate))
        if variant == chosen[0]:
            extremes += _extremes(record, cell, games)
    return found + extremes
