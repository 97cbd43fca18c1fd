"""What an example may set on the board."""

from __future__ import annotations

from typing import Any

from evenhand.engine.seats import seat_called
from evenhand.engine.switches import whole_number
from evenhand.errors import InputError, unknown

from . import words as w
from .position import Position


def bells(at: Position, given: Any) -> None:
    """Each hangs as if it had always been there, and gives nothing as it is placed."""
    own = given.values() if isinstance(given, dict) else [None]
    if not all(isinstance(bell, dict) and bell.keys() == {"owner", "level"} for bell in own):
        raise InputError("give each location's bell, as in {Aldgate: {owner: 1st, level: 1}}.")
    for name, bell in given.items():
        if name not in (places := [x for x in w.LOCATIONS if x != w.LOCATIONS[w.WHITECHAPEL]]):
            raise unknown("location", name, places)
        location, seat = w.LOCATIONS.index(name), seat_called(str(bell["owner"]), at.players)
        at.bell_owners[location] = seat
        at.bell_levels[location] = level = whole_number(bell["level"], 1, 3)
        at.holdings[seat].bells = max(at.holdings[seat].bells, level)


ARRANGEMENTS = {"bells": bells}
