"""The shipped games. Each folder here is one, and its `BOX` declares it."""

from __future__ import annotations

from importlib import import_module

from evenhand.sim.builds import game_names
from evenhand.sim.core.box import Box
from evenhand.sim.core.errors import unknown


def open_box(name: object) -> Box:
    if name not in game_names():
        raise unknown("game", name, game_names())
    box: Box = import_module(f"{__name__}.{name}").BOX
    return box
