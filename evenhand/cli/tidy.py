"""`evenhand drop` and `evenhand clean`"""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

import click
import polars as pl

from evenhand.cli.run import carry_out
from evenhand.database.locking import require_no_writer
from evenhand.errors import InputError, unknown
from evenhand.footer import FOOTER_KEY, read_footer
from evenhand.results import Folder
from evenhand.workflow.batches import is_whole_parquet, stored_files
from evenhand.workflow.origins import unfinished
from evenhand.workflow.ownership import delete_pages, holds_results, is_as_written
from evenhand.workflow.runs import Run
from evenhand.workflow.stages import at_next_stage


def _existing(results: Path) -> Folder:
    folder = Folder(results)
    folder.check_format()
    if not holds_results(folder):
        raise InputError("is not a results folder. Name one with --results.", at=results)
    return folder


def drop_studies(names: Sequence[str], results: Path, cores: int) -> None:
    folder = _existing(results)
    with folder.lock():
        stored, contents = folder.records() | unfinished(folder), folder.contents()
        for name in names:
            if name not in stored:
                raise InputError(f"{unknown('study', name, stored)}", at=results)
        require_no_writer(folder.database)
        for name in names:
            for file in (
                folder.record(name),
                folder.findings(name),
                folder.stories(name),
                folder.begun(name),
            ):
                file.unlink(missing_ok=True)
            delete_pages(folder, contents, name, with_report=True)
        if is_as_written(folder, contents, folder.index):
            folder.index.unlink()
        carry_out(Run.survey(results, None, None, False), cores, False, [])
    click.echo(f"Dropped {', '.join(names)}. The logs stay until 'evenhand clean'.")


def _fresh_logs(findings: Path) -> list[str]:
    if not is_whole_parquet(findings):
        return []
    return read_footer(pl.read_parquet_metadata(findings)[FOOTER_KEY]).fresh_logs


def clean_logs(results: Path, dry_run: bool) -> None:
    folder = _existing(results)
    with folder.lock():
        begun = [one.record for one in unfinished(folder).values()]
        records = [
            *folder.records().values(),
            *(at_next_stage(folder, draft).record for draft in begun),
        ]
        used = {c.key for record in records for part in record.with_experiments for c in part.cells}
        used.update(*(_fresh_logs(folder.findings(name)) for name in folder.records()))
        unused = {key: files for key, files in stored_files(folder).items() if key not in used}
        files = [file for own in unused.values() for file in own]
        size = sum(file.stat().st_size for file in files)
        for file in [] if dry_run else files:
            file.unlink()
            with suppress(OSError):  # A folder goes with the last file in it.
                file.parent.rmdir()
                file.parents[1].rmdir()
    verb = "Would delete" if dry_run else "Deleted"
    click.echo(
        f"{verb} the logs of {len(unused):,} cells that no study uses: {size / 1e6:,.1f} MB."
    )
    for record in begun:
        click.echo(
            f"Kept the games of the unfinished run of '{record.name}'. "
            "Run it again to finish it, or drop it."
        )
