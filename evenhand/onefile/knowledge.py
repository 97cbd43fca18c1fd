"""The one record of what each seat knows of a game's hidden pieces.

It has a token for each, in its place, and what each seat knows of them. `tracking.py` keeps it.
"""

from typing import Any, Final, final

from evenhand.engine.streams import Stream
from evenhand.onefile.copying import Copier
from evenhand.onefile.customs import Customs, Flow, own_copy
from evenhand.onefile.memory import (
    SEEN,
    Group,
    Piece,
    deal,
    is_in_doubt,
    mixed,
    seeing,
    tokens_in,
    without,
)
from evenhand.onefile.places import HOLE, ROW, SHARED, Place

UNSEEN: Final = "?"
NOBODY: Final = -2
NO_GROUPS: Final[list[Group]] = []
NO_PIECES: Final[list[Piece]] = []
EMPTY_BOX: Final[dict[int, Any]] = {}


@final
class Knowledge:
    """What is by seat has one more entry, at SHARED, for an onlooker who has no hand."""

    def __init__(self, players: int) -> None:
        self.players: Final = players
        self.places: list[Place] = []
        self.pieces: list[Piece] = []
        """By token."""
        self.free: list[int] = []
        self.known = [0] * (players + 1)
        self.groups = [NO_GROUPS] * (players + 1)
        self.wild = 0
        """The tokens that could be anything of a sort, as a die could. No group has them."""
        self.unseen = 0
        """The tokens whose pieces are known only because the rules put them there."""
        self.box = EMPTY_BOX
        """What has left the table unseen, by token. Copies share it, so it is never changed."""

    def twin(self, copier: Copier) -> "Knowledge":
        """For the copy of the position that `copier` has made."""
        twin = Knowledge(self.players)
        twin.pieces, twin.free = self.pieces[:], self.free[:]
        twin.known, twin.groups = self.known[:], self.groups[:]
        twin.wild, twin.unseen, twin.box = self.wild, self.unseen, self.box
        twin.places = [place.twin(copier.memo) for place in self.places]
        return twin

    def new_token(self, piece: Piece) -> int:
        if not self.free:
            self.pieces.append(piece)
            return len(self.pieces) - 1
        token = self.free.pop()
        self.pieces[token] = piece
        return token

    def knows(self, seat: int, token: int) -> bool:
        return self.known[seat] >> token & 1 == 1

    def make_known(self, mask: int) -> None:
        """To all. Only for tokens that are in no group."""
        for seat in range(self.players + 1):
            self.known[seat] |= mask

    def show(self, seat: int, mask: int) -> None:
        new = mask & ~self.known[seat]
        if new:
            self.known[seat] |= new
            self.groups[seat] = seeing(self.groups[seat], new, self.pieces)

    def show_to_all(self, mask: int) -> None:
        last, changed, seen = NO_GROUPS, NO_GROUPS, 0
        for seat in range(self.players + 1):
            new = mask & ~self.known[seat]
            if new:
                groups = self.groups[seat]
                if groups is not last or new != seen:
                    last, changed, seen = groups, seeing(groups, new, self.pieces), new
                self.known[seat] |= new
                self.groups[seat] = changed

    def look_into(self, place: Place) -> None:
        """Those who may, do."""
        if place.source.is_hand:
            self.show(place.owner, place.mask)
        elif place.source.faces_out:
            for seat in range(self.players):
                self.show(seat, 0 if seat == place.owner else place.mask)

    def mix(self, mask: int, origin: str, place: Place | None = None, but: int = NOBODY) -> None:
        """Nobody can tell these tokens apart any more, but those who see into the place."""
        real = mask & ~self.wild if self.wild else mask
        last, changed, knew = NO_GROUPS, NO_GROUPS, 0
        for seat in range(SHARED, self.players):
            if seat == but or (place is not None and place.is_open_to(seat)):
                continue
            groups, known = self.groups[seat], self.known[seat] & mask
            if groups is not last or known != knew:
                pieces = [self.pieces[x] for x in tokens_in(known & real)] if known else NO_PIECES
                last, changed, knew = groups, mixed(groups, real, pieces, origin), known
            self.groups[seat] = changed
            if known:
                self.known[seat] ^= known

    def lose_among(self, flow: Flow, is_shown: bool) -> None:
        """A piece left a hand, and nobody saw which. But once it is shown, that may be plain."""
        origin, kin = flow.origin, flow.kin
        for seat in range(SHARED, self.players if kin and kin != 1 << flow.token else SHARED):
            if origin is None or origin.is_open_to(seat):
                continue
            known = self.known[seat] & kin
            own = [self.pieces[x] for x in tokens_in(known & ~self.wild)] if known else NO_PIECES
            if (
                not is_shown
                or kin & self.wild
                or is_in_doubt(self.groups[seat], kin, own, flow.piece)
            ):
                self.groups[seat] = mixed(self.groups[seat], kin & ~self.wild, own, SEEN)
                self.known[seat] ^= known

    def has_like_decks(self, hidden: int, mask: int) -> bool:
        """Whether, of these tokens, each seat has the same in a `Hidden` that has its deck."""
        held: list[list[str]] = [[] for _ in range(self.players + 1)]
        has_decks = False
        for place in self.places:
            if place.source.number == hidden:
                has_decks = has_decks or (place.owner != SHARED and not place.source.is_hand)
                held[place.owner] += [self.pieces[x].key for x in tokens_in(place.mask & mask)]
        return has_decks and all([sorted(own) == sorted(held[0]) for own in held[:SHARED]])

    def release(self, mask: int) -> None:
        """These tokens are in no group any more, and are done with."""
        rest = ~mask
        for seat in range(self.players + 1):
            self.known[seat] &= rest
        self.wild &= rest
        self.unseen &= rest
        for token in tokens_in(mask):
            self.free.append(token)

    def empty_the_box(self) -> None:
        """Of whatever could not be mistaken for a piece that is still in play."""
        idle, before = sum([1 << token for token in self.box]), 0
        while idle != before:
            before = idle
            for group in self.groups[SHARED]:
                if group.mask & ~idle:
                    idle &= ~group.mask
        if idle:
            self.box = {token: x for token, x in self.box.items() if not idle >> token & 1}
            self.groups = [without(groups, idle) for groups in self.groups]
            self.release(idle)

    def _stock(self, unknown: list[bool]) -> dict[str, list[Any]]:
        """The unknown pieces that can change, and so must each be used once, by key."""
        stock: dict[str, list[Any]] = {}
        for place in self.places:
            for n, token in enumerate(place.tokens):
                if token != HOLE and unknown[token] and not self.pieces[token].is_constant:
                    stock.setdefault(self.pieces[token].key, []).append(place.things[n])
        for token, thing in self.box.items():
            if unknown[token] and not self.pieces[token].is_constant:
                stock.setdefault(self.pieces[token].key, []).append(own_copy(thing))
        return stock

    def _dealt(self, token: int, stock: dict[str, list[Any]]) -> Any:
        piece = self.pieces[token]
        alike = None if piece.is_constant else stock.get(piece.key)
        return alike.pop() if alike else piece.face if piece.is_constant else own_copy(piece.face)

    def redeal(self, seat: int, stream: Stream, customs: Customs) -> None:
        """Deal afresh all that the seat does not know. It owes nothing to how the pieces lay."""
        known, unknown = self.known[seat], [True] * len(self.pieces)
        for token in tokens_in(known | self.wild):
            unknown[token] = False
        stock = self._stock(unknown)
        deal(self.groups[seat], self.pieces, stream)
        for place in self.places:
            if place.is_jumbled and not place.is_open_to(seat):
                place.jumble(stream)
                place.write(place.things)
            if place.mask & known != place.mask:
                things, among = place.things[:], place.source.among
                for n, token in enumerate(place.tokens):
                    if token != HOLE and unknown[token]:
                        things[n] = self._dealt(token, stock)
                    elif among and token != HOLE and not known >> token & 1:
                        things[n] = own_copy(among[stream.below(len(among))])
                        self.pieces[token] = customs.piece(things[n])
                place.write(things)
                place.things = things
        if self.box:
            box = self.box
            self.box = {x: self._dealt(x, stock) if unknown[x] else box[x] for x in box}
        # The seat knows which tokens its rivals have seen, but not what they saw.
        for rival in range(self.players):
            if rival != seat:
                seen = self.known[rival]
                self.known[rival], self.groups[rival] = self.known[SHARED], self.groups[SHARED]
                self.show(rival, seen)

    def cover(self, seat: int) -> list[Place]:
        """Puts UNSEEN in place of each lone piece that the seat does not know, until `uncover`.

        Gives the other places that it cannot look into.
        """
        closed: list[Place] = []
        for place in self.places:
            if place.is_open_to(seat):
                continue
            if not place.is_lone:
                closed.append(place)
            elif place.mask & ~self.known[seat]:
                place.write([UNSEEN])
        return closed

    def uncover(self) -> None:
        for place in self.places:
            if place.is_lone:
                place.write(place.things)

    def remembered(self, seat: int, place: Place) -> list[tuple[int, Piece]]:
        """What the seat has seen of a closed place: each piece with where it lies, or else HOLE."""
        found: list[tuple[int, Piece]] = []
        known = self.known[seat] & place.mask & ~self.unseen
        if known:
            for n, token in enumerate(place.tokens):
                if token != HOLE and known >> token & 1:
                    is_in_order = place.is_lone or (place.form == ROW and not place.is_jumbled)
                    found.append((n if is_in_order else HOLE, self.pieces[token]))
        for group in self.groups[seat]:
            if group.origin == SEEN and group.mask & place.mask == group.mask:
                for piece in group.pieces:
                    found.append((HOLE, piece))
        return sorted(found, key=_by_place) if len(found) > 1 else found

    def half_remembered(self, seat: int) -> list[tuple[list[Place], Group]]:
        """What it has seen, and since lost track of among several places, or one and the box.

        The cards that each seat owns in a deck-builder are left out, being always so.
        """
        found: list[tuple[list[Place], Group]] = []
        for group in self.groups[seat]:
            if group.origin == SEEN:
                homes = [place for place in self.places if place.mask & group.mask]
                if homes and group.mask & ~homes[0].mask and not homes[0].source.per_seat:
                    found.append((homes, group))
        return found


def _by_place(known: tuple[int, Piece]) -> tuple[int, str]:
    return -known[0], known[1].key
