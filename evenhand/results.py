"""The results folder: where each thing lies in it, and what it holds now."""

from __future__ import annotations

import os
import re
import shutil
from dataclasses import dataclass
from itertools import count
from pathlib import Path
from typing import TypeVar

import msgspec
from filelock import BaseFileLock, FileLock, Timeout

from evenhand import __version__
from evenhand.errors import InputError, RunError
from evenhand.hashing import fingerprint
from evenhand.portable import patiently
from evenhand.record import Record

T = TypeVar("T")

FORMAT = 1
SCRATCH = "evenhand-"
"""Begins the name of all that is ours in `.work/`, which may hold a designer's files too."""


class Stamps(msgspec.Struct):
    """The fingerprints of what a study's findings and report were made from."""

    findings: str = ""
    report: str = ""


class Origin(msgspec.Struct, frozen=True):
    """A study's file. A shipped study has neither path.

    One path still holds when the results move with the study, and the other when they go alone.
    """

    relative: str = ""
    absolute: str = ""
    nodes: list[int] = []
    """The disk's numbers for the file and its folder, which a move keeps."""


class Contents(msgspec.Struct):
    """What `results.json` holds. Anything without a matching fingerprint is made again."""

    format: int = FORMAT
    version: str = __version__
    studies: dict[str, Stamps] = {}
    database: str = ""
    database_bytes: int = 0
    pages: dict[str, str] = {}
    """A digest of each page as it was written, by its path in the folder."""
    origins: dict[str, Origin] = {}


class _Format(msgspec.Struct):
    format: int


def write_json(path: Path, value: object) -> None:
    """The file is replaced whole, or not at all."""
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".{path.name}.{os.getpid()}")
    draft.write_bytes(msgspec.json.format(msgspec.json.encode(value), indent=1))
    patiently(lambda: draft.replace(path))


def read_json(path: Path, kind: type[T]) -> T:
    """For a file that running its study writes again."""
    try:
        return msgspec.json.decode(patiently(path.read_bytes), type=kind)
    except msgspec.DecodeError as error:
        raise InputError(
            f"is damaged ({error}). Delete it, and run its study again.", at=path
        ) from None


def file_name(study: str) -> str:
    """A study's name in a form that is safe in any path or pattern."""
    return f"{re.sub(r'[^A-Za-z0-9_]+', '_', study)[:60]}-{fingerprint(study)[:8]}"


def aside(path: Path) -> Path:
    """A free name beside it, for what must make way."""
    names = (f"{path.stem} (set aside{f' {n}' * (n > 1)}){path.suffix}" for n in count(1))
    return next(other for name in names if not os.path.lexists(other := path.with_name(name)))


def study_folder(record: Record, results: Path) -> Path:
    """Where the record's paths start from."""
    return Path(os.path.normpath(results.resolve() / record.folder))


@dataclass(frozen=True)
class Folder:
    """A results folder. A run drafts its output in a scratch folder of the same layout."""

    root: Path

    @property
    def database(self) -> Path:
        return self.root / "evenhand.duckdb"

    @property
    def index(self) -> Path:
        return self.root / "reports" / "index.html"

    @property
    def contents_file(self) -> Path:
        return self.root / "results.json"

    @property
    def scratch(self) -> Path:
        return self.root / ".work"

    @property
    def watch_note(self) -> Path:
        return self.scratch / f"{SCRATCH}watch.css"

    @property
    def log_file(self) -> Path:
        return self.root / "snakemake.log"

    @property
    def tuning(self) -> Path:
        return self.root / "tuning"

    @property
    def versions(self) -> Path:
        return self.root / "versions"

    def logs(self, key: str) -> Path:
        return self.root / "logs" / key

    def network(self, name: str) -> Path:
        return self.logs("networks") / f"{name}.npz"

    def saved_games(self, study: str) -> Path:
        """Those of `evenhand play`."""
        return self.logs("plays") / file_name(study)

    def kept_rules(self, fingerprint: str) -> Path:
        """Those that a saved game was played under."""
        return self.logs("rules") / fingerprint

    def record(self, study: str) -> Path:
        return self.logs("studies") / f"{file_name(study)}.json"

    def begun(self, study: str) -> Path:
        """The note of a run that has not ended."""
        return self.scratch / f"{SCRATCH}begun.{file_name(study)}.json"

    def record_files(self) -> list[Path]:
        return sorted(self.logs("studies").glob(f"[!.]*-{'[0-9a-f]' * 8}.json"))

    def name_of(self, path: Path) -> str:
        return path.relative_to(self.root).as_posix()

    def findings(self, study: str) -> Path:
        return self.root / "findings" / f"{file_name(study)}.parquet"

    def stories(self, study: str) -> Path:
        """The example games, told move by move."""
        return self.findings(study).with_suffix(".games.json.gz")

    def report(self, study: str) -> Path:
        return self.root / "reports" / f"{study}.html"

    def examples(self, study: str) -> Path:
        """The replays that a study's report links to."""
        return self.root / "reports" / "games" / file_name(study)

    def free_bytes(self) -> int:
        root = self.root.absolute()
        return shutil.disk_usage(next(path for path in (root, *root.parents) if path.exists())).free

    def contents(self) -> Contents:
        """Raises InputError if a newer release wrote the folder."""
        try:
            text = patiently(self.contents_file.read_bytes)
            found = msgspec.json.decode(text, type=_Format).format
            if found > FORMAT:
                raise InputError(
                    f"holds results of format {found}, and this Evenhand reads up to "
                    f"format {FORMAT}. Upgrade Evenhand, or choose another folder with --results.",
                    at=self.root,
                )
            return msgspec.json.decode(text, type=Contents)
        except (OSError, msgspec.DecodeError):
            return Contents()

    def check_format(self) -> None:
        self.contents()

    def records(self) -> dict[str, Record]:
        """Every study stored here."""
        records = (read_json(path, Record) for path in self.record_files())
        return {record.name: record for record in records}

    def lock(self) -> BaseFileLock:
        """Hold the folder until this process ends, however it ends."""
        try:
            self.scratch.mkdir(parents=True, exist_ok=True)
            lock = FileLock(
                (self.scratch / f"{SCRATCH}run.lock").resolve(), timeout=0, is_singleton=True
            )
            lock.acquire()
        except Timeout:
            raise RunError(
                f"Another run is using {self.root}. Wait for it to end, or choose another "
                "folder with --results."
            ) from None
        except OSError as error:
            raise InputError(
                f"cannot hold results ({error.strerror}). Choose another --results.", at=self.root
            ) from None
        return lock
