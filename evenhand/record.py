"""A study's record: all that was resolved from its file, as the results folder stores it.

The record is enough to load, analyse and report the study again, and to replay any of its games.
Stored records must keep opening, so a new field needs a default.
"""

from __future__ import annotations

from collections import Counter

from msgspec import Struct, field

from evenhand.engine import Value, play
from evenhand.history import History
from evenhand.positions.laws import Law
from evenhand.tables.differences import TableRows

Sample = tuple[int, dict[str, Value], dict[str, TableRows]]
"""A player count, with rules and tables."""

MOST_GAMES_IN_CELL = 100_000_000
MOST_EDITED_GAMES = 5000
FEWEST_TO_CONFIRM = 50
GOLDEN_SECTION, WHOLE_TURN = 40_503, 65_536
ADAPT = "adapt"
# The kinds of side study, and the names of the bots that an exploit finds.
SHAKEN, SKILL, IMPACT, EDITED, EXPLOIT = "shaken", "skill", "impact", "edited", "exploit"
PRICES, PAIRS, LADDER = "prices", "pairs", "ladder"
EXPLOITER, BEST_REPLY = "exploiter", "best_reply"


def opinion_of(deal: int, opinions: int) -> int:
    """Which network plays a deal. Both deals of a pair get the same one.

    They take turns by the golden section, so that none keeps step with the rotation of factions.
    """
    return deal // 2 * GOLDEN_SECTION % WHOLE_TURN * opinions // WHOLE_TURN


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
    """For a designer's own game: the path of its file or folder, from the study's folder."""
    report: str = ""
    """The same for the designer's own folder of the game's report, if there is one."""
    report_code: str = ""
    board: str = ""
    """The same for the designer's own drawing of the table."""
    board_code: str = ""
    caveat: str
    house_rules: list[str]
    switches: dict[str, SwitchRecord]
    glossary: dict[str, dict[str, str]]
    """The meaning of each name in the log, by category: ledger, action, note and ending."""
    weights: dict[str, float] = {}
    """Those of the usual `standard` bot."""
    weight_meanings: dict[str, str] = {}
    has_own_bot: bool = True
    standard: str = ""
    """What `standard` does, unless a study changes it."""
    own_code: str = ""
    """A hash of the game's own files alone."""
    costs: dict[str, str] = {}
    """For each kind of component whose worth is measured, the column of its cost, if any."""
    rewarded: list[str] = []
    """The kinds for which more of that column is better."""
    cost_limits: dict[str, tuple[float, float]] = {}
    """For each table with such a column, the least and the most that it may hold."""
    teams: dict[int, list[int]] = {}
    """By player count, each seat's team."""
    factions: list[str] = []
    sides: dict[str, list[str]] = {}
    """The factions that win together, if the game says."""
    faction_table: str = ""
    picks_factions: bool = False
    """Whether play gives seats their factions."""
    lowest_wins: bool = False
    choosing: str = ""
    """The kind of action that answers a choice in a card's text, which no card need have."""
    for_score: bool = False
    """Whether it is co-operative but never won, so that only the score counts."""
    examples: dict[str, str] = {}
    """A hash of each of its files of examples, by its path from the study's folder."""
    laws: list[Law] = []

    def fair_share(self, players: int) -> float:
        return 1 / (len(set(self.teams.get(players, ()))) or players)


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
    plays_as: str = ""
    """What `standard` is, in a game with no bot of its own: `learned` or `search`."""
    network: str = ""
    """The name and the hash of the file of networks that it plays by, with a full stop between."""
    opinions: int = 1
    """How many of those it takes in turn, a deal at a time."""


class Learning(Struct, frozen=True, kw_only=True):
    """How a study's networks are to be learnt."""

    games: int
    """The most to play. With 0, the `ready` network is used as it is."""
    is_default: bool = False
    seed: int = 1
    minutes: float | None = None
    teacher: BotRecord | None = None
    ready: str = ""
    """A network that is there already, such as the game's own, named as in a `BotRecord`."""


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
    game: GameRecord | None = None
    """Its own game, if that is not the study's."""
    difference: list[str] = []
    """How its code differs from the baseline's: a unified diff, with `=` before a file's name.
    The baseline's own is set against the shipped game that it is a copy of."""
    misfits: list[str] = []
    """The hand-written bots that play rules here which they were not written for."""
    label: str = ""
    like: str = ""
    """The variant that it starts from, and is compared with."""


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
    """Whether its games measure what things are worth, and so have a log of `trials`."""

    @property
    def names(self) -> tuple[str, int, str]:
        return self.variant, self.players, self.lineup

    @property
    def rotations(self) -> int:
        """The games on each deal."""
        return play.rotations(self.bots)

    def seated(self, number: int) -> list[str]:
        """The bots, by seat, in the game of this number."""
        return play.rotated(self.bots, number % self.rotations)

    def __str__(self) -> str:
        return f"variant '{self.variant}', {self.players} players, line-up '{self.lineup}'"


class Choices(Struct, frozen=True):
    """How often a kind of action was one among others, and how often it was then chosen."""

    offered: int
    by_people: int
    by_bot: int
    """The times that `standard` would have chosen it in those people's place."""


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
    bots: list[str] = []
    """For a game of `evenhand play`: the bot in each seat, or nothing for a person."""
    decisions: int = 0
    agreed: int = 0
    """Of people's decisions, those in which `standard` would have done the same."""
    choices: dict[str, Choices] = {}
    factions: list[str] = []
    points: dict[str, list[float]] = {}
    """By source, each player's."""
    minutes: float | None = None

    @property
    def table(self) -> tuple[str, int]:
        return self.variant, len(self.scores)


class Case(Struct, frozen=True, kw_only=True):
    """What a report opens with. With no `variant`, the findings choose among them all."""

    players: int
    lineup: str
    is_lineup_named: bool = False
    variant: str = ""
    against: str = ""
    measures: list[str] = []
    """The metrics that lead."""


class Experiment(Struct, frozen=True):
    """A study played in aid of another. Its games stay out of the database."""

    kind: str
    label: str
    record: Record
    is_unasked: bool = False
    """Whether it is a level of skill that the study did not ask for. Nothing is learnt for it."""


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
    outlines: dict[str, str] = {}
    """The designer's own questions and sections, by file."""
    own_sizes: dict[str, dict[str, list[str]]] = {}
    """Under `variants` and `lineups`, for each that sets `games` or `keep_events`: which."""
    asked: Case | None = None
    labels: dict[str, str] = {}
    """Those of the line-ups."""
    seconds_per_turn: float | None = None
    step_games: int | None = None
    """The games that the search for a next step may play, if the study says."""
    counts_turns: bool = False
    """Whether its logs of `seats` count their turns."""
    keeps_offers: bool = False
    """Whether its logs have what was on offer, and what was held."""
    is_impact_unasked: bool = False
    """Whether its components are measured only by default."""
    nudging: str = ""
    """In a side study with trials, what is nudged. Format 1 also has trials that branched."""
    focus: list[str] = []
    """The components that it measures more closely."""
    favoured: list[str] = []
    """Those that the study adds for every variant. They get more nudges, as those in focus do."""
    pairs: list[list[str]] = []
    """The pairs of them that it tries."""
    pilot_games: int = 0
    """Those that each batch first plays, to share out its nudges."""
    learning: Learning | None = None
    learnt: History | None = None
    """That of the network that its bots play by, once there is one."""
    folder: str = "."
    """The study's folder, as a path from the results folder."""
    precision: float | None = None
    searches: dict[str, int] = {}
    """For `adapt` and `exploit`, if they are on: the games that each variant's search plays."""
    experiments: list[Experiment] = field(default_factory=list, name="sides")
    playtests: list[Playtest] = []
    readings: list[str] = []
    """For each of the designer's files that needs it: what was read, assumed and passed over."""

    @property
    def games(self) -> int:
        return sum(cell.games for cell in self.cells)

    @property
    def is_worth_confirming(self) -> bool:
        """A very small study plays no fresh deals."""
        return max(cell.games for cell in self.cells) >= FEWEST_TO_CONFIRM

    @property
    def major_variants(self) -> list[str]:
        """Those that play the study's full number of games, and the baseline."""
        return [one.name for n, one in enumerate(self.variants) if not (n and one.minor)]

    @property
    def case(self) -> Case:
        """By default, the fullest table of equal bots that most variants share."""
        if self.asked:
            return self.asked
        cells = sorted(self.cells, key=lambda c: (len(set(c.bots)) > 1, self._is_random(c)))
        tables = Counter(cell.players for cell in cells if cell.lineup == cells[0].lineup)
        return Case(players=max(tables, key=lambda n: (tables[n], n)), lineup=cells[0].lineup)

    def _is_random(self, cell: Cell) -> bool:
        return all(self.bots[name].bot == "random" for name in cell.bots)

    def rival(self, variant: str) -> str:
        """The variant that this one is compared with, if any."""
        case, baseline = self.asked, self.variants[0].name
        if case and variant in (case.variant, case.against):
            return case.against if variant == case.variant else ""
        return self.variant(variant).like or baseline * (variant != baseline)

    @property
    def playtests_of_people(self) -> list[Playtest]:
        """Those in which no bot had a seat."""
        return [play for play in self.playtests if not any(play.bots)]

    @property
    def has_own_code(self) -> bool:
        """Whether a game or a bot is the designer's."""
        return any(self.game_of(one.name).file for one in self.variants) or any(
            bot.code for bot in self.bots.values()
        )

    @property
    def with_experiments(self) -> list[Record]:
        return [self, *(experiment.record for experiment in self.experiments)]

    @property
    def all_games(self) -> list[GameRecord]:
        return [self.game, *(variant.game for variant in self.variants if variant.game)]

    def factions_of(self, variant: str) -> list[str]:
        game = self.game_of(variant)
        rows = self.components(variant).get(game.faction_table, ())
        return [str(row["name"]) for row in rows] or game.factions

    def game_of(self, variant: str) -> GameRecord:
        return self.variant(variant).game or self.game

    def samples(self, variant: str) -> list[Sample]:
        """The variant's smallest and largest tables, to try its game's code on."""
        own = sorted((c for c in self.cells if c.variant == variant), key=lambda c: c.players)
        ends = {cell.players: cell for cell in (own[0], own[-1])}.values()
        return [(cell.players, cell.rules, self.components(cell.variant)) for cell in ends]

    def bots_in(self, cell: Cell) -> list[BotRecord]:
        bots = self.bots | self.variant(cell.variant).bots
        return [bots[name] for name in cell.bots]

    def opinions_in(self, cell: Cell) -> int:
        return max((bot.opinions for bot in self.bots_in(cell)), default=1)

    def variant(self, name: str) -> Variant:
        return next(variant for variant in self.variants if variant.name == name)

    def components(self, variant: str) -> dict[str, TableRows]:
        return {name: self.tables[key] for name, key in self.variant(variant).tables.items()}
