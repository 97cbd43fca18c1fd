"""Shows how far a run has got, from the batches and receipts that have appeared."""

from __future__ import annotations

import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import IO

from rich.progress import BarColumn, Progress, TextColumn, TimeElapsedColumn

from evenhand.cli.terminal import console
from evenhand.workflow.steps import read_plan
from evenhand.workflow.wiring import Run

PLAYING = "Playing games"
SECONDS_BETWEEN_LOOKS = 0.25
SECONDS_BETWEEN_LINES = 10


class _Watch:
    def __init__(self, run: Run) -> None:
        self.run = run
        self.plans = 1
        self.unplayed = [order.work for order in run.plan.orders]
        self.games = run.plan.games
        self.compiled = run.compiled

    def played(self) -> int:
        while (file := self.run.scratch / f"plan-{self.plans}.json").exists():
            more = [order.work for order in read_plan(file).orders]
            self.plans += 1
            self.unplayed += more
            self.games += sum(work.games for work in more)
        self.unplayed = [work for work in self.unplayed if not work.path(self.run.folder).exists()]
        return self.games - sum(work.games for work in self.unplayed)

    def look(self) -> tuple[str, int, int]:
        """The stage, and how much of it is done."""
        stages = {
            "Compiling, this once": self.compiled,
            PLAYING: self.run.played,
            "Analysing": self.run.analysed,
            "Loading and drawing": self.run.drafted,
        }
        for stage, receipts in stages.items():
            done = sum((self.run.folder.root / receipt).exists() for receipt in receipts)
            if done < len(receipts) and stage == PLAYING:
                return stage, self.played(), self.games
            if done < len(receipts):
                return stage, done, len(receipts)
        return "Finishing", 1, 1


@contextmanager
def showing_progress(run: Run, terminal: IO[str]) -> Iterator[None]:
    """A bar on a terminal, and a line now and then anywhere else."""
    out, watch, over = console(file=terminal), _Watch(run), threading.Event()
    count = TextColumn("{task.completed:,} of {task.total:,}")
    bar = Progress(
        TextColumn("{task.description}"), BarColumn(), count, TimeElapsedColumn(), console=out,
        transient=True, disable=not out.is_terminal, redirect_stdout=False, redirect_stderr=False,
    )  # fmt: skip
    task, started = bar.add_task("Starting", total=1), time.monotonic()

    def follow() -> None:
        said, said_at = "", 0.0
        while not over.wait(SECONDS_BETWEEN_LOOKS):
            stage, done, total = watch.look()
            bar.update(task, description=stage, completed=done, total=total)
            due = stage != said or time.monotonic() - said_at > SECONDS_BETWEEN_LINES
            if due and not out.is_terminal and done < total:
                said, said_at = stage, time.monotonic()
                out.print(f"{stage}: {done:,} of {total:,}")

    thread = threading.Thread(target=follow, daemon=True)
    with bar:
        thread.start()
        try:
            yield
        finally:
            over.set()
            thread.join()
    out.print(f"Played {watch.played():,} games. The run took {time.monotonic() - started:.0f} s.")
