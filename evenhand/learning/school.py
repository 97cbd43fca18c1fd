"""Plans a course for a game, and runs it on all cores."""

from __future__ import annotations

import multiprocessing
from collections.abc import Sequence
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from typing import Any

from msgspec.structs import replace

from evenhand.bots.roster import SEARCH, STANDARD, BotSpec
from evenhand.engine import Ruleset, SeenBy, State, Stream
from evenhand.errors import InputError, RunError, where_it_failed
from evenhand.games import LoadedGame
from evenhand.learning.classroom import Bout, Classroom, Practice
from evenhand.learning.course import Course, Syllabus, Tell
from evenhand.learning.ppo import ADJUSTING, FROM_NOTHING, POLISHING, REFINING
from evenhand.learning.tables import Table
from evenhand.lessons import History
from evenhand.loading.watchdog import forbid_prompts
from evenhand.pools import follow_the_parent

MOST_CORES = 16
TRIAL_GAMES, TRIAL_MOVES = 4, 300
CRASH = (
    "A game crashed while the bot 'learned' was learning.\n{}\nThe results were left as they were. "
    "With 'learn: false' in the study, a game that crashes comes with a command to replay it."
)

_classrooms: list[Classroom] = []


def _do(job: Practice | Bout) -> Any:
    try:
        return _classrooms[-1].do(job)
    except InputError:
        raise
    except Exception as error:
        raise RunError(CRASH.format(where_it_failed(error))) from None


def _open_a_classroom(tables: Sequence[Table]) -> None:
    follow_the_parent()
    forbid_prompts()
    _classrooms.append(Classroom(tables))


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


def syllabus_for(
    game: LoadedGame, tables: Sequence[Table], history: History, games: int, start: Path | None
) -> Syllabus:
    """A game's own bot advises the network, or else is imitated by it at first."""
    own = BotSpec(STANDARD, STANDARD) if game.bot else None
    is_advised = bool(own) and game.advises
    ruleset = game.ruleset(game.restore(tables[0].players, tables[0].rules, tables[0].components))
    first, later = (REFINING, POLISHING) if own else (FROM_NOTHING, ADJUSTING)
    return Syllabus(
        tables=tables,
        history=replace(history, is_advised=is_advised),
        games=games,
        start=start,
        teacher=None if start or is_advised else own,
        rival=own or BotSpec(SEARCH, SEARCH),
        is_cooperative=game.cooperative,
        fair_share=ruleset.fair_share(),
        has_secrets=not game.cooperative and _has_secrets(game, ruleset.start(0)),
        meets_random=not (own or game.cooperative),
        wanders=not _has_luck(ruleset),
        method=later if start else first,
        patience=2 if start else 4,
    )


def teach(syllabus: Syllabus, target: Path, cores: int, tell: Tell) -> None:
    """Writes the network to `target`."""
    if cores == 1:
        _classrooms[:] = [Classroom(syllabus.tables)]
        Course(syllabus, target, lambda jobs: map(_do, jobs), 1, tell).run()
        return
    # New processes, since they must import an engine that may just have been compiled.
    context, cores = multiprocessing.get_context("spawn"), min(cores, MOST_CORES)
    with ProcessPoolExecutor(cores, context, _open_a_classroom, (syllabus.tables,)) as pool:
        Course(syllabus, target, lambda jobs: pool.map(_do, jobs), cores, tell).run()
