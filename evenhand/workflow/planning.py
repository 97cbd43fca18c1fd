"""Works out what a run must do: which games to play, and what to analyse, load and draw."""

from __future__ import annotations

import heapq
import math
import os
from collections.abc import Iterator, Sequence
from itertools import pairwise
from pathlib import Path

from msgspec import Struct, structs

from evenhand.hashing import fingerprint, layer_fingerprint
from evenhand.record import Cell, Record
from evenhand.sim.core.errors import Problems
from evenhand.study.reader import read_study
from evenhand.workflow.batches import Batch, is_whole_parquet, survey_cell
from evenhand.workflow.folder import Folder, Stamps

# A batch is what survives a kill. A shard is one job, which plays several batches.
BATCH_SECONDS = 2.0
LARGEST_BATCH = 4000
SHARD_SECONDS = 20.0


class Order(Struct, frozen=True):
    """A batch to play, for the cell at that place in a study."""

    study: str
    cell: int
    batch: Batch
    seconds: float


class Plan(Struct, frozen=True, kw_only=True):
    asked: dict[str, str]
    """The file of each study that the run is for."""
    records: dict[str, Record]
    """Those studies, and the others that the folder holds."""
    stamps: dict[str, Stamps]
    database: str
    orders: list[Order]
    to_analyse: list[str]
    to_report: list[str]
    to_load: bool
    to_index: bool

    @property
    def games(self) -> int:
        return sum(order.batch.games for order in self.orders)

    @property
    def seconds(self) -> float:
        """A rough estimate of the time that the games take on one core."""
        return sum(order.seconds for order in self.orders)

    @property
    def is_empty(self) -> bool:
        return not (self.orders or self.to_load or self.to_index)

    def shard_count(self, cores: int, shard_seconds: float = SHARD_SECONDS) -> int:
        """Whole waves of jobs, so that no core waits long for the last."""
        waves = math.ceil(self.seconds / shard_seconds / cores)
        return min(waves * cores, len(self.orders), math.ceil(self.seconds))

    def shard(self, number: int, count: int) -> list[Order]:
        """One of `count` shares of the orders, each of about the same length."""
        loads = [(0.0, shard) for shard in range(count)]
        mine = []
        for order in sorted(self.orders, key=lambda order: -order.seconds):
            load, shard = loads[0]
            heapq.heapreplace(loads, (load + order.seconds, shard))
            if shard == number:
                mine.append(order)
        return mine


def _batches(cell: Cell, gap: range) -> Iterator[Batch]:
    largest = max(1, min(LARGEST_BATCH, round(cell.pace * BATCH_SECONDS)))
    # Two batches let two cores share even a small cell.
    count = max(math.ceil(len(gap) / largest), 2 if len(gap) > largest / 4 else 1)
    edges = sorted({gap.start + len(gap) * n // count for n in range(count + 1)})
    for first, stop in pairwise(edges):
        yield Batch(cell.key, first, stop, min(max(cell.logged, first), stop))


def _orders(folder: Folder, records: Sequence[Record]) -> list[Order]:
    orders: dict[Batch, Order] = {}
    for record in records:
        for place, cell in enumerate(record.cells):
            for gap in survey_cell(folder, cell)[1]:
                for batch in _batches(cell, gap):
                    orders.setdefault(
                        batch, Order(record.name, place, batch, batch.games / cell.pace)
                    )
    return list(orders.values())


def _stamps(record: Record) -> Stamps:
    findings = fingerprint(record, layer_fingerprint("analysis", record.game.name))
    return Stamps(findings, fingerprint(findings, layer_fingerprint("reports", record.game.name)))


def read_studies(
    paths: Sequence[Path], games: int | None, stored: dict[str, Record], results: Path
) -> dict[str, Record]:
    """Raises InputError with the problems of all the studies."""
    names = {path.stem for path in paths}
    others = (record for name, record in stored.items() if name not in names)
    taken = {cell.first_id for record in others for cell in record.cells}
    problems = Problems()
    records = {}
    for path in paths:
        with problems.at():
            record = read_study(path, games, taken)
            if record.sql:
                from evenhand.analysis.findings import check_definitions

                check_definitions(record)
            folder = os.path.relpath(path.parent.resolve(), results.resolve())
            uses_files = record.game.file or any(bot.code for bot in record.bots.values())
            records[path.stem] = structs.replace(record, folder=folder) if uses_files else record
    problems.raise_any()
    return records


def make_plan(folder: Folder, paths: Sequence[Path], games: int | None) -> Plan:
    """Reads the folder and changes nothing. Other studies are touched only to mend a loss."""
    contents, stored = folder.contents(), folder.records()
    asked = read_studies(paths, games, stored, folder.root)
    records = dict(sorted((stored | asked).items()))
    stamps, to_analyse, to_report = {}, [], []
    for name, record in records.items():
        had, wanted = contents.studies.get(name, Stamps()), _stamps(record)
        current = had.findings == wanted.findings and name in stored if name in asked else True
        if not (current and had.findings and is_whole_parquet(folder.findings(name))):
            if name not in asked and any(survey_cell(folder, cell)[1] for cell in record.cells):
                continue  # Nothing can be made of it until it is run again.
            to_analyse.append(name)
        redraw = name in asked and had.report != wanted.report
        if redraw or name in to_analyse or not folder.report(name).is_file():
            to_report.append(name)
        stamps[name] = Stamps(
            (wanted if name in to_analyse else had).findings,
            (wanted if name in to_report else had).report,
        )
    database = fingerprint({name: stamp.findings for name, stamp in stamps.items()})
    size = folder.database.stat().st_size if folder.database.is_file() else None
    return Plan(
        asked={path.stem: str(path) for path in paths},
        records={name: records[name] for name in stamps},
        stamps=stamps,
        database=database,
        orders=_orders(folder, list(asked.values())),
        to_analyse=to_analyse,
        to_report=to_report,
        to_load=bool(to_analyse)
        or (database, size) != (contents.database, contents.database_bytes),
        to_index=bool(to_report) or not folder.index.is_file(),
    )
