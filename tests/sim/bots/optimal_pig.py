"""Measures a bot against the exact best play of Pig: `python -m tests.sim.bots.optimal_pig GAMES`.

Against best play, a bot's chance of winning is its chance at the start, less all that its mistakes
give away. Adding up the mistakes measures that chance without the luck of the dice.
"""

import statistics
import sys
import tempfile
import time
from functools import cache
from pathlib import Path

import numpy as np

from evenhand.bots.roster import BotSpec, make_bot
from evenhand.engine.actions import Actions, kind_of
from evenhand.engine.play import decide, seat_bots
from evenhand.engine.streams import deal_seed
from evenhand.games import open_game
from tests.documents import write_tutorial

TARGET = 100
SCORE, POT = 0, 1


@cache
def chances():
    """The mover's chances on rolling and on holding, by [own score, rival's score, pot]."""
    scores = np.arange(TARGET)
    best = np.ones((TARGET, TARGET, TARGET + 7))
    roll, hold = np.ones_like(best), np.ones_like(best)
    opening, change = np.full((TARGET, TARGET), 0.5), 1.0
    while change > 1e-9:
        for pot in reversed(range(TARGET)):
            short = scores[: TARGET - pot]
            onward = best[: len(short), :, pot + 2 : pot + 7].sum(axis=2)
            roll[short, :, pot] = (1 - opening.T[short] + onward) / 6
            hold[short, :, pot] = 1 - opening.T[short + pot] if pot else 0
            best[short, :, pot] = np.maximum(roll[short, :, pot], hold[short, :, pot])
        change, opening = abs(best[:, :, 0] - opening).max(), best[:, :, 0].copy()
    return roll, hold


def prospects(state):
    """The mover's chance of winning after rolling, and after holding."""
    roll, hold = chances()
    own, rival = state.total(state.seat, SCORE), state.total(1 - state.seat, SCORE)
    pot = state.total(state.seat, POT)
    if own + pot >= TARGET:
        return (6 - roll[rival, own, 0]) / 6, 1.0
    return roll[own, rival, pot], hold[own, rival, pot]


def against_best_play(game, bot, games):
    """For each game, the bot's win, and one half less what its mistakes gave away."""
    actions = Actions()
    for deal in range(games):
        seed, seat, chance = deal_seed(2024, deal), deal % 2, 0.5
        seat_bots([bot], seed)
        state = game.start(seed)
        while not state.over:
            worth = prospects(state)
            if state.seat == seat:
                action = decide(state, bot, actions)
                chance -= max(worth) - worth[kind_of(action)]
            else:
                action = max(state.legal_actions(), key=lambda a, worth=worth: worth[kind_of(a)])
            state.apply(action)
        yield state.wins()[seat], chance


def seated(folder, bot):
    write_tutorial(folder)
    box = open_game(str(folder / "pig.py"))
    setup = box.setup(2)
    game = box.ruleset(setup)
    spec = BotSpec(str(folder / bot) if bot.endswith(".py") else bot)
    return game, make_bot(box, game, spec, setup.rules)


def main(games, bot="expert"):
    with tempfile.TemporaryDirectory() as folder:
        table = seated(Path(folder), bot)
    chances()
    start = time.process_time()
    results = list(against_best_play(*table, int(games)))
    print(f"{(time.process_time() - start) / len(results):.2f} s a game")
    for name, values in zip(
        ("Games won", "Chance of winning"), zip(*results, strict=True), strict=True
    ):
        error = 1.96 * statistics.stdev(values) / len(values) ** 0.5
        print(f"{name}: {100 * statistics.fmean(values):.1f}% ± {100 * error:.1f}")


if __name__ == "__main__":
    main(*sys.argv[1:])
