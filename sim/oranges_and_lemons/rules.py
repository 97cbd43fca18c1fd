"""The course of a game of Oranges and Lemons: set-up, placement, resolution and turn end."""

from typing import final

from librt.vecs import vec
from mypy_extensions import i64

from evenhand.engine import (
    NO_SEAT,
    Actions,
    Game,
    Log,
    Setup,
    State,
    Stream,
    first_of,
    kind_of,
    second_of,
    zeros,
)

from . import bells, choices, locations, narration, scoring, tables, turn_end
from . import position as p
from . import words as w
from .components import Components, Spot
from .position import Position


@final
class OrangesAndLemons(Game):
    def __init__(self, setup: Setup) -> None:
        super().__init__(w.WORDS, setup.players)
        tables.check_playable(setup)
        self.box = Components(setup, self)

    def start(self, seed: i64, log: Log | None = None) -> "OrangesAndLemonsState":
        state = OrangesAndLemonsState(self, self.box, log, Stream(seed, "ships"))
        state.set_up_board(seed)
        state.set_up_players()
        state.begin_turn()
        return state


@final
class OrangesAndLemonsState(Position):
    # Set-up

    def set_up_board(self, seed: i64) -> None:
        box = self.box
        self.occupants = zeros(box.spot_count)
        for spot in box.spots:
            self.note(NO_SEAT, w.OPEN_SPOT, spot.position, w.BY_SETUP, spot.item)
        self.bell_owners = vec[i64]([p.NONE] * w.LOCATION_COUNT)
        self.bell_levels = zeros(w.LOCATION_COUNT)
        self.share_price = box.starting_share_price
        self.empty_steps = vec[i64]([ladder.empty_at_start for ladder in box.ladders])
        for ship in box.all_ships.items:
            (self.ships_aside if box.ships[ship].ship_class == w.CLASS_II else self.bag).add(ship)
        self.vote_stack = box.all_vote_tiles.copy()
        self.vote_stack.shuffle(Stream(seed, "vote tiles"))
        self.cargo_stack = box.all_cargoes.copy()
        self.cargo_stack.shuffle(Stream(seed, "cargoes"))
        turn_end.fill_cargo_display(self, w.BY_SETUP)
        self.above_change_ships = self.cargo_stack.size() * box.change_ships_depth // 100

    def set_up_players(self) -> None:
        for seat in range(self.players):
            self.change(seat, w.GOLD, self.box.starting_gold, w.BY_SETUP)
            self.change(seat, w.WORKERS, self.box.starting_workers, w.BY_SETUP)
        for worker in range(self.box.starting_workers):
            reverse = self.box.snake_order and worker % 2 == 1
            for seat in range(self.players):
                self.track.add(self.players - 1 - seat if reverse else seat)

    # Worker placement

    def begin_turn(self) -> None:
        self.round += 1
        self.location, self.next_spot, self.spot = 0, 0, p.NONE
        for number in range(self.box.spot_count):
            self.occupants[number] = p.NONE
        for player in self.holdings:
            player.types_sold, player.redirects = 0, 0
            player.last_spot, player.last_space = p.NONE, p.NONE
        self.turn_to(self.track.items[0], p.PLACING)

    def carry_out(self, action: i64) -> None:
        kind, first = kind_of(action), first_of(action)
        if self.phase == p.PLACING:
            self.place_worker(i64(p.NONE) if kind == w.PASS else first)
        elif self.phase == p.STORING:
            turn_end.shed_overflow(self, kind, first)
            self.store_goods()
        else:
            self.resolve_decision(kind, first, second_of(action))
            self.resolve_locations()

    def place_worker(self, number: i64) -> None:
        if number == p.NONE:
            self.passed.add(self.seat)
        else:
            self.occupants[number], self.player.last_spot = self.seat, number
            self.pay_for_spot(self.box.spots[number], w.PLACE)
        self.placed += 1
        if self.placed < self.track.size():
            self.turn_to(self.track.items[self.placed], p.PLACING)
        else:
            self.phase = p.RESOLVING
            self.resolve_locations()

    def pay_for_spot(self, spot: Spot, cause: i64) -> None:
        self.note(self.seat, w.SPOT, spot.position, cause, spot.item)
        self.change(self.seat, w.GOLD, -spot.cost, cause, spot.item)

    # Resolution

    def resolve_locations(self) -> None:
        """From 1 to 16 and from left to right, until someone has a decision to make."""
        while self.phase == p.RESOLVING:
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
        self.turn_to(self.occupants[number], p.RESOLVING)
        self.traded, self.bought, self.sold = 0, 0, 0
        if self.player.redirects < self.power(self.seat, w.ST_PAULS):
            self.phase = p.REDIRECTING
        else:
            self.begin_action()

    def redirect_worker(self, number: i64) -> None:
        """The power of the St Paul's bell."""
        self.player.redirects += 1
        bells.note_use(self, self.seat, w.ST_PAULS, 1)
        self.spot, self.occupants[number] = number, p.USED
        self.pay_for_spot(self.box.spots[number], w.REDIRECT)

    def begin_action(self) -> None:
        spot = self.box.spots[self.spot]
        self.return_worker(spot)
        if spot.offer == w.REWARD:
            locations.take_reward(self, spot)
        elif spot.offer != w.BLUE_SPOT:
            obstacle = choices.obstacle(self, spot, self.gold())
            if obstacle == choices.NO_OBSTACLE:
                self.phase = p.ACTING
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

    def resolve_decision(self, kind: i64, first: i64, second: i64) -> None:
        phase, self.phase = self.phase, p.RESOLVING
        if phase == p.ACTING:
            self.act(self.box.spots[self.spot], kind, first, second)
        elif phase == p.PAYING_CUBES:
            locations.pay_cube(self, first)
        elif phase == p.REDIRECTING:
            if kind == w.REDIRECT:
                self.redirect_worker(first)
            self.begin_action()
        elif phase == p.MOVING_BELL:
            bells.hang_bell(self, self.moving_bell, first, w.BY_DISPLACEMENT)
        elif phase == p.RETURNING_SHIP:
            locations.send_ship_back(self, first)
        else:
            locations.keep_vote_tile(self, first)

    def act(self, spot: Spot, kind: i64, first: i64, second: i64) -> None:
        if kind == w.DONE:
            if not self.traded:
                self.note(self.seat, w.DECLINED, spot.position, w.BY_CHOICE, spot.item)
        elif spot.offer == w.MARKET:
            locations.trade(self, kind, first)
        elif kind == w.BUY:
            locations.buy_bundle(self, spot)
        elif kind == w.LEND:
            locations.lend(self)
        elif kind == w.BELL:
            locations.buy_bell(self, first)
        elif kind == w.SELL:
            locations.sell_goods(self, spot, second)
        elif kind == w.UPGRADE:
            locations.upgrade_transport(self)
        elif kind == w.SHARES and second == p.BUYING:
            locations.buy_shares(self, spot, first)
        elif kind == w.SHARES:
            locations.sell_shares(self, spot, first)
        elif kind == w.INVEST:
            locations.invest(self, first)
        elif kind == w.CARGO:
            locations.take_cargo(self, first)
        elif kind == w.RECRUIT:
            locations.recruit(self)
        else:
            locations.draw_vote_tiles(self)

    # Turn end

    def end_turn(self) -> None:
        turn_end.form_track(self)
        for seat in range(self.players):
            turn_end.take_income(self, seat)
        self.phase, self.spot = p.STORING, p.NONE
        self.store_goods()

    def store_goods(self) -> None:
        seat = turn_end.first_with_overflow(self)
        if seat != p.NONE:
            self.turn_to(seat, p.STORING)
        elif self.round < self.box.rounds:
            turn_end.refresh_cargo_display(self)
            self.begin_turn()
        else:
            scoring.score_game(self)
            self.finish(w.LAST_ROUND)

    # The rest of a state's interface

    def list_actions(self, actions: Actions) -> None:
        choices.list_actions(self, actions)

    def tiebreaks(self, seat: i64) -> list[int]:
        return [self.total(seat, w.GOLD)]

    def clone(self) -> State:
        twin = OrangesAndLemonsState(self.game, self.box, None, self.bag_stream.copy())
        twin.copy_position(self)
        return twin

    def describe(self, action: i64) -> str:
        return narration.describe(self, action)

    def view(self, seat: i64) -> dict[str, object]:
        return narration.view(self, seat)

    def census(self) -> dict[str, int]:
        return narration.census(self)
