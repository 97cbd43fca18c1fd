"""What each rule of the expansion contributes, from the variants that switch it alone off."""

from __future__ import annotations

from evenhand.pages.answers import CANNOT_TELL, all_even, furthest
from evenhand.pages.charts import Charts, by_players
from evenhand.pages.evidence import Evidence, Finding, Selection
from evenhand.pages.parts import Answer, Chart, Section
from evenhand.pages.sections import ARROWS, DOTS
from evenhand.pages.wording import capital, figure, listed, named, where

from .variants import rules_off

PLAY = {
    "score": "A player's score, in points",
    "tiles_resolved": "Tiles resolved in a game",
    "contested_votes": "Contested votes, in percentage points",
    "deadlocked_votes": "Deadlocked votes, in percentage points",
}
FAIRNESS = {
    "relative_margin": "Margin relative to score, in percentage points",
    "leader_wins": "Wins by the round 6 leader, in percentage points",
}
MEANINGS = {
    "seat_win_share": "the seats",
    "relative_margin": "closeness",
    "leader_wins": "runaway leaders",
}


def _changes(evidence: Evidence, *metrics: str) -> Selection:
    names = [f"{metric}_vs_baseline" for metric in metrics]
    return evidence.main(names, variant=list(rules_off(evidence)))


def answer(evidence: Evidence) -> Answer | None:
    rules = rules_off(evidence)
    if not rules:
        return None
    scores = _changes(evidence, "score").rows
    most = furthest(scores)
    if most.is_clear:
        verdict = f"The one that moves scores most: {rules[most.variant]}."
    else:
        verdict = "None moves scores much." if all_even(scores) else CANNOT_TELL
    detail = (
        f"With {rules[most.variant]} off, a player's score changes by {figure(most)}, "
        f"{where(evidence, most, variant=False)}."
    )
    unmoved = []
    for metric, meaning in MEANINGS.items():
        found = _changes(evidence, metric)
        if movers := list(dict.fromkeys(rules[f.variant] for f in found if f.is_clear)):
            detail += f" For {meaning}, there is a clear effect from {listed(movers)}."
        elif found:
            unmoved.append(meaning)
    if unmoved:
        detail += (
            f" No rule alone clearly moves {listed(unmoved, 'or')}; a small effect could hide."
        )
    return Answer("What does each rule contribute?", verdict, detail, most)


def section(evidence: Evidence, charts: Charts) -> Section:
    rules = rules_off(evidence)

    def rule(finding: Finding) -> str:
        return capital(rules[finding.variant])

    def chart(measures: dict[str, str], title: str, caption: str) -> Chart | None:
        def measure(finding: Finding) -> str:
            return measures[finding.metric.removesuffix("_vs_baseline")]

        found = _changes(evidence, *measures)
        order = [f"{metric}_vs_baseline" for metric in measures]
        return charts.dots(
            found,
            title,
            f"{caption} The dashed line is no change. {DOTS} {ARROWS}",
            axis="Change with the rule off",
            rows=rule,
            colour=lambda _: "rule off",
            panels=(measure, by_players),
            shared_axis=False,
            shown=sorted(found, key=lambda f: order.index(f.metric)),
        )

    baseline = evidence.variants[0]
    lead = (
        f"Each row is {named(baseline)} with one rule off, less {named(baseline)} itself. Rules "
        "act on each other, so the rows do not add up to the gap between the layouts. Cards and "
        "rewards that serve a rule stay in play without it, and are worth less."
    )
    if jumps := evidence.main("jump_rate", variant=baseline).rows:
        lead += (
            f" The rule that skips to the neutral wards comes into play in {figure(jumps[-1])} of "
            f"games {where(evidence, jumps[-1], variant=False)}."
        )
    return Section(
        "One rule off at a time",
        lead,
        [
            chart(
                FAIRNESS, "What it does to fairness", "To the right, the rule made games fairer."
            ),
            chart(PLAY, "What it does to play", "To the left, the rule added to the figure."),
        ],
    )
