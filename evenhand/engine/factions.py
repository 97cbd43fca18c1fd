"""Deals factions, or roles, to the seats in rotation."""

from __future__ import annotations

import math
from collections.abc import Sequence

from evenhand.engine.streams import deal_seed

SWITCH, IN_ROTATION = "faction", "rotation"
DEAL_BITS = (1 << 27) - 1
GOLDEN_SECTION = 0.618


def seed_of(study_seed: int, deal: int, has_factions: bool) -> int:
    """The seed of a game with factions carries the deal's number, so that the rotation is exact."""
    seed = deal_seed(study_seed, deal)
    return seed & ~DEAL_BITS | deal & DEAL_BITS if has_factions else seed


class Rotation:
    """`wanted` has a faction for each seat, or IN_ROTATION. The rest share those that are left."""

    def __init__(self, names: Sequence[str], wanted: Sequence[str]) -> None:
        self.names, self.wanted, self.left = list(names), wanted, list(names)
        for name in wanted:
            if name in self.left:
                self.left.remove(name)
        self.seats = wanted.count(IN_ROTATION)
        self.patterns = math.perm(len(self.left) - 1, self.seats - 1) if self.seats else 1
        # A long stride, so that a study too short for every pattern still gets a fair spread.
        self.stride = round(self.patterns * GOLDEN_SECTION)
        while math.gcd(self.stride, self.patterns) != 1:
            self.stride += 1

    def deal(self, seed: int) -> list[str]:
        """Each pattern is turned once round the factions, so that each sits in each seat."""
        if not self.seats:
            return list(self.wanted)
        count = len(self.left)
        block, turn = divmod(seed & DEAL_BITS, count)
        pattern, unused, places = block * self.stride % self.patterns, list(range(1, count)), [0]
        while len(places) < self.seats:
            pattern, place = divmod(pattern, len(unused))
            places.append(unused.pop(place))
        dealt = (self.left[(place + turn) % count] for place in places)
        return [next(dealt) if name == IN_ROTATION else name for name in self.wanted]
