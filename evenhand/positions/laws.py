"""The laws that a designer states: floors, ceilings, and pieces that must add up."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any

from msgspec import Struct

from evenhand.engine.bot import Bot
from evenhand.engine.log import NO_SEAT
from evenhand.engine.seats import seat_name
from evenhand.engine.switches import each_seat
from evenhand.engine.transcript import Decision, Event, narrate, play_through
from evenhand.errors import InputError, Place, Problem, quoted, suggestion
from evenhand.positions.expecting import brief
from evenhand.positions.names import among, called
from evenhand.positions.parts import (
    PILES,
    Slot,
    is_a_record,
    is_of_counts,
    pieces_in,
    slots_named,
    top_slots,
)

MOVES_SHOWN = 40


class Law(Struct, frozen=True):
    """A bound may be the name of a switch."""

    name: str
    place: Place
    at_least: int | str | None = None
    at_most: int | str | None = None
    lie_in: list[str] = []


def last_moves(happenings: Sequence[Decision | Event]) -> str:
    """As a replay tells them."""
    starts = [n for n, one in enumerate(happenings) if isinstance(one, Decision)]
    first = starts[-MOVES_SHOWN] if starts[MOVES_SHOWN:] else 0
    heading, *lines = narrate(happenings[first:])
    heading = f"After {len(starts) - MOVES_SHOWN:,} earlier moves" if first else heading
    return "\n".join(f"    {line}" for line in [heading, *lines])


def _is_a_number_for_each(value: object, players: int) -> bool:
    is_by_seat = isinstance(value, list) and len(value) == players
    return is_by_seat and all(isinstance(x, int | float) for x in pieces_in(value))


def _amounts(slot: Slot, is_by_seat: bool = False) -> Iterator[tuple[str, float]]:
    """A number, each of several, or the size of a pile."""
    value, inner = slot.get(), slot.inner()
    is_nested = bool(inner) and all(isinstance(x.get(), PILES) for x in inner)
    if isinstance(value, int | float):
        yield slot.name, value
    elif isinstance(value, dict) or is_nested or is_by_seat:
        for one in inner:
            yield from _amounts(one)
    elif isinstance(value, PILES):
        yield f"the count of {slot.name}", sum(one is not None for one in value)


class Inspector:
    """For one game. What must add up is counted at its first look, unless it is a whole table."""

    def __init__(self, laws: Sequence[Law], state: Any, is_as_set_up: bool) -> None:
        self.laws, self.state = laws, state
        self.ledgers = list(state.ruleset.words.ledgers)
        self.is_by_seat: dict[str, bool] = {}
        """At the first look, since a pile may later shrink to a piece for each seat."""
        self.counted: dict[str, Counter[str]] = {}
        tables = state.ruleset.setup.tables
        for law in (law for law in laws if law.lie_in and is_as_set_up):
            if table := among(law.name, tables):
                copies = {str(row.cells.get("name", row.key)): row.copies for row in tables[table]}
                self.counted[law.name] = +Counter(copies)

    def _slots(self, law: Law, path: str) -> list[Slot]:
        if not (found := slots_named(slots := top_slots(self.state), path)):
            advice = suggestion(path, [*self.ledgers, *slots])
            raise InputError(f"the game has nothing called {quoted(path)}. {advice}", at=law.place)
        return found

    def _census(self, law: Law) -> Counter[str]:
        state, found, tables = self.state, Counter[str](), self.state.ruleset.setup.tables
        is_an_amount = any(among(one, self.ledgers) for one in law.lie_in)
        for path in law.lie_in:
            if ledger := among(path, self.ledgers):
                seats = range(NO_SEAT, state.players)
                found[law.name] += sum(state.total(n, self.ledgers.index(ledger)) for n in seats)
                continue
            for value in (slot.get() for slot in self._slots(law, path)):
                if is_an_amount:
                    amounts = value.values() if is_of_counts(value) else pieces_in(value)
                    found[law.name] += sum(x if isinstance(x, int) else 1 for x in amounts)
                else:
                    found.update(map(called, pieces_in(value)))
        if table := among(law.name, tables):  # Those of another table may lie among them.
            names = {str(row.cells.get("name", row.key)) for row in tables[table]}
            return Counter({name: count for name, count in found.items() if name in names})
        return found

    def _bound(self, law: Law, bound: int | str | None, seat: int | None) -> int | None:
        if not isinstance(bound, str):
            return bound
        rules = self.state.ruleset.setup.rules
        if isinstance(value := rules.get(bound), dict):
            values: list[int] = each_seat(value, self.state.players)
            return values[seat] if seat is not None else (max, min)[bound == law.at_least](values)
        if type(value) is not int:
            numbers = [name for name, own in rules.items() if type(own) is int]
            advice = f"Write a number, or the name of a switch. {suggestion(bound, numbers)}"
            raise InputError(f"{quoted(bound)} is no bound. {advice}", at=law.place)
        return value

    def _out_of_bounds(self, law: Law) -> Iterator[str]:
        state, amounts = self.state, list[tuple[str, float, int | None]]()
        if ledger := among(law.name, self.ledgers):
            totals = [
                state.total(n, self.ledgers.index(ledger)) for n in range(NO_SEAT, state.players)
            ]
            amounts += [(f"the table's {ledger}", totals[0], None)] * bool(totals[0])
            amounts += [(f"the {seat_name(n)}'s {ledger}", x, n) for n, x in enumerate(totals[1:])]
        else:
            for slot in self._slots(law, law.name):
                if is_a_record(slot.get()) or isinstance(slot.get(), str):
                    raise InputError(
                        f"{slot.name} is no number or list, so has no bounds.", at=law.place
                    )
                is_by_seat = self.is_by_seat.setdefault(
                    slot.name,
                    slot.name == slot.key and _is_a_number_for_each(slot.get(), state.players),
                )
                amounts += [(*pair, None) for pair in _amounts(slot, is_by_seat)]
        for name, amount, seat in amounts:
            least, most = (self._bound(law, x, seat) for x in (law.at_least, law.at_most))
            if least is not None and amount < least:
                yield f"{name} is {amount}, and should be at least {least}"
            if most is not None and amount > most:
                yield f"{name} is {amount}, and should be at most {most}"

    def _miscounted(self, law: Law) -> Iterator[str]:
        found = self._census(law)
        wanted = self.counted.setdefault(law.name, found)
        names = (name for name in {**wanted, **found} if found[name] != wanted[name])
        if wrong := [f"{found[name]} of {name}, and not {wanted[name]}" for name in names]:
            places = ", ".join(law.lie_in)
            yield f"the {law.name} do not add up. In {places} there are {brief(wrong)}"

    def _breaches(self, law: Law) -> Iterator[str]:
        if (law.at_least, law.at_most) != (None, None):
            yield from self._out_of_bounds(law)
        if law.lie_in:
            yield from self._miscounted(law)

    def breach(self) -> Problem | None:
        found = ((words, law.place) for law in self.laws for words in self._breaches(law))
        return next((Problem(f"this law is broken: {x}.", place) for x, place in found), None)

    def count_afresh(self) -> None:
        self.counted.clear()


def breach_in_game(laws: Sequence[Law], ruleset: Any, bots: list[Bot], seed: int) -> Problem | None:
    """Plays a game, and looks after every move. A breach comes with the moves that led to it."""
    happenings, inspector = list[Decision | Event](), None
    for moment in play_through(ruleset, bots, seed):
        if isinstance(moment, Decision):
            happenings.append(moment)
            continue
        happenings += moment.events
        inspector = inspector or Inspector(laws, moment.state, ruleset.opening is None)
        if found := inspector.breach():
            return Problem(f"{found.message}\n{last_moves(happenings)}", found.place)
    return None
