"""Tells which of a game's functions may read a file.

Only those are run in the game's folder and followed, since that makes a small one ten times slower.
"""

from __future__ import annotations

import ast
import re
from collections.abc import Iterable, Iterator

from evenhand.loading.mentions import ENDING, IMPORTING, LISTING, files_within, name_of
from evenhand.loading.parse_cache import remembered

READING_CALL = re.compile(
    r"\w*open|read\w*|load\w*|scan\w*|from_?file|genfromtxt|imread|get_data|parse|collect|"
    r"connect|sql|query|execute\w*|exists|is_?file|is_?dir|stat|getsize|system|run|"
    f"check_output|CDLL|eval|exec|{'|'.join(sorted(LISTING | IMPORTING))}"
)
# What these give is still a path, or a function. Any other call is taken to give data.
KEEPING_CALL = re.compile(r"\w*[Pp]ath|join|str|format|dirname|resolve|with_\w+|partial|dict|list")
Function = ast.FunctionDef | ast.AsyncFunctionDef


def _calls(node: ast.AST) -> Iterator[str]:
    """Those that are made at once."""
    if isinstance(node, ast.Call):
        yield name_of(node.func)
    for part in () if isinstance(node, ast.Lambda) else ast.iter_child_nodes(node):
        yield from _calls(part)


def _definitions(tree: ast.Module) -> Iterator[tuple[str, ast.AST]]:
    for node in ast.walk(tree):
        if isinstance(node, Function):
            yield node.name, node
        elif isinstance(node, ast.ClassDef):
            hooks = (f for f in node.body if isinstance(f, Function) and f.name.startswith("__"))
            yield from ((node.name, hook) for hook in hooks)
        elif isinstance(node, ast.alias) and node.asname:
            yield node.asname, ast.Call(ast.Name(node.name), [], [])
        elif isinstance(node, ast.Assign | ast.AnnAssign) and node.value:
            targets = node.targets if isinstance(node, ast.Assign) else [node.target]
            if all(map(KEEPING_CALL.fullmatch, _calls(node.value))):
                yield from ((name, node.value) for name in filter(None, map(name_of, targets)))


@remembered
def _uses(code: str) -> list[tuple[str, bool, list[str], list[str]]]:
    """For each name that it defines: whether that names a file, what it calls, and all it uses."""
    found = []
    for name, definition in _definitions(ast.parse(code)):
        nodes = list(ast.walk(definition))
        values = (node.value for node in nodes if isinstance(node, ast.Constant))
        texts = (value for value in values if isinstance(value, str))
        names_a_file = any(ENDING.search(text) or files_within(text) for text in texts)
        calls = {name_of(node.func) for node in nodes if isinstance(node, ast.Call)}
        found.append((name, names_a_file, sorted(calls), sorted(set(map(name_of, nodes)))))
    return found


def readers(texts: Iterable[str]) -> set[str]:
    """By name. One that uses a reader is a reader."""
    uses = [one for text in texts for one in _uses(text)]
    own = {name for name, *_ in uses} - {"open"}
    found = {
        name
        for name, names_a_file, calls, _ in uses
        if names_a_file or any(map(READING_CALL.fullmatch, set(calls) - own))
    }
    while more := {name for name, *_, used in uses if not found.isdisjoint(used)} - found:
        found |= more
    return found
