"""Rewrites a game's files so that, compiled, they mean what they mean in Python, and are fast."""

from __future__ import annotations

import ast
from types import ModuleType

from evenhand.builds import NATIVE
from evenhand.compile.compiler import Module
from evenhand.compile.copiers import add_copiers
from evenhand.compile.toolchain import CompileError
from evenhand.lab import PACKAGE
from evenhand.loading import importer
from evenhand.loading.sets import uses_sets
from evenhand.loading.sources import Sources, statements
from evenhand.onefile.authoring import Game

# These run before play or after it, so compiling them would only lengthen the build.
LEFT_INTERPRETED = ("checks", "narration", "switches", "tables", "weights")
# A one-file game gets its own compiled copies of these, so that a move is native from end to end.
COPIED = ("adapter", "authoring")
# What mypy sees of an `__init__.py`, which would otherwise tie all its modules into one circle.
ANY_PACKAGE = "from typing import Any\ndef __getattr__(name: str) -> Any: ...\n"
HEADING = """
from typing import Any as _Any, ClassVar as _ClassVar, Final as _Final
from mypy_extensions import i64 as _i64, mypyc_attr as _attr
from evenhand.engine.copying import Copier as _Copier
from evenhand.loading.watchdog import looping_since as _looping_since
"""
DECLARING = ("action", "cause", "choice", "ledger", "note", "phrase")
STEADY_HASH = "def __hash__(self) -> int: return 0"
TIMED = (
    "_laps_{0}: _i64 = 0; _since_{0} = 0.0",
    "_laps_{0} += 1\nif not _laps_{0} & 1023: _since_{0} = _looping_since(_since_{0})",
)
COUNTED = (
    "_laps_{0}: _i64 = 0",
    "_laps_{0} += 1\nassert _laps_{0} < 100_000_000, 'This loop does not end.'",
)


def _expression(text: str) -> ast.expr:
    return ast.parse(text, mode="eval").body


class _LoopWatcher(ast.NodeTransformer):
    """Has each `while` ask the watchdog now and then. That of a generator may rightly last.

    A game on the engine only counts the laps, since a call would slow its bots' inner loops.
    """

    def __init__(self, before: str, inside: str) -> None:
        self.before, self.inside = before, inside

    def visit_While(self, loop: ast.While) -> list[ast.stmt]:
        self.generic_visit(loop)
        if any(isinstance(node, ast.Yield | ast.YieldFrom) for node in ast.walk(loop)):
            return [loop]
        loop.body[:0] = statements(self.inside.format(loop.lineno), loop)
        return [*statements(self.before.format(loop.lineno), loop), loop]


def _as_constant(line: ast.stmt, varying: set[str]) -> ast.stmt:
    """mypyc would give each instance its own, which every look ahead would then copy."""
    match line:
        case ast.Assign(targets=[ast.Name() as name], value=value):
            annotation = "_ClassVar"
        case ast.AnnAssign(target=ast.Name() as name, value=ast.expr() as value):
            annotation = f"_ClassVar[{ast.unparse(line.annotation)}]"
        case _:
            return line
    declared = annotation.count("ClassVar") > 1 or "Final" in annotation
    if declared or name.id in varying or name.id.startswith("__"):
        return line
    return ast.copy_location(ast.AnnAssign(name, _expression(annotation), value, 1), line)


def _adapt_classes(module: ast.Module) -> None:
    varying = {*dir(Game), "seat", "round"} | {
        node.attr
        for node in ast.walk(module)
        if isinstance(node, ast.Attribute) and not isinstance(node.ctx, ast.Load)
    }
    plain = {"Game", "object", "ABC"}
    for node in (node for node in module.body if isinstance(node, ast.ClassDef)):
        bases = {ast.unparse(base) for base in node.bases}
        if bases <= plain and not node.decorator_list:
            plain.add(node.name)
            node.body = [_as_constant(line, varying) for line in node.body]
        methods = {getattr(line, "name", "") for line in node.body}
        goes_by_address = bases <= {"object", "ABC"} and not methods & {"__eq__", "__hash__"}
        if goes_by_address and not node.decorator_list and uses_sets(module):
            node.body += statements(STEADY_HASH, node)
        if "__init__" in methods and not any(base.endswith(("Enum", "Flag")) for base in bases):
            # So that an instance can be copied without calling `__init__`.
            node.decorator_list.insert(0, _expression("_attr(serializable=True)"))


def _call(function: ast.expr, arguments: list[str]) -> str:
    """A lambda's body in place of a call to it, unless it binds names of its own."""
    binding = (ast.Lambda, ast.comprehension, ast.NamedExpr)
    if isinstance(function, ast.Lambda) and len(function.args.args) == len(arguments):
        body = _expression(ast.unparse(function.body))
        names = dict(zip((one.arg for one in function.args.args), arguments, strict=True))
        if not any(isinstance(node, binding) for node in ast.walk(body)):
            for node in ast.walk(body):
                if isinstance(node, ast.Name):
                    node.id = names.get(node.id, node.id)
            return ast.unparse(body)
    return f"({ast.unparse(function)})({', '.join(arguments)})"


def _as_branches(line: ast.stmt) -> list[ast.stmt]:
    """A `Dispatch` becomes a function. Its keys stay in a table, for the checks and the error."""
    match line:
        case ast.Assign(
            [ast.Name(name)],
            ast.Call(
                ast.Subscript(ast.Name("Dispatch"), ast.Tuple([key, ast.List(kinds), result])),
                [ast.Dict(keys, functions)],
                settings,
            ),
        ) if None not in keys:
            pass
        case _:
            return [line]
    arguments = [f"_argument_{place}" for place in range(len(kinds))]
    typed = (f"{one}: {ast.unparse(kind)}" for one, kind in zip(arguments, kinds, strict=True))
    spelt = [ast.unparse(one) for one in keys if one]
    table = [f"dict.fromkeys([{', '.join(spelt)}], print)", *map(ast.unparse, settings)]
    *checks, branches = statements(
        f"def _keys_{name}() -> _Any: return Dispatch({', '.join(table)})\n"
        f"_{name}: _Any = _keys_{name}()\n"
        f"def {name}(_key: {ast.unparse(key)}, {', '.join(typed)}) -> {ast.unparse(result)}:\n"
        f"    _{name}(_key)\n    raise AssertionError",
        line,
    )
    assert isinstance(branches, ast.FunctionDef)
    body = "{}; return" if ast.unparse(result) == "None" else "return {}"
    branches.body[:0] = [
        statements(f"if _key == {one}: {body.format(_call(function, arguments))}", function)[0]
        for one, function in dict(zip(spelt, functions, strict=True)).items()
    ]
    return [*checks, branches]


def _as_literal(line: ast.stmt, module: ModuleType) -> list[ast.stmt]:
    """A word's number is known once its file has run, and the C compiler can use it."""
    match line:
        case ast.AnnAssign(ast.Name(name), kind, ast.Call(ast.Attribute(attr=method)) as call) if (
            method in DECLARING and "Final" in ast.unparse(kind) and type(vars(module)[name]) is int
        ):
            number = vars(module)[name]
            text = f"assert {ast.unparse(call)} == {number}\n{name}: _Final[_i64] = {number}"
            return statements(text, line)
    return [line]


class _CompiledGameImporter(ast.NodeTransformer):
    """Takes `Game` from the package's own compiled copy."""

    def __init__(self, package: str) -> None:
        self.own = f"from {package}._authoring import "

    def visit_Import(self, line: ast.Import) -> ast.Import:
        if any(one.name == "evenhand" for one in line.names):
            raise CompileError("write 'from evenhand import Game' in place of 'import evenhand'.")
        return line

    def visit_ImportFrom(self, line: ast.ImportFrom) -> list[ast.stmt]:
        if line.module != "evenhand":
            return [line]
        names = {one.name: ast.unparse(one) for one in line.names}
        game = names.pop("Game", "Game" * ("*" in names))
        lines = [f"from evenhand import {name}" for name in names.values()]
        return statements("\n".join(lines + [self.own + game] * bool(game)), line)


def _rewrite(sources: Sources, name: str, module: ast.Module, is_one_file: bool) -> Module:
    package, file = sources.package + NATIVE, sources.files[name]
    if sources.is_package(name):
        return Module(ANY_PACKAGE, is_package=True, is_compiled=False)
    is_compiled = is_one_file or name == sources.entry or file.stem not in LEFT_INTERPRETED
    if is_one_file:
        _CompiledGameImporter(package).visit(module)
        _adapt_classes(module)
    _LoopWatcher(*TIMED if is_one_file else COUNTED).visit(module)
    module.body = [new for line in module.body for new in _as_branches(line)]
    if not is_one_file:
        loaded = importer.load(sources, None, name)
        module.body = [new for line in module.body for new in _as_literal(line, loaded)]
    first = sum(getattr(line, "module", "") == "__future__" for line in module.body)
    first += bool(ast.get_docstring(module))
    module.body[first:first] = ast.parse(HEADING).body
    text = ast.unparse(module) + "\n"
    old, new = (
        [node.lineno for node in ast.walk(tree) if isinstance(node, ast.stmt)]
        for tree in (module, ast.parse(text))
    )
    return Module(text, False, is_compiled, file, dict(zip(new, old, strict=True)))


def for_compiling(sources: Sources, is_one_file: bool) -> dict[str, Module]:
    trees = {name: sources.tree(name, sources.package + NATIVE) for name in sources.files}
    add_copiers([] if is_one_file else trees.values())
    modules = {name: _rewrite(sources, name, tree, is_one_file) for name, tree in trees.items()}
    for name in COPIED if is_one_file else ():
        text = (PACKAGE / "onefile" / f"{name}.py").read_text("utf-8")
        for other in COPIED:
            own = f"{sources.package}{NATIVE}._{other} "
            text = text.replace(f"evenhand.onefile.{other} ", own)
        modules[f"_{name}"] = Module(text)
    return modules
