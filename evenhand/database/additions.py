"""Tells the tables and views that someone has added to the results database from our own."""

from __future__ import annotations

from collections.abc import Iterable

from evenhand.database.load import Connection, insert
from evenhand.database.schema import TABLES
from evenhand.sqltext import identifier

HERE = "database_name = current_database() AND NOT internal"
VIEWS = "internal.views"
# In a database from before they were listed, ours have a comment, as does each of their columns.
COMMENTED = f"""comment IS NOT NULL AND view_name NOT IN (
    SELECT table_name FROM duckdb_columns() WHERE {HERE} AND comment IS NULL
)"""


def _names(db: Connection, query: str) -> list[str]:
    return [name for (name,) in db.execute(query).fetchall()]


def our_views(db: Connection) -> list[str]:
    tables = _names(
        db, f"SELECT schema_name || '.' || table_name FROM duckdb_tables() WHERE {HERE}"
    )
    ours = f"view_name IN (FROM {VIEWS})" if VIEWS in tables else COMMENTED
    return _names(
        db, f"SELECT view_name FROM duckdb_views() WHERE {HERE} AND schema_name = 'main' AND {ours}"
    )


def note_our_views(db: Connection, names: Iterable[str]) -> None:
    db.execute(f"""
        CREATE OR REPLACE TABLE {VIEWS} (name VARCHAR);
        COMMENT ON TABLE {VIEWS} IS 'The views that Evenhand made. Not for queries.';
        COMMENT ON COLUMN {VIEWS}.name IS 'The name of one.';
    """)
    insert(db, VIEWS, [(name,) for name in names], ["VARCHAR"])


def added_tables(db: Connection) -> list[str]:
    """As SQL names them, the oldest first."""
    tables = db.execute(f"""
        SELECT schema_name, table_name FROM duckdb_tables()
        WHERE {HERE} AND schema_name <> 'internal' ORDER BY table_oid
    """).fetchall()
    return [
        f"{identifier(schema)}.{identifier(name)}"
        for schema, name in tables
        if schema != "main" or name not in TABLES
    ]


def names_in_use(db: Connection) -> set[str]:
    query = "SELECT lower(table_name) FROM information_schema.tables WHERE table_schema = 'main'"
    return set(_names(db, query))
