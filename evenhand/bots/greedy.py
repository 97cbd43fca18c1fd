"""A yardstick for the bots that learn: it takes whatever gains most at once."""

from __future__ import annotations

from evenhand.bots.playouts import shortlist
from evenhand.engine.actions import Actions
from evenhand.engine.bot import Bot
from evenhand.engine.state import State
from evenhand.engine.streams import Stream


class GreedyBot(Bot):
    def sit_down(self, stream: Stream) -> None:
        super().sit_down(stream)
        self.imagined = 0

    def choose(self, state: State, actions: Actions) -> int:
        guess = state.sample(state.seat, self.stream)

        def worth(action: int) -> tuple[float, float, int]:
            future = guess.clone()
            future.carry_out(action)
            self.imagined += 1
            result = 2 * future.wins()[state.seat] - 1 if future.over else 0
            return result, future.lead(state.seat), self.stream.word()

        return max(shortlist(state, actions, self.stream), key=worth)
