"""Plays the further games that a study's `impact` calls for, once its first are in."""

from __future__ import annotations

import math
from statistics import pstdev

from msgspec.structs import replace

from evenhand.database.logs import read_table
from evenhand.engine.streams import Stream
from evenhand.engine.trials import LEDGERS, PIECES
from evenhand.findings.worth.measuring import nudged_estimates
from evenhand.findings.worth.pieces import cost_column, measured_tables, rows_by_name
from evenhand.hashing import fingerprint
from evenhand.record import IMPACT, PRICES, Experiment, Record
from evenhand.study.keys import resized, with_keys
from evenhand.tables.differences import TableRows
from evenhand.workflow.workers import Workers

LOOKS, GAMES_READ = 2, 1000
# Each edit is played for this many times the study's games at most, and all for so long on a core.
MOST_TIMES, MOST_SECONDS = 30, 120
SHAKEN_SHARE, FEWEST_SHAKEN = 1 / 3, 200


def _sharpened(study: Record, record: Record, workers: Workers) -> Record:
    """With enough games to measure what each edit did to within the study's margin."""
    most = MOST_TIMES * max(cell.games for cell in study.cells)
    seconds = MOST_SECONDS / max(len(record.cells), 2)
    for _ in range(LOOKS if record.focus and study.is_worth_confirming else 0):
        found = nudged_estimates(record, workers.locate).values()
        changes = [rows for name, _, rows in found if name.startswith("edited_effect_vs")]
        misses = [x for own in changes for x in (own["high"] - own["estimate"]) / own["margin"]]
        if max(misses, default=0) <= 1:
            break
        times = math.ceil(2.2 * max(misses) ** 2) / 2
        cells = [
            resized(c, max(int(min(times * c.games, most, seconds * c.pace)), c.games))
            for c in record.cells
        ]
        if cells == record.cells or workers.play(replace(record, cells=cells)).cells != cells:
            break
        record = replace(record, cells=cells)
    return record


def _shaken(record: Record, variant: str, table: str, offered: set[str]) -> TableRows:
    """Each cost goes up or down by about as much as they vary, within what the table has."""
    named = {x: row for x, row in rows_by_name(record, variant, table).items() if x in offered}
    column = cost_column(record, table, next(iter(named.values()), {}))
    costs = {
        name: x for name, row in named.items() if isinstance(x := row.get(column), int | float)
    }
    if not costs:
        return record.components(variant)[table]
    step, least = max(round(pstdev(costs.values())), 1), min(costs.values())
    most = min(
        max(*costs.values(), least + 1), record.game.cost_limits.get(table, (0, math.inf))[1]
    )
    new = {}
    for name, cost in costs.items():
        ways = [x for x in (max(cost - step, least), min(cost + step, most)) if x != cost] or [cost]
        new[name] = type(cost)(ways[Stream(record.seed, name).below(len(ways))])
    rows = record.components(variant)[table]
    return [row | {column: new[str(row["name"])]} if row["name"] in new else row for row in rows]


def _with_shaken_costs(record: Record, workers: Workers) -> Record:
    """Those costs were our idea, so a cell that crashes with them is left out."""
    tables, own, variants = dict(record.tables), [], {cell.variant for cell in record.cells}
    logs = (read_table(workers.locate(cell) or [], "trials", GAMES_READ) for cell in record.cells)
    offered = {name for rows in logs for name in rows["item"].unique()}
    for variant in record.variants:
        keys = dict(variant.tables)
        for table in measured_tables(record, variant.name) if variant.name in variants else []:
            rows = _shaken(record, variant.name, table, offered)
            if rows != tables[keys[table]]:
                keys[table] = fingerprint(rows)
                tables[keys[table]] = rows
        own.append(replace(variant, tables=keys))
    changed = {new.name for new, old in zip(own, record.variants, strict=True) if new != old}
    cells = [
        resized(cell, max(int(cell.games * SHAKEN_SHARE), min(cell.games, FEWEST_SHAKEN)))
        for cell in record.cells
        if cell.variant in changed
    ]
    seed = Stream(record.seed, PRICES).new_seed()
    shaken = replace(record, variants=own, tables=tables, cells=cells, seed=seed, focus=[])
    return workers.play(with_keys(shaken), forgiving=True)


def with_more_trials(study: Record, workers: Workers) -> Record:
    """The study, with its edits measured closely and a side study of shaken costs."""
    experiments = list(study.experiments)
    for place, one in enumerate(study.experiments):
        if one.kind == IMPACT and one.record.nudging == PIECES:
            experiments[place] = replace(one, record=_sharpened(study, one.record, workers))
            # The ledgers are measured in the cells that are not there only for their edits.
            gifts = (x.record for x in study.experiments if x.record.nudging == LEDGERS)
            wanted = {cell.names for record in gifts for cell in record.cells}
            cells = [cell for cell in one.record.cells if cell.names in wanted]
            if cells and study.is_worth_confirming:
                shaken = _with_shaken_costs(replace(one.record, cells=cells), workers)
                experiments += [Experiment(PRICES, "", shaken)] if shaken.cells else []
    return replace(study, experiments=experiments)
