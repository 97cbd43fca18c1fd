"""A row is one measure in one case. Its verdict follows from one finding's test."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from enum import StrEnum
from statistics import fmean

from evenhand.findings.evidence import Evidence, Finding, grouped
from evenhand.findings.scorecard.measures import (
    BOT_WINS,
    LOSSES,
    MATCH_UPS,
    METRIC,
    PLACES,
    STALLS,
    USUAL,
)
from evenhand.study.outline import Measure

WAYS = {"high": (1,), "highest": (1,), "more": (1,), "low": (-1,), "lowest": (-1,), "less": (-1,)}
EITHER = (1, -1)
# With more line-ups of unequal bots than this, only the best and the worst bot have a row.
MOST_LINEUPS = 4


class Verdict(StrEnum):
    BETTER = "better"
    WORSE = "worse"
    HIGHER = "higher"
    LOWER = "lower"
    SAME = "about the same"
    TOO_FEW = "too few games"
    FINE = "fine"
    TOO_HIGH = "too high"
    TOO_LOW = "too low"


NEUTRAL = {1: Verdict.HIGHER, -1: Verdict.LOWER, 0: Verdict.SAME, None: Verdict.TOO_FEW}
FAULTS = {Verdict.TOO_HIGH: 1, Verdict.TOO_LOW: -1}


@dataclass(frozen=True)
class Row:
    measure: Measure = field(hash=False)
    finding: Finding
    tests: Sequence[Finding] = field(default=(), compare=False)
    """Against the reference: its own subject's first, and then those that it was picked from."""
    rival: Row | None = field(default=None, compare=False)
    change: Finding | None = field(default=None, compare=False)
    """From the rival."""

    @property
    def reference(self) -> float | None:
        return self.finding.estimate - self.tests[0].gap if self.tests else None

    @property
    def side(self) -> int | None:
        """Of its reference: 0 if it is near, as are all that it was picked from."""
        measure = self.measure
        if measure.metric == STALLS:  # One is too many.
            return int(self.finding.estimate > 0)
        if not self.tests or self.tests[0].side:
            return self.tests[0].side if self.tests else None
        ways = WAYS.get(measure.pick if self.tests[1:] else measure.fault, EITHER)
        ways = WAYS[measure.yes] if self.must_differ else ways
        return 0 if all(test.stays(way) for test in self.tests for way in ways) else None

    @property
    def must_differ(self) -> bool:
        """Skill must beat luck, so for it no gap is a fault too."""
        return self.finding.metric.startswith("ladder_")

    @property
    def standing(self) -> Verdict | None:
        """Against its reference."""
        if not (self.tests or self.measure.metric == STALLS):
            return None
        if self.side is None or not self.measure.fault:
            return NEUTRAL[self.side]
        ways = WAYS.get(self.measure.fault, EITHER)
        side = self.side or ways[0] * self.must_differ
        return (Verdict.TOO_HIGH if side > 0 else Verdict.TOO_LOW) if side in ways else Verdict.FINE

    @property
    def verdict(self) -> Verdict | None:
        """Against the rival, if it can be compared."""
        if self.change is None:
            return self.standing
        good, side = WAYS.get(self.measure.fairer or self.measure.better), self.change.side
        return (
            (Verdict.BETTER if side in good else Verdict.WORSE) if good and side else NEUTRAL[side]
        )

    @property
    def fault(self) -> int:
        return FAULTS.get(self.standing or Verdict.FINE, 0)

    @property
    def has_changed(self) -> bool:
        return bool(self.change and self.change.side)

    @property
    def claim(self) -> Finding | None:
        """The test that says most of it."""
        return self.change if self.has_changed or not self.tests else self.tests[0]

    @property
    def size(self) -> float:
        """How far out it is, or else how much it changed, in sizes that matter."""
        test = self.tests[0] if self.tests and (self.fault or not self.change) else self.change
        return test.distance / (test.margin or 1) if test else 0


def _picked(found: list[Finding], pick: str) -> Finding:
    """What is clearly out comes first, so that a rare subject does not lead by luck."""
    if found[0].reference is None:
        way, most = WAYS.get(pick, EITHER)[0], max(finding.n for finding in found)
        return max(found, key=lambda f: (4 * f.n >= most, way * f.estimate))
    ways = WAYS.get(pick, EITHER)
    return max(found, key=lambda f: (f.side in ways, round(max(w * f.gap for w in ways), 6), f.gap))


def _champion(found: list[Finding], pick: str) -> list[Finding]:
    """Of many line-ups: the bot that does best on average, in its closest match. Or the worst."""
    way = WAYS[pick][0]
    own = max(
        grouped(found, lambda f: f.series).values(), key=lambda g: way * fmean(f.gap for f in g)
    )
    return [min(own, key=lambda f: way * f.gap)]


def _from_the_winner(match: Finding) -> Finding:
    if match.gap >= 0:
        return match
    names = " above ".join((match.series or "").split(" above ", 1)[::-1])
    high, low = (1 - end for end in match.ends)
    verdict = "high" if match.is_clear else match.verdict
    return replace(
        match,
        subject=names,
        series=names,
        estimate=1 - match.estimate,
        low=low,
        high=high,
        verdict=verdict,
    )


def _groups(evidence: Evidence, measure: Measure) -> Iterator[list[Finding]]:
    """The findings from which each row is picked."""
    record, subjects = evidence.record, measure.subjects
    if measure.never:
        subjects = [bot.name for bot in record.bots.values() if bot.never == [measure.never]]
    found = evidence.rows(measure.test or measure.metric)
    found = [f for f in found if f.series in subjects or not (subjects or measure.never)]
    if measure.origin == METRIC:  # A curve has no one figure.
        found = [finding for finding in found if finding.step is None]
    elif measure.metric == MATCH_UPS:
        found = list(map(_from_the_winner, found))
    for own in grouped(found, lambda f: (f.variant, f.players)).values():
        lineups = grouped(own, lambda f: f.lineup)
        if measure.metric == BOT_WINS and len(lineups) > MOST_LINEUPS and measure.origin == USUAL:
            yield _champion(own, measure.pick)
        elif measure.metric in (BOT_WINS, LOSSES):
            yield from lineups.values()
        else:
            yield lineups.get(record.case.lineup) or next(iter(lineups.values()))


def _rows(evidence: Evidence, measure: Measure, above: Sequence[Row]) -> Iterator[Row]:
    before = {row.finding.key[:4] for row in above}
    for found in _groups(evidence, measure):
        if measure.pick == "same":
            found = [finding for finding in found if finding.key[:4] in before]
        for peers in [[one] for one in found] if measure.pick == "each" else [found] * bool(found):
            test = _picked(peers, measure.pick)
            shown = evidence.at(measure.metric, (*test.key[:5], None))[0] if measure.test else test
            tests = [test, *(one for one in peers if one is not test)]
            yield Row(measure, shown, tests * (test.reference is not None))


def _with_rival(evidence: Evidence, row: Row, others: Sequence[Row]) -> Row:
    """The best seats are compared whichever they are. Other subjects must be the same."""
    own, measure = row.finding, row.measure
    others = [one for one in others if measure.pick != "each" or one.finding.series == own.series]
    if not others:
        return row
    rival = others[0].finding
    end = {"highest": "_best", "lowest": "_worst"}.get(measure.pick, "") * (own.metric in PLACES)
    way = "baseline" if rival.variant == evidence.all_variants[0] else "rival"
    changes = evidence.at(f"{own.metric}{end}_vs_{way}", (*own.key[:5], rival.variant))
    is_alike = end or own.key[3:5] == rival.key[3:5]
    return replace(row, rival=others[0], change=changes[0] if changes and is_alike else None)


def rows_for(evidence: Evidence, measures: Sequence[Measure]) -> list[Row]:
    found, own = list[Row](), list[Row]()
    rivals = {name: evidence.record.rival(name) for name in evidence.all_variants}
    for measure in measures:
        own = list(_rows(evidence, measure, own))
        cases = grouped(own, lambda row: row.finding.key[:3])
        for row in own:
            variant, *rest = row.finding.key[:3]
            found.append(_with_rival(evidence, row, cases.get((rivals[variant], *rest), [])))  # type: ignore[arg-type]
    return found
