"""A position and its actions, in words."""

from __future__ import annotations

from librt.vecs import vec

from evenhand.engine import NONE, Pile, details, item_of, kind_of, seat_name

from . import position as p
from . import words as w
from .components import GUILDHALL, Card, Site
from .position import Phase, Position

BEADLES = ("silver", "golden")


def describe(at: Position, action: int) -> str:
    kind = kind_of(action)
    first, second = details(action)
    if kind == w.DONE:
        return _stop(at)
    if kind == w.CHOOSE:
        return at.script.describe(first)
    if kind == w.KEEP:
        return f"keeps {at.box.mayoral_cards[first].name}"
    if kind == w.COIN_MOVE:
        return f"pays to move {_journey(at, second, first)}"
    if kind == w.VETO:
        return f"puts a Veto on {_place(at, first)}"
    if kind == w.NEGOTIATE:
        return f"replaces a pawn of the {seat_name(second)} on {_place(at, first)}"
    if kind == w.REWARD:
        return _target(at, first, second)
    if kind == w.DISCARD and first == p.A_COIN_TOKEN:
        return "pays with a Coin token"
    card = at.box.cards[at.box.card_of_item[item_of(action)]]
    if kind == w.DISCARD:
        return f"pays with {card.name}" if at.phase is Phase.PAYING else f"discards {card.name}"
    if kind == w.HIRE:
        return f"plays {card.name} to hire a pawn"
    if kind == w.MOVE:
        return f"plays {card.name} to move {_journey(at, second, first)}"
    return f"uses {card.name}: {'; '.join(effect.text for effect in card.effects)}"


def details_of(at: Position, action: int) -> dict[str, object]:
    kind, (first, second), sites = kind_of(action), details(action), at.box.sites
    if kind == w.NEGOTIATE:
        return {"rival": second}
    if kind == w.REWARD and at.phase is Phase.CHOOSING_SLOT:
        return {"suit": w.SUITS[second]}
    if kind == w.REWARD and at.effect().verb == w.MOVE_BEADLE:
        return {"beadle": BEADLES[second], "to": sites[first].name}
    if kind in (w.MOVE, w.COIN_MOVE) or (kind == w.REWARD and at.effect().verb != w.HASTEN):
        return {"from": sites[second].name, "to": sites[first].name}
    return at.script.details(first) if kind == w.CHOOSE else {}


def _stop(at: Position) -> str:
    if at.phase is Phase.PLAYING:
        return "ends the turn" if at.plays else "ends the turn without playing a card"
    if at.phase is Phase.NEGOTIATING:
        return f"passes on {_place(at, at.site)}"
    return f"goes no further with '{at.effect().text}'"


def _target(at: Position, target: int, choice: int) -> str:
    if at.phase is Phase.CHOOSING_SLOT:
        return f"takes the {w.SUITS[choice]} slot of {at.box.sites[target].name}"
    if at.effect().verb == w.MOVE_BEADLE:
        return f"moves the {BEADLES[choice]} Beadle to {_place(at, target)}"
    if at.effect().verb == w.HASTEN:
        return f"lowers the threshold of {_place(at, target)}"
    return f"moves {_journey(at, choice, target)}"


def _journey(at: Position, source: int, target: int) -> str:
    piece = "the Master" if at.board.master[source] == at.seat else "a pawn"
    origin = "the Guildhall" if source == GUILDHALL else at.box.sites[source].name
    return f"{piece} from {origin} to {_place(at, target)}"


def _place(at: Position, site: int) -> str:
    """Its name, and how near it is to its threshold."""
    name = at.box.sites[site].name
    if at.box.sites[site].is_plantation:
        return name
    return f"{name} ({at.crowd(site) + at.beadles.count(site)} of {at.threshold(site)})"


def _names(things: list[Card] | vec[Card] | vec[Site], *piles: Pile) -> list[str]:
    return [things[number].name for pile in piles for number in pile.items if number != NONE]


def _pawns(at: Position, site: int) -> list[int]:
    return [at.pawns_on(site, seat) for seat in range(at.players)]


def _tile(at: Position, tile: int) -> dict[str, object]:
    board = at.board
    where = {"ward": board.ward[tile], "row": board.row[tile], "column": board.column[tile]}
    if board.suit[tile] != NONE:
        master = None if board.master[tile] == NONE else board.master[tile]
        return {**where, "master": master, "suit": w.SUITS[board.suit[tile]]}
    token = (
        None if board.tokens.items[tile] == NONE else at.box.tokens[board.tokens.items[tile]].name
    )
    return {**where, "pawns": _pawns(at, tile), "threshold": at.threshold(tile), "token": token}


def facts(at: Position) -> dict[str, object]:
    box, sites = at.box, at.box.sites
    return {
        "deciding": None if at.over else at.phase.value,
        "hand sizes": [player.hand.size() for player in at.seats],
        "mayoral cards held": [player.mayoral.size() for player in at.seats],
        "turn order": list(at.order.items),
        "tiles": {sites[tile].name: _tile(at, tile) for tile in at.board.laid.items},
        "plantations": {sites[side].name: _pawns(at, side) for side in at.board.plantations.items},
        "plantation wins": [player.plantation_wins for player in at.seats],
        "guildhall": _pawns(at, GUILDHALL),
        "supplies": [player.supply for player in at.seats],
        "neutral pawns": [player.neutrals for player in at.seats],
        "neutral pool": at.neutral_pool,
        "beadles": _names(sites, at.beadles),
        "vetoed": _names(sites, at.vetoed),
        "still to vote on": _names(sites, at.due)[::-1],
        "discards": _names(box.cards, at.deck.discards, at.spent),
    }
