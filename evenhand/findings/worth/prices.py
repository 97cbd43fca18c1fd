"""Turns worth into the game's own money, by what moving the costs did to it."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
import polars as pl
from scipy import special

from evenhand.findings.estimates import Estimates
from evenhand.findings.intervals import Z
from evenhand.findings.worth import formula
from evenhand.findings.worth.pieces import cost_column, cost_of, rows_by_name
from evenhand.findings.worth.rows import found
from evenhand.footer import AT_PRICE, FRESH
from evenhand.record import Cell, Record

# In standard errors. A cost that does less than this to the worth gives no price.
CLEAR = 3.0
FEWEST_UNMOVED = 4
# A fair cost stops short of one at which fewer than this take the piece.
FEW_TAKERS = 0.2
RAW, TAKEN, SHARES = "component_raw_effect", "component_take_rate", ("estimate", "estimate_right")
Frames = dict[str, pl.DataFrame]
"""Findings, by metric."""

col = pl.col
ERROR = (col("high") - col("low")) / 2 / Z


class Slopes(NamedTuple):
    """What 1 more of cost does to the worth."""

    usual: float
    error: float
    spread: float
    each: dict[str, float]
    """For the pieces whose cost was moved."""


def _with_costs(record: Record, variant: str, table: str, rows: pl.DataFrame) -> pl.DataFrame:
    named = rows_by_name(record, variant, table)
    own = rows.filter(against=table, variant=variant)
    costs = [cost_of(record, table, named.get(name, {})) for name in own["series"]]
    own = own.with_columns(error=ERROR, cost=pl.Series(costs, dtype=pl.Float64))
    return own.drop_nulls("cost")


def _slopes(before: pl.DataFrame, after: pl.DataFrame) -> Slopes | None:
    """What the pieces that kept their costs gain from the others' new ones is taken out."""
    both = before.join(after, on="series", maintain_order="left")
    moved, gained = ((both[f"{x}_right"] - both[x]).to_numpy() for x in ("cost", "estimate"))
    noise = (both["error"] ** 2 + both["error_right"] ** 2).to_numpy().clip(1e-12)
    if not (is_moved := moved != 0).any():
        return None
    if (~is_moved).sum() >= FEWEST_UNMOVED:
        gained = gained - np.average(gained[~is_moved], weights=1 / noise[~is_moved])
    own, noise = gained[is_moved] / moved[is_moved], noise[is_moved] / moved[is_moved] ** 2
    # How far the pieces really differ, by DerSimonian and Laird's method.
    weights = 1 / noise
    excess = (weights * (own - np.average(own, weights=weights)) ** 2).sum() - (len(own) - 1)
    spread = max(excess, 0) / max(weights.sum() - (weights**2).sum() / weights.sum(), 1e-12)
    weights = 1 / (noise + spread)
    slope = float(np.average(own, weights=weights))
    names, pulled = both["series"].filter(is_moved), slope + spread * weights * (own - slope)
    each = dict(zip(names, pulled.tolist(), strict=True))
    return Slopes(slope, float(weights.sum() ** -0.5), float(spread**0.5), each)


def _bearable(before: pl.DataFrame, after: pl.DataFrame) -> dict[str, float]:
    """How far a cost can move before few take the piece, if their log odds fall in a line."""
    both, found = before.join(after, on="series"), {}
    for name, cost, new, had, has in both["series", "cost", "cost_right", *SHARES].iter_rows():
        if new != cost and has < (few := min(FEW_TAKERS, had / 2)):
            old, least, last = special.logit(np.clip([had, few, has], [0, 0, few / 10], 0.99))
            found[name] = abs(new - cost) * (old - least) / (old - last)
    return found


def _by_formula(
    record: Record, cell: Cell, table: str, rows: pl.DataFrame, others: list[Cell]
) -> Iterator[Estimates]:
    """`rows` have the fair costs. The pieces of `others` that are new or edited are priced too."""
    named = rows_by_name(record, cell.variant, table)
    column = cost_column(record, table, named[rows["series"][0]])
    pieces = [formula.terms(named[x], column) for x in rows["series"]]
    costs = rows["fair"].to_numpy()
    fit, guesses = formula.fitted(pieces, costs), formula.predicted(pieces, costs)
    about = {"against": table, "n": cell.games}
    misses = np.abs(guesses - costs[:, None])
    # A formula fits its own pieces better than new ones, so its errors go by those. For a normal
    # scatter, the standard deviation is 1.25 times the mean miss.
    errors = 1.25 * misses[:, 0].mean() * np.array([*fit.doubts.values()])
    rates = {"series": [*fit.rates], "estimate": [*fit.rates.values()], "error": errors}
    yield found("price_rate", record, cell, pl.DataFrame(rates | about))
    for name, own in zip(("price_miss", "price_miss_by_guess"), misses.T, strict=True):
        miss = {"series": table, "estimate": own.mean(), "error": own.std() / len(own) ** 0.5}
        yield found(name, record, cell, pl.DataFrame(miss | about))
    error = float(np.sqrt((misses[:, 0] ** 2).mean()))
    known = dict(zip(rows["series"], guesses[:, 0], strict=True))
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
    record: Record, other: Record, usual: Frames, moved: Frames
) -> Iterator[Estimates]:
    """`record` is that of the games that gave `usual`, and `other` gave `moved`."""
    for cell in other.cells:
        # A variant that only edits some rows takes the rate of the one that it edits.
        measured = {one.variant for one in other.cells}
        is_first = cell == next(one for one in other.cells if one.players == cell.players)
        alike = [one for one in record.cells if one.players == cell.players]
        editors = [one for one in alike if is_first and one.variant not in measured]
        frames = (usual["component_effect"], usual[RAW], moved[RAW], usual[TAKEN], moved[TAKEN])
        effect, unpulled, after, had, has = (x.filter(players=cell.players) for x in frames)
        whole = next(one for one in alike if one.variant == cell.variant)
        for table in effect["against"].unique().sort():
            # They were picked for being far out. Only the pulled figures allow for that.
            before = _with_costs(record, cell.variant, table, effect)
            if not (fit := _slopes(before, _with_costs(other, cell.variant, table, after))):
                continue
            own = {"series": table, "estimate": fit.usual, "error": fit.error, "n": cell.games}
            yield found("cost_effect", record, cell, pl.DataFrame(own), margin=record.margin / 3)
            if (fit.usual if table in record.game.rewarded else -fit.usual) < CLEAR * fit.error:
                continue
            steep = {x: slope for x, slope in fit.each.items() if slope / fit.usual > 1 / 3}
            slope = col("series").replace_strict(steep, default=fit.usual, return_dtype=pl.Float64)
            gap = (col("estimate") - col("reference")) / slope
            reach = (col("error") ** 2 + gap**2 * (fit.error**2 + fit.spread**2)).sqrt()
            takers = (
                _with_costs(x, cell.variant, table, y) for x, y in ((record, had), (other, has))
            )
            most = col("series").replace_strict(_bearable(*takers), default=np.inf)
            most = most.cast(pl.Float64)
            columns = {
                "estimate": col("cost") - gap.clip(-most, most),
                "error": reach / slope.abs(),
            }
            for one in (whole, *editors):
                costs = _with_costs(record, one.variant, table, effect)
                blank = {"margin": None, "reference": None}
                yield found("component_fair_cost", record, one, costs, **columns, **blank)
            rows = _with_costs(record, cell.variant, table, unpulled).drop("reference")
            rows = rows.join(before["series", "reference"], on="series", maintain_order="left")
            if len(rows) >= formula.FEWEST_PIECES:
                rows = rows.with_columns(fair=col("cost") - gap)
                yield from _by_formula(record, whole, table, rows, editors)


def edge_estimates(record: Record, fresh: Frames) -> Iterator[Estimates]:
    """For the pieces whose new costs were tested."""
    for ending in (f"_{FRESH}", AT_PRICE) if TAKEN + AT_PRICE in fresh else ():
        if (worth := fresh.get(f"component_effect{ending}")) is None:
            continue
        keys = ["variant", "players", "against", "series"]
        takers = fresh[TAKEN + ending].select(*keys, takers="estimate")
        rows = worth.join(takers, on=keys, maintain_order="left")
        edge = {"estimate": col("takers") * (col("estimate") - col("reference"))}
        edge |= {
            "error": col("takers") * ERROR,
            "margin": col("margin") / 3,
            "reference": pl.lit(0.0),
        }
        for (variant, players), own in rows.group_by("variant", "players", maintain_order=True):
            cell = next(one for one in record.cells if one.names[:2] == (variant, players))
            yield found(f"component_edge{ending}", record, cell, own, **edge)
