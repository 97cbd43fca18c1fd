"""`evenhand bench`"""

from __future__ import annotations

import json
import os
import sys
import tempfile
from collections.abc import Sequence
from functools import partial
from itertools import product
from pathlib import Path

import click

from evenhand.bench import waits
from evenhand.bench.commands import commands
from evenhand.bench.engine import PIG
from evenhand.bench.installation import Installation
from evenhand.cli.terminal import print_table
from evenhand.compile.games import compile_if_needed
from evenhand.errors import unknown
from evenhand.games import open_game
from evenhand.lab import game_names

WAITS = {
    wait.__name__: wait
    for wait in (
        waits.edit, waits.rule, waits.install, waits.report, waits.events, waits.random,
        waits.search, waits.estimate, commands,
    )
}  # fmt: skip


def _shown(value: float | None) -> str:
    return "" if value is None else f"{value:,.{2 * (value < 100)}f}"


def time_waits(names: Sequence[str], beside: str | None, as_json: bool) -> None:
    """`beside` is the Python of another installation. The two take turns at each wait."""
    for name in (name for name in names if name not in (*WAITS, "all")):
        raise unknown("wait", name, [*WAITS, "all"])
    labs = {"measured": Installation(sys.executable)}
    labs |= {"beside": Installation(os.path.abspath(beside))} if beside else {}
    for lab in labs.values():
        lab.compile()
    rows: dict[str, dict[str, float]] = {}
    for name, (column, lab) in product(WAITS if "all" in names else names, labs.items()):
        click.echo(f"Timing: {name} ({column})", err=True)
        with tempfile.TemporaryDirectory(prefix="evenhand-", ignore_cleanup_errors=True) as folder:
            for what, value in WAITS[name](lab, Path(folder)):
                rows.setdefault(what, {})[column] = value
    if as_json:
        click.echo(json.dumps([{"what": what, **row} for what, row in rows.items()], indent=2))
        return
    lines = ((what, *(_shown(row.get(column)) for column in labs)) for what, row in rows.items())
    print_table("On two cores", ("what", *labs), lines)


def run_benchmarks(names: Sequence[str], seconds: float, as_json: bool) -> None:
    games = [open_game(name) for name in names or game_names()]
    paths = [str(game.sources.path) for game in games]
    compile_if_needed([*games, open_game(PIG)], partial(click.echo, err=True))
    # In a new process, which imports the engine that has just been compiled.
    timed = Installation(sys.executable).timed(
        Path.cwd(), "-m", "evenhand.bench.engine", seconds, *paths
    )
    click.echo(timed.remarks, err=True, nl=False)
    figures = json.loads(timed.said)
    if as_json:
        click.echo(json.dumps(figures, indent=2))
        return
    print_table(
        "Each second, on one core. Evenhand's games write their logs.",
        ("engine", "game", "players", "bots", "games", "decisions", "without chance"),
        (
            (
                *(str(row[key]) for key in ("engine", "game", "players", "bots")),
                f"{row['games_per_second']:,.0f}",
                f"{row['decisions_per_second']:,.0f}",
                f"{row['player_decisions_per_second']:,.0f}",
            )
            for row in figures
        ),
    )
    click.echo(
        "The peers play other games, but for pig, so they are baselines. OpenSpiel counts each "
        "card dealt and die rolled as a decision, and the last column does not."
    )
