"""Placing and displacing bells. Each power is carried out where it applies."""

from mypy_extensions import i64

from evenhand.engine import NONE

from . import words as w
from .position import Phase, Position


def note_use(at: Position, seat: i64, location: i64, amount: i64) -> None:
    if amount:
        at.note(seat, w.BELL_USED, amount, w.BY_BELL_POWER, at.box.location_items[location])


def collect(at: Position, seat: i64, location: i64, ledger: i64, amount: i64) -> None:
    """Take the gold or goods that a bell gives outright."""
    note_use(at, seat, location, amount)
    at.change(seat, ledger, amount, w.BY_BELL_POWER, at.box.location_items[location])


def hang_bell(at: Position, level: i64, location: i64, cause: i64) -> None:
    """If a lower bell hangs there, its owner moves it next, and may displace a lower one still."""
    seat, item = at.seat, at.box.location_items[location]
    at.note(seat, w.BELL_PLACED, level, cause, item)
    at.phase, at.moving_bell = Phase.RESOLVING, 0
    if location == w.WHITECHAPEL:
        collect(at, seat, location, w.GOLD, at.box.bell_powers[location])
        return
    old_owner, old_level = at.bell_owners[location], at.bell_levels[location]
    at.bell_owners[location], at.bell_levels[location] = seat, level
    if location == w.ALDGATE and not at.player.had_aldgate_bell:
        at.player.had_aldgate_bell = True
        at.player.warehouses += at.power(seat, location)
        note_use(at, seat, location, at.power(seat, location))
    if old_owner != NONE:
        at.note(old_owner, w.BELL_DISPLACED, old_level, w.BY_DISPLACEMENT, item)
        at.moving_bell = old_level
        at.turn_to(old_owner, Phase.MOVING_BELL)
