"""Paths, files and commands, in forms that Windows takes too."""

from __future__ import annotations

import os
import re
import shlex
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import TypeVar

T = TypeVar("T")


def relative(path: Path, start: Path = Path()) -> str:
    """With forward slashes. From another drive no such path leads, so it is given whole."""
    try:
        return Path(os.path.relpath(path, start)).as_posix()
    except ValueError:
        return path.absolute().as_posix()


def for_shell(word: object) -> str:
    """As one argument of a command. cmd.exe knows only double quotes, which no file's name has."""
    if os.name != "nt":
        return shlex.quote(str(word))
    return str(word) if re.fullmatch(r"[\w.:/\\-]+", str(word)) else f'"{word}"'


def patiently(use_a_file: Callable[[], T]) -> T:
    """Windows refuses a file for the moment in which another process reads or replaces it."""
    for _ in range(100 if os.name == "nt" else 0):
        with suppress(PermissionError):
            return use_a_file()
        time.sleep(0.02)
    return use_a_file()
