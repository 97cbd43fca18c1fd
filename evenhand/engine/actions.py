"""Actions. One integer holds an action's kind, the item it concerns, and two details."""

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from evenhand.engine.pile import zeros

NO_ITEM: Final = 0
NONE: Final = -1
"""No card, no stack, no place. A detail may be this."""
FIELD: Final = 0xFFFF
DETAIL: Final = 0x1FFFF


def encode(kind: i64, item: i64, first: i64, second: i64) -> i64:
    """The item runs from 0 to 65,535, and each detail from NONE."""
    return kind | (kind << 6) | (item << 12) | ((first + 1) << 28) | ((second + 1) << 45)


def kind_of(action: i64) -> i64:
    return action & 63


def also_kind_of(action: i64) -> i64:
    """The second kind that the action counts as. For most actions it is the first again."""
    return (action >> 6) & 63


def item_of(action: i64) -> i64:
    return (action >> 12) & FIELD


def details(action: i64) -> tuple[i64, i64]:
    """As they were offered. Name them as they are read: `card, stack = details(action)`."""
    return ((action >> 28) & DETAIL) - 1, ((action >> 45) & DETAIL) - 1


@final
class Actions:
    """The legal actions at one decision. One list is refilled all game, which saves allocations.

    Adding never grows it, and so stays a few instructions. Actions that do not fit are only
    counted: `State.fill` then makes room, and lists them again.
    """

    def __init__(self) -> None:
        self.slots: vec[i64] = zeros(128)
        self.last: i64 = 127  # One less than a power of two.
        self.count: i64 = 0

    def make_room(self, count: i64) -> bool:
        """Returns whether it had to grow, which empties it."""
        if count <= self.last:
            return False
        while count > self.last:
            self.last += self.last + 1
        self.slots, self.count = zeros(self.last + 1), 0
        return True

    def at(self, index: i64) -> i64:
        return self.slots[index]

    def add(self, action: i64) -> None:
        self.add_if(True, action)

    def add_if(self, legal: bool, action: i64) -> None:
        """Quicker than an `if` whose outcome the processor cannot guess."""
        count = self.count
        self.slots[count & self.last] = action
        self.count = count + i64(legal)

    def offer(self, kind: i64, item: i64 = 0, first: i64 = 0, second: i64 = 0) -> None:
        self.add_if(True, encode(kind, item, first, second))

    def offer_if(self, legal: bool, kind: i64, item: i64, first: i64, second: i64 = 0) -> None:
        self.add_if(legal, encode(kind, item, first, second))

    def also(self, kind: i64) -> None:
        """The action just offered counts as this kind too, so that banning either bans it."""
        place = (self.count - 1) & self.last
        self.slots[place] = (self.slots[place] & ~0xFC0) | (kind << 6)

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
