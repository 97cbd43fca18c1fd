"""Estimates how long a run's games will take. A designer's code is timed, on a few of them."""

from __future__ import annotations

import time
from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from evenhand.bots.roster import RANDOM
from evenhand.engine.log import Log
from evenhand.engine.trials import PIECES
from evenhand.learning.config import MOVES_FOR_A_GAME, NETWORKS
from evenhand.record import BotRecord, Cell, Record
from evenhand.workflow.batches import Batch
from evenhand.workflow.confirmation import MOST_GAMES
from evenhand.workflow.networks import Course
from evenhand.workflow.next_steps import step_budget
from evenhand.workflow.runs import Run
from evenhand.workflow.simulation import play_games, seat
from evenhand.workflow.worth import grown

SECONDS_TIMED = 0.15
# On top of the rules' own time: for a network to make a move, and to learn from it as well.
SECONDS_TO_JUDGE, SECONDS_TO_LEARN = 15e-6, 25e-6
# Over the square of the margin: the sides needed for a card that half are offered, and half take.
SIDES_FOR_AN_EDIT = 60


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


def _at_pace(cells: Iterable[Cell]) -> float:
    return sum(cell.games / cell.pace for cell in cells)


def _within_minutes(record: Record, seconds: float) -> float:
    minutes = record.learning.minutes if record.learning else None
    return min(seconds, NETWORKS * 60 * minutes) if minutes else seconds


def _before_learning(run: Run, record: Record, course: Course) -> tuple[float, float, float]:
    """No bot that will play exists yet, so this goes by random play."""
    seconds, decisions = _at_random(run, record, record.cells[0])
    is_default = record.learning and record.learning.is_default
    moves = course.games * (min(decisions, MOVES_FOR_A_GAME) if is_default else decisions)
    parts = [] if course.is_reply else record.with_experiments
    cells = [cell for part in parts for cell in part.cells]
    return (
        _within_minutes(record, NETWORKS * moves * (seconds / decisions + SECONDS_TO_LEARN)),
        sum(cell.games for cell in cells) * (seconds + decisions * SECONDS_TO_JUDGE),
        _at_pace(cells),
    )


def _each_order(run: Run, study: str) -> Iterator[tuple[float, float, float]]:
    """To learn, to play, and to play at the pace that the plan assumed."""
    timed: dict[object, float] = {}
    for order in (order for order in run.plan.orders if order.study == study):
        record, work = run.plan.records[study].with_experiments[order.experiment], order.work
        if isinstance(work, Course):
            is_ours = record.game.has_own_bot
            ours = _within_minutes(record, NETWORKS * order.seconds), 0, 0
            yield ours if is_ours else _before_learning(run, record, work)
        elif isinstance(work, Batch) and record.has_own_code:
            cell = record.cells[order.cell]
            alike = (record.game_of(cell.variant).code, cell.players, *cell.bots, cell.trials)
            timed[alike] = timed.get(alike) or _timed(run, record, cell)[0]
            yield 0, work.games * timed[alike], order.seconds
        else:
            yield 0, order.seconds, order.seconds


def _added(study: Record) -> tuple[float, float]:
    """For games that no plan holds: to measure edits closely, and to confirm and search."""
    editing, checking = 0.0, sum(min(c.games, MOST_GAMES) / c.pace for c in study.cells) / 2
    if study.step_games != 0:
        cell = max(study.cells, key=lambda c: (c.players == study.case.players, c.pace))
        checking += 2 * step_budget(study, cell) / cell.pace
    for record in (one.record for one in study.experiments if one.record.nudging == PIECES):
        checking += 2 * _at_pace(record.cells[:1])
        if record.focus:
            sides = [1 if study.game.cooperative else cell.players for cell in record.cells]
            cells = grown(study, record, [SIDES_FOR_AN_EDIT / study.margin**2 / n for n in sides])
            editing += _at_pace(cells) - _at_pace(record.cells)
    return editing, checking


def seconds_needed(run: Run) -> tuple[float, float, float]:
    """On one core: to learn, if it never levels off, to play, and to check what may stand out."""
    totals = [(0.0, 0.0, 0.0)]
    for name in run.plan.records:
        orders = zip((0.0, 0.0, 0.0), *_each_order(run, name), strict=True)
        learning, playing, assumed = map(sum, orders)
        is_checked = name in run.plan.to_confirm and learning + playing > 0
        slower = playing / assumed if assumed else 1
        editing, checking = _added(run.plan.records[name]) if is_checked else (0, 0)
        totals.append((learning, playing + slower * editing, slower * checking))
    learning, playing, checking = map(sum, zip(*totals, strict=True))
    return learning, playing, checking
