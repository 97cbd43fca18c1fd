"""The `standard` bot of Oranges and Lemons. It rates each action by how the turn would end.

Every worker is placed before any acts. So a spot is rated by running all the bot's workers through
the locations in order, with the gold and goods that each would have by then. A spot that supplies
gold or goods also gets credit for the best use that the bot's next worker could make of them.
"""

from typing import Final, final

from mypy_extensions import i64

from evenhand.sim.bots.heuristic import HeuristicBot
from evenhand.sim.core.actions import first_of, kind_of, second_of
from evenhand.sim.core.game import Game, State
from evenhand.sim.core.log import SCORE
from evenhand.sim.core.pile import zero_floats, zeros
from evenhand.sim.games.oranges_and_lemons import position as p
from evenhand.sim.games.oranges_and_lemons import words as w
from evenhand.sim.games.oranges_and_lemons.appraisal import Appraisal
from evenhand.sim.games.oranges_and_lemons.components import Spot
from evenhand.sim.games.oranges_and_lemons.errands import Errands
from evenhand.sim.games.oranges_and_lemons.forecast import Forecast
from evenhand.sim.games.oranges_and_lemons.plan import Plan
from evenhand.sim.games.oranges_and_lemons.position import Position
from evenhand.sim.games.oranges_and_lemons.rules import OrangesAndLemons

RISK_PER_RIVAL: Final = 0.05  # That a rival's worker takes the spot that a chain needs next.
HARM_TO_RIVALS: Final = 0.5  # A rival's loss, as a share of a gain, split among the rivals.
KIND_OF_OFFER: Final = {
    w.BUNDLE: w.BUY, w.SALE: w.SELL, w.LOAN: w.LEND, w.NEW_BELL: w.BELL, w.TRANSPORT: w.UPGRADE,
    w.SHARE_DEAL: w.SHARES, w.SHIP: w.INVEST, w.CARGO_TILE: w.CARGO, w.NEW_WORKER: w.RECRUIT,
    w.VOTE_TILE: w.VOTE,
}  # fmt: skip


def make_bot(game: Game, weights: dict[str, float], noise: float) -> HeuristicBot:
    assert isinstance(game, OrangesAndLemons)
    return OrangesAndLemonsBot(game.start(0), weights, noise)


@final
class OrangesAndLemonsBot(HeuristicBot):
    def __init__(self, at: Position, weights: dict[str, float], noise: float) -> None:
        super().__init__(noise)
        self.at = at
        self.box: Final = at.box
        self.value: Final = Appraisal(at, weights)
        self.errands: Final = Errands(self.value, weights)
        self.forecast: Final = Forecast(self.errands, weights)
        self.chain: Final = weights["chain"]
        # Nothing is dealt to the players, so without some whim most games would open alike.
        self.placing_noise: Final = max(noise, weights["whim"])
        self.acting_noise: Final = noise
        self.bans_heeded: i64 = 0

        # What the last survey found, for placing a worker.
        self.baseline = 0.0
        self.trust = 0.0  # In the next worker's getting the spot that it wants.
        self.gains: Final = zero_floats(at.box.spot_count)
        self.fails: Final = zeros(at.box.spot_count)
        self.sequels: Final = zeros(at.box.spot_count)
        self.sequel_count: i64 = 0

    def survey(self, state: State) -> None:
        assert isinstance(state, Position)
        self.at = state
        if self.banned != self.bans_heeded:
            self.heed_bans()
        self.value.survey(state)
        self.forecast.survey(state)
        self.noise = self.placing_noise if state.phase == p.PLACING else self.acting_noise
        if state.phase == p.PLACING:
            self.survey_spots(state)

    def heed_bans(self) -> None:
        self.bans_heeded = self.banned
        self.value.lends, self.value.rings = self.allows(w.LEND), self.allows(w.BELL)
        self.value.ships_cargo = self.allows(w.CARGO)
        self.errands.buys, self.errands.sells = self.allows(w.BUY), self.allows(w.SELL)
        self.forecast.banned_offers = 0
        for offer, kind in KIND_OF_OFFER.items():
            if not self.allows(kind):
                self.forecast.banned_offers |= 1 << offer

    def rate(self, action: i64) -> float:
        kind, first, phase = kind_of(action), first_of(action), self.at.phase
        if phase == p.PLACING:
            return 0.0 if kind == w.PASS else self.rate_placement(first)
        if phase == p.RETURNING_SHIP:
            return self.rate_sending_back(first)
        if phase == p.KEEPING_VOTE:
            return float(self.box.vote_tiles[self.at.drawn_votes.items[first]].votes)
        plan = self.forecast.draft()
        if phase == p.ACTING:
            self.act(plan, self.box.spots[self.at.spot], kind, first, second_of(action))
        elif phase == p.REDIRECTING:
            self.redirect(plan, self.at.spot if kind == w.DONE else first)
        elif phase == p.MOVING_BELL:
            self.hang_bell(plan, first)
        elif phase == p.PAYING_CUBES:
            plan.remove(first, 1)
        else:
            self.errands.shed(plan, first)
        return self.forecast.outcome(plan)

    # Placing a worker

    def survey_spots(self, at: Position) -> None:
        """Work out each open spot's gain alone, and list those that another spot could feed."""
        forecast, gold = self.forecast, at.gold()
        self.baseline = forecast.outcome(forecast.draft())
        declines = forecast.declines
        self.trust, self.sequel_count = self.trust_in_next_worker(at), 0
        last_kind: i64 = p.NONE
        for number in range(self.box.spot_count):
            spot = self.box.spots[number]
            if at.occupants[number] != p.NONE or spot.cost > gold:
                continue
            self.gains[number] = forecast.outcome_with(number) - self.baseline
            self.fails[number] = 1 if forecast.declines > declines else 0
            if self.trust > 0.0 and self.is_sequel(spot, self.fails[number] == 1):
                # Of like spots the first pays best, but of bundles the last is the largest.
                kind = spot.location * w.GOOD_COUNT + (spot.what if spot.offer == w.SALE else 0)
                if kind != last_kind:
                    self.sequel_count += 1
                if kind != last_kind or spot.offer == w.BUNDLE:
                    self.sequels[self.sequel_count - 1] = number
                last_kind = kind

    def trust_in_next_worker(self, at: Position) -> float:
        for place in range(at.placed + 1, at.track.size()):
            if at.track.items[place] == at.seat:
                return self.chain / (1.0 + RISK_PER_RIVAL * float(place - at.placed - 1))
        return 0.0

    def is_sequel(self, spot: Spot, fails: bool) -> bool:
        """Whether the spot takes goods, or wants more gold than the bot would have."""
        offer, now = spot.offer, self.forecast.now
        if offer == w.LOAN:
            return fails and spot.follows(now.loans)
        if offer == w.NEW_BELL:
            return fails and spot.follows(now.bells)
        if offer == w.TRANSPORT:
            return fails and spot.follows(now.transport)
        if offer == w.NEW_WORKER:
            return fails and now.workers < self.box.most_workers
        return takes_goods(spot) or (fails and offer == w.BUNDLE)

    def rate_placement(self, number: i64) -> float:
        spot, gain = self.box.spots[number], self.gains[number]
        if self.fails[number]:
            # This worker or another would decline, and could have been of use elsewhere.
            return gain - self.value.action
        if self.value.left:
            lateness = float(spot.location + 1) / float(w.LOCATION_COUNT)
            gain += self.value.order * (1.5 if spot.offer == w.BLUE_SPOT else 1.0 - lateness)
        return gain + self.trust * self.best_sequel(spot, number)

    def best_sequel(self, spot: Spot, number: i64) -> float:
        """How much better the next worker can do because of this one."""
        best, alone = 0.0, self.baseline + self.gains[number]
        for index in range(self.sequel_count):
            other = self.sequels[index]
            if other > number:
                sequel = self.box.spots[other]
                if feeds(spot, sequel) and spot.cost + sequel.cost <= self.forecast.now.gold:
                    gain = self.forecast.outcome_with(number, other) - alone
                    best = max(best, gain - max(self.gains[other], self.value.action))
        return best

    # Acting

    def act(self, plan: Plan, spot: Spot, kind: i64, first: i64, second: i64) -> None:
        at, errands = self.at, self.errands
        if kind == w.DONE:
            return
        if spot.offer == w.MARKET:
            plan.trades = at.capacity() - at.traded
            if kind == w.BUY:
                plan.buy_at_market(first, self.box.ladders[first].prices[at.empty_steps[first]])
            else:
                errands.shed(plan, first)
        elif kind == w.SELL:
            errands.sell(plan, spot, min(second, plan.goods(first)))
        elif kind == w.BELL:
            plan.gold -= self.box.bell_prices[plan.bells]
            plan.points += float(self.box.bell_points[plan.bells]) + self.value.bell_bonus
            plan.bells += 1
            self.hang_bell(plan, first)
        elif kind == w.SHARES:
            errands.add_shares(plan, first if second == p.BUYING else -first)
        elif kind == w.INVEST:
            ship = self.box.ships[at.docks.items[first]]
            plan.points += self.value.ship_income(ship)
            plan.gold += ship.once[0]
            for good in range(i64(w.GOOD_COUNT)):
                plan.add(good, ship.once[1 + good])
        elif kind == w.CARGO:
            errands.take_cargo(plan, self.box.cargoes[at.display.items[first]], first)
        else:
            errands.carry_out(plan, spot, at.spot)

    def hang_bell(self, plan: Plan, location: i64) -> None:
        if location == w.WHITECHAPEL:
            plan.gold += self.box.bell_powers[location]
            return
        worth = self.value.belfry(location)
        if self.at.bell_owners[location] != p.NONE:
            worth *= 1.0 + HARM_TO_RIVALS / float(self.at.players - 1)
        plan.points += worth
        plan.powers |= 1 << location
        if location == w.ALDGATE and not self.at.player.had_aldgate_bell:
            plan.storage += self.box.bell_powers[location] * self.box.warehouse_size

    def redirect(self, plan: Plan, number: i64) -> None:
        """The bell is kept for a later worker unless it gains a fair amount now."""
        if number != self.at.spot:
            plan.gold -= self.box.spots[number].cost
            plan.points -= self.value.action * (0.5 if self.forecast.stops else 0.01)
        self.forecast.visit(plan, number)

    def rate_sending_back(self, place: i64) -> float:
        """An investor sends back the worst ship, and anyone else the best."""
        at, ends = self.at, self.box.location_ends
        worth = self.value.ship(self.box.ships[at.docks.items[place]])
        for number in range(ends[w.ST_HELENS], ends[w.OLD_BAILEY]):
            if at.occupants[number] == at.seat:
                return -worth
        return worth


def takes_goods(spot: Spot) -> bool:
    return spot.offer == w.SALE or spot.offer == w.CARGO_TILE or spot.offer == w.NEW_WORKER


def feeds(spot: Spot, sequel: Spot) -> bool:
    """Whether the one spot yields what the other takes."""
    if spot.offer == w.SALE or (spot.offer == w.REWARD and spot.what == w.GOLD):
        return not takes_goods(sequel)
    if spot.offer == w.BUNDLE or (spot.offer == w.REWARD and spot.what != SCORE):
        good = spot.what if spot.offer == w.BUNDLE else spot.what - w.LEMONS
        return sequel.what == good if sequel.offer == w.SALE else takes_goods(sequel)
    return spot.offer == w.MARKET
