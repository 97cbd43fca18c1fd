"""How the pieces of Guild Party are drawn."""

from __future__ import annotations

import re
from collections import Counter as Tally
from collections.abc import Iterable, Mapping
from typing import Any

from evenhand.engine import Row
from evenhand.tabletop import Area, Counter, Piece, Seen, Token

STATS = {"str": "STR", "int": "INT", "agi": "AGI", "armor": "armour", "healing": "healing"}
NEEDS = {"str": "STR", "int": "INT", "agi": "AGI", "damage": "protection"}
RARITIES = {"common": "#3f7fc4", "rare": "#8a63b8", "legendary": "#e08a2e"}
# What card text leaves to be understood.
UNDERSTOOD = {
    r"^(?!quest)(.*: )gain (\d+ (str|int|agi|armor|healing))": r"\1it has \2 more for the round",
    r"gain (\d+) exp": r"your newest Guild Master gains \1 exp",
    r"ready (\d+) (members?)": r"ready \1 exhausted \2, the strongest first",
    r"(discard \d+ \w+( quests?)?)$": r"\1, the oldest first",
    r"^quest if you have": "on a quest, if your guild has",
    r"^quest:": "on a quest:",
}
PRINTED_TRACK = 5
FIELD_BITS = 15  # The rules keep the four stats in one number.


def figures_of(amounts: Mapping[str, int]) -> str:
    return " · ".join(
        f"{amount}\N{NO-BREAK SPACE}{name}" for name, amount in amounts.items() if amount
    )


def printed_side(seen: Seen, piece: Mapping[str, Any]) -> tuple[str, Row, str]:
    """Its table and row, and the prefix of the columns of the side that is up."""
    if piece["exp"] is not None:
        side = "levelled_" * (piece["exp"] >= seen.rules["level_exp"])
        return "guild_masters", seen.row("guild_masters", piece["name"]), side
    table = "adventurers" if seen.has_row(piece["name"], "adventurers") else "quests"
    return table, seen.row(table, piece["name"]), ""


def unpacked(stats: int) -> Tally[str]:
    fields = enumerate(NEEDS.values())
    return Tally({name: (stats >> FIELD_BITS * n) % (1 << FIELD_BITS) for n, name in fields})


def strength_of(
    seen: Seen, seat: int, pieces: Iterable[Any], has_company: bool = False
) -> Tally[str]:
    """As the rules count it, with loot and abilities."""
    guild = seen.position.guilds[seat]
    return unpacked(sum(guild.stats_of(x) - x.lone_bonus() * has_company for x in pieces))


def parties_on(seen: Seen, post: int, joiner: Any = None) -> dict[int, list[Any]]:
    """By seat. `joiner` is a piece that the decider may add."""
    guilds = enumerate(seen.position.guilds)
    found = {n: [x for x in own.pieces if x.post == post or x is joiner] for n, own in guilds}
    return {seat: party for seat, party in found.items() if party}


def needs_of(row: Row) -> str:
    figures = figures_of({label: row.number(stat) for stat, label in NEEDS.items()})
    return " · ".join(filter(None, (figures, row.text("requires"))))


def in_full(ability: str) -> str:
    for short, full in UNDERSTOOD.items():
        ability = re.sub(short, full, ability)
    return ability


def ability_of(seen: Seen, piece: Mapping[str, Any]) -> str:
    table, row, side = printed_side(seen, piece)
    return in_full(row.text("loot" if table == "quests" else f"{side}ability"))


def card_piece(seen: Seen, piece: Mapping[str, Any], key: str) -> Piece:
    (table, row, side), name = printed_side(seen, piece), piece["name"]
    if table == "quests":
        text = [ability_of(seen, piece)]
    else:
        stats = figures_of({label: row.number(side + stat) for stat, label in STATS.items()})
        calling = " · ".join(filter(None, (row.text("class"), row.text("skills"))))
        text = [stats, calling, ability_of(seen, piece)]
    if table == "guild_masters" and not side:
        stats = figures_of({label: row.number(f"levelled_{x}") for x, label in STATS.items()})
        text += [
            f"At {seen.rules['level_exp']} exp: {stats}; {in_full(row.text('levelled_ability'))}"
        ]
    card = seen.card(name, table, text=list(filter(None, text)), key=f"{key} {name}")
    card.corner = f"{card.corner} silver" if key.endswith("hand") else ""
    if piece["exp"] is not None:
        card.corner, card.tokens = f"{piece['exp']} exp", [Token("Guild Master")]
    if (post := piece.get("assigned to")) is not None and seen.facts["places"][post]:
        card.tokens = [*card.tokens, Token(f"→ {seen.facts['places'][post]}", colour="#7a6410")]
    card.spent = bool(piece.get("exhausted"))
    card.tokens = [*card.tokens, *[Token("exhausted")] * card.spent]
    return card


def quest_piece(seen: Seen, post: int, name: str) -> Piece:
    row = seen.row("quests", name)
    text = [
        f"Needs {needs_of(row)}",
        *[f"Loot, {in_full(row.text('loot'))}"] * bool(row.text("loot")),
        row.text("rarity"),
    ]
    sent = parties_on(seen, post)
    parties = [
        Token(
            figures_of(strength_of(seen, seat, party, len(sent) > 1)) or "0",
            seat,
        )
        for seat, party in sent.items()
    ]
    colour, corner = RARITIES[row.text("rarity")], f"{row.text('exp')} exp"
    return seen.card(name, "quests", text=text, corner=corner, colour=colour, tokens=parties)


def spawn_track(seen: Seen) -> list[Piece]:
    by_tracks = seen.rules["difficulty_model"] == "tracks"
    track, now = seen.rules["difficulty"] if by_tracks else PRINTED_TRACK, seen.facts["next step"]
    rows = [row for row in seen.rows("spawn_tracks") if row.number("difficulty") == track]
    return [
        Piece(
            f"Step {step}",
            [row.text("effect") or "none"],
            tokens=[Token("next", colour="#c8453b")] * (step == now and not seen.over),
            spent=step < now,
            placeholder=row.is_placeholder,
        )
        for step, row in sorted((row.number("step"), row) for row in rows)
    ]


def guild_area(seen: Seen, seat: int) -> Area:
    pieces, own = seen.facts["guilds"][seat], "own" if seat == seen.decider else "ally"
    hand = [
        card_piece(seen, {"name": n, "exp": None}, f"{own} hand") for n in seen.zone("hands", seat)
    ]
    pieces = sorted(pieces, key=lambda piece: piece["exp"] is None)
    loot = [piece for piece in pieces if seen.has_row(piece["name"], "quests")]
    guild = [card_piece(seen, piece, own) for piece in pieces if piece not in loot]
    able = (x for x in seen.position.guilds[seat].pieces if x.card.can_go and not x.exhausted)
    ready, facts = figures_of(strength_of(seen, seat, able)), seen.facts
    handled = facts["cards in the action"] if facts["action under way"] in ("sell", "trade") else []
    aside = [
        card_piece(seen, {"name": n, "exp": None}, "aside") for n in handled if seat == seen.decider
    ]
    is_past = facts["deciding"] in ("a second Guild Master", "a discard, over the hand limit")
    spare = (
        0
        if is_past and not any(facts["actions left"])
        else seen.position.guilds[seat].spare_parties()
    )
    return seen.player(seat, [
        Counter("actions left", seen.facts["actions left"][seat]),
        Counter("extra parties", spare),
        Area(f"Guild, with {ready or 'nobody'} ready", guild),
        Area("Loot", [card_piece(seen, piece, own) for piece in loot]),
        Area("Hand", hand, folded=seat not in (seen.decider, seen.seat)),
        Area(f"Given up to {facts['action under way']}", aside),
    ])  # fmt: skip
