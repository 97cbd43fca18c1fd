"""Matches the places of a position to those that it had, and arriving pieces to those that left."""

from collections import Counter
from typing import Any, Final

from evenhand.onefile.customs import Customs, Flow
from evenhand.onefile.memory import Piece
from evenhand.onefile.places import ATTRIBUTE, ITEM, Place

WAYS: Final = [1, -1]
NO_WAYS: Final[list[int]] = []


def _is_the_same(one: Place, other: Place) -> bool:
    return one.holder is other.holder and one.key == other.key


def predecessors(places: list[Place], old: list[Place], customs: Customs) -> list[Any]:
    """Each place as it was, or None. A list is followed wherever it goes, as when hands pass.

    It is `old` itself if no list has moved or been replaced.
    """
    before: list[Any] = old
    if len(places) != len(old) or not all([_is_the_same(places[n], x) for n, x in enumerate(old)]):
        by_holder = {(id(place.holder), place.key): place for place in old}
        before = [by_holder.pop((id(place.holder), place.key), None) for place in places]
        by_address = {(x.source.index, x.owner, x.path): x for x in by_holder.values()}
        for n, place in enumerate(places):
            before[n] = before[n] or by_address.pop(
                (place.source.index, place.owner, place.path), None
            )
    start, players = 0, customs.finder.players
    while start < len(places):
        source = places[start].source
        is_row = source.is_hand and start + players <= len(places)
        if is_row and places[start + players - 1].source is source and players > 1:
            hands, were = places[start : start + players], before[start : start + players]
            if turn := _passed_by(hands, were, customs):
                before = [*before[:start], *were[-turn:], *were[:-turn], *before[start + players :]]
        start += players if is_row else 1
    return before


def _passed_by(hands: list[Place], were: list[Any], customs: Customs) -> int:
    """The seats by which all the hands have moved on, if their pieces were copied across."""
    changed = 0
    for n, hand in enumerate(hands):
        was: Place | None = were[n]
        if was is None or hand.owner != n or hand.form in (ITEM, ATTRIBUTE):
            return 0
        changed += int(hand.read() != was.things)
    if changed < 2:
        return 0
    new = [Counter([customs.piece(thing).key for thing in hand.read()]) for hand in hands]
    old = [Counter([customs.piece(thing).key for thing in was.things]) for was in were]
    for turn in range(len(hands)):
        if all([own <= old[n - turn] for n, own in enumerate(new)]):
            return turn
    return 0


def _fits(flow: Flow, piece: Piece, run: int) -> bool:
    return flow.target is None and flow.piece.key == piece.key and (not run or run == flow.run)


def runs_of(
    arrivals: list[tuple[int, Piece]],
    runs: list[int],
    loose: list[Flow],
    to: Place,
    is_a_deal: bool,
) -> list[Flow | None]:
    """The loose piece that each is, if any. `runs` has the shuffle that each is from, if known.

    Of like pieces it takes that which begins the longest run, in the order in which they left one
    place or the opposite, so that one deck laid on another stays two. After a shuffle, piles come
    before hands.
    """
    found: list[Flow | None] = []
    while len(found) < len(arrivals):
        start, best, best_way, longest, highest = len(found), 0, 1, 0, 0
        for at, first in enumerate(loose):
            for way in WAYS if _fits(first, arrivals[start][1], runs[start]) else NO_WAYS:
                length = 1
                while start + length < len(arrivals) and 0 <= at + length * way < len(loose):
                    flow, place = loose[at + length * way], start + length
                    is_along = flow.origin is first.origin and flow.run == first.run
                    if not (is_along and _fits(flow, arrivals[place][1], runs[place])):
                        break
                    length += 1
                is_dealt = is_a_deal and (first.origin is None or not first.origin.is_bag)
                if (merit := length + len(loose) * int(is_dealt)) > highest:
                    best, best_way, longest, highest = at, way, length, merit
        for step in range(longest):
            loose[best + step * best_way].target = to
            found.append(loose[best + step * best_way])
        if not longest and runs[start]:
            runs[start] = 0
        elif not longest:
            found.append(None)
    return found
