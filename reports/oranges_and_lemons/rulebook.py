"""The rules of Oranges and Lemons as the table gives them, under any switches."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any

from evenhand.tabletop import Chapter
from evenhand.words import listed

from . import pieces


def chapters(rules: Mapping[str, Any]) -> Sequence[Chapter]:
    sellers = (
        "the owner of its bell" if rules["transaction_marker"] == "bell_owner" else "any seller"
    )
    levels = (
        f"{location}, level {pieces.LEVELS[level]}, for {price} gold: "
        f"{pieces.level_gives(rules, location, level)}."
        for location in ("St Martin's", "Whitechapel", "Aldgate")
        for level, price in enumerate(pieces.prices_at(rules, location), 1)
    )
    return [
        ("A turn", [
            f"The game has {rules['rounds']} turns. Workers are placed one at a time, in the "
            "order of the track, and one to a spot. Only a cost marked 'now' is paid "
            "then.",
            "They then act from location 1 to 16, and in each from the top spot down. A worker "
            "that cannot pay, carry or store what its spot offers does nothing. Workers return "
            "to the track in the order in which they act.",
            "At the end of the turn come interest, ships' income and bells' powers.",
        ]),
        ("Carrying and storing", [
            f"A worker buys or sells at most {pieces.carries(rules, 0)} good until you upgrade at "
            f"Aldgate. Each upgrade also stores {rules['warehouse_size']} more. You cannot "
            "take goods that you have no room for, except from a ship. Any that do not fit "
            "at the end of the turn are sold at Shoreditch, or thrown away.",
        ]),
        ("Loans, bells and transport", ["Each is bought in order, from level I.", *levels]),
        ("Scoring", [
            "The most points wins. During play they come from cargoes, St John's and owning "
            "a ship.",
            "At the end your shares are sold, and your loans and bells score.",
            f"The most votes score {listed(map(str, rules['election_points']))} points, by "
            "place. A seat with no votes scores none, and tied seats share their places' points.",
            f"At St Katherine's, {sellers} gains a transaction for each type of good sold in a "
            f"turn. Each scores {rules['transaction_points']}.",
            *[f"Each {rules['gold_per_point']} gold scores 1."] * bool(rules["gold_per_point"]),
        ]),
    ]  # fmt: skip
