"""The contest for each tile, as one player sees it.

It counts what the tile needs to resolve, who would win it, and the chance that each rival who can
still get there overturns that. Of a rival's hand it knows only the size.
"""

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from evenhand.engine import NONE, zero_floats, zeros

from . import position as p
from . import words as w
from .appraisal import Appraisal
from .components import GUILDHALL
from .position import Position
from .voting import tie_break

# The chance that a card can bring a pawn to a given tile, by its suit or its ability.
CARD_FITS: Final = 0.3
CARD_FITS_PLANTATION: Final = 0.1
LARGEST_HAND: Final = 12
# No rival is thought to bring this many pawns to one tile.
TOO_MANY: Final = 6
# A deadlock leaves the tile to be won later, so it counts as this much of a lead.
DEADLOCK: Final = 0.3
# A rival with this many tiles to choose from is half as keen on each.
DISTRACTION: Final = 24.0
# Values are remembered for fewer pawns than this.
REMEMBERED: Final = 12


def chances_of_at_least(fits: float) -> vec[float]:
    """For each size of hand, the chance that at least 0, 1, 2... of its cards fit."""
    table = zero_floats((LARGEST_HAND + 1) * TOO_MANY)
    table[0] = 1.0
    for hand in range(1, LARGEST_HAND + 1):
        table[hand * TOO_MANY] = 1.0
        for cards in range(1, TOO_MANY):
            smaller = (hand - 1) * TOO_MANY + cards
            table[smaller + TOO_MANY] = fits * table[smaller - 1] + (1.0 - fits) * table[smaller]
    return table


@final
class Rival:
    """What a rival can do in this round, and where they stand on the site last sized up."""

    def __init__(self, seat: i64) -> None:
        self.seat = seat
        self.to_play = False
        self.speaks_first = False  # In a negotiation, before the player.
        self.hand: i64 = 0
        self.free_pawns: i64 = 0
        self.neutrals: i64 = 0
        self.focus = 0.0
        self.pawns: i64 = 0
        self.edge = 0.0  # The player's lead over them, if their pawns are equal.
        self.keenness = 0.0  # It is 0 if they cannot get there.


@final
class Contests:
    def __init__(self, at: Position, value: Appraisal, weights: dict[str, float]) -> None:
        self.at = at
        self.value = value
        self.spite = weights["spite"] / float(at.players - 1)
        self.threat_weight = weights["threat"]
        self.stranger_weight = weights["stranger"]
        self.bargain_weight = weights["bargain"]
        self.later_weight = weights["later"]
        self.progress_weight = weights["progress"]
        self.tile_odds: vec[float] = chances_of_at_least(CARD_FITS)
        self.plantation_odds: vec[float] = chances_of_at_least(CARD_FITS_PLANTATION)

        self.rivals = [Rival(0) for _ in range(at.players - 1)]
        self.neutrals: i64 = 0
        self.tiles_resolve = self.plantations_resolve = False
        # The site last sized up.
        self.site: i64 = NONE
        self.is_plantation = self.is_due = self.is_vetoed = False
        self.rival_pawns: i64 = 0
        self.lacking: i64 = 0  # Before the player's own pawns are counted.

        # For each site: the prizes, and the values worked out since its scene last changed.
        sites = len(at.box.sites)
        self.outlook: i64 = 0
        self.decision: i64 = 0
        self.looked_at: vec[i64] = zeros(sites)
        self.appraised: vec[i64] = zeros(sites)
        self.first: vec[float] = zero_floats(sites)
        self.second: vec[float] = zero_floats(sites)
        self.denial: vec[float] = zero_floats(sites)
        self.scene: vec[i64] = zeros(sites)
        self.known: vec[i64] = zeros(sites)
        self.values: vec[float] = zero_floats(sites * REMEMBERED)

    def survey(self, at: Position) -> None:
        """Size up the rivals, and forget every value."""
        self.at = at
        self.outlook += 1
        self.tiles_resolve = at.stage == p.TURNS and at.box.tiles_resolve_in(at.round)
        self.plantations_resolve = at.stage != p.GROWTH and at.box.has_growth(at.round)
        self.neutrals = at.player.neutrals if self.value.bot.allows(w.NEGOTIATE) else i64(0)
        place: i64 = 0
        before_player = True
        for seat in at.order.items:
            if seat == at.seat:
                before_player = False
                continue
            rival, player = self.rivals[place], at.seats[seat]
            place += 1
            rival.seat, rival.speaks_first = seat, before_player
            rival.to_play = at.stage == p.TURNS and not before_player
            rival.hand, rival.neutrals = player.hand.size(), player.neutrals
            rival.free_pawns = at.pawns_on(GUILDHALL, seat) + 1  # One is spared from some tile.
            tiles: i64 = 0
            for tile in at.board.face_up.items:
                tiles += (at.board.reach[tile] >> seat) & 1
            rival.focus = 2.0 * DISTRACTION / (DISTRACTION + float(tiles))

    def look_at(self, site: i64) -> None:
        """Bring a site up to date. This comes before any question about it, at each decision."""
        if self.looked_at[site] == self.decision:
            return
        at, self.looked_at[site] = self.at, self.decision
        scene: i64 = 0
        for marked in at.beadles.items:
            scene += 1 if marked == site else 0
        if len(at.vetoed.items) or len(at.due.items) or len(at.hastened.items):
            scene += 4 * at.vetoed.count(site) + 8 * at.due.count(site)
            scene += 16 * at.hastened.count(site)
        for seat in range(at.players):
            if seat != at.seat:
                scene = scene * 64 + at.pawns[site * at.players + seat]
        if self.appraised[site] != self.outlook:
            self.appraised[site] = self.outlook
            reward = self.value.worth(at.box.sites[site].reward)
            self.first[site] = self.value.first_prize(site, reward)
            self.second[site] = self.value.second_prize(site)
            self.denial[site] = self.spite * reward
        elif scene == self.scene[site]:
            return
        self.scene[site], self.known[site], self.site = scene, 0, NONE

    def size_up(self, site: i64) -> None:
        """Count what the site lacks, and see who stands there and who could come."""
        at = self.at
        self.site, self.is_plantation = site, at.box.sites[site].is_plantation
        self.is_due, self.is_vetoed = at.due.count(site) > 0, at.vetoed.count(site) > 0
        self.rival_pawns = 0
        own = tie_break(at, site, at.seat)
        for rival in self.rivals:
            rival.pawns = at.pawns_on(site, rival.seat)
            self.rival_pawns += rival.pawns
            rival.keenness = 0.0
            if self.is_plantation or at.board.reaches(rival.seat, site):
                keen = self.threat_weight if rival.pawns else self.stranger_weight
                rival.keenness = min(1.0, rival.focus * keen)
            if rival.pawns or rival.keenness > 0.0:
                theirs = tie_break(at, site, rival.seat)
                rival.edge = 1.0 if own > theirs else 0.0 if own < theirs else DEADLOCK
        self.lacking = at.threshold(site) - at.beadles.count(site) - self.rival_pawns

    def worth(self, site: i64, pawns: i64) -> float:
        """What the contest is worth to the player, with that many pawns in it."""
        if pawns < REMEMBERED and (self.known[site] >> pawns) & 1:
            return self.values[site * REMEMBERED + pawns]
        worth = self.worth_if(site, pawns, 0, False)
        if pawns < REMEMBERED:
            self.known[site] |= 1 << pawns
            self.values[site * REMEMBERED + pawns] = worth
        return worth

    def worth_if(self, site: i64, pawns: i64, nearer: i64, vetoed: bool) -> float:
        """The same, were the tile `nearer` its threshold by so much, or were it vetoed."""
        if site != self.site:
            self.size_up(site)
        lacking = self.lacking - nearer - pawns
        if self.is_plantation:
            now = self.is_due or self.plantations_resolve
            chance = 1.0 if now else self.later_weight if self.value.growths_left else 0.0
        else:
            now = self.is_due or (self.tiles_resolve and lacking <= 0)
            chance = 1.0 if now else self.chance_of_a_later_vote(lacking)
        denial = self.denial[site] if self.rival_pawns else 0.0
        if not pawns:
            return -chance * denial

        # The chances that no rival, and that just one, ends ahead of the player.
        first, second, survives = 1.0, 0.0, 1.0
        negotiable = not (now and (vetoed or self.is_vetoed))
        for rival in self.rivals:
            can_come = rival.keenness > 0.0 and (rival.to_play or not now)
            if rival.pawns or can_come:
                ahead = self.chance_of_losing_to(rival, pawns, now, negotiable, can_come)
                first, second = first * (1.0 - ahead), second * (1.0 - ahead) + first * ahead
                if negotiable and now and self.is_swept_off_by(rival, pawns):
                    survives = 1.0 - self.bargain_weight
        first *= survives

        worth = first * self.first[site] + survives * second * self.second[site]
        worth -= (1.0 - first) * denial
        if self.is_plantation:
            return chance * worth - float(pawns) * self.value.pawn
        return chance * (worth - first * self.pawns_used_up(pawns))

    def pawns_used_up(self, pawns: i64) -> float:
        """A loser's pawns go back to the Guildhall, but a winner's must be hired again."""
        return self.value.pawn * (float(pawns) if self.at.box.winner_pawns_to_supply else 1.0)

    def chance_of_a_later_vote(self, lacking: i64) -> float:
        turns, turns_needed = float(self.value.turns_left), 1.0 + 0.5 * float(max(lacking, i64(0)))
        chance = self.later_weight * (1.0 if turns >= turns_needed else turns / turns_needed)
        for _ in range(lacking):
            chance *= self.progress_weight
        return chance

    def is_swept_off_by(self, rival: Rival, pawns: i64) -> bool:
        """Whether the rival can replace all the player's pawns before losing their own."""
        if not rival.pawns or rival.neutrals < pawns:
            return False
        wins_race = pawns < rival.pawns or (pawns == rival.pawns and rival.speaks_first)
        return wins_race or self.neutrals < rival.pawns

    def chance_of_losing_to(
        self, rival: Rival, pawns: i64, now: bool, negotiable: bool, can_come: bool
    ) -> float:
        """It goes by the pawns that the rival must add to get ahead, which may be a fraction."""
        needed = float(pawns - rival.pawns) + rival.edge
        if negotiable:
            lead = min(self.neutrals, i64(2)) - min(rival.neutrals, i64(2))
            needed += self.bargain_weight * float(lead) * (1.0 if now else 0.5)
        if not rival.pawns:
            needed = max(needed, 1.0)
        if needed <= 0.0:
            return 1.0
        if not can_come:
            return max(1.0 - needed, 0.0)
        whole: i64 = 0
        while needed >= 1.0:
            whole, needed = whole + 1, needed - 1.0
        fewer = self.chance_of_bringing(rival, whole, now) if whole else 1.0
        return fewer + (self.chance_of_bringing(rival, whole + 1, now) - fewer) * needed

    def chance_of_bringing(self, rival: Rival, pawns: i64, now: bool) -> float:
        """A pawn that has yet to be hired takes a card for that too."""
        hand = rival.hand if now else rival.hand + self.at.box.turn_draw
        hand = min(hand - max(pawns - rival.free_pawns, i64(0)), i64(LARGEST_HAND))
        if hand < pawns or pawns >= TOO_MANY:
            return 0.0
        if self.is_plantation:
            return rival.keenness * self.plantation_odds[hand * TOO_MANY + pawns]
        return rival.keenness * self.tile_odds[hand * TOO_MANY + pawns]
