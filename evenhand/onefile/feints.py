"""Moves that may be only pretended, such as a swap of two cards under the table.

An action is a feint if it moves no piece, where one that differs from it in a single part moves
some from one hidden place to another, and nothing open tells the two apart.

`state` is the adapter's, of which a compiled game has its own class.
"""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

from evenhand.engine.actions import kind_of
from evenhand.engine.streams import Stream
from evenhand.onefile.memory import SEEN
from evenhand.onefile.places import Place
from evenhand.onefile.probing import forgiving, picture
from evenhand.onefile.tracking import Tracker

OTHER_DEALS, MOST_SIBLINGS = 4, 6


def _siblings(state: Any, action: int) -> Iterator[tuple[int, int]]:
    """The legal actions that differ from it in one part, each with the place of that part."""
    own = state.plugin.authored(action)
    for other in state.legal_actions() if isinstance(own, tuple) else ():
        parts = state.plugin.authored(other)
        if kind_of(other) == kind_of(action) and isinstance(parts, tuple):
            apart = [n for n, (a, b) in enumerate(zip(own, parts, strict=False)) if a != b]
            yield from [(other, n) for n in apart if len(apart) == 1]


def _ends(state: Any, action: int) -> Iterator[Any]:
    """On several deals, since a swap of two like pieces leaves no trace."""
    stream = Stream(0, "feints")
    for number in range(OTHER_DEALS):
        twin = state.sample(state.seat, stream) if number else state.clone()
        with forgiving():
            twin.tell_game(action, twin.as_authored(action))
            twin.follow()
            yield twin


def _touched(end: Any) -> list[Place]:
    flows = (flow for flow in end.tracker.flows if flow.origin and flow.target)
    return [place for flow in flows for place in (flow.origin, flow.target)]


def _is_still(before: Any, action: int) -> bool:
    return not any(_touched(end) for end in _ends(before, action))


def _looks_the_same(before: Any, other: int, state: Any) -> bool:
    """Whether the other action moves hidden pieces, and leaves the open things as in `state`."""
    real = next(_ends(before, other), None)
    if real is None or not _touched(real):
        return False
    return (real.seat, picture(real)) == (state.seat, picture(state))


def secret_part(before: Any, action: int, state: Any) -> int | None:
    """If the action was a feint, the place of the part that made it one."""
    siblings = [] if state.over else list(_siblings(before, action))[:MOST_SIBLINGS]
    part = next((n for other, n in siblings if _looks_the_same(before, other, state)), None)
    return part if part and _is_still(before, action) else None


def mimicked_kinds(before: Any, action: int, state: Any) -> list[int]:
    """The other kinds of action of which it would be a feint, as 'stay' would be of 'swap'."""
    others = {kind_of(x): x for x in before.legal_actions() if kind_of(x) != kind_of(action)}
    kinds = [kind for kind, x in others.items() if _looks_the_same(before, x, state)]
    return kinds if kinds and not state.over and _is_still(before, action) else []


def at_stake(state: Any, action: int, part: int) -> list[Place]:
    """The places that the move changes, or would if it were real."""
    others = [other for other, place in _siblings(state, action) if place == part]
    ends = (end for one in (action, *others) for end in _ends(state, one))
    return [place for end in ends for place in _touched(end)]


def hide_whether(tracker: Tracker) -> None:
    """Only the mover can still tell apart the pieces of the places at stake."""
    places, tracker.at_stake = tracker.at_stake, []
    own = [x for x in tracker.knowledge.places if any(x.is_at(place) for place in places)]
    tracker.knowledge.mix(sum(place.mask for place in own), SEEN, None, tracker.mover)
    for place in own:
        tracker.settle(place)
