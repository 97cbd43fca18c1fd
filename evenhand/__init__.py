"""Evenhand, a balance lab for board-game designers.

The names in `__all__` are public, and so are those of `evenhand.engine`.
"""

from importlib import import_module
from typing import TYPE_CHECKING

from evenhand import builds

if TYPE_CHECKING:
    from evenhand.bots.guest import Action, Bot, View
    from evenhand.charting import chart
    from evenhand.database.connection import connect
    from evenhand.engine.components import Column, Table
    from evenhand.engine.switches import Switch
    from evenhand.onefile.authoring import Game
    from evenhand.onefile.markers import CardText, Factions, Hidden, Public, Sealed, Teams
    from evenhand.onefile.pieces import Component
    from evenhand.tabletop.maps import AreaMap, HexGrid, SquareGrid, Track

__version__ = "0.2.0"
__all__ = [
    "Action", "AreaMap", "Bot", "CardText", "Column", "Component", "Factions", "Game", "HexGrid",
    "Hidden", "Public", "Sealed", "SquareGrid", "Switch", "Table", "Teams", "Track", "View",
    "chart", "connect",
]  # fmt: skip

# Each is imported when it is first asked for, so that the command line starts at once.
_HOMES = {
    "charting": ("chart",),
    "database.connection": ("connect",),
    "engine": ("Column", "Switch", "Table"),
    "onefile.authoring": ("Game",),
    "onefile.pieces": ("Component",),
    "onefile.markers": ("CardText", "Factions", "Hidden", "Public", "Sealed", "Teams"),
    "bots.guest": ("Action", "Bot", "View"),
    "tabletop.maps": ("AreaMap", "HexGrid", "SquareGrid", "Track"),
}

builds.prefer_compiled()


def __getattr__(name: str) -> object:
    for home, names in _HOMES.items():
        if name in names:
            return getattr(import_module(f"{__name__}.{home}"), name)
    raise AttributeError(f"evenhand has no '{name}'. It has: {', '.join(__all__)}")
