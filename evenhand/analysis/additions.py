"""Keeps the tables, views and macros that someone has added to the results database."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, field

import duckdb

from evenhand.analysis.filling import Connection, insert
from evenhand.analysis.schema import TABLES
from evenhand.sqltext import identifier

HERE = "database_name = current_database() AND NOT internal AND schema_name <> 'internal'"
VIEWS = "internal.views"


def our_views(db: Connection) -> list[str]:
    """In a database from before they were listed, ours are those with a comment."""
    tables = db.execute("SELECT schema_name || '.' || table_name FROM duckdb_tables()").fetchall()
    ours = f"view_name IN (FROM {VIEWS})" if (VIEWS,) in tables else "comment IS NOT NULL"
    query = f"SELECT view_name FROM duckdb_views() WHERE {HERE} AND schema_name = 'main' AND {ours}"
    return [name for (name,) in db.execute(query).fetchall()]


def note_our_views(db: Connection, names: Iterable[str]) -> None:
    db.execute(f"""
        CREATE OR REPLACE TABLE {VIEWS} (name VARCHAR);
        COMMENT ON TABLE {VIEWS} IS 'The views that Evenhand made. Not for queries.';
        COMMENT ON COLUMN {VIEWS}.name IS 'The name of one.';
    """)
    insert(db, VIEWS, [(name,) for name in names], ["VARCHAR"])


@dataclass
class Additions:
    tables: list[tuple[str, str]] = field(default_factory=list)
    """The schema and the name of each."""
    definitions: list[tuple[str, str, str]] = field(default_factory=list)
    """The schema, the name and the SQL of each macro and view, oldest first."""

    @classmethod
    def found_in(cls, db: Connection) -> Additions:
        tables, macros, views = (
            db.execute(f"SELECT schema_name, {what} WHERE {HERE} ORDER BY {order}").fetchall()
            for what, order in (
                ("table_name FROM duckdb_tables()", "table_oid"),
                (
                    "function_name, function_type, parameters, macro_definition "
                    "FROM duckdb_functions()",
                    "function_oid",
                ),
                ("view_name, sql FROM duckdb_views()", "view_oid"),
            )
        )
        ours = {("main", name) for name in (*TABLES, *our_views(db), "if")}
        made = [
            (schema, name, f"CREATE MACRO {identifier(schema)}.{identifier(name)}"
             f"({', '.join(map(identifier, words))}) AS {'TABLE ' * ('table' in kind)}{body}")
            for schema, name, kind, words, body in macros
        ]  # fmt: skip
        return cls(
            [table for table in tables if table not in ours],
            [one for one in [*made, *views] if one[:2] not in ours],
        )

    @property
    def names(self) -> set[str]:
        things = (*self.tables, *self.definitions)
        return {thing[1].lower() for thing in things if thing[0] == "main"}

    def copy_tables(self, db: Connection) -> None:
        """From the database attached as `old`."""
        for schema, name in self.tables:
            table = f"{identifier(schema)}.{identifier(name)}"
            db.execute(f"CREATE SCHEMA IF NOT EXISTS {identifier(schema)}")
            db.execute(f"CREATE TABLE {table} AS FROM old.{table}")

    def restore_definitions(self, db: Connection) -> list[str]:
        """Returns a warning, with its SQL, for each that reads something which has gone."""
        there = {one[:2] for one in Additions.found_in(db).definitions} if self.definitions else ()
        warnings = []
        for schema, name, sql in (one for one in self.definitions if one[:2] not in there):
            try:
                db.execute(f"CREATE SCHEMA IF NOT EXISTS {identifier(schema)}; {sql}")
            except duckdb.Error as error:
                reason = str(error).splitlines()[0]
                warnings.append(f"The new database cannot hold your '{name}' ({reason}):\n{sql}")
        return warnings
