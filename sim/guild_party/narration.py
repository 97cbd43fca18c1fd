"""A position and its actions, in words."""

from __future__ import annotations

from evenhand.engine import NONE, bits, details, item_of, kind_of, seat_name

from . import words as w
from .abilities import price_of
from .components import MASTER
from .position import Phase, Piece, Position

BY_PHASE = {
    Phase.CHOOSING_QUEST: "takes on {name}",
    Phase.FORMING_PARTY: "sends {name}",
    Phase.GIVING_EXP: "gives the experience to {name}",
    Phase.GIVING_LOOT: "gives {name} to the {seat} as loot",
    Phase.PICKING_MASTER: "picks {name} as a second Guild Master",
}
BY_KIND = {
    w.SCOUT: "scouts",
    w.ONBOARD: "onboards {name}",
    w.CONTRACT: "contracts {name}",
    w.SELL: "sells {name}",
    w.TRADE: "trades {name}",
    w.REGROUP: "regroups",
    w.DISCARD: "discards {name}",
}
STOPS = {
    Phase.CHOOSING_ACTION: "passes",
    Phase.TAKING_ACTION: "finishes the action",
    Phase.CHOOSING_QUEST: "takes on no more quests",
}


def describe(at: Position, action: int) -> str:
    kind = kind_of(action)
    if kind == w.DONE and at.phase is Phase.FORMING_PARTY:
        return "closes the party" if at.guilds[at.seat].is_on(at.post) else "does not join"
    if kind == w.DONE:
        return STOPS[at.phase]
    if kind == w.CHOOSE:
        return at.script.describe(details(action)[0])
    name = list(at.ruleset.items)[item_of(action)]
    return (BY_PHASE.get(at.phase) or BY_KIND[kind]).format(
        name=name, seat=seat_name(details(action)[1])
    )


def details_of(at: Position, action: int) -> dict[str, object]:
    kind, (first, second) = kind_of(action), details(action)
    if kind == w.QUEST and at.phase is not Phase.CHOOSING_QUEST:
        seat = at.seat if at.phase is Phase.FORMING_PARTY else second
        return {"quest": at.quest_at(at.post).name, "seat": seat}
    if kind == w.ONBOARD and at.phase is not Phase.PICKING_MASTER:
        return {"price": price_of(at.guilds[at.seat], at.box.adventurers[first])}
    return at.script.details(first) if kind == w.CHOOSE else {}


def _piece(piece: Piece) -> dict[str, object]:
    return {
        "name": piece.card.name,
        "exp": piece.exp if piece.card.role == MASTER else None,
        "exhausted": piece.exhausted,
        "ability used": piece.used,
        "assigned to": None if piece.post == NONE else piece.post,
    }


def facts(at: Position) -> dict[str, object]:
    decks = dict(zip(at.box.deck_pieces, at.decks, strict=True))
    posts = range(at.board.size())
    return {
        "deciding": at.phase.value,
        "next step": at.box.track[at.round - 1].number,
        "guilds": [[_piece(piece) for piece in guild.pieces] for guild in at.guilds],
        "actions left": [at.actions_left(seat) for seat in range(at.players)],
        "scouted": [guild.scouted for guild in at.guilds],
        "extra parties": [guild.extra_parties for guild in at.guilds],
        "action under way": None if at.action == NONE else list(w.WORDS.actions)[at.action],
        "cards in the action": [at.box.adventurers[card].name for card in at.handled.items],
        "places": [None if at.board.items[n] == NONE else at.quest_at(n).name for n in posts],
        "quest under way": None if at.post == NONE else at.post,
        "called off": [post for post in posts if bits.has(at.called_off, post)],
        "decks": {name: deck.cards.size() for name, deck in decks.items()},
        "discards": {name: deck.discards.seen(0, 0).pieces for name, deck in decks.items()},
    }
