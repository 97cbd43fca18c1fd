"""Tries things out on a one-file game, to see what follows and who could tell.

`plugin` and `state` are the adapter's, of which a compiled game has its own classes.
"""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from types import SimpleNamespace
from typing import Any

from evenhand.engine.streams import Stream
from evenhand.errors import HaltedError
from evenhand.onefile.places import SHARED
from evenhand.onefile.views import open_facts

LEDGER, QUESTIONS = "ledger ", "ask"

Picture = dict[str, object]


@contextmanager
def forgiving() -> Iterator[None]:
    """A fault in the rules is told when a real game meets it. A hang is not waited for twice."""
    try:
        yield
    except HaltedError:
        raise
    except Exception:
        return


def random_actions(state: Any, stream: Stream, most: int) -> Iterator[int]:
    """One for each decision, until the game is over. The caller carries each out."""
    for _ in range(most):
        if state.over or not (legal := state.legal_actions()):
            return
        yield legal[stream.below(len(legal))]


def picture(state: Any, seat: int = SHARED, opens_code: bool = True) -> Picture:
    """All that a seat is given of the attributes and the ledgers. SHARED is an onlooker."""
    knowledge = state.tracker and state.tracker.knowledge
    found = open_facts(state.position, knowledge, seat, opens_code)
    for ledger, name in enumerate(state.plugin.words.ledgers):
        found[LEDGER + name] = [
            state.total_seen_by(seat, n, ledger) for n in range(-1, state.players)
        ]
    return found


def waiting_questions(state: Any, seat: int) -> Picture:
    """What they hold. A bot that looks ahead plays on with it."""
    asked = SimpleNamespace(**{QUESTIONS: [list(question) for question in state.questions]})
    return open_facts(asked, state.tracker and state.tracker.knowledge, seat, True)


def flattened(name: str, value: object) -> Iterator[tuple[str, str]]:
    """With a name such as `players.coins` for each part of an object."""
    if isinstance(value, dict) and all(isinstance(x, str) and x.isidentifier() for x in value):
        for key, part in value.items():
            yield from flattened(f"{name}.{key}", part)
    elif isinstance(value, list) and value and all(isinstance(x, dict) for x in value):
        for part in value:
            yield from flattened(name, part)
    else:
        yield name, repr(value)


def differences(one: Picture, other: Picture) -> list[str]:
    return [name for name in one | other if repr(one.get(name)) != repr(other.get(name))]


def after(state: Any, action: int) -> Any:
    """The game after that action, which spoils `state`. None if it is not legal there."""
    with forgiving():  # The rules need not bear a position that no game could reach.
        if action in state.legal_actions():
            state.carry_out(action)
            return state
    return None
