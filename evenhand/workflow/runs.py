"""One run of the workflow: its plan, its hold on the results folder, and its scratch folder.

Every run has a scratch folder of its own, in which Snakemake works. So no lock or half-made file
left by a killed run is ever in the way.
"""

from __future__ import annotations

import re
import shutil
import uuid
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import Literal

from filelock import BaseFileLock
from msgspec import Struct, structs

from evenhand.database.locking import require_no_writer
from evenhand.errors import InputError, RunError
from evenhand.results import SCRATCH, Folder, Origin, file_name, read_json, write_json
from evenhand.study.discovery import find_studies
from evenhand.workflow.origins import Begun, is_known_place, origin_of
from evenhand.workflow.ownership import make_way
from evenhand.workflow.planning import Plan, plan_studies

REQUEST = "evenhand-run.json"
DISK_SOUND, DISK_FULL = "disk-sound", "disk-full"
LEAST_FREE = 100_000
NO_ROOM = "The disk is full. Make room and run again; the finished games are kept."


class Request(Struct):
    """What was asked for, and from where."""

    results: str
    started_in: str
    label: str
    """What Snakemake calls the results folder."""
    games: int | None = None
    thorough: bool = False
    slots: int = 1
    """The jobs that may run at once, when Snakemake has said."""


class Status(Struct):
    """How a job stands. Each job keeps its own file, which is safe on a cluster's shared disk."""

    step: str
    state: Literal["started", "done", "failed", "refused"] = "started"
    message: str = ""
    warnings: list[str] = []
    games: tuple[int, int] = (0, 0)
    """Of learning, or of fresh deals: those played, and the most that there will be."""
    match_games: tuple[int, int] = (0, 0)
    """The same for the matches that close the learning."""


class Draft(Folder):
    """The results that a run makes, until they are published."""

    def report(self, study: str) -> Path:
        """Snakemake would read some names as patterns."""
        return super().report(
            study if re.fullmatch(r"[\w-]+", study, re.ASCII) else file_name(study)
        )


def label_for(results: Path) -> str:
    is_plain = re.fullmatch(
        r"(?!compiled|plans|networks|played|status)[\w-]+(/[\w-]+)*", results.as_posix()
    )
    return results.as_posix() if is_plain else "results"


def new_scratch(folder: Folder) -> Path:
    return folder.scratch / f"{SCRATCH}{uuid.uuid4().hex[:8]}"


class Run:
    def __init__(self, request: Request, plan: Plan, scratch: Path | None = None) -> None:
        self.request, self.plan = request, plan
        self.folder = Folder(Path(request.results))
        self.planned_on = self.folder.contents()
        self.scratch = scratch or new_scratch(self.folder)
        self.draft = Draft(self.scratch / request.label)
        self.lock: BaseFileLock | None = None
        self.warnings: list[str] = []

    @classmethod
    def survey(
        cls,
        results: Path,
        studies: Iterable[str] | None,
        games: int | None,
        thorough: bool,
        version_name: str = "",
        scratch: Path | None = None,
    ) -> Run:
        """Check the studies and plan the work. Nothing is written. None asks for no study."""
        folder, paths = Folder(results), [] if studies is None else find_studies(list(studies))
        contents = folder.contents()
        request = Request(
            str(results.absolute()), str(Path.cwd()), label_for(results), games, thorough
        )
        run = cls(request, plan_studies(folder, paths, games, thorough, version_name), scratch)
        run.planned_on = contents
        return run

    @classmethod
    def saved_in(cls, scratch: Path, stage: int = 0) -> Run:
        """With the plan of that stage. -1 is the latest."""
        plan = read_json(sorted(scratch.glob("plans/*.json"))[stage], Plan)
        return cls(read_json(scratch / REQUEST, Request), plan, scratch)

    def save(self) -> None:
        write_json(self.scratch / "plans/0.json", self.plan)
        write_json(self.scratch / REQUEST, self.request)
        (self.scratch / DISK_SOUND).touch()

    @property
    def loaded_from(self) -> Path:
        """Notes the version of the database from which the new one was begun."""
        return self.scratch / "loaded-from.json"

    @property
    def met_a_full_disk(self) -> bool:
        """A job says so by renaming a file, since it may be unable to write one."""
        return (self.scratch / DISK_FULL).exists() or self.folder.free_bytes() < LEAST_FREE

    def note_a_full_disk(self) -> None:
        with suppress(OSError):
            (self.scratch / DISK_SOUND).rename(self.scratch / DISK_FULL)

    def statuses(self) -> list[Status]:
        return [read_json(file, Status) for file in sorted(self.scratch.glob("status/[!.]*.json"))]

    @property
    def is_best_left_to_finish(self) -> bool:
        """While it compiles, which the next run would need too, or has begun to publish."""
        steps = [(status.step, status.state) for status in self.statuses()]
        return ("compile", "started") in steps or any(step == "publish" for step, _ in steps)

    def messages(self, state: str) -> list[str]:
        return list(dict.fromkeys(one.message for one in self.statuses() if one.state == state))

    @property
    def all_warnings(self) -> list[str]:
        return [*self.warnings, *(line for status in self.statuses() for line in status.warnings)]

    @property
    def readings(self) -> list[str]:
        lines = (line for record in self.plan.drafts.values() for line in record.readings)
        return list(dict.fromkeys(lines))

    def check_code(self) -> None:
        """Designers' code is checked before it plays, so what is in the logs has passed."""
        from evenhand.workflow.checking import check_code

        stored = self.folder.records()
        for name, record in self.plan.drafts.items():
            had = [game.examples for game in stored[name].all_games] if name in stored else []
            files = {one.name: record.game_of(one.name).examples for one in record.variants}
            unexamined = (variant for variant, own in files.items() if own and own not in had)
            variants = {*self.plan.variants_played(name), *unexamined}
            cells = [cell for cell in record.cells if cell.variant in variants]
            try:
                outcome = check_code(record, cells, self.folder.root, self.plan.asked[name], True)
            except InputError as fault:
                raise RunError(f"{fault}\nThe results were left as they were.") from None
            self.warnings += outcome.warnings

    @property
    def study_files(self) -> dict[str, Path]:
        return {name: Path(self.request.started_in, file) for name, file in self.plan.asked.items()}

    @property
    def origins(self) -> dict[str, Origin]:
        return {name: origin_of(file, self.folder) for name, file in self.study_files.items()}

    def note_moves(self) -> None:
        """For a run with nothing else to do."""
        known = self.planned_on.origins
        if not all(is_known_place(self.folder, known.get(n), at) for n, at in self.origins.items()):
            self.hold_folder()
            contents = structs.replace(self.planned_on, origins=known | self.origins)
            write_json(self.folder.contents_file, contents)

    def hold_folder(self) -> None:
        self.lock = self.lock or self.folder.lock()
        if self.folder.contents() != self.planned_on:
            raise RunError(f"Another run has just changed {self.folder.root}. Run this one again.")
        if self.plan.to_load:
            require_no_writer(self.folder.database)
        self.warnings += make_way(self.folder)

    def let_go(self) -> None:
        if self.lock:
            self.lock.release(force=True)

    def begin(self) -> None:
        """Lay claim to the games to come, and clear away what earlier runs left."""
        if not self.folder.contents_file.exists():
            write_json(self.folder.contents_file, self.planned_on)
        for name, origin in self.origins.items():
            write_json(self.folder.begun(name), Begun(self.plan.drafts[name], origin))
        for old in self.folder.scratch.glob(SCRATCH + "[a-z0-9_]" * 8):
            if old.name != self.scratch.name:
                shutil.rmtree(old, ignore_errors=True)

    def clear_scratch(self, has_failed: bool = False) -> None:
        """A cluster writes its jobs' logs there, so after a failure only the draft goes."""
        shutil.rmtree(self.draft.root if has_failed else self.scratch, ignore_errors=True)
