"""Writes a study's report."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from functools import partial
from pathlib import Path
from types import ModuleType

from evenhand.answers import trust, wording
from evenhand.answers.answer import Answer, Table, check_name
from evenhand.answers.difficulty import LOSSES
from evenhand.answers.evidence import Evidence
from evenhand.answers.general import places
from evenhand.answers.opening import answers_for
from evenhand.answers.outline import Outline, Plot, Topic, outline_for
from evenhand.answers.sweeps import Sweeps
from evenhand.footer import next_steps
from evenhand.pages import changes, playtests, provenance, strategies, worth
from evenhand.pages.charts import Charts
from evenhand.pages.glossary import GRADES, OURS, explained
from evenhand.pages.parts import Section
from evenhand.pages.plots import draw_plot
from evenhand.pages.rendering import render
from evenhand.pages.replay import Replay
from evenhand.pages.sections import USUAL_SECTIONS
from evenhand.record import Record

OPEN_CHARTS = 10


def _topics(evidence: Evidence, outline: Outline) -> Iterator[Topic]:
    """The designer's own metrics, any sweep, and the game's own sections."""
    headed: dict[str, list[Plot]] = {}
    for metric, note in evidence.footer.metrics.items():
        if note.section:
            headed.setdefault(note.section, []).append(Plot(metric=[metric]))
    lead = f"From {wording.listed(evidence.record.sql)}."
    yield from (Topic(title=title, lead=lead, charts=plots) for title, plots in headed.items())
    metrics = [*places(evidence), LOSSES, "winning_margin", "game_length", "score"]
    shape = Sweeps(evidence).shape
    plots = [shape.plot(metric) for metric in metrics] if shape else []
    yield Topic(
        title="The sweep",
        lead="Each figure is drawn against the values that were tried.",
        charts=plots,
    )
    yield from outline.sections


def _checks(evidence: Evidence, answer: Answer) -> list[Table]:
    rows = []
    for claim, check in answer.checks:
        first, again = claim.finding, check.finding
        what = (
            wording.plain(first.note.base),
            wording.full_subject(first),
            wording.scope(evidence, [first]),
        )
        against = f"less {wording.named(first.against)}" * bool(
            first.against and first.reference == 0
        )
        rows.append([
            wording.capital(check_name(check.label)), check.outcome.value,
            f"{wording.number(again, again.estimate)} ({wording.interval(again)})",
            wording.number(first, first.estimate), ", ".join(filter(None, (*what, against))),
        ])  # fmt: skip
    return (
        [Table("", "", ["Check", "Outcome", "Figure", "At first", "Of what"], rows)] if rows else []
    )


def write_report(
    record: Record,
    findings: Path,
    replays: Mapping[int, Replay],
    target: Path,
    own: ModuleType | None,
) -> None:
    """`own` is the game's folder of report code, if it has one."""
    evidence, outline = Evidence.stored(record, findings), outline_for(record)
    charts, answers = Charts(evidence), answers_for(evidence)
    drawn = []
    for answer in answers:
        charts.drawn, before = set(), charts.drawn  # Two answers may well rest on one chart.
        drawn.append(draw_plot(charts, answer.plot, own) if answer.plot else None)
        charts.drawn |= before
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
            for topic in _topics(evidence, outline)
        ),
        *(make(evidence, charts) for make in usual),
    ]
    words = OURS | outline.words
    render(
        "report.html",
        target,
        record=record,
        evidence=evidence,
        answers=[
            (one, chart, _checks(evidence, one)) for one, chart in zip(answers, drawn, strict=True)
        ],
        steps=next_steps([answer.said for answer in answers]),
        sections=[section for section in sections if any(section.charts)],
        own_topics={note.section for note in evidence.footer.metrics.values()},
        open_charts=OPEN_CHARTS,
        ladder=trust.ladder(evidence),
        learning=trust.learning(record),
        replays=replays,
        links={n: one.file.relative_to(target.parent).as_posix() for n, one in replays.items()},
        moves=changes.moves(evidence),
        looks=charts.variant_looks,
        grades=GRADES,
        words=words,
        explained=partial(explained, words=words),
        provenance=provenance,
        wording=wording,
    )
