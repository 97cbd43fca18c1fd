"""The parts of card text that are the same in every game.

    [when TRIGGER:] [if CONDITION,] [you may] [pay PRICE to] PHRASE [per THING] [up to N] [or ...]

Each method reads one part from a place, and gives what it read by where the part could end.
"""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from typing import TypeVar

from evenhand.engine.actions import NONE
from evenhand.engine.effects import (
    A_RIVAL,
    ABSENT,
    ANYONE,
    CHOICE,
    ENDLESS,
    EVERY_RIVAL,
    GAME_ENDS,
    NO_RIVAL,
    PAY,
    WHEN,
    YOU,
    Condition,
    Count,
    Effect,
    Narrowing,
)
from evenhand.engine.matching import Attempt, parts_of
from evenhand.engine.terms import Terms, Thing, spoken
from evenhand.engine.zones import SeenBy

T = TypeVar("T")
Test = tuple[str, object]

PIECES = re.compile(r"\{(\w+):(\S+)\}")
MOST_ADJECTIVES = 3
LONGEST_NAME = 6
AFTER_A_NAME = ("or", "and", "up", "with", "than", "that")
# fmt: off
PLAYERS = {
    "you": YOU, "another|any player": A_RIVAL, "any other player": A_RIVAL,
    "a|an|any|another rival|opponent": A_RIVAL, "each|every other player": EVERY_RIVAL,
    "each|every rival|opponent": EVERY_RIVAL, "no other player": NO_RIVAL,
    "no rival|opponent": NO_RIVAL,
}
ACTORS = {
    "you": YOU, "another player": A_RIVAL, "any other player": A_RIVAL,
    "a|an|any|another rival|opponent": A_RIVAL, "a|any player": ANYONE, "anyone|anybody": ANYONE,
}
# Each way to say how many, with what it adds to the number to make the least and the most.
AMOUNTS = {
    "{n} or more": (0, ENDLESS), "at least {n}": (0, ENDLESS), "more than {n}": (1, ENDLESS),
    "{n} or fewer|less": (-ENDLESS, 0), "at most {n}": (-ENDLESS, 0),
    "fewer|less than {n}": (-ENDLESS, -1), "exactly {n}": (0, 0), "no": (-ENDLESS, 0),
    "{n}": (0, ENDLESS), "[a|an|any]": (1, ENDLESS),
}
# fmt: on


def _first(pairs: Iterator[tuple[int, T]]) -> dict[int, T]:
    """One reading for each end, so that a long clause cannot have millions."""
    found: dict[int, T] = {}
    for end, value in pairs:
        found.setdefault(end, value)
    return found


def _of_rivals(count: Count) -> Count:
    return Count(count.ledger, count.zone, count.thing, count.only, True)


class Grammar:
    def __init__(self, attempt: Attempt, terms: Terms, patterns: Sequence[str]) -> None:
        self.attempt, self.terms, self.patterns = attempt, terms, patterns
        self.ends, self.things = attempt.ends, terms.things
        self.private: set[Count] = set()

    def text(self, start: int, end: int) -> str:
        return " ".join(self.attempt.words[start:end])

    # Pieces, narrowed by their columns

    def adjectives(self, place: int, tables: Sequence[str]) -> Iterator[tuple[int, Test]]:
        for column in (c for name in tables for c in self.terms.tables[name].own_columns):
            values: Sequence[object] = [True] if column.kind == "flag" else column.choices
            for value in values:
                words = spoken(column.name if value is True else str(value))
                if len(words) > 1:  # The set A is no adjective.
                    yield from ((end, (column.name, value)) for end in self.ends(place, words))

    def name(self, place: int) -> Iterator[tuple[int, str]]:
        for end in range(place + 1, min(place + LONGEST_NAME, len(self.attempt.words)) + 1):
            if self.attempt.words[end - 1] in AFTER_A_NAME:
                return
            yield end, self.text(place, end)

    def values(self, place: int, tables: Sequence[str]) -> Iterator[tuple[int, Test]]:
        """Such as `with cost 3 or more`, or `named Vintners`."""
        for start in self.ends(place, "named|called"):
            yield from ((end, ("name", name)) for end, name in self.name(start))
        for column in (c for name in tables for c in self.terms.tables[name].own_columns):
            for start in self.ends(place, f"with [a|an] {spoken(column.name)} [of]"):
                if column.kind in ("number", "decimal"):
                    for pattern, (low, high) in list(AMOUNTS.items())[:-3]:
                        for end, (number,) in self.ends(start, pattern).items():
                            yield end, (column.name, (number + low, number + high))
                    for end, (number,) in self.ends(start, "{n}").items():
                        yield end, (column.name, (number, number))
                elif column.kind == "text":
                    yield from ((end, (column.name, name)) for end, name in self.name(start))
                for choice in column.choices:
                    yield from (
                        (end, (column.name, choice)) for end in self.ends(start, spoken(choice))
                    )

    def pieces(self, place: int, noun: str, tables: Sequence[str]) -> dict[int, Narrowing | None]:
        before: dict[int, list[Test]] = {place: []}
        for _ in range(MOST_ADJECTIVES):
            for start, tests in list(before.items()):
                for end, test in self.adjectives(start, tables):
                    before.setdefault(end, [*tests, test])
        found = _first((end, tests) for at, tests in before.items() for end in self.ends(at, noun))
        for _ in range(2 if tables else 0):
            for start, tests in list(found.items()):
                for end, test in self.values(start, tables):
                    found.setdefault(end, [*tests, test])
        return {
            end: Narrowing(list(tables), tests, self.text(place, end)) if tests else None
            for end, tests in found.items()
        }

    def count(self, thing: Thing, only: Narrowing | None) -> Count:
        count = Count(thing.ledger, thing.zone, thing.number, only, False)
        if only and thing.seen_by is SeenBy.OWNER:
            self.private.add(count)
        return count

    def counts(self, place: int) -> dict[int, Count]:
        found: dict[int, Count] = {}
        for thing in self.things:
            for end, only in self.pieces(place, thing.pattern, thing.tables).items():
                if only and thing.seen_by not in (SeenBy.ALL, SeenBy.OWNER):
                    self.attempt.objection = (
                        f"the player cannot see the {only.text}. Count them all."
                    )
                else:
                    found.setdefault(end, self.count(thing, only))
        return found

    def for_rivals(self, count: Count) -> Iterator[Count]:
        if count in self.private and count.only:
            self.attempt.objection = f"nobody can see a rival's {count.only.text}. Count them all."
        else:
            yield _of_rivals(count)

    # Conditions

    def amounts(self, place: int, who: int) -> Iterator[tuple[int, Condition]]:
        for pattern, (low, high) in AMOUNTS.items():
            for start, numbers in self.ends(place, pattern).items():
                for end, own in self.counts(start).items():
                    for count in [own] if who == YOU else self.for_rivals(own):
                        yield (
                            end,
                            Condition(count, None, sum(numbers) + low, sum(numbers) + high, who),
                        )

    def comparisons(self, place: int) -> Iterator[tuple[int, Condition]]:
        for word, span in (("the most", (0, ENDLESS)), ("the least|fewest", (-ENDLESS, 0))):
            for start in self.ends(place, word):
                for end, count in self.counts(start).items():
                    for theirs in self.for_rivals(count):
                        yield end, Condition(count, theirs, *span, EVERY_RIVAL)
        for word, span in (("more", (1, ENDLESS)), ("fewer|less", (-ENDLESS, -1))):
            for start in self.ends(place, word):
                for middle, count in self.counts(start).items():
                    for after in self.ends(middle, "than"):
                        for end, other in self.counts(after).items():
                            yield end, Condition(count, other, *span, YOU)
                        for end, who in self.players(after, PLAYERS):
                            for theirs in self.for_rivals(count) if who != YOU else ():
                                yield end, Condition(count, theirs, *span, who)

    def players(self, place: int, names: dict[str, int]) -> Iterator[tuple[int, int]]:
        return ((end, who) for words, who in names.items() for end in self.ends(place, words))

    def condition(self, place: int) -> Iterator[tuple[int, Condition]]:
        for pattern, thing in self.terms.conditions.items():
            for end in self.ends(place, pattern):
                yield end, Condition(Count(NONE, "", thing, None, False), None, 0, 0, YOU)
        for start in self.ends(place, "there is|are"):
            yield from self.amounts(start, YOU)
        for middle, who in self.players(place, PLAYERS):
            for start in self.ends(middle, "have|has|hold|holds"):
                yield from self.amounts(start, who)
                yield from self.comparisons(start) if who == YOU else ()

    def conditions(self, place: int) -> dict[int, list[Condition]]:
        """There need be none."""
        found: dict[int, list[Condition]] = {place: []}
        for at in range(place, len(self.attempt.words)):
            for start in self.ends(at, "and" if at > place else "if") if at in found else ():
                for end, condition in self.condition(start):
                    found.setdefault(end, [*found[at], condition])
        return found

    # Clauses

    def prices(self, place: int) -> Iterator[tuple[int, Effect | None]]:
        yield place, None
        for start, (amount,) in self.ends(place, "pay|spend {n}").items():
            for thing in (thing for thing in self.things if thing.ledger in self.terms.prices):
                for end in self.ends(start, f"{thing.pattern} to"):
                    yield (
                        end,
                        Effect(PAY, [amount], [thing.ledger], None, self.text(place, end - 1)),
                    )

    def phrases(self, place: int) -> Iterator[tuple[int, Effect]]:
        """A phrase leaves any counting to `per`."""
        for verb, pattern in enumerate(self.patterns):
            starts: dict[int, Narrowing | None] = {place: None}
            if about := PIECES.match(pattern):
                starts, pattern = self.pieces(place, about[2], [about[1]]), pattern[about.end() :]
            parts = [part for part in parts_of(pattern) if not part.startswith("[per ")]
            for start, only in starts.items():
                for end, numbers, choices in self.attempt.match(parts, (start, (), ())):
                    effect = Effect(verb, list(numbers), list(choices), None, "")
                    effect.only = only
                    yield end, effect

    def counted(self, place: int) -> Iterator[tuple[int, tuple[Count | None, int]]]:
        yield place, (None, 1)
        starts = self.ends(place, "per [{n}]") | self.ends(place, "for each|every [{n}]")
        for start, (each,) in starts.items():
            for middle, count in self.counts(start).items() if each else ():
                yield middle, (count, abs(each))
                for end in self.ends(middle, "[that] [the] other players have|hold"):
                    yield from ((end, (own, abs(each))) for own in self.for_rivals(count))

    def options(self, place: int) -> Iterator[tuple[int, Effect]]:
        for start, price in self.prices(place):
            for middle, phrase in self.phrases(start):
                for after, (per, each) in self.counted(middle):
                    caps = self.ends(after, "up to {n}") if per else {}
                    for end, (most,) in ({after: (ENDLESS,)} | caps).items():
                        option = phrase.with_amount(phrase.amount)
                        option.price, option.per, option.each, option.most = price, per, each, most
                        option.text = self.text(place, end)
                        option.is_plain = not (price or per or option.only)
                        if per and option.amount == ABSENT:
                            self.attempt.objection = "the phrase has no number to multiply."
                        else:
                            yield end, option

    def choices(self, place: int) -> dict[int, list[Effect]]:
        found = {end: [option] for end, option in _first(self.options(place)).items()}
        for at in range(place, len(self.attempt.words)):
            for start in self.ends(at, "or") if at in found else ():
                for end, option in self.options(start):
                    found.setdefault(end, [*found[at], option])
        return found

    def repeats(self, place: int, options: list[Effect]) -> Iterator[tuple[int, int]]:
        """A price may be paid several times, until the cap is reached."""
        yield place, 1
        yield from ((end, n) for end, (n,) in self.ends(place, "up to {n} time|times").items() if n)
        if options[-1].price and not options[-1].per:
            for end, (most,) in self.ends(place, "up to {n}").items():
                if times := most // max(options[-1].amount, 1):
                    yield end, times

    def clauses(self) -> Iterator[tuple[int, Effect]]:
        for middle, before in self.conditions(0).items():
            for start in self.ends(middle, "[you may]"):
                for after, options in self.choices(start).items():
                    for last, times in self.repeats(after, options):
                        for end, conditions in self.conditions(last).items():
                            is_free = start > middle or times > 1
                            is_free = is_free or all(option.price for option in options)
                            clause = options[0]
                            if is_free or options[1:]:
                                clause = Effect(CHOICE, [times], [], None, self.text(start, last))
                                clause.parts, clause.may_decline = options, is_free
                            if end == len(self.attempt.words):
                                clause.conditions = before + conditions
                                clause.is_plain &= not (clause.conditions or clause.parts)
                            yield end, clause

    # Triggers

    def events(self, place: int) -> Iterator[tuple[int, tuple[int, int, Narrowing | None]]]:
        for end in self.ends(place, "the game ends") if self.terms.ends else ():
            yield end, (GAME_ENDS, ANYONE, None)
        for start, who in self.players(place, ACTORS):
            for event in self.terms.events:
                for middle in self.ends(start, event.pattern):
                    yield middle, (event.number, who, None)
                    for after in self.ends(middle, "[a|an|the|another]") if event.noun else ():
                        for end, only in self.pieces(after, event.noun, event.tables).items():
                            yield end, (event.number, who, only)
                    for after in self.ends(middle, "at") if event.noun else ():
                        for end, name in self.name(after):
                            only = Narrowing(list(event.tables), [("name", name)], name)
                            yield end, (event.number, who, only)

    def triggers(self) -> Iterator[tuple[int, Effect]]:
        for start in self.ends(0, "when|whenever"):
            for middle, (event, who, only) in _first(self.events(start)).items():
                for end, conditions in self.conditions(middle).items():
                    trigger = Effect(WHEN, [], [event, who], None, "")
                    trigger.is_plain, trigger.only, trigger.conditions = False, only, conditions
                    yield end, trigger
