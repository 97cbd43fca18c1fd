"""Makes the story of one game, by playing it again or from the events that were kept."""

from __future__ import annotations

import gzip
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import pairwise
from pathlib import Path
from typing import Any

import msgspec

from evenhand.database.logs import read_table
from evenhand.engine.log import Log
from evenhand.engine.state import LONG_GAME, State
from evenhand.engine.transcript import (
    Decision,
    Event,
    consequence,
    ending,
    from_rows,
    play_through,
    result,
)
from evenhand.errors import InputError
from evenhand.footer import Example
from evenhand.loading.watchdog import watched
from evenhand.pages.replay import Fact, Move, Story
from evenhand.record import Cell, Record
from evenhand.results import Folder
from evenhand.workflow.batches import survey_cell
from evenhand.workflow.seating import Seating

Views = Sequence[dict[str, Any]]
"""What each seat knows at one moment."""
NOTHING = "\N{EN DASH}"
MOVES_OF_A_STALL = 300
DIFFERS = "Played again from its seed, the game differs from the stored one"


def _words(value: object) -> str:
    if isinstance(value, dict):
        return ", ".join(f"{key}: {_inner_words(item)}" for key, item in value.items()) or NOTHING
    if isinstance(value, list | tuple):
        return ", ".join(map(_inner_words, value)) or NOTHING
    if isinstance(value, bool):
        return "yes" if value else "no"
    return NOTHING if value is None else str(value)


def _inner_words(value: object) -> str:
    return f"({_words(value)})" if value and isinstance(value, dict | list) else _words(value)


def _shown(value: object) -> str | list[str]:
    """A pile is shown as its pieces, and anything else as text."""
    if value and isinstance(value, dict):
        return [_words({key: item}) for key, item in value.items()]
    return [_words(item) for item in value] if value and isinstance(value, list) else _words(value)


def _has_one_for_each_seat(value: object, players: int) -> bool:
    """A row of as many named cards as there are players belongs to the board."""
    return (
        isinstance(value, list)
        and len(value) == players
        and not all(isinstance(item, str) for item in value)
    )


def _lists_by_seat(seating: Seating, history: Sequence[Views]) -> set[str]:
    """The facts that hold an entry for each seat: all game long, and at another player count."""
    loaded, cell = seating.loaded, seating.cell
    samples = [(views[0], cell.players) for views in history]
    for players in (count for count in loaded.players if count != cell.players):
        with suppress(InputError):
            setup = loaded.setup(
                players, None, seating.setup.tables if loaded.is_one_file else None
            )
            samples.append((loaded.ruleset(setup).start(0).view(0), players))
            break
    return {
        name
        for name in history[0][0]
        if all(_has_one_for_each_seat(view[name], n) for view, n in samples if name in view)
    }


def _positions(seating: Seating, history: Sequence[Views]) -> Iterator[list[Fact]]:
    """Each moment's facts, with each seat's hand as that seat sees it."""
    by_seat = _lists_by_seat(seating, history)
    private = {
        name
        for views in history
        for one, other in pairwise(views)
        for name in one
        if one[name] != other.get(name) and _shown(one[name]) != _shown(other.get(name))
    }
    names = list(dict.fromkeys(name for views in history for view in views for name in view))
    for views in history:
        facts = []
        for name in names:
            label = name.replace("_", " ")
            if name not in by_seat | private:
                facts.append(Fact(None, label, _shown(views[0].get(name))))
                continue
            for seat, view in enumerate(views):
                value = view[name][seat] if name in by_seat and name in view else view.get(name)
                facts.append(Fact(seat, label, _shown(value)))
        yield facts


def _move(decision: Decision | None, events: Sequence[Event], facts: Sequence[Fact] = ()) -> Move:
    return Move(
        round=decision.round if decision else 0,
        seat=decision.seat if decision else None,
        words=str(decision or "Set-up"),
        consequences=[consequence(event) for event in events],
        totals=[Fact(e.seat, e.kind, str(e.total)) for e in events if e.total is not None],
        facts=facts,
    )


def _story(
    record: Record, cell: Cell, number: int, moves: list[Move], end: list[str], warning: str = ""
) -> Story:
    return Story(
        game_id=cell.first_id + number,
        title=record.game.title,
        setting=f"Study '{record.name}': {cell}",
        bots=cell.seated(number),
        ledgers=list(record.game_of(cell.variant).glossary["ledger"]),
        moves=moves,
        ending=end,
        warning=warning,
    )


def played_story(seating: Seating, number: int, log: Log | None = None) -> Story:
    """The game of this number in the cell, played again from its seed."""
    decisions: list[Decision | None] = [None]
    outcomes, history = [], list[Views]()
    last: State
    for moment in play_through(seating.ruleset, seating.bots(number), seating.seed(number), log):
        if isinstance(moment, Decision):
            decisions.append(moment)
        elif (last := moment.state) and len(history) <= LONG_GAME:
            outcomes.append(moment.events)
            history.append([last.view(seat) for seat in range(last.players)])
    shown = history[: MOVES_OF_A_STALL + 1] if last.stopped else history
    moves = list(map(_move, decisions, outcomes, _positions(seating, shown)))
    warning = f"These are the first {len(moves) - 1:,} of its {len(decisions) - 1:,} moves."
    warning = "The game did not end, and was stopped. " * last.stopped + warning
    cut_short = len(moves) < len(decisions)
    return _story(
        seating.record, seating.cell, number, moves, list(ending(last)), warning * cut_short
    )


def logged_story(
    record: Record, cell: Cell, number: int, events: Iterable[Event], end: list[str], warning: str
) -> Story:
    """The game as its rows of `events` tell it. They hold the ledgers, but not the board."""
    parts: list[tuple[Decision | None, list[Event]]] = [(None, [])]
    for happening in from_rows(events):
        if isinstance(happening, Decision):
            parts.append((happening, []))
        else:
            parts[-1][1].append(happening)
    return _story(record, cell, number, [_move(*part) for part in parts], end, warning)


def _logged_ending(folder: Folder, cell: Cell, number: int) -> list[str]:
    stretches = [part for part in survey_cell(folder, cell)[0] if part.first <= number < part.stop]
    games, seats = (
        read_table(stretches, table, number + 1).filter(number=number)
        for table in ("games", "seats")
    )
    outcome = seats.sort("seat").select("score", "rank", "win").rows()
    return list(result(games["rounds"][0], games["end_reason"][0], outcome))


def store_stories(
    record: Record, examples: Sequence[Example], folder: Folder, target: Path
) -> list[str]:
    """A game that cannot be played again as it was is left out. Returns word of one."""
    stories, warnings, diagnosis = [], [], None
    for game_id in dict.fromkeys(example.game_id for example in examples):
        cell = next(cell for cell in record.cells if 0 <= game_id - cell.first_id < cell.games)
        with suppress(InputError), watched():
            seating = Seating(record, cell, folder.root)
            diagnosis = diagnosis or seating.diagnosis(record.cells)
            story = played_story(seating, game_id - cell.first_id)
            if story.ending == _logged_ending(folder, cell, game_id - cell.first_id):
                stories.append(story)
            else:
                cause = diagnosis.cause() if record.has_own_code else ""
                warnings.append(f"Game {game_id} of '{record.name}'. {DIFFERS}. {cause}".strip())
    target.write_bytes(gzip.compress(msgspec.json.encode(stories), compresslevel=1, mtime=0))
    return warnings[:1]
