"""Co-operation by hints: the rules of Hanabi. A team that burns out keeps its points."""

from evenhand import Game, Hidden

COLOURS = "RGBYW"


class Fireworks(Game):
    player_counts = [2, 3]
    cooperative = True
    actions = ["play", "discard", "hint"]
    hidden = [Hidden("deck", facing_out="hands")]

    def set_up(self):
        self.deck = [colour + rank for colour in COLOURS for rank in "1112233445"]
        self.shuffle(self.deck)
        self.hands = [[self.deck.pop() for _ in range(5)] for _ in range(self.players)]
        self.told = [["??"] * 5 for _ in range(self.players)]
        self.heights, self.gone = dict.fromkeys(COLOURS, 0), []
        self.hints, self.fuses, self.turns_left = 8, 3, self.players

    def legal_actions(self):
        places = range(len(self.hands[self.seat]))
        actions = [("play", None, n) for n in places] + [
            ("discard", None, n) for n in places if self.hints < 8
        ]
        for step in range(1, self.players if self.hints else 0):
            actions += [
                ("hint", mark, step)
                for mark in sorted(set("".join(self.hands[(self.seat + step) % self.players])))
            ]
        return actions

    def apply(self, action):
        kind, mark, number = action
        self.turns_left -= not self.deck
        if kind == "hint":
            self.hints, seat = self.hints - 1, (self.seat + number) % self.players
            self.told[seat] = [
                "".join(c if c == mark else t for c, t in zip(card, told, strict=False))
                for card, told in zip(self.hands[seat], self.told[seat], strict=False)
            ]
        else:
            card = self.hands[self.seat].pop(number)
            self.told[self.seat].pop(number)
            if kind == "play" and self.heights[card[0]] + 1 == int(card[1]):
                self.heights[card[0]] += 1
                self.hints = min(self.hints + (card[1] == "5"), 8)
                for seat in range(self.players):
                    self.change("score", 1, "play", card, seat=seat)
            else:
                self.gone.append(card)
                self.hints, self.fuses = (
                    self.hints + (kind == "discard"),
                    self.fuses - (kind == "play"),
                )
            if self.deck:
                self.hands[self.seat].append(self.deck.pop())
                self.told[self.seat].append("??")
        if not (self.fuses and self.turns_left) or self.total("score") == 25:
            return self.finish(won=self.total("score") >= 16)
        self.next_seat()
