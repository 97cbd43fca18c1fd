"""A study's analysis, in two parts: its first findings, then the fresh deals and the answers."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path

import polars as pl
from msgspec.structs import replace

from evenhand.answers.effects import measures
from evenhand.answers.evidence import Evidence
from evenhand.answers.opening import answers_for
from evenhand.answers.outline import outline_for
from evenhand.database.definitions import definitions_for
from evenhand.findings.analyse import all_findings, judged
from evenhand.findings.changes import changes_since
from evenhand.findings.examples import examples, stalled
from evenhand.findings.slices import Workbench
from evenhand.footer import Footer
from evenhand.record import Experiment, Record
from evenhand.workflow.confirmation import fresh_estimates


def first_findings(record: Record, bench: Workbench) -> Evidence:
    outline = outline_for(record)
    compared = [measure.metric for measure in measures(outline)] * (len(record.variants) > 1)
    rows, notes = all_findings(record, bench, [*outline.metrics, *compared])
    return Evidence(record, rows, Footer(notes))


def confirmed(first: Evidence, experiments: Sequence[Experiment], bench: Workbench) -> Evidence:
    """With the findings of those of the experiments whose games are all there."""
    played = [
        one for one in experiments if all(bench.locate(c) is not None for c in one.record.cells)
    ]
    if not played or not (found := list(fresh_estimates(first, played, bench))):
        return first
    rows, notes = judged(found)
    keys = [cell.key for one in played for cell in one.record.cells]
    footer = replace(first.footer, metrics=first.footer.metrics | notes, fresh_logs=keys)
    return Evidence(first.record, pl.concat([first.frame, rows]), footer)


def finished(evidence: Evidence, bench: Workbench, previous: tuple[Record, Path] | None) -> Footer:
    """`previous` is the study's record and findings from the run before."""
    record, notes = evidence.record, evidence.footer.metrics
    defined = definitions_for(record)
    own = (one.name for one in defined.metrics if one.section and one not in defined.ours)
    evidence.footer = replace(
        evidence.footer,
        examples=stalled(record, bench.locate),
        changes=changes_since(*previous, record, evidence.frame) if previous else None,
        empty=[name for name in own if name not in notes],
    )
    answers = answers_for(evidence)
    featured = [name for answer in answers if answer.opens for name in answer.variants]
    return replace(
        evidence.footer,
        answers=[answer.said for answer in answers],
        examples=examples(record, featured, bench.locate) + evidence.footer.examples,
    )
