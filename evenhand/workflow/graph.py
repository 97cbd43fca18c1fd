"""Gives the Snakefile's rules their inputs, from the plan, which alone judges what is out of date.

It judges by fingerprints, never by file times, so results can be moved or copied.
"""

from __future__ import annotations

import atexit
import os
import shutil
import sys
import threading
from collections.abc import Iterable
from contextlib import chdir, suppress
from functools import cached_property
from pathlib import Path
from typing import Any

from evenhand.errors import InputError, RunError
from evenhand.portable import for_shell
from evenhand.results import SCRATCH, Folder, read_json, write_json
from evenhand.workflow.leader import as_leader, end_with_the_leader
from evenhand.workflow.planning import SHARD_SECONDS, Plan, plan_studies
from evenhand.workflow.runs import NO_ROOM, REQUEST, Run, Status, label_for, new_scratch
from evenhand.workflow.units import ENGINE, units_to_compile

# -P keeps a designer's own `reports/` or `analysis.py` from shadowing anything.
_PYTHON = for_shell(sys.executable).replace("{", "{{").replace("}", "}}")
STEP = _PYTHON + " -P -m evenhand.workflow.steps >{log} 2>&1 {rule} {output}"
LOGS = f"../{SCRATCH}logs/"
CURRENT = f"{SCRATCH}run.current"
LARGE_LOAD = 20_000  # In games with events.


def _studies_among(targets: list[Path], folder: Folder) -> list[str]:
    """Those whose reports or findings they are. Any other target asks for them all."""
    names = [path.stem for path in targets if path.parent == folder.index.parent]
    names += [path.stem[:-9] for path in targets if path.parent == folder.findings("").parent]
    return names if len(names) == len(targets) and "index" not in names else []


class Graph:
    """`evenhand run` has planned the run and holds the folder. Under plain Snakemake, this does."""

    def __init__(self, config: dict[str, Any], workflow: Any, checkpoints: Any) -> None:
        self.config, self.workflow, self.checkpoints = config, workflow, checkpoints
        self.home, self.results = Path.cwd(), Path(config.get("results", "results"))
        self.folder, self.label = Folder(self.results.absolute()), label_for(self.results)
        self.is_led, self.has_failed, self.plans = Path(REQUEST).is_file(), False, dict[int, Plan]()
        if self.is_led:
            self.scratch, self.label = self.home, self.run.request.label
            return
        workflow.overwrite_workdir = None  # With --directory too, the jobs work in the draft.
        if workflow.is_main_process:
            self.scratch = new_scratch(self.folder)
            atexit.register(self._tidy, not self.results.exists())
        else:  # A job on a cluster reads the Snakefile again.
            self.scratch = self.folder.scratch / (self.folder.scratch / CURRENT).read_text("utf-8")

    @cached_property
    def run(self) -> Run:
        """It waits to be asked for, since Snakemake reads its Snakefile before its targets."""
        try:
            return (
                self._saved() if self.is_led or not self.workflow.is_main_process else self._new()
            )
        except InputError as error:
            sys.exit(str(error))

    def _saved(self) -> Run:
        run = Run.saved_in(self.home if self.is_led else self.scratch)
        if self.config.get("thorough") and not run.request.thorough:  # A profile has asked for it.
            paths, run.request.thorough = list(run.study_files.values()), True
            run.plan = plan_studies(run.folder, paths, run.request.games, True)
            run.save()
        return run

    def _new(self) -> Run:
        targets = [self.home / target for target in sorted(self.workflow.dag_settings.targets)]
        studies = self.config.get("studies") or _studies_among(targets, self.folder)
        names = [studies] if isinstance(studies, str) else studies
        games, thorough = self.config.get("games"), bool(self.config.get("thorough"))
        with chdir(self.home):
            run = Run.survey(self.results, names, games, thorough, scratch=self.scratch)
        run.save()
        return run

    @property
    def slots(self) -> int:
        """The cores, or on a cluster the jobs that may run at once."""
        if self.workflow.is_main_process:
            limits = self.workflow.resource_settings
            self.run.request.slots = (
                limits.nodes if self.config.get("cluster") else limits.cores
            ) or 1
        return self.run.request.slots

    # What is done before and after the jobs

    def begin(self) -> None:
        run = self.run
        if self.is_led:
            end_with_the_leader()
        else:
            try:
                with chdir(self.home):
                    run.check_code()
                run.hold_folder()
            except (InputError, RunError) as error:
                sys.exit(str(error))
        run.begin()
        os.environ.update(as_leader(), PYTHONHASHSEED="0", OPENBLAS_NUM_THREADS="1")
        write_json(self.scratch / REQUEST, run.request)
        (run.folder.scratch / CURRENT).write_text(self.scratch.name, "utf-8")

    def succeed(self) -> None:
        """A target such as one report leaves the rule `publish` out."""
        if not any(status.step == "publish" for status in self.run.statuses()):
            from evenhand.workflow.publishing import publish

            try:
                self.run.warnings += publish(Run.saved_in(self.scratch, -1))
            except RunError as error:
                sys.exit(str(error))
        self._end()

    def fail(self) -> None:
        self.has_failed = True
        self._end()

    def _end(self) -> None:
        """`evenhand run` reads the jobs' messages itself."""
        run = self.run
        said = [*run.readings, *run.all_warnings, *run.messages("refused"), *run.messages("failed")]
        said += [NO_ROOM] if self.has_failed and run.met_a_full_disk else []
        for message in [] if self.is_led else dict.fromkeys(said):
            print(message, file=sys.stderr)
        for thread in threading.enumerate():
            if isinstance(thread, threading.Timer):  # Python would wait a second for Snakemake's.
                thread.cancel()

    def _tidy(self, was_new: bool) -> None:
        """A question, such as `snakemake -n`, leaves nothing behind."""
        if self.has_failed:
            self.run.clear_scratch(has_failed=True)
            return
        shutil.rmtree(self.scratch, ignore_errors=True)
        with suppress(OSError):
            self.folder.scratch.rmdir()
            if was_new:
                self.folder.root.rmdir()

    # What is to be made

    def _is_forced(self, rule: str) -> bool:
        settings = self.workflow.dag_settings
        return bool(settings.forceall or rule in settings.forcerun)

    @cached_property
    def to_analyse(self) -> list[str]:
        forced = self.run.plan.asked if self._is_forced("analyse") else ()
        return list(dict.fromkeys([*self.run.plan.to_analyse, *forced]))

    @cached_property
    def to_report(self) -> list[str]:
        forced = self.run.plan.asked if self._is_forced("report") else ()
        return list(dict.fromkeys([*self.run.plan.to_report, *self.to_analyse, *forced]))

    @property
    def to_load(self) -> bool:
        return self.run.plan.to_load or bool(self.to_analyse) or self._is_forced("load")

    def _plan(self, stage: int) -> Plan:
        """Until that stage has been planned, Snakemake is told to ask again."""
        if stage not in self.plans:
            if not (file := self.scratch / f"plans/{stage}.json").exists() and stage:
                self.checkpoints.plan.get(stage=stage)
            self.plans[stage] = read_json(file, Plan) if stage else self.run.plan
        return self.plans[stage]

    def _made_in(self, stage: int) -> list[str]:
        plan, seconds = self._plan(stage), self.config.get("shard_seconds", SHARD_SECONDS)
        shards = plan.shard_count(self.slots, seconds)
        return [
            f"plans/{stage}.json",
            *(f"networks/{stage}-{course}-{network}.npz" for course, network in plan.networks),
            *(f"played/{stage}-{shard}-of-{shards}" for shard in range(shards)),
        ]

    def _name(self, file: Path) -> str:
        return file.relative_to(self.scratch).as_posix()

    def _findings(self, studies: Iterable[str]) -> list[str]:
        """Published ones are no inputs, since Snakemake refuses a file that is dated tomorrow."""
        return [self._name(self.run.draft.findings(x)) for x in studies if x in self.to_analyse]

    @cached_property
    def _builds(self) -> list[str]:
        units, warning = units_to_compile(self.run)
        if warning:
            write_json(self.scratch / "status/compiler.json", Status("", "done", "", [warning]))
        return [f"compiled/{unit}" for unit in units]

    # The rules' inputs, each by the wildcards of a job

    def index(self, _: Any) -> list[str]:
        is_due = not self.run.plan.is_empty or self.to_report or self.to_load
        is_due = is_due or self._is_forced("publish")
        return [self._name(self.run.draft.index) if is_due else "plans/0.json"]

    def builds(self, _: Any) -> list[str]:
        return self._builds

    def before_compiling(self, wildcards: Any) -> list[str]:
        """A designer's game is tried out on the compiled engine."""
        engine = [name for name in self._builds if name == f"compiled/{ENGINE}"]
        return engine if wildcards.unit[0].isdigit() else []

    def stage_before(self, wildcards: Any) -> list[str]:
        return self._made_in(int(wildcards.stage) - 1)

    def last_stage(self, _: Any) -> list[str]:
        stage = 0
        while self._plan(stage).stages > 1 and stage + 1 < self.run.plan.stages:
            stage += 1
        return self._made_in(stage)

    def all_findings(self, _: Any) -> list[str]:
        return self._findings(self.run.plan.records)

    def findings_to_draw(self, wildcards: Any) -> list[str]:
        """A report that is asked for by itself brings the database that it refers to."""
        draft, targets = self.run.draft, self.workflow.dag_settings.targets
        names = (x for x in self.run.plan.records if draft.report(x).stem == wildcards.study)
        if (study := next(names, None)) is None:
            sys.exit(f"This run has no study '{wildcards.study}'. Name it in --config studies=.")
        is_alone = self.to_load and any(target.endswith(".html") for target in targets)
        return [*self._findings([study]), *([self._name(draft.database)] if is_alone else [])]

    def drafts(self, _: Any) -> list[str]:
        draft = self.run.draft
        files = [*([draft.database] if self.to_load else []), *map(draft.report, self.to_report)]
        return list(map(self._name, files))

    # The rules' threads

    def learn_threads(self, wildcards: Any) -> int:
        return max(self.slots // len(self._plan(int(wildcards.stage)).networks), 1)

    def analyse_threads(self, _: Any) -> int:
        """Fresh deals keep every core busy. Without them most is serial, so studies go abreast."""
        return (
            self.slots
            if self.run.plan.to_confirm
            else max(self.slots // max(len(self.to_analyse), 1), 1)
        )

    def load_threads(self, _: Any) -> int:
        """A small load shares the cores with the reports, and a large one takes them all."""
        plan = self.run.plan
        games = sum(cell.logged for record in plan.records.values() for cell in record.cells)
        games = plan.logged_games if self.run.folder.database.is_file() else games
        return self.slots if games >= LARGE_LOAD else max(self.slots - len(self.to_report), 1)
