"""Guild Party's table: the spawn track, the quests with their needs, and each guild."""

from __future__ import annotations

from collections import Counter as Tally
from collections.abc import Sequence
from typing import ClassVar

from evenhand.engine.transcript import Event
from evenhand.tabletop import Area, Chapter, Option, Seen

from . import pieces
from .advice import Advice
from .rulebook import chapters


class GuildPartyBoard(Advice):
    ledgers: ClassVar = {
        "score": "quest done|quests done",
        "members": "member|members",
        "silver": "silver",
        "exp": "exp",
    }
    kinds: ClassVar = {
        "onboard": "Onboard: pay to bring cards into your guild",
        "contract": "Contract: exhaust members for silver",
        "sell": "Sell cards from your hand",
        "trade": "Trade cards from your hand",
        "quest": "Choose from the list, or on the table",
    }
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
        "party": "{who} sends a party of {amount} to {item}, and succeeds",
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
        quest = option.details.get("quest")
        words = usual.replace("closes the party", "sends nobody else")
        if any(row.key == option.item for row in self.tables["quests"]):
            words = words.replace("sends ", "sends the loot ")
        return f"{words} to {quest}" if quest and words.startswith("sends") else words

    def rulebook(self) -> Sequence[Chapter]:
        return chapters(self.rules)

    def tell(self, event: Event) -> str:
        if event.kind == "exp":  # Its total is that of all a seat's Guild Masters.
            return self.change(event.seat, "exp", event.amount or 0, event.cause, event.item or "")
        return "" if event.kind in ("quests", "members", "score") else super().tell(event)

    def concerns(self, option: Option) -> Sequence[str]:
        kind, item, details = option
        if kind == "quest" or kind == "contract":
            return [f"own {item}" if details or kind == "contract" else str(item)]
        return [f"own hand {item}"] if item else []

    def draw(self, seen: Seen) -> Sequence[Area]:
        places = enumerate(seen.facts["places"])
        quests = [pieces.quest_piece(seen, post, name) for post, name in places if name]
        title = (
            f"Quests: {len(quests)} in play, and the game is lost at {seen.rules['quest_limit']}"
        )
        masters = ({"name": name, "exp": 0} for name in seen.zone("masters on offer"))
        return [
            Area(title, quests, wide=True),
            Area("Spawn track", pieces.spawn_track(seen), layout="tiles", wide=True),
            Area(
                "Guild Masters on offer",
                [pieces.card_piece(seen, one, "own hand") for one in masters],
            ),
            *(pieces.guild_area(seen, seat) for seat in range(seen.players)),
        ]
