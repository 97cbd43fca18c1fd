"""Guild Party, a co-operative game for 1 to 3 players.

The rulebook gives the round in full, but no cards, no starting position and only one of its ten
difficulties. Where it is silent, HOUSE_RULES says what we do. The cards and the other nine spawn
tracks are placeholders.
"""

from evenhand.engine import Manifest, Measured

from . import switches, tables, weights
from .bot import GuildPartyBot
from .checks import unpack
from .rules import GuildPartyState
from .words import WORDS

HOUSE_RULES = (
    "The printed spawn track is difficulty 5, and its step n happens in round n.",
    "Quests are dealt once, at set-up. A player starts with one random Guild Master.",
    "The game is won when a quest phase leaves no quest in play, which round 13 can still do.",
    "A step counts the board as it was before the step, and rounds down.",
    "An empty deck with no discards gives nothing, and a quest that cannot be replaced stays.",
    "Players take their actions in seat order, one at a time, with open hands.",
    "An ability that follows an action works once the action is over, and needs at least one card "
    "to have been onboarded, contracted, sold or traded.",
    "Each Guild Master leads one party, and a member joins one party a round.",
    "Exhausted members cannot quest, and a Guild Master cannot be contracted.",
    "Players pay for their own members, before any quest's rewards come in.",
    "A party that would fail is not sent, and costs nothing.",
    "Loot that helps on a quest goes along with one of its owner's Guild Masters.",
    "Experience is kept on levelling, and only a player's first Guild Master brings a second.",
)

GAME = Manifest(
    name="guild_party",
    title="Guild Party",
    players=range(1, 4),
    cooperative=True,
    words=WORDS,
    switches=switches.SWITCHES,
    implied=switches.implied,
    tables=(tables.ADVENTURERS, tables.GUILD_MASTERS, tables.QUESTS, tables.SPAWN_TRACKS),
    unpack=unpack,
    state=GuildPartyState,
    bot=GuildPartyBot,
    weights=weights.WEIGHTS,
    styles=weights.STYLES,
    rule_sets=(
        {"difficulty": 3},
        {"difficulty": 5},
        {"difficulty": 6},
        {"difficulty": 7},
        {"difficulty": 9},
        {"difficulty_model": "start_row", "difficulty": 3},
    ),
    learning_games=200_000,
    pace=500,
    bench_players=2,
    caveat=(
        "The rulebook lists no cards, prints one spawn track, and does not say how its ten "
        "difficulties differ. The switch 'difficulty_model' chooses between two readings. The "
        "tracks, and each player count's starting hand and silver, were calibrated so that the "
        "levels run from easy to hard. So the loss rates do not test the book's claims."
    ),
    house_rules=HOUSE_RULES,
    measured=(
        Measured("guild_masters", dealt="guild_master"),
        # Every quest must be completed to win, so what matters is which ones are dealt.
        Measured("quests", dealt="appeared", cost="damage"),
        Measured("adventurers", actions=["onboard"], cost="cost"),
    ),
    # The tracks are what difficulty means, so shaking them would change the question.
    fixed_columns={"spawn_tracks": ["effect"]},
)
