"""What a neutral pawn can do for one player in the negotiation under way."""

from typing import Final

from librt.vecs import vec
from mypy_extensions import i64

from evenhand.engine import NONE, zeros

from .contests import DEADLOCK, Contests
from .voting import PER_PAWN, tie_break

# The chance that a rival who can undo the result with neutral pawns of their own does so.
REPRISAL: Final = 0.7


def gain_from_replacing(contests: Contests, victim: i64) -> float:
    """The best gain from replacing this pawn, and then those of whoever stands highest."""
    at = contests.at
    contests.look_at(at.site)
    standings = zeros(at.players)
    for seat in range(at.players):
        if at.pawns_on(at.site, seat):
            standings[seat] = at.pawns_on(at.site, seat) * PER_PAWN + tie_break(at, at.site, seat)
    before, best = likely_result(contests, standings, at.player.neutrals), -1e6
    for spent in range(i64(1), at.player.neutrals + 1):
        standings[victim] -= PER_PAWN
        if standings[victim] < PER_PAWN:
            standings[victim] = 0
        gain = likely_result(contests, standings, at.player.neutrals - spent) - before
        best = max(best, gain - float(spent) * (contests.value.neutral + 0.01))
        victim = strongest_rival(standings, at.seat)
        if victim == NONE:
            break
    return best


def strongest_rival(standings: vec[i64], seat: i64) -> i64:
    strongest: i64 = NONE
    highest: i64 = 0
    for rival in range(i64(len(standings))):
        if rival != seat and standings[rival] > highest:
            strongest, highest = rival, standings[rival]
    return strongest


def likely_result(contests: Contests, standings: vec[i64], neutrals_left: i64) -> float:
    """The result, allowing for a rival who can answer with more neutral pawns than are left."""
    at, worth = contests.at, result(contests, standings)
    own = standings[at.seat]
    for rival in range(at.players):
        theirs = at.seats[rival].neutrals
        if rival == at.seat or not theirs or not 0 < standings[rival] <= own:
            continue
        answered = standings[:]
        if theirs >= own // PER_PAWN:
            answered[at.seat] = 0
        else:
            answered[at.seat] -= max(theirs - neutrals_left, i64(0)) * PER_PAWN
        after = result(contests, answered)
        if after < worth:
            return worth + REPRISAL * (after - worth)
    return worth


def result(contests: Contests, standings: vec[i64]) -> float:
    """What the vote would be worth to the player, were it held on these standings."""
    at, site = contests.at, contests.at.site
    own, highest = standings[at.seat], standings[max(strongest_rival(standings, at.seat), i64(0))]
    ahead: i64 = 0
    level: i64 = 0
    leaders: i64 = 0
    for rival in range(at.players):
        if rival != at.seat:
            ahead += 1 if standings[rival] > own else 0
            level += 1 if standings[rival] == own else 0
            leaders += 1 if standings[rival] == highest else 0
    if not ahead:
        win = contests.first[site] - contests.pawns_used_up(own // PER_PAWN)
        return DEADLOCK * contests.value.time * win if level else win
    if leaders > 1:
        return 0.0
    second = contests.second[site] if own and ahead == 1 and not level else 0.0
    return second - contests.denial[site]
