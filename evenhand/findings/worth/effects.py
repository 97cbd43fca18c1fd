"""The findings of one cell of nudged games: of pieces, groups, pairs, actions or ledgers."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import chain

import numpy as np
import polars as pl

from evenhand.database.logs import Locate
from evenhand.engine.nudges import BANNED, GROUPS, PUSHED
from evenhand.engine.trials import ACTIONS, LEDGERS, PAIRS, PIECES
from evenhand.findings.estimates import SPREADS_PER_MARGIN, Estimates
from evenhand.findings.worth.blending import blended
from evenhand.findings.worth.contrasts import FEWEST_IN_ARM, Contrasts, Games, games_of
from evenhand.findings.worth.gifts import for_one_more
from evenhand.findings.worth.pieces import cost_of, kind_of, rows_by_name
from evenhand.findings.worth.rows import found
from evenhand.record import Cell, Record

AND = " + "
MOST_HINTS = 20
FEWEST_OF_A_KIND = 3

col = pl.col


def _pulled(record: Record, cell: Cell, rows: pl.DataFrame) -> pl.DataFrame:
    """Of one table."""
    table = rows["against"][0]
    named = rows_by_name(record, cell.variant, table)
    cells = [named.get(name, {}) for name in rows["series"]]
    kinds = np.array([kind_of(one) for one in cells])
    kinds[[(kinds == kind).sum() < FEWEST_OF_A_KIND for kind in kinds]] = ""
    costs = [cost_of(record, table, one) or 0 for one in cells]
    traits = np.column_stack([*(kinds == kind for kind in np.unique(kinds)[1:]), costs])
    rows = blended(rows, traits, np.isin(rows["series"].to_list(), record.focus))
    worth = rows["worth"].to_numpy()
    typical = [np.median(worth[kinds == kind] if kind else worth) for kind in kinds]
    # Where most pieces do harm, one that does none is not too strong.
    return rows.with_columns(typical=np.array(typical).clip(0))


def _of_pieces(
    record: Record, cell: Cell, sums: Contrasts, rows: pl.DataFrame, margin: float
) -> Iterator[Estimates]:
    share = (col("anyway") * col("banned") + 2) / (col("banned") + 4)
    error = (share * (1 - share) / (col("banned") + 4)).sqrt()
    own = rows.filter(col("banned") >= FEWEST_IN_ARM)
    yield found("component_taken_anyway", record, cell, own, estimate="anyway", error=error)
    if not (tables := rows.drop_nulls("win").partition_by("against")):
        return
    rows = pl.concat(_pulled(record, cell, own) for own in tables)
    worth = {"estimate": "worth", "error": "worth_error"}
    yield found("component_effect", record, cell, rows, reference="typical", margin=margin, **worth)
    yield found("component_raw_effect", record, cell, rows, estimate="raw", error="raw_error")
    if sums.spread[1, 1]:
        yield found("component_lead", record, cell, rows, estimate="lead", error="lead_error")
        for x in ("points", "raw_points"):
            yield found(f"component_{x}", record, cell, rows, estimate=x, error=f"{x}_error")
    own = rows.filter(col("series").is_in(record.focus)).unique(
        "series", keep="first", maintain_order=True
    )
    yield found("edited_effect", record, cell, own, against=None, margin=margin, **worth)
    hints = sorted(sums.pair_hints(), key=lambda hint: -hint[2] / hint[3])[:MOST_HINTS]
    pairs = [(AND.join(sorted(hint[:2])), *hint[2:], cell.games) for hint in hints]
    schema = {"series": pl.String, "estimate": pl.Float64, "error": pl.Float64, "n": pl.Int64}
    yield found("pair_hint", record, cell, pl.DataFrame(pairs, schema, orient="row"))


def _of_pairs(record: Record, cell: Cell, games: Sequence[Games]) -> Iterator[Estimates]:
    """Among the sides that were offered both: with both and with neither, less with each alone."""
    rows = pl.concat(
        one.rows.with_columns(win=one.outcomes[one.unit, 0], lead=one.outcomes[one.unit, 1])
        for one in games
    )
    sides = rows.filter(col("arm").is_in([BANNED, PUSHED])).sort("number", "side", "item")
    sides = sides.group_by("number", "side", maintain_order=True).agg(
        col("win", "lead").first(), pl.len(), series=col("item").str.join(AND),
        one=col("arm").first() == PUSHED, other=col("arm").last() == PUSHED,
    ).filter(len=2)  # fmt: skip
    for name, value in (
        ("pair_effect", "lead" if record.game.for_score else "win"),
        ("pair_lead", "lead"),
    ):
        spread = (col(value).var() * (pl.len() - 1) + 2 * (sides[value].var() or 0)) / (
            pl.len() + 1
        )
        arms = sides.group_by("series", "one", "other", maintain_order=True).agg(
            mean=col(value).mean(), noise=spread / pl.len(), n=pl.len()
        )
        pairs = arms.filter(col("n") >= FEWEST_IN_ARM).group_by("series").agg(
            col("n").sum().clip(0, cell.games), pl.len(), error=col("noise").sum().sqrt(),
            estimate=(col("mean") * (2 * (col("one") == col("other")) - 1.0)).sum(),
        )  # fmt: skip
        own = pairs.filter(len=4).sort("series")
        yield found(name, record, cell, own, reference=0.0, margin=record.margin)


def effects_in(record: Record, cell: Cell, locate: Locate) -> Iterator[Estimates]:
    sides = 1 if record.game.cooperative else cell.players
    games = games_of(locate(cell) or [], cell.games, sides, record.nudging)
    if record.nudging == PAIRS:
        yield from _of_pairs(record, cell, list(games))
        return
    gifted = list(games) if record.nudging == LEDGERS else []
    sums = Contrasts(
        chain(gifted, games), record.nudging == PIECES and not record.is_impact_unasked
    )
    rows, margin = sums.effects_of_taking(), record.margin
    if record.game.for_score:
        rows = rows.with_columns(win="lead", win_error="lead_error", both=col("lead_error") ** 2)
        margin *= SPREADS_PER_MARGIN * sums.spread[1, 1] ** 0.5 or 1
    elif gifted and len(rows):
        rows = for_one_more(rows, gifted)
    win = {"estimate": "win", "error": "win_error", "reference": 0.0, "margin": margin}
    if record.nudging == PIECES:
        yield from _of_pieces(record, cell, sums, rows, margin)
    elif record.nudging == ACTIONS:
        yield found("action_worth", record, cell, rows, against=None, **win)
    else:
        name = "ledger" if record.nudging == LEDGERS else "group"
        column = pl.lit(None if name == "ledger" else record.nudging.removeprefix(GROUPS))
        own, size = rows.with_columns(against=column), margin / 3 if name == "ledger" else margin
        yield found(
            f"{name}_effect", record, cell, own, estimate="win", error="win_error", margin=size
        )
        if sums.spread[1, 1]:
            yield found(f"{name}_lead", record, cell, own, estimate="lead", error="lead_error")
