"""A row is one measure in one case. Its verdict follows from one finding's test."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from operator import attrgetter

from evenhand.findings.evidence import Evidence, Finding
from evenhand.findings.scorecard import measures as m
from evenhand.study.outline import Measure
from evenhand.util.lists import grouped

EITHER, GAP = (1, -1), attrgetter("gap")
WAYS = {"high": (1,), "highest": (1,), "more": (1,), "low": (-1,), "lowest": (-1,), "less": (-1,)}


class Verdict(StrEnum):
    BETTER, WORSE, HIGHER, LOWER = "better", "worse", "higher", "lower"
    SAME, TOO_FEW = "about the same", "too few games"
    DEPENDS = "depends on play"
    FINE, TOO_HIGH, TOO_LOW = "fine", "too high", "too low"


UNSURE = (Verdict.TOO_FEW, Verdict.DEPENDS)
NEUTRAL = {1: Verdict.HIGHER, -1: Verdict.LOWER, 0: Verdict.SAME, None: Verdict.TOO_FEW}
FAULTS = {1: Verdict.TOO_HIGH, -1: Verdict.TOO_LOW}


@dataclass(eq=False)
class Row:
    measure: Measure
    finding: Finding
    tests: Sequence[Finding] = ()
    """Against the reference: its own subject's first, and then those that it was picked from."""
    rival: Row | None = None
    change: Finding | None = None
    """From the rival."""
    opinions: Sequence[Finding] = ()
    """Each network's own figure, if they differ by a size that matters."""
    changes: Sequence[Finding] = ()
    """The same of its change."""
    is_split: bool = False
    """Whether they differ so in any of its tests."""
    side: int | None = field(init=False)
    """Of its reference. It is 0 if it is near, as are all that it was picked from."""
    fault: int = field(init=False)
    """The side on which it is out of line, if it is."""

    def __post_init__(self) -> None:
        measure, tests = self.measure, self.tests
        self.metric, self.ask, self.variant = measure.metric, measure.ask, self.finding.variant
        self.is_usual, self.must_differ = measure.origin == m.USUAL, self.metric in m.SKILL
        self.reference = round(self.finding.estimate - tests[0].gap, 10) if tests else None
        self.better = WAYS.get(measure.fairer or measure.better, (0,))[0]
        faults = WAYS.get(measure.fault, EITHER)
        ways = WAYS.get(measure.pick, EITHER) if tests[1:] else faults
        ways, times = ((-faults[0],), 1) if self.must_differ else (ways, 2)
        is_near = tests and all(test.stays(way, times) for test in tests for way in ways)
        self.side = tests[0].side if tests and tests[0].side else 0 if is_near else None
        if self.metric == m.STALLS:  # One is too many.
            self.side = int(self.finding.estimate > 0)
        # Skill must beat luck, so for it a gap that is surely small is a fault too.
        side = faults[0] if self.must_differ and self.side == 0 else self.side or 0
        self.fault = side * (bool(measure.fault) and side in faults)

    @property
    def standing(self) -> Verdict | None:
        """Against its reference."""
        if self.side is None and self.tests and self.is_split:
            return Verdict.DEPENDS
        if self.side is None or not self.measure.fault:
            return NEUTRAL[self.side] if self.tests else None
        return FAULTS.get(self.fault, Verdict.FINE)

    @property
    def moved(self) -> int:
        """The way in which it clearly differs from the rival, if it does."""
        return (self.change.side or 0) if self.change else 0

    @property
    def gain(self) -> int:
        """1 if it is better than the rival, and -1 if it is worse."""
        return self.moved * self.better

    @property
    def is_cured(self) -> bool:
        return (
            bool(self.moved and self.rival and self.rival.fault) and self.standing is Verdict.FINE
        )

    @property
    def verdict(self) -> Verdict | None:
        """Against the rival, if it can be compared."""
        if self.gain or (self.is_cured and self.measure.fault == "either"):
            return Verdict.BETTER if self.gain >= 0 else Verdict.WORSE
        if self.change and self.change.side is None and self.changes:
            return Verdict.DEPENDS
        return NEUTRAL[self.change.side] if self.change else self.standing

    @property
    def claim(self) -> Finding | None:
        """The test that says most of it."""
        return self.change if self.moved or not self.tests else self.tests[0]

    @property
    def size(self) -> float:
        """Of its claim, in sizes that matter."""
        return round(self.claim.distance / (self.claim.margin or 1), 6) if self.claim else 0


def _picked(found: list[Finding], pick: str) -> Finding:
    """What is common, or clearly out, comes first, so that a rare subject does not lead by luck."""
    ways, most = WAYS.get(pick, EITHER), max(finding.n for finding in found)
    if found[0].reference is None:
        return max(found, key=lambda f: (4 * f.n >= most, ways[0] * f.estimate))
    return max(found, key=lambda f: (f.side in ways, round(max(w * f.gap for w in ways), 6), f.gap))


def _champion(found: list[Finding], way: int) -> list[Finding]:
    """Of many line-ups: the bot that does best in its hardest match. Or the worst clear defeat."""
    hardest = [own[0] for own in grouped(sorted(found, key=GAP), attrgetter("series")).values()]
    return [max(hardest, key=GAP)] if way > 0 else [one for one in hardest[:1] if one.side == -1]


def _groups(evidence: Evidence, measure: Measure) -> Iterator[list[Finding]]:
    """The findings from which each row is picked."""
    record, found = evidence.record, evidence.rows(measure.test or measure.metric)
    barred = [bot.name for bot in record.bots.values() if bot.never == [measure.never]]
    if measure.subjects or measure.never:
        found = [finding for finding in found if finding.series in (barred or measure.subjects)]
    if measure.origin == m.METRIC or measure.ask == m.BOX:  # A curve has no one figure.
        found = [x for x in found if x.step is None and (x.estimate or measure.ask != m.BOX)]
    if measure.metric == m.PAIRS:  # Near a sure loss, any two good things gain. Leads do not.
        leads = {lead.series for lead in evidence.rows("pair_lead") if lead.ends[0] > 0}
        found = [finding for finding in found if finding.series in leads or finding.side != 1]
    for own in grouped(found, lambda finding: finding.key[:2]).values():
        lineups = grouped(own, lambda finding: finding.lineup)
        if measure.ask == m.BOTS and m.is_a_league(evidence):
            yield _champion(own, WAYS[measure.pick][0])
        elif measure.metric in (m.BOT_WINS, m.LOSSES):
            yield from lineups.values()
        else:
            yield lineups.get(evidence.main_lineup) or next(iter(lineups.values()))


def _rows(evidence: Evidence, measure: Measure, above: Sequence[Row]) -> Iterator[Row]:
    before = {row.finding.key[:4] for row in above}
    for found in _groups(evidence, measure):
        if measure.pick == "same":
            found = [one for one in found if one.key[:4] in before and one.n >= m.FEWEST_GAMES]
        for peers in [[one] for one in found] if measure.pick == "each" else filter(None, [found]):
            test = _picked(peers, measure.pick)
            shown = evidence.at(measure.metric, (*test.key[:5], None))[0] if measure.test else test
            tests = [test, *(one for one in peers if one is not test)]
            # Where even a good team hardly wins, skill has no room to show.
            is_hopeless = shown.estimate - test.gap < (test.margin or 0)
            is_moot = measure.metric == m.SKILL[1] and is_hopeless
            yield Row(
                measure, shown, [] if test.reference is None or is_moot else tests,
                opinions=evidence.opinions(shown), is_split=any(map(evidence.opinions, tests)),
            )  # fmt: skip


def _compare(evidence: Evidence, row: Row, rival: Row) -> None:
    """The best seats are compared whichever they are. Other subjects must be the same."""
    ends, own = {"highest": "_best", "lowest": "_worst"}, row.finding
    end = ends.get(row.measure.pick, "") * (row.is_usual and row.metric in m.ENDED)
    way = "baseline" if rival.variant == evidence.all_variants[0] else "rival"
    changes = evidence.at(f"{own.metric}{end}_vs_{way}", (*own.key[:5], rival.variant))
    is_alike = own.key[2:5] == rival.finding.key[2:5]
    if is_alike or row.measure.pick != "each":
        row.rival, row.change = rival, changes[0] if changes and (end or is_alike) else None
        row.changes = evidence.opinions(row.change) if row.change else ()


def rows_for(evidence: Evidence, measures: Sequence[Measure]) -> list[Row]:
    found, own = list[Row](), list[Row]()
    rivals = {name: evidence.record.rival(name) for name in evidence.all_variants}
    for measure in measures:
        found += (own := list(_rows(evidence, measure, own)))
        # In a league, each variant's best bot has a hardest match of its own.
        parts = 2 if measure.ask == m.BOTS and m.is_a_league(evidence) else 3
        cases = grouped(own, lambda row: row.finding.key[:parts])  # noqa: B023
        for row in own:
            for rival in cases.get((rivals[row.variant], *row.finding.key[1:parts]), []):
                _compare(evidence, row, rival)
    return found
