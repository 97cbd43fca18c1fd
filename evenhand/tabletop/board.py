"""How a game is drawn and told. A game's `reports/GAME/board.py` overrides what it does better."""

from __future__ import annotations

from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import suppress
from functools import cached_property
from typing import Any, ClassVar, NamedTuple

from evenhand.engine import Ruleset, seat_name
from evenhand.engine.state import ELIMINATED, FACTION
from evenhand.engine.transcript import Event
from evenhand.errors import InputError
from evenhand.games import LoadedGame
from evenhand.positions.words import amount_of, plainly, singular, spaced
from evenhand.tabletop.layout import Layout, has_one_for_each_seat, starts_empty
from evenhand.tabletop.scene import Area
from evenhand.tabletop.seen import Seen
from evenhand.words import capital

MONEY = ("money", "gold", "silver", "coins", "cash")


class Option(NamedTuple):
    """A legal action. `details` is as a designer's bot is given it."""

    kind: str
    item: str | None
    details: Any


class Wording:
    """Tells the log's rows. It needs no game, so it also serves one whose code has changed."""

    ledgers: ClassVar[Mapping[str, str]] = {"score": "point|points"}
    """What one and several of each are called."""
    causes: ClassVar[Mapping[str, str]] = {}
    """What each is called, as a source of points or anything else."""
    notes: ClassVar[Mapping[str, str] | None] = None
    """A sentence for each kind of note that is worth telling. None tells them all, plainly."""

    phases: ClassVar[Mapping[str, str]] = {}
    """By cause or kind of note, the heading under which such rows are told."""

    def noun(self, ledger: str) -> str:
        return self.ledgers.get(ledger, f"{singular(spaced(ledger))}|{spaced(ledger)}")

    def source(self, cause: str | None) -> str:
        return self.causes.get(cause or "", spaced(cause or ""))

    def tell(self, event: Event) -> str:
        """One row of the log, or nothing if it is not worth a line."""
        who = "the table" if event.seat is None else f"the {seat_name(event.seat)}"
        item, amount = plainly(event.item or ""), event.amount or 0
        if event.total is not None:
            change = amount_of(abs(amount), self.noun(event.kind))
            source = self.source(event.cause) * (event.kind == "score" or not item)
            why = ": ".join(filter(None, (source, item)))
            verb = "gains" if amount > 0 else "pays" if event.kind in MONEY else "loses"
            return capital(f"{who} {verb} {change}{f' ({why})' * bool(why)}, now {event.total}")
        if event.kind == FACTION:
            return capital(f"{who}'s faction is {item}")
        if event.kind == ELIMINATED and not (self.notes and ELIMINATED in self.notes):
            return capital(f"{who} is eliminated")
        if self.notes is None:
            details = filter(None, (item, str(amount) * (amount != 1), self.source(event.cause)))
            return capital(f"{who}, {spaced(event.kind)}: {', '.join(details)}".rstrip(": "))
        words = {"who": who, "item": item, "amount": amount, "cause": self.source(event.cause)}
        return capital(self.notes.get(event.kind, "").format(**words))


class Board(Wording):
    secret: ClassVar[Mapping[str, str]] = {}
    """The kinds of action and note whose item only their own seat sees, and what the rest hear."""
    public: ClassVar[Collection[str]] = ()
    """The kinds of action that are said aloud, though they name a hidden piece."""

    def __init__(self, game: LoadedGame, ruleset: Ruleset) -> None:
        self._game, self._ruleset = game, ruleset
        self.rules: Mapping[str, Any] = ruleset.setup.rules

    def draw(self, seen: Seen) -> Sequence[Area]:
        return Layout(seen, *self._shapes).areas()

    def describe(self, option: Option, usual: str) -> str:
        """An action, to follow the player's name. `usual` is what the game itself says."""
        return usual

    def explain(self, seen: Seen) -> Sequence[str]:
        """Sentences on a finished game, beyond its scores."""
        return ()

    def concerns(self, option: Option) -> Sequence[str]:
        """The keys of the pieces that are clicked to take the action."""
        details = option.details
        if isinstance(details, dict):
            return [x for x in (option.item, *details.values()) if isinstance(x, str)]
        parts = [*filter(None, [option.item]), *details]
        keys = [*map(plainly, parts), plainly(parts[:2]), plainly(parts[-2:])]
        is_a_square = sum(plainly(part).isdecimal() for part in parts) > 1
        return [key for key in dict.fromkeys(keys) if not (is_a_square and key.isdecimal())]

    def tiebreaks(self) -> Sequence[str]:
        """What each of the game's tiebreaks goes by, as in 'the most gold'."""
        return ()

    def _openings(self) -> Iterator[tuple[Mapping[str, object], int]]:
        """The facts at the start of a game at this table, and at one of another size."""
        game, ruleset = self._game, self._ruleset
        yield ruleset.start(0).facts(0), ruleset.players
        for players in (count for count in game.players if count != ruleset.players):
            with suppress(InputError):
                other = game.ruleset(game.setup(players, None, ruleset.setup.tables))
                yield other.start(0).facts(0), players
                return

    @cached_property
    def _shapes(self) -> tuple[set[str], set[str]]:
        openings = list(self._openings())
        first = openings[0][0]
        by_seat = {
            name
            for name in first
            if all(has_one_for_each_seat(name, facts.get(name), count) for facts, count in openings)
        }
        return by_seat, {name for name, value in first.items() if starts_empty(name, value)}
