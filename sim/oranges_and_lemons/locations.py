"""The actions of the sixteen locations, in the order of the rulebook.

An action that needs a further decision sets the phase for it.
"""

from mypy_extensions import i64

from evenhand.engine import NO_SEAT, NONE, SCORE, Cue, bits

from . import bells
from . import position as p
from . import words as w
from .components import Spot
from .position import Phase, Position


def buy(at: Position, spot: Spot, good: i64) -> None:
    if spot.offer == w.MARKET:
        buy_at_market(at, good)
        at.bought |= bits.just(good)
        trade_on(at)
    else:
        buy_bundle(at, spot)


def sell(at: Position, spot: Spot, good: i64, count: i64) -> None:
    if spot.offer == w.MARKET:
        sell_at_market(at, good, w.SELL)
        at.sold |= bits.just(good)
        trade_on(at)
    else:
        sell_goods(at, spot, count)


# 1 St Clement's, 3 St Giles, 5 St Peter's and 9 St Anne's


def buy_bundle(at: Position, spot: Spot) -> None:
    price = at.bundle_price(spot)
    bells.note_use(at, at.seat, spot.location, spot.price - price)
    at.change(at.seat, w.GOLD, -price, w.BUY, spot.item)
    at.change(at.seat, w.LEMONS + spot.what, spot.amount, w.BUY, spot.item)


# 2 St Margaret's and 8 St John's


def what_fits(at: Position, ledger: i64, amount: i64) -> i64:
    return min(amount, at.room()) if w.LEMONS <= ledger < w.LEMONS + w.GOOD_COUNT else amount


def take_reward(at: Position, spot: Spot) -> None:
    at.change(at.seat, spot.what, what_fits(at, spot.what, spot.amount), w.BY_REWARD, spot.item)
    if spot.effects is not None:
        at.script.queue(Cue(at.seat, spot.effects, w.BY_REWARD, spot.item, 0))
    if spot.location == w.ST_MARGARETS:
        bells.collect(at, at.seat, spot.location, w.GOLD, at.power(at.seat, spot.location))


# 4 St Martin's


def lend(at: Position) -> None:
    held = at.player.loans
    at.change(at.seat, w.GOLD, -at.box.loan_prices[held], w.LEND, at.box.loan_items[held])
    at.player.loans += 1


# 6 Whitechapel


def buy_bell(at: Position, location: i64) -> None:
    held = at.player.bells
    at.change(at.seat, w.GOLD, -at.box.bell_prices[held], w.BELL, at.box.bell_items[held])
    at.player.bells += 1
    bells.hang_bell(at, held + 1, location, w.BELL)


# 7 St Katherine's


def sell_goods(at: Position, spot: Spot, count: i64) -> None:
    seat, player = at.seat, at.player
    at.change(seat, w.LEMONS + spot.what, -count, w.SELL, spot.item)
    at.change(seat, w.GOLD, count * spot.price, w.SELL, spot.item)
    bells.collect(at, seat, spot.location, w.GOLD, count * at.power(seat, spot.location))
    advances = at.box.every_seller_advances or at.bell_owners[spot.location] == seat
    if advances and not bits.has(player.types_sold, spot.what):
        player.types_sold |= bits.just(spot.what)
        player.transactions += 1


# 10 Aldgate


def upgrade_transport(at: Position) -> None:
    box, held = at.box, at.player.transport
    at.change(at.seat, w.GOLD, -box.transport_prices[held], w.UPGRADE, box.transport_items[held])
    at.player.transport += 1
    at.player.warehouses += 1


# 11 St Helen's


def deal_in_shares(at: Position, spot: Spot, count: i64, side: i64) -> None:
    if side == p.BUYING:
        buy_shares(at, spot, count)
    else:
        sell_shares(at, spot, count)


def buy_shares(at: Position, spot: Spot, count: i64) -> None:
    bells.note_use(at, at.seat, spot.location, count * (at.share_price - at.share_cost()))
    at.change(at.seat, w.GOLD, -count * at.share_cost(), w.SHARES, spot.item)
    at.change(at.seat, w.SHARES_HELD, count, w.SHARES, spot.item)


def sell_shares(at: Position, spot: Spot, count: i64) -> None:
    at.change(at.seat, w.SHARES_HELD, -count, w.SHARES, spot.item)
    at.change(at.seat, w.GOLD, count * at.share_price, w.SHARES, spot.item)
    bells.collect(at, at.seat, spot.location, w.GOLD, count * at.power(at.seat, spot.location))


# 12 Old Bailey


def dock_ships(at: Position) -> None:
    """This happens every turn, with or without workers. Each ship moves the price in its turn."""
    box, owner = at.box, at.bell_owners[w.OLD_BAILEY]
    extra: i64 = 0 if owner == NONE else at.power(owner, w.OLD_BAILEY)
    for _ in range(min(box.ships_drawn + extra, at.bag.size())):
        at.docks.add(at.bag.draw_blind())
        ship = box.ships[at.docks.top()]
        at.share_price = box.moved_share_price(at.share_price, ship.price_move)
        at.note(NO_SEAT, w.DOCKED, at.share_price, w.BY_OLD_BAILEY, ship.item)
    if at.docks.size() > box.ships_drawn:
        bells.note_use(at, owner, w.OLD_BAILEY, at.docks.size() - box.ships_drawn)
        at.turn_to(owner, Phase.RETURNING_SHIP)


def send_ship_back(at: Position, place: i64) -> None:
    at.bag.add_in_order(at.docks.take_at(place))
    if at.docks.size() > at.box.ships_drawn:
        at.phase = Phase.RETURNING_SHIP


def invest(at: Position, place: i64) -> None:
    at.player.ships.add(at.docks.take_at(place))
    ship = at.box.ships[at.player.ships.top()]
    for freight in range(i64(len(ship.once))):
        at.change(at.seat, w.GOLD + freight, ship.once[freight], w.INVEST, ship.item)
    if ship.has_text:
        at.script.queue(Cue(at.seat, ship.text[w.ONCE], w.INVEST, ship.item, 0))


def clear_docks(at: Position) -> None:
    while at.docks.size():
        at.bag.add_in_order(at.docks.draw())


# 13 Shoreditch


def buy_at_market(at: Position, good: i64) -> None:
    item = at.box.location_items[w.SHOREDITCH]
    at.change(at.seat, w.GOLD, -at.box.ladders[good].prices[at.empty_steps[good]], w.BUY, item)
    at.change(at.seat, w.LEMONS + good, 1, w.BUY, item)
    at.empty_steps[good] += 1


def sell_at_market(at: Position, good: i64, cause: i64) -> None:
    item = at.box.location_items[w.SHOREDITCH]
    at.empty_steps[good] -= 1
    at.change(at.seat, w.LEMONS + good, -1, cause, item)
    at.change(at.seat, w.GOLD, at.box.ladders[good].prices[at.empty_steps[good]], cause, item)


def trade_on(at: Position) -> None:
    at.traded += 1
    if at.traded < at.capacity():
        at.phase = Phase.ACTING


# 14 Stepney and 15 St Paul's, which are both paid in cubes


def take_cargo(at: Position, place: i64) -> None:
    """Without the bell there is no choice about the coloured cubes, so they are paid at once."""
    at.cargo = at.display.take_at(place)
    at.cargoes_gone.add(at.cargo)
    cargo = at.box.cargoes[at.cargo]
    if at.power(at.seat, w.STEPNEY):
        at.colours_owed, at.cubes_owed = cargo.goods[:], cargo.size
    else:
        at.cubes_owed = cargo.grey
        for good in range(i64(w.GOOD_COUNT)):
            at.change(at.seat, w.LEMONS + good, -cargo.goods[good], w.CARGO, cargo.item)
    await_cubes(at)


def recruit(at: Position) -> None:
    at.cubes_owed = at.recruit_cost()
    await_cubes(at)


def pay_cube(at: Position, good: i64) -> None:
    if at.cargo == NONE:
        at.change(at.seat, w.LEMONS + good, -1, w.RECRUIT, at.box.location_items[w.ST_PAULS])
    else:
        at.change(at.seat, w.LEMONS + good, -1, w.CARGO, at.box.cargoes[at.cargo].item)
    at.colours_owed[good] = max(at.colours_owed[good] - 1, i64(0))
    at.cubes_owed -= 1
    await_cubes(at)


def await_cubes(at: Position) -> None:
    if at.cubes_owed:
        at.phase = Phase.PAYING_CUBES
    elif at.cargo == NONE:
        at.change(at.seat, w.WORKERS, 1, w.RECRUIT, at.box.location_items[w.ST_PAULS])
        at.whites.add(at.seat)
    else:
        reward_cargo(at)


def reward_cargo(at: Position) -> None:
    cargo = at.box.cargoes[at.cargo]
    substituted: i64 = 0
    for good in range(i64(w.GOOD_COUNT)):
        substituted += at.colours_owed[good]
        at.colours_owed[good] = 0
    bells.note_use(at, at.seat, w.STEPNEY, substituted)
    at.change(at.seat, SCORE, cargo.points, w.CARGO, cargo.item)
    at.change(at.seat, w.GOLD, cargo.gold, w.CARGO, cargo.item)
    at.cargo = NONE


# 16 Bow


def draw_vote_tiles(at: Position) -> None:
    for _ in range(min(1 + at.power(at.seat, w.BOW), at.vote_stack.size())):
        at.drawn_votes.add(at.vote_stack.draw())
    bells.note_use(at, at.seat, w.BOW, at.drawn_votes.size() - 1)
    if at.drawn_votes.size() > 1:
        at.phase = Phase.KEEPING_VOTE
    else:
        keep_vote_tile(at, 0)


def keep_vote_tile(at: Position, place: i64) -> None:
    at.player.vote_tiles.add(at.drawn_votes.take_at(place))
    tile = at.box.vote_tiles[at.player.vote_tiles.top()]
    at.note(at.seat, w.VOTES, tile.votes, w.VOTE, tile.item)
    while at.drawn_votes.size():
        at.vote_stack.put_beneath(at.drawn_votes.draw(), at.seat)
