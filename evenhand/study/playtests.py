"""Reads the results of games that people played: one row for each player of each game."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path

from evenhand.record import Cell, Playtest
from evenhand.sim.core.errors import Problems, quoted, unknown
from evenhand.sim.core.tables import Column, Row, Table

LARGEST_SCORE = 1_000_000

# fmt: off
PLAYS = Table("playtests", "Games that people played.", (
    Column("game", "text", "any name or number for the game.", default="", optional=True),
    Column("seat", "number", "the place in the turn order, from 0 or from 1.", high=12),
    Column("score", "number", "the final score.", low=-LARGEST_SCORE, high=LARGEST_SCORE),
    Column("variant", "text", "the variant played, if not the first.", default="", optional=True),
    Column("won", "flag", "whether the player or team won.", default="", optional=True),
), key=())
# fmt: on


def _games(rows: Sequence[Row]) -> dict[str, list[Row]]:
    """With no names, a new game begins when a seat comes round again."""
    games: dict[str, list[Row]] = {}
    is_named = any(row.text("game") for row in rows)
    for row in rows:
        if is_named and not row.text("game"):
            raise row.error("game", "the cell is empty. Name the game in every row, or in none.")
        name = row.text("game") or str(max(len(games), 1))
        if not is_named and any(
            row.number("seat") == r.number("seat") for r in games.get(name, [])
        ):
            name = str(len(games) + 1)
        name = next((known for known in games if known.casefold() == name.casefold()), name)
        games.setdefault(name, []).append(row)
    return games


def _playtest(name: str, rows: list[Row], cells: Sequence[Cell], cooperative: bool) -> Playtest:
    rows = sorted(rows, key=lambda row: row.number("seat"))
    seats, first = [row.number("seat") for row in rows], rows[0]
    if seats not in (list(range(len(rows))), list(range(1, len(rows) + 1))):
        raise first.error(
            "seat",
            f"game {quoted(name)} has the seats {seats}. "
            "Give each of its players a row, with seats from 0 or from 1.",
        )
    named = {row.text("variant") for row in rows} - {""}
    variants = list(dict.fromkeys(cell.variant for cell in cells))
    if len(named) > 1:
        raise first.error("variant", f"game {quoted(name)} has several variants. Keep one.")
    variant = next(iter(named), variants[0])
    if variant not in variants:
        raise first.error("variant", str(unknown("variant", variant, variants)))
    if not any((cell.variant, cell.players) == (variant, len(rows)) for cell in cells):
        raise first.error(
            "seat", f"game {quoted(name)} has {len(rows)} players, unlike the study. "
            "Add that count to players, or remove the game.",
        )  # fmt: skip
    scores = [row.number("score") for row in rows]
    marked = [row.cells["won"] is True for row in rows]
    if cooperative:
        won = None if all(row.cells["won"] == "" for row in rows) else any(marked)
        return Playtest(name, variant, scores, [float(bool(won))] * len(rows), won)
    winners = marked if any(marked) else [score == max(scores) for score in scores]
    return Playtest(name, variant, scores, [is_winner / sum(winners) for is_winner in winners])


def read_playtests(path: Path, cells: Sequence[Cell], cooperative: bool) -> list[Playtest]:
    problems, plays = Problems(), []
    for name, rows in _games(PLAYS.read(path)).items():
        with problems.at():
            plays.append(_playtest(name, rows, cells, cooperative))
    problems.raise_any()
    return plays
