"""Reads the keys that say how much to play: `players` and `games`."""

from __future__ import annotations

from dataclasses import dataclass

from evenhand.record import MOST_GAMES_IN_CELL
from evenhand.sim.core.box import Box
from evenhand.study.document import Entry

SIZE_KEYS = ("players", "games")


@dataclass(frozen=True)
class Size:
    """What a study, a variant or a line-up asks for. None leaves the choice to the others."""

    players: tuple[int, ...] | None = None
    games: int | None = None


def read_players(box: Box, entry: Entry) -> tuple[int, ...]:
    counts = set()
    for item in entry.entries("players"):
        count = item.plain()
        if not isinstance(count, int):
            count = item.whole("players", box.players[0], box.players[-1])
        with item.blamed():
            box.check_players(count)
        counts.add(count)
    return tuple(sorted(counts))


def read_size(box: Box, keys: dict[str, Entry]) -> Size:
    return Size(
        read_players(box, keys["players"]) if "players" in keys else None,
        keys["games"].whole("games", 1, MOST_GAMES_IN_CELL) if "games" in keys else None,
    )
