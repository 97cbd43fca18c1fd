"""`evenhand sql`"""

from __future__ import annotations

import codecs
import csv
import shutil
import sys
import tempfile
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import nullcontext
from itertools import chain, islice
from pathlib import Path
from typing import IO

import duckdb

from evenhand.database.connection import connect
from evenhand.errors import InputError
from evenhand.results import Folder
from evenhand.sqltext import identifier, literal

COPY_OPTIONS = {
    "csv": "FORMAT csv, HEADER",
    "json": "FORMAT json, ARRAY",
    "parquet": "FORMAT parquet",
}
ENDINGS = {".csv": "csv", ".json": "json", ".parquet": "parquet", ".txt": "table", ".xlsx": "xlsx"}
MOST_ROWS_SHOWN = 200
ROWS_MEASURED = 10_000
WIDEST_PADDING = 60
RECEIPTS = (["Success"], ["Count"])
FORMULA = r"^\s*([=@]|[+-].*[^0-9.])|^[\t\r]"

Rows = duckdb.DuckDBPyRelation


def _distinct(names: list[str]) -> list[str]:
    """A file needs a name for each column, so a second `seat` becomes `seat_2`."""
    given, found = {name.lower() for name in names}, dict[str, str]()
    for name in names:
        label, number = name, 1
        while label.lower() in found or (number > 1 and label.lower() in given):
            number += 1
            label = f"{name}_{number}"
        found[label.lower()] = label
    return list(found.values())


def _columns(rows: Rows, inert: bool) -> str:
    """If `inert`, an apostrophe goes before text that a spreadsheet would take for a formula."""
    columns = []
    for place, (name, kind) in enumerate(zip(_distinct(rows.columns), rows.types, strict=True), 1):
        cell = f"#{place}"
        if inert and kind.id in ("varchar", "enum"):
            cell = f"if(regexp_matches({cell}, {literal(FORMULA)}), '''' || {cell}, {cell})"
        heading = f"'{name}" if inert and name.startswith(("=", "@", "+", "-")) else name
        columns.append(f"{cell} AS {identifier(heading)}")
    return ", ".join(columns)


def show(rows: Rows) -> None:
    """As much of the rows as suits a terminal."""
    width = shutil.get_terminal_size().columns
    rows.show(max_width=width, max_rows=MOST_ROWS_SHOWN, max_col_width=width)


def _write_table(rows: Rows, out: IO[str]) -> None:
    """Every row, in columns as wide as the first rows need."""
    places = range(1, len(rows.columns) + 1)
    text = rows.project(", ".join(f"coalesce(#{n}::VARCHAR, 'NULL') AS c{n}" for n in places))
    with tempfile.TemporaryDirectory() as scratch:
        text.write_csv(file := str(Path(scratch) / "rows"), header=False, quoting="all")
        csv.field_size_limit(2**31 - 1)
        with open(file, encoding="utf-8", newline="") as saved:
            lines = csv.reader(saved)
            first = [rows.columns, *islice(lines, ROWS_MEASURED)]
            widths = [min(max(map(len, c)), WIDEST_PADDING) for c in zip(*first, strict=True)]
            for line in chain(first, lines):
                out.write("  ".join(map(str.ljust, line, widths)).rstrip() + "\n")


def _export(rows: Rows, form: str, file: Path) -> None:
    """The rows stream to the file, so they need not fit in memory."""
    if form == "table":
        with file.open("w", encoding="utf-8") as out:
            _write_table(rows, out)
        return
    if form == "xlsx":
        from evenhand.pages.workbook import MOST_ROWS, write_workbook

        if len(found := rows.limit(MOST_ROWS + 1).to_arrow_table()) > MOST_ROWS:
            raise InputError(f"A workbook holds {MOST_ROWS:,} rows at most. Use .csv or .parquet.")
        parts = (
            [column.to_pylist() for column in part] for part in found.to_batches(ROWS_MEASURED)
        )
        lines = (line for columns in parts for line in zip(*columns, strict=True))
        write_workbook({"rows": (_distinct(rows.columns), lines)}, file)
        return
    select = f"SELECT {_columns(rows, inert=form == 'csv')} FROM evenhand_answer"
    rows.query("evenhand_answer", f"COPY ({select}) TO {literal(str(file))} ({COPY_OPTIONS[form]})")


def _marked_for_excel(file: Path) -> Path:
    """Excel takes a CSV file for UTF-8 only after a byte-order mark. ASCII needs none."""
    with file.open("rb") as source:
        if all(block.isascii() for block in iter(lambda: source.read(1 << 20), b"")):
            return file
        source.seek(0)
        with (marked := file.with_name("marked")).open("wb") as out:
            out.write(codecs.BOM_UTF8)
            shutil.copyfileobj(source, out)
    return marked


def _write(rows: Rows, form: str, output: Path | None) -> None:
    if output is None and form == "table":
        show(rows) if sys.stdout.isatty() else _write_table(rows, sys.stdout)
        return
    # A file is replaced whole or not at all. A device or a pipe is written to, never replaced.
    file = output.resolve() if output and (output.is_file() or not output.exists()) else None
    with tempfile.TemporaryDirectory(dir=file.parent if file else None) as scratch:
        draft = Path(scratch) / "rows"
        _export(rows, form, draft)
        if file:
            (_marked_for_excel(draft) if form == "csv" else draft).replace(file)
            return
        with (
            draft.open("rb") as source,
            output.open("wb") if output else nullcontext(sys.stdout.buffer) as out,
        ):
            shutil.copyfileobj(source, out)


def _check_output(output: Path, results: Path, force: bool) -> None:
    folder, target = Folder(results.resolve()), output.resolve()
    own = (
        folder.database,
        folder.contents_file,
        folder.logs(""),
        folder.findings("").parent,
        folder.versions,
    )
    if any(target.is_relative_to(path.resolve()) for path in own) or ".duckdb" in target.suffixes:
        raise InputError("belongs to the results themselves. Name another file.", at=output)
    if output.is_dir() or not target.parent.is_dir():
        raise InputError("cannot be written. Name a file in a folder that exists.", at=output)
    if output.is_file() and not force:
        raise InputError("is already there. Name another file, or add --force.", at=output)


def _format_of(output: Path | None) -> str:
    if output and output.suffix.lower() not in ENDINGS:
        raise InputError(
            f"its ending names no format. Use {', '.join(ENDINGS)}, or give --format.", at=output
        )
    return ENDINGS[output.suffix.lower()] if output else "table"


def interruptibly(db: duckdb.DuckDBPyConnection, work: Callable[[], None]) -> None:
    """DuckDB can miss Ctrl-C while it is busy, so it works in a thread while this one listens."""
    with ThreadPoolExecutor(1) as pool:
        job = pool.submit(work)
        try:
            job.result()
        finally:
            while not job.done():
                db.interrupt()
                wait([job], timeout=0.05)


def answers(db: duckdb.DuckDBPyConnection, text: str) -> Iterator[Rows]:
    """Carries out each statement in turn, giving the rows of those that ask for some."""
    for statement in db.extract_statements(text):
        if (rows := db.sql(statement)) is not None and not _is_a_receipt(statement, rows):
            yield rows


def _is_a_receipt(statement: duckdb.Statement, rows: Rows) -> bool:
    return statement.type.name not in ("SELECT", "MULTI") and rows.columns in RECEIPTS


def _only_answer(db: duckdb.DuckDBPyConnection, text: str, target: Path | str) -> Rows:
    found = list(answers(db, text))
    if len(found) != 1:
        raise InputError(
            f"The SQL gives {len(found)} sets of rows, and {target} holds one. "
            "Give just one query, after any statements that prepare for it."
        )
    return found[0]


def _answer(db: duckdb.DuckDBPyConnection, text: str, form: str, output: Path | None) -> None:
    if output is None and form == "table":
        for number, rows in enumerate(answers(db, text)):
            sys.stdout.write("\n" if number else "")
            _write(rows, form, None)
        return
    _write(_only_answer(db, text, output or form), form, output)


def _with_query(
    results: Path, query: str | None, work: Callable[[duckdb.DuckDBPyConnection, str], None]
) -> None:
    with connect(results) as db:
        try:
            text = sys.stdin.read().lstrip("\ufeff") if query is None else query
            interruptibly(db, lambda: work(db, text))
        except (duckdb.Error, UnicodeError) as error:
            raise InputError(str(error)) from None


def chart_results(results: Path, query: str | None, file: Path, title: str, force: bool) -> None:
    from evenhand.charting import chart, check_ending

    check_ending(file)
    _check_output(file, results, force)
    if query is None and sys.stdin.isatty():
        raise InputError("--chart needs a query. Put it after 'evenhand sql'.")
    _with_query(
        results, query, lambda db, text: chart(_only_answer(db, text, file), file, title, True)
    )


def query_results(
    results: Path, query: str | None, form: str | None, output: Path | None, force: bool = False
) -> None:
    if output:
        _check_output(output, results, force)
    in_shell = query is None and sys.stdin.isatty()
    if in_shell and (form or output):
        raise InputError("--format and --output need a query. Put it after 'evenhand sql'.")
    form = form or _format_of(output)
    if form in ("parquet", "xlsx") and output is None and sys.stdout.isatty():
        raise InputError(f"The format {form} is not text. Name a file with --output.")
    if in_shell:
        from evenhand.cli.shell import run_shell

        run_shell(results)
        return
    _with_query(results, query, lambda db, text: _answer(db, text, form, output))
