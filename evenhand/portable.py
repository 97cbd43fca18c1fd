"""Paths and commands, in forms that Windows takes too."""

from __future__ import annotations

import os
import re
import shlex
from pathlib import Path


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
