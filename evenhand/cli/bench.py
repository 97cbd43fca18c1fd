"""`evenhand bench`"""

from __future__ import annotations

import json
import subprocess
import sys
from collections.abc import Sequence
from functools import partial

import click

from evenhand.cli.benchmark import PIG
from evenhand.cli.terminal import print_table
from evenhand.compile.games import compile_if_needed
from evenhand.errors import RunError
from evenhand.games import open_game
from evenhand.lab import game_names


def run_benchmarks(names: Sequence[str], seconds: float, as_json: bool) -> None:
    games = [open_game(name) for name in names or game_names()]
    say = partial(click.echo, err=True)
    compile_if_needed([*games, open_game(PIG)], say)
    # A new process imports the engine that has just been compiled.
    command = [sys.executable, "-P", "-m", "evenhand.cli.benchmark", str(seconds)]
    command += [str(game.sources.path) for game in games]
    done = subprocess.run(command, stdout=subprocess.PIPE, text=True, check=False)
    if done.returncode:
        raise RunError("The benchmark failed.")
    figures = json.loads(done.stdout)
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
