"""A duel of creatures, in the manner of Hearthstone. Both decks hold every card."""

from dataclasses import dataclass

from evenhand import Column, Game, Hidden, Table


@dataclass
class Creature:
    name: str
    attack: int
    health: int
    guard: bool
    ready: bool


class Duel(Game):
    actions = ["play", "attack", "end"]
    ledgers = ["life", "mana"]
    taking = ["play"]
    tables = [
        Table(
            "cards",
            "Creatures.",
            [
                *(
                    Column(name, "number", name.title() + ".")
                    for name in ("cost", "attack", "health")
                ),
                Column("guard", "flag", "Must be attacked first.", default=False),
                Column("haste", "flag", "Attacks at once.", default=False),
                Column("draws", "number", "Cards drawn.", default=0),
            ],
        )
    ]
    hidden = [Hidden("decks", hands="hands")]

    def set_up(self):
        self.decks, self.hands, self.boards = (
            [self.components("cards"), self.components("cards")],
            [[], []],
            [[], []],
        )
        for seat in (0, 1):
            self.shuffle(self.decks[seat], f"deck {seat}")
            self.change("life", 20, seat=seat)
            self.draw(seat, 3 + seat)
        self.begin()

    def draw(self, seat, count):
        for _ in range(count):
            if self.decks[seat]:
                self.hands[seat].append(self.decks[seat].pop())
            else:
                self.change("life", -3, "fatigue", seat=seat)

    def begin(self):
        self.change("mana", min(max(self.round, 1), 8) - self.total("mana"), "turn")
        self.draw(self.seat, 1)
        for creature in self.boards[self.seat]:
            creature.ready = True

    def legal_actions(self):
        own, theirs = self.boards[self.seat], self.boards[1 - self.seat]
        targets = [n for n, c in enumerate(theirs) if c.guard] or [*range(len(theirs)), "face"]
        plays = [
            ("play", card)
            for card in self.hands[self.seat]
            if card.cost <= self.total("mana") and len(own) < 5
        ]
        return (
            plays
            + [
                ("attack", c.name, n, target)
                for n, c in enumerate(own)
                if c.ready
                for target in targets
            ]
            + ["end"]
        )

    def apply(self, action):
        own, theirs = self.boards[self.seat], self.boards[1 - self.seat]
        if action == "end":
            self.next_seat()
            self.begin()
        elif action[0] == "play":
            card = action[1]
            self.hands[self.seat].remove(card)
            self.change("mana", -card.cost, "play", card)
            own.append(Creature(card.name, card.attack, card.health, card.guard, card.haste))
            self.draw(self.seat, card.draws)
        else:
            attacker = own[action[2]]
            attacker.ready = False
            if action[3] == "face":
                self.change("life", -attacker.attack, "attack", attacker.name, seat=1 - self.seat)
            else:
                theirs[action[3]].health -= attacker.attack
                attacker.health -= theirs[action[3]].attack
                self.boards = [[c for c in board if c.health > 0] for board in self.boards]
        for seat in (0, 1):
            if self.total("life", seat) <= 0:
                return self.finish(winner=1 - seat)
