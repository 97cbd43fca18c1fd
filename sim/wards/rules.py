"""The course of a game of Guilds of London: set-up, turns, the end of a round, and Growth."""

from typing import final

from mypy_extensions import i64

from evenhand.engine import (
    NO_ITEM,
    NO_SEAT,
    SCORE,
    Actions,
    Game,
    Log,
    Setup,
    State,
    Stream,
    first_of,
    item_of,
    kind_of,
    second_of,
    shuffled_deck,
    zeros,
)

from . import choices, effects, layouts, narration, scoring, voting
from . import position as p
from . import words as w
from .board import empty_board
from .components import NONE, Card, Components
from .position import Position
from .switches import check_switches
from .tables import check_tables


@final
class Wards(Game):
    def __init__(self, setup: Setup) -> None:
        super().__init__(w.WORDS, setup.players)
        check_switches(setup)
        check_tables(setup)
        self.box = Components(setup, self)

    def thing_of(self, action: i64) -> i64:
        """A move logs the card played, but it is the tile that the pawn goes for."""
        is_move = kind_of(action) == w.MOVE
        return self.box.sites[first_of(action)].item if is_move else item_of(action)

    def start(self, seed: i64, log: Log | None = None) -> "WardsState":
        box = self.box
        decks = [
            shuffled_deck(box.all_cards, Stream(seed, "action cards")),
            shuffled_deck(box.all_mayoral_cards, Stream(seed, "mayoral cards")),
            shuffled_deck(box.all_tokens, Stream(seed, "reward tokens")),
        ]
        state = WardsState(self, box, log, empty_board(len(box.sites)), decks)
        state.set_up(seed)
        return state


@final
class WardsState(Position):
    # Setup

    def set_up(self, seed: i64) -> None:
        box = self.box
        self.pawns, self.crowds = zeros(len(box.sites) * self.players), zeros(len(box.sites))
        self.neutral_pool, self.cause = box.neutral_pawns, w.BY_SETUP
        for seat in range(self.players):
            self.order.add(seat)
            self.give_decision(seat, p.NEXT_OPENING_CHOICE)
            self.player.supply = box.pawns
            self.hire(box.guildhall_pawns)
            self.draw_cards(box.starting_hand)
            effects.draw_mayoral_cards(self, seat, box.mayoral_dealt)
        layouts.lay_out_board(self, seed)
        self.turn = NONE
        self.go_on()

    def next_opening_choice(self) -> None:
        """Each player in turn keeps one of the Mayoral cards dealt to them."""
        self.turn += 1
        if self.turn == self.players:
            self.begin_round()
        else:
            self.give_decision(self.turn, p.KEEPING)
            effects.begin_effects(self, p.NO_EFFECTS, w.BY_SETUP, NO_ITEM, p.NEXT_OPENING_CHOICE)
            effects.choose_mayoral_cards(self, self.box.mayoral_kept)

    # From one decision to the next

    def carry_out(self, action: i64) -> None:
        kind, first, second = kind_of(action), first_of(action), second_of(action)
        if kind == w.DONE:
            self.stop()
        elif kind == w.MOVE:
            self.play_card(action)
            self.move_pawn(second, first, w.MOVE)
        elif kind == w.HIRE:
            self.play_card(action)
            self.hire(1)
        elif kind == w.ABILITY:
            self.use_ability(self.play_card(action))
        elif kind == w.DISCARD:
            self.discard(action)
        elif kind == w.COIN_MOVE:
            self.buy_move(second, first)
        elif kind == w.VETO:
            self.place_veto(first)
        elif kind == w.NEGOTIATE:
            voting.replace_pawn(self, second)
        elif kind == w.KEEP:
            effects.keep_mayoral_card(self, first)
            effects.choose_mayoral_cards(self, self.owed - 1)
        elif self.phase == p.CHOOSING_SLOT:
            voting.win_tile(self, second)
        else:
            effects.act_on_target(self, first, second)
        self.go_on()

    def stop(self) -> None:
        if self.phase == p.PLAYING:
            self.end_turn()
        elif self.phase == p.NEGOTIATING:
            voting.pass_negotiation(self)
        else:
            self.phase = p.NEXT_EFFECT

    def go_on(self) -> None:
        """Take every step that needs no decision."""
        while self.phase >= p.NEXT_EFFECT and not self.over:
            if self.phase == p.NEXT_EFFECT:
                effects.resolve_next_effect(self)
            elif self.phase == p.NEXT_TURN:
                self.next_turn()
            elif self.phase == p.NEXT_VOTE:
                self.next_vote()
            elif self.phase == p.SECOND_REWARD:
                voting.reward_second_place(self)
            else:
                self.next_opening_choice()

    # Turn order

    def begin_round(self) -> None:
        self.round += 1
        self.set_turn_order()
        self.stage, self.turn, self.phase = p.TURNS, NONE, p.NEXT_TURN

    def set_turn_order(self) -> None:
        """By score. Tied players keep the order that they had."""
        order = self.order.items
        sign: i64 = 1 if self.box.leader_first else -1
        for last in range(i64(1), self.players):
            seat, place = order[last], last
            score = self.total(seat, SCORE)
            while place and sign * (score - self.total(order[place - 1], SCORE)) > 0:
                order[place] = order[place - 1]
                place -= 1
            order[place] = seat

    def next_turn(self) -> None:
        self.turn += 1
        self.plays = 0
        if self.turn == self.players:
            self.find_tiles_to_resolve()
        else:
            self.give_decision(self.order.items[self.turn], p.PLAYING)

    # A turn

    def spend_card(self, action: i64) -> Card:
        number = self.box.card_of_item[item_of(action)]
        self.player.hand.remove(number)
        self.spent.add(number)
        return self.box.cards[number]

    def play_card(self, action: i64) -> Card:
        self.plays += 1
        return self.spend_card(action)

    def use_ability(self, card: Card) -> None:
        effects.begin_effects(self, card.effects, w.ABILITY, card.item, p.PLAYING)
        if card.cost:
            self.phase, self.owed = p.PAYING, card.cost

    def buy_move(self, source: i64, target: i64) -> None:
        self.move_pawn(source, target, w.COIN_MOVE)
        effects.begin_effects(self, p.NO_EFFECTS, w.COIN_MOVE, NO_ITEM, p.PLAYING)
        self.phase, self.owed = p.PAYING, self.box.coin_move_cost

    def place_veto(self, site: i64) -> None:
        self.change(self.seat, w.VETOES, -1, w.VETO, self.box.sites[site].item)
        self.vetoed.add_in_order(site)

    def discard(self, action: i64) -> None:
        if first_of(action) == p.A_COIN_TOKEN:
            self.change(self.seat, w.COINS, -1, self.cause, self.item)
        else:
            self.spend_card(action)
        if self.phase == p.OVER_HAND_LIMIT:
            self.check_hand_limit()
            return
        self.owed -= 1
        if not self.owed:
            self.phase = p.NEXT_EFFECT

    def end_turn(self) -> None:
        self.clear_spent_cards()
        self.draw_cards(self.box.turn_draw if self.plays else self.box.pass_draw)
        self.check_hand_limit()

    def check_hand_limit(self) -> None:
        self.clear_spent_cards()
        over = self.player.hand.size() > self.box.hand_limit
        self.phase = p.OVER_HAND_LIMIT if over else p.NEXT_TURN

    def clear_spent_cards(self) -> None:
        while self.spent.size():
            self.deck.discard(self.spent.draw())

    # The end of a round

    def find_tiles_to_resolve(self) -> None:
        """The set is fixed now, and resolves in ascending number."""
        self.stage, self.phase = p.RESOLUTION, p.NEXT_VOTE
        if self.box.tiles_resolve_in(self.round):
            tiles = self.board.face_up.items
            for place in range(i64(len(tiles))):
                tile = tiles[-1 - place]
                if voting.is_ready(self, tile):
                    self.due.add(tile)

    def next_vote(self) -> None:
        if self.due.size():
            voting.open_vote(self, self.due.draw())
        elif self.stage == p.RESOLUTION:
            self.after_resolution()
        else:
            self.grow_board()
            self.end_round()

    def after_resolution(self) -> None:
        """A board with no face-up tile ends the game, unless the neutral wards are yet to come."""
        box = self.box
        if not self.board.face_up.size() and self.round < box.rounds:
            skipped = box.neutral_ward_round - self.round
            if skipped < 0 or (skipped > 0 and not box.jump_to_neutral_wards):
                self.end_game(w.BOARD_RESOLVED)
                return
            if skipped:
                self.note(NO_SEAT, w.JUMP, skipped, w.BY_GROWTH)
                self.clear_round_markers()
                self.round = box.neutral_ward_round
        self.begin_growth()

    def clear_round_markers(self) -> None:
        self.vetoed.clear()
        self.hastened.clear()

    def end_round(self) -> None:
        self.clear_round_markers()
        if self.round == self.box.rounds:
            self.end_game(w.LAST_ROUND)
        else:
            self.begin_round()

    def end_game(self, reason: str) -> None:
        scoring.score_game(self)
        self.finish(reason)

    # Growth

    def begin_growth(self) -> None:
        """Each Plantation is voted on, if it has a pawn when its turn comes."""
        self.stage = p.GROWTH
        if self.box.has_growth(self.round):
            for place in range(self.board.plantations.size() - 1, -1, -1):
                self.due.add(self.board.plantations.items[place])

    def grow_board(self) -> None:
        box, growing = self.box, self.box.has_growth(self.round)
        if self.round == box.neutral_ward_round:
            layouts.build_neutral_wards(self, w.BY_GROWTH)
        elif growing and box.growth_rows and self.round < box.rounds:
            layouts.add_rows(self, box.growth_rows, w.BY_GROWTH)
        if growing or self.round == box.neutral_ward_round:
            layouts.move_beadles(self)

    # The rest of a state's interface

    def list_actions(self, actions: Actions) -> None:
        choices.list_actions(self, actions)

    def tiebreaks(self, seat: i64) -> list[int]:
        return [self.total(seat, w.MASTERS)]

    def clone(self) -> State:
        decks = [self.deck.copy(), self.mayoral_deck.copy(), self.token_deck.copy()]
        twin = WardsState(self.game, self.box, None, self.board, decks)
        twin.copy_position(self)
        return twin

    def describe(self, action: i64) -> str:
        return narration.describe(self, action)

    def view(self, seat: i64) -> dict[str, object]:
        return narration.view(self, seat)

    def census(self) -> dict[str, int]:
        return narration.census(self)
