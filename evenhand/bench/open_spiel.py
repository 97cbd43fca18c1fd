"""Plays four in a row against OpenSpiel's tree search, and times both sides."""

from __future__ import annotations

import time
from pathlib import Path
from typing import Any, NamedTuple

from evenhand.bots.roster import EXPERT, BotSpec, make_bot
from evenhand.engine import Actions
from evenhand.engine.play import decide, seat_bots
from evenhand.games import open_game
from evenhand.pools import collect_seldom

FOUR_IN_A_ROW = Path(__file__).parent / "samples/four_in_a_row.py"
SIMULATIONS = 1000
TO_THE_END = {"horizon": 21}


class Match(NamedTuple):
    """The first two are in simulations a second."""

    ours: float
    theirs: float
    win_share: float


def against_open_spiel(games: int) -> Match:
    """Both play each future out at random, and prove what they can. They go first in turn."""
    import pyspiel

    collect_seldom()  # As a run's jobs do.
    loaded, peer = open_game(FOUR_IN_A_ROW), pyspiel.load_game("connect_four")
    ruleset = loaded.ruleset(loaded.setup(2))
    bot: Any = make_bot(loaded, ruleset, BotSpec(EXPERT, weights=TO_THE_END))
    seconds, simulations, wins = [0.0, 0.0], [0, 0], 0.0
    for deal in range(games):
        rollouts = pyspiel.RandomRolloutEvaluator(1, deal)
        rival = pyspiel.MCTSBot(peer, rollouts, 2.0, SIMULATIONS, 1000, True, deal, False)
        state, twin = ruleset.start(deal), peer.new_initial_state()
        seat_bots([bot], deal)
        while not state.over:
            drops: dict[Any, int] = {ruleset.authored(one): one for one in state.legal_actions()}
            start, side, bot.futures = time.process_time(), (state.seat + deal) % 2, 0
            if side:
                root = rival.mcts_search(twin)
                action, count = drops["drop", root.best_child().action], root.explore_count
            else:
                action, count = decide(state, bot, Actions()), bot.futures
            seconds[side] += time.process_time() - start
            simulations[side] += count
            twin.apply_action(next(drop[1] for drop, one in drops.items() if one == action))
            state.apply(action)
        wins += state.wins()[deal % 2]
    return Match(simulations[0] / seconds[0], simulations[1] / seconds[1], wins / games)
