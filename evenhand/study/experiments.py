"""Reads the keys that ask for side studies: `robustness`, `impact`, `exploit` and `adapt`.

Every study also has a ladder. Unless it says not to, it measures its components, and is checked
with the network that comes with its game.
"""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from itertools import chain
from pathlib import Path

from msgspec.structs import replace

from evenhand.bots.roster import EXPERT, LEARNED, LEARNED_PACE, NOVICE, RANDOM, STANDARD
from evenhand.engine.components import heading
from evenhand.engine.nudges import GROUPS
from evenhand.engine.streams import Stream
from evenhand.engine.trials import ACTIONS, LEDGERS, NOTHING, PIECES
from evenhand.errors import InputError, Problems, unknown
from evenhand.games import LoadedGame
from evenhand.hashing import fingerprint
from evenhand.record import (
    ADAPT,
    BEST_REPLY,
    EXPLOIT,
    EXPLOITER,
    IMPACT,
    LADDER,
    MOST_EDITED_GAMES,
    MOST_GAMES_IN_CELL,
    SHAKEN,
    SKILL,
    BotRecord,
    Cell,
    Experiment,
    Record,
)
from evenhand.study.keys import FEWEST_IN_PART, first_id, part_of, resized
from evenhand.study.kinds import Given
from evenhand.study.lineups import pace_of_table, plain_bot, read_bot
from evenhand.study.model import BOT_KEYS, IMPACT_KEYS, ROBUSTNESS_KEYS
from evenhand.study.perturb import perturb
from evenhand.study.sizes import read_players
from evenhand.tables.differences import changed_rows

SEARCH_SECONDS = 40
Z_SCORE = 1.96
FEWEST_GAMES = 100
# The decks add up to one figure, but each level of skill stands alone, so it plays more.
SKILL_GAMES = 4
STRONGER_GAMES, STRONGER_SECONDS = 1200, 20
SHAKES_TRIED = 50
# More edits than this make a new table, which `impact` measures whole.
MOST_EDITED = 8
MOST_IN_FOCUS = 10
# For `impact`, unasked and asked: so many times the study's games, within so long on one core.
IMPACT_BUDGETS = {False: (4, 10), True: (8, 30)}
# Takers, ledgers and actions are known well enough by then, so their games grow more slowly.
ENOUGH_FOR_MINOR = 3000
PILOT_SECONDS, MOST_IN_PILOT = 0.1, 80
LADDER_GAMES, SLOW_LADDER_GAMES = 200, 60


def read_searches(loaded: LoadedGame, study: Given) -> dict[str, int]:
    """For `adapt` and `exploit`, if they are on: the games that each variant's search plays."""
    usual = max(loaded.pace * SEARCH_SECONDS, 1000)
    asked = (kind for kind in (ADAPT, EXPLOIT) if study[kind] is not None)
    return {kind: study[kind]["search"] or usual for kind in asked}


class Experiments:
    def __init__(
        self,
        loaded: LoadedGame,
        games: Mapping[str, LoadedGame],
        record: Record,
        study: Given,
        folder: Path,
        most_games: int | None,
    ) -> None:
        """`loaded` is the study's game, and `games` has each variant's."""
        if record.precision:  # Its games are then a ceiling, which few cells come near.
            enough = math.ceil(Z_SCORE**2 / 4 / record.precision**2)
            record = replace(record, cells=[resized(c, min(c.games, enough)) for c in record.cells])
        self.loaded, self.by_variant, self.record, self.study = loaded, games, record, study
        self.folder = folder
        self.most_games = most_games or MOST_GAMES_IN_CELL
        self.standard = self.bot(STANDARD)
        self.learns = bool(record.learning and record.learning.games)
        self.has_network = self.learns or bool(record.learning and record.learning.ready)

    def read(self, thorough: bool, problems: Problems) -> list[Experiment]:
        experiments: list[Experiment] = []
        usual = Given(self.study.entry, ROBUSTNESS_KEYS)
        with problems.at():
            if (given := self.study["robustness"]) is not None or thorough:
                experiments += self.robustness(
                    self.scope(given or usual), usual if thorough else given, thorough
                )
            elif "robustness" not in self.study:
                experiments += self.with_stronger_bots()
        with problems.at():
            if self.study["impact"] is not None or "impact" not in self.study:
                experiments += self.impact()
        with problems.at():
            if self.study[EXPLOIT] is not None:
                experiments.append(self.exploit(self.study[EXPLOIT]))
        return [*experiments, self.ladder()]

    def ladder(self) -> Experiment:
        """Each bot at a table of a weaker one, at the study's focus."""
        case = self.record.case
        seated_so = [cell for cell in self.record.cells if cell.players == case.players]
        # An edit to the focus's variant replays only its first rung.
        pair = [c for name in (case.against, case.variant) for c in seated_so if c.variant == name]
        cell, *also = pair or seated_so[:1]
        is_quick = self.loaded.bot is not None
        rungs = [[STANDARD, RANDOM], [STANDARD, NOVICE]]
        if is_quick and self.record.learning and self.record.learning.ready:
            rungs.append([LEARNED, STANDARD])
        bots = {name: self.bot(name) for rung in rungs for name in rung}
        seated = [b for c in self.record.cells for b in self.record.bots_in(c) if b.bot != RANDOM]
        if seated and not is_quick and all(bot.code for bot in seated):
            # Our bots play no part in this study, and would be slow to ask.
            rungs = [[seated[0].name, RANDOM]]
            bots, is_quick = {RANDOM: bots[RANDOM], seated[0].name: seated[0]}, True
        games = min(LADDER_GAMES, max(one.games for one in self.record.cells))
        few = games if is_quick else min(games, SLOW_LADDER_GAMES)
        cells = [
            replace(
                resized(own, games if self.learns and NOVICE not in rung else few, 0),
                pace=pace_of_table(self.loaded, [bots[n] for n in rung]),
            )
            for rung in ([[name] for name in bots] if self.loaded.cooperative else rungs)
            for own in self.tables_of(
                [cell, *also * (rung[-1] == RANDOM or rung == [STANDARD])], " v ".join(rung), rung
            )
        ]
        return Experiment(LADDER, "", replace(self.record, bots=bots, cells=cells))

    def bot(self, bot: str | Given) -> BotRecord:
        given = plain_bot(bot, self.study.entry.place) if isinstance(bot, str) else bot
        return read_bot(self.loaded, given, self.folder)

    def games(self, given: Given, default: int) -> int:
        return min(given["games"] or default, self.most_games)

    def scope(self, given: Given) -> list[Cell]:
        cells = self.record.cells
        for key, field in (("variants", "variant"), ("lineups", "lineup")):
            names = {getattr(cell, field): None for cell in self.record.cells}
            chosen = {item.name(key): item for item in given.get(key, [])}
            for name, item in chosen.items():
                if name not in names:
                    raise item.error(str(unknown(field, name, names)))
            cells = [cell for cell in cells if getattr(cell, field) in (chosen or names)]
        if "players" in given:
            counts = read_players(self.loaded, given["players"])
            cells = [cell for cell in cells if cell.players in counts]
        if not cells:
            raise next(iter(given.at.values())).error(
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
                pace=self.loaded.pace,
            )
            for cell in {(cell.variant, cell.players): cell for cell in cells}.values()
        ]

    def robustness(self, cells: list[Cell], given: Given, thorough: bool) -> Iterator[Experiment]:
        """`thorough` keeps the cells that the study chose, but plays them far more."""
        largest = max(cell.games for cell in self.record.cells)
        games = self.games(given, max(largest // (4 if thorough else 10), FEWEST_GAMES))
        for_skills = [resized(cell, min(SKILL_GAMES * games, cell.games)) for cell in cells]
        cells = [resized(cell, games) for cell in cells]
        for deck in range(given["decks"]):
            if shaken := self.shaken(replace(self.record, cells=cells), deck):
                yield Experiment(SHAKEN, f"deck {deck + 1}", shaken)
        levels: list[str | Given] = [NOVICE, self.casual(), *[LEARNED] * self.has_network]
        levels += [EXPERT] * thorough
        for level in map(self.bot, given.get("skills", levels)):
            experiment = self.at_skill(cells if level.bot == EXPERT else for_skills, level)
            if level != self.standard and experiment.cells:
                yield Experiment(SKILL, level.name, experiment)

    def with_stronger_bots(self) -> Iterator[Experiment]:
        """The focus again, with the network that comes with a game in place of its own bot."""
        case, learning = self.record.case, self.record.learning
        if not (self.loaded.bot and learning and learning.games and learning.ready):
            return
        cells = [c for c in self.record.cells if c.names[1:] == (case.players, case.lineup)]
        cells = [c for c in cells if not case.variant or c.variant in (case.variant, case.against)]
        pace = pace_of_table(self.loaded, [bot := self.bot(LEARNED)])
        games = min(STRONGER_GAMES, round(STRONGER_SECONDS * pace))
        games = max(games // max(len(cells), 2), FEWEST_GAMES)
        cells = [resized(cell, min(cell.games, games)) for cell in cells]
        if (experiment := self.at_skill(cells, bot)).cells:
            yield Experiment(SKILL, LEARNED, experiment, is_unasked=True)

    def casual(self) -> Given:
        """A bot half-way from `novice` to `standard`, in its weights and its noise."""
        novice, casual = self.loaded.styles[NOVICE], Given(self.study.entry, BOT_KEYS)
        weights = {
            name: [(x + self.standard.weights[name]) / 2] for name, x in novice.weights.items()
        }
        casual.update(name="casual", noise=novice.noise / 2, weights=weights)
        return casual

    def shaken(self, record: Record, deck: int) -> Record | None:
        """None if the study has no placeholder numbers to perturb."""
        used = [v for v in record.variants if any(cell.variant == v.name for cell in record.cells)]
        versions = {pair: self.by_variant[one.name] for one in used for pair in one.tables.items()}
        for attempt in range(SHAKES_TRIED):
            seed = Stream(record.seed, "shaken deck", deck * SHAKES_TRIED + attempt).new_seed()
            rows = {
                key: perturb(versions[name, key], name, record.tables[key], seed)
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
        raise self.study.entry.error("no shaken copy of the tables is playable. Set decks: 0.")

    def is_playable(self, record: Record) -> bool:
        fullest = {fingerprint(record.variant(cell.variant).tables): cell for cell in record.cells}
        try:
            for cell in fullest.values():
                tables = record.components(cell.variant)
                game = self.by_variant[cell.variant]
                game.ruleset(game.restore(cell.players, cell.rules, tables))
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
                changed=sorted({*level.changed, *bot.changed} & level.weights.keys()),
                weights=level.weights
                | {key: bot.weights[key] for key in bot.changed if key in level.weights},
            )
            for name, bot in self.record.bots.items()
            if bot.bot == STANDARD
        }
        bots = self.record.bots | changed
        cells = [
            replace(cell, pace=pace_of_table(self.loaded, [bots[name] for name in cell.bots]))
            for cell in cells
            if changed.keys() >= set(cell.bots)
        ]
        return replace(self.record, bots=bots, cells=cells)

    def impact(self) -> Iterator[Experiment]:
        """The first is of the pieces. The others are smaller, and leave out variants that edit."""
        is_asked, (edited, focus) = not self.record.is_impact_unasked, self.edited()
        bot = self.trying_bot(may_be_new=is_asked or bool(edited))
        given = self.study["impact"] if is_asked else Given(self.study.entry, IMPACT_KEYS)
        pace = pace_of_table(self.loaded, [bot])
        will_learn = bot.bot == STANDARD and self.has_network and not self.loaded.bot
        quickest = LEARNED_PACE if will_learn else pace
        sizes, whole = self.impact_sizes(given, edited, quickest)
        cells = [
            replace(resized(cell, sizes[cell.names[:2]], 0), trials=True, pace=pace)
            for cell in self.tables_of([*edited, *whole], IMPACT, [bot.name])
        ]
        chief = [c for c in cells if c.names[:2] in {one.names[:2] for one in whole}]
        parts = [(PIECES, cells, 1), (NOTHING, cells, 8), (LEDGERS, chief, 6)]
        parts += [(ACTIONS, chief, 6)] * is_asked
        parts += [(GROUPS + self.column(given), chief, 2)] if "by" in given else []
        pilot = min(int(quickest * PILOT_SECONDS), MOST_IN_PILOT)
        for nudging, own, fewer in (part for part in parts if part[1]):
            is_minor = nudging in (NOTHING, LEDGERS, ACTIONS)
            least = max(1 / fewer / 4, ENOUGH_FOR_MINOR / max(cell.games for cell in own))
            share = min(1 / fewer, least) if is_minor else 1 / fewer
            yield Experiment(IMPACT, "", replace(
                self.record, bots={bot.name: bot}, cells=[part_of(cell, share) for cell in own],
                nudging=nudging, focus=focus if nudging == PIECES else [], pilot_games=pilot,
                favoured=self.added() if nudging == PIECES else [],
            ))  # fmt: skip

    def added(self) -> list[str]:
        """The few pieces that the study's own `add` names, which are what it most asks about."""
        given = (entry.plain() for entry in self.study["add"].values())
        rows = [row for own in given for row in (own if isinstance(own, list) else [own])]
        names = [str(row["name"]) for row in rows if isinstance(row, dict) and "name" in row]
        return names * (len(names) <= MOST_EDITED)

    def impact_sizes(
        self, given: Given, edited: list[Cell], pace: float
    ) -> tuple[dict[tuple[str, int], int], list[Cell]]:
        """The games for each variant and player count, and the cells that are measured whole."""
        is_asked, most = not self.record.is_impact_unasked, max(c.games for c in self.record.cells)
        times, seconds = IMPACT_BUDGETS[is_asked]
        budget = int(min(times * most, seconds * pace, self.most_games))
        sizes = {cell.names[:2]: max(budget, min(most, MOST_EDITED_GAMES)) for cell in edited}
        whole = self.measured_whole(given, is_asked)
        if is_asked:
            games = self.games(given, max(budget, most))
            return sizes | {cell.names[:2]: games for cell in whole}, whole
        if not self.has_pieces or budget < FEWEST_IN_PART:
            return sizes, []
        return (sizes, edited[:1]) if edited else ({c.names[:2]: budget for c in whole}, whole)

    @property
    def has_pieces(self) -> bool:
        tables = self.record.components(self.record.variants[0].name).values()
        return bool(self.loaded.measured) and any("name" in row for own in tables for row in own)

    def measured_whole(self, given: Given, is_asked: bool) -> list[Cell]:
        """At the focus's table. Unless the study chooses others, asking means the baseline."""
        case, cells = self.record.case, self.scope(given)
        variant = cells[0].variant if is_asked or not case.variant else case.variant
        cells = [c for c in cells if "variants" in given or c.variant == variant]
        players = max((c.players == case.players, c.players) for c in cells)[1]
        return [c for c in cells if "players" in given or c.players == players]

    def column(self, given: Given) -> str:
        tables = self.record.components(self.record.variants[0].name)
        names = [name for name in self.record.game.costs if name in tables] or list(tables)
        columns = dict.fromkeys(x for name in names for row in tables[name][:1] for x in row)
        if (column := heading(given["by"])) not in columns:
            raise given.at["by"].error(str(unknown("column", given["by"], columns)))
        return column

    def edited(self) -> tuple[list[Cell], list[str]]:
        """Where variants differ in a few components: their cells and their rivals', and those."""
        record, baseline = self.record, self.record.components(self.record.variants[0].name)
        edits = {
            variant.name: [
                name
                for table, rows in record.components(variant.name).items()
                if table in record.game.costs or self.by_variant[variant.name].is_one_file
                for name in changed_rows(baseline.get(table, []), rows)
            ]
            for variant in record.variants
        }
        edits = {name: rows for name, rows in edits.items() if 0 < len(rows) <= MOST_EDITED}
        if not (focus := sorted({row for rows in edits.values() for row in rows})[:MOST_IN_FOCUS]):
            return [], []
        names = {*edits, *(record.rival(name) or record.variants[0].name for name in edits)}
        cells = [cell for cell in record.cells if cell.variant in names]
        tables = Counter(cell.players for cell in self.tables_of(cells, IMPACT, [STANDARD]))
        players = max(tables, key=lambda n: (tables[n], n == record.case.players, n))
        return [cell for cell in cells if cell.players == players], focus

    def trying_bot(self, may_be_new: bool) -> BotRecord:
        """The one that `impact` names, or else the one that fills the study's main line-up."""
        if (given := self.study["impact"]) is not None and "bot" in given:
            return self.bot(given["bot"])
        seated = [self.record.bots_in(cell) for cell in self.record.cells]
        own = [bots[0] for bots in seated if len({bot.name for bot in bots}) == 1]
        own += [bot for bots in seated for bot in bots if bot.name in (STANDARD, LEARNED)]
        own += [bots[-1] for bots in seated]
        if not may_be_new:  # Nobody asked, so nothing is to be learnt for it.
            return min([*own, *chain(*seated)], key=lambda bot: bot.bot == RANDOM)
        return next((bot for bot in own if bot.bot != RANDOM), self.standard)

    def exploit(self, given: Given) -> Experiment:
        """The games that confirm each strategy. Until it is found, a usual bot stands in for it."""
        cells = self.scope(given)
        games = self.games(given, max(cell.games for cell in cells))
        hunters = {EXPLOITER: self.standard}
        if self.learns:  # A game with no bot of its own has no weights worth searching.
            hunters[BEST_REPLY if self.loaded.bot else EXPLOITER] = self.bot(LEARNED)
        is_team = self.loaded.cooperative
        lineups = {
            EXPLOIT if name == EXPLOITER else name: [name] if is_team else [name, STANDARD]
            for name in hunters
        } | ({"usual": [STANDARD]} if is_team else {})
        cells = [
            resized(cell, games, min(games, 5 * FEWEST_GAMES))
            for lineup, bots in lineups.items()
            for cell in self.tables_of(cells, lineup, bots)
        ]
        bots = {name: replace(bot, name=name) for name, bot in hunters.items()}
        record = replace(self.record, bots={STANDARD: self.standard, **bots}, cells=cells)
        return Experiment(EXPLOIT, "", record)
