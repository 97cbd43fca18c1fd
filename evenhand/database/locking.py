"""Keeps a run from replacing the database under someone who is writing to it."""

from __future__ import annotations

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from evenhand.errors import RunError
from evenhand.util.stamps import stamp

IN_USE = "is open in another program, or read-only. Close it, and run again. The games are kept."
BEING_WRITTEN = (
    "is open for writing in another program. Close it there, or connect to it read-only, and "
    "try again. Nothing was changed."
)


def journal_of(database: Path) -> Path:
    return database.with_name(f"{database.name}.wal")


def version_of(database: Path) -> list[int]:
    """It changes with whatever a client commits."""
    return [*stamp(database), 0, *stamp(journal_of(database))]


@contextmanager
def without_writers(database: Path) -> Iterator[None]:
    """Takes the lock that DuckDB's readers take. Windows needs none: it replaces no open file.

    The lock is lost if this process closes the file elsewhere meanwhile.
    """
    if sys.platform == "win32" or not database.is_file():
        yield
        return
    import fcntl

    with database.open("rb") as file:
        try:
            fcntl.lockf(file, fcntl.LOCK_SH | fcntl.LOCK_NB)
        except (BlockingIOError, PermissionError):
            raise RunError(f"{database} {BEING_WRITTEN}") from None
        yield


def require_no_writer(database: Path) -> None:
    with without_writers(database):
        pass
