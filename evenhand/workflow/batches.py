"""Finds which of a cell's games are in the logs already.

A batch is a run of consecutive games of one cell, in a folder `logs/<key>/<first>-<stop>-<logged>`.
Events are kept for its games before number `logged`. Any study with the same cell key may use it.
"""

from __future__ import annotations

import os
import re
from pathlib import Path

from msgspec import Struct

from evenhand.database.logs import LOG_TABLES, Stretch
from evenhand.record import Cell
from evenhand.results import Folder

PARQUET_END = b"PAR1"
BATCH_NAME = re.compile(r"(\d+)-(\d+)-(\d+)")


class Batch(Struct, frozen=True, order=True, tag=True):
    key: str
    first: int
    stop: int
    logged: int
    trials: bool = False

    @property
    def games(self) -> int:
        return self.stop - self.first

    def path(self, folder: Folder) -> Path:
        return folder.logs(self.key) / f"{self.first}-{self.stop}-{self.logged}"

    def is_whole(self, folder: Folder) -> bool:
        tables = [*LOG_TABLES, *["trials"] * self.trials]
        return all(is_whole_parquet(self.path(folder) / f"{table}.parquet") for table in tables)


def is_whole_parquet(path: Path) -> bool:
    try:
        with path.open("rb") as file:
            return file.seek(-len(PARQUET_END), os.SEEK_END) > 0 and file.read() == PARQUET_END
    except OSError:
        return False


def stored_files(folder: Folder) -> dict[str, list[Path]]:
    """The files of every batch in the logs, by their cell's key."""
    found: dict[str, list[Path]] = {}
    for file in folder.logs("").glob(f"{'[0-9a-f]' * 20}/*/*.parquet"):
        if BATCH_NAME.fullmatch(file.parent.name) and file.stem in (*LOG_TABLES, "trials"):
            found.setdefault(file.parents[1].name, []).append(file)
    return found


def _stored_batches(folder: Folder, cell: Cell) -> list[Batch]:
    names = (BATCH_NAME.fullmatch(path.name) for path in folder.logs(cell.key).glob("*"))
    batches = (Batch(cell.key, int(m[1]), int(m[2]), int(m[3]), cell.trials) for m in names if m)
    return sorted(batch for batch in batches if batch.is_whole(folder))


def survey_cell(folder: Folder, cell: Cell) -> tuple[list[Stretch], list[range]]:
    """Where the cell's stored games lie, and the numbers of those still to play."""
    stretches, gaps = [], []
    done = 0
    for batch in _stored_batches(folder, cell):
        lacks_events = batch.logged < min(batch.stop, cell.logged)
        first = max(batch.first, done)
        stop = min(batch.logged if lacks_events else batch.stop, cell.games)
        if first < stop:
            gaps.append(range(done, first))
            stretches.append(Stretch(batch.path(folder), first, stop))
            done = stop
    return stretches, [gap for gap in [*gaps, range(done, cell.games)] if gap]


def locate(folder: Folder, cell: Cell) -> list[Stretch] | None:
    """None unless all the cell's games are there."""
    stretches, gaps = survey_cell(folder, cell)
    return None if gaps else stretches
