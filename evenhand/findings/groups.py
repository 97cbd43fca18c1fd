"""The groups of games that a metric is measured on, and the pairs of groups that it compares."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple, cast

from evenhand.database.definitions import Metric
from evenhand.engine.switches import Value
from evenhand.record import Cell, Record


class Group(NamedTuple):
    """A cell, or several pooled. What is pooled is None."""

    variant: str
    players: int | None
    lineup: str | None


class Pair(NamedTuple):
    """A comparison. `suffix` ends its metric's name, and `against` names what is subtracted."""

    suffix: str
    against: str
    group: int
    other_group: int
    other_series: str | None = None
    """None compares each series with the same one."""


def applies(metric: Metric, record: Record, cell: Cell) -> bool:
    facts = {
        "cooperative" if record.game.cooperative else "competitive",
        "mixed lineups" if len(set(cell.bots)) > 1 else "equal lineups",
    }
    return facts.issuperset(metric.only)


class Grouping:
    def __init__(self, metric: Metric, record: Record) -> None:
        self.metric = metric
        self.record = record
        self.cells: dict[Group, list[Cell]] = {}
        for cell in record.cells:
            if applies(metric, record, cell):
                players = None if "players" in metric.pool else cell.players
                lineup = None if "lineups" in metric.pool else cell.lineup
                self.cells.setdefault(Group(cell.variant, players, lineup), []).append(cell)
        self.groups = list(self.cells)
        self.pairs = [pair for way in metric.compare for pair in self._pairs(way)]

    def _pairs(self, way: str) -> Iterator[Pair]:
        kind, _, name = way.partition(" ")
        numbers = {group: number for number, group in enumerate(self.groups)}
        for group, number in numbers.items():
            if kind == "subject":
                yield Pair("contrast", name, number, number, name)
            elif kind == "baseline":
                rivals = {self.record.rival(group.variant): "vs_rival"}
                for rival, suffix in (
                    rivals | {self.record.variants[0].name: "vs_baseline"}
                ).items():
                    if (other := group._replace(variant=rival)) != group and other in numbers:
                        yield Pair(suffix, rival, number, numbers[other])
            elif kind == "players":
                fewer = [
                    g for g in self.groups[:number] if g._replace(players=group.players) == group
                ]
                if fewer:
                    against = f"{fewer[-1].players} player{'s' * (fewer[-1].players != 1)}"
                    yield Pair("by_players", against, number, numbers[fewer[-1]])
            elif (below := self._next_below(group, name)) is not None:
                yield Pair(f"by_{name}", below.variant, number, numbers[below])

    def _apart_from(self, switch: str) -> dict[str, object]:
        """All that each variant sets, but for one switch."""
        return {
            variant.name: ({k: v for k, v in variant.rules.items() if k != switch}, variant.tables)
            for variant in self.record.variants
        }

    def _next_below(self, group: Group, switch: str) -> Group | None:
        """The group that differs only in having the switch's next lower, or earlier, value."""

        def value(other: Group) -> Value:
            return self.cells[other][0].rules.get(switch, "")

        rest = self._apart_from(switch)
        alike = [
            other
            for other in self.groups
            if other[1:] == group[1:] and rest[other.variant] == rest[group.variant]
        ]
        if all(isinstance(value(other), int) for other in alike):
            alike.sort(key=lambda other: cast(int, value(other)))
        earlier = [other for other in alike[: alike.index(group)] if value(other) != value(group)]
        return earlier[-1] if earlier else None
