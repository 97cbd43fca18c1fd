"""Reads the keys that say how much to play: `players`, `games` and `keep_events`."""

from __future__ import annotations

from dataclasses import dataclass

from evenhand.engine.manifest import Box
from evenhand.errors import Problems
from evenhand.record import MOST_GAMES_IN_CELL
from evenhand.study.document import Entry

SIZE_KEYS = ("players", "games", "keep_events")


@dataclass(frozen=True)
class Size:
    """What a study, a variant or a line-up asks for. None leaves the choice to the others."""

    players: tuple[int, ...] | None = None
    games: int | None = None
    keep_events: int | None = None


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


def read_size(box: Box, keys: dict[str, Entry], problems: Problems) -> Size:
    def count(key: str, low: int) -> int | None:
        with problems.at():
            return keys[key].whole(key, low, MOST_GAMES_IN_CELL) if key in keys else None
        return None

    players = None
    with problems.at():
        players = read_players(box, keys["players"]) if "players" in keys else None
    return Size(players, count("games", 1), count("keep_events", 0))


def least(study: int | None, *own: int | None, default: int) -> int:
    """The variant's or the line-up's number, whichever is less, or else the study's."""
    given = [number for number in own if number is not None]
    return min(given, default=default if study is None else study)
