"""Runs metrics over a study's logs, a slice of its deals at a time."""

from __future__ import annotations

import math
import re
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from itertools import chain
from pathlib import Path

import duckdb

from evenhand.database.definitions import Metric, View, definitions_for
from evenhand.database.load import (
    Connection,
    Part,
    connect,
    create_seat_tables,
    create_tables,
    expose_events,
    fill_from_logs,
    fill_from_record,
)
from evenhand.database.logs import SEAT_TABLES, Locate
from evenhand.database.schema import TABLES
from evenhand.errors import InputError
from evenhand.findings.aggregate import Sums, Tally
from evenhand.findings.estimates import Estimates, Estimator
from evenhand.findings.groups import Grouping
from evenhand.findings.opinions import with_opinions
from evenhand.record import Record
from evenhand.sqltext import identifier

# A game without events is a few rows, and one with events some hundreds.
LOGGED_GAMES_IN_SLICE = 8_000
UNLOGGED_GAMES_PER_LOGGED = 30
SECTIONS = 20
DEALS_IN_PROBE = 400
TRIALS = "trials (game_id BIGINT, category TEXT, item TEXT, measure TEXT, value DOUBLE, round INT)"


def _deals(record: Record) -> int:
    return max(math.ceil(cell.games / cell.rotations) for cell in record.cells)


def _slices(record: Record, limits: Sequence[int | None]) -> Iterator[range]:
    """`limits` has the deals that each metric is confined to."""
    deals, first = _deals(record), 0
    while first < deals:
        load = sum(
            cell.rotations
            / (1 if first * cell.rotations < cell.logged else UNLOGGED_GAMES_PER_LOGGED)
            for cell in record.cells
            if first * cell.rotations < cell.games
        )
        # A slice ends with the events, or a short one could follow for each of the many after.
        ends = [math.ceil(cell.logged / cell.rotations) for cell in record.cells]
        stop = min(first + math.ceil(LOGGED_GAMES_IN_SLICE / load), deals)
        stop = min(stop, max(ends)) if first < max(ends) else stop
        stop = min([stop, *(n for n in limits if n and first < n and 4 * n < min(stop, max(ends)))])
        stop += stop % 2  # A metric may set each even deal beside the next.
        yield range(first, stop)
        first = stop


def _reads(query: View | Metric, view: View) -> bool:
    return bool(re.search(rf"\b{view.name}\b", query.sql, re.IGNORECASE))


def _needed(views: Sequence[View], metrics: Sequence[Metric]) -> list[View | Metric]:
    """The metrics, and every view that they draw on."""
    needed: list[View | Metric] = list(metrics)
    for view in reversed(views):
        needed += [view] if any(_reads(query, view) for query in needed) else []
    return needed


def reads_events(views: Sequence[View], metric: Metric) -> bool:
    """Whether it rests only on the games whose events were kept."""
    queries = " ".join(thing.sql for thing in _needed(views, [metric]))
    return "logged" in metric.per or bool(
        re.search(r"\b(events|seat_turns|offers|holdings)\b", queries, re.I)
    )


def _create_views(db: Connection, views: Sequence[View], metrics: Sequence[Metric]) -> None:
    """A view that several queries read is worked out once."""
    needed = _needed(views, metrics)
    for view in (view for view in views if view in needed or not metrics):
        readers = sum(_reads(query, view) for query in needed if query is not view)
        kind = "TABLE" if readers > 1 else "VIEW"
        try:
            db.execute(f"CREATE {kind} {identifier(view.name)} AS {view.sql}")
        except (duckdb.ProgrammingError, duckdb.DataError) as error:
            raise InputError(f"{str(error).split(chr(10) * 2)[0]}", at=view.place) from None


def _set_out(
    db: Connection,
    record: Record,
    parts: Sequence[Part],
    views: Sequence[View],
    metrics: Sequence[Metric],
) -> None:
    """Give an empty database the tables and views that the metrics read."""
    queries = " ".join(thing.sql for thing in _needed(views, metrics))
    db.execute(f"SET preserve_insertion_order = false; CREATE TABLE {TRIALS}")
    create_tables(db, TABLES)
    if re.search(r"\b(rules|components|glossary|playtests)\b", queries, re.IGNORECASE):
        fill_from_record(db, record)
    for table in ["games", "seats", *["trials"] * record.cells[0].trials]:
        fill_from_logs(db, record, parts, table)
    create_seat_tables(db)
    for table in (table for table in SEAT_TABLES if table in queries):
        fill_from_logs(db, record, parts, table)
    if re.search(r"\bevents\b", queries, re.IGNORECASE):
        expose_events(db, record, parts)
    _create_views(db, views, metrics)


def _estimates(tally: Tally, record: Record, by_network: bool) -> Iterator[Estimates]:
    """With `by_network`, each network's own figures follow, where they clearly differ."""
    groups = enumerate(tally.grouping.cells.values())
    shared = [n for n, cells in groups if any(record.opinions_in(cell) > 1 for cell in cells)]
    parts = (tally.only(opinion, shared) for opinion in range(tally.opinions if shared else 0))
    each = [{name: rows for name, _, rows in Estimator(one, record).all()} for one in parts]
    for found in Estimator(tally, record).all():
        own = [rows[found[0]] for rows in each if found[0] in rows]
        yield from with_opinions(found, own)[: 1 + by_network] if own[1:] else [found]


class Workbench:
    """Works through a study's games in slices, each in a database in memory."""

    def __init__(self, locate: Locate, threads: int, spill: Path) -> None:
        self.locate = locate
        self.threads = threads
        self.spill = spill

    def estimates(
        self, record: Record, metrics: Sequence[Metric], by_network: bool = False
    ) -> list[Estimates]:
        metrics = [metric for metric in metrics if Grouping(metric, record).groups]
        whole = self._across_deals(record, metrics)
        rest = [metric for metric in metrics if metric not in whole]
        tallies = self._tallies(record, rest, list(_slices(record, [m.deals for m in rest])))
        tallies += [self._whole_tally(record, metric) for metric in whole]
        tallies.sort(key=lambda tally: metrics.index(tally.metric))
        return [found for tally in tallies for found in _estimates(tally, record, by_network)]

    def _across_deals(self, record: Record, metrics: Sequence[Metric]) -> list[Metric]:
        """The designer's metrics that cannot be sliced, such as one that subtracts an average."""
        own, first = [metric for metric in metrics if metric.is_own], next(_slices(record, []))
        if not own:
            return []
        first = first[: min(_deals(record), DEALS_IN_PROBE)]
        middle = len(first) // 4 * 2
        halves = [half for half in (first[:middle], first[middle:]) if half]
        once, twice = (self._tallies(record, own, slices) for slices in ([first], halves))
        return [one.metric for one, two in zip(once, twice, strict=True) if not one.is_like(two)]

    def _whole_tally(self, record: Record, metric: Metric) -> Tally:
        """Its values hang together, so its luck is judged by how sections of the deals differ."""
        (tally,) = self._tallies(record, [metric], [range(_deals(record))])
        deals = min(
            math.ceil((cell.logged if tally.reads_events else cell.games) / cell.rotations)
            for cells in tally.grouping.cells.values()
            for cell in cells
        )
        deals = min(deals, metric.deals or deals)
        size = max(deals // SECTIONS // 2 * 2, 2)
        sections = (range(start, start + size) for start in range(0, deals - size + 1, size))
        tally.sections = [self._tallies(record, [metric], [one])[0].moments() for one in sections]
        return tally

    def _tallies(
        self, record: Record, metrics: Sequence[Metric], slices: Sequence[range]
    ) -> list[Tally]:
        views = definitions_for(record).views
        tallies = [Tally(metric, record, reads_events(views, metric)) for metric in metrics]
        places = [(cell, self.locate(cell)) for cell in record.cells]
        if missing := [cell for cell, stretches in places if stretches is None]:
            raise FileNotFoundError(f"the logs of {missing[0]} are missing. Run the study again.")
        # DuckDB gives a small table only one thread, so slices go side by side, or else metrics.
        abreast = self.threads if len(slices) >= 2 * self.threads else 1

        def sums_of(deals: range) -> list[tuple[Tally, Sums]]:
            due = [t for t in tallies if t.metric.deals is None or deals.start < t.metric.deals]
            parts = [
                (cell, found or [], range(deals[0] * cell.rotations, deals.stop * cell.rotations))
                for cell, found in places
            ]
            spill = self.spill.with_name(f"{self.spill.name}-{deals.start}")
            with connect(None, self.threads // abreast, spill) as db:
                _set_out(db, record, parts, views, [tally.metric for tally in due])
                with ThreadPoolExecutor(self.threads // abreast) as metrics_abreast:
                    sums = metrics_abreast.map(lambda one: one.sums_in(db.cursor()), due)
                    return list(zip(due, sums, strict=True))

        pool = ThreadPoolExecutor(abreast)
        try:
            for tally, sums in chain.from_iterable(pool.map(sums_of, slices)):
                tally.add(sums)
        finally:
            pool.shutdown(cancel_futures=True)
        return tallies


def check_definitions(record: Record) -> None:
    """Try the views and metrics on empty tables, so that a mistake is found before any game."""
    found = definitions_for(record)
    with duckdb.connect(config={"autoinstall_known_extensions": False}) as db:
        create_tables(db, TABLES)
        create_seat_tables(db)
        _create_views(db, found.views, [])
        for metric in found.metrics:
            if metric.section and (tally := Tally(metric, record)).grouping.groups:
                tally.sums_in(db)
