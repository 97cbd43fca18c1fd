"""The numbers in the judgement of the bots in Oranges and Lemons. Values are in points."""

from evenhand.engine import Style, Weight

WEIGHTS = (
    Weight("early_gold", 1.1, "A gold that can be put to use, with ten turns to go.", 0.3, 2),
    Weight("late_gold", 0.3, "A gold that can be put to use, with one turn to go.", 0.2, 0.9),
    Weight("capital", 0.15, "A gold among the few that trade needs, beyond that.", 0, 0.6),
    Weight("income", 0.7, "How far gold and goods in later turns are trusted to pay.", 0.2, 1.5),
    Weight("stock", 0.62, "The share of its best price that a stored good is worth.", 0.2, 1),
    Weight("cube", 0.48, "The share of its worth in a cargo that a stored good has.", 0.1, 0.9),
    Weight("chain", 0.85, "How far a worker yet to be placed is counted on, from 0 to 1.", 0, 1),
    Weight("alternative", 0.3, "The share of the best gain on offer that a chain costs.", 0, 1),
    Weight("race", 0.3, "The threat to a spot at St Paul's from each rival worker.", 0, 1),
    Weight("action", 1.2, "What a worker can expect to gain on some other spot.", 0, 4),
    Weight("idle", 1.0, "The regret for a worker that has to decline.", 0.2, 4),
    Weight("worker", 5.0, "Another worker, for each turn, on an empty board.", 0, 9),
    Weight("order", 1.6, "A worker's being first on the track, not last.", 0, 4),
    Weight("storage", 0.5, "Room to store or carry a third good, for each turn.", 0, 1.5),
    Weight("power", 2.6, "How far a bell's power is trusted to pay.", 0, 5),
    Weight("displacement", 0.27, "The threat to a bell from each higher one of a rival.", 0, 0.5),
    Weight("shares", 0.8, "The chance of selling a share while its gold is still useful.", 0, 1.2),
    Weight("holding", 1.5, "An early share that is held to the end, beyond its price.", 0, 5),
    Weight("votes", 1.1, "How far votes are trusted to pay.", 0, 3),
    Weight("sale", -0.1, "A good sold at St Katherine's, beyond its price.", -1, 2),
    Weight("loan", 2.5, "An early loan, beyond its points and interest.", -3, 10),
    Weight("bell", 2.0, "An early bell, beyond its points and power.", -3, 10),
    Weight("upgrade", 0.0, "An upgrade of transport, beyond its uses.", 0, 8),
    Weight("ship", 0.0, "A ship at Old Bailey, beyond its reward.", 0, 5),
    Weight("cargo", 2.5, "A cargo, beyond its reward.", -3, 8),
    Weight("foresight", 1.0, "The share of the turns to come that is reckoned with.", 0.1, 1),
    Weight("whim", 0.1, "The least noise in placing workers and bells, for variety.", 0.1, 2),
)

STYLES = {
    "novice": Style(
        "Places each worker with no thought for the next, looks few turns ahead, and misjudges.",
        {"chain": 0.0, "foresight": 0.5},
        noise=0.8,
    ),
    "trader": Style("Buys goods to sell at St Katherine's.", {"sale": 1.0}),
    "banker": Style("Lends early, and holds shares.", {"loan": 7.0, "shares": 1.0}),
    "bell_ringer": Style("Places its bells early.", {"bell": 7.0, "power": 3.2}),
    "shipper": Style(
        "Goes for ships, cargoes and transport.", {"ship": 2.0, "cargo": 5.0, "upgrade": 4.0}
    ),
    "politician": Style("Collects votes.", {"votes": 2.5}),
}
