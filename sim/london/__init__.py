"""London (second edition), for 2 to 4 players.

The rules come from a summary rulebook, filled out from the publisher's rules (Osprey Games, 2017).
Where the two differ, a switch chooses between them. Where both are silent, HOUSE_RULES says what
we do. No rulebook lists the cards or boroughs, so their values are placeholders.
"""

from evenhand.engine import Manifest, Measured

from . import switches, tables, weights
from .bot import LondonBot
from .components import unpack
from .rules import LondonState
from .words import WORDS

HOUSE_RULES = (
    "A borough's prestige is scored once, on purchase.",
    "A loan waits until a payment needs it, as no earlier moment is better. Tokens never run out.",
    "A borough bought unseen must be paid for, with loans if need be.",
    "An effect that takes or loses money stops at what the player has, and forces no loan.",
    "A card flips after its effect, so it counts itself among the face-up cards of its colour.",
    "An action card leaves the game once it is played.",
    "A game still going after the last round allowed is scored as it stands, and called stalled.",
    "Ties left after the tiebreak share the win.",
)

GAME = Manifest(
    name="london",
    title="London (second edition)",
    players=range(2, 5),
    words=WORDS,
    switches=switches.SWITCHES,
    implied=switches.implied,
    tables=(tables.CITY_CARDS, tables.BOROUGHS),
    unpack=unpack,
    state=LondonState,
    bot=LondonBot,
    weights=weights.WEIGHTS,
    styles=weights.STYLES,
    rule_sets=({"preset": "summary"}, {"preset": "published"}),
    learning_games=60_000,
    pace=2000,
    bench_players=4,
    caveat=(
        "The summary rulebook and the publisher's full rules differ just where poverty is "
        "concerned. The switch 'preset' chooses between them."
    ),
    house_rules=HOUSE_RULES,
    measured=(
        Measured("city_cards", actions=["build"], cost="cost"),
        Measured("boroughs", actions=["buy_land"], cost="cost"),
    ),
)
