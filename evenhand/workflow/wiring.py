"""Tells the Snakefile which files a run needs, and which are up to date.

Staleness is judged by fingerprints, never by file times, so results can be moved or copied.
"""

from __future__ import annotations

import atexit
import os
import sys
from contextlib import suppress
from functools import cached_property
from pathlib import Path
from typing import Any

from evenhand.errors import InputError, RunError
from evenhand.portable import for_shell
from evenhand.record import EXPLOIT
from evenhand.results import SCRATCH, Folder, Stamps, file_name, write_json
from evenhand.workflow.fork_server import module_command
from evenhand.workflow.leader import as_leader, end_with_the_leader
from evenhand.workflow.planning import SHARD_SECONDS, plan_studies
from evenhand.workflow.runs import NO_ROOM, REQUEST, Run, Status
from evenhand.workflow.units import ENGINE, units_to_compile

_COMMAND = " ".join(map(for_shell, module_command("evenhand.workflow.steps")))
STEP = _COMMAND.replace("{", "{{").replace("}", "}}") + " >{log} 2>&1 {rule} {output}"
LOGS = f"../{SCRATCH}logs/"
CURRENT = f"{SCRATCH}run.current"
LARGE_LOAD = 20_000  # In games with events.


def _targets() -> list[str]:
    """Snakemake tells its Snakefile nothing of them, so they are read from its command line."""
    from snakemake.cli import get_argument_parser

    is_snakemake = "snakemake" in sys.argv[0]
    return list(get_argument_parser().parse_known_args()[0].targets or []) if is_snakemake else []


def _studies_asked_for(results: Path) -> list[str]:
    """Those whose reports or findings are the targets. Any other target asks for them all."""
    paths, folder = [Path(target).absolute() for target in _targets()], Folder(results.absolute())
    names = [path.stem for path in paths if path.parent == folder.index.parent]
    names += [path.stem[:-9] for path in paths if path.parent == folder.findings("").parent]
    return names if len(names) == len(paths) and "index" not in names else []


class Wiring:
    """`evenhand run` has planned the run and holds the folder. Under plain Snakemake, this does."""

    def __init__(self, config: dict[str, Any], workflow: Any) -> None:
        self.workflow, self.is_local = workflow, not config.get("cluster")
        self.is_led, self.has_failed = Path(REQUEST).is_file(), False
        try:
            self.run = self._find_run(config, workflow)
        except InputError as error:
            sys.exit(str(error))
        self.plan, self.draft = self.run.plan, self.run.draft
        self.has_targets = any(target.endswith(".html") for target in _targets())
        limits = workflow.resource_settings
        slots = max(limits.nodes or 1, 1) if not self.is_local else limits.cores or 1
        if workflow.is_main_process:
            seconds = config.get("shard_seconds", SHARD_SECONDS)
            self.run.request.shards = self.plan.shard_counts(slots, seconds)
            self._lay_out()
        if not self.is_led:
            workflow.overwrite_workdir = None  # With --directory too, the jobs work in the draft.
        self.learn_threads = slots
        self.shards = self.run.request.shards
        # Much of an analysis is serial, so studies go side by side where there are several.
        self.analyse_threads = max(slots // max(len(self.plan.to_analyse), 1), 1)
        # A small load shares the cores with the reports, and a large one takes them all.
        cells = (cell for record in self.plan.records.values() for cell in record.cells)
        is_new = not self.run.folder.database.is_file()
        games = sum(cell.logged for cell in cells) if is_new else self.plan.logged_games
        self.load_threads = max(slots - len(self.plan.to_report) * (games < LARGE_LOAD), 1)

    def _find_run(self, config: dict[str, Any], workflow: Any) -> Run:
        results, thorough = Path(config.get("results", "results")), bool(config.get("thorough"))
        if self.is_led:
            run = Run.saved_in(Path.cwd())
            if thorough and not run.request.thorough:  # A profile has asked for it.
                paths, run.request.thorough = list(run.study_files.values()), True
                run.plan = plan_studies(run.folder, paths, run.request.games, True)
            return run
        if not workflow.is_main_process:  # A job on a cluster reads the Snakefile again.
            scratch = Folder(results.absolute()).scratch
            return Run.saved_in(scratch / (scratch / CURRENT).read_text("utf-8"))
        studies = config.get("studies") or _studies_asked_for(results)
        names = [studies] if isinstance(studies, str) else studies
        run = Run.survey(results, names, config.get("games"), thorough)
        atexit.register(self._tidy, run, not results.exists())
        return run

    def _lay_out(self) -> None:
        """Save the plan, and put a stand-in for each output that is up to date."""
        plan, draft = self.plan, self.draft
        self.run.save()
        current = [draft.findings(name) for name in plan.records if name not in plan.to_analyse]
        current += [draft.database] * (not plan.to_load)
        current += [draft.report(name) for name in plan.records if name not in plan.to_report]
        for file in current + [draft.index] * plan.is_empty:
            file.parent.mkdir(parents=True, exist_ok=True)
            file.touch()

    def begin(self) -> None:
        if self.is_led:
            end_with_the_leader()
        else:
            try:
                self.run.check_code()
                self.run.hold_folder()
            except (InputError, RunError) as error:
                sys.exit(str(error))
        if self.is_local:  # Its limit on the rate of jobs would keep it a second longer at the end.
            self.workflow.scheduler.job_rate_limiter = None
        self.run.begin()
        os.environ.update(as_leader())
        (self.run.folder.scratch / CURRENT).write_text(self.run.scratch.name, "utf-8")

    def succeed(self) -> None:
        """A target such as one report leaves the rule `publish` out."""
        if not any(status.step == "publish" for status in self.run.statuses()):
            from evenhand.workflow.publishing import publish

            try:
                self.run.warnings += publish(Run.saved_in(self.run.scratch, -1))
            except RunError as error:
                sys.exit(str(error))
        self.end()

    def fail(self) -> None:
        self.has_failed = True
        self.end()

    def end(self) -> None:
        """`evenhand run` reads the jobs' messages itself."""
        run = self.run
        said = [*run.readings, *run.all_warnings, *run.messages("refused"), *run.messages("failed")]
        said += [NO_ROOM] if self.has_failed and run.met_a_full_disk else []
        for message in [] if self.is_led else dict.fromkeys(said):
            print(message, file=sys.stderr)

    def _tidy(self, run: Run, was_new: bool) -> None:
        """A question, such as `snakemake -n`, leaves nothing behind."""
        run.clear_scratch(self.has_failed)
        with suppress(OSError):
            run.folder.scratch.rmdir()
            if was_new:
                run.folder.root.rmdir()

    # The inputs of the rules

    def _name(self, file: Path) -> str:
        return file.relative_to(self.run.scratch).as_posix()

    def _study(self, wildcards: Any) -> str:
        tag = wildcards.get("tag")
        for name in self.plan.records:
            own = file_name(name) if tag else self.draft.report(name).stem
            if own == wildcards.study + f"-{tag}" * bool(tag):
                return name
        raise InputError(
            f"this run has no study '{wildcards.study}'. Name it in --config studies=."
        )

    @cached_property
    def compiled(self) -> list[str]:
        units, warning = units_to_compile(self.run)
        if warning:
            write_json(self.run.scratch / "status/compiler.json", Status("", "done", "", [warning]))
        return [f"compiled/{unit}" for unit in units]

    def before_compiling(self, wildcards: Any) -> list[str]:
        """A designer's game is tried out on the compiled engine."""
        engine = [name for name in self.compiled if name == f"compiled/{ENGINE}"]
        return engine if wildcards.unit[0].isdigit() else []

    def played_before(self, stage: int) -> list[str]:
        played = [f"played/{stage - 1}-{shard}" for shard in range(self.shards[stage - 1])]
        # A best reply may have to wait for the study's own network.
        may_reply = any(EXPLOIT in draft.searches for draft in self.plan.drafts.values())
        learns = self.plan.courses if stage == 1 else may_reply and stage < len(self.shards)
        return [f"plans/{stage - 1}.json", *played, *[f"learnt/{stage - 1}"] * bool(learns)]

    @property
    def played(self) -> list[str]:
        return self.played_before(len(self.shards))

    def games_to_analyse(self, wildcards: Any) -> list[str]:
        """It plays fresh deals too, so it needs the builds."""
        study = self._study(wildcards)
        return [*self.played, *self.compiled * (study in self.plan.to_confirm)] * (
            study in self.plan.to_analyse
        )

    @property
    def games_to_load(self) -> list[str]:
        return self.played * self.plan.to_load

    @property
    def findings(self) -> list[str]:
        names = dict.fromkeys([*self.plan.asked, *self.plan.to_analyse])
        return [self._name(self.draft.findings(name)) for name in names]

    def findings_of(self, wildcards: Any) -> list[str]:
        """A report that is asked for by itself brings the database that it refers to."""
        findings = self.draft.findings(self._study(wildcards))
        return [self._name(file) for file in (findings, *[self.draft.database] * self.has_targets)]

    @property
    def reports(self) -> list[str]:
        names = dict.fromkeys([*self.plan.asked, *self.plan.to_report])
        return [self._name(self.draft.report(name)) for name in names]

    def stamps(self, wildcards: Any) -> Stamps:
        return self.plan.stamps[self._study(wildcards)]
