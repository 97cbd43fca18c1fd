"""The latest moves, as each person at the table may be told them."""

from __future__ import annotations

import re
from collections.abc import Collection, Sequence
from typing import NamedTuple

from msgspec import Struct

from evenhand.engine import kind_of, seat_name
from evenhand.engine.state import FACTION
from evenhand.engine.transcript import Event
from evenhand.tabletop.secrecy import Sight
from evenhand.tabletop.stepwise import Stepwise
from evenhand.tabletop.story import SET_UP
from evenhand.tabletop.words import plainly, spaced

MOVES_TOLD = 80


class Entry(Struct, frozen=True):
    seat: int | None
    words: str
    results: Sequence[tuple[int | None, str]] = ()


class _Choice(NamedTuple):
    seat: int
    kind: str
    words: str


class Diary:
    def __init__(self, game: Stepwise, viewers: Collection[int], is_from_the_start: bool) -> None:
        self.game = game
        self.sights = {viewer: Sight.of(game.state, viewer) for viewer in viewers}
        self.entries: dict[int, list[Entry]] = {viewer: [] for viewer in viewers}
        self.sealed: list[_Choice] = []
        for viewer, sight in self.sights.items() if is_from_the_start else ():
            secrets = {name for _, name in sight.unknown} - {name for _, name in sight.known}
            self.entries[viewer].append(
                Entry(None, SET_UP, self._told(game.opening, viewer, secrets))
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

    def _words(self, choice: _Choice, viewer: int, secrets: Collection[str]) -> str:
        names = (rf"(?<!\w){re.escape(name)}(?!\w)" for name in secrets)
        gives_away = any(re.search(name, choice.words) for name in names)
        words = choice.words
        if choice.seat != viewer and choice.kind in self.game.secret:
            words = self.game.secret[choice.kind]
        elif choice.seat != viewer and gives_away:
            words = f"chooses {spaced(choice.kind)}, with something that you cannot see"
        return f"The {seat_name(choice.seat)} {words}."

    def apply(self, action: int) -> None:
        """A sealed choice is told once all have been opened."""
        game, state = self.game, self.game.state
        choice = _Choice(state.seat, game.kinds[kind_of(action)], game.words(action))
        events = game.apply(action)
        self.sealed.append(choice)
        for viewer, entries in self.entries.items():
            before, self.sights[viewer] = self.sights[viewer], Sight.of(state, viewer)
            secrets = self.sights[viewer].secrets_since(before)
            if state.choices_held():
                entries.append(Entry(choice.seat, f"The {seat_name(choice.seat)} has chosen."))
                continue
            entries += [Entry(one.seat, self._words(one, viewer, secrets)) for one in self.sealed]
            entries[-1] = Entry(choice.seat, entries[-1].words, self._told(events, viewer, secrets))
            del entries[:-MOVES_TOLD]
        self.sealed = self.sealed if state.choices_held() else []
