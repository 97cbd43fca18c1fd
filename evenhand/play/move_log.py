"""The latest moves, as each person at the table may be told them."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Collection, Sequence
from typing import Any, NamedTuple

from msgspec import Struct

from evenhand.engine import State, kind_of, seat_name
from evenhand.engine.state import FACTION
from evenhand.engine.transcript import Event
from evenhand.onefile import telling
from evenhand.onefile.places import SHARED
from evenhand.positions.words import plainly, spaced
from evenhand.tabletop.stepwise import Stepwise
from evenhand.tabletop.story import SET_UP

MOVES_TOLD = 80
MEANWHILE = "Meanwhile:"


class Line(Struct, frozen=True):
    seat: int | None
    words: str
    results: Sequence[tuple[int | None, str]] = ()


class _Choice(NamedTuple):
    seat: int
    kind: str
    words: str
    action: int
    before: State
    is_called: bool


def _mentions(words: str, name: str) -> bool:
    return bool(re.search(rf"(?<!\w){re.escape(name)}(?!\w)", words))


def _gone_unseen(before: State | None, after: State, viewer: int) -> set[str]:
    """In a game on the engine: the pieces that came unseen into a zone."""

    def counts(state: State | None) -> tuple[Counter[object], Counter[object]]:
        known, every = Counter[object](), Counter[object]()
        for number, zone in enumerate(state.zones if state else ()):
            seen = zone.seen(viewer, state.seat if state else 0).pieces
            known.update((number, name) for name in seen if name is not None)
            every.update((number, name) for name in zone.names())
        return known, every - known

    def names(pieces: Counter[object]) -> set[str]:
        return {plainly(piece[1]) for piece in pieces if isinstance(piece, tuple)}

    (knew, did_not), (knows, does_not) = counts(before), counts(after)
    return names(does_not - did_not) - names((knows - knew) + (knew - knows))


class MoveLog:
    def __init__(self, game: Stepwise, viewers: Collection[int], is_from_the_start: bool) -> None:
        self.game, self.is_one_file = game, game.game.is_one_file
        self.entries: dict[int, list[Line]] = {viewer: [] for viewer in viewers}
        self.sealed: list[_Choice] = []
        self.last_words = ""
        self.is_called = self.is_one_file and telling.is_called_first(game.state)
        """Whether the turn is this seat's because of its secret faction."""
        for viewer in viewers if is_from_the_start else ():
            told = self._told(game.opening, viewer, self._secrets(None, viewer))
            self.entries[viewer].append(Line(None, SET_UP, told))

    def _secrets(self, before: State | None, viewer: int) -> set[str]:
        if self.is_one_file:
            return set(map(plainly, telling.unspoken(self.game.state, viewer)))
        return _gone_unseen(before, self.game.state, viewer)

    def _told(
        self, events: Sequence[Event], viewer: int, secrets: Collection[str]
    ) -> list[tuple[int | None, str]]:
        ruleset, told = self.game.ruleset, []
        closed = [*self.game.secret, *[FACTION] * getattr(ruleset, "hides_factions", False)]
        ledgers = [list(ruleset.words.ledgers)[number] for number in ruleset.secret_ledgers]
        for event in events:
            item, cause = (
                x if plainly(x) not in secrets else None for x in (event.item, event.cause)
            )
            if event.total is None:
                is_secret = item != event.item and event.kind != FACTION
                told += [event] * (
                    not (is_secret or (event.kind in closed and event.seat != viewer))
                )
            elif event.kind not in ledgers or event.seat in (viewer, None):
                told.append(event._replace(item=item, cause=cause))
        return self.game.tell(told)

    def _words(self, choice: _Choice, viewer: int, secrets: Collection[str]) -> str:
        game, kind = self.game, choice.kind
        if choice.seat == viewer or kind in game.public:
            return choice.words
        if kind in game.secret:
            return game.secret[kind]
        if self.is_one_file:
            parts = telling.parts_told(choice.before, choice.action, game.state, viewer)
        else:
            parts = [] if any(_mentions(choice.words, name) for name in secrets) else None
        if parts is None:
            return choice.words
        shown = " ".join([spaced(kind), *map(plainly, parts)])
        return f"chooses {shown}, with something that you cannot see"

    def _is_kept_from(self, choice: _Choice, viewer: int) -> bool:
        is_told = not self.is_one_file or choice.kind in self.game.public
        before, action = choice.before, choice.action
        return not is_told and telling.is_kept_from(before, action, viewer, choice.is_called)

    def _unmasked(self, viewer: int) -> list[tuple[int | None, str]]:
        """The secret factions that the viewer has just been shown."""
        if not getattr(self.game.ruleset, "hides_factions", False):
            return []
        states: list[Any] = [self.sealed[-1].before, self.game.state]
        knew, knows = (state.factions_known_to(viewer) for state in states)
        new = [(n, name) for n, name in enumerate(knows) if name != knew[n] and n != viewer]
        return [(n, f"You learn that the {seat_name(n)}'s faction is {name}") for n, name in new]

    def _tell(self, viewer: int, events: Sequence[Event]) -> None:
        """Nothing marks a move that is kept from the viewer. What comes of any secret move is
        told apart from it, so that nobody can tell whose was the last."""
        entries, is_open = self.entries[viewer], not self.game.state.choices_held()
        secrets, is_secret = self._secrets(self.sealed[-1].before, viewer), False
        for choice in self.sealed if is_open else self.sealed[-1:]:
            is_secret = is_secret or self._is_kept_from(choice, SHARED)
            if not self._is_kept_from(choice, viewer):
                words = self._words(choice, viewer, secrets) if is_open else "has chosen"
                secrets -= {x for x in secrets if self.is_one_file and _mentions(words, x)}
                entries.append(Line(choice.seat, f"The {seat_name(choice.seat)} {words}."))
        if is_secret:
            events = [x if x.total is None else x._replace(item=None, cause=None) for x in events]
        results, unmasked = self._told(events, viewer, secrets), self._unmasked(viewer)
        if told := unmasked + results if is_secret else results + unmasked:
            if is_secret and not (entries and entries[-1].words == MEANWHILE):
                entries.append(Line(None, MEANWHILE))
            entries[-1] = Line(entries[-1].seat, entries[-1].words, [*entries[-1].results, *told])
        del entries[:-MOVES_TOLD]

    def apply(self, action: int) -> None:
        """A sealed choice is told once all have been opened."""
        game, state = self.game, self.game.state
        kind = game.kinds[kind_of(action)]
        before = state.clone()
        choice = _Choice(state.seat, kind, game.words(action), action, before, self.is_called)
        events = game.apply(action)
        if self.is_one_file:
            self.is_called = telling.is_called_next(before, action, state, self.is_called)
        self.sealed.append(choice)
        self.last_words = choice.words
        for viewer in self.entries:
            self._tell(viewer, events)
        self.sealed = self.sealed if state.choices_held() else []
