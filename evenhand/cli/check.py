"""`evenhand check`"""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path

import click

from evenhand.compile.games import compile_if_needed, needs_compiling
from evenhand.compile.toolchain import forget_failures
from evenhand.database.definitions import idle_comparisons
from evenhand.errors import InputError
from evenhand.games import open_game
from evenhand.lab import game_names
from evenhand.record import Record
from evenhand.study.code import games_in
from evenhand.study.discovery import find_studies
from evenhand.workflow.checking import check_code
from evenhand.workflow.planning import read_studies


def _remarks(record: Record, path: Path) -> list[str]:
    remarks = list(record.readings)
    if record.has_own_code:
        outcome = check_code(record, record.cells, Path(), str(path))
        remarks += outcome.warnings
        kept = f"Your code kept the engine's laws in {len(outcome.games)} games."
        remarks.append(kept if outcome.games else "Your copy of the rules is unchanged.")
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


def check_studies(names: Sequence[str]) -> None:
    paths = find_studies(names)
    for path, record in zip(paths, read_studies(paths, None, Path()).values(), strict=True):
        try:
            remarks = _remarks(record, path)
        except InputError as fault:
            raise InputError(*record.readings, *fault.problems) from None
        click.echo(
            f"{path}: OK. {record.game.title}; variants: {len(record.variants)}, "
            f"cells: {len(record.cells)}, games: {record.games:,}."
        )
        for remark in remarks:
            click.echo(f"  {remark}")
