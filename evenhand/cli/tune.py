"""`evenhand tune`"""

from __future__ import annotations

import io
from functools import partial
from pathlib import Path

import click
from ruamel.yaml import YAML

from evenhand.cli.progress import showing_learning
from evenhand.compile.games import compile_if_needed
from evenhand.errors import InputError
from evenhand.pages.tuning import reading_text, verdict, write_tuning
from evenhand.results import Folder
from evenhand.study.code import games_in
from evenhand.study.discovery import SHIPPED, find_studies
from evenhand.tables.document import Entry
from evenhand.tuning.brief import Brief
from evenhand.tuning.tuner import Tuner
from evenhand.workflow.checking import check_code
from evenhand.workflow.direct import Playground
from evenhand.workflow.ownership import is_our_page, is_taken, refuse_to_replace


def _spelt(entry: Entry) -> object:
    """Numbers lose their quotation marks, where that leaves them as they were typed."""
    if isinstance(entry.value, dict):
        return {key: _spelt(inner) for key, inner in entry.value.items()}
    if isinstance(entry.value, list):
        return [_spelt(inner) for inner in entry.value]
    if entry.value in ("true", "false"):
        return entry.value == "true"
    return entry.plain() if str(entry.plain()) == entry.value else entry.value


def _write_study(study: Entry, source: Path) -> Path:
    """Beside the original, so that its paths still hold, and never over a file that differs."""
    yaml, text = YAML(typ="safe", pure=True), io.StringIO()
    yaml.representer.sort_base_mapping_type_on_output = False
    yaml.dump(_spelt(study), text)
    folder = Path() if source.is_relative_to(SHIPPED) else source.parent
    target, number = folder / f"{source.stem}_tuned.yaml", 1
    while is_taken(target) and not (
        target.is_file() and target.read_bytes() == text.getvalue().encode()
    ):
        number += 1
        target = folder / f"{source.stem}_tuned_{number}.yaml"
    target.write_bytes(text.getvalue().encode())
    return target


def tune_study(name: str, results: Path, cores: int) -> None:
    path, *others = find_studies([name])
    if others:
        raise InputError(f"{name}: holds several studies. Name the one to tune.")
    brief, folder = Brief(path), Folder(results)
    folder.check_format()
    say = partial(click.echo, err=True)
    page = folder.tuning / f"{path.stem}.html"
    refuse_to_replace([page] if is_taken(page) and not is_our_page(page) else [])
    checked = check_code(brief.record, brief.record.cells, path.parent, str(path), is_quiet=True)
    for line in [*brief.record.readings, *checked.warnings]:
        say(line)
    for game, samples in games_in(brief.record, path.parent):
        compile_if_needed([game], say, samples)
    with folder.lock(), Playground(cores, (), showing_learning) as ground:
        tunings = [Tuner(brief, group, ground, folder.tuning, say).run() for group in brief.groups]
    winners = [
        (t.variants, brief.whole(t.before, t.winner.changes))
        for t in tunings
        if t.winner and t.winner.changes
    ]
    study = _write_study(brief.tuned_study(winners), path) if winners else None
    write_tuning(brief.record.title, tunings, study.name if study else "", page)
    for tuning in tunings:
        click.echo(f"{', '.join(tuning.variants) or path.stem}: {verdict(tuning)}")
        for reading in tuning.winner.readings if tuning.winner else []:
            click.echo(f"  {reading_text(reading)}")
    click.echo(f"Trade-offs: {page}" + (f"\nReady to run: {study}" if study else ""))
