"""The legal actions at each decision in Guilds of London. Equal cards are offered once.

An action's first detail is the site that it acts on. Its second is the site that a pawn leaves,
or else the Beadle, the rival or the suit that is chosen.
"""

from librt.vecs import append, vec
from mypy_extensions import i64

from evenhand.engine import NONE, Actions, Dispatch, Effect, bits

from . import position as p
from . import words as w
from .board import Reach
from .position import Phase, Position


def pawn_sources(at: Position) -> vec[i64]:
    """The sites that the player's pawns can move from: the Guildhall, and face-up tiles."""
    sites = at.player.sites.items
    count: i64 = len(sites)
    while count and sites[count - 1] > at.box.tile_count:
        count -= 1
    return sites if count == len(sites) else sites[:count]


def on_guild_tiles(at: Position, sites: vec[i64]) -> vec[i64]:
    tiles = vec[i64](capacity=len(sites))
    for site in sites:
        if at.box.sites[site].is_guild:
            tiles = append(tiles, site)
    return tiles


def offer_moves(actions: Actions, kind: i64, item: i64, target: i64, sources: vec[i64]) -> None:
    for source in sources:
        actions.offer_if(source != target, kind, item, target, source)


def offer_turn(at: Position, actions: Actions) -> None:
    box, coins, sources = at.box, at.coins_at_hand(), pawn_sources(at)
    in_reach = at.board.reach_of(at.seat, box)
    offer_cards(at, actions, in_reach, sources, coins)
    if box.coin_moves and coins >= box.coin_move_cost:
        from_guilds = on_guild_tiles(at, sources)
        for tile in in_reach.by_coin.items:
            offer_moves(actions, w.COIN_MOVE, box.sites[tile].item, tile, from_guilds)
    if at.total(at.seat, w.VETOES):
        offer_vetoes(at, actions, at.board.face_up.items)
        offer_vetoes(at, actions, at.board.plantations.items)
    actions.offer(w.DONE)


def offer_cards(
    at: Position, actions: Actions, in_reach: Reach, sources: vec[i64], coins: i64
) -> None:
    previous: i64 = NONE
    for number in at.player.hand.items:
        if number == previous:
            continue
        previous, card = number, at.box.cards[number]
        actions.offer_if(at.player.supply > 0, w.HIRE, card.item, 0)
        for tile in in_reach.by_suit[card.suit].items:
            offer_moves(actions, w.MOVE, card.item, tile, sources)
        actions.offer_if(len(card.effects) > 0 and card.cost < coins, w.ABILITY, card.item, 0)


def offer_vetoes(at: Position, actions: Actions, sites: vec[i64]) -> None:
    for number in sites:
        site = at.box.sites[number]
        allowed = (site.is_guild or site.is_plantation) and not at.vetoed.count(number)
        actions.offer_if(allowed, w.VETO, site.item, number)


def sends_to_plantation(effect: Effect) -> bool:
    return effect.verb == w.SEND_PAWNS or effect.verb == w.SEND_MASTERS


def can_target(at: Position, effect: Effect, tile: i64) -> bool:
    """Whether an effect can act on a face-up tile. Reach binds only the players' own pawns."""
    site = at.box.sites[tile]
    if effect.verb == w.MOVE_TO_SUIT and not bits.has(site.suits, effect.what):
        return False
    if effect.verb == w.MOVE_TO_SUIT or effect.verb == w.MOVE_TO_ANY_SUIT:
        return site.is_guild and at.board.reaches(at.seat, tile)
    return site.is_guild


def offer_targets(at: Position, actions: Actions) -> None:
    effect, sites, sources = at.effect(), at.box.sites, pawn_sources(at)
    if effect.verb == w.SEND_MASTERS:
        sources = on_guild_tiles(at, sources)
        for tile in at.board.laid.items:
            if at.board.master[tile] == at.seat and sites[tile].is_guild:
                sources = append(sources, tile)
    if sends_to_plantation(effect):
        for plantation in at.board.plantations.items:
            offer_moves(actions, w.REWARD, sites[plantation].item, plantation, sources)
    else:
        for tile in at.board.face_up.items:
            if not can_target(at, effect, tile):
                continue
            if effect.verb == w.HASTEN:
                actions.offer(w.REWARD, sites[tile].item, tile)
            elif effect.verb == w.MOVE_BEADLE:
                for beadle in range(at.beadles.size()):
                    if at.beadles.items[beadle] != tile:
                        actions.offer(w.REWARD, sites[tile].item, tile, beadle)
            else:
                offer_moves(actions, w.REWARD, sites[tile].item, tile, sources)
    actions.offer(w.DONE)


def offer_negotiation(at: Position, actions: Actions) -> None:
    for rival in range(at.players):
        if rival != at.seat and at.pawns_on(at.site, rival):
            actions.offer(w.NEGOTIATE, at.box.sites[at.site].item, at.site, rival)
    actions.offer(w.DONE)


def offer_mayoral_cards(at: Position, actions: Actions) -> None:
    previous: i64 = NONE
    for number in at.player.offer.items:
        if number != previous:
            actions.offer(w.KEEP, at.box.mayoral_cards[number].item, number)
        previous = number


def offer_discards(at: Position, actions: Actions) -> None:
    previous: i64 = NONE
    for number in at.player.hand.items:
        actions.offer_if(number != previous, w.DISCARD, at.box.cards[number].item, p.A_CARD)
        previous = number
    if at.phase is Phase.PAYING and at.total(at.seat, w.COINS):
        actions.offer(w.DISCARD, at.box.coin_item, p.A_COIN_TOKEN)


def offer_slots(at: Position, actions: Actions) -> None:
    site = at.box.sites[at.site]
    for suit in site.slots.items:
        actions.offer(w.REWARD, site.item, at.site, suit)


offer = Dispatch[Phase, [Position, Actions], None]({
    Phase.PLAYING: offer_turn,
    Phase.TARGETING: offer_targets,
    Phase.NEGOTIATING: offer_negotiation,
    Phase.KEEPING: offer_mayoral_cards,
    Phase.CHOOSING_SLOT: offer_slots,
    Phase.PAYING: offer_discards,
    Phase.OVER_HAND_LIMIT: offer_discards,
    Phase.CHOOSING: lambda at, actions: at.script.offer(at, actions, w.CHOOSE),
})  # fmt: skip
