"""Plays a few games at random, to find a game's customs.

`plugin` and `state` are the adapter's, of which a compiled game has its own classes.
"""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import reduce
from itertools import product, zip_longest
from operator import and_
from typing import Any

from evenhand.engine.actions import kind_of
from evenhand.engine.streams import Stream
from evenhand.onefile.blanks import hide_secret_blanks
from evenhand.onefile.customs import (
    BOXED,
    LOOK,
    OPEN,
    SET_UP,
    SHOWN,
    UNSHUFFLED,
    Customs,
    Detour,
    Fate,
    Flow,
    is_named_by,
    lies_open,
    own_copy,
    route_of,
)
from evenhand.onefile.feints import mimicked_kinds, secret_part
from evenhand.onefile.places import HOLE, ROW, SHARED, Place
from evenhand.onefile.probing import (
    Picture,
    after,
    differences,
    forgiving,
    picture,
    random_actions,
    waiting_questions,
)
from evenhand.onefile.values import sort_key
from evenhand.util.lists import evenly

SET_UPS, GAMES, MOVES, MOST_SHUFFLES, MOST_CUTS = 8, 30, 150, 12, 200
# Games are played until there have been so many moves, but at least so many games.
ENOUGH_MOVES, FEWEST_GAMES = 400, 3
TRIES, OTHER_DEALS, OTHER_PIECES = 6, 3, 3
FEWEST_OFFERS, MOSTLY = 6, 0.9


def _rewrite(state: Any, place: Place, things: list[Any]) -> None:
    """With no heed to what the seats know, so the state is good only for playing on."""
    things = [x if x is was else own_copy(x) for x, was in zip(things, place.things, strict=True)]
    place.write(things)
    for thing, was, token in zip(things, place.things, place.tokens, strict=True):
        if thing is not was and token != HOLE:
            state.tracker.knowledge.pieces[token] = state.tracker.customs.piece(thing)
    place.things = things


def with_another_piece(before: Any, flow: Flow, stream: Stream) -> Any:
    """A copy in which the piece that is about to move is another of the hidden ones."""
    twin, origin = before.clone(), flow.origin
    knowledge = twin.tracker.knowledge
    slots = [
        (x, at) for x in knowledge.places for at, token in enumerate(x.tokens) if token != HOLE
    ]
    keys = {(x, at): knowledge.pieces[x.tokens[at]].key for x, at in slots}
    kin = [slot for slot in slots if origin and slot[0].source.number == origin.source.number]
    own = [slot for slot in kin if slot[0].tokens[slot[1]] == flow.token]
    among = origin.source.among if origin else []
    others = [x.things[at] for x, at in kin if keys[x, at] != flow.piece.key]
    others = [thing for thing in among if thing != flow.thing] or others
    if not (own and others):
        return None
    (place, at), other = own[0], others[stream.below(len(others))]
    alike = [n for x, n in kin if x is place and keys[x, n] == flow.piece.key]
    changed = alike if place.is_bag else [at]
    _rewrite(twin, place, [other if n in changed else x for n, x in enumerate(place.things)])
    return twin


def _differs_in_the_piece(plugin: Any, action: int, other: int, flow: Flow) -> bool:
    own, others = plugin.authored(action), plugin.authored(other)
    if not (isinstance(own, tuple) and isinstance(others, tuple) and len(own) == len(others)):
        return False
    return all(a == b or is_named_by(a, flow.piece) for a, b in zip(own, others, strict=True))


def alternatives(
    before: Any, action: int, flow: Flow, stream: Stream, is_strict: bool = False
) -> Iterator[Any]:
    """How the move would have ended with another piece. An action that names it changes with it.

    Unless `is_strict`, any other action of its kind will do if nothing else does.
    """
    legal = before.legal_actions()

    def others(state: Any) -> list[int]:
        own = [x for x in state.legal_actions() if x != action and kind_of(x) == kind_of(action)]
        alike = [x for x in own if _differs_in_the_piece(before.plugin, action, x, flow)]
        return alike if alike or is_strict else own

    for _ in range(OTHER_PIECES):
        end = None
        with forgiving():
            is_sealed = before.held and flow.mover != before.seat
            changed = None if is_sealed else with_another_piece(before, flow, stream)
            twin = changed or before.clone()
            if changed is None or action not in twin.legal_actions():
                actions = [x for x in others(twin) if x not in legal] or others(twin)
                end = after(twin, actions[stream.below(len(actions))]) if actions else None
            else:
                end = after(twin, action)
        yield from [end] * (end is not None)


def _sources(flow: Flow) -> tuple[int, ...]:
    return tuple(place.source.index if place else -2 for place in (flow.origin, flow.target))


class _Cutter:
    """Cuts the order that one shuffle gives, so that each place in it has each piece in turn."""

    def __init__(self, number: int, depth: int) -> None:
        self.left, self.depth = number, depth

    def shuffled(self, position: Any, pile: Any, order: list[int]) -> None:
        self.left -= 1
        order[:] = order if self.left else [*order[self.depth :], *order[: self.depth]]


class _Surveyor:
    def __init__(self, plugin: Any, customs: Customs) -> None:
        self.plugin, self.customs, self.stream = plugin, customs, Stream(0, "survey")
        self.tries = Counter[object]()
        self.fates = defaultdict[int, list[tuple[Flow, list[str], bool]]](list)
        self.in_code = defaultdict[int, list[str]](list)
        self.notes = defaultdict[tuple[int, int, str], list[bool]](list)
        self.feints: dict[int, int] = {}
        self.moves, self.passes = Counter[int](), Counter[int]()
        self.targets = defaultdict[int, set[int]](set)
        self.routes = Counter[tuple[int, int, int]]()
        self.traffic = defaultdict[tuple[int, int], Counter[int]](Counter)
        self.draws = defaultdict[int, list[tuple[object, int]]](list)
        self.offers = defaultdict[int, list[str]](list)
        self.sides_left = plugin.roles.sides_of(plugin.roles.names)
        self.varying: dict[str, None] = {}

    def look_at_set_ups(self) -> None:
        states = [self.plugin.start(seed) for seed in range(SET_UPS)]
        first, *others = (set(state.tracker.orders if state.tracker else ()) for state in states)
        self.customs.fresh = first.intersection(*others)
        for state in states:
            self.note_varying(states[0], state)
        orders = states[0].tracker.orders if states[0].tracker else []
        flows = [x for state in states if state.tracker for x in state.tracker.flows]
        made = {
            x.piece.key
            for x in flows
            if x.target and x.target.source.name and not (x.origin or x.run)
        }
        sorts = [made, *map(set, orders)]
        if len(orders) <= MOST_SHUFFLES and sum(map(len, sorts)) > len(set().union(*sorts)):
            self.look_at_deals(list(map(len, orders)))

    def look_at_deals(self, sizes: list[int]) -> None:
        """Which shuffle fills each slot, as shown by cutting that one alone."""

        def keys(seed: int, meddler: object) -> dict[tuple[object, ...], str]:
            self.plugin.meddler = meddler
            try:
                position = self.plugin.start_unwatched(seed, None).position
            finally:
                self.plugin.meddler = None
            places = self.customs.finder.places(position, True)
            bags.update(place.slot(0)[:3] for place in places if place.is_bag)
            return {x.slot(n): sort_key(thing) for x in places for n, thing in enumerate(x.read())}

        bags, runs = set[tuple[object, ...]](), defaultdict[tuple[object, ...], set[int]](set)
        usual = keys(0, None)
        for run, size in enumerate(sizes, 1):
            for depth in evenly(range(1, size), MOST_CUTS):
                for slot, key in keys(0, _Cutter(run, depth)).items():
                    runs[slot] |= {run} if key != usual.get(slot) else set()
        dealt = {slot[:3] for slot, own in runs.items() if own} & bags
        hints = {x: min(own, default=UNSHUFFLED) for x, own in runs.items() if len(own) < 2}
        self.customs.dealt_from = {x: n for x, n in hints.items() if n > 0 or x[:3] not in dealt}

    def note_varying(self, one: Any, other: Any) -> None:
        self.varying |= dict.fromkeys(differences(picture(one), picture(other)))
        self.customs.usual_fate = Fate(LOOK, list(self.varying))

    def is_due(self, key: object) -> bool:
        self.tries[key] += 1
        return self.tries[key] <= TRIES

    def plain_deals(self, before: Any, state: Any) -> Iterator[Any]:
        """Copies in which what is drawn from holds one sort of piece, and the rest none of it."""
        flows = [x for x in state.tracker.flows if x.origin and x.target and x.target.is_bag]
        drawn = Counter(flow.origin.source for flow in flows).most_common(1)
        places = [
            x
            for x in before.tracker.knowledge.places
            if x.form == ROW and x.things and HOLE not in x.tokens
        ]
        sorts = {sort_key(thing): thing for place in places for thing in place.things}

        def is_a_pile(place: Place) -> bool:
            return not place.is_bag or any(place.source is source for source, _ in drawn)

        held = Counter(sort_key(x) for own in places if not is_a_pile(own) for x in own.things)
        rarest = sorted(sorts, key=held.__getitem__)
        for key in rarest[:OTHER_DEALS] if rarest[1:] else ():
            twin = before.clone()
            for place in (
                x for x in twin.tracker.knowledge.places if x.form == ROW and HOLE not in x.tokens
            ):
                kept = [x if sort_key(x) != key else sorts[rarest[-1]] for x in place.things]
                _rewrite(twin, place, [sorts[key]] * len(kept) if is_a_pile(place) else kept)
            yield twin

    def look_at_routes(self, before: Any, action: int, state: Any) -> None:
        """Like pieces hide each other's moves, so the deal with the most moves is the true one."""
        others = (before.sample(before.seat, self.stream) for _ in range(OTHER_DEALS))
        ends = [state, *filter(None, (after(other, action) for other in others))]
        for flow in [flow for flow in state.tracker.flows if flow.origin][:2]:
            ends += alternatives(before, action, flow, self.stream, True)
        ends += filter(None, (after(other, action) for other in self.plain_deals(before, state)))
        flows = max((end.tracker.flows for end in ends), key=len)
        keys = Counter(flow.piece.key for flow in flows)
        for flow in (
            x for x in flows if x.origin and not x.origin.is_bag and keys[x.piece.key] == 1
        ):
            self.targets[flow.fate_key()].add(flow.end(flow.target))
        self.routes.update({(x.kind, x.start(), x.end(x.target)) for x in flows})

    def look_at_fate(self, before: Any, action: int, state: Any, flow: Flow) -> None:
        """A piece was shown if anything that all can see would differ with another."""

        def seen(end: Any, opens_code: bool) -> Picture:
            asked = waiting_questions(end, SHARED) if opens_code else {}
            return picture(end, SHARED, opens_code) | asked | {"the turn": (end.seat, end.over)}

        def apart(opens_code: bool) -> list[str]:
            own = seen(state, opens_code)
            return [*dict.fromkeys(x for e in ends for x in differences(own, seen(e, opens_code)))]

        ends = list(alternatives(before, action, flow, self.stream))
        if (names := apart(True)) and not apart(False):
            self.in_code[flow.fate_key()].append(names[0])
        places = state.tracker.knowledge.places
        is_there = lies_open(state.position, names, flow.thing, 1, places)
        self.fates[flow.fate_key()] += [(flow, names, is_there)] * bool(ends)

    def is_chosen(self, before: Any, action: int, flow: Flow) -> bool:
        """Whether the note is so on any deal, and would not be after another action of its kind."""

        def is_so(end: Any) -> bool:
            places = (x for x in end.tracker.knowledge.places if x.is_at(flow.target))
            return any(x.things[flow.at : flow.at + 1] == [flow.thing] for x in places)

        deals = (before.sample(before.seat, self.stream) for _ in range(OTHER_DEALS))
        others = [x for x in before.legal_actions() if x != action and kind_of(x) == flow.kind]
        same = filter(None, (after(deal, action) for deal in deals))
        ends = filter(None, (after(before.clone(), x) for x in evenly(others, OTHER_PIECES)))
        return all(map(is_so, same)) and not all(map(is_so, ends))

    def note_factions_shown(self, kind: int, old: list[int], new: list[int]) -> None:
        if new != old:
            fresh = [now & ~was for now, was in zip_longest(new, old, fillvalue=0)]
            to_all = reduce(and_, new)
            self.customs.peeks |= {(kind, "", bool(bits & to_all)) for bits in fresh if bits}

    def look_at_move(self, before: Any, action: int, state: Any) -> None:
        flows = state.tracker.flows if state.tracker else []
        if flows and self.is_due((kind_of(action), *sorted({_sources(x) for x in flows}))):
            self.look_at_routes(before, action, state)
        self.note_factions_shown(kind_of(action), before.shown, state.shown)
        kind, is_still = kind_of(action), not any(flow.origin for flow in flows)
        is_open = kind in self.customs.public_kinds or kind in self.plugin.sealed
        is_due = state.tracker and is_still and not is_open and self.is_due(("feint", kind))
        if is_due and (part := secret_part(before, action, state)):
            self.feints[kind] = part
        if is_due and not flows and self.tries["feint", kind] <= OTHER_DEALS:
            self.customs.mimics |= {(kind, x) for x in mimicked_kinds(before, action, state)}
        for flow in flows:
            origin, target = flow.origin, flow.target
            self.traffic[flow.kind, flow.start()][flow.end(target)] += 1
            if origin and not target and not state.over and self.is_due(flow.fate_key()):
                self.look_at_fate(before, action, state, flow)
            if target and target.source.among and not (origin or state.over):
                key = flow.kind, target.source.index, flow.piece.key
                if self.is_due(key):
                    self.notes[key].append(self.is_chosen(before, action, flow))
            if origin and origin.path and not origin.source.is_by_seat:
                taker = target.owner if target and target.owner != SHARED else flow.mover
                self.draws[origin.source.index].append((origin.path[0], taker))
            if not state.tracker.orders:
                self.look_at_ends(flow, flows)

    def look_at_ends(self, flow: Flow, flows: list[Flow]) -> None:
        """Where a piece left a pile, or went into one, that was otherwise as before."""
        for place, grows in ((flow.origin, False), (flow.target, True)):
            if not place or place.form != ROW or place.is_bag or HOLE in place.tokens:
                continue
            ends = [(x.origin, False) for x in flows] + [(x.target, True) for x in flows]
            ways = [way for one, way in ends if one and one.slot(0) == place.slot(0)]
            if set(ways) != {grows} or len(place.tokens) <= len(ways) * grows:
                continue
            if flow.token == place.tokens[0] if grows else not flow.at:
                self.customs.from_below.add((flow.kind, place.source.index, grows))
            elif grows and len(ways) == 1 and flow.was_known and flow.token in place.tokens[:-1]:
                self.customs.tucks.add((flow.kind, place.source.index))

    def play(self, seed: int) -> int:
        state, opening = self.plugin.start(seed), self.plugin.start(seed)
        self.note_factions_shown(SET_UP, [], state.shown)
        move = 0
        for move, action in enumerate(random_actions(state, self.stream, MOVES)):
            self.customs.totals.setdefault(state.round, []).append(list(state.totals))
            if state.lasted and self.customs.roles:
                left = self.plugin.roles.sides_of(state.factions[n] for n in state.seats_left())
                self.sides_left &= left
            for kind in set(map(kind_of, state.legal_actions())) if self.customs.roles else ():
                self.offers[kind].append(state.factions[state.seat])
            before = state.clone()
            state.carry_out(action)
            if state.tracker:
                self.passes[kind_of(action)] += state.tracker.has_passed
                self.moves[kind_of(action)] += 1
                state.tracker.has_passed = False
            self.look_at_move(before, action, state)
            if move % 30 == 0 or self.is_due(state.over or kind_of(action)):
                self.note_varying(opening, state)
        return move + 1

    def conclude(self) -> None:
        customs = self.customs
        for key, cases in ((key, cases) for key, cases in self.fates.items() if cases):
            flow, told = cases[0][0], [is_there for _, names, is_there in cases if names]
            names = [*dict.fromkeys(name for _, own, _ in cases for name in own)]
            # The last card of a trick may be gone at once, and change nothing.
            is_played = flow.origin and flow.origin.source.is_hand and not flow.nth
            is_shown = 2 * len(told) >= len(cases) and (is_played or not all(told))
            if flow.origin and (len(cases) > 1 or told):
                sort = SHOWN if is_shown else LOOK if told else BOXED
                ends = self.traffic[flow.kind, flow.start()]
                is_usual = 2 * ends[OPEN] >= max(ends.values())
                is_real = is_usual and (flow.kind, flow.start(), OPEN) in self.routes
                source = flow.origin.source.name * (is_real and not flow.origin.source.among)
                customs.fates[key] = Fate(sort, names, flow.kind, source)
                if flow.origin.source.among and not flow.origin.source.is_hand:
                    customs.notes_shown |= {(flow.origin.source.name, x) for x in names}
                if source and flow.origin.is_bag:
                    self.targets[key] = {OPEN}
                if 2 * len(self.in_code[key]) > len(cases):
                    customs.in_code[flow.kind, flow.origin.source.name] = self.in_code[key][0]
        # Hands pass once a round. Like pieces make it look so now and then.
        often = 2 * self.plugin.players
        customs.passes = {kind for kind, n in self.moves.items() if often * self.passes[kind] >= n}
        customs.targets = {key: min(ends) for key, ends in self.targets.items() if len(ends) == 1}
        most = Counter[int]()
        for (kind, _, _), count in self.routes.items():
            most[kind] = max(most[kind], count)
        usual = {x for x, count in self.routes.items() if 5 * count >= most[x[0]]}
        legs = sorted(x for x, count in self.routes.items() if 10 * count >= most[x[0]])
        for (kind, start, middle), (other, via, end) in product(legs, legs):
            if (kind, middle) == (other, via) and len({start, middle, end}) == 3:
                detour = Detour((kind, start, end) in usual)
                customs.detours.setdefault(route_of(kind, start, end), detour).middles.append(
                    middle
                )
        dealt = {name for names in self.offers.values() for name in names} - {""}
        customs.chosen_notes = {key for key, cases in self.notes.items() if all(cases)}
        busy = {kind for kind, *_ in [*self.traffic, *customs.peeks]}
        customs.mimics = {pair for pair in customs.mimics if pair[0] not in busy}
        customs.sides_left, customs.feints = self.sides_left, self.feints
        customs.role_kinds = {
            kind
            for kind, names in self.offers.items()
            if len(names) >= FEWEST_OFFERS and dealt - set(names) and "" not in names
        }

    def find_owners(self) -> None:
        """As many piles as seats are theirs only if the game says so, or each feeds its own."""
        opening, seats = self.plugin.start(0), set(range(self.plugin.players))
        for source in self.customs.finder.sources:
            places = [x for x in opening.tracker.knowledge.places if x.source is source]
            if source.is_by_seat or {x.path[0] if x.path else None for x in places} != seats:
                continue
            draws = self.draws[source.index]
            own = [pile for pile, taker in draws if pile == taker]
            feeds_its_own = set(own) == seats and len(own) >= MOSTLY * len(draws)
            source.is_by_seat = feeds_its_own if source.per_seat is None else source.per_seat


def survey(plugin: Any, customs: Customs) -> None:
    surveyor, moves, customs.is_surveying = _Surveyor(plugin, customs), 0, True
    with forgiving():
        surveyor.look_at_set_ups()
    for is_last in (False, True):
        for seed in range(GAMES):
            if seed >= FEWEST_GAMES and moves >= ENOUGH_MOVES:
                break
            with forgiving():
                moves += surveyor.play(seed)
        had = [source.is_by_seat for source in customs.finder.sources]
        if not is_last and had:
            with forgiving():
                surveyor.find_owners()
        if had == [source.is_by_seat for source in customs.finder.sources]:
            break
        # The routes name the piles' owners, so they are surveyed again.
        surveyor, moves, varying = _Surveyor(plugin, customs), 0, surveyor.varying
        surveyor.varying = varying
    surveyor.conclude()
    customs.is_surveying = False
    hide_secret_blanks(plugin)
