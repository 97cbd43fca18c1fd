"""Lays out a position from made-up components, and plays it in the game's own words."""

import csv
import tempfile
from functools import cache
from pathlib import Path

from evenhand.bots.roster import BotSpec, make_bot
from evenhand.engine.actions import Actions
from evenhand.engine.log import Log
from evenhand.engine.play import Batch, decide
from evenhand.engine.streams import deal_seed
from evenhand.engine.transcript import events
from evenhand.games import open_game
from evenhand.tables.components import read_table
from evenhand.tables.sheets import Source
from sim.london import position as p
from sim.london import words as w
from sim.london.position import Phase

GAME = open_game("london")
LEDGERS = list(GAME.words.ledgers)
DRAW, DEVELOP, RUN = "draws from the deck", "develops the city", "runs the city"
DRAW_THREE, STOP, FINISH = "spends the turn drawing cards", "stops building", "finishes the run"


def card(name, **cells):
    return {"name": name, "count": 1, "set": "A", "colour": "brown", "kind": "building", **cells}


def borough(name, **cells):
    return {"name": name, "starter": "yes", "side": "north", "cost": 0, **cells}


CARDS = [
    card("Brown", count=30),
    card("Blue", count=30, colour="blue"),
    card("Pink", count=30, colour="pink"),
    card("Pauper", count=5, colour="grey", kind="pauper"),
]


def read(table, rows):
    table = GAME.table(table)
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / f"{table.name}.csv"
        with path.open("w", newline="", encoding="utf-8") as file:
            writer = csv.DictWriter(file, [column.name for column in table.columns])
            writer.writeheader()
            writer.writerows(rows)
        return read_table(table, Source(path)).rows


def make_game(cards, boroughs, players=2, **rules):
    tables = {"city_cards": read("city_cards", cards), "boroughs": read("boroughs", boroughs)}
    return GAME.ruleset(GAME.setup(players, rules, tables))


@cache
def shipped(players=2, **rules):
    return GAME.ruleset(GAME.setup(players, rules))


def bot_for(game, bot="standard", **spec):
    return make_bot(GAME, game, BotSpec(bot, **spec))


def play(game, bots, games):
    batch = Batch(game)
    for deal in range(games):
        batch.play(deal_seed(11, deal), bots)
    return batch


class Scene:
    """Seat 0 is about to choose its first action. Every hand is empty."""

    def __init__(self, *components, players=2, **rules):
        cards = [*CARDS, *(row for row in components if "kind" in row)]
        boroughs = [row for row in components if "side" in row] or [borough("Land", cost=99)]
        self.game = make_game(cards, boroughs, players, **{"starting_hand": 0, **rules})
        self.numbers = {row["name"]: n for rows in (cards, boroughs) for n, row in enumerate(rows)}
        self.log = Log()
        self.state = self.game.start(1, self.log)
        self.state.phase = Phase.CHOOSING_ACTION

    def fill(self, pile, names):
        pile.clear()
        for name in names:
            pile.add(self.numbers[name])
        return self

    def hand(self, *names, seat=0):
        return self.fill(self.state.cities[seat].hand, sorted(names, key=self.numbers.get))

    def deck(self, *names):
        return self.fill(self.state.deck, names[::-1])

    def board(self, top=(), bottom=()):
        self.fill(self.state.top_row, sorted(top, key=self.numbers.get))
        return self.fill(self.state.bottom_row, sorted(bottom, key=self.numbers.get))

    def city(self, *face_up, down=(), covered=(), land=(), seat=0):
        city = self.state.cities[seat]
        self.fill(city.tops, [*face_up, *down]).fill(city.covered, covered)
        self.fill(city.boroughs, land)
        city.faces.clear()
        for face in [p.READY] * len(face_up) + [p.FACE_DOWN] * len(down):
            city.faces.add(face)
        self.state.update_abilities()
        return self

    def having(self, seat=0, **totals):
        for name, total in totals.items():
            change = total - self.total(name, seat)
            self.state.change(seat, LEDGERS.index(name), change, w.BY_SETUP)
        return self

    def opening(self):
        """Go to the start of a turn of seat 0."""
        self.state.begin_turn(0)
        return self

    def last_turn(self):
        self.deck().state.turns_left = 1
        return self

    def end(self):
        self.state.end_game(w.DECK_OUT)
        self.state.attend_to_triggers()
        return self

    def options(self):
        return [self.state.describe(action) for action in self.state.legal_actions()]

    def do(self, *moves):
        for move in moves:
            assert move in self.options()
            self.state.apply(self.state.legal_actions()[self.options().index(move)])
        return self

    def build(self, name, discard="Brown", where="on a new stack"):
        return self.do(f"builds {name} {where}", f"discards {discard}")

    def choice(self, bot="standard", **spec):
        """What a fresh bot would do now."""
        return self.state.describe(decide(self.state, bot_for(self.game, bot, **spec), Actions()))

    def total(self, ledger, seat=0):
        return self.state.total(seat, LEDGERS.index(ledger))

    def totals(self, ledger):
        return [self.total(ledger, seat) for seat in range(self.state.players)]

    def sees(self, key, seat=0):
        return self.state.view(seat)[key]

    def stacks(self):
        return self.sees("stacks")[0]

    def rows(self, kind):
        """The cause, item and amount of each row of that kind since set-up."""
        found = (row for row in events(self.game, self.log) if row.kind == kind)
        return [(row.cause, row.item, row.amount) for row in found if row.cause != "setup"]
