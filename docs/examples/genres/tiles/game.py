"""Drafting and a personal grid: the rules of Azul."""

from evenhand import Game, Hidden

COLOURS = ["blue", "yellow", "red", "black", "white"]
FLOOR = [0, 1, 2, 4, 6, 8, 11, 14]


def column_of(row, colour):
    return (COLOURS.index(colour) + row) % 5


def gain(wall, row, column):
    def reach(dr, dc):
        r, c, n = row + dr, column + dc, 0
        while 0 <= r < 5 and 0 <= c < 5 and wall[r][c]:
            r, c, n = r + dr, c + dc, n + 1
        return n

    across, down = reach(0, 1) + reach(0, -1), reach(1, 0) + reach(-1, 0)
    return across + down + 1 + bool(across and down)


class Tiles(Game):
    player_counts = [2, 3, 4]
    actions = ["take"]
    hidden = [Hidden("bag")]

    def set_up(self):
        self.bag, self.lid = [], COLOURS * 20
        self.walls = [[[False] * 5 for _ in range(5)] for _ in range(self.players)]
        self.lines = [[[] for _ in range(5)] for _ in range(self.players)]
        self.floors = [0] * self.players
        self.fill()

    def fill(self):
        self.starter, self.piles = (
            None,
            [[] for _ in range(2 * self.players + 2)],
        )  # Pile 0 is the centre.
        for pile in self.piles[1:] * 4:
            if not self.bag:
                self.bag, self.lid = self.lid, []
                self.shuffle(self.bag)
            if self.bag:
                pile.append(self.bag.pop())

    def legal_actions(self):
        wall, lines = self.walls[self.seat], self.lines[self.seat]
        rows = {
            colour: [
                row
                for row in range(5)
                if not wall[row][column_of(row, colour)]
                and len(lines[row]) <= row
                and lines[row][:1] in ([], [colour])
            ]
            for colour in COLOURS
        }
        return [
            ("take", colour, pile, row)
            for pile, tiles in enumerate(self.piles)
            for colour in COLOURS
            if colour in tiles
            for row in rows[colour] + [5]
        ]

    def apply(self, action):
        _, colour, pile, row = action
        count, rest = (
            self.piles[pile].count(colour),
            [tile for tile in self.piles[pile] if tile != colour],
        )
        self.piles[pile] = []
        self.piles[0] += rest
        if pile == 0 and self.starter is None:
            self.starter = self.seat
            self.floors[self.seat] += 1
        placed = min(count, row + 1 - len(self.lines[self.seat][row])) if row < 5 else 0
        if placed:
            self.lines[self.seat][row] += [colour] * placed
        self.floors[self.seat] += count - placed
        self.lid += [colour] * (count - placed)
        self.next_seat(count_rounds=False)
        if not any(self.piles):
            self.tile_the_walls()

    def tile_the_walls(self):
        for seat, wall in enumerate(self.walls):
            for row, line in enumerate(self.lines[seat]):
                if len(line) == row + 1:
                    self.change(
                        "score", gain(wall, row, column_of(row, line[0])), "tile", seat=seat
                    )
                    wall[row][column_of(row, line[0])] = True
                    self.lid += line[1:]
                    line.clear()
            self.change(
                "score",
                -min(FLOOR[min(self.floors[seat], 7)], self.total("score", seat)),
                "floor",
                seat=seat,
            )
            self.floors[seat] = 0
        if self.round < 15 and not any(all(row) for wall in self.walls for row in wall):
            self.seat, self.round = (
                self.seat if self.starter is None else self.starter,
                self.round + 1,
            )
            return self.fill()
        for seat, wall in enumerate(self.walls):
            sets = sum(
                all(wall[row][column_of(row, colour)] for row in range(5)) for colour in COLOURS
            )
            self.change(
                "score",
                2 * sum(map(all, wall)) + 7 * sum(map(all, zip(*wall, strict=False))) + 10 * sets,
                "bonus",
                seat=seat,
            )
        self.finish()
