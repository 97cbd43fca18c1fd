"""Stops a game that is not going to end. docs/your-own-game.md gives the rule."""

from typing import Final, final

from mypy_extensions import i64

from evenhand.engine.actions import Actions
from evenhand.engine.state import State
from evenhand.engine.streams import Stream

MOST_DECISIONS: Final = 100_000
LOOKS_APART: Final = 1000
CHANCES_TO_END: Final = 5


def _random_ending(state: State, decisions: i64) -> i64:
    """The decision at which random play from here ends the game, or 0 if it never does."""
    future, stream, actions = state.clone(), Stream(decisions, "umpire"), Actions()
    future.forget()
    while not future.over:
        future.fill(actions)
        if decisions == MOST_DECISIONS:
            return 0
        if not actions.count:
            break
        future.carry_out(actions.at(stream.below(actions.count)))
        decisions += 1
    return i64(0) if future.stopped else decisions


@final
class Umpire:
    """Watches one game. Bots that think would take hours to reach `MOST_DECISIONS`."""

    def __init__(self) -> None:
        self.decisions: i64 = 0
        self.next_look: i64 = LOOKS_APART
        self.position = ""
        self.can_end_at: i64 = 0
        self.chances: i64 = 0

    def count(self, state: State) -> None:
        """Call this after each decision has been carried out."""
        self.decisions += 1
        if self.decisions == self.next_look and not state.over and self.has_stalled(state):
            state.stall()

    def has_stalled(self, state: State) -> bool:
        """Whether random play cannot end the game, or the bots keep declining to."""
        self.next_look += LOOKS_APART
        position = repr([list(state.totals), *[state.view(seat) for seat in range(state.players)]])
        is_idle, self.position = position == self.position, position
        if self.decisions == MOST_DECISIONS:
            return True
        if not (is_idle or self.decisions >= state.long_game):
            self.chances = 0
        elif self.decisions >= self.can_end_at:
            self.can_end_at = _random_ending(state, self.decisions)
            self.chances = self.chances + 1 if self.can_end_at <= self.next_look else i64(0)
            return not self.can_end_at or self.chances == CHANCES_TO_END
        return False
