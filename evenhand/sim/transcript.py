"""Tells a game in words, and turns a packed log back into rows."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from evenhand.sim.core.actions import FIELD, Actions
from evenhand.sim.core.bot import Bot
from evenhand.sim.core.game import Game
from evenhand.sim.core.log import ROW_WORDS, SCORE, Log
from evenhand.sim.core.play import decide, seat_bots


class Event(NamedTuple):
    round: int
    seat: int | None
    kind: str
    item: str | None
    cause: str | None
    amount: int | None
    total: int | None


def events(game: Game, log: Log, start: int = 0) -> Iterator[Event]:
    """The log's rows from row `start` on, as the `events` table holds them."""
    kinds, causes, items = game.words.kind_names(), game.words.cause_names(), list(game.items)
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
            total=total if kind in game.words.ledgers else None,
        )


def _consequence(event: Event) -> str:
    who = "table" if event.seat is None else f"seat {event.seat}"
    change = f"{event.amount}" if event.total is None else f"{event.amount:+} = {event.total}"
    why = ", ".join(word for word in (event.cause, event.item) if word)
    return f"      {who} {event.kind} {change} ({why})"


def tell(game: Game, bots: list[Bot], seed: int) -> Iterator[str]:
    """Play one game, giving each decision and its consequences as lines of text."""
    log, actions = Log(), Actions()
    seat_bots(bots, seed)
    state = game.start(seed, log)
    told = round_told = 0
    yield "Set-up"
    while True:
        yield from map(_consequence, events(game, log, told))
        if state.over:
            break
        if state.round != round_told:
            round_told = state.round
            yield f"Round {round_told}"
        action = decide(state, bots[state.seat], actions)
        yield f"  Seat {state.seat} {state.describe(action)}"
        told = log.rows() + 1
        state.apply(action)
    yield f"The game ends in round {state.round}: {state.end_reason}"
    for seat, (rank, win) in enumerate(zip(state.ranks(), state.wins(), strict=True)):
        yield f"  Seat {seat} scores {state.total(seat, SCORE)}: rank {rank}, win {win:g}"
