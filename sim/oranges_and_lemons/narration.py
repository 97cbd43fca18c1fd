"""A position and its actions, in words."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence

from evenhand.engine import Pile, first_of, kind_of, second_of

from . import position as p
from . import words as w
from .components import Cargo, Ship, VoteTile
from .position import Position

DECISIONS = {
    p.PLACING: "a spot for a worker",
    p.REDIRECTING: "whether to redirect a worker",
    p.ACTING: "a worker's action",
    p.MOVING_BELL: "a location for a displaced bell",
    p.RETURNING_SHIP: "a ship to send back",
    p.PAYING_CUBES: "a good to pay",
    p.KEEPING_VOTE: "a vote tile to keep",
    p.STORING: "a good that does not fit in storage",
}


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
    kind, first = kind_of(action), first_of(action)
    if at.phase == p.PLACING:
        return "passes" if kind == w.PASS else f"places a worker on {_spot(at, first)}"
    if at.phase == p.ACTING:
        return _describe_action_at_spot(at, kind, first, second_of(action))
    if at.phase == p.REDIRECTING:
        if kind == w.DONE:
            return f"leaves the worker on {_spot(at, at.spot)}"
        return f"redirects the worker on {_spot(at, at.spot)} to {_spot(at, first)}"
    if at.phase == p.MOVING_BELL:
        return f"moves the level {w.LEVELS[at.moving_bell - 1]} bell to {w.LOCATIONS[first]}"
    if at.phase == p.RETURNING_SHIP:
        return f"sends the {at.box.ships[at.docks.items[first]].name} back to the bag"
    if at.phase == p.KEEPING_VOTE:
        return f"keeps the vote tile {at.box.vote_tiles[at.drawn_votes.items[first]].name}"
    good = _counted(1, w.GOODS[first])
    if at.phase == p.PAYING_CUBES:
        return f"pays {good}"
    return f"{'sells' if kind == w.SELL else 'discards'} {good} for want of storage"


def _names(tiles: Sequence[Ship | Cargo | VoteTile], *piles: Pile) -> list[str]:
    return [tiles[number].name for pile in piles for number in pile.items]


def _holdings(at: Position, seat: int) -> dict[str, object]:
    player = at.holdings[seat]
    return {
        "loans": player.loans,
        "bells": player.bells,
        "transport": ("hand", *w.TRANSPORTS)[player.transport],
        "storage": at.storage(seat),
        "transaction marker": player.transactions,
        "ships": _names(at.box.ships, player.ships),
        "vote tiles": player.vote_tiles.size(),
    }


def view(at: Position, seat: int) -> dict[str, object]:
    box, stack = at.box, at.vote_stack.items
    return {
        "deciding": DECISIONS.get(at.phase),
        "acting on": None if at.spot == p.NONE else _spot(at, at.spot),
        "cubes owed": at.cubes_owed,
        "order track": list(at.track.items)[at.placed :],
        "returned to blue": None if at.blue == p.NONE else at.blue,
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
        "docks": _names(box.ships, at.docks),
        "ships in the bag": _names(box.ships, at.bag),
        "cargoes": _names(box.cargoes, at.display),
        "cargo stack": at.cargo_stack.size(),
        "vote stack": len(stack),
        "own vote tiles": _names(box.vote_tiles, at.holdings[seat].vote_tiles),
        "drawn vote tiles": _names(box.vote_tiles, at.drawn_votes) if seat == at.seat else [],
        "vote tiles put beneath": [
            box.vote_tiles[tile].name
            for place, tile in enumerate(stack)
            if at.knows_vote_tile(seat, place)
        ],
    }


def census(at: Position) -> dict[str, int]:
    box, players = at.box, at.holdings
    names = [
        *_names(box.ships, at.bag, at.docks, at.ships_aside, *(one.ships for one in players)),
        *_names(box.cargoes, at.cargo_stack, at.display, at.cargoes_gone),
        *_names(
            box.vote_tiles, at.vote_stack, at.drawn_votes, *(one.vote_tiles for one in players)
        ),
    ]
    return dict(Counter(names))
