"""The table of Guilds of London: each ward with its tiles in place, or else the one grid."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from typing import Any, ClassVar

from evenhand.engine import seat_name
from evenhand.engine.transcript import Event
from evenhand.tabletop import Area, Board, Counter, Option, Piece, Seen, Token

SUITS = {
    "cloth": "#8a63b8", "food": "#4c9a5a", "metal": "#6b7785", "craft": "#b5762f",
    "trade": "#2f9aa8",
}  # fmt: skip
BEADLES = (("silver", "#aab0b8"), ("golden", "#d9ac26"))
IN_A_GRID = -1
REWORDED = {
    "a pawn": "a Liveryman",
    "passes on": "passes in the negotiation on",
    "goes no further with": "leaves unused the rest of",
}
WON = {
    "unopposed": "unopposed",
    "majority": "with the most Liverymen",
    "home_tie": "on a tie in its own ward",
    "adjacent_masters": "on a tie, by its Masters next to the tile",
}


def _pawns(counts: Sequence[int]) -> list[Token]:
    return [
        Token(count, seat, meaning=f"Liverymen of the {seat_name(seat)}")
        for seat, count in enumerate(counts)
        if count
    ]


def _tile(seen: Seen, name: str, tile: Mapping[str, Any], top: int, left: int) -> Piece:
    row, at = seen.row("tiles", name), (tile["row"] - top, tile["column"] - left)
    if "master" in tile:
        seat = tile["master"]
        tokens = [] if seat is None else [Token("Master", seat, meaning=seat_name(seat))]
        return Piece(name, [tile["suit"]], at=at, seat=seat, spent=True, tokens=tokens)
    suits, tokens = row.text("suits").split(", "), _pawns(tile["pawns"])
    for (metal, colour), place in zip(BEADLES, seen.facts["beadles"], strict=False):
        tokens += [Token("B", colour=colour, meaning=f"the {metal} Beadle")] * (place == name)
    crowd = sum(tile["pawns"]) + seen.facts["beadles"].count(name)
    tokens += [Token("Veto", colour="#c8453b")] * (name in seen.facts["vetoed"])
    text = [" · ".join([row.text("number"), *suits]), row.text("reward").removeprefix("gain ")]
    if tile["token"]:
        text.append(f"Second place: {seen.row('reward_tokens', tile['token']).text('reward')}")
    colour, corner = SUITS.get(suits[0], ""), f"{crowd}/{tile['threshold']}"
    return Piece(name, text, corner, colour, tokens=tokens, at=at, placeholder=row.is_placeholder)


def _ward(seen: Seen, number: int, tiles: Mapping[str, Any]) -> Area:
    top, left = (min(tile[axis] for tile in tiles.values()) for axis in ("row", "column"))
    pieces = [_tile(seen, name, tile, top, left) for name, tile in tiles.items()]
    if number == IN_A_GRID:
        return Area("The city", pieces, layout="tiles")
    if number % 2:
        pair = f"{number // 2 + 1} and {(number // 2 + 1) % seen.players + 1}"
        return Area(f"Neutral: seats {pair}", pieces, layout="tiles")
    return Area(f"Ward of the {seat_name(number // 2)}", pieces, number // 2, "tiles")


def _plantation(seen: Seen, name: str, pawns: Sequence[int]) -> Piece:
    row = seen.row("plantations", ", ".join(name.rsplit(" ", 1)))
    text = [f"1st: {row.text('first')}", f"2nd: {row.text('second')}"]
    return Piece(name, text, tokens=_pawns(pawns), placeholder=row.is_placeholder)


def _actions(seen: Seen, names: Sequence[str | None], key: str) -> list[Piece]:
    cards = seen.cards(names, "action_cards")
    for card in (card for card in cards if not card.face_down):
        row = seen.row("action_cards", card.name)
        card.text, card.colour = [row.text("suit"), row.text("ability")], SUITS[row.text("suit")]
        card.key = f"{key} {card.name}"
    return cards


def _mayoral(seen: Seen, zone: str, seat: int) -> list[Piece]:
    cards = seen.cards(seen.zone(zone, seat), "mayoral_cards")
    for card in (card for card in cards if not card.face_down):
        card.text = [seen.row("mayoral_cards", card.name).text("scoring")]
        card.key = f"{zone} {card.name}"
    return cards


def _player(seen: Seen, seat: int) -> Area:
    facts, is_aside = seen.facts, seen.seat is None and seat != seen.decider and not seen.over
    return seen.player(seat, [
        Counter("Liverymen in supply", facts["supplies"][seat]),
        Counter("Neutral Liverymen", facts["neutral pawns"][seat]),
        Area("To choose from", _mayoral(seen, "mayoral cards to choose from", seat)),
        Area("Hand", _actions(seen, seen.zone("hand", seat), "hand"), folded=is_aside),
        Area("Mayoral cards", _mayoral(seen, "mayoral cards", seat), folded=is_aside),
    ])  # fmt: skip


class WardsBoard(Board):
    ledgers: ClassVar = {
        "score": "point|points",
        "coins": "Coin token|Coin tokens",
        "vetoes": "Veto token|Veto tokens",
        "masters": "Master|Masters",
    }
    causes: ClassVar = {
        "tile": "tiles won",
        "token": "second places",
        "plantation": "Plantations",
        "mayoral": "Mayoral cards",
        "adjacent_masters": "adjacent Masters",
        "ability": "card abilities",
    }
    notes: ClassVar = {
        "ballot": "in the vote on {item}, {who} has {amount}",
        "deadlock": "the vote on {item} is tied, and the tile stays face up",
        "plantation_vote": "the vote on {item} is tied",
        "second": "{who} comes second, and takes the second reward ({item})",
        "starting_ward": "{who} starts in {item}",
        "neutral_pawn": "{who} takes {amount} from the pool of Neutral Liverymen",
        "jump": "the board is resolved, so play jumps to the neutral wards",
    }
    phases: ClassVar = {
        **dict.fromkeys(("ballot", "vote", "deadlock", "plantation_vote"), "Resolution"),
        "growth": "Growth",
        "adjacent_masters": "Final scoring",
        "mayoral": "Final scoring",
    }
    secret: ClassVar = {"keep": "keeps a Mayoral card", "mayoral_offer": "", "mayoral_card": ""}

    def tell(self, event: Event) -> str:
        if event.kind in ("vote", "plantation_vote") and event.seat is not None:
            how = WON.get(event.cause or "", "")
            return f"The {seat_name(event.seat)} wins {event.item} {how}".strip()
        if event.kind == "tile" and event.cause == "growth":
            return f"{event.item} is laid"
        is_told = event.kind == "masters" and event.cause == "tile"
        return "" if is_told else super().tell(event)

    def describe(self, option: Option, usual: str) -> str:
        """The tile itself shows how near it is to its threshold."""
        words = re.sub(r" \(\d+ of \d+\)$", "", usual)
        if option.kind == "negotiate":
            words += ", with a Neutral Liveryman"
        for said, better in REWORDED.items():
            words = words.replace(said, better)
        return words

    def tiebreaks(self) -> Sequence[str]:
        return ["the most Masters"]

    def concerns(self, option: Option) -> Sequence[str]:
        kind, item, details = option
        places = [details[end] for end in ("from", "to") if end in details]
        if kind in ("hire", "move", "ability", "discard"):
            return [f"hand {item}", *places]
        return [f"mayoral cards to choose from {item}"] if kind == "keep" else places or [str(item)]

    def draw(self, seen: Seen) -> Sequence[Area]:
        facts, wards = seen.facts, dict[int, dict[str, Any]]()
        for name, tile in facts["tiles"].items():
            wards.setdefault(tile["ward"], {})[name] = tile
        order = [Token(seat_name(seat), seat) for seat in facts["turn order"]]
        centre: list[Area | Piece] = [
            Piece("Guildhall", tokens=_pawns(facts["guildhall"])),
            *(_plantation(seen, name, pawns) for name, pawns in facts["plantations"].items()),
            Area("Turn order", order),
            Area("Played this turn", _actions(seen, seen.zone("played"), "played")),
        ]
        board = [_ward(seen, number, wards[number]) for number in sorted(wards)]
        return [
            Area("", centre, wide=True),
            Area("", board, wide=True),
            *(_player(seen, seat) for seat in range(seen.players)),
        ]
