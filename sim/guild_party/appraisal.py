"""What Guild Party's bots think things are worth, in points."""

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from evenhand.engine import ABSENT, NONE, PAY, SOON, Effect, Valuer, zero_floats

from . import words as w
from .components import MEMBER, Card, Components
from .memo import Memo, is_newcomer
from .monsters import count_board, quests_drawn
from .packing import MOST_QUESTS
from .position import Position
from .stats import FIELDS, field, points

RARITIES: Final = 3
TAGS: Final = 10
STEPS_FORESEEN: Final = 3
MOST_VALUE: Final = 1500.0  # However steep the track, the solver's sums stay in bounds.
SAFE_MARGIN: Final = 4.0
MOST_DISCARDED: Final = 3.0
# The share of rounds in which each of the MOMENTS comes, and in which a class condition is met.
FREQUENCIES: Final = [0.55, 0.4, 0.7, 0.3, 0.15, 0.5, 0.6, 0.85, 1.0]
CLASS_CHANCE: Final = 0.35
GUILD_CHANCE: Final = 0.7


def offspring(box: Components, burdens: list[float], reach: float) -> vec[float]:
    """For each round and rarity: the burden that the track adds for a quest left in play."""
    rounds: i64 = len(box.track)
    added = zero_floats((rounds + 1) * RARITIES)
    for back in range(rounds):
        now = (rounds - 1 - back) * RARITIES
        then = now + RARITIES
        for rarity in range(i64(RARITIES)):
            added[now + rarity] = reach * added[then + rarity]
        for effect in box.track[rounds - 1 - back].effects:
            if effect.verb == w.CHAOS:
                new = burdens[effect.which] + reach * added[then + effect.which]
                if effect.what == w.COMMON and not box.chaos_per_common:
                    new = 0.0
                old = burdens[effect.what] + reach * added[then + effect.what]
                added[now + effect.what] += new - old
            elif effect.which != ABSENT and effect.which != w.PER_PLAYER:
                rate = float(effect.amount) / float(max(effect.other_amount, i64(1)))
                new = burdens[effect.what] + reach * added[then + effect.what]
                added[now + effect.which] += rate * new
    return added


def ability_yield(card: Card, box: Components, text: float) -> float:
    """In silver a round. `text` is the worth of one use of all but its bare phrases."""
    ability = card.ability
    if ability.moment == NONE:
        return 0.0
    gain = text + float(ability.silver) + 0.8 * float(ability.cards + ability.discount)
    gain += float(ability.readies * box.contract_silver) + 2.0 * float(ability.parties)
    gain += 0.4 * float(points(ability.bonus)) + 0.5 * float(ability.exp)
    gain += float(box.quest_fee) if ability.free else 0.0
    gain *= FREQUENCIES[ability.moment]
    if ability.on_class != NONE:
        return gain * CLASS_CHANCE
    return gain if ability.with_class == NONE else gain * GUILD_CHANCE


@final
class Appraisal:
    def __init__(self, box: Components, weights: dict[str, float]) -> None:
        self.box = box
        self.danger, self.longest = weights["danger"], weights["horizon"]
        self.exp_weight, self.silver_weight = weights["exp"], weights["silver"]
        self.member, self.stat, self.balance = (
            weights["member"],
            weights["stat"],
            weights["balance"],
        )
        self.skill, self.full_guild = weights["skill"], max(weights["guild"], 0.1)
        self.foresight = weights["foresight"]

        self.plain: vec[float] = zero_floats(len(box.quests))
        self.loot: vec[float] = zero_floats(len(box.quests))
        burdens = [0.0 for _ in w.RARITIES]
        for number, quest in enumerate(box.quests):
            plain = weights["quest"] + weights["size"] * float(quest.size)
            burdens[quest.rarity] += plain / float(box.quest_decks[quest.rarity].size())
            self.plain[number] = plain + (weights["common"] if quest.rarity == w.COMMON else 0.0)
        self.burdens = burdens
        self.text = Valuer(box.texts, self.worth_of_phrase)
        for number, quest in enumerate(box.quests):
            self.loot[number] = weights["loot"] * self.yield_of(quest.loot)
        self.burden_added = offspring(box, burdens, weights["reach"])
        self.quests_added = offspring(box, [1.0 for _ in w.RARITIES], weights["reach"])
        self.ability_weight = weights["ability"]
        self.yields = vec[float]([self.yield_of(card) for card in box.adventurers])
        self.tag_shares: vec[float] = zero_floats(TAGS)
        for number in box.adventurer_deck.items:
            for tag in range(i64(TAGS)):
                if box.adventurers[number].tags >> tag & 1:
                    self.tag_shares[tag] += 1.0 / float(box.adventurer_deck.size())

        # From the round and the board.
        self.memo = Memo()
        self.horizon = 0.0
        self.silver = 0.0
        self.exp = 0.0
        self.of_post: vec[float] = zero_floats(MOST_QUESTS)
        self.demand: vec[float] = zero_floats(FIELDS)
        self.required: i64 = 0
        # From one guild.
        self.of_stat: vec[float] = zero_floats(FIELDS)
        self.growth = 0.0
        self.lacked: i64 = 0
        self.skill_value = 0.0

    def worth_of_phrase(self, effect: Effect, amount: float, now: bool) -> float:
        """In silver."""
        box, verb = self.box, effect.verb
        if verb == w.DISCARD_QUESTS:
            worth = min(amount, MOST_DISCARDED) * self.burdens[effect.what]
            return worth / max(self.silver_weight, 0.1)
        if verb == w.QUEST_FREE:
            return float(box.quest_fee)
        each = {
            PAY: -1.0, w.GAIN_SILVER: 1.0, w.DRAW_CARDS: 0.8, w.PAY_LESS: 0.8, w.GAIN_STAT: 0.4,
            w.READY_MEMBERS: float(box.contract_silver), w.EXTRA_PARTY: 2.0, w.GAIN_EXP: 0.5,
        }  # fmt: skip
        return amount * each[verb]

    def of_text(self, effects: list[Effect]) -> float:
        return sum([self.text.of(None, effect, SOON) for effect in effects], 0.0)

    def yield_of(self, card: Card) -> float:
        ability = card.ability
        gain = ability_yield(card, self.box, self.of_text(ability.standing + ability.text))
        for trigger in ability.triggers:
            firings = self.text.usual(trigger).firings
            gain += min(firings[0] / max(len(firings) - 1, 1), 1.0) * self.of_text(trigger.parts)
        return gain

    def survey(self, at: Position) -> None:
        self.memo.begin()
        self.memo.see_board(at)
        if not self.memo.changed:
            return
        rounds_left = float(len(self.box.track) - at.round)
        self.horizon = min(
            self.longest, rounds_left, 1.0 + float(at.board.size()) / float(at.players)
        )
        self.silver = self.silver_weight * min(1.0, 0.05 + rounds_left)
        self.exp = self.exp_weight * self.horizon
        alarm, now = self.danger * self.pressure(at), (at.round - 1) * RARITIES
        self.required = 0
        for index in range(i64(FIELDS)):
            self.demand[index] = 2.0
        for post in range(at.board.size()):
            number = at.board.items[post]
            if number == NONE:
                continue
            quest = self.box.quests[number]
            value = self.plain[number] + self.loot[number] * self.horizon
            value += self.foresight * self.burden_added[now + quest.rarity]
            value += alarm * (1.0 + self.quests_added[now + quest.rarity])
            self.of_post[post] = min(max(value, 0.0), MOST_VALUE)
            self.required |= quest.requires
            for index in range(i64(FIELDS)):
                self.demand[index] += float(field(quest.needs, index))

    def pressure(self, at: Position) -> float:
        """How near the next steps bring the limit, if each player completes a quest a round."""
        counts = count_board(at)
        size = peak = at.board.size() - at.players
        last = min(at.round - 1 + STEPS_FORESEEN, i64(len(self.box.track)))
        for index in range(at.round - 1, last):
            before = counts[:]
            for effect in self.box.track[index].effects:
                if effect.verb == w.SPAWN or effect.verb == w.SPAWN_PER_SEVERAL:
                    drawn = min(quests_drawn(effect, before), i64(MOST_QUESTS))
                    counts[effect.what] += drawn
                    size += drawn
            peak = max(peak, size)
            size -= at.players
            counts[w.COMMON] = max(counts[w.COMMON] - (at.players + 1) // 2, i64(0))
        margin = float(self.box.quest_limit - peak)
        return min(max(1.0 - margin / SAFE_MARGIN, 0.0), 2.0)

    def survey_guild(self, at: Position, seat: i64) -> None:
        """What the guild is short of, given the quests in play."""
        self.survey(at)
        stats: i64 = 0
        members: i64 = 0
        self.lacked = self.required
        for other in range(at.players):
            for piece in at.guilds[other].pieces:
                if not is_newcomer(at, piece):
                    self.lacked &= ~piece.card.tags
                    if other == seat:
                        stats += piece.card.stats
                        members += i64(piece.card.role == MEMBER)
        demand = self.demand[0] + self.demand[1] + self.demand[2] + self.demand[3]
        for index in range(i64(FIELDS)):
            supply = float(field(stats, index) + 3) / float(points(stats) + 3 * FIELDS)
            scarcity = min(self.demand[index] / demand / supply, 2.5)
            self.of_stat[index] = self.stat * (1.0 + self.balance * (scarcity - 1.0))
        crowding = float(members) / self.full_guild
        self.growth = (self.horizon + 0.5) / (1.0 + crowding * crowding)
        self.skill_value = self.skill * (1.0 + 4.0 * float(at.players) / float(at.board.size() + 1))

    def of_stats(self, stats: i64) -> float:
        value = 0.0
        for index in range(i64(FIELDS)):
            value += self.of_stat[index] * float(field(stats, index))
        return value

    def of_recruit(self, card: Card) -> float:
        """What an adventurer would be worth to the guild last surveyed."""
        value = self.growth * (self.member + self.of_stats(card.stats))
        value += self.ability_weight * self.yields[card.number] * self.horizon
        return value + self.skill_value if card.tags & self.lacked else value

    def of_master(self, card: Card) -> float:
        value = (self.of_stats(card.stats) + self.yield_of(card)) * (self.horizon + 1.0)
        return value + self.skill_value if card.tags & self.lacked else value

    def of_lucky_draw(self) -> float:
        """The chance that a card drawn has a lacking skill or class, times what that is worth."""
        chance = 0.0
        for tag in range(i64(TAGS)):
            if self.lacked >> tag & 1:
                chance += self.tag_shares[tag]
        return chance * self.skill_value
