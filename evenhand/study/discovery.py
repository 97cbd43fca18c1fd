"""Finds the study files that a command line means."""

from __future__ import annotations

import re
from collections.abc import Sequence
from pathlib import Path

from evenhand.errors import InputError, quoted, suggestion
from evenhand.lab import CONFIG, OUTLINE
from evenhand.tables.document import LARGEST_STUDY
from evenhand.tables.text import read_text

SHIPPED = CONFIG / "studies"
SUFFIXES = (".yaml", ".yml")


def _yaml_files(folder: Path, pattern: str = "*") -> list[Path]:
    found = (path for path in folder.glob(pattern) if path.suffix.lower() in SUFFIXES)
    return sorted(
        path
        for path in found
        if path.is_file()
        and not path.name.startswith(".")
        and not path.name.endswith(f".{OUTLINE}")
        and not path.stem.endswith(".examples")
    )


def _looks_like_a_study(path: Path) -> bool:
    """A folder may hold other YAML. A study with a mistake in it must still count."""
    if "study" in path.stem.lower():
        return True
    try:
        text = read_text(path, LARGEST_STUDY).text
    except InputError:
        return False
    return bool(re.search(r"\b(games?|players|variants|lineups|sweep)\W? *:", text, re.IGNORECASE))


def studies_in(folder: Path) -> list[Path]:
    return [
        *filter(_looks_like_a_study, _yaml_files(folder)),
        *_yaml_files(folder / "studies"),
        *_yaml_files(folder / "config/studies"),
    ]


def shipped_studies() -> dict[str, Path]:
    return {file.stem: file for file in _yaml_files(SHIPPED, "**/*")}


def _named(name: str) -> list[Path]:
    path = Path(name)
    if path.is_file():
        return [path]
    if path.is_dir() and (inside := studies_in(path)):
        return inside
    known = shipped_studies() | {file.stem: file for file in studies_in(Path())}
    if name in known:
        return [known[name]]
    nearby = [str(file) for file in _yaml_files(path.parent)]
    raise InputError(f"there is no study {quoted(name)}. {suggestion(name, [*known, *nearby])}")


def find_studies(names: Sequence[str]) -> list[Path]:
    """With no names: the current folder's own studies, or else the shipped headline ones."""
    paths = [path for name in names for path in _named(name)]
    by_name: dict[str, Path] = {}
    for path in paths or studies_in(Path()) or _yaml_files(SHIPPED):
        other = by_name.setdefault(path.stem.casefold(), path)
        if not other.samefile(path):
            raise InputError(
                f"has the same name as the study {other}. Rename one of them.", at=path
            )
    return list(by_name.values())
