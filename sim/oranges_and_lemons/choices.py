"""The legal actions at each decision in Oranges and Lemons. Equal tiles are offered once."""

from typing import Final

from mypy_extensions import i64

from evenhand.engine import NO_ITEM, Actions, Pile

from . import position as p
from . import words as w
from .components import Cargo, Spot
from .position import Position

NO_OBSTACLE: Final = 0


def list_actions(at: Position, actions: Actions) -> None:
    if at.phase == p.PLACING:
        offer_placements(at, actions)
    elif at.phase == p.ACTING:
        offer_action(at, at.box.spots[at.spot], actions)
        actions.offer(w.DONE)
    elif at.phase == p.REDIRECTING:
        offer_redirects(at, actions)
    elif at.phase == p.MOVING_BELL:
        offer_belfries(at, at.moving_bell, actions)
    elif at.phase == p.RETURNING_SHIP:
        offer_docked_ships(at, w.DISCARD, actions)
    elif at.phase == p.PAYING_CUBES:
        offer_cubes(at, actions)
    elif at.phase == p.KEEPING_VOTE:
        for place in range(at.drawn_votes.size()):
            if is_first_copy(at.drawn_votes, place):
                actions.offer(w.VOTE, at.box.vote_tiles[at.drawn_votes.items[place]].item, place)
    else:
        offer_overflow(at, actions)


def is_first_copy(pile: Pile, place: i64) -> bool:
    return pile.find(pile.items[place]) == place


def offer_placements(at: Position, actions: Actions) -> None:
    """Any empty spot whose cost can be paid, whether or not its action will be possible."""
    actions.add_open(at.box.placements, at.occupants, at.box.spot_costs, at.gold())
    actions.offer(w.PASS)


def offer_redirects(at: Position, actions: Actions) -> None:
    for number in range(at.box.spot_count):
        spot = at.box.spots[number]
        if at.occupants[number] == p.NONE and spot.offer != w.BLUE_SPOT:
            gold = at.gold() - spot.cost
            if gold >= 0 and obstacle(at, spot, gold) == NO_OBSTACLE:
                actions.offer(w.REDIRECT, spot.item, number)
    actions.offer(w.DONE)


# Whether a worker can act


def obstacle(at: Position, spot: Spot, gold: i64) -> i64:
    """Why a worker with that much gold would have to decline the spot's action, if it would."""
    box, player, offer = at.box, at.player, spot.offer
    if offer == w.BUNDLE:
        if spot.amount > at.capacity():
            return w.NO_TRANSPORT
        return unless(at.bundle_price(spot) <= gold, w.NO_GOLD)
    if offer == w.SALE:
        return unless(at.goods(spot.what) > 0, w.NO_GOODS)
    if offer == w.LOAN:
        if not spot.follows(player.loans):
            return w.WRONG_LEVEL
        return unless(box.loan_prices[player.loans] <= gold, w.NO_GOLD)
    if offer == w.NEW_BELL:
        if not spot.follows(player.bells):
            return w.WRONG_LEVEL
        return unless(box.bell_prices[player.bells] <= gold, w.NO_GOLD)
    if offer == w.TRANSPORT:
        if not spot.follows(player.transport):
            return w.WRONG_LEVEL
        return unless(box.transport_prices[player.transport] <= gold, w.NO_GOLD)
    if offer == w.SHARE_DEAL:
        return unless(at.share_cost() <= gold or at.total(at.seat, w.SHARES_HELD) > 0, w.NO_GOLD)
    if offer == w.SHIP:
        return unless(at.docks.size() > 0, w.NONE_LEFT)
    if offer == w.MARKET:
        return obstacle_at_shoreditch(at, gold)
    if offer == w.CARGO_TILE:
        for cargo in at.display.items:
            if can_load(at, box.cargoes[cargo]):
                return NO_OBSTACLE
        return w.NO_GOODS if at.display.size() else w.NONE_LEFT
    if offer == w.NEW_WORKER:
        if at.total(at.seat, w.WORKERS) == box.most_workers:
            return w.NONE_LEFT
        return unless(at.recruit_cost() <= at.all_goods(at.seat), w.NO_GOODS)
    return unless(offer != w.VOTE_TILE or at.vote_stack.size() > 0, w.NONE_LEFT)


def unless(possible: bool, reason: i64) -> i64:
    return i64(NO_OBSTACLE) if possible else reason


def obstacle_at_shoreditch(at: Position, gold: i64) -> i64:
    reason = w.NO_GOODS
    for good in range(i64(w.GOOD_COUNT)):
        if can_buy_at_market(at, good, gold) or can_sell_at_market(at, good):
            return NO_OBSTACLE
        if at.empty_steps[good] < at.box.ladders[good].steps:
            reason = w.NO_GOLD
    return reason


def can_buy_at_market(at: Position, good: i64, gold: i64) -> bool:
    ladder, step = at.box.ladders[good], at.empty_steps[good]
    return step < ladder.steps and ladder.prices[step] <= gold


def can_sell_at_market(at: Position, good: i64) -> bool:
    return at.empty_steps[good] > 0 and at.goods(good) > 0


def can_load(at: Position, cargo: Cargo) -> bool:
    missing: i64 = 0
    for good in range(i64(w.GOOD_COUNT)):
        missing += max(cargo.goods[good] - at.goods(good), i64(0))
    return missing <= at.power(at.seat, w.STEPNEY) and cargo.size <= at.all_goods(at.seat)


# The ways to act, for a worker that can


def offer_action(at: Position, spot: Spot, actions: Actions) -> None:
    box, offer = at.box, spot.offer
    if offer == w.BUNDLE:
        actions.offer(w.BUY, box.good_items[spot.what], spot.what, spot.amount)
    elif offer == w.SALE:
        for count in range(min(at.goods(spot.what), at.capacity())):
            actions.offer(w.SELL, box.good_items[spot.what], spot.what, count + 1)
    elif offer == w.LOAN:
        actions.offer(w.LEND, box.loan_items[at.player.loans])
    elif offer == w.NEW_BELL:
        offer_belfries(at, at.player.bells + 1, actions)
    elif offer == w.TRANSPORT:
        actions.offer(w.UPGRADE, box.transport_items[at.player.transport])
    elif offer == w.SHARE_DEAL:
        for count in range(box.shares_per_purchase):
            if (count + 1) * at.share_cost() <= at.gold():
                actions.offer(w.SHARES, NO_ITEM, count + 1, p.BUYING)
        for count in range(at.total(at.seat, w.SHARES_HELD)):
            actions.offer(w.SHARES, NO_ITEM, count + 1, p.SELLING)
    elif offer == w.SHIP:
        offer_docked_ships(at, w.INVEST, actions)
    elif offer == w.MARKET:
        offer_trades(at, actions)
    elif offer == w.CARGO_TILE:
        for place in range(at.display.size()):
            cargo = box.cargoes[at.display.items[place]]
            if is_first_copy(at.display, place) and can_load(at, cargo):
                actions.offer(w.CARGO, cargo.item, place)
    else:
        actions.offer(w.RECRUIT if offer == w.NEW_WORKER else w.VOTE)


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
        if not (at.sold >> good) & 1 and can_buy_at_market(at, good, at.gold()):
            actions.offer(w.BUY, at.box.good_items[good], good, 1)
        if not (at.bought >> good) & 1 and can_sell_at_market(at, good):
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
