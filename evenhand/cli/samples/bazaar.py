"""A game whose cards' true worth is known exactly.

A star is worth 2 and a gem 3. Each 1 that a card is worth beyond its cost adds 2 percentage points
to the chance to win, since the luck at the end is spread evenly over 50 of them.
"""

from typing import Any

from evenhand import Column, Game, Table

ROUNDS, LUCK = 8, 50
COLUMNS = ("stars", "gems", "cost")


class Bazaar(Game):
    player_counts = (2,)
    actions = ("buy", "leave")
    tables = (Table("cards", "The cards.", [Column(x, "number", f"its {x}.") for x in COLUMNS]),)

    def set_up(self) -> None:
        self.decks = [list(self.components("cards")) for _ in range(self.players)]
        for deck in self.decks:
            self.shuffle(deck)

    def legal_actions(self) -> list[Any]:
        return [("buy", self.decks[self.seat][self.round]), "leave"]

    def apply(self, action: Any) -> None:
        if action != "leave":
            card = action[1]
            self.change("score", 2 * (2 * card.stars + 3 * card.gems - card.cost), item=card)
        if (self.round, self.seat) == (ROUNDS, 1):
            self.change("score", 2 * self.roll(LUCK) - LUCK - 1)
            self.finish()
        else:
            self.next_seat()
