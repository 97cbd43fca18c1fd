"""The `random` bot."""

from typing import final

from mypy_extensions import i64

from evenhand.engine.actions import Actions
from evenhand.engine.bot import Bot
from evenhand.engine.state import State


@final
class RandomBot(Bot):
    """Takes each legal action with the same chance."""

    def __init__(self) -> None:
        super().__init__()
        self.looks = False

    def choose(self, state: State, actions: Actions) -> i64:
        return actions.at(self.stream.below(actions.count))
