"""Lay cards in rising order, a row for each colour. A row costs 15 points to begin."""

from evenhand import Game, Hidden

COLOURS, OUTLAY = "RGBY", 15


class Journeys(Game):
    actions = ("lay", "discard")
    hidden = (Hidden("deck", hands="hands"),)

    def set_up(self):
        self.deck = [f"{colour}{rank}" for colour in COLOURS for rank in range(1, 10)]
        self.shuffle(self.deck)
        self.hands = [[self.deck.pop() for _ in range(6)] for _ in range(2)]
        self.tops, self.gone = [dict.fromkeys(COLOURS, 0) for _ in range(2)], []

    def legal_actions(self):
        hand, tops = self.hands[self.seat], self.tops[self.seat]
        rising = [("lay", card) for card in hand if int(card[1]) > tops[card[0]]]
        return rising + [("discard", card) for card in hand]

    def apply(self, action):
        (kind, card), tops = action, self.tops[self.seat]
        self.hands[self.seat].remove(card)
        self.gone.append(card)
        if kind == "lay":
            self.change("score", int(card[1]) - (0 if tops[card[0]] else OUTLAY), "lay", card)
            tops[card[0]] = int(card[1])
        if self.deck:
            self.hands[self.seat].append(self.deck.pop())
        elif self.seat == 1 and len(self.hands[1]) == 3:
            return self.finish()
        self.next_seat()
