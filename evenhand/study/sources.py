"""Reads how a study names a table's file: `cards.csv`, or `{file: cards.xlsx, sheet: Deck}`."""

from __future__ import annotations

import os
from collections.abc import Sequence
from pathlib import Path

from evenhand.errors import Problems, quoted
from evenhand.study.document import Entry
from evenhand.tables.sheets import Source

SOURCE_KEYS = ("file", "sheet", "encoding", "columns")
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


def _columns(entry: Entry) -> dict[str, str]:
    pairs = entry.mapping("columns", "{count: Num}").items()
    return {
        name: "" if heading.value in (None, "none") else heading.name(f"the heading of {name}")
        for name, heading in pairs
    }


def read_source(
    entry: Entry, what: str, folder: Path, problems: Problems, more_keys: Sequence[str] = ()
) -> Source:
    if not isinstance(entry.value, dict):
        return Source(entry.file(what, folder))
    keys = entry.keyed(what, [*SOURCE_KEYS, *more_keys], problems)
    if "file" not in keys:
        raise entry.error("name the file too, as in {file: cards.xlsx, sheet: Deck}.")
    return Source(
        keys["file"].file(what, folder),
        keys["sheet"].text("sheet") if "sheet" in keys else None,
        _encoding(keys["encoding"]) if "encoding" in keys else None,
        _columns(keys["columns"]) if "columns" in keys else {},
    )


def receipt(path: Path, folder: Path, summary: str) -> str:
    """What was read from a file, which is named as the study would name it."""
    return f"Read {Path(os.path.relpath(path, folder)).as_posix()}{summary}"
