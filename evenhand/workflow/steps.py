"""The steps of the workflow: `python -m evenhand.workflow.steps STEP RECEIPT [ARGUMENT...]`.

A step runs inside the results folder, and Snakemake knows it by its receipt. Finished batches go
straight to the logs. All else is drafted beside the receipts, until `publish` moves it into place.
Each step imports only the layer that it needs, since a shard should not pay for Matplotlib.
"""

from __future__ import annotations

import os
import platform
import shutil
import sys
import threading
import time
import traceback
from functools import cached_property
from pathlib import Path

import msgspec

from evenhand.database.logs import Stretch
from evenhand.engine.log import Log
from evenhand.errors import InputError, RunError
from evenhand.loading.sets import restart_unsalted
from evenhand.record import Cell
from evenhand.results import Contents, Folder, study_folder, write_json
from evenhand.workflow.batches import survey_cell
from evenhand.workflow.origins import unfinished
from evenhand.workflow.ownership import delete_pages, digest, is_as_written, is_taken, set_aside
from evenhand.workflow.planning import Plan, make_plan

LEADER = "EVENHAND_RUN"
SURVEY = "survey.json"
NO_SPACE = "No space left"
FAILURE = ".failed"
REFUSAL = ".refused"
WARNING = ".warning"
STARTED = ".started"


def read_plan(file: Path) -> Plan:
    return msgspec.json.decode(file.read_bytes(), type=Plan)


class Steps:
    def __init__(self, receipt: Path) -> None:
        self.receipt = receipt
        self.folder = Folder(Path())
        self.draft = Folder(receipt.parent / "draft")
        self.warnings: list[str] = []

    @cached_property
    def todo(self) -> Plan:
        return read_plan(max(self.receipt.parent.glob("plan-*.json")))

    def locate(self, cell: Cell) -> list[Stretch] | None:
        stretches, gaps = survey_cell(self.folder, cell)
        return None if gaps else stretches

    def findings_of(self, study: str) -> Path:
        return (self.draft if study in self.todo.to_analyse else self.folder).findings(study)

    def warn(self, message: str) -> None:
        print(message, file=sys.stderr)
        self.warnings.append(message)
        self.receipt.with_suffix(WARNING).write_text("\n".join(self.warnings), "utf-8")

    def plan(self, stage: str) -> None:
        """The study files are read before the run begins and not again, so they may be edited."""
        if int(stage):
            write_json(self.receipt, make_plan(self.folder, self.todo.asked, self.todo.drafts))
        else:
            shutil.copyfile(self.receipt.with_name(SURVEY), self.receipt)

    def compile(self, unit: str) -> None:
        """`unit` is the core, a shipped game, or the number of a study with a game of its own."""
        from evenhand.compile.compiler import SLOW, compile_unit
        from evenhand.compile.toolchain import CompileError

        if unit.isdigit():
            from evenhand.workflow.compiling import compile_plugin

            record = list(self.todo.records.values())[int(unit)]
            file = study_folder(record, Path()) / record.game.file
            if warning := compile_plugin(file, record.samples):
                self.warn(warning)
            return
        try:
            compile_unit(unit)
        except CompileError as error:
            self.warn(f"{SLOW}: {error}")

    def simulate(self, shard: str, shards: str) -> None:
        log = Log()
        for order in self.todo.shard(int(shard), int(shards)):
            if order.work.is_whole(self.folder):
                continue
            from evenhand.workflow.simulation import carry_out

            record = self.todo.records[order.study]
            carry_out(self.folder, record, order, log, self.todo.asked[order.study])

    def analyse(self, study: str, threads: str) -> None:
        from evenhand.database.definitions import idle_comparisons
        from evenhand.findings.analyse import write_findings
        from evenhand.workflow.replaying import store_stories

        record = list(self.todo.records.values())[int(study)]
        old = self.folder.records().get(record.name)
        previous = (old, self.folder.findings(old.name)) if old else None
        target = self.draft.findings(record.name)
        footer = write_findings(record, self.locate, target, int(threads), previous)
        if footer.empty:
            self.warn(f"In '{record.name}', these metrics gave no rows: {', '.join(footer.empty)}.")
        for warning in idle_comparisons(record):
            self.warn(warning)
        stories = self.draft.stories(record.name)
        for mismatch in store_stories(record, footer.examples, self.folder, stories):
            if record.has_own_code and record.name in self.todo.asked:
                raise RunError(
                    f"{mismatch}\nThe results were left as they were. If you have changed a file "
                    "that the code reads, edit the code too, so that all is played again."
                )
            self.warn(mismatch)

    def load(self, threads: str) -> None:
        from evenhand.database.build import build_database

        studies = [(record, self.findings_of(name)) for name, record in self.todo.records.items()]
        for warning in build_database(
            self.draft.database, self.folder.database, studies, self.locate, int(threads)
        ):
            self.warn(warning)

    def report(self, study: str) -> None:
        from evenhand.pages.replay import write_replays
        from evenhand.pages.report import write_report

        record = list(self.todo.records.values())[int(study)]
        source = self.draft if record.name in self.todo.to_analyse else self.folder
        page = self.draft.report(record.name)
        replays = write_replays(source.stories(record.name), self.draft.examples(record.name))
        links = {game: file.relative_to(page.parent).as_posix() for game, file in replays.items()}
        write_report(record, source.findings(record.name), links, page)

    def publish(self) -> None:
        from evenhand.pages.index import write_index

        plan, folder = self.todo, self.folder
        pages = [
            (record, (self.draft if name in plan.to_report else folder).report(name))
            for name, record in plan.records.items()
        ]
        write_index(pages, self.draft.index)
        for name in plan.to_analyse:
            write_json(self.draft.record(name), plan.records[name])
        had, drafted = folder.contents(), self.draft.root.rglob("*")
        files = {self.draft.name_of(path): path for path in sorted(drafted) if path.is_file()}
        new_pages = {name: digest(file) for name, file in files.items() if name.endswith(".html")}
        for name in plan.to_report:
            delete_pages(folder, had, name, with_report=False)
        for page in (folder.root / name for name in new_pages):
            if is_taken(page) and not is_as_written(folder, had, page):
                self.warn(set_aside(page))
        # While files are being moved, nothing that they replace is vouched for.
        kept = {name: stamps for name, stamps in plan.stamps.items() if name not in plan.to_report}
        own = tuple(
            folder.name_of(f(name)) for name in kept for f in (folder.report, folder.examples)
        )
        old_pages = {name: mark for name, mark in had.pages.items() if name.startswith(own)}
        begun = {name: one.origin for name, one in unfinished(folder).items() if name in plan.asked}
        origins = {name: at for name, at in (had.origins | begun).items() if name in plan.records}
        write_json(folder.contents_file, Contents(studies=kept, pages=old_pages, origins=origins))
        if self.draft.database.exists():
            # Left by someone who opened the old database for writing, it does not fit the new one.
            folder.database.with_suffix(".duckdb.wal").unlink(missing_ok=True)
        for name, file in files.items():
            (folder.root / name).parent.mkdir(parents=True, exist_ok=True)
            file.replace(folder.root / name)
        contents = Contents(
            studies=plan.stamps,
            database=plan.database,
            database_bytes=folder.database.stat().st_size,
            pages=old_pages | new_pages,
            origins=origins,
        )
        write_json(folder.contents_file, contents)
        for name in begun:
            folder.begun(name).unlink()


def _explain(error: Exception) -> str:
    if isinstance(error, InputError | RunError):
        return str(error)
    if NO_SPACE in str(error):
        return "The disk is full. Make room and run again; the finished games are kept."
    return f"{sys.argv[1]} failed: {traceback.format_exception_only(error)[-1].strip()}"


def _is_alive(process: int) -> bool:
    try:
        os.kill(process, 0)
    except OSError:
        return False
    return True


def _end_with_the_run() -> None:
    """If the run is killed, its steps must not go on writing under the next one."""
    process, _, machine = os.environ.get(LEADER, "").partition(" ")

    def watch() -> None:
        while _is_alive(int(process)):
            time.sleep(0.2)
        os._exit(1)

    if machine == platform.node() and _is_alive(int(process)):
        threading.Thread(target=watch, daemon=True).start()


def main() -> None:
    restart_unsalted(__spec__.name)
    _end_with_the_run()
    step, receipt, *arguments = sys.argv[1:]
    steps = Steps(Path(receipt))
    (started := steps.receipt.with_suffix(STARTED)).touch()
    try:
        getattr(steps, step)(*arguments)
    except Exception as error:
        traceback.print_exc()
        ending = REFUSAL if isinstance(error, InputError) else FAILURE
        if NO_SPACE in str(error):
            steps.draft.database.unlink(missing_ok=True)
        steps.receipt.with_suffix(ending).write_text(_explain(error), "utf-8")
        sys.exit(1)
    started.unlink()
    steps.receipt.touch()


if __name__ == "__main__":
    main()
