"""What one seat knows of the hidden pieces.

Each hidden piece has a token, which stands for its back: everyone can follow a token, whoever sees
its face. A set of tokens is a number, with a bit for each. A seat either knows a token's piece, or
knows only that some pieces lie among some tokens. It never holds more than it was shown, so
nothing that is worked out from it can give a secret away.
"""

from operator import attrgetter
from typing import Final, final

from evenhand.engine.streams import Stream

SEEN: Final = ""
BY_KEY: Final = attrgetter("key")
BY_SIZE: Final = attrgetter("size")


@final
class Piece:
    """Pieces with one `key` are alike. `face` is a copy that never changes."""

    def __init__(self, key: str, name: str, face: object) -> None:
        self.key: Final = key
        self.name: Final = name
        self.face: Final = face


def tokens_in(mask: int) -> list[int]:
    digits = bin(mask)
    last = len(digits) - 1
    return [place for place in range(last - 1) if digits[last - place] == "1"]


def shuffled(count: int, stream: Stream) -> list[int]:
    """The numbers below `count`, in a random order."""
    order = list(range(count))
    for place in range(count - 1, 0, -1):
        other = int(stream.below(place + 1))
        order[place], order[other] = order[other], order[place]
    return order


@final
class Group:
    """These pieces, in order of key, lie among the `size` tokens of `mask`.

    `origin` names the shuffle that they came from. It is SEEN if the seat has seen them since.
    """

    def __init__(self, mask: int, size: int, pieces: list[Piece], origin: str) -> None:
        self.mask: Final = mask
        self.size: Final = size
        self.pieces: Final = pieces
        self.origin: Final = origin

    def find(self, key: str) -> int:
        low, high = 0, len(self.pieces)
        while low < high:
            middle = (low + high) // 2
            if self.pieces[middle].key < key:
                low = middle + 1
            else:
                high = middle
        return low if low < len(self.pieces) and self.pieces[low].key == key else -1

    def within(self, mask: int) -> "Group":
        return Group(mask, mask.bit_count(), self.pieces, self.origin)

    def but(self, place: int) -> list[Piece]:
        pieces = self.pieces[:]
        del pieces[place]
        return pieces


def _tidied(groups: list[Group]) -> list[Group]:
    """Pieces that fill their tokens leave no room there for others. Like groups are joined."""
    for place in range(len(groups) if len(groups) > 1 else 0):
        full = groups[place]
        for n in range(len(groups) if len(full.pieces) == full.size else 0):
            other = groups[n]
            if n != place and other.mask & full.mask and other.mask & ~full.mask:
                groups[n] = other.within(other.mask & ~full.mask)
    for place in range(len(groups) - 1, 0, -1):
        last = groups[place]
        for n in range(place):
            one = groups[n]
            if one.mask == last.mask and (one.origin == SEEN) == (last.origin == SEEN):
                pieces = sorted(one.pieces + last.pieces, key=BY_KEY)
                groups[n] = Group(one.mask, one.size, pieces, one.origin)
                del groups[place]
                return _tidied(groups)
    return groups


@final
class Memory:
    """It never changes, so seats and copies of a game may share it."""

    def __init__(self, known: int, groups: list[Group]) -> None:
        self.known: Final = known
        self.groups: Final = groups

    def seeing(self, bit: int, piece: Piece) -> "Memory":
        """Of several like pieces that it might be, it is taken for the one that was best known."""
        if self.known & bit:
            return self
        best: Group | None = None
        for group in self.groups:
            is_better = group.mask & bit and (best is None or group.size < best.size)
            if is_better and group.find(piece.key) >= 0:
                best = group
        groups: list[Group] = []
        for group in self.groups:
            if not group.mask & bit:
                groups.append(group)
                continue
            pieces, place = group.pieces, group.find(piece.key)
            if place >= 0 and best is not None and (group is best or best.mask & ~group.mask):
                pieces = group.but(place)
                if group is not best:  # If it was this one, the other is still where it was.
                    either = (group.mask | best.mask) ^ bit
                    groups.append(Group(either, either.bit_count(), [piece], group.origin))
            if pieces:
                groups.append(Group(group.mask ^ bit, group.size - 1, pieces, group.origin))
        return Memory(self.known | bit, _tidied(groups))

    def mixed(self, mask: int, known: list[Piece], origin: str) -> "Memory":
        """It can no longer tell these tokens apart. `known` are the pieces that it knew of them."""
        groups, has_changed = list[Group](), bool(self.known & mask)
        for group in self.groups:
            is_lost = origin != SEEN and group.origin == SEEN
            if group.mask & mask and (is_lost or mask & ~group.mask):
                wider, has_changed = group.mask | mask, True
                source = origin if is_lost else group.origin
                groups.append(Group(wider, wider.bit_count(), group.pieces, source))
            else:
                groups.append(group)
        if known:
            groups.append(Group(mask, mask.bit_count(), sorted(known, key=BY_KEY), origin))
        return Memory(self.known & ~mask, _tidied(groups)) if has_changed else self

    def knowing(self, known: int) -> "Memory":
        return Memory(known, self.groups)

    def without(self, mask: int) -> "Memory":
        groups = [x.within(x.mask & ~mask) if x.mask & mask else x for x in self.groups]
        return Memory(self.known & ~mask, [group for group in groups if group.mask])

    def deal(self, stream: Stream) -> dict[int, Piece]:
        """A piece for each token that it does not know, in agreement with all that it does."""
        groups: list[Group] = sorted(self.groups, key=BY_SIZE)
        choices, owners = list[list[int]](), dict[int, int]()
        for number, group in enumerate(groups):
            tokens = tokens_in(group.mask)
            choices.append([tokens[place] for place in shuffled(len(tokens), stream)])
            free = [token for token in choices[number] if token not in owners]
            for token in free[: len(group.pieces)]:
                owners[token] = number
            for _ in range(len(group.pieces) - len(free)):
                _make_room(number, choices, owners, {number})
        dealt: dict[int, Piece] = {}
        for number, group in enumerate(groups):
            own = [token for token in choices[number] if owners.get(token) == number]
            # Making room favours the first of a group's choices, so the pieces are shuffled too.
            order = shuffled(len(own), stream) if len(groups) > 1 else list(range(len(own)))
            for place in range(len(own)):
                dealt[own[place]] = group.pieces[order[place]]
        return dealt


def _make_room(group: int, choices: list[list[int]], owners: dict[int, int], met: set[int]) -> bool:
    """Give the group one more token, if need be by moving other groups along."""
    for token in choices[group]:
        if token not in owners:
            owners[token] = group
            return True
    for token in choices[group]:
        other = owners[token]
        if other not in met:
            met.add(other)
            if _make_room(other, choices, owners, met):
                owners[token] = group
                return True
    return False
