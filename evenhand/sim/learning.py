"""`python -m evenhand.sim.learning [GAME...]` trains the network that comes with each game."""

from __future__ import annotations

import argparse
import os
import sys
from contextlib import suppress
from dataclasses import replace
from itertools import cycle, islice
from pathlib import Path

from rich.progress import Progress

from evenhand.bots.roster import STANDARD, BotSpec, make_bot
from evenhand.bots.selfplay import play_briefly
from evenhand.cli.terminal import console
from evenhand.compile.games import compile_if_needed
from evenhand.engine import Setup
from evenhand.errors import InputError, RunError
from evenhand.games import LoadedGame, open_game
from evenhand.lab import game_names
from evenhand.learning.school import syllabus_for, teach
from evenhand.learning.tables import Table, new_history
from evenhand.loading.sets import restart_unsalted

PATIENCE = 8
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


def train(game: LoadedGame, games: int, cores: int, start: Path | None) -> None:
    tables, target = usual_tables(game), game.network_files[0]
    history = new_history(game.name, tables, [*game.words.actions, *game.words.ledgers], games)
    syllabus = replace(syllabus_for(game, tables, history, games, start), patience=PATIENCE)
    with Progress(console=console(stderr=True)) as bar:
        task = bar.add_task(game.name, total=1)
        teach(syllabus, target, cores, lambda n, most: bar.update(task, completed=n, total=most))
    print(f"Wrote {target}")


def main() -> None:
    parser = argparse.ArgumentParser(description="Train the network that comes with a game.")
    parser.add_argument("game", nargs="*", help="a name or a path; by default, the shipped games")
    parser.add_argument("--games", type=int, help="the most games to learn from")
    parser.add_argument("--cores", type=int, default=os.cpu_count())
    parser.add_argument("--more", action="store_true", help="go on from the present network")
    options = parser.parse_args()
    if options.cores < 1 or (options.games is not None and options.games < 100):
        parser.error("--cores must be at least 1, and --games at least 100")
    try:
        for game in map(open_game, options.game or game_names()):
            compile_if_needed([game], lambda message: print(message, file=sys.stderr))
            start = next(filter(Path.is_file, game.network_files), None) if options.more else None
            train(game, options.games or game.learning_games, options.cores, start)
    except (InputError, RunError) as error:
        sys.exit(str(error))


if __name__ == "__main__":
    restart_unsalted(__spec__.name)
    main()
