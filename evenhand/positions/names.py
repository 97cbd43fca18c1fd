"""Finds what a designer means by a name, however they spell its capitals and spaces."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterable, Mapping
from enum import Enum
from typing import Any

from evenhand.engine.log import NO_SEAT
from evenhand.engine.seats import ORDINAL, place_in, seat_called
from evenhand.errors import quoted, suggestion
from evenhand.onefile.values import name_of
from evenhand.positions.words import plainly
from evenhand.tables.document import Entry

TOKEN = re.compile(r"(?<!\w)-\d+|\d+|[^\W\d_]+|[^\w\s,.;:'\"‘’()\[\]·-]")
ALL, TABLE, NOTHING = "all", "table", "none"

Tokens = tuple[str, ...]


def tokens(text: str) -> Tokens:
    return tuple(TOKEN.findall(unicodedata.normalize("NFKC", text).casefold()))


def called(thing: Any) -> str:
    """What a designer calls a piece, or any other value."""
    if isinstance(thing, Enum):
        return thing.name
    if isinstance(name := getattr(thing, "name", None), str):
        return name
    if isinstance(thing, tuple):
        return ", ".join(map(called, thing))
    is_plain = isinstance(thing, bool | float | list | dict)
    return NOTHING if thing is None else plainly(thing if is_plain else name_of(thing))


def among(text: str, names: Iterable[str]) -> str | None:
    """The name that is meant. Capitals count only where they tell two apart."""
    if text in (names := list(names)):
        return text
    alike = {name for name in names if tokens(name) == tokens(text)}
    return alike.pop() if len(alike) == 1 else None


def one_of(text: str, names: Iterable[str], what: str, entry: Entry) -> str:
    if (found := among(text, names := list(names))) is None:
        raise entry.error(f"there is no {what} {quoted(text)}. {suggestion(text, names)}")
    return found


def counting_from_nought(text: str) -> str:
    """Code calls the 2nd seat 1."""
    return ORDINAL.sub(lambda found: str(int(found[1]) - 1), text)


def seat_in(text: str, players: int, entry: Entry) -> int:
    with entry.blamed():
        return seat_called(text, players)


def by_seat(name: str, entry: Entry, players: int) -> Mapping[int, Entry]:
    """From `{1st: 3, table: 1}`, `{all: 3}` or `[3, 0]`."""
    if isinstance(entry.value, list) and len(entry.value) == players:
        return dict(enumerate(entry.value))
    if not (isinstance(entry.value, dict) and entry.value):
        raise entry.error(
            f"say whose {name} it is, as in {{1st: 3}}, {{{ALL}: 3}} or {{{TABLE}: 3}}, or give "
            f"a list of {players}, one for each seat."
        )
    given = {word.casefold(): one for word, one in entry.value.items()}
    found = dict.fromkeys(range(players), given.pop(ALL)) if ALL in given else {}
    return found | {
        NO_SEAT if word == TABLE else seat_in(word, players, one): one
        for word, one in given.items()
    }


def amount_in(entry: Entry, what: str) -> int | float:
    """A place or a seat may stand for its number."""
    text = entry.text(what)
    if text.startswith("+"):
        raise entry.error(f"{what}: give the total itself, with no '+', and not the change in it.")
    value = entry.plain() if (place := place_in(text)) is None else place
    if not isinstance(value, int | float):
        raise entry.error(f"{what} is a number, and {quoted(text)} is not. Write it in digits.")
    return value
