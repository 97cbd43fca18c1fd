"""What a report on Guilds of London opens with."""

from __future__ import annotations

from evenhand.pages import answers as usual
from evenhand.pages.evidence import Evidence, Finding
from evenhand.pages.parts import Answer
from evenhand.pages.wording import capital, figure, listed, where

from . import contributions
from .fairness import Comparison, Fairer, Judgement, starting_ward
from .variants import layouts

RECOMMENDED_FOR = 5
RECONSTRUCTION = (
    "The base game under both layouts is our reconstruction, since the book covers only the "
    "expansion."
)


def summed_up(judgements: list[Judgement]) -> tuple[str, str]:
    """A verdict that names each meaning on which a layout wins, and a sentence on the others."""
    better, worse, same, unknown = (
        [one.meaning for one in judgements if one.fairer is fairer] for fairer in Fairer
    )
    if better and worse:
        verdict = (
            f"In part. Wards play does better on {listed(better)}, and worse on {listed(worse)}."
        )
    elif better:
        verdict = f"Yes, {'but only ' * (len(better) == 1)}on {listed(better)}."
    elif worse:
        verdict = f"No. Wards play does worse on {listed(worse)}, and clearly better on nothing."
    else:
        verdict = usual.CANNOT_TELL if unknown else "No: the layouts are about equally fair."
    rest = f"They are alike on {listed(same)}. " if same else ""
    rest += f"Neither layout is clearly ahead on {listed(unknown, 'or')}. " if unknown else ""
    return verdict, rest


def _decisive(judgements: list[Judgement]) -> Answer:
    clear = [one for one in judgements if one.fairer in (Fairer.WARDS, Fairer.STANDARD)]
    return (clear or judgements)[0].answer


def recommendation(comparison: Comparison) -> list[Answer]:
    """The verdict, and then a line for each meaning of fairer."""
    judgements = comparison.judgements()
    verdict, rest = summed_up(judgements)
    question = f"Is Wards play fairer than Standard Play with {comparison.players} players?"
    if comparison.players == RECOMMENDED_FOR:
        question = "Is the book right to recommend Wards play for five?"
    detail = f"{rest}A player scores {comparison.both('score')}. {RECONSTRUCTION}"
    # It rests on several findings, and each line below says whether its own survives.
    return [Answer(question, verdict, detail), *(one.answer for one in judgements)]


def smaller_table(comparison: Comparison) -> Answer:
    judgements = comparison.judgements()
    verdict, rest = summed_up(judgements)
    decisive = _decisive(judgements)
    question = f"Is Wards play fairer with {comparison.players} players?"
    return Answer(question, verdict, rest + decisive.detail, decisive.finding)


def _at_the_fullest_table(evidence: Evidence, metric: str) -> list[Finding]:
    """For the first variant that has the metric."""
    found = evidence.select(metric, lineup=evidence.main_lineup).rows
    own = [finding for finding in found if finding.variant == found[0].variant]
    most = max((finding.players or 0 for finding in own), default=0)
    return [finding for finding in own if finding.players == most]


def _described(
    evidence: Evidence, metric: str, question: str, what: str, verdict: str
) -> Answer | None:
    for found in _at_the_fullest_table(evidence, metric):
        detail = f"{capital(where(evidence, found))}, {what} {figure(found)}."
        return Answer(question, verdict.format(found.estimate), detail, found)
    return None


def one_layout(evidence: Evidence) -> list[Answer | None]:
    """The same four questions, for a study that does not set the layouts side by side."""
    dealt = _at_the_fullest_table(evidence, "starting_ward_win_share")
    wards = starting_ward(evidence, dealt[0].variant, dealt[0].players or 0) if dealt else None
    return [
        usual.seats(evidence),
        _described(
            evidence, "relative_margin", "How close is the finish?", "the winning margin is",
            "The runner-up is about {:.0%} short of the winner's score.",
        ),
        _described(
            evidence, "leader_wins", "Does an early leader run away?",
            "the leader after round 6 wins", "The early leader wins about {:.0%} of the time.",
        ),
        wards.answer if wards else None,
    ]  # fmt: skip


def answers(evidence: Evidence) -> list[Answer | None]:
    pair = layouts(evidence)
    if pair:
        *smaller, fullest = (Comparison(evidence, pair, count) for count in pair.players)
        opening: list[Answer | None] = [*recommendation(fullest), *map(smaller_table, smaller[-1:])]
    else:
        opening = one_layout(evidence)
    others = evidence.featuring([n for n in evidence.variants if not pair or n != pair.compared])
    rules_off = contributions.answer(evidence.whole)
    return [*opening, rules_off, *usual.variants(others), usual.bots(evidence)]
