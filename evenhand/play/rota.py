"""Passes a shared screen round at night, so that the cover never says who has been woken.

It goes round all the people as often as the longest night needs. Each faction has its own time
round, so a person learns nothing from how long they wait, or from how long the night is.
"""

from __future__ import annotations

from collections.abc import Sequence
from functools import cached_property
from typing import Any

from evenhand.engine import Stream
from evenhand.onefile.probing import forgiving, random_actions
from evenhand.onefile.telling import moves_with_calls

GAMES, MOVES = 12, 60


def _nights(plugin: Any) -> list[list[str]]:
    """The factions of the seats that were woken in turn, in some games played at random."""
    nights: list[list[str]] = []
    for seed in range(GAMES):
        with forgiving():
            state, woken = plugin.start(seed), None
            actions = random_actions(state, Stream(seed, "nights"), MOVES)
            for before, _, is_called in moves_with_calls(state, actions):
                if is_called and woken != before.seat:
                    nights += [[]] * (woken is None)
                    nights[-1].append(before.factions[before.seat])
                woken = before.seat if is_called else None
    return nights


class Rota:
    def __init__(self, plugin: Any, people: Sequence[int]) -> None:
        self.plugin, self.people = plugin, people
        self.waiting: list[tuple[int, int]] = []
        """Each time round, with each person who has yet to take the screen in it."""
        self.woken: tuple[int, int] | None = None
        """The time round, and the seat, of the turn that is being kept secret."""
        self.start = self.times = 0
        """The first time round of this night, and the first of the next."""

    @cached_property
    def nights(self) -> list[list[str]]:
        return _nights(self.plugin)

    def follow(self, state: Any, is_called: bool) -> None:
        """At each new decision."""
        last, seat = self.woken, state.seat
        if last and is_called and last[1] == seat:
            return
        self.waiting = [x for x in self.waiting if x != last and not state.over]
        self.woken = None
        if is_called and self.people[1:]:
            own, begun = state.factions[seat], self.times
            if last is None:
                self.start = begun
            time = max((x.index(own) for x in self.nights if own in x), default=0)
            self.woken = max(self.start + time, last[0] + 1 if last else 0), seat
            longest = max(map(len, self.nights), default=0)
            self.times = max(self.start + longest, self.woken[0] + 1, begun)
            people = [person for person in self.people if not state.is_out(person)]
            self.waiting += [(n, person) for n in range(begun, self.times) for person in people]

    def take_turn(self) -> int | None:
        """The next person takes the screen. Gives their seat, if they have something to do."""
        if self.waiting[0] == self.woken:
            return self.woken[1]
        del self.waiting[0]
        return None
