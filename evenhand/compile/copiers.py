"""Writes, for each `Part` of a game that is being compiled, the method that copies it."""

from __future__ import annotations

import ast
from collections.abc import Iterable

from evenhand.lab import PACKAGE
from evenhand.loading.sources import statements

SIGNATURE = "def copy_into(self, twin: _Any, copier: _Copier) -> None:"


def _classes(module: ast.Module) -> list[ast.ClassDef]:
    return [line for line in module.body if isinstance(line, ast.ClassDef)]


def _stored(*nodes: ast.AST) -> set[str]:
    """The attributes of `self` that they set."""
    found = (one for node in nodes for one in ast.walk(node) if isinstance(one, ast.Attribute))
    return {
        x.attr for x in found if isinstance(x.ctx, ast.Store) and ast.unparse(x.value) == "self"
    }


def _base_of(node: ast.ClassDef) -> str:
    return ast.unparse(node.bases[0]).rpartition(".")[2] if node.bases else ""


def _copier(node: ast.ClassDef, names: set[str]) -> list[ast.stmt]:
    methods = (line for line in node.body if isinstance(line, ast.FunctionDef))
    opening = [line for one in methods if one.name == "__init__" for line in one.body]
    typed = [line for line in opening if isinstance(line, ast.AnnAssign)]
    always = _stored(*typed, *(line for line in opening if isinstance(line, ast.Assign)))
    numbers = _stored(*(line for line in typed if ast.unparse(line.annotation) == "i64"))
    lines = [SIGNATURE, "super().copy_into(twin, copier)", f"own: {node.name} = twin"]
    for name in sorted(names):
        line = f"own.{name} = " + (
            f"self.{name}" if name in numbers else f"copier.copy(self.{name})"
        )
        lines.append(line if name in always else f"if hasattr(self, {name!r}): {line}")
    return statements("\n    ".join(lines), node)


def add_copiers(modules: Iterable[ast.Module]) -> None:
    engine = _classes(ast.parse((PACKAGE / "engine/state.py").read_bytes()))
    held = {"Part": set[str]()} | {one.name: _stored(one) for one in engine if one.name == "State"}
    waiting = [node for module in modules for node in _classes(module)]
    while node := next((one for one in waiting if _base_of(one) in held), None):
        waiting.remove(node)
        inherited = held[_base_of(node)]
        held[node.name] = inherited | _stored(node)
        node.body += _copier(node, held[node.name] - inherited)
