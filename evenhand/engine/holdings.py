"""Notes what each seat holds as each round ends."""

from typing import Final, final

from evenhand.engine.state import State

GAMES_WITH_HOLDINGS: Final = 200
"""The first of each cell. To list every piece in every round takes as long as playing does."""
ROUNDS_WITH_HOLDINGS: Final = 100


@final
class Holdings:
    def __init__(self) -> None:
        self.rows: list[tuple[int, int, str, str, int]] = []
        """A seat's place among those of the batch, the round, a place, a piece and its copies."""

    def note(self, state: State, first_seat: int, since: int) -> None:
        """For each round from `since` that is over."""
        for ended in range(since, min(int(state.round) + state.over, ROUNDS_WITH_HOLDINGS + 1)):
            for (seat, place, name), copies in state.count_held().items():
                self.rows.append((first_seat + seat, ended, place, name, copies))
