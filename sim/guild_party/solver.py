"""Solves a quest phase: the disjoint parties that complete the most valuable quests.

It lists the teams for each quest, and packs them. That is exact unless it runs out of effort. If it
does, each chosen team in turn is freed, and the much smaller problem that leaves is solved again.
"""

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from evenhand.engine import NONE, zeros

from .forces import Forces, count_bits
from .packing import MOST_QUESTS, Packing
from .position import Position
from .teams import TeamList, Teams, for_seat

URGENT: Final = 10_000_000  # More than any quests are worth, in hundredths of a point.
STEPS_PER_QUEST: Final = 10  # The effort is shared out as if among this many quests.


@final
class Solver:
    def __init__(self, forces: Forces, effort: i64) -> None:
        self.forces, self.effort = forces, effort
        self.teams = Teams(forces)
        self.packing = Packing(self.teams.found)
        # The quests, and what each is worth by itself and with a Guild Master there.
        self.open: i64 = 0
        self.value: vec[i64] = zeros(MOST_QUESTS)
        self.exp_value: vec[i64] = zeros(MOST_QUESTS)
        self.bonus: i64 = 0
        # The means.
        self.units: i64 = 0
        self.fees: i64 = 0
        self.extras: i64 = 0
        self.parties: i64 = 0
        # A quest that is under way, the units on it, and those that can no longer join it.
        self.begun: i64 = NONE
        self.fixed: i64 = 0
        self.passed: i64 = 0
        # The answer.
        self.chosen = TeamList(8)
        self.kept = TeamList(8)
        self.is_proven = False

    def begin(self, quests: i64) -> None:
        self.open, self.begun = quests, NONE
        self.units = self.fees = self.extras = self.parties = self.fixed = self.passed = 0

    def enlist(self, seat: i64, fees: i64, extras: i64) -> None:
        """Count on a seat that can pay this many fees, and form this many extra parties."""
        forces, own = self.forces, self.forces.of_seat[seat]
        members = count_bits(own & forces.members & ~forces.paid)
        members += min(fees, count_bits(own & forces.paid))
        extras = min(extras, members)
        self.units |= own if fees else own & ~forces.paid
        self.fees += for_seat(seat, fees)
        self.extras += for_seat(seat, extras)
        self.parties += count_bits(own & forces.masters) + extras

    def solve(self, at: Position, bonus: i64) -> None:
        """`bonus` is added to the worth of every quest."""
        self.bonus, self.chosen.count = bonus, 0
        self.is_proven = self.replace(at, NONE)
        if self.is_proven:
            return
        for _ in range(self.chosen.count):
            self.replace(at, 0)
        self.replace(at, NONE)

    def replace(self, at: Position, freed: i64) -> bool:
        """Make the best use of one chosen team's means and of those left over.

        The teams that this gives go to the end of the list. Returns whether the search was whole.
        """
        chosen, kept, teams, packing = self.chosen, self.kept, self.teams, self.packing
        quests, units, parties = self.open, self.units, self.parties
        teams.fees, teams.extras, kept.count = self.fees, self.extras, 0
        for team in range(chosen.count):
            if team != freed:
                kept.add_from(chosen, team)
                quests &= ~(i64(1) << chosen.post[team])
                units &= ~chosen.units[team]
                parties -= chosen.parties[team]
                teams.fees -= chosen.fees[team]
                teams.extras -= chosen.extras[team]
        if not parties:
            return True
        is_whole = self.list_teams(at, quests, units & ~self.fixed, parties)
        to_beat = i64(0) if freed == NONE else chosen.value[freed]
        is_whole &= packing.solve(parties, teams.fees, teams.extras, to_beat, self.effort)
        for index in range(packing.best_count):
            kept.add_from(teams.found, packing.best[index])
        if freed != NONE and not packing.best_count:
            kept.add_from(chosen, freed)
        self.chosen, self.kept = kept, chosen
        return is_whole

    def list_teams(self, at: Position, quests: i64, units: i64, parties: i64) -> bool:
        teams = self.teams
        teams.found.count = 0
        is_whole = True
        if self.begun != NONE and quests >> self.begun & 1:
            quests &= ~(i64(1) << self.begun)
            teams.draw_on(units & ~self.passed, False)
            is_whole = self.list_for(at, i64(1) << self.begun, URGENT, self.fixed)
        for seat in range(at.players):
            teams.draw_on(units & self.forces.of_seat[seat], False)
            is_whole &= self.list_for(at, quests, 0, 0)
        if at.players > 1 and parties > 1:
            teams.draw_on(units, True)
            is_whole &= self.list_for(at, quests, 0, 0)
        return is_whole

    def list_for(self, at: Position, quests: i64, bonus: i64, fixed: i64) -> bool:
        is_whole = True
        for post in range(at.board.size()):
            if quests >> post & 1:
                is_whole &= self.teams.list_for(
                    post, at.quest_at(post), self.value[post] + self.bonus + bonus,
                    self.exp_value[post], fixed, self.effort // STEPS_PER_QUEST,
                )  # fmt: skip
        return is_whole
