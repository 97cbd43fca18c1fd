"""Turns a study file into its record, or into a list of all that is wrong with it."""

from __future__ import annotations

import math
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

import msgspec
from msgspec.structs import replace

from evenhand import __version__
from evenhand.bots.roster import LEARNED, RANDOM
from evenhand.engine.switches import at_table
from evenhand.errors import InputError, Place, Problems, quoted, unknown, where_it_failed
from evenhand.games import LoadedGame, is_path
from evenhand.hashing import fingerprint
from evenhand.lab import OUTLINE, game_names, views_first
from evenhand.loading.watchdog import watched
from evenhand.positions.scenario import Opening
from evenhand.record import (
    Cell,
    GameRecord,
    Learning,
    Playtest,
    Record,
    Variant,
)
from evenhand.study.code import (
    difference,
    game_record,
    open_named_game,
    original_of,
    own_part,
    path_of_game,
)
from evenhand.study.experiments import Experiments, read_searches
from evenhand.study.focus import read_focus
from evenhand.study.keys import first_id, with_keys
from evenhand.study.kinds import Given
from evenhand.study.learning import read_learning
from evenhand.study.lineups import pace_of_table, read_lineups
from evenhand.study.model import MOST_GAMES, STUDY
from evenhand.study.playtests import read_playtests
from evenhand.study.sizes import least, read_size
from evenhand.study.sources import read_source, receipt
from evenhand.study.variants import Draft, VariantReader
from evenhand.tables.differences import TableRows
from evenhand.tables.document import Entry, read_document
from evenhand.tables.text import read_text

DEFAULT_GAMES = 1000
DEFAULT_CAP = 100_000
MOST_CELLS = 2000
STARTS_TRIED = 10


def _plain_study(game: Path) -> Entry:
    """A game's file stands for the study that names it and nothing else."""
    return Entry({"game": Entry(game.name, Place(str(game)))}, Place(str(game)))


def _try_start(opening: Opening, players: int) -> None:
    try:
        with watched():
            for seed in range(STARTS_TRIED):
                opening(seed, None)
    except InputError as error:
        raise InputError(*error.problems, at=f"the start, with {players} players") from None
    except Exception as error:
        raise opening.entry.error(f"the game crashed here.\n{where_it_failed(error)}") from None


def _with_words_of(game: GameRecord, others: list[GameRecord]) -> GameRecord:
    """The study's game explains every switch and word, whichever variant's game has it."""
    for other in others:
        glossary = {
            kind: words | {w: text for w, text in other.glossary[kind].items() if w not in words}
            for kind, words in game.glossary.items()
        }
        new = {name: one for name, one in other.switches.items() if name not in game.switches}
        game = replace(game, glossary=glossary, switches=game.switches | new)
    return game


class _StudyReader:
    def __init__(self, path: Path, games: int | None, document: Entry | None) -> None:
        self.path, self.folder = path, path.parent
        self.games = games
        self.taken = set[int]()
        self.problems = Problems()
        entry = document or (_plain_study if path.suffix == ".py" else read_document)(path)
        self.readings: list[str] = []
        if not document and path.suffix != ".py":
            self.text_of(path)
        self.study: Given = STUDY.read(entry, "a study", self.problems)
        self.opened: dict[str, LoadedGame] = {}
        self.loaded = self.study_game()
        self.tables: dict[str, TableRows] = {}
        self.size = read_size(self.loaded, self.study, self.problems)
        self.lineups, self.bots = read_lineups(self.loaded, self.study, self.folder, self.problems)
        self.learning = Learning(games=0)
        with self.problems.at():
            self.learning = read_learning(self.loaded, self.study, self.folder)
        variants = VariantReader(self.folder, self.problems)
        self.drafts = variants.read(self.study, self.game_of)
        self.readings += variants.readings
        self.problems.raise_any()

    def study_game(self) -> LoadedGame:
        with self.problems.at():
            if "game" not in self.study:
                games = ", ".join(game_names())
                raise self.study.entry.error(
                    f"the study names no game. Add 'game:' and one of {games}."
                )
            return self.game_of(self.study)
        raise InputError(*self.problems.found)

    def game_of(self, given: Given) -> LoadedGame:
        entry = given["game"]
        if (name := entry.text("game")) in self.opened:
            return self.opened[name]
        paths: list[Path] = []
        for other in (self.study, *self.study["variants"].values()):
            with suppress(InputError):
                paths += filter(
                    None, [path_of_game(other["game"], self.folder)] if "game" in other else []
                )
        game = open_named_game(entry, self.folder, [path.resolve() for path in paths])
        if not (game.sources.is_shipped or is_path(name, self.folder)):
            self.readings.append(receipt(game.sources.path, self.folder, f" as the game '{name}'."))
        if given is not self.study:
            if game.cooperative != self.loaded.cooperative:
                raise entry.error("a co-operative game and a competitive one cannot share a study.")
            problems = Problems()
            read_lineups(game, self.study, self.folder, problems)
            with entry.blamed(f"with the game {quoted(name)}"):
                problems.raise_any()
        return self.opened.setdefault(name, game)

    def misfits(self, draft: Draft, cells: list[Cell]) -> list[str]:
        """A designer's own bot is taken to be written for the study's game."""
        seated = dict.fromkeys(
            bot for cell in cells if cell.variant == draft.name for bot in cell.bots
        )
        game = draft.game
        is_changed = game.bot is not None and game.code != original_of(game, self.loaded).code
        return [
            name
            for name in seated
            if (game.code != self.loaded.code if self.bots[name].code else is_changed)
            and self.bots[name].bot not in (RANDOM, LEARNED)
        ]

    def variant(self, draft: Draft, cells: list[Cell]) -> Variant:
        keys = {}
        for name, rows in draft.tables.items():
            table = [dict(row.cells) for row in rows]
            keys[name] = fingerprint(table)
            self.tables[keys[name]] = table
        game, baseline = draft.game, self.drafts[0]
        against = original_of(game, game) if draft is baseline else baseline.game
        return Variant(
            name=draft.name,
            rules=draft.rules,
            tables=keys,
            minor=(draft.size.games or math.inf) < (self.size.games or 0),
            edits=[*(f"with {row.key}" for row in draft.added), *map(str, draft.edits)],
            game=None if game is self.loaded else game_record(game, self.folder),
            difference=list(difference(against.sources, game.sources)),
            misfits=self.misfits(draft, cells),
            label=draft.label,
            like=draft.like,
        )

    def cells(self, draft: Draft) -> Iterator[Cell]:
        usual, size = DEFAULT_CAP if self.study["precision"] else DEFAULT_GAMES, draft.size
        for players in size.players or self.size.players or draft.game.players:
            for name, value in draft.rules.items():
                with draft.entries[name].blamed(name):
                    at_table(value, players)
            with draft.entry.blamed(f"variant {quoted(draft.name)}"):
                setup = draft.game.setup(players, draft.rules, draft.tables)
                ruleset = draft.game.ruleset(setup)
            if draft.start and draft.start.value:
                _try_start(draft.game.opening(ruleset, draft.start), players)
            for lineup in self.lineups:
                if seated := lineup.seated(draft.name, players):
                    sizes = (self.size, size, lineup.size)
                    games = least(*(s.games for s in sizes), default=usual)
                    if self.games:  # A line-up's own few games may be all that slow bots can play.
                        games = min(self.games, lineup.size.games or self.games)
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
                        pace=pace_of_table(draft.game, [self.bots[name] for name in seated]),
                    )

    def all_cells(self) -> list[Cell]:
        cells: list[Cell] = []
        names = [draft.name for draft in self.drafts]
        for name, entry in (pair for lineup in self.lineups for pair in lineup.variants.items()):
            if name not in names:
                raise entry.error(str(unknown("variant", name, names)))
        for draft in self.drafts:
            with self.problems.at():
                cells += self.cells(draft)
            if len(cells) > MOST_CELLS or sum(cell.games for cell in cells) > MOST_GAMES:
                raise self.study.entry.error(
                    f"the study is over the limits of {MOST_CELLS:,} cells and {MOST_GAMES:,} "
                    "games in all. Lower games, or split the study."
                )
        self.problems.raise_any()
        for lineup in self.lineups:
            if not lineup.is_return_leg and not any(c.lineup == lineup.name for c in cells):
                raise lineup.given.entry.error(
                    f"the line-up {quoted(lineup.name)} has {len(lineup.bots)} bots, and fits none "
                    "of the study's tables. Remove a bot, or change players."
                )
        for draft in self.drafts:
            if not any(cell.variant == draft.name for cell in cells):
                raise draft.entry.error("no line-up fits this variant's players. Change one.")
        return cells

    def text_of(self, file: Path) -> str:
        text, remark = read_text(file)
        if remark:
            self.readings.append(receipt(file, self.path.parent, f". {remark}."))
        return text

    def own_files(self) -> list[Path]:
        games = (game.sources for game in self.opened.values())
        return [*(sources.path for sources in games if not sources.is_shipped), self.path]

    def own_outlines(self) -> dict[str, str]:
        """The lab's for the game, and those beside a game's file or the study's."""
        lab = own_part("reports", OUTLINE, self.loaded, self.folder)
        files = {f"reports/{self.loaded.name}/{OUTLINE}": lab / OUTLINE} if lab else {}
        beside = (source.with_name(f"{source.stem}.{OUTLINE}") for source in self.own_files())
        files |= {file.name: file for file in beside if file.is_file()}
        return {name: self.text_of(file) for name, file in files.items()}

    def own_sizes(self) -> dict[str, dict[str, list[str]]]:
        return {
            part: {
                name: keys
                for name, given in self.study[part].items()
                if (keys := [key for key in ("games", "keep_events") if key in given])
            }
            for part in ("variants", "lineups")
        }

    def step_games(self) -> int | None:
        given = self.study["next_steps"]
        return given["games"] if given is not None else 0 if "next_steps" in self.study else None

    def own_sql(self) -> dict[str, str]:
        """The lab's for the game, and the files named like a game's or the study's, with .sql."""
        lab = own_part("analysis", "*.sql", self.loaded, self.folder)
        files = {
            f"analysis/{self.loaded.name}/{file.name}": self.text_of(file)
            for file in sorted(lab.glob("*.sql") if lab else [], key=views_first)
        }
        for source in self.own_files():
            for file in sorted(source.parent.glob("*.sql"), key=lambda file: file.stem):
                if file.stem == source.stem or file.stem.startswith(f"{source.stem}."):
                    files[file.name] = self.text_of(file)
        return files

    def playtests(self, given: Given, record: Record) -> list[Playtest]:
        source = read_source(given, "the playtests", self.folder)
        plays, summary = read_playtests(source, record, given["game"], given["points"])
        self.readings.append(receipt(source.path, self.folder, summary))
        return plays

    def read(self, thorough: bool) -> Record:
        study, problems, cells = self.study, self.problems, self.all_cells()
        variants = [self.variant(draft, cells) for draft in self.drafts]
        others = [variant.game for variant in variants if variant.game]
        record = Record(
            name=self.path.stem,
            title=study["title"] or f"{self.loaded.title}: {self.path.stem}",
            version=__version__,
            game=_with_words_of(game_record(self.loaded, self.folder), others),
            seed=study["seed"],
            margin=study["margin"],
            precision=study["precision"],
            variants=variants,
            bots=self.bots,
            tables=self.tables,
            cells=cells,
            sql=self.own_sql(),
            outlines=self.own_outlines(),
            own_sizes=self.own_sizes(),
            labels={name: one["label"] for name, one in study["lineups"].items() if one["label"]},
            seconds_per_turn=study["seconds_per_turn"],
            step_games=self.step_games(),
            counts_turns=True,
            keeps_offers=True,
            is_impact_unasked="impact" not in study,
            learning=self.learning,
            searches=read_searches(self.loaded, study),
        )
        with problems.at():
            record = replace(record, asked=read_focus(record, study["focus"]))
        games = {draft.name: draft.game for draft in self.drafts}
        experiments = Experiments(self.loaded, games, record, study, self.folder, self.games)
        record = replace(record, experiments=experiments.read(thorough, problems))
        seated = (bot.bot for part in record.with_experiments for bot in part.bots.values())
        if LEARNED in seated and not (self.learning.games or self.learning.ready):
            problems.add(
                study.at.get("learn", study.entry).place,
                "the bot 'learned' has nothing to play by while learning is off. Set learn: true.",
            )
        with problems.at():
            if "playtests" in study:
                record = replace(record, playtests=self.playtests(study["playtests"], record))
        problems.raise_any()
        return replace(record, readings=list(dict.fromkeys(self.readings)))


def read_study(
    path: Path,
    games: int | None = None,
    thorough: bool = False,
    document: Entry | None = None,
) -> Record:
    """`games` overrides the study's own. A `document` is read in place of the file's text."""
    if path.stem.lower() == "index":
        raise InputError("its report would replace the index of reports. Rename the file.", at=path)
    reader = _StudyReader(path, games, document)
    record = reader.read(thorough)
    # In the form that it is stored in, where 1 and 1.0 cannot make two fingerprints of one study.
    return with_keys(msgspec.json.decode(msgspec.json.encode(record), type=Record))
