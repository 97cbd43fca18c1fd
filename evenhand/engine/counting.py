"""Counts what card text asks about, and judges its conditions."""

from typing import Final

from mypy_extensions import i64

from evenhand.engine.actions import NONE
from evenhand.engine.effects import (
    A_RIVAL,
    ABSENT,
    EVERY_RIVAL,
    YOU,
    Condition,
    Count,
    Effect,
)
from evenhand.engine.log import NO_SEAT
from evenhand.engine.state import State

# An amount that is counted stops here, or `gain 9 money per money` would overflow.
LARGEST_AMOUNT: Final = 10_000


def count_for(state: State, count: Count, seat: i64) -> i64:
    """What the table holds as a whole counts for every seat."""
    if count.ledger != NONE:
        return state.total(seat, count.ledger) + state.total(NO_SEAT, count.ledger)
    items = state.things(count.thing, seat) if count.thing != NONE else list[int]()
    for zone in state.zones:
        if zone.name == count.zone and (zone.owner == seat or zone.owner == NO_SEAT):
            items += [state.ruleset.items.get(name, 0) for name in zone.names()]
    return len([item for item in items if state.ruleset.texts.fits(count.only, item)])


def _compares(state: State, condition: Condition, seat: i64, rival: i64) -> bool:
    count, less = condition.count, condition.less
    amount = count_for(state, count, rival if count.is_rivals else seat)
    if less is not None:
        amount -= count_for(state, less, rival if less.is_rivals else seat)
    return condition.low <= amount <= condition.high


def _is_met(state: State, condition: Condition, seat: i64) -> bool:
    if condition.who == YOU:
        return _compares(state, condition, seat, seat)
    each = [_compares(state, condition, seat, n) for n in range(state.players) if n != seat]
    if condition.who == EVERY_RIVAL:
        return all(each)
    return any(each) == (condition.who == A_RIVAL)


def holds(state: State, effect: Effect, seat: i64) -> bool:
    """Whether the clause's conditions are all met."""
    for condition in effect.conditions:
        if not _is_met(state, condition, seat):
            return False
    return True


def amount_of(state: State, effect: Effect, seat: i64) -> i64:
    """The clause's first number, counted and capped. Its conditions are left aside."""
    per, amount = effect.per, effect.amount
    if per is None or amount == ABSENT:
        return amount
    found: i64 = 0
    for other in range(state.players):
        if (other != seat) == per.is_rivals:
            found += count_for(state, per, other)
    times = min(max(found, i64(0)) // effect.each, i64(LARGEST_AMOUNT))
    return min(min(amount * times, effect.most), i64(LARGEST_AMOUNT))


def amount_now(state: State, effect: Effect, seat: i64) -> i64:
    """The same, but 0 if a condition fails, and 1 for a phrase with no number."""
    if not holds(state, effect, seat):
        return 0
    return i64(1) if effect.amount == ABSENT else amount_of(state, effect, seat)
