"""What a game is worth to each seat, as a network learns it and a search counts it."""

import math
from typing import Final, final

from mypy_extensions import i64

from evenhand.engine.state import State

LEAD_WEIGHT: Final = 0.25
WIDEST_LEAD: Final = 2.0
"""In usual leads. If any lead counted in full, a bot would drag out a game that it has won."""


def lead_of(end: State, seat: i64) -> float:
    """That of the seat's side over the mean of its rivals' scores. Together, the sum of all."""
    own, others, allies, team = i64(0), i64(0), i64(0), end.side_of(seat)
    for other in range(end.players):
        if end.cooperative or end.side_of(other) == team:
            own, allies = own + end.merit(other), allies + 1
        else:
            others += end.merit(other)
    if allies == end.players:
        return float(own)
    return float(own) / float(allies) - float(others) / float(end.players - allies)


@final
class Rewards:
    """What a finished game is worth. Beside the win, the lead tells more in the same games."""

    def __init__(
        self, usual: float, score_spread: float, lead_spread: float, shaping: float, slope: float
    ) -> None:
        """`shaping` rewards a good score for its own sake. It soon falls from 1 to 0.

        `slope` is the worth of a usual lead. With it every point counts as it is scored, so the
        network need only estimate what is to come. Without it a large lead counts for little more.
        """
        self.usual, self.score_spread, self.lead_spread = usual, score_spread, lead_spread
        self.shaping, self.slope = shaping, slope

    def so_far(self, state: State, seat: i64) -> float:
        if not self.slope:
            return 0.0
        lead = lead_of(state, seat) / self.lead_spread
        if state.cooperative:
            return self.slope * lead
        return self.slope * WIDEST_LEAD * squashed(lead / WIDEST_LEAD)

    def of(self, end: State) -> list[float]:
        wins, rewards = end.wins(), list[float]()
        for seat in range(end.players):
            lead = lead_of(end, seat)
            if end.cooperative and self.slope:
                usual = self.slope * self.usual / self.lead_spread
                rewards.append(wins[seat] - 0.5 + self.so_far(end, seat) - usual)
            elif end.cooperative:  # Any win beats any loss.
                score = squashed((lead - self.usual) / self.score_spread)
                rewards.append(0.5 if end.won else LEAD_WEIGHT * (1.0 + self.shaping) * score - 0.5)
            else:
                score = squashed((float(end.merit(seat)) - self.usual) / self.score_spread)
                weight = 0.0 if self.slope else LEAD_WEIGHT + 0.5 * self.shaping
                lead = self.so_far(end, seat) + weight * squashed(lead / self.lead_spread)
                fair = end.ruleset.fair_share()
                rewards.append(wins[seat] - fair + lead + 0.5 * self.shaping * score)
        return rewards


def squashed(amount: float) -> float:
    return amount / math.sqrt(1.0 + amount * amount)
