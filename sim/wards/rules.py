"""The course of a game of Guilds of London: set-up, turns, the end of a round, and Growth."""

from mypy_extensions import i64

from evenhand.engine import (
    GAME_ENDS,
    NO_ITEM,
    NO_SEAT,
    NONE,
    SCORE,
    Actions,
    Dispatch,
    Feature,
    Stream,
    details,
    item_of,
    kind_of,
)

from . import choices, effects, features, layouts, narration, scoring, voting
from . import position as p
from . import words as w
from .components import Card
from .position import Phase, Position


class WardsState(Position):
    # Setup

    def set_up(self, seed: i64) -> None:
        box, self.script.cause = self.box, w.BY_SETUP
        self.deck.stock(box.all_cards, Stream(seed, "action cards"))
        self.mayoral_deck.stock(box.all_mayoral_cards, Stream(seed, "mayoral cards"))
        self.token_deck.stock(box.all_tokens, Stream(seed, "reward tokens"))
        for seat in range(self.players):
            self.order.add(seat)
            self.give_decision(seat, Phase.NEXT_OPENING_CHOICE)
            self.hire(box.guildhall_pawns[seat])
            self.draw_cards(box.starting_hand[seat])
            effects.draw_mayoral_cards(self, seat, box.mayoral_dealt[seat])
        layouts.lay_out_board(self, seed)
        self.turn = NONE
        self.go_on()

    def next_opening_choice(self) -> None:
        """Each player in turn keeps one of the Mayoral cards dealt to them."""
        self.turn += 1
        if self.turn == self.players:
            self.begin_round()
        else:
            self.give_decision(self.turn, Phase.KEEPING)
            effects.begin_effects(
                self, p.NO_EFFECTS, w.BY_SETUP, NO_ITEM, Phase.NEXT_OPENING_CHOICE
            )
            effects.choose_mayoral_cards(self, self.box.mayoral_kept[self.turn])

    # From one decision to the next

    def carry_out(self, action: i64) -> None:
        first, second = details(action)
        if self.has_text:
            self.script.announce(self, self.seat, kind_of(action), self.thing_of(action))
        make_move(kind_of(action), self, item_of(action), first, second)
        self.go_on()

    def stop(self) -> None:
        if self.phase is Phase.PLAYING:
            self.end_turn()
        elif self.phase is Phase.NEGOTIATING:
            voting.pass_negotiation(self)
        else:
            self.phase = Phase.NEXT_EFFECT

    def go_on(self) -> None:
        """Take every step that needs no decision."""
        while not self.over:
            if self.has_text and is_interruptible(self.phase) and self.script.is_due(self):
                effects.begin_trigger(self)
            elif is_decision(self.phase):
                return
            else:
                take_step(self.phase, self)

    # Turn order

    def begin_round(self) -> None:
        self.round += 1
        if self.round > 1:  # A head start leaves the first round in the order of the seats.
            self.set_turn_order()
        self.stage, self.turn, self.phase = p.TURNS, NONE, Phase.NEXT_TURN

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
            self.give_decision(self.order.items[self.turn], Phase.PLAYING)
            if self.has_text:
                self.script.announce(self, self.seat, w.TURN_START, NO_ITEM)

    # A turn

    def spend_card(self, item: i64) -> Card:
        number = self.box.card_of_item[item]
        self.player.hand.remove(number)
        self.spent.add(number)
        return self.box.cards[number]

    def play_card(self, item: i64) -> Card:
        self.plays += 1
        return self.spend_card(item)

    def play_to_move(self, card: i64, source: i64, target: i64) -> None:
        self.play_card(card)
        self.move_pawn(source, target, w.MOVE)

    def play_to_hire(self, card: i64) -> None:
        self.play_card(card)
        self.hire(1)

    def choose_reward(self, site: i64, choice: i64) -> None:
        if self.phase is Phase.CHOOSING_SLOT:
            voting.win_tile(self, choice)
        else:
            effects.act_on_target(self, site, choice)

    def keep_mayoral_card(self, card: i64) -> None:
        effects.keep_mayoral_card(self, card)
        effects.choose_mayoral_cards(self, self.owed - 1)

    def use_ability(self, card: Card) -> None:
        effects.begin_effects(self, card.effects, w.ABILITY, card.item, Phase.PLAYING)
        if card.cost:
            self.phase, self.owed = Phase.PAYING, card.cost

    def buy_move(self, source: i64, target: i64) -> None:
        self.move_pawn(source, target, w.COIN_MOVE)
        effects.begin_effects(self, p.NO_EFFECTS, w.COIN_MOVE, NO_ITEM, Phase.PLAYING)
        self.phase, self.owed = Phase.PAYING, self.box.coin_move_cost

    def place_veto(self, site: i64) -> None:
        self.change(self.seat, w.VETOES, -1, w.VETO, self.box.sites[site].item)
        self.vetoed.add_in_order(site)

    def discard(self, item: i64, means: i64) -> None:
        if means == p.A_COIN_TOKEN:
            self.change(self.seat, w.COINS, -1, self.script.cause, self.script.item)
        else:
            self.spend_card(item)
        if self.phase is Phase.OVER_HAND_LIMIT:
            self.check_hand_limit()
            return
        self.owed -= 1
        if not self.owed:
            self.phase = Phase.NEXT_EFFECT

    def end_turn(self) -> None:
        self.clear_spent_cards()
        self.draw_cards(self.box.turn_draw if self.plays else self.box.pass_draw)
        self.check_hand_limit()

    def check_hand_limit(self) -> None:
        self.clear_spent_cards()
        over = self.player.hand.size() > self.box.hand_limit
        self.phase = Phase.OVER_HAND_LIMIT if over else Phase.NEXT_TURN

    def clear_spent_cards(self) -> None:
        while self.spent.size():
            self.deck.discard(self.spent.draw())

    # The end of a round

    def find_tiles_to_resolve(self) -> None:
        """The set is fixed now, and resolves in ascending number."""
        self.stage, self.phase = p.RESOLUTION, Phase.NEXT_VOTE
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
        self.phase, self.end_reason = Phase.SCORING, reason
        if self.has_text:
            self.script.announce(self, 0, GAME_ENDS, NO_ITEM)

    def score_game(self) -> None:
        scoring.score_game(self)
        self.finish(self.end_reason)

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
        elif growing and box.grid_grows_in(self.round):
            layouts.add_rows(self, box.growth_rows)
        if growing or self.round == box.neutral_ward_round:
            layouts.move_beadles(self)

    # The rest of a state's interface

    def list_actions(self, actions: Actions) -> None:
        choices.offer(self.phase, self, actions)

    def tiebreaks(self, seat: i64) -> list[int]:
        return [self.total(seat, w.MASTERS)]

    def thing_of(self, action: i64) -> i64:
        """A move logs the card played, but it is the tile that the pawn goes for."""
        target, _ = details(action)
        return self.box.sites[target].item if kind_of(action) == w.MOVE else item_of(action)

    def describe(self, action: i64) -> str:
        return narration.describe(self, action)

    def details_of(self, action: i64) -> object:
        return narration.details_of(self, action)

    def things(self, thing: i64, seat: i64) -> list[int]:
        return scoring.things(self, thing, seat)

    def observe(self, seen: Feature) -> None:
        features.observe(self, seen)

    def observe_action(self, action: i64, seen: Feature) -> None:
        features.observe_action(self, action, seen)

    def facts(self, seat: i64) -> dict[str, object]:
        return narration.facts(self)


def is_decision(phase: Phase) -> bool:
    return phase not in (
        Phase.NEXT_EFFECT, Phase.NEXT_TURN, Phase.NEXT_VOTE, Phase.SECOND_REWARD,
        Phase.NEXT_OPENING_CHOICE, Phase.RESUMING, Phase.SCORING,
    )  # fmt: skip


def is_interruptible(phase: Phase) -> bool:
    """Whether a trigger can break in here."""
    return phase in (Phase.PLAYING, Phase.NEXT_TURN, Phase.NEXT_VOTE, Phase.SCORING)


# fmt: off
# Each kind of action, with the item and the two details that `choices` offers it with.
make_move = Dispatch[i64, [WardsState, i64, i64, i64], None]({
    w.DONE: lambda at, _, __, ___: at.stop(),
    w.MOVE: lambda at, card, target, source: at.play_to_move(card, source, target),
    w.HIRE: lambda at, card, _, __: at.play_to_hire(card),
    w.ABILITY: lambda at, card, _, __: at.use_ability(at.play_card(card)),
    w.DISCARD: lambda at, item, means, _: at.discard(item, means),
    w.COIN_MOVE: lambda at, _, target, source: at.buy_move(source, target),
    w.VETO: lambda at, _, site, __: at.place_veto(site),
    w.NEGOTIATE: lambda at, _, __, rival: voting.replace_pawn(at, rival),
    w.KEEP: lambda at, _, card, __: at.keep_mayoral_card(card),
    w.REWARD: lambda at, _, site, choice: at.choose_reward(site, choice),
    w.CHOOSE: lambda at, _, option, __: effects.choose(at, option),
})

take_step = Dispatch[Phase, [WardsState], None]({
    Phase.NEXT_EFFECT: effects.resolve_next_effect,
    Phase.NEXT_TURN: lambda at: at.next_turn(),
    Phase.NEXT_VOTE: lambda at: at.next_vote(),
    Phase.SECOND_REWARD: voting.reward_second_place,
    Phase.NEXT_OPENING_CHOICE: lambda at: at.next_opening_choice(),
    Phase.RESUMING: lambda at: at.give_decision(at.paused_seat, at.paused_phase),
    Phase.SCORING: lambda at: at.score_game(),
})
# fmt: on
