"""`evenhand check`"""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path

import click

from evenhand.analysis.definitions import idle_comparisons
from evenhand.record import Cell, Record
from evenhand.sim.bots.uniform import RandomBot
from evenhand.sim.conformance import BrokenLawError, check_game
from evenhand.sim.core.errors import InputError, where_it_failed
from evenhand.sim.core.play import Batch
from evenhand.sim.plugin_compiler import compile_plugin_if_needed, needs_compiling
from evenhand.study.search import find_studies
from evenhand.workflow.planning import read_studies
from evenhand.workflow.seating import Seating

TRIAL_DEALS = 30


def _try_code(record: Record, cell: Cell, deals: int) -> bool:
    """Hold a designer's game to the engine's laws, and their bots to the rules.

    Returns whether the game shuffles something though it declares nothing hidden.
    """
    seed, shuffles_openly = None, False
    try:
        seating = Seating(record, cell, Path())
        for number in range(deals):
            seed = seating.seed(number * seating.rotations)
            if record.game.file:
                check_game(seating.game, [RandomBot() for _ in cell.bots], seed)
            if any(record.bots[name].code for name in cell.bots):
                Batch(seating.game).play(seed, seating.bots(number))
        shuffles_openly = seating.game.start(0).shuffles_openly()
    except Exception as error:
        fault = f"{error}." if isinstance(error, BrokenLawError) else f"\n{where_it_failed(error)}"
        when = "" if seed is None else f", seed {seed}"
        raise InputError(f"The study '{record.name}', with {cell}{when}: {fault}") from None
    return shuffles_openly


def _remarks(record: Record) -> list[str]:
    remarks, deals = [], max(TRIAL_DEALS // len(record.cells), 1)
    if record.game.file or any(bot.code for bot in record.bots.values()):
        if any([_try_code(record, cell, deals) for cell in record.cells]):  # noqa: C419
            remarks.append(
                "Warning: the game shuffles, but declares nothing hidden, so bots can see the "
                'order of the cards. If players cannot, add: hidden = [Hidden("deck")]'
            )
        remarks.append(f"Your code kept the engine's laws in {deals * len(record.cells)} games.")
    if record.game.file and needs_compiling(file := Path(record.folder, record.game.file)):
        compile_plugin_if_needed(file, remarks.append)
        for cell in record.cells:
            _try_code(record, cell, deals)
    remarks += [f"Warning: {warning}" for warning in idle_comparisons(record)]
    counts = {cell.players for cell in record.cells}
    for lineup in dict.fromkeys(cell.lineup for cell in record.cells):
        if missed := counts - {cell.players for cell in record.cells if cell.lineup == lineup}:
            others = " or ".join(map(str, sorted(missed)))
            remarks.append(f"The line-up '{lineup}' does not play with {others} players.")
    return remarks


def check_studies(names: Sequence[str]) -> None:
    paths = find_studies(names)
    for path, record in zip(paths, read_studies(paths, None, {}, Path()).values(), strict=True):
        remarks = _remarks(record)
        click.echo(
            f"{path}: OK. {record.game.title}; variants: {len(record.variants)}, "
            f"cells: {len(record.cells)}, games: {record.games:,}."
        )
        for remark in remarks:
            click.echo(f"  {remark}")
