"""A component's row and cost, and the cost at which it would be in line."""

from __future__ import annotations

from itertools import pairwise

from evenhand.engine.components import Cell
from evenhand.findings.evidence import Evidence, Finding
from evenhand.findings.scorecard.measures import EFFECT, TAKEN
from evenhand.footer import AT_PRICE
from evenhand.record import Record
from evenhand.study.sweeps import Setting
from evenhand.tables.differences import TableRows

# A price at which fewer of the players take it is no remedy.
SELDOM = 0.1


def row_of(record: Record, finding: Finding) -> tuple[str, dict[str, Cell]]:
    """The component's table and row. Both are empty if it is in no table."""
    tables = record.components(finding.variant)
    ranked = sorted(tables, key=lambda name: name != finding.against)
    found = (
        (name, row) for name in ranked for row in tables[name] if row.get("name") == finding.series
    )
    return next(found, ("", {}))


def cost_of(record: Record, finding: Finding) -> tuple[Setting, float] | None:
    (table, row), column = row_of(record, finding), record.game.costs.get(finding.against or "", "")
    setting, cost = Setting(column, table, finding.series or ""), row.get(column)
    return (setting, cost) if isinstance(cost, int | float) else None


def edited(rows: TableRows, setting: Setting, value: Cell) -> TableRows:
    return [row | {setting.name: value} if row.get("name") == setting.row else row for row in rows]


def remedy(record: Record, effect: Finding) -> int:
    """1 if it takes more of its cost's column to bring it into line, and -1 if less."""
    return 1 if (effect.gap > 0) != (effect.against in record.game.rewarded) else -1


def alike(evidence: Evidence, metric: str, finding: Finding) -> list[Finding]:
    """Those of the same component, at its table."""
    own = (*finding.key[:4], finding.against)
    return [one for one in evidence.rows(metric) if (*one.key[:4], one.against) == own]


def fair_price(evidence: Evidence, effect: Finding) -> Finding | None:
    """Its worth at the cost that brings it nearest to average, if that is near and still taken."""
    dead = {f.step for f in alike(evidence, TAKEN + AT_PRICE, effect) if f.estimate < SELDOM}
    alive = [f for f in alike(evidence, EFFECT + AT_PRICE, effect) if f.step not in dead]
    alive.sort(key=lambda f: remedy(evidence.record, effect) * (f.step or 0))
    crosses = any(a.gap * b.gap < 0 for a, b in pairwise([effect, *alive]))
    best = min(alive, key=lambda f: f.distance, default=None)
    return best if best and best.distance <= effect.distance / (2 if crosses else 3) else None
