"""`evenhand check`"""

from __future__ import annotations

from collections.abc import Sequence

import click

from evenhand.study.search import find_studies
from evenhand.workflow.planning import read_studies


def check_studies(names: Sequence[str]) -> None:
    paths = find_studies(names)
    for path, record in zip(paths, read_studies(paths, None, {}).values(), strict=True):
        click.echo(
            f"{path}: OK. {record.game.title}; variants: {len(record.variants)}, "
            f"cells: {len(record.cells)}, games: {record.games:,}."
        )
        counts = {cell.players for cell in record.cells}
        for lineup in dict.fromkeys(cell.lineup for cell in record.cells):
            if missed := counts - {cell.players for cell in record.cells if cell.lineup == lineup}:
                fewer = " or ".join(map(str, sorted(missed)))
                click.echo(
                    f"  The line-up '{lineup}' is too long for {fewer} players, and sits out."
                )
