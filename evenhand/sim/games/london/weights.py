"""The numbers in the judgement of London's bots. Values are in points of prestige."""

from evenhand.sim.core.box import Style, Weight

WEIGHTS = (
    Weight("money", 0.5, "A pound, while there is time to spend it.", 0.1, 1.2),
    Weight("poverty", -1.3, "A poverty, while the end is far off.", -4, 0),
    Weight("loan", 0.0, "A loan, beyond what it costs to repay and in poverty.", -6, 8),
    Weight("borough", 0.5, "A borough, beyond what is printed on it.", -4, 8),
    Weight("stack", -0.3, "A new stack, beyond the poverty that it brings.", -4, 6),
    Weight("card", 0.3, "Any card but a pauper, as a discard to build with.", -2, 3),
    Weight("pair", 0.6, "A card that completes a pair of one colour.", 0, 3),
    Weight("hand", 0.35, "The share of a card's worth that counts while it is in hand.", 0, 1),
    Weight("built", 0.7, "The share of a card's yield that counts once it is built.", 0.2, 1),
    Weight("burden", 0.4, "The chance that a card in hand is still there at the next run.", 0, 1.5),
    Weight("pauper", 1.3, "The runs through which a pauper stays in hand.", 0, 4),
    Weight("ability", 1.0, "How far ongoing abilities are trusted to pay.", 0, 3),
    Weight("run", 0.0, "Running the city, beyond what it yields.", -5, 5),
    Weight("deck", 0.2, "Drawing from the deck, not the board.", -1, 2),
    Weight("cycle", 3.6, "The turns from one run to the next.", 2, 8),
    Weight("patience", 0.8, "The share of the next run's poverty that is allowed for.", 0, 2),
    Weight("foresight", 1.0, "How well the end is seen coming, from 0 to 1.", 0, 1),
)

STYLES = {
    "novice": Style(
        "Underrates poverty, misses the end coming, and misjudges each choice.",
        {"poverty": -0.7, "foresight": 0.0, "ability": 0.3, "pair": 0.0},
        noise=1.0,
    ),
    "builder": Style("Builds a wide city.", {"stack": 3.0}),
    "landlord": Style("Buys boroughs whenever it can.", {"borough": 4.0}),
    "borrower": Style("Borrows early, to grow fast.", {"loan": 4.5}),
    "reformer": Style("Keeps its poverty low.", {"poverty": -2.8}),
}
