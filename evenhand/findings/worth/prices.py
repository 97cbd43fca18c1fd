"""Turns worth into the game's own money, by what moving the costs did to it."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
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
RAW, TAKEN, SHARES = "component_raw_", "component_take_rate", ("estimate", "estimate_right")
Frames = dict[str, pl.DataFrame]
"""Findings, by metric."""

col = pl.col
ERROR = (col("high") - col("low")) / 2 / Z


class Slopes(NamedTuple):
    """What 1 more of cost does to the worth, as a chance or as points."""

    usual: float
    error: float
    spread: float
    each: dict[str, tuple[float, float]]
    """For the pieces whose cost was moved, with how far it may be out."""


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
    doubts = np.sqrt(spread * weights * noise)
    each = {name: (x, doubt) for name, x, doubt in zip(names, pulled, doubts, strict=True)}
    return Slopes(slope, float(weights.sum() ** -0.5), float(spread**0.5), each)


def _bearable(before: pl.DataFrame, after: pl.DataFrame) -> dict[str, float]:
    """The whole steps that a cost can move before few take it, if their log odds fall evenly."""
    both, found = before.join(after, on="series"), {}
    for name, cost, new, had, has in both["series", "cost", "cost_right", *SHARES].iter_rows():
        if new != cost and has < (few := min(FEW_TAKERS, had / 2)):
            old, least, last = special.logit(np.clip([had, few, has], [0, 0, few / 10], 0.99))
            found[name] = max(abs(new - cost) * (old - least) // (old - last), 1.0)
    return found


def _by_formula(
    record: Record, cell: Cell, table: str, rows: pl.DataFrame, others: list[Cell], doubt: float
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
    # What they add to the printed costs' own rates is only as sure as the worth of a cost is.
    printed = formula.fitted(pieces, rows["cost"].to_numpy()).rates
    errors = np.hypot(errors, [doubt * (x - printed.get(k, 0)) for k, x in fit.rates.items()])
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


def _on_scale(frames: Frames, metric: str) -> pl.DataFrame:
    """With what is typical of each piece's kind. Those of a kind share a typical worth."""
    keys = ["variant", "against", "series"]
    kinds = frames["component_effect"].select(*keys, kind="reference")
    rows = frames[metric].join(kinds, on=keys, maintain_order="left")
    return rows.with_columns(reference=col("estimate").median().over(*keys[:2], "kind").clip(0))


def _of_a_table(
    records: Sequence[Record], cells: Sequence[Cell], table: str, usual: Frames, moved: Frames
) -> Iterator[Estimates]:
    """Prices go by points if a cost clearly moves those, since a chance levels off."""
    (record, other), (cell, *editors), fits = records, cells, dict[str, Slopes]()
    for scale in (x for x in ("effect", "points") if RAW + x in usual.keys() & moved.keys()):
        # They were picked for being far out. Only the pulled figures allow for that.
        before = _with_costs(record, cell.variant, table, usual[f"component_{scale}"])
        if fit := _slopes(before, _with_costs(other, cell.variant, table, moved[RAW + scale])):
            own = {"series": table, "estimate": fit.usual, "error": fit.error, "n": cell.games}
            if (fit.usual if table in record.game.rewarded else -fit.usual) >= CLEAR * fit.error:
                fits[scale] = fit
            if scale in ("effect", *fits):
                rate = pl.DataFrame(own)
                yield found(f"cost_{scale}", record, cell, rate, margin=record.margin / 3)
    if not fits:
        return
    scale, fit = fits.popitem()

    def by_piece(values: dict[str, float], default: float) -> pl.Expr:
        return col("series").replace_strict(values, default=default, return_dtype=pl.Float64)

    # Worth falls slowly at first, so a shallow slope of one piece's own would overshoot.
    steep = {x: fit.usual * max(own / fit.usual, 2 / 3) for x, (own, _) in fit.each.items()}
    slope = by_piece(steep, fit.usual)
    doubt = by_piece({x: own for x, (_, own) in fit.each.items()}, fit.spread)
    gap = (col("estimate") - col("reference")) / slope
    error = (col("error") ** 2 + gap**2 * (fit.error**2 + doubt**2)).sqrt() / slope.abs()
    had = _with_costs(record, cell.variant, table, usual[TAKEN])
    most = by_piece(_bearable(had, _with_costs(other, cell.variant, table, moved[TAKEN])), np.inf)
    for one in cells:
        rows = _with_costs(record, one.variant, table, _on_scale(usual, f"component_{scale}"))
        yield found(
            "component_fair_cost", record, one, rows, estimate=col("cost") - gap.clip(-most, most),
            error=error, margin=None, reference=None,
        )  # fmt: skip
    rows = _with_costs(record, cell.variant, table, _on_scale(usual, RAW + scale))
    if len(rows) >= formula.FEWEST_PIECES:
        rows = rows.with_columns(fair=col("cost") - gap)
        yield from _by_formula(record, cell, table, rows, editors, fit.error / fit.usual)


def price_estimates(
    record: Record, other: Record, usual: Frames, moved: Frames
) -> Iterator[Estimates]:
    """`record` is that of the games that gave `usual`, and `other` gave `moved`."""
    measured = {one.variant for one in other.cells}
    for cell in other.cells:
        alike = [one for one in record.cells if one.players == cell.players]
        cells = [one for one in alike if one.variant == cell.variant]
        # A variant that only edits some rows takes the rate of the one that it edits.
        if cell == next(one for one in other.cells if one.players == cell.players):
            cells += [one for one in alike if one.variant not in measured]
        own = [{x: y.filter(players=cell.players) for x, y in z.items()} for z in (usual, moved)]
        for table in own[0]["component_effect"]["against"].unique().sort():
            yield from _of_a_table((record, other), cells, table, *own)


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
