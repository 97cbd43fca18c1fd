"""Linked objects, stored functions, and questions in the middle of a move."""

import random
from collections import Counter, OrderedDict, defaultdict, deque, namedtuple
from dataclasses import dataclass
from functools import partial

import pytest

from evenhand.bots.roster import BotSpec, make_bot
from evenhand.engine.conformance import check_game
from evenhand.engine.log import SCORE
from evenhand.games import open_game
from evenhand.onefile.copying import Copier
from evenhand.onefile.values import plain
from tests.driving import evenhand, write
from tests.onefile.sources import play, write_game

HEXES = """
    class Hex:
        def __init__(self):
            self.owner, self.near = None, []

    def board(side):
        hexes = {(q, r): Hex() for q in range(side) for r in range(side)}
        for (q, r), one in hexes.items():
            one.near = [hexes[at] for at in [(q + 1, r), (q, r + 1), (q - 1, r)] if at in hexes]
        return hexes
"""
RAID = """
from evenhand import Game, Hidden

class Raid(Game):
    player_counts, actions = [3], ["raid", "discard", "keep"]
    hidden = [Hidden("deck", hands="hands")]

    def set_up(self):
        self.deck, self.asked = list(range(9)), []
        self.shuffle(self.deck)
        self.hands = [[self.deck.pop(), self.deck.pop()], [self.deck.pop(), self.deck.pop()], []]

    def legal_actions(self):
        return ["raid"]

    def apply(self, action):
        for seat in (2, 1, 0):
            self.ask(lambda: [("discard", x) for x in self.hands[self.seat]], self.discard, seat)
        self.later(self.next_seat)
        self.later(self.finish)

    def discard(self, action):
        self.hands[self.seat].remove(action[1])
        self.change("score", action[1])
        self.asked.append(self.seat)
        self.ask(lambda: ["keep"], lambda _: self.asked.append("keep"), seat=2)
"""
Pair = namedtuple("Pair", "one other")


@dataclass(frozen=True)
class Frozen:
    part: object


class Plain:
    def __init__(self, part):
        self.part = part


class Slotted:
    __slots__ = ("part",)

    def __init__(self, part):
        self.part = part


def kept(part):
    return lambda: part


# Each way to hold a thing, and to get it back.
HOLDERS = [
    (lambda x: [1, x], lambda x: x[1]),
    (lambda x: (x,), lambda x: x[0]),
    (lambda x: deque([x]), lambda x: x[0]),
    (lambda x: {"a": x}, lambda x: x["a"]),
    (lambda x: OrderedDict(a=x), lambda x: x["a"]),
    (lambda x: defaultdict(list, a=x), lambda x: x["a"]),
    (lambda x: Pair(1, x), lambda x: x.other),
    (Frozen, lambda x: x.part),
    (Plain, lambda x: x.part),
    (Slotted, lambda x: x.part),
    (lambda x: {Plain(x)}, lambda x: next(iter(x)).part),
    (lambda x: Counter([Plain(x)]), lambda x: next(iter(x)).part),
    (kept, lambda x: x()),
    (lambda x: lambda part=x: part, lambda x: x()),
    (lambda x: partial(kept, x), lambda x: x()()),
    (lambda x: [x].copy, lambda x: x()[0]),
]


@pytest.mark.parametrize("seed", range(40))
def test_a_copy_has_its_own_of_whatever_can_change_and_just_one(seed):
    luck, inner = random.Random(seed), ["a"]
    ways = [luck.choices(HOLDERS, k=3) for _ in range(2)]
    held = [inner, inner]
    for n, way in enumerate(ways):
        for hold, _ in way:
            held[n] = hold(held[n])
    copies = Copier().whole(held)
    for n, way in enumerate(ways):
        for _, get in reversed(way):
            copies[n] = get(copies[n])
    assert copies[0] is copies[1] is not inner
    assert copies[0] == inner


def test_a_board_of_linked_squares_is_copied_and_shown(tmp_path):
    path = write_game(tmp_path, top=HEXES, set_up="self.hexes = board(40)", ends="self.turns == 1")
    end, _ = play(path, "random", "random")
    hexes = end.clone().position.hexes
    assert hexes[0, 0].near[0] is hexes[1, 0] is not end.position.hexes[1, 0]
    assert plain(hexes[0, 0]) == {"owner": None, "near": [{"owner": None}] * 2}


def test_a_stored_effect_acts_on_the_copy_that_holds_it(tmp_path):
    invest = """
        pay = lambda seat=self.seat: self.change("score", 3, seat=seat)
        self.waiting += [pay] * (action == "a")
        self.change("score", int(action == "b"))
        while self.turns == 5 and self.waiting:
            self.waiting.pop()()
    """
    path = write_game(tmp_path, set_up="self.waiting = []", apply=invest.strip())
    end, _ = play(path, "search", "novice")
    assert end.total(0, SCORE) == 3 * 3
    assert "OK" in evenhand(tmp_path, "check", "g.py").stdout


def test_questions_come_in_order_and_a_bot_answers_them_well(tmp_path):
    game = open_game(str(write(tmp_path / "g.py", RAID)))
    ruleset = game.ruleset(game.setup(3))
    hands = ruleset.start(0).position.hands
    end = check_game(ruleset, [make_bot(game, ruleset, BotSpec("search")) for _ in range(3)], 0)
    assert (end.position.asked, end.position.seat) == ([1, "keep", 0, "keep"], 1)
    assert [end.total(seat, SCORE) for seat in (0, 1)] == [max(hand) for hand in hands[:2]]


def test_a_list_of_options_is_refused_with_the_way_to_write_it(tmp_path):
    write_game(tmp_path, apply='self.ask(["a"], print)')
    assert "self.ask(lambda:" in evenhand(tmp_path, "check", "g.py", status=2).stderr
