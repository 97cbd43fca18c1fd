"""Gives cells their keys, under which their games are stored, and their ids.

Games are played from a record alone. So a key covers every field of it that is not declared
harmless here, and a new field that is forgotten costs a replay, never a stale result.
"""

from __future__ import annotations

from collections.abc import Iterable, Mapping

from msgspec import Struct
from msgspec.structs import asdict, replace

from evenhand.bots.roster import BUDGETS
from evenhand.hashing import fingerprint
from evenhand.record import MOST_GAMES_IN_CELL, BotRecord, Cell, GameRecord, Record, Variant
from evenhand.study.library import SEARCHING, library_code

# A game's id is its cell's seven digits and then its own eight: the 15 that a spreadsheet keeps.
CELL_NUMBERS = range(1_000_000, 10_000_000)
FEWEST_IN_PART = 200

# fmt: off
HARMLESS: dict[type[Struct], set[str]] = {
    Record: {
        # Only the cell's own share of these counts.
        "bots", "cells", "experiments", "game", "tables", "variants",
        # What comes of these is in its bots.
        "learning", "learnt", "searches",
        "asked", "folder", "is_impact_unasked", "labels", "margin", "name", "outlines",
        "own_sizes", "playtests", "precision", "readings", "seconds_per_turn", "sql", "step_games",
        "title", "version",
    },
    Variant: {
        "bots", "difference", "edits", "game", "label", "like", "minor", "misfits", "name", "rules",
    },
    GameRecord: {
        "board", "board_code", "caveat", "examples", "file", "glossary", "house_rules", "laws",
        "name", "report", "report_code", "standard", "switches", "title", "weight_meanings",
    },
    Cell: {"bots", "first_id", "games", "key", "lineup", "logged", "pace", "variant"},
    BotRecord: {"meaning"},
}
# fmt: on


def deciding(part: Struct, *but: str) -> dict[str, object]:
    harmless = HARMLESS[type(part)].union(but)
    return {name: value for name, value in asdict(part).items() if name not in harmless}


def table_key(record: Record, cell: Cell, *but: str) -> str:
    """All that decides the cell's games, but for who plays them and the record's fields `but`."""
    parts = (record.variant(cell.variant), record.game_of(cell.variant), cell)
    return fingerprint(deciding(record, *but), *map(deciding, parts))


def _key(record: Record, cell: Cell) -> str:
    bots = record.bots_in(cell)
    searches = any((bot.plays_as or bot.bot) in BUDGETS for bot in bots)
    code = library_code(*SEARCHING) if searches else ""  # The game's code covers the rest.
    # A variant's own game gives its bots the weights that the study did not set.
    is_reweighed = record.game_of(cell.variant).weights != record.game.weights
    return fingerprint(table_key(record, cell), list(map(deciding, bots)), code, is_reweighed)


def with_keys(record: Record) -> Record:
    return replace(
        record,
        cells=[replace(cell, key=_key(record, cell)) for cell in record.cells],
        experiments=[
            replace(experiment, record=with_keys(experiment.record))
            for experiment in record.experiments
        ],
    )


def first_id(names: tuple[object, ...], taken: set[int]) -> int:
    """The ids that follow from these names, unless another cell has them already."""
    place = int(fingerprint(*names), 16)
    while (first := CELL_NUMBERS[place % len(CELL_NUMBERS)] * MOST_GAMES_IN_CELL) in taken:
        place += 1
    taken.add(first)
    return first


def deal_ids(record: Record) -> dict[tuple[str, int, str], int]:
    """By each cell's names: ids that stand for its deals, whatever an edit does to its games."""
    taken = set[int]()
    return {cell.names: first_id((record.name, *cell.names), taken) for cell in record.cells}


def with_game_ids(records: Iterable[Record], stored: Mapping[str, Record]) -> list[Record]:
    """The ids follow from each cell's key, so other games never get those of the stored ones."""
    had = {(name, *c.names, c.key): c.first_id for name in stored for c in stored[name].cells}
    taken = set(had.values())

    def numbered(study: str, cell: Cell) -> Cell:
        names = (study, *cell.names, cell.key)
        return replace(cell, first_id=had.get(names) or first_id(names, taken))

    return [replace(one, cells=[numbered(one.name, c) for c in one.cells]) for one in records]


def resized(cell: Cell, games: int, logged: int | None = None) -> Cell:
    return replace(cell, games=games, logged=min(cell.logged if logged is None else logged, games))


def part_of(cell: Cell, share: float) -> Cell:
    return resized(cell, max(int(cell.games * share), min(cell.games, FEWEST_IN_PART)))
