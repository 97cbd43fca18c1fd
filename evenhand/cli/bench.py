"""`evenhand bench`"""

from __future__ import annotations

import json
import subprocess
import sys
from collections.abc import Sequence
from functools import partial
from typing import Any

import click

from evenhand.bench.engine import PIG
from evenhand.bench.open_spiel import FOUR_IN_A_ROW
from evenhand.bench.waits import WAITS
from evenhand.cli.terminal import print_table
from evenhand.compile.games import compile_if_needed
from evenhand.errors import RunError, unknown
from evenhand.games import LoadedGame, open_game
from evenhand.lab import game_names


def _measured(games: Sequence[LoadedGame], module: str, arguments: Sequence[str]) -> Any:
    """In a new process, which imports the engine that has just been compiled."""
    compile_if_needed(games, partial(click.echo, err=True))
    command = [sys.executable, "-P", "-m", f"evenhand.bench.{module}", *arguments]
    done = subprocess.run(command, stdout=subprocess.PIPE, text=True, check=False)
    if done.returncode:
        raise RunError("The benchmark failed.")
    return json.loads(done.stdout)


def time_waits(names: Sequence[str], as_json: bool) -> None:
    for name in (name for name in names if name not in (*WAITS, "all")):
        raise unknown("wait", name, [*WAITS, "all"])
    games = [*map(open_game, game_names()), open_game(FOUR_IN_A_ROW)]
    figures = _measured(games, "waits", list(WAITS) if "all" in names else names)
    if as_json:
        click.echo(json.dumps(figures, indent=2))
        return
    rows = (
        (one["what"], f"{one['value']:,.{2 * (one['value'] < 100)}f}", one["wanted"])
        for one in figures
    )
    print_table("On two cores", ("what", "measured", "wanted"), rows)


def run_benchmarks(names: Sequence[str], seconds: float, as_json: bool) -> None:
    games = [open_game(name) for name in names or game_names()]
    paths = [str(game.sources.path) for game in games]
    figures = _measured([*games, open_game(PIG)], "engine", [str(seconds), *paths])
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
