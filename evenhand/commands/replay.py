"""`evenhand replay`"""

from __future__ import annotations

from pathlib import Path

import click

from evenhand.record import MOST_GAMES_IN_CELL, Cell, Record
from evenhand.sim.core.errors import InputError, RunError, where_it_failed
from evenhand.sim.transcript import tell
from evenhand.study.search import find_studies
from evenhand.workflow.folder import Folder
from evenhand.workflow.planning import read_studies
from evenhand.workflow.seating import Seating


def _find(game_id: int, study: str | None, results: Path) -> tuple[Record, Cell, int]:
    folder = Folder(results)
    folder.contents()
    records = folder.records()
    if study:
        records = read_studies(find_studies([study]), None, records, results)
    for record in records.values():
        for cell in record.cells:
            if 0 <= game_id - cell.first_id < (MOST_GAMES_IN_CELL if study else cell.games):
                return record, cell, game_id - cell.first_id
    raise InputError(
        f"{study or results}: has no game {game_id}. "
        'List some with: evenhand sql "SELECT game_id, study, variant FROM games LIMIT 10"'
    )


def replay_game(game_id: int, study: str | None, results: Path) -> None:
    record, cell, number = _find(game_id, study, results)
    seating = Seating(record, cell, results)
    click.echo(f"Game {game_id} of '{record.name}': {cell}, seed {seating.seed(number)}")
    for seat, bot in enumerate(cell.rotated(cell.bots, number % cell.rotations)):
        click.echo(f"  Seat {seat} is {bot}")
    story = tell(seating.game, seating.bots(number), seating.seed(number))
    while True:
        try:
            line = next(story, None)
        except Exception as error:
            raise RunError(f"The game crashed here.\n{where_it_failed(error)}") from error
        if line is None:
            break
        click.echo(line)
