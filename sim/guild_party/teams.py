"""The first stage of solving a quest phase: every team that could complete each quest.

A team is all the parties on one quest, from one player or several. Only teams with nobody to spare
are listed, since a larger one costs more and gains nothing.
"""

from typing import Final, final

from librt.vecs import append, vec
from mypy_extensions import i64

from evenhand.engine import zeros

from .components import Quest
from .forces import MOST_UNITS, UNIT, UNIT_BITS, Forces, count_bits
from .stats import field, meets, points, shortfall

# An entry in a list of helpers: what the unit adds, above its number. A needed tag counts most.
HAS_TAG: Final = 1 << 15


def for_seat(seat: i64, amount: i64) -> i64:
    """An amount for each seat is packed as stats are."""
    return amount << (15 * seat)


@final
class TeamList:
    """One column for each fact about a team."""

    def __init__(self, size: i64) -> None:
        self.count: i64 = 0
        self.post: vec[i64] = zeros(size)
        self.units: vec[i64] = zeros(size)
        self.fees: vec[i64] = zeros(size)  # Each seat's paid members.
        self.extras: vec[i64] = zeros(size)  # Each seat's parties without a Guild Master.
        self.parties: vec[i64] = zeros(size)
        self.value: vec[i64] = zeros(size)

    def add(self, post: i64, units: i64, fees: i64, extras: i64, parties: i64, value: i64) -> None:
        team = self.count
        if team == len(self.post):
            self.post, self.units = append(self.post, 0), append(self.units, 0)
            self.fees, self.extras = append(self.fees, 0), append(self.extras, 0)
            self.parties, self.value = append(self.parties, 0), append(self.value, 0)
        self.post[team], self.units[team], self.value[team] = post, units, value
        self.fees[team], self.extras[team], self.parties[team] = fees, extras, parties
        self.count += 1

    def add_from(self, other: "TeamList", team: i64) -> None:
        self.add(
            other.post[team], other.units[team], other.fees[team], other.extras[team],
            other.parties[team], other.value[team],
        )  # fmt: skip


@final
class Teams:
    def __init__(self, forces: Forces) -> None:
        self.forces = forces
        self.found = TeamList(64)
        # What each seat can still spend, and what one fee is worth.
        self.fees: i64 = 0
        self.extras: i64 = 0
        self.fee_value: i64 = 0
        # The units that teams are drawn from.
        self.pool: i64 = 0
        self.pool_stats: i64 = 0
        self.pool_tags: i64 = 0
        self.pool_points: i64 = 0
        self.only_shared = False
        # The quest whose teams are being listed.
        self.post: i64 = 0
        self.needs: i64 = 0
        self.requires: i64 = 0
        self.value: i64 = 0
        self.exp_value: i64 = 0
        self.fixed: i64 = 0
        self.steps: i64 = 0
        # The team being built: the units added, its seats' fees, and the helpers at each depth.
        self.added: vec[i64] = zeros(MOST_UNITS)
        self.most_fees: i64 = 0
        self.helpers: vec[i64] = zeros(MOST_UNITS * (MOST_UNITS + 2))

    def draw_on(self, units: i64, only_shared: bool) -> None:
        self.pool, self.only_shared = units, only_shared
        self.pool_stats, self.pool_tags = self.forces.stats_of(units), self.forces.tags_of(units)
        self.pool_points = 0
        for seat in range(self.forces.players):
            own = units & self.forces.of_seat[seat]
            if own:
                self.pool_points += self.forces.most_points(own, field(self.fees, seat))

    def list_for(
        self, post: i64, quest: Quest, value: i64, exp_value: i64, fixed: i64, steps: i64
    ) -> bool:
        """Add the teams that include the `fixed` units. Returns whether `steps` was enough."""
        forces = self.forces
        stats = forces.stats_of(fixed) if fixed else i64(0)
        tags = forces.tags_of(fixed) if fixed else i64(0)
        if quest.requires & ~(tags | self.pool_tags):
            return True
        if quest.size > points(stats) + self.pool_points:
            return True
        if not meets(stats + self.pool_stats, quest.needs):
            return True
        self.post, self.needs, self.requires = post, quest.needs, quest.requires
        self.value, self.exp_value, self.fixed, self.steps = value, exp_value, fixed, steps
        choices = i64(1) << count_bits(self.pool & forces.masters)
        return self.add_masters(0, 0, fixed, stats, tags, max(steps // choices, i64(4)))

    def add_masters(
        self, start: i64, depth: i64, units: i64, stats: i64, tags: i64, steps: i64
    ) -> bool:
        """Each choice of Guild Masters has steps of its own. One helps just by being there."""
        forces = self.forces
        is_whole = self.add_followers(depth, units, stats, tags, steps)
        if units & forces.masters and meets(stats, self.needs) and not self.requires & ~tags:
            return is_whole
        unit = start
        while forces.masters >> unit:
            if self.pool >> unit & 1:
                self.added[depth] = unit
                is_whole &= self.add_masters(
                    unit + 1, depth + 1, units | (i64(1) << unit), stats + forces.stats[unit],
                    tags | forces.tags[unit], steps,
                )  # fmt: skip
            unit += 1
        return is_whole

    def add_followers(self, depth: i64, units: i64, stats: i64, tags: i64, steps: i64) -> bool:
        """A member needs a Guild Master or an extra party, and loot needs a Guild Master."""
        forces = self.forces
        followers: i64 = 0
        fees: i64 = 0
        seats: i64 = 0
        self.most_fees = 0
        for seat in range(forces.players):
            own = forces.of_seat[seat]
            if units & own & forces.masters:
                able = self.pool & own & ~forces.masters
            elif meets(self.extras, for_seat(seat, 1)):
                able = self.pool & own & forces.members
            else:
                continue
            if able or units & own:
                followers, seats = followers | able, seats + 1
                fees += for_seat(seat, count_bits(units & own & forces.paid))
                self.most_fees += field(self.fees, seat)
        if seats < (2 if self.only_shared else 1):
            return True
        count: i64 = 0
        for unit in range(forces.count):
            if followers >> unit & 1:
                self.helpers[count] = unit
                count += 1
        self.steps = steps
        self.grow(0, count, depth, units, stats, tags, fees)
        return self.steps > 0

    def grow(
        self, start: i64, end: i64, depth: i64, units: i64, stats: i64, tags: i64, fees: i64
    ) -> None:
        """Add each of the helpers listed in turn, most helpful first, and go on with the rest."""
        forces, helpers = self.forces, self.helpers
        short, missing = shortfall(stats, self.needs), self.requires & ~tags
        if units and not short and not missing:
            self.record(depth, units, stats, fees)
            return
        self.steps -= 1
        lacking, last = points(short), end
        affordable = self.most_fees - points(fees)
        stats_left: i64 = 0
        free_gain: i64 = 0
        top_gain: i64 = 0
        for index in range(start, end):
            unit = helpers[index] & UNIT
            is_paid = forces.paid >> unit & 1
            if is_paid and not meets(self.fees, fees + for_seat(forces.seat[unit], 1)):
                continue
            gain = lacking - points(shortfall(forces.stats[unit], short))
            entry = gain + HAS_TAG if forces.tags[unit] & missing else gain
            if entry or not (short or missing):
                stats_left += forces.stats[unit]
                if is_paid:
                    top_gain = max(top_gain, gain)
                else:
                    free_gain += gain
                entry, place = (entry << UNIT_BITS) | unit, last
                while place > end and helpers[place - 1] < entry:
                    helpers[place] = helpers[place - 1]
                    place -= 1
                helpers[place] = entry
                last += 1
        for index in range(end, last):
            unit, gain = helpers[index] & UNIT, helpers[index] >> UNIT_BITS
            if not missing:
                top_gain = min(top_gain, gain)
            elif gain < HAS_TAG:
                return
            if free_gain + affordable * top_gain < lacking or not meets(stats_left, short):
                return
            if self.steps <= 0 and index > end:
                return
            self.added[depth] = unit
            fee = for_seat(forces.seat[unit], forces.paid >> unit & 1)
            self.grow(
                index + 1, last, depth + 1, units | (i64(1) << unit), stats + forces.stats[unit],
                tags | forces.tags[unit], fees + fee,
            )  # fmt: skip
            stats_left -= forces.stats[unit]

    def can_spare(self, depth: i64, units: i64, stats: i64) -> bool:
        """Whether the team would do as well without one of the units added."""
        forces = self.forces
        for level in range(depth):
            unit = self.added[level]
            others = units & ~(i64(1) << unit)
            if not others or not meets(stats - forces.stats[unit], self.needs):
                continue
            if forces.tags[unit] & self.requires and self.requires & ~forces.tags_of(others):
                continue
            if not forces.masters >> unit & 1:
                return True
            own = others & forces.of_seat[forces.seat[unit]]
            if own & forces.masters or (not own and others & forces.masters):
                return True
        return False

    def record(self, depth: i64, units: i64, stats: i64, fees: i64) -> None:
        forces = self.forces
        self.steps -= 1
        if units & forces.loners:
            stats -= forces.lost_in_company(units)
            if not meets(stats, self.needs):
                return
        extras: i64 = 0
        for seat in range(forces.players):
            own = units & forces.of_seat[seat]
            if self.only_shared and own == units:
                return
            if own and not own & forces.masters:
                extras += for_seat(seat, 1)
        masters = count_bits(units & forces.masters)
        value = self.value + (self.exp_value if masters else i64(0)) - self.fee_value * points(fees)
        if value > 0 and not self.can_spare(depth, units, stats):
            self.found.add(self.post, units, fees, extras, masters + points(extras), value)
