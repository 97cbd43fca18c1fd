"""A game of tricks. Follow suit if you can, spades are trumps, and each trick is a point."""

from evenhand import Game, Hidden

SUITS, RANKS = "CDHS", "789TJQKA"


def strength(card, led):
    return (card[1] == "S", card[1] == led, RANKS.index(card[0]))


class Tricks(Game):
    player_counts = (2, 3)
    actions = ("play",)
    hidden = (Hidden("deck", hands="hands"),)

    def set_up(self):
        self.deal()

    def deal(self):
        self.deck = [rank + suit for suit in SUITS for rank in RANKS]
        self.shuffle(self.deck)
        self.hands = [[self.deck.pop() for _ in range(10)] for _ in range(self.players)]
        self.trick, self.played = [], []

    def legal_actions(self):
        hand = self.hands[self.seat]
        following = [card for card in hand if self.trick and card[1] == self.trick[0][1]]
        return [("play", card) for card in following or hand]

    def apply(self, action):
        self.hands[self.seat].remove(action[1])
        self.trick.append(action[1])
        self.next_seat(count_rounds=False)
        if len(self.trick) < self.players:
            return
        best = max(self.trick, key=lambda card: strength(card, self.trick[0][1]))
        self.seat = (self.seat + self.trick.index(best)) % self.players
        self.change("score", 1, "trick")
        self.played, self.trick = self.played + self.trick, []
        if self.hands[self.seat]:
            return
        if self.round == self.players:
            self.finish()
        else:
            self.seat, self.round = self.round, self.round + 1
            self.deal()
