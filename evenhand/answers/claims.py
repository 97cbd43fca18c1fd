"""What an answer asserts of the findings, how each assertion fares in the checks, and the grade."""

from __future__ import annotations

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from enum import StrEnum
from statistics import NormalDist

from evenhand.answers.evidence import Evidence, Finding
from evenhand.answers.wording import is_share
from evenhand.footer import FRESH
from evenhand.record import SHAKEN

NORMAL = NormalDist()
Z = NORMAL.inv_cdf(0.975)
FEWEST_GAMES = 10
# A gap is worth fresh deals at the first of these chances, and stands without them at the second.
SUGGESTS, STANDS = 0.05, 0.01
# A check is about as large if it keeps this much of the gap.
KEPT = 2 / 3
# A plain figure has stayed put if it is within so many points, for a share, or so much of itself.
SAME_SHARE, SAME_SIZE = 0.1, 0.25


class Grade(StrEnum):
    FIRM = "firm"
    LIKELY = "likely"
    DEPENDS = "depends"
    UNKNOWN = "unknown"


class Outcome(StrEnum):
    """From the best to the worst."""

    HOLDS = "holds"
    TOO_SMALL = "too few games to say"
    SHIFTS = "shifts"
    GROWS = "grows"
    SHRINKS = "shrinks"
    REVERSES = "reverses"


def sureness(finding: Finding, bound: float | None = None) -> float:
    """How many standard errors it lies above a bound, which by default is its reference."""
    if finding.low is None or finding.high is None or finding.n < FEWEST_GAMES:
        return 0.0
    off = finding.gap if bound is None else finding.estimate - bound
    # A few shaken decks get no verdict, but their interval allows for how few they are.
    if bound is None and finding.chance is not None and not finding.metric.endswith(SHAKEN):
        return math.copysign(-NORMAL.inv_cdf(max(finding.chance, 1e-300) / 2), off)
    reach = finding.estimate - finding.low if off > 0 else finding.high - finding.estimate
    return Z * off / max(reach, 1e-9)


def needed(chance: float, among: int) -> float:
    """The standard errors at which the surest of so many figures has this chance of being luck."""
    return -NORMAL.inv_cdf(chance / 2 / max(among, 1))


def is_even(finding: Finding) -> bool:
    """Whether its whole interval lies within the margin of its reference."""
    if finding.low is None or finding.margin is None or finding.n < FEWEST_GAMES:
        return False
    return max(abs(end - (finding.reference or 0)) for end in finding.ends) <= finding.margin


def tolerance(finding: Finding) -> float:
    return SAME_SHARE if is_share(finding) else max(SAME_SIZE * abs(finding.estimate), 0.01)


def is_known(finding: Finding) -> bool:
    """Whether a plain figure's interval is narrow enough to act on."""
    low, high = finding.ends
    return finding.n >= FEWEST_GAMES and high - low <= 2 * tolerance(finding)


@dataclass(frozen=True)
class Check:
    label: str
    """`fresh`, `shaken`, or `bot` or `line-up` and a name."""
    finding: Finding
    outcome: Outcome


@dataclass(frozen=True)
class Claim:
    """That a finding is off its reference to one `side`. With no side, that it is within the margin
    of its reference, or if it has none, about as measured."""

    finding: Finding
    side: int = 0
    picked: bool = False
    """Whether it was chosen for being the largest of many."""
    beyond: float = 0.0
    """How far off it must be, for the answer's words to be true."""

    @property
    def strength(self) -> float:
        """In standard errors."""
        own = self.finding
        if self.side:
            return abs(sureness(own, self.side * self.beyond if self.beyond else None))
        room = tolerance(own) if own.reference is None else (own.margin or 0) - own.distance
        return 2 * Z * room / max(own.ends[1] - own.ends[0], 1e-9)

    def _directed(self, check: Finding, usual: Finding, among: int) -> Outcome:
        lean, size = self.side * sureness(check), self.side * check.gap
        if -lean >= needed(SUGGESTS, among) and not is_even(check):
            return Outcome.REVERSES
        if size >= max(KEPT * usual.distance, self.beyond):
            if KEPT * size > usual.distance and self.side * sureness(check.less(usual)) >= Z:
                return Outcome.GROWS
            return Outcome.HOLDS if lean >= Z else Outcome.TOO_SMALL
        is_smaller = self.side * sureness(usual.less(check)) >= Z
        return Outcome.SHRINKS if is_smaller else Outcome.TOO_SMALL

    def outcome(self, check: Finding, usual: Finding, among: int) -> Outcome:
        """`usual` is the figure that the check is set against, and `among` counts the checks."""
        if self.side:
            return self._directed(check, usual, among)
        if self.finding.reference is not None:
            margin = check.margin or 0
            edge = (check.reference or 0) + math.copysign(margin, check.gap)
            if check.distance > margin and abs(sureness(check, edge)) >= needed(SUGGESTS, among):
                return Outcome.REVERSES
            return Outcome.HOLDS if is_even(check) else Outcome.TOO_SMALL
        if (moved := check.less(usual)).distance > tolerance(usual):
            return Outcome.SHIFTS if abs(sureness(moved)) >= Z else Outcome.TOO_SMALL
        return Outcome.HOLDS if is_known(check) else Outcome.TOO_SMALL


class Judge:
    """Says which gaps may be stated. While `scouting`, it says which are worth fresh deals."""

    def __init__(self, evidence: Evidence, scouting: bool = False) -> None:
        self.evidence, self.scouting = evidence, scouting

    def fresh(self, finding: Finding) -> Finding | None:
        fresh = self.evidence.repeats(finding).get(FRESH)
        return fresh if fresh and fresh.n >= FEWEST_GAMES else None

    def suggested(self, finding: Finding, among: int = 1) -> int:
        """The side that the study's own deals point to, among so many figures, or else 0."""
        lean = sureness(finding)
        is_off = abs(lean) >= needed(SUGGESTS, among) and not is_even(finding)
        return int(math.copysign(is_off, lean))

    def _borne_out(self, finding: Finding, among: int) -> int:
        """Fresh deals may show by themselves what the first did not. One in 20 gives a hint."""
        fresh = self.fresh(finding) if finding.gap else None
        side, among = (
            int(math.copysign(1, finding.gap)),
            round(among * SUGGESTS) if self.suggested(finding) else among,
        )
        return side * bool(
            fresh and not is_even(fresh) and side * sureness(fresh) >= needed(STANDS, among)
        )

    def side(self, finding: Finding, among: int = 1) -> int:
        """The same, unless it is a weak and unconfirmed sign, or fresh deals speak against it."""
        side = self.suggested(finding, among)
        if self.scouting:
            return side
        if not side:
            return self._borne_out(finding, among)
        if (fresh := self.fresh(finding)) is None:
            return side * (abs(sureness(finding)) >= needed(STANDS, among))
        # The two runs of deals together, with the first allowing for the pick.
        first = abs(sureness(finding)) - needed(1.0, among)
        again = side * sureness(fresh)
        return side * (
            again >= Z or (again >= 1 and (first + again) / math.sqrt(2) >= needed(STANDS, 1))
        )

    def sides(self, findings: Sequence[Finding], among: int = 0) -> list[int]:
        """Once a gap is shown to lie one way, others that way need only their own intervals."""
        shown = {self.side(finding, among or len(findings)) for finding in findings}
        own = (self.side(finding) for finding in findings)
        return [side if side in shown else 0 for side in own]

    def stated(self, claim: Claim) -> Finding:
        """What was picked as the largest is lucky, so its figure comes from the fresh deals."""
        return (self.fresh(claim.finding) if claim.picked else None) or claim.finding

    def checks(self, claims: Sequence[Claim]) -> list[tuple[Claim, Check]]:
        repeats = [(c, *pair) for c in claims for pair in self.evidence.repeats(c.finding).items()]
        mixed = [
            (c, *pair)
            for c in claims
            if c.side
            for pair in self.evidence.in_mixed_lineups(c.finding).items()
        ]
        # Other ways of playing may well move a figure, so they count only if they reverse it.
        repeats += [
            one
            for one in mixed
            if one[0].outcome(one[2], one[0].finding, len(repeats) + len(mixed)) is Outcome.REVERSES
        ]
        return [
            (claim, Check(label, again, claim.outcome(again, usual, len(repeats))))
            for claim, label, again in repeats
            for usual in [self.stated(claim)]
        ]

    def reversals(self, findings: Iterable[Finding], side: int) -> list[tuple[Claim, Check]]:
        """Checks that clearly go against a side, at tables where the study itself shows no gap."""
        found = self.checks([Claim(finding, side) for finding in findings])
        return [pair for pair in found if pair[1].outcome is Outcome.REVERSES]


def grade(claims: Sequence[Claim], checks: Sequence[tuple[Claim, Check]]) -> Grade:
    outcomes = {check.outcome for _, check in checks}
    if not claims:
        return Grade.UNKNOWN
    if Outcome.REVERSES in outcomes:
        return Grade.DEPENDS
    confirmed = {claim for claim, check in checks if check.label == FRESH}
    is_firm = outcomes == {Outcome.HOLDS} and confirmed >= set(claims)
    return Grade.FIRM if is_firm else Grade.LIKELY
