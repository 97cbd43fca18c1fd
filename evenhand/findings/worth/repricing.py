"""The components that are furthest out of line, each with a new cost and how that did."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

from evenhand.findings.evidence import Evidence, Finding
from evenhand.findings.worth.pieces import cost_column, rows_by_name
from evenhand.footer import AT_PRICE, FRESH
from evenhand.study.sweeps import Setting

MOST_REPRICED = 5
FREELY = "component_taken_freely"
# A cost at which fewer of those who could take it do, unless as few did before, is no remedy.
SELDOM = 0.1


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
    before: Finding | None
    after: Finding | None
    """Its effect on fresh deals, at each cost."""
    takers: tuple[Finding | None, Finding | None]

    @property
    def helps(self) -> bool:
        """It has closed half of its gap, has clearly moved, and is still taken."""
        (before, after), (had, has) = (self.before, self.after), self.takers
        if not (before and after and had and has):
            return False
        reach = sum((x.ends[1] - x.estimate) ** 2 for x in (before, after)) ** 0.5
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
            before, after, had, has = (
                alike(evidence, metric + ending, effect)
                for metric in (effect.metric, FREELY)
                for ending in (f"_{FRESH}", AT_PRICE)
            )
            setting = Setting(column, table, name)
            found.append(Repricing(effect, setting, cost, new, before, after, (had, has)))
    return found[:MOST_REPRICED]
