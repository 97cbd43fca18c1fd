"""Compiles games. A designer's build is kept only if it plays just as its source does."""

from __future__ import annotations

import json
import os
import subprocess
import sys
from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from evenhand import builds
from evenhand.bots.roster import NOVICE, RANDOM, BotSpec, make_bot
from evenhand.compile.compiler import SLOW, compile_engine, compiled_game
from evenhand.compile.rewriting import for_compiling
from evenhand.compile.toolchain import CompileError, require_compiler
from evenhand.engine.conformance import check_game
from evenhand.engine.play import Batch
from evenhand.engine.transcript import events
from evenhand.errors import InputError, where_it_failed
from evenhand.games import LoadedGame, load_game
from evenhand.loading.sources import Sources
from evenhand.loading.watchdog import watched
from evenhand.record import Sample

TRIAL_BOTS = (RANDOM,) * 10 + (NOVICE,)


def engine_needs_compiling(is_whole: bool = True) -> bool:
    return not builds.interpreting() and builds.find_build(builds.engine_name(is_whole)) is None


def needs_compiling(game: LoadedGame, is_whole: bool = True) -> bool:
    wanted = game.compiled is True and not builds.interpreting()
    name = builds.game_name(game.sources.package, builds.engine_name(is_whole))
    return wanted and builds.find_build(name) is None


def _try_out(path: Path, build: Path, samples: Sequence[Sample]) -> None:
    """In a new process, since this one may have begun before the engine was compiled."""
    if engine_needs_compiling():
        raise CompileError("the engine itself is not compiled.")
    command = [sys.executable, "-P", "-m", __name__, str(path.absolute()), str(build.absolute())]
    # Compiled code is not run in its own folder, so it must find its files from any other.
    done = subprocess.run(
        command, input=json.dumps(samples), capture_output=True, text=True, check=False, cwd=build
    )
    if done.returncode:
        raise CompileError(done.stderr.strip() or "the compiled form crashed.")


def compile_game(game: LoadedGame, samples: Sequence[Sample] = (), is_whole: bool = True) -> str:
    """Gives a warning if the game could not be compiled, or else ''.

    A designer's needs the engine's build, and is tried on the `samples` or else on its defaults.
    """
    sources = game.sources
    try:
        modules = for_compiling(sources, game.is_one_file)
        with compiled_game(sources.package, modules, is_whole) as build:
            if not sources.is_shipped:
                _try_out(sources.path, build, samples)
    except CompileError as error:
        return f"{sources.path} was not compiled, and runs as plain Python: {error}"
    return ""


def compile_if_needed(
    games: Iterable[LoadedGame], say: Callable[[str], None], samples: Sequence[Sample] = ()
) -> None:
    """Shipped games are built beside the engine, and a designer's after it."""
    waiting = [game for game in games if needs_compiling(game)]
    if not waiting and not engine_needs_compiling():
        return
    try:
        require_compiler()
        say("Compiling, this once.")
        with ThreadPoolExecutor(os.cpu_count()) as pool:
            engine = pool.submit(compile_engine if engine_needs_compiling() else bool)
            warnings = list(pool.map(compile_game, (g for g in waiting if g.sources.is_shipped)))
        engine.result()
    except CompileError as error:
        say(f"{SLOW}: {error}")
        return
    for game in (game for game in waiting if not game.sources.is_shipped):
        done = f"Compiled {game.sources.path.name}. Both forms of it played alike."
        warnings.append(compile_game(game, samples) or done)
    for warning in filter(None, warnings):
        say(warning)


def _compare(sources: Sources, build: Path, samples: Sequence[Sample]) -> None:
    forms = [load_game(sources, None), load_game(sources, build)]
    counts = dict.fromkeys([forms[0].players[0], forms[0].players[-1]])
    for sample in samples or counts:
        setups = [x.setup(sample) if isinstance(sample, int) else x.restore(*sample) for x in forms]
        rulesets = [form.ruleset(setup) for form, setup in zip(forms, setups, strict=True)]
        seats = range(setups[0].players)
        for seed, bot in enumerate(TRIAL_BOTS):
            logs = []
            for form, ruleset in zip(forms, rulesets, strict=True):
                batch = Batch(ruleset)
                batch.play(seed, [make_bot(form, ruleset, BotSpec(bot)) for _ in seats])
                logs.append((list(events(ruleset, batch.log)), batch.ranks, batch.end_reasons))
            if logs[0] != logs[1]:
                raise InputError(f"the two forms play differently on seed {seed}.")
        check_game(rulesets[1], [make_bot(forms[1], rulesets[1], BotSpec(RANDOM))] * len(seats), 0)


if __name__ == "__main__":
    try:
        with watched():
            _compare(Sources(Path(sys.argv[1])), Path(sys.argv[2]), json.load(sys.stdin))
    except FileNotFoundError as fault:
        sys.exit(f"it opens {fault.filename} during play. Read that once, at the top of the code.")
    except Exception as fault:
        sys.exit(f"a trial of the compiled form failed.\n{where_it_failed(fault)}")
