"""Turns a study file into its record, or into a list of all that is wrong with it."""

from __future__ import annotations

import math
import os
from collections.abc import Iterator
from pathlib import Path

import msgspec
from msgspec.structs import replace

from evenhand import __version__
from evenhand.compile import builds
from evenhand.engine.manifest import Box
from evenhand.errors import InputError, Problems, quoted
from evenhand.games import open_box
from evenhand.hashing import fingerprint
from evenhand.onefile.declarations import code_hash
from evenhand.record import (
    BotRecord,
    Cell,
    GameRecord,
    Playtest,
    Record,
    SwitchRecord,
    TableRows,
    Variant,
)
from evenhand.study.cells import first_id, with_keys
from evenhand.study.document import Entry, read_document
from evenhand.study.experiments import SideStudies, read_searches
from evenhand.study.lineups import Lineup, pace_of_table, read_lineups
from evenhand.study.playtests import read_playtests
from evenhand.study.sizes import Size, least, read_size
from evenhand.study.sources import read_source, receipt
from evenhand.study.variants import VARIANT_KEYS, Draft, VariantReader
from evenhand.tables.text import read_text

STUDY_KEYS = (
    "game", "title", "players", "seed", "games", "precision", "keep_events", "margin",
    *VARIANT_KEYS, "variants", "sweep", "lineups", "adapt", "exploit", "impact", "robustness",
    "playtests", "tune",
)  # fmt: skip
DEFAULT_GAMES = 1000
DEFAULT_CAP = 100_000
DEFAULT_MARGIN = 0.03
MOST_CELLS = 2000
MOST_GAMES = 1_000_000_000
LARGEST_SEED = 2**53


def code_of(box: Box) -> str:
    return code_hash(box.plugin) if box.plugin else builds.source_hash(box.name)


def _game_record(box: Box, folder: Path) -> GameRecord:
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
        weights=box.standard_weights(),
        weight_meanings={weight.name: weight.meaning for weight in box.weights},
        costs={things.name: things.cost for things in box.measured},
    )


def _plain_study(game: Path) -> Entry:
    """A game's file stands for the study that names it and nothing else."""
    return Entry({"game": Entry(game.name, str(game))}, str(game))


class _StudyReader:
    def __init__(
        self, path: Path, games: int | None, taken: set[int], document: Entry | None
    ) -> None:
        self.path = path
        self.games = games
        self.taken = taken
        self.problems = Problems()
        self.study = document or (_plain_study if path.suffix == ".py" else read_document)(path)
        self.readings: list[str] = []
        if not document and path.suffix != ".py":
            self.text_of(path)
        self.keys = self.study.keyed("a study", STUDY_KEYS, self.problems)
        self.box = self.open_game()
        self.tables: dict[str, TableRows] = {}
        self.size = Size()
        self.lineups: list[Lineup] = []
        self.bots: dict[str, BotRecord] = {}

    def open_game(self) -> Box:
        with self.problems.at():
            if "game" not in self.keys:
                games = ", ".join(builds.game_names())
                raise self.study.error(f"the study names no game. Add 'game:' and one of {games}.")
            name = self.keys["game"].text("game")
            if name.endswith(".py"):
                return open_box(self.keys["game"].file("the game", self.path.parent))
            with self.keys["game"].blamed():
                return open_box(name)
        raise InputError(*self.problems.found)

    def whole(self, key: str, default: int, low: int, high: int) -> int:
        with self.problems.at():
            return self.keys[key].whole(key, low, high) if key in self.keys else default
        return default

    def share(self, key: str, low: float) -> float | None:
        with self.problems.at():
            return self.keys[key].number(key, low, 0.5) if key in self.keys else None
        return None

    def variant(self, draft: Draft) -> Variant:
        keys = {}
        for name, rows in draft.tables.items():
            cells = [dict(row.cells) for row in rows]
            keys[name] = fingerprint(cells)
            self.tables[keys[name]] = cells
        minor = (draft.size.games or math.inf) < (self.size.games or 0)
        return Variant(
            name=draft.name,
            rules=draft.rules,
            tables=keys,
            minor=minor,
            edits=list(map(str, draft.edits)),
        )

    def cells(self, draft: Draft) -> Iterator[Cell]:
        usual, size = DEFAULT_CAP if "precision" in self.keys else DEFAULT_GAMES, draft.size
        for players in size.players or self.size.players or self.box.players:
            with draft.entry.blamed(f"variant {quoted(draft.name)}"):
                setup = self.box.setup(players, draft.rules, draft.tables)
                self.box.make_game(setup)
            for lineup in self.lineups:
                if seated := lineup.seated(players):
                    sizes = (self.size, size, lineup.size)
                    games = self.games or least(*(s.games for s in sizes), default=usual)
                    kept = least(*(s.keep_events for s in sizes), default=games)
                    names = (self.path.stem, draft.name, players, lineup.name)
                    yield Cell(
                        variant=draft.name,
                        players=players,
                        lineup=lineup.name,
                        bots=seated,
                        rules=dict(setup.rules),
                        first_id=first_id(names, self.taken),
                        games=games,
                        logged=min(games, kept),
                        pace=pace_of_table(self.box, [self.bots[name] for name in seated]),
                    )

    def all_cells(self, drafts: list[Draft]) -> list[Cell]:
        cells: list[Cell] = []
        for draft in drafts:
            with self.problems.at():
                cells += self.cells(draft)
            if len(cells) > MOST_CELLS or sum(cell.games for cell in cells) > MOST_GAMES:
                raise self.study.error(
                    f"the study is over the limits of {MOST_CELLS:,} cells and {MOST_GAMES:,} "
                    "games in all. Lower games, or split the study."
                )
        self.problems.raise_any()
        for lineup in self.lineups:
            if not any(cell.lineup == lineup.name for cell in cells):
                raise lineup.entry.error(
                    f"the line-up {quoted(lineup.name)} has {len(lineup.bots)} bots, and fits none "
                    "of the study's tables. Remove a bot, or change players."
                )
        for draft in drafts:
            if not any(cell.variant == draft.name for cell in cells):
                raise draft.entry.error("no line-up fits this variant's players. Change one.")
        return cells

    def text_of(self, file: Path) -> str:
        text, remark = read_text(file)
        if remark:
            self.readings.append(receipt(file, self.path.parent, f". {remark}."))
        return text

    def own_sql(self) -> dict[str, str]:
        """The files named like the game's or the study's, but ending in .sql."""
        files = {}
        for source in filter(None, (self.box.plugin, self.path)):
            for file in sorted(source.parent.glob("*.sql"), key=lambda file: file.stem):
                if file.stem == source.stem or file.stem.startswith(f"{source.stem}."):
                    files[file.name] = self.text_of(file)
        return files

    def with_sides_and_playtests(self, record: Record, thorough: bool) -> Record:
        keys, problems, folder = self.keys, self.problems, self.path.parent
        record = replace(record, searches=read_searches(self.box, keys, MOST_GAMES, problems))
        sides = SideStudies(self.box, record, self.study, folder, self.games)
        record = replace(record, sides=sides.read(keys, thorough, problems))
        with problems.at():
            if "playtests" in keys:
                record = replace(record, playtests=self.playtests(keys["playtests"], record))
        problems.raise_any()
        return replace(record, readings=list(dict.fromkeys(self.readings)))

    def playtests(self, entry: Entry, record: Record) -> list[Playtest]:
        source = read_source(entry, "the playtests", self.path.parent, self.problems, ["game"])
        game = entry.value.get("game") if isinstance(entry.value, dict) else None
        plays, summary = read_playtests(source, record, game.text("game") if game else None)
        self.readings.append(receipt(source.path, self.path.parent, summary))
        return plays

    def read(self) -> Record:
        keys, problems = self.keys, self.problems
        title = f"{self.box.title}: {self.path.stem}"
        with problems.at():
            title = keys["title"].name("title") if "title" in keys else title
        seed = self.whole("seed", 1, 0, LARGEST_SEED)
        margin, precision = self.share("margin", 0.001), self.share("precision", 0.0001)
        self.size = read_size(self.box, keys, problems)
        with problems.at():
            given = keys.get("lineups", Entry(None, self.study.place))
            self.lineups, self.bots = read_lineups(self.box, given, self.path.parent, problems)
        variants = VariantReader(self.box, self.path.parent, problems)
        drafts = variants.read(self.study, keys)
        self.readings += variants.readings
        problems.raise_any()
        return Record(
            name=self.path.stem,
            title=title,
            version=__version__,
            game=_game_record(self.box, self.path.parent),
            seed=seed,
            margin=margin or DEFAULT_MARGIN,
            precision=precision,
            variants=[self.variant(draft) for draft in drafts],
            bots=self.bots,
            tables=self.tables,
            cells=self.all_cells(drafts),
            sql=self.own_sql(),
        )


def read_study(
    path: Path,
    games: int | None = None,
    taken: set[int] | None = None,
    thorough: bool = False,
    document: Entry | None = None,
) -> Record:
    """`games` overrides the study's own. `taken` holds the first ids of other studies' cells.

    A `document` is read in place of the file's own text.
    """
    if path.stem.lower() == "index":
        raise InputError(f"{path}: its report would replace the index of reports. Rename the file.")
    reader = _StudyReader(path, games, set() if taken is None else taken, document)
    record = reader.with_sides_and_playtests(reader.read(), thorough)
    # In the form that it is stored in, where 1 and 1.0 cannot make two fingerprints of one study.
    return with_keys(msgspec.json.decode(msgspec.json.encode(record), type=Record))
