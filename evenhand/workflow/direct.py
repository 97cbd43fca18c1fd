"""Plays a study without Snakemake, for the commands that try many small ones in a row."""

from __future__ import annotations

import shutil
import sys
import tempfile
from collections.abc import Callable, Iterable
from contextlib import AbstractContextManager, nullcontext
from pathlib import Path

from msgspec.structs import replace

from evenhand.compile.games import compile_if_needed
from evenhand.database.logs import Stretch
from evenhand.findings.slices import Workbench
from evenhand.games import LoadedGame
from evenhand.learning.config import Tell
from evenhand.learning.train import train
from evenhand.record import Cell, Learning, Record
from evenhand.results import Folder
from evenhand.workflow.batches import survey_cell
from evenhand.workflow.planning import orders_for, placed
from evenhand.workflow.stages import at_next_stage
from evenhand.workflow.teaching import teaching
from evenhand.workflow.workers import Workers


class Playground:
    """Worker processes, a folder of logs that is thrown away, and a bench to analyse them on."""

    def __init__(
        self,
        cores: int,
        games: Iterable[LoadedGame] = (),
        showing: Callable[[], AbstractContextManager[Tell]] = lambda: nullcontext(lambda *_: None),
    ) -> None:
        """`showing` shows how learning goes."""
        compile_if_needed(games, lambda message: print(message, file=sys.stderr))
        self.cores, self.showing = cores, showing
        self.network = ""  # The first study's serves them all. It sees the switches and columns.
        self.folder = Folder(Path(tempfile.mkdtemp(prefix="evenhand-")))
        self.folder.scratch.mkdir()
        self.bench = Workbench(self.locate, cores, self.folder.scratch / "spill")
        # Never in this process, which may have imported the engine before it was compiled.
        self.workers = Workers(self.folder, cores, alone=0)

    def __enter__(self) -> Playground:
        return self

    def __exit__(self, *_: object) -> None:
        self.workers.close()
        shutil.rmtree(self.folder.root, ignore_errors=True)

    def locate(self, cell: Cell) -> list[Stretch]:
        return survey_cell(self.folder, cell)[0]

    def play(self, draft: Record, study_folder: Path, learns: bool = False) -> Record:
        """Gives the record as it is settled, once all its games have been played.

        If it `learns`, the first study's networks go on to learn this one.
        """
        draft = placed(draft, str(study_folder.resolve()))
        if self.network and not learns:
            draft = replace(draft, learning=Learning(games=0, ready=self.network))
        while orders := list(orders_for(self.folder, stage := at_next_stage(self.folder, draft))):
            for place, course in stage.courses:
                record = stage.record.with_experiments[place]
                with self.showing() as tell, teaching(self.folder, record, course) as config:
                    train(config, course.path(self.folder), self.cores, tell)
            self.workers.carry_out(stage.record, orders)
        self.network = self.network or (stage.record.learnt.name if stage.record.learnt else "")
        return stage.record

    def clear(self) -> None:
        for logs in set(self.folder.logs("").glob("*")) - {self.folder.network("").parent}:
            shutil.rmtree(logs, ignore_errors=True)
