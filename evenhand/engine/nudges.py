"""Plays a game in which each side goes without some pieces, and takes others at its first chance.

A nudge is settled by the deal, the side and the name alone, and does nothing until its piece is
first on offer. So of those who were offered a piece, the nudged and the rest differ only by luck.
"""

from typing import Final, final

from librt.vecs import append, extend, vec
from mypy_extensions import i64

from evenhand.engine.actions import Actions, kind_of
from evenhand.engine.bot import Bot
from evenhand.engine.manifest import Measured, Setup
from evenhand.engine.pile import zeros
from evenhand.engine.play import list_actions
from evenhand.engine.state import Ruleset, State
from evenhand.engine.streams import Stream, scramble
from evenhand.engine.umpire import Umpire

# The arms. What is dealt, allowed or given is FREE, and what is not is BANNED.
FREE: Final = 0
BANNED: Final = 1
PUSHED: Final = 2
BROKEN: Final = 3
"""A gift with which the game crashed."""

# A row: the game, the side, the thing, its arm, how much of it was taken, and in which round.
FIELDS: Final = 6
ARM: Final = 3
TAKEN: Final = 4
ROUND: Final = 5

BAN: Final = 0.2
GROUPS: Final = "by "


@final
class Nudges:
    """A side is a seat, or the whole team of a co-operative game."""

    def __init__(self, ruleset: Ruleset, measured: list[Measured], setup: Setup) -> None:
        self.ruleset, self.measured = ruleset, measured
        self.usual = (0.0, 0.0)
        """The chances of a ban and of a push."""
        self.special: dict[str, tuple[float, float]] = {}
        """The same for the pieces of these names."""
        self.column = ""
        """If it is set, the pieces that share a value of it are banned together."""
        self.sides: i64 = 1 if ruleset.cooperative else ruleset.players
        self.scratch = Actions()
        # For each kind of action, the place in `measured` of the things that it takes, or -1.
        self.takes = vec[i64]([
            next((n for n, things in enumerate(measured) if kind in things.actions), -1)
            for kind in ruleset.words.actions
        ])  # fmt: skip
        self.named = {
            table: {row.text("name"): row for row in setup.rows(table) if "name" in row.cells}
            for table in setup.tables
        }
        self.things: dict[tuple[str, str], int] = {}
        """Each thing's number, by its table and its name."""
        self.names: list[str] = []
        self.salts = vec[i64]()
        self.groups: list[list[int]] = []
        self.by_item = vec[i64]()  # One more than its thing, -1 if it has none, or 0 if unmet.
        self.places = vec[i64]()  # By thing and side: one more than where its last row is.
        self.rows = vec[i64]()
        self.number: i64 = 0
        self.salt: i64 = 0
        self.first: i64 = 0

    def begin(self, number: i64, seed: i64) -> None:
        self.number, self.salt, self.first = number, Stream(seed, "nudges").word(), len(self.rows)

    def thing(self, table: str, name: str) -> i64:
        if (table, name) in self.things:
            return self.things[table, name]
        number = self.things[table, name] = len(self.names)
        self.names.append(name)
        self.salts = append(self.salts, Stream(0, name).word())
        self.places = extend(self.places, zeros(self.sides))
        self.groups.append([])
        row = self.named.get(table, {}).get(name)
        if row is not None and self.column in row.cells:
            cell = row.cells[self.column]
            text = ("yes" if cell else "no") if isinstance(cell, bool) else str(cell)
            is_list = row.table.column(self.column).kind == "choices"
            for word in filter(None, text.split(", ") if is_list else [text]):
                self.groups[number].append(self.thing(GROUPS + self.column, word))
        return number

    def meet(self, category: i64, item: i64) -> i64:
        """A game in one file has one category, whose pieces may be of any table. What is in none,
        such as a bid, is a piece only if it has no tables, or says which actions take pieces."""
        name, table = list(self.ruleset.items)[item], self.measured[category].name
        homes = [table] if table in self.named else [own for own in self.named if self.named[own]]
        home = next((own for own in homes if name in self.named[own]), "")
        is_declared = len(self.measured[category].actions) < len(self.takes)
        if not home and (table in self.named or (homes and not is_declared)):
            return -1
        table = home or table
        return self.thing(table, name) + 1 if item else i64(-1)

    def piece_of(self, state: State, action: i64) -> i64:
        """The thing that the action takes, or a negative number."""
        category = self.takes[kind_of(action)]
        if category < 0:
            return -1
        item = state.thing_of(action)
        place = item * len(self.measured) + category
        if place >= len(self.by_item):
            self.by_item = extend(self.by_item, zeros(place + 1))
        if not self.by_item[place]:
            met = self.meet(category, item)
            self.by_item[place] = met
        return self.by_item[place] - 1

    def luck(self, thing: i64, side: i64) -> float:
        return float(scramble(scramble(self.salt ^ self.salts[thing]) + side)) / 4294967296.0

    def write(self, side: i64, thing: i64, arm: i64, taken: i64) -> i64:
        place = len(self.rows)
        self.rows = extend(self.rows, vec[i64]([self.number, side, thing, arm, taken, 0]))
        self.places[thing * self.sides + side] = place + 1
        return place

    def row(self, thing: i64, side: i64) -> i64:
        """Where its row is. The first offer writes one."""
        place = self.places[thing * self.sides + side] - 1
        return place if place >= self.first else self.write(side, thing, self.arm(thing, side), 0)

    def arm(self, thing: i64, side: i64) -> i64:
        ban, push = self.special.get(self.names[thing], self.usual)
        luck = self.luck(thing, side)
        arm: i64 = BANNED if luck < ban else PUSHED if luck >= 1 - push else FREE
        for group in self.groups[thing]:
            own: i64 = BANNED if self.luck(group, side) < BAN else FREE
            if self.places[group * self.sides + side] <= self.first:
                self.write(side, group, own, 0)
            arm = max(arm, own)
        return arm

    def narrow(self, state: State, side: i64) -> None:
        """Keep the actions that are pushed, or else those that are not banned, or else all."""
        actions = self.scratch
        kept: i64 = 0
        best: i64 = -1
        for index in range(actions.count):
            action = actions.at(index)
            thing = self.piece_of(state, action)
            rank: i64 = 1
            if thing >= 0:
                place = self.row(thing, side)
                arm = self.rows[place + ARM]
                rank += i64(arm == PUSHED and not self.rows[place + TAKEN]) - i64(arm == BANNED)
            if rank > best:
                best, kept = rank, 0
            if rank == best:
                actions.slots[kept] = action
                kept += 1
        actions.count = kept

    def take(self, thing: i64, side: i64, round: i64) -> None:
        place = self.row(thing, side)
        if not self.rows[place + TAKEN]:
            self.rows[place + TAKEN], self.rows[place + ROUND] = 1, round
            for group in self.groups[thing]:
                self.take(group, side, round)

    def play_out(self, state: State, bots: list[Bot]) -> i64:
        """Play to the end, and return the number of decisions made."""
        umpire, actions = Umpire(), self.scratch
        while not state.over:
            bot, side = bots[state.seat], state.seat % self.sides
            list_actions(state, actions)
            if bot.banned:
                actions.drop_kinds(bot.banned)
            self.narrow(state, side)
            action = bot.choose(state, actions) if actions.count > 1 else actions.at(0)
            thing = self.piece_of(state, action)
            if thing >= 0:
                self.take(thing, side, state.round)
            state.apply(action)
            umpire.count(state)
        return umpire.decisions
