"""Builds the engine, or a game, with mypyc."""

from __future__ import annotations

import json
import re
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from evenhand import builds
from evenhand.builds import LINES, SUFFIX
from evenhand.compile.toolchain import (
    CompileError,
    cannot_build,
    remembered,
    require_compiler,
    writable_root,
)
from evenhand.lab import PACKAGE

SLOW = "The engine is running slowly, as plain Python"
MOST_BUILDS = 60
# What mypy is to make of `from evenhand import ...`, without reading the whole library.
EXPORTS = """
from evenhand.bots.guest import Action as Action, Bot as Bot, View as View
from evenhand.engine import Column as Column, Switch as Switch, Table as Table
from evenhand.onefile.markers import CardText as CardText, Factions as Factions, Hidden as Hidden
from evenhand.onefile.markers import Public as Public, Sealed as Sealed, Teams as Teams
from evenhand.onefile.pieces import Component as Component
from typing import Any
AreaMap: Any; HexGrid: Any; SquareGrid: Any; Track: Any
"""


class Module(NamedTuple):
    """A module of a game, as it is given to mypyc."""

    text: str
    is_package: bool = False
    is_compiled: bool = True
    origin: Path | None = None
    lines: Mapping[int, int] = {}
    """The line of its origin for each of its own."""


def _file(module: str, is_package: bool = False) -> str:
    return module.replace(".", "/") + ("/__init__.py" if is_package else ".py")


@contextmanager
def _workshop(name: str) -> Iterator[Path]:
    """A folder with a copy of the library. What is left in its `done` becomes the build `name`."""
    require_compiler()
    target = writable_root() / name
    with tempfile.TemporaryDirectory(dir=target.parent, prefix=".building-") as folder:
        work, ignored = Path(folder), shutil.ignore_patterns("_compiled", "shipped", "*.pyc")
        shutil.copytree(PACKAGE, work / "evenhand", ignore=ignored)
        (work / "evenhand/__init__.py").write_text(EXPORTS, "utf-8")
        yield work
        try:
            (work / "done").rename(target)
        except OSError:
            if not target.is_dir():  # Otherwise another process has just built the same thing.
                raise
    kept = [path for kind in ("engine", "game") for path in target.parent.glob(f"{kind}-*")]
    for old in sorted(kept, key=lambda path: path.stat().st_mtime)[:-MOST_BUILDS]:
        shutil.rmtree(old, ignore_errors=True)


def _run_mypyc(work: Path, is_whole: bool, *groups: str) -> None:
    """Build the last group, or with none the engine, into `done`."""
    engine = "evenhand=" + ",".join(map(_file, builds.engine_modules(is_whole)))
    command = [sys.executable, "-P", "-m", "evenhand.compile.native", engine, *groups]
    done = subprocess.run(command, cwd=work, capture_output=True, text=True, check=False)
    if done.returncode:
        said = f"mypyc failed:\n{(done.stdout + done.stderr).strip()[-3000:]}"
        # The C compiler's own failure. One that was stopped by a signal is no verdict on it.
        is_compilers = not groups and re.search(r"(exit code|exit status) \d", said)
        raise remembered(cannot_build(said)) if is_compilers else CompileError(said)
    (work / "done").mkdir()
    for file in list((work / "lib").rglob(f"*{SUFFIX}")):
        file.rename(work / "done" / ".".join(file.relative_to(work / "lib").parts))


def compile_engine(is_whole: bool = True) -> None:
    with _workshop(builds.engine_name(is_whole)) as work:
        _run_mypyc(work, is_whole)


@contextmanager
def compiled_game(package: str, modules: Mapping[str, Module], is_whole: bool) -> Iterator[Path]:
    """Gives the new build to try out, and keeps it unless that raises."""
    native = package + builds.NATIVE
    files = {name: _file(f"{native}.{name}", one.is_package) for name, one in modules.items()}
    with _workshop(builds.game_name(package, builds.engine_name(is_whole))) as work:
        for name, file in files.items():
            (work / file).parent.mkdir(parents=True, exist_ok=True)
            for folder in Path(file).parents[:-1]:
                (work / folder / "__init__.py").touch()
            (work / file).write_text(modules[name].text, "utf-8")
        try:
            _run_mypyc(
                work,
                is_whole,
                f"{native}=" + ",".join(files[n] for n in files if modules[n].is_compiled),
            )
        except CompileError as error:
            origins = {files[name]: module for name, module in modules.items() if module.origin}

            def in_origin(place: re.Match[str]) -> str:
                one = origins.get(place[1])
                return f"{one.origin}:{one.lines.get(int(place[2]), '')}" if one else place[0]

            told = re.sub(rf"({native}/\S+\.py):(\d+)", in_origin, str(error))
            raise CompileError(told.replace(f"{native}.", "")) from None
        lines = {name: list(one.lines.items()) for name, one in modules.items() if one.origin}
        (work / "done" / LINES).write_text(json.dumps(lines), "utf-8")
        yield work / "done"
