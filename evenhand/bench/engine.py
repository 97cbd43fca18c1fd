"""Measures speed, and prints it as JSON: `python -m evenhand.bench.engine SECONDS GAME...`."""

from __future__ import annotations

import json
import sys
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import count
from pathlib import Path

from evenhand.bots.roster import RANDOM, STANDARD, BotSpec, make_bot
from evenhand.engine.log import Log
from evenhand.engine.play import Batch
from evenhand.games import LoadedGame, open_game

PIG = Path(__file__).parent / "samples/pig.py"
TURNS = 10
GAMES_AT_ONCE = 50


@dataclass
class Runner:
    """`play` plays some games, and returns how many, and their decisions."""

    engine: str
    game: str
    players: int
    bots: str
    play: Callable[[], tuple[int, int]]
    games: int = 0
    choices: float = 1.0
    """The share of those decisions that players make. OpenSpiel counts chance as a player."""
    decisions: int = 0
    seconds: float = 0.0

    def run_for(self, seconds: float) -> None:
        start = time.process_time()
        while (spent := time.process_time() - start) < seconds:
            games, decisions = self.play()
            self.games += games
            self.decisions += decisions
        self.seconds += spent

    def figures(self) -> dict[str, object]:
        return {
            "engine": self.engine,
            "game": self.game,
            "players": self.players,
            "bots": self.bots,
            "games_per_second": round(self.games / self.seconds, 1),
            "decisions_per_second": round(self.decisions / self.seconds),
            "player_decisions_per_second": round(self.choices * self.decisions / self.seconds),
        }


def our_runner(loaded: LoadedGame, bot: str) -> Runner:
    players = loaded.bench_players
    game = loaded.ruleset(loaded.setup(players))
    bots = [make_bot(loaded, game, BotSpec(bot)) for _ in range(players)]
    seeds, log = count(), Log()

    def play() -> tuple[int, int]:
        batch = Batch(game, log)
        for _ in range(GAMES_AT_ONCE):
            batch.play(next(seeds), bots)
        return GAMES_AT_ONCE, sum(batch.decisions)

    engine = "Evenhand" if loaded.build else "Evenhand, interpreted"
    return Runner(engine + ", plug-in" * loaded.is_one_file, loaded.name, players, bot, play)


def open_spiel_runners(*names: str) -> Iterator[Runner]:
    """Uniform random bots inside OpenSpiel's own C++ loop."""
    try:
        import pyspiel
    except ImportError:
        print("OpenSpiel is not installed. The extra 'bench' adds it as a peer.", file=sys.stderr)
        return

    def runner(name: str) -> Runner:
        game, seeds = pyspiel.load_game(name), count()
        bots = [pyspiel.make_uniform_random_bot(seat, seat) for seat in range(game.num_players())]

        def play() -> tuple[int, int]:
            moves = 0
            for _ in range(GAMES_AT_ONCE):
                state = game.new_initial_state()
                pyspiel.evaluate_bots(state, bots, next(seeds))
                moves += state.move_number()
            return GAMES_AT_ONCE, moves

        movers = []
        for seed in range(GAMES_AT_ONCE):
            state = game.new_initial_state()
            pyspiel.evaluate_bots(state, bots, seed)
            movers += [move.player for move in state.full_history()]
        choices = sum(mover >= 0 for mover in movers) / len(movers)
        return Runner("OpenSpiel", name, game.num_players(), RANDOM, play, choices=choices)

    yield from map(runner, names)


def catanatron_runners() -> Iterator[Runner]:
    """Catan in plain Python, with random players."""
    try:
        import catanatron
    except ImportError:
        print("Catanatron is not installed. The extra 'bench' adds it as a peer.", file=sys.stderr)
        return
    players, seeds = [catanatron.RandomPlayer(colour) for colour in catanatron.Color], count(1)

    def play() -> tuple[int, int]:
        game = catanatron.Game(players, seed=next(seeds))
        game.play()
        return 1, len(game.state.actions)

    yield Runner("Catanatron", "catan", len(players), RANDOM, play)


def main() -> None:
    seconds, *names = sys.argv[1:]
    runners = [our_runner(open_game(name), bot) for bot in (RANDOM, STANDARD) for name in names]
    runners.append(our_runner(open_game(PIG), RANDOM))
    runners += [*open_spiel_runners("hearts", "pig"), *catanatron_runners()]
    # They take turns, so that a slow spell of the machine falls on all alike.
    for _ in range(TURNS):
        for runner in runners:
            runner.run_for(float(seconds) / TURNS)
    print(json.dumps([runner.figures() for runner in runners]))


if __name__ == "__main__":
    main()
