"""What things are worth to a London player, in points. A card is judged by its effects alone."""

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from evenhand.engine import ABSENT, NONE, NOW, PAY, SCORE, SOON, Effect, Valuer, amount_now, zeros

from . import position as p
from . import words as w
from .components import Abilities, Card, Components, ability
from .position import Phase, Position

# Rules of thumb about the pace of play.
DECK_CARDS_PER_TURN: Final = 1.3
TURNS_TO_FORGET_THE_END: Final = 4.0
BUILDS_PER_CYCLE: Final = 3.0
MOST_RUNS_PLANNED: Final = 3.0
# A player with a discount on some cards picks those out.
STEERING: Final = 1.5


def clamp(value: float, low: float, high: float) -> float:
    return low if value < low else high if value > high else value


@final
class Appraisal:
    """One player's view of what is worth what, at one moment."""

    def __init__(self, at: Position, weights: dict[str, float]) -> None:
        self.at = at
        self.box: Components = at.box
        self.deck_size: i64 = sum([int(cards.size()) for cards in at.box.sets])
        self.per_pound = 1.0 / float(self.box.pounds_per_prestige or 100)  # At the end.
        self.first_pound = max(weights["money"], self.per_pound)
        self.rich = weights["rich"]
        self.spending = weights["spend"]
        self.income_weight = weights["income"]
        self.grace = weights["grace"]
        self.shed_rate = weights["shed"]
        self.plenty = max(weights["plenty"], 1.0)
        self.repeat_share = weights["repeat"]
        self.idle_share = weights["idle"]
        self.refill = weights["refill"]
        self.caution = max(weights["caution"], 1.0)
        self.haste = max(weights["haste"], 0.1)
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
        self.foresight = clamp(weights["foresight"], 0.0, 1.0)

        self.money: i64 = 0
        self.loans: i64 = 0
        self.poverty: i64 = 0
        self.paupers: i64 = 0
        self.forgiven: i64 = 0  # The poverty that relative scoring would shed.
        self.colours: vec[i64] = zeros(len(w.COLOURS))
        self.turns = 0.0  # This player's turns after the present one.
        self.time = 0.0  # 1 while the end is far off, and 0 on the last turn.
        self.horizon = 0.0  # The time for an investment to pay, in tens of turns.
        self.can_run = 0.0  # The chance of another turn, in which to run.
        self.can_build = 0.0  # The chance of two more turns, to build and then run.
        self.runs = 0.0
        self.pound = 0.0
        self.easily_shed = 0.0  # The poverty that there is time to be rid of.
        self.hardship = 0.0  # What one more poverty costs.
        self.burden = 0.0  # What a card costs by being held.
        self.appetite = 0.0  # 1 with an empty hand, and less the more it holds.
        self.later_pound = 0.0  # A pound that comes with the next run.
        self.pauper_cost = 0.0
        self.stack_poverty = 0.0  # What a stack costs at each run.
        self.enough = 1.0  # The most money that the player has a use for.
        self.overhead = 0.0  # A card's share of that, for its own stack and the idle ones.
        self.debt = 0.0  # What a loan costs.
        self.wealth = 0.0  # What the player's money and loans come to.
        self.may_run = True  # Whether the player ever activates cards.
        self.in_run = False  # Whether the text being valued comes in a run.
        self.text = Valuer(at.ruleset.texts, self.worth_of_phrase)
        self.ongoing_text = Valuer(at.ruleset.texts, self.worth_of_ability)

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
        self.horizon = clamp((self.turns - TURNS_TO_FORGET_THE_END) / 10.0, 0.0, 2.5)
        sure = self.turns >= 1.0 and (not box.finish_round or seat == at.players - 1)
        self.can_run = 1.0 if sure else clamp(self.turns / self.caution, 0.0, 1.0)
        self.can_build = clamp((self.turns - 1.0) / self.caution, 0.0, 1.0)
        self.runs = min(self.can_run + max(self.turns - 1.0, 0.0) / self.cycle, MOST_RUNS_PLANNED)
        self.easily_shed = self.shed_rate * self.turns / float(1 + box.poverty_per_stack)
        self.hardship = (self.penalty(self.poverty + 4) - self.penalty(self.poverty)) / 4
        penalty = float(box.unpaid_loan_penalty)
        self.debt = min(float(box.loan_repayment) * self.first_pound, penalty)
        self.debt += float(box.poverty_per_loan) * self.hardship * min(self.runs, 2.0)
        self.debt -= self.loan_weight * self.horizon
        self.enough = max(min(self.turns * self.spending, self.rich), 1.0)
        self.wealth = self.purse(self.money, self.loans)
        self.pound = (self.purse(self.money + 5, self.loans) - self.wealth) / 5
        floor = self.per_pound
        if self.loans * box.loan_repayment > self.money:
            floor = max(floor, 0.8 * float(box.unpaid_loan_penalty) / float(box.loan_repayment))
        self.later_pound = max(floor, self.income_weight * clamp((self.turns - 1.0) / 2, 0.0, 1.0))

        each_run = self.hardship * float(box.poverty_per_hand_card)
        at_the_end = self.hardship * float(box.final_hand_poverty)
        still_held = 1.0 - (1.0 - self.burden_share) * self.can_build
        self.burden = each_run * still_held * self.can_run + at_the_end * (1.0 - self.time)
        self.pauper_cost = each_run * min(self.pauper_runs, self.runs)
        self.pauper_cost += at_the_end * (1.0 - 0.7 * self.time)
        self.stack_poverty = self.hardship * float(box.poverty_per_stack)
        self.overhead = self.stack_poverty
        if box.poverty_per_stack:
            spent = at.player.faces.count(p.FACE_DOWN)
            working = float(at.player.tops.size() - spent) + self.refill * (self.turns + 1.0)
            self.overhead *= max(float(at.player.tops.size()) / max(working, 1.0), 1.0)
        self.appetite = self.appetite_with(at.player.hand.size() - self.paupers)

    def appetite_with(self, cards: i64) -> float:
        """Money and turns limit what can be built, so each further card in hand is worth less."""
        return clamp(1.0 - float(cards) / self.plenty, 0.1, 1.0)

    def turns_to_come(self) -> float:
        """Judged from the size of the deck, and from how fast this table has been drawing."""
        at = self.at
        if at.turns_left != NONE or not at.deck.size():
            return 0.0
        drawn = self.deck_size - self.box.cards_dealt - at.deck.size()
        turns_played = (at.round - 1) * at.players + at.seat
        rate = (float(drawn) + 10.0 * DECK_CARDS_PER_TURN) / (float(turns_played) + 10.0)
        players = float(at.players)
        to_the_trigger = max(float(at.deck.size()) / (max(rate, 0.1) * self.haste), 1.0)
        if not self.box.finish_round:
            return max(to_the_trigger / players + 0.4, 1.0)
        certain = 1.0 if at.seat == at.players - 1 else 0.0
        return max((to_the_trigger + float(at.seat) + 0.5) / players - 0.5, certain)

    # Money and poverty

    def purse(self, money: i64, loans: i64) -> float:
        """What this much money and debt is worth: for what it buys, and then for what it scores."""
        box = self.box
        # Each pound buys a little less than the one before, and none beyond `enough` buys anything.
        useful = min(float(money), self.enough)
        buys = (self.first_pound - self.per_pound) * useful * (1.0 - 0.5 * useful / self.enough)
        for_now = buys + float(money) * self.per_pound - float(loans) * self.debt
        if self.turns >= 2.0:
            return for_now
        repaid = min(loans, money // box.loan_repayment)
        final = float(money - repaid * box.loan_repayment) * self.per_pound
        final -= float((loans - repaid) * box.unpaid_loan_penalty)
        return final + (for_now - final) * self.turns / 2.0

    def cost_of(self, price: i64, money: i64, loans: i64) -> float:
        """What paying costs a player with this money and debt, with any loans that it needs."""
        if not price:
            return 0.0
        needed = self.loans_for(price, money)
        after = self.purse(money + needed * self.box.loan_amount - price, loans + needed)
        if money == self.money and loans == self.loans:
            return self.wealth - after
        return self.purse(money, loans) - after

    def loans_for(self, price: i64, money: i64) -> i64:
        return (price - money - 1) // self.box.loan_amount + 1 if price > money else i64(0)

    def penalty(self, poverty: i64) -> float:
        """What holding this much poverty costs: a rule of thumb at first, the table at the end."""
        rough = float(poverty) - self.grace * min(float(poverty), self.easily_shed)
        if self.time == 1.0:
            return self.poverty_weight * rough
        if poverty >= self.forgiven:
            exact = float(self.box.poverty_penalty(poverty - self.forgiven))
        else:  # The others then shed less.
            exact = -float(self.box.poverty_penalty(self.forgiven - poverty))
        return self.time * self.poverty_weight * rough + (1.0 - self.time) * exact

    def relief(self, amount: i64) -> float:
        """What losing this much poverty at once is worth."""
        return self.penalty(self.poverty) - self.penalty(max(self.poverty - amount, i64(0)))

    # Effects

    def worth_of_effects(self, effects: list[Effect], now: bool, in_run: bool = True) -> float:
        """What the effects are worth at once, or else at a run to come."""
        worth, self.in_run = 0.0, in_run
        for effect in effects:
            if effect.is_plain:
                worth += self.worth_of_phrase(effect, float(effect.amount), now)
            else:
                worth += self.text.of(self.at, effect, NOW if now else SOON)
        return worth

    def worth_of_phrase(self, effect: Effect, amount: float, now: bool) -> float:
        if effect.which != ABSENT:
            amount *= float(self.at.count(effect.which)) + (
                0.0 if now else self.growth(effect.which)
            )
        rivals = float(self.at.players - 1)
        if effect.verb == w.GAIN:
            return self.worth_of_gain(effect.what, amount, now)
        if effect.verb == w.LOSE or effect.verb == PAY:
            return self.worth_of_gain(effect.what, -amount, now)
        if effect.verb == w.DRAW_CARDS:
            # Cards drawn in a run are still in hand when poverty is counted.
            counted = self.box.poverty_per_hand_card if self.in_run else i64(0)
            card = (self.card_weight + 1.0) * self.appetite * self.can_build - self.burden
            return amount * (card - float(counted) * self.hardship)
        if effect.verb == w.HOUSE_PAUPERS:
            reward = float(effect.other_amount) * (-1.0 if effect.what == w.POVERTY else 1.0)
            housed = min(amount, float(self.paupers) + (0.0 if now else 0.3))
            return self.worth_of_gain(effect.what, housed * reward, now) + housed * self.pauper_cost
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
                return amount * self.later_pound
            money = max(self.money + i64(amount), i64(0))
            return self.purse(money, self.loans) - self.wealth
        if amount >= 0.0:
            return -amount * self.hardship
        if now:
            return self.relief(i64(-amount))
        # Relief is wasted on poverty that is not there, but later runs will bring some.
        return min(-amount, float(self.poverty) + self.runs - 0.5) * self.hardship

    def worth_of_abilities(self, ongoing: Abilities | None) -> float:
        if ongoing is None:
            return 0.0
        worth = self.worth_each_cycle(ongoing)
        for effect in ongoing.text or ():
            worth += self.ongoing_text.of(self.at, effect, SOON)
        worth = worth * min(self.turns / self.cycle, 2.0) * self.ability_share
        triggers = ongoing.triggers
        return worth if triggers is None else worth + self.worth_of_effects(triggers, False, False)

    def worth_of_ability(self, effect: Effect, amount: float, now: bool) -> float:
        worth = self.worth_each_cycle(ability(effect.verb, 1))
        only, box = effect.only, self.box
        if only is not None:
            pieces = len(box.boroughs) if effect.verb == w.CHEAPER_LAND else len(box.cards)
            worth *= min(STEERING * len(self.at.ruleset.texts.items[only]) / float(pieces), 1.0)
        return worth if effect.amount == ABSENT else worth * amount

    def worth_each_cycle(self, ongoing: Abilities) -> float:
        saved = float(ongoing.land_discount) + float(ongoing.building_discount) * 2.0
        worth = saved * self.pound + 0.05 * float(ongoing.extra_cards)
        if ongoing.any_colour:
            worth += 0.5 * BUILDS_PER_CYCLE
        if ongoing.pauper_labour:
            worth += (float(self.paupers) * 0.5 + 0.4) * (self.pauper_cost + 0.5)
        return worth

    # Cards

    def yield_of(self, card: Card, now: bool) -> float:
        """What activating the card brings, less what activating it costs."""
        if card.stands_in:
            return 0.0 if now else 5.0 * clamp(self.runs - 1.0, 0.0, 1.0)
        worth = self.worth_of_effects(card.effects, now)
        if card.fee:
            worth -= (
                self.cost_of(card.fee, self.money, self.loans)
                if now and self.at.phase is Phase.RUNNING
                else float(card.fee) * max(self.later_pound, 0.15)
            )
        if card.needs_a_card and not now:
            worth += 0.5 * self.pauper_cost if self.paupers else -0.5
        return worth

    def amount_on(self, card: Card, verb: i64, ledger: i64) -> i64:
        """How much of a resource the card would gain, or lose, if it were activated now."""
        amount: i64 = 0
        for effect in card.effects:
            if effect.verb == verb and effect.what == ledger:
                times = i64(1) if effect.which == ABSENT else self.at.count(effect.which)
                each = (
                    effect.amount if effect.is_plain else amount_now(self.at, effect, self.at.seat)
                )
                amount += each * times
        return amount

    def worth_face_up(self, card: Card, share: float) -> float:
        """What a built card is worth while it is face up on top, beyond what it scores hidden.

        `share` is how much of a yield still to come is counted.
        """
        kept = 0.0 if self.box.score_hidden_cards else float(card.prestige)
        abilities = self.worth_of_abilities(card.ongoing)
        if not self.may_run or not self.can_run:
            return kept + abilities
        brings = self.yield_of(card, False)
        if card.flips or card.stands_in:
            spent = (brings - kept - self.overhead) * share * self.can_run
            return kept + max(spent + 0.5 * abilities, abilities)
        runs = self.can_run + self.repeat_share * (self.runs - self.can_run)
        return kept + abilities + max(brings - self.overhead, 0.0) * share * runs

    def worth_played(self, card: Card) -> float:
        """What playing the card is worth, before its price and its place in the city."""
        if card.is_action:
            return self.worth_of_effects(card.effects, True, False)
        hidden = float(card.prestige) if self.box.score_hidden_cards else 0.0
        return hidden + self.worth_face_up(card, self.built_share)

    def cost_of_new_stack(self, stacks: i64) -> float:
        """A stack brings poverty at every run, whether or not it then has a card to show."""
        idle_runs = 0.5 * self.can_run + max(self.runs - 1.0, 0.0) * float(stacks) * self.idle_share
        return self.stack_poverty * idle_runs - self.stack_weight * self.time

    def promise_of(self, card: Card, played: float) -> float:
        """What the player stands to gain by playing the card some time."""
        price = float(self.at.price_of_card(card))
        dear = max(price - float(self.money) - 8.0, 0.0) * 0.2
        return max(played - price * self.pound - dear, 0.0)

    def worth_held(self, promise: float, appetite: float) -> float:
        """What any card but a pauper is worth in hand."""
        return (
            self.card_weight + promise * self.hand_share
        ) * appetite * self.can_run - self.burden

    def worth_in_hand(self, card: Card, played: float) -> float:
        if card.is_pauper:
            labour = self.card_weight if self.at.player.abilities.pauper_labour else 0.0
            return labour - self.pauper_cost
        chance = self.can_build if card.flips and not card.prestige else 0.5 + 0.5 * self.can_build
        return self.worth_held(self.promise_of(card, played) * chance, self.appetite)
