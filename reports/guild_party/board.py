"""Guild Party's table: the spawn track, the quests with their needs, and each guild."""

from __future__ import annotations

from collections import Counter as Tally
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, ClassVar

from evenhand.engine import Row, seat_name
from evenhand.engine.transcript import Event
from evenhand.tabletop import Area, Board, Counter, Option, Piece, Seen, Token

STATS = {"str": "STR", "int": "INT", "agi": "AGI", "armor": "armour", "healing": "healing"}
NEEDS = {"str": "STR", "int": "INT", "agi": "AGI", "damage": "damage"}
RARITIES = {"common": "#3f7fc4", "rare": "#8a63b8", "legendary": "#e08a2e"}
PRINTED_TRACK = 5


def _figures(amounts: Mapping[str, int]) -> str:
    return " · ".join(
        f"{amount}\N{NO-BREAK SPACE}{name}" for name, amount in amounts.items() if amount
    )


def _printed(seen: Seen, piece: Mapping[str, Any]) -> tuple[str, Row, str]:
    """Its table and row, and the prefix of the columns of the side that is up."""
    if piece["exp"] is not None:
        side = "levelled_" * (piece["exp"] >= seen.rules["level_exp"])
        return "guild_masters", seen.row("guild_masters", piece["name"]), side
    table = "adventurers" if seen.has_row(piece["name"], "adventurers") else "quests"
    return table, seen.row(table, piece["name"]), ""


def _strength(seen: Seen, pieces: Iterable[Mapping[str, Any]]) -> dict[str, int]:
    """As printed, before any ability."""
    sides = [_printed(seen, piece) for piece in pieces]
    return {
        label: sum(row.number(side + stat) for table, row, side in sides if table != "quests")
        for stat, label in STATS.items()
    }


def _card(seen: Seen, piece: Mapping[str, Any], key: str) -> Piece:
    (table, row, side), name = _printed(seen, piece), piece["name"]
    if table == "quests":
        return seen.card(name, table, text=[row.text("loot")], key=f"{key} {name}")
    calling = " · ".join(filter(None, (row.text("class"), row.text("skills"))))
    text = [_figures(_strength(seen, [piece])), calling, row.text(side + "ability")]
    card = seen.card(name, table, text=list(filter(None, text)), key=f"{key} {name}")
    if piece["exp"] is not None:
        card.corner, card.tokens = f"{piece['exp']} exp", [Token("Guild Master")]
    if (post := piece.get("assigned to")) is not None and seen.facts["places"][post]:
        card.tokens = [*card.tokens, Token(f"→ {seen.facts['places'][post]}", colour="#dcbc2a")]
    card.spent = bool(piece.get("exhausted"))
    return card


def _quest(seen: Seen, post: int, name: str) -> Piece:
    row = seen.row("quests", name)
    text = [
        f"Needs {_figures({label: row.number(stat) for stat, label in NEEDS.items()})}",
        *[f"Requires {row.text('requires')}"] * bool(row.text("requires")),
        *[f"Loot ({row.text('loot')})"] * bool(row.text("loot")),
        row.text("rarity"),
    ]
    parties = [
        Token(_figures(_strength(seen, party)), seat, meaning=f"the {seat_name(seat)} sends")
        for seat, guild in enumerate(seen.facts["guilds"])
        if (party := [piece for piece in guild if piece["assigned to"] == post])
    ]
    colour, corner = RARITIES[row.text("rarity")], f"{row.text('exp')} exp"
    return seen.card(name, "quests", text=text, corner=corner, colour=colour, tokens=parties)


def _track(seen: Seen) -> list[Piece]:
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


def _guild(seen: Seen, seat: int) -> Area:
    pieces, own = seen.facts["guilds"][seat], "own" if seat == seen.decider else "ally"
    hand = [_card(seen, {"name": n, "exp": None}, f"{own} hand") for n in seen.zone("hands", seat)]
    pieces = sorted(pieces, key=lambda piece: piece["exp"] is None)
    loot = [piece for piece in pieces if seen.has_row(piece["name"], "quests")]
    guild = [_card(seen, piece, own) for piece in pieces if piece not in loot]
    ready = _figures(_strength(seen, (piece for piece in pieces if not piece["exhausted"])))
    return seen.player(seat, [
        Counter("actions left", seen.facts["actions left"][seat]),
        Area(f"Guild, with {ready or 'nobody'} ready", guild),
        Area("Loot", [_card(seen, piece, own) for piece in loot]),
        Area("Hand", hand, folded=seat not in (seen.decider, seen.seat)),
    ])  # fmt: skip


class GuildPartyBoard(Board):
    ledgers: ClassVar = {"score": "quest done|quests done", "members": "member|members"}
    causes: ClassVar = {
        "setup": "set-up",
        "quest": "quests completed",
        "onboard": "onboarding",
        "contract": "a contract",
        "sell": "a sale",
    }
    notes: ClassVar = {
        "guild_master": "{who} takes {item} as a Guild Master",
        "levelled": "{item} turns to the stronger side",
        "drew": "{who} draws {item}",
        "ability": "{who} uses the ability of {item}",
        "party": "{who} sends a party of {amount} to {item}",
        "completed": "{item} is completed",
        "loot": "{who} keeps {item} as loot",
        "step": "spawn step {amount}: {item}",
        "appeared": "{item} appears ({cause})",
        "replaced": "{item} is discarded",
    }
    phases: ClassVar = {"step": "The monster phase", "party": "The quest is resolved"}

    def explain(self, seen: Seen) -> Sequence[str]:
        left = [seen.row("quests", name) for name in seen.facts["places"] if name]
        rarities = Tally(row.text("rarity") for row in left)
        kinds = ", ".join(f"{count} {rarity}" for rarity, count in rarities.items())
        return [f"To win, no quest may be left. Still in play: {kinds}."] * bool(left)

    def describe(self, option: Option, usual: str) -> str:
        return usual.replace("closes the party", "sends nobody else")

    def tell(self, event: Event) -> str:
        return "" if event.kind in ("quests", "members", "score") else super().tell(event)

    def concerns(self, option: Option) -> Sequence[str]:
        kind, item, details = option
        if kind == "quest" or kind == "contract":
            return [f"own {item}" if details or kind == "contract" else str(item)]
        return [f"own hand {item}"] if item else []

    def draw(self, seen: Seen) -> Sequence[Area]:
        places = enumerate(seen.facts["places"])
        quests = [_quest(seen, post, name) for post, name in places if name]
        title = (
            f"Quests: {len(quests)} in play, and the game is lost at {seen.rules['quest_limit']}"
        )
        masters = ({"name": name, "exp": 0} for name in seen.zone("masters on offer"))
        return [
            Area("Spawn track", _track(seen), layout="tiles", wide=True),
            Area(title, quests, wide=True),
            Area("Guild Masters on offer", [_card(seen, one, "own hand") for one in masters]),
            *(_guild(seen, seat) for seat in range(seen.players)),
        ]
