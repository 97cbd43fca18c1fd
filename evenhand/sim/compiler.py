"""Compiles the engine with mypyc: `python -m evenhand.sim.compiler [GAME...]`."""

from __future__ import annotations

import os
import shutil
import subprocess
import sys
import sysconfig
import tempfile
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from evenhand.sim import builds
from evenhand.sim.builds import CORE, SIM, SUFFIX

# Declarations and checks run before play, so compiling them would only lengthen the build.
LEFT_INTERPRETED = frozenset({
    "__init__", "box", "errors", "narration", "roster", "sheets", "switches",
    "tables", "vocabulary", "weights", "authoring", "guest", "loading", "pieces",
})  # fmt: skip

SLOW = "The engine is running slowly, as plain Python"


class CompileError(Exception):
    """The engine could not be compiled here. It still runs, interpreted."""


def _package(unit: str) -> str:
    return "evenhand.sim.core" if unit == CORE else f"evenhand.sim.games.{unit}"


def _group(unit: str) -> str:
    files = [path for path in builds.sources(unit) if path.stem not in LEFT_INTERPRETED]
    return f"{_package(unit)}=" + ",".join(str(path.relative_to(SIM.parents[1])) for path in files)


def _writable_root() -> Path:
    for root in builds.build_roots():
        try:
            root.mkdir(parents=True, exist_ok=True)
        except OSError:
            continue
        if os.access(root, os.W_OK):
            return root
    raise CompileError("there is no folder to keep the compiled engine in")


def _run_mypyc(unit: str, work: Path) -> list[Path]:
    shutil.copytree(SIM, work / "evenhand/sim", ignore=shutil.ignore_patterns("_compiled", "*.pyc"))
    (work / "evenhand/__init__.py").touch()
    groups = [_group(name) for name in dict.fromkeys([CORE, unit])]
    prefix = "evenhand.sim." if unit == CORE else f"{_package(unit)}."
    command = [sys.executable, "-m", "evenhand.sim.native", prefix, *groups]
    done = subprocess.run(command, cwd=work, capture_output=True, text=True, check=False)
    if done.returncode:
        raise CompileError(f"mypyc failed on {unit}:\n{(done.stdout + done.stderr)[-3000:]}")
    return list((work / "lib").rglob(f"*{SUFFIX}"))


def compile_unit(unit: str, root: Path) -> None:
    """Build one unit under `root`, in place of its builds from older sources."""
    target = root / builds.build_name(unit)
    with tempfile.TemporaryDirectory(dir=root, prefix=".building-") as folder:
        work = Path(folder)
        (work / "done").mkdir()
        for file in _run_mypyc(unit, work):
            file.rename(work / "done" / ".".join(file.relative_to(work / "lib").parts))
        try:
            (work / "done").rename(target)
        except OSError:
            if not target.is_dir():  # Otherwise another process has just built the same thing.
                raise
    for old in root.glob(f"{unit}-{sys.implementation.cache_tag}-*"):
        if old != target:
            shutil.rmtree(old, ignore_errors=True)


def missing_units(games: Iterable[str]) -> list[str]:
    return [unit for unit in dict.fromkeys([CORE, *games]) if builds.find_build(unit) is None]


def require_c_compiler() -> None:
    command = os.environ.get("CC") or sysconfig.get_config_var("CC") or "cc"
    if shutil.which(command.split()[0]) is None:
        raise CompileError(f"there is no C compiler ({command.split()[0]} was not found)")


def compile_units(units: list[str], root: Path | None = None) -> None:
    """Build the units side by side."""
    if not units:
        return
    require_c_compiler()
    folder = root or _writable_root()
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        list(pool.map(lambda unit: compile_unit(unit, folder), units))


def compile_if_needed(games: Iterable[str], say: Callable[[str], None]) -> None:
    if not builds.interpreting() and (units := missing_units(games)):
        say("Compiling the engine, this once.")
        try:
            compile_units(units)
        except CompileError as error:
            say(f"{SLOW}: {error}")


if __name__ == "__main__":
    compile_if_needed(sys.argv[1:] or builds.game_names(), print)
