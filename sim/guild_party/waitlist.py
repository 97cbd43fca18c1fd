"""A bot's hand: which cards to onboard, which to sell and which to trade."""

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from evenhand.engine import zero_floats, zeros

from . import words as w
from .abilities import cheapens
from .appraisal import Appraisal
from .components import Components
from .memo import Memo
from .position import Position

MOST_CARDS: Final = 60
NEXT_IN_LINE: Final = 0.6  # Each card waits behind the better ones, and so counts for less.


@final
class Waitlist:
    """The hand from before the action under way, best card first. A set of its cards is bits."""

    def __init__(self, box: Components, value: Appraisal, weights: dict[str, float]) -> None:
        self.box, self.value = box, value
        self.any_card, self.hand_share = weights["card"], weights["hand"]
        self.prospect = weights["prospect"]
        self.held: vec[i64] = zeros(MOST_CARDS)
        self.count: i64 = 0
        self.number: vec[i64] = zeros(MOST_CARDS)
        self.cost: vec[i64] = zeros(MOST_CARDS)
        self.discount: vec[i64] = zeros(MOST_CARDS)
        self.surplus: vec[float] = zero_floats(MOST_CARDS)  # Its worth in the guild, less its cost.
        self.keep: vec[float] = zero_floats(MOST_CARDS)  # Its worth in hand.
        self.has_bargain = False
        self.draw = 0.0  # The worth of an unseen card.
        # The last deal tried.
        self.bought: i64 = 0
        self.sold: i64 = 0
        self.traded: i64 = 0
        self.spent: i64 = 0
        self.earned: i64 = 0
        self.gain = 0.0

    def read_hand(self, at: Position, memo: Memo) -> None:
        self.count = 0
        for number in at.guilds[at.seat].hand.items:
            self.hold(number)
        if at.action != w.CONTRACT:
            for number in at.handled.items:
                self.hold(number)
        for place in range(self.count):
            memo.see(self.held[place])

    def hold(self, number: i64) -> None:
        if self.count < MOST_CARDS:
            place = self.count
            while place > 0 and self.held[place - 1] > number:
                self.held[place] = self.held[place - 1]
                place -= 1
            self.held[place] = number
            self.count += 1

    def appraise(self, at: Position) -> None:
        value, guild = self.value, at.guilds[at.seat]
        for last in range(self.count):
            card, place = self.box.adventurers[self.held[last]], last
            surplus = value.of_recruit(card) - value.silver * float(card.cost)
            while place > 0 and self.surplus[place - 1] < surplus:
                self.number[place], self.surplus[place] = (
                    self.number[place - 1],
                    self.surplus[place - 1],
                )
                place -= 1
            self.number[place], self.surplus[place] = card.number, surplus
        floor = self.any_card * value.silver * float(self.box.sell_silver)
        share, self.has_bargain = self.hand_share * min(value.horizon, 1.0), False
        prospect = self.prospect * value.growth
        for place in range(self.count):
            card = self.box.adventurers[self.number[place]]
            self.cost[place], self.discount[place] = card.cost, 0
            self.keep[place] = floor + share * max(self.surplus[place], 0.0)
            share *= NEXT_IN_LINE
            if self.surplus[place] > self.keep[place]:
                self.has_bargain = True
                prospect *= NEXT_IN_LINE
                for piece in guild.pieces:
                    if cheapens(guild, piece, card):
                        self.discount[place] += piece.discount()
        self.draw = floor + prospect + value.of_lucky_draw()

    def deal(self, silver: i64, may_onboard: bool, may_sell: bool) -> i64:
        """Buy the best that can be paid for, and sell the worst. Returns the silver left."""
        price = self.box.sell_silver if may_sell else i64(0)
        self.bought = self.sold = self.spent = self.earned = 0
        self.gain = 0.0
        if may_onboard:
            most, has_discount = silver + price * self.count, True
            for place in range(self.count):
                cost = self.cost[place]
                if has_discount:
                    cost -= min(cost, self.discount[place])
                if self.surplus[place] > self.keep[place] and cost + price <= most:
                    most -= cost + price
                    has_discount = has_discount and cost == self.cost[place]
                    self.bought |= i64(1) << place
                    self.spent += cost
                    self.gain += self.surplus[place] - self.keep[place]
                    self.gain += self.value.silver * float(self.cost[place])
        silver -= self.spent
        place = self.count if may_sell else i64(0)
        while place > 0:
            place -= 1
            is_junk = self.keep[place] < self.value.silver * float(price)
            if not self.bought >> place & 1 and (is_junk or silver + self.earned < 0):
                self.sold |= i64(1) << place
                self.earned += price
                self.gain -= self.keep[place]
        return silver + self.earned

    def plan_trade(self) -> float:
        """What is gained by trading the cards that the last deal left."""
        self.traded = 0
        gain, draw = 0.0, self.draw * float(self.box.trade_draw)
        for place in range(self.count):
            if not self.bought >> place & 1 and self.keep[place] < draw:
                self.traded |= i64(1) << place
                gain += draw - self.keep[place]
        return gain

    def cards_for(self, kind: i64) -> i64:
        if kind == w.ONBOARD:
            return self.bought
        return self.sold if kind == w.SELL else self.traded

    def urge(self, at: Position, cards: i64, number: i64) -> float:
        """Above 0 if a copy of the card is in the set and not yet handled."""
        handled = at.handled.count(number)
        for place in range(self.count):
            if cards >> place & 1 and self.number[place] == number:
                if not handled:
                    return 1.0 - 0.001 * float(place)
                handled -= 1
        return -1.0
