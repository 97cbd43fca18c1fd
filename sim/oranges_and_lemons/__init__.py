"""Oranges and Lemons, by Richard Denning (Medusa Games), for 2 to 5 players.

The rules come from one chapter of the rulebook: placement, the sixteen locations and their bells,
and the end of a turn. Set-up, most prices, the tiles and the scoring are ours. Where the chapter is
silent or can be read two ways, HOUSE_RULES says what we do. The book's turn is a round in the log.
"""

from evenhand.engine import Manifest, Measured

from . import switches, tables, weights
from .bot import OrangesAndLemonsBot
from .components import unpack
from .rules import OrangesAndLemonsState
from .words import WORDS

HOUSE_RULES = (
    "Each offer in the book is one spot, so each level of loan, bell and transport has its own.",
    "Only a placement cost is paid on placing. A worker that cannot pay for its action declines.",
    "A worker that is not placed returns to the track after all the others.",
    "Transport limits the goods that one worker buys or sells, where the book says any number.",
    "A worker takes only goods that fit in storage, and a bundle must fit whole.",
    "Goods that wait aboard a ship may be sold or paid in that turn.",
    "Loans and bells are taken in order, one of each level, and score at the end.",
    "A bell's power starts at once, and a discount never takes a price below 0.",
    "The St Peter's bell lowers prices at St Peter's only.",
    "Only the owner of the St Katherine's bell moves a transaction marker, once a turn for a type.",
    "Any bell that goes to Whitechapel pays its owner, whether or not it could go elsewhere.",
    "A player gains the Aldgate bell's warehouse once in a game.",
    "The St Paul's bell redirects a worker as its turn to act comes, to a spot unused that turn.",
    "A worker at Shoreditch may both buy and sell, but not the same type of good.",
    "Overflow is sold in the order of the new track, and is discarded only if its ladder is full.",
    "A recruit joins the track behind the worker that recruited it, and counts as in play at once.",
    "The oldest cargoes are the ones removed from the display.",
    "Shares are sold at the final price, with no bell's help, before gold is scored.",
    "Ties go to the most gold, and then share the win.",
)

GAME = Manifest(
    name="oranges_and_lemons",
    title="Oranges and Lemons",
    players=range(2, 6),
    words=WORDS,
    switches=switches.SWITCHES,
    tables=(tables.SPOTS, tables.MARKET, tables.SHIPS, tables.CARGOES, tables.VOTE_TILES),
    unpack=unpack,
    state=OrangesAndLemonsState,
    bot=OrangesAndLemonsBot,
    weights=weights.WEIGHTS,
    styles=weights.STYLES,
    rule_sets=({}, {"transaction_marker": "every_seller"}),
    learning_games=100_000,
    pace=350,
    bench_players=4,
    caveat=(
        "The rulebook chapter covers placement, the locations, the bells and the end of a turn. "
        "Set-up, scoring and the prices that it leaves out are ours, not the designer's."
    ),
    house_rules=HOUSE_RULES,
    measured=(
        Measured("bells", actions=["bell"]),
        Measured("ships", actions=["invest"]),
        Measured("cargoes", actions=["cargo"], cost="points", is_reward=True),
    ),
    fixed_columns={"spots": ["least_players"]},
)
