"""Suits a course to a game, by what a few random games show of it."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from msgspec.structs import replace

from evenhand.bots.network import WINS
from evenhand.bots.roster import SEARCH, STANDARD, BotSpec
from evenhand.engine import Ruleset, SeenBy, State, Stream
from evenhand.games import LoadedGame
from evenhand.history import History
from evenhand.learning.afterstates import comparable_kinds
from evenhand.learning.checkpoints import history_so_far
from evenhand.learning.config import (
    BY_ADVICE,
    BY_AFTERSTATES,
    BY_ESTIMATES,
    BY_OUTCOMES,
    TrainConfig,
)
from evenhand.learning.rollouts import Worker, crashes_explained
from evenhand.learning.symmetry import has_like_seats
from evenhand.learning.tables import Table
from evenhand.util.lists import evenly

TRIAL_GAMES, TRIAL_MOVES = 4, 300
MOST_SURVEYED = 8


def _has_secrets(game: LoadedGame, opening: State) -> bool:
    if game.is_one_file:
        rules: Any = opening.ruleset
        has_hands = any(zone.owner is not None for zone in opening.zones_seen_by(0))
        return bool(has_hands or rules.secret_ledgers or rules.has_sealed or rules.hides_factions)
    return any(zone.seen_by not in (SeenBy.ALL, SeenBy.NOBODY) for zone in opening.zones)


def _has_luck(ruleset: Ruleset) -> bool:
    """Whether the same moves lead to different games on different deals."""
    stream = Stream(0, "luck")
    for seed in range(TRIAL_GAMES):
        one, other = ruleset.start(2 * seed), ruleset.start(2 * seed + 1)
        for _ in range(TRIAL_MOVES):
            if (one.over, list(one.totals)) != (other.over, list(other.totals)):
                return True
            if one.over:
                break
            if (actions := one.legal_actions()) != other.legal_actions():
                return True
            one.carry_out(action := actions[stream.below(len(actions))])
            other.carry_out(action)
    return False


def config_for(
    tables: Sequence[Table], history: History, games: float, start: Path | None
) -> TrainConfig:
    """A game's own bot advises the networks, or else is imitated by them at first."""
    worker = Worker(tables)
    with crashes_explained():
        first = worker.perception(0)
        game, ruleset = first.loaded, first.ruleset
        own = BotSpec(STANDARD, STANDARD) if game.bot else None
        is_advised = bool(own) and game.advises
        observers = (
            worker.perception(n).observer for n in evenly(range(len(tables)), MOST_SURVEYED)
        )
        is_blind = game.is_one_file and all(map(has_like_seats, observers))
        is_plain = game.is_one_file and all(table.players <= WINS for table in tables)
        methods = (BY_AFTERSTATES, BY_ESTIMATES) if is_plain else (BY_OUTCOMES,)
        return TrainConfig(
            tables=tables,
            history=replace(history, is_advised=is_advised, is_seat_blind=is_blind),
            games=games,
            start=start,
            teacher=None if start or is_advised else own,
            rival=own or BotSpec(SEARCH, SEARCH),
            is_cooperative=game.cooperative,
            fair_share=ruleset.fair_share(),
            has_secrets=not game.cooperative and _has_secrets(game, ruleset.start(0)),
            meets_random=not (own or game.cooperative),
            wanders=not _has_luck(ruleset),
            methods=(BY_ADVICE,) if own else methods,
            comparable=comparable_kinds(first.observer) if game.is_one_file else {},
            is_refining=bool(start and (earlier := history_so_far(start)) and earlier.is_finished),
        )
