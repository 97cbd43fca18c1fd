"""`evenhand run`"""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path

from evenhand.commands.progress import showing_progress
from evenhand.commands.terminal import console
from evenhand.reports.index import read_answers
from evenhand.sim.core.errors import InputError, RunError
from evenhand.workflow.launch import launch, output_sent_to
from evenhand.workflow.steps import FAILURE, REFUSAL, WARNING
from evenhand.workflow.wiring import Run

SECONDS_FOR_A_STUDY = 6.0
# To write, analyse and load one game's events, on one core.
SECONDS_OF_EVENTS = 0.0006


def _duration(seconds: float) -> str:
    if seconds < 120:
        return f"{max(seconds, 1):.0f} s"
    return f"{seconds / 60:.0f} min" if seconds < 7200 else f"{seconds / 3600:,.1f} h"


def _size(count: int) -> str:
    return f"{max(count / 1e6, 1):,.0f} MB" if count < 1e9 else f"{count / 1e9:,.1f} GB"


def _disk_needed(run: Run) -> int:
    """The new database is built beside the old one."""
    rebuilt = run.plan.to_load and run.folder.database.is_file()
    return run.plan.disk + (run.folder.database.stat().st_size if rebuilt else 0)


def _describe(run: Run, cores: int) -> None:
    out, plan = console(), run.plan
    if plan.is_empty:
        out.print("Nothing to do: the results are up to date.")
        return
    for name in plan.records:
        games: dict[str, int] = {}
        for order in (order for order in plan.orders if order.study == name):
            games[order.variant] = games.get(order.variant, 0) + order.work.games
        steps = [f"play {sum(games.values()):,} games"] * bool(games)
        steps += ["analyse"] * (name in plan.to_analyse) + ["report"] * (name in plan.to_report)
        if steps:
            out.print(f"{name}: {', '.join(steps)}")
        for variant, count in games.items():
            out.print(f"  {variant}: {count:,} games")
    if plan.stages > 1:
        out.print("More games follow, as many as the results of these call for.")
    if plan.orders:
        rest = SECONDS_FOR_A_STUDY * len(plan.to_analyse)
        rest += SECONDS_OF_EVENTS * plan.logged_games / cores
        out.print(
            f"Time: roughly {_duration(plan.seconds / cores)} of play on {cores} cores, "
            f"and {_duration(rest)} to analyse, load and draw."
        )
    out.print(
        f"Disk: roughly {_size(_disk_needed(run))}, of {_size(run.folder.free_bytes())} free."
    )


def _messages(run: Run, ending: str) -> list[str]:
    files = sorted(run.scratch.glob(f"*{ending}"))
    return list(dict.fromkeys(file.read_text("utf-8") for file in files))


def _summarise(run: Run, results: Path) -> None:
    out = console()
    for name in run.plan.asked:
        page = run.folder.report(name)
        out.print(f"\n{run.plan.records[name].title}", style="bold")
        for question, verdict, detail in read_answers(page):
            out.print(f"\n{question} {verdict}", style="bold")
            out.print(detail)
        out.print(f"\nReport: {results / page.relative_to(run.folder.root)}", soft_wrap=True)
    if len(run.plan.records) > 1:
        index = results / run.folder.index.relative_to(run.folder.root)
        out.print(f"\nAll reports: {index}", soft_wrap=True)


def carry_out(run: Run, cores: int, verbose: bool, extra: Sequence[str]) -> bool:
    """Returns whether the results were published."""
    try:
        if verbose:
            succeeded = launch(run, cores, extra)
        else:
            with output_sent_to(run.folder.log_file) as terminal, showing_progress(run, terminal):
                succeeded = launch(run, cores, extra)
        for warning in _messages(run, WARNING):
            console(stderr=True).print(warning, soft_wrap=True)
        if refusals := _messages(run, REFUSAL):
            raise InputError(*refusals)
        if not succeeded:
            raise RunError(
                next(iter(_messages(run, FAILURE)), "")
                or f"The run stopped early; see {run.folder.log_file}. "
                "The same command carries on from the finished games."
            )
        return all((run.folder.root / receipt).exists() for receipt in run.published)
    finally:
        run.clear_scratch()


def run_studies(
    studies: Sequence[str],
    results: Path,
    cores: int,
    games: int | None,
    dry_run: bool,
    verbose: bool,
    extra: Sequence[str],
    thorough: bool = False,
) -> None:
    run = Run.survey(results, studies, games, thorough)
    if dry_run:
        _describe(run, cores)
        return
    if run.plan.is_empty and not extra:
        console(stderr=True).print("Nothing to do: the results are up to date.")
    else:
        if (needed := _disk_needed(run)) > (free := run.folder.free_bytes()):
            raise RunError(
                f"The run needs roughly {_size(needed)}, but the disk of {results} has "
                f"{_size(free)} free. Set keep_events, lower games, or try 'evenhand clean'."
            )
        run.hold_folder()
        # Whoever passes arguments to Snakemake may well be asking it a question.
        if not carry_out(run, cores, verbose or bool(extra), extra):
            return
    _summarise(run, results)
