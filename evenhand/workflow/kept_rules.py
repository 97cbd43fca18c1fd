"""Keeps a copy of the rules that a game was played under, so that no edit can change that game."""

from __future__ import annotations

import ast
import os
import shutil
import tempfile
from collections.abc import Collection, Sequence
from contextlib import suppress
from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

from evenhand.engine import Value
from evenhand.errors import InputError
from evenhand.games import LoadedGame, open_game
from evenhand.lab import SHIPPED, SIM
from evenhand.loading import importer
from evenhand.loading.sources import Sources, read_source
from evenhand.portable import relative
from evenhand.record import Cell, Record
from evenhand.results import Folder, read_json, study_folder, write_json
from evenhand.study.code import game_in, game_record
from evenhand.study.saved_games import SavedGame, has_the_rules, read_saved, rules_of, saved_files
from evenhand.tables.differences import TableRows
from evenhand.workflow.seating import Seating, any_cell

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


def _spell_from_its_folder(copy: Path, folder: Path, data: Collection[Path]) -> None:
    """A full path would lead from the copy of the code to the data as it is now."""
    source, is_changed = ast.parse(read_source(copy)), False
    for node in ast.walk(source):
        if isinstance(node, ast.Constant) and isinstance(text := node.value, str):
            start, end = os.path.split(os.path.expanduser(text))
            is_full = os.path.isabs(start) and bool(Path(start, end).name)
            if is_full and any(file.is_relative_to(Path(start).resolve()) for file in data):
                node.value, is_changed = f"{relative(Path(start).resolve(), folder)}/{end}", True
    if is_changed:
        copy.write_text(ast.unparse(source), "utf-8")


def _copy_files(game: LoadedGame, target: Path) -> Path:
    """They lie as they did, each from the next. Returns the game among them."""
    own = game.sources
    code = {file for sources in (own, *importer.strays(own)) for file in sources.files.values()}
    files = {
        file
        for file in code | game.data
        if file.anchor == own.lab.anchor
        and file.is_file()
        and (file.is_relative_to(own.lab) or not file.is_relative_to(SHIPPED / SIM))
    }
    top = Path(os.path.commonpath([own.lab, *files]))
    for file in files:
        (copy := target / file.relative_to(top)).parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(file, copy)
        if file in code:
            _spell_from_its_folder(copy, own.folder, files - code)
    return target / own.home.relative_to(top)


def keep_rules(seating: Seating) -> str:
    """Returns their fingerprint. Games that have the same rules share one copy."""
    name = rules_of(seating.record, seating.cell)
    _keep(seating.record, seating.cell, seating.results, name)
    return name


def _keep(record: Record, cell: Cell, folder: Folder, name: str) -> None:
    if (home := folder.kept_rules(name)).exists():
        return
    home.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=home.parent, prefix=".") as scratch:
        draft, game = Path(scratch, name).absolute(), record.game_of(cell.variant)
        file, code = "", game.own_code
        if game.file:
            loaded = game_in(record, cell.variant, study_folder(record, folder.root))
            copy = _copy_files(loaded, draft / FILES)
            file = copy.relative_to(draft / FILES).as_posix()
            with suppress(InputError):
                code = importer.code_of(Sources(copy))
        tables = record.components(cell.variant)
        write_json(draft / NOTE, KeptRules(game.name, file, code, cell.rules, tables))
        draft.rename(home)


def keep_first_rules(record: Record, folder: Folder, homes: Sequence[Path]) -> None:
    """Of the games that were saved with no copy, while the study still has their rules."""
    for file in saved_files(*homes).values():
        with suppress(InputError):
            saved = read_saved(file)
            if not (saved.game or folder.kept_rules(saved.rules).exists()):
                cell = any_cell(record, saved.variant, len(saved.seats), folder.root)
                if has_the_rules(saved, record, cell, folder):
                    _keep(record, cell, folder, saved.rules)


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
