"""Tells the reports that are open in a browser how a watched run stands. See refreshing.js."""

from __future__ import annotations

import json
from collections.abc import Mapping, Sequence
from urllib.parse import quote

from evenhand.footer import Table
from evenhand.hashing import fingerprint
from evenhand.results import Folder

UNCONFIRMED = "First figures, not yet confirmed. The report follows."


def tell_open_pages(
    folder: Folder,
    is_running: bool = False,
    fault: str = "",
    figures: Mapping[str, Sequence[Table]] = {},
) -> None:
    """A page that is a file may read no other, but for a style sheet. So that is the message."""
    first = {
        folder.report(study).name: [
            [
                [table.title or table.headings[0], *table.headings[1:]],
                *([*map(str, row)] for row in table.rows),
            ]
            for table in tables
        ]
        for study, tables in figures.items()
    }
    pages = fingerprint(folder.contents().pages)
    state = {
        "pages": pages,
        "isRunning": is_running,
        "fault": fault,
        "first": first,
        "heading": UNCONFIRMED,
    }
    folder.scratch.mkdir(parents=True, exist_ok=True)
    folder.watch_note.write_text(f':root {{ --watch: "{quote(json.dumps(state))}"; }}', "utf-8")
