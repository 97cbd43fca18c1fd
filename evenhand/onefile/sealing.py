"""Simultaneous choices. The seats are asked in turn, and the game hears none until all have chosen.

`state` is the adapter's, of which a compiled game has its own class.
"""

from __future__ import annotations

from typing import Any

from evenhand.engine.actions import kind_of
from evenhand.engine.streams import Stream
from evenhand.errors import AuthorError


def is_sealed(state: Any) -> bool:
    """A decision is sealed if any of its actions is."""
    return any(kind_of(action) in state.plugin.sealed for action in state.legal_actions())


def _turn_to(state: Any, seat: int) -> None:
    state.position.seat = state.seat = seat
    state.with_objects = None


def hold(state: Any, action: int) -> None:
    """Ask the next seat that has a sealed choice. If none has, open them all in turn."""
    if state.questions:
        raise AuthorError("`ask` cannot offer a sealed kind of action. Offer it in legal_actions.")
    state.held = held = [*state.held, (state.seat, action)]
    seat = state.seat
    while (seat := (seat + 1) % state.players) != held[0][0]:
        _turn_to(state, seat)
        if not state.is_out(seat) and is_sealed(state):
            return
    choices = []
    for seat, code in held:
        _turn_to(state, seat)
        choices.append((seat, code, state.as_authored(code)))
    state.held = []
    for seat, code, authored in choices:
        if not state.is_ending():
            _turn_to(state, seat)
            state.tell_game(code, authored)


def guess_choices(state: Any, seat: int, stream: Stream) -> None:
    decider, held = state.seat, []
    for chooser, action in state.held:
        _turn_to(state, chooser)
        legal = [action] if chooser == seat else state.legal_actions()
        held += [(chooser, legal[stream.below(len(legal))])] if legal else []
    state.held = held
    _turn_to(state, decider)
