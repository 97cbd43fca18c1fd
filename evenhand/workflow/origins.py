"""Remembers which file each study came from, so that another of its name never takes its place."""

from __future__ import annotations

import os
import unicodedata
from collections.abc import Mapping
from pathlib import Path

import msgspec

from evenhand.errors import InputError
from evenhand.portable import for_shell, relative
from evenhand.record import Record
from evenhand.results import SCRATCH, Folder, Origin, read_json, study_folder
from evenhand.study.discovery import SHIPPED, studies_in


class Begun(msgspec.Struct, frozen=True):
    """A study as a run began it. Until that run ends, this alone lays claim to its games."""

    record: Record
    origin: Origin


def unfinished(folder: Folder) -> dict[str, Begun]:
    notes = (read_json(path, Begun) for path in folder.scratch.glob(f"{SCRATCH}begun.*.json"))
    return {begun.record.name: begun for begun in notes}


def origin_of(path: Path, folder: Folder) -> Origin:
    file = path.parent.resolve() / path.name
    if file.is_relative_to(SHIPPED.resolve()):
        return Origin()
    nodes = [file.stat().st_ino, file.parent.stat().st_ino]
    return Origin(relative(file, folder.root.resolve()), str(file), nodes)


def files_at(folder: Folder, origin: Origin) -> list[Path]:
    places = (os.path.normpath(folder.root.resolve() / origin.relative), origin.absolute)
    return [Path(place) for place in places if os.path.isfile(place)]


def is_known_place(folder: Folder, old: Origin | None, new: Origin) -> bool:
    if old is None or not (old.absolute and new.absolute):
        return old is not None and old.absolute == new.absolute
    return any(file.samefile(new.absolute) for file in files_at(folder, old))


def _is_same_study(
    folder: Folder, old: Origin | None, had: Record, new: Origin, has: Record
) -> bool:
    same_game = had.game.name == has.game.name
    if old and is_known_place(folder, old, new):
        first = Path(old.absolute)  # The results may have been carried to another study's folder.
        return same_game or not first.is_file() or first.samefile(new.absolute)
    if old and (not old.absolute or files_at(folder, old)):
        return False
    shared_variants = {one.name for one in had.variants} & {one.name for one in has.variants}
    looks_alike = had.title == has.title and bool(shared_variants)
    if old:  # The file has gone from its place.
        has_every_game = {cell.key for cell in had.cells} <= {cell.key for cell in has.cells}
        return has_every_game or bool(same_game and looks_alike and {*old.nodes} & {*new.nodes})
    # Its place was never noted. It may have been beside its code, or else beside the results.
    home = study_folder(had, folder.root) if had.has_own_code else folder.root.resolve().parent
    there = [file for file in studies_in(home) if file.stem == had.name]
    is_there = new.absolute and any(file.samefile(new.absolute) for file in there)
    return same_game and bool(is_there or (looks_alike and not there))


def _folded(name: str) -> str:
    return unicodedata.normalize("NFC", name).casefold()


def require_own_names(
    folder: Folder, paths: Mapping[str, str], drafts: Mapping[str, Record]
) -> None:
    """Raises InputError if a study would replace another. Some disks ignore a name's case."""
    begun = unfinished(folder)
    origins = folder.contents().origins | {name: one.origin for name, one in begun.items()}
    held = folder.records() | {name: one.record for name, one in begun.items()}
    for name, draft in drafts.items():
        other = name if name in held else next((n for n in held if _folded(n) == _folded(name)), "")
        old, new = origins.get(other), origin_of(Path(paths[name]), folder)
        if not other or (other == name and _is_same_study(folder, old, held[name], new, draft)):
            continue
        source = f", from {old.absolute or 'the shipped studies'}" if old else ""
        elsewhere = Path(paths[name]).parent if new.absolute else Path()
        elsewhere /= (
            "results" if (elsewhere / "results").resolve() != folder.root.resolve() else "new"
        )
        raise InputError(
            f"{paths[name]}: {folder.root} already holds another study called '{other}' "
            f"({held[other].title}{source}). Nothing was changed.\n"
            f"To keep both, rename this file, or add --results {for_shell(elsewhere)}\n"
            "To replace the other, first run: "
            f"evenhand drop {for_shell(other)} --results {for_shell(folder.root)}"
        )
