"""The `standard` bot of Oranges and Lemons. It rates each action by how the turn would end."""

from typing import Final, final

from mypy_extensions import i64

from evenhand.engine import NONE, HeuristicBot, State, details, kind_of

from . import position as p
from . import words as w
from .appraisal import Appraisal
from .components import Spot
from .errands import Errands
from .forecast import Forecast
from .placement import Placement
from .plan import MOST_COUNTED, Plan
from .position import Phase, Position
from .standing import standing

DOUBT_ABOUT_OPENING: Final = 25.0
DOUBT_ABOUT_BELLS: Final = 6.0
HARM_TO_RIVALS: Final = 0.5  # A rival's loss, as a share of a gain, split among the rivals.
KIND_OF_OFFER: Final = {
    w.BUNDLE: w.BUY, w.SALE: w.SELL, w.LOAN: w.LEND, w.NEW_BELL: w.BELL, w.TRANSPORT: w.UPGRADE,
    w.SHARE_DEAL: w.SHARES, w.SHIP: w.INVEST, w.CARGO_TILE: w.CARGO, w.NEW_WORKER: w.RECRUIT,
    w.VOTE_TILE: w.VOTE,
}  # fmt: skip


def doubt(at: Position) -> float:
    """Nothing is dealt to the players, so without some whim most games would open alike.

    A bell's power is the roughest of the bot's guesses, and leaves the most room for taste.
    """
    if at.phase is Phase.MOVING_BELL or (
        at.phase is Phase.ACTING and at.box.spots[at.spot].offer == w.NEW_BELL
    ):
        return DOUBT_ABOUT_BELLS
    if at.phase is not Phase.PLACING:
        return 0.0
    return DOUBT_ABOUT_OPENING if at.round == 1 else 1.0


@final
class OrangesAndLemonsBot(HeuristicBot):
    def __init__(self, at: Position, weights: dict[str, float], noise: float) -> None:
        super().__init__(noise)
        self.at = at
        self.box: Final = at.box
        self.value: Final = Appraisal(at, weights)
        self.errands: Final = Errands(self.value, weights)
        self.forecast: Final = Forecast(self.errands, weights)
        self.placement: Final = Placement(self.forecast, weights)
        self.whim: Final = weights["whim"]
        self.least_noise: Final = noise
        self.bans_heeded: i64 = 0
        self.rounds_to_judge = 1

    def standing(self, state: State, seat: i64) -> float:
        assert isinstance(state, Position)
        state.seat, state.player = seat, state.holdings[seat]
        self.value.survey(state)
        return standing(self.value)

    def survey(self, state: State) -> None:
        assert isinstance(state, Position)
        self.at = state
        if self.banned != self.bans_heeded:
            self.heed_bans()
        self.value.survey(state)
        if state.phase is not Phase.CHOOSING:
            self.forecast.survey(state)
        self.noise = max(self.least_noise, self.whim * doubt(state))
        if state.phase is Phase.PLACING:
            self.placement.survey(state)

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
        rating = self.rate_by_itself(action)
        if self.at.has_text:
            rating += self.value.text.set_off_by(self.at, self.at.script, action)
        return rating

    def rate_by_itself(self, action: i64) -> float:
        kind, phase = kind_of(action), self.at.phase
        first, second = details(action)
        if phase is Phase.PLACING:
            return 0.0 if kind == w.PASS else self.placement.rate(first)
        if phase is Phase.CHOOSING:
            return self.value.text.of_answer(self.at, self.at.script, first)
        if phase is Phase.RETURNING_SHIP:
            return self.rate_sending_back(first)
        if phase is Phase.KEEPING_VOTE:
            return float(self.box.vote_tiles[self.at.drawn_votes.items[first]].votes)
        plan = self.forecast.draft()
        if phase is Phase.ACTING:
            self.act(plan, self.box.spots[self.at.spot], kind, first, second)
        elif phase is Phase.REDIRECTING:
            self.redirect(plan, self.at.spot if kind == w.DONE else first)
        elif phase is Phase.MOVING_BELL:
            self.hang_bell(plan, first, self.at.moving_bell)
        elif phase is Phase.PAYING_CUBES:
            plan.remove(first, 1)
        else:
            self.errands.shed(plan, first)
        return self.forecast.outcome(plan)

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
            plan.points += float(self.box.bell_points[plan.bells]) + self.value.taste_for_bells()
            plan.bells += 1
            self.hang_bell(plan, first, plan.bells)
        elif kind == w.SHARES:
            errands.add_shares(plan, first if second == p.BUYING else -first)
        elif kind == w.INVEST:
            ship = self.box.ships[at.docks.items[first]]
            plan.points += self.value.ship_income(ship)
            plan.gold += ship.once[0]
            for good in range(i64(w.GOOD_COUNT)):
                plan.add(good, min(ship.once[1 + good], i64(MOST_COUNTED)))
        elif kind == w.CARGO:
            errands.take_cargo(plan, self.box.cargoes[at.display.items[first]], first)
        else:
            errands.carry_out(plan, spot, at.spot)

    def hang_bell(self, plan: Plan, location: i64, level: i64) -> None:
        if location == w.WHITECHAPEL:
            plan.gold += self.box.bell_powers[location]
            return
        worth = self.value.belfry(location, level)
        if self.at.bell_owners[location] != NONE:
            worth *= 1.0 + HARM_TO_RIVALS / float(self.at.players - 1)
        plan.points += worth
        plan.powers |= 1 << location
        if location == w.ALDGATE and not self.at.player.had_aldgate_bell:
            plan.add_storage(self.box.bell_powers[location] * self.box.warehouse_size)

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
