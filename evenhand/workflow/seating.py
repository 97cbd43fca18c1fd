"""Sets a recorded cell up for play."""

from __future__ import annotations

import shlex
from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property
from pathlib import Path

from evenhand.bots import guest
from evenhand.bots.roster import BotSpec, make_bot
from evenhand.bots.uniform import RandomBot
from evenhand.engine.bot import Bot
from evenhand.engine.streams import deal_seed
from evenhand.errors import InputError
from evenhand.games import open_box
from evenhand.onefile.declarations import code_hash, load_class
from evenhand.record import BotRecord, Cell, Record
from evenhand.results import study_folder
from evenhand.study.reader import code_of
from evenhand.workflow.diagnosis import Diagnosis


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
        for bot in (bot for bot in record.bots_in(cell) if bot.code):
            self._require_same(code_hash(self.folder / bot.bot), bot.code, bot.bot)

    def _require_same(self, code: str, recorded: str, what: str) -> None:
        if code != recorded:
            raise InputError(
                f"The code of {what}, or the engine under it, has changed since the study "
                f"'{self.record.name}' was run. Run it again."
            )

    def _make_bot(self, bot: BotRecord) -> Bot:
        spec = BotSpec(bot.bot, bot.name, bot.never, bot.weights, bot.noise, bot.budget)
        if spec.is_guest:
            spec = replace(spec, bot=str(self.folder / bot.bot))
        return make_bot(self.box, self.game, spec, self.cell.rules)

    @cached_property
    def _bots(self) -> list[Bot]:
        """Some bots play a few games as they are made, so a fault in the rules can show here."""
        return [self._make_bot(bot) for bot in self.record.bots_in(self.cell)]

    def seed(self, number: int) -> int:
        return deal_seed(self.record.seed, number // self.rotations)

    def bots(self, number: int) -> list[Bot]:
        return self.cell.rotated(self._bots, number % self.rotations)

    def guests_among_random_bots(self, number: int) -> list[Bot]:
        """The designer's own bots, with quick ones in place of ours."""
        seated = self.record.bots_in(self.cell)
        bots = [self._make_bot(bot) if bot.code else RandomBot() for bot in seated]
        return self.cell.rotated(bots, number % self.rotations)

    def diagnosis(self, cells: Sequence[Cell]) -> Diagnosis:
        """Of all the study's own code, as it is now."""
        bots = [self.folder / bot.bot for bot in self.record.bots.values() if bot.code]
        for file in bots:
            load_class(file, guest.Bot)
        files = [*filter(None, [self.box.plugin]), *bots]
        return Diagnosis(files, [cell.rules for cell in cells])

    def how_to_watch(self, number: int, study_file: str) -> str:
        game = f"{self.cell.first_id + number} --study {shlex.quote(study_file)}"
        return f"To watch it happen again:\n  evenhand replay {game}"
