"""A dict from a designer's words to the engine's numbers, which is quick with literals."""

from typing import Final, final

from librt.vecs import append, vec
from mypy_extensions import i64

UNKNOWN: Final = -1
MOST_SCANNED: Final = 6


@final
class Numbering:
    """A word that stands in the source is the same object at every use, so no hash is needed."""

    def __init__(self) -> None:
        self.numbers: Final[dict[object, int]] = {}
        self.recent: list[object] = []
        self.recent_numbers: vec[i64] = vec[i64]()

    def scan(self, word: object) -> i64:
        for place in range(i64(len(self.recent_numbers))):
            if self.recent[place] is word:
                return self.recent_numbers[place]
        return UNKNOWN

    def get(self, word: object) -> i64:
        number = self.scan(word)
        return number if number != UNKNOWN else self.look_up(word)

    def look_up(self, word: object) -> i64:
        number = self.numbers.get(word, UNKNOWN)
        if number != UNKNOWN and len(self.recent) < MOST_SCANNED and isinstance(word, str):
            self.recent.append(word)
            self.recent_numbers = append(self.recent_numbers, number)
        return number


def numbered(words: list[str]) -> Numbering:
    numbering = Numbering()
    for number, word in enumerate(words):
        numbering.numbers[word] = number
    return numbering
