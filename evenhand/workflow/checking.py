"""The quick checks of a designer's game and bots, which come before any game that is kept.

Two new processes play the same deals. The first holds them to the engine's laws, and the second
plays them in another order. Whatever one game leaves behind for the next then shows, as does
anything that differs between processes. The second then holds the code to its rulebook.
"""

from __future__ import annotations

import random
import subprocess
import sys
import tempfile
import time
from collections.abc import Sequence
from contextlib import ExitStack
from functools import cache
from pathlib import Path
from typing import IO, Any

import msgspec
from msgspec.structs import replace

from evenhand.bots.roster import LEARNED
from evenhand.bots.uniform import RandomBot
from evenhand.engine.conformance import BrokenLawError, UnrepeatableError, check_copies, check_game
from evenhand.engine.log import MOST_CAUSES
from evenhand.engine.play import Batch
from evenhand.engine.transcript import tell
from evenhand.errors import (
    AuthorError,
    HaltedError,
    InputError,
    Problem,
    place_of_failure,
    too_many,
    where_it_failed,
)
from evenhand.games import open_game
from evenhand.hashing import fingerprint
from evenhand.lab import game_names
from evenhand.loading.sets import restart_unsalted
from evenhand.loading.watchdog import forbid_prompts, hang_in, watched
from evenhand.positions.scenario import usual_start
from evenhand.record import Cell, GameRecord, Record
from evenhand.study.code import game_code
from evenhand.tabletop.maps import check_maps
from evenhand.workflow import lint
from evenhand.workflow.diagnosis import UNREPEATABLE, shared_luck
from evenhand.workflow.leaks import check_leaks
from evenhand.workflow.open_decks import shuffled_and_open
from evenhand.workflow.rulebook import check_rulebook
from evenhand.workflow.seating import Seating
from evenhand.workflow.visibility import who_sees_what

TRIAL_DEALS = 30
# Slow code is tried on fewer deals.
FEWEST_DEALS = 2
SECONDS, SECONDS_FOR_SECRETS = 10, 2
FEWEST_NEW_CAUSES = 500


class Trial(msgspec.Struct):
    record: Record
    cells: list[Cell]
    results: str
    """The folder that the record's paths start from."""
    study_file: str


class Outcome(msgspec.Struct):
    games: dict[str, str] = {}
    """A digest of each game, under the words that name it."""
    stalled: int = 0
    faults: list[Problem] = []
    examples: int = 0
    """Those that were played."""
    cause: str = ""
    """What to blame if the other process plays other games."""
    doubts: list[str] = []
    sights: list[str] = []
    """What each seat can see."""

    @property
    def warnings(self) -> list[str]:
        stalls = (
            f"Warning: {self.stalled} of {len(self.games)} trial games, played at random, did not "
            "end. They were stopped as stalled."
        )
        return [stalls] * bool(self.stalled) + self.doubts


class _Trier:
    def __init__(self, trial: Trial) -> None:
        self.trial, self.record, self.outcome = trial, trial.record, Outcome()
        self.seating = cache(lambda n: Seating(trial.record, trial.cells[n], Path(trial.results)))
        deals = range(max(TRIAL_DEALS // len(trial.cells), 1))
        self.games = [(cell, deal) for deal in deals for cell in range(len(trial.cells))]
        self.causes: list[int] = []
        self.label = f"The study '{self.record.name}'"
        self.diagnosis = self.seating(0).diagnosis(trial.cells)

    def hazard(self, state: Any) -> str:
        return self.diagnosis.copy_hazard(state.position) if hasattr(state, "position") else ""

    def play(self, seating: Seating, number: int, with_laws: bool) -> str:
        if shared_luck() != self.diagnosis.luck:
            random.seed()  # So that a game which seeds it as the last one did is still seen to.
        seed, luck, told = seating.seed(number), shared_luck(), list[object]()
        if self.record.game_of(seating.cell.variant).file:
            bots = [RandomBot() for _ in seating.cell.bots]
            if with_laws:
                check_copies(seating.ruleset, seed, self.hazard)
                self.outcome.stalled += check_game(seating.ruleset, list(bots), seed).stopped
            told += tell(seating.ruleset, list(bots), seed)
        if any(self.record.bots[name].code for name in seating.cell.bots):
            told += tell(seating.ruleset, seating.guests_among_random_bots(number), seed)
        drawn = [now for now, before in zip(shared_luck(), luck, strict=True) if now != before]
        return fingerprint(told, drawn)

    def check_causes(self) -> None:
        """If new ones come as fast as ever, a run would meet the limit only after many games."""
        counts, games = self.causes, max(cell.games for cell in self.trial.cells)
        if half := len(counts) // 2:
            early, late = counts[half - 1], counts[2 * half - 1] - counts[half - 1]
            if late > max(0.97 * early, FEWEST_NEW_CAUSES) and late / half * games > MOST_CAUSES:
                raise too_many("causes", MOST_CAUSES, self.seating(0).ruleset.words.causes[-1])

    def check_declarations(self) -> None:
        """At the smallest table, where a secret has least to hide among, and at the largest."""
        own = sorted(range(len(self.trial.cells)), key=lambda n: self.trial.cells[n].players)
        smallest, largest = (self.seating(n).ruleset for n in (own[0], own[-1]))
        if hasattr(smallest, "author") and hasattr(largest, "author"):
            self.outcome.doubts += lint.unheard_declarations(smallest)
            self.outcome.doubts += lint.undeclared_teams(largest)
            self.check_secrets([own[0], own[-1], *own])
            check_maps(largest)

    def check_secrets(self, cells: list[int]) -> None:
        """Each variant at each table, for as long as there is time."""
        deadline = time.monotonic() + SECONDS_FOR_SECRETS
        tables = {self.trial.cells[n].names[:2]: n for n in reversed(cells)}
        for place, number in enumerate(dict.fromkeys(n for n in cells if n in tables.values())):
            ruleset = self.seating(number).ruleset
            if place > 1 and time.monotonic() > deadline:
                break
            if hasattr(ruleset, "author"):
                self.label = f"The study '{self.record.name}', with {self.trial.cells[number]}"
                with usual_start(ruleset):
                    shuffled = shuffled_and_open(ruleset)
                    check_leaks(ruleset, deadline)
                    self.outcome.sights = self.outcome.sights or who_sees_what(ruleset, shuffled)

    def again(self, error: Exception, seating: Seating, number: int) -> str:
        """The command that shows a crash, if the study's own game of this deal meets one too."""
        if isinstance(error, HaltedError) or not self.trial.study_file:
            return ""
        try:
            with watched():
                Batch(seating.ruleset).play(seating.seed(number), seating.bots(number))
        except Exception as found:
            if isinstance(found, InputError) and LEARNED in (
                b.bot for b in self.record.bots.values()
            ):
                return ""  # It has no network yet.
            return f"\n{seating.how_to_watch(number, self.trial.study_file)}"
        return ""

    def run(self, with_laws: bool, last_words: IO[str]) -> Outcome:
        order = range(len(self.games))
        order_of_play = order if with_laws else sorted(order, key=lambda n: n ^ 1)
        deadline = time.monotonic() + SECONDS
        seating, number = self.seating(0), 0
        diagnosis = self.diagnosis
        try:
            with watched(last_words):
                for place, (cell, deal) in enumerate(self.games[n] for n in order_of_play):
                    if place >= FEWEST_DEALS and time.monotonic() > deadline:
                        break
                    seating = self.seating(cell)
                    number = deal * seating.rotations + deal % seating.rotations
                    where = f"with {seating.cell}, seed {seating.seed(number)}"
                    self.label = f"The study '{self.record.name}', {where}"
                    self.outcome.games[self.label] = self.play(seating, number, with_laws)
                    self.causes += [len(seating.ruleset.words.causes)] * (cell == 0)
                if with_laws:
                    self.check_causes()
                    self.check_declarations()
                else:
                    self.label = f"The study '{self.record.name}'"
                    found = check_rulebook(self.record, self.trial.cells, self.seating)
                    self.outcome.faults, self.outcome.examples = found.faults, found.examples
                    self.outcome.doubts = [f"Warning: {doubt}" for doubt in found.warnings]
        except UnrepeatableError:
            self.outcome.faults = [Problem(f"{self.label}: {UNREPEATABLE} {diagnosis.cause()}")]
        except BrokenLawError as error:
            self.outcome.faults = [Problem(f"{self.label}: {error}.")]
        except Exception as error:
            shared = (
                "" if isinstance(error, AuthorError | HaltedError) else diagnosis.shared_state()
            )
            hint = f"\nThis may be the cause. {shared}" * bool(shared)
            again = self.again(error, seating, number) if with_laws else ""
            message = f"{self.label}:\n{where_it_failed(error)}{hint}{again}"
            self.outcome.faults = [Problem(message, place_of_failure(error))]
        self.outcome.cause = diagnosis.cause()
        return self.outcome


def _outcomes(trial: Trial, is_quiet: bool) -> list[Outcome]:
    """The first process's, and unless it found a fault, the second's."""
    with tempfile.TemporaryDirectory(prefix="evenhand-") as scratch, ExitStack() as stack:
        Path(scratch, "trial").write_bytes(msgspec.json.encode(trial))
        processes = {}
        for part in ("laws", "repeat"):
            shown = None if part == "laws" and not is_quiet else subprocess.DEVNULL
            command = [sys.executable, "-P", "-m", __name__, scratch, part]
            process = subprocess.Popen(
                command, stdin=subprocess.DEVNULL, stdout=shown, stderr=shown
            )
            processes[part] = stack.enter_context(process)
            stack.callback(process.kill)
        outcomes = []
        for part, process in processes.items():
            status, file = process.wait(), Path(scratch, part)
            if not file.exists() and (hang := hang_in(file.with_suffix(".stack"))):
                raise InputError(f"The study '{trial.record.name}':\n{hang}")
            if not file.exists():
                raise InputError(
                    f"The study '{trial.record.name}': its code ended the whole process, with "
                    f"status {status}. Look for os._exit, or for a list that grows without end."
                )
            outcomes.append(msgspec.json.decode(file.read_bytes(), type=Outcome))
            if outcomes[-1].faults:
                raise InputError(*outcomes[-1].faults)
        return outcomes


def _is_new(game: GameRecord) -> bool:
    """An untouched copy of a shipped game needs no more checking than that does."""
    is_copy = game.file and game.name in game_names()
    return game.code != game_code(open_game(game.name)) if is_copy else bool(game.file)


def check_code(
    record: Record, cells: Sequence[Cell], results: Path, study_file: str, is_quiet: bool = False
) -> Outcome:
    """Raises InputError with the first fault. `is_quiet` hides what the code itself prints."""
    tried = [
        cell
        for cell in cells
        if _is_new(game := record.game_of(cell.variant))
        or game.examples
        or any(record.bots[name].code for name in cell.bots)
    ]
    if not tried:
        return Outcome()
    first, second = _outcomes(Trial(record, tried, str(results), study_file), is_quiet)
    for label, digest in first.games.items():
        if second.games.get(label, digest) != digest:
            raise InputError(f"{label}: {UNREPEATABLE} {first.cause}")
    return replace(first, examples=second.examples, doubts=first.doubts + second.doubts)


def main() -> None:
    restart_unsalted(__spec__.name)
    forbid_prompts()
    folder, part = Path(sys.argv[1]), sys.argv[2]
    trial = msgspec.json.decode((folder / "trial").read_bytes(), type=Trial)
    try:
        with (folder / f"{part}.stack").open("w") as last_words:
            outcome = _Trier(trial).run(part == "laws", last_words)
    except InputError as error:
        outcome = Outcome(faults=error.problems)
    except KeyboardInterrupt:
        return
    (folder / part).write_bytes(msgspec.json.encode(outcome))


if __name__ == "__main__":
    main()
