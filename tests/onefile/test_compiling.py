"""A designer's game that asks to be compiled."""

import shutil

import pytest

from evenhand import builds
from evenhand.compile.games import compile_game, needs_compiling
from evenhand.games import open_game
from tests.driving import all_rows, evenhand, write

pytestmark = pytest.mark.skipif(not builds.engine_in_use(), reason="no compiled engine")

MARKET = """
from dataclasses import dataclass

from evenhand import Column, Component, Game, Hidden, Switch, Table

class Stall:
    def __init__(self, owner: int) -> None:
        self.owner = owner
        self.goods: list[Component] = []
        self.on_sale = (self.stock,)

    def stock(self, card: Component) -> None:
        self.goods.append(card)
SIGN = '''
####'''
@dataclass
class Purse:
    coins: int

class Market(Game):
    compiled = True
    RATES = {"coin": 2}
    player_counts = [2, 3]
    actions = {"buy": "Take a card.", "work": "Roll for coins."}
    ledgers = ["coins"]
    switches = [Switch("rounds", 4, "The game's length."), Switch("crash", False, "A fault.")]
    tables = [Table("cards", "The deck.", [Column("points", "number", "its worth.")])]
    hidden = [Hidden("deck", hands="hands")]

    def set_up(self) -> None:
        self.deck = self.components("cards")
        self.shuffle(self.deck)
        self.hands = [[self.deck.pop(), self.deck.pop()] for _ in range(self.players)]
        self.stalls = [Stall(seat) for seat in range(self.players)]
        self.purses = {seat: Purse(0) for seat in range(self.players)}

    def extra(self) -> int:
        return self.purses[self.seat].coins * Market.RATES["coin"]

    def legal_actions(self) -> list[tuple[str, Component | None]]:
        return [("work", None), *[("buy", card) for card in self.hands[self.seat]]]

    def apply(self, action: tuple[str, Component | None]) -> None:
        kind, card = action
        if card is None:
            self.purses[self.seat].coins += 1
            self.change("coins", self.roll(), cause=kind)
        else:
            self.hands[self.seat].remove(card)
            self.stalls[self.seat].on_sale[0](card)
            points = card.points * len(self.stalls[self.seat].goods) + self.extra()
            self.change("score", points, "buy", card)
        self.next_seat()
        if self.round > self.rules["rounds"]:
            self.change("coins", 1 // (1 - self.rules["crash"]), seat=None)
            self.finish()
"""


@pytest.fixture
def market(tmp_path):
    write(tmp_path / "cards.csv", "name,points,count\nFig,1,4\nPear,2,4\nPlum,5,2")
    write(tmp_path / "study.yaml", "game: market.py\ngames: 12\nlineups: {a: [novice, random]}")
    path = write(tmp_path / "market.py", MARKET)
    yield path
    if build := open_game(path).build:
        shutil.rmtree(build)


@pytest.mark.slow
def test_it_is_compiled_once_plays_alike_and_points_to_its_own_lines(market):
    folder = market.parent
    assert "was not compiled" not in evenhand(folder, "run", "study.yaml").stderr
    assert open_game(market).build
    assert not needs_compiling(open_game(market))
    evenhand(folder, "run", "study.yaml", "--results", "plain", EVENHAND_INTERPRET="1")
    assert all_rows(folder) == all_rows(folder, "plain")

    write(folder / "crash.yaml", "game: market.py\ngames: 2\nrules: {crash: true}")
    message = evenhand(folder, "run", "crash.yaml", status=1).stderr
    line = MARKET.lstrip().splitlines().index(next(x for x in MARKET.splitlines() if "1 //" in x))
    assert f'{market}", line {line + 1}, in apply' in message
    assert "ZeroDivisionError" in message
    assert "Set compiled = False" in message

    write(market, MARKET.replace("self.roll()", "self.roll(8)"))
    assert needs_compiling(open_game(market))
    assert not open_game(market).build


@pytest.mark.parametrize(
    ("old", "new", "expected"),
    [
        ("self.goods: list[Component] =", "self.goods =", "market.py:8: error: Need type annot"),
        ("from dataclasses", "import evenhand\nfrom dataclasses", "in place of 'import evenhand'"),
    ],
)
def test_what_cannot_be_compiled_says_why_and_still_runs(market, old, new, expected):
    write(market, MARKET.replace(old, new))
    warning = compile_game(open_game(market))
    assert "runs as plain Python" in warning
    assert expected in warning
    assert not open_game(market).build


def test_a_game_that_does_not_ask_is_not_compiled(market):
    assert not needs_compiling(open_game(write(market, MARKET.replace("compiled = True", ""))))


@pytest.mark.slow
def test_compiled_sets_keep_their_order_and_a_compiled_loop_is_stopped(market):
    source = MARKET.replace(
        "        kind, card = action\n",
        "        kind, card = action\n"
        "        while self.rules['crash']:\n"
        "            self.purses[0].coins = 0\n"
        "        self.change('score', {Stall(n) for n in range(9)}.pop().owner)\n",
    )
    write(market, source)
    assert compile_game(open_game(market)) == ""
    write(market.parent / "hang.yaml", "game: market.py\nrules: {crash: true}")
    said = evenhand(market.parent, "check", "hang.yaml", status=2, EVENHAND_PATIENCE="1").stderr
    assert "in apply\n    while self.rules['crash']" in said
    assert "had not returned" in said
