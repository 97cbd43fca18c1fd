"""Reads how a study names a table's file: `cards.csv`, or `{file: cards.xlsx, sheet: Deck}`."""

from __future__ import annotations

from pathlib import Path

from evenhand.errors import quoted
from evenhand.portable import relative
from evenhand.study.kinds import Given
from evenhand.tables.document import Entry
from evenhand.tables.sheets import Source

# What spreadsheets call the encodings, where Python's name is another.
ENCODINGS = {"mac": "mac_roman", "windows": "cp1252", "ansi": "cp1252", "dos": "cp850"}


def _encoding(entry: Entry) -> str:
    name = entry.text("encoding")
    name = ENCODINGS.get(name.lower(), name)
    try:
        "".encode(name)
        b"abcd".decode(name, "replace")
    except (LookupError, ValueError):
        raise entry.error(
            f"{quoted(name)} is no encoding that we know. Write one such as mac_roman, cp1252 "
            "(Western Windows), cp1250 (Central European), cp1251 (Cyrillic) or utf-8."
        ) from None
    return name


def _heading(entry: Entry, column: str) -> str:
    """A list of headings stands for their sum."""
    what = f"the heading of {column}"
    if entry.value in (None, "none"):
        return ""
    return " + ".join(part.name(what) for part in entry.entries(what))


def read_source(given: Given, what: str, folder: Path) -> Source:
    if "file" not in given:
        raise given.entry.error("name the file too, as in {file: cards.xlsx, sheet: Deck}.")
    columns = {name: _heading(entry, name) for name, entry in given["columns"].items()}
    encoding = _encoding(given["encoding"]) if "encoding" in given else None
    return Source(given["file"].file(what, folder), given["sheet"], encoding, columns)


def receipt(path: Path, folder: Path, summary: str) -> str:
    """What was read from a file, which is named as the study would name it."""
    return f"Read {relative(path, folder)}{summary}"
