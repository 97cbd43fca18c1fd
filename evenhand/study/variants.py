"""Reads a study's `rules`, `components`, `edit`, `variants` and `sweep` into a list of variants."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path
from typing import TypeVar

from evenhand.engine.components import Cell, Row, Table
from evenhand.engine.manifest import Box
from evenhand.engine.switches import Value, show
from evenhand.errors import InputError, Problems, quoted
from evenhand.study.document import Entry
from evenhand.study.edits import Edit, cell_edit, edited, named_cells, named_rows, read_edits
from evenhand.study.sizes import SIZE_KEYS, Size, read_size
from evenhand.study.sources import read_source, receipt
from evenhand.tables.components import read_table
from evenhand.tables.sheets import Source

T = TypeVar("T")

VARIANT_KEYS = ("rules", "components", "edit")
BASELINE = "baseline"
MOST_VARIANTS = 500


@dataclass(frozen=True)
class Draft:
    """A variant as the study gives it, before it is tried at any player count."""

    name: str
    entry: Entry
    rules: dict[str, Value] = field(default_factory=dict)
    tables: dict[str, list[Row]] = field(default_factory=dict)
    edits: tuple[Edit, ...] = ()
    """The study's, then the variant's, then the sweep's. They are made last, in that order."""
    size: Size = field(default_factory=Size)


class VariantReader:
    def __init__(self, box: Box, folder: Path, problems: Problems) -> None:
        self.box = box
        self.folder = folder
        self.problems = problems
        self.files: dict[tuple[str, str], list[Row]] = {}
        self.readings: list[str] = []

    def read(self, study: Entry, keys: dict[str, Entry]) -> list[Draft]:
        common = self.changed(Draft("", study), keys)
        drafts = []
        with self.problems.at():
            given = keys.get("variants", Entry(None, study.place))
            for name, entry in given.mapping("variants", "'mine: {rules: {...}}'").items():
                with self.problems.at():
                    allowed = (*VARIANT_KEYS, *SIZE_KEYS)
                    own = entry.keyed(f"the variant {quoted(name)}", allowed, self.problems)
                    size = read_size(self.box, own, self.problems)
                    named = replace(common, name=name, entry=entry, size=size)
                    drafts.append(self.changed(named, own))
        drafts = drafts or [common]
        if "sweep" in keys:
            with self.problems.at():
                for name, entry in keys["sweep"].mapping("sweep", "{switch: [1, 2]}").items():
                    with self.problems.at():
                        sweep = self.cells_swept if isinstance(entry.value, dict) else self.swept
                        drafts = sweep(drafts, name, entry)
        if len(drafts) > MOST_VARIANTS:
            raise study.error(f"there are over {MOST_VARIANTS} variants. Split the study.")
        return [self.finished(draft) for draft in drafts]

    def finished(self, draft: Draft) -> Draft:
        """The game's own tables are read only where the study names no other."""
        tables = {}
        for table in self.box.tables:
            with self.problems.at():
                rows = draft.tables[table.name] if table.name in draft.tables else self.usual(table)
                edits = [edit for edit in draft.edits if edit.table == table.name]
                tables[table.name] = edited(rows, edits if rows else [], self.problems)
        return replace(draft, name=draft.name or BASELINE, tables=tables)

    def changed(self, draft: Draft, keys: dict[str, Entry]) -> Draft:
        rules, tables = dict(draft.rules), dict(draft.tables)
        for name, entry in self.pairs(keys, "rules", "{switch: value}").items():
            with self.problems.at():
                rules[name] = self.switch_value(name, entry)
        for name, entry in self.pairs(keys, "components", "{table: file.csv}").items():
            tables[name] = []  # If the file cannot be read, its edits cannot be judged.
            with self.problems.at():
                tables[name] = self.table_rows(name, entry)
        edits = list(draft.edits)
        for name, entry in self.pairs(keys, "edit", "{table: {Some Card: {cost: 3}}}").items():
            with self.problems.at():
                edits += read_edits(self.box, name, entry, self.problems)
        return replace(draft, rules=rules, tables=tables, edits=tuple(edits))

    def pairs(self, keys: dict[str, Entry], key: str, example: str) -> dict[str, Entry]:
        with self.problems.at():
            return keys[key].mapping(key, example) if key in keys else {}
        return {}

    def switch_value(self, name: str, entry: Entry) -> Value:
        with entry.blamed():
            switch = self.box.switch(name)
        with entry.blamed(name):
            return switch.check(entry.value if switch.choices else entry.plain())

    def table_rows(self, name: str, entry: Entry) -> list[Row]:
        with entry.blamed():
            table = self.box.table(name)
        return self.rows(table, read_source(entry, f"the {name} table", self.folder, self.problems))

    def usual(self, table: Table) -> list[Row]:
        path = self.box.shipped_table(table.name)
        if not path.exists():
            raise InputError(
                f"{self.box.plugin}: has no {table.name}.csv beside it or in components/. Put one "
                f"there, or name another in the study, as in components: {{{table.name}: my.xlsx}}."
            )
        return self.rows(table, Source(path), is_shipped=not self.box.plugin)

    def rows(self, table: Table, source: Source, is_shipped: bool = False) -> list[Row]:
        if (key := (table.name, repr(source))) not in self.files:
            self.files[key] = []  # Its problems are told once.
            self.files[key], summary = read_table(table, source)
            self.readings += [] if is_shipped else [receipt(source.path, self.folder, summary)]
        return self.files[key]

    def swept(self, drafts: list[Draft], name: str, entry: Entry) -> list[Draft]:
        """Each draft once for each value of one switch."""
        values = [self.switch_value(name, item) for item in _sweep_items(drafts, name, entry)]
        return [
            replace(draft, rules=draft.rules | {name: value})
            for draft, value in _crossed(drafts, name, entry, values, lambda d: d.rules.get(name))
        ]

    def cells_swept(self, drafts: list[Draft], name: str, entry: Entry) -> list[Draft]:
        """Each draft once for each value of each cell named in one table."""
        for table, row, change in named_rows(self.box, name, entry):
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


def _edited_to(like: Edit, draft: Draft) -> Cell | None:
    return next((edit.value for edit in reversed(draft.edits) if edit.cell == like.cell), None)


def _sweep_items(drafts: list[Draft], name: str, entry: Entry) -> list[Entry]:
    items = entry.entries(f"the sweep of {name}")
    if len(drafts) * len(items) > MOST_VARIANTS:
        raise entry.error(f"the sweep makes over {MOST_VARIANTS} variants. Sweep fewer values.")
    return items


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
            yield replace(draft, name=named, entry=entry), value
