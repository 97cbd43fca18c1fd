"""A position and its actions, in words."""

from __future__ import annotations

from collections import Counter

from evenhand.engine import NONE, also_kind_of, details, kind_of

from . import position as p
from . import words as w
from .components import TOP_ROW
from .position import Phase, Position

STOPS = {
    Phase.OPENING: "has nothing to draw",
    Phase.DEVELOPING: "stops building",
    Phase.RUNNING: "finishes the run",
    Phase.HOUSING_PAUPERS: "keeps the remaining paupers",
}
PLAIN = {
    w.DEVELOP: "develops the city",
    w.RUN: "runs the city",
    w.DRAW_THREE: "spends the turn drawing cards",
    w.REPAY: "repays a loan",
}


def describe(at: Position, action: int) -> str:
    kind = kind_of(action)
    first, second = details(action)
    if kind in PLAIN:
        return PLAIN[kind]
    if kind == w.DONE:
        return STOPS[at.phase]
    if kind == w.CHOOSE:
        return at.script.describe(first)
    if kind == w.ACTIVATE and first == NONE:
        return f"takes the run effect of {at.top_borough().name}"
    if first == NONE:
        return "draws from the deck" if kind == w.DRAW else "buys the top borough unseen"
    on_credit = ", on a loan" if also_kind_of(action) == w.LOAN else ""
    if kind == w.BUY_LAND:
        return f"buys {at.box.boroughs[first].name}{on_credit}"
    if kind == w.ACTIVATE:
        instead = "" if second == NONE else f", and flips {at.top_card(second).name} in its place"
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


def details_of(at: Position, action: int) -> dict[str, object]:
    kind, (first, second) = kind_of(action), details(action)
    on_a_loan = {"loan": also_kind_of(action) == w.LOAN}
    if kind == w.DRAW:
        return {"row": None if first == NONE else "top" if second == TOP_ROW else "bottom"}
    if kind == w.BUY_LAND:
        return {"price": None if first == NONE else at.price_of_borough(first), **on_a_loan}
    if kind == w.ACTIVATE and first == NONE:
        return {"stack": None, "price": 0, "flips": None, **on_a_loan}
    if kind == w.ACTIVATE:
        instead = None if second == NONE else at.top_card(second).name
        return {"stack": first, "price": at.top_card(first).fee, "flips": instead, **on_a_loan}
    if kind == w.BUILD:
        card, covers = at.box.cards[first], second < at.player.tops.size()
        return {
            "stack": None if card.is_action else second,
            "covers": at.top_card(second).name if covers else None,
            "price": at.price_of_card(card),
            **on_a_loan,
        }
    return at.script.details(first) if kind == w.CHOOSE else {}


def _top(at: Position, city: p.Player, stack: int) -> str:
    name = at.box.cards[city.tops.items[stack]].name
    return f"{name} (face down)" if city.faces.items[stack] == p.FACE_DOWN else name


def facts(at: Position) -> dict[str, object]:
    cards = at.box.cards
    return {
        "deciding": None if at.over else at.phase.value,
        "building": None if at.card == NONE else cards[at.card].name,
        "hand sizes": [city.hand.size() for city in at.cities],
        "seen in hands": [[cards[n].name for n in city.hand.shown.items] for city in at.cities],
        "stacks": [[_top(at, city, n) for n in range(city.tops.size())] for city in at.cities],
        "city deck": dict(Counter(w.SETS[cards[card].set] for card in at.deck.items)),
        "turns left": None if at.turns_left == NONE else at.turns_left,
    }
