"""Guesses at a game's secret factions and secret ledgers, for a bot that looks ahead.

`state` is the adapter's, of which a compiled game has its own class.
"""

from __future__ import annotations

from typing import Any

from evenhand.engine.factions import Rotation
from evenhand.engine.streams import Stream
from evenhand.onefile.knowledge import Knowledge
from evenhand.onefile.places import SHARED, Place

MOST_GUESSES = 20


def _role_cards(state: Any) -> list[tuple[Place, int]]:
    """The hidden pieces that name their own seat's faction."""
    knowledge = state.knowledge()
    return [
        (place, at)
        for place in (knowledge.places if knowledge else ())
        for at, thing in enumerate(place.things)
        if place.owner != SHARED and isinstance(thing, str) and thing == state.factions[place.owner]
    ]


def _put(state: Any, place: Place, at: int, name: str) -> None:
    place.things = [*place.things[:at], name, *place.things[at + 1 :]]
    place.write(place.things)
    state.knowledge().pieces[place.tokens[at]] = state.plugin.customs.piece(name)


def with_factions(state: Any, factions: list[str]) -> Any:
    """A copy in which the seats have these, and all else is as it was."""
    twin = state.clone()
    for place, at in _role_cards(twin):
        _put(twin, place, at, factions[place.owner])
    twin.seat_factions(factions)
    twin.with_objects = None
    return twin


def dealt_with(plugin: Any, seed: int, factions: list[str]) -> Any:
    """A new game on that deal, in which the seats have these."""
    usual = plugin.rotation
    plugin.rotation = usual and Rotation(plugin.roles.names, factions)
    try:
        return plugin.start(seed)
    finally:
        plugin.rotation = usual


def swapped(factions: list[str], seat: int, rival: int) -> list[str]:
    others = list(factions)
    others[seat], others[rival] = factions[rival], factions[seat]
    return others


def other_factions(state: Any, seat: int, stream: Stream) -> list[str]:
    """That the game goes on shows that its last Wolf, say, is not among the eliminated."""
    roles, shown, guessed = state.plugin.roles, state.shown[seat] if state.shown else 0, []
    for _ in range(MOST_GUESSES):
        guessed = roles.guess(state.factions, seat, shown, stream)
        out = roles.sides_of(guessed) - roles.sides_of(guessed[n] for n in state.seats_left())
        if not out & state.plugin.customs.sides_left:
            break
    return guessed


def guess_factions(state: Any, knowledge: Knowledge | None, seat: int, stream: Stream) -> list[str]:
    """The hidden pieces are dealt afresh too, and a role card goes on matching its faction."""
    roles, cards, guessed = (
        state.plugin.roles,
        _role_cards(state),
        other_factions(state, seat, stream),
    )
    if knowledge is not None:
        knowledge.redeal(seat, stream, state.plugin.customs)
        for place, at in cards:
            token, card = place.tokens[at], place.things[at]
            if knowledge.wild >> token & 1 and not knowledge.knows(seat, token):
                _put(state, place, at, guessed[place.owner])
            elif card in roles.names:
                guessed[place.owner] = roles.named(card)
    return guessed


def guess_ledgers(state: Any, seat: int, stream: Stream) -> None:
    """A rival is as far from the seat as it was at this stage of some game played at random."""
    surveyed, count = state.plugin.customs.totals, state.ledger_count
    games = surveyed.get(min(state.round, max(surveyed, default=0))) or [[0] * len(state.totals)]
    usual = games[stream.below(len(games))]
    for ledger in state.plugin.secret_ledgers:
        own = (seat + 1) * count + ledger
        for rival in (n for n in range(state.players) if n != seat):
            theirs = (rival + 1) * count + ledger
            guess = state.total(seat, ledger) + usual[theirs] - usual[own]
            state.set_total(rival, ledger, max(guess, min(usual[theirs], 0)))
