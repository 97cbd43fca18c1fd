"""London's table: the development board, the land for sale, and each player's city."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cached_property
from typing import ClassVar

from msgspec.structs import replace

from evenhand.tabletop import Area, Chapter, Counter, Option, Piece, Seen, Token

from . import pieces
from .advice import Advice
from .rulebook import chapters

LEDGERS = ("score", "money", "poverty", "loans")


class LondonBoard(Advice):
    ledgers: ClassVar = {"score": "prestige", "money": "money", "loans": "loan|loans"}
    kinds: ClassVar = {"draw": "Draw a card", "build": "Play a card", "discard": "Discard a card"}
    causes: ClassVar = {
        "setup": "set-up",
        "card": "card effects",
        "borough": "boroughs",
        "buy_land": "buying land",
        "build": "building",
        "activate": "activating",
        "repay": "repayment",
        "hand": "cards in hand",
        "stacks": "stacks in the city",
        "final_hand": "cards left in hand",
        "final_repayment": "the final repayment",
        "relative": "the least poverty at the table",
        "buildings": "cards in the city",
        "money": "money left",
        "poverty": "the poverty penalty",
    }
    notes: ClassVar = {"offered": "{item} comes up for sale, at £{amount}"}
    phases: ClassVar = {
        **dict.fromkeys(("hand", "stacks"), "Poverty is counted"),
        **dict.fromkeys(pieces.FINAL_CAUSES, "Final scoring"),
    }
    secret: ClassVar = {"dealt": ""}

    def tiebreaks(self) -> Sequence[str]:
        if self.rules["tiebreak"] == "money":
            return ["the most money"]
        return ["the least poverty", "the most boroughs", "the card of most prestige"]

    def describe(self, option: Option, usual: str) -> str:
        words = usual.replace("takes the run effect of", "uses the ability of")
        words = words.replace(", and flips", ", flipping").replace(pieces.FACE_DOWN, " (flipped)")
        return words.replace(
            "spends the turn drawing cards", f"draws {self.rules['action_draw']} cards"
        )

    def rulebook(self) -> Sequence[Chapter]:
        return chapters(self.rules)

    def concerns(self, option: Option) -> Sequence[str]:
        kind, item, details = option
        stack = [f"own stack {details['stack']}"] if details.get("stack") is not None else []
        if kind == "draw":
            return [f"{details['row']} {item}" if details["row"] else "city deck"]
        if kind == "buy_land":
            return [item or "borough deck"]
        if kind == "activate":
            return stack or ["own borough"]
        covers = stack if details.get("covers") else []
        return [f"own {item}", *covers] if kind in ("build", "discard") else []

    @cached_property
    def _cards(self) -> dict[tuple[str | None, str], Piece]:
        return {}

    def card(self, seen: Seen, name: str | None, place: str) -> Piece:
        """A replay draws each card at each of some hundreds of moves."""
        if (name, place) not in self._cards:
            self._cards[name, place] = pieces.card_piece(seen, name, place)
        return self._cards[name, place]

    def city(self, seen: Seen, seat: int) -> Area:
        own, stacks = "own" if seat == seen.seat else "rival", []
        tops = list(enumerate(seen.facts["stacks"][seat]))
        flipped = [place for place, top in tops if top.endswith(pieces.FACE_DOWN)]
        for place, top in tops:
            card = self.card(seen, top.removesuffix(pieces.FACE_DOWN), own)
            card = replace(card, key=f"{own} stack {place}")
            if top.endswith(pieces.FACE_DOWN):
                card.spent, card.text, card.corner = True, [], "flipped"
                is_building = seen.facts["deciding"] == "a card to play" and seat == seen.decider
                if place != flipped[0] and is_building and seat == seen.seat:
                    card.text = ["To build over a flipped card, pick the first. They are alike"]
            stacks.append(card)
        hand, boroughs = seen.zone("hand", seat), seen.zone("boroughs", seat)
        cards = [self.card(seen, name, own) for name in hand if name]
        cards += [Piece(face_down=True, count=hand.count(None))] * (None in hand)
        earlier = [
            Token(f"{name}: {pieces.whereabouts(seen, str(name))}", colour=pieces.LAND)
            for name in boroughs[:-1]
        ]
        top = [pieces.borough_piece(seen, name, f"{own} borough") for name in boroughs[-1:]]
        covered = [self.card(seen, name, "covered") for name in seen.zone("covered", seat)]
        building = (
            [seen.facts["building"]] if seen.facts["building"] and seat == seen.decider else []
        )
        counters = [Counter(self.noun(x).split("|")[-1], seen.total(x, seat)) for x in LEDGERS]
        return replace(seen.player(seat, []), parts=[
            *counters,
            Area("Being built", [self.card(seen, name, "built") for name in building]),
            Area("City", stacks),
            Area("Boroughs", [*top, Area("", earlier)]),
            Area("Hand", cards, folded=seen.seat is None and seat != seen.decider),
            Area("Covered", covered, folded=True),
        ])  # fmt: skip

    def draw(self, seen: Seen) -> Sequence[Area]:
        rows = [
            Area(
                f"{row.title()} row",
                [self.card(seen, name, row) for name in seen.zone(f"{row} row")],
            )
            for row in ("top", "bottom")
        ]
        decks = [
            Piece(name.capitalize(), face_down=True, count=len(seen.zone(name)), key=name)
            for name in ("city deck", "borough deck")
        ]
        left, land = seen.facts["turns left"], seen.zone("land for sale")
        ending = [Counter("turns left", left)] if left is not None else []
        return [
            Area("Development board", [*ending, decks[0], Area("", rows, layout="list")]),
            Area("Land for sale", [decks[1], *(pieces.borough_piece(seen, name) for name in land)]),
            *(self.city(seen, seat) for seat in range(seen.players)),
        ]
