"""Four in a row, with each seat's discs kept as the bits of one number."""

from evenhand import Game

WIDTH, HEIGHT = 7, 6
COLUMN = HEIGHT + 1


class Four(Game):
    actions = ("drop",)

    def set_up(self):
        self.discs = [0, 0]

    def gap(self, column):
        return ((self.discs[0] | self.discs[1]) >> COLUMN * column & (1 << HEIGHT) - 1) + 1

    def legal_actions(self):
        return [("drop", column) for column in range(WIDTH) if self.gap(column) < 1 << HEIGHT]

    def apply(self, action):
        own = self.discs[self.seat] | self.gap(action[1]) << COLUMN * action[1]
        self.discs[self.seat] = own
        steps = (1, COLUMN - 1, COLUMN, COLUMN + 1)
        if any(own & own >> n & own >> 2 * n & own >> 3 * n for n in steps):
            self.change("score", 1, cause="four")
            self.finish("four")
        elif (self.discs[0] | self.discs[1]).bit_count() == WIDTH * HEIGHT:
            self.finish("full")
        else:
            self.next_seat()
