"""The spots and tiles, and the values of the switches, in the form that play needs."""

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from evenhand.engine import (
    ABSENT,
    SCORE,
    WHEN,
    Dispatch,
    Effect,
    Pieces,
    Row,
    Ruleset,
    Setup,
    pile_of,
    zeros,
)

from . import tables
from . import words as w

ANY_LEVEL: Final = 0
ANY_NUMBER: Final = 10_000


@final
class Spot:
    """`what` is the good bought or sold, or the ledger of a reward."""

    def __init__(self, row: Row, ruleset: Ruleset) -> None:
        offer = row.effects("offer")[0]
        level = offer.what + 1 if offer.verb == w.TRANSPORT else offer.amount
        self.location: Final[i64] = row.choice("location")
        self.item: Final = ruleset.item(row.text("location"))
        self.position: Final[i64] = row.number("position")
        self.cost: Final[i64] = row.number("placement_cost")
        self.text: Final = offer.text
        # A reward that is more than a bare phrase.
        self.effects: Final = None if offer.is_plain else [offer]
        self.offer: Final[i64] = offer.verb if offer.is_plain else w.REWARD
        self.what: Final[i64] = offer.what if offer.is_plain else SCORE
        self.amount: Final[i64] = offer.amount if offer.is_plain else 0
        self.price: Final[i64] = offer.amount if offer.verb == w.SALE else offer.other_amount
        self.level: Final[i64] = ANY_LEVEL if level == ABSENT else level

    def follows(self, level_held: i64) -> bool:
        """Whether it offers the next loan, bell or transport to a player who holds that level."""
        return level_held < w.TOP_LEVEL and (
            self.level == ANY_LEVEL or self.level == level_held + 1
        )


def order_of_acting(spot: Spot) -> list[int]:
    if spot.offer == w.SALE:
        return [spot.location, spot.what, -spot.price, spot.position]
    return [spot.location, spot.cost if spot.offer == w.SHIP else 0, spot.position]


@final
class Ship:
    """`once` and `each_turn` hold the gold, and then each good. Its other text is in lists."""

    def __init__(self, row: Row, ruleset: Ruleset) -> None:
        self.name: Final = row.text("name")
        self.item: Final = ruleset.item(row.text("name"))
        self.ship_class: Final[i64] = row.choice("class")
        self.price_move: Final[i64] = row.number("price_move")
        self.once: Final = zeros(1 + w.GOOD_COUNT)
        self.each_turn: Final = zeros(1 + w.GOOD_COUNT)
        self.triggers: Final = [effect for effect in row.effects("reward") if effect.verb == WHEN]
        self.text: Final = [list[Effect](), list[Effect]()]  # By ONCE and EACH_TURN.
        for effect in row.effects("reward"):
            if effect.when is None:
                continue
            if effect.is_plain and effect.what != SCORE:
                paid(effect.when.verb, self)[effect.what - w.GOLD] += freight(effect.verb, effect)
            else:
                self.text[effect.when.verb].append(effect)
        self.has_text: Final[bool] = bool(self.triggers or self.text[0] or self.text[1])


paid = Dispatch[i64, [Ship], vec[i64]](
    {w.ONCE: lambda ship: ship.once, w.EACH_TURN: lambda ship: ship.each_turn}, phrases=w.TIMES
)
freight = Dispatch[i64, [Effect], i64](
    {w.GAIN_FREIGHT: lambda effect: effect.amount}, phrases=w.SHIP_REWARDS
)


@final
class Cargo:
    def __init__(self, row: Row, ruleset: Ruleset) -> None:
        self.name: Final = row.text("name")
        self.item: Final = ruleset.item(row.text("name"))
        self.goods: Final = vec[i64]([row.number(good) for good in w.GOODS])
        self.grey: Final[i64] = row.number("grey")
        self.size: Final[i64] = sum([row.number(good) for good in w.GOODS]) + row.number("grey")
        self.points: Final[i64] = row.number("points")
        self.gold: Final[i64] = row.number("gold")


@final
class VoteTile:
    def __init__(self, row: Row, ruleset: Ruleset) -> None:
        self.name: Final = row.text("name")
        self.item: Final = ruleset.item(row.text("name"))
        self.votes: Final[i64] = row.number("votes")


@final
class Ladder:
    """One good's prices at Shoreditch, cheapest first. Goods lie on the dearest steps."""

    def __init__(self, rows: list[Row]) -> None:
        self.prices: Final = vec[i64]([row.number("price") for row in rows])
        self.steps: Final[i64] = len(rows)
        self.empty_at_start: Final[i64] = len([row for row in rows if not row.flag("stocked")])


def _by_level(setup: Setup, name: str) -> vec[i64]:
    return vec[i64]([setup.number(f"{name}_{level + 1}") for level in range(w.TOP_LEVEL)])


def _items(ruleset: Ruleset, names: list[str]) -> vec[i64]:
    return vec[i64]([ruleset.item(name) for name in names])


@final
class Components:
    """All that is in the box, and every number in the rules. Lists by level start at level I."""

    def __init__(self, setup: Setup, ruleset: Ruleset) -> None:
        self.location_items: Final = _items(ruleset, list(w.LOCATIONS))
        self.good_items: Final = _items(ruleset, list(w.GOODS))
        self.loan_items: Final = _items(ruleset, [f"level {level} loan" for level in w.LEVELS])
        self.bell_items: Final = _items(ruleset, [f"level {level} bell" for level in w.LEVELS])
        self.transport_items: Final = _items(ruleset, list(w.TRANSPORTS))

        spots = sorted(
            [Spot(row, ruleset) for row in tables.open_spots(setup)], key=order_of_acting
        )
        self.spots: Final = vec[Spot](spots)
        self.spot_count: Final[i64] = len(spots)
        self.spot_costs: Final = vec[i64]([spot.cost for spot in spots])
        self.spot_items: Final = vec[i64]([spot.item for spot in spots])
        # The number of the first spot beyond each location.
        self.location_ends: Final = zeros(w.LOCATION_COUNT)
        for location in range(w.LOCATION_COUNT):
            self.location_ends[location] = len([s for s in spots if s.location <= location])
        self.ladders: Final = [Ladder(tables.ladder(setup, good)) for good in range(w.GOOD_COUNT)]
        self.ships: Final = [Ship(row, ruleset) for row in setup.rows("ships")]
        self.has_text: Final[bool] = any([ship.has_text for ship in self.ships])
        self.cargoes: Final = [Cargo(row, ruleset) for row in setup.rows("cargoes")]
        self.vote_tiles: Final = [VoteTile(row, ruleset) for row in setup.rows("vote_tiles")]
        self.ship_pieces: Final = Pieces("ship", [ship.name for ship in self.ships])
        self.cargo_pieces: Final = Pieces("cargo", [cargo.name for cargo in self.cargoes])
        self.vote_pieces: Final = Pieces("vote tile", [tile.name for tile in self.vote_tiles])
        self.all_ships: Final = pile_of([row.copies for row in setup.rows("ships")])
        self.all_cargoes: Final = pile_of([row.copies for row in setup.rows("cargoes")])
        self.all_vote_tiles: Final = pile_of([row.copies for row in setup.rows("vote_tiles")])

        self.rounds: Final[i64] = setup.number("rounds")
        starting, waiting = setup.by_seat("starting_workers"), setup.by_seat("waiting_workers")
        self.starting_gold: Final = vec[i64](setup.by_seat("starting_gold"))
        self.starting_workers: Final = vec[i64](starting)
        self.most_workers: Final = vec[i64]([n + waiting[seat] for seat, n in enumerate(starting)])
        self.snake_order: Final = setup.word("opening_order") == "snake"
        carts = [name.replace(" ", "_") for name in w.TRANSPORTS]
        capacities = [setup.number(f"{name}_capacity") for name in ("hand", carts[0], carts[1])]
        capacities.append(ANY_NUMBER)
        self.capacities: Final = vec[i64](capacities)
        self.transport_prices: Final = vec[i64]([setup.number(f"{name}_price") for name in carts])
        self.storage: Final = vec[i64](setup.by_seat("storage"))
        self.storage_binds: Final = setup.flag("storage_binds")
        self.warehouse_size: Final[i64] = setup.number("warehouse_size")
        self.ship_points: Final[i64] = setup.number("ship_points")
        self.loan_prices: Final = _by_level(setup, "loan_price")
        self.loan_interest: Final = _by_level(setup, "loan_interest")
        self.loan_points: Final = _by_level(setup, "loan_points")
        self.bell_prices: Final = _by_level(setup, "bell_price")
        self.bell_points: Final = _by_level(setup, "bell_points")
        self.every_seller_advances: Final = setup.word("transaction_marker") == "every_seller"
        self.transaction_points: Final[i64] = setup.number("transaction_points")
        self.starting_share_price: Final[i64] = setup.number("starting_share_price")
        self.lowest_share_price: Final[i64] = setup.number("lowest_share_price")
        self.highest_share_price: Final[i64] = setup.number("highest_share_price")
        self.shares_per_purchase: Final[i64] = setup.number("shares_per_purchase")
        self.ships_drawn: Final[i64] = setup.number("ships_drawn")
        self.cargo_display: Final[i64] = setup.number("cargo_display")
        self.cargo_turnover: Final[i64] = setup.number("cargo_turnover")
        self.change_ships_depth: Final[i64] = setup.number("change_ships_depth")
        self.recruit_goods: Final[i64] = setup.number("recruit_goods")
        self.election_points: Final = vec[i64](setup.numbers("election_points"))
        self.gold_per_point: Final[i64] = setup.number("gold_per_point")

        # The number in each bell's power, from the switch named after its location.
        self.orange_for_last_placed: Final = setup.word("st_johns_bell") == "last_placed"
        self.bell_powers: Final = zeros(w.LOCATION_COUNT)
        for location, name in enumerate(w.LOCATIONS):
            switch = name.lower().replace("'", "").replace(" ", "_") + "_bell"
            self.bell_powers[location] = 1 if location == w.ST_JOHNS else setup.number(switch)

    def moved_share_price(self, price: i64, move: i64) -> i64:
        return max(self.lowest_share_price, min(price + move, self.highest_share_price))

    def election_prize(self, place: i64) -> i64:
        """The points for a place in the election, where 0 is first."""
        return self.election_points[place] if place < len(self.election_points) else 0


def unpack(setup: Setup, ruleset: Ruleset) -> Components:
    tables.check_playable(setup)
    return Components(setup, ruleset)
