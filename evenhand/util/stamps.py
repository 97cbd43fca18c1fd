"""Tells one version of a file from the next without reading it, and notes those that were read."""

from __future__ import annotations

import os
from collections.abc import Callable
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from typing import TypeVar

T = TypeVar("T")

Stamp = tuple[int, ...]
MISSING: Stamp = ()

consulted: dict[Path, Stamp] = {}
"""Each file that this process has read or looked for, as the run found it. For `--watch`."""


def stamp(file: Path) -> Stamp:
    with suppress(OSError, ValueError):
        status = os.stat(file)
        return status.st_mtime_ns, status.st_ctime_ns, status.st_size, status.st_ino
    return MISSING


def consult(file: Path) -> None:
    """Call it before the file is read, so that no save falls between the two unnoticed."""
    consulted.setdefault(file.absolute(), stamp(file))


def per_version(read: Callable[[Path], T]) -> Callable[[Path], T]:
    """Reads each version of a file once."""
    cached = lru_cache(10_000)(lambda file, _: read(file))
    return lambda file: cached(file, stamp(file))
