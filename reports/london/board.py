"""London's table: the development board, the land for sale, and each player's city."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cached_property
from typing import ClassVar

from msgspec.structs import replace

from evenhand.tabletop import Area, Board, Counter, Option, Piece, Seen, Token

FACE_DOWN = " (face down)"
FINAL_CAUSES = ("final_hand", "buildings", "final_repayment", "unpaid_loans", "relative")
RIVER = "#3f7fc4"
LAND = "#4c9a5a"


def _card(seen: Seen, name: str | None, place: str) -> Piece:
    if name is None:
        return seen.card(None)
    row = seen.row("city_cards", name)
    price, effect = row.text("activation_cost"), row.text("effect")
    text = [
        f"Pay {price}: {effect}" if price else effect[:1].upper() + effect[1:],
        f"Ongoing: {row.text('ongoing')}" if row.text("ongoing") else "",
    ]
    marks = [f"{row.number('prestige')} prestige"] * bool(row.number("prestige"))
    marks += ["flips"] * row.flag("flips") + ["action"] * (row.text("kind") == "action")
    corner = "" if row.text("kind") == "pauper" else f"£{row.text('cost')}"
    text = [line for line in (*text, " · ".join(marks)) if line]
    return seen.card(name, "city_cards", text=text, corner=corner, key=f"{place} {name}")


def _borough(seen: Seen, name: str | None, key: str = "") -> Piece:
    row = seen.row("boroughs", str(name))
    text = [
        f"{row.text('prestige')} prestige, {row.text('cards')} cards, "
        f"\N{MINUS SIGN}{row.text('relief')} poverty",
        *[f"Each run: {row.text('run_effect')}"] * bool(row.text("run_effect")),
        *[f"Ongoing: {row.text('ongoing')}"] * bool(row.text("ongoing")),
        row.text("side") + ", on the river" * row.flag("river"),
    ]
    text = text[bool(key) :]  # What it gave when it was bought no longer matters.
    colour = RIVER if row.flag("river") else LAND
    return seen.card(
        name, "boroughs", text=text, corner=f"£{row.text('cost')}", colour=colour, key=key
    )


class LondonBoard(Board):
    ledgers: ClassVar = {"score": "prestige", "money": "money", "loans": "loan|loans"}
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
        **dict.fromkeys(FINAL_CAUSES, "Final scoring"),
    }
    secret: ClassVar = {"dealt": ""}

    def tiebreaks(self) -> Sequence[str]:
        if self.rules["tiebreak"] == "money":
            return ["the most money"]
        return ["the least poverty", "the most boroughs", "the card of most prestige"]

    def describe(self, option: Option, usual: str) -> str:
        return usual.replace("takes the run effect of", "uses the ability of")

    def concerns(self, option: Option) -> Sequence[str]:
        kind, item, details = option
        stack = [f"own stack {details['stack']}"] if details.get("stack") is not None else []
        if kind == "draw":
            return [f"{details['row']} {item}" if details["row"] else "city deck"]
        if kind == "buy_land":
            return [item or "borough deck"]
        if kind == "activate":
            return stack or ["own borough"]
        covers = stack * bool(details.get("covers"))
        return [f"own {item}", *covers] if kind in ("build", "discard") else []

    @cached_property
    def _cards(self) -> dict[tuple[str | None, str], Piece]:
        return {}

    def card(self, seen: Seen, name: str | None, place: str) -> Piece:
        """A replay draws each card at each of some hundreds of moves."""
        if (name, place) not in self._cards:
            self._cards[name, place] = _card(seen, name, place)
        return self._cards[name, place]

    def city(self, seen: Seen, seat: int) -> Area:
        own, stacks = "own" if seat == seen.seat else "rival", []
        for place, top in enumerate(seen.facts["stacks"][seat]):
            card = self.card(seen, top.removesuffix(FACE_DOWN), own)
            card = replace(card, key=f"{own} stack {place}")
            if top.endswith(FACE_DOWN):
                card.spent, card.text, card.corner = True, [], "flipped"
            stacks.append(card)
        hand, boroughs = seen.zone("hand", seat), seen.zone("boroughs", seat)
        cards = [self.card(seen, name, own) for name in hand if name]
        cards += [Piece(face_down=True, count=hand.count(None))] * (None in hand)
        earlier = [Token(str(name), colour=LAND) for name in boroughs[:-1]]
        top = [_borough(seen, name, f"{own} borough") for name in boroughs[-1:]]
        covered = [self.card(seen, name, "covered") for name in seen.zone("covered", seat)]
        return seen.player(seat, [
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
            Area("Land for sale", [decks[1], *(_borough(seen, name) for name in land)]),
            *(self.city(seen, seat) for seat in range(seen.players)),
        ]
