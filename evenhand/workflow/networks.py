"""Settles which networks a study's bots play by, and what must be learnt first.

Each network learns at all the study's tables in equal shares, and a deal is played by the same one
in every variant. So no variant is better learnt than another.
"""

from __future__ import annotations

from collections.abc import Iterator
from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

from evenhand.bots.roster import EXPERT, LEARNED, NOVICE, SEARCH, STANDARD
from evenhand.hashing import file_fingerprint, fingerprint
from evenhand.history import SHIPPED_NETWORK, History, read_history
from evenhand.learning.checkpoints import history_so_far
from evenhand.learning.config import NETWORKS
from evenhand.learning.tables import Table, nearest, new_history
from evenhand.positions.scenario import START
from evenhand.record import IMPACT, LADDER, SHAKEN, SKILL, BotRecord, Cell, Experiment, Record
from evenhand.results import Folder, study_folder
from evenhand.study.code import game_in
from evenhand.study.keys import table_key
from evenhand.study.learning import shipped_network
from evenhand.study.library import LEARNING, SEARCHING, library_code

# After a change that leaves the code alone, this share of the default budget is enough.
REFRESHER = 0.25
# A network that took fewer moves to learn is learnt afresh, so that no history bears on it.
WORTH_KEEPING = 400_000
# Roughly: the games of a budget spent in a second, and how much quicker than search it plays.
LEARNING_PACE = 1000
QUICKER = 20


class Course(Struct, frozen=True, tag=True):
    """Networks to learn, at these variants and player counts."""

    key: str
    tables: list[tuple[str, int]]
    games: int
    start: str = ""
    """The file of the networks that they start from, or the folder of a stopped course."""
    is_reply: bool = False
    """Whether it learns to beat `standard`, and not itself."""
    networks: int = NETWORKS

    def path(self, folder: Folder) -> Path:
        return folder.network(self.key)

    def is_whole(self, folder: Folder) -> bool:
        return read_history(self.path(folder)) is not None

    def name(self, folder: Folder) -> str:
        """As a `BotRecord` gives it."""
        return f"{self.key}.{file_fingerprint(self.path(folder))}"


def _needs_a_network(record: Record, bot: BotRecord) -> bool:
    if record.game.has_own_bot or bot.bot == LEARNED:
        return bot.bot in (LEARNED, EXPERT)
    return bot.bot in (STANDARD, EXPERT) and not bot.changed


def tables_of(record: Record, places: list[tuple[str, int]], folder: Folder) -> list[Table]:
    """From the usual start, since a network would come to know the secrets of a fixed one."""
    rules = {
        (cell.variant, cell.players): {name: x for name, x in cell.rules.items() if name != START}
        for cell in record.cells
    }
    tables = []
    for variant, players in places:
        game, home = record.game_of(variant), study_folder(record, folder.root)
        source, components = (
            home / game.file if game.file else game.name,
            record.components(variant),
        )
        tables.append(Table(source, game.own_code, players, rules[variant, players], components))
    return tables


def history_for(record: Record, tables: list[Table], games: int) -> History:
    words = [*record.game.glossary["action"], *record.game.glossary["ledger"]]
    assert record.learning is not None
    history = new_history(record.game.name, tables, words, games, record.learning.seed)
    teacher = record.learning.teacher
    return replace(history, teacher=fingerprint(teacher) if teacher else "")


def _places(record: Record) -> Iterator[tuple[str, int]]:
    """Where the network is to learn. Shaken tables and the ladder make do with what it knows."""
    asked = (one for one in record.experiments if not one.is_unasked)
    parts = (one.record for one in asked if one.kind not in (SHAKEN, LADDER))
    wanted = {
        (cell.variant, cell.players)
        for part in (record, *parts)
        for cell in part.cells
        if any(_needs_a_network(part, bot) for bot in part.bots_in(cell))
    }
    yield from dict.fromkeys(p for c in record.cells if (p := (c.variant, c.players)) in wanted)


def network_file(record: Record, folder: Folder, network: str) -> Path | None:
    """`network` is as a `BotRecord` gives it."""
    if (name := network.partition(".")[0]) != SHIPPED_NETWORK:
        return folder.network(name) if name else None
    variant = next((v.name for v in record.variants if not v.game), record.variants[0].name)
    return shipped_network(game_in(record, variant, study_folder(record, folder.root)))


def _learning_key(record: Record, places: list[tuple[str, int]]) -> str:
    """Learning has a seed of its own."""
    cells = {(cell.variant, cell.players): cell for cell in record.cells}
    tables = [table_key(record, cells[place], "seed") for place in places]
    return fingerprint(library_code(*SEARCHING, *LEARNING), tables)


def _earlier(
    folder: Folder, course: Course, wanted: History, shipped: Path | None
) -> Iterator[tuple[Path, History]]:
    """Those that a course may start from. Each seed and teacher has its own line of descent."""
    for source in course.path(folder).parent.glob("[!.]*"):
        own = history_so_far(source) if source.stem != course.key else None
        is_kin = own and (own.seed, own.teacher) == (wanted.seed, wanted.teacher)
        if own and is_kin and (own.earlier_games or own.moves >= WORTH_KEEPING):
            yield source, own
    if shipped and (own := read_history(shipped)):
        yield shipped, own


def _course(record: Record, folder: Folder, shipped: Path | None) -> Course | None:
    """None if nothing is to be learnt, or the network that comes with the game will do."""
    learning, places = record.learning, list(_places(record))
    if not (learning and learning.games and places):
        return None
    wanted = history_for(record, tables_of(record, places, folder), learning.games)
    own = read_history(shipped) if shipped else None
    if (
        own
        and set(wanted.tables) <= set(own.tables)
        and learning.is_default
        and not learning.teacher
    ):
        return None
    key = fingerprint(_learning_key(record, places), record.game.name, learning)
    course = Course(key, places, learning.games)
    if course.is_whole(folder):
        return course
    if not (found := nearest(wanted, _earlier(folder, course, wanted, shipped))):
        return course
    file, start = found
    is_refresher = start.budget >= learning.games and set(wanted.codes) <= set(start.codes)
    is_refresher &= bool(start.matches)
    games = round(learning.games * (REFRESHER if is_refresher and learning.is_default else 1))
    return replace(course, start=str(file.absolute()), games=games)


def seated(record: Record, network: str, history: History) -> Record:
    def settled(bot: BotRecord) -> BotRecord:
        if not _needs_a_network(record, bot):
            return bot
        is_fit = history.is_the_better_guide if bot.bot == EXPERT else history.is_the_stronger
        own = network if bot.bot == LEARNED or is_fit else ""
        bot = replace(bot, network=own, opinions=len(history.all) if own else 1)
        if bot.bot != STANDARD:
            return bot
        plays_as = LEARNED if own else SEARCH
        rest = f" {bot.meaning}" * (bot.meaning != record.game.standard)
        return replace(bot, plays_as=plays_as, meaning=f"Plays as {plays_as}.{rest}")

    bots = {name: settled(bot) for name, bot in record.bots.items()}

    def paced(cell: Cell) -> Cell:
        own = [bots[name] for name in cell.bots]
        is_slow = any((b.plays_as or b.bot) in (EXPERT, SEARCH, STANDARD, NOVICE) for b in own)
        is_quicker = any(bot.plays_as for bot in own) and not is_slow
        return replace(cell, pace=cell.pace * QUICKER) if is_quicker else cell

    return replace(record, bots=bots, cells=list(map(paced, record.cells)))


def with_network(record: Record, folder: Folder) -> Record | Course:
    """The record with its bots settled, or else the course that must come first."""
    shipped = network_file(record, folder, record.learning.ready) if record.learning else None
    course = _course(record, folder, shipped)
    if course and not course.is_whole(folder):
        return course
    file = course.path(folder) if course else shipped
    if not (record.learning and file and (history := read_history(file))):
        return record
    network = course.name(folder) if course else record.learning.ready

    def is_idle(one: Experiment) -> bool:
        """It would repeat `standard`, or nobody asked for it and a search is too slow for it."""
        if record.game.has_own_bot:
            return False
        if history.is_the_stronger:
            return (one.kind, one.label) == (SKILL, LEARNED)
        is_unasked = record.is_impact_unasked and not any(
            x.record.focus for x in record.experiments
        )
        searches = any(bot.bot == STANDARD for bot in one.record.bots.values())
        return one.kind == IMPACT and is_unasked and searches

    experiments = [
        replace(one, record=seated(one.record, network, history))
        for one in record.experiments
        if not is_idle(one)
    ]
    first, *others = (replace(one, parts=[], tables=[], codes=[]) for one in history.all)
    learnt = replace(first, name=network, others=others)
    return replace(seated(record, network, history), experiments=experiments, learnt=learnt)


def best_reply(record: Record, variant: str, folder: Folder) -> Course:
    """It starts from the study's network, which `record` has seated already."""
    assert record.learning is not None
    places = list(dict.fromkeys((variant, c.players) for c in record.cells if c.variant == variant))
    bots = record.bots | record.variant(variant).bots
    network = next(bot.network for bot in record.bots.values() if bot.bot == LEARNED)
    games = round(record.learning.games * (REFRESHER if record.learning.is_default else 1))
    key = fingerprint(
        _learning_key(record, places), bots[STANDARD], network, games, record.learning
    )
    start = network_file(record, folder, network)
    networks = max(bot.opinions for bot in record.bots.values())
    return Course(key, places, games, str(start and start.absolute()), True, networks)
