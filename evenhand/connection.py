"""Opens the results for queries."""

from __future__ import annotations

import os
from pathlib import Path

import duckdb

from evenhand.sim.core.errors import InputError, RunError
from evenhand.workflow.folder import Folder


def connect(results: str | os.PathLike[str] = "results") -> duckdb.DuckDBPyConnection:
    """A read-only connection to the database in a results folder."""
    folder = Folder(Path(results))
    folder.contents()
    if not folder.database.is_file():
        raise InputError(
            f"{folder.database}: does not exist. Make it with 'evenhand run', or name the right "
            "folder with --results."
        )
    try:
        return duckdb.connect(folder.database, read_only=True)
    except duckdb.Error as error:
        raise RunError(
            f"{folder.database}: cannot be opened ({error}). If it is damaged, delete it, and "
            "'evenhand run' rebuilds it from the logs."
        ) from None
