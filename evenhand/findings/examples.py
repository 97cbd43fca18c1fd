"""Picks games worth replaying: a typical one, and the extremes."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import islice

import polars as pl

from evenhand.database.logs import Locate, read_table
from evenhand.engine.state import STALLED
from evenhand.footer import STALLED_GAME, Example
from evenhand.record import Record

GAMES_SEARCHED = 5000

col = pl.col


def _stalled(record: Record, locate: Locate) -> Iterator[Example]:
    for cell in record.cells:
        for part in locate(cell) or []:
            games = read_table([part], "games", part.stop).filter(end_reason=STALLED)
            for number in games["number"][:1]:
                yield Example(STALLED_GAME, str(cell), cell.first_id + number)


def examples(record: Record, locate: Locate) -> list[Example]:
    """From the fullest table of the first line-up, in the second variant if there is one."""
    variant = record.variants[:2][-1].name
    cells = [cell for cell in record.cells if cell.variant == variant]
    cell = max((cell for cell in cells if cell.lineup == cells[0].lineup), key=lambda c: c.players)
    stretches = locate(cell) or []
    game = record.game_of(variant)
    best = col("score").bottom_k(2) if game.lowest_wins else col("score").top_k(2)
    gap = col("score").sum() if game.cooperative else best.max() - best.min()
    if game.teams:
        first, second = (col("score").filter(col("rank") == place).mean() for place in (1, 2))
        gap = (first - second).abs().fill_null(0)
    games = read_table(stretches, "games", GAMES_SEARCHED).join(
        read_table(stretches, "seats", GAMES_SEARCHED).group_by("number").agg(gap=gap), on="number"
    )
    games = ended if len(ended := games.filter(col("end_reason") != STALLED)) else games
    oddness = sum(
        ((col(name).rank() / pl.len() - 0.5) ** 2 for name in ("gap", "rounds")), pl.lit(0)
    )
    ends = (
        ("The lowest score", "The highest score")
        if record.game.cooperative
        else ("The closest finish", "The widest win")
    )
    orders = {"A typical game": oddness}
    if games["gap"].n_unique() > 1:
        orders |= {ends[0]: col("gap"), ends[1]: -col("gap")}
    if games["rounds"].n_unique() > 1:
        orders |= {"The shortest game": col("rounds"), "The longest game": -col("rounds")}
    return [
        Example(label, str(cell), cell.first_id + games.sort(order, "number")["number"][0])
        for label, order in orders.items()
    ] + list(islice(_stalled(record, locate), 1))
