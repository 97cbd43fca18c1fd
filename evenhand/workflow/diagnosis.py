"""Finds why a designer's code does not play the same game twice."""

from __future__ import annotations

import ast
import gc
import os
import random
import re
import sys
from collections.abc import Iterator, Mapping, Sequence
from importlib import import_module
from pathlib import Path
from types import FunctionType, ModuleType
from typing import Any

from evenhand.errors import GAME_PACKAGE
from evenhand.loading import importer
from evenhand.loading.reads import Reads
from evenhand.loading.sets import uses_sets
from evenhand.loading.sources import Sources, read_source
from evenhand.onefile.copying import attributes, is_constant
from evenhand.onefile.values import plain

UNREPEATABLE = "the same seed does not always give the same game."
OWN_LUCK = "All chance must come from self.roll and self.shuffle, or in a bot from self.random"
# Calls, by the full names that the file's imports give them.
SHARED_LUCK = re.compile(r"(numpy\.)?random\.(?!default_rng)[a-z_]+\(.*")
OUTSIDE = re.compile(
    r"(time|uuid|secrets)\..*|datetime\..*(now|today)\(.*|os\.(urandom|getpid)\(.*|id\(.*|"
    r"(numpy\.)?random\.(Random|SystemRandom|RandomState|default_rng)\(\)"
)
MOST_NAMED = 3


def shared_luck() -> tuple[int, int]:
    """A digest of each of the generators that all code in the process draws from."""
    _, words, place, *_ = import_module("numpy.random").get_state()
    return hash(random.getstate()[1]), hash((*words, place))


def _calls(file: Path, pattern: re.Pattern[str]) -> Iterator[tuple[str, str]]:
    """Each call that fits, and where it stands."""
    source, names = ast.parse(read_source(file)), {"id": "id"}
    for node in ast.walk(source):
        if isinstance(node, ast.Import | ast.ImportFrom):
            start = f"{node.module}." if isinstance(node, ast.ImportFrom) else ""
            for name in node.names:
                own = name.asname or name.name.partition(".")[0]
                names[own] = start + (name.name if name.asname else own)
    for node in ast.walk(source):
        head = re.match(r"(\w+)(.*)", ast.unparse(node)) if isinstance(node, ast.Call) else None
        if head and head[1] in names and pattern.fullmatch(names[head[1]] + head[2]):
            yield head[0].partition("(")[0], f"{file.name}, line {getattr(node, 'lineno', 1)}"


def _is_ours(value: object) -> bool:
    """Such as a game's words, which grow as its tables are read."""
    return type(value).__module__.startswith("evenhand.engine")


def _kept_in(
    name: str, value: Any, module: ModuleType, depth: int = 0
) -> Iterator[tuple[str, Any]]:
    """The value, or if it is the module's own class or function, all that it keeps."""
    value = (
        getattr(value, "__func__", value)
        if isinstance(value, staticmethod | classmethod)
        else value
    )
    if not isinstance(value, type | FunctionType | ModuleType):
        yield name, value.getstate() if type(value) is random.Random else value
    elif getattr(value, "__module__", "") == module.__name__ and depth < 3:
        for inner, part in vars(value).items():
            if not re.fullmatch(r"_.*_", inner) or isinstance(part, FunctionType):
                yield from _kept_in(f"{name}.{inner}", part, module, depth + 1)
        if isinstance(value, FunctionType):
            yield f"{name}'s default arguments", [value.__defaults__, value.__kwdefaults__]
            cells = zip(value.__code__.co_freevars, value.__closure__ or (), strict=True)
            yield from (
                (inner, cell.cell_contents)
                for inner, cell in cells
                if not isinstance(cell.cell_contents, Reads)
            )


def _inside(value: object) -> Iterator[object]:
    """The value and all that it holds, short of classes, code and the game itself."""
    waiting, seen = [value], {id(value)}
    while waiting:
        yield (thing := waiting.pop())
        if not (callable(thing) or isinstance(thing, ModuleType) or hasattr(thing, "set_up")):
            parts = [part for part in gc.get_referents(thing) if id(part) not in seen]
            seen.update(map(id, parts))
            waiting += parts


class Diagnosis:
    """Make it before any game. `rules` are those that are played."""

    def __init__(self, sources: Sequence[Sources], rules: Sequence[Mapping[str, object]]) -> None:
        self.files, self.rules = [file for own in sources for file in own.files.values()], rules
        self.packages = tuple(own.package for own in sources)
        for own in sources:
            importer.load(own)
        self.modules = set(sys.modules)
        """One that play imports later has changed nothing by that."""
        self.luck, self.kept = shared_luck(), self._kept()

    def _kept(self) -> dict[str, str]:
        return {name: repr(plain(value)) for name, value in self._lasting().items()}

    def _lasting(self) -> dict[str, object]:
        """All that outlives a game: in the files themselves, and in any that they import."""
        found: dict[str, object] = {}
        folders = {str(file.resolve().parent) for file in self.files}
        for title, module in list(sys.modules.items()):  # Thousands, so a Path for each is slow.
            folder, _, file = ((module and vars(module).get("__file__")) or "").rpartition(os.sep)
            if title in self.modules and (title.startswith(self.packages) or folder in folders):
                for name, value in list(vars(module).items()):
                    parts = (
                        []
                        if name.startswith("__") or _is_ours(value)
                        else _kept_in(name, value, module)
                    )
                    found |= {f"`{part}` in {file}": kept for part, kept in parts}
        for name in {name: None for rules in self.rules for name in rules}:
            found[f"the list in `rules[{name!r}]`"] = [rules.get(name) for rules in self.rules]
        return found

    def _first(self, pattern: re.Pattern[str]) -> tuple[str, str] | None:
        return next((call for file in self.files for call in _calls(file, pattern)), None)

    def shared_state(self) -> str:
        changed = [name for name, kept in self._kept().items() if self.kept.get(name) != kept]
        if not changed:
            return ""
        return (
            f"Play changes {' and '.join(changed[:MOST_NAMED])}, which all games share. Keep all "
            "that changes on self: a game makes it afresh in set_up, and a bot in __init__."
        )

    def suspects_luck(self) -> bool:
        return shared_luck() != self.luck or bool(self._first(OUTSIDE))

    def copy_hazard(self, position: object) -> str:
        """What a designer's position holds that a copy of it may not keep as it is."""
        lasting = {id(one): name for name, kept in self._lasting().items() for one in _inside(kept)}
        for name, value in attributes(position).items():
            for thing in _inside(value) if name != "_engine" else ():
                if (
                    id(thing) in lasting
                    and type(thing).__module__.startswith(GAME_PACKAGE)
                    and not is_constant(thing)
                ):
                    return (
                        f"`self.{name}` holds an object from {lasting[id(thing)]}. A copy of the "
                        "game has its own, which is not that one. Make its class an Enum or a "
                        "@dataclass(frozen=True), and compare with =="
                    )
        return ""

    def cause(self) -> str:
        """For code that is known not to repeat itself."""
        call = self._first(SHARED_LUCK)
        if shared_luck() != self.luck:
            place = f", as in {call[0]} ({call[1]})" if call else ""
            return f"It draws on the module random{place}. {OWN_LUCK}, not the module random."
        causes = [self.shared_state()]
        if call := self._first(OUTSIDE) or call:
            causes.append(f"It calls {call[0]} ({call[1]}), which no seed decides. {OWN_LUCK}.")
        if any(causes):
            return " ".join(filter(None, causes))
        for name, value in self._lasting().items():
            if isinstance(value, Iterator) or hasattr(value, "cache_info"):
                return (
                    f"The cause may be {name}, an iterator or a cache that all games share. Make "
                    "what changes afresh in set_up, and keep it on self."
                )
        if any(uses_sets(ast.parse(read_source(file))) for file in self.files):
            return (
                "It may go through a set whose order changes from run to run: one that holds None, "
                "functions or another library's objects. Go through sorted(the_set, key=str)."
            )
        return "Look for something that it reads from outside the game, such as a file."
