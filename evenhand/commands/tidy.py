"""`evenhand drop` and `evenhand clean`"""

from __future__ import annotations

import re
import shutil
from collections.abc import Sequence
from pathlib import Path

import click

from evenhand.commands.run import carry_out
from evenhand.sim.core.errors import InputError, unknown
from evenhand.workflow.folder import Folder
from evenhand.workflow.planning import plan_studies
from evenhand.workflow.wiring import Run


def _existing(results: Path) -> Folder:
    folder = Folder(results)
    if not folder.contents_file.is_file():
        raise InputError(f"{results}: is not a results folder. Name one with --results.")
    folder.check_format()
    return folder


def drop_studies(names: Sequence[str], results: Path, cores: int) -> None:
    folder = _existing(results)
    with folder.lock():
        stored = folder.records()
        for name in names:
            if name not in stored:
                raise InputError(f"{results}: {unknown('study', name, stored)}")
        for name in names:
            for file in (
                folder.record(name),
                folder.findings(name),
                folder.stories(name),
                folder.report(name),
                folder.index,
            ):
                file.unlink(missing_ok=True)
            shutil.rmtree(folder.examples(name), ignore_errors=True)
        carry_out(Run(results, plan_studies(folder, [], None, False)), cores, False, [])
    click.echo(f"Dropped {', '.join(names)}. The logs stay until 'evenhand clean'.")


def clean_logs(results: Path, dry_run: bool) -> None:
    folder = _existing(results)
    with folder.lock():
        records = (part for record in folder.records().values() for part in record.with_sides)
        used = {cell.key for record in records for cell in record.cells}
        cells = (
            path for path in folder.logs("").glob("*") if re.fullmatch("[0-9a-f]{20}", path.name)
        )
        unused = [path for path in cells if path.name not in used]
        size = sum(file.stat().st_size for path in unused for file in path.rglob("*.parquet"))
        for path in [] if dry_run else unused:
            shutil.rmtree(path)
    verb = "Would delete" if dry_run else "Deleted"
    click.echo(
        f"{verb} the logs of {len(unused):,} cells that no study uses: {size / 1e6:,.1f} MB."
    )
