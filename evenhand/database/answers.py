"""The table `answers`. A designer's own table or view of that name keeps it."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

from msgspec.structs import astuple

from evenhand.database.additions import HERE, names_in_use
from evenhand.database.load import Connection, insert
from evenhand.database.schema import ANSWERS, create_table
from evenhand.footer import Said

NAME, OTHER_NAME = "answers", "evenhand_answers"


def _our_table(db: Connection) -> str | None:
    query = (
        f"SELECT table_name FROM duckdb_tables() WHERE {HERE} AND comment = ? AND table_name IN ?"
    )
    row = db.execute(query, [ANSWERS.meaning, [NAME, OTHER_NAME]]).fetchone()
    return str(row[0]) if row else None


def drop_answers(db: Connection) -> None:
    if name := _our_table(db):
        db.execute(f"DROP TABLE {name}")


def store_answers(db: Connection, studies: Mapping[str, Sequence[Said]]) -> list[str]:
    """Returns warnings."""
    name = OTHER_NAME if NAME in names_in_use(db) else NAME
    db.execute(";".join(create_table(name, True, ANSWERS)))
    rows = [
        (study, position, *astuple(said))
        for study, answers in studies.items()
        for position, said in enumerate(answers, 1)
    ]
    insert(db, name, rows, [kind for kind, _ in ANSWERS.columns.values()])
    taken = f"The database has a table or view of yours named {NAME}, so ours is {name}."
    return [taken] * (name != NAME)


def read_answers(db: Connection) -> dict[str, list[Said]]:
    """By study. A database that was made without the table has none."""
    found: dict[str, list[Said]] = {}
    name = _our_table(db)
    for study, _, *said in db.execute(f"FROM {name} ORDER BY position").fetchall() if name else []:
        found.setdefault(study, []).append(Said(*said))
    return found
