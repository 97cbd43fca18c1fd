"""`evenhand try`"""

from __future__ import annotations

import codecs
import shutil
from pathlib import Path

import click
import duckdb

from evenhand.database.answers import footer_in
from evenhand.errors import InputError
from evenhand.footer import NextStep
from evenhand.portable import for_shell
from evenhand.results import Folder
from evenhand.study.discovery import SHIPPED, find_studies
from evenhand.study.reader import read_study
from evenhand.study.rewriting import flow, with_keys_written
from evenhand.tables.document import parse_document
from evenhand.tables.text import read_text
from evenhand.words import counted
from evenhand.workflow.batches import is_whole_parquet
from evenhand.workflow.ownership import refuse_to_replace


def _step(path: Path, number: int, folder: Folder) -> NextStep:
    folder.check_format()
    if not is_whole_parquet(findings := folder.findings(path.stem)):
        raise InputError(f"has no report in {folder.root}. Run the study first.", at=path)
    with duckdb.connect() as db:
        steps = [step for step in footer_in(db, findings).steps if step.yaml]
    if number > len(steps):
        choice = f" Write a number up to {len(steps)}." * bool(steps)
        raise InputError(f"its report has {counted(len(steps), 'next step')}.{choice}", at=path)
    return steps[number - 1]


def try_step(name: str, number: int, results: Path) -> None:
    """A shipped study, or a game with no study file, gets one of the designer's own."""
    path, *others = find_studies([name])
    if others:
        raise InputError(f"{name}: holds several studies. Name one.")
    step, target, beside = _step(path, number, Folder(results)), path, {}
    text = f"game: {flow(path.name)}\n" if path.suffix == ".py" else read_text(path).text
    if path.suffix == ".py":
        target = path.with_name(f"{path.stem}_study.yaml")
    elif path.resolve().is_relative_to(SHIPPED.resolve()):
        target = Path(f"my_{path.name}")
        beside = {
            file: Path(f"my_{file.name}")
            for file in path.parent.glob(f"{path.stem}.*")
            if file != path
        }
    refuse_to_replace(
        [file for file in (target, *beside.values()) if file != path and file.exists()]
    )
    if (written := with_keys_written(text, step.yaml, str(path))) == text:
        raise InputError("has this step in it already. Run it.", at=path)
    try:
        read_study(path if beside else target, document=parse_document(written, str(target)))
    except InputError as error:
        raise InputError(
            f"was left as it is, since the step no longer fits it. Run it again.\n{error}", at=path
        ) from None
    raw = path.read_bytes() if target == path else b""
    written = written.replace("\n", "\r\n") if b"\r\n" in raw else written
    draft = target.resolve().with_name(f".{target.name}.new")
    draft.write_bytes(codecs.BOM_UTF8 * raw.startswith(codecs.BOM_UTF8) + written.encode())
    if target.exists():
        shutil.copymode(target, draft)
    draft.replace(target.resolve())
    for file, copy in beside.items():
        shutil.copyfile(file, copy)
    click.echo(
        f"{step.say}\n\nWrote into {target}:\n{step.yaml}\n"
        f"Now: evenhand run {for_shell(str(target))}"
    )
