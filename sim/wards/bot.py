"""The `standard` bot of Guilds of London. It rates each action by its gain, less what it spends.

Ending the turn rates 0, so the bot plays on for as long as some card is worth more than keeping it.
"""

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from evenhand.engine import (
    NONE,
    NOW,
    Effect,
    HeuristicBot,
    State,
    details,
    item_of,
    kind_of,
    zero_floats,
    zeros,
)

from . import position as p
from . import words as w
from .appraisal import Appraisal
from .bargaining import gain_from_replacing
from .components import GUILDHALL
from .contests import Contests
from .effects import needs_targets
from .plans import NEVER, Plans
from .position import Phase, Position

# The least that spending anything costs, so that nothing is spent for no gain.
TRIFLE: Final = 0.02
# A card over the hand limit is not quite worthless, as it widens the choice of what to keep.
SURPLUS: Final = 0.85
# The share of their usual worth that cards and neutral pawns have when drawn in the last turn.
LAST_CHANCE: Final = 0.6


@final
class WardsBot(HeuristicBot):
    def __init__(self, at: Position, weights: dict[str, float], noise: float) -> None:
        super().__init__(noise)
        self.at = at
        self.value = Appraisal(at, self, weights)
        self.contests = Contests(at, self.value, weights)
        self.plans = Plans(at, self.contests, weights)
        self.stock_weight = max(weights["stock"], 0.1)
        self.rest_weight = weights["rest"]
        self.ability_weight = weights["ability"]
        self.suit_weight = weights["suit"]
        # All that the values remembered from earlier decisions rest on.
        self.board = at.board
        self.facts: vec[i64] = zeros(
            9 + 4 * at.players + sum([int(card.copies) for card in at.box.mayoral_cards])
        )
        self.fact_count: i64 = 0
        self.changed = True
        # For each tile, the gain from a move by card. For each suit, the best such gain.
        self.by_card: vec[float] = zero_floats(len(at.box.sites))
        self.best_move: vec[float] = zero_floats(w.SUIT_COUNT)
        # For each card in hand: what it is worth for its ability, and in all.
        self.appraised: vec[i64] = zeros(len(at.box.cards))
        self.for_ability: vec[float] = zero_floats(len(at.box.cards))
        self.in_hand: vec[float] = zero_floats(len(at.box.cards))
        self.opening = 0.0
        self.coin_move_price = self.saving_by_passing = 0.0
        # The rating of each ability in hand, and the best one that could move more pawns than wait.
        self.ability: vec[float] = zero_floats(len(at.box.cards))
        self.hired: vec[i64] = zeros(len(at.box.cards))
        self.short_of_pawns: i64 = NONE
        self.rounds_to_judge = 1

    def standing(self, state: State, seat: i64) -> float:
        assert isinstance(state, Position)
        state.seat, state.player = seat, state.seats[seat]
        self.facts[0] = NONE  # The values remembered are about to be overwritten.
        self.value.survey(state)
        return self.value.standing()

    # Looking over the table

    def survey(self, state: State) -> None:
        assert isinstance(state, Position)
        self.at = self.value.at = self.contests.at = state
        self.contests.decision += 1
        if self.outlook_has_changed():
            self.value.survey(state)
            self.contests.survey(state)
        phase = state.phase
        if (
            phase is not Phase.KEEPING
            and phase is not Phase.NEGOTIATING
            and phase is not Phase.CHOOSING_SLOT
        ):
            self.plans.survey(state)
            if phase is not Phase.TARGETING:
                self.survey_hand()
            if phase is Phase.PLAYING:
                self.survey_abilities()

    def outlook_has_changed(self) -> bool:
        at = self.at
        self.changed, self.board, self.fact_count = at.board is not self.board, at.board, 0
        self.check_fact(at.seat + 1)
        self.check_fact(at.board.changes)
        self.check_fact(at.round)
        self.check_fact(at.stage)
        self.check_fact(at.turn)
        self.check_fact(self.banned)
        for seat in range(at.players):
            self.check_fact(at.order.items[seat])
            self.check_fact(at.seats[seat].neutrals)
            self.check_fact(i64(0) if seat == at.seat else at.seats[seat].hand.size())
            self.check_fact(i64(0) if seat == at.seat else at.pawns_on(GUILDHALL, seat))
        for number in at.player.mayoral.items:
            self.check_fact(number)
        self.check_fact(NONE)
        return self.changed or at.has_text

    def check_fact(self, fact: i64) -> None:
        if self.facts[self.fact_count] != fact:
            self.facts[self.fact_count], self.changed = fact, True
        self.fact_count += 1

    def survey_hand(self) -> None:
        at, box, value, plans = self.at, self.at.box, self.value, self.plans
        for suit in range(i64(w.SUIT_COUNT)):
            self.best_move[suit] = 0.0
        for tile in at.board.face_up.items:
            cards, self.by_card[tile] = plans.cards[tile], 0.0
            if cards:
                self.by_card[tile] = gain = plans.gain(tile, cards)
                for suit in range(i64(w.SUIT_COUNT)):
                    if (box.suits[tile] >> suit) & 1:
                        self.best_move[suit] = max(self.best_move[suit], gain)

        for number in at.player.hand.items:
            card = box.cards[number]
            worth = self.worth_for_ability(number)
            demand = max(self.best_move[card.suit] - value.card, 0.0)
            copies = max(plans.suit_cards[card.suit], i64(1))
            self.in_hand[number] = worth + self.suit_weight * demand / float(copies)

        hand = at.player.hand.size()
        draw = box.turn_draw if at.plays else box.pass_draw
        forgone = min(hand + draw, box.hand_limit) - min(hand + box.turn_draw, box.hand_limit)
        self.opening = self.rest_weight * value.card * float(forgone)
        if box.coin_moves and at.phase is Phase.PLAYING:
            cost = box.coin_move_cost
            saving = self.surplus(cost, box.turn_draw)
            # Paying keeps the larger draw, but still spends part of the hand being saved up.
            self.coin_move_price = self.payment(cost, NONE) - saving + 0.5 * self.opening
            self.saving_by_passing = self.surplus(cost, draw) - saving

    def worth_for_ability(self, number: i64) -> float:
        if self.appraised[number] != self.contests.outlook:
            self.appraised[number] = self.contests.outlook
            card, value = self.at.box.cards[number], self.value
            profit = value.worth(card.effects) - float(card.cost + 1) * value.card
            share = self.ability_weight * value.time if self.allows(w.ABILITY) else 0.0
            self.for_ability[number] = value.card + TRIFLE + share * max(profit, 0.0)
        return self.for_ability[number]

    # What things cost

    def surplus(self, cards: i64, draw: i64) -> float:
        """The worth of those of these cards that the hand limit would have taken anyway."""
        over = self.at.player.hand.size() + draw - self.at.box.hand_limit
        return SURPLUS * self.value.card * float(max(min(over, cards), i64(0)))

    def price_of_playing(self, worth: float, cards: i64) -> float:
        """The first card of a turn also gives up the larger draw."""
        return worth + self.opening - self.surplus(cards, self.at.box.turn_draw)

    def payment(self, coins: i64, apart_from: i64) -> float:
        """The worth of the cheapest cards and tokens that make up a price."""
        hand, tokens = self.at.player.hand.items, self.at.total(self.at.seat, w.COINS)
        total, floor = 0.0, NEVER
        while coins > 0:
            cheapest, copies = -NEVER, i64(0)
            if tokens and self.value.coin + TRIFLE > floor:
                cheapest, copies = self.value.coin + TRIFLE, tokens
            skip = apart_from
            for number in hand:
                worth = self.in_hand[number]
                if number == skip:
                    skip = NONE
                elif floor < worth <= cheapest:
                    cheapest, copies = worth, copies + 1 if worth == cheapest else i64(1)
            if not copies:
                return -NEVER
            total += cheapest * float(min(copies, coins))
            coins, floor = coins - copies, cheapest
        return total

    # Ratings

    def rate(self, action: i64) -> float:
        rating = self.rate_by_itself(action)
        if self.at.has_text:
            rating += self.value.text.set_off_by(self.at, self.at.script, action)
        return rating

    def rate_by_itself(self, action: i64) -> float:
        kind = kind_of(action)
        first, second = details(action)
        at, plans = self.at, self.plans
        if kind == w.COIN_MOVE:
            return self.rate_coin_move(first, second)
        if kind == w.DONE:
            return 0.0
        if kind == w.REWARD:
            return self.rate_target(first, second) - TRIFLE
        if kind == w.VETO:
            return plans.gain_from_veto(first) - self.value.veto - TRIFLE
        if kind == w.NEGOTIATE:
            return gain_from_replacing(self.contests, second)
        if kind == w.CHOOSE:
            return self.value.text.of_answer(at, at.script, first)
        if kind == w.KEEP:
            return self.value.forecast(at.box.mayoral_cards[first].effects[0])
        if kind == w.DISCARD and first == p.A_COIN_TOKEN:
            draw = at.box.turn_draw if at.plays else at.box.pass_draw
            return -self.value.coin - TRIFLE - self.surplus(1, draw)
        number = at.box.card_of_item[item_of(action)]
        if kind == w.MOVE:
            price = self.price_of_playing(self.for_ability[number], 1)
            return self.by_card[first] - plans.loss[second] - price
        if kind == w.HIRE:
            gain = self.gain_from_hiring(1) + self.move_unlocked(number, 1)
            return gain - self.price_of_playing(self.in_hand[number], 1)
        if kind == w.ABILITY:
            cards = 1 + at.box.cards[number].cost
            unlocked = self.move_unlocked(number, cards) if self.hired[number] > 0 else 0.0
            return self.ability[number] + unlocked
        return -self.in_hand[number]

    def rate_coin_move(self, target: i64, source: i64) -> float:
        """Cards that passing would waste can pay, but only once no card is worth playing."""
        at, plans = self.at, self.plans
        left = min(plans.cards[target], at.coins_at_hand() - at.box.coin_move_cost)
        moves = i64(1) if self.opening > 0.0 else 1 + left
        rating = plans.gain(target, moves) - plans.loss[source] - self.coin_move_price
        if_passing = plans.gain(target, 1) - plans.loss[source] - self.coin_move_price
        if_passing += self.saving_by_passing
        return max(rating, min(if_passing, TRIFLE * if_passing))

    def gain_from_hiring(self, count: i64) -> float:
        """Each pawn is worth less, the more there are waiting in the Guildhall."""
        waiting, total = float(self.at.pawns_on(GUILDHALL, self.at.seat)), 0.0
        for _ in range(min(count, self.at.player.supply)):
            glut = waiting / self.stock_weight
            total += self.value.pawn / (1.0 + glut * glut) + self.value.guildhall_bonus()
            waiting += 1.0
        return total

    def move_unlocked(self, number: i64, cards_spent: i64) -> float:
        """When pawns are short, hiring comes before the move that wants them."""
        at, best, short = self.at, 0.0, self.short_of_pawns
        others = at.player.hand.size() - cards_spent
        if short != NONE and short != number and others > at.box.cards[short].cost:
            best = self.ability[short]
        for suit in range(i64(0 if self.plans.waiting or others <= 0 else w.SUIT_COUNT)):
            if self.plans.suit_cards[suit] > (1 if suit == at.box.cards[number].suit else 0):
                best = max(best, self.best_move[suit] - self.value.card - TRIFLE)
        return max(best - self.value.guildhall_bonus(), 0.0)

    def survey_abilities(self) -> None:
        at, best = self.at, 0.0
        self.short_of_pawns, coins = NONE, at.coins_at_hand()
        for number in at.player.hand.items:
            if at.box.cards[number].cost < coins:
                self.ability[number] = rating = self.rate_ability(number)
                short = self.plans.waiting + self.hired[number] < 0
                if short and rating > best and self.allows(w.ABILITY):
                    self.short_of_pawns, best = number, rating

    def rate_ability(self, number: i64) -> float:
        """This also counts the pawns that it hires, less those that it moves."""
        card, gain = self.at.box.cards[number], 0.0
        hired: i64 = 0
        for effect in card.effects:
            if not effect.is_plain:
                gain += self.value.text.of(self.at, effect, NOW)
            elif effect.verb == w.HIRE_PAWNS:
                hired += min(effect.amount, self.at.player.supply)
                gain += self.gain_from_hiring(effect.amount)
            elif not needs_targets(effect):
                gain += self.gain_at_once(effect)
            elif not self.allows(w.REWARD):
                continue
            elif effect.verb == w.MOVE_BEADLE or effect.verb == w.HASTEN:
                gain += self.plans.gain_from_best_target(effect)
            else:
                gain += self.plans.gain_from_effect(effect, hired, card.suit)
                hired -= effect.amount
        self.hired[number] = hired
        worth = self.for_ability[number] + self.payment(card.cost, number)
        return gain - self.price_of_playing(worth, 1 + card.cost)

    def gain_at_once(self, effect: Effect) -> float:
        """An effect that asks for no target. What it gives can still be used in this round."""
        at, value = self.at, self.value
        time = max(value.time, LAST_CHANCE)
        if effect.verb == w.DRAW_CARDS:
            room = max(at.box.hand_limit + 1 - at.player.hand.size(), i64(1))
            return float(min(effect.amount, room)) * value.card_weight * time
        if effect.verb == w.TAKE_NEUTRALS and self.allows(w.NEGOTIATE):
            taken = float(min(effect.amount, at.neutral_pool))
            return taken * value.neutral_weight * time / (1.0 + 0.3 * float(at.player.neutrals))
        if effect.verb == w.DRAW_MAYORAL and not at.mayoral_deck.available():
            return 0.0
        return value.worth_of(effect)

    def rate_target(self, target: i64, choice: i64) -> float:
        at, plans = self.at, self.plans
        if at.phase is Phase.CHOOSING_SLOT:
            return self.value.suit_bonus[choice]
        if at.effect().verb == w.HASTEN:
            return plans.gain_from_lowering(target)
        if at.effect().verb == w.MOVE_BEADLE:
            return plans.gain_from_beadle_leaving(choice) + plans.gain_from_hastening(target, 1)
        if at.effect().amount - at.owed >= at.box.pawns[at.seat]:
            return NEVER  # Every pawn could have moved by now. More would be to and fro.
        return plans.gain(target, at.owed + plans.cards[target]) - plans.loss_in_leaving(choice)
