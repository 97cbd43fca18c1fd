"""Whether a finding survives other levels of skill, and shaken copies of the placeholders."""

from __future__ import annotations

from collections.abc import Sequence

from evenhand.pages.charts import Charts
from evenhand.pages.evidence import Evidence, Finding, Selection
from evenhand.pages.parts import Answer, Chart, Section
from evenhand.pages.sections import DOTS
from evenhand.pages.wording import amount, capital, figure, listed, named, number, plain, where
from evenhand.record import SHAKEN


def _same(evidence: Evidence, finding: Finding, *suffixes: str) -> Selection:
    """The rows that repeat this finding, under the metrics with these endings."""
    labels = {
        name: getattr(finding, name)
        for name in ("variant", "players", "lineup", "series", "step", "against")
    }
    metrics = [f"{finding.metric}{suffix}" for suffix in suffixes]
    return evidence.select(metrics, 0, **{k: v for k, v in labels.items() if v is not None})


def _level(finding: Finding, main: Finding) -> str:
    return (finding.subject or "").removeprefix(f"{main.subject}, " if main.subject else "")


def _side(finding: Finding) -> int:
    """+1 or -1 if the interval lies wholly above or below the reference, and 0 otherwise."""
    reference = finding.reference or 0.0
    if finding.low is None or finding.high is None:
        return 0
    return (finding.low > reference) - (finding.high < reference)


def _by_skill(main: Finding, levels: Sequence[Finding]) -> str:
    def names(found: Sequence[Finding]) -> str:
        return listed(named(_level(finding, main)) for finding in found)

    if main.reference is None:
        others = listed(f"{figure(level)} with {names([level])}" for level in levels)
        return f"The {amount(main)} becomes {others}."
    if not main.is_clear:
        shown = [finding for finding in levels if finding.is_clear]
        if shown:
            return f"There is a clear gap with {names(shown)}."
        return f"No clear gap shows with {names(levels)}."
    agree, reverse, silent = (
        [f for f in levels if _side(f) == n * _side(main)] for n in (1, -1, 0)
    )
    if len(agree) == len(levels):
        return (
            f"It holds at {'both' if len(levels) == 1 else f'all {len(levels) + 1}'} skill levels."
        )
    words = [f"holds with {names(agree)}"] if agree else []
    words += [f"does not hold with {names(reverse)}, where it is reversed"] if reverse else []
    words += [f"is not confirmed with {names(silent)}"] if silent else []
    return f"It {listed(words)}."


def _by_deck(evidence: Evidence, main: Finding, mean: Finding) -> str:
    decks = sum(experiment.kind == SHAKEN for experiment in evidence.record.experiments)
    if main.reference is None:
        low, high = (
            _same(evidence, main, f"_shaken_{end}").rows[0] for end in ("lowest", "highest")
        )
        span = f"{number(low, low.estimate)} to {amount(high)}"
        return f"In {decks} shaken decks, the {amount(main)} runs from {span}."
    if not main.is_clear:
        if mean.is_clear:
            return f"Over {decks} shaken decks there is a clear gap: {figure(mean)}."
        return f"No clear gap shows over {decks} shaken decks."
    agreeing = round(_same(evidence, main, "_shaken_agreeing").rows[0].estimate * decks)
    verdict = {1: "It holds", -1: "It does not hold", 0: "We cannot tell whether it holds"}
    return (
        f"{verdict[_side(mean) * _side(main)]} when the placeholders are shaken: {agreeing} of "
        f"{decks} shaken decks lean the same way, and they average {figure(mean)}, against "
        f"{number(main, main.estimate)} here."
    )


def remark(evidence: Evidence, main: Finding | None) -> str:
    """Sentences on whether an answer's chief finding survives. Empty if it was not repeated."""
    if main is None:
        return ""
    levels, decks = _same(evidence, main, "_at_skill").rows, _same(evidence, main, "_shaken").rows
    sentences = [_by_skill(main, levels)] if levels else []
    return " ".join(sentences + [_by_deck(evidence, main, mean) for mean in decks[:1]])


def _chart(evidence: Evidence, charts: Charts, answer: Answer) -> Chart | None:
    main = answer.finding
    if main is None or len(found := _same(evidence, main, "", "_at_skill", "_shaken")) < 2:
        return None

    def row(finding: Finding) -> str:
        if finding.metric.endswith("_at_skill"):
            return f"With {_level(finding, main)}"
        return "Shaken decks" if finding.metric.endswith("_shaken") else "As studied"

    subject = f", for {named(main.subject)}" if main.subject else ""
    return charts.dots(
        found,
        answer.question,
        f"{capital(plain(main.metric))}{subject}, {where(evidence, main)}. {DOTS}",
        axis=capital(main.note.unit or "value"),
        rows=row,
        panels=(),
    )


def section(evidence: Evidence, charts: Charts, answers: Sequence[Answer]) -> Section:
    return Section(
        "Do the answers survive?",
        "Our bots are not people and our placeholders are not the real components, so the chief "
        "figure of each answer is measured again: with other bots in place of standard (casual "
        "lies half-way between it and novice), and on "
        "copies of the components in which every placeholder number is shaken by about a fifth.",
        [_chart(evidence, charts, answer) for answer in answers],
    )
