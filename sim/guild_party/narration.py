"""A position and its actions, in words."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence

from evenhand.engine import Pile, item_of, kind_of, second_of

from . import position as p
from . import words as w
from .components import MASTER, NONE, Card, Quest
from .position import Piece, Position

DECISIONS = {
    p.CHOOSING_ACTION: "an action",
    p.TAKING_ACTION: "another card for the action",
    p.CHOOSING_QUEST: "a quest",
    p.FORMING_PARTY: "who goes on the quest",
    p.GIVING_EXP: "who takes the experience",
    p.GIVING_LOOT: "who keeps the loot",
    p.PICKING_MASTER: "a second Guild Master",
    p.OVER_HAND_LIMIT: "a discard, over the hand limit",
}
BY_PHASE = {
    p.CHOOSING_QUEST: "takes on {name}",
    p.FORMING_PARTY: "sends {name}",
    p.GIVING_EXP: "gives the experience to {name}",
    p.GIVING_LOOT: "gives {name} to seat {seat} as loot",
    p.PICKING_MASTER: "picks {name} as a second Guild Master",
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
    p.CHOOSING_ACTION: "passes",
    p.TAKING_ACTION: "finishes the action",
    p.CHOOSING_QUEST: "takes on no more quests",
}


def describe(at: Position, action: int) -> str:
    kind = kind_of(action)
    if kind == w.DONE and at.phase == p.FORMING_PARTY:
        return "closes the party" if at.guilds[at.seat].is_on(at.post) else "does not join"
    if kind == w.DONE:
        return STOPS[at.phase]
    name = list(at.game.items)[item_of(action)]
    return (BY_PHASE.get(at.phase) or BY_KIND[kind]).format(name=name, seat=second_of(action))


def _names(cards: Sequence[Card | Quest], pile: Pile) -> list[str]:
    return [cards[number].name for number in pile.items if number != NONE]


def _piece(piece: Piece) -> dict[str, object]:
    return {
        "name": piece.card.name,
        "exp": piece.exp if piece.card.role == MASTER else None,
        "exhausted": piece.exhausted,
        "ability used": piece.used,
        "assigned to": None if piece.post == NONE else piece.post,
    }


def _decks(at: Position) -> dict[str, Sequence[Card | Quest]]:
    quests = dict.fromkeys(w.RARITIES, at.box.quests)
    return {**quests, "adventurer": at.box.adventurers, "guild master": at.box.masters}


def view(at: Position) -> dict[str, object]:
    decks = list(zip(_decks(at).items(), at.decks, strict=True))
    posts = range(at.board.size())
    return {
        "deciding": DECISIONS[at.phase],
        "next step": at.box.track[at.round - 1].number,
        "quests": _names(at.box.quests, at.board),
        "hands": [_names(at.box.adventurers, guild.hand) for guild in at.guilds],
        "guilds": [[_piece(piece) for piece in guild.pieces] for guild in at.guilds],
        "actions left": [at.actions_left(seat) for seat in range(at.players)],
        "scouted": [guild.scouted for guild in at.guilds],
        "extra parties": [guild.extra_parties for guild in at.guilds],
        "action under way": None if at.action == NONE else list(w.WORDS.actions)[at.action],
        "cards in the action": _names(at.box.adventurers, at.handled),
        "quest under way": None if at.post == NONE else at.post,
        "called off": [post for post in posts if at.called_off >> post & 1],
        "masters on offer": _names(at.box.masters, at.masters_on_offer),
        "decks": {name: deck.cards.size() for (name, _), deck in decks},
        "discards": {name: _names(cards, deck.discards) for (name, cards), deck in decks},
    }


def census(at: Position) -> dict[str, int]:
    names = _names(at.box.quests, at.board) + _names(at.box.masters, at.masters_on_offer)
    for cards, deck in zip(_decks(at).values(), at.decks, strict=True):
        names += _names(cards, deck.cards) + _names(cards, deck.discards)
    for guild in at.guilds:
        names += _names(at.box.adventurers, guild.hand) + [one.card.name for one in guild.pieces]
    if at.action in (w.SELL, w.TRADE):
        names += _names(at.box.adventurers, at.handled)
    return dict(Counter(names))
