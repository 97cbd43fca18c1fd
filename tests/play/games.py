"""Small games with boards, written as designers write theirs."""

PITS = """
from evenhand import Game

class Pits(Game):
    '''Empty a pit, and sow its seeds to the right.'''

    actions = ["sow", "wager"]

    def set_up(self):
        self.pits = [[2, 1, 0, 1], [2, 1, 0, 1]]

    def legal_actions(self):
        own = [("sow", n) for n, seeds in enumerate(self.pits[self.seat]) if seeds]
        return [*own, ("wager", 1), ("wager", 2)]

    def apply(self, action):
        if action[0] == "sow":
            pits, first = self.pits[self.seat], action[1]
            seeds, pits[first] = pits[first], 0
            for n in range(first + 1, first + 1 + seeds):
                self.change("score", 1) if n > 3 else pits.__setitem__(n, pits[n] + 1)
        self.finish() if self.round > 2 else self.next_seat()
"""
STEPS = [(1, 0), (-1, 0), (0, 1), (0, -1), (1, -1), (-1, 1)]
HEXES = f"""
from evenhand import Game, HexGrid

STEPS = {STEPS}

class Floes(Game):
    actions = ["slide"]
    sea = HexGrid("fish", pawns="penguins")

    def set_up(self):
        side = range(-2, 3)
        self.fish = {{(q, r): 1 for q in side for r in side if abs(q + r) < 3}}
        self.fish[0, 0] = 9
        self.penguins = [(-2, 0), (2, 0)]

    def legal_actions(self):
        q, r = self.penguins[self.seat]
        near = [(q + a, r + b) for a, b in STEPS]
        return [("slide", to) for to in near if to in self.fish and to not in self.penguins]

    def apply(self, action):
        self.penguins[self.seat] = to = action[1]
        self.change("score", self.fish[to], "fish")
        self.fish[to] = 0
        self.finish() if (self.round, self.seat) == (3, 1) else self.next_seat()
"""
AREAS = """
from evenhand import AreaMap, Game

ROADS = [("Quay", "Mill"), ("Mill", "Keep"), ("Keep", "Moor"), ("Moor", "Quay"), ("Moor", "Mine")]

class Shires(Game):
    actions = ["march"]
    land = AreaMap(ROADS, pawns="lords", owners="rulers", counts="troops")

    def set_up(self):
        self.troops = {shire: [0, 0] for road in ROADS for shire in road}
        self.rulers, self.lords = {}, ["Quay", "Keep"]

    def legal_actions(self):
        here = self.lords[self.seat]
        return [("march", to) for road in ROADS if here in road for to in road if to != here]

    def apply(self, action):
        self.lords[self.seat] = to = action[1]
        self.troops[to][self.seat] += 1
        self.rulers[to] = self.seat
        self.change("score", 1)
        self.finish() if (self.round, self.seat) == (3, 1) else self.next_seat()
"""
# A card is bought in two steps, or one is drawn, of which one in fifty is a trap.
SHOP = """
from evenhand import Game, Hidden

class Shop(Game):
    actions, ledgers = ["buy", "wrap", "draw", "roll"], ["coins"]
    hidden = [Hidden("deck")]

    def set_up(self):
        self.deck, self.is_wrapping = ["gem"] * 49 + ["trap"], False
        self.shuffle(self.deck)

    def legal_actions(self):
        return ["wrap"] if self.is_wrapping else ["buy", "draw", "roll"]

    def apply(self, action):
        self.is_wrapping = action != "wrap"
        self.change("coins", -2 if self.is_wrapping else 0, action)
        if action == "buy":
            self.change("score", 3, action)
        elif action == "draw":
            self.change("score", 1 if self.deck.pop() == "gem" else -9, action)
        elif action == "roll":
            self.change("score", 1 if self.roll(1000) > 1 else -9, action)
        else:
            self.finish() if self.seat else self.next_seat()
"""
