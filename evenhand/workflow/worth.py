"""Plays the further games that a study's `impact` calls for, once its first are in."""

from __future__ import annotations

import math
from statistics import pstdev

import polars as pl
from msgspec.structs import replace

from evenhand.engine.streams import Stream
from evenhand.engine.trials import LEDGERS, NOTHING, PIECES
from evenhand.findings.worth.measuring import nudged_estimates
from evenhand.findings.worth.pieces import (
    cost_column,
    cost_of,
    measured_tables,
    rows_by_name,
    set_cell,
)
from evenhand.record import IMPACT, PRICES, Cell, Experiment, Record
from evenhand.study.keys import part_of, resized, with_keys
from evenhand.study.sweeps import Setting
from evenhand.workflow.workers import Workers

LOOKS = 2
# Each edit is played for this many times the study's games at most, and all for so long on a core.
MOST_TIMES, MOST_SECONDS = 30, 120
MOST_MOVED, MOVED_SHARE = 8, 1 / 3
GAP = pl.col("estimate") - pl.col("reference")


def grown(study: Record, record: Record, games: list[float]) -> list[Cell]:
    """The cells that measure edits, each with so many games if the limits allow."""
    most = MOST_TIMES * max(cell.games for cell in study.cells)
    seconds = MOST_SECONDS / max(len(record.cells), 2)
    return [
        resized(cell, max(int(min(wanted, most, seconds * cell.pace)), cell.games))
        for cell, wanted in zip(record.cells, games, strict=True)
    ]


def _sharpened(study: Record, record: Record, workers: Workers) -> Record:
    """With enough games to measure what each edit did to within the study's margin."""
    for _ in range(LOOKS if record.focus and study.is_worth_confirming else 0):
        found = nudged_estimates(record, workers.locate).values()
        changes = [rows for name, _, rows in found if name.startswith("edited_effect_vs")]
        misses = [x for own in changes for x in (own["high"] - own["estimate"]) / own["margin"]]
        if max(misses, default=0) <= 1:
            break
        times = math.ceil(2.2 * max(misses) ** 2) / 2
        cells = grown(study, record, [times * cell.games for cell in record.cells])
        if cells == record.cells or workers.play(replace(record, cells=cells)).cells != cells:
            break
        record = replace(record, cells=cells)
    return record


def unnudged(record: Record) -> Record:
    """Some of the same deals, to see who takes what when left to choose."""
    cells = [part_of(cell, 1 / 5) for cell in record.cells]
    return with_keys(replace(record, cells=cells, nudging=NOTHING))


def _new_costs(record: Record, variant: str, table: str, effects: pl.DataFrame) -> dict[str, float]:
    """The furthest from typical go towards it, by twice as much as the table's costs vary."""
    named = rows_by_name(record, variant, table)
    gaps = effects.filter(variant=variant, against=table).group_by("series").agg(GAP.mean())
    costs = {x: cost_of(record, table, named.get(x, {})) for x in gaps["series"]}
    if not (known := [cost for cost in costs.values() if cost is not None]):
        return {}
    step = max(round(2 * pstdev(known)), 2) * (-1 if table in record.game.rewarded else 1)
    least, most = record.game.cost_limits.get(table, (min(0, *known), math.inf))
    new = {
        name: type(cost)(min(max(cost + (step if gap > 0 else -step), least), most))
        for name, gap in sorted(gaps.iter_rows(), key=lambda row: (-abs(row[1]), row[0]))
        if (cost := costs[name]) is not None
    }
    moved = [(name, cost) for name, cost in new.items() if cost != costs[name]]
    return dict(moved[: min(max(len(known) // 3, 2), MOST_MOVED)])


def _at_other_costs(record: Record, workers: Workers) -> Record:
    """Those costs were our idea, so a cell that crashes with them is left out."""
    if not (found := nudged_estimates(record, workers.locate).get("component_effect")):
        return replace(record, cells=[])
    tables, variants, moved = dict(record.tables), [], set[str]()
    for variant in record.variants:
        keys = dict(variant.tables)
        for table in measured_tables(record, variant.name):
            for name, cost in _new_costs(record, variant.name, table, found[2]).items():
                column = cost_column(record, table, rows_by_name(record, variant.name, table)[name])
                set_cell(tables, keys, Setting(column, table, name), cost)
                moved.add(name)
        variants.append(replace(variant, tables=keys))
    changed = {new.name for new, old in zip(variants, record.variants, strict=True) if new != old}
    cells = [part_of(cell, MOVED_SHARE) for cell in record.cells if cell.variant in changed]
    seed = Stream(record.seed, PRICES).new_seed()
    own = replace(record, variants=variants, tables=tables, cells=cells, seed=seed)
    return workers.play(with_keys(replace(own, focus=sorted(moved))), forgiving=True)


def with_more_trials(study: Record, workers: Workers) -> Record:
    """The study, with its edits measured closely and a side study of other costs."""
    experiments = list(study.experiments)
    for place, one in enumerate(study.experiments):
        if one.kind == IMPACT and one.record.nudging == PIECES:
            experiments[place] = replace(one, record=_sharpened(study, one.record, workers))
            # The ledgers are measured in the cells that are not there only for their edits.
            gifts = (x.record for x in study.experiments if x.record.nudging == LEDGERS)
            wanted = {cell.names for record in gifts for cell in record.cells}
            cells = [cell for cell in experiments[place].record.cells if cell.names in wanted]
            if cells and study.is_worth_confirming:
                moved = _at_other_costs(replace(experiments[place].record, cells=cells), workers)
                if moved.cells and (watched := workers.play(unnudged(moved), forgiving=True)).cells:
                    experiments += [Experiment(PRICES, "", own) for own in (moved, watched)]
    return replace(study, experiments=experiments)
