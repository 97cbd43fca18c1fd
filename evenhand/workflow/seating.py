"""Sets a recorded cell up for play."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path

from msgspec.structs import replace

from evenhand.bots.roster import LEARNED, BotSpec, make_bot
from evenhand.bots.uniform import RandomBot
from evenhand.engine.bot import Bot
from evenhand.engine.factions import seed_of
from evenhand.engine.play import rotated
from evenhand.errors import InputError, unknown
from evenhand.hashing import file_fingerprint
from evenhand.loading import importer
from evenhand.loading.sources import Sources
from evenhand.portable import for_shell
from evenhand.record import BotRecord, Cell, Record, opinion_of
from evenhand.results import Folder, study_folder
from evenhand.study.code import bot_code, game_code, game_in
from evenhand.study.keys import deal_ids
from evenhand.util.stamps import stamp
from evenhand.workflow.diagnosis import Diagnosis
from evenhand.workflow.networks import network_file


class Seating:
    """A cell's game and bots. `results` is the folder that the record's paths start from."""

    def __init__(self, record: Record, cell: Cell, results: Path) -> None:
        self.record = record
        self.cell = cell
        self.rotations, self.opinions = cell.rotations, record.opinions_in(cell)
        self._bots: dict[int, list[Bot]] = {}
        self.results = Folder(results)
        self.folder = study_folder(record, results)
        self.loaded = loaded = game_in(record, cell.variant, self.folder)
        recorded = record.game_of(cell.variant)
        own_bots = {bot.bot for bot in record.bots_in(cell) if bot.code}
        data = loaded.data.union(*(importer.data_of(Sources(self.folder / b)) for b in own_bots))
        self._data = {file: stamp(file) for file in data}
        self._require_same(game_code(loaded), recorded.code, recorded.file or loaded.title)
        self.setup = loaded.restore(cell.players, cell.rules, record.components(cell.variant))
        self.ruleset = loaded.ruleset(self.setup)
        for bot in record.bots_in(cell):
            if bot.code:
                self._require_same(bot_code(self.folder / bot.bot), bot.code, bot.bot)
            if bot.network:
                self._network(bot)

    def _require_same(self, code: str, recorded: str, what: str) -> None:
        if code != recorded:
            raise InputError(
                f"The code of {what}, a file that it reads, or the engine under it, has changed "
                f"since the study '{self.record.name}' was run. Run it again."
            )

    def require_same_data(self) -> None:
        """Call it before anything is stored, since code may read a file again at every game."""
        importer.require_named_files()
        for file in (file for file, was in self._data.items() if stamp(file) != was):
            raise InputError(
                f"changed while the study '{self.record.name}' was being played, and its code may "
                "read it. Run it again. If the code writes it, end its name in .log.",
                at=file,
            )

    def _network(self, bot: BotRecord) -> Path | None:
        if not bot.network and bot.bot != LEARNED:
            return None
        file = network_file(self.record, self.results, bot.network)
        if not (file and file.is_file() and bot.network.endswith(file_fingerprint(file))):
            raise InputError(
                f"The network of the bot '{bot.name}' in the study '{self.record.name}' is "
                "missing, or has changed. Run the study again."
            )
        return file

    def spec(self, bot: BotRecord, opinion: int = 0) -> BotSpec:
        """A variant's own game gives every weight that the study did not set or tune."""
        variant, weights = self.record.variant(self.cell.variant), bot.weights
        if variant.game and bot.name not in variant.bots:
            weights = {name: weights[name] for name in bot.changed}
        name = str(self.folder / bot.bot) if bot.code else bot.plays_as or bot.bot
        network = self._network(bot)
        return BotSpec(name, bot.name, bot.never, weights, bot.noise, bot.budget, network, opinion)

    def _make_bot(self, bot: BotRecord, opinion: int = 0) -> Bot:
        return make_bot(self.loaded, self.ruleset, self.spec(bot, opinion), self.cell.rules)

    def seed(self, number: int) -> int:
        return seed_of(self.record.seed, number // self.rotations, bool(self.loaded.factions))

    def bots(self, number: int) -> list[Bot]:
        """Some bots play a few games as they are made, so a fault in the rules can show here."""
        opinion = opinion_of(number // self.rotations, self.opinions)
        if opinion not in self._bots:
            seated = self.record.bots_in(self.cell)
            self._bots[opinion] = [self._make_bot(bot, opinion) for bot in seated]
        return rotated(self._bots[opinion], number % self.rotations)

    def guests_among_random_bots(self, number: int) -> list[Bot]:
        """The designer's own bots, with quick ones in place of ours."""
        seated = self.record.bots_in(self.cell)
        bots = [self._make_bot(bot) if bot.code else RandomBot() for bot in seated]
        return rotated(bots, number % self.rotations)

    def diagnosis(self, cells: Sequence[Cell]) -> Diagnosis:
        """Of the designer's own code in these cells, as it is now."""
        files = [self.record.game_of(cell.variant).file for cell in cells]
        files += [bot.bot for bot in self.record.bots.values() if bot.code]
        sources = [Sources(self.folder / file) for file in dict.fromkeys(files) if file]
        return Diagnosis(sources, [cell.rules for cell in cells])

    def how_to_watch(self, number: int, study_file: str) -> str:
        """The game was never stored, so it goes by its deal, which a mend leaves as it is."""
        game = f"{deal_ids(self.record)[self.cell.names] + number} --study {for_shell(study_file)}"
        return f"To watch it happen again:\n  evenhand replay {game}"


def any_cell(record: Record, variant: str, players: int, results: Path) -> Cell:
    """With no bots. The study need not play the variant with so many."""
    if variant not in (names := [variant.name for variant in record.variants]):
        raise unknown("variant", variant, names)
    game = game_in(record, variant, study_folder(record, results))
    game.check_players(players)
    return replace(
        next(cell for cell in record.cells if cell.variant == variant),
        players=players,
        rules=game.resolve_rules(record.variant(variant).rules, players),
        bots=[],
    )
