"""What one player could do with their pawns now: where to bring how many, and from where.

A tile is often worth nothing for one more pawn and a great deal for two. So a move is valued at
the average gain of the best push that the player has the cards and pawns to complete.
"""

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from evenhand.engine import NONE, Effect, Pile, zero_floats, zeros

from . import position as p
from . import words as w
from .appraisal import Appraisal
from .choices import can_target, sends_to_plantation
from .components import GUILDHALL
from .contests import Contests
from .position import Position

NEVER: Final = -1e6
DEEPEST: Final = 4


@final
class Plans:
    def __init__(self, at: Position, contests: Contests, weights: dict[str, float]) -> None:
        self.at = at
        self.contests = contests
        self.value: Appraisal = contests.value
        self.depth: i64 = max(1, min(int(weights["depth"]), DEEPEST))
        sites = len(at.box.sites)
        self.seen: vec[i64] = zeros(sites)
        self.weighed: vec[i64] = zeros(sites)  # The largest push weighed at that decision.
        self.baseline: vec[float] = zero_floats(sites)  # The worth that it had to beat.
        self.cards: vec[i64] = zeros(sites)  # The cards in hand that can move a pawn there.
        # For each site: the best average gain from pushes of up to 1, 2... pawns, and their sizes.
        self.gains: vec[float] = zero_floats(sites * DEEPEST)
        self.sizes: vec[i64] = zeros(sites * DEEPEST)
        # For each site, the loss in taking a pawn away. Then the pawns, most easily spared first.
        self.loss: vec[float] = zero_floats(sites)
        self.spare: vec[i64] = zeros(max(list(at.box.pawns)))
        self.spare_count: i64 = 0
        self.suit_cards: vec[i64] = zeros(w.SUIT_COUNT)
        self.can_hire: i64 = 0
        self.waiting: i64 = 0  # Pawns in the Guildhall.
        self.chosen = Pile()

    def survey(self, at: Position) -> None:
        self.at = at
        bot, in_turn = self.value.bot, at.stage == p.TURNS
        for suit in range(i64(w.SUIT_COUNT)):
            self.suit_cards[suit] = 0
        if in_turn and bot.allows(w.MOVE):
            for number in at.player.hand.items:
                self.suit_cards[at.box.cards[number].suit] += 1
        self.can_hire = at.player.supply if in_turn and bot.allows(w.HIRE) else i64(0)

        self.waiting, self.spare_count = at.pawns_on(GUILDHALL, at.seat), 0
        self.list_pawns(GUILDHALL, self.value.guildhall_bonus())
        for tile in at.board.face_up.items:
            self.cards[tile] = self.cards_for(tile)
            pawns = at.pawns_on(tile, at.seat)
            if pawns:
                self.contests.look_at(tile)
                now = self.contests.worth(tile, pawns)
                self.list_pawns(tile, now - self.contests.worth(tile, pawns - 1))

    # Where pawns come from

    def list_pawns(self, site: i64, loss: float) -> None:
        self.loss[site] = loss
        for _ in range(self.at.pawns_on(site, self.at.seat)):
            place = self.spare_count
            while place and self.loss[self.spare[place - 1]] > loss:
                self.spare[place] = self.spare[place - 1]
                place -= 1
            self.spare[place] = site
            self.spare_count += 1

    def loss_of_pawn(self, rank: i64, target: i64) -> float:
        """The loss in moving the pawn that is easiest to spare, next easiest, and so on."""
        for place in range(self.spare_count):
            if self.spare[place] != target:
                if not rank:
                    return self.loss[self.spare[place]]
                rank -= 1
        return -NEVER

    def loss_in_leaving(self, source: i64) -> float:
        board = self.at.board
        if board.master[source] == self.at.seat:
            return self.value.master(source, board.suit[source]) - self.value.pawn
        return self.loss[source]

    # Where they go

    def cards_for(self, tile: i64) -> i64:
        if not self.at.board.reaches(self.at.seat, tile):
            return 0
        suits = self.at.box.suits[tile]
        cards: i64 = 0
        for suit in range(i64(w.SUIT_COUNT)):
            cards += self.suit_cards[suit] * ((suits >> suit) & 1)
        return cards

    def best_push(self, site: i64, moves: i64) -> i64:
        """The place in `gains` and `sizes` of the best push that so many moves can make."""
        if self.seen[site] != self.contests.decision:
            self.seen[site], self.weighed[site] = self.contests.decision, 0
            self.contests.look_at(site)
        moves = max(min(moves, self.depth), i64(1))
        while self.weighed[site] < moves:
            self.weigh_larger_push(site)
        return site * DEEPEST + moves - 1

    def weigh_larger_push(self, site: i64) -> None:
        """Each pawn after the first is charged for: it leaves some tile, or is hired."""
        at, size = self.at, self.weighed[site] + 1
        pawns, place = at.pawns_on(site, at.seat), site * DEEPEST + size - 1
        self.weighed[site] = size
        if size == 1:
            self.baseline[site] = self.contests.worth(site, pawns)
        else:
            loss, hires = self.loss_of_pawn(size - 1, site), size - self.waiting
            if 0 < hires <= min(self.can_hire, len(at.player.hand.items) - size):
                loss = min(loss, max(self.value.card - self.value.pawn, 0.0))
            self.baseline[site] += loss
        gain = (self.contests.worth(site, pawns + size) - self.baseline[site]) / float(size)
        if size > 1 and gain <= self.gains[place - 1]:
            gain, size = self.gains[place - 1], self.sizes[place - 1]
        self.gains[place], self.sizes[place] = gain, size

    def gain(self, site: i64, moves: i64) -> float:
        return self.gains[self.best_push(site, moves)]

    def gain_from_effect(self, effect: Effect, hired: i64, suit_played: i64) -> float:
        """The gain from an effect's moves, made greedily, once so many more pawns are hired."""
        at, total, left = self.at, 0.0, effect.amount
        to_plantation = sends_to_plantation(effect)
        targets = at.board.plantations if to_plantation else at.board.face_up
        rank = -hired
        while self.chosen.size():
            self.chosen.draw()
        while left:
            best, best_gain, best_size = i64(NONE), 0.0, i64(0)
            for site in targets.items:
                if (to_plantation or can_target(at, effect, site)) and not self.chosen.count(site):
                    cards = self.cards[site]
                    if cards and (at.box.suits[site] >> suit_played) & 1:
                        cards -= 1
                    push = self.best_push(site, left + cards)
                    gain = self.gains[push]
                    if gain > best_gain and rank >= 0:
                        gain -= self.loss_of_pawn(rank, site)
                    if gain > best_gain:
                        best, best_gain, best_size = site, gain, min(self.sizes[push], left)
            if best == NONE:
                break
            self.chosen.add(best)
            total += best_gain * float(best_size)
            left -= best_size
            rank += best_size
        return total

    # Beadles, thresholds and vetoes

    def gain_from_hastening(self, tile: i64, nearer: i64) -> float:
        """The gain from bringing a tile nearer its threshold, with or without a pawn to follow."""
        at, contests, gain = self.at, self.contests, 0.0
        if at.crowd(tile):
            pawns = at.pawns_on(tile, at.seat)
            contests.look_at(tile)
            gain = contests.worth_if(tile, pawns, nearer, False) - contests.worth(tile, pawns)
        return max(gain, self.gain_with_a_pawn_more(tile, nearer))

    def gain_with_a_pawn_more(self, tile: i64, nearer: i64) -> float:
        if not self.cards[tile]:
            return NEVER
        contests, pawns = self.contests, self.at.pawns_on(tile, self.at.seat)
        contests.look_at(tile)
        price = self.value.card + self.loss_of_pawn(0, tile) + contests.worth(tile, pawns)
        anyway = max(contests.worth(tile, pawns + 1) - price, 0.0)
        return contests.worth_if(tile, pawns + 1, nearer, False) - price - anyway

    def gain_from_lowering(self, tile: i64) -> float:
        """A lower threshold lasts only for the round, so it must bring on the vote."""
        at = self.at
        lacking = at.threshold(tile) - at.beadles.count(tile) - at.crowd(tile)
        lower = min(at.box.threshold_reduction, at.threshold(tile) - 1)
        if not self.contests.tiles_resolve or lacking > lower + min(self.cards[tile], i64(1)):
            return 0.0
        if lacking > lower:
            return self.gain_with_a_pawn_more(tile, lower)
        return self.gain_from_hastening(tile, lower)

    def gain_from_beadle_leaving(self, beadle: i64) -> float:
        at, tile = self.at, self.at.beadles.items[beadle]
        if tile == NONE:
            return 0.0
        self.contests.look_at(tile)
        pawns = at.pawns_on(tile, at.seat)
        return self.contests.worth_if(tile, pawns, -1, False) - self.contests.worth(tile, pawns)

    def gain_from_best_target(self, effect: Effect) -> float:
        """For an effect that moves a Beadle or lowers a threshold."""
        at, best, leaving = self.at, 0.0, NEVER
        if effect.verb == w.HASTEN:
            for tile in at.board.face_up.items:
                if can_target(at, effect, tile):
                    best = max(best, self.gain_from_lowering(tile))
            return best
        mover: i64 = 0
        for beadle in range(at.beadles.size()):
            gain = self.gain_from_beadle_leaving(beadle)
            if gain > leaving:
                mover, leaving = beadle, gain
        for tile in at.board.face_up.items:
            if tile != at.beadles.items[mover] and can_target(at, effect, tile):
                best = max(best, leaving + self.gain_from_hastening(tile, 1))
        return best

    def gain_from_veto(self, site: i64) -> float:
        pawns = self.at.pawns_on(site, self.at.seat)
        if not pawns:
            return 0.0
        self.contests.look_at(site)
        return self.contests.worth_if(site, pawns, 0, True) - self.contests.worth(site, pawns)
