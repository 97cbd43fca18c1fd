"""Opens the results for queries."""

from __future__ import annotations

import os
import tempfile
import uuid
from pathlib import Path

import duckdb

from evenhand.database.locking import require_no_writer
from evenhand.errors import InputError, RunError
from evenhand.results import Folder
from evenhand.sqltext import literal


def connect(results: str | os.PathLike[str] = "results") -> duckdb.DuckDBPyConnection:
    """A read-only connection to the database in a results folder.

    `connect().sql("FROM findings").pl()` is a Polars frame. A connection keeps the results as they
    were when it was made, so connect again after a run.
    """
    folder = Folder(Path(results))
    folder.check_format()
    if not folder.database.is_file():
        raise InputError(
            "does not exist. Make it with 'evenhand run', or name the right folder with --results.",
            at=folder.database,
        )
    try:
        # Opened by its path, DuckDB would share any earlier connection's file, since replaced.
        spill = Path(tempfile.gettempdir()) / f"evenhand-{uuid.uuid4().hex}"
        db = duckdb.connect(config={"temp_directory": str(spill)})
        file = literal(str(folder.database.absolute()))
        db.execute(f"ATTACH {file} AS evenhand (TYPE duckdb, READ_ONLY)")
        db.execute("USE evenhand; DETACH memory")
    except duckdb.Error as error:
        require_no_writer(folder.database)
        raise RunError(
            f"{folder.database}: cannot be opened ({error}). If it is damaged, move it out of the "
            "folder, and 'evenhand run' rebuilds it from the logs."
        ) from None
    return db
