"""Writes the index of reports."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from pathlib import Path
from urllib.parse import quote

from evenhand.footer import Said
from evenhand.pages.provenance import source_line
from evenhand.pages.rendering import render
from evenhand.record import Record


def write_index(
    records: Sequence[Record], answers: Mapping[str, Sequence[Said]], target: Path
) -> None:
    studies = [
        (record, quote(f"{record.name}.html"), answers.get(record.name, [])) for record in records
    ]
    render("index.html", target, studies=studies, source=source_line)
