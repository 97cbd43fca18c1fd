"""The latest moves, as each person at the table may be told them."""

from __future__ import annotations

import re
from collections.abc import Collection, Sequence
from typing import NamedTuple

from msgspec import Struct

from evenhand.engine import State, kind_of, seat_name
from evenhand.engine.state import FACTION
from evenhand.engine.transcript import Event
from evenhand.tabletop.secrecy import Knowledge, gives_away
from evenhand.tabletop.stepwise import Stepwise
from evenhand.tabletop.story import SET_UP
from evenhand.tabletop.words import plainly, spaced

MOVES_TOLD = 80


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


class Diary:
    def __init__(self, game: Stepwise, viewers: Collection[int], is_from_the_start: bool) -> None:
        self.game = game
        self.sights = {viewer: Knowledge.of(game.state, viewer) for viewer in viewers}
        self.entries: dict[int, list[Line]] = {viewer: [] for viewer in viewers}
        self.sealed: list[_Choice] = []
        for viewer, sight in self.sights.items() if is_from_the_start else ():
            secrets = {name for _, name in sight.unknown} - {name for _, name in sight.known}
            self.entries[viewer].append(
                Line(None, SET_UP, self._told(game.opening, viewer, secrets))
            )

    def _told(
        self, events: Sequence[Event], viewer: int, secrets: Collection[str]
    ) -> list[tuple[int | None, str]]:
        hides_factions = getattr(self.game.ruleset, "hides_factions", False)
        closed, told = [*self.game.secret, *[FACTION] * hides_factions], []
        for event in events:
            is_secret = event.item is not None and plainly(event.item) in secrets
            if event.total is not None:
                told.append(event._replace(item=None) if is_secret else event)
            elif not (is_secret or (event.kind in closed and event.seat != viewer)):
                told.append(event)
        return self.game.tell(told)

    def _kept(self, choice: _Choice, viewer: int, before: Knowledge) -> set[str]:
        """The names in a choice that the viewer must not hear."""
        if choice.seat == viewer or choice.kind in self.game.public:
            return set()
        now, is_one_file = self.sights[viewer], not choice.before.zones
        names = now.secrets_since(before)
        if is_one_file:
            names |= {name for _, name in before.unknown} - now.shown_since(before)
        return {
            name
            for name in names
            if re.search(rf"(?<!\w){re.escape(name)}(?!\w)", choice.words)
            and (not is_one_file or gives_away(choice.before, choice.action, viewer, name))
        }

    def _words(self, choice: _Choice, viewer: int, kept: Collection[str]) -> str:
        words = choice.words
        if choice.seat != viewer and choice.kind in self.game.secret:
            words = self.game.secret[choice.kind]
        elif kept:
            words = f"chooses {spaced(choice.kind)}, with something that you cannot see"
        return f"The {seat_name(choice.seat)} {words}."

    def apply(self, action: int) -> None:
        """A sealed choice is told once all have been opened."""
        game, state = self.game, self.game.state
        kind = game.kinds[kind_of(action)]
        choice = _Choice(state.seat, kind, game.words(action), action, state.clone())
        events = game.apply(action)
        self.sealed.append(choice)
        for viewer, entries in self.entries.items():
            before, self.sights[viewer] = self.sights[viewer], Knowledge.of(state, viewer)
            if state.choices_held():
                entries.append(Line(choice.seat, f"The {seat_name(choice.seat)} has chosen."))
                continue
            secrets = self.sights[viewer].secrets_since(before)
            for one in self.sealed:
                secrets |= (kept := self._kept(one, viewer, before))
                entries.append(Line(one.seat, self._words(one, viewer, kept)))
            entries[-1] = Line(choice.seat, entries[-1].words, self._told(events, viewer, secrets))
            del entries[:-MOVES_TOLD]
        self.sealed = self.sealed if state.choices_held() else []
