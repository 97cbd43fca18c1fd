"""The table of Guilds of London: each ward with its tiles in place, or else the one grid."""

from __future__ import annotations

import re
from collections.abc import Sequence
from functools import cached_property
from typing import Any, ClassVar

from evenhand.engine import seat_name
from evenhand.engine.transcript import Event
from evenhand.tabletop import Area, Chapter, Counter, Option, Piece, Seen, Token
from evenhand.words import listed

from . import pieces
from .advice import Advice
from .rulebook import chapters

REWORDED = {
    "passes on": "passes in the negotiation on",
    "goes no further with": "leaves unused the rest of",
}
PRIZES = {
    ("vote", False): ("tiles", "reward"),
    ("plantation_vote", False): ("plantations", "first"),
    ("second", False): ("reward_tokens", "reward"),
    ("second", True): ("plantations", "second"),
}
WON = {
    "home_tie": ", since it is its own ward",
    "adjacent_masters": ", by its Masters next to the tile",
}


class WardsBoard(Advice):
    kinds: ClassVar = {
        "hire": "Play a card to hire a Liveryman",
        "move": "Play a card to move a Liveryman",
        "ability": "Play a card for its ability",
        "coin_move": "Pay coins to move a Liveryman between tiles",
        "veto": "Place a Veto token",
        "reward": "Choose where",
    }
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

    @cached_property
    def ballots(self) -> dict[int | None, int]:
        """Of the vote that is being told, so that it takes one line."""
        return {}

    @cached_property
    def vetoed(self) -> set[tuple[int, str | None]]:
        return set()

    def vote(self, event: Event) -> str:
        own = self.ballots.pop(event.seat, 0)
        others = listed(f"the {seat_name(seat or 0)}'s {n}" for seat, n in self.ballots.items())
        self.ballots.clear()
        veto = ", under a Veto" if (event.round, event.item) in self.vetoed else ""
        if event.seat is None:
            return f"Nobody wins {event.item}, in a tied vote of {others}{veto}"
        how = f"with {own} against {others}" if others else "unopposed"
        how += veto
        return f"The {seat_name(event.seat)} wins {event.item} {how}{WON.get(str(event.cause), '')}"

    def winnings(self, event: Event) -> str:
        """The log has no row for some of them, such as cards."""
        table, column = PRIZES[event.kind, event.kind == "second" and event.cause == "plantation"]
        name = ", ".join(str(event.item).rsplit(" ", 1)) if table == "plantations" else event.item
        row = next(row for row in self.tables[table] if row.key == name)
        return pieces.in_book_words(row.text(column), self.rules) or "nothing"

    def tell(self, event: Event) -> str:
        if event.kind == "ballot":
            self.ballots[event.seat] = event.amount or 0
        elif event.kind in ("vote", "plantation_vote", "deadlock"):
            return self.vote(event) + ("" if event.seat is None else f": {self.winnings(event)}")
        elif event.kind == "second":
            return f"The {seat_name(event.seat or 0)} comes second: {self.winnings(event)}"
        if event.kind == "tile" and event.cause == "growth":
            is_neutral = event.amount != pieces.IN_A_GRID
            return f"{event.item} is laid{' in a neutral ward' if is_neutral else ''}"
        is_told = event.kind == "masters" and event.cause == "tile"
        if (event.kind, event.cause) == ("vetoes", "veto"):
            self.vetoed.add((event.round, event.item))
        # The table does not show the names of the tokens for second place.
        event = event._replace(item=None) if event.cause == "token" else event
        return "" if is_told else super().tell(event)

    def describe(self, option: Option, usual: str) -> str:
        """The tile itself shows how near it is to its threshold."""
        words = re.sub(r" \(\d+ of \d+\)$", "", usual)
        if option.kind == "negotiate":
            words += ", with a Neutral Liveryman"
        for said, better in REWORDED.items():
            words = words.replace(said, better)
        return pieces.in_book_words(words, self.rules)

    def rulebook(self) -> Sequence[Chapter]:
        return chapters(self.rules)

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
            Piece("Guildhall", tokens=pieces.pawn_tokens(facts["guildhall"])),
            *(
                pieces.plantation_piece(seen, name, pawns)
                for name, pawns in facts["plantations"].items()
            ),
            Area(
                "Turn order",
                [*order, Counter("Neutral Liverymen in the pool", facts["neutral pool"])],
            ),
            Area(
                "Played this turn",
                pieces.action_cards(seen, seen.zone("played"), "played"),
                folded=True,
            ),
        ]
        near_first = sorted(wards, key=lambda n: (pieces.is_out_of_reach(seen, wards[n]), n))
        board = [pieces.ward_area(seen, number, wards[number]) for number in near_first]
        return [
            Area("", centre, wide=True),
            Area("", board, wide=True),
            *(pieces.player_area(seen, seat) for seat in range(seen.players)),
        ]
