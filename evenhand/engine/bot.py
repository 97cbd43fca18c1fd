"""The interfaces of bots."""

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
        self.looks = True  # At the game, and not only at its actions.
        self.imagined: i64 = 0  # The moves that it has thought through, in this game.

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


@mypyc_attr(allow_interpreted_subclasses=True)
class HeuristicBot(Bot):
    """The frame of a game's own bot: rate each action, and take the best.

    Ratings are in points, and `noise` is the standard deviation of the error in each.
    """

    def __init__(self, noise: float) -> None:
        super().__init__()
        self.noise = noise
        # The rounds that `expert` plays on before it asks for `standing`. 0 is to the end.
        self.rounds_to_judge: i64 = 0

    def survey(self, state: State) -> None:
        """Look over the table once, before the actions of a decision are rated."""

    def rate(self, action: i64) -> float:
        """What the action is worth, in the state last surveyed."""
        raise NotImplementedError

    def standing(self, state: State, seat: i64) -> float:
        """The points that the seat is heading for, as a round begins. The state may be spoilt."""
        return state.standing(seat)

    def choose(self, state: State, actions: Actions) -> i64:
        self.survey(state)
        best = actions.at(0)
        best_rating = -1e18
        ties: i64 = 0
        for index in range(actions.count):
            action = actions.at(index)
            rating = self.rate(action)
            if self.noise > 0.0:
                rating += self.noise * self.stream.bell()
            if rating > best_rating:
                best, best_rating, ties = action, rating, 1
            elif rating == best_rating:
                # Ties go by chance, or the order of a table's rows would favour some of them.
                ties += 1
                if self.stream.below(ties) == 0:
                    best = action
        return best
