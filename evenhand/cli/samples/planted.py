"""A game with a planted finding, whose true figures are known exactly.

The last seat has an `edge` if it plays soundly. With `slips`, one of its four moves throws the game
away, so a bot that moves at random has an edge of 0.75 * edge - 12.5 points. No card does anything.
"""

from evenhand import Game, Switch

OFFERED = 3


class Planted(Game):
    player_counts = (2,)
    actions = ("take", "slip")
    taking = ("take",)
    switches = (
        Switch("edge", 0, "Points of win share that the last seat has over a fair one.", high=50),
        Switch("slips", False, "Whether the last seat can throw the game away."),
        Switch("cards", 3, "How many equal cards there are.", low=OFFERED, high=50),
    )

    def set_up(self) -> None:
        self.taken = 0
        self.first = self.roll(self.rules["cards"]) - 1

    def legal_actions(self) -> list[str | tuple[str, str]]:
        numbers = (
            (self.first + OFFERED * self.seat + n) % self.rules["cards"] for n in range(OFFERED)
        )
        cards: list[str | tuple[str, str]] = [("take", f"Card {n}") for n in numbers]
        return [*cards, "slip"] if self.seat and self.rules["slips"] else cards

    def apply(self, action: str | tuple[str, str]) -> None:
        if action == "slip":
            self.change("score", 100, seat=0)
            self.finish("slip")
            return
        # A choice moves the draw, so that each card has luck of its own.
        self.taken += 37 * int(action[1].split()[1])
        if not self.seat:
            self.next_seat()
            return
        ticket = (self.taken + self._engine.deck_stream("ticket").below(100)) % 100
        self.change("score", 1, seat=int(ticket < 50 + self.rules["edge"]))
        self.finish("usual")
