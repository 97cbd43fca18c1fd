"""The rules of Guild Party as the table gives them, under any switches."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any

from evenhand.tabletop import Chapter


def chapters(rules: Mapping[str, Any]) -> Sequence[Chapter]:
    match = "exceed" if rules["strict_totals"] else "reach"
    return [
        ("The aim", [
            "You win together by completing every quest. You lose if "
            f"{rules['quest_limit']} are in play, or when the spawn track reaches its end.",
        ]),
        ("Actions", [
            f"Each seat takes {rules['actions_per_round']} actions in a round, one at a time. "
            "In one action you may onboard, contract, sell or trade as many cards as you like.",
            f"Scout: draw {rules['scout_draw']} cards, or {rules['repeat_scout_draw']} if you "
            "have already scouted in this round.",
            "Onboard: pay the silver in a card's corner, and it joins your guild.",
            f"Contract: exhaust a member for {rules['contract_silver']} silver. It cannot "
            "quest until the next round.",
            f"Sell: discard a card for {rules['sell_silver']} silver. Trade: discard a card, "
            f"and draw {rules['trade_draw']}.",
            "Regroup: you may send one more party in this round, with no Guild Master.",
        ]),
        ("Quests", [
            "Each seat in turn picks quests and names who goes. Later seats may then add a "
            "party of their own. Each party needs a Guild Master or a Regroup.",
            f"Together they must {match} each of the quest's figures, and have any class or "
            "skill that it names. Protection is armour plus healing, set against the quest's "
            "damage.",
            f"A member costs {rules['quest_fee']} silver to send. Guild Masters are free, and "
            "so is loot, which may be sent along with one. A party that falls short stays at "
            "home and costs nothing.",
            "A Guild Master takes the quest's exp, and grows stronger at "
            f"{rules['level_exp']}. At {rules['second_master_exp']} you gain a second. A "
            "quest with loot is kept, and works from the next round.",
        ]),
        ("Abilities", [
            "An ability works once in a round, when the action that it names is finished, and asks "
            "no questions. A card that has just been onboarded makes nothing cheaper in that "
            "action. Both of a seat's Guild Masters may go in one party.",
        ]),
        ("The monster phase", [
            "The next step of the spawn track adds quests. Then each seat discards down to "
            f"{rules['hand_limit']} cards, and exhausted members are ready again.",
        ]),
    ]  # fmt: skip
