"""Reads the keys that ask for side studies: `robustness`, `impact`, `exploit` and `adapt`."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from pathlib import Path

from msgspec.structs import replace

from evenhand.bots.roster import EXPERT, STANDARD
from evenhand.engine.manifest import Box
from evenhand.engine.streams import Stream
from evenhand.engine.switches import truth
from evenhand.engine.trials import BRANCHES
from evenhand.errors import InputError, Problems, unknown
from evenhand.hashing import fingerprint
from evenhand.record import (
    ADAPT,
    EXPLOIT,
    EXPLOITER,
    IMPACT,
    MOST_GAMES_IN_CELL,
    SHAKEN,
    SKILL,
    BotRecord,
    Cell,
    Record,
    Side,
)
from evenhand.study.cells import first_id, resized
from evenhand.study.document import Entry
from evenhand.study.lineups import pace_of_table, read_bot
from evenhand.study.perturb import shake
from evenhand.study.sizes import read_players

SCOPE_KEYS = ("games", "variants", "players")
SETTINGS = {
    ADAPT: ("search",),
    EXPLOIT: ("search", *SCOPE_KEYS),
    IMPACT: SCOPE_KEYS,
    "robustness": (*SCOPE_KEYS, "lineups", "decks", "skills"),
}
SEARCH_SECONDS = 40
DECKS = 20
MOST_DECKS = 200
FEWEST_GAMES = 100
# The decks add up to one figure, but each level of skill stands alone, so it plays more.
SKILL_GAMES = 4
SHAKES_TRIED = 50
NOVICE = "novice"


def _settings(keys: dict[str, Entry], key: str) -> dict[str, Entry] | None:
    """Those under a key that may also be just `true` or `false`. None means off."""
    if key not in keys:
        return None
    if isinstance(keys[key].value, dict):
        problems = Problems()
        given = keys[key].keyed(key, SETTINGS[key], problems)
        problems.raise_any()
        return given
    with keys[key].blamed(key):
        return {} if truth(keys[key].plain()) else None


def read_searches(
    box: Box, keys: dict[str, Entry], most_games: int, problems: Problems
) -> dict[str, int]:
    """For `adapt` and `exploit`, if they are on: the games that each variant's search plays."""
    usual, searches = Entry(str(max(box.pace * SEARCH_SECONDS, 1000)), ""), {}
    for kind in (ADAPT, EXPLOIT):
        with problems.at():
            if (given := _settings(keys, kind)) is not None:
                searches[kind] = given.get("search", usual).whole("search", 100, most_games)
    return searches


class SideStudies:
    def __init__(
        self, box: Box, record: Record, study: Entry, folder: Path, most_games: int | None
    ) -> None:
        self.box = box
        self.record = record
        self.study = study
        self.folder = folder
        self.most_games = most_games or MOST_GAMES_IN_CELL
        self.standard = self.bot(Entry(STANDARD, study.place))

    def read(self, keys: dict[str, Entry], thorough: bool, problems: Problems) -> list[Side]:
        sides: list[Side] = []
        with problems.at():
            if (given := _settings(keys, "robustness")) is not None or thorough:
                sides += self.robustness(given or {}, thorough)
        for kind, make in ((IMPACT, self.impact), (EXPLOIT, self.exploit)):
            with problems.at():
                if (given := _settings(keys, kind)) is not None:
                    sides.append(make(given))
        return sides

    def bot(self, entry: Entry) -> BotRecord:
        return read_bot(self.box, entry, self.folder)

    def games(self, given: dict[str, Entry], default: int) -> int:
        asked = (
            given["games"].whole("games", 1, MOST_GAMES_IN_CELL) if "games" in given else default
        )
        return min(asked, self.most_games)

    def scope(self, given: dict[str, Entry]) -> list[Cell]:
        cells = self.record.cells
        for key, field in (("variants", "variant"), ("lineups", "lineup")):
            names = {getattr(cell, field): None for cell in self.record.cells}
            chosen = (
                {item.name(key): item for item in given[key].entries(key)} if key in given else {}
            )
            for name, item in chosen.items():
                if name not in names:
                    raise item.error(str(unknown(field, name, names)))
            cells = [cell for cell in cells if getattr(cell, field) in (chosen or names)]
        if "players" in given:
            counts = read_players(self.box, given["players"])
            cells = [cell for cell in cells if cell.players in counts]
        if not cells:
            raise next(iter(given.values())).error(
                "the study has no such cells. Choose from its own."
            )
        return cells

    def tables_of(self, cells: Sequence[Cell], lineup: str, bots: list[str]) -> list[Cell]:
        """A cell with this line-up for each variant and player count."""
        taken = {cell.first_id for cell in self.record.cells}
        return [
            replace(
                cell,
                lineup=lineup,
                bots=[*bots, *bots[-1:] * (cell.players - len(bots))],
                first_id=first_id((self.record.name, cell.variant, cell.players, lineup), taken),
                pace=self.box.pace,
            )
            for cell in {(cell.variant, cell.players): cell for cell in cells}.values()
        ]

    def robustness(self, given: dict[str, Entry], thorough: bool) -> Iterator[Side]:
        """`thorough` keeps the cells that the study chose, but plays them far more."""
        largest = max(cell.games for cell in self.record.cells)
        cells = self.scope(given)
        given = {} if thorough else given
        games = self.games(given, max(largest // (4 if thorough else 10), FEWEST_GAMES))
        for_skills = [resized(cell, min(SKILL_GAMES * games, cell.games)) for cell in cells]
        cells = [resized(cell, games) for cell in cells]
        decks = given["decks"].whole("decks", 0, MOST_DECKS) if "decks" in given else DECKS
        for deck in range(decks):
            if shaken := self.shaken(replace(self.record, cells=cells), deck):
                yield Side(SHAKEN, f"deck {deck + 1}", shaken)
        levels = [Entry(NOVICE, self.study.place), self.casual()]
        levels += [Entry(EXPERT, self.study.place)] * thorough
        if "skills" in given:
            levels = given["skills"].entries("skills") if given["skills"].value else []
        for level in (self.bot(entry) for entry in levels):
            side = self.at_skill(cells if level.bot == EXPERT else for_skills, level)
            if level != self.standard and side.cells:
                yield Side(SKILL, level.name, side)

    def casual(self) -> Entry:
        """A bot half-way from `novice` to `standard`, in its weights and its noise."""
        novice, place = self.box.styles[NOVICE], self.study.place
        weights = {
            name: Entry(str((value + self.standard.weights[name]) / 2), place)
            for name, value in novice.weights.items()
        }
        keys = {"name": Entry("casual", place), "noise": Entry(str(novice.noise / 2), place)}
        return Entry(keys | {"weights": Entry(weights, place)}, place)

    def shaken(self, record: Record, deck: int) -> Record | None:
        """None if the study has no placeholder numbers to shake."""
        used = [v for v in record.variants if any(cell.variant == v.name for cell in record.cells)]
        versions = {(name, key) for variant in used for name, key in variant.tables.items()}
        for attempt in range(SHAKES_TRIED):
            seed = Stream(record.seed, "shaken deck", deck * SHAKES_TRIED + attempt).new_seed()
            rows = {
                key: shake(self.box, name, record.tables[key], seed)
                for name, key in sorted(versions)
            }
            if all(rows[key] == record.tables[key] for key in rows):
                return None
            new = {key: fingerprint(rows[key]) for key in rows}
            shaken = replace(
                record,
                seed=seed,
                tables={new[key]: rows[key] for key in rows},
                variants=[
                    replace(v, tables={n: new[k] for n, k in v.tables.items()}) for v in used
                ],
            )
            if self.is_playable(shaken):
                return shaken
        raise self.study.error("no shaken copy of the tables is playable. Set decks: 0.")

    def is_playable(self, record: Record) -> bool:
        fullest = {fingerprint(record.variant(cell.variant).tables): cell for cell in record.cells}
        try:
            for cell in fullest.values():
                tables = record.components(cell.variant)
                self.box.make_game(self.box.restore(cell.players, cell.rules, tables))
        except InputError:
            return False
        return True

    def at_skill(self, cells: Sequence[Cell], level: BotRecord) -> Record:
        """Every `standard` bot becomes this one, but keeps its name, bans and changed weights."""
        changed = {
            name: replace(
                level,
                name=name,
                never=bot.never,
                weights=level.weights
                | {key: bot.weights[key] for key in bot.changed if key in level.weights},
            )
            for name, bot in self.record.bots.items()
            if bot.bot == STANDARD
        }
        bots = self.record.bots | changed
        cells = [
            replace(cell, pace=pace_of_table(self.box, [bots[name] for name in cell.bots]))
            for cell in cells
            if changed.keys() >= set(cell.bots)
        ]
        return replace(self.record, bots=bots, cells=cells)

    def impact(self, given: dict[str, Entry]) -> Side:
        """In the baseline at its largest table, unless the study chooses others."""
        cells = self.scope(given)
        cells = [c for c in cells if "variants" in given or c.variant == cells[0].variant]
        cells = [
            c for c in cells if "players" in given or c.players == max(c.players for c in cells)
        ]
        games = self.games(given, max(cell.games for cell in cells))
        cells = [
            replace(resized(cell, games, 0), trials=True, pace=cell.pace / (BRANCHES + 3))
            for cell in self.tables_of(cells, IMPACT, [STANDARD])
        ]
        return Side(IMPACT, "", replace(self.record, bots={STANDARD: self.standard}, cells=cells))

    def exploit(self, given: dict[str, Entry]) -> Side:
        """The games that confirm the strategy. Until it is found, `standard` stands in for it."""
        cells = self.scope(given)
        games = self.games(given, max(cell.games for cell in cells))
        lineups = {EXPLOIT: [EXPLOITER, STANDARD]}
        if self.box.cooperative:
            lineups = {EXPLOIT: [EXPLOITER], "usual": [STANDARD]}
        cells = [
            resized(cell, games, min(games, 5 * FEWEST_GAMES))
            for lineup, bots in lineups.items()
            for cell in self.tables_of(cells, lineup, bots)
        ]
        bots = {STANDARD: self.standard, EXPLOITER: replace(self.standard, name=EXPLOITER)}
        return Side(EXPLOIT, "", replace(self.record, bots=bots, cells=cells))
