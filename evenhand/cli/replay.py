"""`evenhand replay`"""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from itertools import chain, zip_longest
from pathlib import Path

import click
from msgspec.structs import replace

from evenhand.engine import transcript
from evenhand.engine.factions import seed_of
from evenhand.engine.log import Log
from evenhand.engine.seats import seat_name
from evenhand.engine.transcript import Event, from_rows, narrate, result, tell
from evenhand.errors import InputError, RunError, where_it_failed
from evenhand.loading.watchdog import watched
from evenhand.pages.rendering import write_page
from evenhand.pages.replay import replay_page
from evenhand.record import MOST_GAMES_IN_CELL, Cell, Record
from evenhand.results import Folder
from evenhand.study.discovery import find_studies
from evenhand.study.keys import deal_ids
from evenhand.tabletop.story import Story
from evenhand.workflow.ownership import is_replay, is_taken
from evenhand.workflow.planning import read_studies
from evenhand.workflow.replaying import DIFFERS, logged_story, played_story
from evenhand.workflow.seating import Seating
from evenhand.workflow.stages import at_next_stage
from evenhand.workflow.surveys import forecast_for

WHY_IT_DIFFERS = "Its code may read something that changes, such as a file or the clock."


def _find(game_id: int, study: str | None, results: Path) -> tuple[Record, Cell, int]:
    folder = Folder(results)
    folder.check_format()
    stored, number = folder.records(), game_id % MOST_GAMES_IN_CELL
    first = game_id - number
    for record in [] if study else stored.values():
        for cell in record.cells:
            if cell.first_id == first and number < cell.games:
                return record, cell, number
    drafts = read_studies(find_studies([study]), None, results) if study else {}
    for name, draft in drafts.items():
        record, ids = at_next_stage(folder, draft).record, deal_ids(draft)
        played = {cell.names: cell.first_id for cell in stored.get(name, draft).cells}
        for cell in record.cells:
            if first in (played.get(cell.names), ids[cell.names]):
                return record, replace(cell, first_id=first), number
    raise InputError(
        f"{study or results}: has no game {game_id}. Games that are played again after an edit "
        "get new ids. "
        'List some with: evenhand sql "SELECT game_id, study, variant FROM games LIMIT 10"'
    )


def _kept(game_id: int, results: Path) -> tuple[list[Event], list[str]]:
    """A game's events and its result, as the database holds them."""
    from evenhand.database.connection import connect

    with connect(results) as db:
        games, seats, events = (
            db.execute(query, [game_id]).fetchall()
            for query in (
                "SELECT rounds, end_reason FROM games WHERE game_id = ?",
                "SELECT score, rank, win FROM seats WHERE game_id = ? ORDER BY seat",
                f"SELECT {', '.join(Event._fields)} FROM events WHERE game_id = ? ORDER BY seq",
            )
        )
    end = [line for rounds, reason in games for line in result(rounds, reason, seats)]
    return [Event(*row) for row in events], end


def _print(record: Record, cell: Cell, number: int, lines: Iterable[str]) -> None:
    seed = seed_of(
        record.seed, number // cell.rotations, bool(record.game_of(cell.variant).factions)
    )
    click.echo(f"Game {cell.first_id + number} of '{record.name}': {cell}, seed {seed}")
    for seat, bot in enumerate(cell.seated(number)):
        click.echo(f"  {seat_name(seat)} is {bot}")
    for line in lines:
        click.echo(line)


def _write(story: Story, page: Path) -> None:
    write_page(replay_page(story), page)
    click.echo(f"Wrote {page}")


def _from_the_log(
    record: Record, cell: Cell, number: int, results: Path, page: Path | None, reason: str
) -> None:
    """Today's code would play another game from the same seed."""
    game_id = cell.first_id + number
    events, end = _kept(game_id, results)
    if not events:
        raise InputError(
            reason,
            f"The events of game {game_id} were not kept, so it cannot be told as it was played. "
            "To play its deal with today's code, add --study and the study's file.",
        )
    warning = f"{reason} The game is told from its logged events, without the board."
    click.echo(warning, err=True)
    if page:
        _write(logged_story(record, cell, number, events, end, warning), page)
    else:
        _print(record, cell, number, chain(narrate(from_rows(events)), end))


def _difference(seating: Seating, number: int, results: Path, log: Log, told: Sequence[str]) -> str:
    """Where the game as `log` and `told` give it first parts from the stored one."""
    cell, stored = seating.cell, Folder(results).records().get(seating.record.name)
    cells = stored.cells if stored else []
    if not any((c.first_id, c.key) == (cell.first_id, cell.key) for c in cells):
        return ""
    try:
        events, end = _kept(cell.first_id + number, results)
    except (InputError, RunError) as error:
        click.echo(f"The replay cannot be compared with the stored game. {error}", err=True)
        return ""
    if end and not events:
        click.echo("The game's events were not kept, so only its ending is compared.", err=True)
    pairs = zip_longest(events, transcript.events(seating.ruleset, log)) if events else iter(())
    if parting := next((old or new for old, new in pairs if old != new), None):
        return f"the two part in round {parting.round}."
    return "the two end differently." if end and end != list(told[-len(end) :]) else ""


def _check_page(page: Path, force: bool) -> None:
    if page.suffix.lower() not in (".html", ".htm") or page.is_dir():
        raise InputError("is no name for a page. Give a file that ends in .html.", at=page)
    if is_taken(page) and not is_replay(page) and not force:
        raise InputError(
            "is already there, and is not a replay. Name another file, or add --force.", at=page
        )


def replay_game(
    game_id: int, study: str | None, results: Path, page: Path | None = None, force: bool = False
) -> None:
    if page:
        _check_page(page, force)
    record, cell, number = _find(game_id, study, results)
    try:
        seating = Seating(record, cell, results)
    except InputError as reason:
        if study:
            raise
        _from_the_log(record, cell, number, results, page, str(reason))
        return
    log, lines, story, crash = Log(), list[str](), None, ""
    try:
        with watched():
            if page:
                story = played_story(seating, number, log, forecast_for(seating))
            else:
                lines.extend(tell(seating.ruleset, seating.bots(number), seating.seed(number), log))
    except Exception as error:
        crash = f"The game crashed here.\n{where_it_failed(error)}"
    warning = ""
    if difference := _difference(seating, number, results, log, story.ending if story else lines):
        warning = f"{DIFFERS}: {difference} {WHY_IT_DIFFERS}"
        if not study:
            _from_the_log(record, cell, number, results, page, f"{warning}\n{crash}".strip())
            return
        click.echo(warning, err=True)
    if page and story:
        _write(replace(story, warning=f"{warning} {story.warning}".strip()), page)
    elif not page:
        _print(record, cell, number, lines)
    if crash:
        raise RunError(crash)
