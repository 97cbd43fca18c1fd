"""Writes a game that a person calls wrong into the game's file of examples."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from itertools import count
from pathlib import Path
from typing import Any

from evenhand.engine.log import NO_SEAT
from evenhand.engine.seats import ordinal
from evenhand.errors import InputError
from evenhand.hashing import fingerprint
from evenhand.lab import EXAMPLES
from evenhand.positions.arranging import TURN
from evenhand.positions.expecting import NOBODY, WINNER
from evenhand.positions.names import TABLE
from evenhand.positions.scenario import START, stored_start
from evenhand.study.examples import as_yaml, read_examples
from evenhand.tables.differences import TableRows
from evenhand.tables.document import LARGEST_STUDY, parse_document
from evenhand.tables.text import read_text
from evenhand.util.spreadsheets import csv_for_excel
from evenhand.workflow.seating import Seating

TABLES = "example_tables"
WRONG = "Correct what is wrong under expect, and then delete this line."


def _keep_table(name: str, rows: TableRows, folder: Path) -> str:
    """An example keeps the components that it was played with, however they are edited later."""
    path = f"{TABLES}/{name}-{fingerprint(rows)[:8]}.csv"
    columns = list(rows[0])
    grid: list[Sequence[object]] = [columns, *([row[name] for name in columns] for row in rows)]
    (folder / TABLES).mkdir(exist_ok=True)
    (folder / path).write_bytes(csv_for_excel(grid))
    return path


def _standing(state: Any) -> Iterator[tuple[str, object]]:
    seats = range(state.players)
    for ledger, name in enumerate(state.ruleset.words.ledgers):
        totals = {ordinal(seat + 1): state.total(seat, ledger) for seat in seats}
        shared = state.total(NO_SEAT, ledger)
        yield name, totals | ({TABLE: shared} if shared else {})
    if state.over:
        yield WINNER, [ordinal(seat + 1) for seat in seats if state.wins()[seat]] or NOBODY
    else:
        yield TURN, ordinal(state.seat + 1)


def _lines(
    seating: Seating, seed: int, moves: Sequence[tuple[int, str]], state: Any, folder: Path
) -> Iterator[str]:
    cell, usual = seating.cell, seating.loaded.resolve_rules({}, seating.cell.players)
    rules = {name: x for name, x in cell.rules.items() if name != START and x != usual.get(name)}
    start: Any = stored_start(str(cell.rules[START])).as_typed() if START in cell.rules else {}
    if "deal" in start:
        raise InputError("A game that starts from another example's deal cannot become an example.")
    tables = seating.record.components(cell.variant).items()
    head = {
        "wrong": WRONG, "players": cell.players, "deal": seed, "rules": rules,
        "components": {name: _keep_table(name, rows, folder) for name, rows in tables if rows},
        "position": start.get("position"),
    }  # fmt: skip
    yield from (f"{key}: {as_yaml(x)}" for key, x in head.items() if x not in (None, {}))
    steps = [
        *map(as_yaml, start.get("moves", ())),
        *(f"{ordinal(n + 1)}: {as_yaml(x)}" for n, x in moves),
    ]
    yield from ["moves:"] * bool(steps)
    yield from (f"  - {step}" for step in steps)
    yield "expect:"
    yield from (f"  {as_yaml(name)}: {as_yaml(value)}" for name, value in _standing(state))


def _with_example(text: str, name: str, lines: Sequence[str]) -> str:
    """It goes first among the examples, and is indented as they are."""
    found = re.search(
        r"^examples: *(?:\{ *\})? *(#.*)?$\n?(?=(?:\s*#.*\n|\s*\n)*( *))", text, re.MULTILINE
    )
    if not found:
        return _with_example(f"{text.rstrip()}\n\nexamples:\n".lstrip(), name, lines)
    indent = found[2] or "  "
    block = "".join([f"{indent}{name}:\n", *(f"{indent}  {line}\n" for line in lines)])
    heading = f"examples: {found[1] or ''}".strip()
    return f"{text[: found.start()]}{heading}\n{block}\n{text[found.end() :]}"


def write_example(
    seating: Seating, game: Path, study: Path, number: int, seed: int,
    moves: Sequence[tuple[int, str]], state: Any,
) -> str:  # fmt: skip
    """`game` is the file or folder of its rules as they are now. Says where the example went."""
    file = study.parent / f"{game.stem}.{EXAMPLES}"
    try:
        text = read_text(file).text if file.exists() else ""
        taken = read_examples(file)["examples"] if file.exists() else {}
        title = f"Game {number} after move {len(moves)}"
        name = next(x for n in count(1) if (x := f"{title} ({n})" if n > 1 else title) not in taken)
        text = _with_example(text, name, list(_lines(seating, seed, moves, state, file.parent)))
        parse_document(text, str(file))
        if len(text.encode()) > LARGEST_STUDY:
            raise InputError("has no room for another game. Delete an example.", at=file)
        (draft := file.with_name(f".{file.name}")).write_text(text, "utf-8")
        draft.replace(file)
    except OSError as error:
        raise InputError(f"could not be written ({error.strerror}).", at=file) from None
    return f"The game so far is now the example '{name}' in {file}. Correct its 'expect' there."
