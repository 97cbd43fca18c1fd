"""The first stage of solving a quest phase: every team that could complete each quest.

A team is all the parties on one quest, from one player or several. Only teams with nobody to spare
are listed, since a larger one costs more and gains nothing.
"""

from typing import Final, final

from librt.vecs import extend, vec
from mypy_extensions import i64

from evenhand.sim.core.pile import zeros
from evenhand.sim.games.guild_party.components import Quest
from evenhand.sim.games.guild_party.forces import MOST_UNITS, Forces, count_bits
from evenhand.sim.games.guild_party.stats import meets, shortfall

# A team's record.
POST: Final = 0
UNITS: Final = 1
FEES: Final = 2  # The paid members of each seat, packed as stats are.
EXTRAS: Final = 3  # The extra parties that each seat forms, likewise.
PARTIES: Final = 4
VALUE: Final = 5
RECORD: Final = 6


def for_seat(seat: i64, amount: i64) -> i64:
    return amount << (15 * seat)


@final
class Teams:
    def __init__(self, forces: Forces) -> None:
        self.forces = forces
        self.records: vec[i64] = zeros(64 * RECORD)
        self.count: i64 = 0
        # What each seat can still spend, packed as in a record, and what one fee is worth.
        self.fees: i64 = 0
        self.extras: i64 = 0
        self.fee_value: i64 = 0
        # The quest whose teams are being listed.
        self.post: i64 = 0
        self.needs: i64 = 0
        self.requires: i64 = 0
        self.value: i64 = 0
        self.exp_value: i64 = 0
        self.fixed: i64 = 0
        self.only_shared = False
        self.steps: i64 = 0
        # The units that may be added, and the stats and tags of each with all those after it.
        self.pool: vec[i64] = zeros(MOST_UNITS)
        self.pool_size: i64 = 0
        self.stats_to_come: vec[i64] = zeros(MOST_UNITS + 1)
        self.tags_to_come: vec[i64] = zeros(MOST_UNITS + 1)

    def get(self, team: i64, column: i64) -> i64:
        return self.records[team * RECORD + column]

    def draw_on(self, units: i64, only_shared: bool) -> None:
        """Set the units from which the next teams are made."""
        forces = self.forces
        self.only_shared, self.pool_size = only_shared, 0
        for unit in range(forces.count):
            if units >> unit & 1:
                self.pool[self.pool_size] = unit
                self.pool_size += 1
        place = self.pool_size
        self.stats_to_come[place] = self.tags_to_come[place] = 0
        while place > 0:
            place -= 1
            unit = self.pool[place]
            self.stats_to_come[place] = self.stats_to_come[place + 1] + forces.stats[unit]
            self.tags_to_come[place] = self.tags_to_come[place + 1] | forces.tags[unit]

    def list_for(
        self, post: i64, quest: Quest, value: i64, exp_value: i64, fixed: i64, steps: i64
    ) -> bool:
        """Add the teams that include the `fixed` units. Returns whether `steps` was enough."""
        forces = self.forces
        self.post, self.needs, self.requires = post, quest.needs, quest.requires
        self.value, self.exp_value, self.fixed, self.steps = value, exp_value, fixed, steps
        if not fixed:
            self.grow(0, 0, quest.needs, quest.requires, 0)
            return self.steps > 0
        fees: i64 = 0
        for seat in range(forces.players):
            fees += for_seat(seat, count_bits(fixed & forces.paid & forces.of_seat[seat]))
        short = shortfall(forces.stats_of(fixed), quest.needs)
        self.grow(0, fixed, short, quest.requires & ~forces.tags_of(fixed), fees)
        return self.steps > 0

    def grow(self, start: i64, units: i64, short: i64, missing: i64, fees: i64) -> None:
        """Add each unit from `start` on that helps. A Guild Master helps just by being there."""
        forces = self.forces
        is_complete = units != 0 and short == 0 and missing == 0
        if is_complete:
            self.record(units, fees)
            if units & forces.masters:
                return
        for place in range(start, self.pool_size):
            if missing & ~self.tags_to_come[place] or not meets(self.stats_to_come[place], short):
                return
            if self.steps <= 0:
                return
            unit = self.pool[place]
            bit, seat = i64(1) << unit, forces.seat[unit]
            still_short = shortfall(forces.stats[unit], short)
            still_missing = missing & ~forces.tags[unit]
            new_fees = fees + for_seat(seat, forces.paid >> unit & 1)
            if not forces.masters & bit:
                helps = still_short != short or still_missing != missing or units == 0
                has_party = units & forces.masters & forces.of_seat[seat] != 0 or (
                    forces.members & bit != 0 and meets(self.extras, for_seat(seat, 1))
                )
                if not (helps and has_party and meets(self.fees, new_fees)):
                    continue
            self.steps -= 1
            self.grow(place + 1, units | bit, still_short, still_missing, new_fees)

    def can_spare(self, units: i64) -> bool:
        """Whether the team would do as well without one of its units."""
        forces = self.forces
        stats: i64 = 0
        tags: i64 = 0
        doubled: i64 = 0
        for unit in range(forces.count):
            if units >> unit & 1:
                stats += forces.stats[unit]
                doubled |= tags & forces.tags[unit]
                tags |= forces.tags[unit]
        for unit in range(forces.count):
            if (units & ~self.fixed) >> unit & 1 and meets(stats - forces.stats[unit], self.needs):
                others = units & ~(i64(1) << unit)
                if not others or forces.tags[unit] & self.requires & ~doubled:
                    continue
                if not forces.masters >> unit & 1:
                    return True
                own = others & forces.of_seat[forces.seat[unit]]
                if own & forces.masters or (not own and others & forces.masters):
                    return True
        return False

    def record(self, units: i64, fees: i64) -> None:
        forces = self.forces
        extras: i64 = 0
        parties = count_bits(units & forces.masters)
        value = self.value + (self.exp_value if parties else i64(0))
        value -= self.fee_value * count_bits(units & forces.paid)
        for seat in range(forces.players):
            own = units & forces.of_seat[seat]
            if self.only_shared and own == units:
                return
            if own and not own & forces.masters:
                extras += for_seat(seat, 1)
                parties += 1
        if value <= 0 or self.can_spare(units):
            return
        place = self.count * RECORD
        if place == len(self.records):
            self.records = extend(self.records, zeros(place))
        records = self.records
        records[place + POST], records[place + UNITS] = self.post, units
        records[place + FEES], records[place + EXTRAS] = fees, extras
        records[place + PARTIES], records[place + VALUE] = parties, value
        self.count += 1
