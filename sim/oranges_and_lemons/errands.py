"""What one worker's action does to a bot's plan. Each returns False if it could not be done.

A worker at Shoreditch only puts trades in hand. They are made when Stepney or St Paul's turns out
to need goods, and those left over are made when the plan is valued.
"""

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from evenhand.engine import NONE, SCORE, SOON

from . import words as w
from .appraisal import Appraisal
from .components import Cargo, Spot
from .plan import Plan, packed

NO_PRICE: Final[i64] = -1
HOPELESS: Final = -1e9


@final
class Errands:
    def __init__(self, value: Appraisal, weights: dict[str, float]) -> None:
        self.value: Final = value
        self.box: Final = value.box
        self.sale_bonus: Final = weights["sale"]
        self.cargo_bonus: Final = weights["cargo"]
        self.buys = self.sells = True
        self.cargo_sizes: Final = vec[i64]([cargo.size for cargo in self.box.cargoes])
        self.cargo_goods: Final = vec[i64]([packed(cargo.goods) for cargo in self.box.cargoes])
        self.trial: Final = Plan()
        self.best_trial: Final = Plan()

    def power(self, plan: Plan, location: i64) -> i64:
        return self.box.bell_powers[location] if plan.has_bell(location) else i64(0)

    def carry_out(self, plan: Plan, spot: Spot, number: i64) -> bool:
        offer = spot.offer
        if offer == w.BUNDLE:
            return self.buy_bundle(plan, spot)
        if offer == w.SALE:
            return self.sell(plan, spot, self.most_to_sell(plan, spot))
        if offer == w.REWARD:
            return self.take_reward(plan, spot)
        if offer == w.LOAN:
            return spot.follows(plan.loans) and self.lend(plan)
        if offer == w.NEW_BELL:
            return spot.follows(plan.bells) and self.buy_bell(plan)
        if offer == w.TRANSPORT:
            return spot.follows(plan.transport) and self.upgrade(plan)
        if offer == w.SHARE_DEAL:
            return self.deal_in_shares(plan)
        if offer == w.SHIP:
            return self.invest(plan, number)
        if offer == w.MARKET:
            plan.trades += self.box.capacities[plan.transport]
            return plan.gold > 0 or plan.all_goods > 0
        if offer == w.CARGO_TILE:
            return self.take_best_cargo(plan)
        if offer == w.NEW_WORKER:
            return self.recruit(plan)
        if offer == w.VOTE_TILE:
            plan.points += self.value.vote_tile(plan.has_bell(w.BOW))
            return self.value.at.vote_stack.size() > 0
        return True

    def buy_bundle(self, plan: Plan, spot: Spot) -> bool:
        price = spot.price
        if spot.location == w.ST_PETERS or spot.location == w.ST_ANNES:
            price = max(price - self.power(plan, spot.location), i64(0))
        if price > plan.gold or spot.amount > min(self.box.capacities[plan.transport], plan.room()):
            return False
        plan.gold -= price
        plan.add(spot.what, spot.amount)
        return True

    def take_reward(self, plan: Plan, spot: Spot) -> bool:
        if spot.effects is not None:
            plan.points += self.value.text.of(self.value.at, spot.effects[0], SOON)
        elif spot.what == SCORE:
            plan.points += float(spot.amount)
        elif spot.what == w.GOLD:
            plan.gold += spot.amount
        else:
            plan.add(spot.what - w.LEMONS, min(spot.amount, plan.room()))
        if spot.location == w.ST_MARGARETS:
            plan.gold += self.power(plan, w.ST_MARGARETS)
        return True

    def lend(self, plan: Plan) -> bool:
        if self.box.loan_prices[plan.loans] > plan.gold:
            return False
        plan.gold -= self.box.loan_prices[plan.loans]
        plan.points += self.value.loan(plan.loans)
        plan.loans += 1
        return True

    def buy_bell(self, plan: Plan) -> bool:
        if self.box.bell_prices[plan.bells] > plan.gold:
            return False
        plan.gold -= self.box.bell_prices[plan.bells]
        plan.points += self.value.new_bell(plan.bells)
        plan.bells += 1
        return True

    def most_to_sell(self, plan: Plan, spot: Spot) -> i64:
        return min(plan.goods(spot.what), self.box.capacities[plan.transport])

    def sell(self, plan: Plan, spot: Spot, count: i64) -> bool:
        if not count:
            return False
        plan.remove(spot.what, count)
        plan.gold += count * (spot.price + self.power(plan, w.ST_KATHERINES))
        plan.points += self.sale_bonus * float(count)
        advances = self.box.every_seller_advances or plan.has_bell(w.ST_KATHERINES)
        if advances and not (self.value.at.player.types_sold >> spot.what) & 1:
            plan.points += float(self.box.transaction_points)
        return True

    def upgrade(self, plan: Plan) -> bool:
        if self.box.transport_prices[plan.transport] > plan.gold:
            return False
        plan.gold -= self.box.transport_prices[plan.transport]
        plan.points += self.value.upgrade(plan.transport)
        plan.transport += 1
        plan.add_storage(self.box.warehouse_size)
        return True

    # St Helen's

    def share_price(self, plan: Plan, buying: bool) -> i64:
        price, bell = self.value.at.share_price, self.power(plan, w.ST_HELENS)
        return max(price - bell, i64(0)) if buying else price + bell

    def add_shares(self, plan: Plan, count: i64) -> None:
        """Fewer than none is a sale."""
        plan.gold -= count * self.share_price(plan, count > 0)
        plan.shares += count
        plan.points += float(count) * self.value.share

    def deal_in_shares(self, plan: Plan) -> bool:
        """Buy all that can be bought or sell all that is held, whichever is better."""
        value, cost = self.value, self.share_price(plan, True)
        most = self.box.shares_per_purchase
        count = min(most, plan.gold // cost) if cost else most
        if plan.shares:
            takings = plan.shares * self.share_price(plan, False)
            selling = value.purse(plan.gold + takings, plan.loans, plan.bells)
            buying = value.purse(plan.gold - count * cost, plan.loans, plan.bells)
            if not count or selling - buying > float(count + plan.shares) * value.share:
                count = -plan.shares
        self.add_shares(plan, count)
        return count != 0

    # Old Bailey

    def invest(self, plan: Plan, number: i64) -> bool:
        at = self.value.at
        earlier: i64 = 0
        for other in range(self.box.location_ends[w.ST_HELENS], number):
            if at.occupants[other] != NONE:
                earlier += 1
        if earlier >= min(self.box.ships_drawn, at.bag.size() + at.docks.size()):
            return False
        plan.points += self.value.unseen_ship(number == self.box.location_ends[w.ST_HELENS])
        return True

    # Shoreditch

    def asking_price(self, plan: Plan, good: i64) -> i64:
        """NO_PRICE unless the plan can buy the good now."""
        if plan.trades <= 0 or not self.buys or (plan.sold >> good) & 1 or not plan.room():
            return NO_PRICE
        ladder, step = self.box.ladders[good], plan.empty_steps(good)
        if step == ladder.steps or ladder.prices[step] > plan.gold:
            return NO_PRICE
        return ladder.prices[step]

    def bid(self, plan: Plan, good: i64) -> i64:
        step = plan.empty_steps(good)
        return self.box.ladders[good].prices[step - 1] if step else NO_PRICE

    def buy_one(self, plan: Plan, good: i64) -> bool:
        price = self.asking_price(plan, good)
        if price != NO_PRICE:
            plan.buy_at_market(good, price)
        return price != NO_PRICE

    def make_best_trade(self, plan: Plan) -> bool:
        """Returns False if no trade gains anything."""
        value = self.value
        wanted = plan.gold < value.uses_for_gold(plan.loans, plan.bells)
        gold = value.useful_gold if wanted else value.spare_gold
        best_gain, best_good, best_price, buying = 0.0, i64(NONE), i64(0), False
        for good in range(i64(w.GOOD_COUNT)):
            if plan.goods(good) and self.sells and not (plan.bought >> good) & 1:
                price = self.bid(plan, good)
                gain = gold * float(price) - value.goods[good]
                if gain > best_gain:
                    best_gain, best_good, best_price, buying = gain, good, price, False
            price = self.asking_price(plan, good) if plan.all_goods < plan.storage else NO_PRICE
            gain = value.goods[good] - gold * float(price)
            if price != NO_PRICE and gain > best_gain:
                best_gain, best_good, best_price, buying = gain, good, price, True
        if best_good == NONE:
            return False
        if buying:
            plan.buy_at_market(best_good, best_price)
        else:
            plan.sell_at_market(best_good, best_price)
        return True

    # Stepney and St Paul's

    def pay_any_goods(self, plan: Plan, count: i64) -> bool:
        """The least useful goods go first. If there are too few, the cheapest are bought."""
        while plan.all_goods < count:
            cheapest, least = i64(NONE), i64(0)
            for good in range(i64(w.GOOD_COUNT)):
                price = self.asking_price(plan, good)
                if price != NO_PRICE and (cheapest == NONE or price < least):
                    cheapest, least = good, price
            if cheapest == NONE:
                return False
            plan.buy_at_market(cheapest, least)
        worth = self.value.goods
        while count:
            poorest: i64 = NONE
            for good in range(i64(w.GOOD_COUNT)):
                if plan.goods(good) and (poorest == NONE or worth[good] < worth[poorest]):
                    poorest = good
            paid = min(count, plan.goods(poorest))
            plan.remove(poorest, paid)
            count -= paid
        return True

    def take_cargo(self, plan: Plan, cargo: Cargo, place: i64) -> bool:
        """If it fails, the plan is left half paid."""
        substitutes, any_colour = self.power(plan, w.STEPNEY), cargo.grey
        for dearest_first in range(i64(w.GOOD_COUNT)):
            good = w.GOOD_COUNT - 1 - dearest_first
            due = cargo.goods[good]
            while plan.goods(good) < due:
                if substitutes:
                    substitutes, any_colour, due = substitutes - 1, any_colour + 1, due - 1
                elif not self.buy_one(plan, good):
                    return False
            plan.remove(good, due)
        if not self.pay_any_goods(plan, any_colour):
            return False
        plan.points += float(cargo.points) + self.cargo_bonus
        plan.gold += cargo.gold
        plan.cargoes_taken |= 1 << place
        return True

    def take_best_cargo(self, plan: Plan) -> bool:
        display, trial, best = self.value.at.display.items, self.trial, HOPELESS
        bought = min(plan.trades, plan.room())
        extra = bought + self.power(plan, w.STEPNEY)
        for place in range(i64(len(display))):
            number = display[place]
            if (
                self.cargo_sizes[number] <= plan.all_goods + bought
                and plan.shortfall(self.cargo_goods[number]) <= extra
                and not (plan.cargoes_taken >> place) & 1
            ):
                trial.copy_from(plan)
                taken = self.take_cargo(trial, self.box.cargoes[number], place)
                worth = self.holdings(trial) if taken else HOPELESS
                if worth > best:
                    best = worth
                    self.best_trial.copy_from(trial)
        if best > HOPELESS:
            plan.copy_from(self.best_trial)
        return best > HOPELESS

    def recruit(self, plan: Plan) -> bool:
        cubes = plan.workers * self.box.recruit_goods
        if plan.workers == self.value.most_workers or cubes > plan.all_goods + plan.trades:
            return False
        self.trial.copy_from(plan)
        if not self.pay_any_goods(self.trial, cubes):
            return False
        plan.copy_from(self.trial)
        plan.workers += 1
        plan.points += self.value.recruit()
        return True

    # Turn end

    def holdings(self, plan: Plan) -> float:
        purse = self.value.purse(plan.gold, plan.loans, plan.bells)
        return plan.points + purse + plan.worth_of_goods(self.value.goods)

    def end_turn(self, plan: Plan) -> float:
        """Make the trades still in hand, shed what does not fit, and value all that is left."""
        while plan.trades > 0 and self.make_best_trade(plan):
            pass
        while plan.all_goods > plan.storage:
            shed, least_loss = i64(NONE), 0.0
            for good in range(i64(w.GOOD_COUNT)):
                if plan.goods(good):
                    takings = float(max(self.bid(plan, good), i64(0))) * self.value.useful_gold
                    loss = self.value.goods[good] - takings
                    if shed == NONE or loss < least_loss:
                        shed, least_loss = good, loss
            if self.bid(plan, shed) == NO_PRICE:
                plan.remove(shed, min(plan.goods(shed), plan.all_goods - plan.storage))
            else:
                self.shed(plan, shed)
        return self.holdings(plan)

    def shed(self, plan: Plan, good: i64) -> None:
        price = self.bid(plan, good)
        if price == NO_PRICE:
            plan.remove(good, 1)
        else:
            plan.sell_at_market(good, price)
