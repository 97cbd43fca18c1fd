"""Reads a study's `rules`, `components`, `variants` and `sweep` into a list of variants."""

from __future__ import annotations

from dataclasses import dataclass, field, replace
from pathlib import Path

from evenhand.sim.core.box import Box
from evenhand.sim.core.errors import Problems, quoted, suggestion
from evenhand.sim.core.switches import Value, show
from evenhand.sim.core.tables import Row
from evenhand.study.document import Entry

VARIANT_KEYS = ("rules", "components")
BASELINE = "baseline"
MOST_VARIANTS = 500


@dataclass(frozen=True)
class Draft:
    """A variant as the study gives it, before it is tried at any player count."""

    name: str
    entry: Entry
    rules: dict[str, Value] = field(default_factory=dict)
    tables: dict[str, list[Row]] = field(default_factory=dict)


class VariantReader:
    def __init__(self, box: Box, folder: Path, problems: Problems) -> None:
        self.box = box
        self.folder = folder
        self.problems = problems
        self.files: dict[tuple[str, Path], list[Row]] = {}

    def read(self, study: Entry, keys: dict[str, Entry]) -> list[Draft]:
        shipped = {
            table.name: table.read(self.box.shipped_table(table.name)) for table in self.box.tables
        }
        common = self.changed(Draft("", study, tables=shipped), keys)
        drafts = []
        with self.problems.at():
            given = keys.get("variants", Entry(None, study.place))
            for name, entry in given.mapping("variants", "'mine: {rules: {...}}'").items():
                with self.problems.at():
                    own = entry.keyed(f"the variant {quoted(name)}", VARIANT_KEYS, self.problems)
                    drafts.append(self.changed(replace(common, name=name, entry=entry), own))
        drafts = drafts or [common]
        if "sweep" in keys:
            with self.problems.at():
                for name, entry in keys["sweep"].mapping("sweep", "{switch: [1, 2]}").items():
                    drafts = self.swept(drafts, name, entry)
        if len(drafts) > MOST_VARIANTS:
            raise study.error(f"there are over {MOST_VARIANTS} variants. Split the study.")
        return [replace(draft, name=draft.name or BASELINE) for draft in drafts]

    def changed(self, draft: Draft, keys: dict[str, Entry]) -> Draft:
        rules, tables = dict(draft.rules), dict(draft.tables)
        for name, entry in self.pairs(keys, "rules", "{switch: value}").items():
            with self.problems.at():
                rules[name] = self.switch_value(name, entry)
        for name, entry in self.pairs(keys, "components", "{table: file.csv}").items():
            with self.problems.at():
                tables[name] = self.table_rows(name, entry)
        return replace(draft, rules=rules, tables=tables)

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
        path = nearby_file(self.folder, entry, f"the {name} table")
        if (name, path) not in self.files:
            self.files[name, path] = table.read(path)
        return self.files[name, path]

    def swept(self, drafts: list[Draft], name: str, entry: Entry) -> list[Draft]:
        """Each draft once for each value of one switch."""
        items = entry.entries(f"the sweep of {name}")
        if len(drafts) * len(items) > MOST_VARIANTS:
            raise entry.error(f"the sweep makes over {MOST_VARIANTS} variants. Sweep fewer values.")
        values: dict[str, Value] = {}
        for item in items:
            value = self.switch_value(name, item)
            if (label := f"{name}={show(value)}") in values:
                raise item.error(f"the sweep gives {label} twice. Remove one.")
            values[label] = value
        for draft in drafts:
            if name in draft.rules and len({show(other.rules.get(name)) for other in drafts}) > 1:
                raise entry.error(
                    f"the sweep would undo the variant {quoted(draft.name)}, which sets {name} "
                    "too. Set it in one place."
                )
        return [
            replace(
                draft,
                name=f"{draft.name}, {label}" if draft.name else label,
                entry=entry,
                rules=draft.rules | {name: value},
            )
            for draft in drafts
            for label, value in values.items()
        ]


def nearby_file(folder: Path, entry: Entry, what: str) -> Path:
    """The file that an entry names, relative to the study."""
    typed = entry.text(f"the path of {what}")
    path = folder / Path(typed.replace("\\", "/")).expanduser()
    try:
        if path.is_file():
            return path
        others = [file.name for file in path.parent.glob("*") if file.suffix == path.suffix]
    except (OSError, ValueError):
        others = []
    hint = suggestion(path.name, others) if others else "Paths start from the study's folder."
    raise entry.error(f"there is no file {quoted(typed)} for {what}. {hint}")
