"""Has a game's code show what it hands to a library. Python cannot see what a native one opens."""

from __future__ import annotations

import ast
import builtins
import re
from collections import Counter, deque
from collections.abc import Iterable
from random import Random

from evenhand.loading.data_files import CANNOT_READ
from evenhand.loading.mentions import LISTING, name_of, written_by
from evenhand.loading.parse_cache import remembered

WITNESS = "__witness__"
HARMLESS = {
    *(name for kind in (builtins, Counter, deque, list, set, str, Random) for name in dir(kind)),
    *LISTING,
}
# These may be handed the path of a file that is not read. Python sees what they open themselves.
PLAIN = {"self", "super", "logging", "os", "pathlib", "shutil", *CANNOT_READ}
COMMANDS = re.compile("system|popen")


@remembered
def _defined(code: str) -> list[str]:
    kinds = (ast.FunctionDef, ast.ClassDef)
    return sorted({node.name for node in ast.walk(ast.parse(code)) if isinstance(node, kinds)})


def _libraries(source: ast.Module) -> dict[str, str]:
    """By the names that its imports give."""
    return {
        name.asname or name.name.partition(".")[0]: (module or name.name).partition(".")[0]
        for node in ast.walk(source)
        if isinstance(node, ast.Import | ast.ImportFrom)
        for module in [getattr(node, "module", "")]
        for name in node.names
    }


def witnessed(source: ast.Module, package: str, texts: Iterable[str]) -> ast.Module:
    """Each argument of a call that is not known to be harmless goes through `WITNESS`."""
    own, libraries = {name for text in texts for name in _defined(text)}, _libraries(source)

    def may_read(call: ast.Call) -> bool:
        name, start = name_of(call.func), call.func
        while isinstance(start, ast.Attribute):
            start = start.value
        owner = libraries.get(word := getattr(start, "id", ""))
        if owner and owner != package:
            return owner not in PLAIN or bool(COMMANDS.fullmatch(name))
        is_ours = word in PLAIN and getattr(call.func, "value", None) is start
        return not (is_ours or name in own or name in HARMLESS)

    def shown(value: ast.expr) -> ast.expr:
        call = ast.Call(ast.copy_location(ast.Name(WITNESS, ast.Load()), value), [value], [])
        return ast.copy_location(call, value)

    calls = [node for node in ast.walk(source) if isinstance(node, ast.Call)]
    for call in [call for call in calls if may_read(call) and not written_by(call)]:
        for part in (*call.args, *call.keywords):
            if isinstance(part, ast.Starred | ast.keyword):
                part.value = shown(part.value)
        call.args = [part if isinstance(part, ast.Starred) else shown(part) for part in call.args]
    return source
