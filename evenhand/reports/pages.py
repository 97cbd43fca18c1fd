"""Writes a study's report."""

from __future__ import annotations

import json
from importlib import import_module
from pathlib import Path

from evenhand.record import Record
from evenhand.reports import basis, wording
from evenhand.reports.answers import usual_answers
from evenhand.reports.charts import Charts
from evenhand.reports.evidence import Evidence
from evenhand.reports.parts import Answer, Section
from evenhand.reports.rendering import render
from evenhand.reports.sections import USUAL_SECTIONS, designers_sections


def _contents(evidence: Evidence, charts: Charts) -> tuple[list[Answer | None], list[Section]]:
    """A game's own module chooses the answers, and its sections come first.

    Its `REPLACES` lists the usual sections that its own make needless.
    """
    name = evidence.record.game.name
    if not (Path(__file__).parent / "games" / name / "__init__.py").is_file():
        return usual_answers(evidence), [make(evidence, charts) for make in USUAL_SECTIONS]
    own = import_module(f"evenhand.reports.games.{name}")
    usual = (make for make in USUAL_SECTIONS if make not in own.REPLACES)
    return own.answers(evidence), [make(evidence, charts) for make in (*own.SECTIONS, *usual)]


def write_report(record: Record, findings: Path, target: Path) -> None:
    evidence = Evidence(record, findings)
    charts = Charts(evidence)
    given, sections = _contents(evidence, charts)
    answers = [answer for answer in given if answer]
    render(
        "report.html",
        target,
        record=record,
        evidence=evidence,
        answers=answers,
        summary=json.dumps([(one.question, one.verdict, one.detail) for one in answers]),
        sections=[
            section
            for section in designers_sections(evidence, charts) + sections
            if any(section.charts)
        ],
        looks=charts.variant_looks,
        basis=basis,
        wording=wording,
    )
