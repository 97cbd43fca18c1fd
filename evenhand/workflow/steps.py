"""The steps of the workflow: `python -m evenhand.workflow.steps RULE OUTPUT [ARGUMENT...]`.

A step runs in its run's scratch folder. Finished batches go straight to the logs, and all else is
drafted until `publish`. Each imports only what it needs: a shard has no use for Matplotlib.
"""

from __future__ import annotations

import os
import shutil
import sys
import traceback
from contextlib import closing
from functools import partial
from pathlib import Path

from msgspec.structs import replace

from evenhand.database.locking import version_of, without_writers
from evenhand.engine.log import Log
from evenhand.errors import InputError, RunError, is_disk_full
from evenhand.loading.sets import restart_unsalted
from evenhand.loading.watchdog import forbid_prompts
from evenhand.pools import collect_seldom
from evenhand.record import Record
from evenhand.results import Folder, write_json
from evenhand.store.versions import read_versions, write_version
from evenhand.workflow.batches import locate
from evenhand.workflow.leader import end_with_the_leader
from evenhand.workflow.networks import Course
from evenhand.workflow.planning import make_plan, report_sources, share_of
from evenhand.workflow.runs import Run, Status


class Steps:
    def __init__(self, step: str, output: Path) -> None:
        self.run, self.output = Run.saved_in(Path.cwd(), 0 if step == "compile" else -1), output
        self.folder, self.draft, self.todo = self.run.folder, self.run.draft, self.run.plan
        self.status, self.locate = Status(step), partial(locate, self.folder)

    def tell(self) -> None:
        write_json(Path("status", f"{self.status.step}.{self.output.stem}.json"), self.status)

    def count(self, played: int, most: int, is_a_match: bool = False) -> None:
        if is_a_match:
            self.status.match_games = played, most
        else:
            self.status.games = played, most
        self.tell()

    def warn(self, message: str) -> None:
        print(message, file=sys.stderr)
        self.status.warnings.append(message)

    def with_findings(self, study: str) -> Folder:
        return self.draft if self.draft.findings(study).is_file() else self.folder

    @property
    def record(self) -> Record:
        """That of the study whose findings or report this job makes."""
        draft, records = self.draft, self.todo.records.items()
        return next(r for n, r in records if self.output in (draft.findings(n), draft.report(n)))

    def plan(self) -> None:
        """The study files are read before the run begins and not again, so they may be edited."""
        todo, stage = self.todo, int(self.output.stem) - 1
        for place, order in enumerate(todo.courses):
            from evenhand.learning.train import gather

            if not order.work.is_whole(self.folder):
                files = sorted(Path("networks").glob(f"{stage}-{place}-*.npz"))
                gather(files, order.work.path(self.folder))
        write_json(self.output, make_plan(self.folder, todo.asked, todo.drafts, todo.version_name))

    def compile(self) -> None:
        from evenhand.workflow.units import compile_unit

        if warning := compile_unit(self.run, self.output.name):
            self.warn(warning)

    def learn(self, course: str, network: str, threads: str, slots: str) -> None:
        from evenhand.learning.train import sharing_cores, train_one
        from evenhand.workflow.teaching import teaching

        order = self.todo.courses[int(course)]
        record = self.todo.records[order.study].with_experiments[order.experiment]
        assert isinstance(order.work, Course)
        with teaching(self.folder, record, order.work) as config:
            own, target = sharing_cores(config, int(slots)), order.work.path(self.folder)
            learnt = train_one(own, int(network), target, int(threads), self.count)
        shutil.copyfile(learnt, self.output)

    def simulate(self, shard: str, shards: str) -> None:
        log = Log()
        for order in share_of(self.todo.plays, int(shard), int(shards)):
            if order.work.is_whole(self.folder):
                continue
            from evenhand.workflow.simulation import carry_out

            record = self.todo.records[order.study]
            carry_out(self.folder, record, order, log, self.todo.asked[order.study])

    def analyse(self, threads: str) -> None:
        from evenhand.database.definitions import idle_comparisons
        from evenhand.findings.analyse import write_findings
        from evenhand.findings.examples import examples
        from evenhand.findings.slices import Workbench
        from evenhand.workflow.analysis import analysed
        from evenhand.workflow.replaying import cells_to_tell, store_stories
        from evenhand.workflow.surveys import calibrating, heat_maps
        from evenhand.workflow.unreached import for_a_report
        from evenhand.workflow.versions import new_versions
        from evenhand.workflow.workers import Workers

        record, old = self.record, self.folder.records().get(self.record.name)
        bench = Workbench(self.locate, int(threads), self.output.with_suffix(".tmp"))
        # A study that is only being mended plays nothing, since its code may have changed.
        cores = int(threads) * (record.name in self.todo.asked)
        likely = examples(record, [], self.locate) if cores > 1 else []
        likely = [example for example in likely if example.variant]
        previous = (old, self.folder.findings(old.name)) if old else None
        root = self.folder.root
        with (
            for_a_report(record, root, bool(cores)) as coverage,
            closing(Workers(self.folder, cores, self.count)) as workers,
        ):
            with calibrating(record, cells_to_tell(record, likely, self.folder), root):
                rows, footer = analysed(record, bench, workers, previous)
                heat = heat_maps(record, footer.examples, root, self.warn)
            stories = self.draft.stories(record.name)
            mismatches = store_stories(record, footer.examples, self.folder, stories, workers)
            footer = replace(footer, coverage=coverage(), heat_maps=heat)
        write_findings(rows, footer, self.output)
        name = self.todo.version_name if record.name in self.todo.asked else ""
        for version in new_versions(self.folder, old, record, footer, name):
            write_version(self.draft, record.name, version)
        if footer.empty:
            self.warn(f"In '{record.name}', these metrics gave no rows: {', '.join(footer.empty)}.")
        for warning in idle_comparisons(record):
            self.warn(warning)
        for mismatch in mismatches:
            if record.has_own_code and record.name in self.todo.asked:
                raise RunError(f"{mismatch}\nThe results were left as they were.")
            self.warn(mismatch)

    def load(self, threads: str) -> None:
        from evenhand.database.build import build_database

        with without_writers(self.folder.database):
            write_json(self.run.loaded_from, version_of(self.folder.database))
        records = self.todo.records.items()
        studies = [(record, self.with_findings(name).findings(name)) for name, record in records]
        for warning in build_database(
            self.draft.database, self.folder.database, studies, self.locate, int(threads)
        ):
            self.warn(warning)

    def report(self) -> None:
        from evenhand.loading import importer
        from evenhand.pages.replay import write_replays
        from evenhand.pages.report import write_report
        from evenhand.pages.versions import MOST_SHOWN

        record, page = self.record, self.output
        source, own = self.with_findings(record.name), report_sources(record, self.folder.root)
        replays = write_replays(source.stories(record.name), self.draft.examples(record.name))
        history = read_versions(record.name, self.folder, self.draft, most=MOST_SHOWN)
        code = importer.load(own) if own else None
        write_report(record, source.findings(record.name), replays, page, code, history)

    def publish(self) -> None:
        from evenhand.workflow.publishing import publish

        for warning in publish(self.run):
            self.warn(warning)


def _explain(error: Exception) -> str:
    if isinstance(error, InputError | RunError):
        return str(error)
    return f"{sys.argv[1]} failed: {traceback.format_exception_only(error)[-1].strip()}"


def main() -> None:
    restart_unsalted(__spec__.name)
    end_with_the_leader()
    collect_seldom()
    step, output, *arguments = sys.argv[1:]
    steps = Steps(step, Path.cwd() / output)
    forbid_prompts()
    try:
        steps.tell()
        getattr(steps, step)(*arguments)
        steps.status.state = "done"
        steps.tell()
    except Exception as error:
        if is_disk_full(error):
            steps.run.note_a_full_disk()
            steps.draft.database.unlink(missing_ok=True)
        steps.status.state = "refused" if isinstance(error, InputError) else "failed"
        steps.status.message = _explain(error)
        steps.tell()
        traceback.print_exc()
    sys.stdout.flush()
    os._exit(steps.status.state != "done")  # Python would spend a tenth of a second tidying up.


if __name__ == "__main__":
    main()
