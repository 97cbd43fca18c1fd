"""The legal actions at each decision in Guilds of London. Equal cards are offered once.

An action's first detail is the site that it acts on. Its second is the site that a pawn leaves,
or else the Beadle, the rival or the suit that is chosen.
"""

from librt.vecs import append, vec
from mypy_extensions import i64

from evenhand.sim.core.actions import Actions, encode
from evenhand.sim.core.effects import Effect
from evenhand.sim.games.wards import position as p
from evenhand.sim.games.wards import words as w
from evenhand.sim.games.wards.components import GUILDHALL, NONE
from evenhand.sim.games.wards.position import Position


def list_actions(at: Position, actions: Actions) -> None:
    if at.phase == p.PLAYING:
        offer_turn(at, actions)
    elif at.phase == p.TARGETING:
        offer_targets(at, actions)
    elif at.phase == p.NEGOTIATING:
        offer_negotiation(at, actions)
    elif at.phase == p.KEEPING:
        offer_mayoral_cards(at, actions)
    elif at.phase == p.CHOOSING_SLOT:
        site = at.box.sites[at.site]
        for suit in site.slots.items:
            actions.offer(w.REWARD, site.item, at.site, suit)
    else:
        offer_discards(at, actions)


def pawn_sources(at: Position) -> vec[i64]:
    """The sites that the player's pawns can move from: the Guildhall, and face-up tiles."""
    sources = vec[i64](capacity=8)
    if at.pawns_on(GUILDHALL, at.seat):
        sources = append(sources, GUILDHALL)
    for tile in at.board.face_up.items:
        if at.pawns_on(tile, at.seat):
            sources = append(sources, tile)
    return sources


def on_guild_tiles(at: Position, sites: vec[i64]) -> vec[i64]:
    tiles = vec[i64](capacity=8)
    for site in sites:
        if at.box.sites[site].is_guild:
            tiles = append(tiles, site)
    return tiles


def offer_moves(actions: Actions, kind: i64, item: i64, target: i64, sources: vec[i64]) -> None:
    for source in sources:
        if source != target:
            actions.add(encode(kind, item, target, source))


def offer_turn(at: Position, actions: Actions) -> None:
    box, coins, sources = at.box, at.coins_at_hand(), pawn_sources(at)
    in_reach = vec[i64](capacity=at.board.face_up.size())
    for tile in at.board.face_up.items:
        if at.board.reaches(at.seat, tile):
            in_reach = append(in_reach, tile)

    previous: i64 = NONE
    for number in at.player.hand.items:
        if number == previous:
            continue
        previous, card = number, box.cards[number]
        if at.player.supply:
            actions.offer(w.HIRE, card.item)
        for tile in in_reach:
            if (box.suits[tile] >> card.suit) & 1:
                offer_moves(actions, w.MOVE, card.item, tile, sources)
        if card.effects and card.cost < coins:
            actions.offer(w.ABILITY, card.item)

    if box.coin_moves and coins >= box.coin_move_cost:
        sources = on_guild_tiles(at, sources)
        for tile in in_reach:
            if box.sites[tile].is_guild:
                offer_moves(actions, w.COIN_MOVE, box.sites[tile].item, tile, sources)
    if at.total(at.seat, w.VETOES):
        offer_vetoes(at, actions, on_guild_tiles(at, at.board.face_up.items))
        offer_vetoes(at, actions, at.board.plantations.items)
    actions.offer(w.DONE)


def offer_vetoes(at: Position, actions: Actions, sites: vec[i64]) -> None:
    for site in sites:
        if not at.vetoed.count(site):
            actions.offer(w.VETO, at.box.sites[site].item, site)


def sends_to_plantation(effect: Effect) -> bool:
    return effect.verb == w.SEND_PAWNS or effect.verb == w.SEND_MASTERS


def can_target(at: Position, effect: Effect, tile: i64) -> bool:
    """Whether an effect can act on a face-up tile. Reach binds only the players' own pawns."""
    site = at.box.sites[tile]
    if effect.verb == w.MOVE_TO_SUIT and not (site.suits >> effect.what) & 1:
        return False
    if effect.verb == w.MOVE_TO_SUIT or effect.verb == w.MOVE_TO_ANY_SUIT:
        return site.is_guild and at.board.reaches(at.seat, tile)
    return site.is_guild


def offer_targets(at: Position, actions: Actions) -> None:
    effect, sites, sources = at.effect(), at.box.sites, pawn_sources(at)
    if effect.verb == w.SEND_MASTERS:
        for tile in at.board.laid.items:
            if at.board.master[tile] == at.seat:
                sources = append(sources, tile)
        sources = on_guild_tiles(at, sources)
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
        if number != previous:
            actions.offer(w.DISCARD, at.box.cards[number].item, p.A_CARD)
        previous = number
    if at.phase == p.PAYING and at.total(at.seat, w.COINS):
        actions.offer(w.DISCARD, at.box.coin_item, p.A_COIN_TOKEN)
