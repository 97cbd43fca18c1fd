"""The quests that the table could take on this round, and with whom.

It is a quick, greedy share-out, which assumes that the actions still to come can pay for it.
"""

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from evenhand.engine import NONE, zero_floats, zeros

from .appraisal import Appraisal
from .components import Components, Quest
from .forces import MOST_UNITS, UNIT, UNIT_BITS, Forces, count_bits
from .memo import hand_size_before, silver_before
from .packing import MOST_QUESTS
from .position import Position
from .stats import meets, points, shortfall

TAG_POINTS: Final = 4
UNKNOWN: Final = -1


def above_zero(rating: float) -> float:
    """Keeps the order of ratings. A poor quest comes last, but may still be the one that wins."""
    return rating if rating >= 1.0 else 1.0 / (2.0 - rating)


@final
class Means:
    """What one seat has left to give."""

    def __init__(self) -> None:
        self.units: i64 = 0
        self.silver: i64 = 0
        self.hand: i64 = 0
        self.actions: i64 = 0
        self.extras: i64 = 0
        # For its next party.
        self.can_go = False
        self.needs_regroup = False
        self.stats: i64 = 0
        self.tags: i64 = 0
        self.most_paid: i64 = 0
        self.most_points: i64 = 0
        self.paid: i64 = 0


@final
class Forecast:
    def __init__(
        self, players: i64, box: Components, value: Appraisal, weights: dict[str, float]
    ) -> None:
        self.box, self.value = box, value
        self.party_cost, self.labour = weights["party"], weights["labour"]
        self.forces = Forces(players)
        self.means = [Means() for _ in range(players)]
        # For each quest: its best team and that team's rating, or UNKNOWN and a ceiling.
        self.team: vec[i64] = zeros(MOST_QUESTS)
        self.rating: vec[float] = zero_floats(MOST_QUESTS)
        # The quests taken on, best first.
        self.missions: vec[i64] = zeros(MOST_QUESTS)
        self.count: i64 = 0
        # The units that the team being mustered can draw on.
        self.helpers: vec[i64] = zeros(MOST_UNITS + 1)
        self.helper_count: i64 = 0

    def share_out(self, at: Position, may_regroup: bool) -> None:
        """A rating can only fall as units are used up, so only the top one is ever worked out."""
        self.forces.read(at, True)
        for seat in range(at.players):
            means = self.means[seat]
            means.units, means.silver = self.forces.of_seat[seat], silver_before(at, seat)
            means.hand, means.actions = hand_size_before(at, seat), at.actions_left(seat)
            means.extras = at.guilds[seat].extra_parties
            self.review(means, may_regroup)
        for post in range(at.board.size()):
            self.team[post] = UNKNOWN
            worth = self.worth(at.quest_at(post), post, self.forces.masters)
            self.rating[post] = above_zero(worth)
        self.count = 0
        while True:
            best: i64 = NONE
            top = 0.0
            for post in range(at.board.size()):
                if self.rating[post] > top:
                    best, top = post, self.rating[post]
            if best == NONE:
                return
            if self.team[best] == UNKNOWN:
                self.find_team(at, best)
            elif not self.take_on(at, best, may_regroup):
                return

    def review(self, means: Means, may_regroup: bool) -> None:
        forces, box = self.forces, self.box
        is_led = means.units & forces.masters != 0
        means.needs_regroup = not is_led and means.extras == 0
        means.can_go = not means.needs_regroup or (
            may_regroup and means.actions > 0 and box.regroup_parties > 0
        )
        if not is_led:
            means.units &= forces.members
        means.stats, means.tags = forces.stats_of(means.units), forces.tags_of(means.units)
        actions = means.actions - i64(means.needs_regroup)
        silver, fee = means.silver, max(box.quest_fee, i64(1))
        if actions > 1:
            silver += means.hand * box.sell_silver // 2
        means.most_paid = max(silver, i64(0)) // fee
        if actions > 0:
            silver += count_bits(means.units & forces.members) * box.contract_silver
            means.most_paid = max(means.most_paid, silver // (fee + box.contract_silver))
        if means.most_paid == 0 and not is_led and not means.units & ~forces.paid:
            means.can_go = False
        means.most_points = forces.most_points(means.units, means.most_paid)

    def take_on(self, at: Position, post: i64, may_regroup: bool) -> bool:
        """Returns whether anyone can form another party."""
        forces, team = self.forces, self.team[post]
        self.missions[self.count] = post
        self.count += 1
        self.rating[post] = 0.0
        spent: i64 = 0
        can_go = False
        for means in self.means:
            own = team & means.units
            if own:
                spent |= means.units
                if means.needs_regroup:
                    means.actions -= 1
                    means.extras += self.box.regroup_parties
                means.extras -= i64(not own & forces.masters)
                means.silver -= self.box.quest_fee * count_bits(own & forces.paid)
                means.units &= ~own
                self.review(means, may_regroup)
            can_go = can_go or means.can_go
        for other in range(at.board.size()):
            if self.rating[other] > 0.0 and self.team[other] & spent:
                self.team[other] = UNKNOWN
        return can_go

    def find_team(self, at: Position, post: i64) -> None:
        """With as few players as can do it."""
        quest = at.quest_at(post)
        self.team[post], self.rating[post] = 0, 0.0
        for sharing in range(i64(1), at.players + 1):
            for seats in range(i64(1), i64(1) << at.players):
                team = self.muster(quest, seats) if count_bits(seats) == sharing else i64(0)
                if team:
                    rating = self.worth(quest, post, team)
                    rating -= (
                        self.labour * self.value.silver * float(count_bits(team & self.forces.paid))
                    )
                    for means in self.means:
                        if team & means.units and means.needs_regroup:
                            rating -= self.party_cost * self.value.silver
                    rating = above_zero(rating / float(sharing))
                    if rating > self.rating[post]:
                        self.team[post], self.rating[post] = team, rating
            if self.team[post]:
                return

    def worth(self, quest: Quest, post: i64, team: i64) -> float:
        exp = self.value.exp * float(quest.exp) if team & self.forces.masters else 0.0
        return self.value.of_post[post] + exp

    def muster(self, quest: Quest, seats: i64) -> i64:
        """A team from these seats, or none: their best Guild Masters, then whoever adds most."""
        forces = self.forces
        pool: i64 = 0
        stats: i64 = 0
        tags: i64 = 0
        most: i64 = 0
        for seat in range(forces.players):
            if seats >> seat & 1:
                means = self.means[seat]
                if not means.can_go:
                    return 0
                means.paid = 0
                pool |= means.units if means.most_paid else means.units & ~forces.paid
                stats, tags, most = stats + means.stats, tags | means.tags, most + means.most_points
        short, missing = quest.needs, quest.requires
        if quest.size > most or missing & ~tags or not meets(stats, short):
            return 0
        self.helper_count = 0
        for unit in range(forces.count):
            self.helpers[self.helper_count] = unit
            self.helper_count += pool >> unit & 1
        team: i64 = 0
        while short or missing or not team:
            unit = self.most_help(pool & forces.masters or pool, short, missing)
            if unit == NONE:
                return 0
            bit, means = i64(1) << unit, self.means[forces.seat[unit]]
            team, pool = team | bit, pool & ~bit
            short, missing = shortfall(forces.stats[unit], short), missing & ~forces.tags[unit]
            if bit & forces.masters:
                pool &= ~(means.units & forces.masters)
            elif bit & forces.paid:
                means.paid += 1
                if means.paid == means.most_paid:
                    pool &= ~(means.units & forces.paid)
        return team

    def most_help(self, pool: i64, short: i64, missing: i64) -> i64:
        """Of equal helpers, one who is free, and then the weakest."""
        forces, helpers, lacking = self.forces, self.helpers, points(short)
        best: i64 = 0
        for index in range(self.helper_count):
            unit = helpers[index]
            if not pool >> unit:
                break
            gain = lacking - points(shortfall(forces.stats[unit], short))
            gain += TAG_POINTS * i64(forces.tags[unit] & missing != 0)
            score = gain * (4 - 2 * (forces.paid >> unit & 1)) + (forces.masters >> unit & 1)
            best = max(best, (score * (pool >> unit & 1)) << UNIT_BITS | unit)
        return best & UNIT if best > UNIT else i64(NONE)
