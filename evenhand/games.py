"""The shipped games. Each folder here is one, and its `BOX` declares it."""

from __future__ import annotations

from importlib import import_module
from pathlib import Path

from evenhand.compile.builds import game_names
from evenhand.engine.manifest import Box
from evenhand.errors import unknown


def open_box(name: object, folder: Path = Path()) -> Box:
    """A shipped game by its name, or a designer's by the path of its file from `folder`."""
    if str(name).endswith(".py"):
        from evenhand.onefile.declarations import open_plugin

        return open_plugin(folder / str(name))
    if name not in game_names():
        raise unknown("game", name, game_names())
    box: Box = import_module(f"{__name__}.{name}").BOX
    return box
