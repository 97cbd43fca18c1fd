"""Makes the story of one game, by playing it again or from the events that were kept."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from contextlib import suppress
from functools import partial
from itertools import chain
from pathlib import Path

from msgspec.structs import replace

from evenhand.database.logs import read_table
from evenhand.engine.actions import Actions
from evenhand.engine.log import Log
from evenhand.engine.play import decide, seat_bots
from evenhand.engine.transcript import Event, result
from evenhand.errors import InputError
from evenhand.footer import Example
from evenhand.hashing import fingerprint, folder_fingerprint
from evenhand.lab import BOARD, PACKAGE, SHIPPED
from evenhand.loading.watchdog import watched
from evenhand.record import Cell, Record
from evenhand.results import Folder
from evenhand.tabletop.chances import Forecast
from evenhand.tabletop.stepwise import Stepwise
from evenhand.tabletop.story import Heading, Story, logged, played, read_stories, write_stories
from evenhand.util.lists import grouped
from evenhand.workflow.batches import survey_cell
from evenhand.workflow.seating import Seating
from evenhand.workflow.surveys import forecast_for
from evenhand.workflow.workers import Workers

DIFFERS = "Played again from its seed, the game differs from the stored one"


def _heading(record: Record, cell: Cell, number: int) -> Heading:
    setting = f"Study '{record.name}': {cell}"
    return Heading(cell.first_id + number, record.game.title, setting, cell.seated(number))


def stepwise(seating: Seating, seed: int, heading: Heading, log: Log | None = None) -> Stepwise:
    """It is drawn by the designer's board for the game, or else the shipped one, if any."""
    game = seating.record.game_of(seating.cell.variant)
    board = seating.folder / game.board if game.board else SHIPPED / "reports" / game.name / BOARD
    own = board if board.is_file() else None
    return Stepwise(seating.loaded, seating.ruleset, own, seed, heading.names, log)


def played_story(
    seating: Seating, number: int, log: Log | None = None, forecast: Forecast | None = None
) -> Story:
    """The game of this number in the cell, played again from its seed."""
    heading, actions = _heading(seating.record, seating.cell, number), Actions()
    seat_bots(bots := seating.bots(number), seed := seating.seed(number))
    game = stepwise(seating, seed, heading, log)
    return played(heading, game, lambda state: decide(state, bots[state.seat], actions), forecast)


def logged_story(
    record: Record, cell: Cell, number: int, events: Iterable[Event], end: list[str], warning: str
) -> Story:
    ledgers = list(record.game_of(cell.variant).glossary["ledger"])
    return logged(_heading(record, cell, number), ledgers, events, end, warning)


def _logged_ending(folder: Folder, cell: Cell, number: int) -> list[str]:
    stretches = [part for part in survey_cell(folder, cell)[0] if part.first <= number < part.stop]
    games, seats = (
        read_table(stretches, table, number + 1).filter(number=number)
        for table in ("games", "seats")
    )
    outcome = seats.sort("seat").select("score", "rank", "win").rows()
    return list(result(games["rounds"][0], games["end_reason"][0], outcome))


def _made_from(record: Record, cell: Cell, number: int) -> str:
    game, heading = record.game_of(cell.variant), _heading(record, cell, number)
    code = folder_fingerprint(PACKAGE / "tabletop", SHIPPED / "reports" / game.name)
    learning = (record.learnt, record.learning)
    return fingerprint(cell.key, cell.games, heading, game.board_code, code, *learning)


def _told_again(
    record: Record, folder: Folder, cell: Cell, endings: dict[int, list[str]]
) -> list[Story | str]:
    """The cell's games of these numbers. In place of one that went otherwise is word of that."""
    told: list[Story | str] = []
    with suppress(InputError), watched():
        seating = Seating(record, cell, folder.root)
        diagnosis, forecast = seating.diagnosis(record.cells), forecast_for(seating)
        for number, ending in endings.items():
            if (story := played_story(seating, number, None, forecast)).ending == ending:
                told.append(replace(story, made_from=_made_from(record, cell, number)))
            else:
                cause = diagnosis.cause() if record.has_own_code else ""
                game = f"Game {cell.first_id + number} of '{record.name}'"
                told.append(f"{game}. {DIFFERS}. {cause}".strip())
    return told


def _wanted(record: Record, examples: Sequence[Example]) -> dict[str, tuple[Cell, int]]:
    return {
        _made_from(record, cell, number): (cell, number)
        for game_id in dict.fromkeys(example.game_id for example in examples)
        for cell in record.cells
        if 0 <= (number := game_id - cell.first_id) < cell.games
    }


def cells_to_tell(record: Record, examples: Sequence[Example], folder: Folder) -> list[Cell]:
    """Those of the examples that have no story yet."""
    stored = {story.made_from for story in read_stories(folder.stories(record.name))}
    new = (cell for key, (cell, _) in _wanted(record, examples).items() if key not in stored)
    return list({cell.names: cell for cell in new}.values())


def store_stories(
    record: Record,
    examples: Sequence[Example],
    folder: Folder,
    target: Path,
    workers: Workers,
) -> list[str]:
    """A game that cannot be played again as it was is left out. Returns word of one."""
    stored = {story.made_from: story for story in read_stories(folder.stories(record.name))}
    wanted = _wanted(record, examples)
    missing = grouped((at for key, at in wanted.items() if key not in stored), lambda x: x[0].names)
    games = [
        (own[0][0], {number: _logged_ending(folder, cell, number) for cell, number in own})
        for own in missing.values()
    ]
    tell = partial(_told_again, record, folder)
    # Designers' code may keep something from one game to the next, which only one process shows.
    each = map if record.has_own_code else workers.map
    told = list(chain(*each(tell, [cell for cell, _ in games], [ends for _, ends in games])))
    stored |= {one.made_from: one for one in told if isinstance(one, Story)}
    write_stories([stored[key] for key in wanted if key in stored], target)
    return [one for one in told if isinstance(one, str)][:1]
