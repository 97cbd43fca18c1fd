"""`evenhand check`"""

from __future__ import annotations

import sys
from collections.abc import Sequence
from contextlib import redirect_stdout
from pathlib import Path

import click
import msgspec
from msgspec import Struct

from evenhand.compile.games import compile_if_needed, needs_compiling
from evenhand.compile.toolchain import forget_failures
from evenhand.database.definitions import idle_comparisons
from evenhand.errors import InputError, Place, Problem, Problems
from evenhand.footer import Coverage
from evenhand.games import open_game
from evenhand.lab import SHIPPED, SIM, game_names
from evenhand.record import Record
from evenhand.study.code import games_in
from evenhand.study.discovery import find_studies
from evenhand.study.reader import read_study
from evenhand.tables.document import Entry
from evenhand.words import counted, listed
from evenhand.workflow.checking import check_code
from evenhand.workflow.planning import placed, read_studies
from evenhand.workflow.unreached import thoroughly


class Fault(Struct, omit_defaults=True):
    message: str
    file: str = ""
    line: int | None = None
    row: int | None = None
    column: str = ""

    @classmethod
    def of(cls, problem: Problem) -> Fault:
        if place := problem.place:
            message = ": ".join([*problem.context, problem.message])
            return cls(message, place.file, place.line, place.row, place.column)
        return cls(str(problem))


class Checked(Struct):
    """One study, as `--format json` gives it."""

    study: str
    ok: bool = False
    faults: list[Fault] = []
    remarks: list[str] = []
    coverage: Coverage | None = None


def _remarks(record: Record, path: Path, is_quiet: bool) -> list[str]:
    remarks = list(record.readings)
    outcome = check_code(record, record.cells, Path(), str(path), is_quiet)
    remarks += outcome.warnings
    if record.has_own_code:
        kept = f"Your code kept the engine's laws in {len(outcome.games)} games."
        remarks.append(kept if outcome.games else "Your copy of the rules is unchanged.")
    if files := list(dict.fromkeys(file for game in record.all_games for file in game.examples)):
        laws = counted(len({law.place for game in record.all_games for law in game.laws}), "law")
        remarks.append(
            f"It passed {counted(outcome.examples, 'example')} and {laws}, from {listed(files)}."
        )
    remarks += ["What the seats can see:"] * bool(outcome.sights)
    remarks += [f"  {line}" for line in outcome.sights]
    games = games_in(record, Path(record.folder))
    if waiting := [
        pair for pair in games if needs_compiling(pair[0]) and not pair[0].sources.is_shipped
    ]:
        for game, samples in waiting:
            compile_if_needed([game], remarks.append, samples)
        check_code(record, record.cells, Path(), str(path), is_quiet=True)
    remarks += [f"Warning: {warning}" for warning in idle_comparisons(record)]
    counts = {cell.players for cell in record.cells}
    for lineup in dict.fromkeys(cell.lineup for cell in record.cells):
        if missed := counts - {cell.players for cell in record.cells if cell.lineup == lineup}:
            others = " or ".join(map(str, sorted(missed)))
            remarks.append(f"The line-up '{lineup}' does not play with {others} players.")
    return remarks


def compile_games(names: Sequence[str]) -> None:
    """A compiler that failed before is tried again."""
    forget_failures()
    compile_if_needed([open_game(name) for name in names or game_names()], click.echo)


def _read(path: Path) -> Record:
    """A shipped game's name stands for a study of it, with its own examples."""
    if path.name not in game_names():
        return read_studies([path], None, Path())[path.stem]
    home, place = SHIPPED / SIM / path.name, Place(path.name)
    study = Entry({"game": Entry(path.name, place)}, place)
    return placed(read_study(home / f"{path.name}.yaml", document=study), str(home))


def _coverage(record: Record) -> Coverage:
    click.echo(f"Playing '{record.name}' to see which rules come up.", err=True)
    if (found := thoroughly(record)).fault:
        raise InputError(f"A trial game of '{record.name}' failed.\n{found.fault}")
    return found


def _check(path: Path, record: Record, with_coverage: bool, is_quiet: bool) -> Checked:
    try:
        remarks = _remarks(record, path, is_quiet)
    except InputError as fault:
        raise InputError(*record.readings * (not is_quiet), *fault.problems) from None
    return Checked(str(path), True, [], remarks, _coverage(record) if with_coverage else None)


def _paths(names: Sequence[str]) -> list[Path]:
    games = [name for name in names if name in game_names() and not Path(name).exists()]
    studies = [name for name in names if name not in games]
    return [*map(Path, games), *(find_studies(studies) if studies or not games else [])]


def check_as_json(names: Sequence[str], with_coverage: bool) -> None:
    """Every study is checked, whatever is wrong with another."""
    found, paths = [], []
    try:
        paths = _paths(names)
    except InputError as error:
        found.append(Checked(" ".join(names), faults=list(map(Fault.of, error.problems))))
    for path in paths:
        try:
            with redirect_stdout(sys.stderr):
                found.append(_check(path, _read(path), with_coverage, True))
        except InputError as error:
            found.append(Checked(str(path), faults=list(map(Fault.of, error.problems))))
    is_ok = all(one.ok for one in found)
    click.echo(msgspec.json.format(msgspec.json.encode({"ok": is_ok, "studies": found})))
    sys.exit(0 if is_ok else 2)


def check_studies(names: Sequence[str], with_coverage: bool = False) -> None:
    problems, records = Problems(), {}
    for path in _paths(names):
        with problems.at():
            records[path] = _read(path)
    problems.raise_any()
    for path, record in records.items():
        checked = _check(path, record, with_coverage, False)
        click.echo(
            f"{path}: OK. {record.game.title}; variants: {len(record.variants)}, "
            f"cells: {len(record.cells)}, games: {record.games:,}."
        )
        for remark in checked.remarks:
            click.echo(f"  {remark}")
        if coverage := checked.coverage:
            verdict = (
                "these never came up:"
                if coverage.unreached
                else "every line, switch, column and text came up."
            )
            click.echo(f"  In {counted(coverage.games, 'game')}, {verdict}")
            for one in coverage.unreached:
                click.echo(f"    {one}")
