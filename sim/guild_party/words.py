"""The words of Guild Party's log, and of its cards."""

from typing import Final

from mypy_extensions import i64

from evenhand.engine import SeenBy, Terms, Vocabulary, Words

WORDS: Final = Words("Quests completed. A shared quest counts for one of its players.")

SILVER: Final = WORDS.ledger("silver", "Silver.")
EXP: Final = WORDS.ledger("exp", "The experience of a player's Guild Masters, added together.")
MEMBERS: Final = WORDS.ledger("members", "Adventurers in the guild, without its Guild Masters.")
QUESTS: Final = WORDS.ledger("quests", "Quests in play. It has no seat.")

SCOUT: Final = WORDS.action("scout", "Draw adventurers.")
ONBOARD: Final = WORDS.action("onboard", "Put a card into play, or pick a second Guild Master.")
CONTRACT: Final = WORDS.action("contract", "Exhaust a member for silver.")
SELL: Final = WORDS.action("sell", "Discard a card for silver.")
TRADE: Final = WORDS.action("trade", "Discard a card, to draw another.")
REGROUP: Final = WORDS.action("regroup", "Gain a party that needs no Guild Master.")
QUEST: Final = WORDS.action("quest", "Pick a quest, add to its party, or hand out its rewards.")
DISCARD: Final = WORDS.action("discard", "Discard a card over the hand limit.")
DONE: Final = WORDS.action("done", "Finish an action or a party, or pass.")
CHOOSE: Final = WORDS.choice("choose")

GOT_MASTER: Final = WORDS.note("guild_master", "A player's first (1) or second (2) Guild Master.")
OFFERED: Final = WORDS.note("offered", "A Guild Master was dealt as a choice for the second.")
LEVELLED: Final = WORDS.note("levelled", "A Guild Master was flipped to its stronger side.")
DREW: Final = WORDS.note("drew", "An adventurer was drawn.")
TURN: Final = WORDS.note("turn", "One whole action, named by the cause, on this many cards.")
USED: Final = WORDS.note("ability", "A card's ability was used.")
PARTY: Final = WORDS.note("party", "A player sent this many, Guild Masters included, on a quest.")
COMPLETED: Final = WORDS.note("completed", "A quest was completed by this many players.")
LOOTED: Final = WORDS.note("loot", "A player kept a quest as loot.")
STEP: Final = WORDS.note("step", "The spawn step of this number began. The item is its text.")
APPEARED: Final = WORDS.note("appeared", "A quest came into play at this step, or 0 for set-up.")
REPLACED: Final = WORDS.note("replaced", "A quest was discarded by this step, or 0 for an ability.")
ENDED: Final = WORDS.note("ending", "The game ended at this step, or just before it if won.")

BY_SETUP: Final = WORDS.cause("setup")
BY_ABILITY: Final = WORDS.cause("ability")
BY_EXPERIENCE: Final = WORDS.cause("experience")
BY_MASTER: Final = WORDS.cause("guild_master")
BY_SPAWN: Final = WORDS.cause("spawn")
BY_CHAOS: Final = WORDS.cause("chaos")

RARITIES: Final = ("common", "rare", "legendary")
COMMON: Final = 0
BY_RARITY: Final[list[int]] = [WORDS.cause(rarity) for rarity in RARITIES]

CLEARED: Final = WORDS.ending("cleared", "No quest was left in play: the players won.")
OVERRUN: Final = WORDS.ending("overrun", "The quests in play reached the limit.")
TIMEOUT: Final = WORDS.ending("timeout", "The spawn track reached its last step.")
BY_TRIGGER: Final = WORDS.cause("trigger")
BY_ENDING: Final[dict[str, int]] = {ending: WORDS.cause(ending) for ending in WORDS.endings}

CLASSES: Final = ("warrior", "mage", "hunter", "rogue", "tank", "healer")
TANK: Final = 4
HEALER: Final = 5
SKILLS: Final = ("arcana", "diplomacy", "lockpicking", "tracking")
STATS: Final = ("str", "int", "agi|dex", "armor|armour", "healing")

# In the order of the kinds of action, so that an action's kind is also its moment.
MOMENTS: Final = (
    "scout", "onboard", "contract", "sell", "trade", "regroup", "quest", "complete a quest",
    "start of round",
)  # fmt: skip
COMPLETING: Final = 7
ROUND_START: Final = 8

TRIGGERS: Final = Vocabulary(
    "Triggers", {"moment": MOMENTS, "action": MOMENTS[1:5], "class": CLASSES}
)
AT_MOMENT: Final[i64] = TRIGGERS.phrase(
    "{moment} [if you have a|an|another {class}]",
    "'quest' is when this card goes; 'complete a quest' is when any party of yours does so. "
    "The class must be on another card in your guild.",
)
ON_CLASS: Final[i64] = TRIGGERS.phrase(
    "{action} a|an|another {class}", "The action is taken on another card, of that class."
)

_RARITY_WORDS: Final = ("common|commons", "rare|rares", "legendary|legendaries")

# What any ability can count, pay and wait for. The rarities come first, and then the classes.
TERMS: Final = Terms(WORDS)
for _thing in (*_RARITY_WORDS, *(f"{calling}|{calling}s" for calling in CLASSES)):
    TERMS.thing(_thing)
ALL_MEMBERS: Final = TERMS.thing("member|members", "adventurers")
EXHAUSTED_MEMBERS: Final = TERMS.thing("exhausted member|members", "adventurers")
GUILD_MASTERS: Final = TERMS.thing("guild master|masters", "guild_masters")
LOOT_KEPT: Final = TERMS.thing("loot", "quests")
PLAYERS: Final = TERMS.thing("player|players")
ALLIES: Final = TERMS.lack("you are alone")
TERMS.ledger(SILVER, pays=True)
TERMS.zone("quest|quests [in play]", "quests", "quests")
TERMS.zone("card|cards in [your|their] hand", "hands", "adventurers")
for _deck, _table in (
    *((rarity, "quests") for rarity in RARITIES),
    ("adventurer", "adventurers"),
    ("guild master", "guild_masters"),
):
    TERMS.zones("card|cards", _table, SeenBy.NOBODY, f"{_deck} deck")
    TERMS.zones("card|cards", _table, SeenBy.ALL, f"{_deck} discards")
for _kind in (ONBOARD, CONTRACT, SELL, TRADE, DISCARD):
    _verb = list(WORDS.actions)[_kind]
    TERMS.event(_kind, f"{_verb}|{_verb}s", "[card|member|adventurer]", "adventurers")
TERMS.event(QUEST, "go|goes on", "quest", "quests")
COMPLETION: Final = TERMS.moment("complete|completes", "[quest]", "quests")

ABILITIES: Final = Vocabulary(
    "Abilities and loot", {"stat": STATS, "rarity": _RARITY_WORDS}, TRIGGERS, TERMS
)
GAIN_SILVER: Final[i64] = ABILITIES.phrase("gain {n} silver", "From the supply.")
DRAW_CARDS: Final[i64] = ABILITIES.phrase("draw {n} card|cards", "From the adventurer deck.")
GAIN_STAT: Final[i64] = ABILITIES.phrase(
    "gain {n} {stat}", "This card has it for the round. Loot goes along with a Guild Master."
)
QUEST_FREE: Final[i64] = ABILITIES.phrase("quest|quests for free", "This member, this round.")
PAY_LESS: Final[i64] = ABILITIES.phrase(
    "pay {n} [silver] less", "For the first card that fits the onboard trigger. Never below 0."
)
READY_MEMBERS: Final[i64] = ABILITIES.phrase(
    "ready {n} member|members", "Your exhausted members with the highest stats."
)
EXTRA_PARTY: Final[i64] = ABILITIES.phrase(
    "form {n} extra party|parties", "This round, with no need of a Guild Master."
)
GAIN_EXP: Final[i64] = ABILITIES.phrase("gain {n} exp", "Your newest Guild Master does.")
DISCARD_QUESTS: Final[i64] = ABILITIES.phrase(
    "discard {n} {rarity} [quest|quests]", "Those longest in play. It gives no reward."
)

PER_PLAYER: Final = 3

SPAWNS: Final = Vocabulary(
    "Spawn steps", {"rarity": _RARITY_WORDS, "thing": (*_RARITY_WORDS, "player|players")}
)
SPAWN: Final[i64] = SPAWNS.phrase(
    "draw {n} {rarity} [per {thing}]", "Quests are counted as they were before the step."
)
SPAWN_PER_SEVERAL: Final[i64] = SPAWNS.phrase(
    "draw {n} {rarity} per {n} {thing}", "The count is rounded down."
)
CHAOS: Final[i64] = SPAWNS.phrase(
    "turn every {rarity} into a {rarity}", "A quest that cannot be replaced stays."
)
DEATH: Final[i64] = SPAWNS.phrase("lose the game", "The last step of every track, by itself.")
