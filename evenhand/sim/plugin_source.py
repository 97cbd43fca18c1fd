"""Rewrites a designer's file so that, compiled, it means what it means in Python."""

from __future__ import annotations

import ast
from typing import NamedTuple

from evenhand.sim.compiler import CompileError
from evenhand.sim.plugins.authoring import Game

HEADING = (
    "from typing import ClassVar as _ClassVar; from mypy_extensions import mypyc_attr as _attr"
)


class Rewritten(NamedTuple):
    text: str
    lines: dict[int, int]
    """The designer's line for each of ours."""


def _expression(text: str) -> ast.expr:
    return ast.parse(text, mode="eval").body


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
        has_init = any(getattr(line, "name", "") == "__init__" for line in node.body)
        if has_init and not any(base.endswith(("Enum", "Flag")) for base in bases):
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
