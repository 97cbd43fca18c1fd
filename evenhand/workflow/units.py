"""The builds that a run needs before it plays. Each is one job, and goes by a unit's name."""

from __future__ import annotations

from collections.abc import Iterator

from evenhand.bots.roster import BUDGETS
from evenhand.compile.compiler import SLOW, compile_engine
from evenhand.compile.games import compile_game, engine_needs_compiling, needs_compiling
from evenhand.compile.toolchain import CompileError, require_compiler
from evenhand.games import LoadedGame
from evenhand.record import Sample
from evenhand.results import study_folder
from evenhand.study.code import game_in
from evenhand.workflow.runs import Run

ENGINE = "engine"


def _games(run: Run) -> Iterator[tuple[str, LoadedGame, list[Sample]]]:
    """Each that is to be played. A shipped one goes by its name, and a designer's by a number."""
    found = set()
    played = [(name, one) for name in run.plan.records for one in run.plan.variants_played(name)]
    played += [
        (name, v.name) for name in run.plan.to_confirm for v in run.plan.records[name].variants
    ]
    for study, variant in dict.fromkeys(played):
        record = run.plan.records[study]
        own = (record.folder, record.game_of(variant).file, record.game_of(variant).name)
        if own not in found:
            found.add(own)
            game = game_in(record, variant, study_folder(record, run.folder.root))
            unit = game.name if game.sources.is_shipped else str(len(found))
            yield unit, game, record.samples(variant)


def _wants_the_whole(run: Run) -> bool:
    """Whether the engine's core will not do. Once the whole is built, every process uses it."""
    records = [part for record in run.plan.drafts.values() for part in record.with_experiments]
    return (
        not engine_needs_compiling()
        or bool(run.plan.courses)
        or any(part.has_own_code or part.searches for part in records)
        or any(bot.bot in BUDGETS for part in records for bot in part.bots.values())
    )


def units_to_compile(run: Run) -> tuple[list[str], str]:
    """With a warning in their place, if this machine cannot compile."""
    by_package, is_whole = dict[str, str](), _wants_the_whole(run)
    for unit, game, _ in _games(run):
        if needs_compiling(game, is_whole) and (
            game.sources.is_shipped or game.sources.package not in by_package
        ):
            by_package[game.sources.package] = unit
    units = [
        *[ENGINE]
        * bool((run.plan.orders or run.plan.to_confirm) and engine_needs_compiling(is_whole)),
        *by_package.values(),
    ]
    try:
        if units:
            require_compiler()
    except CompileError as error:
        return [], f"{SLOW}: {error}"
    return units, ""


def compile_unit(run: Run, unit: str) -> str:
    """Gives a warning if it could not be built."""
    is_whole = _wants_the_whole(run)
    if unit != ENGINE:
        return next(
            compile_game(game, samples, is_whole)
            for own, game, samples in _games(run)
            if own == unit
        )
    try:
        compile_engine(is_whole)
    except CompileError as error:
        return f"{SLOW}: {error}"
    return ""
