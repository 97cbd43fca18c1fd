"""Turns a study file into its record, or into a list of all that is wrong with it."""

from __future__ import annotations

import os
from collections.abc import Iterator
from pathlib import Path
from statistics import harmonic_mean

from evenhand import __version__
from evenhand.hashing import fingerprint
from evenhand.record import (
    MOST_GAMES_IN_CELL,
    BotRecord,
    Cell,
    GameRecord,
    Record,
    SwitchRecord,
    TableRows,
    Variant,
)
from evenhand.sim import builds
from evenhand.sim.bots.roster import BotSpec, pace_of
from evenhand.sim.core.box import Box
from evenhand.sim.core.errors import InputError, Problems, quoted
from evenhand.sim.core.sheets import read_text
from evenhand.sim.games import open_box
from evenhand.sim.plugins.loading import code_hash
from evenhand.study.document import Entry, read_document
from evenhand.study.lineups import read_lineups
from evenhand.study.variants import VARIANT_KEYS, Draft, VariantReader, nearby_file

STUDY_KEYS = (
    "game", "title", "players", "seed", "games", "keep_events", "margin",
    *VARIANT_KEYS, "variants", "sweep", "lineups",
)  # fmt: skip
DEFAULT_GAMES = 1000
DEFAULT_MARGIN = 0.03
MOST_CELLS = 2000
MOST_GAMES = 1_000_000_000
LARGEST_SEED = 2**53
# A game's id is its cell's seven digits and then its own eight: the 15 that a spreadsheet keeps.
CELL_NUMBERS = range(1_000_000, 10_000_000)


def code_of(box: Box) -> str:
    return code_hash(box.plugin) if box.plugin else builds.source_hash(box.name)


def describe_game(box: Box, folder: Path) -> GameRecord:
    words = box.words
    return GameRecord(
        name=box.name,
        title=box.title,
        code=code_of(box),
        cooperative=box.cooperative,
        file=os.path.relpath(box.plugin, folder) if box.plugin else "",
        caveat=box.caveat,
        house_rules=list(box.house_rules),
        switches={s.name: SwitchRecord(s.meaning, s.origin) for s in box.switches},
        glossary={
            "ledger": words.ledgers,
            "action": words.actions,
            "note": words.notes,
            "ending": words.endings,
        },
    )


def _first_id(names: tuple[str, str, int, str], taken: set[int]) -> int:
    """A cell's ids follow from its names, unless another cell has them already."""
    place = int(fingerprint(*names), 16)
    while (first := CELL_NUMBERS[place % len(CELL_NUMBERS)] * MOST_GAMES_IN_CELL) in taken:
        place += 1
    taken.add(first)
    return first


def _plain_study(game: Path) -> Entry:
    """A game's file stands for the study that names it and nothing else."""
    return Entry({"game": Entry(game.name, str(game))}, str(game))


class _StudyReader:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.problems = Problems()
        self.study = read_document(path) if path.suffix != ".py" else _plain_study(path)
        self.keys = self.study.keyed("a study", STUDY_KEYS, self.problems)
        self.box = self.open_game()
        self.game = describe_game(self.box, path.parent)
        self.seed = self.whole("seed", 1, 0, LARGEST_SEED)
        self.counts = self.player_counts()
        self.tables: dict[str, TableRows] = {}
        self.lineups: dict[str, list[str]] = {}
        self.bots: dict[str, BotRecord] = {}

    def open_game(self) -> Box:
        with self.problems.at():
            if "game" not in self.keys:
                games = ", ".join(builds.game_names())
                raise self.study.error(f"the study names no game. Add 'game:' and one of {games}.")
            name = self.keys["game"].text("game")
            if name.endswith(".py"):
                return open_box(nearby_file(self.path.parent, self.keys["game"], "the game"))
            with self.keys["game"].blamed():
                return open_box(name)
        raise InputError(*self.problems.found)

    def whole(self, key: str, default: int, low: int, high: int) -> int:
        with self.problems.at():
            return self.keys[key].whole(key, low, high) if key in self.keys else default
        return default

    def player_counts(self) -> list[int]:
        counts = set()
        with self.problems.at():
            for entry in self.keys["players"].entries("players") if "players" in self.keys else []:
                count = entry.plain()
                if not isinstance(count, int):
                    count = entry.whole("players", self.box.players[0], self.box.players[-1])
                with entry.blamed():
                    self.box.check_players(count)
                counts.add(count)
        return sorted(counts or self.box.players)

    def variant(self, draft: Draft) -> Variant:
        keys = {}
        for name, rows in draft.tables.items():
            cells = [dict(row.cells) for row in rows]
            keys[name] = fingerprint(cells)
            self.tables[keys[name]] = cells
        return Variant(name=draft.name, rules=draft.rules, tables=keys)

    def cells(self, draft: Draft, variant: Variant, games: int, taken: set[int]) -> Iterator[Cell]:
        logged = min(games, self.whole("keep_events", games, 0, MOST_GAMES_IN_CELL))
        for players in self.counts:
            with draft.entry.blamed(f"variant {quoted(draft.name)}"):
                setup = self.box.setup(players, draft.rules, draft.tables)
                self.box.make_game(setup)
            for lineup, names in self.lineups.items():
                if len(names) > players:
                    continue
                seated = names + names[-1:] * (players - len(names))
                bots = [self.bots[name] for name in seated]
                yield Cell(
                    variant=draft.name,
                    players=players,
                    lineup=lineup,
                    bots=seated,
                    rules=dict(setup.rules),
                    key=fingerprint(self.game.code, self.seed, setup.rules, variant.tables, bots),
                    first_id=_first_id((self.path.stem, draft.name, players, lineup), taken),
                    games=games,
                    logged=logged,
                    pace=harmonic_mean(
                        pace_of(self.box, BotSpec(bot.bot, budget=bot.budget)) for bot in bots
                    ),
                )

    def own_sql(self) -> dict[str, str]:
        """The files named like the game's or the study's, but ending in .sql."""
        files = {}
        for source in filter(None, (self.box.plugin, self.path)):
            for file in sorted(source.parent.glob("*.sql"), key=lambda file: file.stem):
                if file.stem == source.stem or file.stem.startswith(f"{source.stem}."):
                    files[file.name] = read_text(file)
        return files

    def read(self, games: int | None, taken: set[int]) -> Record:
        keys, problems = self.keys, self.problems
        asked = self.whole("games", DEFAULT_GAMES, 1, MOST_GAMES_IN_CELL)
        games = games or asked
        self.whole("keep_events", games, 0, MOST_GAMES_IN_CELL)
        title, margin = f"{self.box.title}: {self.path.stem}", DEFAULT_MARGIN
        with problems.at():
            title = keys["title"].name("title") if "title" in keys else title
        with problems.at():
            margin = keys["margin"].number("margin", 0.001, 0.5) if "margin" in keys else margin
        with problems.at():
            given = keys.get("lineups", Entry(None, self.study.place))
            self.lineups, self.bots = read_lineups(
                self.box, given, self.path.parent, self.counts[-1], problems
            )
        drafts = VariantReader(self.box, self.path.parent, problems).read(self.study, keys)
        problems.raise_any()

        size = len(drafts) * len(self.counts) * len(self.lineups)
        if size > MOST_CELLS or size * games > MOST_GAMES:
            raise self.study.error(
                f"the study has {size:,} cells of {games:,} games. The limits are {MOST_CELLS:,} "
                f"cells and {MOST_GAMES:,} games in all. Lower games, or split the study."
            )
        variants = [self.variant(draft) for draft in drafts]
        cells: list[Cell] = []
        for draft, variant in zip(drafts, variants, strict=True):
            with problems.at():
                cells += self.cells(draft, variant, games, taken)
        problems.raise_any()
        return Record(
            name=self.path.stem,
            title=title,
            version=__version__,
            game=self.game,
            seed=self.seed,
            margin=margin,
            variants=variants,
            bots=self.bots,
            tables=self.tables,
            cells=cells,
            sql=self.own_sql(),
        )


def read_study(path: Path, games: int | None = None, taken: set[int] | None = None) -> Record:
    """`games` overrides the study's own. `taken` holds the first ids of other studies' cells."""
    if path.stem.lower() == "index":
        raise InputError(f"{path}: its report would replace the index of reports. Rename the file.")
    return _StudyReader(path).read(games, set() if taken is None else taken)
