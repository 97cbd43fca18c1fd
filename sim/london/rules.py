"""The rules of London, in the order of the rulebook."""

from typing import Final, final

from mypy_extensions import i64

from evenhand.engine import (
    ABSENT,
    NO_SEAT,
    SCORE,
    Actions,
    Effect,
    Game,
    Log,
    Pile,
    Setup,
    State,
    Stream,
    first_of,
    kind_of,
    second_of,
)

from . import choices, narration, scoring
from . import position as p
from . import words as w
from .components import TOP_ROW, Abilities, Components, check_playable
from .position import Position

NO_EFFECTS: Final[list[Effect]] = []
# A payment that needs more loans takes them in one row, or a game could log millions.
MOST_LOANS_LOGGED_SINGLY: Final = 50


@final
class London(Game):
    def __init__(self, setup: Setup) -> None:
        super().__init__(w.WORDS, setup.players)
        self.box = Components(setup, self)
        check_playable(setup, self.box)

    def start(self, seed: i64, log: Log | None = None) -> "LondonState":
        state = LondonState(self, self.box, log)
        state.set_up(seed)
        return state


@final
class LondonState(Position):
    # Setup

    def set_up(self, seed: i64) -> None:
        box = self.box
        for number in reversed(range(len(box.sets))):
            cards = box.sets[number].copy()
            cards.shuffle(Stream(seed, "city cards", number))
            self.deck.add_all(cards)
        for seat in range(self.players):
            self.change(seat, w.MONEY, box.starting_money, w.BY_SETUP)
            for _ in range(box.starting_hand):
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
        kind, first, second = kind_of(action), first_of(action) - 1, second_of(action)
        if kind == w.DRAW:
            self.draw_card(first, self.top_row if second == TOP_ROW else self.bottom_row)
        elif kind == w.DISCARD:
            self.discard(first)
        elif kind == w.BUILD:
            self.play_card(first, second)
        elif kind == w.ACTIVATE:
            self.pay_to_activate(first, second - 1)
        elif kind == w.DONE:
            self.stop()
        elif kind == w.DEVELOP:
            self.phase, self.plays = p.DEVELOPING, 0
        elif kind == w.RUN:
            self.phase = p.RUNNING
        elif kind == w.BUY_LAND:
            self.buy_land(first)
        elif kind == w.DRAW_THREE:
            self.draw_cards(self.box.action_draw, p.ENDING_TURN)
        else:
            self.repay_loan()

    def begin_turn(self, seat: i64) -> None:
        """The turn opens with its draw. Until that is made, loans may be repaid."""
        self.seat, self.player = seat, self.cities[seat]
        self.effects, self.next_phase = NO_EFFECTS, p.CHOOSING_ACTION
        self.phase, self.owed = p.OPENING, self.box.turn_draw

    def stop(self) -> None:
        if self.phase == p.DEVELOPING:
            self.end_turn()
        elif self.phase == p.RUNNING:
            self.run_top_borough()
        else:
            self.resolve_effects()

    def end_turn(self) -> None:
        if len(self.player.hand.items) > self.hand_limit():
            self.phase = p.OVER_HAND_LIMIT
            return
        faces = self.player.faces.items
        for stack in range(i64(len(faces))):
            if faces[stack] == p.USED:
                faces[stack] = p.READY

        last_seat = self.players - 1
        if self.turns_left != p.NONE:
            self.turns_left -= 1
        elif not self.deck.size():
            self.turns_left = last_seat - self.seat if self.box.finish_round else last_seat

        if self.turns_left == 0:
            self.end_game(w.DECK_OUT)
        elif self.seat < last_seat:
            self.begin_turn(self.seat + 1)
        elif self.round >= self.box.max_rounds and self.turns_left == p.NONE:
            self.end_game(w.STALLED)
        else:
            self.round += 1
            self.begin_turn(0)

    def end_game(self, reason: str) -> None:
        scoring.score_game(self)
        self.finish(reason)

    # Action 1: develop your city

    def play_card(self, number: i64, stack: i64) -> None:
        card = self.box.cards[number]
        self.leave_hand(number)
        self.pay(self.price_of_card(card), w.BUILD, card.item)
        self.plays += 1
        if card.is_action:
            self.removed.add(number)
            self.begin_effects(card.effects, w.BY_CARD, card.item, p.DEVELOPING)
        else:
            self.phase, self.card, self.stack = p.MATCHING_COLOUR, number, stack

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
        self.phase, self.card = p.DEVELOPING, p.NONE
        if abilities_change:
            self.update_abilities()

    def update_abilities(self) -> None:
        """Ongoing abilities come from face-up top cards and from the top borough."""
        player, abilities = self.player, Abilities()
        for stack in range(player.tops.size()):
            ongoing = self.top_card(stack).ongoing
            if ongoing is not None and player.faces.items[stack] != p.FACE_DOWN:
                abilities.add(ongoing)
        if player.boroughs.size():
            ongoing = self.box.boroughs[player.boroughs.top()].ongoing
            if ongoing is not None:
                abilities.add(ongoing)
        player.abilities = abilities

    # Action 2: buy land

    def buy_land(self, number: i64) -> None:
        if number == p.NONE:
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
        self.draw_cards(borough.cards, p.ENDING_TURN)

    # Action 3: run your city

    def pay_to_activate(self, stack: i64, stand_in: i64) -> None:
        card = self.top_card(stack)
        self.stack, self.stand_in = stack, stand_in
        self.pay(card.fee, w.ACTIVATE, card.item)
        if card.needs_a_card:
            self.phase = p.PAYING_A_CARD
        else:
            self.activate()

    def activate(self) -> None:
        """The card flips after its benefit, so it counts itself among the cards of its colour."""
        card = self.top_card(self.stack)
        self.player.faces.items[self.stack] = p.USED
        self.begin_effects(card.effects, w.BY_CARD, card.item, p.RUNNING)

    def flip_activated_card(self) -> None:
        if self.top_card(self.stack).flips:
            stack = self.stack if self.stand_in == p.NONE else self.stand_in
            self.player.faces.items[stack] = p.FACE_DOWN
            if self.top_card(stack).ongoing is not None:
                self.update_abilities()

    def run_top_borough(self) -> None:
        if self.player.boroughs.size():
            borough = self.box.boroughs[self.player.boroughs.top()]
            self.begin_effects(borough.run_effects, w.BY_BOROUGH, borough.item, p.COUNTING_POVERTY)
        else:
            self.count_poverty()

    def count_poverty(self) -> None:
        box, seat = self.box, self.seat
        self.change(seat, w.POVERTY, self.player.hand.size() * box.poverty_per_hand_card, w.BY_HAND)
        self.change(seat, w.POVERTY, self.total(seat, w.LOANS) * box.poverty_per_loan, w.BY_LOANS)
        self.change(seat, w.POVERTY, self.player.tops.size() * box.poverty_per_stack, w.BY_STACKS)
        self.end_turn()

    # Drawing and discarding. Action 4 is no more than this.

    def draw_cards(self, count: i64, next_phase: i64) -> None:
        self.effects, self.next_phase = NO_EFFECTS, next_phase
        if not self.await_draws(count):
            self.resolve_effects()

    def await_draws(self, count: i64) -> bool:
        """With too few cards left, the player takes what there is."""
        self.phase, self.owed = p.DRAWING, min(count, self.cards_to_draw())
        return self.owed > 0

    def draw_card(self, number: i64, row: Pile) -> None:
        if number == p.NONE:
            self.deal_card(self.seat, w.DRAW)
        else:
            row.remove(number)
            self.player.seen.add_in_order(number)
            self.player.hand.add_in_order(number)
        if not self.await_draws(self.owed - 1):
            self.resolve_effects()

    def leave_hand(self, number: i64) -> None:
        self.player.hand.remove(number)
        self.player.seen.remove(number)

    def discard(self, number: i64) -> None:
        self.leave_hand(number)
        self.place_on_board(number)
        if self.phase == p.MATCHING_COLOUR:
            self.place_building()
        elif self.phase == p.PAYING_A_CARD:
            self.activate()
        elif self.phase == p.HOUSING_PAUPERS:
            self.reward_for_pauper(self.effects[self.effects_done - 1])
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
            self.top_row, self.bottom_row = Pile(), self.top_row
            self.top_row.add(number)

    # Money and loans

    def pay(self, price: i64, cause: i64, item: i64) -> None:
        while self.total(self.seat, w.MONEY) < price:
            needed = (price - self.total(self.seat, w.MONEY) - 1) // self.box.loan_amount + 1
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

    def begin_effects(self, effects: list[Effect], cause: i64, item: i64, next_phase: i64) -> None:
        self.effects, self.effects_done = effects, 0
        self.cause, self.item, self.next_phase = cause, item, next_phase
        self.resolve_effects()

    def resolve_effects(self) -> None:
        """Work through the effects in order, until one needs a decision or none is left."""
        while self.effects_done < len(self.effects):
            self.effects_done += 1
            if self.resolve(self.effects[self.effects_done - 1]):
                return
        self.phase = self.next_phase
        if self.phase == p.RUNNING:
            self.flip_activated_card()
        elif self.phase == p.COUNTING_POVERTY:
            self.count_poverty()
        elif self.phase == p.ENDING_TURN:
            self.end_turn()

    def resolve(self, effect: Effect) -> bool:
        """Returns whether the player now has a decision to make."""
        seat, cause, item = self.seat, self.cause, self.item
        amount = effect.amount * (i64(1) if effect.which == ABSENT else self.count(effect.which))
        if effect.verb == w.GAIN:
            self.change(seat, effect.what, amount, cause, item)
        elif effect.verb == w.LOSE:
            self.lose(seat, effect.what, amount, cause, item)
        elif effect.verb == w.DRAW_CARDS:
            return self.await_draws(amount)
        elif effect.verb == w.HOUSE_PAUPERS:
            self.phase, self.owed = p.HOUSING_PAUPERS, amount
            return amount > 0 and self.holds_a_pauper()
        else:
            for other in range(self.players):
                if other != seat and effect.verb == w.SPREAD_POVERTY:
                    self.change(other, w.POVERTY, amount, cause, item)
                elif other != seat:
                    taken = self.lose(other, w.MONEY, amount, cause, item)
                    self.change(seat, w.MONEY, taken, cause, item)
        return False

    def reward_for_pauper(self, effect: Effect) -> None:
        if effect.what == w.POVERTY:
            self.lose(self.seat, w.POVERTY, effect.other_amount, self.cause, self.item)
        else:
            self.change(self.seat, effect.what, effect.other_amount, self.cause, self.item)
        self.owed -= 1
        if not self.owed or not self.holds_a_pauper():
            self.resolve_effects()

    # The rest of a state's interface

    def list_actions(self, actions: Actions) -> None:
        choices.list_actions(self, actions)

    def tiebreaks(self, seat: i64) -> list[int]:
        return scoring.tiebreaks(self, seat)

    def clone(self) -> State:
        twin = LondonState(self.game, self.box, None)
        twin.copy_position(self)
        return twin

    def describe(self, action: i64) -> str:
        return narration.describe(self, action)

    def view(self, seat: i64) -> dict[str, object]:
        return narration.view(self, seat)

    def census(self) -> dict[str, int]:
        return narration.census(self)
