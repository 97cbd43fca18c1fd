"""An answer: a claim in words, with its grade, its checks, its chart and its next step."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from evenhand.answers import wording
from evenhand.answers.claims import Check, Claim, Grade, Judge, Outcome, grade
from evenhand.answers.evidence import Evidence, Finding
from evenhand.answers.outline import Plot, Step
from evenhand.answers.wording import capital, figure, listed, named
from evenhand.footer import FRESH, Said
from evenhand.record import SHAKEN

WEAKER = ("novice", "casual", "random")
CAVEATS = {
    Outcome.REVERSES: "reverses",
    Outcome.SHRINKS: "is less marked",
    Outcome.SHIFTS: "differs",
    Outcome.TOO_SMALL: "may be less marked",
    Outcome.GROWS: "is more marked",
}
SMALL_SAMPLE = 100
MOST_FIGURES_TOLD = 6


@dataclass(frozen=True)
class Table:
    title: str
    caption: str
    headings: Sequence[str]
    rows: Sequence[Sequence[str]]


@dataclass
class Answer:
    question: str
    text: str
    claims: Sequence[Claim] = ()
    """With none, the games were too few to say."""
    detail: str = ""
    """The figures behind it."""
    plot: Plot | None = None
    tables: Sequence[Table] = ()
    step: Step | None = None
    unsettled: Sequence[Finding] = ()
    """What more games would settle."""
    watched: Sequence[Claim] = ()
    """What it does not assert, but would have measured again."""
    depends: bool = False
    """Whether the study's own tables disagree."""
    checks: list[tuple[Claim, Check]] = field(default_factory=list)
    grade: Grade = Grade.UNKNOWN
    opens: bool = False
    is_caution: bool = False
    """Whether it bears on every other answer, and so must be at the top."""
    note: str = ""
    """What a reader should bear in mind."""

    @property
    def variants(self) -> list[str]:
        """Those that it speaks of."""
        found = [claim.finding for claim in self.claims] or self.unsettled
        return list(dict.fromkeys(name for f in found for name in (f.variant, f.against) if name))

    @property
    def said(self) -> Said:
        advice, lines = (str(self.step), self.step.yaml) if self.step else (None, None)
        detail = f"{self.note} {self.detail}".strip()
        return Said(self.question, self.text, self.grade.value, advice, lines, detail, self.opens)


def check_name(label: str) -> str:
    if label in (FRESH, SHAKEN):
        return "on fresh deals" if label == FRESH else "with other placeholder values"
    if label.startswith("line-up "):
        return f"in the line-up {named(label.removeprefix('line-up '))}"
    return f"with {named(label.removeprefix('bot '))} bots"


def _check_names(labels: Sequence[str], run: Sequence[str]) -> str:
    weaker = [label for label in run if label.removeprefix("bot ") in WEAKER]
    names = [check_name(label) for label in labels]
    if weaker and set(weaker) <= set(labels):
        names = ["with weaker bots", *(check_name(one) for one in labels if one not in weaker)]
    return listed(names, "or")


def _caveats(evidence: Evidence, answer: Answer) -> Iterator[str]:
    """The worst that the checks found."""
    run = list(dict.fromkeys(check.label for _, check in answer.checks))
    whole = {claim.finding for claim in answer.claims}
    for outcome, words in CAVEATS.items():
        found = [(claim, check) for claim, check in answer.checks if check.outcome is outcome]
        if outcome is Outcome.TOO_SMALL:  # It is worth a word only if it found far less.
            found = [
                (c, k)
                for c, k in found
                if c.side and c.side * k.finding.gap < c.finding.distance / 2
            ]
        if found:
            names = _check_names(list(dict.fromkeys(check.label for _, check in found)), run)
            own = {claim.finding for claim, _ in found}
            if outcome is Outcome.REVERSES:
                is_part = len({f.key[:2] for f in own | whole}) > 1 and own != whole
                place = wording.scope(evidence, own) if is_part else ""
                words = words if found[0][0].side else "is not so"
                yield f"But {names} it {words}{f', {place}' if place else ''}."
            else:
                yield f"{'Some of this' if own != whole else 'This'} {words} {names}."
            return


def _by_skill(finding: Finding) -> Plot:
    """What reverses is best seen beside its reversal."""
    parts = (capital(wording.plain(finding.note.base)), wording.subject_name(finding))
    what = ": ".join(filter(None, parts))
    against = f" less {finding.against}" * (finding.reference == 0 and bool(finding.against))
    return Plot(
        metric=[finding.metric, f"{finding.metric}_at_skill"],
        title=f"{what}{against}, with each kind of bot",
        subjects=[finding.series] if finding.series else [],
        rows="bot",
    )


def graded(judge: Judge, answer: Answer) -> Answer:
    answer.checks += judge.checks(answer.claims)
    answer.grade = Grade.DEPENDS if answer.depends else grade(answer.claims, answer.checks)
    if answer.grade is Grade.DEPENDS and (found := re.match(r"(Yes|No)\b[:,.] ?", answer.text)):
        answer.text = f"It depends. {capital(answer.text[found.end() :])}"
    fewest = min((claim.finding.n for claim in answer.claims), default=SMALL_SAMPLE)
    small = [f"That is from {wording.counted(fewest, 'game')}."] * (fewest < SMALL_SAMPLE)
    answer.text = " ".join([answer.text, *small, *_caveats(judge.evidence, answer)])
    if any(claim.picked and not judge.fresh(claim.finding) for claim in answer.claims):
        answer.note += " This was picked from many and not measured again, so it may be too large."
    elif fresh_words(judge, [*answer.claims, *answer.watched]) and any(
        c.picked for c in answer.claims
    ):
        answer.note += " The answer's figures are from fresh deals, and the chart's from the first."
    for claim, check in answer.checks:
        if (
            check.outcome is Outcome.REVERSES
            and check.finding.metric.endswith("_at_skill")
            and not claim.finding.parts
        ):
            answer.plot = _by_skill(claim.finding)
    answer.detail, answer.note = answer.detail.strip(), answer.note.strip()
    return answer


def fresh_words(judge: Judge, claims: Sequence[Claim]) -> str:
    """To follow figures that `Judge.stated` gave."""
    return "on fresh deals" * any(judge.stated(claim) is not claim.finding for claim in claims)


def told(
    evidence: Evidence,
    findings: Sequence[Finding],
    names: dict[str, str] | None = None,
    metrics: bool = False,
) -> str:
    """Each with its table, its interval and its games."""

    def one(finding: Finding) -> str:
        subject = (names or {}).get(finding.series or "") or wording.full_subject(finding)
        place = wording.scope(evidence, [finding])
        what = wording.plain(finding.note.base) * metrics
        label = ", ".join(part for part in (what, subject, place) if part)
        return f"{capital(label)}: {figure(finding)}." if label else f"{figure(finding)}."

    rest = len(findings) - MOST_FIGURES_TOLD
    more = [f"The chart's figures hold {rest} more."] * (rest > 0)
    return " ".join([*map(one, findings[:MOST_FIGURES_TOLD]), *more])
