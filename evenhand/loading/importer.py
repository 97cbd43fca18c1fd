"""Imports a game's or a bot's sources, or else the build that was made of them."""

from __future__ import annotations

import json
import os
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import nullcontext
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
from evenhand.loading import arguments, sets
from evenhand.loading.data_files import CANNOT_READ, digests
from evenhand.loading.essence import essences, names_in
from evenhand.loading.mentions import texts_in
from evenhand.loading.reads import Reads, is_installed
from evenhand.loading.sources import Sources
from evenhand.loading.watchdog import watched

T = TypeVar("T")


@dataclass
class _Package:
    sources: Sources
    build: Path | None
    reads: Reads | None
    """None for code that cannot open a file."""
    elsewhere: set[Path] = field(default_factory=set)
    """The files that it may have imported under their own names."""


_packages: dict[str, _Package] = {}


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
            module.__file__ = str(sources.files[name])
            vars(module)[sets.DECORATOR] = sets.steady_hash
            tree = sets.with_steady_hashes(sources.tree(name, top))
            if reads := _packages[top].reads:
                vars(module)[arguments.WITNESS] = reads.witness
                tree = arguments.witnessed(tree, top, sources.texts.values())
            exec(compile(tree, sources.files[name], "exec", dont_inherit=True), vars(module))
            if reads:
                reads.follow_classes(module)


@cache
def _install() -> None:
    sys.meta_path.insert(0, _Importer())


def _package(sources: Sources, build: Path | None) -> tuple[str, _Package]:
    top = sources.package + NATIVE * bool(build)
    if top not in _packages:
        texts = sources.texts.values()
        reads = Reads(sources.folder, sources.data, texts) if sources.may_read_files else None
        _packages[top] = _Package(sources, build, reads)
        for name, lines in json.loads((build / LINES).read_bytes()).items() if build else []:
            file = "/".join([top, *name.split(".")]) + ".py"
            compiled_from[file] = (str(sources.files[name]), dict(lines))
    return top, _packages[top]


def load(sources: Sources, build: Path | None = None, module: str = "") -> ModuleType:
    """The module that was named, or another of its package."""
    top, package = _package(sources, build)
    _install()
    try:
        with watched(), package.reads.importing() if package.reads else nullcontext():
            loaded = import_module(f"{top}.{module or sources.entry}")
    except Exception as error:
        raise InputError(f"cannot be loaded.\n{where_it_failed(error)}", at=sources.path) from None
    if package.reads:
        package.elsewhere.update(sources.data)
        for stray in strays(sources):
            package.reads.know(stray.data)
            package.elsewhere.update(stray.files.values())
    return loaded


def in_its_folder(
    sources: Sources, build: Path | None, function: Callable[..., T]
) -> Callable[..., T]:
    """For a function of theirs that is no method."""
    reads = _package(sources, build)[1].reads
    return reads.calling(function, getattr(function, "__name__", "")) if reads else function


def strays(sources: Sources) -> Iterator[Sources]:
    """What loaded code has imported by way of `sys.path`, unless it is among the code's data."""
    waiting, seen = sorted(sources.libraries), set(sources.libraries)
    for name in waiting:
        file = _file_of(sys.modules.get(name))
        if file.endswith(".py") and not is_installed(file) and Path(file) not in sources.data:
            yield (stray := Sources(Path(file)))
            waiting += sorted(stray.libraries - seen)
            seen |= stray.libraries


def reads_of(sources: Sources, build: Path | None = None) -> Reads | None:
    load(sources, build)
    return _package(sources, build)[1].reads


def require_named_files() -> None:
    """Whatever play has read so far must count among the code's data."""
    for package in _packages.values():
        if package.reads:
            package.reads.require_known()


def data_of(sources: Sources, build: Path | None = None) -> set[Path]:
    """Every file but its code on which what it does may depend."""
    others = {name.partition(".")[0] for name in sources.libraries} - sys.stdlib_module_names
    reads = reads_of(sources, None if others - CANNOT_READ else build)  # A build has no witness.
    read = reads.at_import if reads else ()
    return {*read, *(file for own in (sources, *strays(sources)) for file in own.data)}


def _settings(texts: Sequence[str]) -> list[tuple[str, str]]:
    """The environment's variables that the code may read."""
    if not any({"environ", "getenv"} & {*names_in(text)} for text in texts):
        return []
    names = {name for text in texts for name in texts_in(text)}
    return sorted(pair for pair in os.environ.items() if pair[0] in names)


def code_of(sources: Sources, build: Path | None = None) -> str:
    """A fingerprint of all that the sources do, with all that they import and read."""
    data = digests(data_of(sources, build))
    texts = {
        f"{place}:{name.removeprefix(own.entry)}": text
        for place, own in enumerate([sources, *strays(sources)])
        for name, text in own.texts.items()
    }
    return fingerprint(sorted(essences(texts).items()), data, _settings(list(texts.values())))


opened: dict[str, Any] = {}
"""What others have made of loaded files, and keep until those are forgotten."""


def _file_of(module: ModuleType | None) -> str:
    file = getattr(module, "__dict__", {}).get("__file__")
    return os.path.normpath(file) if isinstance(file, str) else ""


def forget_loaded_files() -> None:
    """Those that were not compiled will run afresh."""
    opened.clear()
    files = {str(file) for package in _packages.values() for file in package.elsewhere}
    for name in [name for name, own in list(sys.modules.items()) if _file_of(own) in files]:
        del sys.modules[name]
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
