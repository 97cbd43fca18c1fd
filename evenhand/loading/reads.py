"""Runs code that may read files in its own folder, and follows what it opens."""

from __future__ import annotations

import os
import site
import sys
import threading
from collections.abc import Callable, Collection, Iterable, Iterator
from contextlib import chdir, contextmanager, suppress
from functools import cache, lru_cache, wraps
from pathlib import Path, PurePath
from types import FrameType, FunctionType, ModuleType
from typing import Any

from evenhand.errors import GAME_PACKAGE, AuthorError
from evenhand.lab import PACKAGE
from evenhand.loading.data_files import LOG, files_meant
from evenhand.loading.essence import names_in
from evenhand.loading.readers import READING_CALL, readers
from evenhand.portable import relative

PACKAGE_FOLDERS = {"site-packages", "dist-packages"}
OPENING = {"open", "sqlite3.connect"}
CALLERS = (GAME_PACKAGE, "evenhand.")
SYSTEM = ("/dev", "/proc", "/sys")
TEXTS_REMEMBERED = 10_000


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
        self.opened_at_import: set[Path] = set()
        self.at_import: set[Path] = set()
        """Also those that it handed to a library."""
        self._read: list[Path] = []
        self._handed: list[Path] = []
        self._look_up = lru_cache(TEXTS_REMEMBERED)(self._note_handed)
        self._passed: set[Path] = set()
        """Those that it has written, and those that play has read already."""

    def know(self, files: Iterable[Path]) -> None:
        self._known.update(file.resolve() for file in files)

    def note(self, file: Path, is_read: bool, frame: FrameType | None) -> None:
        if not is_read:
            self._passed.add(file)
        elif file not in self._passed and _is_data(file, self.folder, frame):
            self._read.append(file)

    def witness(self, value: Any) -> Any:
        """Notes the files that a library may read when it is handed the value, and returns that."""
        if isinstance(value, str | PurePath):
            self._look_up(str(value))
        elif type(value) in (list, tuple) and value and isinstance(value[0], str | PurePath):
            for part in value:
                self.witness(part)
        return value

    def _note_handed(self, text: str) -> None:
        with suppress(OSError, ValueError):
            files = (file for file in files_meant(text, self.folder) if file not in self._passed)
            self._handed += [file for file in files if _is_data(file, self.folder, None)]

    @contextmanager
    def importing(self) -> Iterator[None]:
        outer, _running.reads = _running.reads, self
        try:
            with chdir(self.folder):
                yield
        finally:
            _running.reads = outer
            self.opened_at_import.update(self._read)
            self.at_import.update(read := self._take_read())
            self.know(read)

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
            if self._read or self._handed:
                self.require_known()
            return result

        return call

    def _take_read(self) -> list[Path]:
        """It may have handed over a file to be written."""
        read = [*self._read, *(file for file in self._handed if file not in self._passed)]
        self._read, self._handed = [], []
        return read

    def require_known(self) -> None:
        read = self._take_read()
        for file in (file for file in read if file.resolve() not in self._known):
            name = relative(file, self.folder)
            self._look_up.cache_clear()
            if file.suffix == LOG:
                raise AuthorError(
                    f"the code reads {file} during play, but its ending marks it as a trace, so "
                    "an edit to it would go unnoticed. Give it another ending, such as .txt."
                )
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
