"""A study's record: all that was resolved from its file, as the results folder stores it.

The record is enough to load, analyse and report the study again, and to replay any of its games.
Every layer above `sim` reads it. Stored records must keep opening, so a new field needs a default.
"""

from __future__ import annotations

from typing import TypeVar

from msgspec import Struct

from evenhand.engine.switches import Value

T = TypeVar("T")
TableRows = list[dict[str, bool | int | float | str]]
Sample = tuple[int, dict[str, Value], dict[str, TableRows]]
"""A player count, with rules and tables."""

MOST_GAMES_IN_CELL = 100_000_000
ADAPT = "adapt"
# The kinds of side study, and the name of the bot that an exploit finds.
SHAKEN, SKILL, IMPACT, EXPLOIT = "shaken", "skill", "impact", "exploit"
EXPLOITER = "exploiter"


class SwitchRecord(Struct, frozen=True):
    meaning: str
    origin: str


class GameRecord(Struct, frozen=True, kw_only=True):
    name: str
    title: str
    code: str
    """A hash of the code that played."""
    cooperative: bool
    file: str = ""
    """For a designer's own game: its path from the study's folder."""
    caveat: str
    house_rules: list[str]
    switches: dict[str, SwitchRecord]
    glossary: dict[str, dict[str, str]]
    """The meaning of each name in the log, by category: ledger, action, note and ending."""
    weights: dict[str, float] = {}
    """Those of the usual `standard` bot."""
    weight_meanings: dict[str, str] = {}
    costs: dict[str, str] = {}
    """For each kind of component whose worth is measured, the column of its cost, if any."""


class BotRecord(Struct, frozen=True, kw_only=True):
    name: str
    bot: str
    meaning: str
    never: list[str] = []
    weights: dict[str, float] = {}
    changed: list[str] = []
    """The weights that the study set."""
    noise: float | None = None
    budget: int | None = None
    code: str = ""
    """For a designer's own bot, whose `bot` is a path from the study's folder: its hash."""


class Variant(Struct, frozen=True, kw_only=True):
    name: str
    rules: dict[str, Value]
    """The switches that the study sets."""
    tables: dict[str, str]
    """For each table, its key in the record's `tables`."""
    bots: dict[str, BotRecord] = {}
    """The bots that play differently here, since they were tuned for this variant."""
    edits: list[str] = []
    """The study's changes to single cells and rows, in words."""
    minor: bool = False
    """Whether it plays fewer games than the study. None of its findings is then a headline."""


class Cell(Struct, frozen=True, kw_only=True):
    """One variant, at one player count, with one line-up."""

    variant: str
    players: int
    lineup: str
    bots: list[str]
    """By seat, in the first game of each deal."""
    rules: dict[str, Value]
    key: str = ""
    """A hash of all that decides how the games go. It names their folder of logs."""
    first_id: int
    games: int
    logged: int
    """The games, from the first, whose events are kept."""
    pace: float
    """A rough guess at the games played in a second."""
    trials: bool = False
    """Whether each game is also branched, to measure what things are worth."""

    @property
    def rotations(self) -> int:
        """The games on each deal: one for each different way to turn the bots round the table."""
        turns = range(1, self.players + 1)
        return next(n for n in turns if self.bots[n:] + self.bots[:n] == self.bots)

    def rotated(self, seats: list[T], turn: int) -> list[T]:
        """What was in each seat, moved on by so many seats."""
        return seats[self.players - turn :] + seats[: self.players - turn]

    def __str__(self) -> str:
        return f"variant '{self.variant}', {self.players} players, line-up '{self.lineup}'"


class Playtest(Struct, frozen=True):
    """A game that people played. `scores` and `wins` are by player, in the order of the seats."""

    game: str
    variant: str
    scores: list[float | None]
    wins: list[float]
    """Empty if nothing tells who won."""
    won: bool | None = None
    seated: bool = True
    """Whether the order of the seats is known."""


class Side(Struct, frozen=True):
    """A study played in aid of another. Its games stay out of the database."""

    kind: str
    label: str
    record: Record


class Record(Struct, frozen=True, kw_only=True):
    name: str
    title: str
    version: str
    game: GameRecord
    seed: int
    margin: float
    variants: list[Variant]
    bots: dict[str, BotRecord]
    tables: dict[str, TableRows]
    cells: list[Cell]
    sql: dict[str, str] = {}
    """The designer's own views and metrics, by file."""
    folder: str = "."
    """The study's folder, as a path from the results folder."""
    precision: float | None = None
    searches: dict[str, int] = {}
    """For `adapt` and `exploit`, if they are on: the games that each variant's search plays."""
    sides: list[Side] = []
    playtests: list[Playtest] = []
    readings: list[str] = []
    """For each of the designer's files that needs it: what was read, assumed and passed over."""

    @property
    def games(self) -> int:
        return sum(cell.games for cell in self.cells)

    @property
    def has_own_code(self) -> bool:
        """Whether the game or a bot is the designer's."""
        return bool(self.game.file) or any(bot.code for bot in self.bots.values())

    @property
    def with_sides(self) -> list[Record]:
        return [self, *(side.record for side in self.sides)]

    @property
    def samples(self) -> list[Sample]:
        """The baseline's smallest and largest tables, to try a game's code on."""
        cells = sorted(self.cells, key=lambda c: (c.variant != self.cells[0].variant, c.players))
        own = [cell for cell in cells if cell.variant == cells[0].variant]
        ends = {cell.players: cell for cell in (own[0], own[-1])}.values()
        return [(cell.players, cell.rules, self.components(cell.variant)) for cell in ends]

    def bots_in(self, cell: Cell) -> list[BotRecord]:
        bots = self.bots | self.variant(cell.variant).bots
        return [bots[name] for name in cell.bots]

    def variant(self, name: str) -> Variant:
        return next(variant for variant in self.variants if variant.name == name)

    def components(self, variant: str) -> dict[str, TableRows]:
        return {name: self.tables[key] for name, key in self.variant(variant).tables.items()}
