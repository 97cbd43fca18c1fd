"""Turns a file's bytes into text."""

from __future__ import annotations

import re
from pathlib import Path
from typing import NamedTuple

from charset_normalizer import from_bytes

from evenhand.errors import InputError, Place, quoted

LARGEST_FILE = 10_000_000
WINDOWS = "cp1252"
# In order of trust. The library's own favourite is now and then Windows-1252 for sound UTF-8.
ENCODINGS = ("utf_8", "utf_32", "utf_16", WINDOWS, "utf_16_le", "utf_16_be")
NARROW = ("utf_8", WINDOWS)
ANY_MESS = 100.0  # A table of symbols and numbers looks garbled to a judge of prose.
ACCENTED = re.compile(r"[^\n,;\t|\"]{0,20}[^\x00-\x7f][^\n,;\t|\"]{0,20}")


class Text(NamedTuple):
    text: str
    remark: str
    """What was assumed, if the file is not Unicode."""


def read_bytes(path: Path, limit: int = LARGEST_FILE) -> bytes:
    try:
        with path.open("rb") as file:
            data = file.read(limit + 1)
    except OSError as error:
        raise InputError(f"cannot be read ({error.strerror}). Check the path.", at=path) from None
    if len(data) > limit:
        raise InputError(f"is over the limit of {limit:,} bytes. Is it the right file?", at=path)
    return data


def _decode(path: Path, data: bytes, stated: str | None) -> Text:
    """A file that has since been saved as Unicode is read as that, whatever was stated."""
    matches = from_bytes(
        data, cp_isolation=list(ENCODINGS), threshold=ANY_MESS, preemptive_behaviour=False
    )
    # Any even number of bytes passes for UTF-16, but a table in it has noughts among them.
    texts = [m for m in matches if "\0" not in str(m) and (m.encoding in NARROW or 0 in data)]
    texts.sort(key=lambda match: min(ENCODINGS.index(match.encoding), len(ENCODINGS) - 2))
    if stated and (not texts or texts[0].encoding == WINDOWS):
        return Text(data.decode(stated), "")
    if not texts:
        raise InputError(
            f"is not text in Unicode or Windows-1252. Save it as UTF-8 (in Excel, "
            "'CSV UTF-8'), or for a table give its encoding, as in "
            f"{{file: {path.name}, encoding: mac_roman}}.",
            at=path,
        )
    best = texts[0]
    if best.encoding != WINDOWS or not (found := ACCENTED.findall(str(best))):
        return Text(str(best), "")
    # A name with letters shows most, and one that is garbled has the most accents.
    names = [words for words in found if re.search(r"[^\W\x00-\x7f]", words)] or found
    oddest = max(names, key=lambda words: sum(not letter.isascii() for letter in words))
    samples = " and ".join(quoted(words.strip()) for words in dict.fromkeys([names[0], oddest]))
    return Text(
        str(best),
        f"It is not Unicode, so Windows-1252 was assumed, which gives {samples}. "
        "If that is wrong, save it as UTF-8",
    )


def read_text(path: Path, limit: int = LARGEST_FILE, encoding: str | None = None) -> Text:
    """The file's text, with plain line endings."""
    data = read_bytes(path, limit)
    try:
        text, remark = _decode(path, data, encoding)
    except UnicodeError as error:
        line = data.count(b"\n", 0, getattr(error, "start", 0)) + 1
        raise InputError(
            f"is not in {encoding}. Correct 'encoding:', or leave it out.",
            at=Place(str(path), line=line),
        ) from None
    text = text.lstrip("\N{ZERO WIDTH NO-BREAK SPACE}").removesuffix("\x1a")
    return Text(text.replace("\r\n", "\n").replace("\r", "\n"), remark)
