"""Matches the words of a clause against patterns, and points at the word where all fail.

- `{n}` is a whole number, and `{name}` is one of a list of words of that name;
- `[...]` may be left out;
- `card|cards` accepts either word.
"""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field

from evenhand.engine.effects import ABSENT
from evenhand.errors import quoted, suggestion

LARGEST_NUMBER = 1000
A_NUMBER = "a number"
THE_END = "the end of the effect"

# A reading of some words: the place of the next word, and the slots filled so far, by kind.
Reading = tuple[int, tuple[int, ...], tuple[int, ...]]


def parts_of(pattern: str) -> list[str]:
    return re.findall(r"\[[^\]]*\]|\S+", pattern)


def words_of(clause: str) -> list[str]:
    """A name in quotation marks is one word. `£2` is `2 money`."""
    spelt = re.sub(r"[£$€]\s*(\d+)(\s+money)?", r"\1 money", clause.lower().replace("’", "'"))
    return re.findall(r'["“][^"”]*["”]|[^\s,]+', spelt)


@dataclass
class Attempt:
    """One clause being matched. It remembers how far any pattern got."""

    words: list[str]
    lists: Mapping[str, Sequence[str]]
    furthest: int = 0
    expected: list[str] = field(default_factory=list)
    objection: str = ""
    """Why a reading that the words allow will not do."""

    def expect(self, place: int, wanted: str) -> None:
        if place > self.furthest:
            self.furthest, self.expected = place, []
        if place == self.furthest and wanted not in self.expected:
            self.expected.append(wanted)

    def literal(self, place: int, text: str) -> int | None:
        for part in text.split():
            spellings = part.split("|")
            if place >= len(self.words) or self.words[place] not in spellings:
                self.expect(place, spellings[0])
                return None
            place += 1
        return place

    def match(self, parts: Sequence[str], reading: Reading) -> Iterator[Reading]:
        if not parts:
            yield reading
            return
        for after in self.match_part(parts[0], reading):
            yield from self.match(parts[1:], after)

    def match_part(self, part: str, reading: Reading) -> Iterator[Reading]:
        place, numbers, choices = reading
        if part.startswith("["):
            yield from self.match(part[1:-1].split(), reading)
            skipped = part.count("{n}")
            unchosen = part.count("{") - skipped
            yield place, numbers + (ABSENT,) * skipped, choices + (ABSENT,) * unchosen
        elif part == "{n}":
            word = self.words[place] if place < len(self.words) else ""
            if re.fullmatch(r"[0-9]{1,9}", word) and int(word) <= LARGEST_NUMBER:
                yield place + 1, (*numbers, int(word)), choices
            else:
                self.expect(place, A_NUMBER)
        elif part.startswith("{"):
            for index, choice in enumerate(self.lists[part[1:-1]]):
                if (end := self.literal(place, choice)) is not None:
                    yield end, numbers, (*choices, index)
        elif (end := self.literal(place, part)) is not None:
            yield end, numbers, choices

    def ends(self, place: int, pattern: str) -> dict[int, tuple[int, ...]]:
        """Each place at which the pattern can end, with its numbers."""
        found = list(self.match(parts_of(pattern), (place, (), ())))
        return {end: numbers for end, numbers, _ in reversed(found)}

    def complaint(self, clause: str) -> str:
        if self.objection:
            return f"in the effect {quoted(clause)}, {self.objection}"
        wanted = [f"a whole number from 0 to {LARGEST_NUMBER}"] if A_NUMBER in self.expected else []
        names = [name for name in self.expected if name not in (A_NUMBER, THE_END)]
        if self.furthest == len(self.words):
            options = " or ".join(wanted + [f"'{name}'" for name in names])
            return f"the effect {quoted(clause)} stops short. Next comes {options}."
        word = self.words[self.furthest]
        advice = [f"Write {text} here." for text in wanted]
        if names:
            advice.append(suggestion(word, names))
        elif not wanted:
            advice.append("Put a semicolon between two effects.")
        return f"cannot read {quoted(word)} in the effect {quoted(clause)}. {' '.join(advice)}"
