"""Plays out a position and some moves, for an example or for the start of a study's games."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from evenhand.engine.log import ROW_WORDS, Log
from evenhand.engine.seats import place_in
from evenhand.engine.state import FACTION
from evenhand.engine.streams import Stream
from evenhand.engine.switches import show
from evenhand.engine.transcript import Decision, Event, events
from evenhand.errors import InputError, Problem, quoted
from evenhand.positions.arranging import ROLLS, Arrangement, Arranger
from evenhand.positions.expecting import Comparer, brief, legal_moves, out_of_turn
from evenhand.positions.glossary import Glossary
from evenhand.positions.laws import Inspector, Law
from evenhand.positions.moves import meant_by, spellings
from evenhand.positions.names import one_of, seat_in, tokens
from evenhand.positions.parts import is_one_file
from evenhand.tables.document import Entry, parse_document

START = "starting position"
"""A study's `start` is kept among its rules under this name, as text."""
EXPECT, SET, REPEAT, UNTIL = "expect", "set", "repeat", "until"
MOST_REPEATS = 5000
LARGEST_SEED = 2**63 - 1


class MismatchError(InputError):
    """The game did not go as was written. Any other InputError is a mistake in the writing."""


@dataclass(frozen=True)
class Stage:
    """What is needed to lay out positions of one ruleset."""

    ruleset: Any
    code: Sequence[str]
    arrangements: Mapping[str, Arrangement]
    places: Sequence[str] = ()
    """Those in which the laws say that pieces lie."""

    @cached_property
    def glossary(self) -> Glossary:
        with usual_start(self.ruleset):
            return Glossary(self.ruleset, self.code)

    def arrange(self, state: Any, position: Entry) -> set[str]:
        return Arranger(state, self.glossary, self.places, self.arrangements).arrange(position)

    def deal(self, seed: int, log: Log | None, position: Entry | None, is_watched: bool) -> Any:
        if position is None:
            return self.ruleset.deal(seed, log, is_watched)
        _ = self.glossary  # Its own games must not be played in the middle of this set-up.
        first = log.rows() if log else 0

        def lay_out(state: Any) -> None:
            moved = self.arrange(state, position)
            if log:
                _forget_deal_of(moved, self.ruleset, log, first)

        return self.ruleset.deal(seed, log, is_watched, lay_out)


def _forget_deal_of(names: set[str], ruleset: Any, log: Log, first: int) -> None:
    """The rows from `first` on must not say that a seat was dealt a piece which it never had."""
    kept = [
        list(log.words[row * ROW_WORDS : (row + 1) * ROW_WORDS])
        for row, event in enumerate(events(ruleset, log, first), first)
        if event.total is not None or event.kind == FACTION or event.item not in names
    ]
    log.used = first * ROW_WORDS
    for words in kept:
        log.put(*words)


@contextmanager
def usual_start(ruleset: Any) -> Iterator[None]:
    """For whatever surveys the game itself, whichever position a study starts from."""
    opening, ruleset.opening = ruleset.opening, None
    try:
        yield
    finally:
        ruleset.opening = opening


def _action(state: Any, entry: Entry) -> int:
    if not tokens(text := entry.text("a move")):
        raise entry.error(f"{quoted(text)} is no move. {legal_moves(state)}")
    if not (found := meant_by(text, state)):
        message = f"{quoted(text)} is not allowed here. {legal_moves(state)}"
        raise MismatchError(message, at=entry.place)
    if found[1:]:
        choices = brief([spellings(state)[action] for action in found])
        raise entry.error(f"{quoted(text)} could mean several moves. Write one of: {choices}.")
    return found[0]


class Performance:
    """One game, in which the steps of a list of moves are taken in turn."""

    def __init__(self, stage: Stage, state: Any, laws: Sequence[Law] | None) -> None:
        """With None for `laws` nothing is tested, and the moves are not logged as decisions."""
        self.stage, self.state, self.is_a_test = stage, state, laws is not None
        self.inspector = Inspector(laws or (), state, False)
        self.happenings: list[Decision | Event] = []
        self._note(0)

    def _note(self, row: int) -> None:
        if self.is_a_test:
            self.happenings += events(self.state.ruleset, self.state.log, row)
            if found := self.inspector.breach():
                raise MismatchError(found)

    def _apply(self, action: int) -> None:
        state = self.state
        if not self.is_a_test:
            state.carry_out(action)
            return
        self.happenings.append(Decision(state.round, state.seat, state.describe(action)))
        row = state.log.rows() + 1
        state.apply(action)
        self._note(row)

    def _faults(self, expected: Entry) -> list[Problem]:
        return list(Comparer(self.state, self.stage.glossary).faults(expected))

    def expect(self, expected: Entry) -> None:
        if self.is_a_test and (faults := self._faults(expected)):
            raise MismatchError(*faults)

    def _set(self, position: Entry) -> None:
        state = self.state
        if not self.is_a_test and position.mapping(SET, "{score: {1st: 3}}").keys() - {ROLLS}:
            raise position.error(f"a study cannot start from moves with '{SET}' among them.")
        row = state.log.rows() if self.is_a_test else 0
        self.stage.arrange(state, position)
        if self.is_a_test and is_one_file(state):
            state.with_objects = None
            state.follow()
        self.inspector.count_afresh()
        self._note(row)

    def _repeat(self, moves: Entry, until: Entry) -> None:
        """Each time, the first of the moves that is allowed."""
        for _ in range(MOST_REPEATS):
            if not (faults := self._faults(until)):
                return
            texts = (one.text("a move") for one in moves.entries(REPEAT))
            found = next(filter(None, (meant_by(text, self.state) for text in texts)), None)
            if not found:
                stuck = f"none of these moves is allowed here. {legal_moves(self.state)}"
                raise MismatchError(Problem(stuck, moves.place), *faults)
            self._apply(found[0])
        raise MismatchError(
            f"this had not come about after {MOST_REPEATS:,} moves.", at=until.place
        )

    def step(self, entry: Entry) -> None:
        state = self.state
        if not isinstance(entry.value, dict):
            self._apply(_action(state, entry))
            return
        if entry.value.keys() == {REPEAT, UNTIL}:
            self._repeat(entry.value[REPEAT], entry.value[UNTIL])
            return
        if len(entry.value) != 1 or entry.value.keys() & {REPEAT, UNTIL}:
            raise entry.error(
                f"a step is a move, '1st: a move', '{EXPECT}: ...', '{SET}: ...', or "
                f"'{REPEAT}: ...' with '{UNTIL}: ...'. Begin each with a dash."
            )
        ((word, inner),) = entry.value.items()
        if place_in(word) is None and not word.isdecimal():
            word = one_of(word, (EXPECT, SET), "kind of step called", inner)
            self.expect(inner) if word == EXPECT else self._set(inner)
            return
        seat = seat_in(word, state.players, inner)
        for move in inner.entries("the move"):
            if faults := list(out_of_turn(state, seat, move)):
                raise MismatchError(*faults)
            self._apply(_action(state, move))


class Opening:
    """Begins each game of a ruleset from a study's `start`, which has the keys of an example."""

    def __init__(self, stage: Stage, start: Entry) -> None:
        given = start.mapping("start", "{score: {1st: 3}}")
        self.stage, self.entry, self.position = stage, start, given.get("position")
        self.moves = given["moves"].entries("moves") if "moves" in given else []
        self.seed = given["deal"].whole("deal", 0, LARGEST_SEED) if "deal" in given else None

    def __call__(self, seed: int, log: Log | None) -> Any:
        with usual_start(self.stage.ruleset):
            state = self.stage.deal(
                seed if self.seed is None else self.seed, log, self.position, True
            )
        performance = Performance(self.stage, state, None)
        for step in self.moves:
            performance.step(step)
        if state.over:
            raise self.entry.error("the game is already over in this position. Start sooner.")
        return state if self.seed is None else self._with_new_luck(state, seed)

    def _with_new_luck(self, state: Any, seed: int) -> Any:
        """What the seat to move cannot see is dealt afresh, unless it is in the log, or was set."""
        has_logged_secrets = is_one_file(state) and (
            state.plugin.secret_ledgers or state.plugin.hides_factions or state.held
        )
        if not (self.position or has_logged_secrets):
            log, rolls = state.log, getattr(state, "rolls", None)
            state = state.sample(state.seat, Stream(seed, "start"))
            state.log = log
            if rolls:
                state.rolls = rolls
        elif is_one_file(state):
            state.begin_luck(seed)
        else:
            raise self.entry.error(
                "this game cannot draw new luck for an example with both a deal and a position. "
                "Remove one of the two."
            )
        return state


def stored_start(text: str) -> Entry:
    return parse_document(text, "the study's start")


def start_in_words(text: str) -> str:
    given = stored_start(text).mapping("start", "")
    if "example" in given:
        return f"starting from the example {quoted(given['example'].value)}"
    return f"starting from {show(given['position'].as_typed())}"
