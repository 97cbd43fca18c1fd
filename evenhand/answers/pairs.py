"""Answers which two components are worth more together than apart."""

from __future__ import annotations

from evenhand.answers import wording
from evenhand.answers.answer import Answer, told
from evenhand.answers.claims import Claim, Judge, sureness
from evenhand.answers.evidence import Evidence, Finding
from evenhand.answers.outline import Plot
from evenhand.answers.wording import counted, listed, sentence, short
from evenhand.engine.trials import AND

HINT, EFFECT, LEAD = "pair_hint", "pair_effect", "pair_lead"
MOST_TRIED, MOST_FOR_ONE = 5, 2
# In standard errors: a hint that is worth fresh deals.
WORTH_TRYING = 2.0


def likeliest_pairs(evidence: Evidence) -> list[tuple[Finding, list[str]]]:
    """At one table. Nothing is worth much without a game's staple, which must not fill the list."""
    names = {finding.series for finding in evidence.rows("component_take_rate")}
    picked: list[tuple[Finding, list[str]]] = []
    for hint in sorted(evidence.rows(HINT), key=lambda hint: -sureness(hint)):
        parts = (hint.series or "").split(AND)  # A name may hold a plus of its own.
        splits = ([AND.join(parts[:n]), AND.join(parts[n:])] for n in range(1, len(parts)))
        pair = next((two for two in splits if names.issuperset(two)), None)
        if (
            pair
            and sureness(hint) >= WORTH_TRYING
            and all(hint.key[:2] == one.key[:2] for one, _ in picked)
            and all(sum(name in two for _, two in picked) < MOST_FOR_ONE for name in pair)
        ):
            picked.append((hint, pair))
    return picked[:MOST_TRIED]


def together(judge: Judge) -> Answer | None:
    evidence = judge.evidence
    if not (found := sorted(evidence.rows(EFFECT), key=lambda finding: -finding.estimate)):
        return None
    title = "What each pair adds to the chance to win, beyond what the two add apart"
    answer = Answer("Are any two components worth more together?", "")
    answer.detail, answer.plot = (
        told(evidence, found),
        Plot(metric=[EFFECT], title=title, ranked=True),
    )
    answer.note = (
        "A first look picked these pairs, and the figures are from fresh deals. On each, one "
        "player was made to take both, either one, or neither. Two things that the bot leans on "
        "can gain with no rule between them."
    )
    # Near a sure loss, any two good things raise the chance more together. The lead has no floor.
    leads = {lead.series for lead in evidence.rows(LEAD) if lead.ends[0] > 0}
    if sure := [one for one in found if one.series in leads and judge.side(one, len(found)) > 0]:
        answer.claims = [Claim(finding, 1) for finding in sure]
        answer.text = sentence(
            f"Yes: {sure[0].series}", wording.scope(evidence, sure),
            f"add {short(sure[0])} points more to the chance to win together than apart",
        )  # fmt: skip
        answer.text += f" Others that gain: {listed(str(one.series) for one in sure[1:])}." * bool(
            sure[1:]
        )
    else:
        answer.text = f"None clearly, of the {counted(len(found), 'likeliest pair')}."
    return answer
