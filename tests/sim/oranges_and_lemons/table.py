"""A game of Oranges and Lemons that a test arranges and plays in the rulebook's words."""

from evenhand.bots.roster import BotSpec, make_bot
from evenhand.engine.actions import Actions, kind_of
from evenhand.engine.log import Log
from evenhand.engine.play import decide
from evenhand.engine.transcript import events
from evenhand.games import open_game
from sim.oranges_and_lemons import words as w
from sim.oranges_and_lemons.position import Phase
from tests.driving import rows_of

GAME = open_game("oranges_and_lemons")
LEDGERS = list(GAME.words.ledgers)
SHIPPED = GAME.setup(2).tables
CARGO_COLUMNS = "name,count,lemons,bricks,pancakes,pans,grey,points,gold"
SHIP_COLUMNS = "name,count,class,price_move,reward"
SPOT_COLUMNS = "location,position,least_players,placement_cost,offer"


def make_game(players=2, tables=None, **rules):
    """Each table given is a list of comma-separated lines, headings first."""
    own = {
        name: rows_of(GAME.table(name), [line.split(",") for line in lines])
        for name, lines in (tables or {}).items()
    }
    return GAME.ruleset(GAME.setup(players, rules, {**SHIPPED, **own}))


def cargoes(*rows):
    return {"cargoes": [CARGO_COLUMNS, *rows]}


def ships(*rows):
    return {"ships": [SHIP_COLUMNS, *rows]}


def vote_tiles(*rows):
    return {"vote_tiles": ["name,count,votes", *rows]}


STEADY_PRICE = ships("Hulk,9,I,0,")

# Numbers that differ enough to tell one rule from another, and leave room for any one action.
ROOMY = {
    "starting_gold": 8, "storage": 4, "warehouse_size": 2, "starting_share_price": 3,
    "hand_capacity": 3, "handcart_capacity": 4, "horse_and_cart_capacity": 6,
    "gold_per_point": 5, "election_points": [12, 7, 3],
    **{f"loan_interest_{level}": level for level in (1, 2, 3)},
    **{f"{thing}_points_{level}": points for thing in ("loan", "bell")
       for level, points in enumerate((3, 7, 12), 1)},
}  # fmt: skip


class Table:
    def __init__(self, players=2, tables=None, seed=1, usual=ROOMY, **rules):
        self.game = make_game(players, tables, **usual | rules)
        self.log = Log()
        self.state = self.game.start(seed, self.log)

    def give(self, seat=0, **holdings):
        """Set ledgers, or fields of the player such as `loans`."""
        for name, amount in holdings.items():
            if name in LEDGERS:
                change = amount - self.has(name, seat)
                self.state.change(seat, LEDGERS.index(name), change, w.BY_SETUP)
            else:
                setattr(self.state.holdings[seat], name, amount)
        return self

    def hang(self, location, seat=0, level=1):
        self.state.bell_owners[w.LOCATIONS.index(location)] = seat
        self.state.bell_levels[w.LOCATIONS.index(location)] = level
        return self

    def has(self, ledger, seat=0):
        return self.state.total(seat, LEDGERS.index(ledger))

    def sees(self, what, seat=0):
        return self.state.view(seat)[what]

    def owns(self, what, seat=0):
        return self.sees("players")[seat][what]

    def options(self):
        return [self.state.describe(action) for action in self.state.legal_actions()]

    def do(self, *phrases):
        """Take, for each phrase, the one action whose description holds it."""
        for phrase in phrases:
            found = [a for a in self.state.legal_actions() if phrase in self.state.describe(a)]
            assert len(found) == 1, (phrase, self.options())
            self.state.apply(found[0])
        return self

    def place(self, *spots_by_seat):
        """Play a turn's placement. Each seat has a spot or a list of them, and then passes."""
        waiting = [[s] if isinstance(s, str) else list(s) for s in spots_by_seat]
        waiting += [[] for _ in range(self.state.players)]
        for _ in self.sees("order track"):
            spots = waiting[self.state.seat]
            self.do(f"on {spots.pop(0)} (" if spots else "passes")
        return self

    def idle(self, turns=1):
        for _ in range(turns):
            self.place()
        return self

    def rows(self, kind, *columns):
        found = [event for event in events(self.game, self.log) if event.kind == kind]
        return [tuple(getattr(event, column) for column in columns) for event in found]

    def declines(self):
        return self.rows("declined", "item", "cause")

    def bot(self, name="standard", **spec):
        return make_bot(GAME, self.game, BotSpec(name, **spec))

    def let_play(self, bot, seat=0):
        """The bot plays one seat through this turn while the others pass. Returns its moves."""
        state, turn, moves = self.state, self.state.round, []
        while state.round == turn and not state.over:
            if state.seat != seat and state.phase is Phase.PLACING:
                action = next(a for a in state.legal_actions() if kind_of(a) == w.PASS)
            else:
                action = decide(state, bot, Actions())
                moves.append(state.describe(action))
            state.apply(action)
        return moves
