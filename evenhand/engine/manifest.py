"""A game's manifest: all that it declares about itself."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from evenhand.engine.bot import HeuristicBot
from evenhand.engine.components import Row, Table
from evenhand.engine.log import Words
from evenhand.engine.state import Ruleset, State
from evenhand.engine.switches import Switch, Value, each_seat
from evenhand.errors import AuthorError, InputError, suggestion


@dataclass(frozen=True)
class Setup:
    """What a game is made from: a value for every switch, and the rows of every table."""

    players: int
    rules: Mapping[str, Value]
    tables: Mapping[str, Sequence[Row]]

    def _switch(self, name: str) -> Value:
        if name not in self.rules:
            raise AuthorError(f"`switches` has no '{name}'. {suggestion(name, self.rules)}")
        return self.rules[name]

    def flag(self, name: str) -> bool:
        return bool(self._switch(name))

    def word(self, name: str) -> str:
        return str(self._switch(name))

    def number(self, name: str) -> int:
        return self.numbers(name)[0]

    def numbers(self, name: str) -> list[int]:
        value = self._switch(name)
        if isinstance(value, dict):
            raise AuthorError(f"the switch '{name}' differs by seat, so read it with `by_seat`.")
        return list(value) if isinstance(value, list) else [int(value)]

    def by_seat(self, name: str) -> list[int]:
        return each_seat(self._switch(name), self.players)

    def rows(self, table: str) -> list[Row]:
        """The table's rows, less those with a count of 0."""
        return [row for row in self.tables[table] if row.copies]

    def error(self, table: str, message: str) -> InputError:
        """A complaint about a whole table, which names its file."""
        return InputError(
            message, at=replace(self.tables[table][0].place, row=None, edited_in=None)
        )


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
    is_reward: bool = False
    """Whether more of that column makes it better, as with points."""


def _nothing_implied(rules: Mapping[str, Value], players: int) -> Mapping[str, Value]:
    return {}


@dataclass(frozen=True, kw_only=True)
class Manifest:
    """A game gives one the name `GAME`. docs/engine.md is the reference."""

    name: str
    """It finds the game's tables, weights, views and report. A changed copy keeps it."""
    title: str
    players: range
    words: Words
    state: Callable[[Ruleset], State]
    unpack: Callable[[Setup, Ruleset], object] = lambda setup, ruleset: setup
    """Makes the ruleset's `box`. Raises InputError if the setup cannot make a playable game."""
    switches: Sequence[Switch] = ()
    tables: Sequence[Table] = ()
    bot: Callable[[Any, dict[str, float], float], HeuristicBot] | None = None
    """Makes `standard` from an opening position, a value for every weight, and its noise."""
    weights: Sequence[Weight] = ()
    styles: Mapping[str, Style] = field(default_factory=dict)
    """`novice`, and the game's archetypes."""
    advises: bool = True
    """Whether `learned` hears how `bot` rates each action, or only imitates it at first."""
    learning_games: int = 100_000
    """The most games from which the network that comes with it learns."""
    pace: int = 10
    """Roughly how many games `standard` bots play in a second. It sizes the shards."""
    random_pace: int = 5000
    """The same for bots that do not think."""
    bench_players: int = 0
    """The player count at which the game's speed is measured. The default is the least."""
    standard: str = "Plays as a sensible person would, by rules of thumb."
    """What `standard` does."""
    compiled: bool = True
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
    teams: Mapping[int, Sequence[int]] = field(default_factory=dict)
    """By player count, each seat's team."""
    factions: Mapping[int, Sequence[str]] = field(default_factory=dict)
    """By player count, those that can be dealt."""
    faction_table: str = ""
    """If the factions are its rows."""
    factions_are_chosen: bool = False
    """Whether the seats begin with none."""
    sides: Mapping[str, Sequence[str]] = field(default_factory=dict)
    """The factions that win together."""
    lowest_wins: bool = False

    def __post_init__(self) -> None:
        for column in (column for table in self.tables for column in table.columns):
            if column.vocabulary and column.vocabulary.terms:
                column.vocabulary.terms.tables |= {table.name: table for table in self.tables}
