"""Recognises the rules of a game that was saved before its rules were kept beside it."""

from __future__ import annotations

import ast
import sys
from pathlib import Path

from evenhand.games import LoadedGame
from evenhand.hashing import fingerprint
from evenhand.loading import importer
from evenhand.loading.parse_cache import remembered
from evenhand.loading.reads import is_installed
from evenhand.loading.sources import Sources

QUOTES = ("'", '"', '"""', "'''")


class _Unworded(ast.NodeTransformer):
    def visit_Raise(self, node: ast.Raise) -> ast.Raise:
        return ast.Raise(node.exc.func) if isinstance(node.exc, ast.Call) else node

    def visit_Expr(self, node: ast.Expr) -> ast.Expr | None:
        return None if isinstance(node.value, ast.Constant) else node


class _Quoted(ast.NodeTransformer):
    """Quotes each f-string as some Python would. Early 3.12 and 3.13 heed only its plain text."""

    def __init__(self, heeds_fields: bool) -> None:
        self.heeds_fields = heeds_fields

    def visit_FormattedValue(self, node: ast.FormattedValue) -> ast.FormattedValue:
        return ast.FormattedValue(self.visit(node.value), node.conversion, node.format_spec)

    def visit_JoinedStr(self, node: ast.JoinedStr) -> ast.Name:
        text = ast.unparse(self.generic_visit(node))[1:]
        body = text[3:-3] if text.startswith(QUOTES[2:]) else text[1:-1]
        plain = "".join(str(part.value) for part in node.values if isinstance(part, ast.Constant))
        free = (quote for quote in QUOTES if quote not in (body if self.heeds_fields else plain))
        return ast.Name(next((f"f{quote}{body}{quote}" for quote in free), f"f{text}"))


@remembered
def _spellings(text: str) -> list[str]:
    """By this Python, and by each kind of other."""
    ways = (ast.NodeTransformer(), _Quoted(heeds_fields=True), _Quoted(heeds_fields=False))
    return [fingerprint(ast.unparse(way.visit(_Unworded().visit(ast.parse(text))))) for way in ways]


def first_codes_of(game: LoadedGame) -> list[str]:
    """The fingerprints that those files may have for the game. These must never change."""
    sources = game.sources
    reads = importer.reads_of(sources, None if game.is_one_file else game.build)
    read = reads.opened_at_import if reads else ()
    found = (getattr(sys.modules.get(name), "__file__", None) for name in sources.libraries)
    strays = [Sources(Path(f)) for f in found if f and f.endswith(".py") and not is_installed(f)]
    files = [
        [(name.removeprefix(own.entry), spelling) for spelling in _spellings(text)]
        for own in (sources, *strays)
        for name, text in own.texts.items()
    ]
    data = [(file.name, fingerprint(file.read_bytes())) for file in read if file.is_file()]
    return [fingerprint(sorted(code), sorted(data)) for code in zip(*files, strict=True)]
