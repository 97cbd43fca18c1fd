"""The table's plan for a quest phase: who goes on which quest."""

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from evenhand.sim.core.pile import zeros
from evenhand.sim.games.guild_party import words as w
from evenhand.sim.games.guild_party.appraisal import Appraisal
from evenhand.sim.games.guild_party.components import NONE
from evenhand.sim.games.guild_party.forces import MOST_UNITS, Forces, count_bits
from evenhand.sim.games.guild_party.packing import MOST_QUESTS, Packing
from evenhand.sim.games.guild_party.position import Position
from evenhand.sim.games.guild_party.stats import meets
from evenhand.sim.games.guild_party.teams import POST, UNITS, Teams, for_seat

CENTS: Final = 100.0
URGENT: Final = 10_000_000  # More than any quests are worth, in hundredths of a point.


@final
class Campaign:
    """Made either from the start of the phase, or from what has been assigned so far."""

    def __init__(self, players: i64, value: Appraisal, effort: i64, teamwork: bool) -> None:
        self.value, self.effort, self.teamwork = value, effort, teamwork
        self.forces = Forces(players)
        self.teams = Teams(self.forces)
        self.packing = Packing(self.teams)
        self.team_for: vec[i64] = zeros(MOST_QUESTS)
        self.is_proven = False
        # What is left to decide.
        self.open: i64 = 0
        self.units: i64 = 0
        self.parties: i64 = 0
        self.begun: i64 = NONE

    def plan_from_start(self, at: Position) -> None:
        self.forces.read(at, True)
        self.open, self.begun = (i64(1) << at.board.size()) - 1, NONE
        self.units = self.parties = self.teams.fees = self.teams.extras = 0
        for seat in range(at.players):
            self.enlist(at, seat, at.total(seat, w.SILVER), at.guilds[seat].extra_parties)
        self.plan(at)

    def plan_from_here(self, at: Position) -> None:
        """Once a quest has been called off, the leader counts on nobody else for a new one."""
        forces = self.forces
        forces.read(at, False)
        self.open = ((i64(1) << at.board.size()) - 1) & ~(at.assigned | at.called_off)
        self.begun = at.post
        self.units = self.parties = self.teams.fees = self.teams.extras = 0
        for seat in range(at.leader, at.players):
            if seat == at.leader or seat <= at.seat or not at.called_off:
                begun = self.assigned_units(at, at.post) & forces.of_seat[seat]
                silver = at.unpromised_silver(seat) + at.box.quest_fee * count_bits(
                    begun & forces.paid
                )
                is_extra = begun != 0 and not begun & forces.masters
                self.enlist(at, seat, silver, at.guilds[seat].spare_parties() + i64(is_extra))
        self.plan(at)

    def assigned_units(self, at: Position, post: i64) -> i64:
        forces = self.forces
        units: i64 = 0
        if post != NONE:
            for unit in range(forces.count):
                if at.guilds[forces.seat[unit]].pieces[forces.place[unit]].post == post:
                    units |= i64(1) << unit
        return units

    def enlist(self, at: Position, seat: i64, silver: i64, extras: i64) -> None:
        forces, own = self.forces, self.forces.of_seat[seat]
        fees = min(silver // max(at.box.quest_fee, i64(1)), i64(MOST_UNITS))
        if not fees:
            own &= ~forces.paid
        extras = min(extras, count_bits(own & forces.members & ~forces.paid) + fees)
        extras = min(extras, count_bits(own & forces.members))
        self.teams.fees += for_seat(seat, fees)
        self.teams.extras += for_seat(seat, extras)
        self.parties += count_bits(own & forces.masters) + extras
        self.units |= own

    def plan(self, at: Position) -> None:
        """A plan that wins the game comes before any other."""
        self.value.survey(at)
        self.teams.fee_value = i64(CENTS * self.value.silver * float(at.box.quest_fee))
        remaining = at.board.size() - count_bits(
            at.assigned if self.open + 1 != 1 << at.board.size() else 0
        )
        if remaining == count_bits(self.open) <= self.parties and self.might_clear(at):
            self.solve(at, URGENT)
            if self.packing.best_count == remaining:
                return
        self.solve(at, 0)

    def might_clear(self, at: Position) -> bool:
        needs: i64 = 0
        for post in range(at.board.size()):
            if self.open >> post & 1:
                needs += at.quest_at(post).needs
        return meets(self.forces.stats_of(self.units), needs)

    def solve(self, at: Position, bonus: i64) -> None:
        forces, teams = self.forces, self.teams
        teams.count, self.is_proven = 0, True
        fixed = self.assigned_units(at, self.begun)
        free, posts = self.units & ~fixed, self.open
        if self.begun != NONE:
            posts &= ~(i64(1) << self.begun)
            joiners = free
            for seat in range(at.seat):
                joiners &= ~forces.of_seat[seat]
            teams.draw_on(joiners, False)
            self.list_teams(at, i64(1) << self.begun, bonus + URGENT, fixed, self.effort)
        for seat in range(at.players):
            teams.draw_on(free & forces.of_seat[seat], False)
            self.list_teams(at, posts, bonus, 0, self.effort)
        if self.teamwork and at.players > 1:
            teams.draw_on(free, True)
            self.list_teams(at, posts, bonus, 0, self.effort)
        if not self.packing.solve(self.parties, self.effort):
            self.is_proven = False
        for post in range(at.board.size()):
            self.team_for[post] = 0
        for index in range(self.packing.best_count):
            team = self.packing.best[index]
            self.team_for[teams.get(team, POST)] = teams.get(team, UNITS)

    def list_teams(self, at: Position, posts: i64, bonus: i64, fixed: i64, steps: i64) -> None:
        for post in range(at.board.size()):
            if posts >> post & 1:
                quest = at.quest_at(post)
                value = bonus + i64(CENTS * self.value.of_post[post])
                exp_value = i64(CENTS * self.value.exp * float(quest.exp))
                share = max(steps // count_bits(posts), i64(16))
                if not self.teams.list_for(post, quest, value, exp_value, fixed, share):
                    self.is_proven = False

    def is_being_followed(self, at: Position) -> bool:
        """Whether all that has happened in this quest phase agrees with a plan from its start."""
        forces = self.forces
        if at.called_off or (at.post != NONE and not self.team_for[at.post]):
            return False
        assigned: i64 = 0
        for unit in range(forces.count):
            post = at.guilds[forces.seat[unit]].pieces[forces.place[unit]].post
            if post != NONE:
                if not self.team_for[post] >> unit & 1:
                    return False
                assigned |= i64(1) << unit
        finished: i64 = 0
        passed: i64 = 0
        for seat in range(at.seat):
            passed |= forces.of_seat[seat]
            if seat < at.leader:
                finished = passed
        for post in range(at.board.size()):
            waiting = self.team_for[post] & ~assigned
            if waiting & (passed if post == at.post else finished):
                return False
            if at.assigned >> post & 1 and (waiting or not self.team_for[post]):
                return False
        return True

    def sends(self, post: i64, seat: i64, place: i64) -> bool:
        forces = self.forces
        for unit in range(forces.count):
            if forces.place[unit] == place and forces.seat[unit] == seat:
                return self.team_for[post] >> unit & 1 == 1
        return False

    def involves(self, post: i64, seat: i64) -> bool:
        return self.team_for[post] & self.forces.of_seat[seat] != 0
