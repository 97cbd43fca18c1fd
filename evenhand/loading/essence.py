"""Fingerprints what code does, whatever its layout, its comments and the version of Python."""

from __future__ import annotations

import ast
import re
from collections.abc import Mapping

from evenhand.hashing import fingerprint
from evenhand.loading.parse_cache import remembered

UNUSED_FIELDS = ("ctx", "kind", "type_comment", "type_ignores")
READS_ERRORS = {"exc_info", "exception", "__exit__", "traceback", "inspect"}
READS_DOCSTRINGS = {"__doc__", "getdoc", "inspect"}
SENTENCE = re.compile(r" [a-z]+ .*\.$", re.DOTALL)


def _pieces(text: ast.expr) -> list[object]:
    """Those of an f-string. Each version of Python cuts its plain text in other places."""
    pieces: list[object] = []
    for part in text.values if isinstance(text, ast.JoinedStr) else [text]:
        if not isinstance(part, ast.Constant):
            pieces.append(_form(part))
        elif pieces and isinstance(pieces[-1], str):
            pieces[-1] += str(part.value)
        elif part.value:
            pieces.append(part.value)
    return [ascii(piece) if isinstance(piece, str) else piece for piece in pieces]


def _form(node: object) -> object:
    """Empty fields are left out, since those that a new version adds are empty in old code."""
    if isinstance(node, list):
        return [_form(part) for part in node]
    if isinstance(node, ast.Constant):
        return ascii(node.value)
    if isinstance(node, ast.JoinedStr):
        return ["JoinedStr", _pieces(node)]
    if not isinstance(node, ast.AST):
        return node
    return [
        type(node).__name__,
        {
            name: _pieces(value) if name == "format_spec" else _form(value)
            for name, value in sorted(ast.iter_fields(node))
            if value and name not in UNUSED_FIELDS
        },
    ]


def _is_text(node: ast.AST) -> bool:
    return isinstance(node, ast.JoinedStr) or isinstance(getattr(node, "value", None), str)


class _Unworded(ast.NodeTransformer):
    def __init__(self, errors: bool, docstrings: bool, sentences: bool) -> None:
        """Each flag says that such words are to be left out."""
        self.errors, self.docstrings, self.sentences = errors, docstrings, sentences
        self.is_in_error = False

    def visit(self, node: ast.AST) -> ast.AST | None:
        if isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant):
            return None if self.docstrings else node
        if _is_text(node) and (self.is_in_error or self._is_sentence(node)):
            return ast.Constant("")
        outside = self.is_in_error
        self.is_in_error = outside or (self.errors and isinstance(node, ast.Raise))
        self.generic_visit(node)
        self.is_in_error = outside
        return node

    def _is_sentence(self, text: ast.AST) -> bool:
        parts = text.values if isinstance(text, ast.JoinedStr) else [text]
        words = (str(part.value) if isinstance(part, ast.Constant) else "_" for part in parts)
        return self.sentences and bool(SENTENCE.search("".join(words)))


@remembered
def _essence(text: str, errors: bool, docstrings: bool, sentences: bool) -> str:
    return fingerprint(_form(_Unworded(errors, docstrings, sentences).visit(ast.parse(text))))


@remembered
def names_in(text: str) -> list[str]:
    """Every name that the code uses, with `try` if it catches errors."""
    names = set[str]()
    for node in ast.walk(ast.parse(text)):
        spelt = (getattr(node, field, None) for field in ("id", "attr", "name", "module"))
        names.update(name for name in spelt if isinstance(name, str))
        if isinstance(node, ast.ExceptHandler):
            names.add("try")
    return sorted(names)


def essences(texts: Mapping[str, str]) -> dict[str, str]:
    """For files that run together. Their docstrings and errors' words count if they may be read."""
    names = {name for text in texts.values() for name in names_in(text)}
    errors, docstrings = (
        names.isdisjoint({"try", *READS_ERRORS}),
        names.isdisjoint(READS_DOCSTRINGS),
    )
    return {name: _essence(text, errors, docstrings, False) for name, text in texts.items()}


@remembered
def library_essence(texts: list[str]) -> str:
    """In the library, no docstring, error or whole sentence decides anything."""
    return fingerprint([_essence(text, True, True, True) for text in texts])
