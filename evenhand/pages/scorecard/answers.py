"""All that is stored of a scorecard in words: its opening, and the tables `answers` and `scorecard`."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from evenhand.findings.evidence import grouped
from evenhand.findings.scorecard import measures as m
from evenhand.findings.scorecard.card import Scorecard, gravity
from evenhand.findings.scorecard.rows import Row, Verdict
from evenhand.footer import FRESH, PEOPLE, Footer, NextStep, Said, ScoreRow
from evenhand.pages import people, wording
from evenhand.pages.scorecard import headline, tables
from evenhand.pages.scorecard.sentences import alone, compared, name_of, placed

# A check is about as large if it keeps this much of the gap.
KEPT = 2 / 3
MOST_TOLD = 2


def by_question(card: Scorecard) -> dict[str, list[Row]]:
    return grouped(card.focus, lambda row: row.measure.ask)


def answer(card: Scorecard, rows: Sequence[Row]) -> tuple[Row, str]:
    """The most telling of a question's rows, and what they say."""
    told = [row for row in rows if row in card.told]
    told = sorted((row for row in told if row.fault), key=gravity) + [
        r for r in told if not r.fault
    ]
    if told[0].measure.ask == m.FAIR:
        told = [row for row in told if row.fault or row.measure.pick == "highest"] or told

    def sentence(row: Row) -> str:
        is_compared = card.rival and row.change and not (row.fault or row.measure.yes)
        text, place = (compared if is_compared else alone)(card, row), placed(card, row)
        if (
            not is_compared
            and card.evidence.all_variants[1:]
            and row.finding.variant in (card.variant, card.rival)
        ):
            place = ", ".join(
                filter(None, (wording.variant_name(card.evidence, row.finding.variant), place))
            )
        return f"{text[:-1]} (with {place})." if place else text

    return told[0], " ".join(map(sentence, told[:MOST_TOLD]))


def grade(card: Scorecard, row: Row) -> str:
    """For the table `answers`. A page gives the checks' own figures."""
    if row.verdict is Verdict.TOO_FEW:
        return "unknown"
    if card.reversals(row):
        return "depends"
    test = row.claim or row.finding
    checks = {key: check for key, check in card.checks(test).items() if key[0] != PEOPLE}
    holds = (
        test.side * one.gap >= KEPT * test.distance if test.side else not one.side
        for one in checks.values()
    )
    return "firm" if (FRESH, "") in checks and all(holds) else "likely"


def _said(card: Scorecard, steps: Sequence[NextStep]) -> Iterator[Said]:
    left = list(steps)
    parts = [(ask, *answer(card, rows), rows) for ask, rows in by_question(card).items()]
    opening = [
        (headline.question(card), lead, headline.headline(card), card.leading)
        for lead in card.leading[:1]
    ]
    for number, (ask, lead, text, rows) in enumerate([*opening, *parts]):
        step = next((one for one in left if not number or one.question in ("", ask)), None)
        left = [one for one in left if one is not step]
        figures = " ".join(f"{name_of(row)}: {wording.figure(row.finding)}." for row in rows)
        detail = f"{lead.measure.note} {figures}".strip()
        yield Said(
            ask,
            text,
            grade(card, lead),
            step.say if step else None,
            (step and step.yaml) or None,
            detail,
            not number,
        )
    if parting := people.parting(card.record):
        yield Said(parting.title, parting.caption, "unknown", None, None, "", False)


def _stored(card: Scorecard) -> Iterator[ScoreRow]:
    opening = {
        row: place for place, row in enumerate(dict.fromkeys([*card.leading, *card.opening]))
    }
    for row in sorted(card.rows, key=lambda row: opening.get(row, len(opening))):
        f, rival = row.finding, row.rival.finding if row.rival and row.change else None
        yield ScoreRow(
            name_of(row), f.variant, f.players, f.estimate, f.low, f.high,
            rival.estimate if rival else row.reference and round(row.reference, 10), row.verdict, row.measure.ask, f.metric,
            f.lineup, f.subject, rival.variant if rival else None, row.reference and round(row.reference, 10), row.standing, f.n, row in opening,
        )  # fmt: skip


def worded(card: Scorecard, steps: list[NextStep]) -> Footer:
    return replace(
        card.evidence.footer,
        answers=list(_said(card, steps)),
        scorecard=list(_stored(card)),
        opening=tables.opening(card),
        notes=headline.notes(card),
        steps=steps,
    )
