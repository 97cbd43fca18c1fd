"""Guild Party's rule switches."""

from collections.abc import Mapping

from evenhand.engine import Switch, Value

# fmt: off
SWITCHES = (
    Switch("difficulty", 5, "From 1, the easiest, to 10.", low=1, high=10, origin="book"),
    Switch("difficulty_model", "tracks",
           "Each difficulty has its own spawn track; or it is the printed track's first step.",
           choices=("tracks", "start_row")),
    Switch("starting_commons", 5, "Commons dealt at set-up: 3, 5 and 7 for 1, 2 and 3 players.",
           high=20, origin="book"),
    Switch("starting_rares", 3, "Rares dealt at set-up: 2, 3 and 5 for 1, 2 and 3 players.",
           high=20, origin="book"),
    Switch("starting_legendaries", 2,
           "Legendaries dealt at set-up: 1, 2 and 3 for 1, 2 and 3 players.",
           high=20, origin="book"),
    Switch("quest_limit", 20, "Quests in play that lose: 15, 20 and 25 for 1, 2 and 3 players.",
           low=2, high=60, origin="book"),
    Switch("starting_hand", 5, "Adventurers dealt to each: 7, 5 and 3 for 1, 2 and 3 players.",
           high=20, by_seat=True),
    Switch("starting_silver", 3, "Silver that each starts with: 16, 3 and 0 for 1, 2, 3 players.",
           high=100, by_seat=True),
    Switch("strict_totals", False, "A party must exceed the numbers on a quest, not match them."),
    Switch("chaos_steps", True, "Steps 11 and 12 turn quests into rarer ones, or else do nothing.",
           origin="book"),
    Switch("chaos_per_common", True, "Step 11 draws a rare for each common, not one for them all."),
    Switch("actions_per_round", 3, "Actions that each player takes in a round.",
           low=1, high=6, origin="book"),
    Switch("scout_draw", 2, "Cards drawn by a player's first Scout of a round.",
           high=10, origin="book"),
    Switch("repeat_scout_draw", 1, "Cards drawn by each further Scout.", high=10, origin="book"),
    Switch("contract_silver", 1, "Silver for each member contracted.", high=10, origin="book"),
    Switch("sell_silver", 1, "Silver for each card sold.", high=10, origin="book"),
    Switch("trade_draw", 1, "Cards drawn for each card traded.", high=3, origin="book"),
    Switch("regroup_parties", 1, "Extra parties for each Regroup.", high=3, origin="book"),
    Switch("quest_fee", 1, "Silver paid for each member sent on a quest.", high=5, origin="book"),
    Switch("hand_limit", 6, "Cards that may be kept at the end of a round.",
           high=30, origin="book"),
    Switch("level_exp", 7, "Experience at which a Guild Master flips to its stronger side.",
           low=1, high=100, origin="book"),
    Switch("second_master_exp", 14, "Experience at which a first Guild Master brings a second.",
           low=1, high=200, origin="book"),
    Switch("masters_offered", 2, "Guild Masters dealt, from which the second is picked.",
           low=1, high=5, origin="book"),
)
# fmt: on

BY_PLAYERS = {
    "starting_commons": (3, 5, 7),
    "starting_rares": (2, 3, 5),
    "starting_legendaries": (1, 2, 3),
    "starting_hand": (7, 5, 3),
    "starting_silver": (16, 3, 0),
    "quest_limit": (15, 20, 25),
}


def implied(rules: Mapping[str, Value], players: int) -> dict[str, Value]:
    return {name: values[players - 1] for name, values in BY_PLAYERS.items()}
