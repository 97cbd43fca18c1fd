"""Writes a study's report."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from pathlib import Path
from types import ModuleType

from evenhand.findings.evidence import Evidence
from evenhand.findings.scorecard import measures as m
from evenhand.findings.scorecard.card import Scorecard
from evenhand.findings.scorecard.rows import Row
from evenhand.findings.worth.sheet import card_sheet
from evenhand.footer import Table
from evenhand.pages import (
    changes,
    heat,
    people,
    playtests,
    provenance,
    strategies,
    trust,
    versions,
    wording,
)
from evenhand.pages.charts import Charts
from evenhand.pages.glossary import OURS, VERDICTS, explained
from evenhand.pages.parts import Section
from evenhand.pages.plots import draw_plot
from evenhand.pages.rendering import render
from evenhand.pages.replay import Replay
from evenhand.pages.scorecard import answers, headline, meetings, tables
from evenhand.pages.scorecard.plots import opening_plot, plots_for
from evenhand.pages.sections import USUAL_SECTIONS
from evenhand.pages.worth import charts as worth
from evenhand.pages.worth import prices, sheet
from evenhand.portable import for_shell
from evenhand.record import Record
from evenhand.store.versions import Version
from evenhand.study.outline import Plot, Topic
from evenhand.util.lists import grouped
from evenhand.words import listed

MOST_LADDERS = 3


def _topics(card: Scorecard) -> Iterator[Topic]:
    """The designer's own metrics, any sweep, and the game's own sections."""
    headed: dict[str, list[Plot]] = {}
    for metric, note in card.evidence.footer.metrics.items():
        if note.section:
            headed.setdefault(note.section, []).append(Plot(metric=[metric]))
    lead = f"From {listed(card.record.sql)}."
    yield from (Topic(title=title, lead=lead, charts=plots) for title, plots in headed.items())
    metrics = [row.measure.metric for row in card.fairness]
    metrics += [m.LOSSES, "winning_margin", "game_length", "score"]
    shape = card.sweeps.shape
    plots = [shape.plot(metric) for metric in dict.fromkeys(metrics)] if shape else []
    lead = "Each figure is drawn against the values that were tried."
    yield Topic(title="The sweep", lead=lead, charts=plots)
    yield from card.outline.sections


def _tables(card: Scorecard, rows: list[Row]) -> Iterator[Table]:
    """A question's rows, and whatever more there is to list of them."""
    yield tables.of_rows(card, rows, in_full=True)
    ask = rows[0].measure.ask
    for variant in filter(None, (card.rival, card.variant)):
        if ask == m.FAIR and not card.evidence.rows(m.SIDES):
            yield from meetings.table(card, variant, m.MATCH_UPS)
        elif ask == m.BOTS:
            yield from meetings.table(card, variant, m.HEAD_TO_HEAD)
    if ask == m.CARDS and rows[0].measure.metric == m.EFFECT:
        yield prices.out_of_line(card.evidence, rows[0].tests)


def _other_cases(card: Scorecard) -> Iterator[Table]:
    evidence = card.evidence
    for ladder in card.sweeps.ladders[:MOST_LADDERS] if evidence.rows(m.LOSSES) else []:
        yield from (
            tables.of_losses(card, ladder, n) for n in evidence.players if card.levels(ladder, n)
        )
    if len(evidence.players) > 1 or len(evidence.all_variants) > 2:
        yield from (tables.of_variants(card, count) for count in reversed(evidence.players))
    if card.is_of_many:
        yield from tables.of_edits(card, evidence.all_variants[1:])


def write_report(
    record: Record,
    findings: Path,
    replays: Mapping[int, Replay],
    target: Path,
    own: ModuleType | None,
    history: Sequence[Version] = (),
) -> None:
    """`own` is the game's folder of report code, if it has one."""
    card = Scorecard(evidence := Evidence.stored(record, findings))
    chart = draw_plot(charts := Charts(evidence), opening_plot(card), own)
    questions = [
        (
            ask,
            answers.answer(card, rows)[1],
            list(dict.fromkeys(row.measure.note for row in rows if row.measure.note)),
            list(_tables(card, rows)),
            [
                *(draw_plot(charts, plot, own) for plot in plots_for(card, rows)),
                worth.tested_costs(evidence, charts, rows[0].tests) if ask == m.CARDS else None,
            ],
        )
        for ask, rows in grouped(card.focus, lambda row: row.ask).items()
    ]
    usual = (
        playtests.section,
        worth.section,
        *USUAL_SECTIONS,
        strategies.adaptation,
        strategies.exploits,
    )
    sections = [
        *(
            Section(
                topic.title, topic.lead, [draw_plot(charts, plot, own) for plot in topic.charts]
            )
            for topic in _topics(card)
        ),
        *(make(evidence, charts) for make in usual),
    ]
    words, pieces = OURS | card.outline.words, card_sheet(evidence)
    render(
        "report.html",
        target,
        record=record,
        evidence=evidence,
        question=headline.question(card),
        headline=headline.headline(card),
        chart=chart,
        opening=tables.opening(card),
        cautions=trust.cautions(evidence),
        notes=headline.notes(card),
        questions=questions,
        other_cases=list(_other_cases(card)),
        sheets=sheet.sheets(evidence, pieces, (card.variant, card.case.players)),
        sheet_lead=sheet.lead(evidence),
        workbook=sheet.workbook(pieces) if pieces else "",
        heat_maps=[heat.drawn(one) for one in evidence.footer.heat_maps],
        history=versions.history(history),
        parting=people.parting(record),
        featured=[card.variant, card.rival],
        sections=[section for section in sections if any(section.charts)],
        own_topics={note.section for note in evidence.footer.metrics.values()},
        ladder=trust.ladder(evidence),
        learning=trust.learning(record),
        replays=replays,
        links={n: one.file.relative_to(target.parent).as_posix() for n, one in replays.items()},
        moves=changes.moves(evidence),
        looks=charts.variant_looks,
        verdicts=VERDICTS,
        words=words,
        explained=partial(explained, words=words),
        provenance=provenance,
        wording=wording,
        command_word=for_shell,
    )
