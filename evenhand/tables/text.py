"""Turns a file's bytes into text."""

from __future__ import annotations

import re
from pathlib import Path
from typing import NamedTuple

import chardet

from evenhand.errors import InputError, Place, quoted
from evenhand.util.stamps import consult

LARGEST_FILE = 10_000_000
WINDOWS = "cp1252"
UNICODE = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")
ACCENTED = re.compile(r"[^\n,;\t|\"]{0,20}[^\x00-\x7f][^\n,;\t|\"]{0,20}")


class Text(NamedTuple):
    text: str
    remark: str
    """What was assumed, if the file is not Unicode."""


def read_bytes(path: Path, limit: int = LARGEST_FILE) -> bytes:
    consult(path)
    try:
        with path.open("rb") as file:
            data = file.read(limit + 1)
    except OSError as error:
        raise InputError(f"cannot be read ({error.strerror}). Check the path.", at=path) from None
    if len(data) > limit:
        raise InputError(f"is over the limit of {limit:,} bytes. Is it the right file?", at=path)
    return data


def _assumption(text: str) -> str:
    """A name with letters shows most, and one that is garbled has the most accents."""
    if not (found := ACCENTED.findall(text)):
        return ""
    names = [words for words in found if re.search(r"[^\W\x00-\x7f]", words)] or found
    oddest = max(names, key=lambda words: sum(not letter.isascii() for letter in words))
    samples = " and ".join(quoted(words.strip()) for words in dict.fromkeys([names[0], oddest]))
    return (
        f"It is not Unicode, so Windows-1252 was assumed, which gives {samples}. "
        "If that is wrong, save it as UTF-8"
    )


def read_text(path: Path, limit: int = LARGEST_FILE, encoding: str | None = None) -> Text:
    """The file's text, with plain line endings. `encoding` is for a file that is not Unicode."""
    data = read_bytes(path, limit).removesuffix(b"\x1a")
    found = chardet.detect(
        data, include_encodings=[*UNICODE, WINDOWS], max_bytes=limit, compat_names=False
    )["encoding"]
    try:
        text = data.decode(found if found in UNICODE else encoding or WINDOWS)
    except UnicodeError as error:
        line = data.count(b"\n", 0, getattr(error, "start", 0)) + 1
        raise InputError(
            f"is not in {encoding}. Correct 'encoding:', or leave it out."
            if encoding
            else "is not text in Unicode or Windows-1252. Save it as UTF-8 (in Excel, "
            "'CSV UTF-8'), or for a table give its encoding, as in "
            f"{{file: {path.name}, encoding: mac_roman}}.",
            at=Place(str(path), line=line),
        ) from None
    text = text.lstrip("\N{ZERO WIDTH NO-BREAK SPACE}").replace("\r\n", "\n").replace("\r", "\n")
    return Text(text, "" if found in UNICODE or encoding else _assumption(text))
