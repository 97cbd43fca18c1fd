"""The numbers in the judgement of the bots of Guilds of London. Values are in points."""

from evenhand.engine import Style, Weight

WEIGHTS = (
    Weight("card", 1.25, "An action card, while there is time to play it.", 0.2, 2.5),
    Weight("pawn", 1.1, "A pawn that has been hired, and is free to move.", 0.1, 2.5),
    Weight("stock", 12.0, "The pawns in the Guildhall at which one more is worth half.", 1, 24),
    Weight("move", 1.0, "A move that a reward or an ability will give.", 0.3, 3),
    Weight("coin", 0.9, "A Coin token.", 0, 2.5),
    Weight("veto", 0.6, "A Veto token.", 0, 2),
    Weight("neutral", 2.4, "A neutral pawn in hand.", 0, 5),
    Weight("mayoral_card", 4.8, "A Mayoral card not yet seen.", 0, 12),
    Weight("mayoral", 1.0, "How far the Mayoral cards held steer play.", 0, 3),
    Weight("master", 0.7, "A Master, beyond the rewards and scoring that it brings.", -2, 4),
    Weight("adjacency", 1.6, "How far the points for adjacent Masters steer play.", 0, 4),
    Weight("room", 0.28, "The chance of later winning a face-up tile beside a Master.", 0, 1),
    Weight("plantation", 1.3, "How far a Plantation's rewards are trusted.", 0, 3),
    Weight("spite", 0.85, "A point kept from the rivals, shared among them.", 0, 3),
    Weight("threat", 0.5, "How readily a rival with a pawn on a tile fights for it.", 0, 1),
    Weight("stranger", 0.7, "How readily one with no pawn there does.", 0, 1),
    Weight("bargain", 0.65, "The pawns that a neutral pawn in hand counts as, in a vote.", 0, 1),
    Weight("later", 0.93, "The share of a vote's worth that counts if it is put off.", 0.2, 1),
    Weight("progress", 0.6, "The share of it left for each pawn that the tile lacks.", 0.1, 0.95),
    Weight("rest", 2.0, "How heavily giving up the larger draw counts against a first card.", 0, 4),
    Weight("ability", 0.1, "The share of an ability's profit that counts while in hand.", 0, 1),
    Weight("suit", 0.65, "The share of a suit's best move that counts while in hand.", 0, 1),
    Weight("depth", 4.5, "The most pawns that it plans for one tile, rounded down.", 1, 4.9),
    # Tuning leaves these two at 0, so that `standard` knows nothing peculiar to one layout.
    Weight("home", 0.0, "A Master in its own ward, beyond what the rules give.", 0, 0),
    Weight("raid", 0.0, "A Master in any other ward, beyond what the rules give.", 0, 0),
)

STYLES = {
    "novice": Style(
        "Plans two pawns ahead, overlooks rivals and adjacency, and misjudges each choice.",
        {"depth": 2.5, "threat": 0.2, "stranger": 0.1, "bargain": 0.0, "adjacency": 0.3,
         "room": 0.0, "mayoral": 0.3, "rest": 0.7},
        noise=0.25,
    ),
    "homebody": Style(
        "Builds a block of Masters in its own ward.", {"home": 3.0, "adjacency": 2.5, "room": 0.4}
    ),
    "raider": Style("Takes tiles from its neighbours.", {"raid": 3.0, "spite": 2.5}),
    "planter": Style("Sends its pawns to the Plantations.", {"plantation": 2.8}),
    "courtier": Style(
        "Collects Mayoral cards, and plays to them.", {"mayoral": 3.0, "mayoral_card": 12.0}
    ),
}  # fmt: skip
