"""The words by which a game's card text names what it counts, pays and waits for."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from evenhand.engine.actions import NONE
from evenhand.engine.effects import GAINS, MOMENTS
from evenhand.engine.log import Words
from evenhand.engine.zones import SeenBy

if TYPE_CHECKING:
    from evenhand.engine.components import Table

ANY_PIECE = "card|cards|piece|pieces|tile|tiles"


@dataclass(frozen=True)
class Thing:
    """Something to count. The columns of its `tables` can narrow it."""

    pattern: str
    tables: Sequence[str] = ()
    seen_by: SeenBy = SeenBy.ALL
    ledger: int = NONE
    zone: str = ""
    number: int = NONE


@dataclass(frozen=True)
class Event:
    """Something to wait for. The `noun` names the piece that it concerns."""

    pattern: str
    number: int
    noun: str = ""
    tables: Sequence[str] = ()


def spoken(name: str) -> str:
    """A name from the code, as the words of a pattern."""
    return " ".join(re.findall(r"[^\W_]+", name.lower()))


def _with_s(word: str) -> str:
    if re.search("[^aeiou]y$", word):
        return word[:-1] + "ies"
    return word + ("es" if re.search("(s|x|z|ch|sh|o)$", word) else "s")


def one_or_many(name: str) -> str:
    """`coins` becomes `coins|coin`."""
    words = spoken(name)
    last = words.rpartition(" ")[2]
    if not last.endswith("s") or last.endswith("ss"):
        return f"{words}|{_with_s(last)}"
    stems = (last[:-1], last[:-2], last[:-3] + "y")
    return "|".join([words, *(stem for stem in stems if stem and _with_s(stem) == last)])


class Terms:
    """Every ledger and every kind of action goes by its own name, without being declared."""

    def __init__(self, words: Words, ends: bool = False) -> None:
        """`ends` says that the game announces GAME_ENDS."""
        self.words, self.ends = words, ends
        self.tables: dict[str, Table] = {}
        self.declared: list[Thing] = []
        self.declared_events: list[Event] = []
        self.prices: list[int] = []
        self.conditions: dict[str, int] = {}
        self.any_piece = ANY_PIECE  # What a trigger may call the piece that an action names.

    def ledger(self, ledger: int, pattern: str = "", pays: bool = False) -> None:
        """Give a ledger another name, or let a price be paid in it."""
        self.declared += [Thing(pattern, ledger=ledger)] * bool(pattern)
        self.prices += [ledger] * pays

    def zone(self, pattern: str, name: str, table: str, seen_by: SeenBy = SeenBy.ALL) -> None:
        self.declared.append(Thing(pattern, [table], seen_by, zone=name))

    def zones(self, noun: str, table: str, seen_by: SeenBy, *names: str) -> None:
        """Each is counted as in `card in the top row`."""
        for name in names:
            self.zone(f"{noun} in|on [the|your|their] {name}", name, table, seen_by)

    def thing(self, pattern: str, *tables: str, seen_by: SeenBy = SeenBy.ALL) -> int:
        """Something that `State.things` lists. Gives the number by which it is asked for."""
        self.declared.append(Thing(pattern, tables, seen_by, number=len(self.declared)))
        return len(self.declared) - 1

    def lack(self, pattern: str) -> int:
        """A condition in the game's own words, which holds if `State.things` lists nothing."""
        self.conditions[pattern] = number = self.thing("")
        return number

    def event(self, number: int, pattern: str, noun: str = "", *tables: str) -> None:
        """Another name for a kind of action, or for a gain, with the piece that it names."""
        self.declared_events.append(Event(pattern, number, noun, tables))

    def moment(self, pattern: str, noun: str = "", *tables: str) -> int:
        """Something that the game announces, and is no action."""
        self.event(MOMENTS + len(self.declared_events), pattern, noun, *tables)
        return self.declared_events[-1].number

    @staticmethod
    def gain_of(ledger: int) -> int:
        return GAINS + 2 * ledger

    @property
    def things(self) -> list[Thing]:
        named = (Thing(one_or_many(name), ledger=n) for n, name in enumerate(self.words.ledgers))
        return [thing for thing in (*self.declared, *named) if thing.pattern]

    @property
    def events(self) -> list[Event]:
        events = list(self.declared_events)
        for kind, name in enumerate(self.words.actions):
            verb, _, rest = spoken(name).partition(" ")
            own = next((one for one in events if one.number == kind), None)
            about = (own.noun, own.tables) if own else (self.any_piece, list(self.tables))
            events.append(Event(f"{verb}|{_with_s(verb)} {rest}".strip(), kind, *about))
        for thing in (thing for thing in self.things if thing.ledger != NONE):
            for lost, verb in enumerate(("gain|gains", "lose|loses|spend|spends")):
                pattern = f"{verb} [a|an|any] {thing.pattern}"
                events.append(Event(pattern, self.gain_of(thing.ledger) + lost))
        return events
