"""An engine builder: gems buy mines, and each mine makes every later one cheaper."""

from itertools import combinations

from evenhand import Column, Game, Hidden, Table

GEMS = ["ruby", "jade", "pearl", "onyx"]
MOST_HELD, TARGET = 8, 12
COLUMNS = [
    Column("gives", "text", "The gem that it saves."),
    *(Column(name, "number", f"Its {name}.") for name in ("points", *GEMS)),
]


def price(card, mines):
    return {gem: max(getattr(card, gem) - mines[gem], 0) for gem in GEMS}


class Engine(Game):
    player_counts = (2, 3)
    actions = ("three", "two", "buy", "sweep")
    taking = ("buy",)
    tables = (Table("cards", "The mines.", COLUMNS),)
    hidden = (Hidden("deck"),)

    def set_up(self):
        self.deck = self.components("cards")
        self.shuffle(self.deck)
        self.market = [self.deck.pop() for _ in range(8)]
        self.gems = [dict.fromkeys(GEMS, 0) for _ in range(self.players)]
        self.mines = [dict.fromkeys(GEMS, 0) for _ in range(self.players)]

    def legal_actions(self):
        gems, mines = self.gems[self.seat], self.mines[self.seat]
        room = MOST_HELD - sum(gems.values())
        buys = [c for c in self.market if all(x <= gems[g] for g, x in price(c, mines).items())]
        threes = [("three", None, some) for some in combinations(GEMS, 3) if room >= 3]
        twos = [("two", gem) for gem in GEMS if room >= 2]
        return [*(("buy", card) for card in buys), *threes, *twos, "sweep"]

    def apply(self, action):
        gems = self.gems[self.seat]
        if action == "sweep":
            gems[max(gems, key=gems.get)] = 0
        elif action[0] == "buy":
            card = action[1]
            for gem, count in price(card, self.mines[self.seat]).items():
                gems[gem] -= count
            self.mines[self.seat][card.gives] += 1
            self.change("score", card.points, "mine", card)
            self.market.remove(card)
            self.market += [self.deck.pop()] if self.deck else []
        else:
            for gem in action[2] if action[0] == "three" else [action[1]] * 2:
                gems[gem] += 1
        self.next_seat()
        best = max(self.total("score", seat) for seat in range(self.players))
        if self.seat == 0 and (best >= TARGET or self.round > 40):
            self.finish()
