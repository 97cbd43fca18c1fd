"""Adds to a study's history as it is analysed."""

from __future__ import annotations

from collections.abc import Iterator
from datetime import datetime

from msgspec.structs import replace

from evenhand.findings.changes import edits
from evenhand.findings.evidence import Evidence
from evenhand.findings.scorecard.card import Scorecard
from evenhand.findings.worth.sheet import card_sheet
from evenhand.footer import Footer
from evenhand.pages.scorecard.answers import worded
from evenhand.record import Record
from evenhand.results import Folder
from evenhand.store.versions import Version, read_versions
from evenhand.workflow.batches import is_whole_parquet


def _version(record: Record, footer: Footer, when: datetime) -> Version:
    metrics = {row.metric for row in footer.scorecard} | {"component_effect"}
    notes = ((name, note) for name, note in footer.metrics.items() if name in metrics)
    return Version(
        number=1, date=f"{when:%Y-%m-%d %H:%M}", name="", edits=[],
        games=max(cell.games for cell in record.cells), variant=footer.scorecard[0].variant,
        question=footer.answers[0].question, headline=footer.answers[0].answer,
        scorecard=footer.scorecard, worth=footer.worth,
        units={name: (note.unit, note.is_difference) for name, note in notes},
    )  # fmt: skip


def history(folder: Folder, study: str, stored: Record | None, most: int = 0) -> list[Version]:
    """Findings that were stored with no history are the first version."""
    findings = folder.findings(study)
    if (kept := read_versions(study, folder, most=most)) or not (
        stored and is_whole_parquet(findings)
    ):
        return kept
    evidence = Evidence.stored(stored, findings)
    footer = replace(worded(Scorecard(evidence), []), worth=card_sheet(evidence))
    return [_version(stored, footer, datetime.fromtimestamp(findings.stat().st_mtime))]


def new_versions(
    folder: Folder, old: Record | None, new: Record, footer: Footer, name: str
) -> Iterator[Version]:
    """Those to write. A run that changes no rule or figure adds none, but may name the last."""
    version = replace(_version(new, footer, datetime.now()), name=name)
    if not (had := history(folder, new.name, old, 1)):
        yield version
        return
    last, edited = had[0], list(edits(old, new)) if old else []
    if edited or (last.scorecard, last.worth) != (version.scorecard, version.worth):
        if last.games != version.games:
            edited.append(f"The games in a cell went from {last.games:,} to {version.games:,}.")
        yield from (last, replace(version, number=last.number + 1, edits=edited))
    else:
        yield replace(last, name=name or last.name)
