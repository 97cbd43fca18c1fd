"""Tells the Snakefile which jobs a run needs.

Staleness is judged by content, never by file times, so a results folder can be moved or copied.
Every run has a scratch folder of its own, so no lock or half-made file left by a killed run is
ever in its way.
"""

from __future__ import annotations

import os
import platform
import shlex
import shutil
import sys
import uuid
from collections.abc import Iterable
from contextlib import chdir
from functools import cached_property
from pathlib import Path
from typing import Any, ClassVar

from msgspec.structs import replace

from evenhand.compile.builds import CORE
from evenhand.compile.compiler import SLOW, missing_units
from evenhand.compile.toolchain import CompileError, require_compiler
from evenhand.errors import InputError, RunError
from evenhand.results import SCRATCH, Folder, Origin, study_folder, write_json
from evenhand.study.discovery import find_studies
from evenhand.workflow.checking import check_code
from evenhand.workflow.compiling import needs_compiling
from evenhand.workflow.origins import Begun, is_known_place, origin_of
from evenhand.workflow.ownership import make_way
from evenhand.workflow.planning import SHARD_SECONDS, Plan, plan_studies
from evenhand.workflow.steps import LEADER, SURVEY, read_plan

# -P keeps a designer's own `reports/` or `analysis.py` from shadowing anything.
STEP = f"{shlex.quote(sys.executable)} -P -m evenhand.workflow.steps {{rule}} {{output}}"
CURRENT = f"{SCRATCH}run.current"
LARGE_LOAD = 20_000  # In games with events.


class Run:
    """One run of the workflow, on one results folder."""

    prepared: ClassVar[Run | None] = None
    """The run that `evenhand run` has made ready for the Snakefile."""

    def __init__(self, results: Path, plan: Plan, name: str = "") -> None:
        self.folder = Folder(results.absolute())
        self.plan = plan
        self.planned_on = self.folder.contents()
        self.started_in = Path.cwd()
        self.games: int | None = None
        self.scratch = self.folder.scratch / (name or f"{SCRATCH}{uuid.uuid4().hex[:8]}")
        self.shards = [0]
        self.analyse_threads = self.load_threads = 1
        self.lock: object = None
        self.is_checked = False
        self.warnings: list[str] = []

    @classmethod
    def survey(
        cls, results: Path, studies: Iterable[str], games: int | None, thorough: bool
    ) -> Run:
        """Check the studies and plan the work. Nothing is written."""
        folder, paths = Folder(results), find_studies(list(studies))
        contents = folder.contents()
        run = cls(results, plan_studies(folder, paths, games, thorough))
        run.planned_on, run.games = contents, games
        return run

    @classmethod
    def for_snakefile(cls, config: dict[str, Any], workflow: Any) -> Run:
        results = Path(config.get("results", "results"))
        if not workflow.is_main_process:
            return cls._joined(Path() if Folder(Path()).scratch.is_dir() else results)
        studies = config.get("studies", [])
        names = [studies] if isinstance(studies, str) else studies
        thorough = bool(config.get("thorough"))
        run = cls.prepared or cls.survey(results, names, config.get("games"), thorough)
        if cls.prepared and thorough:  # A profile has asked for it, after the command's survey.
            paths = list(map(Path, run.plan.asked.values()))
            with chdir(run.started_in):
                run.plan = plan_studies(run.folder, paths, run.games, thorough)
            vars(run).pop("compiled", None)
        limits = workflow.resource_settings
        slots = max(limits.nodes or 1, 1) if config.get("cluster") else limits.cores or 1
        run.shards = run.plan.shard_counts(slots, config.get("shard_seconds", SHARD_SECONDS))
        # Much of an analysis is serial, so studies go side by side where there are several.
        run.analyse_threads = max(slots // max(len(run.plan.to_analyse), 1), 1)
        # A small load shares the cores with the reports, and a large one takes them all.
        sharing = len(run.plan.to_report) if run.games_to_load < LARGE_LOAD else 0
        run.load_threads = max(slots - sharing, 1)
        return run

    @classmethod
    def _joined(cls, results: Path) -> Run:
        """A job on a cluster reads the Snakefile again, and must find the same plan."""
        scratch = Folder(results).scratch
        name, *shards = (scratch / CURRENT).read_text("utf-8").split()
        plan = read_plan(scratch / name / "plan-0.json")
        run = cls(results, plan, name)
        run.shards = list(map(int, shards))
        return run

    def check_code(self) -> None:
        """Designers' code is checked before it plays, so what is in the logs has passed."""
        for name, record in {} if self.is_checked else self.plan.drafts.items():
            variants = {order.variant for order in self.plan.orders if order.study == name}
            if record.has_own_code and variants:
                cells = [cell for cell in record.cells if cell.variant in variants]
                try:
                    with chdir(self.started_in):
                        outcome = check_code(
                            record, cells, self.folder.root, self.plan.asked[name], is_quiet=True
                        )
                except InputError as fault:
                    raise RunError(f"{fault}\nThe results were left as they were.") from None
                self.warnings += outcome.warnings
        self.is_checked = True

    @property
    def origins(self) -> dict[str, Origin]:
        files = self.plan.asked.items()
        return {name: origin_of(self.started_in / file, self.folder) for name, file in files}

    def note_moves(self) -> None:
        """For a run with nothing else to do."""
        known = self.planned_on.origins
        if not all(is_known_place(self.folder, known.get(n), at) for n, at in self.origins.items()):
            self.hold_folder()
            contents = replace(self.planned_on, origins=known | self.origins)
            write_json(self.folder.contents_file, contents)

    def hold_folder(self) -> None:
        self.lock = self.lock or self.folder.lock()
        if self.folder.contents() != self.planned_on:
            raise RunError(f"Another run has just changed {self.folder.root}. Run this one again.")
        self.warnings += make_way(self.folder)

    def begin(self) -> None:
        """Take the folder, and clear away what earlier runs left."""
        self.check_code()
        self.hold_folder()
        if not self.folder.contents_file.exists():
            write_json(self.folder.contents_file, self.planned_on)
        for name, origin in {} if self.plan.is_empty else self.origins.items():
            write_json(self.folder.begun(name), Begun(self.plan.drafts[name], origin))
        os.environ[LEADER] = f"{os.getpid()} {platform.node()}"
        for old in self.folder.scratch.glob(SCRATCH + "[a-z0-9_]" * 8):
            shutil.rmtree(old, ignore_errors=True)
        write_json(self.scratch / SURVEY, self.plan)
        (self.folder.scratch / CURRENT).write_text(
            " ".join(map(str, [self.scratch.name, *self.shards])), "utf-8"
        )

    def end(self) -> None:
        """`evenhand run` reads the steps' messages first, and then clears up itself."""
        if self is not Run.prepared:
            for message in [*self.readings, *self.warnings]:
                print(message, file=sys.stderr)
            self.clear_scratch()

    def clear_scratch(self) -> None:
        shutil.rmtree(self.scratch, ignore_errors=True)

    @property
    def readings(self) -> list[str]:
        return list(
            dict.fromkeys(line for one in self.plan.drafts.values() for line in one.readings)
        )

    @property
    def games_to_load(self) -> int:
        """Of those with events: the new ones, or all if there is no database to start from."""
        if self.folder.database.is_file():
            return self.plan.logged_games
        return sum(cell.logged for record in self.plan.records.values() for cell in record.cells)

    def receipt(self, name: str) -> str:
        return str((self.scratch / name).relative_to(self.folder.root))

    def _for_studies(self, step: str, names: list[str]) -> list[str]:
        places = (place for place, name in enumerate(self.plan.records) if name in names)
        return [self.receipt(f"{step}-{place}") for place in places]

    @cached_property
    def compiled(self) -> list[str]:
        playing = {order.study for order in self.plan.orders}
        shipped, own = [], {}
        for place, record in enumerate(self.plan.records.values()):
            if record.name in playing and not record.game.file:
                shipped.append(record.game.name)
            elif record.name in playing:
                own[study_folder(record, self.folder.root) / record.game.file] = str(place)
        units = missing_units(shipped) if playing else []
        units += [place for file, place in own.items() if needs_compiling(file)]
        try:
            if units:
                require_compiler()
        except CompileError as error:
            self.warnings.append(f"{SLOW}: {error}")
            return []
        return [self.receipt(f"compile-{unit}") for unit in units]

    def before_compiling(self, wildcards: Any) -> list[str]:
        """A designer's game is found through the plan, and is tried out on the compiled core."""
        core = [name for name in self.compiled if name.endswith(f"-{CORE}")]
        return [self.receipt("plan-0.json"), *core] if wildcards.unit.isdigit() else []

    def played_before(self, stage: int) -> list[str]:
        if not stage:
            return []
        shards = range(self.shards[stage - 1])
        played = [self.receipt(f"simulate-{stage - 1}-{shard}") for shard in shards]
        return [self.receipt(f"plan-{stage - 1}.json"), *played]

    @property
    def played(self) -> list[str]:
        return self.played_before(len(self.shards))

    @property
    def analysed(self) -> list[str]:
        return self._for_studies("analyse", self.plan.to_analyse)

    def analysis_of(self, wildcards: Any) -> list[str]:
        own = [name for name in self.analysed if name.endswith(f"-{wildcards.study}")]
        return own or self.played

    @property
    def drafted(self) -> list[str]:
        loaded = [self.receipt("load")] if self.plan.to_load else []
        return loaded + self._for_studies("report", self.plan.to_report)

    @property
    def published(self) -> list[str]:
        return [] if self.plan.is_empty else [self.receipt("publish")]
