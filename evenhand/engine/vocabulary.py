"""The one parser of effect text. Each game supplies its phrases.

A phrase is a pattern such as `gain {n} money [per {thing}]`:

- `{n}` is a whole number, and `{name}` is one of the vocabulary's list of words of that name;
- `[...]` may be left out;
- `card|cards` accepts either word.

Clauses are separated by semicolons. A vocabulary with triggers wants `trigger: effect`, and a
trigger carries over to the clauses after it. Case and spacing do not matter.
"""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field

from evenhand.engine.effects import ABSENT, Effect
from evenhand.errors import InputError, Problems, quoted, suggestion

LARGEST_NUMBER = 1000
NOTHING = ("", "none", "-", "\N{EN DASH}", "\N{EM DASH}")
A_NUMBER = "a number"
THE_END = "the end of the effect"

# A reading of some words: the place of the next word, and the slots filled so far, by kind.
Reading = tuple[int, tuple[int, ...], tuple[int, ...]]


@dataclass(frozen=True)
class Phrase:
    pattern: str
    meaning: str

    @property
    def parts(self) -> list[str]:
        return re.findall(r"\[[^\]]*\]|\S+", self.pattern)


@dataclass
class _Attempt:
    """One clause being matched. It remembers how far any phrase got, to point at the bad word."""

    words: list[str]
    lists: Mapping[str, Sequence[str]]
    furthest: int = 0
    expected: list[str] = field(default_factory=list)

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

    def complaint(self, clause: str) -> str:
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


class Vocabulary:
    """The phrases that one kind of cell may hold."""

    def __init__(
        self,
        title: str,
        lists: Mapping[str, Sequence[str]] | None = None,
        triggers: Vocabulary | None = None,
    ) -> None:
        self.title = title
        self.lists = dict(lists or {})
        self.triggers = triggers
        self.phrases: list[Phrase] = []
        self.is_handled = False
        """Whether a `Dispatch` has an entry for each phrase."""
        self._parsed: dict[str, list[Effect]] = {}

    def phrase(self, pattern: str, meaning: str) -> int:
        """Declare a phrase, and return the number that its effects carry as `verb`."""
        self.phrases.append(Phrase(pattern, meaning))
        self.is_handled = False
        return len(self.phrases) - 1

    def parse(self, text: str) -> list[Effect]:
        """The clauses of a cell. Raises InputError, pointing at the wrong word in each."""
        if text not in self._parsed:
            self._parsed[text] = list(self._clauses(text))
        return list(self._parsed[text])

    def _clauses(self, text: str) -> Iterator[Effect]:
        when, trigger = None, None
        problems = Problems()
        for piece in re.split(r"[;\n]", text):
            clause = piece.strip().removesuffix(".")
            if clause.lower() in NOTHING:
                continue
            if self.triggers is not None:
                before, colon, clause = (part.strip() for part in clause.rpartition(":"))
                if colon:
                    trigger = before
                    with problems.at():
                        when = self.triggers._clause(trigger, None)
                elif trigger is None:
                    example = self.triggers.phrases[0].parts[0].split("|")[0]
                    raise InputError(
                        f"the effect {quoted(clause)} does not say when it happens. "
                        f"Put a trigger and a colon first, as in '{example}: {clause}'."
                    )
            with problems.at():
                yield self._clause(clause, when)
        problems.raise_any()

    def _clause(self, clause: str, when: Effect | None) -> Effect:
        # A currency sign before a number is read as the number followed by `money`.
        spelt = re.sub(r"[£$€]\s*(\d+)(\s+money)?", r"\1 money", clause.lower())
        attempt = _Attempt(spelt.replace(",", " ").split(), self.lists)
        for verb, phrase in enumerate(self.phrases):
            for place, numbers, choices in attempt.match(phrase.parts, (0, (), ())):
                if place == len(attempt.words):
                    return Effect(verb, list(numbers), list(choices), when, clause)
                attempt.expect(place, THE_END)
        raise InputError(attempt.complaint(clause))
