"""The files of a game or a bot: the one that is named, and all of its own that it imports.

They run as one package with a private name. So two variants may each have their own `helper.py`,
and no file of a designer's can shadow a library.
"""

from __future__ import annotations

import ast
import sys
import tokenize
from collections.abc import Iterator
from functools import cache, cached_property
from importlib.util import find_spec
from pathlib import Path

from evenhand.errors import GAME_PACKAGE, InputError, where_it_failed
from evenhand.hashing import fingerprint
from evenhand.lab import SHIPPED, SIM, lab_of_game
from evenhand.loading.data_files import data_files, digests, may_read_files
from evenhand.loading.parse_cache import remembered
from evenhand.loading.reads import is_installed
from evenhand.util.stamps import consult

MOST_FILES = 500


def read_source(path: Path) -> str:
    """A Python file's text, as Python itself would read it."""
    consult(path)
    try:
        with tokenize.open(path) as file:
            return file.read()
    except OSError as error:
        raise InputError(f"cannot be read ({error.strerror}). Check the path.", at=path) from None
    except (SyntaxError, UnicodeError) as error:
        raise InputError(
            f"is not in an encoding that Python can read ({error}). Save it as UTF-8.", at=path
        ) from None


@cache
def _is_library(name: str) -> bool:
    name = name.partition(".")[0]
    if name in sys.stdlib_module_names or name == "evenhand":
        return True
    spec = None if name in sys.modules and not sys.modules[name].__spec__ else find_spec(name)
    return bool(spec and spec.origin and is_installed(spec.origin))


@remembered
def _imports_in(text: str) -> list[tuple[str, int, list[str]]]:
    """Each module, with the dots before it and the names taken from it."""
    nodes = list(ast.walk(ast.parse(text)))
    whole = (one.name for node in nodes if isinstance(node, ast.Import) for one in node.names)
    return [(name, 0, []) for name in whole] + [
        (node.module or "", node.level, [one.name for one in node.names])
        for node in nodes
        if isinstance(node, ast.ImportFrom)
    ]


class Sources:
    """`path` is a file, or a folder with `__init__.py` or `rules.py`."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.lab = lab_of_game(path)
        self.files: dict[str, Path] = {}
        """By module. A package with no `__init__.py` is not among them."""
        self.texts: dict[str, str] = {}
        self.libraries: set[str] = set()
        """The modules that they import from elsewhere."""
        parts = path.resolve().with_suffix("").relative_to(self.lab).parts
        if path.is_dir():
            parts = path.resolve().relative_to(self.lab).parts
        self.entry = ".".join(part if part.isidentifier() else "_main" for part in parts)
        self.home = path.resolve() if path.is_dir() else path.parent.resolve() / path.name
        self._homes = {self.entry: self.home}
        if path.is_dir() and not (path / "__init__.py").is_file():
            if not (path / "rules.py").is_file():
                raise InputError("holds no game. It needs __init__.py or rules.py.", at=path)
            self.entry += ".rules"
        self._add(self.entry)

    def _place(self, module: str) -> Path | None:
        """The module's file, or a package's folder. In `sim`, the designer's game comes first."""
        parent, _, name = module.rpartition(".")
        if module in self._homes:
            return self._homes[module]
        if module == SIM:
            return self.lab / SIM
        folders = [self._place(parent) if parent else self.lab, *[SHIPPED / SIM] * (parent == SIM)]
        for folder in filter(None, folders):
            consult(folder / f"{name}.py")  # If it is missing, it may yet be put there.
            for place in (folder / name / "__init__.py", folder / f"{name}.py", folder / name):
                if place.is_file() if place.suffix else any(place.rglob("*.py")):
                    return place.parent if place.stem == "__init__" else place
        return None

    def is_package(self, module: str) -> bool:
        return module not in self.files or self.files[module].name == "__init__.py"

    def _add(self, module: str) -> None:
        if module in self.files or module == SIM or not (place := self._place(module)):
            return
        if "." in module:
            self._add(module.rpartition(".")[0])
        file = place / "__init__.py" if place.is_dir() else place
        if module in self.files or (place.is_dir() and not file.is_file()):
            return
        if len(self.files) == MOST_FILES:
            raise InputError(f"imports over {MOST_FILES} files. Is it a game?", at=self.path)
        self.files[module], self.texts[module] = file, read_source(self._shown(file))
        for imported in self.imports(module):
            self._add(imported)

    def _shown(self, file: Path) -> Path:
        """The file that was named keeps the path that it was given."""
        return self.path if file == self.home else file

    def _parse(self, module: str) -> ast.Module:
        try:
            text = self.texts[module]
            return ast.parse(text, self.files[module], type_comments="# type: ignore" in text)
        except (SyntaxError, ValueError) as error:
            message = f"cannot be loaded.\n{where_it_failed(error)}"
            raise InputError(message, at=self._shown(self.files[module])) from None

    def _own(self, importer: str, name: str, level: int = 0) -> str | None:
        """The module that an import means, if it lies beside the file or in its lab."""
        package = importer.split(".")[: None if self.is_package(importer) else -1]
        if level:
            return ".".join([*package[: len(package) - level + 1], *filter(None, [name])])
        first = name.partition(".")[0]
        for start in [] if first != SIM and _is_library(first) else [package, []]:
            if self._place(".".join([*start, first])):
                return ".".join([*start, name])
        self.libraries.add(name)
        return None

    def imports(self, module: str) -> Iterator[str]:
        try:
            imports = _imports_in(self.texts[module])
        except (SyntaxError, ValueError):
            self._parse(module)
            raise
        for name, level, parts in imports:
            if (own := self._own(module, name, level)) is not None:
                yield from filter(None, [own, *(f"{own}.{part}".lstrip(".") for part in parts)])

    def tree(self, module: str, package: str) -> ast.Module:
        """The module, with its imports of the others made from `package`."""
        sources = self

        class Redirect(ast.NodeTransformer):
            def visit_ImportFrom(self, node: ast.ImportFrom) -> ast.stmt:
                if (own := sources._own(module, node.module or "", node.level)) is not None:
                    node.module, node.level = f"{package}.{own}".rstrip("."), 0
                return node

            def visit_Import(self, node: ast.Import) -> list[ast.stmt]:
                lines = []
                for alias in node.names:
                    if (own := sources._own(module, alias.name)) is None:
                        lines.append(ast.unparse(ast.Import([alias])))
                        continue
                    bound = own if alias.asname else own.rsplit(".", alias.name.count("."))[0]
                    start, _, name = f"{package}.{bound}".rpartition(".")
                    lines += [f"import {package}.{own}"] * (bound != own)
                    lines.append(f"from {start} import {name} as {alias.asname or name}")
                return statements("\n".join(lines), node)

        tree: ast.Module = Redirect().visit(self._parse(module))
        return tree

    @property
    def is_shipped(self) -> bool:
        return self.path.resolve().parent == (SHIPPED / SIM).resolve()

    @property
    def folder(self) -> Path:
        return self.files[self.entry].parent

    @cached_property
    def may_read_files(self) -> bool:
        return may_read_files(self.texts, self.libraries)

    @cached_property
    def data(self) -> list[Path]:
        """The files that the code names, and so may read."""
        if not self.may_read_files:
            return []
        order = sorted(self.files, key=lambda module: module != self.entry)
        code = {self.files[module]: self.texts[module] for module in order}
        return data_files(code, self.lab, [n for n in self.libraries if not _is_library(n)])

    @cached_property
    def package(self) -> str:
        """Two folders with the same files share one, and so share a build."""
        is_bound = self.path.is_file() or self.may_read_files
        place = str(self.path.resolve()) if is_bound else ""
        return GAME_PACKAGE + fingerprint(self.texts, place, digests(self.data))


def statements(text: str, place: ast.AST) -> list[ast.stmt]:
    """Lines of our own, which a traceback puts at the designer's line."""
    module = ast.parse(text)
    for node in ast.walk(module):
        ast.copy_location(node, place)
    return module.body
