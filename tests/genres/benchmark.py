"""Trains a network for each game of docs/examples/genres, and sets it against the game's script.

    python -m tests.genres.benchmark [GAME...]

A study trains each of its networks on one core. So this trains just one, of two games at a time.
"""

import statistics
import sys
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from dataclasses import replace
from pathlib import Path

from evenhand.bots.roster import LEARNED, BotSpec
from evenhand.bots.selfplay import play_briefly
from evenhand.cli.init import GENRES
from evenhand.cli.train import usual_tables
from evenhand.compile.games import compile_if_needed
from evenhand.games import open_game
from evenhand.history import read_history
from evenhand.learning.config import MOVES_FOR_A_GAME
from evenhand.learning.rollouts import Evaluation, Worker
from evenhand.learning.survey import config_for
from evenhand.learning.tables import new_history
from evenhand.learning.train import train
from evenhand.pools import SPAWN
from evenhand.study.learning import DEFAULT_GAMES

HERE = Path(__file__).parent
TOWN = HERE.parents[1] / "docs/examples/deck_builder"
FILES = {file.parent.name: (file, file.with_name("script.py")) for file in GENRES.glob("*/game.py")}
FILES["town"] = (TOWN / "market_town.py", TOWN / "money.py")
DEALS = 500


def figure(values, form):
    reach = 1.96 * statistics.stdev(values) / len(values) ** 0.5
    return f"{statistics.fmean(values):{form}} ± {reach:{form}}"


def scores(worker, bot):
    ruleset, bots = worker.perception(0).ruleset, worker.bots(0, bot)
    for seed in range(DEALS):
        play_briefly(state := ruleset.start(seed), bots, seed, 10_000)
        yield state.merit(seed % state.players)


def measure(name):
    game, start = open_game(FILES[name][0]), time.monotonic()
    table = min((one for one in usual_tables(game) if one.players > 1), key=lambda x: x.players)
    history = new_history(name, [table], game.words.actions, DEFAULT_GAMES)
    config = config_for([table], history, DEFAULT_GAMES, None)
    with tempfile.TemporaryDirectory() as folder:
        file, moves = Path(folder) / "network.npz", MOVES_FOR_A_GAME * DEFAULT_GAMES
        train(replace(config, moves=moves, networks=1), file, 1, lambda *_: None)
        seconds, history, worker = time.monotonic() - start, read_history(file), Worker([table])
        ours, script = BotSpec(LEARNED, network=file), BotSpec(str(FILES[name][1]))
        told = [f"{name}: {seconds:.0f} s", f"scores {figure([*scores(worker, ours)], '.1f')}"]
        if not game.cooperative:
            gains = worker.do(Evaluation(0, 1, range(DEALS), ours, script))
            told.append(f"wins {figure([one.wins + config.fair_share for one in gains], '.1%')}")
    probes = {**history.probes, **history.matches}.items()
    told += [f"{probe} {x.fair + x.gain:.0%} of {x.games}" for probe, x in probes]
    return "; ".join([*told, f"weak against {[*history.weaknesses]}"])


if __name__ == "__main__":
    compile_if_needed([open_game(FILES["town"][0])], print)
    with ProcessPoolExecutor(2, SPAWN) as pool:
        for line in pool.map(measure, sys.argv[1:] or sorted(FILES)):
            print(line, flush=True)
