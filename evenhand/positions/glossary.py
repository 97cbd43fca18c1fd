"""The names that a game uses, found in its tables, its code and a few games at random."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable
from enum import Enum
from functools import cached_property
from typing import Any

from evenhand.engine.streams import Stream
from evenhand.errors import quoted, suggestion
from evenhand.onefile.probing import forgiving, random_actions
from evenhand.positions.names import among, called, tokens
from evenhand.positions.parts import Slot, is_a_record, is_one_file, slots_under, top_slots
from evenhand.tables.document import Entry

GAMES, MOVES, LOOKS_APART = 6, 150, 10


class Glossary:
    def __init__(self, ruleset: Any, code: Iterable[str]) -> None:
        self.ruleset, self.code = ruleset, list(code)
        self.pieces: dict[str, Any] = {}
        """One of each name, be it a row of a table, a word or an object."""
        self.tables: dict[str, str] = {}
        """That of each row."""
        self.copies = Counter[str]()
        self.samples: dict[str, Any] = {}
        """Under the name of each attribute, something that its lists have held."""
        self.from_the_front = Counter[str]()
        """Above 0, an attribute's lists are drawn from their first place, and not their last."""
        self.details: dict[tuple[str, int], set[tuple[int, int]]] = {}
        """By kind of move and place among its numbers: each that was offered, with its mover."""
        for table, own in getattr(ruleset, "pieces", {}).items():
            self.pieces |= {piece.name: piece for piece in own}
            self.tables |= {piece.name: table for piece in own}
            self.copies.update(piece.name for piece in own)
        for seed in range(GAMES):
            self._play(ruleset.deal(seed, None, False), Stream(seed, "glossary"))

    def _play(self, state: Any, stream: Stream) -> None:
        for zone in state.zones:
            self.pieces |= {name: name for name in zone.pieces.names}
        if not is_one_file(state):
            return
        with forgiving():
            for number, action in enumerate(random_actions(state, stream, MOVES)):
                if number < LOOKS_APART or number % LOOKS_APART == 0:
                    lists = self._look(state)
                    self._note_details(state)
                    state.carry_out(action)
                    self._note_draws(lists)
                else:
                    state.carry_out(action)

    def _look(self, state: Any) -> list[tuple[Slot, Any, list[Any]]]:
        lists = []
        for slot in (one for top in top_slots(state).values() for one in slots_under(top)):
            value = slot.get()
            things = [*value] if isinstance(value, dict | set | frozenset) else [value]
            for thing in things:
                if isinstance(thing, Enum):
                    self.pieces |= {one.name: one for one in type(thing)} | self.pieces
                elif isinstance(thing, str | tuple) or is_a_record(thing):
                    self.pieces.setdefault(called(thing), thing)
            if hasattr(value, "append") and value and not isinstance(value[0], list | dict | set):
                self.samples.setdefault(kin_of(slot), value[0])
                lists.append((slot, value, list(value)))
        return lists

    def _note_details(self, state: Any) -> None:
        for action in map(self.ruleset.authored, state.legal_actions()):
            numbers = [x for x in action if type(x) is int] if isinstance(action, tuple) else []
            for place, number in enumerate(numbers):
                self.details.setdefault((action[0], place), set()).add((number, state.seat))

    def names_a_rival(self, kind: str, place: int) -> bool:
        """Whether that number of a move was always a seat, and never the mover's own."""
        offers, seats = self.details.get((kind, place), ()), range(self.ruleset.players)
        return len({n for n, _ in offers}) > 1 and all(n in seats and n != x for n, x in offers)

    def _note_draws(self, lists: list[tuple[Slot, Any, list[Any]]]) -> None:
        for slot, pile, before in lists:
            if 0 < len(left := list(pile)) < len(before):
                ends = left == before[-len(left) :], left == before[: len(left)]
                self.from_the_front[kin_of(slot)] += ends[0] - ends[1]

    def is_drawn_from_the_front(self, slot: Slot) -> bool:
        return self.from_the_front[kin_of(slot)] > 0

    @cached_property
    def words(self) -> set[str]:
        tables = self.ruleset.setup.tables.values()
        cells = (str(cell) for rows in tables for row in rows for cell in row.cells.values())
        return {word for text in (*self.code, *cells, *self.pieces) for word in tokens(text)}

    def require_known(self, text: str, entry: Entry) -> None:
        """A misspelt word would make a check pass that tests nothing."""
        if among(text, self.pieces) is None:
            for word in tokens(text):
                if not (word in self.words or word.lstrip("-").isdecimal()):
                    typed = next((x for x in text.split() if word in tokens(x)), word)
                    advice = suggestion(typed, [*sorted(self.words), *self.pieces])
                    advice = advice if advice.endswith("?") else "Correct it."
                    raise entry.error(f"the game has no such word as {quoted(typed)}. {advice}")


def kin_of(slot: Slot) -> str:
    """Its name with no places in it, which each seat's own shares."""
    return ", ".join(step for step in slot.name.split(", ") if not step[:1].isdecimal())
