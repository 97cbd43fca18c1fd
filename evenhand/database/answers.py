"""The tables `answers`, `scorecard` and `worth`. A designer's own of such a name keeps it."""

from __future__ import annotations

from collections.abc import Mapping
from pathlib import Path

from msgspec.structs import astuple

from evenhand.database.additions import HERE, names_in_use
from evenhand.database.load import Connection, insert
from evenhand.database.schema import ANSWERS, SCORECARD, WORTH, create_table
from evenhand.footer import FOOTER_KEY, Footer, Said, read_footer
from evenhand.sqltext import literal, only_file

OURS = {"answers": ANSWERS, "scorecard": SCORECARD, "worth": WORTH}
PREFIX = "evenhand_"


def footer_in(db: Connection, findings: Path) -> Footer:
    query = f"SELECT decode(value) FROM parquet_kv_metadata({only_file(findings)})"
    return read_footer(db.execute(f"{query} WHERE key = {literal(FOOTER_KEY)}").fetchall()[0][0])


def _our_table(db: Connection, name: str) -> str | None:
    query = (
        f"SELECT table_name FROM duckdb_tables() WHERE {HERE} AND comment = ? AND table_name IN ?"
    )
    row = db.execute(query, [OURS[name].meaning, [name, PREFIX + name]]).fetchone()
    return str(row[0]) if row else None


def drop_answers(db: Connection) -> None:
    for name in filter(None, [_our_table(db, name) for name in OURS]):
        db.execute(f"DROP TABLE {name}")


def store_answers(db: Connection, footers: Mapping[str, Footer]) -> list[str]:
    """Returns warnings."""
    taken = [name for name in OURS if name in names_in_use(db)]
    for name, table in OURS.items():
        rows = [
            (study, *([position] if "position" in table.columns else []), *astuple(row))
            for study, footer in footers.items()
            for position, row in enumerate(getattr(footer, name), 1)
        ]
        own = PREFIX * (name in taken) + name
        db.execute(";".join(create_table(own, True, table)))
        insert(db, own, rows, [kind for kind, _ in table.columns.values()])
    return [
        f"The database has a table or view of yours named {name}, so ours is {PREFIX}{name}."
        for name in taken
    ]


def read_answers(db: Connection) -> dict[str, list[Said]]:
    """By study. A database that was made without the table has none."""
    found: dict[str, list[Said]] = {}
    name = _our_table(db, "answers")
    for study, _, *said in db.execute(f"FROM {name} ORDER BY position").fetchall() if name else []:
        found.setdefault(study, []).append(Said(*said))
    return found
