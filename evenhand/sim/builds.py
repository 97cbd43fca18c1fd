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


@cache
def source_hash(unit: str) -> str:
    """A hash of all the code that decides how the unit plays."""
    digest = hashlib.sha256(b"" if unit == CORE else source_hash(CORE).encode())
    for path in sources(unit):
        digest.update(path.name.encode() + b"\0" + path.read_bytes().replace(b"\r\n", b"\n"))
    return digest.hexdigest()[:16]


def build_roots() -> list[Path]:
    """Where builds are kept: inside the package, or in the user's cache if that is read-only."""
    user_cache = os.environ.get("XDG_CACHE_HOME") or os.path.expanduser("~/.cache")
    return [SIM / "_compiled", Path(user_cache) / "evenhand"]


def build_name(unit: str) -> str:
    return f"{unit}-{sys.implementation.cache_tag}-{source_hash(unit)}"


def find_build(unit: str) -> Path | None:
    folders = (root / build_name(unit) for root in build_roots())
    return next((folder for folder in folders if folder.is_dir()), None)


def interpreting() -> bool:
    """Whether the user has asked for the plain Python engine."""
    return os.environ.get("EVENHAND_INTERPRET", "") not in ("", "0")


@cache
def build_in_use(unit: str) -> Path | None:
    """The build that this process imports. It is settled once, so that no two are ever mixed."""
    if interpreting() or (unit != CORE and build_in_use(CORE) is None):
        return None
    return find_build(unit)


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
