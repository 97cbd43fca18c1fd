"""Notes what was on offer at each decision, and what each seat holds as each round ends."""

from typing import Final, final

from librt.vecs import append, extend, vec
from mypy_extensions import i64

from evenhand.engine.actions import Actions, item_of, kind_of
from evenhand.engine.pile import zeros
from evenhand.engine.state import State

KIND_BITS: Final = 6
GAMES_WITH_HOLDINGS: Final = 200
"""The first of each cell. To list every piece in every round takes as long as playing does."""
ROUNDS_WITH_HOLDINGS: Final = 100


@final
class Offers:
    def __init__(self) -> None:
        self.codes = vec[i64]()
        """Each different kind and item of each decision. The kind is in the low bits."""
        self.counts = vec[i64]()
        """How many each decision has."""
        self.last_met = vec[i64]()  # By code, the decision.

    def note(self, actions: Actions) -> None:
        before, decision = len(self.codes), len(self.counts) + 1
        for index in range(actions.count):
            action = actions.at(index)
            code = kind_of(action) | (item_of(action) << KIND_BITS)
            if code >= len(self.last_met):
                self.last_met = extend(self.last_met, zeros(code + 1))
            if self.last_met[code] != decision:
                self.last_met[code] = decision
                self.codes = append(self.codes, code)
        self.counts = append(self.counts, len(self.codes) - before)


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
