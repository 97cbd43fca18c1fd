"""Hands that pass: all keep a card at once, and sets score at the end of each of three rounds."""

from evenhand import Game, Hidden, Sealed

DECK = {"pair": 14, "trio": 14, "run": 14, "flag": 14, "one": 8, "two": 10, "three": 6}
RUN = [0, 1, 3, 6, 10, 15, 15, 15, 15]


def points(kept):
    singles = kept.count("one") + 2 * kept.count("two") + 3 * kept.count("three")
    sets = 5 * (kept.count("pair") // 2) + 10 * (kept.count("trio") // 3)
    return singles + sets + RUN[kept.count("run")]


class Draft(Game):
    player_counts = (2, 3)
    actions = ("keep",)
    sealed = Sealed("keep")
    hidden = (Hidden("deck", hands="hands"),)

    def set_up(self):
        self.deck = [name for name, count in DECK.items() for _ in range(count)]
        self.shuffle(self.deck)
        self.deal()

    def deal(self):
        self.hands = [[self.deck.pop() for _ in range(8)] for _ in range(self.players)]
        self.kept = [[] for _ in range(self.players)]

    def legal_actions(self):
        return [("keep", name) for name in DECK if name in self.hands[self.seat]]

    def apply(self, action):
        self.hands[self.seat].remove(action[1])
        self.kept[self.seat].append(action[1])
        self.next_seat(count_rounds=False)
        if self.seat:
            return
        self.hands = self.hands[1:] + self.hands[:1]
        if self.hands[0]:
            return
        flags = [own.count("flag") for own in self.kept]
        for seat, own in enumerate(self.kept):
            bonus = 6 // flags.count(max(flags)) if 0 < flags[seat] == max(flags) else 0
            self.change("score", points(own) + bonus, "sets", seat=seat)
        if self.round == 3:
            self.finish()
        else:
            self.round += 1
            self.deal()
