"""Random streams, each derived from a deal's seed and the stream's name.

The generator is xoshiro128**. It works on 32-bit words, and every product stays below 2**63, so
compiled code (where `i64` wraps) and Python (where `int` does not) draw the same numbers.
"""

from typing import Final, final

from mypy_extensions import i64, mypyc_attr

WORD: Final = 0xFFFFFFFF


def scramble(value: i64) -> i64:
    """A one-to-one mixing of the low 32 bits."""
    value &= WORD
    value = ((value ^ (value >> 16)) * 0x21F0AAAD) & WORD
    value = ((value ^ (value >> 15)) * 0x735A2D97) & WORD
    return value ^ (value >> 15)


@final
@mypyc_attr(acyclic=True)
class Stream:
    """A stream of random numbers that no other deck or bot draws from."""

    def __init__(self, seed: i64, name: str, number: i64 = 0) -> None:
        label: i64 = 0x9E3779B9
        for index in range(len(name)):
            label = scramble(label + ord(name[index]))
        a = scramble(seed ^ label)
        b = scramble((seed >> 32) + a)
        c = scramble(number + b)
        d = scramble(label + c)
        # A second pass makes every word depend on all of the seed, the name and the number.
        self.a: i64 = scramble(a + d)
        self.b: i64 = scramble(b + self.a)
        self.c: i64 = scramble(c + self.b)
        self.d: i64 = scramble(d + self.c) | 1

    def word(self) -> i64:
        """32 random bits."""
        spread = (self.b * 5) & WORD
        result = ((((spread << 7) & WORD) | (spread >> 25)) * 9) & WORD
        shifted = (self.b << 9) & WORD
        self.c ^= self.a
        self.d ^= self.b
        self.b ^= self.c
        self.a ^= self.d
        self.c ^= shifted
        self.d = ((self.d << 11) & WORD) | (self.d >> 21)
        return result

    def below(self, limit: i64) -> i64:
        """A whole number from 0 to `limit` - 1. The bias is at most `limit` in 2**32."""
        return (self.word() * limit) >> 32

    def uniform(self) -> float:
        return float(self.word()) / 4294967296.0

    def bell(self) -> float:
        """Roughly normal, with mean 0 and standard deviation 1."""
        return (self.uniform() + self.uniform() + self.uniform() - 1.5) * 2.0

    def new_seed(self) -> i64:
        """A seed of 53 bits, which survives JSON and spreadsheets' arithmetic."""
        high = self.word() >> 11
        return (high << 32) | self.word()

    def split(self) -> "Stream":
        """A new, independent stream."""
        return Stream(self.new_seed(), "")

    def copy(self) -> "Stream":
        twin = Stream(0, "")
        twin.become(self)
        return twin

    def become(self, other: "Stream") -> None:
        self.a, self.b, self.c, self.d = other.a, other.b, other.c, other.d


def deal_seed(study_seed: i64, deal: i64) -> i64:
    """The seed of a deal. It is the same in every variant and with every line-up."""
    return Stream(study_seed, "deal", deal).new_seed()
