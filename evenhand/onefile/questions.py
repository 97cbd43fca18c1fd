"""The questions that a game asks in the middle of a move, and what waits for their answers.

Each is a stored function, so a game that is waiting for an answer is copied like any other.
`state` is the adapter's, of which a compiled game has its own class.
"""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, NamedTuple

from evenhand.engine.log import NO_SEAT
from evenhand.errors import AuthorError


class Question(NamedTuple):
    """One with no `options` asks nothing, and only waits for its turn."""

    seat: int
    options: Callable[[], Any] | None
    then: Callable[..., object]


def question(seat: int, options: Any, then: Any) -> Question:
    if not callable(then) or not (callable(options) or seat == NO_SEAT):
        raise AuthorError(
            "`ask` takes two functions, as in self.ask(lambda: [...], self.discard), and `later` "
            "takes one. The options are listed only when the question comes up, so that no bot "
            "sees into a rival's hand"
        )
    return Question(seat, options, then)


def carry_on(state: Any, *answer: object) -> None:
    """Finish the first question. Any that this asks come before those that were waiting."""
    (first, *waiting), position = state.questions, state.position
    state.questions, seat = [], position.seat
    first.then(*answer)
    state.questions += waiting
    if position.seat != seat:
        state.turn = position.seat


def bring_up(state: Any) -> None:
    """Go on to a question that has an answer. If none is left, the turn is whose it was."""
    position = state.position
    state.turn = position.seat if state.turn == NO_SEAT else state.turn
    while state.questions and not state.is_ending():
        first = state.questions[0]
        position.seat = state.turn if first.options is None else first.seat
        if first.options is None:
            carry_on(state)
        elif not state.is_out(first.seat) and list(first.options()):
            return
        else:
            del state.questions[0]
    position.seat, state.turn, state.questions = state.turn, NO_SEAT, []
