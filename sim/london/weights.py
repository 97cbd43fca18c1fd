"""The numbers in the judgement of London's bots. Values are in points of prestige."""

from evenhand.engine import Style, Weight

WEIGHTS = (
    Weight("money", 0.8, "The first pound, while there is time to spend it.", 0.1, 1.2),
    Weight("rich", 149, "The purse at which a further pound is of no use.", 20, 200),
    Weight("spend", 9, "The same near the end, for each turn left.", 6, 40),
    Weight("income", 0.4, "A pound that a card will bring at a later run.", 0.3, 1.5),
    Weight("poverty", -0.8, "A poverty, while the end is far off.", -3, 0),
    Weight("shed", 0.5, "The poverty that it expects to be rid of, for each turn left.", 0, 3),
    Weight("grace", 0.5, "The share of a poverty's cost let off, if it expects that.", 0, 1),
    Weight("loan", -1.0, "An early loan, beyond what it costs to repay and in poverty.", -6, 10),
    Weight("reserve", 4.0, "Keeping money to spend, when it could repay a loan.", -3, 10),
    Weight("borough", 4.4, "An early borough, beyond what is printed on it.", -4, 12),
    Weight("land", 2.2, "Any borough, beyond that, until the end is near.", -2, 6),
    Weight("estate", 1.0, "How far it buys for the cards that count its boroughs.", 0, 2.5),
    Weight("building", 2.4, "A building, beyond what is printed on it.", -2, 4),
    Weight("momentum", 1.3, "Playing one more card, once it is developing.", 0, 5),
    Weight("stack", 0.4, "A new stack, beyond the poverty that it brings.", -4, 6),
    Weight("idle", 0.05, "The chance that a new stack lies idle, for each stack there is.", 0, 0.4),
    Weight("refill", 2.7, "The spent stacks that it expects to cover in a turn.", 0, 3),
    Weight("card", 0.8, "Any card but a pauper, as a discard to build with.", -1, 4),
    Weight("pair", 2.7, "A card that completes a pair of one colour.", 0, 3),
    Weight("hand", 0.5, "The share of a card's worth that counts while it is in hand.", 0, 0.6),
    Weight("plenty", 22, "The size of hand at which more cards are no use.", 3, 25),
    Weight("built", 0.8, "The share of a card's yield that counts once it is built.", 0.2, 1),
    Weight("repeat", 0.5, "How far it counts on later runs of a card that stays face up.", 0, 2),
    Weight("hold", 0.4, "How willing it is to save a card for the next run.", 0, 1),
    Weight("burden", 0.7, "The chance that a card in hand is still there at the next run.", 0, 1.5),
    Weight("pauper", 0.9, "The runs through which a pauper stays in hand.", 0, 4),
    Weight("ability", 0.8, "How far ongoing abilities are trusted to pay.", 0.5, 3),
    Weight("run", -0.0, "Running the city, beyond what it yields.", -5, 5),
    Weight("need", 0.4, "A pound that a run brings, when the purse is nearly empty.", 0, 1.5),
    Weight("draw", 1.5, "Each card that an action draws, beyond its worth in hand.", -1, 2),
    Weight("deck", 0.5, "Drawing from the deck, not the board.", -1, 3),
    Weight("cycle", 5.4, "The turns from one run to the next.", 2, 8),
    Weight("patience", 0.9, "How far it accepts the poverty for paupers and loans.", 0, 1.5),
    Weight("haste", 0.8, "How fast it expects the deck to go, against the pace so far.", 0.5, 2),
    Weight("caution", 2.3, "The turns that it must expect, to be sure of one.", 1, 4),
    Weight("foresight", 0.8, "How well the end is seen coming, from 0 to 1.", 0, 1),
)

STYLES = {
    "novice": Style(
        "Underrates poverty, misses the end coming, and misjudges each choice.",
        {"poverty": -0.7, "foresight": 0.0, "ability": 0.3, "pair": 0.0},
        noise=0.6,
    ),
    "builder": Style(
        "Builds a wide city.", {"stack": 3.5, "idle": 0.0, "borough": 0.0, "deck": 0.4}
    ),
    "landlord": Style("Buys boroughs whenever it can.", {"borough": 11.0}),
    "borrower": Style("Borrows early, to grow fast.", {"loan": 9.0}),
    "reformer": Style("Keeps its poverty low.", {"poverty": -3.0, "grace": 0.0}),
}
