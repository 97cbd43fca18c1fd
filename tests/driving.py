"""Drives the product as a user would."""

import os
import subprocess
import sys
import textwrap
from pathlib import Path

import duckdb

from evenhand.tables.components import rows_in
from evenhand.tables.sheets import Sheet, Source

ROOT = Path(__file__).parents[1]
PUBLIC_TABLES = ("games", "seats", "events", "findings")


def write(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(textwrap.dedent(text).lstrip("\n"), "utf-8")
    return path


def command(*arguments):
    return [sys.executable, "-P", "-m", "evenhand", *map(str, arguments)]


def environment(source=ROOT, **more):
    return os.environ | {"PYTHONPATH": str(source), "COLUMNS": "1000"} | more


def evenhand(folder, *arguments, status=0, source=ROOT, stdin="", **settings):
    done = subprocess.run(
        command(*arguments),
        cwd=folder,
        env=environment(source, **settings),
        input=stdin,
        capture_output=True,
        text=True,
    )
    assert done.returncode == status, done.stdout + done.stderr
    assert "Traceback" not in done.stderr
    return done


def query(folder, sql, results="results"):
    with duckdb.connect(folder / results / "evenhand.duckdb", read_only=True) as db:
        return db.execute(sql).fetchall()


def answers(folder, study):
    """By question, in the report's order."""
    rows = query(
        folder, f"SELECT question, answer FROM answers WHERE study = '{study}' ORDER BY position"
    )
    return dict(rows)


def all_rows(folder, results="results"):
    return {name: query(folder, f"FROM {name} ORDER BY ALL", results) for name in PUBLIC_TABLES}


def snapshot(folder, pattern="**/*"):
    """When each file of a results folder was written, apart from the run's own notes."""
    files = (path.relative_to(folder) for path in folder.glob(pattern) if path.is_file())
    return {
        path: (folder / path).stat().st_mtime_ns
        for path in files
        if not path.parts[0].startswith(".") and path.name != "snakemake.log"
    }


def batches(folder):
    return snapshot(folder / "results", "logs/*/*/games.parquet")


def rows_of(table, grid):
    """A table's checked rows, from a grid of text."""
    return rows_in(table, Sheet(grid), Source(Path(f"{table.name}.csv"))).rows
