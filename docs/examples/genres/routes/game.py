"""A map of routes: collect cards of a colour, claim routes with them, and join two towns."""

from evenhand import Game, Hidden

COLOURS = ["red", "blue", "green", "white"]
POINTS = [0, 1, 2, 4, 7, 10]
# Twelve towns lie in three rows of four. A route has two ends, a colour and a length.
ENDS = [(n, n + 1) for n in range(12) if n % 4 < 3] + [(n, n + 4) for n in range(8)]
ENDS += [(0, 5), (2, 5), (2, 7), (5, 8), (5, 10), (7, 10)]
ROUTES = [(a, b, COLOURS[n % 4], 1 + (3 * n + 1) % 5) for n, (a, b) in enumerate(ENDS)]
TICKETS = [(0, 11), (3, 8), (0, 7), (4, 3), (4, 11), (8, 7), (1, 11), (2, 8)]


def reach(town, routes):
    found = {town}
    while more := {x for a, b, *_ in routes if found & {a, b} for x in (a, b)} - found:
        found |= more
    return found


class Routes(Game):
    player_counts = (2, 3)
    actions = ("take", "draw", "claim")
    ledgers = ("trains",)
    hidden = (Hidden("deck", hands="hands"),)

    def set_up(self):
        self.deck, self.spent = [], COLOURS * 16
        self.hands = [[self.draw() for _ in range(4)] for _ in range(self.players)]
        self.row = [self.draw() for _ in range(4)]
        self.tickets = [TICKETS[self.roll(len(TICKETS)) - 1] for _ in range(self.players)]
        self.owners, self.taken, self.turns_left = [None] * len(ROUTES), 0, None
        for seat in range(self.players):
            self.change("trains", 22, seat=seat)

    def draw(self):
        if not self.deck:
            self.deck, self.spent = self.spent or list(COLOURS), []
            self.shuffle(self.deck)
        return self.deck.pop()

    def legal_actions(self):
        hand, trains = self.hands[self.seat], self.total("trains")
        claims = [
            ("claim", colour, n)
            for n, (_, _, colour, length) in enumerate(ROUTES)
            if not self.taken
            and self.owners[n] is None
            and length <= min(hand.count(colour), trains)
        ]
        return [*claims, *(("take", colour) for colour in COLOURS if colour in self.row), "draw"]

    def apply(self, action):
        hand = self.hands[self.seat]
        if action[0] == "claim":
            _, _, colour, length = ROUTES[action[2]]
            for _ in range(length):
                hand.remove(colour)
            self.spent += [colour] * length
            self.owners[action[2]] = self.seat
            self.change("trains", -length, "claim")
            self.change("score", POINTS[length], "route")
        else:
            if action != "draw":
                self.row.remove(action[1])
                self.row.append(self.draw())
            hand.append(self.draw() if action == "draw" else action[1])
            self.taken += 1
            if self.taken < 2:
                return
        self.end_turn()

    def end_turn(self):
        self.taken = 0
        if self.turns_left is None and (self.total("trains") <= 2 or self.round == 25):
            self.turns_left = self.players
        elif self.turns_left:
            self.turns_left -= 1
        if self.turns_left != 0:
            self.next_seat()
            return
        for seat, (start, goal) in enumerate(self.tickets):
            own = [route for route, owner in zip(ROUTES, self.owners, strict=True) if owner == seat]
            self.change("score", 10 if goal in reach(start, own) else -10, "ticket", seat=seat)
        self.finish()
