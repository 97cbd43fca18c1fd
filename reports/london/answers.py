"""What a London report opens with."""

from __future__ import annotations

from dataclasses import replace

from evenhand.pages import answers as usual
from evenhand.pages.answers import by_direction, fair_share, furthest, highest, wins_without
from evenhand.pages.evidence import Evidence, Finding
from evenhand.pages.parts import Answer
from evenhand.pages.wording import capital, figure, listed, named, number, where

SOURCES = {
    "hand": "cards in hand",
    "loans": "loans",
    "stacks": "stacks",
    "borough": "boroughs",
    "card": "city cards",
    "final_hand": "the final hand",
    "relative": "relative scoring",
}
MOST_VARIANTS_TOLD = 2


def _at_the_fullest_table(evidence: Evidence, metric: str) -> list[Finding]:
    variants = evidence.variants[:MOST_VARIANTS_TOLD]
    return evidence.main(metric, players=evidence.players[-1], variant=variants).rows


def growth(evidence: Evidence) -> Answer | None:
    held = _at_the_fullest_table(evidence, "closing_poverty")
    costs = _at_the_fullest_table(evidence, "poverty_penalty")
    gains = _at_the_fullest_table(evidence, "poverty_gained")
    if not held:
        return None
    details, sources = [], []
    for poverty, cost in zip(held, costs, strict=True):
        details.append(
            f"{capital(where(evidence, poverty))}, a player ends on {figure(poverty)}, "
            f"and loses {figure(cost)} to it."
        )
        own = [gain for gain in gains if gain.variant == poverty.variant]
        sources += [SOURCES[str(highest(own).series)]] if own else []
    under = [f" under {named(f.variant)}" * (len(held) > 1) for f in held]
    amounts = listed(f"{number(f, f.estimate)}{text}" for f, text in zip(held, under, strict=True))
    verdict = f"Poverty ends at {amounts}."
    if len(set(sources)) == 1:
        verdict += f" The largest source is {sources[0]}."
    elif sources:
        verdict += f" The largest sources are {listed(sources)}, in that order."
    return Answer("How much poverty builds up?", verdict, " ".join(details), held[0])


def winning(evidence: Evidence) -> Answer | None:
    found = evidence.select("closing_poverty_by_result_contrast", lineup=evidence.main_lineup).rows
    if not found:
        return None
    most = furthest(found)
    detail = f"The gap from the rest is widest {where(evidence, most)}: {figure(most)}."
    poorest = evidence.one(
        "win_by_poverty_rank",
        variant=most.variant,
        players=most.players or 0,
        series="most poverty",
    )
    if poorest:
        detail += f" There the player with the most poverty wins {figure(poorest)}."
    return by_direction(
        "Do winners hold less poverty?",
        found,
        detail,
        low="Yes, {scope}.",
        high="No: more, {scope}.",
        both="It depends on the rules and the player count.",
        even="No.",
    )


def loans(evidence: Evidence) -> Answer | None:
    found = wins_without(evidence, "loan")
    if not found:
        return None
    most, least = furthest(found), min(found, key=lambda finding: finding.distance)
    detail = (
        f"{capital(where(evidence, most))}, a player who never borrows wins {figure(most)}, "
        f"where {fair_share(most)} is fair."
    )
    if least is not most:
        gap = f"{figure(least)} against {fair_share(least)}"
        detail += f" The gap is least {where(evidence, least)}: {gap}."
    return by_direction(
        "Do loans pay?",
        found,
        detail,
        low="Yes, {scope}.",
        high="No: they cost wins {scope}.",
        both="At some tables they do, and at others they cost.",
        even="They make no difference.",
    )


def answers(evidence: Evidence) -> list[Answer | None]:
    borrowing = loans(evidence)
    # A study that only sets one rulebook against the other is about poverty.
    switched = {name for variant in evidence.record.variants for name in variant.rules}
    changes = [
        replace(a, leads=a.leads or switched != {"preset"}) for a in usual.variants(evidence)
    ]
    return [
        growth(evidence),
        winning(evidence),
        borrowing or usual.bots(evidence),
        usual.seats(evidence),
        *changes,
    ]
