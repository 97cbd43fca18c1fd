"""A dict from a designer's words to the engine's numbers, which is quick with literals."""

from typing import Any, Final, final

from librt.vecs import append, vec
from mypy_extensions import i64

from evenhand.engine.actions import details

UNKNOWN: Final = -1
MOST_SCANNED: Final = 6
SMALL_NUMBERS: Final = 128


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
class Numbered:
    """The pairs of one word and a small number, such as ("drop", 3)."""

    def __init__(self, word: object) -> None:
        self.word: Final = word
        self.numbers: Final = vec[i64]([UNKNOWN] * SMALL_NUMBERS)


def _small_number_in(word: object) -> i64:
    if type(word) is tuple:
        parts: tuple[object, ...] = word
        if len(parts) == 2 and type(second := parts[1]) is int and 0 <= second < SMALL_NUMBERS:
            return second
    return UNKNOWN


@final
class Numbering:
    """A word that stands in the source is the same object at every use, so no hash is needed."""

    def __init__(self) -> None:
        self.numbers: Final[dict[object, int]] = {}
        self.first_seen, self.pairs = vec[Known](), vec[Numbered]()

    def scan(self, word: object) -> i64:
        for known in self.first_seen:
            if known.word is word:
                return known.number
        return UNKNOWN

    def pairs_of(self, pair: Any) -> Numbered | None:
        parts: tuple[object, ...] = pair
        word = parts[0]
        for known in self.pairs:
            if known.word is word:
                return known
        if len(self.pairs) == MOST_SCANNED or not isinstance(word, str):
            return None
        self.pairs = append(self.pairs, new := Numbered(word))
        return new

    def look_up(self, word: object) -> i64:
        small = _small_number_in(word)
        pairs = None if small == UNKNOWN else self.pairs_of(word)
        if pairs is not None:
            if pairs.numbers[small] == UNKNOWN:
                pairs.numbers[small] = self.numbers.get(word, UNKNOWN)
            return pairs.numbers[small]
        number = self.numbers.get(word, UNKNOWN)
        if number != UNKNOWN and len(self.first_seen) < MOST_SCANNED and isinstance(word, str):
            self.first_seen = append(self.first_seen, Known(word, number))
        return number


def numbered(words: list[str]) -> Numbering:
    numbering = Numbering()
    for number, word in enumerate(words):
        numbering.numbers[word] = number
    return numbering
