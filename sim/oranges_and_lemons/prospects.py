"""What a bot can work out from the box alone, before play."""

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from evenhand.engine import zero_floats

from . import words as w
from .components import Components


def _mean(values: list[int]) -> float:
    return sum(values) / len(values) if values else 0.0


def _still_to_pay(prices: vec[i64]) -> vec[i64]:
    """For each level held, from none to all, the price of the levels above it."""
    listed = [int(price) for price in prices]
    return vec[i64]([sum(listed[held:]) for held in range(w.TOP_LEVEL + 1)])


def _drift(box: Components, class_left_out: i64) -> float:
    ships = [box.ships[number] for number in box.all_ships.items]
    moves = [int(ship.price_move) for ship in ships if ship.ship_class != class_left_out]
    return _mean(moves) * float(box.ships_drawn)


@final
class Prospects:
    def __init__(self, box: Components) -> None:
        self.loans_to_pay: Final = _still_to_pay(box.loan_prices)
        self.bells_to_pay: Final = _still_to_pay(box.bell_prices)
        self.gold_at_end: Final = 1.0 / float(box.gold_per_point) if box.gold_per_point else 0.01
        # The gold that it takes to keep trading.
        bundles = [int(spot.price) for spot in box.spots if spot.offer == w.BUNDLE]
        self.working_capital: Final[i64] = max(bundles) if bundles else 0

        self.sale_prices: Final = zero_floats(w.GOOD_COUNT)
        for spot in box.spots:
            if spot.offer == w.SALE:
                self.sale_prices[spot.what] = max(self.sale_prices[spot.what], float(spot.price))

        # A cargo's reward is shared among its goods, with more for the dearer ones.
        cargoes = [box.cargoes[number] for number in box.all_cargoes.items]
        points = _mean([int(cargo.points) for cargo in cargoes])
        points += self.gold_at_end * _mean([int(cargo.gold) for cargo in cargoes])
        per_cube = points / _mean([int(cargo.size) for cargo in cargoes])
        usual_price = 1.0 + _mean([int(price) for price in self.sale_prices])
        self.cargo_points: Final = vec[float](
            [per_cube * (0.5 + 0.5 * (1.0 + price) / usual_price) for price in self.sale_prices]
        )

        # How far the share price moves in a turn, before and after the ships are changed.
        self.early_drift: Final = _drift(box, w.CLASS_II)
        self.late_drift: Final = _drift(box, w.CLASS_I)

        votes = sorted([int(box.vote_tiles[number].votes) for number in box.all_vote_tiles.items])
        self.votes_per_tile: Final = _mean(votes)
        self.votes_with_bell: Final = _mean_of_best(votes, 1 + box.bell_powers[w.BOW])


def _mean_of_best(ascending: list[int], draws: i64) -> float:
    """The best of some draws, each taken as if from the whole stack."""
    mean = chance_below = 0.0
    for place, value in enumerate(ascending):
        chance_up_to = 1.0
        for _ in range(draws):
            chance_up_to *= (place + 1) / len(ascending)
        mean += value * (chance_up_to - chance_below)
        chance_below = chance_up_to
    return mean
