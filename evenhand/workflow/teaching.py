"""Carries out a study's course of learning."""

from __future__ import annotations

import math
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

from msgspec import structs

from evenhand.bots.roster import EXPERT, LEARNED, STANDARD, BotSpec
from evenhand.errors import InputError
from evenhand.learning.checkpoints import UNFINISHED
from evenhand.learning.config import MOVES_FOR_A_GAME, TrainConfig
from evenhand.learning.survey import config_for
from evenhand.record import Record
from evenhand.results import Folder
from evenhand.workflow.networks import REFRESHER, Course, history_for, tables_of
from evenhand.workflow.seating import Seating


def _opponent(seating: Seating, course: Course) -> BotSpec:
    """Search is too slow to learn against, so the study's network then stands in for it."""
    record = seating.record
    standard = (record.bots | record.variant(seating.cell.variant).bots)[STANDARD]
    if record.game.has_own_bot or standard.plays_as == LEARNED:
        return seating.spec(standard)
    return BotSpec(LEARNED, network=Path(course.start))


@contextmanager
def teaching(folder: Folder, record: Record, course: Course) -> Iterator[TrainConfig]:
    """Gives what to train with. If the game's data change meanwhile, nothing learnt is kept."""
    learning, tables = record.learning, tables_of(record, course.tables, folder)
    assert learning is not None
    cell = next(c for c in record.cells if (c.variant, c.players) == course.tables[0])
    seating = Seating(record, cell, folder.root)
    history = history_for(record, tables, learning.games)
    start = Path(course.start) if course.start else None
    config = config_for(tables, history, course.games, start)
    is_taught = config.is_refining and not record.game.has_own_bot
    teacher = seating.spec(learning.teacher) if learning.teacher and not is_taught else None
    config = replace(
        config,
        moves=MOVES_FOR_A_GAME * course.games if learning.is_default else math.inf,
        seconds=60 * learning.minutes if learning.minutes else math.inf,
        teacher=teacher or config.teacher,
        networks=course.networks,
        is_to_guide=any(
            b.bot == EXPERT for one in record.with_experiments for b in one.bots.values()
        ),
    )
    if course.is_reply:  # It has no game's name, so that no later course starts from it.
        config = replace(
            config, history=structs.replace(config.history, game=""), teacher=None, rival=None,
            opponent=_opponent(seating, course), seconds=REFRESHER * config.seconds,
        )  # fmt: skip
    yield config
    try:
        seating.require_same_data()
    except InputError:
        course.path(folder).unlink(missing_ok=True)
        shutil.rmtree(course.path(folder).with_suffix(UNFINISHED), ignore_errors=True)
        raise
