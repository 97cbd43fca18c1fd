"""Finds the compiled form of the engine, and never a stale one.

The engine is compiled in units: the core with all else that games share, and each game by
itself. A build lives in a folder named after a hash of the sources behind it. After an edit no
folder matches, so the edited source runs, interpreted, until it is compiled again.
"""

from __future__ import annotations

import hashlib
import os
import sys
from collections.abc import Sequence
from functools import cache
from importlib.machinery import EXTENSION_SUFFIXES, ModuleSpec
from importlib.util import spec_from_file_location
from pathlib import Path
from types import ModuleType

SIM = Path(__file__).parent
CORE = "core"
SUFFIX = EXTENSION_SUFFIXES[0]


def game_names() -> list[str]:
    """The shipped games."""
    return sorted(path.parent.name for path in SIM.glob("games/*/__init__.py"))


def sources(unit: str) -> list[Path]:
    folders = ["core", "bots", "plugins"] if unit == CORE else [f"games/{unit}"]
    return [path for folder in folders for path in sorted((SIM / folder).glob("*.py"))]


def _hash(start: str, files: Sequence[Path]) -> str:
    digest = hashlib.sha256(start.encode())
    for path in files:
        digest.update(path.name.encode() + b"\0" + path.read_bytes().replace(b"\r\n", b"\n"))
    return digest.hexdigest()[:16]


@cache
def source_hash(unit: str) -> str:
    """A hash of all the code that decides how the unit plays."""
    return _hash("" if unit == CORE else source_hash(CORE), sources(unit))


def build_roots() -> list[Path]:
    """Where builds are kept: inside the package, or in the user's cache if that is read-only."""
    user_cache = os.environ.get("XDG_CACHE_HOME") or os.path.expanduser("~/.cache")
    return [SIM / "_compiled", Path(user_cache) / "evenhand"]


@cache
def build_name(unit: str) -> str:
    """It changes with the way of building too, since all units must be built alike."""
    recipe = [SIM / "compiler.py", *sorted(SIM.glob("native/*.py")), *SIM.glob("native/*.h")]
    return f"{unit}-{sys.implementation.cache_tag}-{_hash(source_hash(unit), recipe)}"


def find_build(name: str) -> Path | None:
    return next((root / name for root in build_roots() if (root / name).is_dir()), None)


def interpreting() -> bool:
    """Whether the user has asked for the plain Python engine."""
    return os.environ.get("EVENHAND_INTERPRET", "") not in ("", "0")


@cache
def build_in_use(unit: str) -> Path | None:
    """The build that this process imports. It is settled once, so that no two are ever mixed."""
    if interpreting() or (unit != CORE and build_in_use(CORE) is None):
        return None
    return find_build(build_name(unit))


class CompiledFinder:
    """An import hook that serves the engine's modules from their builds."""

    @staticmethod
    def find_spec(
        name: str, path: Sequence[str] | None = None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        if not name.startswith("evenhand.sim."):
            return None
        parts = name.split(".")
        build = build_in_use(parts[3] if parts[2] == "games" and len(parts) > 4 else CORE)
        if build is None or not (file := build / (name + SUFFIX)).exists():
            return None
        return spec_from_file_location(name, file)


def prefer_compiled() -> None:
    sys.meta_path.insert(0, CompiledFinder())
