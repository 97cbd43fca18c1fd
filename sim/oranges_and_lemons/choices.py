"""The legal actions at each decision in Oranges and Lemons. Equal tiles are offered once."""

from typing import Final

from librt.vecs import vec
from mypy_extensions import i64

from evenhand.engine import NO_ITEM, NONE, Actions, Dispatch, Pile, bits

from . import position as p
from . import words as w
from .components import Cargo, Spot
from .position import Phase, Position

NO_OBSTACLE: Final = 0


def is_first_copy(pile: Pile, place: i64) -> bool:
    return pile.find(pile.items[place]) == place


def offer_placements(at: Position, actions: Actions) -> None:
    """Any empty spot whose cost can be paid, whether or not its action will be possible."""
    gold, occupants, costs, items = at.gold(), at.occupants, at.box.spot_costs, at.box.spot_items
    for spot in range(i64(len(items))):
        is_open = (occupants[spot] == NONE) & (costs[spot] <= gold)
        actions.offer_if(is_open, w.PLACE, items[spot], spot)
    actions.offer(w.PASS, NO_ITEM, NONE)


def offer_redirects(at: Position, actions: Actions) -> None:
    for number in range(at.box.spot_count):
        spot = at.box.spots[number]
        if at.occupants[number] == NONE and spot.offer != w.BLUE_SPOT:
            gold = at.gold() - spot.cost
            if gold >= 0 and obstacle(spot.offer, at, spot, gold) == NO_OBSTACLE:
                actions.offer(w.REDIRECT, spot.item, number)
    actions.offer(w.DONE, NO_ITEM, NONE)


# Whether a worker can act


def obstacle_to_level(spot: Spot, held: i64, prices: vec[i64], gold: i64) -> i64:
    return unless(prices[held] <= gold, w.NO_GOLD) if spot.follows(held) else w.WRONG_LEVEL


def obstacle_to_bundle(at: Position, spot: Spot, gold: i64) -> i64:
    if spot.amount > at.capacity():
        return w.NO_TRANSPORT
    if spot.amount > at.room():
        return w.NO_STORAGE
    return unless(at.bundle_price(spot) <= gold, w.NO_GOLD)


def obstacle_at_stepney(at: Position) -> i64:
    for cargo in at.display.items:
        if can_load(at, at.box.cargoes[cargo]):
            return NO_OBSTACLE
    return w.NO_GOODS if at.display.size() else w.NONE_LEFT


def obstacle_to_recruit(at: Position) -> i64:
    if at.total(at.seat, w.WORKERS) == at.box.most_workers[at.seat]:
        return w.NONE_LEFT
    return unless(at.recruit_cost() <= at.all_goods(at.seat), w.NO_GOODS)


# Why a worker with that much gold would have to decline the spot's action, if it would.
obstacle = Dispatch[i64, [Position, Spot, i64], i64]({
    w.BUNDLE: obstacle_to_bundle,
    w.SALE: lambda at, spot, _: unless(at.goods(spot.what) > 0, w.NO_GOODS),
    w.LOAN: lambda at, spot, gold: obstacle_to_level(
        spot, at.player.loans, at.box.loan_prices, gold
    ),
    w.NEW_BELL: lambda at, spot, gold: obstacle_to_level(
        spot, at.player.bells, at.box.bell_prices, gold
    ),
    w.TRANSPORT: lambda at, spot, gold: obstacle_to_level(
        spot, at.player.transport, at.box.transport_prices, gold
    ),
    w.SHARE_DEAL: lambda at, _, gold: unless(
        at.share_cost() <= gold or at.total(at.seat, w.SHARES_HELD) > 0, w.NO_GOLD
    ),
    w.SHIP: lambda at, _, __: unless(at.docks.size() > 0, w.NONE_LEFT),
    w.MARKET: lambda at, _, gold: obstacle_at_shoreditch(at, gold),
    w.CARGO_TILE: lambda at, _, __: obstacle_at_stepney(at),
    w.NEW_WORKER: lambda at, _, __: obstacle_to_recruit(at),
    w.VOTE_TILE: lambda at, _, __: unless(at.vote_stack.size() > 0, w.NONE_LEFT),
    w.REWARD: lambda at, _, __: NO_OBSTACLE,
    w.BLUE_SPOT: lambda at, _, __: NO_OBSTACLE,
}, phrases=w.OFFERS)  # fmt: skip


def unless(possible: bool, reason: i64) -> i64:
    return i64(NO_OBSTACLE) if possible else reason


def obstacle_at_shoreditch(at: Position, gold: i64) -> i64:
    reason = w.NO_GOODS
    for good in range(i64(w.GOOD_COUNT)):
        if can_buy_at_market(at, good, gold) or can_sell_at_market(at, good):
            return NO_OBSTACLE
        if at.empty_steps[good] < at.box.ladders[good].steps:
            reason = w.NO_GOLD if at.room() else w.NO_STORAGE
    return reason


def can_buy_at_market(at: Position, good: i64, gold: i64) -> bool:
    ladder, step = at.box.ladders[good], at.empty_steps[good]
    return step < ladder.steps and ladder.prices[step] <= gold and at.room() > 0


def can_sell_at_market(at: Position, good: i64) -> bool:
    return at.empty_steps[good] > 0 and at.goods(good) > 0


def can_load(at: Position, cargo: Cargo) -> bool:
    missing: i64 = 0
    for good in range(i64(w.GOOD_COUNT)):
        missing += max(cargo.goods[good] - at.goods(good), i64(0))
    return missing <= at.power(at.seat, w.STEPNEY) and cargo.size <= at.all_goods(at.seat)


# The ways to act, for a worker that can


def offer_action(at: Position, actions: Actions) -> None:
    spot = at.box.spots[at.spot]
    offer_at_spot(spot.offer, at, actions, spot)
    actions.offer(w.DONE)


def offer_sales(at: Position, actions: Actions, good: i64) -> None:
    for count in range(min(at.goods(good), at.capacity())):
        actions.offer(w.SELL, at.box.good_items[good], good, count + 1)


def offer_shares(at: Position, actions: Actions) -> None:
    for count in range(at.box.shares_per_purchase):
        if (count + 1) * at.share_cost() <= at.gold():
            actions.offer(w.SHARES, NO_ITEM, count + 1, p.BUYING)
    for count in range(at.total(at.seat, w.SHARES_HELD)):
        actions.offer(w.SHARES, NO_ITEM, count + 1, p.SELLING)


def offer_cargoes(at: Position, actions: Actions) -> None:
    for place in range(at.display.size()):
        cargo = at.box.cargoes[at.display.items[place]]
        if is_first_copy(at.display, place) and can_load(at, cargo):
            actions.offer(w.CARGO, cargo.item, place)


def offer_drawn_votes(at: Position, actions: Actions) -> None:
    for place in range(at.drawn_votes.size()):
        if is_first_copy(at.drawn_votes, place):
            actions.offer(w.VOTE, at.box.vote_tiles[at.drawn_votes.items[place]].item, place)


def offer_belfries(at: Position, level: i64, actions: Actions) -> None:
    for location in range(i64(w.LOCATION_COUNT)):
        if at.can_hang(level, location):
            actions.offer(w.BELL, at.box.location_items[location], location)


def offer_docked_ships(at: Position, kind: i64, actions: Actions) -> None:
    for place in range(at.docks.size()):
        if is_first_copy(at.docks, place):
            actions.offer(kind, at.box.ships[at.docks.items[place]].item, place)


def offer_trades(at: Position, actions: Actions) -> None:
    """One good at a time. Buying and selling the same type would only undo the first trade."""
    for good in range(i64(w.GOOD_COUNT)):
        if not bits.has(at.sold, good) and can_buy_at_market(at, good, at.gold()):
            actions.offer(w.BUY, at.box.good_items[good], good, 1)
        if not bits.has(at.bought, good) and can_sell_at_market(at, good):
            actions.offer(w.SELL, at.box.good_items[good], good, 1)


def offer_cubes(at: Position, actions: Actions) -> None:
    """Any good will do, while enough cubes remain for the colours that must still be matched."""
    coloured: i64 = 0
    for owed in at.colours_owed:
        coloured += owed
    any_colour = at.cubes_owed > coloured - at.power(at.seat, w.STEPNEY)
    for good in range(i64(w.GOOD_COUNT)):
        if at.goods(good) and (any_colour or at.colours_owed[good]):
            actions.offer(w.DISCARD, at.box.good_items[good], good)


def offer_overflow(at: Position, actions: Actions) -> None:
    """A good is thrown away only if Shoreditch has no space for it."""
    for good in range(i64(w.GOOD_COUNT)):
        if at.goods(good):
            kind = w.SELL if can_sell_at_market(at, good) else w.DISCARD
            actions.offer(kind, at.box.good_items[good], good, 1)


# fmt: off
# A reward and the blue spot leave nothing to decide.
offer_at_spot = Dispatch[i64, [Position, Actions, Spot], None]({
    w.BUNDLE: lambda at, actions, spot: actions.offer(
        w.BUY, at.box.good_items[spot.what], spot.what, spot.amount
    ),
    w.SALE: lambda at, actions, spot: offer_sales(at, actions, spot.what),
    w.LOAN: lambda at, actions, _: actions.offer(w.LEND, at.box.loan_items[at.player.loans]),
    w.NEW_BELL: lambda at, actions, _: offer_belfries(at, at.player.bells + 1, actions),
    w.TRANSPORT: lambda at, actions, _: actions.offer(
        w.UPGRADE, at.box.transport_items[at.player.transport]
    ),
    w.SHARE_DEAL: lambda at, actions, _: offer_shares(at, actions),
    w.SHIP: lambda at, actions, _: offer_docked_ships(at, w.INVEST, actions),
    w.MARKET: lambda at, actions, _: offer_trades(at, actions),
    w.CARGO_TILE: lambda at, actions, _: offer_cargoes(at, actions),
    w.NEW_WORKER: lambda at, actions, _: actions.offer(w.RECRUIT),
    w.VOTE_TILE: lambda at, actions, _: actions.offer(w.VOTE),
})

offer = Dispatch[Phase, [Position, Actions], None]({
    Phase.PLACING: offer_placements,
    Phase.ACTING: offer_action,
    Phase.REDIRECTING: offer_redirects,
    Phase.MOVING_BELL: lambda at, actions: offer_belfries(at, at.moving_bell, actions),
    Phase.RETURNING_SHIP: lambda at, actions: offer_docked_ships(at, w.DISCARD, actions),
    Phase.PAYING_CUBES: offer_cubes,
    Phase.KEEPING_VOTE: offer_drawn_votes,
    Phase.STORING: offer_overflow,
    Phase.CHOOSING: lambda at, actions: at.script.offer(at, actions, w.CHOOSE),
})
# fmt: on
