"""Fast containers of small numbers, for cards, tiles and pawns."""

from librt.vecs import append, extend, pop, vec
from mypy_extensions import i64, mypyc_attr

from evenhand.engine.streams import Stream


def zeros(length: i64) -> vec[i64]:
    return vec[i64]([0] * length)


def zero_floats(length: i64) -> vec[float]:
    return vec[float]([0.0] * length)


@mypyc_attr(acyclic=True)
class Pile:
    """An ordered heap of components, each known by its number. The last one is on top.

    Read it through `items`: `for card in pile.items`, `pile.items[0]`, `card in pile.items`.
    """

    def __init__(self) -> None:
        self.items: vec[i64] = vec[i64]()

    def size(self) -> i64:
        return len(self.items)

    def top(self) -> i64:
        return self.items[len(self.items) - 1]

    def count(self, item: i64) -> i64:
        found: i64 = 0
        for other in self.items:
            found += i64(other == item)
        return found

    def add(self, item: i64) -> None:
        self.items = append(self.items, item)

    def add_all(self, other: "Pile") -> None:
        self.items = extend(self.items, other.items)

    def add_in_order(self, item: i64) -> None:
        """Add to a sorted pile, such as a hand, where equal cards then lie side by side."""
        self.items = items = append(self.items, item)
        place: i64 = len(items) - 1
        while place > 0 and items[place - 1] > item:
            items[place] = items[place - 1]
            place -= 1
        items[place] = item

    def draw(self) -> i64:
        """Take the top item."""
        self.items, item = pop(self.items)
        return item

    def take_at(self, place: i64) -> i64:
        self.items, item = pop(self.items, place)
        return item

    def find(self, item: i64) -> i64:
        """The place of the first such item, or -1."""
        items = self.items
        for place in range(i64(len(items))):
            if items[place] == item:
                return place
        return -1

    def remove(self, item: i64) -> bool:
        """Take out one such item, and say whether there was one."""
        place = self.find(item)
        if place >= 0:
            self.take_at(place)
        return place >= 0

    def refill(self, other: "Pile") -> None:
        """Hold what the other holds, and nothing else."""
        self.items = other.items[:]

    def clear(self) -> None:
        self.items = vec[i64]()

    def sort(self) -> None:
        """By counting, since components have small numbers."""
        items, lowest, highest = self.items, i64(0), i64(0)
        for item in items:
            lowest, highest = min(lowest, item), max(highest, item)
        copies = zeros(highest - lowest + 1)
        for item in items:
            copies[item - lowest] += 1
        item = lowest
        for place in range(i64(len(items))):
            while not copies[item - lowest]:
                item += 1
            copies[item - lowest] -= 1
            items[place] = item

    def shuffle(self, stream: Stream) -> None:
        items = self.items
        place: i64 = len(items) - 1
        while place > 0:
            other = stream.below(place + 1)
            items[place], items[other] = items[other], items[place]
            place -= 1

    def forget_order(self, stream: Stream) -> None:
        """Shuffle so that the new order owes nothing to the old, as a sample must."""
        self.sort()
        self.shuffle(stream)

    def copy(self) -> "Pile":
        twin = Pile()
        twin.items = self.items[:]
        return twin


def pile_of(copies: list[int]) -> Pile:
    """Each number from 0, as many times as `copies` says."""
    pile = Pile()
    for number, count in enumerate(copies):
        for _ in range(count):
            pile.add(number)
    return pile
