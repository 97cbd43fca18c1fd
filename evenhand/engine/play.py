"""Plays games from set-up to the end."""

from typing import TypeVar, final

from librt.vecs import append, vec
from mypy_extensions import i64

from evenhand.engine.actions import Actions
from evenhand.engine.bot import Bot
from evenhand.engine.holdings import Holdings
from evenhand.engine.log import SCORE, Log
from evenhand.engine.state import Ruleset, State
from evenhand.engine.streams import Stream
from evenhand.engine.turns import Turns
from evenhand.engine.umpire import Umpire
from evenhand.errors import IllegalMoveError

T = TypeVar("T")


def rotations(bots: list[str]) -> int:
    """The games on each deal: one for each different way to turn the bots round the table."""
    return next(n for n in range(1, len(bots) + 1) if bots[n:] + bots[:n] == bots)


def rotated(seats: list[T], turn: int) -> list[T]:
    """What was in each seat, moved on by so many seats."""
    return seats[len(seats) - turn :] + seats[: len(seats) - turn]


def seat_bots(bots: list[Bot], seed: i64) -> None:
    """Give each seat's bot its own stream for the deal."""
    for seat in range(len(bots)):
        bots[seat].sit_down(Stream(seed, "bot", seat))


def start_for(ruleset: Ruleset, bots: list[Bot], seed: i64, log: Log | None) -> State:
    seat_bots(bots, seed)
    for bot in bots:
        if bot.looks:
            return ruleset.start(seed, log)
    return ruleset.start_unwatched(seed, log)


def list_actions(state: State, actions: Actions) -> None:
    state.fill(actions)
    if actions.count == 0:
        raise IllegalMoveError(f"seat {state.seat} has no legal action in round {state.round}")


def choose(state: State, bot: Bot, actions: Actions) -> i64:
    if bot.banned:
        actions.drop_kinds(bot.banned)
    return bot.choose(state, actions) if actions.count > 1 else actions.at(0)


def decide(state: State, bot: Bot, actions: Actions) -> i64:
    """The bot's action at this decision. `actions` is scratch space."""
    list_actions(state, actions)
    return choose(state, bot, actions)


def play_out(state: State, bots: list[Bot], actions: Actions) -> i64:
    """Play to the end, and return the number of decisions made."""
    umpire, seated = Umpire(), vec[Bot](bots)
    while not state.over:
        state.apply(decide(state, seated[state.seat], actions))
        umpire.count(state)
    return umpire.decisions


@final
class Batch:
    """Plays games one after another, and keeps their results in columns."""

    def __init__(self, ruleset: Ruleset, log: Log | None = None) -> None:
        """A log from an earlier batch is emptied and used again, which saves growing a new one."""
        self.ruleset = ruleset
        self.log = log or Log()
        self.log.used = 0
        self.log.offers.clear()
        self.actions = Actions()
        # One entry for each game.
        self.rounds: vec[i64] = vec[i64]()
        self.decisions: vec[i64] = vec[i64]()
        self.log_ends: vec[i64] = vec[i64]()
        self.end_reasons: list[str] = []
        self.won: list[bool] = []
        # One entry for each seat of each game.
        self.scores: vec[i64] = vec[i64]()
        self.ranks: list[int] = []
        self.wins: list[float] = []
        self.factions: list[str] = []
        # Only of the games that are logged.
        self.turns, self.holdings = Turns(), Holdings()

    def play_logged(self, state: State, bots: list[Bot], with_holdings: bool) -> i64:
        umpire, seated, actions = Umpire(), vec[Bot](bots), self.actions
        self.turns.begin(state.players)
        if with_holdings:
            self.holdings.note(state, len(self.wins), 0)
        while not state.over:
            list_actions(state, actions)
            self.log.offers.note(actions)
            options, now = actions.count, state.round
            action = choose(state, seated[state.seat], actions)
            self.turns.count(state.seat, now, options, action)
            state.apply(action)
            umpire.count(state)
            if with_holdings and (state.over or state.round > now):
                self.holdings.note(state, len(self.wins), now)
        return umpire.decisions

    def play(
        self, seed: i64, bots: list[Bot], logged: bool = True, with_holdings: bool = False
    ) -> State:
        state = start_for(self.ruleset, bots, seed, self.log if logged else None)
        if logged:
            self.keep(state, self.play_logged(state, bots, with_holdings))
        else:
            self.keep(state, play_out(state, bots, self.actions))
        return state

    def keep(self, state: State, decisions: i64) -> None:
        self.decisions = append(self.decisions, decisions)
        self.rounds = append(self.rounds, state.round)
        self.log_ends = append(self.log_ends, self.log.rows())
        self.end_reasons.append(state.end_reason)
        self.won.append(state.won)
        for seat in range(state.players):
            self.scores = append(self.scores, state.total(seat, SCORE))
        self.ranks.extend(state.ranks())
        self.wins.extend(state.wins())
        self.factions.extend(state.factions)
