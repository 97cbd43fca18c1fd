"""The numbers in the judgement of Guild Party's bots. Values are in points."""

from evenhand.engine import Style, Weight

WEIGHTS = (
    Weight("quest", 2.5, "Completing any quest.", 0, 15),
    Weight("size", 0.65, "Each point of STR, INT, AGI and damage on a quest.", 0, 2),
    Weight("common", 0.0, "Completing a common, beyond that.", -4, 12),
    Weight("foresight", 1.0, "The share of what a quest would spawn that counts against it.", 0, 2),
    Weight("reach", 0.4, "How much a spawn counts for each round that it is further off.", 0, 1),
    Weight(
        "danger", 10.0, "Each quest fewer, when the track is about to overrun the board.", 0, 20
    ),
    Weight("exp", 0.45, "A point of experience, for each round left.", 0, 1.5),
    Weight("loot", 3.0, "How far loot is trusted to pay.", 0, 8),
    Weight("silver", 1.4, "A silver, while there is time to spend it.", 0.3, 2.5),
    Weight("horizon", 3.0, "The most rounds over which a gain is counted.", 1, 10),
    Weight("member", 0.75, "Any member, for each round left.", -0.5, 2),
    Weight("stat", 0.5, "A point of a member's stats, for each round left.", 0, 1),
    Weight("balance", 0.75, "How far stats that the guild lacks are preferred, from 0 to 1.", 0, 1),
    Weight("ability", 1.3, "How far members' abilities are trusted to pay.", 0, 3),
    Weight("skill", 1.2, "A skill or class that a quest requires and the table lacks.", 0, 15),
    Weight("guild", 10.0, "The members at which one more is worth half as much.", 3, 20),
    Weight("card", 0.45, "Any card in hand.", 0, 1.5),
    Weight("hand", 0.03, "The share of a card's worth that counts while it is in hand.", 0, 1),
    Weight("prospect", 0.1, "What a card drawn may turn out to be, for each round left.", 0, 1.5),
    Weight("party", 3.5, "The action that a Regroup uses up, when quests are shared out.", 0, 6),
    Weight("labour", 1.7, "What sending a member costs, when quests are shared out.", 0, 4),
    Weight(
        "effort", 1500.0, "Steps in each stage of the search for parties; 0 is greedy.", 1500, 1500
    ),
)

STYLES = {
    "novice": Style(
        "Ignores the spawn track, forms parties greedily, and misjudges each choice.",
        {"foresight": 0.0, "danger": 0.0, "horizon": 2.5, "balance": 0.5, "effort": 0.0},
        noise=0.7,
    ),
    "rusher": Style("Quests at once, and hires little.", {"quest": 14.0, "horizon": 1.5}),
    "investor": Style("Builds its guild first.", {"quest": 0.0, "member": 1.5, "horizon": 7.0}),
    "culler": Style("Clears the commons first.", {"common": 10.0}),
    "trophy_hunter": Style("Goes after experience and loot.", {"exp": 1.4, "loot": 8.0}),
}
