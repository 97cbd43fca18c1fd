"""Guild Party's cards and spawn track, and the values of its switches, as play needs them."""

from collections import Counter
from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from evenhand.engine import (
    ABSENT,
    NONE,
    WHEN,
    Dispatch,
    Effect,
    Pieces,
    Pile,
    Row,
    Ruleset,
    Setup,
    bits,
    pile_of,
)

from . import words as w
from .stats import pack, points

PRINTED_TRACK: Final = 5

# What a card in a guild is.
MASTER: Final = 0
MEMBER: Final = 1
LOOT: Final = 2


# fmt: off
read_trigger = Dispatch[i64, [Effect], tuple[int, int, int]]({
    w.AT_MOMENT: lambda when: (when.what, NONE, when.which),
    w.ON_CLASS: lambda when: (when.what + w.ONBOARD, when.which, NONE),
}, phrases=w.TRIGGERS)

# The part of an `Ability` that each phrase adds to.
adds_to = Dispatch[i64, [Effect], str]({
    w.GAIN_SILVER: lambda _: "silver",
    w.DRAW_CARDS: lambda _: "cards",
    w.GAIN_STAT: lambda effect: w.STATS[effect.what],
    w.QUEST_FREE: lambda _: "free",
    w.PAY_LESS: lambda _: "discount",
    w.READY_MEMBERS: lambda _: "readies",
    w.EXTRA_PARTY: lambda _: "parties",
    w.GAIN_EXP: lambda _: "exp",
    w.DISCARD_QUESTS: lambda _: "",
}, phrases=w.ABILITIES)
# fmt: on


@final
class Ability:
    """A card's trigger and all that it does. A card without one has the moment NONE."""

    def __init__(self, effects: list[Effect]) -> None:
        self.triggers: Final = [effect for effect in effects if effect.verb == WHEN]
        effects = [effect for effect in effects if effect.verb != WHEN]
        when = effects[0].when if effects else None
        trigger = (NONE, NONE, NONE) if when is None else read_trigger(when.verb, when)
        self.moment: Final[i64] = trigger[0]
        self.on_class: Final[i64] = trigger[1]  # The class that the action must be taken on.
        self.with_class: Final[i64] = trigger[2]  # The class that the guild must have.

        # What is more than a bare phrase: that which must be known beforehand, and the rest.
        self.standing: Final[list[Effect]] = []
        self.text: Final[list[Effect]] = []
        amounts = Counter[str]()
        for effect in effects:
            is_bonus = effect.verb in (w.GAIN_STAT, w.QUEST_FREE) and self.moment == w.QUEST
            if effect.is_plain and effect.verb != w.DISCARD_QUESTS:
                amounts[adds_to(effect.verb, effect)] += (
                    1 if effect.amount == ABSENT else effect.amount
                )
            else:
                (self.standing if is_bonus or effect.verb == w.PAY_LESS else self.text).append(
                    effect
                )
        verbs = {inner.verb for effect in effects + self.triggers for inner in effect.within()}
        self.has_text: Final = bool(self.standing or self.text or self.triggers)
        self.is_all_text: Final = self.has_text and not amounts
        self.cheapens: Final = w.PAY_LESS in verbs
        self.adds_stats: Final = w.GAIN_STAT in verbs
        stats = [amounts[stat] for stat in w.STATS]
        self.silver: Final[i64] = amounts["silver"]
        self.cards: Final[i64] = amounts["cards"]
        self.bonus: Final = pack(stats[0], stats[1], stats[2], stats[3] + stats[4])
        self.free: Final = amounts["free"] > 0
        self.discount: Final[i64] = amounts["discount"]
        self.readies: Final[i64] = amounts["readies"]
        self.parties: Final[i64] = amounts["parties"]
        self.exp: Final[i64] = amounts["exp"]


@final
class Card:
    """What can lie in a guild: an adventurer, one side of a Guild Master, or a quest as loot.

    `tags` is the set of its class and its skills, numbered as in a quest's `requires`.
    """

    def __init__(self, row: Row, ruleset: Ruleset, role: i64, number: i64, side: str = "") -> None:
        self.name: Final = row.text("name")
        self.item: Final = ruleset.item(self.name)
        self.role: Final = role
        self.number: Final = number  # Its place among the adventurers, masters or quests.
        self.cost: Final[i64] = row.number("cost") if role == MEMBER else 0
        self.ability: Final = Ability(row.effects("loot" if role == LOOT else side + "ability"))
        self.calling: i64 = NONE  # Its class.
        self.tags: i64 = 0
        self.stats: i64 = 0
        if role != LOOT:
            self.calling = row.choice("class")
            skills = [len(w.CLASSES) + skill for skill in row.choices("skills")]
            self.tags = bits.set_of([self.calling, *skills])
            self.stats = pack(
                row.number(side + "str"),
                row.number(side + "int"),
                row.number(side + "agi"),
                row.number(side + "armor") + row.number(side + "healing"),
            )
        self.can_go: Final = (
            role != LOOT or self.ability.adds_stats or self.ability.moment == w.QUEST
        )


@final
class Quest:
    """`needs` is the least that succeeds, so under strict totals it is more than is printed."""

    def __init__(self, row: Row, ruleset: Ruleset, number: i64, strict: bool) -> None:
        printed = [row.number(column) for column in ("str", "int", "agi", "damage")]
        least = [amount + 1 if strict and amount else amount for amount in printed]
        self.loot: Final = Card(row, ruleset, LOOT, number)
        self.has_loot: Final = self.loot.ability.moment != NONE or self.loot.ability.has_text
        self.name: Final = self.loot.name
        self.item: Final = self.loot.item
        self.rarity: Final[i64] = row.choice("rarity")
        self.needs: Final = pack(least[0], least[1], least[2], least[3])
        self.size: Final = points(self.needs)
        self.requires: Final = bits.set_of(row.choices("requires"))
        self.exp: Final[i64] = row.number("exp")


@final
class Step:
    def __init__(self, row: Row, ruleset: Ruleset, chaos: bool) -> None:
        self.number: Final[i64] = row.number("step")
        self.effects: Final = [e for e in row.effects("effect") if chaos or e.verb != w.CHAOS]
        self.item: Final = ruleset.item("; ".join([e.text for e in self.effects]) or "none")


def track_rows(setup: Setup) -> list[Row]:
    """The whole track that these rules use, in order."""
    by_tracks = setup.word("difficulty_model") == "tracks"
    track = setup.number("difficulty") if by_tracks else PRINTED_TRACK
    rows = [row for row in setup.rows("spawn_tracks") if row.number("difficulty") == track]
    if not rows:
        raise setup.error("spawn_tracks", f"there is no track for difficulty {track}. Add one.")
    return sorted(rows, key=lambda row: row.number("step"))


@final
class Components:
    """All that is in the box, and every number in the rules."""

    def __init__(self, setup: Setup, ruleset: Ruleset) -> None:
        adventurers, masters = setup.rows("adventurers"), setup.rows("guild_masters")
        self.adventurers: Final = [
            Card(row, ruleset, MEMBER, n) for n, row in enumerate(adventurers)
        ]
        self.adventurer_deck: Final = pile_of([row.copies for row in adventurers])
        self.masters: Final = [Card(row, ruleset, MASTER, n) for n, row in enumerate(masters)]
        self.levelled_masters: Final = [
            Card(row, ruleset, MASTER, n, "levelled_") for n, row in enumerate(masters)
        ]
        self.master_deck: Final = pile_of([1] * len(masters))

        self.quests: Final[list[Quest]] = []
        self.quest_decks: Final = [Pile() for _ in w.RARITIES]
        for number, row in enumerate(setup.rows("quests")):
            self.quests.append(Quest(row, ruleset, number, setup.flag("strict_totals")))
            self.quest_decks[row.choice("rarity")].add(number)

        cards = [*self.adventurers, *self.masters, *self.levelled_masters]
        cards += [quest.loot for quest in self.quests]
        self.has_text: Final = any([card.ability.has_text for card in cards])
        self.texts: Final = ruleset.texts

        self.adventurer_pieces: Final = Pieces("card", [card.name for card in self.adventurers])
        self.master_pieces: Final = Pieces("card", [card.name for card in self.masters])
        self.deck_pieces: Final = {
            **{rarity: Pieces("card", [one.name for one in self.quests]) for rarity in w.RARITIES},
            "adventurer": self.adventurer_pieces,
            "guild master": self.master_pieces,
        }

        # The steps that will be played: the first is that of round 1.
        skipped = setup.number("difficulty") - 1
        rows = track_rows(setup)[skipped if setup.word("difficulty_model") == "start_row" else 0 :]
        self.track: Final = [Step(row, ruleset, setup.flag("chaos_steps")) for row in rows]

        self.starting_quests: Final = [
            setup.number(f"starting_{deck}") for deck in ("commons", "rares", "legendaries")
        ]
        self.quest_limit: Final[i64] = setup.number("quest_limit")
        self.starting_hand: Final = vec[i64](setup.by_seat("starting_hand"))
        self.starting_silver: Final = vec[i64](setup.by_seat("starting_silver"))
        self.chaos_per_common: Final = setup.flag("chaos_per_common")
        self.actions_per_round: Final[i64] = setup.number("actions_per_round")
        self.scout_draw: Final[i64] = setup.number("scout_draw")
        self.repeat_scout_draw: Final[i64] = setup.number("repeat_scout_draw")
        self.contract_silver: Final[i64] = setup.number("contract_silver")
        self.sell_silver: Final[i64] = setup.number("sell_silver")
        self.trade_draw: Final[i64] = setup.number("trade_draw")
        self.regroup_parties: Final[i64] = setup.number("regroup_parties")
        self.quest_fee: Final[i64] = setup.number("quest_fee")
        self.hand_limit: Final[i64] = setup.number("hand_limit")
        self.level_exp: Final[i64] = setup.number("level_exp")
        self.second_master_exp: Final[i64] = setup.number("second_master_exp")
        self.masters_offered: Final[i64] = setup.number("masters_offered")
