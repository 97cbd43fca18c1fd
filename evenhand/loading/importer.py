"""Finds and loads the compiled form of a designer's game.

The build is a package with the designer's file as `rules`, beside its own compiled copies of
`authoring` and `adapter`. So a move is native from end to end, while a game that is not compiled
still extends a plain Python class.
"""

from __future__ import annotations

import json
import sys
from collections.abc import Callable
from functools import cache
from importlib import import_module
from importlib.util import module_from_spec, spec_from_file_location
from pathlib import Path

from evenhand.compile import builds
from evenhand.engine.log import Words
from evenhand.engine.manifest import Setup
from evenhand.engine.state import Game
from evenhand.errors import PLUGIN_PACKAGE, compiled_from
from evenhand.hashing import fingerprint
from evenhand.tables.text import read_source

LINES = "lines.json"


def build_name(path: Path) -> str:
    recipe = [file.read_text("utf-8") for file in sorted(builds.SIM.glob("plugin_*.py"))]
    sources = fingerprint(builds.build_name(builds.CORE), recipe, read_source(path))
    return f"plugin_{fingerprint(bytes(path.resolve()))}-{sys.implementation.cache_tag}-{sources}"


def package_name(path: Path) -> str:
    return PLUGIN_PACKAGE + fingerprint(build_name(path))


def build_in_use(path: Path) -> Path | None:
    return builds.find_build(build_name(path)) if builds.build_in_use(builds.CORE) else None


@cache
def _load(path: Path, package: str, build: Path) -> None:
    spec = spec_from_file_location(package, build / "__init__.py")
    assert spec
    assert spec.loader
    sys.modules[package] = module_from_spec(spec)
    spec.loader.exec_module(sys.modules[package])
    compiled_from[f"{package}/rules.py"] = (
        str(path),
        dict(json.loads((build / LINES).read_text())),
    )


def game_maker(path: Path, build: Path, class_name: str, words: Words) -> Callable[[Setup], Game]:
    package = package_name(path)

    def make_game(setup: Setup) -> Game:
        _load(path, package, build)
        rules = getattr(import_module(f"{package}.rules"), class_name)
        game: Game = import_module(f"{package}.adapter").PluginGame(rules, words, setup)
        return game

    return make_game
