"""Says what a move costs and gives, as far as the seat that makes it can be sure.

A move is tried on guesses at the position, and never on the game itself, so no secret can show.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from functools import cache
from itertools import takewhile
from typing import Any, NamedTuple, NoReturn

from evenhand.engine import State, Stream
from evenhand.engine.log import Log
from evenhand.engine.transcript import Event, events
from evenhand.onefile.probing import forgiving
from evenhand.positions.words import amount_of
from evenhand.tabletop.board import Wording, seat_or_table

GUESSES = 24
# Enough where a trial with the hidden pieces blanked out has shown what needs no look at them.
FEW_GUESSES = 3
NO_SUCH_SIDE = 10**9
MOST_CHANGES = 6
MINUS = "\N{MINUS SIGN}"


class Imagined(NamedTuple):
    after: State | None
    """None if the move could not be carried through."""
    rows: list[Event]


class Certain(NamedTuple):
    rows: list[Event]
    """The changes to ledgers, up to the first that luck or a secret could alter."""
    is_all: bool
    ends_the_game: bool


class _Blank:
    """Stands for a hidden piece. It can be moved, but any look at it stops the trial."""

    def stop(self, *_: object) -> NoReturn:
        raise LookupError

    __eq__ = __bool__ = __str__ = __repr__ = __getattr__ = shuffled = stop
    __hash__ = object.__hash__


def _unseen(state: Any, seat: int) -> int:
    """The pieces and roles that are hidden from the seat."""
    roles = state.factions_known_to(seat) if getattr(state.ruleset, "hides_factions", 0) else []
    pieces = [piece for zone in state.zones_seen_by(seat) for piece in zone.pieces]
    return [*pieces, *roles].count(None)


def _changes(rows: Sequence[Event]) -> list[Event]:
    """With no totals, since a rival's may be a guess."""
    return [row._replace(total=0) for row in rows if row.total is not None]


class Preview:
    def __init__(self, state: State) -> None:
        self.state, self.seat, self._log = state, int(state.seat), Log()
        self.guess = cache(lambda n: state.sample(self.seat, Stream(0, "preview", n)))

    def _carried_out(self, twin: State, action: int) -> Imagined:
        self._log.used, twin.log, after = 0, self._log, None
        with forgiving():
            twin.apply(action)
            after = None if twin.stopped else twin
        twin.log = None
        return Imagined(after, list(events(twin.ruleset, self._log, 1)))

    def tried(self, action: int, guess: int = 0) -> Imagined:
        with forgiving():
            return self._carried_out(self.guess(guess).clone(), action)
        return Imagined(None, [])

    def _hide_roles_and_ledgers(self, twin: Any) -> None:
        """A compiled game's methods cannot be replaced, so with such secrets it has no previews."""
        game, plugin = twin.position, twin.plugin
        faction_of, total = game.faction_of, game.total

        def known_faction(seat: object = ...) -> object:
            known = twin.factions_known_to(self.seat)[twin.holder(seat)]
            return faction_of(seat) if known == faction_of(seat) else _Blank().stop()

        def open_total(ledger: str, seat: object = ...) -> object:
            known = twin.total_seen_by(self.seat, twin.holder(seat), plugin.ledger(ledger))
            return _Blank().stop() if known is None else total(ledger, seat)

        if plugin.hides_factions or plugin.secret_ledgers:
            game.faction_of, game.total = known_faction, open_total

    def _blindfolded(self, action: int) -> Imagined:
        """A one-file game's move, as far as its first roll, shuffle or look at a hidden piece."""
        twin: Any = self.guess(0).clone()
        knowledge = twin.knowledge()
        for place in knowledge.places if knowledge else ():
            is_known = place.is_lone and not place.mask & ~knowledge.known[self.seat]
            if not (place.is_open_to(self.seat) or is_known):
                place.write([_Blank() for _ in place.things])
        self._hide_roles_and_ledgers(twin)
        twin.forget()
        twin.rolls, twin.plugin.meddler = [NO_SUCH_SIDE], _Blank()
        try:
            return self._carried_out(twin, action)
        finally:
            twin.plugin.meddler = None

    def _trials(self, action: int) -> tuple[Imagined, int]:
        """The first, and how many guesses it takes to be sure."""
        state, ruleset = self.state, self.state.ruleset
        if ruleset.authored(action) is None:
            return self.tried(action), GUESSES
        hides_more = getattr(ruleset, "hides_factions", False) or ruleset.secret_ledgers
        first = Imagined(None, [])
        with forgiving():  # All that follows from the last sealed choice may turn on the others.
            first = first if state.choices_held() else self._blindfolded(action)
        return first, GUESSES if hides_more else FEW_GUESSES

    def certain(self, action: int) -> Certain:
        first, guesses = self._trials(action)
        rows, is_all = _changes(first.rows), first.after is not None
        ends = first.after is not None and first.after.over
        for guess in range(1, guesses + 1):
            if not (rows or ends):
                break
            after, others = self.tried(action, guess)
            pairs = zip(rows, own := _changes(others), strict=False)
            is_all &= after is not None and own == rows
            ends &= after is not None and after.over
            rows = [row for row, _ in takewhile(lambda pair: pair[0] == pair[1], pairs)]
        return Certain(rows, is_all, ends)

    def shows_nothing_new(self, action: int) -> bool:
        """Whether the seat would still be deciding, and know no more than it does now."""

        def learnt(trial: Imagined) -> str | None:
            after, seat = trial.after, self.seat
            if after is None or after.over or after.seat != seat:
                return None
            if _unseen(after, seat) < _unseen(self.state, seat):
                return None
            return repr((after.facts(seat), after.zones_seen_by(seat), _changes(trial.rows)))

        known = learnt(self._carried_out(self.state.clone(), action))
        if known is None:
            return False
        first, guesses = self._trials(action)
        others = (learnt(self.tried(action, guess)) for guess in range(guesses))
        return first.after is not None and all(other == known for other in others)


def in_words(wording: Wording, rows: Sequence[Event], seat: int, kind: str) -> str:
    """As in '-3 gold, +2 lemons'. A cause is named unless it is the action itself."""
    sums: dict[tuple[int | None, str], Counter[str]] = {}
    for row in rows:
        why = "" if row.cause == kind else wording.source(row.cause)
        sums.setdefault((row.seat, why), Counter())[row.kind] += row.amount or 0
    said = []
    for (whose, why), own in sorted(sums.items(), key=lambda entry: entry[0][0] != seat):
        words = ", ".join(
            f"{'+' if amount > 0 else MINUS}{amount_of(abs(amount), wording.noun(ledger))}"
            for ledger, amount in own.items()
            if amount
        )
        to, why = "" if whose == seat else f" for {seat_or_table(whose)}", why and f" ({why})"
        said += [words + to + why] if words else []
    return "; ".join(said[:MOST_CHANGES]) + ("; and more" if said[MOST_CHANGES:] else "")
