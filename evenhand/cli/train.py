"""`evenhand train`"""

from __future__ import annotations

import json
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from itertools import cycle, islice
from pathlib import Path

import click

from evenhand.bots.roster import STANDARD, BotSpec, make_bot
from evenhand.bots.selfplay import play_briefly
from evenhand.bots.training import tuned_weights
from evenhand.cli.progress import showing_learning
from evenhand.compile.games import compile_if_needed
from evenhand.engine import Setup
from evenhand.errors import InputError
from evenhand.games import LoadedGame, open_game
from evenhand.lab import game_names
from evenhand.learning.survey import config_for
from evenhand.learning.tables import Table, new_history
from evenhand.learning.train import train

say = partial(click.echo, err=True)

TRIAL_GAMES, LONGEST_TRIAL = 40, 10_000


def _is_close(game: LoadedGame, setup: Setup) -> bool:
    """Whether a team of standard bots both wins and loses it. Other tables teach little."""
    ruleset = game.ruleset(setup)
    bots = [make_bot(game, ruleset, BotSpec(STANDARD)) for _ in range(setup.players)]
    wins = 0
    for seed in range(TRIAL_GAMES):
        play_briefly(state := ruleset.start(seed), bots, seed, LONGEST_TRIAL)
        wins += state.won
    return 0.2 < wins / TRIAL_GAMES < 0.8


def usual_tables(game: LoadedGame) -> list[Table]:
    """Each player count under each of the game's rule sets. Duels or close games come up most."""
    tables, favoured = [], []
    for players in game.players:
        for rules in game.rule_sets:
            with suppress(InputError):  # These rules may not be for this many players.
                game.ruleset(setup := game.setup(players, rules))
                rows = {
                    name: [dict(row.cells) for row in own] for name, own in setup.tables.items()
                }
                tables.append(Table(game.sources.path, game.code, players, dict(setup.rules), rows))
                if _is_close(game, setup) if game.cooperative else players == 2:
                    favoured.append(tables[-1])
    extra, each = cycle(favoured), 3 if game.cooperative else 1
    return [one for table in tables for one in (*islice(extra, each), table)]


def _train(game: LoadedGame, games: int, cores: int, start: Path | None) -> None:
    tables, target = usual_tables(game), game.network_files[0]
    history = new_history(game.name, tables, [*game.words.actions, *game.words.ledgers], games)
    config = replace(config_for(tables, history, games, start), is_patient=True)
    with showing_learning() as tell:
        train(config, target, cores, tell)
    click.echo(f"Wrote {target}")


def train_networks(names: Sequence[str], games: int | None, cores: int, more: bool) -> None:
    for game in [open_game(name) for name in names or game_names()]:
        compile_if_needed([game], say)
        start = next(filter(Path.is_file, game.network_files), None) if more else None
        _train(game, games or game.learning_games, cores, start)


def train_weights(
    name: str, generations: int, games: int, step: float, confirm: int, write: bool
) -> None:
    game = open_game(name)
    best, gain, error = tuned_weights(game, generations, games, step, confirm, say)
    click.echo(text := json.dumps(best, indent=2))
    click.echo(
        f"Gain on the starting weights, on fresh deals: {100 * gain:+.1f} ± {100 * error:.1f}"
    )
    if write and gain > error:
        (target := game.weights_files[0]).parent.mkdir(parents=True, exist_ok=True)
        target.write_text(text + "\n", "utf-8")
        click.echo(f"Wrote {target}")
