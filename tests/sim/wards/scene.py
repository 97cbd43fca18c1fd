"""Sets a table by hand, with plain components, so that a test shows one rule at a time."""

from evenhand.bots.roster import BotSpec, make_bot
from evenhand.engine import NONE, details
from evenhand.engine.actions import Actions, item_of, kind_of
from evenhand.engine.log import SCORE, Log
from evenhand.engine.play import Batch, decide
from evenhand.engine.streams import deal_seed
from evenhand.engine.transcript import events
from evenhand.games import open_game
from sim.wards import words as w
from sim.wards.components import GUILDHALL
from sim.wards.position import Phase
from tests.driving import rows_of

GAME = open_game("wards")
TABLES = [
    (layout, players)
    for layout in ("base", "standard", "wards")
    for players in range(2, 5 if layout == "base" else 6)
]
SHIPPED = GAME.setup(5).tables
# Nobody holds a card that the test did not give them.
QUIET = {"starting_hand": 1, "turn_draw": 0, "pass_draw": 0, "mayoral_dealt": 0}


def rows(table, lines):
    columns = [column.name for column in GAME.table(table).own_columns]
    grid = [columns, *[[str(cell) for cell in line] for line in lines]]
    return rows_of(GAME.table(table), grid)


def shipped(players, layout="wards", tables=None, **rules):
    setup = GAME.setup(players, {"layout": layout, **rules}, {**SHIPPED, **(tables or {})})
    return GAME.ruleset(setup)


def play(game, bots, games):
    """A batch of games. The bots move round one seat with each game."""
    made, batch = [make_bot(GAME, game, BotSpec(bot)) for bot in bots], Batch(game)
    for deal in range(games):
        turn = -deal % len(made)
        batch.play(deal_seed(1, deal), made[turn:] + made[:turn])
    return batch


class Scene:
    """Round 1, with seat 0 to play and no pawn or Beadle on any tile.

    Every tile is of cloth, needs 4 pawns and pays 5 points, and every token pays 2. A ward is a
    row of four with its Ward tile first. The card Test has the ability given.
    """

    def __init__(
        self, players=5, ability="", cost=0, reward="gain 5 points", token="gain 2 points",
        suits="cloth", slots="", kind="guild", diagram="WXXX", mayoral=(), **rules,
    ):  # fmt: skip
        tiles = [(f"T{n}", "base", n, kind, suits, slots, 4, reward, "") for n in range(1, 51)]
        tiles += [
            (f"W{n}", "wards", n, "ward", suits, slots, 4, reward, diagram) for n in range(51, 61)
        ]
        cards = [(suit, "base", 20, suit, 0, "") for suit in w.SUITS]
        scoring = [*mayoral, *["1 point per master"] * 3]
        sides = [(n, s, "base", "gain 7 points", "gain 3 points") for n in "PQ" for s in "AB"]
        tables = {
            "tiles": tiles,
            "action_cards": [*cards, ("Test", "base", 5, "trade", cost, ability)],
            "reward_tokens": [("Token", "base", 60, token)],
            "plantations": sides,
            "mayoral_cards": [(f"M{n}", "base", 1, text) for n, text in enumerate(scoring)],
        }
        tables = {name: rows(name, lines) for name, lines in tables.items()}
        self.game = GAME.ruleset(GAME.setup(players, QUIET | rules, tables))
        self.log = Log()
        self.at = at = self.game.start(1, self.log)
        for seat in range(players):
            self.hand(seat)
            for tile in at.board.laid.items:
                self.put(tile, {seat: -at.pawns_on(tile, seat)})
        self.beadles(*[NONE] * at.beadles.size())
        for number in range(len(mayoral)):
            at.mayoral_deck.cards.remove(number)
            at.seats[0].mayoral.add(number)

    def ward(self, number):
        return [tile for tile in self.at.board.laid.items if self.at.board.ward[tile] == number]

    @property
    def tiles(self):
        return list(self.at.board.laid.items)

    @property
    def plantations(self):
        return list(self.at.board.plantations.items)

    def hand(self, seat, *names):
        hand, deck = self.at.seats[seat].hand, self.at.deck.cards
        deck.add_all(hand)
        hand.clear()
        for name in names:
            number = [card.name for card in self.at.box.cards].index(name)
            assert deck.remove(number)
            hand.add_in_order(number)

    def put(self, site, pawns):
        for seat, count in pawns.items():
            self.at.add_pawns(site, seat, count)
            self.at.seats[seat].supply -= count

    def beadles(self, *tiles):
        for beadle, tile in enumerate(tiles):
            self.at.beadles.items[beadle] = tile

    def masters(self, seat, tiles, suits=None):
        board = self.at.board_to_change()
        for tile, suit in zip(tiles, suits or ["cloth"] * len(tiles), strict=True):
            board.flip(tile, self.at.box.sites[tile], seat, w.SUITS.index(suit))
            self.at.seats[seat].supply -= 1
            self.give(seat, w.MASTERS, 1)

    def give(self, seat, ledger, amount):
        self.at.change(seat, ledger, amount, w.BY_SETUP)

    def neutrals(self, seat, count):
        self.at.seats[seat].neutrals += count
        self.at.neutral_pool -= count

    def options(self, kind, item=None, to=None, second=None):
        return [
            action
            for action in self.at.legal_actions()
            if kind_of(action) == kind
            and (item is None or item_of(action) == self.game.items[item])
            and to in (None, details(action)[0])
            and second in (None, details(action)[1])
        ]

    def targets(self, kind):
        return {details(action)[0] for action in self.options(kind)}

    def sources(self, kind):
        return {details(action)[1] for action in self.options(kind)}

    def do(self, kind, item=None, to=None, second=None):
        self.at.apply(self.options(kind, item, to, second)[0])

    def use(self):
        self.hand(self.at.seat, "Test")
        self.do(w.ABILITY)

    def end_turns(self):
        """Everyone yet to play in this round passes."""
        this_round = self.at.round
        while self.at.round == this_round and self.at.phase is Phase.PLAYING and not self.at.over:
            self.do(w.DONE)

    def pass_until(self, next_round):
        while self.at.round < next_round and not self.at.over:
            self.do(w.DONE)

    def finish(self):
        self.pass_until(99)

    def bot_turn(self, bot="standard", **spec):
        """The bot decides until the seat or the round changes. Returns its kinds of action."""
        at, made = self.at, make_bot(GAME, self.game, BotSpec(bot, **spec))
        moment, kinds = (at.seat, at.round, at.stage), []
        while (at.seat, at.round, at.stage) == moment and not at.over:
            action = decide(at, made, Actions())
            kinds.append(kind_of(action))
            at.apply(action)
        return kinds

    def score(self, seat):
        return self.at.total(seat, SCORE)

    def scores(self):
        return [self.score(seat) for seat in range(self.at.players)]

    def pawns(self, site):
        return [self.at.pawns_on(site, seat) for seat in range(self.at.players)]

    def guildhall(self):
        return self.pawns(GUILDHALL)

    def logged(self, kind):
        return [row for row in events(self.game, self.log) if row.kind == kind]
