"""The components that are furthest out of line, each with a new cost and how that did."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from math import hypot

from evenhand.engine.allocation import TAKERS_WANTED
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


def shrinks(pair: Pair, left: float = 1 / 2) -> bool:
    """Whether it has clearly moved, and at most so much of its gap is left."""
    before, after = pair
    if not (before and after):
        return False
    reach = hypot(*(one.ends[1] - one.estimate for one in (before, after)))
    return abs(after.gap - before.gap) > reach and after.distance <= before.distance * left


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
    def goes_too_far(self) -> bool:
        """Few take it, or its gap or its edge is out on the other side by over half as much."""
        (had, has), (before, after) = self.takers, self.worth
        if not (had and has and before and after):
            return False
        more = max(has.estimate / max(had.estimate, TAKERS_WANTED), 1)
        is_over = after.gap * before.gap < 0 and more * after.distance > before.distance / 2
        return is_over or has.estimate < min(SELDOM, had.estimate)

    @property
    def is_still_out(self) -> bool:
        return any(after and after.side == self.effect.side for after in self.worth[1:])

    def leaves(self, left: float) -> bool:
        """Good players take a dearer card less often, and gain nearly as much when they do. So for
        a strong one, it is enough that its edge falls."""
        is_less = shrinks(self.worth, left) or (self.effect.gap > 0 and shrinks(self.edge, left))
        return is_less and not self.goes_too_far

    @property
    def was_luck(self) -> bool:
        """Whether at its old cost it is in line on the fresh deals."""
        return any(before and before.side == 0 for before in self.worth[:1])

    @property
    def helps(self) -> bool:
        return self.leaves(1 / 2) and not self.was_luck


def lifted(evidence: Evidence, effects: Sequence[Finding]) -> list[tuple[Finding, Finding]]:
    """Those that are too strong at the new costs, and clearly more so than they were."""
    pairs = ((one, alike(evidence, one.metric + AT_PRICE, one)) for one in effects)
    return sorted(
        (
            (was, now) for was, now in pairs
            if now and now.side == 1
            and now.gap - was.gap > sum(x.ends[1] - x.estimate for x in (was, now))
        ),
        key=lambda pair: -pair[1].gap,
    )  # fmt: skip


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
