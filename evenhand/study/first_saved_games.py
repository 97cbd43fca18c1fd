"""Recognises the rules of a game that was saved before its rules were kept beside it."""

from __future__ import annotations

import ast
import sys
from pathlib import Path

from evenhand.games import LoadedGame
from evenhand.hashing import fingerprint
from evenhand.loading import importer
from evenhand.loading.reads import is_installed
from evenhand.loading.sources import Sources


class _Unworded(ast.NodeTransformer):
    def visit_Raise(self, node: ast.Raise) -> ast.Raise:
        return ast.Raise(node.exc.func) if isinstance(node.exc, ast.Call) else node

    def visit_Expr(self, node: ast.Expr) -> ast.Expr | None:
        return None if isinstance(node.value, ast.Constant) else node


def first_code_of(game: LoadedGame) -> str:
    """The game's fingerprint as those files have it. This must never change."""
    sources = game.sources
    read = importer.read_at_import(sources, None if game.is_one_file else game.build)
    found = (getattr(sys.modules.get(name), "__file__", None) for name in sources.libraries)
    strays = [Sources(Path(f)) for f in found if f and f.endswith(".py") and not is_installed(f)]
    code = [
        (name.removeprefix(own.entry), fingerprint(ast.unparse(_Unworded().visit(ast.parse(text)))))
        for own in (sources, *strays)
        for name, text in own.texts.items()
    ]
    data = [(file.name, fingerprint(file.read_bytes())) for file in read if file.is_file()]
    return fingerprint(sorted(code), sorted(data))
