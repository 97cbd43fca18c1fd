"""`evenhand run`"""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from contextlib import nullcontext
from itertools import accumulate
from pathlib import Path

import duckdb

from evenhand.cli.progress import showing_progress
from evenhand.cli.terminal import PIPED_WIDTH, console, print_table
from evenhand.cli.watch import give_way
from evenhand.database.answers import footer_in
from evenhand.errors import InputError, RunError
from evenhand.footer import Footer, Table
from evenhand.pages.refreshing import UNCONFIRMED, tell_open_pages
from evenhand.portable import for_shell
from evenhand.study.discovery import SHIPPED
from evenhand.words import counted
from evenhand.workflow.first_figures import FirstFigures
from evenhand.workflow.launch import launch, why_it_stopped
from evenhand.workflow.predictions import predicted_prices
from evenhand.workflow.runs import NO_ROOM, Run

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
        for order in (order for order in plan.plays if order.study == name):
            games[order.variant] = games.get(order.variant, 0) + order.work.games
        lessons = sum(order.work.games for order in plan.courses if order.study == name)
        steps = [f"learn from at most {lessons:,} games"] * bool(lessons)
        steps += [f"play {counted(sum(games.values()), 'game')}"] * bool(games)
        steps += ["analyse"] * (name in plan.to_analyse) + ["report"] * (name in plan.to_report)
        if steps:
            out.print(f"{name}: {', '.join(steps)}")
        for variant, count in games.items():
            out.print(f"  {variant}: {counted(count, 'game')}")
    if plan.stages > 1:
        out.print("More games follow, as many as the results of these call for.")
    if plan.orders:
        from evenhand.workflow.estimating import seconds_needed

        learning, playing, checking = (seconds / cores for seconds in seconds_needed(run))
        rest = SECONDS_FOR_A_STUDY * len(plan.to_analyse)
        rest += SECONDS_OF_EVENTS * plan.logged_games / cores
        first = f"up to {_duration(learning)} to learn, " * bool(learning)
        out.print(
            f"Time: roughly {first}{_duration(playing)} of play on {cores} cores, "
            f"and {_duration(rest)} to analyse, load and draw."
        )
        if checking:
            out.print(
                "If anything stands out, it is played on fresh deals, as are changes that may "
                f"mend it. That adds roughly {_duration(checking)}."
            )
    out.print(
        f"Disk: roughly {_size(_disk_needed(run))}, of {_size(run.folder.free_bytes())} free."
    )


def _say(messages: Iterable[str]) -> None:
    for message in dict.fromkeys(messages):
        console(stderr=True).print(message, soft_wrap=True)


def _print_tables(tables: Iterable[Table]) -> None:
    out = console()
    for table in tables:
        lines = [table.headings, *([*map(str, row)] for row in table.rows)]
        widths = [max(map(len, column)) + 2 for column in zip(*lines, strict=True)]
        room = out.width if out.is_terminal else PIPED_WIDTH
        kept = max(sum(used <= room for used in accumulate(widths)), len(widths) - table.spare)
        print_table(table.title, table.headings[:kept], (line[:kept] for line in lines[1:]))


def _show_first_figures(run: Run, first: FirstFigures) -> None:
    if found := first.of(run):
        tell_open_pages(run.folder, is_running=True, figures=found)
        _say([UNCONFIRMED])
        _print_tables(table for own in found.values() for table in own)


def _print_opening(study: str, footer: Footer) -> None:
    out = console()
    for caution in footer.cautions:
        out.print(f"\n{caution}")
    for said in footer.answers[:1]:
        out.print(f"\n{said.question}", style="bold")
        out.print(f"{said.answer}\n")
    _print_tables(footer.opening)
    for note in footer.notes:
        out.print(note)
    for number, step in enumerate(footer.steps, 1):
        out.print(f"\nNext step {number}: {step.say}" if step.yaml else f"\n{step.say}")
        if step.yaml:
            out.print(f"    evenhand try {for_shell(study)} {number}", soft_wrap=True)


def _summarise(run: Run, results: Path) -> None:
    out = console()
    for name, file in run.plan.asked.items():
        out.print(f"\n{run.plan.records[name].title}", style="bold")
        with duckdb.connect() as db:
            footer = footer_in(db, run.folder.findings(name))
        _print_opening(name if Path(file).is_relative_to(SHIPPED) else file, footer)
        page = run.folder.report(name).relative_to(run.folder.root)
        out.print(f"\nReport: {results / page}", soft_wrap=True)
    if len(run.plan.records) > 1:
        index = results / run.folder.index.relative_to(run.folder.root)
        out.print(f"\nAll reports: {index}", soft_wrap=True)


def carry_out(
    run: Run, cores: int, verbose: bool, extra: Sequence[str], first: FirstFigures | None = None
) -> bool:
    """Returns whether the results were published. It has `first` only under `--watch`."""
    said: set[str] = set()

    def warn() -> None:
        _say(new := [warning for warning in run.all_warnings if warning not in said])
        said.update(new)

    has_failed = False
    try:
        run.hold_folder()
        if first and not extra:
            _show_first_figures(run, first)
        log = None if verbose else run.folder.log_file
        with showing_progress(run) if log else nullcontext(lambda: None) as look:

            def follow() -> None:
                look()
                warn()
                if first and not extra and not run.is_best_left_to_finish:
                    give_way()

            has_failed = True  # If it is interrupted too.
            has_failed = not launch(run, cores, extra, log, follow)
        warn()
        if has_failed and run.met_a_full_disk:
            raise RunError(NO_ROOM)
        if refusals := run.messages("refused"):
            raise InputError(*refusals)
        if has_failed:
            raise RunError(next(iter(run.messages("failed")), "") or why_it_stopped(run, log))
        return any(status.step == "publish" for status in run.statuses())
    finally:
        run.clear_scratch(has_failed)
        run.let_go()


def run_studies(
    studies: Sequence[str],
    results: Path,
    cores: int,
    games: int | None,
    dry_run: bool,
    verbose: bool,
    extra: Sequence[str],
    thorough: bool = False,
    version_name: str = "",
    first: FirstFigures | None = None,
) -> None:
    run = Run.survey(results, studies, games, thorough, version_name)
    _say([*run.readings, *predicted_prices(run.folder, run.plan.drafts)])
    if dry_run:
        _describe(run, cores)
        return
    if run.plan.is_empty and not extra:
        run.note_moves()
        run.let_go()
        _say(["Nothing to do: the results are up to date."])
    else:
        if (needed := _disk_needed(run)) > (free := run.folder.free_bytes()):
            raise RunError(
                f"The run needs roughly {_size(needed)}, but the disk of {results} has "
                f"{_size(free)} free. Set keep_events, lower games, or try 'evenhand clean'."
            )
        if any(run.plan.records[order.study].has_own_code for order in run.plan.orders):
            _say(["Checking your code."])
        run.check_code()
        # Whoever passes arguments to Snakemake may well be asking it a question.
        if not carry_out(run, cores, verbose or bool(extra), extra, first):
            return
    _summarise(run, results)
