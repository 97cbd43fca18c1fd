"""Reads the plays that the app BG Stats exports as JSON, into a row for each player of each."""

from __future__ import annotations

from collections.abc import Collection
from pathlib import Path

import msgspec

from evenhand.engine.cells import slug
from evenhand.errors import InputError
from evenhand.tables.sheets import Sheet
from evenhand.tables.sums import sum_of
from evenhand.words import counted

LARGEST_EXPORT = 100_000_000
Plain = str | int | float | bool | None
HEADINGS = [
    "play", "title", "incomplete", "player", "score", "won", "rank", "starter", "startPosition",
    "seatOrder", "role", "minutes",
]  # fmt: skip


class _Named(msgspec.Struct):
    id: int | str
    name: Plain = None


class _Score(msgspec.Struct, rename="camel"):
    player_ref_id: int | str | None = None
    score: Plain = None
    winner: Plain = False
    rank: Plain = None
    start_player: Plain = False
    start_position: Plain = None
    seat_order: Plain = None
    role: Plain = None


class _Play(msgspec.Struct, rename="camel"):
    game_ref_id: int | str
    player_scores: list[_Score] | None = None
    play_date: str | None = None
    ignored: Plain = False
    duration_min: Plain = None


class _Export(msgspec.Struct):
    games: list[_Named]
    plays: list[_Play]
    players: list[_Named] = []


def _text(value: Plain) -> str:
    return "" if value is None else str(value)


def read_export(path: Path, text: str, titles: Collection[str]) -> Sheet:
    """An export holds every game that someone has played, so it keeps to `titles` if it can."""
    try:
        export = msgspec.json.decode(text, type=_Export, strict=False)
    except msgspec.DecodeError as error:
        raise InputError(
            f"is not an export of BG Stats, or is damaged ({error}). Export it again, or save "
            "the plays as CSV.",
            at=path,
        ) from None
    games, players = ({x.id: _text(x.name) for x in own} for own in (export.games, export.players))
    ours = {number for number, name in games.items() if slug(name) in map(slug, titles)}
    plays = [play for play in export.plays if play.game_ref_id in ours] or export.plays
    grid = [HEADINGS]
    for number, play in enumerate(plays, 1):
        name = f"{number}, on {play.play_date[:10]}" if play.play_date else str(number)
        title = games.get(play.game_ref_id) or f"game {play.game_ref_id}"
        for one in play.player_scores or [_Score(winner=None, start_player=None)]:
            who = players.get(one.player_ref_id or "") or one.player_ref_id
            score = sum_of(_text(one.score)) or one.score  # The app keeps a score as it was typed.
            parts = (who, score, one.winner, one.rank, one.start_player)
            cells = (name, title, play.ignored, *parts, one.start_position, one.seat_order)
            grid.append(list(map(_text, (*cells, one.role, play.duration_min))))
    others = counted(len(export.plays) - len(plays), "play")
    remarks = [f"Left out {others} of other games."] if plays != export.plays else []
    return Sheet(grid, remarks=remarks, is_export=True)
