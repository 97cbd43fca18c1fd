"""Runs code that may read files in its own folder, and follows what it opens."""

from __future__ import annotations

import os
import site
import sys
import threading
from collections.abc import Callable, Collection, Iterable, Iterator
from contextlib import chdir, contextmanager
from functools import cache, wraps
from pathlib import Path
from types import FrameType, FunctionType, ModuleType
from typing import Any

from evenhand.errors import GAME_PACKAGE, AuthorError
from evenhand.lab import PACKAGE
from evenhand.loading.essence import names_in
from evenhand.loading.readers import READING_CALL, readers
from evenhand.portable import relative

PACKAGE_FOLDERS = {"site-packages", "dist-packages"}
OPENING = {"open", "sqlite3.connect"}
CALLERS = (GAME_PACKAGE, "evenhand.")
SYSTEM = ("/dev", "/proc", "/sys")


def is_installed(file: str | Path) -> bool:
    homes = (sys.prefix, sys.base_prefix, site.getusersitepackages(), PACKAGE)
    return any(Path(file).is_relative_to(home) for home in homes)


class _Running(threading.local):
    """Another thread, such as one of Snakemake's, opens files of its own meanwhile."""

    reads: Reads | None = None


_running = _Running()


class Reads:
    """What the code of one game or bot opens. `known` are the files that it names."""

    def __init__(self, folder: Path, known: Collection[Path], texts: Collection[str]) -> None:
        self._readers = readers(texts)
        names = {name for text in texts for name in names_in(text)}
        if known or self._readers or any(map(READING_CALL.fullmatch, names)):
            _listen()
        self.folder, self._known = folder, set[Path]()
        self.know(known)
        self.at_import: set[Path] = set()
        self._read: list[Path] = []
        self._passed: set[Path] = set()
        """Those that it has written, and those that play has read already."""

    def know(self, files: Iterable[Path]) -> None:
        self._known.update(file.resolve() for file in files)

    def note(self, file: Path, is_read: bool, frame: FrameType | None) -> None:
        if not is_read:
            self._passed.add(file)
        elif file not in self._passed and _is_data(file, self.folder, frame):
            self._read.append(file)

    @contextmanager
    def importing(self) -> Iterator[None]:
        outer, _running.reads = _running.reads, self
        try:
            with chdir(self.folder):
                yield
        finally:
            _running.reads = outer
            self.at_import.update(self._read)
            self.know(self._read)
            self._read.clear()

    def calling(self, function: Callable[..., Any], name: str) -> Callable[..., Any]:
        if name not in self._readers:
            return function
        folder = str(self.folder)

        @wraps(function)
        def call(*arguments: object, **options: object) -> object:
            if (outer := _running.reads) is self:
                return function(*arguments, **options)
            _running.reads, before = self, os.getcwd()
            if before != folder:
                os.chdir(folder)
            try:
                result = function(*arguments, **options)
            finally:
                _running.reads = outer
                if before != folder:
                    os.chdir(before)
            if self._read:
                self._require_known()
            return result

        return call

    def _require_known(self) -> None:
        read, self._read = self._read, []
        for file in (file for file in read if file.resolve() not in self._known):
            name = relative(file, self.folder)
            raise AuthorError(
                f"the code reads {file} during play, but nowhere names it, so an edit to it would "
                f"go unnoticed. Put its path or its folder's in the code, as in: DATA = {name!r}"
            )
        self._passed.update(read)

    def follow_classes(self, module: ModuleType) -> None:
        """Evenhand calls the code by the methods that extend its own classes."""
        for kind in [value for value in vars(module).values() if isinstance(value, type)]:
            if any(base.__module__.startswith("evenhand.") for base in kind.__mro__):
                own = (base for base in kind.__mro__ if base.__module__.startswith(GAME_PACKAGE))
                for base in own:
                    self._follow_methods(base)

    def _follow_methods(self, kind: type) -> None:
        for name, method in list(vars(kind).items()):
            if isinstance(method, FunctionType) and method.__code__.co_filename != __file__:
                setattr(kind, name, self.calling(method, name))


def _is_data(file: Path, folder: Path, frame: FrameType | None) -> bool:
    """Not if a library reads it for itself, as it does its settings, its caches and its fonts."""
    if file.suffix in (".py", ".pyc") or not file.is_file() or is_installed(file):
        return False
    while frame and not str(frame.f_globals.get("__name__")).startswith(CALLERS):
        code = frame.f_code
        in_library = not PACKAGE_FOLDERS.isdisjoint(Path(code.co_filename).parts)
        if in_library and (code.co_name == "<module>" or not file.is_relative_to(folder)):
            return False
        frame = frame.f_back
    return not any(map(file.is_relative_to, SYSTEM))


def _hear(event: str, details: tuple[Any, ...]) -> None:
    if event in OPENING and _running.reads and isinstance(details[0], str | bytes | os.PathLike):
        is_read = event != "open" or not details[2] & (os.O_WRONLY | os.O_TRUNC | os.O_CREAT)
        file = Path(os.path.abspath(os.fsdecode(details[0])))
        _running.reads.note(file, is_read, sys._getframe(1))


@cache
def _listen() -> None:
    """Every `id()` is audited, so only code that may open a file pays for a hook."""
    sys.addaudithook(_hear)
