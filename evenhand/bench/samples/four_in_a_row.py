"""Four in a row, for `evenhand bench` to set a tree search against OpenSpiel's."""

from typing import Final

from evenhand import Game, SquareGrid

WIDTH: Final = 7
HEIGHT: Final = 6
EMPTY: Final = -1
DROPS: Final = [("drop", column) for column in range(WIDTH)]


class FourInARow(Game):
    actions = ("drop",)
    compiled = True
    grid = SquareGrid("board", columns=WIDTH, upwards=True, owners="board")

    def set_up(self) -> None:
        self.board = [EMPTY] * (WIDTH * HEIGHT)
        self.heights = [0] * WIDTH
        self.discs = 0

    def legal_actions(self) -> list[tuple[str, int]]:
        return [DROPS[column] for column in range(WIDTH) if self.heights[column] < HEIGHT]

    def reach(self, x: int, y: int, across: int, up: int) -> int:
        """How many of the seat's discs lie next to this one, in one direction."""
        count = 0
        while 0 <= x + across < WIDTH and 0 <= y + up < HEIGHT:
            x, y = x + across, y + up
            if self.board[y * WIDTH + x] != self.seat:
                break
            count += 1
        return count

    def wins(self, x: int, y: int, across: int, up: int) -> bool:
        return self.reach(x, y, across, up) + self.reach(x, y, -across, -up) >= 3

    def apply(self, action: tuple[str, int]) -> None:
        x = action[1]
        y = self.heights[x]
        self.board[y * WIDTH + x] = self.seat
        self.heights[x] += 1
        self.discs += 1
        if (
            self.wins(x, y, 1, 0)
            or self.wins(x, y, 0, 1)
            or self.wins(x, y, 1, 1)
            or self.wins(x, y, 1, -1)
        ):
            self.change("score", 1, cause="four")
            self.finish("four")
        elif self.discs == WIDTH * HEIGHT:
            self.finish("full")
        else:
            self.next_seat()
