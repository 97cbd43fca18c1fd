"""Notes what was on offer at each decision."""

from typing import Final, final

from librt.vecs import extend, vec
from mypy_extensions import i64

from evenhand.engine.actions import Actions, item_of, kind_of
from evenhand.engine.pile import zeros

KIND_BITS: Final = 6


@final
class Offers:
    def __init__(self) -> None:
        self.words = zeros(64)
        """Each different kind and item of each decision. The kind is in the low bits."""
        self.ends = zeros(64)
        """For each decision, the words up to its last."""
        self.used: i64 = 0
        self.decisions: i64 = 0
        self.last_met = vec[i64]()  # By word, the decision.

    def clear(self) -> None:
        self.used, self.decisions, self.last_met = 0, 0, vec[i64]()

    def make_room(self, count: i64) -> None:
        self.words = extend(self.words, zeros(self.used + count))
        self.ends = extend(self.ends, zeros(self.used + count))

    def note(self, actions: Actions) -> None:
        if self.used + actions.count > len(self.words):
            self.make_room(actions.count)
        words, used, decision = self.words, self.used, self.decisions + 1
        for index in range(actions.count):
            action = actions.at(index)
            word = kind_of(action) | (item_of(action) << KIND_BITS)
            if word >= len(self.last_met):
                self.last_met = extend(self.last_met, zeros(word + 1))
            if self.last_met[word] != decision:
                self.last_met[word], words[used] = decision, word
                used += 1
        self.ends[self.decisions], self.used, self.decisions = used, used, decision
