"""Gives cells their ids and their keys."""

from __future__ import annotations

from msgspec.structs import replace

from evenhand.bots.roster import BUDGETS
from evenhand.hashing import fingerprint
from evenhand.record import MOST_GAMES_IN_CELL, Cell, Record
from evenhand.study.code import PERCEIVING, SEARCHING, TRYING, library_code
from evenhand.study.model import STUDY_KEYS

# A game's id is its cell's seven digits and then its own eight: the 15 that a spreadsheet keeps.
CELL_NUMBERS = range(1_000_000, 10_000_000)


def first_id(names: tuple[str, str, int, str], taken: set[int]) -> int:
    """A cell's ids follow from its names, unless another cell has them already."""
    place = int(fingerprint(*names), 16)
    while (first := CELL_NUMBERS[place % len(CELL_NUMBERS)] * MOST_GAMES_IN_CELL) in taken:
        place += 1
    taken.add(first)
    return first


def _key(record: Record, cell: Cell) -> str:
    deciding = [key.decides(record, cell) for key in STUDY_KEYS.values() if key.decides]
    searches = any((bot.plays_as or bot.bot) in BUDGETS for bot in record.bots_in(cell))
    perceives = searches or any(bot.network for bot in record.bots_in(cell))
    code = library_code(*PERCEIVING * perceives, *SEARCHING * searches, *TRYING * cell.trials)
    return fingerprint(deciding, code)


def with_keys(record: Record) -> Record:
    return replace(
        record,
        cells=[replace(cell, key=_key(record, cell)) for cell in record.cells],
        experiments=[
            replace(experiment, record=with_keys(experiment.record))
            for experiment in record.experiments
        ],
    )


def resized(cell: Cell, games: int, logged: int | None = None) -> Cell:
    return replace(cell, games=games, logged=min(cell.logged if logged is None else logged, games))
