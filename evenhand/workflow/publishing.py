"""Moves all that a run has drafted into the results folder."""

from __future__ import annotations

import os
import shutil
from collections.abc import Iterator
from functools import partial
from pathlib import Path

import duckdb

from evenhand.database.answers import read_answers
from evenhand.database.connection import connect
from evenhand.database.locking import IN_USE, journal_of, version_of, without_writers
from evenhand.errors import RunError
from evenhand.pages.index import write_index
from evenhand.portable import patiently
from evenhand.results import Contents, Stamps, read_json, write_json
from evenhand.workflow.origins import unfinished
from evenhand.workflow.ownership import delete_pages, digest, is_as_written, is_taken, set_aside
from evenhand.workflow.runs import Run


def _free_the_database(run: Run) -> None:
    """Windows replaces no file that is open, though it may let one be moved out of the way."""
    database = run.folder.database
    if os.name != "nt" or not (run.draft.database.is_file() and database.exists()):
        return
    try:
        database.replace(run.scratch / "replaced.duckdb")
    except PermissionError:
        raise RunError(f"{database} {IN_USE}") from None


def publish(run: Run) -> list[str]:
    """Gives warnings. What the run was not asked to make stays as it was, and stays stale."""
    if not run.draft.database.is_file():
        return list(_move_into_place(run))
    with without_writers(database := run.folder.database):
        if version_of(database) != read_json(run.loaded_from, list[int]):
            raise RunError(
                f"{database} was written to while the run built the new one, so it was left as it "
                "is. Run again: the games are kept."
            )
        return list(_move_into_place(run))


def _move_into_place(run: Run) -> Iterator[str]:
    plan, folder, draft = run.plan, run.folder, run.draft
    drawn = [name for name in plan.records if draft.report(name).is_file()]
    analysed = [name for name in plan.records if draft.findings(name).is_file()]
    had, stamps = folder.contents(), {}
    for name, wanted in plan.stamps.items():
        old = had.studies.get(name, Stamps())
        stamps[name] = Stamps(
            (wanted if name in analysed else old).findings,
            (wanted if name in drawn else old).report,
        )
    pages = [(r, (draft if n in drawn else folder).report(n)) for n, r in plan.records.items()]
    source = draft if draft.database.is_file() else folder
    with connect(source.root) if source.database.is_file() else duckdb.connect() as db:
        write_index(
            [record for record, page in pages if page.is_file()], read_answers(db), draft.index
        )
    for name in analysed:
        write_json(draft.record(name), plan.records[name])
    reports = {draft.report(name): folder.name_of(folder.report(name)) for name in drawn}
    drafted = filter(Path.is_file, sorted(draft.root.rglob("*")))
    files = {reports.get(f, draft.name_of(f)): f for f in drafted}
    new_pages = {name: digest(file) for name, file in files.items() if name.endswith(".html")}
    _free_the_database(run)
    for name in drawn:
        delete_pages(folder, had, name, with_report=False)
    for page in (folder.root / name for name in new_pages):
        if is_taken(page) and not is_as_written(folder, had, page):
            yield set_aside(page)
    # While files are being moved, nothing that they replace is vouched for.
    kept = {name: own for name, own in stamps.items() if name not in (*drawn, *analysed)}
    undrawn = [name for name in stamps if name not in drawn]
    own = tuple(folder.name_of(f(n)) for n in undrawn for f in (folder.report, folder.examples))
    old_pages = {name: mark for name, mark in had.pages.items() if name.startswith(own)}
    begun = {name: one.origin for name, one in unfinished(folder).items() if name in plan.asked}
    origins = {name: at for name, at in (had.origins | begun).items() if name in plan.records}
    write_json(folder.contents_file, Contents(studies=kept, pages=old_pages, origins=origins))
    is_loaded = draft.database.is_file()
    if is_loaded:
        # What it held is in the new database, which it does not fit.
        journal_of(folder.database).unlink(missing_ok=True)
    for name, file in files.items():
        (folder.root / name).parent.mkdir(parents=True, exist_ok=True)
        patiently(partial(file.replace, folder.root / name))
    shutil.copyfile(folder.index, draft.index)  # Snakemake looks for it there.
    contents = Contents(
        studies=stamps,
        database=plan.database if is_loaded else had.database,
        database_bytes=folder.database.stat().st_size if is_loaded else had.database_bytes,
        pages=old_pages | new_pages,
        origins=origins,
    )
    write_json(folder.contents_file, contents)
    for name in begun.keys() & {*analysed, *(n for n in stamps if n not in plan.to_analyse)}:
        folder.begun(name).unlink()
