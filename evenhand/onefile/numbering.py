"""A dict from a designer's words to the engine's numbers, which is quick with literals."""

from typing import Final, final

from librt.vecs import append, vec
from mypy_extensions import i64

from evenhand.engine.actions import details

UNKNOWN: Final = -1
MOST_SCANNED: Final = 6


def number_of(code: i64) -> i64:
    """An action's place among all that the game has offered."""
    low, high = details(code)
    return low | (high << 16)


@final
class Known:
    def __init__(self, word: object, number: i64) -> None:
        self.word: Final = word
        self.number: Final = number


@final
class Numbering:
    """A word that stands in the source is the same object at every use, so no hash is needed."""

    def __init__(self) -> None:
        self.numbers: Final[dict[object, int]] = {}
        self.first_seen = vec[Known]()

    def scan(self, word: object) -> i64:
        for known in self.first_seen:
            if known.word is word:
                return known.number
        return UNKNOWN

    def look_up(self, word: object) -> i64:
        number = self.numbers.get(word, UNKNOWN)
        if number != UNKNOWN and len(self.first_seen) < MOST_SCANNED and isinstance(word, str):
            self.first_seen = append(self.first_seen, Known(word, number))
        return number


def numbered(words: list[str]) -> Numbering:
    numbering = Numbering()
    for number, word in enumerate(words):
        numbering.numbers[word] = number
    return numbering
