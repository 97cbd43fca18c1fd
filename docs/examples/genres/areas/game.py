"""Majorities: a card sends so many cubes to an area, and the areas are scored three times."""

from evenhand import Game, Hidden

AREAS = ["docks", "market", "abbey", "tower", "fields", "bridge"]


class Areas(Game):
    player_counts = (2, 3, 4)
    actions = ("send",)
    hidden = (Hidden("deck", hands="hands"),)

    def set_up(self):
        self.deck = [1, 2, 3, 4] * 16
        self.shuffle(self.deck)
        self.hands = [[self.deck.pop() for _ in range(3)] for _ in range(self.players)]
        self.worth = {area: 1 + self.roll(6) for area in AREAS}
        self.cubes = [dict.fromkeys(AREAS, 0) for _ in range(self.players)]

    def legal_actions(self):
        return [("send", area, n) for area in AREAS for n in sorted(set(self.hands[self.seat]))]

    def apply(self, action):
        _, area, count = action
        self.hands[self.seat].remove(count)
        self.hands[self.seat].append(self.deck.pop())
        self.cubes[self.seat][area] += count
        self.next_seat()
        if self.seat or self.round % 4 != 1:
            return
        for area in AREAS:
            counts = [own[area] for own in self.cubes]
            if counts.count(max(counts)) == 1:
                seat = counts.index(max(counts))
                self.change("score", self.worth[area], "majority", area, seat=seat)
                self.cubes[seat][area] //= 2
        if self.round > 12:
            self.finish()
