"""The rules of London, in the order of the rulebook."""

from typing import Final

from mypy_extensions import i64

from evenhand.engine import (
    ABSENT,
    GAME_ENDS,
    NO_SEAT,
    NONE,
    SCORE,
    Actions,
    Dispatch,
    Effect,
    Feature,
    Stream,
    amount_now,
    details,
    item_of,
    kind_of,
)

from . import choices, features, narration, scoring
from . import position as p
from . import words as w
from .components import TOP_ROW, Abilities, ability
from .position import Phase, Position

# The points at which a trigger can break into a turn.
INTERRUPTIBLE: Final = (
    Phase.OPENING, Phase.CHOOSING_ACTION, Phase.DEVELOPING, Phase.RUNNING, Phase.ENDING_TURN,
    Phase.SCORING,
)  # fmt: skip
# A payment that needs more loans takes them in one row, or a game could log millions.
MOST_LOANS_LOGGED_SINGLY: Final = 50


class LondonState(Position):
    # Setup

    def set_up(self, seed: i64) -> None:
        box = self.box
        for number in reversed(range(len(box.sets))):
            cards = box.sets[number].copy()
            cards.shuffle(Stream(seed, "city cards", number))
            self.deck.add_all(cards)
        for seat in range(self.players):
            self.change(seat, w.MONEY, box.starting_money[seat], w.BY_SETUP)
            for _ in range(box.starting_hand[seat]):
                self.deal_card(seat, w.BY_SETUP)
        for number in range(len(box.boroughs)):
            if box.boroughs[number].starter:
                self.offer_borough(number, w.BY_SETUP)
            else:
                self.borough_deck.add(number)
        self.borough_deck.shuffle(Stream(seed, "boroughs"))
        self.round = 1
        self.begin_turn(0)

    def deal_card(self, seat: i64, cause: i64) -> None:
        number = self.deck.draw()
        self.cities[seat].hand.add_in_order(number)
        self.note(seat, w.DEALT, 1, cause, self.box.cards[number].item)

    def offer_borough(self, number: i64, cause: i64) -> None:
        self.market.add(number)
        borough = self.box.boroughs[number]
        self.note(NO_SEAT, w.OFFERED, borough.cost, cause, borough.item)

    # Turn structure

    def carry_out(self, action: i64) -> None:
        first, second = details(action)
        if self.has_text:
            self.announce(kind_of(action), item_of(action), first)
        make_move(kind_of(action), self, first, second)
        if self.has_text:
            self.attend_to_triggers()

    def begin_turn(self, seat: i64) -> None:
        """The turn opens with its draw. Until that is made, loans may be repaid."""
        self.seat, self.player = seat, self.cities[seat]
        self.phase, self.next_phase = Phase.OPENING, Phase.CHOOSING_ACTION
        self.owed = self.box.turn_draw
        if self.has_text:
            self.script.announce(self, seat, w.TURN_START, 0)

    def stop(self) -> None:
        if self.phase is Phase.DEVELOPING:
            self.end_turn()
        elif self.phase is Phase.RUNNING and self.borough_waits:
            self.run_top_borough(Phase.COUNTING_POVERTY)
        elif self.phase is Phase.RUNNING:
            self.count_poverty()
        else:
            self.resolve_effects()

    def end_turn(self) -> None:
        if self.has_text:
            if self.script.is_due(self):
                self.phase = Phase.ENDING_TURN
                return
            self.update_abilities()
        if len(self.player.hand.items) > self.hand_limit():
            self.phase = Phase.OVER_HAND_LIMIT
            return
        faces = self.player.faces.items
        for stack in range(i64(len(faces))):
            if faces[stack] == p.USED:
                faces[stack] = p.READY

        last_seat = self.players - 1
        if self.turns_left != NONE:
            self.turns_left -= 1
        elif not self.deck.size():
            self.turns_left = last_seat - self.seat if self.box.finish_round else last_seat

        if self.turns_left == 0:
            self.end_game(w.DECK_OUT)
        elif self.seat < last_seat:
            self.begin_turn(self.seat + 1)
        elif self.round >= self.box.max_rounds and self.turns_left == NONE:
            self.end_game(w.STALLED)
        else:
            self.round += 1
            self.begin_turn(0)

    def end_game(self, reason: str) -> None:
        self.phase, self.end_reason = Phase.SCORING, reason
        if self.has_text:
            self.script.announce(self, 0, GAME_ENDS, 0)
        else:
            self.score_game()

    def score_game(self) -> None:
        scoring.score_game(self)
        self.finish(self.end_reason)

    # Action 1: develop your city

    def begin_developing(self) -> None:
        self.phase, self.plays = Phase.DEVELOPING, 0

    def play_card(self, number: i64, stack: i64) -> None:
        card = self.box.cards[number]
        self.player.hand.remove_openly(number)
        self.pay(self.price_of_card(card), w.BUILD, card.item)
        self.plays += 1
        if card.is_action:
            self.removed.add(number)
            self.begin_effects(card.effects, w.BY_CARD, card.item, Phase.DEVELOPING)
        else:
            self.phase, self.card, self.stack = Phase.MATCHING_COLOUR, number, stack

    def place_building(self) -> None:
        player = self.player
        abilities_change = self.box.cards[self.card].ongoing is not None
        if self.stack == player.tops.size():
            player.tops.add(self.card)
            player.faces.add(p.USED)
        else:
            abilities_change = abilities_change or self.top_card(self.stack).ongoing is not None
            player.covered.add(player.tops.items[self.stack])
            player.tops.items[self.stack] = self.card
            player.faces.items[self.stack] = p.USED
        self.phase, self.card = Phase.DEVELOPING, NONE
        if abilities_change:
            self.update_abilities()

    def update_abilities(self) -> None:
        """Ongoing abilities come from face-up top cards and from the top borough."""
        player, abilities = self.player, Abilities()
        for stack in range(player.tops.size()):
            ongoing = self.top_card(stack).ongoing
            if ongoing is not None and player.faces.items[stack] != p.FACE_DOWN:
                self.add_abilities(abilities, ongoing)
        if player.boroughs.size():
            ongoing = self.top_borough().ongoing
            if ongoing is not None:
                self.add_abilities(abilities, ongoing)
        player.abilities = abilities

    def add_abilities(self, total: Abilities, ongoing: Abilities) -> None:
        total.add(ongoing)
        for effect in ongoing.text or ():
            amount, only = amount_now(self, effect, self.seat), effect.only
            if only is not None:
                items = self.ruleset.texts.items[only]
                more = {item: int(total.discount_on(item) + amount) for item in items}
                total.discounts = (total.discounts or {}) | more
            elif amount:
                total.add(ability(effect.verb, amount))

    # Action 2: buy land

    def buy_land(self, number: i64) -> None:
        """NONE is the top borough of the deck, unseen."""
        if number == NONE:
            number = self.borough_deck.draw()
        else:
            self.market.remove(number)
            if self.borough_deck.size():
                self.offer_borough(self.borough_deck.draw(), w.BUY_LAND)
        borough, price = self.box.boroughs[number], self.price_of_borough(number)
        self.note(self.seat, w.BOUGHT, price, w.BUY_LAND, borough.item)
        self.pay(price, w.BUY_LAND, borough.item)
        self.player.boroughs.add(number)
        self.update_abilities()
        self.change(self.seat, SCORE, borough.prestige, w.BY_BOROUGH, borough.item)
        self.lose(self.seat, w.POVERTY, borough.relief, w.BY_BOROUGH, borough.item)
        self.draw_cards(borough.cards, Phase.ENDING_TURN)

    # Action 3: run your city

    def begin_running(self) -> None:
        self.phase = Phase.RUNNING
        self.borough_waits = self.player.boroughs.size() > 0 and bool(
            self.top_borough().run_effects
        )

    def pay_to_activate(self, stack: i64, stand_in: i64) -> None:
        """NONE is the top borough, which may go before any card."""
        self.stack, self.stand_in = stack, stand_in
        if stack == NONE:
            self.run_top_borough(Phase.RUNNING)
            return
        card = self.top_card(stack)
        self.pay(card.fee, w.ACTIVATE, card.item)
        if card.needs_a_card:
            self.phase = Phase.PAYING_A_CARD
        else:
            self.activate()

    def activate(self) -> None:
        """The card flips after its benefit, so it counts itself among the cards of its colour."""
        card = self.top_card(self.stack)
        self.player.faces.items[self.stack] = p.USED
        self.begin_effects(card.effects, w.BY_CARD, card.item, Phase.RUNNING)

    def flip_activated_card(self) -> None:
        if self.stack != NONE and self.top_card(self.stack).flips:
            stack = self.stack if self.stand_in == NONE else self.stand_in
            self.player.faces.items[stack] = p.FACE_DOWN
            if self.top_card(stack).ongoing is not None:
                self.update_abilities()

    def run_top_borough(self, next_phase: Phase) -> None:
        borough, self.borough_waits = self.top_borough(), False
        self.begin_effects(borough.run_effects, w.BY_BOROUGH, borough.item, next_phase)

    def count_poverty(self) -> None:
        box, seat = self.box, self.seat
        self.change(seat, w.POVERTY, self.player.hand.size() * box.poverty_per_hand_card, w.BY_HAND)
        self.change(seat, w.POVERTY, self.total(seat, w.LOANS) * box.poverty_per_loan, w.BY_LOANS)
        self.change(seat, w.POVERTY, self.player.tops.size() * box.poverty_per_stack, w.BY_STACKS)
        self.end_turn()

    # Drawing and discarding. Action 4 is no more than this.

    def draw_cards(self, count: i64, next_phase: Phase) -> None:
        self.next_phase = next_phase
        if not self.await_draws(count):
            self.resolve_effects()

    def await_draws(self, count: i64) -> bool:
        """With too few cards left, the player takes what there is."""
        self.phase, self.owed = Phase.DRAWING, min(count, self.cards_to_draw())
        return self.owed > 0

    def draw_card(self, number: i64, row: i64) -> None:
        """NONE is the top card of the deck."""
        if number == NONE:
            self.deal_card(self.seat, w.DRAW)
        else:
            (self.top_row if row == TOP_ROW else self.bottom_row).remove(number)
            self.player.hand.add_openly(number)
        if not self.await_draws(self.owed - 1):
            self.resolve_effects()

    def discard(self, number: i64) -> None:
        self.player.hand.remove_openly(number)
        self.place_on_board(number)
        if self.phase is Phase.MATCHING_COLOUR:
            self.place_building()
        elif self.phase is Phase.PAYING_A_CARD:
            self.activate()
        elif self.phase is Phase.HOUSING_PAUPERS:
            self.reward_for_pauper(self.script.effect)
        else:
            self.end_turn()

    def place_on_board(self, number: i64) -> None:
        """Top row first, then bottom. If both are full, the bottom row leaves the game."""
        width = self.box.board_row
        if len(self.top_row.items) < width:
            self.top_row.add_in_order(number)
        elif len(self.bottom_row.items) < width:
            self.bottom_row.add_in_order(number)
        else:
            self.removed.add_all(self.bottom_row)
            self.bottom_row.refill(self.top_row)
            self.top_row.clear()
            self.top_row.add(number)

    # Money and loans

    def pay(self, price: i64, cause: i64, item: i64) -> None:
        while self.money() < price:
            needed = (price - self.money() - 1) // self.box.loan_amount + 1
            loans = needed if needed > MOST_LOANS_LOGGED_SINGLY else i64(1)
            self.change(self.seat, w.LOANS, loans, w.LOAN, item)
            self.change(self.seat, w.MONEY, loans * self.box.loan_amount, w.LOAN, item)
        self.change(self.seat, w.MONEY, -price, cause, item)

    def repay_loan(self) -> None:
        self.change(self.seat, w.MONEY, -self.box.loan_repayment, w.REPAY)
        self.change(self.seat, w.LOANS, -1, w.REPAY)

    def lose(self, seat: i64, ledger: i64, amount: i64, cause: i64, item: i64) -> i64:
        """Money and poverty never fall below zero. Returns how much was lost."""
        lost = amount if ledger == SCORE else min(amount, self.total(seat, ledger))
        self.change(seat, ledger, -lost, cause, item)
        return lost

    # The effects of cards and boroughs

    def begin_effects(
        self, effects: list[Effect], cause: i64, item: i64, next_phase: Phase
    ) -> None:
        self.script.begin(self.seat, effects, cause, item)
        self.next_phase = next_phase
        self.resolve_effects()

    def resolve_effects(self) -> None:
        """Work through the effects in order, until one needs a decision or none is left."""
        effect = self.script.next(self)
        while effect is not None:
            if self.resolve(effect):
                return
            effect = self.script.next(self)
        self.phase = self.next_phase if self.script.question is None else Phase.CHOOSING
        if self.phase is Phase.RUNNING:
            self.flip_activated_card()
        elif self.phase is Phase.COUNTING_POVERTY:
            self.count_poverty()
        elif self.phase is Phase.ENDING_TURN:
            self.end_turn()
        elif self.phase is Phase.RESUMING:
            self.seat, self.player = self.paused_seat, self.cities[self.paused_seat]
            self.phase, self.next_phase = self.paused_phase, self.paused_next_phase
            self.owed = self.paused_owed

    def choose(self, option: i64) -> None:
        self.script.answer(self, option)
        self.resolve_effects()

    def resolve(self, effect: Effect) -> bool:
        """Returns whether the player now has a decision to make."""
        amount = effect.amount * (i64(1) if effect.which == ABSENT else self.count(effect.which))
        return take_effect(effect.verb, self, effect.what, amount)

    def gain_by_effect(self, ledger: i64, amount: i64) -> bool:
        self.change(self.seat, ledger, amount, self.script.cause, self.script.item)
        return False

    def lose_by_effect(self, ledger: i64, amount: i64) -> bool:
        self.lose(self.seat, ledger, amount, self.script.cause, self.script.item)
        return False

    def house_paupers(self, most: i64) -> bool:
        self.phase, self.owed = Phase.HOUSING_PAUPERS, most
        return most > 0 and self.holds_a_pauper()

    def spread_poverty(self, amount: i64) -> bool:
        for other in range(self.players):
            if other != self.seat:
                self.change(other, w.POVERTY, amount, self.script.cause, self.script.item)
        return False

    def take_money(self, amount: i64) -> bool:
        for other in range(self.players):
            if other != self.seat:
                self.gain_by_effect(
                    w.MONEY, self.lose(other, w.MONEY, amount, self.script.cause, self.script.item)
                )
        return False

    def reward_for_pauper(self, effect: Effect) -> None:
        if effect.what == w.POVERTY:
            self.lose(
                self.seat, w.POVERTY, effect.other_amount, self.script.cause, self.script.item
            )
        else:
            self.change(
                self.seat, effect.what, effect.other_amount, self.script.cause, self.script.item
            )
        self.owed -= 1
        if not self.owed or not self.holds_a_pauper():
            self.resolve_effects()

    # Triggers

    def announce(self, kind: i64, item: i64, card: i64) -> None:
        """An action card is played, but not built. A borough is no card to activate."""
        if kind == w.ACTIVATE and card == NONE:
            return
        if kind == w.BUY_LAND and card == NONE:
            item = self.box.boroughs[self.borough_deck.top()].item
        if kind == w.BUILD:
            self.script.announce(self, self.seat, w.PLAYING_A_CARD, item)
        if kind != w.BUILD or not self.box.cards[card].is_action:
            self.script.announce(self, self.seat, kind, item)

    def attend_to_triggers(self) -> None:
        while not self.over and self.phase in INTERRUPTIBLE:
            if self.script.is_due(self):
                self.paused_seat, self.paused_phase = self.seat, self.phase
                self.paused_next_phase, self.paused_owed = self.next_phase, self.owed
                self.seat, self.next_phase = self.script.begin_waiting(self), Phase.RESUMING
                self.player = self.cities[self.seat]
                self.resolve_effects()
            elif self.phase is Phase.ENDING_TURN:
                self.end_turn()
            elif self.phase is Phase.SCORING:
                self.score_game()
            else:
                self.update_abilities()
                return

    # The rest of a state's interface

    def list_actions(self, actions: Actions) -> None:
        choices.offer(self.phase, self, actions)

    def tiebreaks(self, seat: i64) -> list[int]:
        return scoring.tiebreaks(self, seat)

    def describe(self, action: i64) -> str:
        return narration.describe(self, action)

    def details_of(self, action: i64) -> object:
        return narration.details_of(self, action)

    def observe(self, seen: Feature) -> None:
        features.observe(self, seen)

    def observe_action(self, action: i64, seen: Feature) -> None:
        features.observe_action(self, action, seen)

    def facts(self, seat: i64) -> dict[str, object]:
        return narration.facts(self)


# fmt: off
# Each kind of action, with the two details that `choices` offers it with.
make_move = Dispatch[i64, [LondonState, i64, i64], None]({
    w.DRAW: lambda at, card, row: at.draw_card(card, row),
    w.DISCARD: lambda at, card, _: at.discard(card),
    w.BUILD: lambda at, card, stack: at.play_card(card, stack),
    w.ACTIVATE: lambda at, stack, stand_in: at.pay_to_activate(stack, stand_in),
    w.DONE: lambda at, _, __: at.stop(),
    w.DEVELOP: lambda at, _, __: at.begin_developing(),
    w.RUN: lambda at, _, __: at.begin_running(),
    w.BUY_LAND: lambda at, borough, _: at.buy_land(borough),
    w.DRAW_THREE: lambda at, _, __: at.draw_cards(at.box.action_draw, Phase.ENDING_TURN),
    w.REPAY: lambda at, _, __: at.repay_loan(),
    w.CHOOSE: lambda at, option, _: at.choose(option),
})

take_effect = Dispatch[i64, [LondonState, i64, i64], bool]({
    w.GAIN: lambda at, ledger, amount: at.gain_by_effect(ledger, amount),
    w.LOSE: lambda at, ledger, amount: at.lose_by_effect(ledger, amount),
    w.DRAW_CARDS: lambda at, _, count: at.await_draws(count),
    w.HOUSE_PAUPERS: lambda at, _, most: at.house_paupers(most),
    w.SPREAD_POVERTY: lambda at, _, amount: at.spread_poverty(amount),
    w.TAKE_MONEY: lambda at, _, amount: at.take_money(amount),
    w.STAND_IN: lambda at, _, __: False,  # It is offered with another card's activation.
}, phrases=w.EFFECTS)
# fmt: on
