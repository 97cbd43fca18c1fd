"""Features: the named numbers by which a learned bot sees a position or an action."""

from typing import Final, final

from librt.vecs import append, extend, vec
from mypy_extensions import i64

from evenhand.engine.pile import zeros

SEPARATOR: Final = "\x1f"
LARGEST_EXACT: Final = 128
LAST_PLACE: Final = 1023
SPARE: Final = 8
MOST_ADDRESSES: Final = 4096


def _slot(word: object, slots: i64) -> i64:
    address = i64(id(word)) >> 4
    return (address ^ (address >> 7) ^ (address >> 13)) & (slots - 1)


def compress(amount: i64) -> i64:
    """A large amount grows by 32 with each doubling, so that it cannot drown the rest."""
    size, doublings = abs(amount), i64(0)
    while size > LARGEST_EXACT:
        size, doublings = size >> 1, doublings + 1
    if doublings:
        size = (size >> 1) + 32 * doublings + 32
    return size if amount > 0 else -size


@final
class Features:
    """The features of one position, or of the actions in it. Each is numbered when first seen.

    An entry is an amount times 2**32, plus its feature's number.
    """

    def __init__(self, items: dict[str, int]) -> None:
        self.items = items
        self.names: list[str] = []
        self.entries: vec[i64] = zeros(256)
        self.count: i64 = 0
        self.row: i64 = 0

    def clear(self) -> None:
        self.count = 0
        self.next_row()

    def next_row(self) -> None:
        self.row += 1

    def number(self, name: str) -> i64:
        self.names.append(name)
        return len(self.names) - 1

    def repeat(self, start: i64, end: i64) -> None:
        """Those entries of an earlier row, in this one."""
        for place in range(start, end):
            if self.count == len(self.entries):
                self.grow()
            self.entries[self.count] = self.entries[place]
            self.count += 1

    def grow(self) -> None:
        self.entries = extend(self.entries, zeros(self.count))


@final
class Feature:
    """A name in a tree of names, as in `seen.of("hand").item(card.item).add()`."""

    def __init__(self, features: Features, name: str) -> None:
        self.features: Final = features
        self.name: Final = name
        self.number: i64 = -1
        self.row: i64 = -1  # The row that it was last in,
        self.place: i64 = 0  # and its place among the entries.
        self.by_word: Final[dict[object, Feature]] = {}
        # Most words are the same object at each use, so they are first sought by their address.
        self.by_address = vec[Feature | None]()
        self.word: object = None
        self.shape: i64 = 0  # Of the list that it stands for, if it does.
        self.by_place = vec[Feature | None]()
        self.by_piece = vec[Feature | None]()

    def of(self, word: object) -> "Feature":
        """The one with this word after it. A component's name brings the component's columns."""
        if len(self.by_address):
            found = self.by_address[_slot(word, len(self.by_address))]
            if found is not None and found.word is word:
                return found
        return self.look_up(word)

    def look_up(self, word: object) -> "Feature":
        found = self.by_word.get(word)
        if found is None:
            found = self.by_word[word] = Feature(self.features, f"{self.name}{SEPARATOR}{word}")
            if len(self.by_address) < SPARE * len(self.by_word) <= MOST_ADDRESSES:
                self.by_address = vec[Feature | None]([None] * max(2 * len(self.by_address), SPARE))
        found.word = word
        self.by_address[_slot(word, len(self.by_address))] = found
        return found

    def at(self, number: i64) -> "Feature":
        """The same for a small number, from NONE, and quicker."""
        place = min(max(number + 1, i64(0)), i64(LAST_PLACE))
        if place < len(self.by_place):
            found = self.by_place[place]
            if found is not None:
                return found
        return self.first_at(place)

    def first_at(self, place: i64) -> "Feature":
        while len(self.by_place) <= place:
            self.by_place = append(self.by_place, None)
        found = self.by_place[place] = Feature(self.features, f"{self.name}{SEPARATOR}#{place - 1}")
        return found

    def item(self, item: i64) -> "Feature":
        """The same for the name of an item of the log."""
        if item < len(self.by_piece):
            found = self.by_piece[item]
            if found is not None:
                return found
        return self.first_item(item)

    def first_item(self, item: i64) -> "Feature":
        while len(self.by_piece) <= item:
            self.by_piece = append(self.by_piece, None)
        found = self.by_piece[item] = self.of(list(self.features.items)[item])
        return found

    def add(self, amount: i64 = 1) -> None:
        """Show the bot so much of it. Amounts add up."""
        if not amount:
            return
        features = self.features
        if amount > LARGEST_EXACT or amount < -LARGEST_EXACT:
            amount = compress(amount)
        if self.row == features.row:
            features.entries[self.place] += amount << 32
            return
        if self.number < 0:
            self.number = features.number(self.name)
        if features.count == len(features.entries):
            features.grow()
        self.row, self.place = features.row, features.count
        features.entries[self.place] = (amount << 32) + self.number
        features.count += 1
