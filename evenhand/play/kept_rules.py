"""Keeps a copy of the rules that a game was played under, so that no edit can change that game."""

from __future__ import annotations

import os
import shutil
import tempfile
from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

from evenhand.engine import Value
from evenhand.errors import InputError
from evenhand.games import open_game
from evenhand.lab import SHIPPED, SIM
from evenhand.loading import importer
from evenhand.record import Cell, Record
from evenhand.results import Folder, read_json, write_json
from evenhand.study.code import game_record
from evenhand.study.saved_games import SavedGame, rules_of
from evenhand.tables.differences import TableRows
from evenhand.workflow.seating import Seating

NOTE, FILES = "rules.json", "files"
EARLIER = " as it was"
GONE = "The rules have changed since this game was played, and it cannot be played as it was."


class KeptRules(Struct, frozen=True):
    """Stored games must keep opening, so a new field needs a default."""

    game: str
    file: str
    """The designer's game among the copies, or nothing for a shipped one."""
    code: str
    rules: dict[str, Value]
    tables: dict[str, TableRows]


def _copy_files(seating: Seating, target: Path) -> str:
    """They lie as they did, each from the next. Returns the game's place among them."""
    game = seating.loaded
    own = game.sources
    files = {*own.files.values(), *game.data}
    files.update(file for stray in importer.strays(own) for file in stray.files.values())
    files = {
        file
        for file in files
        if file.anchor == own.lab.anchor
        and file.is_file()
        and (file.is_relative_to(own.lab) or not file.is_relative_to(SHIPPED / SIM))
    }
    top = Path(os.path.commonpath([own.lab, *files]))
    for file in files:
        (copy := target / file.relative_to(top)).parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(file, copy)
    return own.home.relative_to(top).as_posix()


def keep_rules(seating: Seating) -> str:
    """Returns their fingerprint. Games that have the same rules share one copy."""
    record, cell = seating.record, seating.cell
    home = seating.results.kept_rules(name := rules_of(record, cell))
    if not home.exists():
        home.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=home.parent, prefix=".") as scratch:
            draft, game = Path(scratch, name), record.game_of(cell.variant)
            file = _copy_files(seating, draft / FILES) if game.file else ""
            tables = record.components(cell.variant)
            write_json(draft / NOTE, KeptRules(game.name, file, game.own_code, cell.rules, tables))
            draft.rename(home)
    return name


def as_it_was_played(saved: SavedGame, record: Record, bots: list[str], folder: Folder) -> Seating:
    """With today's bots. `record` is the study as it is now."""
    home = folder.kept_rules(saved.rules).absolute()
    if not (saved.rules.isalnum() and (home / NOTE).is_file()):
        raise InputError(GONE)
    kept = read_json(home / NOTE, KeptRules)
    game = open_game(home / FILES / kept.file if kept.file else kept.game)
    if kept.file and game.code != kept.code:
        raise InputError(GONE)
    names = {table: f"{table}{EARLIER}" for table in kept.tables}
    own = game_record(game, Path(record.folder))
    variant = replace(
        record.variants[0],
        name=f"{saved.variant}{EARLIER}",
        tables=names,
        game=replace(own, board=record.game.board if own.name == record.game.name else ""),
    )
    rules = {switch.name: switch.default for switch in game.switches} | kept.rules
    cell: Cell = replace(
        record.cells[0], variant=variant.name, players=len(bots), rules=rules, bots=bots
    )
    tables = record.tables | {names[table]: rows for table, rows in kept.tables.items()}
    earlier = replace(record, variants=[*record.variants, variant], tables=tables)
    return Seating(earlier, cell, folder.root)
