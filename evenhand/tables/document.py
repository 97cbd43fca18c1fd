"""Reads YAML into values that remember their file and line."""

from __future__ import annotations

import math
import re
import unicodedata
from collections.abc import Iterator
from contextlib import AbstractContextManager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from ruamel.yaml import YAML, events
from ruamel.yaml.error import MarkedYAMLError, YAMLError

from evenhand.engine.switches import whole_number
from evenhand.errors import InputError, Place, Problems, quoted, suggestion
from evenhand.tables.text import read_text

LARGEST_STUDY = 200_000
DEEPEST = 20
MOST_VALUES = 50_000
LONGEST_NAME = 200
JOINERS = dict.fromkeys((0x200C, 0x200D))  # Parts of some emoji, and of Persian and Indic words.
NULLS = ("", "~", "null", "Null", "NULL")
WHOLE = re.compile(r"[+-]?(\d{1,30}|\d{1,3}([,_ ]\d{3}){1,9})")
DECIMAL = re.compile(r"[+-]?(\d+\.?\d*|\.\d+)([eE][+-]?\d{1,2})?")


@dataclass(frozen=True)
class Entry:
    """A value in a file. A scalar is kept as it was typed, so a name such as `1.10` stays whole."""

    value: str | list[Entry] | dict[str, Entry] | None
    place: Place
    size: int = 1
    """How many values it holds, with every alias spelt out."""

    def error(self, message: str) -> InputError:
        return InputError(message, at=self.place)

    def blamed(self, label: str = "") -> AbstractContextManager[None]:
        """Put this place before any InputError raised inside."""
        return Problems.labelled(label or None, self.place)

    def text(self, what: str) -> str:
        if not isinstance(self.value, str) or not self.value.strip():
            raise self.error(f"{what} must be a word or some text.")
        return self.value.strip()

    def name(self, what: str) -> str:
        name = " ".join(self.text(what).split())
        if len(name) > LONGEST_NAME or not name.translate(JOINERS).isprintable():
            raise self.error(f"{what} must be at most {LONGEST_NAME} printable characters.")
        return name

    def plain(self) -> object:
        """The value with its numbers read."""
        if isinstance(self.value, list):
            return [entry.plain() for entry in self.value]
        if isinstance(self.value, dict):
            return {key: entry.plain() for key, entry in self.value.items()}
        text = (self.value or "").strip()
        if WHOLE.fullmatch(text):
            return int(re.sub("[,_ ]", "", text))
        if re.fullmatch(r"[1-9]\d{0,2}\.000", text):
            return text  # Either a whole number or its thousandfold, so it counts as neither.
        return float(text) if DECIMAL.fullmatch(text) else text

    def as_typed(self) -> object:
        if isinstance(self.value, dict):
            return {key: entry.as_typed() for key, entry in self.value.items()}
        return (
            [one.as_typed() for one in self.value] if isinstance(self.value, list) else self.value
        )

    def whole(self, what: str, low: int, high: int) -> int:
        with self.blamed(what):
            return whole_number(self.plain(), low, high)

    def number(self, what: str, low: float, high: float) -> float:
        value = self.plain()
        if not isinstance(value, int | float) or not (
            math.isfinite(value) and low <= value <= high
        ):
            raise self.error(f"{what}: {quoted(value)} is not a number from {low:g} to {high:g}.")
        return float(value)

    def file(self, what: str, folder: Path, or_folder: bool = False) -> Path:
        """The file that it names, from the study's folder."""
        typed = self.text(f"the path of {what}")
        path = folder / Path(typed.replace("\\", "/")).expanduser()
        try:
            if path.is_file() or (or_folder and path.is_dir()):
                return path
            others = [file.name for file in path.parent.glob("*") if file.suffix == path.suffix]
        except (OSError, ValueError):
            others = []
        hint = suggestion(path.name, others) if others else "Paths start from the study's folder."
        raise self.error(f"there is no file {quoted(typed)} for {what}. {hint}")

    def entries(self, what: str) -> list[Entry]:
        """The items of a list. A lone value counts as a list of one."""
        if not self.value:
            raise self.error(f"{what} is empty. Give it a value, or remove it.")
        return self.value if isinstance(self.value, list) else [self]

    def mapping(self, what: str, example: str) -> dict[str, Entry]:
        if self.value is not None and not isinstance(self.value, dict):
            raise self.error(f"{what} must be names with values, as in {example}.")
        return self.value or {}


class _Composer:
    """Builds entries from the parser's events, and stops as soon as a limit is passed."""

    def __init__(self, text: str, file: str) -> None:
        self.events: Iterator[Any] = YAML(typ="safe", pure=True).parse(text)
        self.file = file
        self.anchors: dict[str, Entry] = {}

    def place(self, event: Any) -> Place:
        return Place(self.file, line=event.start_mark.line + 1)

    def document(self) -> Entry:
        found = [
            entry
            for event in self.events
            if isinstance(event, events.DocumentStartEvent)
            and (entry := self.entry(next(self.events), 0)).value is not None
        ]
        if len(found) > 1:
            raise found[1].error("a second document starts here. Keep one study in a file.")
        return found[0] if found else Entry(None, Place(self.file, line=1))

    def entry(self, event: Any, depth: int, place: Place | None = None) -> Entry:
        place = place or self.place(event)
        if depth > DEEPEST:
            raise InputError(f"is nested more than {DEEPEST} deep. Flatten it.", at=place)
        if isinstance(event, events.AliasEvent):
            if event.anchor not in self.anchors:
                raise InputError(f"no '&{event.anchor}' comes before this '*'. Quote it.", at=place)
            return self.anchors[str(event.anchor)]
        if event.tag is not None and not str(event.tag).startswith("tag:yaml.org"):
            raise InputError("text that starts with '!' needs quotation marks.", at=place)
        if isinstance(event, events.ScalarEvent):
            empty = not event.style and event.value in NULLS
            entry = Entry(None if empty else unicodedata.normalize("NFC", event.value), place)
        elif isinstance(event, events.SequenceStartEvent):
            items = [self.entry(child, depth + 1) for child in self.children()]
            entry = Entry(items, place, 1 + sum(item.size for item in items))
        else:
            pairs = self.pairs(depth + 1)
            entry = Entry(pairs, place, 1 + sum(item.size for item in pairs.values()))
        if entry.size > MOST_VALUES:
            raise entry.error(f"holds over {MOST_VALUES:,} values with its aliases. Use fewer.")
        if event.anchor:
            self.anchors[event.anchor] = entry
        return entry

    def children(self) -> Iterator[Any]:
        while not isinstance(event := next(self.events), events.CollectionEndEvent):
            yield event

    def pairs(self, depth: int) -> dict[str, Entry]:
        merged: dict[str, Entry] = {}
        own: dict[str, Entry] = {}
        for event in self.children():
            typed = getattr(event, "value", None)
            key = self.entry(event, depth)
            name = (key if key.value is not None else Entry(typed, key.place)).name("a key")
            value = self.entry(next(self.events), depth, key.place)
            if name == "<<":
                for source in value.entries("'<<'"):
                    merged = source.mapping("what '<<' merges", "'<<: *name'") | merged
            elif name in own:
                raise key.error(f"{quoted(name)} is given twice. Remove or rename one.")
            else:
                own[name] = value
        return merged | own


def read_document(path: Path) -> Entry:
    return parse_document(read_text(path, LARGEST_STUDY).text, str(path))


def parse_document(text: str, file: str) -> Entry:
    text = text.replace("\N{NO-BREAK SPACE}", " ")
    try:
        return _Composer(text, file).document()
    except MarkedYAMLError as error:
        mark = error.problem_mark or error.context_mark
        lines = text.split("\n")
        advice = "Check the indentation and brackets, and quote text that holds ': ' or ' #'."
        if "\t" in lines[min(mark.line, len(lines) - 1)]:
            advice = "Use spaces in place of tabs."
        elif error.context_mark and error.context_mark.line < mark.line and "flow" in error.context:
            advice = f"Close the bracket on line {error.context_mark.line + 1}."
        raise InputError(
            f"is not valid YAML ({error.problem}). {advice}",
            at=Place(file, line=mark.line + 1),
        ) from None
    except (YAMLError, ValueError, AssertionError) as error:
        reason = str(error).splitlines()[0]
        raise InputError(
            f"is not valid YAML ({reason}). Save it as plain text.", at=Place(file)
        ) from None
