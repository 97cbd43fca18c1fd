"""Plays batches of games, and writes their logs as Parquet."""

from __future__ import annotations

import tempfile
from collections.abc import Callable
from functools import partial
from pathlib import Path

import polars as pl
from msgspec.structs import replace

from evenhand.bots import strategies
from evenhand.bots.training import Arena
from evenhand.engine import play
from evenhand.engine.holdings import GAMES_WITH_HOLDINGS
from evenhand.engine.log import Log
from evenhand.engine.trials import Trials
from evenhand.errors import InputError, RunError, explained, where_it_failed
from evenhand.loading.importer import forget_loaded_files
from evenhand.loading.watchdog import watched
from evenhand.positions.laws import breach_in_game
from evenhand.record import ADAPT, Cell, Record
from evenhand.results import SCRATCH, Folder, write_json
from evenhand.workflow.batches import Batch
from evenhand.workflow.diagnosis import UNREPEATABLE
from evenhand.workflow.frames import frames_of, offer_stride
from evenhand.workflow.planning import Order
from evenhand.workflow.seating import Seating
from evenhand.workflow.stages import Search, Strategy

# DuckDB's own size. With any other, it loads part-filled groups and then rewrites them on one core.
ROWS_IN_GROUP = 122_880
FIRST_INSPECTED, INSPECTED_APART = 20, 200
SIDE_CRASH = "The same command meets it again."


def _crash_report(seating: Seating, number: int, study_file: str, error: Exception) -> str:
    cell, verb = seating.cell, "went wrong" if isinstance(error, InputError) else "crashed"
    return (
        f"A game of the study '{seating.record.name}' {verb}: {cell}, "
        f"seed {seating.seed(number)}.\n{explained(error)}\n"
        "The results were left as they were. "
    ) + (seating.how_to_watch(number, study_file) if study_file else SIDE_CRASH)


def seat(folder: Folder, record: Record, cell: Cell) -> Seating:
    try:
        with watched():
            seating = Seating(record, cell, folder.root)
            seating.bots(0)
        return seating
    except InputError:
        raise
    except Exception as error:
        raise RunError(
            f"The study '{record.name}' crashed as its bots were made: {cell}.\n"
            f"{where_it_failed(error)}\nThe results were left as they were."
        ) from error


def _make_search(folder: Folder, record: Record, search: Search) -> None:
    cells = {c.players: c for c in record.cells if c.variant == search.variant}
    seatings = [seat(folder, record, cells[players]) for players in search.players]
    arena = Arena(seatings[0].loaded, [seating.ruleset for seating in seatings])
    find = strategies.adapt if search.kind == ADAPT else strategies.exploit
    try:
        with watched():
            found = find(arena, search.usual, search.games)
    except Exception as error:
        raise RunError(
            f"A game crashed in the search for '{search.kind}' in the variant "
            f"'{search.variant}'.\n{where_it_failed(error)}\n'evenhand check' may show why."
        ) from error
    seatings[0].require_same_data()
    write_json(search.path(folder), Strategy(dict(found.weights), list(found.never)))


def _sample(seating: Seating, batch: Batch) -> list[int]:
    """The games that are played again, to hold them to the designer's laws."""
    first = round(min(seating.cell.pace, FIRST_INSPECTED))
    numbers = range(batch.first, batch.stop)
    return [n for n in numbers if n < first or n % INSPECTED_APART == INSPECTED_APART - 1]


def play_games(
    seating: Seating, batch: Batch, log: Log, study_file: str
) -> dict[str, pl.DataFrame]:
    played, number, record = play.Batch(seating.ruleset, log), batch.first, seating.record
    # A side study tries values of its own, for which the designer's bounds were not written.
    laws = record.game_of(seating.cell.variant).laws if study_file else []
    try:
        with watched():
            trials = Trials(
                played, list(seating.loaded.measured), seating.setup, seating.bots(0),
                record.nudging, record.focus or record.favoured, record.pairs, record.pilot_games,
            ) if batch.trials else None  # fmt: skip
            for number in range(batch.first, batch.stop):
                seed, is_logged = seating.seed(number), number < batch.logged
                if trials:
                    trials.bots = seating.bots(number)
                    trials.play(number, seed)
                else:
                    bots, with_holdings = seating.bots(number), number < GAMES_WITH_HOLDINGS
                    played.play(seed, bots, is_logged, with_holdings).free_memory()
            for number in _sample(seating, batch) if laws else ():
                if breach := breach_in_game(
                    laws, seating.ruleset, seating.bots(number), seating.seed(number)
                ):
                    raise InputError(breach)
            number = 0
            stride = offer_stride(seating, batch)
    except Exception as error:
        raise RunError(_crash_report(seating, number, study_file, error)) from error
    seating.require_same_data()
    return frames_of(seating, batch, played, trials, stride)


def _play_repeatably(
    seated: Callable[[], Seating], batch: Batch, log: Log, study_file: str
) -> dict[str, pl.DataFrame]:
    """The quick checks may miss what is rare. A cache, or a seeded `random`, does no harm.

    So where there is a suspect, the games are played again by code that is loaded afresh: all of
    them if it is chance, and if it is shared state, the later half without the earlier.
    """
    seating = seated()
    diagnosis = seating.diagnosis([seating.cell])
    frames = play_games(seating, batch, log, study_file)
    if diagnosis.suspects_luck() or diagnosis.shared_state():
        cause, first = (
            diagnosis.cause(),
            batch.first + batch.games // 2 * (not diagnosis.suspects_luck()),
        )
        forget_loaded_files()
        again = play_games(seated(), replace(batch, first=first), Log(), study_file)
        for name in ("games", "seats"):
            if not again[name].equals(frames[name].filter(pl.col("number") >= first)):
                raise RunError(
                    f"The study '{seating.record.name}', with {seating.cell}: {UNREPEATABLE} "
                    f"{cause}\nThe results were left as they were."
                )
    return frames


def _play_batch(
    folder: Folder, record: Record, cell: Cell, batch: Batch, log: Log, study_file: str
) -> None:
    """The batch's folder appears whole, or not at all. A side study has no `study_file`."""
    seated = partial(seat, folder, record, cell)
    if record.game_of(cell.variant).file or any(bot.code for bot in record.bots_in(cell)):
        frames = _play_repeatably(seated, batch, log, study_file)
    else:
        frames = play_games(seated(), batch, log, study_file)
    target = batch.path(folder)
    with tempfile.TemporaryDirectory(dir=folder.scratch, prefix=SCRATCH) as scratch:
        draft = Path(scratch) / "batch"
        draft.mkdir()
        for name, frame in frames.items():
            file = draft / f"{name}.parquet"
            frame.write_parquet(file, compression_level=1, row_group_size=ROWS_IN_GROUP)
        target.parent.mkdir(parents=True, exist_ok=True)
        if not target.exists():
            draft.rename(target)
        elif not batch.is_whole(folder):
            for file in list(draft.iterdir()):
                file.replace(target / file.name)


def carry_out(folder: Folder, study: Record, order: Order, log: Log, study_file: str) -> None:
    record = study.with_experiments[order.experiment]
    if isinstance(order.work, Search):
        _make_search(folder, record, order.work)
    elif isinstance(order.work, Batch):
        file = "" if order.experiment else study_file
        _play_batch(folder, record, record.cells[order.cell], order.work, log, file)
