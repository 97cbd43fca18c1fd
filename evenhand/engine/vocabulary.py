"""The one parser of card text. Each game supplies its phrases, such as `gain {n} money`.

Clauses are separated by semicolons. A trigger stands before a colon, and carries over to the
clauses after it. Case and spacing do not matter.
"""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass

from evenhand.engine.effects import Condition, Effect
from evenhand.engine.grammar import PIECES, Grammar
from evenhand.engine.matching import THE_END, Attempt, parts_of, words_of
from evenhand.engine.terms import Terms
from evenhand.errors import InputError, Problems, quoted

NOTHING = ("", "none", "-", "\N{EN DASH}", "\N{EM DASH}")
TRIGGERED = re.compile(r"when(ever)?\b", re.IGNORECASE)


@dataclass(frozen=True)
class Phrase:
    pattern: str
    meaning: str

    @property
    def shown(self) -> str:
        """A phrase may begin with pieces that a column can narrow, as in `{cards:card|cards}`."""
        return PIECES.sub(r"\2", self.pattern)


def _whole(attempt: Attempt, readings: Iterator[tuple[int, Effect]]) -> Effect | None:
    for end, effect in readings:
        if end == len(attempt.words):
            return effect
        attempt.expect(end, THE_END)
    return None


class Vocabulary:
    """The phrases that one kind of cell may hold.

    With `terms`, a phrase may also have conditions, counts, prices and choices. `triggers` are the
    game's own, and one of them must then come first. `then` has the phrases that follow `when`.
    """

    def __init__(
        self,
        title: str,
        lists: Mapping[str, Sequence[str]] | None = None,
        triggers: Vocabulary | None = None,
        terms: Terms | None = None,
        then: Vocabulary | None = None,
    ) -> None:
        self.title = title
        self.lists = dict(lists or {})
        self.triggers, self.terms, self.then = triggers, terms, then or self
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
            self._parsed[text] = self._clauses(text)
        return list(self._parsed[text])

    def _clauses(self, text: str) -> list[Effect]:
        effects, problems = list[Effect](), Problems()
        head, trigger, when, conditions = None, None, None, list[Condition]()
        for piece in re.split(r"[;\n]", text):
            clause = piece.strip().removesuffix(".")
            if clause.lower() in NOTHING:
                continue
            is_triggered = bool(self.terms and TRIGGERED.match(clause))
            if is_triggered or (self.triggers and ":" in clause):
                head, colon, clause = (part.strip() for part in clause.partition(":"))
                trigger, when, conditions = None, None, []
                if not colon:
                    raise InputError(
                        f"the trigger in {quoted(head)} has no colon. Put one after it."
                    )
                with problems.at():
                    if is_triggered:
                        effects.append(trigger := self._trigger(head))
                    else:
                        when, conditions = self._own_trigger(head)
            elif self.triggers and head is None:
                example = parts_of(self.triggers.phrases[0].pattern)[0].split("|")[0]
                example = self.triggers.lists.get(example.strip("{}"), [example])[0]
                raise InputError(
                    f"the effect {quoted(clause)} does not say when it happens. "
                    f"Put a trigger and a colon first, as in '{example}: {clause}'."
                )
            elif trigger and self.then is not self:
                with suppress(InputError):  # One of the cell's own phrases ends the trigger.
                    effects.append(self._clause(clause))
                    trigger = head = None
                    continue
            with problems.at():
                effect = (self.then if head and TRIGGERED.match(head) else self)._clause(clause)
                effect.when, effect.conditions = when, conditions + effect.conditions
                effect.is_plain &= not conditions
                (trigger.parts if trigger else effects).append(effect)
                if trigger:
                    trigger.text = f"{head}: {'; '.join(part.text for part in trigger.parts)}"
        problems.raise_any()
        return effects

    def _readings(self, attempt: Attempt) -> Iterator[tuple[int, Effect]]:
        for verb, phrase in enumerate(self.phrases):
            for end, numbers, choices in attempt.match(parts_of(phrase.shown), (0, (), ())):
                yield end, Effect(verb, list(numbers), list(choices), None, "")

    def _grammar(self, attempt: Attempt) -> Grammar:
        assert self.terms is not None
        return Grammar(attempt, self.terms, [phrase.pattern for phrase in self.phrases])

    def _clause(self, clause: str) -> Effect:
        attempt = Attempt(words_of(clause), self.lists)
        effect = _whole(attempt, self._readings(attempt))
        if self.terms and not effect:
            effect = _whole(attempt, self._grammar(attempt).clauses())
        if not effect:
            raise InputError(attempt.complaint(clause))
        effect.text = effect.text if effect.parts else clause
        return effect

    def _trigger(self, head: str) -> Effect:
        attempt = Attempt(words_of(head), {})
        if trigger := _whole(attempt, self._grammar(attempt).triggers()):
            return trigger
        raise InputError(attempt.complaint(head))

    def _own_trigger(self, head: str) -> tuple[Effect, list[Condition]]:
        """A condition may follow it."""
        assert self.triggers is not None
        attempt = Attempt(words_of(head), self.triggers.lists)
        for end, when in sorted(self.triggers._readings(attempt), key=lambda found: -found[0]):
            ends = self._grammar(attempt).conditions(end) if self.terms else {end: []}
            if len(attempt.words) in ends:
                when.text = head
                return when, ends[len(attempt.words)]
            attempt.expect(max(ends), THE_END)
        raise InputError(attempt.complaint(head))
