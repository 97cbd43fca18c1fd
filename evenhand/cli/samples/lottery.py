"""A game whose true figures are known exactly. Nothing that a player does changes their chance."""

from evenhand import Game, Switch

TICKETS = 1200


class Lottery(Game):
    player_counts = (2, 3, 4)
    actions = ("take", "leave")
    taking = ("take",)
    switches = (
        Switch("edge", 0, "Points of win share that the first seat has over a fair one.", high=20),
        Switch("repeat", 0, "Gives the same deal other luck.", high=10**6),
    )

    def set_up(self) -> None:
        self.ticket = 0

    def legal_actions(self) -> list[str | tuple[str, str]]:
        return ["leave", ("take", "Ace"), ("take", "King"), ("take", "Queen")]

    def apply(self, action: str | tuple[str, str]) -> None:
        # A choice moves the draw, so that games on one deal are alike but not the same.
        self.ticket += 0 if action == "leave" else 67 * len(action[1])
        if self.seat < self.players - 1:
            self.next_seat()
            return
        ticket = (
            self.ticket + self._engine.deck_stream(str(self.rules["repeat"])).below(TICKETS)
        ) % TICKETS
        first = TICKETS // self.players + TICKETS * self.rules["edge"] // 100
        winner = 0 if ticket < first else 1 + ticket % (self.players - 1)
        self.change("score", 10, seat=winner)
        self.finish("rare" if ticket % 100 == 0 else "usual")
