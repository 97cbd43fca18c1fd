"""Follows the hidden pieces through each move, and tells the record who saw what.

A game's lists are ordinary ones, so this compares them with how they last were. It does so after
each move, and before each shuffle, roll and showing, since those cut a move into simple steps.
"""

from typing import Any, Final, final

from evenhand.errors import AuthorError
from evenhand.onefile.alignment import NEW, in_a_bag, in_a_pile
from evenhand.onefile.copying import Copier, is_fixed
from evenhand.onefile.customs import (
    LOOK,
    OPEN,
    SET_UP,
    SHOWN,
    Customs,
    Flow,
    copies_in,
    is_named_by,
)
from evenhand.onefile.knowledge import Knowledge
from evenhand.onefile.memory import SEEN, Piece
from evenhand.onefile.places import ATTRIBUTE, HOLE, ITEM, ROW, SHARED, Place
from evenhand.onefile.succession import predecessors, runs_of
from evenhand.onefile.values import own_attributes

NO_FLOWS: Final[list[Flow]] = []
NO_HINTS: Final[dict[tuple[object, ...], int]] = {}


def _mask(tokens: list[int]) -> int:
    return sum([1 << token for token in tokens if token != HOLE])


@final
class Tracker:
    def __init__(self, customs: Customs, knowledge: Knowledge) -> None:
        self.customs: Final = customs
        self.knowledge: Final = knowledge
        self.flows: list[Flow] = []
        """All that moved since the last decision."""
        self.orders: list[tuple[str, ...]] = []
        """The keys of each list that the move has shuffled, as it was before."""
        self.has_boxed = False
        # Of the move under way. A loose piece has left a place, and is not yet known to be gone.
        self.mover = self.kind = SET_UP
        self.action: object = None
        self.loose: list[Flow] = []
        self.made: list[Flow] = []
        self.sides = 0
        self.is_dealing_anew = False

    def twin(self, copier: Copier) -> "Tracker":
        twin = Tracker(self.customs, self.knowledge.twin(copier))
        twin.has_boxed = self.has_boxed
        return twin

    def begin(self, mover: int, kind: int, action: object) -> None:
        self.mover, self.kind, self.action, self.sides = mover, kind, action, 0
        if self.orders:
            self.orders, self.is_dealing_anew = [], False
        if self.has_boxed:
            self.knowledge.empty_the_box()
            self.has_boxed = False

    def is_named(self, piece: Piece) -> bool:
        return isinstance(self.action, tuple) and is_named_by(self.action[1:], piece)

    def flow(self, token: int, thing: Any, origin: Place | None, at: int) -> Flow:
        flow = Flow(token, self.knowledge.pieces[token], thing, origin, at)
        flow.mover, flow.kind = self.mover, self.kind
        flow.was_known = self.knowledge.knows(self.mover, token)
        self.flows.append(flow)
        return flow

    def piece_of(self, thing: Any, place: Place | None) -> Piece | None:
        """A piece that can change keeps the key that it had. None is a hole, unless it is dealt."""
        if thing is None and type(None) not in self.customs.finder.shapes:
            return None
        if not is_fixed(thing):
            for n in range(0 if place is None else len(place.things)):
                if place is not None and place.things[n] is thing:
                    return self.knowledge.pieces[place.tokens[n]]
            for flow in self.loose:
                if flow.thing is thing:
                    return flow.piece
        return self.customs.piece(thing)

    # Comparing the places with how they were.

    def follow(self, position: Any, is_strict: bool = False, pile: Place | None = None) -> None:
        """`pile` is a list that is about to be shuffled, and lies in no hidden place."""
        knowledge = self.knowledge
        places, old = self.customs.finder.places(position, is_strict), knowledge.places
        before = predecessors(places, old, self.customs)
        changed: list[tuple[Place, Place | None, list[Any]]] = []
        for n, place in enumerate(places):
            was, things = before[n], place.read()
            if was is not None and things == was.things:
                place.things, place.tokens, place.mask = was.things, was.tokens, was.mask
                if was.owner != place.owner or was.source is not place.source:
                    self.settle(place)
            elif was is None or not self.is_drawn_from(place, was, things):
                changed.append((place, was, things[:]))
        knowledge.places = places
        if before is not old:
            for was in [one for one in old if all([one is not x for x in before])]:
                self.take_from(was, was, list(range(len(was.tokens))))
        if pile is not None:
            changed.append((pile, None, pile.read()[:]))
        arrivals = [self.align(place, was, things) for place, was, things in changed]
        for n in sorted(range(len(changed)), key=lambda n: -len(arrivals[n])):
            self.receive(changed[n][0], arrivals[n], changed[n][0] is pile)
        for place, _, _ in changed:
            self.settle(place)
        if self.loose:
            self.loose = [flow for flow in self.loose if flow.target is None]

    def is_drawn_from(self, place: Place, was: Place, things: list[Any]) -> bool:
        """The commonest change, from the top of a pile, needs no search."""
        size = len(things)
        if place.is_bag or was.source is not place.source or things != was.things[:size]:
            return False
        if self.customs.from_below and self.is_from_below(place, False):
            return False
        gone = list(range(len(was.tokens) - 1, size - 1, -1))
        self.take_from(was, place, gone)
        place.things, place.tokens = things[:], was.tokens[:size]
        place.mask = was.mask ^ _mask(was.tokens[size:])
        return True

    def is_from_below(self, place: Place, grows: bool) -> bool:
        return (self.kind, place.source.index, grows) in self.customs.from_below

    def take_from(self, was: Place, place: Place, gone: list[int]) -> None:
        """Nobody sees which piece leaves a hand, or which is picked by a roll."""
        if gone and (was.is_bag or len(was.tokens) == self.sides):
            self.knowledge.mix(was.mask, SEEN, was)
        nth = len([flow for flow in self.flows if self.is_from(flow, was)])
        for at in gone:
            if was.tokens[at] != HOLE:
                flow = self.flow(was.tokens[at], was.things[at], was, at)
                flow.nth, nth = self.nth_of(flow, nth), nth + 1
                self.loose.append(flow)

    def nth_of(self, flow: Flow, earlier: int) -> int:
        """Of those that leave a hand, the piece that the action names counts as the first."""
        is_held = flow.origin is not None and flow.origin.is_bag
        return int(not self.is_named(flow.piece)) if is_held else earlier

    def is_from(self, flow: Flow, place: Place) -> bool:
        origin = flow.origin
        if origin is None or origin.source is not place.source or flow.mover != self.mover:
            return False
        return origin.owner == place.owner and origin.path == place.path

    def align(self, place: Place, was: Place | None, things: list[Any]) -> list[tuple[int, Piece]]:
        """Keeps the tokens of what stayed, and gives what is new, with where it lies."""
        pieces = self.knowledge.pieces
        new = [self.piece_of(thing, was) for thing in things]
        tokens = [] if was is None else was.tokens
        old = [None if token == HOLE else pieces[token] for token in tokens]
        kept = (
            in_a_bag(old, new)
            if place.is_bag
            else in_a_pile(old, new, self.is_from_below(place, len(new) > len(old)))
        )
        if was is not None:
            is_replaced = self.is_dealing_anew and was.holder is not place.holder
            kept = [NEW] * len(new) if is_replaced else kept
            stayed = set(kept)
            gone = [at for at in range(len(old)) if at not in stayed]
            self.take_from(was, place, gone[::-1] if gone and gone[0] else gone)
        place.things, place.tokens = things, [HOLE if at == NEW else tokens[at] for at in kept]
        arrivals: list[tuple[int, Piece]] = []
        for at, piece in enumerate(new):
            if kept[at] == NEW and piece is not None:
                arrivals.append((at, piece))
        return arrivals

    def receive(self, place: Place, arrivals: list[tuple[int, Piece]], is_loose: bool) -> None:
        knowledge, tokens, known = self.knowledge, place.tokens, 0
        loose = NO_FLOWS if place.source.among else self.loose
        flows, hints = list[Flow](), self.customs.dealt_from if self.kind == SET_UP else NO_HINTS
        runs = [hints.get(place.slot(at), 0) if hints else 0 for at, _ in arrivals]
        for n, found in enumerate(runs_of(arrivals, runs, loose, place, bool(self.orders))):
            at, piece = arrivals[n]
            flows.append(flow := found or self.arrival(place, at, piece, is_loose))
            tokens[at], known = flow.token, known | int(flow.is_public) << flow.token
        if known:
            knowledge.set_known(known, 0)
        for n, flow in enumerate(NO_FLOWS if is_loose or self.kind == SET_UP else flows):
            tokens[arrivals[n][0]] = self.relayed(flow)
        place.hold(place.things, tokens)
        if not (place.is_bag or is_loose) and 0 < len(arrivals) < len(tokens):
            self.tuck(place, arrivals[0][0])

    def arrival(self, place: Place, at: int, piece: Piece, is_loose: bool) -> Flow:
        """All see what comes from the open, unless it could be anything of a sort."""
        knowledge, thing = self.knowledge, place.things[at]
        flow = self.flow(knowledge.new_token(piece), thing, None, at)
        flow.target, is_a_role = place, isinstance(thing, str) and thing in self.customs.roles
        if place.source.among or (is_a_role and place.owner != SHARED):
            knowledge.wild |= 1 << flow.token
            flow.was_known = not self.sides and self.is_named(piece)
            knowledge.show(self.mover, [flow.token] * flow.was_known)
        else:
            flow.is_public = flow.was_known = True
            self.made += [flow] * (not is_loose)
        return flow

    def tuck(self, place: Place, at: int) -> None:
        """A piece goes into a pile at a depth that is rolled, or that only the mover knows."""
        tokens, reach = place.tokens, self.sides + 1
        if self.sides:
            near = tokens[:reach] if at < reach <= len(tokens) - at else tokens[-reach:]
            self.knowledge.mix(_mask(near if tokens[at] in near else tokens), SEEN, place)
        elif (self.kind, place.source.index) in self.customs.tucks:
            self.knowledge.mix(place.mask, SEEN, place, self.mover)

    def settle(self, place: Place) -> None:
        self.knowledge.look_into(place)
        if place.is_bag and len(place.tokens) > 1:
            self.knowledge.mix(place.mask, SEEN, place)

    def relayed(self, flow: Flow) -> int:
        """The token that reaches the flow's end. If it is the move of two like pieces, the first
        went to the open, or to a hand, and the second came from there."""
        knowledge, customs, origin = self.knowledge, self.customs, flow.origin
        if origin is not None and flow.target is not None and not flow.is_public:
            is_named = not flow.was_known and self.is_named(flow.piece)
            if customs.goes_by(flow, OPEN, is_named):
                knowledge.show_to_all(flow.token)
                flow.is_public = True
                return flow.token
        for hand in knowledge.places:
            if not hand.source.is_hand or hand is flow.target or self.is_from(flow, hand):
                continue
            is_named = hand.owner == self.mover and self.is_named(flow.piece)
            if not customs.goes_by(flow, flow.end(hand), is_named):
                continue
            for at, token in enumerate(hand.tokens):
                if token != HOLE and knowledge.pieces[token].key == flow.piece.key:
                    knowledge.mix(_mask(hand.tokens), SEEN, hand)
                    hand.hold(hand.things, [*hand.tokens[:at], flow.token, *hand.tokens[at + 1 :]])
                    self.settle(hand)
                    flow.token, flow.origin, flow.run = token, hand, 0
                    flow.nth = self.nth_of(flow, 0)
                    flow.is_public, flow.was_known = False, hand.owner == self.mover
                    return token
        return flow.token

    # What the game does in a move.

    def roll(self, position: Any, sides: int) -> None:
        """A die under a cup may come up as it was."""
        self.follow(position)
        self.sides, knowledge = sides, self.knowledge
        for place in knowledge.places if knowledge.wild else []:
            if place.source.among and place.source.is_hand and place.form == ROW:
                knowledge.mix(place.mask, SEEN, place)

    def shuffle(self, position: Any, pile: Any, order: list[int], deck: str) -> None:
        """It is about to be put in this order. If it lies in no hidden place, it is then loose."""
        knowledge, things = self.knowledge, list(pile)
        if things and isinstance(things[0], list):  # Whole piles change places.
            self.follow(position)
            piles = [x.mask for x in knowledge.places if any([x.holder is one for one in things])]
            knowledge.mix(sum(piles), deck)
            return
        tokens = self.gather(position, pile, things)
        origin = f"{deck} {len(self.orders)}" if self.kind == SET_UP else f"{deck} again"
        homes = [x for x in knowledge.places if x.holder is pile and x.form == ROW]
        home = homes[0] if homes else None
        knowledge.mix(_mask(tokens), SEEN if home and home.source.is_hand else origin, home)
        things, tokens = [things[n] for n in order], [tokens[n] for n in order]
        if home is not None:
            home.hold(things, tokens)
            knowledge.look_into(home)
            return
        for at, token in enumerate(tokens):
            self.loose.append(flow := self.flow(token, things[at], None, at))
            flow.run, flow.nth = len(self.orders), at

    def gather(self, position: Any, pile: Any, things: list[Any]) -> list[int]:
        """The tokens of a list that is to be shuffled. A list that is made anew has new ones."""
        knowledge, finder = self.knowledge, self.customs.finder
        for thing in things:
            finder.note_shape(thing)
        pieces = [self.piece_of(thing, None) or self.customs.piece(thing) for thing in things]
        self.orders.append(tuple([piece.key for piece in pieces]))
        homes = [x for x in finder.places(position, False) if x.holder is pile and x.form == ROW]
        if self.orders[-1] not in self.customs.fresh:
            loose = Place(finder.loose, SHARED, (), ROW, pile, None)
            self.follow(position, False, None if homes else loose)
            return [*[x for x in knowledge.places if homes and x.holder is pile], loose][0].tokens
        if homes:
            pile.clear()
        self.follow(position)
        if homes:
            pile.extend(things)
        keys, self.is_dealing_anew = set(self.orders[-1]), True
        stale = {x.token: x.thing for x in self.loose if not x.run and x.piece.key in keys}
        self.loose = [flow for flow in self.loose if flow.token not in stale]
        knowledge.box, self.has_boxed = knowledge.box | stale, True
        tokens = [knowledge.new_token(piece) for piece in pieces]
        knowledge.set_known(_mask(tokens), 0)
        return tokens

    def show(self, position: Any, seats: list[int], holder: Any, key: Any) -> None:
        self.follow(position)
        knowledge, tokens = self.knowledge, None
        for place in knowledge.places:
            if place.holder is not holder:
                continue
            if place.form not in (ITEM, ATTRIBUTE):
                tokens = place.tokens if key is None else [place.tokens[key]]
            elif key is None or place.key in (
                key,
                key + len(holder) if _is_back(key, holder) else key,
            ):
                tokens = [*(tokens or []), *place.tokens]
        if tokens is None:
            raise AuthorError(
                "`show_to` takes a list that `hidden` names, and then a place in it, as in "
                "self.show_to(seat, self.deck, -1)"
            )
        for seat in [*seats, SHARED] if len(seats) == knowledge.players else seats:
            knowledge.show(seat, tokens)

    def end(self, position: Any, is_strict: bool = True) -> None:
        """Whatever is still loose was either shown, or put in the box unseen."""
        self.follow(position, is_strict)
        if self.loose:
            self.dispose(position)
        if self.made:
            self.blur()
        for flow in self.flows if self.kind in self.customs.public_kinds else NO_FLOWS:
            is_own = flow.was_known and flow.mover == self.mover
            if is_own and flow.target is not None and not flow.is_public:
                self.knowledge.show_to_all(flow.token)
                self.settle(flow.target)
                flow.is_public = True

    def dispose(self, position: Any) -> None:
        knowledge, shown, found = self.knowledge, 0, dict[str, int]()
        closed, boxed = knowledge.cover(SHARED), dict[int, Any]()
        try:
            for flow in self.loose:
                self.relayed(flow)
                fate, names = self.customs.fate(flow)
                is_aloud = self.kind in self.customs.public_kinds and flow.was_known
                flow.is_public = is_aloud or fate == SHOWN
                if fate == LOOK and not is_aloud:
                    parts, key = own_attributes(position), flow.piece.key
                    copies = [copies_in(parts.get(x, ""), flow.thing, closed) for x in names]
                    flow.is_public = sum(copies) > found.get(key, 0)
                    found[key] = found.get(key, 0) + 1
                if flow.is_public or knowledge.wild >> flow.token & 1:
                    knowledge.show_to_all(flow.token)
                    shown |= 1 << flow.token
                else:
                    boxed[flow.token] = flow.thing
        finally:
            knowledge.uncover()
        knowledge.release(shown)
        self.loose = []
        if boxed:
            knowledge.box, self.has_boxed = knowledge.box | boxed, True

    def blur(self) -> None:
        """Pieces that seem to come from the open are unknown, if they were dealt by rolls at
        set-up, or were made from what a shuffle gave."""
        knowledge, pools = self.knowledge, dict[tuple[int, int], int]()
        keys = {key for order in self.orders for key in order}
        placed = {x.run for x in self.flows if x.target is not None or x.is_public}
        is_luck = any([flow.run not in placed for flow in self.flows if flow.run])
        is_luck = is_luck or (self.kind == SET_UP and self.sides > 0)
        made = _mask([flow.token for flow in self.made if is_luck or flow.piece.key in keys])
        for place in knowledge.places if made else []:
            source = place.source
            pool = source.number, place.owner if source.per_seat else SHARED
            pools[pool] = pools.get(pool, 0) | place.mask & made
        for mask in pools.values():
            knowledge.mix(mask, "dealt")
        for place in knowledge.places if made else []:
            self.settle(place)
        self.made = []


def _is_back(key: object, holder: object) -> bool:
    return isinstance(holder, list) and isinstance(key, int) and key < 0
