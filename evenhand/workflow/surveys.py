"""Plays a cell's first games again from their seeds, to see what their logs do not hold."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path

import msgspec
import numpy as np

from evenhand.engine import Actions, State
from evenhand.engine.play import decide, seat_bots
from evenhand.engine.umpire import Umpire
from evenhand.errors import AuthorError, InputError
from evenhand.findings.calibration import calibrated
from evenhand.footer import Example, HeatMap
from evenhand.hashing import file_fingerprint, fingerprint
from evenhand.lab import PACKAGE
from evenhand.loading.watchdog import watched
from evenhand.pools import new_pool
from evenhand.record import Cell, Record
from evenhand.results import write_json
from evenhand.tabletop.chances import Appraiser, Calibration, Forecast, Judged
from evenhand.tabletop.heat import Heat
from evenhand.tabletop.maps import maps_of
from evenhand.workflow.networks import network_file
from evenhand.workflow.seating import Seating

# The budgets go by a cell's expected pace, and never by the clock, so that a run is repeatable.
MOST_GAMES, FEWEST_FOR_CHANCES, SECONDS = 2000, 400, 4
GAMES_FOR_LENGTH = 20
CALIBRATING = ("tabletop/chances.py", "findings/calibration.py", "workflow/surveys.py")
FEWEST_FOR_HEAT, MOST_SPACES_READ = 30, 1_000_000


def _moves(seating: Seating, number: int) -> Iterator[State]:
    """The state at the start, and after each move."""
    bots, actions, umpire = seating.bots(number), Actions(), Umpire()
    seat_bots(bots, seed := seating.seed(number))
    yield (state := seating.ruleset.start(seed))
    while not state.over:
        state.apply(decide(state, bots[state.seat], actions))
        umpire.count(state)
        yield state


def _affordable(cell: Cell, fewest: int) -> int:
    return min(cell.games, MOST_GAMES, max(int(SECONDS * cell.pace), fewest))


def _network_of(seating: Seating) -> Path | None:
    """The study's own, or else the one that comes with the game."""
    record = seating.record
    own = network_file(record, seating.results, record.learnt.name) if record.learnt else None
    return next(filter(Path.is_file, filter(None, (own, *seating.loaded.network_files))), None)


def judge_of(seating: Seating) -> Appraiser | None:
    if not (network := _network_of(seating)):
        return None
    moves = sum(1 for number in range(GAMES_FOR_LENGTH) for _ in _moves(seating, number))
    return Appraiser(seating.loaded, seating.ruleset, network, moves / GAMES_FOR_LENGTH)


def judged_game(seating: Seating, judge: Appraiser, number: int) -> Judged:
    judge.begin(seating.cell.seated(number))
    for move, state in enumerate(_moves(seating, number)):
        if move >= judge.due:
            judge.look(move, state)
    return Judged(judge.signs(state.cooperative), state.wins())


def has_games_for_chances(record: Record, cell: Cell) -> bool:
    """Too few, or too slow, would not do to check them by."""
    is_scored = record.game_of(cell.variant).for_score
    return _affordable(cell, 0) >= FEWEST_FOR_CHANCES and not is_scored


def _calibration(seating: Seating, judge: Appraiser) -> Calibration | None:
    """It takes seconds, so it is kept beside the logs, under a hash of all that decides it."""
    cell, folder, is_shared = seating.cell, seating.results, seating.ruleset.cooperative
    # Players who win or lose together give one result a game, so their luck needs more deals.
    games = _affordable(cell, 0) * (2 if is_shared else 1)
    sources = [judge.network, *(PACKAGE / name for name in CALIBRATING)]
    key = fingerprint(cell.key, games, list(map(file_fingerprint, sources)))
    file = folder.logs("chances") / f"{key}.json"
    with suppress(OSError, msgspec.DecodeError):
        return msgspec.json.decode(
            file.read_bytes(), type=Calibration | None, dec_hook=lambda _, x: np.array(x)
        )
    found = calibrated([judged_game(seating, judge, n) for n in range(games)], is_shared)
    with suppress(OSError):  # A replay may be of a folder that it cannot write to.
        if cell.key and folder.logs(cell.key).is_dir():
            write_json(file, msgspec.to_builtins(found, enc_hook=np.ndarray.tolist))
    return found


def forecast_for(seating: Seating) -> Forecast | None:
    if not (has_games_for_chances(seating.record, seating.cell) and (judge := judge_of(seating))):
        return None
    return Forecast(judge, found) if (found := _calibration(seating, judge)) else None


def _calibrate(record: Record, cells: Sequence[Cell], results: Path) -> None:
    """A fault is met again, and told, when the stories are made."""
    with suppress(Exception), watched():
        for cell in cells:
            forecast_for(Seating(record, cell, results))


@contextmanager
def calibrating(record: Record, cells: Sequence[Cell], results: Path) -> Iterator[None]:
    """Calibrates these cells' chances in another process, while an analysis leaves a core idle."""
    if not (cells := [cell for cell in cells if has_games_for_chances(record, cell)]):
        yield
        return
    with new_pool(1) as pool:
        pool.submit(_calibrate, record, cells, results)
        yield


def _heat_maps(seating: Seating) -> list[HeatMap]:
    heats, cell = [Heat(*own) for own in maps_of(seating.ruleset).items()], seating.cell
    for number in range(_affordable(cell, max(FEWEST_FOR_HEAT, cell.games // 4)) if heats else 0):
        is_spent = sum(heat.work for heat in heats) > MOST_SPACES_READ
        if is_spent and number >= FEWEST_FOR_HEAT and number % cell.rotations == 0:
            break
        moves = _moves(seating, number)
        seat = (state := next(moves)).seat
        for heat in heats:
            heat.begin(state)
        for state in moves:
            for heat in heats:
                heat.follow(seat, state)
            seat = state.seat
        for heat in heats:
            heat.end(state)
    return [heat.heat_map(cell.variant, str(cell), cell.rotations) for heat in heats if heat.points]


def heat_maps(
    record: Record, examples: Sequence[Example], results: Path, warn: Callable[[str], None]
) -> list[HeatMap]:
    """For the cells whose typical games the report shows, unless their code has changed since."""
    featured, found = {example.cell for example in examples if example.variant}, []
    for cell in record.cells:
        if str(cell) in featured and record.game_of(cell.variant).file:
            try:
                with suppress(InputError), watched():
                    found += _heat_maps(Seating(record, cell, results))
            except AuthorError as error:
                warn(f"The report on '{record.name}' has no map of where pieces go, since {error}")
    return found
