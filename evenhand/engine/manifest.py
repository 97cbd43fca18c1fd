"""A game's box: all that the game declares about itself."""

from __future__ import annotations

import json
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from evenhand.engine.bot import Bot
from evenhand.engine.components import Cell, Row, Table
from evenhand.engine.log import Words
from evenhand.engine.state import Game
from evenhand.engine.switches import Switch, Value
from evenhand.errors import InputError, Problems, unknown

CONFIG = Path(__file__).parents[2] / "config"


@dataclass(frozen=True)
class Setup:
    """What a game is made from: a value for every switch, and the rows of every table."""

    players: int
    rules: Mapping[str, Value]
    tables: Mapping[str, Sequence[Row]]

    def flag(self, name: str) -> bool:
        return bool(self.rules[name])

    def word(self, name: str) -> str:
        return str(self.rules[name])

    def number(self, name: str) -> int:
        return self.numbers(name)[0]

    def numbers(self, name: str) -> list[int]:
        value = self.rules[name]
        return list(value) if isinstance(value, list) else [int(value)]

    def rows(self, table: str) -> list[Row]:
        """The table's rows, less those with a count of 0."""
        return [row for row in self.tables[table] if row.copies]

    def error(self, table: str, message: str) -> InputError:
        """A complaint about a whole table, which names its file."""
        return InputError(f"{self.tables[table][0].place.rpartition(', row ')[0]}: {message}")


@dataclass(frozen=True)
class Weight:
    """One number in the judgement of a game's `standard` bot, with its first value and range."""

    name: str
    default: float
    meaning: str
    low: float
    high: float


@dataclass(frozen=True)
class Style:
    """A way to play: the `standard` bot with some weights changed, and noise in points."""

    meaning: str
    weights: Mapping[str, float] = field(default_factory=dict)
    noise: float = 0.0


@dataclass(frozen=True)
class Measured:
    """A kind of component whose worth `impact` measures. Its name is its table's, if it has one."""

    name: str
    actions: Sequence[str] = ()
    """The kinds of action that take or use one, naming it as their item."""
    dealt: str = ""
    """Or else the note that logs the one that a seat, or a team, is dealt at set-up."""
    cost: str = ""
    """The column that its worth is plotted against."""


def _nothing_implied(rules: Mapping[str, Value], players: int) -> Mapping[str, Value]:
    return {}


@dataclass(frozen=True, kw_only=True)
class Box:
    name: str
    title: str
    players: range
    words: Words
    switches: Sequence[Switch]
    tables: Sequence[Table]
    make_game: Callable[[Setup], Game]
    """Raises InputError if the rules and components cannot make a playable game."""
    make_bot: Callable[[Game, dict[str, float], float], Bot]
    """Makes `standard` from a value for every weight, and its noise."""
    weights: Sequence[Weight]
    styles: Mapping[str, Style]
    """`novice`, and the game's archetypes."""
    pace: int
    """Roughly how many games `standard` bots play in a second. It sizes the shards."""
    random_pace: int = 5000
    """The same for bots that do not think."""
    bench_players: int
    """The player count at which the game's speed is measured."""
    standard: str = "Plays as a sensible person would, by rules of thumb."
    """What `standard` does."""
    cooperative: bool = False
    implied: Callable[[Mapping[str, Value], int], Mapping[str, Value]] = _nothing_implied
    """The defaults that follow from other switches, such as a preset, and the player count."""
    rule_sets: Sequence[Mapping[str, Value]] = ({},)
    """The rules across which `standard` is tuned, so that it favours none of them."""
    caveat: str = ""
    """What every report on the game must say about the source of its rules."""
    house_rules: Sequence[str] = ()
    """Our rulings where the rulebook is silent, a sentence each."""
    measured: Sequence[Measured] = ()
    fixed_columns: Mapping[str, Sequence[str]] = field(default_factory=dict)
    """By table, the numbers that say what a row is, not how strong. They are never shaken."""
    plugin: Path | None = None
    """The file of a designer's own game. Its tables and tuned weights lie beside it."""

    def switch(self, name: object) -> Switch:
        for switch in self.switches:
            if switch.name == name:
                return switch
        raise unknown(f"{self.name} switch", name, [switch.name for switch in self.switches])

    def table(self, name: object) -> Table:
        for table in self.tables:
            if table.name == name:
                return table
        raise unknown(f"{self.name} table", name, [table.name for table in self.tables])

    def check_players(self, players: int) -> None:
        if players not in self.players:
            raise InputError(
                f"{self.title} is not for {players} players. "
                f"Write a number from {self.players[0]} to {self.players[-1]}."
            )

    def resolve_rules(self, given: Mapping[str, object], players: int) -> dict[str, Value]:
        """A value for every switch: the one given, or else the one implied, or else the default."""
        problems = Problems()
        chosen: dict[str, Value] = {}
        for name, value in given.items():
            with problems.at(name):
                chosen[name] = self.switch(name).check(value)
        problems.raise_any()
        defaults = {switch.name: switch.default for switch in self.switches}
        return {**defaults, **self.implied(defaults | chosen, players), **chosen}

    @property
    def tuned_weights_file(self) -> Path:
        if self.plugin:
            return self.plugin.with_suffix(".weights.json")
        return CONFIG / "weights" / f"{self.name}.json"

    def standard_weights(self) -> dict[str, float]:
        """The weights found by self-play, or else their starting values."""
        file = self.tuned_weights_file
        tuned = json.loads(file.read_text("utf-8")) if self.weights and file.exists() else {}
        return {weight.name: tuned.get(weight.name, weight.default) for weight in self.weights}

    def shipped_table(self, name: str) -> Path:
        """The table that the game uses unless a study names another."""
        if self.plugin is None:
            return CONFIG / "components" / self.name / f"{name}.csv"
        beside = self.plugin.with_name(f"{name}.csv")
        return beside if beside.exists() else self.plugin.parent / "components" / f"{name}.csv"

    def restore(
        self,
        players: int,
        rules: Mapping[str, Value],
        tables: Mapping[str, Sequence[Mapping[str, Cell]]],
    ) -> Setup:
        """From rules and rows that were checked earlier."""
        rows = {
            name: [
                Row(self.table(name), cells, f"{name}, row {n}") for n, cells in enumerate(table, 2)
            ]
            for name, table in tables.items()
        }
        return Setup(players, rules, rows)

    def setup(
        self,
        players: int,
        rules: Mapping[str, object] | None = None,
        tables: Mapping[str, Sequence[Row]] | None = None,
    ) -> Setup:
        """The shipped game, but for the switches and tables given."""
        self.check_players(players)
        rows = dict(tables or {})
        for table in self.tables:
            if table.name not in rows:
                rows[table.name] = table.read(self.shipped_table(table.name))
        return Setup(players, self.resolve_rules(rules or {}, players), rows)
