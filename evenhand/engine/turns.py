"""Counts each seat's turns, and how much choice they gave."""

from typing import Final, final

from librt.vecs import extend, vec
from mypy_extensions import i64

from evenhand.engine.actions import NONE, item_of, kind_of
from evenhand.engine.pile import zeros

# A seat's entry. Its first two real choices each hold one more than the kind, and then the item.
TURNS: Final = 0
FREE: Final = 1
OPTIONS: Final = 2
OPENING: Final = 3
FIELDS: Final = 5
KIND_BITS: Final = 8


@final
class Turns:
    """A turn is a run of one seat's decisions in one round. Its options are the most that any of
    them had, and it is free if that is more than one."""

    def __init__(self) -> None:
        self.counts: vec[i64] = vec[i64]()
        self.first: i64 = 0
        self.seat: i64 = NONE
        self.round: i64 = 0
        self.widest: i64 = 0

    def begin(self, players: i64) -> None:
        self.first, self.seat = len(self.counts), NONE
        self.counts = extend(self.counts, zeros(players * FIELDS))

    def count(self, seat: i64, round: i64, options: i64, action: i64) -> None:
        if not round:  # Set-up has no turns.
            return
        counts, at = self.counts, self.first + seat * FIELDS
        if seat != self.seat or round != self.round:
            self.seat, self.round, self.widest = seat, round, 0
            counts[at + TURNS] += 1
        if options > self.widest:
            counts[at + FREE] += i64(self.widest < 2 and options >= 2)
            counts[at + OPTIONS] += options - self.widest
            self.widest = options
        if options > 1 and not counts[at + OPENING + 1]:
            place = at + OPENING + i64(counts[at + OPENING] != 0)
            counts[place] = (kind_of(action) + 1) | (item_of(action) << KIND_BITS)
