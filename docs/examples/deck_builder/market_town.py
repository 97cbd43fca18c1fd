"""Market Town: a small deck-builder, as an example of a game that takes a plan to play well.

On your turn, play one action card, and more if a card allows it. Then spend the coins in your hand
on a card from the supply, discard everything, and draw five. Most points wins.
"""

from evenhand import Column, Game, Hidden, Switch, Table


def amount(name, meaning):
    return Column(name, "number", meaning, default=0, high=20)


class MarketTown(Game):
    title = "Market Town"
    player_counts = (2, 3, 4)
    actions = {  # noqa: RUF012
        "play": "Play an action card.",
        "buy": "Buy a card from the supply.",
        "done": "Play no more cards, or end the turn.",
    }
    taking = ("buy",)
    ledgers = ("coins", "plays", "buys")
    switches = (
        Switch("hand_size", 5, "The cards drawn for each turn.", low=3, high=8),
        Switch("last_round", 30, "The game ends after this round at the latest.", low=5, high=60),
    )
    tables = (
        Table("cards", "The supply. The count is the size of a card's pile.", [
            Column("kind", "choice", "what it is.", choices=["money", "land", "action"]),
            amount("cost", "the coins that buy it."),
            amount("start", "the copies in each starting deck."),
            amount("coins", "the coins that it gives."),
            amount("points", "the points that it scores."),
            amount("draws", "the cards that it draws."),
            amount("plays", "the further action cards that it lets you play."),
            amount("buys", "the further cards that it lets you buy."),
            Column("partner", "text", "a card that it works with.", default=""),
            amount("bonus", "the coins that it adds if you own its partner."),
        ]),
    )  # fmt: skip
    # Everyone knows which cards a rival owns, but not which of them are in hand.
    hidden = (Hidden(hands=["hands", "decks"], per_seat=True),)

    def set_up(self):
        cards = self.components("cards")
        self.supply = {card: cards.count(card) for card in dict.fromkeys(cards)}
        self.hands, self.decks, self.discards, self.owned = (
            [[] for _ in range(self.players)] for _ in range(4)
        )
        self.played, self.buying = [], False
        for seat in range(self.players):
            for card in self.supply:
                for _ in range(card.start):
                    self.gain(card, seat)
            self.draw(self.rules["hand_size"], seat)
        self.begin_turn()

    def gain(self, card, seat):
        self.discards[seat].append(card)
        if card.name not in self.owned[seat]:
            self.owned[seat].append(card.name)
        self.change("score", card.points, cause="buy", item=card, seat=seat)

    def draw(self, count, seat):
        """A deck is kept sorted and drawn from by a roll, so not even its owner knows the order."""
        deck, discards = self.decks[seat], self.discards[seat]
        for _ in range(count):
            if not deck:
                deck += sorted(discards)
                discards.clear()
            if deck:
                self.hands[seat].append(deck.pop(self.roll(len(deck)) - 1))

    def begin_turn(self):
        self.buying = False
        self.change("plays", 1)
        self.change("buys", 1)
        self.move_on()

    def move_on(self):
        if not (self.total("plays") and self.playable()):
            self.begin_buying()

    def playable(self):
        return [card for card in self.hands[self.seat] if card.kind == "action"]

    def coins_from(self, card):
        return card.coins + (card.bonus if card.partner in self.owned[self.seat] else 0)

    def begin_buying(self):
        self.buying = True
        money = [card for card in self.hands[self.seat] if card.kind != "action"]
        self.change("coins", sum(map(self.coins_from, money)), cause="money")

    def legal_actions(self):
        if not self.buying:
            return [*[("play", card) for card in self.playable()], "done"]
        coins = self.total("coins")
        cards = [card for card, left in self.supply.items() if left and card.cost <= coins]
        return [*[("buy", card) for card in cards], "done"]

    def apply(self, action):
        if action == "done":
            self.end_turn() if self.buying else self.begin_buying()
        elif action[0] == "play":
            self.play(action[1])
        else:
            self.buy(action[1])

    def play(self, card):
        self.hands[self.seat].remove(card)
        self.played.append(card)
        self.change("plays", card.plays - 1, cause="play", item=card)
        self.change("buys", card.buys, cause="play", item=card)
        self.change("coins", self.coins_from(card), cause="play", item=card)
        self.draw(card.draws, self.seat)
        self.move_on()

    def buy(self, card):
        self.supply[card] -= 1
        self.gain(card, self.seat)
        self.change("coins", -card.cost, cause="buy", item=card)
        self.change("buys", -1, cause="buy", item=card)
        if not self.total("buys"):
            self.end_turn()

    def end_turn(self):
        self.discards[self.seat] += self.played + self.hands[self.seat]
        self.played, self.hands[self.seat] = [], []
        for ledger in self.ledgers:
            self.change(ledger, -self.total(ledger), cause="done")
        self.draw(self.rules["hand_size"], self.seat)
        if self.seat == self.players - 1 and (reason := self.reason_to_end()):
            self.finish(reason)
        else:
            self.next_seat()
            self.begin_turn()

    def reason_to_end(self):
        """The round is always finished, so all have the same number of turns."""
        if not self.supply[max(self.supply, key=lambda card: card.points)]:
            return "best land gone"
        if list(self.supply.values()).count(0) >= 3:
            return "three piles gone"
        return "last round" if self.round >= self.rules["last_round"] else ""
