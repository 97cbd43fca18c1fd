"""What lies on the table in a game of Oranges and Lemons, and who can see it."""

from enum import Enum
from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from evenhand.engine import (
    NONE,
    Cue,
    Part,
    Pile,
    Ruleset,
    Script,
    SeenBy,
    Stack,
    State,
    Zone,
    zeros,
)

from . import words as w
from .components import Components, Spot

USED: Final = -2  # A spot that a redirected worker has resolved.
ON_BLUE: Final = -2  # In place of a white space's number.
NO_LIMIT: Final = 1 << 40


class Phase(Enum):
    """What the player is deciding."""

    PLACING = "a spot for a worker"
    REDIRECTING = "whether to redirect a worker"
    ACTING = "a worker's action"
    MOVING_BELL = "a location for a displaced bell"
    RETURNING_SHIP = "a ship to send back"
    PAYING_CUBES = "a good to pay"
    KEEPING_VOTE = "a vote tile to keep"
    STORING = "a good that does not fit in storage"
    CHOOSING = "a choice in a reward's text"
    RESOLVING = "nothing: the next worker is called"
    COUNTING_GOODS = "nothing: goods are stored next"
    SCORING = "nothing: the game is scored"


# The second detail of a `shares` action. The first is how many.
BUYING: Final = 0
SELLING: Final = 1


@final
class Player(Part):
    """What a player has beyond the ledgers. Loans, bells and transport are the level reached."""

    def __init__(self, at: State, box: Components, seat: i64) -> None:
        self.loans: i64 = 0
        self.bells: i64 = 0
        self.transport: i64 = 0
        self.warehouses: i64 = 0
        self.had_aldgate_bell = False
        self.transactions: i64 = 0
        self.ships = at.declare(Zone("ships", box.ship_pieces, owner=seat))
        self.vote_tiles = at.declare(Zone("own vote tiles", box.vote_pieces, SeenBy.OWNER, seat))
        # This turn only.
        self.types_sold: i64 = 0  # The set of goods that have moved the transaction marker.
        self.redirects: i64 = 0
        self.last_spot: i64 = NONE  # Where the last worker was placed,
        self.last_space: i64 = NONE  # and the space of the track that it returned to.


class Position(State):
    def __init__(self, ruleset: Ruleset) -> None:
        super().__init__(ruleset)
        box: Components = ruleset.box
        self.box = box
        ships, cargoes, votes = box.ship_pieces, box.cargo_pieces, box.vote_pieces
        self.bag = self.declare(Zone("ships in the bag", ships))  # Sorted: chance is in its `luck`.
        self.docks = self.declare(Zone("docks", ships))
        self.ships_aside = self.declare(Zone("ships set aside", ships))
        self.cargo_stack = self.declare(Zone("cargo stack", cargoes, SeenBy.NOBODY))
        self.display = self.declare(Zone("cargoes", cargoes))  # The oldest is first.
        self.cargoes_gone = self.declare(Zone("cargoes gone", cargoes))
        self.holdings = vec[Player]([Player(self, box, seat) for seat in range(ruleset.players)])
        self.drawn_votes = self.declare(Zone("drawn vote tiles", votes, SeenBy.DECIDER))
        self.vote_stack = self.declare(Stack("vote stack", votes))
        self.player = self.holdings[0]

        # Workers are known by their seats. `track` is this turn's order, of which `placed` are
        # gone. The next turn's order gathers on `blue`, on `whites` and in `passed`.
        self.track = Pile()
        self.placed: i64 = 0
        self.blue: i64 = NONE
        self.whites = Pile()
        self.passed = Pile()
        self.occupants: vec[i64] = vec[i64]()

        self.bell_owners: vec[i64] = vec[i64]()
        self.bell_levels: vec[i64] = vec[i64]()
        self.share_price: i64 = 0
        self.empty_steps: vec[i64] = vec[i64]()
        self.above_change_ships: i64 = NONE

        self.phase = Phase.PLACING
        self.location: i64 = 0  # The location being resolved,
        self.next_spot: i64 = 0  # the first spot whose worker has not been called,
        self.spot: i64 = NONE  # and the spot whose action is being taken.
        self.moving_bell: i64 = 0  # The level of a displaced bell.
        self.traded: i64 = 0  # Goods that this worker has moved at Shoreditch,
        self.bought: i64 = 0  # and the set of types bought
        self.sold: i64 = 0  # or sold.
        # A payment being made cube by cube: how many are due, and the cargo, or NONE for a recruit.
        self.cubes_owed: i64 = 0
        self.cargo: i64 = NONE
        self.colours_owed: vec[i64] = zeros(w.GOOD_COUNT)
        # Text that is more than a bare phrase, and the phase that a choice in it broke into.
        self.has_text |= box.has_text
        self.script = Script()
        self.paused_phase = Phase.PLACING

    def turn_to(self, seat: i64, phase: Phase) -> None:
        self.seat, self.player, self.phase = seat, self.holdings[seat], phase

    # What any seat has

    def power(self, seat: i64, location: i64) -> i64:
        """The number in a location's bell power, or 0 if the bell there is not the seat's."""
        return self.box.bell_powers[location] if self.bell_owners[location] == seat else i64(0)

    def all_goods(self, seat: i64) -> i64:
        count: i64 = 0
        for good in range(i64(w.GOOD_COUNT)):
            count += self.total(seat, w.LEMONS + good)
        return count

    def storage(self, seat: i64) -> i64:
        return self.box.storage[seat] + self.holdings[seat].warehouses * self.box.warehouse_size

    def things(self, thing: i64, seat: i64) -> list[int]:
        player = self.holdings[seat]
        counts = {
            w.ALL_GOODS: self.all_goods(seat), w.LOANS_MADE: player.loans,
            w.BELLS_PLACED: player.bells, w.WAREHOUSES: player.warehouses,
            w.TRANSACTIONS: player.transactions,
        }  # fmt: skip
        return [0] * counts[thing]

    def in_play(self, seat: i64) -> list[Cue]:
        ships = [self.box.ships[number] for number in self.holdings[seat].ships.items]
        return [
            Cue(seat, ship.triggers, w.BY_SHIP_INCOME, ship.item, place)
            for place, ship in enumerate(ships)
            if ship.triggers
        ]

    def votes(self, seat: i64) -> i64:
        count: i64 = 0
        for tile in self.holdings[seat].vote_tiles.items:
            count += self.box.vote_tiles[tile].votes
        return count

    # What the deciding seat has, and what it would pay

    def gold(self) -> i64:
        return self.total(self.seat, w.GOLD)

    def goods(self, good: i64) -> i64:
        return self.total(self.seat, w.LEMONS + good)

    def capacity(self) -> i64:
        return self.box.capacities[self.player.transport]

    def room(self) -> i64:
        """The goods that a worker could take. Those from a ship need none: they wait aboard."""
        if not self.box.storage_binds:
            return NO_LIMIT
        return max(self.storage(self.seat) - self.all_goods(self.seat), i64(0))

    def bundle_price(self, spot: Spot) -> i64:
        if spot.location == w.ST_PETERS or spot.location == w.ST_ANNES:
            return max(spot.price - self.power(self.seat, spot.location), i64(0))
        return spot.price

    def share_cost(self) -> i64:
        return max(self.share_price - self.power(self.seat, w.ST_HELENS), i64(0))

    def recruit_cost(self) -> i64:
        return self.total(self.seat, w.WORKERS) * self.box.recruit_goods

    def can_hang(self, level: i64, location: i64) -> bool:
        return location == w.WHITECHAPEL or self.bell_levels[location] < level
