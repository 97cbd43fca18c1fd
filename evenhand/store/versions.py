"""The history of a study: each version's date, edits, scorecard and card sheet."""

from __future__ import annotations

import gzip
import zlib
from pathlib import Path

import msgspec
from msgspec import Struct

from evenhand.errors import InputError
from evenhand.footer import ScoreRow, WorthRow
from evenhand.results import Folder, file_name

ENDING = ".json.gz"


class Version(Struct, frozen=True, kw_only=True):
    """Stored versions must keep opening, so a new field needs a default."""

    number: int
    date: str
    name: str
    edits: list[str]
    """Since the version before."""
    games: int
    """In its largest cell."""
    variant: str
    """The one that its report is about."""
    question: str
    headline: str
    scorecard: list[ScoreRow]
    worth: list[WorthRow]
    units: dict[str, tuple[str, bool]]
    """For each metric: its unit, and whether it is a difference."""

    @property
    def title(self) -> str:
        return f"version {self.number}" + (f" ({self.name})" if self.name else "")


def _home(folder: Folder, study: str) -> Path:
    return folder.versions / file_name(study)


def version_files(folder: Folder, study: str) -> dict[int, Path]:
    """By number, from the first."""
    stems = {
        file.name.removesuffix(ENDING): file for file in _home(folder, study).glob(f"*{ENDING}")
    }
    return dict(sorted((int(stem), file) for stem, file in stems.items() if stem.isdecimal()))


def read_version(file: Path) -> Version:
    try:
        return msgspec.json.decode(gzip.decompress(file.read_bytes()), type=Version)
    except (EOFError, gzip.BadGzipFile, zlib.error, msgspec.DecodeError):
        raise InputError(
            "is damaged. Restore it, or delete it to go on without.", at=file
        ) from None


def read_versions(study: str, *folders: Folder, most: int = 0) -> list[Version]:
    """All, or the latest so many. A later folder's take the place of an earlier one's."""
    files = {n: file for folder in folders for n, file in version_files(folder, study).items()}
    return [read_version(files[number]) for number in sorted(files)[-most:]]


def write_version(folder: Folder, study: str, version: Version) -> None:
    file = _home(folder, study) / f"{version.number}{ENDING}"
    file.parent.mkdir(parents=True, exist_ok=True)
    file.write_bytes(gzip.compress(msgspec.json.encode(version), mtime=0))
