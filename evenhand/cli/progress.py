"""Shows how far a run has got, from its jobs' statuses and the batches that have appeared."""

from __future__ import annotations

import time
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from rich.progress import BarColumn, Progress, TextColumn, TimeElapsedColumn

from evenhand.cli.terminal import console
from evenhand.learning.checkpoints import in_all
from evenhand.results import read_json
from evenhand.workflow.planning import Plan
from evenhand.workflow.runs import Run

SECONDS_BETWEEN_LINES = 10
LEARNING = ("Learning, in games at most", "Testing what was learnt, in games at most")


class _Watch:
    def __init__(self, run: Run) -> None:
        self.run = run
        self.plans = 1
        self.unplayed = [order.work for order in run.plan.plays]
        self.games, self.networks = run.plan.games, len(run.plan.networks)

    def fresh(self) -> tuple[int, int]:
        """The games that the analyses have played, and those that they have ordered so far."""
        counts = [status.games for status in self.run.statuses() if status.step == "analyse"]
        return sum(played for played, _ in counts), sum(ordered for _, ordered in counts)

    def played(self) -> int:
        while (file := self.run.scratch / f"plans/{self.plans}.json").exists():
            plan = read_json(file, Plan)
            more = [order.work for order in plan.plays]
            self.networks += len(plan.networks)
            self.plans += 1
            self.unplayed += more
            self.games += sum(work.games for work in more)
        self.unplayed = [work for work in self.unplayed if not work.path(self.run.folder).exists()]
        return self.games - sum(work.games for work in self.unplayed)

    def look(self) -> tuple[str, int, int]:
        """The stage, and how much of it is done."""
        statuses, plan = self.run.statuses(), self.run.plan
        begun = Counter(status.step for status in statuses)
        done = Counter(status.step for status in statuses if status.state == "done")
        played = self.played()
        each = [(*one.games, *one.match_games) for one in statuses if one.step == "learn"]
        each += [(0, 0, 0, 0)] * (self.networks - len(each))
        *learnt, is_a_match = in_all(each) if done["learn"] < self.networks else (0, 0, False)
        stages = (
            ("Compiling, this once", done["compile"], begun["compile"]),
            (LEARNING[is_a_match], learnt[0], learnt[1]),
            ("Playing games", played, self.games * bool(begun["simulate"])),
            ("Trying fresh deals", *self.fresh()),
            ("Analysing", done["analyse"], len(plan.to_analyse) if begun["analyse"] else 0),
            (
                "Loading and drawing",
                done["load"] + done["report"],
                (plan.to_load + len(plan.to_report)) * bool(begun["load"] + begun["report"]),
            ),
        )
        return next((stage for stage in stages if stage[1] < stage[2]), ("", 0, 0))


@contextmanager
def progress_bar() -> Iterator[Callable[[str, int, int], None]]:
    """Gives what to tell of each stage. It draws a bar on a terminal, and lines anywhere else."""
    out = console(stderr=True)
    count = TextColumn("{task.completed:,} of {task.total:,}")
    bar = Progress(
        TextColumn("{task.description}"), BarColumn(), count, TimeElapsedColumn(), console=out,
        transient=True, disable=not out.is_terminal,
    )  # fmt: skip
    task = bar.add_task("Starting", total=1)
    said, said_at = "", 0.0

    def show(stage: str, done: int, total: int) -> None:
        nonlocal said, said_at
        if stage:
            bar.update(task, description=stage, completed=done, total=total)
            due = stage != said or time.monotonic() - said_at > SECONDS_BETWEEN_LINES
            if due and not out.is_terminal:
                said, said_at = stage, time.monotonic()
                out.print(f"{stage}: {done:,} of {total:,}")

    with bar:
        yield show


@contextmanager
def showing_learning() -> Iterator[Callable[[int, int, bool], None]]:
    with progress_bar() as show:
        yield lambda played, most, is_a_match: show(LEARNING[is_a_match], played, most)


@contextmanager
def showing_progress(run: Run) -> Iterator[Callable[[], None]]:
    """Gives what to call now and then."""
    watch, started = _Watch(run), time.monotonic()
    with progress_bar() as show:
        yield lambda: show(*watch.look())
    fresh = watch.fresh()[0]
    more = f", and {fresh:,} to check them and try changes" * bool(fresh)
    console(stderr=True).print(
        f"Played {watch.played():,} games{more}. The run took {time.monotonic() - started:.0f} s."
    )
