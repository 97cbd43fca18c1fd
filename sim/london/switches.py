"""London's rule switches. The defaults are those of the summary rulebook."""

from collections.abc import Mapping

from evenhand.engine import Switch, Value

# fmt: off
SWITCHES = (
    Switch("preset", "summary", "Which rulebook sets the defaults of the next ten switches.",
           choices=("summary", "published"), origin="book"),
    Switch("poverty_per_stack", 0, "Poverty for each stack when the city is run.",
           high=10, origin="book"),
    Switch("score_hidden_cards", False, "Covered and face-down cards score at the end.",
           origin="book"),
    Switch("final_hand_poverty", 0, "Poverty for each card in hand at the end.",
           high=10, origin="book"),
    Switch("pounds_per_prestige", 0, "Money left at the end that scores 1 prestige; 0 is off.",
           high=100, origin="book"),
    Switch("relative_poverty", False, "Before the penalty, all shed the least poverty held.",
           origin="book"),
    Switch("blind_boroughs", True, "The top card of the borough deck may be bought unseen.",
           origin="book"),
    Switch("ending", "finish_round", "What follows once the city deck is empty.",
           choices=("finish_round", "one_more_turn"), origin="book"),
    Switch("tiebreak", "money", "Most money; or least poverty, most boroughs, best single card.",
           choices=("money", "poverty"), origin="book"),
    Switch("poverty_penalties", [1, 1, 2, 5, 7, 9, 11, 13, 15, 15],
           "Prestige lost at the end for 1, 2, 3 poverty and so on.", high=200, origin="book"),
    Switch("poverty_penalty_step", 2, "Prestige lost for each poverty beyond that list.",
           high=20, origin="book"),
    Switch("starting_money", 5, "Money that each player starts with.",
           high=100, origin="book", by_seat=True),
    Switch("starting_hand", 6, "Cards dealt to each player.", high=20, origin="book", by_seat=True),
    Switch("hand_limit", 9, "Cards that may be kept at the end of a turn.",
           low=1, high=30, origin="book"),
    Switch("turn_draw", 1, "Cards drawn at the start of a turn.", low=1, high=5, origin="book"),
    Switch("action_draw", 3, "Cards drawn by the action Draw 3.", low=1, high=10, origin="book"),
    Switch("board_row", 5, "Spaces in each row of the board: 3, 4 and 5 for 2, 3 and 4 players.",
           low=1, high=10, origin="book"),
    Switch("loan_amount", 10, "Money that a loan brings.", low=1, high=100, origin="book"),
    Switch("loan_repayment", 15, "Money that repays a loan.", low=1, high=200, origin="book"),
    Switch("unpaid_loan_penalty", 7, "Prestige lost for each loan unpaid at the end.",
           high=100, origin="book"),
    Switch("poverty_per_loan", 1, "Poverty for each loan when the city is run.",
           high=10, origin="book"),
    Switch("poverty_per_hand_card", 1, "Poverty for each card in hand when the city is run.",
           high=10, origin="book"),
    Switch("max_rounds", 100, "The round after which a game is called stalled.", low=1, high=500),
)
# fmt: on

PUBLISHED: dict[str, Value] = {
    "poverty_per_stack": 1,
    "score_hidden_cards": True,
    "final_hand_poverty": 1,
    "pounds_per_prestige": 3,
    "relative_poverty": True,
    "blind_boroughs": False,
    "ending": "one_more_turn",
    "tiebreak": "poverty",
    "poverty_penalties": [1, 1, 2, 3, 5, 7, 9, 11, 13, 15],
    "poverty_penalty_step": 3,
}


def implied(rules: Mapping[str, Value], players: int) -> dict[str, Value]:
    return {"board_row": players + 1, **(PUBLISHED if rules["preset"] == "published" else {})}
