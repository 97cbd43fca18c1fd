"""What is stored of a scorecard: its opening, and the tables `answers` and `scorecard`."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from evenhand.findings.scorecard import measures as m
from evenhand.findings.scorecard.card import Scorecard, gravity
from evenhand.findings.scorecard.rows import Row, Verdict
from evenhand.footer import FRESH, PEOPLE, Footer, NextStep, Said, ScoreRow
from evenhand.pages import people, trust, wording
from evenhand.pages.scorecard import headline, tables
from evenhand.pages.scorecard.sentences import alone, compared, name_of, placed
from evenhand.util.lists import grouped

# A check is about as large if it keeps this much of the gap.
KEPT = 2 / 3
MOST_TOLD = 2


def answer(card: Scorecard, rows: Sequence[Row]) -> tuple[Row, str]:
    """The most telling of a question's rows, and what they say."""
    told = sorted((row for row in rows if row.fault and row in card.told), key=gravity)
    rest = (row for row in rows if row.ask != m.FAIR or row.measure.pick == "highest")
    told += [row for row in rest if not row.fault and row in card.told]
    told = sorted(told or rows, key=lambda r: r.ask in (m.LIKE_PEOPLE, m.BOTS) and not r.side)
    if (other := told[0].rival) and other.measure.yes and card.rival and not told[1:]:
        told += [other] * (other.side != told[0].side)
    sentences = []
    for row in told[:MOST_TOLD]:
        is_out = row.fault or (row.ask == m.BOTS and row.side and not row.moved)
        is_compared = card.rival and row.change and not (is_out or row.measure.yes)
        text = compared(card, row) if is_compared else alone(card, row)
        place = placed(card, row, (row.variant,) if is_compared else ())
        led, ended = f"With {place}: {text}", f"{text[:-1]} (with {place})."
        sentences.append(text if not place else led if row.measure.yes and told[1:] else ended)
    return told[0], " ".join(sentences)


def grade(card: Scorecard, row: Row) -> str:
    """For the table `answers`. A page gives the checks' own figures."""
    test, doubts = row.claim or row.finding, card.doubts(row).values()
    way, checks = test.side or 0, {k: x for k, x in card.checks(test).items() if k[0] != PEOPLE}
    if row.verdict is Verdict.TOO_FEW:
        return "unknown"
    if row.verdict is Verdict.DEPENDS or any(
        all(way * (x - (test.reference or 0)) < 0 for x in one.ends) for one in doubts
    ):
        return "depends"
    holds = (way * x.gap >= KEPT * test.distance if way else not x.side for x in checks.values())
    is_shaky = row.is_split or row.changes or trust.cautions(card.evidence)
    return "firm" if (FRESH, "") in checks and all(holds) and not is_shaky else "likely"


def _said(card: Scorecard, steps: Sequence[NextStep]) -> Iterator[Said]:
    parts = [(headline.question(card), card.leading, card.leading[0], headline.headline(card))]
    for ask, rows in grouped(card.focus, lambda row: row.ask).items():
        parts.append((ask, rows, *answer(card, rows)))
    for number, (ask, rows, lead, text) in enumerate(parts):
        step = next((one for one in steps if not number or one.question in ("", ask)), NextStep(""))
        steps = [one for one in steps if one is not step]
        figures = (f"{name_of(row)}: {wording.figure(row.finding)}." for row in rows)
        detail, advice = " ".join([lead.measure.note, *figures]).strip(), step.say or None
        yield Said(ask, text, grade(card, lead), advice, step.yaml or None, detail, not number)
    if parting := people.parting(card.record):
        yield Said(parting.title, parting.caption, "unknown", None, None, "", False)


def _stored(card: Scorecard) -> Iterator[ScoreRow]:
    first = dict.fromkeys([*card.leading, *card.opening])
    for row in [*first, *(row for row in card.rows if row not in first)]:
        own, rival = row.finding, row.rival.finding if row.rival and row.change else None
        yield ScoreRow(
            name_of(row), own.variant, own.players, own.estimate, own.low, own.high,
            rival.estimate if rival else row.reference, row.verdict, row.ask, own.metric,
            own.lineup, own.subject, rival.variant if rival else None, row.reference,
            row.standing, own.n, row in first,
        )  # fmt: skip


def worded(card: Scorecard, steps: list[NextStep]) -> Footer:
    return replace(
        card.evidence.footer, answers=list(_said(card, steps)), scorecard=list(_stored(card)),
        opening=tables.opening(card), notes=headline.notes(card), steps=steps,
        cautions=trust.cautions(card.evidence),
    )  # fmt: skip
