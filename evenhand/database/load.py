"""Fills the tables of a DuckDB database from a study's record and logs."""

from __future__ import annotations

import json
import os
from collections.abc import Iterable, Sequence
from pathlib import Path

import duckdb

from evenhand.database.logs import SEAT_TABLES, Stretch, select_rows
from evenhand.database.schema import TABLES, create_table
from evenhand.engine.switches import show
from evenhand.record import Cell, Record
from evenhand.sqltext import literal

Connection = duckdb.DuckDBPyConnection
MEMORY_PER_THREAD_MB = 700
# A load keeps what it has written until it meets its limit, and has no use for it.
LOAD_MEMORY_PER_THREAD_MB = 350
STORAGE = "v1.0.0"  # So that clients built on DuckDB 1.x, such as DBeaver and R, open the file.
QUERIES_AT_ONCE = 40
LARGE_FILE = 400  # In games.
Part = tuple[Cell, Sequence[Stretch], range]
"""A cell, where its games lie, and the numbers of those wanted."""


def connect(file: Path | None, threads: int, spill: Path) -> Connection:
    """A database that spills to disk, and never fetches an extension."""
    each = LOAD_MEMORY_PER_THREAD_MB if file else MEMORY_PER_THREAD_MB
    settings: dict[str, str | bool | int | float | list[str]] = {
        "threads": threads,
        "memory_limit": f"{each * (threads + 1)}MB",
        "temp_directory": os.fspath(spill),
        "autoinstall_known_extensions": False,
    }
    if file:
        settings["storage_compatibility_version"] = STORAGE
        settings["disabled_compression_methods"] = "fsst"  # It is slow to weigh up, and never wins.
    db = duckdb.connect(file or ":memory:", config=settings)
    db.execute("SET enable_progress_bar = false; SET enable_external_file_cache = false")
    return db


def create_tables(db: Connection, names: Iterable[str], commented: bool = False) -> None:
    db.execute(";".join(sql for name in names for sql in create_table(name, commented)))


def create_seat_tables(db: Connection) -> None:
    """A database from an earlier release lacks them."""
    db.execute("CREATE SCHEMA IF NOT EXISTS internal")
    for table, own in SEAT_TABLES.items():
        columns, view = f"game_id BIGINT, seat INT, {own}", table.partition(".")[2]
        said = literal(f"Not for queries: see the view {view}.")
        notes = (f"COMMENT ON COLUMN {table}.{c.split()[0]} IS {said}" for c in columns.split(", "))
        db.execute(f"CREATE TABLE IF NOT EXISTS {table} ({columns})")
        db.execute(";".join([f"COMMENT ON TABLE {table} IS {said}", *notes]))


def insert(
    db: Connection, table: str, rows: Sequence[Sequence[object]], types: Sequence[str]
) -> None:
    """Rows go in as one JSON text, which is many times quicker than a statement for each."""
    if not rows:
        return
    shape = json.dumps([{f"c{n}": kind for n, kind in enumerate(types)}])
    data = json.dumps([{f"c{n}": value for n, value in enumerate(row)} for row in rows])
    parsed = f"SELECT unnest(from_json(?, {literal(shape)})) AS parsed"
    db.execute(f"INSERT INTO {table} SELECT parsed.* FROM ({parsed})", [data])


def insert_public(db: Connection, table: str, rows: Sequence[Sequence[object]]) -> None:
    insert(db, table, rows, [kind for kind, _ in TABLES[table].columns.values()])


def fill_from_record(db: Connection, record: Record) -> None:
    study = record.name
    tables = {(cell.variant, cell.players): cell.rules for cell in record.cells}
    insert_public(db, "rules", [
        (study, variant, players, switch, show(value))
        for (variant, players), rules in tables.items()
        for switch, value in rules.items()
    ])  # fmt: skip
    insert_public(db, "components", [
        (study, variant.name, table, row.get("name"), row["source"],
         {column: show(value) for column, value in row.items()})
        for variant in record.variants
        for table, rows in record.components(variant.name).items()
        for row in rows
    ])  # fmt: skip
    insert_public(db, "playtests", [
        (study, play.game, play.variant, len(play.scores), seat if play.seated else None, score,
         None if not play.wins or (record.game.cooperative and play.won is None)
         else play.wins[seat], play.bots[seat] or None if play.bots else None)
        for play in record.playtests
        for seat, score in enumerate(play.scores)
    ])  # fmt: skip
    insert_public(db, "glossary", [
        (study, category, name, meaning)
        for category, words in record.game.glossary.items()
        for name, meaning in words.items()
    ])  # fmt: skip


def fill_from_logs(db: Connection, record: Record, parts: Sequence[Part], table: str) -> None:
    queries = [query for part in parts for query in select_rows(table, record, *part)]
    for start in range(0, len(queries), QUERIES_AT_ONCE):
        some = queries[start : start + QUERIES_AT_ONCE]
        db.execute(f"INSERT INTO {table} {' UNION ALL '.join(some)}")


def expose_events(db: Connection, record: Record, parts: Sequence[Part]) -> None:
    """Large files are quicker to read in place for each query than to copy once."""
    queries = [query for part in parts for query in select_rows("events", record, *part)]
    games = sum(len(numbers[: max(cell.logged - numbers.start, 0)]) for cell, _, numbers in parts)
    if not queries or games < LARGE_FILE * len(queries):
        fill_from_logs(db, record, parts, "events")
        return
    columns = TABLES["events"].columns
    db.execute(f"""
        DROP TABLE events;
        CREATE VIEW events AS
        SELECT {", ".join(f"{name}::{kind} AS {name}" for name, (kind, _) in columns.items())}
        FROM ({" UNION ALL ".join(queries)}) logs({", ".join(columns)})
    """)
