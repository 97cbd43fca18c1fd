"""One tile or Plantation resolves: the negotiation, the vote and the result."""

from typing import Final

from mypy_extensions import i64

from evenhand.engine import NO_SEAT, NONE

from . import words as w
from .components import GUILDHALL
from .effects import begin_effects
from .position import Phase, Position

# A player's standing in a vote. Each of these outweighs any amount of the next, and the last
# outweighs four adjacent Masters.
PER_PAWN: Final = 16
AT_HOME: Final = 8


def is_ready(at: Position, tile: i64) -> bool:
    """Beadles count towards the threshold, but never resolve a tile by themselves."""
    crowd = at.crowd(tile)
    return crowd > 0 and crowd + at.beadles.count(tile) >= at.threshold(tile)


def open_vote(at: Position, site: i64) -> None:
    at.site, at.candidates = site, 0
    for seat in range(at.players):
        if at.pawns_on(site, seat):
            at.candidates += 1
    if at.vetoed.count(site):
        resolve_vote(at)
    elif at.candidates:
        at.turn, at.passes = NONE, 0
        continue_negotiation(at)


# Negotiation


def continue_negotiation(at: Position) -> None:
    """It goes round in turn order until all have passed. Whoever cannot act passes."""
    while at.passes < at.players:
        at.turn = (at.turn + 1) % at.players
        seat = at.order.items[at.turn]
        if at.seats[seat].neutrals and 0 < at.pawns_on(at.site, seat) < at.crowd(at.site):
            at.give_decision(seat, Phase.NEGOTIATING)
            return
        at.passes += 1
    resolve_vote(at)


def replace_pawn(at: Position, rival: i64) -> None:
    at.player.neutrals -= 1
    at.neutrals_placed += 1
    at.add_pawns(at.site, rival, -1)
    at.add_pawns(GUILDHALL, rival, 1)
    at.passes = 0
    continue_negotiation(at)


def pass_negotiation(at: Position) -> None:
    at.passes += 1
    continue_negotiation(at)


# The vote


def tie_break(at: Position, site: i64, seat: i64) -> i64:
    """Of players with equal pawns, the one for whom this is highest comes first."""
    if at.box.home_wins_ties and at.board.owner(site) == seat:
        return AT_HOME
    return at.board.masters_beside(site, seat)


def front_runner(at: Position, apart_from: i64) -> i64:
    """The one player who stands highest in the vote, or NONE."""
    leader: i64 = NONE
    highest: i64 = 0
    for seat in range(at.players):
        pawns = at.pawns_on(at.site, seat)
        if pawns and seat != apart_from:
            standing = pawns * PER_PAWN + tie_break(at, at.site, seat)
            if standing >= highest:
                leader, highest = seat if standing > highest else i64(NONE), standing
    return leader


def resolve_vote(at: Position) -> None:
    site = at.box.sites[at.site]
    at.neutral_pool += at.neutrals_placed
    at.neutrals_placed = 0
    winner = front_runner(at, NONE)
    record_vote(at, winner)
    if winner == NONE:
        at.phase = Phase.NEXT_VOTE
        return
    at.runner_up = front_runner(at, winner)
    at.give_decision(winner, Phase.CHOOSING_SLOT)
    if site.is_plantation:
        win_plantation(at)
    elif site.slots.size() == 1:
        win_tile(at, site.slots.top())


def record_vote(at: Position, winner: i64) -> None:
    site = at.box.sites[at.site]
    decided = w.UNOPPOSED if at.candidates == 1 else w.BY_MAJORITY
    for seat in range(at.players):
        pawns = at.pawns_on(at.site, seat)
        if pawns:
            at.note(seat, w.BALLOT, pawns, whereabouts(at, seat), site.item)
        if winner != NONE and seat != winner and pawns == at.pawns_on(at.site, winner):
            at_home = tie_break(at, at.site, winner) == AT_HOME
            decided = w.BY_HOME_TIE if at_home else w.BY_ADJACENCY
    if winner == NONE:
        kind = w.PLANTATION_VOTE if site.is_plantation else w.DEADLOCK
        at.note(NO_SEAT, kind, at.candidates, w.TIED, site.item)
    else:
        kind = w.PLANTATION_VOTE if site.is_plantation else w.VOTE
        at.note(winner, kind, at.candidates, decided, site.item)


def whereabouts(at: Position, seat: i64) -> i64:
    if at.box.sites[at.site].is_plantation:
        return w.BY_PLANTATION
    if not at.box.has_wards:
        return w.IN_GRID
    owner = at.board.owner(at.site)
    if owner == NONE:
        return w.IN_NEUTRAL_WARD
    return w.IN_OWN_WARD if owner == seat else w.IN_RIVAL_WARD


# The result


def win_tile(at: Position, suit: i64) -> None:
    """The tile flips under its Master and is cleared. Then the rewards are paid."""
    tile, winner, site = at.site, at.seat, at.box.sites[at.site]
    at.board_to_change().flip(tile, site, winner, suit)
    at.add_pawns(tile, winner, -1)
    at.change(winner, w.MASTERS, 1, w.BY_TILE, site.item)
    if at.box.winner_pawns_to_supply:
        return_to_supply(at, winner)
    for seat in range(at.players):
        pawns = at.pawns_on(tile, seat)
        at.add_pawns(tile, seat, -pawns)
        at.add_pawns(GUILDHALL, seat, pawns)
    for beadle in range(at.beadles.size()):
        if at.beadles.items[beadle] == tile:
            at.send_beadle(beadle)
    begin_effects(at, site.reward, w.BY_TILE, site.item, Phase.SECOND_REWARD)


def win_plantation(at: Position) -> None:
    """It never flips. Those placed first and second take their pawns back, and the rest stay."""
    site = at.box.sites[at.site]
    at.player.plantation_wins += 1
    return_to_supply(at, at.seat)
    if at.runner_up != NONE:
        return_to_supply(at, at.runner_up)
    begin_effects(at, site.reward, w.BY_PLANTATION, site.item, Phase.SECOND_REWARD)


def return_to_supply(at: Position, seat: i64) -> None:
    pawns = at.pawns_on(at.site, seat)
    at.add_pawns(at.site, seat, -pawns)
    at.seats[seat].supply += pawns


def reward_second_place(at: Position) -> None:
    """A tile's token is discarded, whether or not anyone has earned it."""
    site, token = at.box.sites[at.site], at.board.tokens.items[at.site]
    effects, cause, item = site.second_reward, w.BY_PLANTATION, site.item
    if token != NONE:
        at.board_to_change().tokens.items[at.site] = NONE
        at.token_deck.discard(token)
        effects, cause, item = at.box.tokens[token].effects, w.BY_TOKEN, at.box.tokens[token].item
    at.phase = Phase.NEXT_VOTE
    if at.runner_up != NONE and (site.is_plantation or token != NONE):
        at.note(at.runner_up, w.SECOND, 1, cause, item)
        at.give_decision(at.runner_up, Phase.NEXT_EFFECT)
        begin_effects(at, effects, cause, item, Phase.NEXT_VOTE)
