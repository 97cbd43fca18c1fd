"""Keeps what was learnt by parsing a file. Each job of a run would otherwise parse them all."""

from __future__ import annotations

import json
import sys
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import ParamSpec, TypeVar

from evenhand.builds import build_roots
from evenhand.hashing import fingerprint, folder_fingerprint

P = ParamSpec("P")
T = TypeVar("T")


@cache
def _parser() -> str:
    return fingerprint(sys.version, folder_fingerprint(Path(__file__).parent))


def remembered(work: Callable[P, T]) -> Callable[P, T]:
    """Its results are kept beside the builds, as JSON."""
    known: dict[str, T] = {}

    def remembering(*arguments: P.args, **options: P.kwargs) -> T:
        name = fingerprint(work.__name__, _parser(), arguments, options)
        if name in known:
            return known[name]
        files = [root / "parsed" / name for root in build_roots()]
        for file in files:
            with suppress(OSError, ValueError):
                return known.setdefault(name, json.loads(file.read_bytes()))
        known[name] = work(*arguments, **options)
        for file in files:
            with suppress(OSError):
                file.parent.mkdir(parents=True, exist_ok=True)
                file.write_text(json.dumps(known[name]), "ascii")  # Half of it would not be JSON.
                break
        return known[name]

    return remembering
