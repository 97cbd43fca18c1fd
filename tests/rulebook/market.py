"""A small game with a bit of everything that an example can name."""

from pathlib import Path

from evenhand.errors import InputError
from evenhand.games import open_game
from evenhand.workflow.examples import Examiner
from tests.driving import write

MARKET = """
from dataclasses import dataclass
from enum import Enum
from evenhand import Column, Factions, Game, Hidden, Switch, Table

class Weather(Enum):
    FAIR = 1
    FOUL = 2

@dataclass
class Trader:
    hand: list
    stall: list
    place: int = 0

class Market(Game):
    player_counts = [2, 3]
    actions = ["buy", "work", "rob"]
    ledgers = ["coins"]
    switches = [Switch("rounds", 4, "Its length.", low=1), Switch("purse", 3, "At the start.")]
    tables = [Table("cards", "Wares.", [
        Column("cost", "number", "Its price."), Column("points", "number", "What it scores."),
    ])]
    factions = Factions("Artist", "Banker", "Cook")
    hidden = [Hidden("deck", hands="traders.hand")]

    def set_up(self):
        self.deck, self.weather = self.components("cards"), Weather.FAIR
        self.shuffle(self.deck)
        self.traders = [Trader([self.draw(), self.draw()], []) for _ in range(self.players)]
        for seat in range(self.players):
            self.change("coins", self.rules["purse"], seat=seat)

    def draw(self):
        return self.deck.pop()

    def price(self, card):
        return card.cost - (self.faction_of() == "Artist")

    def legal_actions(self):
        hand, rivals = self.traders[self.seat].hand, set(range(self.players)) - {self.seat}
        buys = [("buy", card) for card in hand if self.price(card) <= self.total("coins")]
        robs = [("rob", None, n) for n in sorted(rivals) if self.total("coins", n)]
        return [*buys, "work", *robs]

    def apply(self, action):
        own = self.traders[self.seat]
        if action == "work":
            self.change("coins", self.roll(3) * (self.weather is Weather.FAIR), "work")
            own.place += 1
        elif action[0] == "rob":
            self.change("coins", -1, "rob", seat=action[2])
        else:
            self.change("coins", -self.price(action[1]), "buy", action[1])
            self.change("score", action[1].points, "buy", action[1])
            own.hand.remove(action[1])
            own.stall.append(action[1])
            own.hand += [self.draw()] if self.deck else []
        self.next_seat()
        if self.round > self.rules["rounds"]:
            self.finish("dusk")

    def tiebreaks(self, seat):
        return [self.total("coins", seat)]
"""
COPIES = {"Apple": 8, "Gold": 3, "Gold Ring": 3, "Crown": 1}
CARDS = "name,count,cost,points\nApple,8,1,1\nGold,3,3,4\nGold Ring,3,4,6\nCrown,1,5,30\n"
PLAIN = "rules: {faction: {by_seat: [Banker, Cook]}}\n"


def market(folder, examples=None, code=MARKET):
    write(folder / "cards.csv", CARDS)
    if examples is not None:
        write(folder / "market.examples.yaml", examples)
    return write(folder / "market.py", code)


def faults(folder, example, code=MARKET, head=PLAIN):
    """Of one example, which is on the line after `head` and `examples:`."""
    game = open_game(market(folder, f"{head}examples:\n  x: {example}\n", code))
    try:
        found = Examiner(game, [Path(folder / "market.examples.yaml")], {}).faults()
    except InputError as error:
        found = error.problems
    return "\n".join(map(str, found))
