"""Zones: the named places where a game's pieces lie, each with its owner and who sees into it.

From these follow the census, each seat's view, and dealing afresh what a seat cannot see.
"""

from enum import Enum
from typing import Final, NamedTuple, final

from librt.vecs import append, extend, vec
from mypy_extensions import i64, mypyc_attr

from evenhand.engine.actions import NONE
from evenhand.engine.log import NO_SEAT
from evenhand.engine.pile import Pile
from evenhand.engine.streams import Stream


class SeenBy(Enum):
    ALL = "all"
    OWNER = "its owner"
    OTHERS = "all but its owner"
    DECIDER = "the seat that is deciding"
    NOBODY = "nobody"


@final
class Pieces:
    """One sort of piece, each known by its place in `names`.

    Hidden pieces of one sort could have been swapped for one another, if their `backs` are alike.
    """

    def __init__(self, sort: str, names: list[str], backs: list[int] | None = None) -> None:
        self.names: Final = names
        self.labels: Final = [f"{sort}: {name}" for name in names]
        self.backs: Final = vec[i64](backs or [0] * len(names))
        self.last_back: Final[i64] = max(backs or [0])


class ZoneView(NamedTuple):
    """A zone as one seat knows it. The top piece is last, and one that it cannot see is None."""

    name: str
    owner: int | None
    pieces: list[str | None]


@mypyc_attr(acyclic=True)
class Zone(Pile):
    """A pile, or a grid whose empty places hold NONE. Everyone knows how many pieces it has."""

    def __init__(
        self, name: str, pieces: Pieces, seen_by: SeenBy = SeenBy.ALL, owner: i64 = NO_SEAT
    ) -> None:
        super().__init__()
        self.name, self.pieces, self.seen_by, self.owner = name, pieces, seen_by, owner
        self.luck: Stream | None = None  # That of the shuffles and blind draws still to come.
        self.only: Pile | None = None  # Everyone knows that it holds none but these.

    def blank(self) -> "Zone":
        return Zone(self.name, self.pieces, self.seen_by, self.owner)

    @final
    def twin(self) -> "Zone":
        twin, luck = self.blank(), self.luck
        twin.items, twin.only = self.items[:], self.only
        twin.luck = None if luck is None else luck.copy()
        return twin

    @final
    def draw_blind(self) -> i64:
        """Take a piece at random, as from a bag."""
        assert self.luck is not None
        return self.take_at(self.luck.below(self.size()))

    @final
    def is_open_to(self, seat: i64, decider: i64) -> bool:
        if self.seen_by is SeenBy.OWNER or self.seen_by is SeenBy.OTHERS:
            return (seat == self.owner) == (self.seen_by is SeenBy.OWNER)
        return self.seen_by is SeenBy.ALL or (self.seen_by is SeenBy.DECIDER and seat == decider)

    def unknown_places(self, seat: i64) -> vec[i64]:
        """For a seat that cannot look into it."""
        return vec[i64]([at for at in range(self.size()) if self.items[at] != NONE])

    @final
    def names(self) -> list[str]:
        return [self.pieces.names[piece] for piece in self.items if piece != NONE]

    @final
    def seen(self, seat: i64, decider: i64) -> ZoneView:
        unknown = set[int]() if self.is_open_to(seat, decider) else set(self.unknown_places(seat))
        names = [
            None if place in unknown else self.pieces.names[piece]
            for place, piece in enumerate(self.items)
            if piece != NONE
        ]
        if isinstance(self, Hand):  # Its order would tell something of the rest.
            names.sort(key=lambda name: name is None)
        return ZoneView(self.name, None if self.owner == NO_SEAT else self.owner, names)


@final
@mypyc_attr(acyclic=True)
class Hand(Zone):
    """A zone that is kept sorted. It remembers the pieces that everyone saw go into it."""

    def __init__(self, name: str, pieces: Pieces, seen_by: SeenBy, owner: i64) -> None:
        super().__init__(name, pieces, seen_by, owner)
        self.shown = Pile()

    def blank(self) -> Zone:
        twin = Hand(self.name, self.pieces, self.seen_by, self.owner)
        twin.shown.refill(self.shown)
        return twin

    def add_openly(self, piece: i64) -> None:
        self.shown.add_in_order(piece)
        self.add_in_order(piece)

    def remove_openly(self, piece: i64) -> None:
        self.remove(piece)
        self.shown.remove(piece)

    def unknown_places(self, seat: i64) -> vec[i64]:
        shown = self.shown.copy()
        return vec[i64]([at for at in range(self.size()) if not shown.remove(self.items[at])])


@final
@mypyc_attr(acyclic=True)
class Stack(Zone):
    """A face-down pile. It remembers who put each piece beneath it."""

    def __init__(self, name: str, pieces: Pieces) -> None:
        super().__init__(name, pieces, SeenBy.NOBODY)
        self.known_to = Pile()  # From the bottom up.

    def blank(self) -> Zone:
        twin = Stack(self.name, self.pieces)
        twin.known_to.refill(self.known_to)
        return twin

    def put_beneath(self, piece: i64, seat: i64) -> None:
        known_to = self.known_to.items[: self.size()]
        self.known_to.items = extend(vec[i64]([seat]), known_to)
        self.items = extend(vec[i64]([piece]), self.items)

    def unknown_places(self, seat: i64) -> vec[i64]:
        known = self.known_to.items
        return vec[i64]([at for at in range(self.size()) if at >= len(known) or known[at] != seat])


@final
class Deck:
    """A face-down pile that is remade from its discards, by shuffles from its own stream."""

    def __init__(self, cards: Zone, discards: Zone) -> None:
        self.cards: Final = cards
        self.discards: Final = discards

    def stock(self, cards: Pile, luck: Stream) -> None:
        """Shuffle a copy of these cards, to start the game with."""
        self.cards.refill(cards)
        self.cards.shuffle(luck)
        self.cards.luck = luck

    def available(self) -> i64:
        return self.cards.size() + self.discards.size()

    def draw(self) -> i64:
        """The top card, or NONE if the deck and its discards are both empty."""
        if not self.cards.size():
            self.shuffle_in(self.discards)
        return self.cards.draw() if self.cards.size() else i64(NONE)

    def shuffle_in(self, pile: Pile) -> None:
        """The pile is left empty."""
        luck = self.cards.luck
        assert luck is not None
        self.cards.add_all(pile)
        self.cards.forget_order(luck)
        pile.clear()

    def discard(self, card: i64) -> None:
        self.discards.add(card)


def _deal_again(zones: list[Zone], places: list[vec[i64]], back: i64, stream: Stream) -> None:
    """Swap the pieces at these places that have this back."""
    pool, backs = Pile(), zones[0].pieces.backs
    vacant = [vec[i64]() for _ in zones]
    for number, zone in enumerate(zones):
        for place in places[number]:
            if backs[zone.items[place]] == back:
                pool.add(zone.items[place])
                vacant[number] = append(vacant[number], place)
    pool.forget_order(stream)
    for number, zone in enumerate(zones):
        only = zone.only
        if only is not None:
            found = pool.size()
            for place in vacant[number]:
                found -= 1
                while only.find(pool.items[found]) < 0:
                    found -= 1
                zone.items[place] = pool.take_at(found)
            vacant[number] = vec[i64]()
            pool.forget_order(stream)
    for number, zone in enumerate(zones):
        keeps_the_rest = zone is zones[-1] and not isinstance(zone, Stack)
        for at, place in enumerate(vacant[number]):
            zone.items[place] = pool.items[at] if keeps_the_rest else pool.draw()


def redeal(zones: list[Zone], seat: i64, decider: i64, stream: Stream) -> None:
    """Draw afresh all that the seat cannot see. The outcome owes nothing to how it truly lay."""
    sorts: dict[Pieces, dict[str, list[Zone]]] = {}
    for zone in zones:
        if zone.seen_by is not SeenBy.ALL or zone.luck is not None:
            sorts.setdefault(zone.pieces, {}).setdefault(zone.name, []).append(zone)
    for pieces, by_name in sorts.items():
        own = [zone for namesakes in by_name.values() for zone in namesakes]
        closed = [zone for zone in own if not zone.is_open_to(seat, decider)]
        places = [zone.unknown_places(seat) for zone in closed]
        for back in range(pieces.last_back if closed else i64(-1), -1, -1):
            _deal_again(closed, places, back, stream)
        for zone in own:
            if isinstance(zone, Hand):
                zone.sort()
            if zone.luck is not None:
                zone.luck = stream.split()
