"""Follows the hidden pieces through each move, and tells the record who saw what.

A game's lists are ordinary ones, so this compares them with how they last were. It does so after
each move, and before a shuffle, a blind draw or a showing, since those cut it into simple steps.
"""

from typing import Any, Final, final

from evenhand.errors import AuthorError
from evenhand.onefile.alignment import NEW, are_alike, in_a_bag, in_a_pile, left_out
from evenhand.onefile.copying import Copier
from evenhand.onefile.customs import (
    BOXED,
    LOOK,
    OPEN,
    SET_UP,
    UNSHUFFLED,
    Customs,
    Flow,
    is_named_by,
    lies_open,
)
from evenhand.onefile.knowledge import Knowledge
from evenhand.onefile.memory import SEEN, Piece
from evenhand.onefile.places import HOLE, NO_PLACES, ROW, SHARED, Link, Place, are_intact, mask_of
from evenhand.onefile.succession import inherit, pass_on, runs_of

LONG_RUN: Final = 4
NO_FLOWS: Final[list[Flow]] = []
NO_RUNS: Final[list[int]] = []
NO_ORDERS: Final[list[tuple[str, ...]]] = []


def _goes_first(one: Place, other: Place) -> bool:
    """A long run of arrivals is the easiest to trace. But a few go to hands before piles."""
    if max(len(one.arrivals), len(other.arrivals)) < LONG_RUN and one.is_bag != other.is_bag:
        return one.is_bag
    return len(one.arrivals) >= len(other.arrivals)


@final
class Tracker:
    def __init__(self, customs: Customs, knowledge: Knowledge) -> None:
        self.customs: Final = customs
        self.knowledge: Final = knowledge
        self.links: list[Link] | None = None
        """While they all hold, the places are where they were."""
        self.flows: list[Flow] = []
        """All that moved since the last decision."""
        self.has_boxed = False
        # Of the move under way. A loose piece has left a place, and is not yet known to be gone.
        self.mover = SET_UP
        self.kind = SET_UP
        self.action: object = None
        self.orders = NO_ORDERS  # The keys of each list that it has shuffled, as it was before.
        self.shuffles = NO_RUNS  # The tokens of each, at set-up.
        self.loose = NO_FLOWS
        self.made = NO_FLOWS
        self.sides = 0
        self.arrived = 0
        self.shuffling: object = None
        self.fellows = NO_RUNS  # The seats that are told what the mover does.
        self.at_stake = NO_PLACES  # Those that it changes, if it may be only pretended.
        self.is_dealing_anew = False
        self.has_passed = False

    def twin(self, copier: Copier) -> "Tracker":
        twin, links = Tracker(self.customs, self.knowledge.twin(copier)), self.links
        twin.links = None if links is None else [link.twin(copier.memo) for link in links]
        twin.has_boxed = self.has_boxed
        return twin

    def begin(self, mover: int, kind: int, action: object) -> None:
        self.mover, self.kind, self.action, self.shuffles = mover, kind, action, NO_RUNS
        self.sides, self.arrived, self.orders, self.is_dealing_anew = 0, 0, NO_ORDERS, False
        if self.has_boxed:
            self.knowledge.empty_the_box()
            self.has_boxed = False

    def is_named(self, piece: Piece) -> bool:
        action: Any = self.action
        for place in range(1, len(action) if type(action) is tuple else 0):
            if action[place] is not None and is_named_by(action[place], piece):
                return True
        return False

    def flow(self, token: int, thing: Any, origin: Place | None, at: int) -> Flow:
        flow = Flow(token, self.knowledge.pieces[token], thing, origin, at)
        flow.mover, flow.kind = self.mover, self.kind
        flow.was_known = self.knowledge.knows(self.mover, token)
        for number, mask in enumerate(self.shuffles):
            flow.shuffle = number + 1 if mask >> token & 1 else flow.shuffle
        self.flows.append(flow)
        return flow

    def let_loose(self, flow: Flow) -> None:
        if self.loose is NO_FLOWS:
            self.loose = []
        self.loose.append(flow)

    def piece_of(self, thing: Any) -> Piece:
        """A piece that can change keeps the key that it had."""
        for n in range(len(self.loose) - 1, -1, -1):
            if self.loose[n].thing is thing:
                return self.loose[n].piece
        return self.customs.piece(thing)

    # Comparing the places with how they were.

    def find_places(self, position: Any, is_strict: bool) -> None:
        finder, knowledge, links = self.customs.finder, self.knowledge, self.links
        if links is not None and are_intact(links, knowledge.places, self.is_dealing_anew):
            return
        old, places = knowledge.places, finder.places(position, is_strict)
        knowledge.places, self.links = places, finder.links if finder.is_whole else None
        for place in inherit(places, old, self.is_dealing_anew):
            self.take_from(place, list(range(len(place.tokens))))

    def follow(self, position: Any, is_strict: bool = False, pile: Place | None = None) -> None:
        """`pile` is a list that is about to be shuffled, and lies in no hidden place."""
        self.find_places(position, is_strict)
        if not self.compare(pile):  # A list that was empty now has lists in it.
            self.links = None
            self.find_places(position, is_strict)
            self.compare(pile)

    def compare(self, pile: Place | None) -> bool:
        """Gives False, if the places must first be found again."""
        places, customs, changed = self.knowledge.places, self.customs, NO_PLACES
        if customs.is_surveying or (customs.passes and self.kind in customs.passes):
            self.has_passed = pass_on(places, customs.finder) or self.has_passed
        for place in places:
            things = place.read()
            if not are_alike(things, place.things) and not self.is_drawn_from(place, things):
                if customs.finder.holds_rows(things) and not place.is_lone:
                    return False
                changed = [] if changed is NO_PLACES else changed
                changed.append(place)
            elif place.has_moved:
                self.settle(place)
        if pile is not None:
            changed = [*changed, pile]
        if changed:
            self.follow_changes(changed, pile)
        return True

    def follow_changes(self, changed: list[Place], pile: Place | None) -> None:
        takers = 0
        for place in changed:
            self.align(place, place.read().copy())
            takers += 1 if place.arrivals else 0
        for place in self.by_claim(changed) if takers > 1 else changed:
            if place.arrivals:
                self.receive(place, place is pile)
        for place in changed:
            self.settle(place)
        loose = self.loose
        for n in range(len(loose) - 1 if takers else -1, -1, -1):
            if loose[n].target is not None:
                loose.pop(n)

    def by_claim(self, places: list[Place]) -> list[Place]:
        """The order in which they take what is loose. One that is being shuffled comes last."""
        waiting: list[Place] = []
        for place in places:
            if place.arrivals and place.holder is not self.shuffling:
                waiting.insert(sum(_goes_first(one, place) for one in waiting), place)
        if fed := [one for one in waiting if self.is_fed(one)]:
            waiting = fed + [one for one in waiting if one not in fed]
        return waiting + [one for one in places if one.holder is self.shuffling]

    def is_fed(self, hand: Place) -> bool:
        """Whether a pile of its own seat has lost pieces, to which it then has the first claim."""
        for flow in self.loose if hand.source.is_hand else NO_FLOWS:
            origin = flow.origin
            if origin is not None and origin.owner == hand.owner and not origin.source.is_hand:
                return True
        return False

    def is_drawn_from(self, place: Place, things: list[Any]) -> bool:
        """The commonest change, from the top of a pile, needs no search."""
        size, tokens = len(things), place.tokens
        if place.is_bag or size >= len(tokens) or place.has_moved:
            return False
        left = place.things[:size]
        if not are_alike(things, left) or self.customs.is_from_below(self.kind, place, False):
            return False
        self.take_from(place, [at for at in range(len(tokens) - 1, size - 1, -1)])  # noqa: C416
        place.things, place.tokens = left, tokens[:size]
        return True

    def take_from(self, place: Place, gone: list[int]) -> None:
        """Nobody sees which piece leaves a hand, or which is picked by a roll."""
        if gone and place.picks:
            self.knowledge.mix(place.mask, SEEN, place)
        kin = place.mask if place.is_bag and not place.picks else 0
        nth, place.picks = 0, 0
        for flow in NO_FLOWS if place.is_bag or not gone else self.flows:
            nth += int(self.is_from(flow, place))
        for at in gone:
            token = place.tokens[at]
            if token != HOLE:
                flow = self.flow(token, place.things[at], place, at)
                flow.kin, flow.nth, nth = kin, nth, nth + 1
                place.mask ^= 1 << token
                self.let_loose(flow)

    def is_from(self, flow: Flow, place: Place) -> bool:
        origin = flow.origin
        return origin is not None and flow.mover == self.mover and origin.is_at(place)

    def align(self, place: Place, things: list[Any]) -> None:
        """Keeps the tokens of what stayed, and notes where the rest lie. None is a hole."""
        old, tokens = place.things, place.tokens
        may_have_run_out = place.picks >= len(old) or place.holder is self.shuffling
        if may_have_run_out and len(things) > len(old) and not place.source.is_hand:
            kept = [NEW] * len(things)
        elif place.is_bag or (place.picks and len(things) < len(old)):
            kept = in_a_bag(old, things)
        else:
            from_below = self.customs.is_from_below(self.kind, place, len(things) > len(old))
            kept = in_a_pile(old, things, from_below)
        stayed, place.arrivals = 0, NO_RUNS
        for at, was in enumerate(kept):
            if was != NEW:
                stayed += 1
            elif things[at] is not None or self.is_none_a_piece(place):
                place.arrivals = [] if place.arrivals is NO_RUNS else place.arrivals
                place.arrivals.append(at)
        self.take_from(place, left_out(kept, len(old)) if stayed < len(old) else NO_RUNS)
        for at, was in enumerate(kept):
            kept[at] = HOLE if was == NEW else tokens[was]
        place.things, place.tokens = things, kept

    def is_none_a_piece(self, place: Place) -> bool:
        return self.customs.finder.deals_none or None in place.source.among

    def receive(self, place: Place, is_loose: bool) -> None:
        arrivals, hints = place.arrivals, self.customs.dealt_from
        pieces = [self.piece_of(place.things[at]) for at in arrivals]
        runs = (
            [hints.get(place.slot(x), 0) for x in arrivals]
            if hints and self.kind == SET_UP
            else NO_RUNS
        )
        loose, mixed = NO_FLOWS if place.source.among else self.loose, 0
        takes_back = place.holder is self.shuffling
        sources = runs_of(pieces, runs, loose, place, self.customs.targets, takes_back)
        for n, found in enumerate(sources):
            flow = self.arrival(place, arrivals[n], pieces[n]) if found is None else found
            if flow.is_public and not is_loose and (self.orders or self.kind == SET_UP):
                self.made = [*self.made, flow]
            self.relay(flow)
            if flow.kin and flow.kin != mixed:
                mixed = flow.kin
                self.knowledge.mix(mixed, SEEN, flow.origin)
            place.tokens[arrivals[n]] = flow.token
            place.mask |= 1 << flow.token
            self.arrived |= 1 << flow.token
        if not (place.is_bag or is_loose) and len(arrivals) < len(place.tokens):
            self.tuck(place, arrivals[0])

    def arrival(self, place: Place, at: int, piece: Piece) -> Flow:
        """All see what comes from the open, unless it could be anything of a sort."""
        knowledge, thing, roles = self.knowledge, place.things[at], self.customs.roles
        flow = self.flow(knowledge.new_token(piece), thing, None, at)
        flow.target, bit = place, 1 << flow.token
        if place.source.among or (roles and place.owner != SHARED and thing in roles):
            knowledge.wild |= bit
            is_chosen = (self.kind, place.source.index, piece.key) in self.customs.chosen_notes
            flow.was_known = not self.sides and (is_chosen or self.is_named(piece))
            for seat in [self.mover, *self.fellows] if flow.was_known else NO_RUNS:
                knowledge.show(seat, bit)
        else:
            flow.is_public = True
            flow.was_known = True
            knowledge.make_known(bit)
        return flow

    def tuck(self, place: Place, at: int) -> None:
        """A piece goes into a pile at a depth that is rolled, or that only the mover knows."""
        tokens, reach = place.tokens, self.sides + 1
        if self.sides:
            near = tokens[:reach] if at < reach <= len(tokens) - at else tokens[-reach:]
            self.knowledge.mix(mask_of(near if tokens[at] in near else tokens), SEEN, place)
        elif (self.kind, place.source.index) in self.customs.tucks:
            self.knowledge.mix(place.mask, SEEN, place, self.mover)

    def settle(self, place: Place) -> None:
        place.has_moved, place.is_jumbled = False, place.is_bag
        self.knowledge.look_into(place)

    def relay(self, flow: Flow) -> None:
        """What looks like one piece's move may be that of two like ones. The first then went to
        the open, or to a hand, and the second came from there. In doubt, a hand that has changed
        is taken to have lost its piece, since it is safer to forget."""
        detours = self.customs.detours
        detour = detours.get(flow.route()) if detours else None
        if detour is None:
            return
        knowledge, is_named = self.knowledge, self.is_named(flow.piece)
        is_by_the_open = not detour.is_direct_too or (is_named and not flow.was_known)
        if detour.is_by_way_of(OPEN) and is_by_the_open and not flow.is_public:
            knowledge.lose_among(flow, True)
            knowledge.show_to_all(1 << flow.token)
            flow.is_public, flow.kin = True, 0
            return
        for stage in range(1 if detour.is_direct_too else 2):
            for hand in knowledge.places:
                is_a_hand = hand.source.is_hand or hand.holder is self.shuffling
                if is_a_hand and detour.is_by_way_of(flow.end(hand)):
                    at = self.place_of_like(hand, flow.piece)
                    if at != HOLE and (stage or self.has_changed(hand, is_named)):
                        self.pass_through(flow, hand, at)
                        return

    def place_of_like(self, hand: Place, piece: Piece) -> int:
        """Of those that it held before the move."""
        for at, token in enumerate(hand.tokens):
            is_old = token != HOLE and not self.arrived >> token & 1
            if is_old and self.knowledge.pieces[token].key is piece.key:
                return at
        return HOLE

    def pass_through(self, flow: Flow, hand: Place, at: int) -> None:
        """The piece stays in the hand, and the like one that lay there goes on."""
        knowledge, tokens = self.knowledge, hand.tokens[:]
        knowledge.lose_among(flow, False)
        self.arrived |= 1 << flow.token
        flow.kin = hand.mask & ~self.arrived
        tokens[at], flow.token = flow.token, tokens[at]
        hand.hold(hand.things, tokens)
        self.settle(hand)
        flow.origin, flow.run = hand, 0
        flow.is_public, flow.was_known = False, knowledge.knows(self.mover, flow.token)

    def has_changed(self, hand: Place, is_named: bool) -> bool:
        for flow in self.flows:
            if flow.mover == self.mover and (flow.target is hand or flow.origin is hand):
                return True
        return is_named and hand.owner == self.mover

    # What the game does in a move.

    def roll(self, position: Any, sides: int) -> None:
        """A die with a side for each piece of a pile may be picking one. One that lies under a cup
        may come up as it was."""
        self.find_places(position, False)
        knowledge, growth, is_picking, is_refilled = self.knowledge, 0, False, False
        for place in knowledge.places:
            size = len(place.read())
            growth += size - len(place.things)
            is_picking = is_picking or size == sides
            is_refilled = is_refilled or (size == sides and size > len(place.things))
        if knowledge.wild or is_refilled or (is_picking and growth):
            self.follow(position)
        self.sides = sides
        for place in knowledge.places if is_picking or knowledge.wild else NO_PLACES:
            place.picks += int(len(place.read()) == sides)
            if place.source.among and place.source.is_hand and place.form == ROW:
                knowledge.mix(place.mask, SEEN, place)

    def home_of(self, pile: Any) -> Place | None:
        for place in self.knowledge.places:
            if place.holder is pile and place.form == ROW:
                return place
        return None

    def shuffle(self, position: Any, pile: Any, order: list[int], deck: str) -> None:
        """It is about to be put in this order. If it lies in no hidden place, it is then loose."""
        knowledge, things = self.knowledge, list(pile)
        if things and isinstance(things[0], list):  # Whole piles change places.
            self.follow(position)
            piles = [x.mask for x in knowledge.places if any([x.holder is one for one in things])]
            knowledge.mix(sum(piles), deck)
            return
        self.shuffling = pile
        tokens, home = self.gather(position, pile, things), self.home_of(pile)
        self.shuffling = None
        origin = f"{deck} {len(self.orders)}" if self.kind == SET_UP else f"{deck} again"
        if self.kind == SET_UP and self.customs.dealt_from:
            self.shuffles = [*self.shuffles, mask_of(tokens)]
        is_a_hand = home is not None and home.source.is_hand
        knowledge.mix(mask_of(tokens), SEEN if is_a_hand else origin, home)
        things, tokens = [things[n] for n in order], [tokens[n] for n in order]
        if home is not None:
            home.hold(things, tokens)
            knowledge.look_into(home)
            return
        for at, token in enumerate(tokens):
            flow = self.flow(token, things[at], None, at)
            flow.run, flow.nth = len(self.orders), at
            self.let_loose(flow)

    def gather(self, position: Any, pile: Any, things: list[Any]) -> list[int]:
        """The tokens of a list that is to be shuffled. A list that is made anew has new ones."""
        knowledge, finder = self.knowledge, self.customs.finder
        if finder.note_shapes(things):
            self.links = None
        self.find_places(position, False)
        pieces, home = [self.piece_of(thing) for thing in things], self.home_of(pile)
        self.orders = [*self.orders, tuple([piece.key for piece in pieces])]
        is_as_it_was = home is not None and are_alike(home.things, things)
        if is_as_it_was or self.orders[-1] not in self.customs.fresh:
            loose = Place(finder.loose, SHARED, (), ROW, pile, None) if home is None else home
            self.follow(position, False, loose if home is None else None)
            return (self.home_of(pile) or loose).tokens
        if home is not None:
            pile.clear()
        self.compare(None)
        if home is not None:
            pile.extend(things)
        if self.kind != SET_UP:
            keys, self.is_dealing_anew = set(self.orders[-1]), True
            stale = {x.token: x.thing for x in self.loose if not x.run and x.piece.key in keys}
            self.loose = [flow for flow in self.loose if flow.token not in stale]
            knowledge.box, self.has_boxed = knowledge.box | stale, True
        tokens = [knowledge.new_token(piece) for piece in pieces]
        knowledge.make_known(mask_of(tokens))
        return tokens

    def show(self, position: Any, seats: list[int], holder: Any, key: Any) -> None:
        self.follow(position)
        if isinstance(holder, list) and isinstance(key, int) and key < 0:
            key += len(holder)
        knowledge, found = self.knowledge, [x for x in self.knowledge.places if x.holder is holder]
        found = [x for x in found if key is None or not x.is_lone or x.key == key]
        if not found:
            raise AuthorError(
                "`show_to` takes a list that `hidden` names, and then a place in it, as in "
                "self.show_to(seat, self.deck, -1)"
            )
        for place in found:
            if self.customs.is_surveying:
                self.customs.peeks.add(
                    (self.kind, place.source.name, len(seats) == knowledge.players)
                )
            if place.is_jumbled:
                knowledge.mix(place.mask, SEEN, place)
                place.is_jumbled = False
            tokens = place.tokens if key is None or place.is_lone else [place.tokens[key]]
            knowledge.unseen &= ~mask_of(tokens)
            for seat in [*seats, SHARED] if len(seats) == knowledge.players else seats:
                knowledge.show(seat, mask_of(tokens))

    def end(self, position: Any, is_strict: bool = True) -> None:
        """Whatever is still loose was either shown, or put in the box unseen."""
        self.follow(position, is_strict)
        is_aloud = bool(self.customs.public_kinds) and self.kind in self.customs.public_kinds
        if self.loose:
            self.dispose(position, is_aloud)
        if self.made:
            self.blur()
        for place in self.knowledge.places if self.flows else NO_PLACES:
            self.knowledge.look_into(place)  # The hand that a piece left may since have passed on.
        for flow in self.flows if is_aloud else NO_FLOWS:
            if flow.was_known and flow.mover == self.mover and not flow.is_public:
                flow.is_public, target = True, flow.target
                if target is not None and flow.token in target.tokens:
                    self.knowledge.show_to_all(1 << flow.token)
                    self.settle(target)
        for place in self.knowledge.places if self.sides else NO_PLACES:
            place.picks = 0

    def dispose(self, position: Any, is_aloud: bool) -> None:
        knowledge, shown, loose = self.knowledge, 0, self.loose
        for n, flow in enumerate(loose):
            self.relay(flow)
            origin = flow.origin
            if origin is not None and origin.is_bag:  # The piece that is named counts as the first.
                flow.nth = int(not self.is_named(flow.piece))
            fate = self.customs.fate(flow)
            flow.is_public = fate.sort != BOXED or (is_aloud and flow.was_known)
            if fate.sort == LOOK and not (is_aloud and flow.was_known):
                copies = 1
                for earlier in range(n):
                    copies += int(loose[earlier].piece.key is flow.piece.key)
                flow.is_public = lies_open(
                    position, fate.names, flow.thing, copies, knowledge.places
                )
            knowledge.lose_among(flow, flow.is_public)
            if flow.is_public or knowledge.wild >> flow.token & 1:
                shown |= 1 << flow.token
            else:
                knowledge.box, self.has_boxed = knowledge.box | {flow.token: flow.thing}, True
        loose.clear()
        knowledge.show_to_all(shown)
        knowledge.release(shown)

    def blur(self) -> None:
        """Pieces that seem to come from the open are unknown, if they were dealt by rolls at
        set-up, or were made from what a shuffle gave."""
        knowledge, keys = self.knowledge, {key for order in self.orders for key in order}
        placed = {x.run for x in self.flows if x.target is not None or x.is_public}
        is_luck = any([flow.run not in placed for flow in self.flows if flow.run])
        is_rolled = self.kind == SET_UP and self.sides > 0
        hints, made, laid = self.customs.dealt_from if self.kind == SET_UP else {}, 0, 0
        for flow in self.made:
            is_fixed = (
                flow.target is not None and hints.get(flow.target.slot(flow.at)) == UNSHUFFLED
            )
            if is_rolled or (not is_fixed and (is_luck or flow.piece.key in keys)):
                made |= 1 << flow.token
            elif self.kind == SET_UP:
                laid |= 1 << flow.token
        pools: dict[tuple[int, int], int] = {}
        numbers = {x.source.number for x in knowledge.places if x.mask & made}
        alike = [number for number in numbers if knowledge.has_like_decks(number, made)]
        for place in knowledge.places:
            is_own = place.source.per_seat or place.source.number in alike
            pool = place.source.number, place.owner if is_own else SHARED
            pools[pool] = pools.get(pool, 0) | place.mask & made
            if place.is_bag and place.mask & laid:  # The rules say what it holds, but nobody saw.
                knowledge.mix(place.mask & laid, "laid", place)
            elif place.mask & laid:
                knowledge.unseen |= place.mask & laid
        for mask in pools.values():
            knowledge.mix(mask, "dealt")
        for place in knowledge.places if made else NO_PLACES:
            self.settle(place)
        self.made = NO_FLOWS
