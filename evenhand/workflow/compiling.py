"""Compiles a designer's game, and keeps the build only if it plays just as the source does."""

from __future__ import annotations

import json
import re
import subprocess
import sys
from collections.abc import Callable, Sequence
from pathlib import Path

from evenhand.bots.roster import RANDOM, BotSpec, make_bot
from evenhand.compile import builds
from evenhand.compile.builds import CORE, SIM
from evenhand.compile.compiler import compile_if_needed, group, run_mypyc, workshop
from evenhand.compile.rewriting import rewrite
from evenhand.compile.toolchain import CompileError
from evenhand.engine.conformance import check_game
from evenhand.engine.manifest import Box
from evenhand.engine.play import Batch
from evenhand.engine.transcript import events
from evenhand.errors import InputError, where_it_failed
from evenhand.loading import importer as plugin_builds
from evenhand.loading.watchdog import watched
from evenhand.onefile.authoring import Game
from evenhand.onefile.declarations import load_class, open_plugin
from evenhand.record import Sample
from evenhand.tables.text import read_source

COPIED = ("adapter", "authoring")
EXPORTS = """
from evenhand.sim.core.switches import Switch as Switch
from evenhand.sim.core.tables import Column as Column, Table as Table
from evenhand.sim.plugins.guest import Action as Action, Bot as Bot, View as View
from evenhand.sim.plugins.pieces import Component as Component, Hidden as Hidden
from .authoring import Game as Game
"""
TRIAL_BOTS = (RANDOM,) * 10 + ("novice",)


def needs_compiling(path: Path) -> bool:
    asks = load_class(path, Game).compiled is True and not builds.interpreting()
    return asks and builds.find_build(plugin_builds.build_name(path)) is None


def _write_package(rules: str, folder: Path) -> None:
    package = folder.name
    folder.mkdir()
    (folder / "__init__.py").write_text(EXPORTS, "utf-8")
    (folder / "rules.py").write_text(rules, "utf-8")
    for name in COPIED:
        text = (SIM / "plugins" / f"{name}.py").read_text("utf-8")
        text = re.sub(rf"evenhand\.sim\.plugins(?=\.({'|'.join(COPIED)}) )", package, text)
        (folder / f"{name}.py").write_text(text, "utf-8")


def _build(path: Path, samples: Sequence[Sample]) -> None:
    package = plugin_builds.package_name(path)
    rules = rewrite(read_source(path), package)
    with workshop(plugin_builds.build_name(path)) as work:
        _write_package(rules.text, work / package)
        files = ",".join(f"{package}/{name}.py" for name in (*COPIED, "rules"))
        try:
            run_mypyc(work, f"{package}.", [group(CORE), f"{package}={files}"])
        except CompileError as error:
            place = re.compile(rf"{package}/rules\.py:(\d+)")
            told = place.sub(lambda at: f"{path}:{rules.lines.get(int(at[1]), '')}", str(error))
            raise CompileError(told) from None
        (work / "lib" / package).rename(work / "done")
        (work / "done/__init__.py").write_text(EXPORTS, "utf-8")
        (work / "done" / plugin_builds.LINES).write_text(json.dumps(list(rules.lines.items())))
        # A new process, since this one may have begun before the core was compiled.
        command = [sys.executable, "-P", "-m", __name__, str(path), str(work / "done")]
        done = subprocess.run(
            command, input=json.dumps(samples), capture_output=True, text=True, check=False
        )
        if done.returncode:
            raise CompileError(done.stderr.strip() or "the compiled form crashed.")


def compile_plugin(path: Path, samples: Sequence[Sample] = ()) -> str:
    """The core must have been compiled. Gives a warning if the game could not be, or else ''.

    It is tried on the `samples`, or else with its own rules and tables.
    """
    try:
        if builds.find_build(builds.build_name(CORE)) is None:
            raise CompileError("the engine itself is not compiled.")
        _build(path, samples)
    except CompileError as error:
        reason = str(error).replace(f"{plugin_builds.package_name(path)}.rules.", "")
        return f"{path} was not compiled, and runs as plain Python: {reason}"
    return ""


def compile_plugin_if_needed(
    path: Path, samples: Sequence[Sample], say: Callable[[str], None]
) -> None:
    if needs_compiling(path):
        compile_if_needed([], say)
        say(
            compile_plugin(path, samples) or f"Compiled {path.name}. Both forms of it played alike."
        )


def _compare(box: Box, path: Path, build: Path, samples: Sequence[Sample]) -> None:
    compiled = plugin_builds.game_maker(path, build, load_class(path, Game).__name__, box.words)
    counts = dict.fromkeys([box.players[0], box.players[-1]])
    for setup in [box.restore(*sample) for sample in samples] or map(box.setup, counts):
        players = setup.players
        games = [make(setup) for make in (box.make_game, compiled)]
        for seed, bot in enumerate(TRIAL_BOTS):
            logs = []
            for game in games:
                batch = Batch(game)
                batch.play(seed, [make_bot(box, game, BotSpec(bot)) for _ in range(players)])
                logs.append((list(events(game, batch.log)), batch.ranks, batch.end_reasons))
            if logs[0] != logs[1]:
                raise InputError(f"the two forms play differently on seed {seed}.")
        check_game(games[1], [make_bot(box, games[1], BotSpec(RANDOM))] * players, 0)


if __name__ == "__main__":
    file, built = map(Path, sys.argv[1:])
    try:
        with watched():
            _compare(open_plugin(file), file, built, json.load(sys.stdin))
    except Exception as fault:
        sys.exit(f"a trial of the compiled form failed.\n{where_it_failed(fault)}")
