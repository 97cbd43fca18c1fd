"""The end of a turn.

The bundles at locations 1, 3, 5 and 9 need no refilling here: a spot serves one worker a turn.
"""

from mypy_extensions import i64

from evenhand.engine import NO_SEAT, NONE, SCORE, Cue, Pile

from . import bells, locations
from . import position as p
from . import words as w
from .position import Position


def form_track(at: Position) -> None:
    """Orange, then blue, then the white spaces, where those that passed come last."""
    at.whites.add_all(at.passed)
    at.track, at.placed = Pile(), 0
    move_worker_to_orange(at)
    if at.blue != NONE:
        at.track.add(at.blue)
    at.track.add_all(at.whites)
    at.blue = NONE
    at.whites.clear()
    at.passed.clear()


def move_worker_to_orange(at: Position) -> None:
    """The power of the St John's bell."""
    owner = at.bell_owners[w.ST_JOHNS]
    if owner == NONE:
        return
    space = at.holdings[owner].last_space
    if not at.box.orange_for_last_placed:
        space = p.ON_BLUE
        for white in range(at.whites.size()):
            if at.whites.items[white] == owner:
                space = white
    if space == NONE:
        return
    if space == p.ON_BLUE:
        at.blue = NONE
    else:
        at.whites.take_at(space)
    at.track.add(owner)
    bells.note_use(at, owner, w.ST_JOHNS, 1)


def take_income(at: Position, seat: i64) -> None:
    box, player = at.box, at.holdings[seat]
    bells.collect(at, seat, w.ST_CLEMENTS, w.LEMONS, at.power(seat, w.ST_CLEMENTS))
    bells.collect(at, seat, w.ST_GILES, w.BRICKS, at.power(seat, w.ST_GILES))
    bells.collect(at, seat, w.ST_MARTINS, w.GOLD, at.power(seat, w.ST_MARTINS) * player.loans)
    bells.collect(at, seat, w.SHOREDITCH, w.GOLD, at.power(seat, w.SHOREDITCH))
    for number in player.ships.items:
        ship = box.ships[number]
        for freight in range(i64(len(ship.each_turn))):
            at.change(seat, w.GOLD + freight, ship.each_turn[freight], w.BY_SHIP_INCOME, ship.item)
        if ship.has_text:
            at.script.queue(Cue(seat, ship.text[w.EACH_TURN], w.BY_SHIP_INCOME, ship.item, 0))
    for level in range(player.loans):
        at.change(seat, w.GOLD, box.loan_interest[level], w.BY_INTEREST, box.loan_items[level])
    if player.transport == w.TOP_LEVEL:
        at.change(seat, SCORE, box.ship_points, w.BY_TRANSPORT, box.transport_items[-1])


def first_with_overflow(at: Position) -> i64:
    """Players fit their goods into storage in the order of the new track."""
    for seat in at.track.items:
        if at.all_goods(seat) > at.storage(seat):
            return seat
    return NONE


def shed_overflow(at: Position, kind: i64, good: i64) -> None:
    if kind == w.SELL:
        locations.sell_at_market(at, good, w.BY_OVERFLOW)
    else:
        at.change(at.seat, w.LEMONS + good, -1, w.BY_OVERFLOW)


def refresh_cargo_display(at: Position) -> None:
    while at.display.size() > at.box.cargo_display - at.box.cargo_turnover:
        at.cargoes_gone.add(at.display.take_at(0))
    fill_cargo_display(at, w.BY_REFILL)


def fill_cargo_display(at: Position, cause: i64) -> None:
    while at.display.size() < at.box.cargo_display:
        if at.above_change_ships == 0:
            change_ships(at)
        if not at.cargo_stack.size():
            return
        at.display.add(at.cargo_stack.draw())
        at.above_change_ships = max(at.above_change_ships - 1, i64(NONE))
        cargo = at.box.cargoes[at.display.top()]
        at.note(NO_SEAT, w.DISPLAYED, cargo.points, cause, cargo.item)


def change_ships(at: Position) -> None:
    """Class II takes the place of class I. The class IIIa ships still in the bag stay there."""
    old_bag = at.bag.copy()
    at.bag.refill(at.ships_aside)
    at.ships_aside.clear()
    for ship in old_bag.items:
        leaves = at.box.ships[ship].ship_class == w.CLASS_I
        (at.ships_aside if leaves else at.bag).add_in_order(ship)
    at.above_change_ships = NONE
    at.note(NO_SEAT, w.SHIPS_CHANGED, at.bag.size(), w.BY_REFILL)
