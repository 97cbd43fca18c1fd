"""How well a player stands as a turn begins, for `expert` to judge an unfinished game by."""

from typing import Final

from mypy_extensions import i64

from evenhand.engine import SCORE

from . import words as w
from .appraisal import Appraisal
from .scoring import election_points

# How much of its appraised worth a thing adds to the final score, fitted to games of self-play.
GOLD: Final = 0.9
GOODS: Final = 0.7
INCOME: Final = 1.2
BELL_POWER: Final = 0.7
WORKER: Final = 0.35
ELECTION: Final = 0.3
# In points: any good, and having the first worker on the track and not the last.
ANY_GOOD: Final = 0.3
FIRST_TO_PLACE: Final = 5.0


def standing(value: Appraisal) -> float:
    """The points that the seat last surveyed is heading for, less those that anyone would make."""
    at, box, turns = value.at, value.box, float(value.left + 1)
    seat, player = at.seat, at.player
    points = float(at.total(seat, SCORE) + player.transactions * box.transaction_points)
    for level in range(player.bells):
        points += float(box.bell_points[level])
    for level in range(player.loans):
        points += float(box.loan_points[level])
        points += INCOME * float(box.loan_interest[level]) * value.gold_stream
    if player.transport == w.TOP_LEVEL:
        points += float(box.ship_points) * turns
    points += ELECTION * (float(election_points(at, seat)) + value.election(float(at.votes(seat))))

    points += GOLD * float(at.gold()) * value.gold_with(turns)
    points += GOLD * float(at.total(seat, w.SHARES_HELD)) * value.share
    for good in range(i64(w.GOOD_COUNT)):
        points += float(at.goods(good)) * (GOODS * value.goods[good] + ANY_GOOD)
    for ship in player.ships.items:
        points += INCOME * value.ship_income(box.ships[ship])
    for location in range(i64(w.LOCATION_COUNT)):
        if at.bell_owners[location] == seat and location != w.WHITECHAPEL:
            points += BELL_POWER * value.bell_power(location, float(box.bell_powers[location]))

    points += WORKER * value.worker * float(at.total(seat, w.WORKERS)) * turns
    for place in range(at.track.size()):
        if at.track.items[place] == seat:
            return points - FIRST_TO_PLACE * float(place) / float(at.track.size())
    return points
