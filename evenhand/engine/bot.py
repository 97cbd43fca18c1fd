"""The interface of a bot."""

from typing import final

from mypy_extensions import i64, mypyc_attr

from evenhand.engine.actions import Actions
from evenhand.engine.state import State
from evenhand.engine.streams import Stream


@mypyc_attr(allow_interpreted_subclasses=True)
class Bot:
    """Plays one seat, for game after game. It may use only what that seat knows."""

    def __init__(self) -> None:
        self.stream = Stream(0, "")
        self.banned: i64 = 0

    def sit_down(self, stream: Stream) -> None:
        """Begin a game. A bot that remembers anything must forget it here."""
        self.stream = stream

    @final
    def allows(self, kind: i64) -> bool:
        """Whether this bot may take that kind of action when it has a choice."""
        return not (self.banned >> kind) & 1

    def choose(self, state: State, actions: Actions) -> i64:
        """Pick one of two or more actions. Banned kinds have been dropped already."""
        raise NotImplementedError
