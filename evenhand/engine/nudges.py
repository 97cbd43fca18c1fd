"""Plays a game in which a side goes without one piece that it wants, or takes one that it did not.

A side's chances to be nudged are laid end to end as they come, and it is nudged at the one in which
a random mark falls. So each is as likely as it is wide, whatever came before, and a side is seldom
nudged twice. Many nudges would make it another game, in which pieces have other worths.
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
SPARED: Final = 4
"""Left alone, for a side that is not one of the controls."""

# A row: the game, the side, the thing, its arm, how much of it was taken, and in which round.
FIELDS: Final = 6
ARM: Final = 3
TAKEN: Final = 4
ROUND: Final = 5

CONTROLS: Final = 0.25
NEVER: Final = 1e18
WORDS: Final = 4294967296.0
GROUPS: Final = "by "


@final
class Nudges:
    """A side is a seat, or the whole team of a co-operative game."""

    def __init__(self, ruleset: Ruleset, measured: list[Measured], setup: Setup) -> None:
        self.ruleset, self.measured = ruleset, measured
        self.chances: dict[tuple[str, str], tuple[float, float]] = {}
        """Those of a ban and of a push, by a thing's table and name."""
        self.usual = (0.0, 0.0)
        """The same for any other thing."""
        self.pair: list[str] = []
        """Each of these is banned or pushed, by the toss of a coin."""
        self.column = ""
        """If it is set, the pieces that share a value of it are banned together."""
        self.sides: i64 = 1 if ruleset.cooperative else ruleset.players
        self.in_trial: i64 = 0
        """How many sides of a game may be nudged. With none, all are controls."""
        self.marks = [NEVER] * self.sides  # How far ahead each side's lies.
        self.unnudged = zeros(self.sides)  # Each side's arm for what is left alone.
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
        self.widths: list[tuple[float, float]] = []
        self.groups: list[list[int]] = []
        self.by_item = vec[i64]()  # One more than its thing, -1 if it has none, or 0 if unmet.
        self.places = vec[i64]()  # By thing and side: one more than where its last row is.
        self.rows = vec[i64]()
        self.number: i64 = 0
        self.salt: i64 = 0
        self.first: i64 = 0

    def begin(self, number: i64, seed: i64) -> None:
        self.number, self.salt, self.first = number, Stream(seed, "nudges").word(), len(self.rows)
        if self.in_trial:
            luck = Stream(seed, "marks")
            first = luck.below(self.sides)
            for side in range(self.sides):
                is_in, draw = (
                    (side + first) % self.sides < self.in_trial,
                    float(luck.word()) / WORDS,
                )
                mark = (draw - (0.0 if self.pair else CONTROLS)) / (1 - CONTROLS)
                self.marks[side] = mark if is_in and mark >= 0 else NEVER
                self.unnudged[side] = FREE if is_in and mark < 0 else SPARED

    def thing(self, table: str, name: str) -> i64:
        if (table, name) in self.things:
            return self.things[table, name]
        number = self.things[table, name] = len(self.names)
        self.names.append(name)
        self.salts = append(self.salts, Stream(0, name).word())
        self.places = extend(self.places, zeros(self.sides))
        self.widths.append(self.chances.get((table, name), self.usual))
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
        return float(scramble(scramble(self.salt ^ self.salts[thing]) + side)) / WORDS

    def write(self, side: i64, thing: i64, arm: i64, taken: i64) -> i64:
        place = len(self.rows)
        self.rows = extend(self.rows, vec[i64]([self.number, side, thing, arm, taken, 0]))
        self.places[thing * self.sides + side] = place + 1
        return place

    def is_marked(self, side: i64, width: float) -> bool:
        ahead = self.marks[side] - width
        self.marks[side] = ahead + 1 if ahead < 0 else ahead
        return ahead < 0

    def row(self, thing: i64, side: i64) -> i64:
        """Where its row is. The first offer writes one, and is the chance for a push."""
        place = self.places[thing * self.sides + side] - 1
        if place >= self.first:
            return place
        arm = self.unnudged[side]
        if self.pair and self.marks[side] < NEVER and self.names[thing] in self.pair:
            arm = BANNED if self.luck(thing, side) < 0.5 else PUSHED
        elif self.is_marked(side, self.widths[thing][1]):
            arm = PUSHED
        return self.write(side, thing, arm, 0)

    def is_banned_now(self, thing: i64, side: i64) -> bool:
        """The side wants it. The first time is the chance for a ban."""
        if self.column:
            return any([self.may_ban(group, side) for group in self.groups[thing]])
        return self.may_ban(thing, side)

    def may_ban(self, thing: i64, side: i64) -> bool:
        place = self.row(thing, side)
        if self.rows[place + ARM] != SPARED or self.rows[place + TAKEN]:
            return False
        if is_marked := self.is_marked(side, self.widths[thing][0]):
            self.rows[place + ARM] = BANNED
        return is_marked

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
                if self.column:
                    for group in self.groups[thing]:
                        place = self.row(group, side)
                        rank = 0 if self.rows[place + ARM] == BANNED else rank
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

    def choose(self, state: State, bot: Bot) -> i64:
        """A bot whose choice is banned is asked again."""
        actions, side = self.scratch, state.seat % self.sides
        list_actions(state, actions)
        if bot.banned:
            actions.drop_kinds(bot.banned)
        while True:
            self.narrow(state, side)
            action = bot.choose(state, actions) if actions.count > 1 else actions.at(0)
            thing = self.piece_of(state, action)
            if thing < 0:
                return action
            if not self.is_banned_now(thing, side):
                self.take(thing, side, state.round)
                return action

    def play_out(self, state: State, bots: list[Bot]) -> i64:
        """Play to the end, and return the number of decisions made."""
        umpire = Umpire()
        while not state.over:
            state.apply(self.choose(state, bots[state.seat]))
            umpire.count(state)
        return umpire.decisions
