"""What things are worth, in points, to the seat that is deciding."""

from typing import Final, final

from mypy_extensions import i64

from evenhand.engine import NONE, NOW, PAY, SCORE, SOON, Effect, Valuer, zero_floats

from . import words as w
from .components import Ship
from .position import Position
from .prospects import Prospects

EARLY: Final = 10.0  # The turns to go at which gold is worth most.
SPENDING_PER_TURN: Final = 25
# How often, in a turn, a bell's owner can expect to use a location that others want too.
OFTEN: Final = 0.7
SOMETIMES: Final = 0.4
SELDOM: Final = 0.2
USUAL_SALE: Final = 3.0
MOST_BONUS: Final = 2.5  # As a multiple of what the thing itself brings.
PICK_OF_TWO: Final = 0.7  # The better of two beats the mean by this many mean deviations.


@final
class Appraisal:
    def __init__(self, at: Position, weights: dict[str, float]) -> None:
        self.at = at
        self.box: Final = at.box
        self.prospects: Final = Prospects(at.box)
        self.early_gold: Final = weights["early_gold"]
        self.late_gold: Final = weights["late_gold"]
        self.capital: Final = weights["capital"]
        self.income: Final = weights["income"]
        self.stock: Final = weights["stock"]
        self.cube: Final = weights["cube"]
        self.action: Final = weights["action"]
        self.worker: Final = weights["worker"]
        self.order: Final = weights["order"]
        self.storage: Final = weights["storage"]
        self.power: Final = weights["power"]
        self.displacement: Final = weights["displacement"]
        self.shares: Final = weights["shares"]
        self.holding: Final = weights["holding"]
        self.votes: Final = weights["votes"]
        self.loan_bonus: Final = weights["loan"]
        self.bell_bonus: Final = weights["bell"]
        self.upgrade_bonus: Final = weights["upgrade"]
        self.ship_bonus: Final = weights["ship"]
        self.foresight: Final = weights["foresight"]
        self.lends = self.rings = self.ships_cargo = True

        self.left: i64 = 0  # Turns after this one,
        self.horizon = 0.0  # and those of them that the bot reckons with.
        self.spare_gold: Final = self.prospects.gold_at_end
        self.useful_gold = 0.0
        self.appetite = 0.0  # From 0 to 1: how far gold still to come will find a use.
        self.gold_stream = 0.0  # 1 gold at this and every later turn end.
        self.goods: Final = zero_floats(w.GOOD_COUNT)
        self.share = 0.0
        # These take longer to work out, so they wait until they are asked for.
        self.ships_known = self.election_known = self.bell_known = False
        self.usual_ship = self.ship_spread = self.first_tile = self.best_belfry = 0.0
        self.ship_worths: Final = zero_floats(len(at.box.ships))
        self.rank_chances: Final = zero_floats(at.players)
        self.most_workers: i64 = 0
        self.text: Final = Valuer(at.ruleset.texts, self.worth_of_phrase)

    def survey(self, at: Position) -> None:
        self.at = at
        self.ships_known = self.election_known = self.bell_known = False
        self.most_workers = self.box.most_workers[at.seat]
        self.left = self.box.rounds - at.round
        left = float(self.left)
        self.horizon = left * self.foresight
        self.useful_gold = self.gold_with(left)

        unfunded = self.uses_for_gold(at.player.loans, at.player.bells) - at.gold()
        for level in range(at.player.loans):
            unfunded -= self.box.loan_interest[level] * self.left
        self.appetite = max(0.0, min(float(unfunded) / float(SPENDING_PER_TURN), 1.0))
        self.gold_stream = self.spare_gold + self.horizon * self.income * self.later_gold(left / 2)

        # A good kept now is sold next turn, and its gold is spent in the turn after that.
        selling = self.stock * self.later_gold(left - 1.0) if self.left else 0.0
        loading = self.cube * min(0.5 + 0.25 * left, 1.0) if self.left and self.ships_cargo else 0.0
        for good in range(i64(w.GOOD_COUNT)):
            self.goods[good] = max(
                selling * self.prospects.sale_prices[good],
                loading * self.prospects.cargo_points[good],
            )

        sailings = 1.0 if at.location < w.OLD_BAILEY else 0.0
        self.share = self.share_price_after(sailings + left) * self.spare_gold
        self.share += self.holding * self.earliness()
        for wait in range(i64(1), self.left):
            price = self.share_price_after(sailings + float(wait - 1))
            self.share = max(self.share, self.shares * price * self.later_gold(left - float(wait)))

    # Gold

    def gold_with(self, turns_left: float) -> float:
        """A gold that has a use, when that many turns are left to use it in."""
        if turns_left < 1.0:
            return self.spare_gold
        earliness = min((turns_left - 1.0) / (EARLY - 1.0), 1.0)
        return max(self.late_gold + (self.early_gold - self.late_gold) * earliness, self.spare_gold)

    def later_gold(self, turns_left: float) -> float:
        return self.spare_gold + (self.gold_with(turns_left) - self.spare_gold) * self.appetite

    def uses_for_gold(self, loans: i64, bells: i64) -> i64:
        uses = self.prospects.working_capital
        if self.lends:
            uses += self.prospects.loans_to_pay[loans]
        if self.rings:
            uses += self.prospects.bells_to_pay[bells]
        return min(uses, self.left * SPENDING_PER_TURN)

    def purse(self, gold: i64, loans: i64, bells: i64) -> float:
        """Gold held at the end of this turn, by a player with those loans and bells."""
        worth = self.spare_gold * float(gold)
        if self.left:
            useful = min(gold, self.uses_for_gold(loans, bells))
            worth += (self.useful_gold - self.spare_gold) * float(useful)
            worth += self.capital * float(min(gold, self.prospects.working_capital))
        return worth

    def share_price_after(self, sailings: float) -> float:
        at, early = self.at, 0.0
        if at.above_change_ships != NONE:
            turns = float(at.above_change_ships) / float(max(self.box.cargo_turnover, i64(1)))
            early = min(turns + 1.0, sailings)
        price = float(at.share_price) + self.prospects.early_drift * early
        price += self.prospects.late_drift * (sailings - early)
        low, high = float(self.box.lowest_share_price), float(self.box.highest_share_price)
        return max(low, min(price, high))

    # What gold and goods buy

    def loan(self, held: i64) -> float:
        interest = self.box.loan_interest[held] + self.at.power(self.at.seat, w.ST_MARTINS)
        worth = float(self.box.loan_points[held]) + float(interest) * self.gold_stream
        # A taste for loans must not outlive rules that make them worthless.
        return worth + min(self.loan_bonus, MOST_BONUS * worth) * self.earliness()

    def earliness(self) -> float:
        """A taste for a thing is worth nothing once there is no turn left to use it in."""
        return min(float(self.left) / EARLY, 1.0)

    def upgrade(self, held: i64) -> float:
        box = self.box
        carried = min(box.capacities[held + 1] - box.capacities[held], i64(2))
        worth = self.warehouses(1) + self.upgrade_bonus
        worth += self.storage * float(carried) / float(1 + held) * self.horizon
        ship = float(box.ship_points) * (self.horizon + 1.0)
        if held + 1 == w.TOP_LEVEL:
            return worth + ship
        # A step on the way to a ship has a share in what the ship would clear.
        for level in range(held + 1, i64(w.TOP_LEVEL)):
            ship -= float(box.transport_prices[level]) * self.later_gold(self.horizon)
            ship -= self.action + float(box.ship_points)
        return worth + max(ship, 0.0)

    def warehouses(self, count: i64) -> float:
        """Each further space is filled less often than the one before."""
        had, spaces = float(self.at.storage(self.at.seat)), float(count * self.box.warehouse_size)
        share = USUAL_SALE / (had + 0.5 * spaces + 0.5)
        return self.storage * spaces * share * share * self.horizon

    def recruit(self) -> float:
        """The more workers there are on the board, the worse the spot that another one gets."""
        crowd = float(self.at.track.size()) / float(self.box.spot_count)
        return self.worker * self.horizon * max(1.0 - crowd, 0.0)

    def ship_income(self, ship: Ship) -> float:
        worth = float(ship.each_turn[0]) * self.gold_stream + self.ship_bonus
        for good in range(i64(w.GOOD_COUNT)):
            worth += float(ship.each_turn[1 + good]) * self.good_stream(good)
        if ship.has_text:
            for effect in ship.triggers + ship.text[w.ONCE]:
                worth += self.text.of(self.at, effect, NOW)
            for effect in ship.text[w.EACH_TURN]:
                worth += self.text.of(self.at, effect, SOON) * (1.0 + self.horizon * self.income)
        return worth

    def worth_of_phrase(self, effect: Effect, amount: float, now: bool) -> float:
        amount = -amount if effect.verb == PAY else amount
        if effect.what == w.GOLD:
            return amount * (self.useful_gold if now else self.later_gold(float(self.left) / 2))
        return amount if effect.what == SCORE else amount * self.goods[effect.what - w.LEMONS]

    def good_stream(self, good: i64) -> float:
        return self.goods[good] * self.horizon * self.income

    def ship(self, ship: Ship) -> float:
        worth = self.ship_income(ship) + float(ship.once[0]) * self.useful_gold
        for good in range(i64(w.GOOD_COUNT)):
            worth += float(ship.once[1 + good]) * self.goods[good]
        return worth

    def unseen_ship(self, first_pick: bool) -> float:
        """Everyone can tell which ships are in the bag, though not which will be drawn."""
        bag = self.at.bag.items
        if not self.ships_known:
            self.ships_known = True
            total = spread = 0.0
            for number in bag:
                self.ship_worths[number] = self.ship(self.box.ships[number])
                total += self.ship_worths[number]
            self.usual_ship = total / float(max(len(bag), 1))
            for number in bag:
                spread += abs(self.ship_worths[number] - self.usual_ship)
            self.ship_spread = PICK_OF_TWO * spread / float(max(len(bag), 1))
        return self.usual_ship + (self.ship_spread if first_pick else -self.ship_spread)

    # The election

    def vote_tile(self, with_bell: bool) -> float:
        prospects = self.prospects
        if not self.election_known:
            self.election_known = True
            votes = float(self.at.votes(self.at.seat))
            gain = self.election(votes + prospects.votes_per_tile) - self.election(votes)
            self.first_tile = self.votes * gain
        if with_bell and prospects.votes_per_tile > 0.0:
            return self.first_tile * prospects.votes_with_bell / prospects.votes_per_tile
        return self.first_tile

    def election(self, votes: float) -> float:
        """The points to expect. A rival's votes are guessed from how many tiles it has."""
        at, chances, per_tile = self.at, self.rank_chances, self.prospects.votes_per_tile
        for rank in range(at.players):
            chances[rank] = 0.0 if rank else 1.0
        for rival in range(at.players):
            if rival != at.seat:
                tiles = float(at.holdings[rival].vote_tiles.size())
                doubt = 0.1 + per_tile * (0.6 + 0.2 * tiles + 0.3 * float(self.left))
                ahead = max(0.0, min(0.5 + 0.5 * (tiles * per_tile - votes) / doubt, 1.0))
                rank = at.players - 1
                while rank:
                    chances[rank] += (chances[rank - 1] - chances[rank]) * ahead
                    rank -= 1
                chances[0] *= 1.0 - ahead
        points = 0.0
        for rank in range(at.players):
            points += chances[rank] * float(self.box.election_prize(rank))
        # With no votes yet, the points hang on drawing a tile later.
        return points if votes > 0.0 else points * float(self.left) / float(self.left + 1)

    # Bells

    def new_bell(self, held: i64) -> float:
        if not self.bell_known:
            self.bell_known = True
            self.best_belfry = float(self.box.bell_powers[w.WHITECHAPEL]) * self.useful_gold
            level = self.at.player.bells + 1
            for location in range(i64(w.LOCATION_COUNT)):
                if self.at.can_hang(level, location):
                    self.best_belfry = max(self.best_belfry, self.belfry(location, level))
        return float(self.box.bell_points[held]) + self.best_belfry + self.taste_for_bells()

    def taste_for_bells(self) -> float:
        return self.bell_bonus * self.earliness()

    def belfry(self, location: i64, level: i64) -> float:
        """A bell's power from this turn's end on. The forecast adds its use by workers now."""
        if location == w.WHITECHAPEL or self.at.bell_owners[location] == self.at.seat:
            return 0.0
        higher_bells = float((w.TOP_LEVEL - level) * (self.at.players - 1))
        worth = self.power * self.bell_power(location, float(self.box.bell_powers[location]))
        return worth / (1.0 + self.displacement * higher_bells)

    def bell_power(self, location: i64, number: float) -> float:
        at, box, turns = self.at, self.box, self.horizon
        gold = self.gold_stream - self.spare_gold
        if location == w.ST_CLEMENTS or location == w.ST_GILES:
            return number * self.good_stream(0 if location == w.ST_CLEMENTS else 1)
        if location == w.ST_MARTINS:
            loans = float(at.player.loans)
            to_come = SOMETIMES * (float(w.TOP_LEVEL) - loans) if self.lends else 0.0
            return number * (loans * self.gold_stream + to_come * gold)
        if location == w.SHOREDITCH:
            return number * self.gold_stream
        if location == w.ST_MARGARETS or location == w.ST_PETERS or location == w.ST_ANNES:
            spots = box.location_ends[location] - box.location_ends[location - 1]
            return number * gold * OFTEN * min(float(spots + 1) / float(at.players), 1.0)
        if location == w.ST_KATHERINES:
            steps = 0.0 if box.every_seller_advances else float(box.transaction_points)
            return OFTEN * (number * USUAL_SALE * gold + steps * turns)
        if location == w.ST_JOHNS:
            return SOMETIMES * self.order * turns
        if location == w.ALDGATE:
            return 0.0 if at.player.had_aldgate_bell else self.warehouses(i64(number))
        if location == w.ST_HELENS:
            held = float(at.total(at.seat, w.SHARES_HELD)) * self.later_gold(turns - 1.0)
            return number * (SELDOM * float(box.shares_per_purchase) * gold + OFTEN * held)
        if location == w.OLD_BAILEY:
            choice = self.unseen_ship(True) - self.unseen_ship(False)
            return min(number, 1.0) * SELDOM * choice * turns
        if location == w.STEPNEY:
            return min(number, 2.0) * SOMETIMES * self.prospects.cargo_points[0] * OFTEN * turns
        if location == w.ST_PAULS:
            return min(number, 2.0) * SOMETIMES * self.action * turns
        return SOMETIMES * (self.vote_tile(True) - self.vote_tile(False)) * turns
