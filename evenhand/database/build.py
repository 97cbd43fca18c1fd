"""Builds the results database beside the old one, loading only the cells that have changed."""

from __future__ import annotations

import shutil
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import duckdb

from evenhand.database.additions import added_tables, names_in_use, note_our_views, our_views
from evenhand.database.answers import drop_answers, footer_in, store_answers
from evenhand.database.definitions import View, definitions_for
from evenhand.database.load import (
    STORAGE,
    Connection,
    connect,
    create_seat_tables,
    create_tables,
    fill_from_logs,
    fill_from_record,
    insert,
    insert_public,
)
from evenhand.database.locking import IN_USE, journal_of
from evenhand.database.logs import LOG_TABLES, SEAT_TABLES, Locate
from evenhand.database.schema import TABLES, comments
from evenhand.engine.state import STALLED
from evenhand.errors import RunError, is_disk_full
from evenhand.footer import STALLED_MEANING
from evenhand.hashing import fingerprint
from evenhand.record import MOST_GAMES_IN_CELL, Cell, Record
from evenhand.results import aside
from evenhand.sqltext import identifier, literal, parquet

LOADED = "internal.loaded_cells"
LOADED_TYPES = ("VARCHAR", "BIGINT", "BIGINT")
# DuckDB 2 stores if() in a view as a call, and DuckDB 1.x has no function of that name.
IF_MACRO = 'CREATE OR REPLACE MACRO "if"(test, yes, no) AS CASE WHEN test THEN yes ELSE no END'
EXPLAIN_STALLS = """
    INSERT INTO glossary SELECT DISTINCT study, 'ending', $1, $2 FROM games WHERE end_reason = $1
    AND study NOT IN (SELECT study FROM glossary WHERE category = 'ending' AND name = $1)
"""
COMMON_COLUMNS = {
    column: meaning
    for table in ("events", "seats", "games")
    for column, (_, meaning) in TABLES[table].columns.items()
}


def _stamp(record: Record, cell: Cell) -> str:
    return fingerprint(record.name, cell, [TABLES[table] for table in LOG_TABLES])


def _is_worth_mending(db: Connection, wanted: set[str]) -> bool:
    held = db.execute(f"SELECT stamp, games FROM {LOADED}").fetchall()
    kept = sum(games for stamp, games in held if stamp in wanted)
    (storage,) = db.execute(
        "SELECT tags['storage_version'] FROM duckdb_databases() "
        "WHERE database_name = current_database()"
    ).fetchall()[0]
    return 2 * kept >= sum(games for _, games in held) > 0 and storage == f"{STORAGE}+"


def _delete_stale_cells(db: Connection, wanted: set[str]) -> None:
    for stamp, first in db.execute(f"SELECT stamp, first_id FROM {LOADED}").fetchall():
        if stamp not in wanted:
            for table in (*LOG_TABLES, *SEAT_TABLES):
                db.execute(f"DELETE FROM {table} WHERE {_ids_from(first)}")
            db.execute(f"DELETE FROM {LOADED} WHERE first_id = {first}")
    db.execute("CHECKPOINT")


def _ids_from(first: int) -> str:
    return f"game_id >= {first} AND game_id < {first + MOST_GAMES_IN_CELL}"


def _create(db: Connection) -> None:
    create_tables(db, LOG_TABLES, commented=True)
    create_seat_tables(db)
    db.execute(f"""
        CREATE SCHEMA IF NOT EXISTS internal;
        CREATE OR REPLACE TABLE {LOADED} (stamp VARCHAR, first_id BIGINT, games BIGINT);
        COMMENT ON TABLE {LOADED} IS 'The cells loaded so far. Not for queries.';
        COMMENT ON COLUMN {LOADED}.stamp IS 'A fingerprint of the cell.';
        COMMENT ON COLUMN {LOADED}.first_id IS 'The id of its first game.';
        COMMENT ON COLUMN {LOADED}.games IS 'How many games it has.';
    """)


def _carry_over(db: Connection, old: Path, wanted: set[str]) -> None:
    """Fill an empty database from the old one. The logs of its cells may be gone."""
    (own,) = db.execute("SELECT current_database()").fetchall()[0]
    db.execute(f"ATTACH {literal(old.as_posix())} AS old (READ_ONLY)")
    db.execute(f"COPY FROM DATABASE old TO {identifier(own)} (SCHEMA)")
    _create(db)
    for table in added_tables(db):
        db.execute(f"INSERT INTO {table} FROM old.{table}")
    for stamp, first, games in db.execute(f"FROM old.{LOADED}").fetchall():
        if stamp in wanted:
            for table in LOG_TABLES:
                db.execute(f"INSERT INTO {table} FROM old.main.{table} WHERE {_ids_from(first)}")
            for table in SEAT_TABLES:
                db.execute(f"INSERT INTO {table} FROM old.{table} WHERE {_ids_from(first)}")
            insert(db, LOADED, [(stamp, first, games)], LOADED_TYPES)
    db.execute("DETACH old")


def _start_from(
    old: Path, new: Path, wanted: set[str], threads: int, warnings: list[str]
) -> Connection:
    """The old database's cells that are still wanted, and all that others have added to it."""
    spill, former, added = new.with_suffix(".tmp"), new.with_name("former.duckdb"), list[str]()
    try:
        shutil.copyfile(old, new)
        if journal_of(old).exists():
            shutil.copyfile(journal_of(old), journal_of(new))
        with connect(new, threads, spill) as db:
            drop_answers(db)
            create_seat_tables(db)
            added = added_tables(db)
            for name in our_views(db):
                db.execute(f"DROP VIEW {identifier(name)}")
            if _is_worth_mending(db, wanted):
                _delete_stale_cells(db, wanted)
                return connect(new, threads, spill)
        new.replace(former)
        with connect(new, threads, spill) as db:
            _carry_over(db, former, wanted)
    except PermissionError:
        raise RunError(f"{old} {IN_USE}") from None
    except (FileNotFoundError, duckdb.Error) as error:
        if is_disk_full(error):
            raise
        if added:
            raise RunError(
                f"{old}: the tables that you added cannot be carried over ({error}). Move the file "
                "out of the folder, and the next run builds a new one."
            ) from None
        # It is missing or damaged, and the logs will do. Someone's tables may still be in it.
        if old.is_file() and old.stat().st_size:
            shutil.copyfile(old, kept := aside(old))
            warnings.append(f"{old.name} could not be read. What it held is now in '{kept.name}'.")
        new.unlink(missing_ok=True)
        journal_of(new).unlink(missing_ok=True)
        with connect(new, threads, spill) as db:
            _create(db)
    finally:
        former.unlink(missing_ok=True)
    return connect(new, threads, spill)


def _load_cells(db: Connection, record: Record, locate: Locate) -> bool:
    """Returns whether the logs of every cell that had to be loaded were there."""
    held = {stamp for (stamp,) in db.execute(f"SELECT stamp FROM {LOADED}").fetchall()}
    cells = [cell for cell in record.cells if _stamp(record, cell) not in held]
    parts = [(cell, found, range(cell.games)) for cell in cells if (found := locate(cell))]
    if len(parts) == len(cells):
        with ThreadPoolExecutor(2) as pool:  # DuckDB writes small files on one core.
            tables = (*LOG_TABLES, *SEAT_TABLES)
            list(pool.map(lambda table: fill_from_logs(db.cursor(), record, parts, table), tables))
        rows = [(_stamp(record, cell), cell.first_id, cell.games) for cell in cells]
        insert(db, LOADED, rows, LOADED_TYPES)
    return len(parts) == len(cells)


def _create_view(db: Connection, view: View) -> None:
    db.execute(f"CREATE OR REPLACE VIEW {identifier(view.name)} AS {view.sql}")
    known = COMMON_COLUMNS | view.columns
    columns = {name: known.get(name, name) for name in db.view(view.name).columns}
    db.execute(";".join(comments("VIEW", view.name, view.meaning, columns)))


def build_database(
    new: Path, old: Path, studies: Sequence[tuple[Record, Path]], locate: Locate, threads: int
) -> list[str]:
    """Each study comes with its findings. Returns warnings."""
    new.parent.mkdir(parents=True, exist_ok=True)
    wanted = {_stamp(record, cell) for record, _ in studies for cell in record.cells}
    left_out, warnings, footers = [], list[str](), {}
    with _start_from(old, new, wanted, threads, warnings) as db:
        db.execute(IF_MACRO)
        create_tables(db, (name for name in TABLES if name not in LOG_TABLES), commented=True)
        views: dict[str, View] = {}
        for record, findings in studies:
            if not _load_cells(db, record, locate):
                left_out.append(record.name)
                continue
            fill_from_record(db, record)
            columns = ", ".join(map(identifier, TABLES["findings"].columns))
            db.execute(f"INSERT INTO findings SELECT {columns} FROM {parquet(findings)}")
            footer = footers[record.name] = footer_in(db, findings)
            insert_public(db, "metrics", [
                (record.name, name, metric.meaning, metric.unit, metric.query)
                for name, metric in footer.metrics.items()
            ])  # fmt: skip
            for view in definitions_for(record).views:
                if (other := views.get(view.name, view)).sql != view.sql:
                    warnings.append(
                        f"{view.place}: the view '{view.name}' takes the place, in the database, "
                        f"of another study's from {other.place}. Rename one to keep both."
                    )
                views[view.name] = view
        db.execute(EXPLAIN_STALLS, [STALLED, STALLED_MEANING])
        for name in sorted(views.keys() & names_in_use(db)):
            warnings.append(
                f"{views.pop(name).place}: the view '{name}' is not in the database, which has a "
                "table or view of yours by that name. Rename one to have both."
            )
        for view in views.values():
            _create_view(db, view)
        note_our_views(db, views)
        warnings += store_answers(db, footers)
        db.execute("CHECKPOINT")
    if left_out:
        warnings.append(
            f"The database lacks {', '.join(left_out)}, for logs are missing. Run them again."
        )
    return warnings
