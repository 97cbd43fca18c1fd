"""Imports a game's or a bot's sources, or else the build that was made of them."""

from __future__ import annotations

import json
import os
import sys
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cache
from importlib import import_module
from importlib.machinery import ModuleSpec
from importlib.util import spec_from_file_location
from pathlib import Path
from types import ModuleType
from typing import Any, TypeVar

from evenhand.builds import LINES, NATIVE, SUFFIX
from evenhand.errors import GAME_PACKAGE, InputError, compiled_from, where_it_failed
from evenhand.hashing import fingerprint
from evenhand.loading import sets
from evenhand.loading.sources import Sources, essence, is_installed
from evenhand.loading.watchdog import watched

T = TypeVar("T")


@dataclass
class _Package:
    sources: Sources
    build: Path | None
    data: set[Path] = field(default_factory=set)
    """The other files that it read as it was imported."""


_packages: dict[str, _Package] = {}
_importing: list[_Package] = []


class _Importer:
    def find_spec(
        self, name: str, path: Sequence[str] | None = None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        top, _, module = name.partition(".")
        if not (package := _packages.get(top)):
            return None
        if package.build and (file := package.build / (name + SUFFIX)).exists():
            return spec_from_file_location(name, file)
        sources = package.sources
        if module and not any(f"{own}.".startswith(f"{module}.") for own in sources.files):
            return None
        return ModuleSpec(name, self, is_package=sources.is_package(module))  # type: ignore[arg-type]

    def create_module(self, spec: ModuleSpec) -> None:
        return None

    def exec_module(self, module: ModuleType) -> None:
        top, _, name = module.__name__.partition(".")
        sources = _packages[top].sources
        if name in sources.files:
            module.__file__ = str(sources.files[name].absolute())
            vars(module)[sets.DECORATOR] = sets.steady_hash
            tree = sets.with_steady_hashes(sources.tree(name, top))
            exec(compile(tree, sources.files[name], "exec", dont_inherit=True), vars(module))


def _note_reading(event: str, details: tuple[object, ...]) -> None:
    if event == "open" and _importing and details[1] == "r":
        file = Path(os.fsdecode(details[0])) if isinstance(details[0], str | Path) else None
        if file and file.suffix not in (".py", ".pyc") and not is_installed(file.absolute()):
            _importing[-1].data.add(file.absolute())


@cache
def _install(with_audit: bool) -> None:
    """Every `id()` is audited, so only code that may open a file pays for a hook."""
    if with_audit:
        sys.addaudithook(_note_reading)
    else:
        sys.meta_path.insert(0, _Importer())


def load(sources: Sources, build: Path | None = None, module: str = "") -> ModuleType:
    """The module that was named, or another of its package."""
    top = sources.package + NATIVE * bool(build)
    if top not in _packages:
        _packages[top] = _Package(sources, build)
        for name, lines in json.loads((build / LINES).read_bytes()).items() if build else []:
            file = "/".join([top, *name.split(".")]) + ".py"
            compiled_from[file] = (str(sources.files[name]), dict(lines))
    _install(False)
    if any("__file__" in text or "open(" in text for text in sources.texts.values()):
        _install(True)
    _importing.append(_packages[top])
    try:
        with watched():
            return import_module(f"{top}.{module or sources.entry}")
    except Exception as error:
        raise InputError(f"cannot be loaded.\n{where_it_failed(error)}", at=sources.path) from None
    finally:
        _importing.pop()


def code_of(sources: Sources, build: Path | None = None) -> str:
    """A fingerprint of all that the sources do: with the data that they read as they are imported,
    and any file that they import by way of `sys.path`."""
    load(sources, build)
    found = (getattr(sys.modules.get(name), "__file__", None) for name in sources.libraries)
    strays = [Sources(Path(f)) for f in found if f and f.endswith(".py") and not is_installed(f)]
    code = [
        (name.removeprefix(own.entry), essence(text))
        for own in (sources, *strays)
        for name, text in own.texts.items()
    ]
    data = []
    for file in _packages[sources.package + NATIVE * bool(build)].data:
        with suppress(OSError):
            data.append((file.name, fingerprint(file.read_bytes())))
    return fingerprint(sorted(code), sorted(data))


opened: dict[str, Any] = {}
"""What others have made of loaded files, and keep until those are forgotten."""


def forget_loaded_files() -> None:
    """Those that were not compiled will run afresh."""
    opened.clear()
    for name in [name for name in sys.modules if name.startswith(GAME_PACKAGE)]:
        if not name.partition(".")[0].endswith(NATIVE):
            del sys.modules[name]


def class_in(module: ModuleType, base: type[T], path: Path) -> type[T]:
    """The one subclass of `base` that no other there extends. Those that it defines come first."""
    values = dict.fromkeys(value for value in vars(module).values() if isinstance(value, type))
    found = [x for x in values if issubclass(x, base) and x.__module__.startswith(GAME_PACKAGE)]
    own = [one for one in found if one.__module__ == module.__name__] or found
    leaves = [one for one in own if not any(one in other.__mro__[1:] for other in own)]
    if len(leaves) != 1:
        names = ", ".join(one.__name__ for one in leaves) or "none"
        raise InputError(
            f"must define one class that extends evenhand.{base.__name__}, but has {names}.",
            at=path,
        )
    return leaves[0]


def load_class(path: Path, base: type[T]) -> type[T]:
    return class_in(load(Sources(path)), base, path)
