"""London's `standard` bot. It rates each action by how much better off it leaves the player.

A card's worth is counted in stages: a share in hand, more once built, and all of it once
activated. So each step of draw, build and run shows a gain, and the largest gain is taken.
"""

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from evenhand.engine import (
    NONE,
    SCORE,
    HeuristicBot,
    Pile,
    State,
    details,
    kind_of,
    zero_floats,
    zeros,
)

from . import position as p
from . import words as w
from .appraisal import Appraisal, clamp
from .components import Borough, Card
from .position import Phase, Position
from .scoring import scoring_cards

NEVER: Final = -1e6
MOST_WORTH_WAITING_FOR: Final = 4.0
POVERTY_TO_WAIT_FOR: Final = 4
RUNS_ON_TOP: Final = 1.6  # Those that a borough sees before another covers it.
# What these add to the final score for every ten turns to come, fitted to games of self-play.
BOROUGH_HELD: Final = 2.5
LOAN_HELD: Final = 1.2


@final
class LondonBot(HeuristicBot):
    def __init__(self, at: Position, weights: dict[str, float], noise: float) -> None:
        super().__init__(noise)
        self.at = at
        self.cards = at.box.cards
        self.value = Appraisal(at, weights)
        self.borough_weight = weights["borough"]
        self.land_weight = weights["land"]
        self.estate_weight = weights["estate"]
        self.building_weight = weights["building"]
        self.pair_weight = weights["pair"]
        self.run_weight = weights["run"]
        self.deck_weight = weights["deck"]
        self.hold_share = weights["hold"]
        self.patience = weights["patience"]
        self.reserve_weight = weights["reserve"]
        self.momentum = weights["momentum"]
        self.need_weight = weights["need"]
        self.draw_weight = weights["draw"]
        # For each set of the deck: the share of paupers, and the other cards' average promise.
        self.pauper_share: vec[float] = zero_floats(len(w.SETS))
        self.promise: vec[float] = zero_floats(len(w.SETS))
        self.study_the_deck()
        # Each card's worth is worked out once a decision.
        self.decision: i64 = 0
        self.appraised: vec[i64] = zeros(len(at.box.cards))
        self.in_hand: vec[float] = zero_floats(len(at.box.cards))
        self.played: vec[float] = zero_floats(len(at.box.cards))
        # The same goes for the gain from the card last rated, which is offered for each stack.
        self.last_rated: i64 = NONE
        self.last_gain = 0.0
        self.cards_shed: i64 = 0  # By the last plan for developing.
        self.rounds_to_judge = 3

    def study_the_deck(self) -> None:
        value = self.value
        value.survey(self.at)
        for number in range(i64(len(w.SETS))):
            cards = [self.cards[card] for card in self.at.box.sets[number].items]
            others = [card for card in cards if not card.is_pauper]
            self.pauper_share[number] = 1.0 - len(others) / max(len(cards), 1)
            for card in others:
                promise = value.promise_of(card, value.worth_played(card))
                self.promise[number] += promise / len(others)

    def survey(self, state: State) -> None:
        assert isinstance(state, Position)
        self.at = state
        self.decision += 1
        self.last_rated = NONE
        self.value.may_run = self.allows(w.RUN) and self.allows(w.ACTIVATE)
        self.value.survey(state)

    def standing(self, state: State, seat: i64) -> float:
        assert isinstance(state, Position)
        state.seat, state.player = seat, state.cities[seat]
        self.survey(state)
        value, player = self.value, state.player
        points = float(state.total(seat, SCORE)) + value.wealth - value.penalty(value.poverty)
        points += BOROUGH_HELD * value.horizon * float(player.boroughs.size())
        points -= LOAN_HELD * value.horizon * float(value.loans)
        for number in scoring_cards(state, seat).items:
            points += float(self.cards[number].prestige)
        for stack in range(player.tops.size()):
            if player.faces.items[stack] != p.FACE_DOWN:
                card = state.top_card(stack)
                points += value.worth_face_up(card, 0.8 * value.built_share)
                points -= value.worth_face_up(card, 0.0) - value.worth_of_abilities(card.ongoing)
        for number in player.hand.items:
            points += self.keep(number)
        return points

    def rate(self, action: i64) -> float:
        rating = self.rate_by_itself(action)
        if self.at.has_text:
            rating += self.value.text.set_off_by(self.at, self.at.script, action)
        return rating

    def rate_by_itself(self, action: i64) -> float:
        kind = kind_of(action)
        first, second = details(action)
        if kind == w.DRAW:
            return self.rate_blind_draw() if first == NONE else self.rate_taking(first)
        if kind == w.DISCARD:
            return self.rate_discard(first)
        if kind == w.BUILD:
            return self.rate_build(first, second)
        if kind == w.ACTIVATE:
            return self.rate_borough_now() if first == NONE else self.rate_activation(first, second)
        if kind == w.DEVELOP:
            return self.rate_developing()
        if kind == w.RUN:
            return self.rate_running_now()
        if kind == w.BUY_LAND:
            return self.rate_blind_purchase() if first == NONE else self.rate_purchase(first)
        if kind == w.DRAW_THREE:
            return self.rate_drawing(self.at.box.action_draw)
        if kind == w.REPAY:
            return self.rate_repayment()
        if kind == w.CHOOSE:
            self.value.in_run = self.at.next_phase is Phase.RUNNING
            return self.value.text.of_answer(self.at, self.at.script, first)
        # The turn is spent already, so a further card goes down at no cost in time.
        return -self.momentum * self.value.can_run if self.at.phase is Phase.DEVELOPING else 0.0

    def keep(self, number: i64) -> float:
        """What the card is worth in hand. This also brings `played` up to date for it."""
        if self.appraised[number] != self.decision:
            self.appraised[number] = self.decision
            card = self.cards[number]
            self.played[number] = self.value.worth_played(card)
            self.in_hand[number] = self.value.worth_in_hand(card, self.played[number])
        return self.in_hand[number]

    # Drawing and discarding

    def rate_taking(self, number: i64) -> float:
        card = self.cards[number]
        completes_pair = not card.is_pauper and self.value.colours[card.colour] % 2 == 1
        return self.keep(number) + (
            self.pair_weight * self.value.can_run if completes_pair else 0.0
        )

    def rate_blind_draw(self) -> float:
        at, value = self.at, self.value
        # A table that only ever takes from the board never finishes, and people tire of that.
        worth = self.worth_of_unseen_card(value.appetite) + self.deck_weight
        worth += 0.0005 * float(at.round * at.round)
        if at.deck.size() == 1 and at.next_phase is not Phase.RUNNING:
            worth -= value.foresight * min(self.worth_still_to_run(), MOST_WORTH_WAITING_FOR)
        return worth

    def worth_still_to_run(self) -> float:
        """What is lost if the game ends before the city is run again."""
        at, worth = self.at, 0.0
        for stack in range(at.player.tops.size()):
            card = at.top_card(stack)
            if at.player.faces.items[stack] == p.READY and card.flips:
                worth += self.value.worth_face_up(card, 1.0) - self.value.worth_face_up(card, 0.0)
        return worth

    def worth_of_unseen_card(self, appetite: float) -> float:
        """The average card of the set that is now being drawn."""
        at, value = self.at, self.value
        number = self.cards[at.deck.top()].set if at.deck.size() else i64(len(w.SETS) - 1)
        held = value.worth_held(self.promise[number] * (0.5 + 0.5 * value.can_build), appetite)
        held += 0.5 * self.pair_weight * value.can_run * appetite
        paupers = self.pauper_share[number]
        return (1.0 - paupers) * held - paupers * value.pauper_cost

    def rate_drawing(self, count: i64) -> float:
        """What drawing several cards is worth. Those over the hand limit add nothing."""
        at, value = self.at, self.value
        held = at.player.hand.size()
        count = min(min(count, at.cards_to_draw()), max(at.hand_limit() - held, i64(0)))
        appetite = value.appetite_with(held - value.paupers + count // 2)
        extra = self.draw_weight * appetite * value.can_build
        return float(count) * (self.worth_of_unseen_card(appetite) + extra)

    def rate_discard(self, number: i64) -> float:
        if self.at.phase is Phase.HOUSING_PAUPERS:
            return 1.0 - self.keep(number)
        card = self.cards[number]
        breaks_pair = not card.is_pauper and self.value.colours[card.colour] % 2 == 0
        return -self.keep(number) - (self.pair_weight * self.value.can_run if breaks_pair else 0.0)

    def cheapest_discard(self, hand: Pile, card: Card | None, apart_from: i64) -> i64:
        """The place in `hand` of the card least missed, of those that pay for building `card`."""
        cheapest: i64 = NONE
        least = 0.0
        colours = p.ANY_CARD if card is None else self.at.colours_that_pay(card)
        for place in range(hand.size()):
            number = hand.items[place]
            if place != apart_from and self.cards[number].is_one_of(colours):
                worth = self.keep(number)
                if cheapest == NONE or worth < least:
                    cheapest, least = place, worth
        return cheapest

    # Developing

    def gain_from_play(self, hand: Pile, place: i64, money: i64, loans: i64) -> float:
        """The gain from playing the card at that place in `hand`, before it is given a stack."""
        number = hand.items[place]
        card = self.cards[number]
        price = self.at.price_of_card(card)
        if card.is_pauper or (price > money and not self.allows(w.LOAN)):
            return NEVER
        gain = -self.keep(number) - self.value.cost_of(price, money, loans)
        if not card.is_action:
            discard = self.cheapest_discard(hand, card, place)
            if discard == NONE:
                return NEVER
            gain += self.building_weight * self.value.time - self.keep(hand.items[discard])
        return gain + self.played[number]

    def cost_of_stack(self, stack: i64) -> float:
        player = self.at.player
        if stack == player.tops.size():
            # A spent stack that could have been covered lies idle at the next run.
            idle = self.value.can_run if player.faces.find(p.FACE_DOWN) != NONE else 0.0
            return self.value.cost_of_new_stack(stack) + idle * self.value.stack_poverty
        if player.faces.items[stack] == p.FACE_DOWN:
            return 0.0
        number = player.tops.items[stack]
        self.keep(number)
        hidden = self.cards[number].prestige if self.at.box.score_hidden_cards else i64(0)
        return self.played[number] - float(hidden)

    def rate_build(self, number: i64, stack: i64) -> float:
        if number != self.last_rated:
            hand = self.at.player.hand
            place = hand.find(number)
            self.last_rated = number
            self.last_gain = self.gain_from_play(hand, place, self.value.money, self.value.loans)
        if self.cards[number].is_action:
            return self.last_gain
        return self.last_gain - self.cost_of_stack(stack)

    def rate_developing(self) -> float:
        """Plan the action: the best play, then the best of what is left, while there is a gain."""
        if not self.allows(w.BUILD):
            return NEVER
        at, value = self.at, self.value
        hand, money, loans = at.player.hand.copy(), value.money, value.loans
        stacks, spare = at.player.tops.size(), at.player.faces.count(p.FACE_DOWN)
        total, self.cards_shed = 0.0, 0
        while True:
            room = 0.0 if spare else value.cost_of_new_stack(stacks)
            best: i64 = NONE
            best_gain = 0.0
            for place in range(hand.size()):
                gain = self.gain_from_play(hand, place, money, loans)
                gain -= 0.0 if self.cards[hand.items[place]].is_action else room
                if gain > best_gain:
                    best, best_gain = place, gain
            if best == NONE:
                self.cards_shed = at.player.hand.size() - hand.size()
                return total if total > 0.0 else -5.0
            total += best_gain
            card = self.cards[hand.take_at(best)]
            needed = value.loans_for(at.price_of_card(card), money)
            money += needed * at.box.loan_amount - at.price_of_card(card)
            loans += needed
            if not card.is_action:
                hand.take_at(self.cheapest_discard(hand, card, NONE))
                stacks, spare = (stacks, spare - 1) if spare else (stacks + 1, spare)

    # Running

    def gain_from_activation(self, card: Card, flipped: Card) -> float:
        value, hand = self.value, self.at.player.hand
        if card.fee > value.money and not self.allows(w.LOAN):
            return NEVER
        gain = value.yield_of(card, True)
        if card.needs_a_card:
            discard = self.cheapest_discard(hand, None, NONE)
            if discard == NONE:
                return NEVER
            gain += float(self.at.box.poverty_per_hand_card) * value.hardship
            gain -= self.keep(hand.items[discard])
        if not card.flips:
            return gain
        # Once the run is paid for, saving a card for the next one has less to be said for it.
        share = value.built_share * (self.hold_share if self.at.phase is Phase.RUNNING else 1.0)
        return gain - value.worth_face_up(flipped, share)

    def rate_activation(self, stack: i64, stand_in: i64) -> float:
        at, value = self.at, self.value
        card = at.top_card(stack)
        flipped = card if stand_in == NONE else at.top_card(stand_in)
        gain = self.gain_from_activation(card, flipped)
        if gain <= 0.0:
            return gain - 0.01  # A card that would bring nothing is left alone.
        # Order matters: cards that count face-up cards go first, and money before what costs it.
        for effect in card.effects:
            if 0 <= effect.which < w.PER_STACK:
                return gain + 20.0
        return 0.01 * gain if card.fee > value.money else gain

    def rate_borough_now(self) -> float:
        """Poverty comes first, for cards to relieve, and so does money. Relief can wait."""
        for effect in self.at.top_borough().run_effects:
            if effect.verb == w.GAIN or (effect.verb == w.LOSE and effect.what == w.MONEY):
                return 100.0
        return -1.0

    def rate_running_now(self) -> float:
        """A run loses nothing by waiting a turn, if developing first empties much of the hand."""
        rating, each = self.rate_running(), self.at.box.poverty_per_hand_card
        if self.value.can_build < 1.0 or self.at.player.hand.size() * each < POVERTY_TO_WAIT_FOR:
            return rating
        developing = self.rate_developing()
        is_worth_it = self.cards_shed * each >= POVERTY_TO_WAIT_FOR
        return min(rating, developing - 0.01) if is_worth_it else rating

    def rate_running(self) -> float:
        at, value = self.at, self.value
        box, player = at.box, at.player
        total = self.run_weight * value.time
        held = player.hand.size()
        takings: i64 = 0
        relief: i64 = 0
        for stack in range(player.tops.size() if value.may_run else i64(0)):
            card = at.top_card(stack)
            if player.faces.items[stack] == p.READY and card.effects:
                gain = self.gain_from_activation(card, card)
                if gain > 0.0:
                    # Relief is valued below, together with the poverty that the run brings.
                    lost = value.amount_on(card, w.LOSE, w.POVERTY)
                    total += gain - (value.relief(lost) if lost else 0.0)
                    relief += lost
                    takings += value.amount_on(card, w.GAIN, w.MONEY) - card.fee
        # With an empty purse, money now is worth far more than the same money later.
        shortfall = max(float(box.loan_amount - value.money), 0.0)
        total += clamp(float(takings), 0.0, shortfall) * self.need_weight * value.time
        if player.boroughs.size():
            total += value.worth_of_effects(at.top_borough().run_effects, True)
        poverty = held * box.poverty_per_hand_card + value.loans * box.poverty_per_loan
        poverty += player.tops.size() * box.poverty_per_stack
        poverty += max(value.poverty - relief, i64(0))
        cost = value.penalty(poverty) - value.penalty(value.poverty)
        # Waiting would not avoid the poverty for paupers and loans, if the city is ever to be run.
        unavoidable = value.paupers * box.poverty_per_hand_card + value.loans * box.poverty_per_loan
        allowance = float(unavoidable) * value.hardship * self.patience * value.can_run
        return total - cost + clamp(total, 0.0, allowance)

    # Land and loans

    def worth_of_borough(self, number: i64) -> float:
        """A borough's worth less its price, apart from the cards that it draws."""
        at, value = self.at, self.value
        borough = at.box.boroughs[number]
        worth = float(borough.prestige) + value.relief(borough.relief)
        worth += self.borough_weight * value.horizon + self.worth_on_top(number)
        worth += self.land_weight * value.time + self.estate_weight * self.added_yield(borough)
        return worth - value.cost_of(at.price_of_borough(number), value.money, value.loans)

    def added_yield(self, borough: Borough) -> float:
        """What the borough adds to the next run, through the cards that count boroughs."""
        at, value, worth = self.at, self.value, 0.0
        side = w.PER_NORTH if borough.north else w.PER_SOUTH
        for stack in range(at.player.tops.size()):
            if at.player.faces.items[stack] != p.FACE_DOWN:
                for effect in at.top_card(stack).effects:
                    per = effect.which
                    if (
                        per == w.PER_BOROUGH
                        or per == side
                        or (per == w.PER_RIVER and borough.river)
                    ):
                        amount = float(-effect.amount if effect.verb == w.LOSE else effect.amount)
                        worth += value.worth_of_gain(effect.what, amount, False)
        return worth * value.can_run

    def worth_on_top(self, number: i64) -> float:
        value, borough = self.value, self.at.box.boroughs[number]
        each_run = value.worth_of_effects(borough.run_effects, False)
        return each_run * min(value.runs, RUNS_ON_TOP) + 0.6 * value.worth_of_abilities(
            borough.ongoing
        )

    def worth_covered_over(self) -> float:
        boroughs = self.at.player.boroughs
        return self.worth_on_top(boroughs.top()) if boroughs.size() else 0.0

    def rate_purchase(self, number: i64) -> float:
        cards = self.rate_drawing(self.at.box.boroughs[number].cards)
        return self.worth_of_borough(number) + cards - self.worth_covered_over()

    def rate_blind_purchase(self) -> float:
        """The average over the boroughs not yet seen, taken in an order that gives nothing away."""
        at = self.at
        worth = 0.0
        cards: i64 = 0
        unseen = at.borough_deck.copy()
        unseen.sort()
        for number in unseen.items:
            worth += self.worth_of_borough(number)
            cards += at.box.boroughs[number].cards
        left = unseen.size()
        worth = worth / float(left) - self.worth_covered_over()
        return worth + self.rate_drawing((cards + left // 2) // left)

    def rate_repayment(self) -> float:
        """Repaying does not use up the draw, so it is rated as all or nothing."""
        value = self.value
        if value.turns <= 0.0:
            # Final scoring will repay it anyway, so all there is to save is a last run's poverty.
            return 100.0 if self.rate_running() > 0.0 else -100.0
        gain = value.purse(value.money - self.at.box.loan_repayment, value.loans - 1)
        return 100.0 if gain >= value.wealth + self.reserve_weight * value.time else -100.0
