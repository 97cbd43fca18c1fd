"""The components that are furthest out of line, each with a new cost and how that did."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from math import hypot

from evenhand.findings.evidence import Evidence, Finding
from evenhand.findings.worth.pieces import cost_column, rows_by_name
from evenhand.footer import AT_PRICE, FRESH
from evenhand.study.sweeps import Setting

MOST_REPRICED = 5
# A cost at which fewer of those who could take it do, unless as few did before, is no remedy.
SELDOM = 0.1
EDGE = "component_edge"
Pair = tuple[Finding | None, Finding | None]
"""On fresh deals: at the old cost, and at the new."""


def alike(evidence: Evidence, metric: str, finding: Finding) -> Finding | None:
    """That of the same component, at its table."""
    own = (*finding.key[:4], finding.against)
    return next((x for x in evidence.rows(metric) if (*x.key[:4], x.against) == own), None)


@dataclass(frozen=True)
class Repricing:
    effect: Finding
    setting: Setting
    cost: int
    new: int
    worth: Pair
    takers: Pair
    edge: Pair

    @property
    def helps(self) -> bool:
        """Its edge has clearly fallen, and by half, and it is still taken.

        Good players take a dearer card less often, and gain nearly as much when they do. So the
        worth alone would not show what a cost does.
        """
        (before, after), (had, has) = self.edge, self.takers
        if not (before and after and had and has):
            return False
        reach = hypot(*(one.ends[1] - one.estimate for one in (before, after)))
        is_moved = abs(after.estimate - before.estimate) > reach
        is_taken = has.estimate >= min(SELDOM, had.estimate)
        return is_moved and is_taken and after.distance <= before.distance / 2


def repricings(evidence: Evidence, effects: Sequence[Finding]) -> list[Repricing]:
    """One whose cost cannot go half of the way to a fair one is passed over."""
    record, found = evidence.record, []
    for effect in sorted((one for one in effects if one.side), key=lambda one: -one.distance):
        table, name = effect.against or "", effect.series or ""
        row = rows_by_name(record, effect.variant, table).get(name, {})
        column, fair = (
            cost_column(record, table, row),
            alike(evidence, "component_fair_cost", effect),
        )
        if not fair or not isinstance(cost := row.get(column), int):
            continue
        least, most = record.game.cost_limits.get(table, (min(cost, 0), fair.estimate + 1))
        new = int(min(max(round(fair.estimate), least), most))
        if abs(new - cost) >= max(abs(fair.estimate - cost) / 2, 1):
            pairs = (
                (alike(evidence, f"{x}_{FRESH}", effect), alike(evidence, x + AT_PRICE, effect))
                for x in (effect.metric, "component_take_rate", EDGE)
            )
            found.append(Repricing(effect, Setting(column, table, name), cost, new, *pairs))
    return found[:MOST_REPRICED]
