"""A position and its actions, in words."""

from __future__ import annotations

from collections import Counter

from evenhand.engine import Pile, also_kind_of, first_of, kind_of, second_of

from . import position as p
from . import words as w
from .components import TOP_ROW
from .position import Position

DECISIONS = {
    p.OPENING: "the turn's draw, or a repayment",
    p.CHOOSING_ACTION: "the turn's action",
    p.DEVELOPING: "a card to play",
    p.RUNNING: "a card to activate",
    p.DRAWING: "a card to draw",
    p.MATCHING_COLOUR: "a discard, to build",
    p.PAYING_A_CARD: "a discard, to activate",
    p.HOUSING_PAUPERS: "a pauper to discard",
    p.OVER_HAND_LIMIT: "a discard, over the hand limit",
}
STOPS = {
    p.OPENING: "has nothing to draw",
    p.DEVELOPING: "stops building",
    p.RUNNING: "finishes the run",
    p.HOUSING_PAUPERS: "keeps the remaining paupers",
}
PLAIN = {
    w.DEVELOP: "develops the city",
    w.RUN: "runs the city",
    w.DRAW_THREE: "spends the turn drawing cards",
    w.REPAY: "repays a loan",
}


def describe(at: Position, action: int) -> str:
    kind, first, second = kind_of(action), first_of(action) - 1, second_of(action)
    if kind in PLAIN:
        return PLAIN[kind]
    if kind == w.DONE:
        return STOPS[at.phase]
    if first == p.NONE:
        return "draws from the deck" if kind == w.DRAW else "buys the top borough unseen"
    on_credit = ", on a loan" if also_kind_of(action) == w.LOAN else ""
    if kind == w.BUY_LAND:
        return f"buys {at.box.boroughs[first].name}{on_credit}"
    if kind == w.ACTIVATE:
        instead = f", and flips {at.top_card(second - 1).name} in its place" if second else ""
        return f"activates {at.top_card(first).name}{on_credit}{instead}"
    card = at.box.cards[first]
    if kind == w.DRAW:
        return f"takes {card.name} from the {'top' if second == TOP_ROW else 'bottom'} row"
    if kind == w.DISCARD:
        return f"discards {card.name}"
    if card.is_action:
        return f"plays {card.name}{on_credit}"
    if second == at.player.tops.size():
        return f"builds {card.name} on a new stack{on_credit}"
    return f"builds {card.name} over {_top(at, at.player, second)}{on_credit}"


def _cards(at: Position, pile: Pile) -> list[str]:
    return [at.box.cards[number].name for number in pile.items]


def _boroughs(at: Position, pile: Pile) -> list[str]:
    return [at.box.boroughs[number].name for number in pile.items]


def _top(at: Position, city: p.Player, stack: int) -> str:
    name = at.box.cards[city.tops.items[stack]].name
    return f"{name} (face down)" if city.faces.items[stack] == p.FACE_DOWN else name


def view(at: Position, seat: int) -> dict[str, object]:
    return {
        "deciding": DECISIONS.get(at.phase),
        "building": None if at.card == p.NONE else at.box.cards[at.card].name,
        "hand": _cards(at, at.cities[seat].hand),
        "hand sizes": [city.hand.size() for city in at.cities],
        "seen in hands": [_cards(at, city.seen) for city in at.cities],
        "stacks": [[_top(at, city, n) for n in range(city.tops.size())] for city in at.cities],
        "covered": [_cards(at, city.covered) for city in at.cities],
        "boroughs": [_boroughs(at, city.boroughs) for city in at.cities],
        "top row": _cards(at, at.top_row),
        "bottom row": _cards(at, at.bottom_row),
        "out of the game": _cards(at, at.removed),
        "land for sale": _boroughs(at, at.market),
        "city deck": dict(Counter(w.SETS[at.box.cards[card].set] for card in at.deck.items)),
        "borough deck": at.borough_deck.size(),
        "turns left": None if at.turns_left == p.NONE else at.turns_left,
    }


def census(at: Position) -> dict[str, int]:
    cards = [at.deck, at.top_row, at.bottom_row, at.removed]
    land = [at.borough_deck, at.market]
    for city in at.cities:
        cards += [city.hand, city.tops, city.covered]
        land.append(city.boroughs)
    names = [name for pile in cards for name in _cards(at, pile)]
    names += [name for pile in land for name in _boroughs(at, pile)]
    if at.card != p.NONE:
        names.append(at.box.cards[at.card].name)
    return dict(Counter(names))
