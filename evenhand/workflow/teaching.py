"""Carries out a study's course of learning."""

from __future__ import annotations

import math
from dataclasses import replace
from pathlib import Path

from msgspec import structs

from evenhand.bots.roster import EXPERT, LEARNED, STANDARD, BotSpec
from evenhand.errors import InputError
from evenhand.learning.course import MOVES_FOR_A_GAME, Tell
from evenhand.learning.school import syllabus_for, teach
from evenhand.record import Record
from evenhand.results import Folder
from evenhand.workflow.networks import Course, history_for, tables_of
from evenhand.workflow.seating import Seating


def _field(seating: Seating, course: Course) -> BotSpec:
    """Search is too slow to learn against, so the study's network then stands in for it."""
    record = seating.record
    standard = (record.bots | record.variant(seating.cell.variant).bots)[STANDARD]
    if record.game.has_own_bot or standard.plays_as == LEARNED:
        return seating.spec(standard)
    return BotSpec(LEARNED, network=Path(course.start))


def learn(folder: Folder, record: Record, course: Course, cores: int, tell: Tell) -> None:
    learning, tables = record.learning, tables_of(record, course.tables, folder)
    assert learning is not None
    cell = next(c for c in record.cells if (c.variant, c.players) == course.tables[0])
    seating = Seating(record, cell, folder.root)
    history = history_for(record, tables, learning.games)
    teacher = seating.spec(learning.teacher) if learning.teacher else None
    start = Path(course.start) if course.start else None
    syllabus = syllabus_for(seating.loaded, tables, history, course.games, start)
    syllabus = replace(
        syllabus,
        moves=MOVES_FOR_A_GAME * course.games if learning.is_default else math.inf,
        teacher=teacher or syllabus.teacher,
        is_to_guide=any(
            b.bot == EXPERT for one in record.with_experiments for b in one.bots.values()
        ),
    )
    if course.is_reply:  # It has no game's name, so that no later course starts from it.
        history, field = structs.replace(history, game=""), _field(seating, course)
        syllabus = replace(syllabus, history=history, teacher=None, rival=None, field=field)
    teach(syllabus, course.path(folder), cores, tell)
    try:
        seating.require_same_data()
    except InputError:
        course.path(folder).unlink()  # It learnt a mixture of two games.
        raise
