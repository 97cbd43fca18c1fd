"""What a designer's own bot is written against, and how it takes a seat in any game."""

from __future__ import annotations

import random
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from evenhand.engine import Ruleset, State, ZoneView, bot
from evenhand.engine.actions import Actions, item_of, kind_of
from evenhand.engine.log import NO_SEAT
from evenhand.engine.streams import Stream
from evenhand.errors import AuthorError, IllegalMoveError, suggestion
from evenhand.onefile.authoring import Seat
from evenhand.onefile.pieces import Component

MOST_ACTIONS_LISTED = 8


@dataclass(frozen=True)
class Action:
    """A legal action. `item` names the card or other thing that it concerns, if any."""

    kind: str
    item: str | None
    text: str
    component: Component | None = field(repr=False)
    """In a designer's own game, the item itself, if it is a row of a table."""
    _code: int = field(repr=False)
    details: Any = field(default=(), compare=False)
    """In a one-file game, the parts that follow the item. In a shipped one, a dict."""


def _component(action: object) -> Component | None:
    item = action[1] if isinstance(action, tuple) and len(action) > 1 else None
    return item if isinstance(item, Component) else None


class View:
    """What one seat knows. It is made from a copy in which all else has been dealt afresh."""

    def __init__(self, table: GuestBot, guess: State, seat: int) -> None:
        self._table = table
        self._guess = guess
        self.seat = seat
        self.players: int = guess.players
        self.round: int = guess.round
        self.rules = table.rules

    @cached_property
    def facts(self) -> Mapping[str, Any]:
        """The position, by name."""
        return self._guess.view(self.seat)

    @cached_property
    def zones(self) -> Sequence[ZoneView]:
        """Each pile, with its owner, and None in place of each piece that the seat cannot see."""
        return self._guess.zones_seen_by(self.seat)

    @cached_property
    def _legal(self) -> set[int]:
        return set() if self._guess.over else set(self._guess.legal_actions())

    def total(self, ledger: str, seat: Seat = ...) -> int:
        """A ledger's total for this seat, or another. None is the table as a whole."""
        ledgers = self._table.ledgers
        if ledger not in ledgers:
            raise AuthorError(f"the game has no ledger '{ledger}'. {suggestion(ledger, ledgers)}")
        seat = self.seat if seat is ... else seat
        if seat is not None and not 0 <= seat < self.players:
            raise AuthorError(f"there is no seat {seat}. They run from 0 to {self.players - 1}.")
        return int(self._guess.total(NO_SEAT if seat is None else seat, ledgers.index(ledger)))

    def after(self, action: Action) -> View:
        """One way that the table might look after a legal action. Each call guesses anew."""
        if action._code not in self._legal:
            raise IllegalMoveError(f"{action!r} is not legal in this view")
        future = self._guess.sample(self._guess.seat, self._table.stream)
        future.apply(action._code)
        return View(self._table, future, self.seat)


class Bot:
    """Subclass this. A new instance plays each game, so it may remember what it likes."""

    weights: Mapping[str, float] = {}
    """Numbers that a study may change, with their defaults."""
    random: random.Random
    """Use this for chance, so that the same seed gives the same game."""

    def choose(self, view: View, actions: Sequence[Action]) -> Action | str:
        """One of `actions`, or its kind if no other has that kind. A forced move is not asked."""
        raise NotImplementedError("the bot needs a method choose(self, view, actions)")


class GuestBot(bot.Bot):
    """Seats a designer's bot, and holds it to the rules."""

    def __init__(
        self,
        name: str,
        author: type[Bot],
        weights: Mapping[str, float],
        ruleset: Ruleset,
        rules: Mapping[str, Any],
    ) -> None:
        super().__init__()
        self.name, self.author, self.weights = name, author, weights
        self.ruleset, self.rules = ruleset, rules
        self.ledgers, self.kinds = list(ruleset.words.ledgers), list(ruleset.words.actions)
        self.items: list[str] = []
        self.guest: Bot | None = None

    def sit_down(self, stream: Stream) -> None:
        super().sit_down(stream)
        self.guest = None

    def _arrive(self) -> Bot:
        self.guest = self.author()
        self.guest.weights = dict(self.weights)
        self.guest.random = random.Random(self.stream.new_seed())
        return self.guest

    def choose(self, state: State, actions: Actions) -> int:
        if len(self.items) < len(self.ruleset.items):
            self.items = list(self.ruleset.items)
        guest, guess = self.guest or self._arrive(), state.sample(state.seat, self.stream)
        legal = [
            Action(
                self.kinds[kind_of(code)],
                self.items[item_of(code)] or None,
                guess.describe(code),
                _component(self.ruleset.authored(code)),
                code,
                guess.details_of(code),
            )
            for code in actions.as_list()
        ]
        choice = guest.choose(View(self, guess, state.seat), list(legal))
        meant = [a for a in legal if choice in (a, a.kind, self.ruleset.authored(a._code) or a)]
        if len(meant) != 1:
            listed = "; ".join(action.text for action in legal[:MOST_ACTIONS_LISTED])
            raise IllegalMoveError(
                f"the bot '{self.name}' chose {choice!r} in round {state.round}, which is "
                f"{'more than one' if meant else 'not one'} of its {len(legal)} legal actions: "
                f"{listed}{'; ...' * (len(legal) > MOST_ACTIONS_LISTED)}"
            )
        return meant[0]._code
