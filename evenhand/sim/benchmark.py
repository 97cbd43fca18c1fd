"""Measures speed, and prints it as JSON: `python -m evenhand.sim.benchmark SECONDS GAME...`."""

from __future__ import annotations

import json
import sys
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import count

from evenhand.sim import builds
from evenhand.sim.bots.roster import RANDOM, STANDARD, BotSpec, make_bot
from evenhand.sim.core.box import Box
from evenhand.sim.core.log import Log
from evenhand.sim.core.play import Batch
from evenhand.sim.games import open_box

TURNS = 5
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
        }


def our_runner(box: Box, bot: str) -> Runner:
    players = box.bench_players
    game = box.make_game(box.setup(players))
    bots = [make_bot(box, game, BotSpec(bot)) for _ in range(players)]
    seeds, log = count(), Log()

    def play() -> tuple[int, int]:
        batch = Batch(game, log)
        for _ in range(GAMES_AT_ONCE):
            batch.play(next(seeds), bots)
        return GAMES_AT_ONCE, sum(batch.decisions)

    engine = "Evenhand" if builds.build_in_use(box.name) else "Evenhand, interpreted"
    return Runner(engine, box.name, players, bot, play)


def open_spiel_runners(name: str) -> Iterator[Runner]:
    """Uniform random bots inside OpenSpiel's own C++ loop."""
    try:
        import pyspiel
    except ImportError:
        print("OpenSpiel is not installed. The extra 'bench' adds it as a peer.", file=sys.stderr)
        return
    game = pyspiel.load_game(name)
    bots = [pyspiel.make_uniform_random_bot(seat, seat) for seat in range(game.num_players())]
    seeds = count()

    def play() -> tuple[int, int]:
        moves = 0
        for _ in range(GAMES_AT_ONCE):
            state = game.new_initial_state()
            pyspiel.evaluate_bots(state, bots, next(seeds))
            moves += state.move_number()
        return GAMES_AT_ONCE, moves

    yield Runner("OpenSpiel", name, game.num_players(), RANDOM, play)


def main() -> None:
    seconds, *names = sys.argv[1:]
    runners = [our_runner(open_box(name), bot) for bot in (RANDOM, STANDARD) for name in names]
    runners += open_spiel_runners("hearts")
    # They take turns, so that a slow spell of the machine falls on all alike.
    for _ in range(TURNS):
        for runner in runners:
            runner.run_for(float(seconds) / TURNS)
    print(json.dumps([runner.figures() for runner in runners]))


if __name__ == "__main__":
    main()
