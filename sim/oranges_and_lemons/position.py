"""What lies on the table in a game of Oranges and Lemons, and who can see it."""

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from evenhand.engine import Game, Log, Pile, State, Stream, zeros

from . import words as w
from .components import Components, Spot

NONE: Final = -1
USED: Final = -2  # A spot that a redirected worker has resolved.
ON_BLUE: Final = -2  # In place of a white space's number.

# What the player is deciding.
PLACING: Final = 0
REDIRECTING: Final = 1
ACTING: Final = 2
MOVING_BELL: Final = 3
RETURNING_SHIP: Final = 4
PAYING_CUBES: Final = 5
KEEPING_VOTE: Final = 6
STORING: Final = 7
# No decision is open, so the next worker is called.
RESOLVING: Final = 8

# The second detail of a `shares` action. The first is how many.
BUYING: Final = 0
SELLING: Final = 1


@final
class Player:
    """What a player has beyond the ledgers. Loans, bells and transport are the level reached."""

    def __init__(self) -> None:
        self.loans: i64 = 0
        self.bells: i64 = 0
        self.transport: i64 = 0
        self.warehouses: i64 = 0
        self.had_aldgate_bell = False
        self.transactions: i64 = 0
        self.ships = Pile()
        self.vote_tiles = Pile()
        # This turn only.
        self.types_sold: i64 = 0  # A bit for each good that has moved the transaction marker.
        self.redirects: i64 = 0
        self.last_spot: i64 = NONE  # Where the last worker was placed,
        self.last_space: i64 = NONE  # and the space of the track that it returned to.

    def copy_from(self, source: "Player") -> None:
        self.loans, self.bells, self.transport = source.loans, source.bells, source.transport
        self.warehouses, self.had_aldgate_bell = source.warehouses, source.had_aldgate_bell
        self.transactions, self.types_sold = source.transactions, source.types_sold
        self.ships.items = source.ships.items[:]
        self.vote_tiles.items = source.vote_tiles.items[:]
        self.redirects = source.redirects
        self.last_spot, self.last_space = source.last_spot, source.last_space


class Position(State):
    def __init__(self, game: Game, box: Components, log: Log | None, bag_stream: Stream) -> None:
        super().__init__(game, log)
        self.game = game
        self.box = box
        self.holdings = vec[Player]([Player() for _ in range(game.players)])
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
        self.bag = Pile()  # Kept sorted: chance lies in `bag_stream`.
        self.bag_stream = bag_stream
        self.docks = Pile()
        self.ships_aside = Pile()
        self.cargo_stack = Pile()
        self.above_change_ships: i64 = NONE
        self.display = Pile()  # The oldest cargo is first.
        self.cargoes_gone = Pile()
        self.vote_stack = Pile()
        self.returned_by = Pile()  # Who put each tile beneath the stack, from the bottom up.
        self.drawn_votes = Pile()

        self.phase: i64 = PLACING
        self.location: i64 = 0  # The location being resolved,
        self.next_spot: i64 = 0  # the first spot whose worker has not been called,
        self.spot: i64 = NONE  # and the spot whose action is being taken.
        self.moving_bell: i64 = 0  # The level of a displaced bell.
        self.traded: i64 = 0  # Goods that this worker has moved at Shoreditch,
        self.bought: i64 = 0  # and a bit for each type bought
        self.sold: i64 = 0  # or sold.
        # A payment being made cube by cube: how many are due, and the cargo, or NONE for a recruit.
        self.cubes_owed: i64 = 0
        self.cargo: i64 = NONE
        self.colours_owed: vec[i64] = zeros(w.GOOD_COUNT)

    def copy_position(self, source: "Position") -> None:
        self.copy_progress(source)
        for seat in range(self.players):
            self.holdings[seat].copy_from(source.holdings[seat])
        self.player = self.holdings[self.seat]
        self.track.items, self.placed = source.track.items[:], source.placed
        self.blue, self.whites.items = source.blue, source.whites.items[:]
        self.passed.items = source.passed.items[:]
        self.occupants = source.occupants[:]
        self.bell_owners, self.bell_levels = source.bell_owners[:], source.bell_levels[:]
        self.share_price, self.empty_steps = source.share_price, source.empty_steps[:]
        self.bag.items, self.docks.items = source.bag.items[:], source.docks.items[:]
        self.ships_aside.items = source.ships_aside.items[:]
        self.cargo_stack.items = source.cargo_stack.items[:]
        self.above_change_ships = source.above_change_ships
        self.display.items = source.display.items[:]
        self.cargoes_gone.items = source.cargoes_gone.items[:]
        self.vote_stack.items = source.vote_stack.items[:]
        self.returned_by.items = source.returned_by.items[:]
        self.drawn_votes.items = source.drawn_votes.items[:]
        self.phase, self.location = source.phase, source.location
        self.next_spot, self.spot = source.next_spot, source.spot
        self.moving_bell = source.moving_bell
        self.traded, self.bought, self.sold = source.traded, source.bought, source.sold
        self.cubes_owed, self.cargo = source.cubes_owed, source.cargo
        self.colours_owed = source.colours_owed[:]

    def redeal(self, seat: i64, stream: Stream) -> None:
        """A seat knows its own vote tiles, and those that it put beneath the stack."""
        self.bag_stream = stream.split()
        self.cargo_stack.forget_order(stream)
        hidden = [self.holdings[other].vote_tiles for other in range(self.players) if other != seat]
        if seat != self.seat:
            hidden.append(self.drawn_votes)
        unseen, stack = Pile(), self.vote_stack.items
        for pile in hidden:
            unseen.add_all(pile)
        for place in range(i64(len(stack))):
            if not self.knows_vote_tile(seat, place):
                unseen.add(stack[place])
        unseen.forget_order(stream)
        for pile in hidden:
            for place in range(pile.size()):
                pile.items[place] = unseen.draw()
        for place in range(i64(len(stack))):
            if not self.knows_vote_tile(seat, place):
                stack[place] = unseen.draw()

    def knows_vote_tile(self, seat: i64, place_in_stack: i64) -> bool:
        returned_by = self.returned_by.items
        return place_in_stack < len(returned_by) and returned_by[place_in_stack] == seat

    def turn_to(self, seat: i64, phase: i64) -> None:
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
        return self.box.storage + self.holdings[seat].warehouses * self.box.warehouse_size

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
