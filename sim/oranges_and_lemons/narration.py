"""A position and its actions, in words."""

from __future__ import annotations

from evenhand.engine import NONE, details, kind_of

from . import position as p
from . import words as w
from .position import Phase, Position


def _spot(at: Position, number: int) -> str:
    spot = at.box.spots[number]
    return f"{w.LOCATIONS[spot.location]} {spot.position} ({spot.text})"


def _counted(count: int, plural: str) -> str:
    return f"{count} {plural.removesuffix('s') if count == 1 else plural}"


def _describe_action_at_spot(at: Position, kind: int, first: int, second: int) -> str:
    box, player, where = at.box, at.player, w.LOCATIONS[at.box.spots[at.spot].location]
    if kind == w.DONE:
        return "stops trading" if at.traded else f"declines to act at {where}"
    if kind in (w.BUY, w.SELL):
        verb = "buys" if kind == w.BUY else "sells"
        return f"{verb} {_counted(second, w.GOODS[first])} at {where}"
    if kind == w.LEND:
        return f"makes a level {w.LEVELS[player.loans]} loan"
    if kind == w.BELL:
        return f"places a level {w.LEVELS[player.bells]} bell at {w.LOCATIONS[first]}"
    if kind == w.UPGRADE:
        return f"upgrades to a {w.TRANSPORTS[player.transport]}"
    if kind == w.SHARES:
        return f"{'buys' if second == p.BUYING else 'sells'} {_counted(first, 'shares')}"
    if kind == w.INVEST:
        return f"invests in the {box.ships[at.docks.items[first]].name}"
    if kind == w.CARGO:
        return f"takes the cargo {box.cargoes[at.display.items[first]].name}"
    return "recruits a worker" if kind == w.RECRUIT else "draws from the vote tiles"


def describe(at: Position, action: int) -> str:
    kind = kind_of(action)
    first, second = details(action)
    if kind == w.CHOOSE:
        return at.script.describe(first)
    if at.phase is Phase.PLACING:
        return "passes" if kind == w.PASS else f"places a worker on {_spot(at, first)}"
    if at.phase is Phase.ACTING:
        return _describe_action_at_spot(at, kind, first, second)
    if at.phase is Phase.REDIRECTING:
        if kind == w.DONE:
            return f"leaves the worker on {_spot(at, at.spot)}"
        return f"redirects the worker on {_spot(at, at.spot)} to {_spot(at, first)}"
    if at.phase is Phase.MOVING_BELL:
        return f"moves the level {w.LEVELS[at.moving_bell - 1]} bell to {w.LOCATIONS[first]}"
    if at.phase is Phase.RETURNING_SHIP:
        return f"sends the {at.box.ships[at.docks.items[first]].name} back to the bag"
    if at.phase is Phase.KEEPING_VOTE:
        return f"keeps the vote tile {at.box.vote_tiles[at.drawn_votes.items[first]].name}"
    good = _counted(1, w.GOODS[first])
    if at.phase is Phase.PAYING_CUBES:
        return f"pays {good}"
    return f"{'sells' if kind == w.SELL else 'discards'} {good} for want of storage"


def details_of(at: Position, action: int) -> dict[str, object]:
    kind, (first, second) = kind_of(action), details(action)
    if kind in (w.PLACE, w.REDIRECT):
        spot = at.box.spots[first]
        return {"position": spot.position, "cost": spot.cost, "offer": spot.text}
    if kind in (w.BUY, w.SELL):
        return {"count": second if at.phase is Phase.ACTING else 1}
    if kind == w.SHARES:
        return {"count": first, "buying": second == p.BUYING}
    return at.script.details(first) if kind == w.CHOOSE else {}


def _holdings(at: Position, seat: int) -> dict[str, object]:
    player = at.holdings[seat]
    return {
        "loans": player.loans,
        "bells": player.bells,
        "transport": ("hand", *w.TRANSPORTS)[player.transport],
        "storage": at.storage(seat),
        "transaction marker": player.transactions,
        "ships": player.ships.seen(seat, seat).pieces,
        "vote tiles": player.vote_tiles.size(),
    }


def facts(at: Position, seat: int) -> dict[str, object]:
    box, drawn = at.box, at.drawn_votes.seen(seat, at.seat)
    return {
        "deciding": None if at.over else at.phase.value,
        "acting on": None if at.spot == NONE else _spot(at, at.spot),
        "cubes owed": at.cubes_owed,
        "order track": list(at.track.items)[at.placed :],
        "returned to blue": None if at.blue == NONE else at.blue,
        "returned to white": list(at.whites.items),
        "passed": list(at.passed.items),
        "workers yet to act": {
            _spot(at, number): owner
            for number, owner in enumerate(at.occupants)
            if owner >= 0 and number >= at.next_spot
        },
        "bells": {
            name: {"seat": owner, "level": level}
            for name, owner, level in zip(w.LOCATIONS, at.bell_owners, at.bell_levels, strict=True)
            if level
        },
        "players": [_holdings(at, other) for other in range(at.players)],
        "share price": at.share_price,
        "market": {
            good: list(ladder.prices)[empty:]
            for good, ladder, empty in zip(w.GOODS, box.ladders, at.empty_steps, strict=True)
        },
        "drawn vote tiles": [*filter(None, drawn.pieces)],
        "vote tiles put beneath": [*filter(None, at.vote_stack.seen(seat, at.seat).pieces)],
    }
