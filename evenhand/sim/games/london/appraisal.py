"""What things are worth to a London player, in points. A card is judged by its effects alone."""

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from evenhand.sim.core.effects import ABSENT, Effect
from evenhand.sim.core.log import SCORE
from evenhand.sim.core.pile import zeros
from evenhand.sim.games.london import position as p
from evenhand.sim.games.london import words as w
from evenhand.sim.games.london.components import Abilities, Card, Components
from evenhand.sim.games.london.position import Position

# Rules of thumb about the pace of play.
DECK_CARDS_PER_TURN: Final = 1.3
POUNDS_SPENT_PER_TURN: Final = 7.0
TURNS_TO_FORGET_THE_END: Final = 4.0
BUILDS_PER_CYCLE: Final = 3.0
MOST_RUNS_PLANNED: Final = 3.0


def clamp(value: float, low: float, high: float) -> float:
    return low if value < low else high if value > high else value


@final
class Appraisal:
    """One player's view of what is worth what, at one moment."""

    def __init__(self, at: Position, weights: dict[str, float]) -> None:
        self.at = at
        self.box: Components = at.box
        self.deck_size: i64 = sum([int(cards.size()) for cards in at.box.sets])
        self.money_weight = weights["money"]
        self.poverty_weight = -weights["poverty"]
        self.loan_weight = weights["loan"]
        self.stack_weight = weights["stack"]
        self.card_weight = weights["card"]
        self.hand_share = weights["hand"]
        self.built_share = weights["built"]
        self.burden_share = weights["burden"]
        self.pauper_runs = weights["pauper"]
        self.ability_share = weights["ability"]
        self.cycle = max(weights["cycle"], 1.0)
        self.patience = weights["patience"]
        self.foresight = clamp(weights["foresight"], 0.0, 1.0)

        self.money: i64 = 0
        self.loans: i64 = 0
        self.poverty: i64 = 0
        self.paupers: i64 = 0
        self.forgiven: i64 = 0  # The poverty that relative scoring would shed.
        self.colours: vec[i64] = zeros(len(w.COLOURS))
        self.turns = 0.0  # This player's turns after the present one.
        self.time = 0.0  # 1 while the end is far off, and 0 on the last turn.
        self.can_run = 0.0  # The chance of another turn, in which to run.
        self.can_build = 0.0  # The chance of two more turns, to build and then run.
        self.runs = 0.0
        self.pound = 0.0
        self.hardship = 0.0  # What one more poverty costs.
        self.burden = 0.0  # What a card costs by being held.

    def survey(self, at: Position) -> None:
        self.at = at
        box, seat = self.box, at.seat
        self.money = at.total(seat, w.MONEY)
        self.loans = at.total(seat, w.LOANS)
        self.poverty = at.total(seat, w.POVERTY)
        self.forgiven = 0
        if box.relative_poverty:
            self.forgiven = 1 << 30
            for other in range(at.players):
                if other != seat:
                    self.forgiven = min(self.forgiven, at.total(other, w.POVERTY))
        for colour in range(i64(len(self.colours))):
            self.colours[colour] = 0
        for number in at.player.hand.items:
            self.colours[box.cards[number].colour] += 1
        self.paupers = self.colours[w.GREY]

        self.turns = self.turns_to_come() + (1.0 - self.foresight) * TURNS_TO_FORGET_THE_END
        self.time = clamp(self.turns / TURNS_TO_FORGET_THE_END, 0.0, 1.0)
        self.can_run = clamp(self.turns, 0.0, 1.0)
        self.can_build = clamp(self.turns - 1.0, 0.0, 1.0)
        self.runs = min(self.can_run + max(self.turns - 1.0, 0.0) / self.cycle, MOST_RUNS_PLANNED)
        self.pound = (
            self.purse(self.money + 5, self.loans) - self.purse(self.money, self.loans)
        ) / 5
        self.hardship = (self.penalty(self.poverty + 3) - self.penalty(self.poverty)) / 3
        self.burden = self.hardship * (
            float(box.poverty_per_hand_card) * self.burden_share * self.can_run
            + float(box.final_hand_poverty) * (1.0 - self.time)
        )

    def turns_to_come(self) -> float:
        """Judged from the size of the deck, and from how fast this table has been drawing."""
        at = self.at
        if at.turns_left != p.NONE or not at.deck.size():
            return 0.0
        drawn = self.deck_size - at.players * self.box.starting_hand - at.deck.size()
        turns_played = (at.round - 1) * at.players + at.seat
        rate = (float(drawn) + 10.0 * DECK_CARDS_PER_TURN) / (float(turns_played) + 10.0)
        rounds = float(at.deck.size()) / rate / float(at.players)
        if self.box.finish_round:
            return max(rounds + (float(at.seat) + 0.5) / float(at.players) - 0.5, 0.0)
        return rounds + 0.4

    # Money and poverty

    def purse(self, money: i64, loans: i64) -> float:
        """What this much money and debt is worth: for what it buys, and then for what it scores."""
        box = self.box
        repaid = min(loans, money // box.loan_repayment)
        per_pound = 1.0 / float(box.pounds_per_prestige) if box.pounds_per_prestige else 0.01
        penalty = float(box.unpaid_loan_penalty)
        final = float(money - repaid * box.loan_repayment) * per_pound
        final -= float(loans - repaid) * penalty
        if self.turns <= 0.0:
            return final
        useful = min(
            float(money), self.turns * POUNDS_SPENT_PER_TURN + float(loans * box.loan_repayment)
        )
        pound = max(self.money_weight, per_pound)
        debt = min(float(box.loan_repayment) * pound, penalty) - self.loan_weight * self.time
        debt += float(box.poverty_per_loan) * self.poverty_weight * min(self.runs, 1.5)
        for_now = useful * pound + (float(money) - useful) * per_pound - float(loans) * debt
        weight = clamp(self.turns / 2.0, 0.0, 1.0)
        return weight * for_now + (1.0 - weight) * final

    def cost_of(self, price: i64, money: i64, loans: i64) -> float:
        """What paying costs a player with this money and debt, with any loans that it needs."""
        if not price:
            return 0.0
        needed = self.loans_for(price, money)
        left = money + needed * self.box.loan_amount - price
        return self.purse(money, loans) - self.purse(left, loans + needed)

    def loans_for(self, price: i64, money: i64) -> i64:
        return (price - money - 1) // self.box.loan_amount + 1 if price > money else 0

    def penalty(self, poverty: i64) -> float:
        """What holding this much poverty costs: a rule of thumb at first, the table at the end."""
        exact = float(self.box.poverty_penalty(max(poverty - self.forgiven, i64(0))))
        return self.time * self.poverty_weight * float(poverty) + (1.0 - self.time) * exact

    def relief(self, amount: i64) -> float:
        """What losing this much poverty at once is worth."""
        return self.penalty(self.poverty) - self.penalty(max(self.poverty - amount, i64(0)))

    # Effects

    def worth_of_effects(self, effects: list[Effect], now: bool) -> float:
        """What the effects are worth at once, or else at a run to come."""
        worth = 0.0
        for effect in effects:
            worth += self.worth_of_effect(effect, now)
        return worth

    def worth_of_effect(self, effect: Effect, now: bool) -> float:
        amount = float(effect.amount)
        if effect.which != ABSENT:
            amount *= float(self.at.count(effect.which)) + (
                0.0 if now else self.growth(effect.which)
            )
        rivals = float(self.at.players - 1)
        if effect.verb == w.GAIN:
            return self.worth_of_gain(effect.what, amount, now)
        if effect.verb == w.LOSE:
            return self.worth_of_gain(effect.what, -amount, now)
        if effect.verb == w.DRAW_CARDS:
            # Cards drawn in a run are still in hand when poverty is counted.
            counted = 0 if self.at.phase == p.DEVELOPING and now else self.box.poverty_per_hand_card
            card = (self.card_weight + 1.2) * self.can_build - self.burden
            return amount * (card - float(counted) * self.hardship)
        if effect.verb == w.HOUSE_PAUPERS:
            reward = float(effect.other_amount) * (-1.0 if effect.what == w.POVERTY else 1.0)
            housed = min(amount, float(self.paupers) + (0.0 if now else 0.3))
            return (
                self.worth_of_gain(effect.what, housed * reward, now) + housed * self.pauper_cost()
            )
        if effect.verb == w.SPREAD_POVERTY:
            return amount * self.poverty_weight
        return self.worth_of_gain(w.MONEY, amount * rivals * 0.8, now) + amount * self.pound * 0.8

    def growth(self, thing: i64) -> float:
        """How many more of a thing the player may expect to have by the next run."""
        return 0.0 if thing == w.PER_LOAN else 1.0 if thing <= w.PER_STACK else 0.4 * self.time

    def worth_of_gain(self, ledger: i64, amount: float, now: bool) -> float:
        if ledger == SCORE:
            return amount
        if ledger == w.MONEY:
            if not now:
                return amount * self.later_pound()
            money = max(self.money + int(amount), i64(0))
            return self.purse(money, self.loans) - self.purse(self.money, self.loans)
        if amount >= 0.0:
            return -amount * self.hardship
        if now:
            return self.relief(int(-amount))
        # Relief is wasted on poverty that is not there, but later runs will bring some.
        return min(-amount, float(self.poverty) + self.runs - 0.5) * self.hardship

    def later_pound(self) -> float:
        """Money that comes with the next run has less time left in which to be spent."""
        box = self.box
        floor = 1.0 / float(box.pounds_per_prestige) if box.pounds_per_prestige else 0.0
        if self.loans * box.loan_repayment > self.money:
            floor = max(floor, float(box.unpaid_loan_penalty) / float(box.loan_repayment))
        return max(floor, self.pound * clamp((self.turns - 1.0) / 2.5, 0.0, 1.0))

    def pauper_cost(self) -> float:
        box = self.box
        runs = min(self.pauper_runs, self.runs) * float(box.poverty_per_hand_card)
        return self.hardship * (runs + float(box.final_hand_poverty) * (1.0 - 0.7 * self.time))

    def worth_of_abilities(self, ongoing: Abilities | None) -> float:
        if ongoing is None:
            return 0.0
        cycles = min(self.turns / self.cycle, 2.0)
        saved = float(ongoing.land_discount) + float(ongoing.building_discount) * 2.0
        worth = saved * self.pound + 0.05 * float(ongoing.extra_cards)
        if ongoing.any_colour:
            worth += 0.5 * BUILDS_PER_CYCLE
        if ongoing.pauper_labour:
            worth += (float(self.paupers) * 0.5 + 0.4) * (self.pauper_cost() + 0.5)
        return worth * cycles * self.ability_share

    # Cards

    def yield_of(self, card: Card, now: bool) -> float:
        """What activating the card brings, less what activating it costs."""
        if card.stands_in:
            return 0.0 if now else 3.0 * clamp(self.runs - 1.0, 0.0, 1.0)
        worth = self.worth_of_effects(card.effects, now)
        if card.fee:
            worth -= (
                self.cost_of(card.fee, self.money, self.loans)
                if now
                else float(card.fee) * max(self.later_pound(), 0.15)
            )
        if card.needs_a_card and not now:
            worth += 0.5 * self.pauper_cost() if self.paupers else -0.5
        return worth

    def worth_face_up(self, card: Card) -> float:
        """What a built card is worth while it is face up on top, beyond what it scores hidden."""
        kept = 0.0 if self.box.score_hidden_cards else float(card.prestige)
        abilities = self.worth_of_abilities(card.ongoing)
        each_run = max(self.yield_of(card, False) - self.stack_poverty(), 0.0) * self.built_share
        if card.flips or card.stands_in:
            return max(each_run * self.can_run + 0.5 * abilities, kept + abilities)
        return kept + abilities + each_run * min(self.runs, 0.5 + 0.6 * self.runs)

    def stack_poverty(self) -> float:
        return float(self.box.poverty_per_stack) * self.hardship * self.patience

    def worth_played(self, card: Card) -> float:
        """What playing the card is worth, before its price and its place in the city."""
        if card.is_action:
            return self.worth_of_effects(card.effects, self.at.phase == p.DEVELOPING)
        hidden = float(card.prestige) if self.box.score_hidden_cards else 0.0
        return hidden + self.worth_face_up(card)

    def cost_of_new_stack(self, stacks: i64) -> float:
        """A stack brings poverty at every run, whether or not it then has a card to show."""
        idle_runs = max(self.runs - 1.0, 0.0) * float(stacks) / 6.0
        return self.stack_poverty() * idle_runs - self.stack_weight * self.time

    def worth_in_hand(self, card: Card, played: float) -> float:
        if card.is_pauper:
            labour = self.card_weight if self.at.player.abilities.pauper_labour else 0.0
            return labour - self.pauper_cost()
        price = float(self.at.price_of_card(card))
        dear = max(price - float(self.money) - 8.0, 0.0) * 0.2
        gain = max(played - price * self.pound - dear, 0.0)
        chance = self.can_build if card.effects and not card.is_action else self.can_run
        return (self.card_weight * self.can_run + gain * self.hand_share * chance) - self.burden
