"""Builds the results database beside the old one, loading only the cells that have changed."""

from __future__ import annotations

import shutil
from collections.abc import Sequence
from pathlib import Path

import duckdb

from evenhand.analysis.definitions import View, definitions_for
from evenhand.analysis.filling import (
    Connection,
    connect,
    create_tables,
    fill_from_logs,
    fill_from_record,
    insert,
    insert_public,
)
from evenhand.analysis.logs import LOG_TABLES, Locate
from evenhand.analysis.schema import TABLES, comments
from evenhand.findings import FOOTER_KEY, read_footer
from evenhand.hashing import fingerprint
from evenhand.record import MOST_GAMES_IN_CELL, Cell, Record
from evenhand.sqltext import identifier, literal

LOADED = "internal.loaded_cells"
LOADED_TYPES = ("VARCHAR", "BIGINT", "BIGINT")
COMMON_COLUMNS = {
    column: meaning
    for table in ("events", "seats", "games")
    for column, (_, meaning) in TABLES[table].columns.items()
}


def _stamp(record: Record, cell: Cell) -> str:
    return fingerprint(record.name, cell, [TABLES[table] for table in LOG_TABLES])


def _start_from(old: Path, new: Path, wanted: set[str], threads: int) -> Connection:
    """A copy of the old database, less its stale cells, if enough of it is of use."""
    spill = new.with_suffix(".tmp")
    try:
        shutil.copyfile(old, new)
        with connect(new, threads, spill) as db:
            held = db.execute(f"SELECT stamp, first_id, games FROM {LOADED}").fetchall()
            kept = sum(games for stamp, _, games in held if stamp in wanted)
            if 2 * kept >= sum(games for _, _, games in held) > 0:
                for _, first, _ in (row for row in held if row[0] not in wanted):
                    ids = f"game_id >= {first} AND game_id < {first + MOST_GAMES_IN_CELL}"
                    for table in LOG_TABLES:
                        db.execute(f"DELETE FROM {table} WHERE {ids}")
                    db.execute(f"DELETE FROM {LOADED} WHERE first_id = {first}")
                db.execute("CHECKPOINT")
                return connect(new, threads, spill)
    except (FileNotFoundError, duckdb.Error):
        pass  # It is missing or damaged, and the logs will do.
    new.unlink(missing_ok=True)
    new.with_name(f"{new.name}.wal").unlink(missing_ok=True)
    db = connect(new, threads, spill)
    create_tables(db, LOG_TABLES, commented=True)
    db.execute(f"""
        CREATE SCHEMA internal;
        CREATE TABLE {LOADED} (stamp VARCHAR, first_id BIGINT, games BIGINT);
        COMMENT ON TABLE {LOADED} IS 'The cells loaded so far. Not for queries.';
        COMMENT ON COLUMN {LOADED}.stamp IS 'A fingerprint of the cell.';
        COMMENT ON COLUMN {LOADED}.first_id IS 'The id of its first game.';
        COMMENT ON COLUMN {LOADED}.games IS 'How many games it has.';
    """)
    return db


def _load_cells(db: Connection, record: Record, locate: Locate) -> bool:
    """Returns whether the logs of every cell that had to be loaded were there."""
    held = {stamp for (stamp,) in db.execute(f"SELECT stamp FROM {LOADED}").fetchall()}
    cells = [cell for cell in record.cells if _stamp(record, cell) not in held]
    parts = [(cell, found, range(cell.games)) for cell in cells if (found := locate(cell))]
    if len(parts) == len(cells):
        for table in LOG_TABLES:
            fill_from_logs(db, record, parts, table)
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
    left_out, warnings = [], []
    with _start_from(old, new, wanted, threads) as db:
        for (name,) in db.execute(
            "SELECT view_name FROM duckdb_views WHERE NOT internal"
        ).fetchall():
            db.execute(f"DROP VIEW {identifier(name)}")
        create_tables(db, (name for name in TABLES if name not in LOG_TABLES), commented=True)
        views: dict[str, View] = {}
        for record, findings in studies:
            if not _load_cells(db, record, locate):
                left_out.append(record.name)
                continue
            fill_from_record(db, record)
            source = f"read_parquet({literal(findings.as_posix())})"
            db.execute(f"INSERT INTO findings BY NAME SELECT * FROM {source}")
            (notes,) = db.execute(
                f"SELECT decode(value) FROM parquet_kv_metadata({literal(findings.as_posix())}) "
                f"WHERE key = {literal(FOOTER_KEY)}"
            ).fetchall()[0]
            insert_public(db, "metrics", [
                (record.name, name, metric.meaning, metric.unit, metric.query)
                for name, metric in read_footer(notes).metrics.items()
            ])  # fmt: skip
            for view in definitions_for(record).views:
                if (other := views.get(view.name, view)).sql != view.sql:
                    warnings.append(
                        f"{view.place}: the view '{view.name}' takes the place, in the database, "
                        f"of another study's from {other.place}. Rename one to keep both."
                    )
                views[view.name] = view
        for view in views.values():
            _create_view(db, view)
        db.execute("CHECKPOINT")
    if left_out:
        warnings.append(
            f"The database lacks {', '.join(left_out)}, for logs are missing. Run them again."
        )
    return warnings
