"""Writes the page that steps through one game."""

from __future__ import annotations

import gzip
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

import msgspec

from evenhand.engine.seats import seat_name
from evenhand.pages.rendering import render


class Fact(NamedTuple):
    """One line of a seat's position, or with no seat, of the board."""

    seat: int | None
    label: str
    value: str | list[str]


@dataclass(frozen=True)
class Move:
    round: int
    seat: int | None
    words: str
    consequences: Sequence[str]
    totals: Sequence[Fact]
    """The ledgers that it changed."""
    facts: Sequence[Fact]
    """The rest of the position after it."""


@dataclass(frozen=True, kw_only=True)
class Story:
    game_id: int
    title: str
    setting: str
    bots: Sequence[str]
    ledgers: Sequence[str]
    moves: Sequence[Move]
    """The first is the set-up."""
    ending: Sequence[str]
    warning: str = ""


def _ledger_lines(story: Story) -> list[Fact]:
    """Every ledger that the game used, at zero. If one seat has it, they all do."""
    used = {(fact.seat is None, fact.label) for move in story.moves for fact in move.totals}
    return [
        Fact(seat, ledger, "0")
        for seat in (None, *range(len(story.bots)))
        for ledger in story.ledgers
        if (seat is None, ledger) in used
    ]


def write_replay(story: Story, target: Path) -> None:
    """Each line of the position has a number, and a move carries only the lines that it changes."""
    lines: dict[tuple[bool, int | None, str], int] = {}
    shown: dict[int, str | list[str]] = {}
    steps: list[dict[str, object]] = []
    for move in story.moves:
        totals = move.totals if steps else [*_ledger_lines(story), *move.totals]
        now = {
            lines.setdefault((is_ledger, seat, label), len(lines)): value
            for is_ledger, facts in ((True, totals), (False, move.facts))
            for seat, label, value in facts
        }
        changes = {line: value for line, value in now.items() if shown.get(line) != value}
        shown |= changes
        steps.append({
            "round": move.round, "seat": move.seat, "words": move.words,
            "consequences": move.consequences, "changes": changes,
        })  # fmt: skip
    render("replay.html", target, story=story, lines=lines, steps=steps, seat_name=seat_name)


def write_replays(stories: Path, folder: Path) -> dict[int, Path]:
    """A page for each stored story, by its game's id."""
    try:
        told = msgspec.json.decode(gzip.decompress(stories.read_bytes()), type=list[Story])
    except (OSError, EOFError, msgspec.DecodeError):
        return {}
    for story in told:
        write_replay(story, folder / f"{story.game_id}.html")
    return {story.game_id: folder / f"{story.game_id}.html" for story in told}
