"""Runs a bot's own workers through the rest of the turn, in the order in which they will act."""

from typing import Final, final

from mypy_extensions import i64

from evenhand.engine import zeros

from . import words as w
from .errands import Errands
from .plan import Plan
from .position import Position

MOST_KEPT_BACK: Final = 3


@final
class Forecast:
    def __init__(self, errands: Errands, weights: dict[str, float]) -> None:
        self.errands: Final = errands
        self.box: Final = errands.box
        self.idle: Final = weights["idle"]
        self.first_sale: Final = self.box.location_ends[w.WHITECHAPEL]
        self.past_sales: Final = self.box.location_ends[w.ST_KATHERINES]
        self.first_cargo: Final = self.box.location_ends[w.SHOREDITCH]
        self.past_recruits: Final = self.box.location_ends[w.ST_PAULS]
        self.banned_offers: i64 = 0
        self.now: Final = Plan()
        most_workers = max(list(self.box.most_workers))
        self.route: Final = zeros(most_workers)  # The spots of the workers yet to act.
        self.stops: i64 = 0
        self.drafts: Final = [Plan() for _ in range(most_workers + 1)]
        self.declines: i64 = 0  # In the forecast last made.

    def survey(self, at: Position) -> None:
        self.now.start_from(at)
        self.stops = 0
        for number in range(at.next_spot, self.box.spot_count):
            if at.occupants[number] == at.seat:
                self.route[self.stops] = number
                self.stops += 1

    def draft(self) -> Plan:
        """A copy of what the player has now, to change and then hand to `outcome`."""
        plan = self.drafts[0]
        plan.copy_from(self.now)
        return plan

    def outcome(self, plan: Plan) -> float:
        """What the player will be worth at turn end, once its workers have acted."""
        self.declines = 0
        return self.follow_route(plan, 0, 1)

    def outcome_now(self) -> float:
        return self.outcome(self.draft())

    def add_stop(self, number: i64) -> None:
        """Suppose that another worker is placed, and its spot paid for."""
        self.now.gold -= self.box.spot_costs[number]
        route, place = self.route, self.stops
        while place and route[place - 1] > number:
            route[place] = route[place - 1]
            place -= 1
        route[place] = number
        self.stops += 1

    def drop_stop(self, number: i64) -> None:
        self.now.gold += self.box.spot_costs[number]
        route = self.route
        self.stops -= 1
        for place in range(self.stops):
            if route[place] >= number:
                route[place] = route[place + 1]

    def stops_before(self, number: i64) -> i64:
        count: i64 = 0
        while count < self.stops and self.route[count] < number:
            count += 1
        return count

    def visit(self, plan: Plan, number: i64) -> None:
        spot = self.box.spots[number]
        if (self.banned_offers >> spot.offer) & 1 or not self.errands.carry_out(plan, spot, number):
            plan.points -= self.idle
            self.declines += 1

    def follow_route(self, plan: Plan, start: i64, depth: i64) -> float:
        for stop in range(start, self.stops):
            number = self.route[stop]
            if self.first_sale <= number < self.past_sales and self.goods_needed_later(plan):
                return self.best_sale(plan, stop, depth)
            self.visit(plan, number)
        return self.errands.end_turn(plan)

    def goods_needed_later(self, plan: Plan) -> bool:
        for stop in range(self.stops):
            if self.first_cargo <= self.route[stop] < self.past_recruits:
                return self.errands.sells and plan.all_goods > 1
        return False

    def best_sale(self, plan: Plan, stop: i64, depth: i64) -> float:
        """Sell all, or else as much as leaves enough goods for Stepney and St Paul's."""
        spot, trial = self.box.spots[self.route[stop]], self.drafts[depth]
        most = self.errands.most_to_sell(plan, spot)
        declines_before, best_declines, best = self.declines, self.declines, 0.0
        for kept in range(min(most, i64(MOST_KEPT_BACK)) + 1):
            trial.copy_from(plan)
            self.declines = declines_before
            if not self.errands.sell(trial, spot, most - kept):
                trial.points -= self.idle
                self.declines += 1
            worth = self.follow_route(trial, stop + 1, depth + 1)
            if not kept or worth > best:
                best, best_declines = worth, self.declines
            if self.declines == declines_before:
                break
        self.declines = best_declines
        return best
