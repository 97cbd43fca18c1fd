"""All the findings of a study's `impact`."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

import polars as pl
from msgspec.structs import replace

from evenhand.database.logs import Locate
from evenhand.engine.trials import NOTHING, PIECES
from evenhand.findings.estimates import Estimates
from evenhand.findings.experiments.measuring import experiment_estimates
from evenhand.findings.slices import Workbench
from evenhand.findings.worth.effects import effects_in
from evenhand.findings.worth.prices import ERROR, price_estimates
from evenhand.findings.worth.rows import found
from evenhand.record import EDITED, IMPACT, PRICES, Experiment, Record

col = pl.col


def _joined(parts: Iterable[Estimates]) -> dict[str, Estimates]:
    whole: dict[str, Estimates] = {}
    for name, note, rows in parts:
        whole[name] = name, note, pl.concat([whole[name][2], rows]) if name in whole else rows
    return whole


def _changes(record: Record, edited: pl.DataFrame) -> Iterator[Estimates]:
    """The two are taken as independent. On the same deals they are not, which is cautious."""
    rows = edited.with_columns(error=ERROR)
    for cell in record.cells:
        rival = record.rival(cell.variant)
        own, others = (rows.filter(variant=x, players=cell.players) for x in (cell.variant, rival))
        yield found(
            "edited_effect", record, cell, own.join(others, on="series", maintain_order="left"),
            "_vs_baseline" if rival == record.variants[0].name else "_vs_rival",
            estimate=col("estimate") - col("estimate_right"), against=pl.lit(rival),
            error=(col("error") ** 2 + col("error_right") ** 2).sqrt(), reference=0.0,
            n=pl.min_horizontal("n", "n_right"),
        )  # fmt: skip


def nudged_estimates(record: Record, locate: Locate) -> dict[str, Estimates]:
    """Those of one side study, by name."""
    whole = _joined(one for cell in record.cells for one in effects_in(record, cell, locate))
    if "edited_effect" in whole:
        whole |= _joined(_changes(record, whole["edited_effect"][2]))
    return whole


def worth_estimates(bench: Workbench, record: Record) -> list[Estimates]:
    sides = {one.record.nudging: one.record for one in record.experiments if one.kind == IMPACT}
    if not (pieces := sides.get(PIECES)):
        return []
    watched = sides.pop(NOTHING)
    whole = _joined(
        x for one in sides.values() for x in nudged_estimates(one, bench.locate).values()
    )
    seen = experiment_estimates(bench, Experiment(IMPACT, "", watched))
    whole |= _joined(one for one in seen if len(one[2]))
    if pieces.focus:
        uses = experiment_estimates(bench, Experiment(EDITED, "", watched))
        wanted = col("series").is_in(pieces.focus)
        whole |= {name: (name, note, rows.filter(wanted)) for name, note, rows in uses if len(rows)}
    if moved := [one for one in record.experiments if one.kind == PRICES]:
        nudged, seen_again = moved
        after = nudged_estimates(nudged.record, bench.locate)
        after |= _joined(experiment_estimates(bench, replace(seen_again, kind=IMPACT)))
        if "component_raw_effect" in after:
            frames = ({name: rows for name, _, rows in own.values()} for own in (whole, after))
            whole |= _joined(price_estimates(pieces, nudged.record, *frames))
    return list(whole.values())
