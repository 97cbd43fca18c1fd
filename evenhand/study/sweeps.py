"""Finds what a study's variants differ in: ladders of one setting, and grids of two."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property
from itertools import combinations
from typing import Any

from evenhand.engine.switches import show
from evenhand.record import Record
from evenhand.study.outline import Plot
from evenhand.study.varying import Slot, leaves, slot_name
from evenhand.tables.differences import changed_cells
from evenhand.util.lists import grouped
from evenhand.words import listed, spoken

FEWEST_RUNGS = 3


@dataclass(frozen=True)
class Setting:
    """A switch, or with a `table` and a `row`, the column of a cell."""

    name: str
    table: str = ""
    row: str = ""
    slot: Slot = ()
    """For one seat's value, or one player count's."""

    def __str__(self) -> str:
        return slot_name(f"{self.row} {spoken(self.name)}".strip(), self.slot)


# Whatever else may set a variant apart: its code, and rows that are added or dropped.
THE_REST = Setting("")


@dataclass(frozen=True)
class Ladder:
    """Variants that differ only in one number."""

    setting: Setting
    levels: dict[str, float]
    """Each variant's value, from the lowest."""
    rest: str
    """What sets it apart from other ladders, if there are any."""

    def plot(self, metric: str) -> Plot:
        return Plot(
            metric=[metric], variants=[*self.levels], levels=self.levels, across=str(self.setting),
            within=self.rest,
        )  # fmt: skip


@dataclass(frozen=True)
class Grid:
    across: Setting
    down: Setting
    places: dict[str, tuple[str, str]]
    """Each variant's row and column."""

    def plot(self, metric: str) -> Plot:
        return Plot(
            metric=[metric], variants=list(self.places), grid=self.places,
            across=str(self.across), down=str(self.down),
        )  # fmt: skip


def _narrowed(switch: str, values: dict[str, object]) -> tuple[Setting, dict[str, object]]:
    """If the variants differ in just one number inside the switch, that number is the setting."""
    found = {name: leaves(value) for name, value in values.items()}
    first, *others = found.values()
    if all(other.keys() == first.keys() for other in others):
        apart = [slot for slot in first if any(other[slot] != first[slot] for other in others)]
        if len(apart) == 1 and all(type(x) is int for x in first.values()):
            setting = Setting(switch, slot=apart[0])
            return setting, {name: own[apart[0]] for name, own in found.items()}
    return Setting(switch), values


class Sweeps:
    def __init__(self, record: Record) -> None:
        rules = {variant.name: variant.rules for variant in record.variants}
        names, played = list(rules), {cell.variant: cell.rules for cell in record.cells}
        baseline = record.components(names[0])
        self.values: dict[str, dict[Setting, Any]] = {name: {} for name in names}
        for switch in dict.fromkeys(switch for own in rules.values() for switch in own):
            varying = {n: own for n, own in rules.items() if isinstance(own.get(switch), dict)}
            given = {name: own.get(switch) for name, own in (played | varying).items()}
            setting, values = _narrowed(switch, dict(given))
            for name in names:
                self.values[name][setting] = values[name]
        for name in names:
            tables = record.components(name)
            for table in (t for t in tables if tables[t] != baseline.get(t, tables[t])):
                changes = changed_cells(baseline[table], tables[table])
                for (row, column), (was, now) in changes.items():
                    for own in self.values.values():
                        own.setdefault(Setting(column, table, row), was)
                    self.values[name][Setting(column, table, row)] = now
            rows = [[row.get("name") for row in table] for table in tables.values()]
            self.values[name][THE_REST] = repr((record.game_of(name).code, rows))
        first = self.values[names[0]]
        self.settings = [
            one for one in first if any(own[one] != first[one] for own in self.values.values())
        ]
        self.major, self.record = record.major_variants, record

    def differences(self, variant: str, other: str) -> list[Setting]:
        """A switch that neither sets may still differ, by following one that they do set."""
        given = {"", *self.record.variant(variant).rules, *self.record.variant(other).rules}
        own, others = self.values[variant], self.values[other]
        return [s for s in self.settings if own[s] != others[s] and (s.table or s.name in given)]

    def _alike_but_for(self, *settings: Setting) -> list[list[str]]:
        rest = [one for one in self.settings if one not in settings]
        return [*grouped(self.major, lambda n: repr([self.values[n][x] for x in rest])).values()]

    @cached_property
    def ladders(self) -> list[Ladder]:
        """The longest first."""
        found = []
        for setting in self.settings:
            own = []
            for names in self._alike_but_for(setting):
                values = {name: self.values[name][setting] for name in reversed(names)}
                by_level = {x: name for name, x in values.items() if type(x) in (int, float)}
                if len(by_level) >= FEWEST_RUNGS:
                    own.append({by_level[x]: x for x in sorted(by_level)})
            firsts = [next(iter(levels)) for levels in own]
            apart = dict.fromkeys(
                s for name in firsts for s in self.differences(name, firsts[0]) if s != setting
            )
            for levels, first in zip(own, firsts, strict=True):
                rest = (f"the {one} at ‘{spoken(show(self.values[first][one]))}’" for one in apart)
                like = f"the rest as in ‘{spoken(first)}’"
                within = f"with {like if THE_REST in apart else listed(rest)}" * bool(apart)
                low, *_, high = (self.record.variant(name).label for name in levels)
                by_label = f"from {low} to {high}" * bool(apart and low and high)
                found.append(Ladder(setting, levels, by_label or within))
        return sorted(found, key=lambda ladder: -len(ladder.levels))

    @cached_property
    def grid(self) -> Grid | None:
        """The largest set of variants that has every pairing of two settings' values."""
        found = []
        # A grid has more variants than settings, so a study of many edits is not searched.
        settings = [one for one in self.settings if one != THE_REST]
        for pair in combinations(settings if len(settings) < min(len(self.major), 12) else [], 2):
            for names in self._alike_but_for(*pair):
                values = {one: {n: show(self.values[n][one]) for n in names} for one in pair}
                sizes = {one: len(set(own.values())) for one, own in values.items()}
                down, across = sorted(pair, key=sizes.__getitem__)
                if sizes[down] > 1 and sizes[down] * sizes[across] == len(names):
                    places = {name: (values[down][name], values[across][name]) for name in names}
                    found.append(Grid(across, down, places))
        return max(found, key=lambda grid: len(grid.places), default=None)

    @property
    def shape(self) -> Grid | Ladder | None:
        """What the study's figures are best drawn against."""
        return self.grid or next(iter(self.ladders), None)
