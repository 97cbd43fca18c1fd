"""Holds a game's code to its rulebook: the examples, the laws, and the names of things."""

from __future__ import annotations

import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from evenhand.bots.greedy import GreedyBot
from evenhand.bots.uniform import RandomBot
from evenhand.engine.bot import Bot
from evenhand.errors import InputError, Problem
from evenhand.portable import relative
from evenhand.positions.laws import breach_in_game
from evenhand.record import Cell, Record
from evenhand.workflow.examples import Examiner
from evenhand.workflow.misspelling import misspellings
from evenhand.workflow.seating import Seating

MOST_GAMES, FEWEST_GAMES, SECONDS = 200, 3, 3
KEEN_APART = 10
"""One game in so many is played greedily."""


@dataclass
class Audit:
    faults: list[Problem] = field(default_factory=list)
    warnings: list[Problem] = field(default_factory=list)
    examples: int = 0


def _first_breach(
    record: Record, cells: Sequence[Cell], seating: Callable[[int], Seating]
) -> Problem | None:
    lawful = [n for n, cell in enumerate(cells) if record.game_of(cell.variant).laws]
    deadline = time.process_time() + SECONDS
    for game in range(MOST_GAMES if lawful else 0):
        if game >= FEWEST_GAMES and time.process_time() > deadline:
            break
        turn, place = divmod(game, len(lawful))
        seated, cell = seating(lawful[place]), cells[lawful[place]]
        kind = GreedyBot if turn % KEEN_APART == KEEN_APART - 1 else RandomBot
        bots: list[Bot] = [kind() for _ in cell.bots]
        laws, seed = record.game_of(cell.variant).laws, seated.seed(turn * seated.rotations)
        if breach := breach_in_game(laws, seated.ruleset, bots, seed):
            where = f"in a trial of '{cell.variant}' with {cell.players} players"
            return replace(breach, message=f"{where}, {breach.message}")
    return None


def check_rulebook(
    record: Record, cells: Sequence[Cell], seating: Callable[[int], Seating]
) -> Audit:
    """`seating` takes the place of a cell. Each game that the cells play is examined once."""
    audit, codes = Audit(), [record.game_of(cell.variant).code for cell in cells]
    try:
        for seated in (seating(codes.index(code)) for code in dict.fromkeys(codes)):
            game, files = seated.loaded, record.game_of(seated.cell.variant).examples
            paths = [Path(relative(seated.folder / file)) for file in files]
            examiner = Examiner(game, paths, seated.setup.tables)
            audit.faults += examiner.faults()
            audit.examples += examiner.count
            if game.is_one_file:
                doubts = misspellings(game, record, game.stage(seated.ruleset).glossary.pieces)
                audit.faults += doubts.faults
                audit.warnings += doubts.warnings
        audit.faults += filter(None, [_first_breach(record, cells, seating)])
    except InputError as error:
        audit.faults += error.problems
    return audit
