"""The opening answers that suit any game."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from evenhand.engine.state import STALLED
from evenhand.engine.switches import show
from evenhand.footer import STALLED_GAME
from evenhand.pages.evidence import Evidence, Finding
from evenhand.pages.parts import Answer
from evenhand.pages.provenance import variant_changes
from evenhand.pages.wording import (
    amount,
    capital,
    counted,
    figure,
    listed,
    named,
    seat_name,
    to_settle,
    where,
)

MOST_VARIANT_ANSWERS = 3
CANNOT_TELL = "We cannot tell."
# The metrics that set a variant against the baseline: a name, and words for more and for less.
COMPARED = {
    "loss_rate": ("Loss rate", "is lost more often", "is lost less often"),
    "winning_margin": ("Winning margin", "is won by more", "is closer"),
    "game_length": ("Length", "lasts longer", "is shorter"),
    "score": ("Score", "scores higher", "scores lower"),
}


def furthest(findings: Sequence[Finding]) -> Finding:
    """The finding furthest from its reference, among those with a clear verdict if any has one."""
    return max(findings, key=lambda finding: (finding.is_clear, finding.distance))


def highest(findings: Iterable[Finding]) -> Finding:
    return max(findings, key=lambda finding: finding.estimate)


def lowest(findings: Iterable[Finding]) -> Finding:
    return min(findings, key=lambda finding: finding.estimate)


def all_even(findings: Sequence[Finding]) -> bool:
    return all(finding.verdict == "even" for finding in findings)


def fair_share(finding: Finding) -> str:
    return f"{round(100 * (finding.reference or 0), 1):g}%"


def by_direction(
    question: str,
    found: Sequence[Finding],
    detail: str,
    *,
    low: str,
    high: str,
    both: str,
    even: str,
) -> Answer:
    """Its verdict goes by the way that the clear findings point. `{scope}` says how many do."""
    most, verdicts = furthest(found), {finding.verdict for finding in found}
    if not most.is_clear:
        verdict = even if all_even(found) else CANNOT_TELL
        return Answer(question, verdict, detail + to_settle(found), most)
    verdict = both if {"high", "low"} <= verdicts else low if most.verdict == "low" else high
    scope = "wherever we looked" if len(verdicts) == 1 else "at some tables"
    return Answer(question, verdict.format(scope=scope), detail, most)


def wins_without(evidence: Evidence, kind: str) -> list[Finding]:
    """The shares of a bot that is barred from a kind of action, and from no other.

    They show what the action is worth, as those who merely choose to do without it cannot.
    """
    barred = [bot.name for bot in evidence.record.bots.values() if bot.never == [kind]]
    return evidence.select("bot_win_share", series=barred[:1]).rows


def _variants_named(names: Sequence[str]) -> str:
    few = len(names) <= MOST_VARIANT_ANSWERS
    return listed(map(named, names)) if few else counted(len(names), "variant")


def _is_within_margin(finding: Finding) -> bool:
    """Enough games make any gap clear, however small."""
    low, high, fair, margin = finding.low, finding.high, finding.reference, finding.margin
    if low is None or high is None or fair is None or margin is None:
        return False
    return fair - margin <= low and high <= fair + margin


def seats(evidence: Evidence) -> Answer | None:
    found = evidence.select("seat_win_share", lineup=evidence.main_lineup).rows
    if not found:
        return None
    worst = furthest(found)
    detail = (
        f"{capital(where(evidence, worst))}, the {seat_name(worst.series)} wins {figure(worst)}, "
        f"where {fair_share(worst)} is fair."
    )
    question, margin = "Does a seat have an edge?", f"{100 * evidence.record.margin:g}"
    if not worst.is_clear:
        detail += " No seat is further from fair."
        if all_even(found):
            return Answer(
                question, f"No: every seat is within {margin} points of fair.", detail, worst
            )
        return Answer(question, CANNOT_TELL, detail + to_settle(found), worst)
    if all(_is_within_margin(finding) for finding in found):
        verdict = f"Only a slight one: every seat is within {margin} points of fair."
        return Answer(question, verdict, detail, worst)
    if len(evidence.variants) > 1:
        uneven = list(dict.fromkeys(finding.variant for finding in found if finding.is_clear))
        verdict = f"Yes, under {_variants_named(uneven)}."
        unsure = [f.variant for f in found if f.verdict == "unclear" and f.variant not in uneven]
        if unsure := list(dict.fromkeys(unsure)):
            verdict += f" Under {_variants_named(unsure)} we cannot tell."
        return Answer(question, verdict, f"{detail} That is the largest clear gap.", worst)
    return Answer(question, "Yes.", detail, worst)


def bots(evidence: Evidence) -> Answer | None:
    found = evidence.select("bot_win_share").rows
    if not found:
        return None
    worst = furthest(found)
    table = [
        f
        for f in found
        if (f.variant, f.players, f.lineup) == (worst.variant, worst.players, worst.lineup)
    ]
    best = highest(table)
    last = lowest([finding for finding in table if finding is not best] or table)
    detail = (
        f"The widest gap is in the line-up {named(best.lineup)}, {where(evidence, best)}. "
        f"There a seat of {named(best.series)} wins {figure(best)}, and one of "
        f"{named(last.series)} {figure(last)}."
    )
    question = "Does one way of playing win more?"
    if worst.is_clear:
        return Answer(
            question, f"Yes: {named(best.series)} beats {named(last.series)}.", detail, best
        )
    if all_even(found):
        return Answer(question, "No: the bots are evenly matched.", detail, best)
    return Answer(question, CANNOT_TELL, detail + to_settle(found), best)


def losses(evidence: Evidence) -> Answer | None:
    found = evidence.select("loss_rate", lineup=evidence.main_lineup).rows
    if not found:
        return None
    least, most = lowest(found), highest(found)
    detail = f"{capital(where(evidence, most))} the team loses {figure(most)}."
    verdict = f"About {most.estimate:.0%} of the time."
    if least is not most:
        detail += f" {capital(where(evidence, least))} it loses {figure(least)}."
        verdict = f"From {least.estimate:.0%} to {most.estimate:.0%} of the time."
    return Answer("How often is the game lost?", verdict, detail, most)


def variant(evidence: Evidence, name: str) -> Answer:
    """What a variant changes, at the player count where each thing changes most."""
    question = f"What does {named(name)} change from {named(evidence.variants[0])}?"
    changes, mixed, details, tested, clear = [], [], [], [], []
    words = COMPARED | {"seat_win_share": ("", "", "")}
    for metric, (title, more, less) in words.items():
        found = evidence.select(f"{metric}_vs_baseline", variant=name, lineup=evidence.main_lineup)
        tested += found.rows
        if found and (most := furthest(found.rows)).is_clear:
            clear.append(most)
            both_ways = len({f.verdict for f in found if f.is_clear}) > 1
            if not title:
                changes.append("shifts the seats' chances")
                title = f"The {seat_name(most.series)}'s share"
            elif both_ways:
                mixed.append(title.lower())
            else:
                changes.append(more if most.verdict == "high" else less)
            details.append(f"{title} {where(evidence, most, variant=False)}: {figure(most)}.")
    if details:
        verdicts = [f"The game {listed(changes)}."] if changes else []
        verdicts += [f"The change in {listed(mixed)} depends on the player count."] if mixed else []
        return Answer(question, " ".join(verdicts), " ".join(details), clear[0])
    headline = [f for f in tested if f.note.unit == "share"]
    most = furthest(headline)
    what = f"the {seat_name(most.series)}'s share" if most.series else "the loss rate"
    detail = f"The largest shift in {what} is {figure(most)}, {where(evidence, most, False)}."
    if evidence.record.variant(name).difference and not any(f.estimate for f in tested):
        detail = "Check that the changed code is used, and that play ever reaches it."
        return Answer(question, "Nothing at all: no figure moved.", detail, most)
    if all_even(tested):
        return Answer(
            question, "Nothing that matters to the result, length or scores.", detail, most
        )
    return Answer(question, "We cannot tell it apart.", detail + to_settle(headline), most)


def variants(evidence: Evidence) -> Iterator[Answer]:
    """With many variants, those whose headline figures move furthest."""

    def compared(name: str) -> list[Finding]:
        metrics = ["loss_rate_vs_baseline", "seat_win_share_vs_baseline"]
        return evidence.select(metrics, variant=name, lineup=evidence.main_lineup).rows

    def shift(name: str) -> float:
        return furthest(compared(name)).distance

    others = [name for name in evidence.variants[1:] if compared(name)]
    chosen = sorted(others, key=shift, reverse=True)[:MOST_VARIANT_ANSWERS]
    baseline, changes = evidence.record.variants[0], variant_changes(evidence.record)
    for name in (name for name in others if name in chosen):
        answer = variant(evidence, name)
        if (own := evidence.record.variant(name)).tables != baseline.tables or own.difference:
            shared = [f"{switch}: {show(value)}" for switch, value in baseline.rules.items()]
            edits = [change for change in changes[name] if change not in shared]
            edited = f"The edit is {'; '.join(edits[:MOST_VARIANT_ANSWERS])}"
            more = ", and more" * (len(edits) > MOST_VARIANT_ANSWERS)
            answer = replace(answer, detail=f"{edited}{more}. {answer.detail}", leads=True)
        yield answer


def stalls(evidence: Evidence) -> Answer | None:
    found = [f for f in evidence.whole.select("ending_share", series=STALLED) if f.estimate]
    if not found:
        return None
    most, cells = highest(found), evidence.record.cells
    place = where(evidence.whole, most)
    if len(evidence.lineups) > 1:
        place += f", in the line-up {named(most.lineup)}"
    detail = f"{capital(place)}, the share is {figure(most)}. "
    if len(cells) > 1:
        elsewhere = (
            "No game stalled anywhere else. " if len(found) == 1 else "That is the highest. "
        )
        detail += elsewhere
    detail += "A stalled game is stopped, and is won or lost as it stands."
    for example in (e for e in evidence.footer.examples if e.label == STALLED_GAME):
        detail += f" To watch one: evenhand replay {example.game_id}"
    share = f"{'up to ' * (len(cells) > 1)}{amount(most)}"
    return Answer("Does the game always end?", f"No: {share} of games stall.", detail, leads=True)


def usual_answers(evidence: Evidence) -> list[Answer | None]:
    return [*variants(evidence), losses(evidence), seats(evidence), bots(evidence)]
