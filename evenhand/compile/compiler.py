"""Compiles the engine with mypyc: `python -m evenhand.sim.compiler [GAME...]`."""

from __future__ import annotations

import os
import re
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path

from evenhand.compile import builds
from evenhand.compile.builds import CORE, SIM, SUFFIX
from evenhand.compile.toolchain import (
    CompileError,
    cannot_build,
    forget_failures,
    remembered,
    require_compiler,
    writable_root,
)

# Declarations and checks run before play, so compiling them would only lengthen the build.
# Designers' classes extend those of `authoring` and `guest` in every way that Python allows.
LEFT_INTERPRETED = frozenset({
    "__init__", "box", "cells", "checks", "errors", "narration", "roster", "switches",
    "tables", "vocabulary", "weights", "authoring", "guest", "loading", "pieces", "sets",
    "watchdog",
})  # fmt: skip
SLOW = "The engine is running slowly, as plain Python"


def _package(unit: str) -> str:
    return "evenhand.sim.core" if unit == CORE else f"evenhand.sim.games.{unit}"


def group(unit: str) -> str:
    """The unit, as `evenhand.sim.native` is told of it."""
    files = [path for path in builds.sources(unit) if path.stem not in LEFT_INTERPRETED]
    return f"{_package(unit)}=" + ",".join(str(path.relative_to(SIM.parents[1])) for path in files)


@contextmanager
def workshop(name: str) -> Iterator[Path]:
    """A folder with a copy of the engine. What is left in its `done` becomes the build `name`,
    in place of that unit's builds from older sources."""
    require_compiler()
    target = writable_root() / name
    with tempfile.TemporaryDirectory(dir=target.parent, prefix=".building-") as folder:
        work = Path(folder)
        shutil.copytree(
            SIM, work / "evenhand/sim", ignore=shutil.ignore_patterns("_compiled", "*.pyc")
        )
        (work / "evenhand/__init__.py").touch()
        yield work
        try:
            (work / "done").rename(target)
        except OSError:
            if not target.is_dir():  # Otherwise another process has just built the same thing.
                raise
    for old in target.parent.glob(f"{name.rpartition('-')[0]}-*"):
        if old != target:
            shutil.rmtree(old, ignore_errors=True)


def run_mypyc(work: Path, prefix: str, groups: Iterable[str]) -> None:
    """Build the modules whose names begin with `prefix`, into the folder `lib`."""
    command = [sys.executable, "-m", "evenhand.sim.native", prefix, *groups]
    done = subprocess.run(command, cwd=work, capture_output=True, text=True, check=False)
    if done.returncode:
        raise CompileError(f"mypyc failed:\n{(done.stdout + done.stderr).strip()[-3000:]}")


def compile_unit(unit: str) -> None:
    with workshop(builds.build_name(unit)) as work:
        prefix = "evenhand.sim." if unit == CORE else f"{_package(unit)}."
        try:
            run_mypyc(work, prefix, map(group, dict.fromkeys([CORE, unit])))
        except CompileError as error:
            # The compiler's own failure. One that was stopped by a signal is no verdict on it.
            if re.search(r"(exit code|exit status) \d", str(error)):
                raise remembered(cannot_build(str(error))) from None
            raise
        (work / "done").mkdir()
        for file in list((work / "lib").rglob(f"*{SUFFIX}")):
            file.rename(work / "done" / ".".join(file.relative_to(work / "lib").parts))


def missing_units(games: Iterable[str]) -> list[str]:
    units = [] if builds.interpreting() else dict.fromkeys([CORE, *games])
    return [unit for unit in units if builds.find_build(builds.build_name(unit)) is None]


def compile_if_needed(games: Iterable[str], say: Callable[[str], None]) -> None:
    """Build the units side by side."""
    if units := missing_units(games):
        try:
            require_compiler()
            say("Compiling the engine, this once.")
            with ThreadPoolExecutor(os.cpu_count()) as pool:
                list(pool.map(compile_unit, units))
        except CompileError as error:
            say(f"{SLOW}: {error}")


if __name__ == "__main__":
    forget_failures()
    compile_if_needed(sys.argv[1:] or builds.game_names(), print)
