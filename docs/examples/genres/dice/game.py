"""Roll and write: the rules of Yahtzee, without bonuses for a second five of a kind."""

from itertools import combinations

from evenhand import Game

UPPER = ["ones", "twos", "threes", "fours", "fives", "sixes"]
BOXES = [
    *UPPER,
    "three alike",
    "four alike",
    "full house",
    "short run",
    "long run",
    "five alike",
    "chance",
]


def points(box, dice):
    counts, faces = sorted(dice.count(face) for face in set(dice)), set(dice)
    if box in UPPER:
        return (UPPER.index(box) + 1) * dice.count(UPPER.index(box) + 1)
    run = max(n for start in range(1, 7) for n in range(6) if faces >= set(range(start, start + n)))
    return {
        "three alike": sum(dice) * (counts[-1] >= 3),
        "four alike": sum(dice) * (counts[-1] >= 4),
        "full house": 25 * (counts == [2, 3]),
        "short run": 30 * (run >= 4),
        "long run": 40 * (run >= 5),
        "five alike": 50 * (counts == [5]),
        "chance": sum(dice),
    }[box]


class Dice(Game):
    player_counts = [2, 3, 4]
    actions = ["keep", "write"]
    ledgers = ["upper"]

    def set_up(self):
        self.open = [list(BOXES) for _ in range(self.players)]
        self.throw((), 2)

    def throw(self, kept, left):
        self.dice, self.left = sorted([*kept, *(self.roll() for _ in range(5 - len(kept)))]), left

    def legal_actions(self):
        keeps = (
            sorted({kept for n in range(5) for kept in combinations(self.dice, n)})
            if self.left
            else []
        )
        return [("write", box) for box in self.open[self.seat]] + [
            ("keep", None, kept) for kept in keeps
        ]

    def apply(self, action):
        if action[0] == "keep":
            return self.throw(action[2], self.left - 1)
        box = action[1]
        gained = points(box, self.dice)
        self.open[self.seat].remove(box)
        self.change("score", gained, "box", box)
        if box in UPPER:
            if self.total("upper") < 63 <= self.total("upper") + gained:
                self.change("score", 35, "bonus")
            self.change("upper", gained, "box", box)
        self.next_seat()
        if not self.open[self.seat]:
            return self.finish()
        self.throw((), 2)
