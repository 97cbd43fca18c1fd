"""Turns worth into the game's own money, by what moving the costs did to it."""

from __future__ import annotations

from collections.abc import Iterator

import numpy as np
import polars as pl

from evenhand.findings.estimates import Estimates
from evenhand.findings.intervals import Z
from evenhand.findings.worth import formula
from evenhand.findings.worth.pieces import cost_column, cost_of, rows_by_name
from evenhand.findings.worth.rows import found
from evenhand.record import Cell, Record

# In standard errors. A cost that does less than this to the worth gives no price.
CLEAR = 3.0

col = pl.col
ERROR = (col("high") - col("low")) / 2 / Z


def _with_costs(record: Record, variant: str, table: str, rows: pl.DataFrame) -> pl.DataFrame:
    named = rows_by_name(record, variant, table)
    own = rows.filter(against=table, variant=variant)
    costs = [cost_of(record, table, named.get(name, {})) for name in own["series"]]
    own = own.with_columns(error=ERROR, cost=pl.Series(costs, dtype=pl.Float64))
    return own.drop_nulls("cost")


def _slope(before: pl.DataFrame, after: pl.DataFrame) -> tuple[float, float] | None:
    """Of the worth on the cost, and its error. The error allows for pieces that differ in it."""
    both = before.join(after, on="series", maintain_order="left")
    moved, gained = ((both[f"{x}_right"] - both[x]).to_numpy() for x in ("cost", "estimate"))
    weights = 1 / (both["error"] ** 2 + both["error_right"] ** 2).to_numpy().clip(1e-12)
    if len(set(moved)) > 1 and len(moved) > 3:  # What all gain alike, from rivals' costs, goes.
        moved, gained = (x - np.average(x, weights=weights) for x in (moved, gained))
    if not (information := (weights * moved**2).sum()):
        return None
    slope = (weights * moved * gained).sum() / information
    misfit = (weights * (gained - slope * moved) ** 2).sum() / max(len(moved) - 2, 1)
    return float(slope), float(np.sqrt(max(misfit, 1) / information))


def _by_formula(
    record: Record, cell: Cell, table: str, rows: pl.DataFrame, others: list[Cell]
) -> Iterator[Estimates]:
    """`rows` have the fair costs. The pieces of `others` that are new or edited are priced too."""
    named = rows_by_name(record, cell.variant, table)
    column = cost_column(record, table, named[rows["series"][0]])
    pieces, costs = (
        [formula.terms(named[x], column) for x in rows["series"]],
        rows["fair"].to_numpy(),
    )
    fit, guesses = formula.fitted(pieces, costs), formula.predicted(pieces, costs)
    about = {"against": table, "n": cell.games}
    rates = {
        "series": [*fit.rates],
        "estimate": [*fit.rates.values()],
        "error": [*fit.errors.values()],
    }
    yield found("price_rate", record, cell, pl.DataFrame(rates | about))
    misses = np.abs(guesses - costs[:, None])
    for name, own in zip(("price_miss", "price_miss_by_guess"), misses.T, strict=True):
        miss = {"series": table, "estimate": own.mean(), "error": own.std() / len(own) ** 0.5}
        yield found(name, record, cell, pl.DataFrame(miss | about))
    error, known = (
        float(np.sqrt((misses[:, 0] ** 2).mean())),
        dict(zip(rows["series"], guesses[:, 0], strict=True)),
    )
    for one in (cell, *others):
        own_rows = rows_by_name(record, one.variant, table).items()
        prices = [
            known[name]
            if name in known and row == named[name]
            else formula.priced(fit.rates, formula.terms(row, column))
            for name, row in own_rows
        ]
        frame = pl.DataFrame({"series": [name for name, _ in own_rows], "estimate": prices} | about)
        yield found("component_formula_cost", record, one, frame, error=error)


def price_estimates(
    record: Record, shaken: Record, effects: pl.DataFrame, raw: pl.DataFrame, moved: pl.DataFrame
) -> Iterator[Estimates]:
    """`record` is that of the games that gave `effects` and `raw`, and `shaken` gave `moved`."""
    for cell in shaken.cells:
        # A variant that only edits some rows takes the rate of the one that it edits.
        measured = {one.variant for one in shaken.cells}
        is_first = cell == next(one for one in shaken.cells if one.players == cell.players)
        alike = [one for one in record.cells if one.players == cell.players]
        others = [one for one in alike if is_first and one.variant not in measured]
        effect, before, after = (x.filter(players=cell.players) for x in (effects, raw, moved))
        whole = next(one for one in alike if one.variant == cell.variant)
        for table in before["against"].unique().sort():
            rows = _with_costs(record, cell.variant, table, before)
            if not (fit := _slope(rows, _with_costs(shaken, cell.variant, table, after))):
                continue
            slope, error = fit
            own = {"series": table, "estimate": slope, "error": error, "n": cell.games}
            yield found("cost_effect", record, cell, pl.DataFrame(own))
            if (slope if table in record.game.rewarded else -slope) < CLEAR * error:
                continue
            gap = (col("estimate") - col("reference")) / slope
            reach = (col("error") ** 2 + (gap * error) ** 2).sqrt() / abs(slope)
            for one in (whole, *others):
                costs = _with_costs(record, one.variant, table, effect)
                columns = {"estimate": col("cost") - gap, "error": reach, "reference": None}
                yield found("component_fair_cost", record, one, costs, margin=None, **columns)
            typical = effect.filter(against=table, variant=cell.variant)["series", "reference"]
            rows = rows.drop("reference").join(typical, on="series", maintain_order="left")
            if len(rows) >= formula.FEWEST_PIECES:
                rows = rows.with_columns(fair=col("cost") - gap)
                yield from _by_formula(record, whole, table, rows, others)
