"""Actions. One integer holds an action's kind, the item it concerns, and two details."""

from typing import Final, final

from librt.vecs import extend, vec
from mypy_extensions import i64

from evenhand.sim.core.pile import zeros

NO_ITEM: Final = 0
FIELD: Final = 0xFFFF


def encode(kind: i64, item: i64, first: i64, second: i64) -> i64:
    """The item and both details run from 0 to 65,535."""
    return kind | (kind << 6) | (item << 12) | (first << 28) | (second << 44)


def kind_of(action: i64) -> i64:
    return action & 63


def also_kind_of(action: i64) -> i64:
    """The second kind that the action counts as. For most actions it is the first again."""
    return (action >> 6) & 63


def item_of(action: i64) -> i64:
    return (action >> 12) & FIELD


def first_of(action: i64) -> i64:
    return (action >> 28) & FIELD


def second_of(action: i64) -> i64:
    return (action >> 44) & FIELD


@final
class Actions:
    """The legal actions at one decision. One list is refilled all game, which saves allocations."""

    def __init__(self) -> None:
        self.slots: vec[i64] = zeros(64)
        self.count: i64 = 0

    def at(self, index: i64) -> i64:
        return self.slots[index]

    def add(self, action: i64) -> None:
        if self.count == len(self.slots):
            self.slots = extend(self.slots, zeros(self.count))
        self.slots[self.count] = action
        self.count += 1

    def offer(self, kind: i64, item: i64 = 0, first: i64 = 0, second: i64 = 0) -> None:
        self.add(encode(kind, item, first, second))

    def also(self, kind: i64) -> None:
        """The action just offered counts as this kind too, so that banning either bans it."""
        last = self.count - 1
        self.slots[last] = (self.slots[last] & ~0xFC0) | (kind << 6)

    def has(self, action: i64) -> bool:
        for index in range(self.count):
            if self.slots[index] == action:
                return True
        return False

    def drop_kinds(self, banned: i64) -> None:
        """Drop the kinds whose bits are set in `banned`, unless that would leave no action."""
        kept: i64 = 0
        for index in range(self.count):
            action = self.slots[index]
            if not ((banned >> kind_of(action)) | (banned >> also_kind_of(action))) & 1:
                self.slots[kept] = action
                kept += 1
        if kept:
            self.count = kept

    def as_list(self) -> list[int]:
        return [self.slots[index] for index in range(self.count)]
