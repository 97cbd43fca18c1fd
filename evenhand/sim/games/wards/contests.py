"""The contest for each tile, as one player sees it.

It counts what the tile needs to resolve, who would win it, and the chance that each rival who can
still get there overturns that. Of a rival's hand it knows only the size.
"""

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from evenhand.sim.core.pile import zero_floats, zeros
from evenhand.sim.games.wards import position as p
from evenhand.sim.games.wards import words as w
from evenhand.sim.games.wards.appraisal import Appraisal
from evenhand.sim.games.wards.components import GUILDHALL
from evenhand.sim.games.wards.position import Position
from evenhand.sim.games.wards.voting import tie_break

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

        # For each seat: whether it has yet to play this round, and how few tiles it has in view.
        self.to_play: vec[i64] = zeros(at.players)
        self.focus: vec[float] = zero_floats(at.players)
        self.tiles_resolve = self.plantations_resolve = False

        # For each site: the prizes, and the values worked out since its rivals' pawns changed.
        sites = len(at.box.sites)
        self.outlook: i64 = 0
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
        for place in range(at.players):
            seat = at.order.items[place]
            self.to_play[seat] = 1 if at.stage == p.TURNS and place > at.turn else 0
            tiles = 0.0
            for tile in at.board.face_up.items:
                if at.board.reaches(seat, tile):
                    tiles += 1.0
            self.focus[seat] = DISTRACTION / (DISTRACTION + tiles)

    def look_at(self, site: i64) -> None:
        """Bring a site up to date. This comes before any question about it, at each decision."""
        at = self.at
        scene: i64 = at.beadles.count(site) + 4 * at.vetoed.count(site) + 8 * at.due.count(site)
        scene += 16 * at.threshold(site)
        for seat in range(at.players):
            if seat != at.seat:
                scene = scene * 64 + at.pawns_on(site, seat)
        if self.appraised[site] != self.outlook:
            self.appraised[site] = self.outlook
            self.first[site] = self.value.first_prize(site)
            self.second[site] = self.value.second_prize(site)
            self.denial[site] = self.spite * self.value.worth(at.box.sites[site].reward)
            self.known[site] = 0
        elif scene != self.scene[site]:
            self.known[site] = 0
        self.scene[site] = scene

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
        at = self.at
        rivals = at.crowd(site) - at.pawns_on(site, at.seat)
        if not pawns and not rivals:
            return 0.0
        is_plantation = at.box.sites[site].is_plantation
        lacking = at.threshold(site) - at.beadles.count(site) - nearer - pawns - rivals
        if is_plantation:
            now = self.plantations_resolve or site in at.due.items
            chance = 1.0 if now else self.later_weight if self.value.growths_left else 0.0
        else:
            now = site in at.due.items or (self.tiles_resolve and lacking <= 0)
            chance = 1.0 if now else self.chance_of_a_later_vote(lacking)

        # The chances that no rival, and that just one, ends ahead of the player.
        first, second = 1.0 if pawns else 0.0, 0.0
        negotiable = not (now and (vetoed or site in at.vetoed.items))
        for rival in range(at.players if pawns else 0):
            if rival != at.seat:
                ahead = self.chance_of_losing_to(rival, site, pawns, now, negotiable)
                first, second = first * (1.0 - ahead), second * (1.0 - ahead) + first * ahead

        worth = first * self.first[site] + second * self.second[site]
        if rivals:
            worth -= (1.0 - first) * self.denial[site]
        if is_plantation:
            return chance * worth - float(pawns) * self.value.pawn
        return chance * (worth - first * self.pawns_used_up(pawns))

    def pawns_used_up(self, pawns: i64) -> float:
        """A loser's pawns go back to the Guildhall, but a winner's must be hired again."""
        return self.value.pawn * (float(pawns) if self.at.box.winner_pawns_to_supply else 1.0)

    def chance_of_a_later_vote(self, lacking: i64) -> float:
        turns = float(self.value.turns_left)
        chance = self.later_weight * min(1.0, turns / (1.0 + 0.5 * float(max(lacking, i64(0)))))
        for _ in range(lacking):
            chance *= self.progress_weight
        return chance

    def chance_of_losing_to(
        self, rival: i64, site: i64, pawns: i64, now: bool, negotiable: bool
    ) -> float:
        at = self.at
        theirs = at.pawns_on(site, rival)
        can_come = at.box.sites[site].is_plantation or at.board.reaches(rival, site)
        can_come = can_come and (self.to_play[rival] == 1 or not now)
        if not theirs and not can_come:
            return 0.0

        # The pawns that the rival must add to come out ahead. It may be a fraction.
        edge = tie_break(at, site, at.seat) - tie_break(at, site, rival)
        needed = float(pawns - theirs) + (1.0 if edge > 0 else 0.0 if edge < 0 else DEADLOCK)
        if negotiable:
            own = at.player.neutrals if self.value.bot.allows(w.NEGOTIATE) else 0
            lead = min(own, i64(2)) - min(at.seats[rival].neutrals, i64(2))
            needed += self.bargain_weight * float(lead) * (1.0 if now else 0.5)
        if not theirs:
            needed = max(needed, 1.0)
        if needed <= 0.0:
            return 1.0
        whole = i64(needed)
        fewer = 1.0 if not whole else 0.0
        more = 0.0
        if can_come:
            keen = self.focus[rival] * (self.threat_weight if theirs else self.stranger_weight)
            keen = min(1.0, 2.0 * keen)
            more = keen * self.chance_of_bringing(rival, site, whole + 1, now)
            if whole:
                fewer = keen * self.chance_of_bringing(rival, site, whole, now)
        return fewer + (more - fewer) * (needed - float(whole))

    def chance_of_bringing(self, rival: i64, site: i64, pawns: i64, now: bool) -> float:
        """Past those in the Guildhall and one from a tile, a pawn takes a card to hire too."""
        at = self.at
        to_hire = max(pawns - at.pawns_on(GUILDHALL, rival) - 1, i64(0))
        hand = at.seats[rival].hand.size() + (0 if now else at.box.turn_draw)
        hand = min(hand - to_hire, i64(LARGEST_HAND))
        if hand < pawns or pawns >= TOO_MANY:
            return 0.0
        odds = self.plantation_odds if at.box.sites[site].is_plantation else self.tile_odds
        return odds[hand * TOO_MANY + pawns]
