"""How the pieces of Guilds of London are drawn."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any

from evenhand.engine import seat_name
from evenhand.tabletop import Area, Counter, Piece, Seen, Token
from evenhand.words import counted, listed

SUITS = {
    "cloth": "#8a63b8", "food": "#4c9a5a", "metal": "#6b7785", "craft": "#b5762f",
    "trade": "#2f9aa8",
}  # fmt: skip
BEADLES = (("silver", "#aab0b8"), ("golden", "#d9ac26"))
IN_A_GRID = -1
BOOK_WORDS = {
    "pawn or master to": "pawn or Master from a tile to",
    "per set of": "per set of Masters of",
    " suits": " different suits",
    "to any suit": "to any tile within reach",
    "neutral pawn": "Neutral pawn",
    "pawns": "Liverymen",
    "pawn": "Liveryman",
}
HIRE = "One Liveryman goes from your supply to the Guildhall"


def in_book_words(text: str, rules: Mapping[str, Any]) -> str:
    """The expansion changes what 'resolve a tile' does."""
    lower = f"a tile needs {rules['threshold_reduction']} fewer for its vote, in this round"
    for ours, theirs in (*BOOK_WORDS.items(), ("resolve a tile", lower)):
        text = text.replace(ours, theirs)
    return text


def pawn_tokens(counts: Sequence[int]) -> list[Token]:
    return [
        Token(count, seat, meaning=f"{count} of the {seat_name(seat)}")
        for seat, count in enumerate(counts)
        if count
    ]


def reward_words(seen: Seen, text: str) -> str:
    return in_book_words(text.replace("gain ", ""), seen.rules) or "nothing"


def tile_piece(seen: Seen, name: str, tile: Mapping[str, Any], top: int, left: int) -> Piece:
    row, at = seen.row("tiles", name), (tile["row"] - top, tile["column"] - left)
    if "master" in tile:
        seat = tile["master"]
        tokens = (
            []
            if seat is None
            else [Token("Master", seat, meaning=f"Master of the {seat_name(seat)}")]
        )
        return Piece(
            name, [f"{tile['suit']}, resolved"], at=at, seat=seat, spent=True, tokens=tokens
        )
    suits, tokens = row.text("suits").split(", "), pawn_tokens(tile["pawns"])
    for (metal, colour), place in zip(BEADLES, seen.facts["beadles"], strict=False):
        tokens += [Token("Beadle", colour=colour, meaning=f"the {metal} Beadle")] * (place == name)
    crowd = sum(tile["pawns"]) + seen.facts["beadles"].count(name)
    tokens += [Token("Veto", colour="#c8453b")] * (name in seen.facts["vetoed"])
    kind = {"special": "special building", "ward": "Ward tile"}.get(row.text("kind"))
    text = [
        " · ".join(filter(None, [f"No. {row.text('number')}", *suits, kind])),
        f"1st: {reward_words(seen, row.text('reward'))}",
    ]
    if tile["token"]:
        text.append(
            f"2nd: {reward_words(seen, seen.row('reward_tokens', tile['token']).text('reward'))}"
        )
    slots = [[*SUITS][n] for n in seen.position.box.sites[site_number(seen, name)].slots.items]
    text += [f"Its Master counts as {listed(slots, 'or')}"] if slots != suits or suits[1:] else []
    colour, corner = SUITS.get(suits[0], ""), f"{crowd} of {tile['threshold']}"
    return Piece(name, text, corner, colour, tokens=tokens, at=at, placeholder=row.is_placeholder)


def site_number(seen: Seen, name: str) -> int:
    return [site.name for site in seen.position.box.sites].index(name)


def is_out_of_reach(seen: Seen, tiles: Mapping[str, Any]) -> bool:
    site = site_number(seen, next(iter(tiles)))
    return seen.seat is not None and not seen.position.board.reaches(seen.seat, site)


def ward_area(seen: Seen, number: int, tiles: Mapping[str, Any]) -> Area:
    top, left = (min(tile[axis] for tile in tiles.values()) for axis in ("row", "column"))
    pieces = [tile_piece(seen, name, tile, top, left) for name, tile in tiles.items()]
    if number == IN_A_GRID:
        return Area("The city", pieces, layout="tiles")
    far = ", out of your reach" if is_out_of_reach(seen, tiles) else ""
    if number % 2:
        pair = f"{number // 2 + 1} and {(number // 2 + 1) % seen.players + 1}"
        return Area(f"Neutral ward between seats {pair}{far}", pieces, layout="tiles")
    whose = "Your ward" if number // 2 == seen.seat else f"Ward of the {seat_name(number // 2)}"
    return Area(whose + far, pieces, number // 2, "tiles")


def plantation_piece(seen: Seen, name: str, pawns: Sequence[int]) -> Piece:
    row = seen.row("plantations", ", ".join(name.rsplit(" ", 1)))
    text = [
        "Plantation",
        f"1st: {reward_words(seen, row.text('first'))}",
        f"2nd: {reward_words(seen, row.text('second'))}",
    ]
    tokens = pawn_tokens(pawns) + [Token("Veto", colour="#c8453b")] * (name in seen.facts["vetoed"])
    return Piece(name, text, tokens=tokens, placeholder=row.is_placeholder)


def action_cards(seen: Seen, names: Sequence[str | None], key: str) -> list[Piece]:
    cards = seen.cards(names, "action_cards")
    for card in (card for card in cards if not card.face_down):
        row = seen.row("action_cards", card.name)
        ability = in_book_words(row.text("ability"), seen.rules)
        card.text = [
            f"Suit: {row.text('suit')}",
            f"Ability: {ability}" if ability else "No ability",
        ]
        card.corner, card.colour = counted(row.number("cost"), "coin"), SUITS[row.text("suit")]
        card.key = f"{key} {card.name}"
    return cards


def mayoral_cards(seen: Seen, zone: str, seat: int) -> list[Piece]:
    cards = seen.cards(seen.zone(zone, seat), "mayoral_cards")
    for card in (card for card in cards if not card.face_down):
        scoring = seen.row("mayoral_cards", card.name).text("scoring")
        card.text = [f"At the end: {in_book_words(scoring, seen.rules)}"]
        card.key = f"{zone} {card.name}"
    return cards


def player_area(seen: Seen, seat: int) -> Area:
    facts, is_aside = seen.facts, seen.seat is None and seat != seen.decider and not seen.over
    return seen.player(seat, [
        Counter("Liverymen in supply", facts["supplies"][seat]),
        Counter("in the Guildhall", facts["guildhall"][seat]),
        Counter("Neutral Liverymen", facts["neutral pawns"][seat]),
        Area("To choose from", mayoral_cards(seen, "mayoral cards to choose from", seat)),
        Area("Hand", action_cards(seen, seen.zone("hand", seat), "hand"), folded=is_aside),
        Area("Mayoral cards", mayoral_cards(seen, "mayoral cards", seat), folded=is_aside),
    ])  # fmt: skip
