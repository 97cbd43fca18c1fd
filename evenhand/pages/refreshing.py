"""Tells the reports that are open in a browser how a watched run stands. See refreshing.js."""

from __future__ import annotations

import json
from urllib.parse import quote

from evenhand.hashing import fingerprint
from evenhand.results import Folder


def tell_open_pages(folder: Folder, is_running: bool = False, fault: str = "") -> None:
    """A page that is a file may read no other, but for a style sheet. So that is the message."""
    state = {"pages": fingerprint(folder.contents().pages), "isRunning": is_running, "fault": fault}
    folder.scratch.mkdir(parents=True, exist_ok=True)
    folder.watch_note.write_text(f':root {{ --watch: "{quote(json.dumps(state))}"; }}', "utf-8")
