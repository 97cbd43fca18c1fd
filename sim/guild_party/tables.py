"""The columns of Guild Party's component tables."""

from evenhand.engine import COUNT, NAME, Column, Table

from .words import ABILITIES, CLASSES, RARITIES, SKILLS, SPAWNS

STATS = {
    "str": "strength",
    "int": "intelligence",
    "agi": "agility",
    "armor": "armor (tanks and healers only)",
    "healing": "healing (tanks and healers only)",
}


def _side(prefix: str, where: str) -> list[Column]:
    stats = [
        Column(prefix + name, "number", f"its {meaning}{where}.", default=0, high=30)
        for name, meaning in STATS.items()
    ]
    meaning = f"a trigger and what it does, once a round{where}."
    return [
        *stats,
        Column(f"{prefix}ability", "effects", meaning, default="", vocabulary=ABILITIES),
    ]


# fmt: off
CLASS = Column("class", "choice", "its class.", choices=CLASSES)
SKILL_LIST = Column("skills", "choices", "its skills, which some quests require.",
                    default="", choices=SKILLS)

ADVENTURERS = Table("adventurers", "The adventurer deck.", (
    NAME,
    COUNT,
    CLASS,
    Column("cost", "number", "the silver paid to onboard it.", high=20),
    SKILL_LIST,
    *_side("", ""),
))

GUILD_MASTERS = Table("guild_masters", "The Guild Masters, each with both its sides.", (
    NAME,
    CLASS,
    SKILL_LIST,
    *_side("", ", on the weaker side"),
    *_side("levelled_", ", on the stronger side"),
))

QUESTS = Table("quests", "The three quest decks.", (
    NAME,
    Column("rarity", "choice", "the deck that it belongs to.", choices=RARITIES),
    *(Column(name, "number", f"the {STATS[name]} needed.", default=0, high=100)
      for name in ("str", "int", "agi")),
    Column("damage", "number", "the armor plus healing needed.", default=0, high=100),
    Column("exp", "number", "the experience for a Guild Master who goes.", default=0, high=100),
    Column("requires", "choices", "the skills or classes that must be among those who go.",
           default="", choices=(*CLASSES, *SKILLS)),
    Column("loot", "effects", "the ability gained by keeping it, from the next round on.",
           default="", vocabulary=ABILITIES),
))

SPAWN_TRACKS = Table("spawn_tracks", "The monster phase. Difficulty 5 is the printed track.", (
    Column("difficulty", "number", "the track that the step is on.", low=1, high=10),
    Column("step", "number", "the step's place on its track, from 1.", low=1, high=50),
    Column("effect", "effects", "what the step does, or none.", default="", vocabulary=SPAWNS),
), key=("difficulty", "step"))
# fmt: on
