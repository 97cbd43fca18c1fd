"""Writes the index of reports, from the answers that each page carries."""

from __future__ import annotations

import html
import json
import re
from collections.abc import Sequence
from pathlib import Path
from urllib.parse import quote

from evenhand.pages.rendering import render
from evenhand.record import Record


def read_answers(page: Path) -> list[list[str]]:
    """The question, verdict and detail of each answer that a report opens with."""
    with page.open(encoding="utf-8", errors="replace") as file:
        found = re.search(r'<meta name="answers" content="([^"]*)">', file.read(100_000))
    return list(json.loads(html.unescape(found[1]))) if found else []


def write_index(pages: Sequence[tuple[Record, Path]], target: Path) -> None:
    studies = [(record, quote(f"{record.name}.html"), read_answers(page)) for record, page in pages]
    render("index.html", target, studies=studies)
