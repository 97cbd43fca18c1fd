"""Who can go on a quest this round, laid out for the bots' searches."""

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from evenhand.engine import NONE, zeros

from .components import MASTER, MEMBER
from .memo import is_newcomer, was_exhausted
from .position import Position
from .stats import LARGEST, points

MOST_UNITS: Final = 60
UNIT_BITS: Final = 6  # To sort units by a score, their numbers go in the bits below it.
UNIT: Final = 63
PLACE: Final = 0xFFFF


def count_bits(bits: i64) -> i64:
    found: i64 = 0
    while bits:
        bits &= bits - 1
        found += 1
    return found


@final
class Forces:
    """A unit is a piece that can go. A set of units is a number with a bit for each.

    Guild Masters come first, then members, then loot, each from the strongest down. Where there
    are more than MOST_UNITS, the last are left out.
    """

    def __init__(self, players: i64) -> None:
        self.players = players
        self.count: i64 = 0
        self.order: vec[i64] = zeros(MOST_UNITS + 1)
        # For each unit.
        self.seat: vec[i64] = zeros(MOST_UNITS)
        self.place: vec[i64] = zeros(MOST_UNITS)
        self.stats: vec[i64] = zeros(MOST_UNITS)
        self.tags: vec[i64] = zeros(MOST_UNITS)
        self.lone_bonus: vec[i64] = zeros(MOST_UNITS)
        # Sets of units.
        self.of_seat: vec[i64] = zeros(players)
        self.masters: i64 = 0
        self.members: i64 = 0
        self.paid: i64 = 0
        self.loners: i64 = 0  # Those that are weaker beside another player's party.

    def read(self, at: Position, with_assigned: bool) -> None:
        """Pieces assigned to the quest under way count in any case."""
        self.count = self.masters = self.members = self.paid = self.loners = 0
        for seat in range(self.players):
            self.of_seat[seat] = 0
            guild = at.guilds[seat]
            for place in range(i64(len(guild.pieces))):
                piece = guild.pieces[place]
                is_free = with_assigned or piece.post == NONE or piece.post == at.post
                is_ready = not (was_exhausted(piece) or is_newcomer(at, piece))
                if is_free and is_ready and piece.card.can_go:
                    weakness = LARGEST - points(guild.stats_of(piece))
                    self.line_up((piece.card.role << 40) | (weakness << 20) | (seat << 16) | place)
        for unit in range(self.count):
            seat, place, bit = (
                (self.order[unit] >> 16) & 15,
                self.order[unit] & PLACE,
                i64(1) << unit,
            )
            guild = at.guilds[seat]
            piece = guild.pieces[place]
            self.seat[unit], self.place[unit] = seat, place
            self.stats[unit], self.tags[unit] = guild.stats_of(piece), piece.card.tags
            self.of_seat[seat] |= bit
            if piece.lone_bonus():
                self.lone_bonus[unit], self.loners = piece.lone_bonus(), self.loners | bit
            if piece.card.role == MASTER:
                self.masters |= bit
            elif piece.card.role == MEMBER:
                self.members |= bit
            if guild.is_paid(piece) and at.box.quest_fee > 0:
                self.paid |= bit

    def line_up(self, key: i64) -> None:
        unit = self.count
        while unit > 0 and self.order[unit - 1] > key:
            self.order[unit] = self.order[unit - 1]
            unit -= 1
        self.order[unit] = key
        self.count = min(self.count + 1, i64(MOST_UNITS))

    def stats_of(self, units: i64) -> i64:
        stats: i64 = 0
        for unit in range(self.count):
            stats += self.stats[unit] * (units >> unit & 1)
        return stats

    def lost_in_company(self, units: i64) -> i64:
        stats: i64 = 0
        for unit in range(self.count):
            if (units & self.loners) >> unit & 1 and units & ~self.of_seat[self.seat[unit]]:
                stats += self.lone_bonus[unit]
        return stats

    def most_points(self, units: i64, fees: i64) -> i64:
        """The most that these units can add up to, if only so many can be paid."""
        most: i64 = 0
        for unit in range(self.count):
            if units >> unit & 1:
                fees -= self.paid >> unit & 1
                if fees >= 0 or not self.paid >> unit & 1:
                    most += points(self.stats[unit])
        return most

    def tags_of(self, units: i64) -> i64:
        tags: i64 = 0
        for unit in range(self.count):
            tags |= self.tags[unit] * (units >> unit & 1)
        return tags
