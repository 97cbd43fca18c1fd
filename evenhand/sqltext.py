"""Spells values and names in SQL, so that a user's text is never taken for code."""

from __future__ import annotations

import glob
from pathlib import Path


def literal(value: object) -> str:
    if value is None:
        return "NULL"
    return "'" + value.replace("'", "''") + "'" if isinstance(value, str) else repr(value)


def identifier(name: str) -> str:
    return '"' + name.replace('"', '""') + '"'


def only_file(path: Path) -> str:
    """For a function that would take a path with `[`, `*` or `?` in it for a pattern."""
    return literal(glob.escape(path.absolute().as_posix()))


def parquet(path: Path) -> str:
    """The file's rows. A folder such as `rounds=8` would otherwise take the place of a column."""
    return f"read_parquet({only_file(path)}, hive_partitioning = false)"
