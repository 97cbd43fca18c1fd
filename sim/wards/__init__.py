"""Guilds of London with its expansion Wards of London, for 2 to 5 players.

The rulebook covers the expansion only. The base game is a reconstruction from published
descriptions, and HOUSE_RULES says what we do where they are silent. No source lists the tiles or
cards, so their values are placeholders, but for the expansion's rewards and Mayoral cards.
"""

from evenhand.engine import Manifest, Measured

from . import switches, tables, weights
from .bot import WardsBot
from .components import unpack
from .rules import WardsState
from .words import WORDS

HOUSE_RULES = (
    "A game lasts 16, 15, 12 or 12 rounds for 2, 3, 4 or 5 players. Tiles resolve in the last one.",
    "The leader plays first, and tied players keep their order. The first round goes by seat.",
    "A pawn moves from the Guildhall or from any face-up tile, and never off a Plantation.",
    "A turn's cards are discarded as it ends. An empty deck is made again from its discards.",
    "Buying a move with coins, or placing a Veto, is not playing a card, so 4 may still be drawn.",
    "The tiles to resolve are fixed before the first vote, and go in ascending number.",
    "In negotiation a player on the tile may spend a neutral pawn to send a rival's pawn back.",
    "Second place needs a pawn, and breaks ties as first does. If still tied, nobody has it.",
    "A tile flips and is cleared before its rewards are taken, the winner's first.",
    "The winner's spare pawns go to their supply, and the losers' to the Guildhall.",
    "A Plantation has no threshold and never flips. Its first and second take their pawns back.",
    "A board with no face-up tile ends the game at once, without that round's Growth.",
    "Each pair of a player's adjacent Masters scores once. Tiles touch only within one ward.",
    "A Ward tile is voted on like any other. A Master with no slot has its tile's first suit.",
    "The Guildhall lies in the middle row of the grid, which gains a row in each Growth.",
    "Pawns in a neighbour's ward stay and vote after the neutral wards come, and may move out.",
    "Reach binds only pawns: a Beadle, a Veto or a lower threshold may go to any ward.",
    "A threshold never falls below 1, and Beadles alone resolve nothing.",
    "Standard Play has the tokens and the lower threshold, but no other rule of Wards play.",
    "Mayoral cards not kept are discarded face up. A non-scoring one is one that scores 0.",
    "Equal scores go to the player with more Masters, and after that share the win.",
)

GAME = Manifest(
    name="wards",
    title="Guilds of London with Wards of London",
    players=range(2, 6),
    words=WORDS,
    switches=switches.SWITCHES,
    implied=switches.implied,
    tables=tables.TABLES,
    unpack=unpack,
    state=WardsState,
    bot=WardsBot,
    weights=weights.WEIGHTS,
    styles=weights.STYLES,
    rule_sets=({"layout": "wards"}, {"layout": "standard"}, {"layout": "base"}),
    learning_games=350_000,
    pace=450,
    bench_players=5,
    caveat=(
        "The rulebook covers only the expansion. The base game under it is a reconstruction, "
        "from published descriptions and our own rulings."
    ),
    house_rules=HOUSE_RULES,
    measured=(
        Measured("tiles", actions=["move", "coin_move", "reward"], cost="threshold"),
        Measured("action_cards", actions=["ability"], cost="cost"),
        Measured("mayoral_cards", actions=["keep"]),
    ),
    fixed_columns={"tiles": ["number"]},
)
