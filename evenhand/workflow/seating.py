"""Sets a recorded cell up for play."""

from __future__ import annotations

from evenhand.record import Cell, Record
from evenhand.sim.bots.roster import BotSpec, make_bot
from evenhand.sim.core.bot import Bot
from evenhand.sim.core.box import Setup
from evenhand.sim.core.streams import deal_seed
from evenhand.sim.core.tables import Row
from evenhand.sim.games import open_box


class Seating:
    """A cell's game and bots."""

    def __init__(self, record: Record, cell: Cell) -> None:
        self.record = record
        self.cell = cell
        self.rotations = cell.rotations
        self.box = box = open_box(record.game.name)
        tables = {
            name: [
                Row(box.table(name), cells, f"{name}, row {n}") for n, cells in enumerate(rows, 2)
            ]
            for name, rows in record.components(cell.variant).items()
        }
        self.game = box.make_game(Setup(cell.players, cell.rules, tables))
        specs = (record.bots[name] for name in cell.bots)
        self._bots = [
            make_bot(box, self.game, BotSpec(bot.bot, bot.name, bot.never, bot.weights))
            for bot in specs
        ]

    def seed(self, number: int) -> int:
        return deal_seed(self.record.seed, number // self.rotations)

    def bots(self, number: int) -> list[Bot]:
        return self.cell.rotated(self._bots, number % self.rotations)
