"""What one seat knows of the hidden pieces.

Each hidden piece has a token, which stands for its back: everyone can follow a token, whoever sees
its face. A set of tokens is a number, with a bit for each. A seat either knows a token's piece, or
has it in a group, and knows only that the group's pieces lie among the group's tokens. It never
holds more than it was shown, so nothing that is worked out from it can give a secret away.

A list of groups never changes, so seats and copies of a game may share it.
"""

from typing import Final, final

from mypy_extensions import i64, mypyc_attr

from evenhand.engine.streams import Stream

SEEN: Final = ""
NO_TOKENS: Final[list[int]] = []
WORD: Final = 60
LOW_WORD: Final = 0xFFFFFFFFFFFFFFF


@final
@mypyc_attr(acyclic=True)
class Piece:
    """Pieces with one `key` are alike. `face` is the piece itself, or if it can change, a copy."""

    def __init__(self, key: str, name: str, face: object, is_constant: bool) -> None:
        self.key: Final = key
        """It is interned, so `is` compares two."""
        self.name: Final = name
        self.face: Final = face
        self.is_constant: Final = is_constant


def tokens_in(mask: int) -> list[int]:
    tokens: list[int] = []
    start: i64 = 0
    while mask:
        word: i64 = mask & LOW_WORD
        token = start
        while word:
            while not word & 0xFF:
                word, token = word >> 8, token + 8
            if word & 1:
                tokens.append(token)
            word, token = word >> 1, token + 1
        mask, start = mask >> WORD, start + WORD
    return tokens


def shuffled(count: int, stream: Stream) -> list[int]:
    """The numbers below `count`, in a random order."""
    order = [place for place in range(count)]  # noqa: C416 (it compiles to a plain loop)
    for place in range(count - 1, 0, -1):
        other = int(stream.below(place + 1))
        order[place], order[other] = order[other], order[place]
    return order


def _place_for(pieces: list[Piece], piece: Piece) -> i64:
    low: i64 = 0
    high: i64 = len(pieces)
    while low < high:
        middle = (low + high) >> 1
        if pieces[middle].key is not piece.key and pieces[middle].key < piece.key:
            low = middle + 1
        else:
            high = middle
    return low


def _joined(pieces: list[Piece], more: list[Piece]) -> list[Piece]:
    """In order of key, which owes nothing to how they lie."""
    joined = pieces[:]
    for piece in more:
        if joined and joined[-1] is piece:
            joined.append(piece)
        else:
            joined.insert(_place_for(joined, piece), piece)
    return joined


@final
@mypyc_attr(acyclic=True, free_list_len=1)
class Group:
    """These pieces, in order of key, lie among the `size` tokens of `mask`.

    `origin` names the shuffle that they came from. It is SEEN if the seat has seen them since.
    """

    def __init__(self, mask: int, size: i64, pieces: list[Piece], origin: str) -> None:
        self.mask: Final = mask
        self.size: Final = size
        self.pieces: Final = pieces
        self.origin: Final = origin

    def find(self, piece: Piece) -> i64:
        pieces, key = self.pieces, piece.key
        for place in range(i64(len(pieces))):
            if pieces[place].key is key:
                return place
        return -1

    def within(self, mask: int) -> "Group":
        return Group(mask, mask.bit_count(), self.pieces, self.origin)


def _tidied(groups: list[Group]) -> list[Group]:
    """Pieces that fill their tokens leave no room there for others. Like groups are joined."""
    count: i64 = len(groups)
    for place in range(count if count > 1 else i64(0)):
        one = groups[place]
        for n in range(count):
            other = groups[n]
            if n == place or not other.mask & one.mask:
                continue
            if other.mask == one.mask and bool(one.origin) == bool(other.origin):
                pieces = _joined(one.pieces, other.pieces)
                groups[place] = Group(one.mask, one.size, pieces, one.origin)
                del groups[n]
                return _tidied(groups)
            if len(one.pieces) == one.size and other.mask & ~one.mask:
                groups[n] = other.within(other.mask & ~one.mask)
    return groups


def _seeing_one(groups: list[Group], bit: int, piece: Piece) -> list[Group]:
    """Of several like pieces that it might be, it is taken for the one that was best known."""
    best: Group | None = None
    found: i64 = -1
    for group in groups:
        if group.mask & bit and (best is None or group.size < best.size):
            place = group.find(piece)
            if place >= 0:
                best, found = group, place
    left: list[Group] = []
    for group in groups:
        if not group.mask & bit:
            left.append(group)
            continue
        pieces, place = group.pieces, found if group is best else i64(-1)
        if best is not None and group is not best and best.mask & ~group.mask:
            place = group.find(piece)
            if place >= 0:  # If it was this one, the other is still where it was.
                either = (group.mask | best.mask) ^ bit
                left.append(Group(either, either.bit_count(), [piece], group.origin))
        if place >= 0:
            pieces = pieces[:]
            pieces.pop(place)
        if pieces:
            left.append(Group(group.mask ^ bit, group.size - 1, pieces, group.origin))
    return _tidied(left)


def seeing(groups: list[Group], mask: int, by_token: list[Piece]) -> list[Group]:
    """Once the pieces of these tokens are known. Most often they are all of one group."""
    home, homes = 0, 0
    for n, group in enumerate(groups):
        if group.mask & mask:
            home, homes = n, homes + 1
    tokens = tokens_in(mask) if homes else NO_TOKENS
    if homes == 1 and groups[home].mask & mask == mask:
        group, left = groups[home], groups[:]
        rest = Group(group.mask ^ mask, group.size - len(tokens), group.pieces[:], group.origin)
        for token in tokens:
            place = rest.find(by_token[token])
            if place >= 0:
                rest.pieces.pop(place)
        left[home] = rest
        if not rest.pieces:
            left.pop(home)
        return left if len(group.pieces) == group.size else _tidied(left)
    for token in tokens:
        groups = _seeing_one(groups, 1 << token, by_token[token])
    return groups


def mixed(groups: list[Group], mask: int, known: list[Piece], origin: str) -> list[Group]:
    """These tokens can no longer be told apart. `known` are the pieces that were known of them."""
    wider = groups
    for n, group in enumerate(groups):
        common = group.mask & mask
        is_lost = bool(origin) and not group.origin and common == group.mask
        if common and (is_lost or common != mask):
            wider, both = groups[:] if wider is groups else wider, group.mask | mask
            source = origin if is_lost else group.origin
            wider[n] = Group(both, both.bit_count(), group.pieces, source)
    if known:
        wider = [*wider, Group(mask, mask.bit_count(), _joined([], known), origin)]
    return groups if wider is groups else _tidied(wider)


def is_in_doubt(groups: list[Group], kin: int, known: list[Piece], piece: Piece) -> bool:
    """Whether it matters which of these tokens the piece had. `known` are those known of them."""
    sorts, own = 0, 0
    for one in known:
        sorts = 1 if one.key is piece.key else sorts
    for group in groups:
        if group.mask & kin == kin and len(group.pieces) == group.size:
            return False
        if group.mask & kin and group.find(piece) >= 0:
            sorts, own = sorts + 1, group.mask & kin
    return sorts > 1 or any(0 != group.mask & own != own for group in groups)


def without(groups: list[Group], mask: int) -> list[Group]:
    left = [group.within(group.mask & ~mask) if group.mask & mask else group for group in groups]
    return [group for group in left if group.mask]


def deal(groups: list[Group], pieces: list[Piece], stream: Stream) -> None:
    """Give each of the groups' tokens a piece, in agreement with them all."""
    ranked: list[Group] = []
    for group in groups:
        ranked.insert(len([one for one in ranked if one.size <= group.size]), group)
    choices: list[list[int]] = []
    owners = [-1] * len(pieces)
    for number, group in enumerate(ranked):
        tokens, wanted = tokens_in(group.mask), len(group.pieces)
        choices.append([tokens[place] for place in shuffled(len(tokens), stream)])
        for token in choices[number]:
            if wanted and owners[token] < 0:
                owners[token], wanted = number, wanted - 1
        for _ in range(wanted):
            _make_room(number, choices, owners, {number})
    for number, group in enumerate(ranked):
        own = [token for token in choices[number] if owners[token] == number]
        if len(own) < group.size:  # Making room favours the first choices, so shuffle again.
            own = [own[place] for place in shuffled(len(own), stream)]
        for place, token in enumerate(own):
            pieces[token] = group.pieces[place]


def _make_room(group: int, choices: list[list[int]], owners: list[int], met: set[int]) -> bool:
    """Give the group one more token, if need be by moving other groups along."""
    for token in choices[group]:
        if owners[token] < 0:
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
