"""The rules of Guilds of London as the table gives them, under any switches."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any

from evenhand.tabletop import Chapter
from evenhand.words import listed

from . import pieces


def chapters(rules: Mapping[str, Any]) -> Sequence[Chapter]:
    every = (
        "every round" if rules["resolve_every"] == 1 else f"every {rules['resolve_every']} rounds"
    )
    growth = listed(str(one) for one in rules["growth_rounds"] if one)
    reach = " in your ward or one beside it" if rules["limited_reach"] else ""
    home = "the ward's owner, and then to " if rules["home_wins_ties"] else ""
    spare = "supply" if rules["winner_pawns_to"] == "supply" else "place in the Guildhall"
    first = "first" if rules["turn_order"] == "leader_first" else "last"
    tokens = [
        f"For {rules['coin_move_cost']} coins you may move a Liveryman from one tile to another"
        f"{reach}, whatever its suit." * bool(rules["coin_moves"]),
        "A Veto token stops the negotiation on one tile for the round." * rules["veto_tokens"],
    ]
    return [
        ("The aim", [
            f"Have the most points after {rules['rounds']} rounds. Most come from winning tiles. "
            "At the end, each pair of your Masters on touching tiles scores "
            f"{rules['adjacent_master_points']}, and your Mayoral cards score as they say.",
        ]),
        ("Your turn", [
            f"The leader plays {first} in each round. Play as many cards as you like, each in "
            "one of three ways.",
            f"To hire: {pieces.HIRE[0].lower()}{pieces.HIRE[1:]}. 'Hire 2' in any text does that "
            "twice.",
            "To move: one of your Liverymen goes from the Guildhall, or from a face-up tile, "
            f"to a tile of the card's suit{reach}.",
            "For its ability: pay the coins in its corner, by discarding other cards or Coin "
            "tokens, and then do what it says.",
            *filter(None, tokens),
            f"Then draw {rules['turn_draw']} cards, or {rules['pass_draw']} if you played none, "
            f"and discard down to {rules['hand_limit']}.",
        ]),
        ("Votes", [
            f"At the end of {every}, each tile that has enough pieces is voted on, from the "
            "lowest number up. '2 of 5' in its corner means that it has 2 and needs 5. All "
            "seats' Liverymen count, and so do Beadles.",
            "First comes the negotiation. Anyone on the tile may spend a Neutral Liveryman to "
            "send a rival's Liveryman back to the Guildhall. The Neutral one casts no vote.",
            f"The most Liverymen wins. A tie goes to {home}the most Masters on touching tiles, "
            "and otherwise the tile stays as it is.",
            "The winner takes the reward marked 1st, and the runner-up that marked 2nd. One of "
            f"the winner's Liverymen stays as Master, and the rest return to their {spare}. "
            "Other seats' go to the Guildhall.",
        ]),
        ("Growth", [
            f"After rounds {growth}, each Plantation is voted on, however few Liverymen it "
            "has. They get there only by abilities and rewards, and cannot leave until they "
            "come first or second. Then the Beadles move.",
        ] if growth else []),
    ]  # fmt: skip
