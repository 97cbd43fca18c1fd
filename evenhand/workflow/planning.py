"""Works out what a run must do: which games to play, and what to analyse, load and draw."""

from __future__ import annotations

import heapq
import math
from collections.abc import Iterator, Sequence
from itertools import pairwise
from pathlib import Path

from msgspec import Struct, structs

from evenhand.errors import Problems
from evenhand.hashing import file_fingerprint, fingerprint, folder_fingerprint
from evenhand.lab import PACKAGE, SHIPPED
from evenhand.loading.sources import Sources
from evenhand.portable import relative
from evenhand.record import Cell, Record
from evenhand.results import Folder, Stamps, study_folder
from evenhand.store.versions import read_versions
from evenhand.study.keys import with_game_ids
from evenhand.study.reader import read_study
from evenhand.study.saved_games import with_saved_games
from evenhand.workflow.batches import Batch, is_whole_parquet, survey_cell
from evenhand.workflow.kept_rules import keep_first_rules
from evenhand.workflow.networks import LEARNING_PACE, Course
from evenhand.workflow.origins import require_own_names
from evenhand.workflow.ownership import has_whole_report, is_as_written, require_room
from evenhand.workflow.renamed import homes_of_saved_games
from evenhand.workflow.stages import Search, Stage, at_next_stage

# A batch is what survives a kill. A shard is one job, which plays several batches.
BATCH_SECONDS = 2.0
LARGEST_BATCH = 4000
SHARD_SECONDS = 20.0
# On one machine. A designer's game may be far quicker than we guess, and each job costs a little.
MOST_WAVES = 4
BYTES_PER_GAME = 60
BYTES_OF_EVENTS = 5000


class Order(Struct, frozen=True):
    """A batch to play, a search to make, or a network to learn."""

    study: str
    variant: str
    work: Batch | Search | Course
    seconds: float
    experiment: int = 0
    cell: int = 0
    """The cell's place in the study, or in that one of its `with_experiments`."""


def share_of(orders: Sequence[Order], number: int, count: int) -> list[Order]:
    """One of `count` shares of the orders, each of about the same length."""
    loads = [(0.0, shard) for shard in range(count)]
    mine = []
    for order in sorted(orders, key=lambda order: -order.seconds):
        load, shard = loads[0]
        heapq.heapreplace(loads, (load + order.seconds, shard))
        if shard == number:
            mine.append(order)
    # The study's own games come first, since a crash in one of them can be replayed.
    return sorted(mine, key=lambda order: order.experiment > 0)


class Plan(Struct, frozen=True, kw_only=True):
    asked: dict[str, str]
    """The file of each study that the run is for."""
    drafts: dict[str, Record]
    """Those studies, as their files give them."""
    records: dict[str, Record]
    """The same as far as they are settled, and the others that the folder holds."""
    stages: int
    """At most how many rounds of playing are left. The orders are for the first."""
    stamps: dict[str, Stamps]
    database: str
    orders: list[Order]
    to_analyse: list[str]
    to_report: list[str]
    to_load: bool
    to_index: bool
    version_name: str = ""

    @property
    def to_confirm(self) -> list[str]:
        """Those whose claims are tried on fresh deals. A very small study has none to try."""
        asked = (name for name in self.to_analyse if name in self.drafts)
        return [name for name in asked if self.drafts[name].is_worth_confirming]

    @property
    def courses(self) -> list[Order]:
        return [order for order in self.orders if isinstance(order.work, Course)]

    @property
    def networks(self) -> list[tuple[int, int]]:
        """Each that is to be learnt: its course's place, and its own number."""
        courses = (order.work for order in self.orders if isinstance(order.work, Course))
        return [(n, own) for n, course in enumerate(courses) for own in range(course.networks)]

    @property
    def plays(self) -> list[Order]:
        """The other orders, which the shards share."""
        return [order for order in self.orders if not isinstance(order.work, Course)]

    def variants_played(self, study: str) -> list[str]:
        """In this round of playing. A study that waits for its network will play them all."""
        own = [order for order in self.orders if order.study == study]
        if any(isinstance(order.work, Course) for order in own):
            return [variant.name for variant in self.records[study].variants]
        return list(dict.fromkeys(order.variant for order in own))

    @property
    def games(self) -> int:
        return sum(order.work.games for order in self.plays)

    @property
    def seconds(self) -> float:
        """A rough estimate of the time that the games take on one core."""
        return sum(order.seconds for order in self.orders)

    @property
    def logged_games(self) -> int:
        batches = (order.work for order in self.orders if isinstance(order.work, Batch))
        return sum(batch.logged - batch.first for batch in batches)

    @property
    def disk(self) -> int:
        """A rough estimate of the bytes that the games add, to the logs and the database."""
        games = sum(order.work.games for order in self.orders if isinstance(order.work, Batch))
        return BYTES_PER_GAME * games + BYTES_OF_EVENTS * self.logged_games

    @property
    def is_empty(self) -> bool:
        return not (self.orders or self.to_load or self.to_index)

    def shard_count(self, cores: int, shard_seconds: float = SHARD_SECONDS) -> int:
        """The jobs that play: whole waves of them, so that no core waits long for the last."""
        seconds = sum(order.seconds for order in self.plays)
        waves = math.ceil(seconds / shard_seconds / cores)
        waves = min(waves, MOST_WAVES) if shard_seconds == SHARD_SECONDS else waves
        return min(waves * cores, math.ceil(seconds), len(self.plays))


def _batches(cell: Cell, gap: range) -> Iterator[Batch]:
    largest = max(1, min(LARGEST_BATCH, round(cell.pace * BATCH_SECONDS)))
    # Two batches let two cores share even a small cell.
    count = max(math.ceil(len(gap) / largest), 2 if len(gap) > largest / 20 else 1)
    edges = sorted({gap.start + len(gap) * n // count for n in range(count + 1)})
    for first, stop in pairwise(edges):
        yield Batch(cell.key, first, stop, min(max(cell.logged, first), stop), cell.trials)


def orders_for(folder: Folder, stage: Stage) -> Iterator[Order]:
    name = stage.record.name
    for search in stage.searches:
        yield Order(name, search.variant, search, search.games / stage.record.cells[0].pace)
    for place, course in stage.courses:
        yield Order(name, course.tables[0][0], course, course.games / LEARNING_PACE, place)
    for experiment, record in enumerate([] if stage.blocked else stage.record.with_experiments):
        for place, cell in enumerate(record.cells):
            is_waiting = (experiment, cell.variant) in stage.waiting
            for gap in [] if is_waiting else survey_cell(folder, cell)[1]:
                for batch in _batches(cell, gap):
                    yield Order(
                        name, cell.variant, batch, batch.games / cell.pace, experiment, place
                    )


def _has_all_logs(folder: Folder, record: Record) -> bool:
    return not any(
        survey_cell(folder, c)[1] for part in record.with_experiments for c in part.cells
    )


def report_sources(record: Record, results: Path) -> Sources | None:
    """The game's own part of the report: the designer's, or else the shipped one."""
    folders = [study_folder(record, results) / record.game.report] * bool(record.game.report)
    folders.append(SHIPPED / "reports" / record.game.name)
    return next((Sources(own) for own in folders if (own / "__init__.py").is_file()), None)


def analysis_code(game: str) -> str:
    return folder_fingerprint(
        PACKAGE / "findings", PACKAGE / "database", SHIPPED / "analysis" / game
    )


def _stamps(record: Record) -> Stamps:
    own = SHIPPED / "reports" / record.game.name
    words = [file_fingerprint(file) for file in sorted((PACKAGE / "pages").rglob("*.py"))]
    steps = folder_fingerprint(PACKAGE / "tabletop", PACKAGE / "workflow", own)
    findings = fingerprint(record, analysis_code(record.game.name), words, steps)
    templates = folder_fingerprint(PACKAGE / "pages" / "templates")
    return Stamps(findings, fingerprint(findings, templates))


def placed(record: Record, folder: str) -> Record:
    experiments = [
        structs.replace(experiment, record=placed(experiment.record, folder))
        for experiment in record.experiments
    ]
    return structs.replace(record, folder=folder, experiments=experiments)


def read_studies(
    paths: Sequence[Path], games: int | None, results: Path, thorough: bool = False
) -> dict[str, Record]:
    """Raises InputError with the problems of all the studies."""
    problems = Problems()
    records = {}
    for path in paths:
        with problems.at():
            record = read_study(path, games, thorough)
            if record.sql:
                from evenhand.findings.slices import check_definitions

                check_definitions(record)
            if record.outlines or record.case.measures:
                from evenhand.workflow.outlines import check_outlines

                check_outlines(record, path)
            folder = relative(path.parent.resolve(), results.resolve())
            uses_files = any(x.report or x.board or x.examples for x in record.all_games) or any(
                part.has_own_code for part in record.with_experiments
            )
            record = placed(record, folder) if uses_files else record
            homes, remarks = homes_of_saved_games(record, path, Folder(results))
            keep_first_rules(record, Folder(results), homes)
            record = structs.replace(record, readings=[*record.readings, *remarks])
            records[path.stem] = with_saved_games(record, Folder(results), homes)
    problems.raise_any()
    return records


def make_plan(
    folder: Folder, files: dict[str, str], drafts: dict[str, Record], version_name: str = ""
) -> Plan:
    """Reads the folder and changes nothing. Other studies are touched only to mend a loss."""
    contents, stored = folder.contents(), folder.records()
    stages = [at_next_stage(folder, draft) for draft in drafts.values()]
    asked = {one.name: one for one in with_game_ids((one.record for one in stages), stored)}
    unfinished = [one.record.name for one in stages if one.stages > 1]
    orders: dict[str, Order] = {}
    for order in (order for one in stages for order in orders_for(folder, one)):
        work = order.work  # Variants that differ only in name share a course.
        orders.setdefault(work.key if isinstance(work, Course) else fingerprint(work), order)
    records = dict(sorted((stored | asked).items()))
    stamps, to_analyse, to_report = {}, [], []
    for name, record in records.items():
        had, wanted = contents.studies.get(name, Stamps()), _stamps(record)
        current = had.findings == wanted.findings and name in stored if name in asked else True
        if version_name and name in asked:
            current &= [version_name] == [one.name for one in read_versions(name, folder, most=1)]
        if name in unfinished or not (
            current and had.findings and is_whole_parquet(folder.findings(name))
        ):
            if name not in asked and not _has_all_logs(folder, record):
                continue  # Nothing can be made of it until it is run again.
            to_analyse.append(name)
        redraw = name in asked and had.report != wanted.report
        if redraw or name in to_analyse or not has_whole_report(folder, contents, name):
            to_report.append(name)
        stamps[name] = Stamps(
            (wanted if name in to_analyse else had).findings,
            (wanted if name in to_report else had).report,
        )
    database = fingerprint({name: stamp.findings for name, stamp in stamps.items()})
    size = folder.database.stat().st_size if folder.database.is_file() else None
    return Plan(
        asked=files,
        drafts=drafts,
        stages=max((one.stages for one in stages), default=1),
        records={name: records[name] for name in stamps},
        stamps=stamps,
        database=database,
        orders=list(orders.values()),
        to_analyse=to_analyse,
        to_report=to_report,
        to_load=bool(to_analyse)
        or (database, size) != (contents.database, contents.database_bytes),
        to_index=bool(to_report) or not is_as_written(folder, contents, folder.index),
        version_name=version_name,
    )


def plan_studies(
    folder: Folder, paths: Sequence[Path], games: int | None, thorough: bool, version_name: str = ""
) -> Plan:
    folder.check_format()
    stored = folder.records()
    drafts = read_studies(paths, games, folder.root, thorough)
    files = {path.stem: str(path) for path in paths}
    require_own_names(folder, files, drafts)
    require_room(folder, drafts.keys() - stored.keys())
    return make_plan(folder, files, drafts, version_name)
