"""The rules of London as the table gives them, under any switches."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any

from evenhand.tabletop import Chapter
from evenhand.words import counted, listed


def chapters(rules: Mapping[str, Any]) -> Sequence[Chapter]:
    scale = listed(map(str, rules["poverty_penalties"]))
    hidden = "every card in your city" if rules["score_hidden_cards"] else "your face-up top cards"
    last = (
        "the round is finished"
        if rules["ending"] == "finish_round"
        else "each other seat has a turn"
    )
    more = [
        f"Each £{rules['pounds_per_prestige']} left scores 1." * bool(rules["pounds_per_prestige"]),
        f"Each card in hand adds {rules['final_hand_poverty']} poverty."
        * bool(rules["final_hand_poverty"]),
        "Everyone sheds as much poverty as the seat with least has." * rules["relative_poverty"],
    ]
    return [
        ("Your turn", [
            f"Draw {counted(rules['turn_draw'], 'card')} from the deck or the development "
            f"board, take one action, and discard down to {rules['hand_limit']}.",
            "Develop: play cards. For a building, pay its price and discard another card of "
            "its colour. It starts a stack or covers an older card. An action card needs no "
            "discard.",
            "Buy land: pay for a borough and take what it gives at once. Only your newest "
            "borough's abilities work.",
            "Run the city: activate each face-up top card once if you wish, and use your top "
            f"borough. You then gain {rules['poverty_per_hand_card']} poverty for each card in "
            f"hand, {rules['poverty_per_loan']} for each loan and {rules['poverty_per_stack']} "
            "for each stack. A card that flips does no more.",
            f"Draw: take {rules['action_draw']} more cards.",
        ]),
        ("Loans", [
            f"A loan of £{rules['loan_amount']} is taken for you whenever you cannot pay. You "
            f"may repay it for £{rules['loan_repayment']} before your turn's draw.",
        ]),
        ("The end", [
            f"Once the city deck is empty, {last}. Add the prestige on {hidden}. Loans are "
            f"repaid if they can be, and each other costs {rules['unpaid_loan_penalty']}.",
            *filter(None, more),
            f"Poverty of 1, 2, 3 and so on costs {scale} prestige, and then "
            f"{rules['poverty_penalty_step']} more for each. The most prestige wins.",
        ]),
    ]  # fmt: skip
