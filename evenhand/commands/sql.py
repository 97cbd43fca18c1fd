"""`evenhand sql`"""

from __future__ import annotations

import shutil
import sys
import tempfile
from contextlib import redirect_stdout
from pathlib import Path

import duckdb

from evenhand.connection import connect
from evenhand.sim.core.errors import InputError
from evenhand.sqltext import identifier, literal

COPY_OPTIONS = {
    "csv": "FORMAT csv, HEADER",
    "json": "FORMAT json, ARRAY",
    "parquet": "FORMAT parquet",
}
MOST_ROWS_SHOWN = 200


def _inert(rows: duckdb.DuckDBPyRelation) -> str:
    """The columns, with an apostrophe before text that a spreadsheet would take for a formula."""
    formula = literal(r"^([=@\t\r]|[+-].*[^0-9.])")
    columns = []
    for place, (name, kind) in enumerate(zip(rows.columns, rows.types, strict=True), 1):
        cell = f"#{place}"
        if str(kind) == "VARCHAR":
            cell = f"if(regexp_matches({cell}, {formula}), '''' || {cell}, {cell})"
        heading = f"'{name}" if name.startswith(("=", "@", "+", "-")) else name
        columns.append(f"{cell} AS {identifier(heading)}")
    return ", ".join(columns)


def show(rows: duckdb.DuckDBPyRelation) -> None:
    width = shutil.get_terminal_size().columns if sys.stdout.isatty() else 100_000
    rows.show(
        max_width=width,
        max_rows=MOST_ROWS_SHOWN if sys.stdout.isatty() else 100_000,
        max_col_width=width,
    )


def _export(rows: duckdb.DuckDBPyRelation, form: str, file: Path) -> None:
    """DuckDB streams the rows to the file."""
    if form == "table":
        with file.open("w", encoding="utf-8") as out, redirect_stdout(out):
            show(rows)
        return
    columns = _inert(rows) if form == "csv" else "*"
    copy = f"COPY (SELECT {columns} FROM answer) TO {literal(str(file))} ({COPY_OPTIONS[form]})"
    rows.query("answer", copy)


def _write(rows: duckdb.DuckDBPyRelation, form: str, output: Path | None) -> None:
    if output is None and form == "table":
        show(rows)
        return
    if output and (output.is_dir() or not output.absolute().parent.is_dir()):
        raise InputError(f"{output}: cannot be written. Name a file in a folder that exists.")
    with tempfile.TemporaryDirectory(dir=output.absolute().parent if output else None) as scratch:
        draft = Path(scratch) / "rows"
        _export(rows, form, draft)
        if output:
            draft.replace(output)
        else:
            with draft.open("rb") as file:
                shutil.copyfileobj(file, sys.stdout.buffer)


def query_results(results: Path, query: str | None, form: str | None, output: Path | None) -> None:
    ending = output.suffix.lower().removeprefix(".") if output else ""
    form = form or (ending if ending in COPY_OPTIONS else "table")
    if form == "parquet" and output is None and sys.stdout.isatty():
        raise InputError("Parquet is not text. Name a file with --output.")
    with connect(results) as db:
        if query is None and sys.stdin.isatty():
            from evenhand.commands.shell import run_shell

            run_shell(db, results)
            return
        try:
            rows = db.sql(sys.stdin.read() if query is None else query)
            if rows is not None:
                _write(rows, form, output)
        except duckdb.Error as error:
            raise InputError(str(error)) from None
