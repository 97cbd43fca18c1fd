"""Reads a study's `variants` and `sweep`, with all that each changes, into a list of variants."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import asdict, dataclass, field, replace
from functools import partial
from itertools import product
from math import prod
from pathlib import Path
from typing import TypeVar

from evenhand.engine.components import Cell, Row, Table
from evenhand.engine.switches import Value, show
from evenhand.errors import InputError, Problems, quoted, unknown
from evenhand.games import LoadedGame
from evenhand.lab import CONFIG
from evenhand.positions.scenario import START
from evenhand.study import varying
from evenhand.study.edits import (
    Edit,
    cell_edit,
    edited,
    named_cells,
    named_rows,
    new_rows,
    read_edits,
)
from evenhand.study.examples import as_yaml, read_start
from evenhand.study.kinds import Given
from evenhand.study.sizes import Size, read_size
from evenhand.study.sources import read_source, receipt
from evenhand.tables.components import read_table
from evenhand.tables.document import Entry
from evenhand.tables.sheets import Source
from evenhand.words import spoken

T = TypeVar("T")

BASELINE = "baseline"
MOST_VARIANTS = 500


@dataclass(frozen=True)
class Draft:
    """A variant as the study gives it, before it is tried at any player count."""

    name: str
    entry: Entry
    game: LoadedGame
    rules: dict[str, Value] = field(default_factory=dict)
    tables: dict[str, list[Row]] = field(default_factory=dict)
    added: tuple[Row, ...] = ()
    edits: tuple[Edit, ...] = ()
    """The study's, then the variant's, then the sweep's. They are made last, in that order."""
    size: Size = field(default_factory=Size)
    entries: dict[str, Entry] = field(default_factory=dict)
    """Where the study gives each of the rules."""
    label: str = ""
    like: str = ""
    start: Entry | None = None


class VariantReader:
    def __init__(self, folder: Path, problems: Problems) -> None:
        self.folder = folder
        self.problems = problems
        self.files: dict[tuple[str, str], list[Row]] = {}
        self.readings: list[str] = []

    def read(self, study: Given, game_of: Callable[[Given], LoadedGame]) -> list[Draft]:
        """The study's own changes come first in each variant, whichever game that plays."""
        drafts = []
        for name, given in (pair for pair in study["variants"].items() if not pair[1]["like"]):
            with self.problems.at():
                game = game_of(given if "game" in given else study)
                size = read_size(game, given, self.problems)
                draft = Draft(name, given.entry, game, size=size, label=given["label"])
                drafts.append(self.changed(self.changed(draft, study), given))
        drafts = drafts or [self.changed(Draft("", study.entry, game_of(study)), study)]
        for name, entry in study["sweep"].items():
            with self.problems.at():
                is_table = isinstance(entry.value, dict) and not (
                    varying.varies(entry) or varying.is_range(entry)
                )
                sweep = self.cells_swept if is_table else self.swept
                drafts = sweep(drafts, name, entry)
        drafts = [replace(draft, name=draft.name or BASELINE) for draft in drafts]
        for name, given in (pair for pair in study["variants"].items() if pair[1]["like"]):
            with self.problems.at():
                drafts.append(self.derived(drafts, name, given))
        labels = [draft.label for draft in drafts]
        for draft in (one for one in drafts if one.label and labels.count(one.label) > 1):
            raise draft.entry.error(
                f"two variants have the label {quoted(draft.label)}. Change one."
            )
        if len(drafts) > MOST_VARIANTS:
            raise study.entry.error(f"there are over {MOST_VARIANTS} variants. Split the study.")
        return [self.finished(draft) for draft in drafts]

    def derived(self, drafts: list[Draft], name: str, given: Given) -> Draft:
        """A variant that is `like` another. No sweep multiplies it."""
        others, like = {draft.name: draft for draft in drafts}, given["like"]
        if like not in others:
            raise given.at["like"].error(str(unknown("variant", like, others)))
        if name in others:
            raise given.entry.error(f"there is a variant {quoted(name)} already. Rename this one.")
        if "game" in given:
            raise given.at["game"].error("a variant that is like another has its game. Remove one.")
        first = others[like]
        own = asdict(read_size(first.game, given, self.problems))
        size = replace(first.size, **{key: x for key, x in own.items() if x is not None})
        draft = replace(first, name=name, entry=given.entry, size=size, label=given["label"])
        return self.changed(replace(draft, like=like), given)

    def finished(self, draft: Draft) -> Draft:
        """The game's own tables are read only where the study names no other."""
        tables = {}
        for table in draft.game.tables:
            with self.problems.at():
                rows = draft.tables.get(table.name)
                rows = self.usual(draft.game, table) if rows is None else rows
                if (
                    added := [row for row in draft.added if row.table.name == table.name]
                    if rows
                    else []
                ):
                    table.check_together(rows := rows + added, added[-1].place, self.problems)
                edits = [edit for edit in draft.edits if edit.table == table.name]
                tables[table.name] = edited(rows, edits if rows else [], self.problems)
        return replace(draft, tables=tables)

    def changed(self, draft: Draft, given: Given) -> Draft:
        rules, tables, edits = dict(draft.rules), dict(draft.tables), list(draft.edits)
        for name, entry in given["rules"].items():
            with self.problems.at():
                rules[name] = varying.layered(
                    rules.get(name), _switch_value(draft.game, name, entry)
                )
        for name, source in given["components"].items():
            tables[name] = []  # If the file cannot be read, its edits cannot be judged.
            with self.problems.at():
                with source.entry.blamed():
                    table = draft.game.table(name)
                tables[name] = self.rows(
                    table, read_source(source, f"the {name} table", self.folder)
                )
        for name, entry in given["edit"].items():
            with self.problems.at():
                edits += read_edits(draft.game, name, entry, self.problems)
        added = list(draft.added)
        for name, entry in given["add"].items():
            with self.problems.at():
                added += new_rows(draft.game, name, entry, self.problems)
        start, entries = draft.start, draft.entries | dict(given["rules"])
        if "start" in given:
            with self.problems.at():
                start, entries[START] = (
                    read_start(given["start"], draft.game, self.folder),
                    given["start"],
                )
                rules[START] = as_yaml(start.as_typed())
                if not start.value:
                    del rules[START]
        return replace(
            draft, rules=rules, tables=tables, added=tuple(added), edits=tuple(edits),
            entries=entries, start=start,
        )  # fmt: skip

    def usual(self, game: LoadedGame, table: Table) -> list[Row]:
        path = game.usual_table(table.name)
        if not path.exists():
            raise InputError(
                f"has no {table.name}.csv beside it or in components/. Put one there, or name "
                f"another in the study, as in components: {{{table.name}: my.xlsx}}.",
                at=game.sources.path,
            )
        return self.rows(table, Source(path))

    def rows(self, table: Table, source: Source) -> list[Row]:
        if (key := (repr(table), repr(source))) not in self.files:
            self.files[key] = []  # Its problems are told once.
            self.files[key], summary = read_table(table, source)
            if not source.path.is_relative_to(CONFIG / "components"):
                self.readings.append(receipt(source.path, self.folder, summary))
        return self.files[key]

    def swept(self, drafts: list[Draft], name: str, entry: Entry) -> list[Draft]:
        """Each draft once for each value of one switch."""
        game = drafts[0].game
        with entry.blamed():
            is_list = isinstance(game.switch(name).default, list)
        tried = {
            slot: _sweep_items(drafts, name, own)
            for slot, own in varying.slots(entry)
            if not (slot and is_list and _is_one_list(own))
        }
        _check_size(drafts, prod(map(len, tried.values())), entry)
        items = [
            varying.filled(entry, dict(zip(tried, x, strict=True)))
            for x in product(*tried.values())
        ]
        values = [_switch_value(game, name, item) for item in items]
        return [
            replace(
                draft,
                rules=draft.rules | {name: varying.layered(draft.rules.get(name), value)},
                entries=draft.entries | {name: entry},
            )
            for draft, value in _crossed(drafts, name, entry, values, lambda d: d.rules.get(name))
        ]

    def cells_swept(self, drafts: list[Draft], name: str, entry: Entry) -> list[Draft]:
        """Each draft once for each value of each cell named in one table."""
        for table, row, change in named_rows(drafts[0].game, name, entry):
            for column, cell in named_cells(table, row, change, self.problems).items():
                label = f"{row} {column}"
                items = _sweep_items(drafts, label, cell)
                edits = [cell_edit(table, row, column, item) for item in items]
                values = [edit.value for edit in edits]
                drafts = [
                    replace(draft, edits=(*draft.edits, edits[values.index(value)]))
                    for draft, value in _crossed(
                        drafts, label, cell, values, partial(_edited_to, edits[0])
                    )
                ]
        return drafts


def _switch_value(game: LoadedGame, name: str, entry: Entry) -> Value:
    with entry.blamed():
        switch = game.switch(name)
    with entry.blamed(name):
        return game.checked(name, entry.as_typed() if switch.choices else entry.plain())


def _edited_to(like: Edit, draft: Draft) -> Cell | None:
    return next((edit.value for edit in reversed(draft.edits) if edit.cell == like.cell), None)


def _sweep_items(drafts: list[Draft], name: str, entry: Entry) -> list[Entry]:
    is_range = varying.is_range(entry)
    items = varying.values_of(entry) if is_range else entry.entries(f"the sweep of {name}")
    _check_size(drafts, len(items), entry)
    return items


def _check_size(drafts: list[Draft], values: int, entry: Entry) -> None:
    if len(drafts) * values > MOST_VARIANTS:
        raise entry.error(f"the sweep makes over {MOST_VARIANTS} variants. Sweep fewer values.")


def _is_one_list(entry: Entry) -> bool:
    return isinstance(entry.value, list) and all(isinstance(x.value, str) for x in entry.value)


def _crossed(
    drafts: list[Draft],
    name: str,
    entry: Entry,
    values: list[T],
    set_by: Callable[[Draft], object],
) -> Iterator[tuple[Draft, T]]:
    """Each draft with each value, and named for it. `set_by` gives a draft's own value, if any."""
    labels = [f"{name}={' / '.join(show(value).splitlines())}" for value in values]
    for label in labels:
        if labels.count(label) > 1:
            raise entry.error(f"the sweep gives {label} twice. Remove one.")
    drafts_differ = len({repr(set_by(draft)) for draft in drafts}) > 1
    for draft in drafts:
        if drafts_differ and set_by(draft) is not None:
            raise entry.error(
                f"the sweep would undo the variant {quoted(draft.name)}, which sets {name} "
                "too. Set it in one place."
            )
        for label, value in zip(labels, values, strict=True):
            named = f"{draft.name}, {label}" if draft.name else label
            called = draft.label and f"{draft.label}, {spoken(label)}"
            yield replace(draft, name=named, entry=entry, label=called), value
