"""Loads a designer's Python file, and makes a box of the game in it."""

from __future__ import annotations

import ast
import hashlib
import sys
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import cache, partial
from pathlib import Path
from types import ModuleType
from typing import TypeVar

from evenhand.bots import lookahead
from evenhand.compile import builds
from evenhand.engine.components import COUNT, NAME, Table
from evenhand.engine.log import MOST_ACTION_KINDS, Words
from evenhand.engine.manifest import Box, Measured, Style, Weight
from evenhand.engine.switches import Switch
from evenhand.engine.umpire import MOST_DECISIONS
from evenhand.errors import InputError, where_it_failed
from evenhand.loading import importer as plugin_builds
from evenhand.loading import sets
from evenhand.loading.watchdog import watched
from evenhand.onefile.adapter import PluginGame
from evenhand.onefile.authoring import Game
from evenhand.onefile.pieces import Hidden
from evenhand.tables.text import read_source

T = TypeVar("T")

MOST_PLAYERS = 12
COLUMN_KINDS = ("number", "decimal", "text", "flag", "choice")
MOST_LEDGERS = 100
# Games a second: with bots that look ahead, and with any others.
PACE = 10
RANDOM_PACE = 1000
WEIGHTS = (
    Weight("playouts", 24, "Imagined futures for each action, in a choice of two.", 24, 24),
    Weight("horizon", 0, "Own turns looked ahead; 0 lets the game's scoring decide.", 0, 0),
    Weight("win", 1.0, "A win, in typical winning margins.", 0, 4),
)
STYLES = {"novice": Style("Imagines only a few futures for each action.", {"playouts": 3})}


def code_hash(path: Path) -> str:
    """Covers the file, and the engine that runs it."""
    text = builds.source_hash(builds.CORE) + read_source(path)
    return hashlib.sha256(text.encode()).hexdigest()[:16]


@cache
def _run_file(path: Path, source: str) -> ModuleType:
    module = ModuleType(f"evenhand_plugin_{hashlib.sha256(bytes(path)).hexdigest()[:8]}")
    module.__file__ = str(path)
    sys.modules[module.__name__] = module
    vars(module)[sets.DECORATOR] = sets.steady_hash
    try:
        tree = sets.with_steady_hashes(ast.parse(source, path))
        with watched():
            exec(compile(tree, path, "exec", dont_inherit=True), vars(module))
    except Exception as error:
        raise InputError(f"{path}: cannot be loaded.\n{where_it_failed(error)}") from None
    return module


def forget_loaded_files() -> None:
    _run_file.cache_clear()


def load_class(path: Path, base: type[T]) -> type[T]:
    """The file's one subclass of `base` that no other there extends."""
    module = _run_file(path, read_source(path))
    own = [
        value
        for value in dict.fromkeys(v for v in vars(module).values() if isinstance(v, type))
        if issubclass(value, base) and value.__module__ == module.__name__
    ]
    leaves = [one for one in own if not any(one in other.__mro__[1:] for other in own)]
    if len(leaves) != 1:
        found = ", ".join(one.__name__ for one in leaves) or "none"
        raise InputError(
            f"{path}: must define one class that extends evenhand.{base.__name__}, but has {found}."
        )
    return leaves[0]


class _Declarations:
    """Checks what a game's class declares."""

    def __init__(self, path: Path, game: type[Game]) -> None:
        self.path = path
        self.game = game

    def error(self, name: str, wanted: str) -> InputError:
        return InputError(f"{self.path}: `{name}` in the class {self.game.__name__} must {wanted}.")

    def listed(self, name: str, kind: type[T], example: str) -> list[T]:
        values = getattr(self.game, name)
        if (
            isinstance(values, str)
            or not isinstance(values, Sequence)
            or not all(isinstance(value, kind) for value in values)
        ):
            raise self.error(name, f"be a list, as in {name} = {example}")
        return list(values)

    def meanings(self, name: str, most: int) -> dict[str, str]:
        given = getattr(self.game, name)
        if not isinstance(given, Mapping):
            names = self.listed(name, str, '["one", "another"]')
            given = {word: f"The game's {word}." for word in names}
        if len(given) > most or not all(isinstance(word, str) and word for word in given):
            raise self.error(name, f"hold at most {most} names, each of them text")
        return {word: str(meaning) for word, meaning in given.items()}

    def words(self) -> Words:
        ledgers = self.meanings("ledgers", MOST_LEDGERS)
        if "action" in ledgers:
            raise self.error("ledgers", "not hold 'action', which the log uses for decisions")
        words = Words(ledgers.pop("score", "Points."))
        words.ledgers |= ledgers
        words.actions |= self.meanings("actions", MOST_ACTION_KINDS)
        if not words.actions:
            raise self.error(
                "actions", 'name the kinds of action, as in actions = ["roll", "hold"]'
            )
        return words

    def players(self) -> range:
        if "players" in vars(self.game):
            raise self.error("players", "be called player_counts, as in player_counts = [2, 3, 4]")
        counts = sorted(set(self.listed("player_counts", int, "[2, 3, 4]")))
        fewest = 1 if self.game.cooperative else 2
        if (
            not counts
            or counts[-1] - counts[0] >= len(counts)
            or not fewest <= counts[0] <= counts[-1] <= MOST_PLAYERS
        ):
            raise self.error(
                "player_counts",
                f"be consecutive numbers from 2 to {MOST_PLAYERS}, or from 1 if cooperative = True",
            )
        return range(counts[0], counts[-1] + 1)

    def switches(self) -> list[Switch]:
        switches = self.listed("switches", Switch, '[Switch("target", 100, "Points to win.")]')
        for switch in switches:
            try:
                if not isinstance(switch.default, int | str | list):
                    raise InputError("Use a whole number, a flag, a word or a list of numbers.")
                switch.check(switch.default)
            except InputError as error:
                wanted = f"give {switch.name} a default that fits its low, high or choices"
                raise InputError(f"{self.error('switches', wanted)} {error}") from None
        return switches

    def tables(self) -> list[Table]:
        """Every table has names, and may have counts."""
        usual = (replace(NAME, optional=True), replace(COUNT, default=1, optional=True))
        tables = []
        for table in self.listed("tables", Table, '[Table("cards", "The deck.", [Column(...)])]'):
            names = [column.name for column in table.own_columns]
            if not all(name.isidentifier() and name.islower() for name in [table.name, *names]):
                raise self.error("tables", "have names and columns in small letters and _")
            if odd := [c.kind for c in table.own_columns if c.kind not in COLUMN_KINDS]:
                raise self.error(
                    "tables", f"have columns of the kinds {COLUMN_KINDS}, not {odd[0]!r}"
                )
            added = [column for column in usual if column.name not in names]
            own = [replace(column, _in_own_game=True) for column in table.own_columns]
            tables.append(replace(table, own_columns=[*added, *own]))
        return tables


def open_plugin(path: Path) -> Box:
    if path.stem in builds.game_names():
        raise InputError(f"{path}: has the name of a shipped game. Rename the file.")
    game = load_class(path, Game)
    declared = _Declarations(path, game)
    if hasattr(game, "setup") and game.set_up is Game.set_up:
        raise declared.error("setup", "be called set_up")
    if not isinstance(game.long_game, int) or not 0 < game.long_game <= MOST_DECISIONS:
        raise declared.error("long_game", f"be a number of decisions, up to {MOST_DECISIONS:,}")
    words = declared.words()
    hides = declared.listed("hidden", Hidden, '[Hidden("deck", hands="hands")]')
    taking = declared.listed("taking", str, '["buy"]')
    if not set(taking) <= words.actions.keys():
        raise declared.error("taking", "hold only kinds that `actions` declares")
    build = plugin_builds.build_in_use(path) if game.compiled is True else None
    return Box(
        name=path.stem,
        title=str(game.title or game.__name__),
        players=declared.players(),
        words=words,
        switches=declared.switches(),
        tables=declared.tables(),
        make_game=plugin_builds.game_maker(path, build, game.__name__, words)
        if build
        else partial(PluginGame, game, words),
        make_bot=lookahead.make_bot,
        weights=WEIGHTS,
        styles=STYLES,
        standard="Looks ahead by playing out imagined futures, knowing only the rules.",
        pace=PACE,
        random_pace=RANDOM_PACE,
        bench_players=declared.players()[0],
        cooperative=bool(game.cooperative),
        caveat=f"The rules are those of {path.name}."
        + ("" if hides else " It declares nothing hidden, so bots see all but the luck to come."),
        measured=[Measured("components", taking or list(words.actions), cost="cost")],
        plugin=path,
    )
