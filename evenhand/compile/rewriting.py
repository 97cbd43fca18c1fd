"""Rewrites a designer's file so that, compiled, it means what it means in Python."""

from __future__ import annotations

import ast
from typing import NamedTuple

from evenhand.compile.toolchain import CompileError
from evenhand.loading.sets import uses_sets
from evenhand.onefile.authoring import Game

HEADING = """
from typing import ClassVar as _ClassVar
from mypy_extensions import i64 as _i64, mypyc_attr as _attr
from evenhand.sim.plugins.watchdog import looping_since as _looping_since
"""
STEADY_HASH = "def __hash__(self) -> int: return 0"
BEFORE_LOOP = "_laps_{0}: _i64 = 0; _since_{0} = 0.0"
IN_LOOP = "_laps_{0} += 1\nif not _laps_{0} & 1023: _since_{0} = _looping_since(_since_{0})"


class Rewritten(NamedTuple):
    text: str
    lines: dict[int, int]
    """The designer's line for each of ours."""


def _expression(text: str) -> ast.expr:
    return ast.parse(text, mode="eval").body


def _statements(text: str, place: ast.AST) -> list[ast.stmt]:
    """Lines of our own, which a traceback puts at the designer's line."""
    module = ast.parse(text)
    for node in ast.walk(module):
        ast.copy_location(node, place)
    return module.body


class _LoopWatcher(ast.NodeTransformer):
    """Has each `while` ask the watchdog now and then. That of a generator may rightly last."""

    def visit_While(self, loop: ast.While) -> list[ast.stmt]:
        self.generic_visit(loop)
        if any(isinstance(node, ast.Yield | ast.YieldFrom) for node in ast.walk(loop)):
            return [loop]
        loop.body[:0] = _statements(IN_LOOP.format(loop.lineno), loop)
        return [*_statements(BEFORE_LOOP.format(loop.lineno), loop), loop]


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
            node.body += _statements(STEADY_HASH, node)
        if "__init__" in methods and not any(base.endswith(("Enum", "Flag")) for base in bases):
            # So that an instance can be copied without calling `__init__`.
            node.decorator_list.insert(0, _expression("_attr(serializable=True)"))


def rewrite(source: str, package: str) -> Rewritten:
    """The names that it takes from `evenhand` then come from `package`."""
    module = ast.parse(source, type_comments="# type: ignore" in source)
    for node in ast.walk(module):
        if isinstance(node, ast.Import) and any(n.name == "evenhand" for n in node.names):
            raise CompileError("write 'from evenhand import Game' in place of 'import evenhand'.")
        if isinstance(node, ast.ImportFrom) and node.module == "evenhand":
            node.module = package
    _adapt_classes(module)
    _LoopWatcher().visit(module)
    first = next(
        place
        for place, node in enumerate(module.body)
        if not isinstance(node, ast.Expr) and getattr(node, "module", "") != "__future__"
    )
    module.body[first:first] = ast.parse(HEADING).body
    text = ast.unparse(module) + "\n"
    old, new = (
        [node.lineno for node in ast.walk(tree) if isinstance(node, ast.stmt)]
        for tree in (module, ast.parse(text))
    )
    return Rewritten(text, dict(zip(new, old, strict=True)))
