"""Estimates how long a run's games will take. A designer's code is timed, on a few of them."""

from __future__ import annotations

import time
from collections.abc import Iterator

from msgspec.structs import replace

from evenhand.bots.roster import RANDOM
from evenhand.engine.log import Log
from evenhand.learning.course import MOVES_FOR_A_GAME
from evenhand.record import BotRecord, Cell, Record
from evenhand.workflow.batches import Batch
from evenhand.workflow.networks import Course
from evenhand.workflow.runs import Run
from evenhand.workflow.simulation import play_games, seat

SECONDS_TIMED = 0.15
# On top of the rules' own time: for a network to make a move, and to learn from it as well.
SECONDS_TO_JUDGE, SECONDS_TO_LEARN = 15e-6, 45e-6


def _timed(run: Run, record: Record, cell: Cell) -> tuple[float, float]:
    """The seconds and the decisions of one game."""
    seating, games, seconds, decisions = seat(run.folder, record, cell), 0, 0.0, 0
    while seconds < SECONDS_TIMED:
        batch = Batch(cell.key, games, 2 * games + 1, games)
        start = time.process_time()
        played = play_games(seating, batch, Log(), "")
        spent = time.process_time() - start
        if games or spent > 1:  # The first game also warms up, so it counts only if it is slow.
            seconds += spent
        games, decisions = batch.stop, decisions + int(played["games"]["decisions"].sum())
    return seconds / max(games - 1, 1), decisions / games


def _at_random(run: Run, record: Record, cell: Cell) -> tuple[float, float]:
    bots = {RANDOM: BotRecord(name=RANDOM, bot=RANDOM, meaning="")}
    table = replace(cell, bots=[RANDOM] * cell.players, trials=False)
    return _timed(run, replace(record, bots=bots), table)


def _before_learning(run: Run, record: Record, course: Course) -> tuple[float, float]:
    """No bot that will play exists yet, so this goes by random play."""
    seconds, decisions = _at_random(run, record, record.cells[0])
    is_default = record.learning and record.learning.is_default
    moves = course.games * (min(decisions, MOVES_FOR_A_GAME) if is_default else decisions)
    parts = [] if course.is_reply else record.with_experiments
    games = sum(cell.games for part in parts for cell in part.cells)
    return (
        moves * (seconds / decisions + SECONDS_TO_LEARN),
        games * (seconds + decisions * SECONDS_TO_JUDGE),
    )


def _each_order(run: Run) -> Iterator[tuple[float, float]]:
    timed: dict[object, float] = {}
    for order in run.plan.orders:
        record, work = run.plan.records[order.study].with_experiments[order.experiment], order.work
        if isinstance(work, Course):
            is_ours = record.game.has_own_bot
            yield (order.seconds, 0) if is_ours else _before_learning(run, record, work)
        elif isinstance(work, Batch) and record.has_own_code:
            cell = record.cells[order.cell]
            alike = (
                order.study,
                record.game_of(cell.variant).code,
                cell.players,
                *cell.bots,
                cell.trials,
            )
            timed[alike] = timed.get(alike) or _timed(run, record, cell)[0]
            yield 0, work.games * timed[alike]
        else:
            yield 0, order.seconds


def seconds_needed(run: Run) -> tuple[float, float]:
    """To learn, if it never levels off, and to play. Both are on one core."""
    learning, playing = map(sum, zip((0.0, 0.0), *_each_order(run), strict=True))
    return learning, playing
