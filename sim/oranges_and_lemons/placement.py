"""How a bot rates the spots for its next worker.

Every worker is placed before any acts. So a spot is rated by running all the bot's workers through
the locations in order, with the gold and goods that each would have by then. A spot that supplies
gold or goods also gets credit for its sequels: the spots where workers yet to be placed could use
them. That finds a chain such as buying at 1, selling at 7 and upgrading at 10.
"""

from typing import Final, final

from mypy_extensions import i64

from evenhand.engine import NONE, SCORE, zero_floats, zeros

from . import words as w
from .components import Spot
from .forecast import Forecast
from .position import Position

RISK_PER_RIVAL: Final = 0.05  # That a rival's worker takes the spot that a chain needs next.
LONGEST_CHAIN: Final = 3
BLUE_ADVANTAGE: Final = 1.2


def takes_goods(spot: Spot) -> bool:
    return spot.offer == w.SALE or spot.offer == w.CARGO_TILE or spot.offer == w.NEW_WORKER


def good_from(spot: Spot) -> i64:
    if spot.offer == w.REWARD and spot.what >= w.LEMONS:
        return spot.what - w.LEMONS
    return spot.what if spot.offer == w.BUNDLE else i64(NONE)


def feeds(spot: Spot, sequel: Spot) -> bool:
    """Whether the one spot yields what the other, which acts later, takes."""
    if good_from(spot) != NONE:
        return sequel.what == good_from(spot) if sequel.offer == w.SALE else takes_goods(sequel)
    if spot.offer == w.SALE or (spot.offer == w.REWARD and spot.what != SCORE):
        return not takes_goods(sequel)
    return spot.offer == w.MARKET


@final
class Placement:
    def __init__(self, forecast: Forecast, weights: dict[str, float]) -> None:
        self.forecast: Final = forecast
        self.value: Final = forecast.errands.value
        self.box: Final = forecast.box
        self.chain: Final = weights["chain"]
        self.race: Final = weights["race"]
        self.alternative: Final = weights["alternative"]
        count = self.box.spot_count
        self.feeding: Final = zeros(count * count)  # A row of flags for each spot.
        for number, spot in enumerate(self.box.spots):
            for other in range(number + 1, count):
                self.feeding[number * count + other] = int(feeds(spot, self.box.spots[other]))

        # What the last survey found.
        self.baseline = 0.0
        self.declines: i64 = 0
        self.best_gain = 0.0
        self.goods_in_prospect: i64 = 0  # A bit for each type.
        self.trust = 0.0  # In a later worker's getting the spot that it wants.
        self.trust_in_recruiting = 0.0  # The same for St Paul's, which everyone is after.
        self.links: i64 = 0  # The later workers that a chain may use.
        self.gains: Final = zero_floats(count)
        self.fails: Final = zeros(count)
        self.sequels: Final = zeros(count)
        self.sequel_count: i64 = 0

    def survey(self, at: Position) -> None:
        """Work out each open spot's gain alone, and list those that another spot could feed."""
        forecast, gold = self.forecast, at.gold()
        self.baseline, self.best_gain = forecast.outcome_now(), 0.0
        self.declines = declines = forecast.declines
        self.count_later_workers(at)
        self.list_goods_in_prospect()
        self.sequel_count = 0
        for number in range(self.box.spot_count):
            if at.occupants[number] != NONE:
                continue
            spot = self.box.spots[number]
            if spot.cost > gold:
                continue
            gain, fails = -forecast.idle - float(spot.cost) * self.value.useful_gold, True
            if self.might_act(spot):
                forecast.add_stop(number)
                gain, fails = forecast.outcome_now() - self.baseline, forecast.declines > declines
                forecast.drop_stop(number)
            self.gains[number], self.fails[number] = gain, 1 if fails else 0
            self.best_gain = max(self.best_gain, gain)
            if self.links and self.is_sequel(spot, fails):
                self.add_sequel(spot, number)

    def count_later_workers(self, at: Position) -> None:
        self.links = 0
        for place in range(at.placed + 1, at.track.size() if self.chain > 0.0 else i64(0)):
            if at.track.items[place] == at.seat and self.links < LONGEST_CHAIN - 1:
                if not self.links:
                    rivals = float(place - at.placed - 1)
                    self.trust = self.chain / (1.0 + RISK_PER_RIVAL * rivals)
                    self.trust_in_recruiting = self.trust / (1.0 + self.race * rivals)
                self.links += 1

    def list_goods_in_prospect(self) -> None:
        forecast = self.forecast
        self.goods_in_prospect = 0
        for good in range(i64(w.GOOD_COUNT)):
            if forecast.now.goods(good):
                self.goods_in_prospect |= 1 << good
        for stop in range(forecast.stops_before(self.box.location_ends[w.WHITECHAPEL])):
            good = good_from(self.box.spots[forecast.route[stop]])
            if good != NONE:
                self.goods_in_prospect |= 1 << good

    def might_act(self, spot: Spot) -> bool:
        """False if it takes no forecast to see that the worker would decline."""
        if spot.offer == w.SALE:
            return (self.goods_in_prospect >> spot.what) & 1 == 1
        held = self.level_held(spot)
        if held == NONE or spot.follows(held):
            return True
        ends, forecast = self.box.location_ends, self.forecast
        return forecast.stops_before(ends[spot.location]) > forecast.stops_before(
            ends[spot.location - 1]
        )

    def level_held(self, spot: Spot) -> i64:
        if spot.offer == w.LOAN:
            return self.forecast.now.loans
        if spot.offer == w.NEW_BELL:
            return self.forecast.now.bells
        return self.forecast.now.transport if spot.offer == w.TRANSPORT else i64(NONE)

    def is_sequel(self, spot: Spot, fails: bool) -> bool:
        """Whether the spot takes goods, or wants more gold than the bot would have."""
        if self.level_held(spot) != NONE:
            return fails and spot.follows(self.level_held(spot))
        if spot.offer == w.NEW_WORKER:
            return fails and self.forecast.now.workers < self.value.most_workers
        return takes_goods(spot) or (fails and spot.offer == w.BUNDLE)

    def add_sequel(self, spot: Spot, number: i64) -> None:
        """Of like spots only one is tried: the largest bundle, or else the first to act."""
        if self.sequel_count:
            last = self.box.spots[self.sequels[self.sequel_count - 1]]
            if last.location == spot.location and (spot.offer != w.SALE or last.what == spot.what):
                if spot.offer == w.BUNDLE and spot.amount > last.amount:
                    self.sequels[self.sequel_count - 1] = number
                return
        self.sequels[self.sequel_count] = number
        self.sequel_count += 1

    def rate(self, number: i64) -> float:
        gain, forecast = self.gains[number], self.forecast
        if self.fails[number]:
            # This worker or another would decline, and could have been of use elsewhere.
            gain -= self.value.action
            if self.links and self.box.spots[number].offer == w.NEW_WORKER:
                return max(gain, self.claim_before_supply(number))
            return gain
        if self.links and self.sequel_count and not self.is_outdone(number):
            forecast.add_stop(number)
            gain += self.best_sequel(number, self.baseline + gain, self.links)
            forecast.drop_stop(number)
        return gain + self.place_on_track(number)

    def is_outdone(self, number: i64) -> bool:
        """Whether an open bundle beside this one is no smaller and gains more."""
        spot, at = self.box.spots[number], self.value.at
        if spot.offer != w.BUNDLE:
            return False
        for other in range(number + 1, self.box.location_ends[spot.location]):
            if at.occupants[other] == NONE and self.box.spot_costs[other] <= at.gold():
                rival = self.box.spots[other]
                larger = rival.what == spot.what and rival.amount >= spot.amount
                if larger and not self.fails[other] and self.gains[other] > self.gains[number]:
                    return True
        return False

    def best_sequel(self, number: i64, worth: float, links: i64) -> float:
        """How much better later workers can do because of the one on this spot."""
        forecast, best, row = self.forecast, 0.0, number * self.box.spot_count
        for index in range(self.sequel_count):
            other = self.sequels[index]
            if self.feeding[row + other] and self.box.spot_costs[other] <= forecast.now.gold:
                forecast.add_stop(other)
                worth_with = forecast.outcome_now()
                gain = worth_with - worth
                if links > 1 and self.box.spots[other].offer == w.SALE:
                    gain += self.best_sequel(other, worth_with, links - 1)
                forecast.drop_stop(other)
                gain -= max(self.gains[other], self.alternative * self.best_gain)
                contested = self.box.spots[other].offer == w.NEW_WORKER
                best = max(best, gain * (self.trust_in_recruiting if contested else self.trust))
        return best

    def claim_before_supply(self, number: i64) -> float:
        """Take a contested spot now and find its goods later. A rival may get the best source."""
        forecast, at, count = self.forecast, self.value.at, self.box.spot_count
        best = second_best = self.gains[number]
        if forecast.now.workers < self.value.most_workers and self.value.left:
            forecast.add_stop(number)
            for source in range(number):
                is_open = at.occupants[source] == NONE
                affordable = self.box.spot_costs[source] <= forecast.now.gold
                if is_open and affordable and self.feeding[source * count + number]:
                    forecast.add_stop(source)
                    gain = forecast.outcome_now() - self.baseline + self.place_on_track(source)
                    forecast.drop_stop(source)
                    if forecast.declines <= self.declines:
                        best, second_best = max(best, gain), max(second_best, min(best, gain))
            forecast.drop_stop(number)
        return self.trust * (second_best - self.alternative * self.best_gain)

    def place_on_track(self, number: i64) -> float:
        """A worker that acts early is placed early next turn. The first matters most."""
        if not self.value.left:
            return 0.0
        spot, order = self.box.spots[number], self.value.order
        if spot.offer == w.BLUE_SPOT:
            return order * BLUE_ADVANTAGE
        earliness = 1.0 - float(number) / float(self.box.spot_count)
        return order * earliness / (1.0 + 0.25 * float(self.forecast.stops_before(number)))
