"""Tells a game in words, and turns a packed log back into rows."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from evenhand.engine.actions import FIELD, Actions
from evenhand.engine.bot import Bot
from evenhand.engine.log import ROW_WORDS, SCORE, Log
from evenhand.engine.play import decide, seat_bots
from evenhand.engine.seats import seat_name
from evenhand.engine.state import Ruleset, State
from evenhand.engine.umpire import Umpire


class Event(NamedTuple):
    round: int
    seat: int | None
    kind: str
    item: str | None
    cause: str | None
    amount: int | None
    total: int | None


class Decision(NamedTuple):
    round: int
    seat: int
    words: str

    def __str__(self) -> str:
        return f"{seat_name(self.seat)} {self.words}"


class Outcome(NamedTuple):
    """What followed from the set-up or a decision. The state is good until the next moment."""

    events: list[Event]
    state: State


def events(ruleset: Ruleset, log: Log, start: int = 0) -> Iterator[Event]:
    """The log's rows from row `start` on, as the `events` table holds them."""
    kinds, causes, items = (
        ruleset.words.kind_names(),
        ruleset.words.cause_names(),
        list(ruleset.items),
    )
    for row in range(start, log.rows()):
        labels, amount, total = log.words[row * ROW_WORDS : (row + 1) * ROW_WORDS]
        kind, seat = str(kinds[labels & 0xFF]), (labels >> 8) & 0xFF
        yield Event(
            round=labels >> 48,
            seat=seat - 1 if seat else None,
            kind=kind,
            item=items[(labels >> 32) & FIELD] or None,
            cause=causes[(labels >> 16) & FIELD],
            amount=None if kind == "action" else amount,
            total=total if kind in ruleset.words.ledgers else None,
        )


def consequence(event: Event) -> str:
    who = "The table" if event.seat is None else seat_name(event.seat)
    kind, amount = event.kind.replace("_", " "), event.amount or 0
    cause = (event.cause or "").replace("_", " ")
    if event.total is None:
        details = [f"{amount}"] * (amount != 1) + [cause] * bool(cause)
        thing = f": {event.item}" if event.item else ""
        return f"{who}, {kind}{thing}" + (f" ({', '.join(details)})" if details else "")
    why = ": ".join(word for word in (cause, event.item) if word)
    change = f"{who} {'gains' if amount > 0 else 'loses'} {abs(amount)} {kind}, now {event.total}"
    return f"{change} ({why})" if why else change


def play_through(
    ruleset: Ruleset, bots: list[Bot], seed: int, log: Log | None = None
) -> Iterator[Decision | Outcome]:
    """Play one game. A decision is given before it is carried out, in case it crashes."""
    log, actions = log or Log(), Actions()
    seat_bots(bots, seed)
    state = ruleset.start(seed, log)
    told, umpire = 0, Umpire()
    while True:
        yield Outcome(list(events(ruleset, log, told)), state)
        if state.over:
            return
        action = decide(state, bots[state.seat], actions)
        yield Decision(state.round, state.seat, state.describe(action))
        told = log.rows() + 1
        state.apply(action)
        umpire.count(state)


def result(rounds: int, reason: str, seats: Iterable[tuple[int, int, float]]) -> Iterator[str]:
    """How a game came out, from each seat's score, rank and share of the win."""
    yield f"The game ends in round {rounds}: {reason}"
    for seat, (score, rank, win) in enumerate(seats):
        yield f"  {seat_name(seat)} scores {score}: rank {rank}, win {win:g}"


def ending(state: State) -> Iterator[str]:
    scores = [state.total(seat, SCORE) for seat in range(state.players)]
    seats = zip(scores, state.ranks(), state.wins(), strict=True)
    return result(state.round, state.end_reason, seats)


def narrate(happenings: Iterable[Decision | Event]) -> Iterator[str]:
    round_told = 0
    yield "Set-up"
    for happening in happenings:
        if isinstance(happening, Event):
            yield f"      {consequence(happening)}"
            continue
        if happening.round != round_told:
            round_told = happening.round
            yield f"Round {round_told}"
        yield f"  {happening}"


def tell(ruleset: Ruleset, bots: list[Bot], seed: int, log: Log | None = None) -> Iterator[str]:
    """Play one game, giving each decision and its consequences as lines of text."""
    end: list[str] = []

    def happenings() -> Iterator[Decision | Event]:
        for moment in play_through(ruleset, bots, seed, log):
            if isinstance(moment, Decision):
                yield moment
            else:
                yield from moment.events
                end.extend(ending(moment.state) if moment.state.over else [])

    yield from narrate(happenings())
    yield from end


def from_rows(rows: Iterable[Event]) -> Iterator[Decision | Event]:
    """A logged game, whose decisions are known only by their kind and item."""
    for row in rows:
        if row.kind == "action":
            words = ": ".join(filter(None, (str(row.cause).replace("_", " "), row.item)))
            yield Decision(row.round, row.seat or 0, f"chooses {words}")
        else:
            yield row
