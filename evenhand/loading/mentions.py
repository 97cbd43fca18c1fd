"""What a file of code says about other files: those that it names, writes or lists."""

from __future__ import annotations

import ast
import re
from collections.abc import Iterable, Iterator
from pathlib import Path

from evenhand.loading.parse_cache import remembered

PICTURES = {".gif", ".jpeg", ".jpg", ".pdf", ".png", ".svg", ".webp"}
NOT_DATA = {*PICTURES, ".html", ".ipynb", ".md", ".pyc"}
"""Such a file counts only if the code spells its name or its ending, or lists its folder."""
ENDING = re.compile(r"\.[A-Za-z]\w{0,7}$")
IMPORTING = {"import_module", "__import__", "run_module"}
FORMATS = {"csv", "json", "npy", "npz", "ods", "parquet", "sqlite", "tsv", "txt", "xlsx"}
LISTING = {"iterdir", "listdir", "scandir", "walk", "glob", "rglob", "iglob"}
WRITING = re.compile(r"write_\w+|to_\w+|save\w*|basicConfig|\w*FileHandler")
HOLE = re.compile(r"\{[^{}]*\}|%[-0-9.]*[sd]")
BREAKS = ("['\"]", r":///|[\s'\"():=?<,]")
"""Where a path may begin or end within a query, an address or a command."""
LONGEST_NAME = 255


def name_of(node: ast.AST) -> str:
    return str(getattr(node, "attr", None) or getattr(node, "id", ""))


def written_by(call: ast.Call) -> list[ast.expr]:
    """The parts of a call that say where it writes, if it does."""
    name = name_of(call.func)
    given = [*call.args, *(keyword.value for keyword in call.keywords)]
    texts = [part.value for part in given if isinstance(part, ast.Constant)]
    if name in ("write_text", "write_bytes"):
        return [call.func]
    if name == "open" and any(re.fullmatch("[wax][bt]?", str(text)) for text in texts):
        return [call.func, *given]
    return given if WRITING.fullmatch(name) else []


def _only_written(tree: ast.Module) -> set[ast.AST]:
    """The nodes that spell a file which the code writes and never reads, such as a trace."""
    nodes = list(ast.walk(tree))
    parts = (part for node in nodes if isinstance(node, ast.Call) for part in written_by(node))
    found = {node for part in parts for node in ast.walk(part)}
    uses = [n for n in nodes if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Load)]
    names = {n.id for n in uses if n in found} - {n.id for n in uses if n not in found}
    for node in nodes:
        if isinstance(node, ast.Assign) and getattr(node.targets[0], "id", "") in names:
            found.update(ast.walk(node.value))
    return found


def _texts(nodes: Iterable[ast.AST]) -> Iterator[str]:
    """A star stands for what the code fills in. A node must come before its parts."""
    passed = set[ast.AST]()
    for node in nodes:
        if isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant):
            passed.add(node.value)  # A docstring.
        elif isinstance(node, ast.JoinedStr):
            passed.update(node.values)
            yield "".join(str(p.value) if isinstance(p, ast.Constant) else "*" for p in node.values)
        elif isinstance(node, ast.Constant) and isinstance(node.value, str) and node not in passed:
            yield HOLE.sub("*", node.value).replace("\\", "/")


def files_within(text: str) -> set[str]:
    """Those that a query, an address or a command names."""
    parts = (part for cut in BREAKS for part in re.split(cut, text))
    named = (part for part in parts if re.search(r"[\w*]\.[A-Za-z]\w*$", part))
    return {name for name in named if Path(name).suffix not in (*NOT_DATA, ".yaml", ".yml")}


@remembered
def _read_and_written(code: str) -> list[list[str]]:
    only_written = _only_written(tree := ast.parse(code))
    read = set(_texts(node for node in ast.walk(tree) if node not in only_written))
    read = read.union(*map(files_within, read))
    read |= {f".{ending}" for ending in read & FORMATS}
    written = _texts(node for node in ast.walk(tree) if node in only_written)
    names = {text.rpartition("/")[2] for text in written}
    return [
        sorted(text for text in read if len(text) < LONGEST_NAME and text.isprintable()),
        sorted(name for name in names if re.fullmatch(r".*\w.*\.\w+", name)),
    ]


def texts_in(code: str) -> list[str]:
    """Each that could be the path of a file that it reads, or part of one."""
    return _read_and_written(code)[0]


def written_in(code: str) -> list[str]:
    """The names of the files that it only writes, where more than their endings are spelt."""
    return _read_and_written(code)[1]


@remembered
def writes(code: str) -> bool:
    return any(written_by(node) for node in ast.walk(ast.parse(code)) if isinstance(node, ast.Call))


@remembered
def listings_in(code: str) -> list[bool]:
    """For each call that lists a folder: whether it is told by name what to list."""
    nodes = list(ast.walk(ast.parse(code)))
    own = {node.name for node in nodes if isinstance(node, ast.FunctionDef)}
    values = {
        target.id: node.value
        for node in nodes
        if isinstance(node, ast.Assign | ast.AnnAssign) and node.value
        for target in (node.targets if isinstance(node, ast.Assign) else [node.target])
        if isinstance(target, ast.Name)
    }

    def is_named(call: ast.AST, seen: frozenset[str] = frozenset()) -> bool:
        names = {getattr(node, "id", "") for node in ast.walk(call)} & values.keys() - seen
        return any(re.search(r"\w", text) for text in _texts(ast.walk(call))) or any(
            is_named(values[name], seen | names) for name in names
        )

    calls = (node for node in nodes if isinstance(node, ast.Call))
    return [is_named(call) for call in calls if name_of(call.func) in LISTING - own]


@remembered
def climbs_in(code: str) -> int:
    """At most how many folders above its own the code may look."""
    steps = re.findall(r"\.parent\b|dirname\(|\.\.[/\\\"']|pardir", code)
    return max(len(steps) - ("__file__" in code), *map(int, re.findall(r"parents\[(\d)", code)), 0)
