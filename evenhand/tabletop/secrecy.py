"""Works out what a seat must not be told of a move, from the pieces that went out of its sight."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from evenhand.engine import State, Stream
from evenhand.onefile import secrets
from evenhand.tabletop.words import plainly

OTHER_DEALS = 12


def _contents(state: State) -> Iterator[tuple[tuple[str, int | None], list[str]]]:
    """What truly lies in each zone."""
    for zone in state.zones:
        yield (zone.name, None if zone.owner < 0 else zone.owner), zone.names()
    if position := getattr(state, "position", None):
        for one in (
            one for hidden in position.hidden for one in secrets.lists_of(position, hidden)
        ):
            owner = None if one.owner == secrets.SHARED else one.owner
            yield (one.name, owner), list(map(secrets.name_of, one.items))


def _mentions(place: str, value: object) -> Iterator[tuple[object, str]]:
    """Each name in a fact, with where it stands. A bare number names no piece."""
    if isinstance(value, dict):
        yield place, plainly(list(value.values()))
        for key, item in value.items():
            yield (place, str(item)), plainly(key)
            yield from _mentions(place, item)
    elif isinstance(value, list):
        for item in value:
            yield from _mentions(place, item)
            yield from [(place, plainly(item))] * isinstance(item, list | int)
    elif not isinstance(value, int | float):
        yield place, plainly(value)


class Knowledge(NamedTuple):
    """The pieces that a seat can see and those that it cannot, each counted by place and name."""

    known: Counter[tuple[object, str]]
    unknown: Counter[tuple[object, str]]

    @classmethod
    def of(cls, state: State, seat: int) -> Knowledge:
        zones = state.zones_seen_by(seat)
        known = Counter[tuple[object, str]](
            (zone[:2], plainly(name)) for zone in zones for name in zone.pieces if name is not None
        )
        every = Counter[tuple[object, str]](
            (place, plainly(name)) for place, names in _contents(state) for name in names
        )
        unknown, drawn = every - known, {zone.name for zone in zones}
        if not state.zones:  # A one-file game keeps its open pieces among its facts.
            for name, value in state.facts(seat).items():
                known.update(() if name in drawn else _mentions(name, value))
        return cls(known, unknown)

    def moved_since(self, before: Knowledge) -> set[str]:
        return {name for _, name in (self.known - before.known) + (before.known - self.known)}

    def shown_since(self, before: Knowledge) -> set[str]:
        """Those that were seen to move, or that came out of hiding and left the game."""
        gone = (
            before.unknown - self.unknown if self.unknown.total() < before.unknown.total() else ()
        )
        return self.moved_since(before) | {name for _, name in gone} - self.secrets_since(before)

    def secrets_since(self, before: Knowledge) -> set[str]:
        """The names of the pieces that arrived somewhere unseen, and were not seen to move."""
        return {name for _, name in self.unknown - before.unknown} - self.moved_since(before)


def gives_away(before: State, action: int, viewer: int, name: str) -> bool:
    """Whether an action that names a hidden piece is about that piece. A bid of 2 is not about a
    die that shows 2, since on any other deal it would be as legal, and would hide nothing."""
    hides = 0
    with suppress(Exception):  # If the rules fail on another deal, the action stays secret.
        for deal in range(OTHER_DEALS):
            other = before.sample(viewer, Stream(deal, "secrecy", viewer))
            if action not in other.legal_actions():
                return True
            sight = Knowledge.of(other, viewer)
            other.apply(action)
            hides += name in Knowledge.of(other, viewer).secrets_since(sight)
        return hides > 2 * OTHER_DEALS / 3
    return True
