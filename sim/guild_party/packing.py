"""The second stage of solving a quest phase: the most valuable teams that can all go at once.

It is a branch-and-bound search. Teams are tried in order of their value for each party, so the
first answer is the greedy one. Given enough steps, the last is the best there is.
"""

from typing import Final, final

from librt.vecs import extend, vec
from mypy_extensions import i64

from evenhand.engine import zeros

from .forces import MOST_UNITS
from .stats import meets
from .teams import TeamList

MOST_QUESTS: Final = 60
# An entry in a list of teams holds the team's value for each party, rounded up, above its number.
TEAM_BITS: Final = 24
TEAM: Final = 0xFFFFFF


def sort_down(entries: vec[i64], count: i64) -> None:
    """Shell's sort, largest first."""
    gap: i64 = 1
    while gap < count // 4:
        gap = 3 * gap + 1
    while gap:
        for last in range(gap, count):
            entry, place = entries[last], last
            while place >= gap and entries[place - gap] < entry:
                entries[place] = entries[place - gap]
                place -= gap
            entries[place] = entry
        gap //= 3


@final
class Packing:
    def __init__(self, teams: TeamList) -> None:
        self.teams = teams
        self.lists: vec[i64] = zeros(256)  # At each depth, the teams that still fit.
        self.most_for: vec[i64] = zeros(MOST_QUESTS)
        self.path: vec[i64] = zeros(MOST_UNITS)
        self.steps: i64 = 0
        self.best: vec[i64] = zeros(MOST_UNITS)
        self.best_count: i64 = 0
        self.best_value: i64 = 0

    def solve(self, parties: i64, fees: i64, extras: i64, to_beat: i64, steps: i64) -> bool:
        """Find teams worth more than `to_beat`. Returns whether `steps` was enough."""
        teams = self.teams
        self.make_room(teams.count)
        for team in range(teams.count):
            self.most_for[teams.post[team]] = 0
        for team in range(teams.count):
            post, value = teams.post[team], teams.value[team]
            self.most_for[post] = max(self.most_for[post], value)
            rate = (value - 1) // teams.parties[team] + 1
            self.lists[team] = (rate << TEAM_BITS) | team
        sort_down(self.lists, teams.count)
        self.best_count, self.best_value, self.steps = 0, to_beat, steps
        self.search(0, teams.count, 0, 0, parties, fees, extras)
        return self.steps > 0

    def make_room(self, size: i64) -> None:
        if size > len(self.lists):
            self.lists = extend(self.lists, zeros(size))

    def search(
        self, start: i64, end: i64, depth: i64, value: i64, parties: i64, fees: i64, extras: i64
    ) -> None:
        """Take each team of the list in turn, and go on with the later ones that fit beside it."""
        teams = self.teams
        self.make_room(2 * end - start)
        for place in range(start, end):
            entry = self.lists[place]
            if value + (entry >> TEAM_BITS) * parties <= self.best_value:
                return
            if self.steps <= 0 and place > start:
                return
            team = self.path[depth] = entry & TEAM
            new_value = value + teams.value[team]
            if new_value > self.best_value:
                self.best_value, self.best_count = new_value, depth + 1
                for level in range(depth + 1):
                    self.best[level] = self.path[level]
            left = parties - teams.parties[team]
            if left > 0:
                fees_left, extras_left = (
                    fees - teams.fees[team],
                    extras - teams.extras[team],
                )
                new_end = self.narrow(
                    place, end, self.best_value - new_value, left, fees_left, extras_left
                )
                if new_end > end:
                    self.search(end, new_end, depth + 1, new_value, left, fees_left, extras_left)

    def narrow(
        self, taken: i64, end: i64, to_beat: i64, parties: i64, fees: i64, extras: i64
    ) -> i64:
        """List, from `end` on, the teams that fit beside the one taken, and return the new end.

        The list is left empty if its teams cannot be worth more than `to_beat`. The bound on their
        worth fills the parties with the best rates, and takes no more from a quest than it has.
        """
        teams, lists = self.teams, self.lists
        units, post = teams.units[lists[taken] & TEAM], teams.post[lists[taken] & TEAM]
        new_end, top_rate = end, lists[taken] >> TEAM_BITS
        counted: i64 = 0
        bound, room = 0.0, float(parties)
        self.steps -= 1
        for place in range(taken + 1, end):
            entry = lists[place]
            team, rate = entry & TEAM, entry >> TEAM_BITS
            if teams.units[team] & units or teams.post[team] == post:
                continue
            if rate + top_rate * (parties - 1) <= to_beat:
                break
            if not (meets(fees, teams.fees[team]) and meets(extras, teams.extras[team])):
                continue
            if new_end == end:
                top_rate = rate
            lists[new_end] = entry
            new_end += 1
            other = teams.post[team]
            if room > 0.0 and not counted >> other & 1:
                counted |= i64(1) << other
                share = min(room, float(self.most_for[other]) / float(rate))
                bound, room = bound + share * float(rate), room - share
                if parties == 1 or (room <= 0.0 and bound < float(to_beat) + 0.5):
                    break
        self.steps -= (end - taken) >> 4
        return new_end if bound >= float(to_beat) + 0.5 else end
