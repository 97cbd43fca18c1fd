"""The table's plan for a quest phase: who goes on which quest."""

from functools import lru_cache
from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from evenhand.engine import NONE, zeros

from . import words as w
from .appraisal import Appraisal
from .components import Components
from .forces import MOST_UNITS, Forces, count_bits
from .forecast import Forecast
from .memo import Memo
from .packing import MOST_QUESTS
from .position import Position
from .solver import URGENT, Solver
from .stats import meets

CENTS: Final = 100.0


def affordable(at: Position, silver: i64) -> i64:
    return min(silver // max(at.box.quest_fee, i64(1)), i64(MOST_UNITS))


@final
class Campaign:
    """Made either from the start of the phase, or from what has been assigned so far."""

    def __init__(self, players: i64, value: Appraisal, effort: i64) -> None:
        self.value = value
        self.forces = Forces(players)
        self.solver = Solver(self.forces, effort)
        self.team_for: vec[i64] = zeros(MOST_QUESTS)

    def plan_from_start(self, at: Position) -> None:
        self.forces.read(at, True)
        self.solver.begin((i64(1) << at.board.size()) - 1)
        for seat in range(at.players):
            fees = affordable(at, at.total(seat, w.SILVER))
            self.solver.enlist(seat, fees, at.guilds[seat].extra_parties)
        self.plan(at, True)

    def plan_greedily(self, at: Position, forecast: Forecast) -> None:
        """From the start of the phase, with no search."""
        self.forces.read(at, True)
        self.value.survey(at)
        forecast.share_out(at, False)
        for post in range(at.board.size()):
            self.team_for[post] = 0
        for index in range(forecast.count):
            post = forecast.missions[index]
            self.team_for[post] = forecast.team[post]

    def plan_from_here(self, at: Position) -> None:
        """Once a quest has been called off, the leader counts on nobody else for a new one."""
        forces, solver = self.forces, self.solver
        forces.read(at, False)
        solver.begin(((i64(1) << at.board.size()) - 1) & ~(at.assigned | at.called_off))
        solver.begun, solver.fixed = at.post, self.assigned_units(at, at.post)
        for seat in range(at.leader, at.players):
            if seat <= at.seat or not at.called_off:
                begun = solver.fixed & forces.of_seat[seat]
                fees = affordable(at, at.unpromised_silver(seat)) + count_bits(begun & forces.paid)
                is_extra = begun != 0 and not begun & forces.masters
                solver.enlist(seat, fees, at.guilds[seat].spare_parties() + i64(is_extra))
            if seat < at.seat:
                solver.passed |= forces.of_seat[seat]
        self.plan(at, not at.called_off)

    def assigned_units(self, at: Position, post: i64) -> i64:
        forces = self.forces
        units: i64 = 0
        if post != NONE:
            for unit in range(forces.count):
                if at.guilds[forces.seat[unit]].pieces[forces.place[unit]].post == post:
                    units |= i64(1) << unit
        return units

    def plan(self, at: Position, can_win: bool) -> None:
        """A plan that wins the game comes before any other."""
        self.value.survey(at)
        solver = self.solver
        solver.teams.fee_value = i64(CENTS * self.value.silver * float(at.box.quest_fee))
        needs: i64 = 0
        for post in range(at.board.size()):
            if solver.open >> post & 1:
                quest = at.quest_at(post)
                needs += quest.needs
                solver.value[post] = i64(CENTS * self.value.of_post[post])
                solver.exp_value[post] = i64(CENTS * self.value.exp * float(quest.exp))
        quests = count_bits(solver.open)
        can_win = can_win and quests <= solver.parties
        can_win = can_win and meets(self.forces.stats_of(solver.units), needs)
        solver.solve(at, URGENT if can_win else i64(0))
        if can_win and solver.chosen.count < quests:
            solver.solve(at, 0)
        for post in range(at.board.size()):
            self.team_for[post] = 0
        for team in range(solver.chosen.count):
            self.team_for[solver.chosen.post[team]] = solver.chosen.units[team]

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


@final
class Council:
    """Keeps the plan from the start of the phase, and makes another if the table leaves it."""

    def __init__(self, players: i64, box: Components, weights: dict[str, float]) -> None:
        value = Appraisal(box, weights)
        effort = i64(min(weights["effort"], 1e9))
        self.memo = Memo()
        self.searches, self.forecast = effort > 0, Forecast(players, box, value, weights)
        self.agreed = Campaign(players, value, effort)
        self.fallback = Campaign(players, value, effort)

    def plan_for(self, at: Position) -> Campaign:
        self.memo.begin()
        self.memo.see_table(at)
        if self.memo.changed and self.searches:
            self.agreed.plan_from_start(at)
        elif self.memo.changed:
            self.agreed.plan_greedily(at, self.forecast)
        if self.agreed.is_being_followed(at):
            return self.agreed
        self.fallback.plan_from_here(at)
        return self.fallback


@lru_cache(maxsize=8)
def council_for(
    players: int, box: Components, weights: tuple[tuple[str, float], ...], is_rehearsed: bool
) -> Council:
    """Bots that judge alike would each make the same plan, so they share the work."""
    return Council(players, box, dict(weights))
