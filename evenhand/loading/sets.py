"""Makes a designer's sets go round in the same order in every process.

A set's order follows its members' hashes. Python salts the hash of text afresh in each process,
and hashes an object of the designer's own class by its address.
"""

from __future__ import annotations

import ast
import os
import signal
import subprocess
import sys
from typing import Any

DECORATOR = "__steady_hash__"


def restart_unsalted(module: str) -> None:
    """Run the command again as `python -m MODULE`, unless text is already hashed without salt."""
    os.environ["PYTHONHASHSEED"] = "0"
    if sys.flags.hash_randomization:
        command = [sys.executable, "-P", "-m", module, *sys.argv[1:]]
        if os.name == "posix":
            os.execv(sys.executable, command)
        signal.signal(signal.SIGINT, lambda *_: None)  # The new process hears Ctrl-C for itself.
        sys.exit(subprocess.call(command))


def uses_sets(source: ast.AST) -> bool:
    return any(
        isinstance(node, ast.Set | ast.SetComp)
        or (isinstance(node, ast.Name) and node.id in ("set", "frozenset"))
        for node in ast.walk(source)
    )


def steady_hash(kind: Any) -> Any:
    """One hash for all leaves only the order of adding. A count would be upset by looking ahead."""
    if kind.__hash__ is object.__hash__:
        kind.__hash__ = staticmethod(int)
    return kind


def with_steady_hashes(source: ast.Module) -> ast.Module:
    """The module must be run with `steady_hash` under the name `DECORATOR`."""
    for node in ast.walk(source) if uses_sets(source) else []:
        if isinstance(node, ast.ClassDef):
            node.decorator_list.insert(0, ast.copy_location(ast.Name(DECORATOR, ast.Load()), node))
    return source
