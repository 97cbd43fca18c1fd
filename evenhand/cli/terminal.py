"""Writing to the terminal. Users' text is never read as markup."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import IO

from rich.console import Console
from rich.table import Table

PIPED_WIDTH = 160


def console(stderr: bool = False, file: IO[str] | None = None) -> Console:
    return Console(stderr=stderr, file=file, markup=False, highlight=False, emoji=False)


def print_table(title: str, headings: Sequence[str], rows: Iterable[Sequence[str]]) -> None:
    table = Table(box=None, pad_edge=False, header_style="dim")
    for place, heading in enumerate(headings):
        table.add_column(heading, overflow="fold", no_wrap=place == 0 and 2 < len(headings) < 5)
    for row in rows:
        table.add_row(*row)
    out = console()
    if not out.is_terminal:
        out.width = PIPED_WIDTH
    if title:
        out.print(title, style="bold")
    out.print(table)
    out.print()
