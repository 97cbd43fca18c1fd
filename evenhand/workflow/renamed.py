"""Finds a study's saved games, those that were played before it was renamed among them."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from evenhand.errors import InputError
from evenhand.record import Record
from evenhand.results import Folder, Origin, file_name, read_json, write_json
from evenhand.study.discovery import shipped_studies, studies_in
from evenhand.study.saved_games import read_saved, saved_files, why_no_playtest
from evenhand.words import counted
from evenhand.workflow.origins import files_at, origin_of

ORIGIN = "origin.json"


class Homes(NamedTuple):
    folders: list[Path]
    """The study's own comes first."""
    remarks: list[str]


def note_origin(folder: Folder, study: Path) -> None:
    """A study may be played before it is ever run."""
    write_json(folder.saved_games(study.stem) / ORIGIN, origin_of(study, folder))


def _orphans(folder: Folder, study: Path) -> Iterator[Path]:
    """The folders of saved games whose study's file has gone."""
    own = folder.saved_games(study.stem)
    homes = [home for home in sorted(own.parent.glob("*")) if home != own and saved_files(home)]
    if not homes:
        return
    ran = {file_name(name): origin for name, origin in folder.contents().origins.items()}
    beside = [*studies_in(study.parent), *study.parent.glob("*.py")]
    for home in homes:
        is_noted = (home / ORIGIN).is_file()
        origin = read_json(home / ORIGIN, Origin) if is_noted else ran.get(home.name)
        others = beside if origin else [*beside, *shipped_studies().values()]
        if origin and (not origin.absolute or files_at(folder, origin)):
            continue
        if home.name not in (file_name(file.stem) for file in others):
            yield home


def _is_of_the_game(home: Path, record: Record, folder: Folder) -> bool:
    names = {game.name for game in record.all_games}
    for file in saved_files(home).values():
        with suppress(InputError):
            saved = read_saved(file)
            saved.helped = False
            if saved.game in names or not why_no_playtest(saved, record, folder):
                return True
    return False


def homes_of_saved_games(record: Record, study: Path, folder: Folder) -> Homes:
    """Nothing is moved, so if the other study's file comes back, its games go back to it."""
    homes = Homes([folder.saved_games(record.name)], [])
    for home in _orphans(folder, study):
        games = f"{counted(len(saved_files(home)), 'saved game')} in {folder.name_of(home)}"
        if _is_of_the_game(home, record, folder):
            homes.folders.append(home)
            homes.remarks.append(f"Took in {games}, whose study was renamed or has gone.")
        else:
            homes.remarks.append(
                f"Left out {games}, whose study was renamed or has gone, and had another game. "
                "To use them, give that study and its game their old names."
            )
    return homes
