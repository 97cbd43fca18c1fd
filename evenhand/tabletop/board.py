"""How a game is drawn and told. A game's `reports/GAME/board.py` overrides what it does better."""

from __future__ import annotations

from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import suppress
from functools import cached_property
from typing import Any, ClassVar, NamedTuple

from evenhand.engine import Row, Ruleset, State, item_of, kind_of, seat_name
from evenhand.engine.log import Log
from evenhand.engine.state import ELIMINATED, FACTION
from evenhand.engine.transcript import Event
from evenhand.errors import InputError
from evenhand.games import LoadedGame
from evenhand.positions.words import amount_of, plainly, singular, spaced
from evenhand.tabletop.layout import Layout, has_one_for_each_seat, starts_empty
from evenhand.tabletop.maps import maps_of
from evenhand.tabletop.scene import Area
from evenhand.tabletop.seen import Seen
from evenhand.words import capital

MONEY = ("money", "gold", "silver", "coins", "cash")

Chapter = tuple[str, Sequence[str]]
"""A title and its paragraphs."""


class Option(NamedTuple):
    """A legal action. `details` is as a designer's bot is given it."""

    kind: str
    item: str | None
    details: Any


def options_of(state: State, actions: Sequence[int]) -> list[Option]:
    kinds, items = list(state.ruleset.words.actions), list(state.ruleset.items)
    return [
        Option(kinds[kind_of(x)], items[item_of(x)] or None, state.details_of(x)) for x in actions
    ]


def seat_or_table(seat: int | None) -> str:
    return "the table" if seat is None else f"the {seat_name(seat)}"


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

    def change(
        self, seat: int | None, ledger: str, amount: int, cause: str | None, item: str
    ) -> str:
        source = self.source(cause) if ledger == "score" or not item else ""
        why = ": ".join(filter(None, (source, item)))
        verb = "gains" if amount > 0 else "pays" if ledger in MONEY else "loses"
        said = f"{seat_or_table(seat)} {verb} {amount_of(abs(amount), self.noun(ledger))}"
        return capital(f"{said} ({why})" if why else said)

    def tell(self, event: Event) -> str:
        """One row of the log, or nothing if it is not worth a line."""
        who, item, amount = seat_or_table(event.seat), plainly(event.item or ""), event.amount or 0
        if event.total is not None:
            change = self.change(event.seat, event.kind, amount, event.cause, item)
            return f"{change}, now {event.total}"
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
    kinds: ClassVar[Mapping[str, str]] = {}
    """The heading under which each kind of action is listed."""

    def __init__(self, game: LoadedGame, ruleset: Ruleset) -> None:
        self._game, self._ruleset = game, ruleset
        self.rules: Mapping[str, Any] = ruleset.setup.rules
        self.tables: Mapping[str, Sequence[Row]] = ruleset.setup.tables
        self.maps = maps_of(ruleset)

    def draw(self, seen: Seen) -> Sequence[Area]:
        return Layout(seen, self.maps, *self._shapes).areas()

    def describe(self, option: Option, usual: str) -> str:
        """An action, to follow the player's name. `usual` is what the game itself says."""
        return usual

    def explain(self, seen: Seen) -> Sequence[str]:
        """Sentences on a finished game, beyond its scores."""
        return ()

    def concerns(self, option: Option) -> Sequence[str]:
        """The keys of the pieces that are clicked to take the action."""
        details = option.details
        parts = (option.item, *(details.values() if isinstance(details, dict) else details))
        return [name for name in map(plainly, filter(None, parts)) if any(map(str.isalpha, name))]

    def stage(self, seen: Seen) -> str:
        """How far the game has come."""
        return f"Round {seen.round}"

    def question(self, seen: Seen) -> Sequence[str]:
        """What the seat is asked, and then any sentences that it needs in order to answer."""
        deciding = seen.facts.get("deciding") if not self._game.is_one_file else ""
        return [f"Choose {deciding or 'a move'}"]

    def follows_from(self, option: Option, event: Event) -> bool:
        """Whether a change is still the move's own, and not what the game goes on to do."""
        return event.cause not in self.phases

    def preview(self, seen: Seen, option: Option, usual: str) -> str:
        """What a move costs and gives. `usual` has the changes to ledgers that are certain."""
        return usual

    def warning(self, seen: Seen, option: Option) -> str:
        """Why a legal move may not do what a person hopes."""
        return ""

    def remark(self, before: Seen, after: Seen) -> str:
        """Something that all saw happen in a move, and that the log has no row for."""
        return ""

    def tried(self, seen: Seen, option: Option) -> Any:
        """A copy of `seen.position` on which the move has been made, with a log of its own."""
        twin = seen.position.clone()
        legal, twin.log = twin.legal_actions(), Log()
        twin.apply(legal[options_of(twin, legal).index(option)])
        return twin

    def rulebook(self) -> Sequence[Chapter]:
        return ()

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
            if all(has_one_for_each_seat(x.get(name), n, bool(openings[1:])) for x, n in openings)
        }
        return by_seat, {name for name, value in first.items() if starts_empty(value)}
