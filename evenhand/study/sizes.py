"""Reads the keys that say how much to play: `players`, `games` and `keep_events`."""

from __future__ import annotations

from dataclasses import dataclass

from evenhand.errors import Problems
from evenhand.games import LoadedGame
from evenhand.study.kinds import Given
from evenhand.tables.document import Entry


@dataclass(frozen=True)
class Size:
    """What a study, a variant or a line-up asks for. None leaves the choice to the others."""

    players: tuple[int, ...] | None = None
    games: int | None = None
    keep_events: int | None = None


def read_players(loaded: LoadedGame, items: list[Entry]) -> tuple[int, ...]:
    counts = set()
    for item in items:
        count = item.plain()
        if not isinstance(count, int):
            count = item.whole("players", loaded.players[0], loaded.players[-1])
        with item.blamed():
            loaded.check_players(count)
        counts.add(count)
    return tuple(sorted(counts))


def read_size(loaded: LoadedGame, given: Given, problems: Problems) -> Size:
    players = None
    with problems.at():
        players = read_players(loaded, given["players"]) if "players" in given else None
    return Size(players, given["games"], given["keep_events"])


def least(study: int | None, *own: int | None, default: int) -> int:
    """The variant's or the line-up's number, whichever is less, or else the study's."""
    given = [number for number in own if number is not None]
    return min(given, default=default if study is None else study)
