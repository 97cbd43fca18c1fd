"""Small games whose best play is known."""

NOUGHTS = """
from evenhand import Game

LINES = [(0, 1, 2), (3, 4, 5), (6, 7, 8), (0, 3, 6), (1, 4, 7), (2, 5, 8), (0, 4, 8), (2, 4, 6)]

class Noughts(Game):
    actions = ["mark"]

    def set_up(self):
        self.board = [None] * 9

    def legal_actions(self):
        return [("mark", n) for n in range(9) if self.board[n] is None]

    def apply(self, action):
        self.board[action[1]] = self.seat
        if any(all(self.board[n] == self.seat for n in line) for line in LINES):
            self.change("score", 1)
            self.finish("line")
        elif None not in self.board:
            self.finish("full")
        else:
            self.next_seat()
"""

PERFECT = """
from functools import cache
from evenhand import Bot

LINES = [(0, 1, 2), (3, 4, 5), (6, 7, 8), (0, 3, 6), (1, 4, 7), (2, 5, 8), (0, 4, 8), (2, 4, 6)]

@cache
def worth(board, seat, place):
    board = (*board[:place], seat, *board[place + 1 :])
    if any(all(board[n] == seat for n in line) for line in LINES):
        return 1
    return -max((worth(board, 1 - seat, n) for n in range(9) if board[n] is None), default=0)

class Perfect(Bot):
    def choose(self, view, actions):
        board = tuple(view.facts["board"])
        self.random.shuffle(actions)
        return max(actions, key=lambda action: worth(board, view.seat, int(action.item)))
"""

# Rock, paper, scissors, in which a throw lies hidden among the thrower's other two.
THROWS = """
from evenhand import Game, Hidden

class Throws(Game):
    actions = ["throw"]
    hidden = [Hidden(hands=["left", "thrown"], per_seat=True)]

    def set_up(self):
        self.left = [["rock", "paper", "scissors"] for _ in range(2)]
        self.thrown = [[], []]

    def legal_actions(self):
        return [("throw", name) for name in self.left[self.seat]]

    def apply(self, action):
        self.left[self.seat].remove(action[1])
        self.thrown[self.seat].append(action[1])
        if self.seat == 0:
            return self.next_seat()
        one, other = (["rock", "paper", "scissors"].index(own[0]) for own in self.thrown)
        if one != other:
            self.change("score", 1, seat=0 if (one - other) % 3 == 1 else 1)
        self.finish()
"""

# Each seat takes one card of three, twice, and scores its points.
PICKS = """
from evenhand import Column, Game, Hidden, Table

class Picks(Game):
    player_counts = [2, 3]
    actions = ["take"]
    tables = [Table("cards", "The deck.", [Column("points", "number", "what it scores.")])]
    hidden = [Hidden("deck")]

    def set_up(self):
        self.deck = self.components("cards")
        self.shuffle(self.deck)
        self.row = [self.deck.pop() for _ in range(3)]

    def legal_actions(self):
        return [("take", card) for card in self.row]

    def apply(self, action):
        self.change("score", action[1].points, item=action[1])
        self.deck[:0] = self.row
        self.row = [self.deck.pop() for _ in range(3)]
        self.finish() if (self.round, self.seat) == (2, self.players - 1) else self.next_seat()
"""
SHY_PICKS = PICKS.replace("actions = [", "lowest_wins = True\n    actions = [", 1)
PICKS_CARDS = "name,points\n" + "".join(f"Card {n},{n % 9}\n" for n in range(24))

BIDS = """
from evenhand import Game, Sealed

class Bids(Game):
    actions = ["bid"]
    sealed = Sealed("bid")

    def set_up(self):
        self.bids = []

    def legal_actions(self):
        return [("bid", None, n) for n in range(4)]

    def apply(self, action):
        self.bids.append(action[2])
        self.change("score", -action[2])
        if len(self.bids) < 2:
            return self.next_seat()
        for seat in range(2):
            self.change("score", 4 * (self.bids[seat] {wins} self.bids[1 - seat]), seat=seat)
        self.finish()
"""

# Twelve hands of Kuhn poker.
POKER = """
from evenhand import Game, Hidden

class Poker(Game):
    actions = ["check", "bet"]
    hidden = [Hidden("deck", hands="hands")]

    def set_up(self):
        self.deal()

    def deal(self):
        self.deck, self.bets = [1, 2, 3], ""
        self.shuffle(self.deck)
        self.hands = [[self.deck.pop()], [self.deck.pop()]]

    def legal_actions(self):
        return self.actions

    def apply(self, action):
        self.bets += action[0]
        self.seat = 1 - self.seat
        if self.bets in ("c", "b", "cb"):
            return
        winner = self.seat if self.bets.endswith("bc") else int(self.hands[1] > self.hands[0])
        self.change("score", 1 + self.bets.endswith("bb"), seat=winner)
        if self.round == 12:
            return self.finish()
        self.seat, self.round = self.round % 2, self.round + 1
        self.deal()
"""
