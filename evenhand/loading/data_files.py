"""Finds the files that a game's or a bot's code may read, from the names that it spells.

Watching it run would not do, since it may open a file only in a rare position. So a file counts
whenever the code might mean it.
"""

from __future__ import annotations

import ast
import glob
import os
import re
from collections.abc import Collection, Iterable, Iterator, Mapping
from contextlib import suppress
from fnmatch import fnmatchcase
from pathlib import Path

from evenhand.hashing import file_fingerprint
from evenhand.loading.essence import essences, names_in
from evenhand.loading.mentions import (
    ENDING,
    IMPORTING,
    LONGEST_NAME,
    NOT_DATA,
    PICTURES,
    climbs_in,
    files_within,
    listings_in,
    texts_in,
    writes,
    written_in,
)
from evenhand.loading.parse_cache import remembered
from evenhand.util.stamps import consult, per_version

# fmt: off
CANNOT_READ = {
    "__future__", "abc", "array", "bisect", "collections", "contextlib", "copy", "csv",
    "dataclasses", "datetime", "decimal", "enum", "evenhand", "fractions", "functools", "graphlib",
    "hashlib", "heapq", "itertools", "json", "librt", "math", "mypy_extensions", "numbers",
    "operator", "pprint", "random", "re", "statistics", "string", "struct", "sys", "textwrap",
    "time", "types", "typing", "typing_extensions", "unicodedata", "warnings",
}
"""Any other library may."""
READING = {"open", "eval", "exec", "__import__", "__builtins__"}
RESULTS = {
    "evenhand.duckdb", "evenhand.duckdb.wal", "findings", "logs", "reports", "results.json",
    "snakemake.log", "tuning",
}
# fmt: on
LOG = ".log"
"""Such a file counts only if the code spells its name, and writes no file."""
CELL = re.compile(r"[^\"',;:=|\t\r\n\[\]{}]+")
A_STUDY = re.compile(rb"^game *:", re.MULTILINE)
LARGEST_SEARCHED = 1_000_000
MOST_CLIMBS = 3


@remembered
def _may_open(code: str) -> bool:
    """An attribute called `open` is a row of cards, unless it is that of a library."""
    return any(getattr(node, "id", "") in READING for node in ast.walk(ast.parse(code)))


def may_read_files(texts: Mapping[str, str], libraries: Iterable[str]) -> bool:
    others = {name.partition(".")[0] for name in libraries} - CANNOT_READ
    return bool(others) or any(map(_may_open, texts.values()))


def _is_aside(path: Path) -> bool:
    """Whether a star passes it over: as an editor's, Python's or Evenhand's own."""
    if path.name[0] in ".~#" or path.name.endswith("~") or path.name == "__pycache__":
        return True
    if any(os.path.exists(path / mark) for mark in ("pyvenv.cfg", ".work")):
        return True
    if path.name in RESULTS and os.path.isdir(path.parent / ".work"):
        return True
    return path.suffix in (".yaml", ".yml") and bool(A_STUDY.search(_start(path)))


def _start(file: Path) -> bytes:
    with suppress(OSError), file.open("rb") as opened:
        return opened.read(LARGEST_SEARCHED)
    return b""


def _all_in(folder: Path, passed: Collection[str] = NOT_DATA) -> Iterator[Path]:
    for name in sorted(glob.glob("*", root_dir=folder)):
        if not _is_aside(path := folder / name):
            if path.is_dir() and not path.is_symlink():
                yield from _all_in(path, passed)
            elif path.is_file() and path.suffix.lower() not in passed:
                yield path


def files_meant(text: str, folder: Path) -> Iterator[Path]:
    """Those that a library would read if it were handed this path, pattern or query."""
    for name in (name for name in {text, *files_within(text)} if re.search(r"\w", name)):
        pattern = os.path.expanduser(name).replace("[", "[[]")
        for found in glob.glob(pattern, root_dir=folder, recursive=True):
            path = Path(os.path.normpath(folder / found))
            if not (folder.is_relative_to(path) or _is_aside(path) or path.suffix in NOT_DATA):
                yield from _all_in(path) if path.is_dir() else [path]


@per_version
def _names_within(file: Path) -> list[str]:
    """A table or a data file may name further files."""
    data = _start(file)
    cells = CELL.findall("" if b"\0" in data else data.decode(errors="replace"))
    names = {cell.strip().replace("\\", "/") for cell in cells if len(cell) < LONGEST_NAME}
    return [name for name in names if ENDING.search(name) and Path(name).suffix not in NOT_DATA]


class _Search:
    def __init__(self, homes: Collection[Path], climbs: int, lists: bool) -> None:
        self.passed = NOT_DATA - PICTURES if lists else NOT_DATA
        """A deck may be made from the names of its pictures."""
        self.homes = list(homes)
        self.above = [folder for home in homes for folder in home.parents[:climbs]]
        self.named: list[Path] = []
        """The folders that the code names."""
        self.found: set[Path] = set()

    def places(self, text: str) -> Iterator[Path]:
        for folder in [*self.homes, *self.above, *self.named]:
            yield Path(os.path.normpath(folder / os.path.expanduser(text)))

    def find_folders(self, texts: Collection[str]) -> None:
        """One that lies with the code, or whose path is spelt out, counts whole."""
        starts = (re.sub(r"[^/]*[*?].*", "", text) for text in texts)
        names = [name for name in dict.fromkeys(starts) if re.search(r"\w", name)]
        known = None
        while known != len(self.named):  # One may lie within another.
            known = len(self.named)
            for name in names:
                for path in [path for path in self.places(name) if path not in self.named]:
                    self.add_folder(path, is_spelt_out="/" in name.strip("/"))

    def add_folder(self, path: Path, is_spelt_out: bool) -> None:
        is_above = any(home.is_relative_to(path) for home in self.homes)
        if os.path.isdir(path) and not is_above and not _is_aside(path):
            self.named.append(path)
            if is_spelt_out or any(map(path.is_relative_to, self.homes)):
                self.found.update(_all_in(path, self.passed))

    def find_file(self, name: str) -> None:
        self.found.update(filter(os.path.isfile, self.places(name)))

    def find_pattern(self, pattern: str) -> None:
        """A bare ending is not looked for above the code, where anything may lie."""
        above = self.above if re.search(r"\w", ENDING.sub("", pattern)) else []
        pattern = os.path.expanduser(pattern).replace("[", "[[]")
        for folder in [*self.homes, *above, *self.named]:
            for name in glob.glob(pattern, root_dir=folder, recursive=True):
                path = Path(os.path.normpath(folder / name))
                if path.is_file() and not _is_aside(path) and not self.lies_aside(path, folder):
                    self.found.add(path)

    @staticmethod
    def lies_aside(file: Path, folder: Path) -> bool:
        return any(_is_aside(p) for p in file.parents if p != folder and p.is_relative_to(folder))

    def follow_names(self) -> None:
        folders = (folder for home in self.homes for folder in (home, home / "components"))
        waiting = self.found.union(*(folder.glob("*.csv") for folder in folders))
        while waiting:
            known = set(self.found)
            for file in waiting:
                for name in _names_within(file):
                    self.find_file(name)
                    self.find_file(str(file.parent / name))
            waiting = self.found - known


def data_files(code: Mapping[Path, str], lab: Path, modules: Iterable[str]) -> list[Path]:
    """`code` has the text of each of its files, and `modules` are those that it finds elsewhere."""
    texts = {text for own in code.values() for text in texts_in(own)}
    names = {name for own in code.values() for name in names_in(own)}
    homes = dict.fromkeys([*(file.parent for file in code), lab])
    listings = [is_named for own in code.values() for is_named in listings_in(own)]
    search = _Search(homes, min(max(map(climbs_in, code.values())), MOST_CLIMBS), bool(listings))
    search.find_folders(sorted(texts))
    for module in [*modules, *(texts if names & IMPORTING else ())]:
        search.find_file(f"{module.replace('.', '/')}.py")
    for text in texts:
        search.find_file(text)
        if (ending := ENDING.search(text)) and ending[0] != LOG:
            consult(next(iter(homes)) / text)  # It may be missing, and then be put there.
            if ending[0] == text or re.search("[*?]", text):
                is_deep = "rglob" in names or "walk" in names
                search.find_pattern(f"{'**/' if is_deep else ''}*{text}".replace("**.", "*."))
            elif re.match(r"[_-]", text):
                search.find_pattern(f"*{text}")
    if not all(listings):
        search.found.update(file for home in homes for file in _all_in(home))
    search.follow_names()
    read = {text.rpartition("/")[2] for text in texts}
    written = {name for own in code.values() for name in written_in(own)} - read
    logs = () if any(map(writes, code.values())) else read
    found = {file for file in search.found - code.keys() if file.suffix != LOG or file.name in logs}
    return sorted(file for file in found if not any(fnmatchcase(file.name, x) for x in written))


@per_version
def _digest(file: Path) -> str:
    try:
        if file.suffix == ".py":
            with suppress(SyntaxError, ValueError):
                return essences({"": file.read_text("utf-8")})[""]
        return file_fingerprint(file)
    except OSError:
        return ""


def digests(files: Iterable[Path]) -> list[tuple[str, str]]:
    """Each file's name, with a fingerprint of what it holds. Moving them all changes nothing."""
    found = []
    for file in sorted(files, key=lambda file: (file.name, file)):
        consult(file)
        found.append((file.name, _digest(file)))
    return found
