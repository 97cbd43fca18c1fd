"""Finds the compiled form of the engine or of a game, and never a stale one.

A build lives in a folder named after a hash of all that went into it. After an edit or an upgrade
no folder matches, so the source runs, interpreted, until it is compiled again.
"""

from __future__ import annotations

import os
import platform
import sys
from collections.abc import Sequence
from contextlib import suppress
from functools import cache
from importlib.machinery import EXTENSION_SUFFIXES, ModuleSpec
from importlib.util import find_spec, spec_from_file_location
from pathlib import Path
from types import ModuleType

from evenhand.hashing import fingerprint, folder_fingerprint
from evenhand.lab import PACKAGE

SUFFIX = EXTENSION_SUFFIXES[0]
NATIVE = "_native"
"""Ends the name of a game's package when it is compiled."""
LINES = "lines.json"
C_EDITS = "EVENHAND_C_EDITS"
# Declarations and checks run before play, so compiling them would only lengthen the build.
# Designers' classes extend those of `authoring` and `guest` in every way that Python allows.
CORE = {
    "engine": "actions bits bot copying counting effects features holdings log nudges offers pile "
    "play script state streams trials turns umpire valuing zones",
    "bots": "learned observation rewards uniform",
}
"""All that a shipped game needs, unless a bot searches or learns. It builds in half the time."""
REST = {
    "bots": "afterstates attributes guides playouts recollection references search selfplay tree",
    "onefile": "adapter alignment copying customs knowledge memory numbering places ranking "
    "succession tracking values views",
}
KERNEL = "evenhand.bots.kernel"
"""It is written in C too, since mypyc's loops cannot use the processor's vectors."""


def build_roots() -> list[Path]:
    """Where builds are kept: inside the package, or in the user's cache if that is read-only."""
    user_cache = os.environ.get("XDG_CACHE_HOME") or os.path.expanduser("~/.cache")
    return [PACKAGE / "_compiled", Path(user_cache) / "evenhand"]


def version(tool: str) -> str:
    """By the name of its `dist-info`. `importlib.metadata` would add 50 ms to every job."""
    spec = None if tool in sys.modules and not sys.modules[tool].__spec__ else find_spec(tool)
    home = Path(next(iter(spec.submodule_search_locations or []), "") if spec else "").parent
    return " ".join(sorted(path.name for path in home.glob(f"{tool}-*-info")))


def engine_modules(is_whole: bool) -> list[str]:
    parts = [*CORE.items(), *(REST.items() if is_whole else ())]
    return sorted(f"evenhand.{part}.{name}" for part, names in parts for name in names.split())


@cache
def engine_name(is_whole: bool = True) -> str:
    """A game's build goes with one build of the engine, so its name is made from this."""
    tools = [SUFFIX, platform.machine(), version("mypy"), version("librt")]
    settings = [os.environ.get(C_EDITS, ""), "-fsanitize" in os.environ.get("CFLAGS", "")]
    bots = [
        *(f"{x}.py" for own in (CORE, REST) for x in own["bots"].split()),
        "guest.py",
        "kernel.c",
    ]
    sources = [
        folder_fingerprint(*(PACKAGE / part for part in ("engine", "onefile", "compile"))),
        [(PACKAGE / "bots" / file).read_text("utf-8") for file in bots],
    ]
    return f"engine-{fingerprint(tools, settings, sources, engine_modules(is_whole))}"


def game_name(package: str, engine: str) -> str:
    return f"game-{fingerprint(engine, package)}"


def find_build(name: str) -> Path | None:
    found = next((root / name for root in build_roots() if (root / name).is_dir()), None)
    if found:
        with suppress(OSError):
            os.utime(found)  # Those that have gone unused longest are deleted first.
    return found


def interpreting() -> bool:
    """Whether the user has asked for the plain Python engine."""
    return os.environ.get("EVENHAND_INTERPRET", "") not in ("", "0")


@cache
def engine_in_use() -> Path | None:
    """The build that this process imports. It is settled once, so that no two are ever mixed."""
    return None if interpreting() else find_build(engine_name()) or find_build(engine_name(False))


def game_in_use(package: str) -> Path | None:
    return find_build(game_name(package, engine.name)) if (engine := engine_in_use()) else None


_MAY_BE_COMPILED = {*engine_modules(True), KERNEL, "evenhand.unit__mypyc"}


class _EngineFinder:
    @staticmethod
    def find_spec(
        name: str, path: Sequence[str] | None = None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        if name in _MAY_BE_COMPILED and (build := engine_in_use()):
            file = build / (name + SUFFIX)
            return spec_from_file_location(name, file) if file.is_file() else None
        return None


def prefer_compiled() -> None:
    sys.meta_path.insert(0, _EngineFinder())
