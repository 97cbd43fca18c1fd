"""Sets a recorded cell up for play."""

from __future__ import annotations

from dataclasses import replace
from pathlib import Path

from evenhand.record import BotRecord, Cell, Record
from evenhand.sim.bots.roster import BotSpec, make_bot
from evenhand.sim.core.bot import Bot
from evenhand.sim.core.errors import InputError
from evenhand.sim.core.streams import deal_seed
from evenhand.sim.games import open_box
from evenhand.sim.plugins.loading import code_hash
from evenhand.study.reader import code_of
from evenhand.workflow.folder import study_folder


class Seating:
    """A cell's game and bots. `results` is the folder that the record's paths start from."""

    def __init__(self, record: Record, cell: Cell, results: Path) -> None:
        self.record = record
        self.cell = cell
        self.rotations = cell.rotations
        self.folder = study_folder(record, results)
        self.box = box = open_box(record.game.file or record.game.name, self.folder)
        self._require_same(code_of(box), record.game.code, record.game.file or box.title)
        self.setup = setup = box.restore(cell.players, cell.rules, record.components(cell.variant))
        self.game = box.make_game(setup)
        self._bots = [self._make_bot(bot) for bot in record.bots_in(cell)]

    def _require_same(self, code: str, recorded: str, what: str) -> None:
        if code != recorded:
            raise InputError(
                f"The code of {what}, or the engine under it, has changed since the study "
                f"'{self.record.name}' was run. Run it again."
            )

    def _make_bot(self, bot: BotRecord) -> Bot:
        spec = BotSpec(bot.bot, bot.name, bot.never, bot.weights, bot.noise, bot.budget)
        if spec.is_guest:
            self._require_same(code_hash(self.folder / bot.bot), bot.code, bot.bot)
            spec = replace(spec, bot=str(self.folder / bot.bot))
        return make_bot(self.box, self.game, spec, self.cell.rules)

    def seed(self, number: int) -> int:
        return deal_seed(self.record.seed, number // self.rotations)

    def bots(self, number: int) -> list[Bot]:
        return self.cell.rotated(self._bots, number % self.rotations)
