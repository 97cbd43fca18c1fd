"""Pay a chip to refuse a card, or take it with its chips. A run counts only its lowest card."""

from evenhand import Game, Hidden


def penalty(cards):
    return sum(card for card in cards if card - 1 not in cards)


class Chips(Game):
    player_counts = (3, 4)
    lowest_wins = True
    actions = ("take", "refuse")
    ledgers = ("chips",)
    hidden = (Hidden("deck"),)

    def set_up(self):
        self.deck = list(range(3, 36))
        self.shuffle(self.deck)
        self.card, self.pot = self.deck.pop(), 0
        self.taken = [[] for _ in range(self.players)]
        for seat in range(self.players):
            self.change("chips", 11, seat=seat)

    def legal_actions(self):
        return ["take", "refuse"] if self.total("chips") else ["take"]

    def apply(self, action):
        if action == "refuse":
            self.change("chips", -1, "refuse")
            self.pot += 1
            self.next_seat()
            return
        own = self.taken[self.seat]
        self.change("score", penalty([*own, self.card]) - penalty(own), "card")
        self.change("chips", self.pot, "take")
        own.append(self.card)
        self.pot = 0
        if len(self.deck) > 9:
            self.card = self.deck.pop()
            return
        for seat in range(self.players):
            self.change("score", -self.total("chips", seat), "chips", seat=seat)
        self.finish()
