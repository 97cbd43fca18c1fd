"""How the pieces of London are drawn."""

from __future__ import annotations

import re

from evenhand.tabletop import Piece, Seen

FACE_DOWN = " (face down)"
FINAL_CAUSES = ("final_hand", "buildings", "final_repayment", "unpaid_loans", "relative")
RIVER = "#3f7fc4"
LAND = "#4c9a5a"


def in_full(effect: str) -> str:
    """Card text leaves these to be understood."""
    effect = re.sub(r"for (\d+) poverty each", r"and lose \1 poverty for each", effect)
    effect = re.sub(r"any colou?r to build", "any colour but grey to build", effect)
    effect = effect.replace(
        "discard paupers to build", "a pauper can be the discard for later builds"
    )
    return re.sub(r"per (brown|blue|pink) card(?! in)", r"per face-up \1 card in your city", effect)


def card_lines(seen: Seen, name: str) -> list[str]:
    row = seen.row("city_cards", name)
    price, effect, kind = row.text("activation_cost"), in_full(row.text("effect")), row.text("kind")
    if kind == "pauper":
        return ["Grey. It cannot be built, and like any card in hand it adds poverty in a run"]
    fee = price and (", discard a card" if "card" in price else f", pay £{price.split()[0]}")
    when = "When played" if kind == "action" else f"In a run{fee}"
    marks = [row.text("colour").capitalize(), *["action card"] * (kind == "action")]
    marks += [f"{row.number('prestige')} prestige at the end"] * bool(row.number("prestige"))
    lines = [
        " · ".join(marks),
        f"{when}: {effect}{'. Then it flips' if row.flag('flips') else ''}" if effect else "",
        f"Ongoing: {in_full(row.text('ongoing'))}" if row.text("ongoing") else "",
    ]
    return [line for line in lines if line]


def card_piece(seen: Seen, name: str | None, place: str) -> Piece:
    if name is None:
        return seen.card(None)
    row = seen.row("city_cards", name)
    corner = "" if row.text("kind") == "pauper" else f"£{row.text('cost')}"
    text = card_lines(seen, name)
    return seen.card(name, "city_cards", text=text, corner=corner, key=f"{place} {name}")


def whereabouts(seen: Seen, borough: str) -> str:
    row = seen.row("boroughs", borough)
    return f"{row.text('side')}, on the river" if row.flag("river") else row.text("side")


def borough_piece(seen: Seen, name: str | None, key: str = "") -> Piece:
    row = seen.row("boroughs", str(name))
    text = [
        f"At once: {row.text('prestige')} prestige, draw {row.text('cards')}, "
        f"\N{MINUS SIGN}{row.text('relief')} poverty",
        *[f"Each run: {row.text('run_effect')}"] * bool(row.text("run_effect")),
        *[f"Ongoing: {in_full(row.text('ongoing'))}"] * bool(row.text("ongoing")),
        whereabouts(seen, str(name)),
    ]
    text = text[bool(key) :]  # What it gave when it was bought no longer matters.
    colour = RIVER if row.flag("river") else LAND
    return seen.card(
        name, "boroughs", text=text, corner=f"£{row.text('cost')}", colour=colour, key=key
    )
