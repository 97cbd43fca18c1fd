"""The one record of what each seat knows of a game's hidden pieces.

It has a token for each, in its place, and a memory for each seat. `tracking.py` keeps it up to date.
"""

from typing import Any, Final, final

from evenhand.engine.streams import Stream
from evenhand.onefile.copying import Copier, is_fixed
from evenhand.onefile.customs import Customs, own_copy
from evenhand.onefile.memory import SEEN, Memory, Piece, tokens_in
from evenhand.onefile.places import ATTRIBUTE, HOLE, ITEM, ROW, SHARED, Place

UNSEEN: Final = "?"
EMPTY: Final = Memory(0, [])


def _are_fixed(things: list[Any]) -> bool:
    for thing in things:
        if not is_fixed(thing):
            return False
    return True


@final
class Knowledge:
    def __init__(self, players: int) -> None:
        self.players: Final = players
        self.places: list[Place] = []
        self.pieces: list[Piece] = []
        """By token."""
        self.free: list[int] = []
        self.memories = [EMPTY] * (players + 1)
        """By seat. The last, at SHARED, is an onlooker's, who has no hand."""
        self.wild = 0
        """The tokens that could be anything of a sort, as a die could. No group has them."""
        self.box: dict[int, Any] = {}
        """What has left the table unseen, by token. Copies share it, so it is never changed."""

    def twin(self, copier: Copier) -> "Knowledge":
        """For the copy of the position that `copier` has made."""
        twin, memo = Knowledge(self.players), copier.memo
        twin.pieces, twin.free, twin.memories = self.pieces[:], self.free[:], self.memories[:]
        twin.wild, twin.box = self.wild, self.box
        for place in self.places:
            holder, things = memo.get(id(place.holder), place.holder), place.things
            own = Place(place.source, place.owner, place.path, place.form, holder, place.key)
            if not _are_fixed(things):
                things = [memo.get(id(thing), thing) for thing in things]
            own.things, own.tokens, own.mask = things, place.tokens, place.mask
            twin.places.append(own)
        return twin

    def new_token(self, piece: Piece) -> int:
        if not self.free:
            self.pieces.append(piece)
            return len(self.pieces) - 1
        self.pieces[token := self.free.pop()] = piece
        return token

    def knows(self, seat: int, token: int) -> bool:
        return bool(self.memories[seat].known >> token & 1)

    def set_known(self, add: int, remove: int) -> None:
        """For all, and only of tokens that are in no group."""
        last = changed = EMPTY
        for seat, memory in enumerate(self.memories):
            if memory is not last or not seat:
                last, changed = memory, memory.knowing(memory.known & ~remove | add)
            self.memories[seat] = changed

    def show(self, seat: int, tokens: list[int]) -> None:
        memory = self.memories[seat]
        for token in tokens:
            if token != HOLE:
                memory = memory.seeing(1 << token, self.pieces[token])
        self.memories[seat] = memory

    def show_to_all(self, token: int) -> None:
        last = changed = EMPTY
        for seat, memory in enumerate(self.memories):
            if memory is not last or not seat:
                last, changed = memory, memory.seeing(1 << token, self.pieces[token])
            self.memories[seat] = changed

    def look_into(self, place: Place) -> None:
        """Those who may, do."""
        for seat in range(self.players if place.source.is_by_seat else 0):
            if place.is_open_to(seat) and place.mask & ~self.memories[seat].known:
                self.show(seat, place.tokens)

    def mix(self, mask: int, origin: str, place: Place | None = None, but: int = -2) -> None:
        """Nobody can tell these tokens apart any more, but those who see into the place."""
        wild, last, changed = mask & self.wild, None, EMPTY
        mask ^= wild
        for seat in range(SHARED, self.players):
            memory = self.memories[seat]
            if seat == but or (place is not None and place.is_open_to(seat)):
                continue
            if memory is not last:
                last, known = memory, memory.known & mask
                pieces = [self.pieces[token] for token in tokens_in(known)] if known else []
                changed = memory.mixed(mask, pieces, origin)
                if changed.known & wild:
                    changed = changed.knowing(changed.known & ~wild)
            self.memories[seat] = changed

    def release(self, mask: int) -> None:
        """These tokens are in no group any more, and are done with."""
        self.set_known(0, mask)
        self.wild &= ~mask
        self.free += tokens_in(mask)

    def empty_the_box(self) -> None:
        """Of whatever could not be mistaken for a piece that is still in play."""
        idle = sum([1 << token for token in self.box])
        groups, before = self.memories[SHARED].groups, 0
        while idle != before:
            before = idle
            for group in groups:
                if group.mask & ~idle:
                    idle &= ~group.mask
        if idle:
            self.box = {token: x for token, x in self.box.items() if not idle >> token & 1}
            self.memories = [memory.without(idle) for memory in self.memories]
            self.release(idle)

    def redeal(self, seat: int, stream: Stream, customs: Customs) -> None:
        """Deal afresh all that the seat does not know. It owes nothing to how the pieces lay."""
        memory, stock = self.memories[seat], dict[str, list[Any]]()
        dealt = memory.deal(stream)
        for place in self.places:
            for n, token in enumerate(place.tokens):
                if token in dealt:
                    stock.setdefault(self.pieces[token].key, []).append(place.things[n])
        for token, thing in self.box.items():
            if token in dealt:
                stock.setdefault(self.pieces[token].key, []).append(own_copy(thing))
        for token, piece in dealt.items():
            self.pieces[token] = piece
        for place in self.places:
            if place.mask & ~memory.known:
                things, among = place.things[:], place.source.among
                for n, token in enumerate(place.tokens):
                    if token in dealt:
                        things[n] = stock[dealt[token].key].pop()
                    elif among and token != HOLE and not memory.known >> token & 1:
                        things[n] = own_copy(among[stream.below(len(among))])
                        self.pieces[token] = customs.piece(things[n])
                place.write(things)
                place.things = things
        self.box = {
            token: stock[dealt[token].key].pop() if token in dealt else thing
            for token, thing in self.box.items()
        }
        # The seat knows which tokens its rivals have seen, but not what they saw.
        common = self.memories[SHARED]
        for rival in range(self.players):
            if rival != seat:
                known, self.memories[rival] = self.memories[rival].known, common
                self.show(rival, tokens_in(known & ~common.known))

    def cover(self, seat: int) -> dict[int, object]:
        """Puts UNSEEN in place of each lone piece that the seat does not know, until `uncover`.

        Gives the size of each list that it cannot look into, by the list's id.
        """
        closed: dict[int, object] = {}
        for place in self.places:
            if place.is_open_to(seat):
                continue
            if place.form != ITEM and place.form != ATTRIBUTE:
                closed[id(place.holder)] = len(place.things)
            elif place.mask & ~self.memories[seat].known:
                place.write([UNSEEN])
        return closed

    def uncover(self) -> None:
        for place in self.places:
            if place.form == ITEM or place.form == ATTRIBUTE:
                place.write(place.things)

    def remembered(self, seat: int, place: Place) -> list[tuple[int, Piece]]:
        """What the seat has seen of a closed place: each piece with where it lies, or else HOLE."""
        memory, found = self.memories[seat], list[tuple[int, Piece]]()
        if known := memory.known & place.mask:
            for n, token in enumerate(place.tokens):
                if token != HOLE and known >> token & 1:
                    face = self.pieces[token]
                    found.append((n if place.form == ROW or not place.is_bag else HOLE, face))
        for group in memory.groups:
            if group.origin == SEEN and not group.mask & ~place.mask:
                found += [(HOLE, piece) for piece in group.pieces]
        return found
