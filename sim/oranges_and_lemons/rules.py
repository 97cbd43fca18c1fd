"""The course of a game of Oranges and Lemons: set-up, placement, resolution and turn end."""

from typing import Final

from librt.vecs import vec
from mypy_extensions import i64

from evenhand.engine import (
    GAME_ENDS,
    NO_SEAT,
    NONE,
    Actions,
    Dispatch,
    Effect,
    Feature,
    Stream,
    details,
    item_of,
    kind_of,
    zeros,
)

from . import bells, choices, features, locations, narration, scoring, turn_end
from . import position as p
from . import words as w
from .components import Spot
from .position import Phase, Position

BETWEEN_ACTIONS: Final = (Phase.PLACING, Phase.RESOLVING, Phase.COUNTING_GOODS, Phase.SCORING)


class OrangesAndLemonsState(Position):
    # Set-up

    def set_up(self, seed: i64) -> None:
        self.set_up_board(seed)
        self.set_up_players()
        self.begin_turn()

    def set_up_board(self, seed: i64) -> None:
        box = self.box
        self.occupants = zeros(box.spot_count)
        for spot in box.spots:
            self.note(NO_SEAT, w.OPEN_SPOT, spot.position, w.BY_SETUP, spot.item)
        self.bell_owners = vec[i64]([NONE] * w.LOCATION_COUNT)
        self.bell_levels = zeros(w.LOCATION_COUNT)
        self.share_price = box.starting_share_price
        self.empty_steps = vec[i64]([ladder.empty_at_start for ladder in box.ladders])
        for ship in box.all_ships.items:
            (self.ships_aside if box.ships[ship].ship_class == w.CLASS_II else self.bag).add(ship)
        self.bag.luck = Stream(seed, "ships")
        self.vote_stack.refill(box.all_vote_tiles)
        self.vote_stack.shuffle(Stream(seed, "vote tiles"))
        self.cargo_stack.refill(box.all_cargoes)
        self.cargo_stack.shuffle(Stream(seed, "cargoes"))
        turn_end.fill_cargo_display(self, w.BY_SETUP)
        self.above_change_ships = self.cargo_stack.size() * box.change_ships_depth // 100

    def set_up_players(self) -> None:
        for seat in range(self.players):
            self.change(seat, w.GOLD, self.box.starting_gold[seat], w.BY_SETUP)
            self.change(seat, w.WORKERS, self.box.starting_workers[seat], w.BY_SETUP)
        workers = list(self.box.starting_workers)
        for worker in range(max(workers)):
            reverse = self.box.snake_order and worker % 2 == 1
            for place in range(self.players):
                seat = self.players - 1 - place if reverse else place
                if worker < workers[seat]:
                    self.track.add(seat)

    # Worker placement

    def begin_turn(self) -> None:
        self.round += 1
        self.location, self.next_spot, self.spot = 0, 0, NONE
        for number in range(self.box.spot_count):
            self.occupants[number] = NONE
        for player in self.holdings:
            player.types_sold, player.redirects = 0, 0
            player.last_spot, player.last_space = NONE, NONE
        self.turn_to(self.track.items[0], Phase.PLACING)

    def carry_out(self, action: i64) -> None:
        first, second = details(action)
        phase, self.phase = self.phase, Phase.RESOLVING
        if self.has_text:
            self.script.announce(self, self.seat, kind_of(action), item_of(action))
        make_move(phase, self, kind_of(action), first, second)
        if self.has_text:
            self.go_on_with_text()
        while self.phase is Phase.RESOLVING:
            self.resolve_next()

    def place_worker(self, number: i64) -> None:
        if number == NONE:
            self.passed.add(self.seat)
        else:
            self.occupants[number], self.player.last_spot = self.seat, number
            self.pay_for_spot(self.box.spots[number], w.PLACE)
        self.placed += 1
        if self.placed < self.track.size():
            self.turn_to(self.track.items[self.placed], Phase.PLACING)

    def pay_for_spot(self, spot: Spot, cause: i64) -> None:
        self.note(self.seat, w.SPOT, spot.position, cause, spot.item)
        self.change(self.seat, w.GOLD, -spot.cost, cause, spot.item)

    # Resolution

    def resolve_next(self) -> None:
        """The locations go from 1 to 16, and their spots from left to right."""
        if self.next_spot < self.box.location_ends[self.location]:
            self.next_spot += 1
            if self.occupants[self.next_spot - 1] >= 0:
                self.call_worker(self.next_spot - 1)
        elif self.location == w.BOW:
            self.end_turn()
        else:
            self.location += 1
            if self.location == w.OLD_BAILEY:
                locations.dock_ships(self)
            elif self.location == w.OLD_BAILEY + 1:
                locations.clear_docks(self)

    def call_worker(self, number: i64) -> None:
        self.spot = number
        self.turn_to(self.occupants[number], Phase.RESOLVING)
        self.traded, self.bought, self.sold = 0, 0, 0
        if self.player.redirects < self.power(self.seat, w.ST_PAULS):
            self.phase = Phase.REDIRECTING
        else:
            self.begin_action()

    def redirect_worker(self, number: i64) -> None:
        """The power of the St Paul's bell. With NONE, the worker stays where it is."""
        if number != NONE:
            self.player.redirects += 1
            bells.note_use(self, self.seat, w.ST_PAULS, 1)
            self.spot, self.occupants[number] = number, p.USED
            self.pay_for_spot(self.box.spots[number], w.REDIRECT)
        self.begin_action()

    def begin_action(self) -> None:
        spot = self.box.spots[self.spot]
        self.return_worker(spot)
        if spot.offer == w.REWARD:
            locations.take_reward(self, spot)
        elif spot.offer != w.BLUE_SPOT:
            obstacle = choices.obstacle(spot.offer, self, spot, self.gold())
            if obstacle == choices.NO_OBSTACLE:
                self.phase = Phase.ACTING
            else:
                self.note(self.seat, w.DECLINED, spot.position, obstacle, spot.item)

    def return_worker(self, spot: Spot) -> None:
        space = self.whites.size()
        if spot.offer == w.BLUE_SPOT:
            self.blue, space = self.seat, p.ON_BLUE
        else:
            self.whites.add(self.seat)
        if self.next_spot - 1 == self.player.last_spot:
            self.player.last_space = space

    def decline(self, spot: Spot) -> None:
        if not self.traded:
            self.note(self.seat, w.DECLINED, spot.position, w.BY_CHOICE, spot.item)

    # Turn end

    def end_turn(self) -> None:
        turn_end.form_track(self)
        for seat in range(self.players):
            turn_end.take_income(self, seat)
        self.spot = NONE
        self.count_goods()

    def shed_overflow(self, kind: i64, good: i64) -> None:
        turn_end.shed_overflow(self, kind, good)
        self.count_goods()

    def count_goods(self) -> None:
        self.phase = Phase.COUNTING_GOODS
        if not self.has_text:
            self.store_goods()

    def store_goods(self) -> None:
        self.phase, seat = Phase.STORING, turn_end.first_with_overflow(self)
        if seat != NONE:
            self.turn_to(seat, Phase.STORING)
        elif self.round < self.box.rounds:
            turn_end.refresh_cargo_display(self)
            self.begin_turn()
        elif self.has_text:
            self.phase = Phase.SCORING
            self.script.announce(self, 0, GAME_ENDS, 0)
        else:
            self.score_game()

    def score_game(self) -> None:
        scoring.score_game(self)
        self.finish(w.LAST_ROUND)

    # Text that is more than a bare phrase. It waits until no worker is in the middle of an action.

    def go_on_with_text(self) -> None:
        while not self.over and self.phase in BETWEEN_ACTIONS:
            is_asked = self.script.run(self, self.gain)
            self.player = self.holdings[self.seat]
            if is_asked:
                self.phase, self.paused_phase = Phase.CHOOSING, self.phase
            elif self.phase is Phase.RESOLVING:
                self.resolve_next()
            elif self.phase is Phase.COUNTING_GOODS:
                self.store_goods()
            elif self.phase is Phase.SCORING:
                self.score_game()
            else:
                return

    def gain(self, effect: Effect) -> None:
        amount = effect.amount
        if self.script.cause == w.BY_REWARD:
            amount = locations.what_fits(self, effect.what, amount)
        self.change(self.seat, effect.what, amount, self.script.cause, self.script.item)

    def choose(self, option: i64) -> None:
        self.script.answer(self, option)
        self.phase = self.paused_phase

    # The rest of a state's interface

    def list_actions(self, actions: Actions) -> None:
        choices.offer(self.phase, self, actions)

    def tiebreaks(self, seat: i64) -> list[int]:
        return [self.total(seat, w.GOLD)]

    def describe(self, action: i64) -> str:
        return narration.describe(self, action)

    def details_of(self, action: i64) -> object:
        return narration.details_of(self, action)

    def observe(self, seen: Feature) -> None:
        features.observe(self, seen)

    def observe_action(self, action: i64, seen: Feature) -> None:
        features.observe_action(self, action, seen)

    def facts(self, seat: i64) -> dict[str, object]:
        return narration.facts(self, seat)


# fmt: off
# What a worker does on its spot.
act = Dispatch[i64, [OrangesAndLemonsState, Spot, i64, i64], None]({
    w.DONE: lambda at, spot, _, __: at.decline(spot),
    w.BUY: lambda at, spot, good, _: locations.buy(at, spot, good),
    w.SELL: lambda at, spot, good, count: locations.sell(at, spot, good, count),
    w.LEND: lambda at, spot, _, __: locations.lend(at),
    w.BELL: lambda at, spot, location, _: locations.buy_bell(at, location),
    w.UPGRADE: lambda at, spot, _, __: locations.upgrade_transport(at),
    w.SHARES: lambda at, spot, count, side: locations.deal_in_shares(at, spot, count, side),
    w.INVEST: lambda at, spot, ship, _: locations.invest(at, ship),
    w.CARGO: lambda at, spot, cargo, _: locations.take_cargo(at, cargo),
    w.RECRUIT: lambda at, spot, _, __: locations.recruit(at),
    w.VOTE: lambda at, spot, _, __: locations.draw_vote_tiles(at),
})

# Each phase, with the kind of action and the two details that `choices` offers it with.
make_move = Dispatch[Phase, [OrangesAndLemonsState, i64, i64, i64], None]({
    Phase.PLACING: lambda at, _, spot, __: at.place_worker(spot),
    Phase.ACTING: lambda at, kind, what, how: act(kind, at, at.box.spots[at.spot], what, how),
    Phase.PAYING_CUBES: lambda at, _, good, __: locations.pay_cube(at, good),
    Phase.REDIRECTING: lambda at, _, spot, __: at.redirect_worker(spot),
    Phase.MOVING_BELL: lambda at, _, location, __: bells.hang_bell(
        at, at.moving_bell, location, w.BY_DISPLACEMENT
    ),
    Phase.RETURNING_SHIP: lambda at, _, ship, __: locations.send_ship_back(at, ship),
    Phase.KEEPING_VOTE: lambda at, _, tile, __: locations.keep_vote_tile(at, tile),
    Phase.STORING: lambda at, kind, good, _: at.shed_overflow(kind, good),
    Phase.CHOOSING: lambda at, _, option, __: at.choose(option),
})
# fmt: on
