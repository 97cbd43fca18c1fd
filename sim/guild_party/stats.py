"""STR, INT, AGI and protection, held in one number so that a party's stats add in one step.

Each has a field of 15 bits. The top bit of a field stays clear, to catch a subtraction's borrow.
"""

from typing import Final

from mypy_extensions import i64

FIELDS: Final = 4
LARGEST: Final = 0x3FFF
BORROWS: Final = 0x800100020004000


def pack(strength: i64, intelligence: i64, agility: i64, protection: i64) -> i64:
    return strength | (intelligence << 15) | (agility << 30) | (protection << 45)


def field(stats: i64, index: i64) -> i64:
    return (stats >> (15 * index)) & LARGEST


def meets(stats: i64, needs: i64) -> bool:
    """Whether each of the four is at least what is needed."""
    return ((stats | BORROWS) - needs) & BORROWS == BORROWS


def shortfall(stats: i64, needs: i64) -> i64:
    """What is still needed of each of the four."""
    gaps = (needs | BORROWS) - stats
    short = gaps & BORROWS
    return gaps & (short - (short >> 14))


def points(stats: i64) -> i64:
    """The four added together."""
    halves = stats + (stats >> 30)
    return (halves + (halves >> 15)) & 0x7FFF
