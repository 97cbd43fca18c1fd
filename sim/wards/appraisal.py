"""What cards, tokens, rewards and Masters are worth to one player, in points."""

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from evenhand.engine import (
    ABSENT,
    NONE,
    NOW,
    PAY,
    SCORE,
    SOON,
    Effect,
    HeuristicBot,
    Valuer,
    zero_floats,
)

from . import position as p
from . import scoring
from . import words as w
from .choices import sends_to_plantation
from .components import GUILDHALL
from .position import Position

# Rough rates, for guessing what a Mayoral card will score. One who holds the card steers for it.
MASTERS_A_TURN: Final = 0.55
POINTS_A_MASTER: Final = 6.0
PAIRS_A_MASTER: Final = 0.45
TOKENS_A_TURN: Final = 0.2
STEERING: Final = 1.4
# What each card more to choose from adds to a Mayoral draw.
CHOICE: Final = 0.2
# How much of its usual worth a thing adds to the final score, fitted to games of self-play.
CARD_KEPT: Final = 0.9
PAWN_WAITING: Final = 0.6
PAWN_PLACED: Final = 2.0
TOKEN_KEPT: Final = 0.6
MASTER_A_TURN: Final = 0.15


@final
class Appraisal:
    """Values that hold for as long as the round, the board and the Mayoral cards stay the same."""

    def __init__(self, at: Position, bot: HeuristicBot, weights: dict[str, float]) -> None:
        self.at = at
        self.bot = bot
        self.card_weight = weights["card"]
        self.pawn_weight = weights["pawn"]
        self.move_weight = weights["move"]
        self.coin_weight = weights["coin"]
        self.veto_weight = weights["veto"]
        self.neutral_weight = weights["neutral"]
        self.mayoral_card_weight = weights["mayoral_card"]
        self.mayoral_weight = weights["mayoral"]
        self.master_weight = weights["master"]
        self.adjacency_weight = weights["adjacency"]
        self.room_weight = weights["room"]
        self.plantation_weight = weights["plantation"]
        self.home_weight = weights["home"]
        self.raid_weight = weights["raid"]

        self.turns_left: i64 = 0  # After this round.
        self.growths_left: i64 = 0  # This round's included.
        self.time = 0.0  # The share of a resource's worth that there is still time to use.
        self.card = self.pawn = self.coin = self.veto = self.neutral = self.pair = 0.0
        # What the Mayoral cards held add to a Master of each suit, and to each thing.
        self.suit_bonus: vec[float] = zero_floats(w.SUIT_COUNT)
        self.bonus: vec[float] = zero_floats(len(w.THINGS))
        self.text = Valuer(at.ruleset.texts, self.worth_of_phrase)
        self.mayoral_text = Valuer(at.ruleset.texts, self.forecast_of_phrase)

    def survey(self, at: Position) -> None:
        self.at, box = at, at.box
        self.turns_left = box.rounds - at.round
        self.growths_left = 0
        for coming in range(at.round + (1 if at.stage == p.GROWTH else 0), box.rounds + 1):
            if box.has_growth(coming):
                self.growths_left += 1
        self.time = min(1.0, 0.4 + 0.3 * float(self.turns_left)) if self.turns_left else 0.0
        self.read_mayoral_cards()
        self.card = self.card_weight * self.time
        self.pawn = self.pawn_weight * self.time
        self.coin = self.coin_weight * self.time + self.bonus[w.PER_COIN]
        self.veto = self.bonus[w.PER_VETO]
        if self.bot.allows(w.VETO):
            self.veto += self.veto_weight * self.time
        self.neutral = self.neutral_weight * self.time if self.bot.allows(w.NEGOTIATE) else 0.0
        self.pair = self.adjacency_weight * float(box.adjacent_master_points)
        self.pair += self.bonus[w.PER_PAIR]

    def standing(self) -> float:
        """The points that the player is heading for, less those that anyone would still make."""
        at, seat, player = self.at, self.at.seat, self.at.player
        points = float(at.total(seat, SCORE))
        points += float(at.board.adjacent_pairs(seat) * at.box.adjacent_master_points)
        for number in player.mayoral.items:
            points += self.forecast(at.box.mayoral_cards[number].effects[0])
        points += MASTER_A_TURN * float(at.total(seat, w.MASTERS) * (self.turns_left + 1))

        placed: i64 = 0
        for site in range(i64(len(at.box.sites))):
            placed += 0 if site == GUILDHALL else at.pawns_on(site, seat)
        pawns = PAWN_PLACED * float(placed) + PAWN_WAITING * float(at.pawns_on(GUILDHALL, seat))
        tokens = self.coin_weight * float(at.total(seat, w.COINS))
        tokens += self.veto_weight * float(at.total(seat, w.VETOES))
        means = self.pawn_weight * pawns + TOKEN_KEPT * tokens
        means += CARD_KEPT * self.card_weight * float(player.hand.size())
        means += CARD_KEPT * self.neutral_weight * float(player.neutrals)
        return points + means * max(self.time, 0.5)

    # Mayoral cards

    def read_mayoral_cards(self) -> None:
        at = self.at
        for suit in range(i64(w.SUIT_COUNT)):
            self.suit_bonus[suit] = 0.0
        for thing in range(i64(len(self.bonus))):
            self.bonus[thing] = 0.0
        for number in at.player.mayoral.items:
            rule = at.box.mayoral_cards[number].effects[0]
            points = self.mayoral_weight * float(rule.amount)
            if rule.verb == w.SCORE_SUIT:
                self.suit_bonus[rule.what] += points
            elif rule.verb == w.SCORE_THINGS:
                self.bonus[rule.what] += points
            elif rule.verb == w.SCORE_SETS:
                self.value_sets(rule.other_amount, points)

    def value_sets(self, size: i64, points: float) -> None:
        """A suit that the next set lacks is worth its share of what is missing."""
        counts = scoring.masters_by_suit(self.at, self.at.seat)
        sets = scoring.sets_of_suits(counts, size)
        missing = (sets + 1) * size
        for count in counts:
            missing -= min(count, sets + 1)
        share = 1.0 if missing == 1 else self.time / float(missing + 1)
        for suit in range(i64(w.SUIT_COUNT)):
            if counts[suit] <= sets:
                self.suit_bonus[suit] += points * share

    def forecast(self, rule: Effect) -> float:
        """What a Mayoral card should score by the end."""
        if rule.is_plain:
            return self.forecast_of_phrase(rule, float(rule.amount), False)
        return self.mayoral_text.of(self.at, rule, self.time if self.turns_left else NOW)

    def forecast_of_phrase(self, rule: Effect, points: float, now: bool) -> float:
        if rule.verb == w.SCORE_FLAT:
            return points
        at = self.at
        masters = MASTERS_A_TURN * float(self.turns_left + 1)
        if rule.verb == w.SCORE_IDLE_CARDS:
            return points * 0.2 * float(at.player.mayoral.size() + 1)
        if rule.verb == w.SCORE_POINTS:
            score = float(at.total(at.seat, SCORE)) + (masters + 1.0) * POINTS_A_MASTER
            return points * score / float(rule.other_amount)
        so_far = float(scoring.times_scored(rule.verb, at, at.seat, rule))
        if rule.verb == w.SCORE_SETS:
            size = float(rule.other_amount)
            at_most = (float(at.total(at.seat, w.MASTERS)) + masters) / size
            return points * max(so_far, at_most * (1.0 - 0.02 * size * size))
        if rule.verb == w.SCORE_SUIT or rule.what <= w.PER_SPECIAL:
            return points * (so_far + masters * min(1.0, STEERING * self.share_of_tiles(rule)))
        return points * (so_far + self.things_to_come(rule.what, masters))

    def share_of_tiles(self, rule: Effect) -> float:
        """Of the tiles within reach, the share that the card would count."""
        at = self.at
        counted, tiles = 1.0, float(w.SUIT_COUNT)  # A guess at the tiles not yet laid.
        for tile in at.board.face_up.items:
            if at.board.reaches(at.seat, tile):
                tiles += 1.0
                if rule.verb == w.SCORE_SUIT:
                    counted += float(at.box.sites[tile].slots.count(rule.what))
                elif scoring.counts_as(at, tile, rule.what):
                    counted += 1.0
        return counted / tiles

    def things_to_come(self, thing: i64, masters: float) -> float:
        at = self.at
        if thing == w.PER_PAIR:
            return masters * PAIRS_A_MASTER
        if thing == w.PER_GUILDHALL_PAWN:
            return max(0.0, 4.0 - float(at.pawns_on(GUILDHALL, at.seat)))
        if thing == w.PER_PLANTATION_WIN:
            return float(self.growths_left * at.box.plantations) / float(at.players + 1)
        in_play = at.box.coin_tokens if thing == w.PER_COIN else at.box.veto_tokens
        return TOKENS_A_TURN * float(self.turns_left) if in_play else 0.0

    # Rewards

    def worth(self, effects: list[Effect]) -> float:
        """What the effects are worth at some later time, on a board as yet unknown."""
        total = 0.0
        for effect in effects:
            total += self.worth_of(effect)
        return total

    def worth_of(self, effect: Effect) -> float:
        if effect.is_plain:
            return self.worth_of_phrase(effect, float(effect.amount), False)
        return self.text.of(self.at, effect, SOON)

    def worth_of_phrase(self, effect: Effect, amount: float, now: bool) -> float:
        box, verb = self.at.box, effect.verb
        if verb == PAY:
            token = self.coin if effect.what == w.COINS else self.veto
            return -amount * (1.0 if effect.what == SCORE else token)
        if verb == w.GAIN_POINTS:
            return amount
        if verb == w.GAIN_COINS:
            return amount * self.coin if box.coin_tokens else 0.0
        if verb == w.GAIN_VETOES:
            return amount * self.veto if box.veto_tokens else 0.0
        if verb == w.HIRE_PAWNS:
            return amount * (0.8 * self.pawn + self.guildhall_bonus())
        if verb == w.DRAW_CARDS:
            return amount * self.card
        if verb == w.TAKE_NEUTRALS:
            return min(amount, float(box.neutral_pawns)) * self.neutral
        if verb == w.DRAW_MAYORAL:
            kept = amount if effect.other_amount == ABSENT else float(effect.other_amount)
            return self.mayoral_card_weight * kept * (1.0 + CHOICE * min(amount - kept, 4.0))
        if not self.bot.allows(w.REWARD):
            return 0.0
        move = self.move_weight * self.time
        if verb == w.MOVE_BEADLE:
            return move
        if verb == w.HASTEN:
            return move * float(min(box.threshold_reduction, i64(3)))
        if sends_to_plantation(effect):
            in_play = box.plantations > 0 and self.growths_left > 0
            return amount * move * self.plantation_weight if in_play else 0.0
        return amount * move * (0.75 if verb == w.MOVE_TO_SUIT else 1.0)

    def guildhall_bonus(self) -> float:
        """A pawn there counts for a Mayoral card only if it is still there at the end."""
        return self.bonus[w.PER_GUILDHALL_PAWN] / float(1 + self.turns_left)

    # Masters

    def master(self, tile: i64, suit: i64) -> float:
        """A Master on the tile, with the pairs that it makes and may come to make."""
        at = self.at
        total = self.master_weight + self.suit_bonus[suit]
        for thing in range(i64(w.PER_SPECIAL + 1)):
            if self.bonus[thing] > 0.0 and scoring.counts_as(at, tile, thing):
                total += self.bonus[thing]
        room = self.room_weight * self.time * float(at.board.face_up_beside(tile))
        total += self.pair * (float(at.board.masters_beside(tile, at.seat)) + room)
        if at.board.ward[tile] != NONE:
            total += self.home_weight if at.board.owner(tile) == at.seat else self.raid_weight
        return total

    def first_prize(self, number: i64, reward: float) -> float:
        """What winning is worth, given the worth of the reward."""
        site = self.at.box.sites[number]
        if site.is_plantation:
            bonus = self.bonus[w.PER_PLANTATION_WIN]
            return self.plantation_weight * reward + bonus
        best = site.slots.top()
        for suit in site.slots.items:
            if self.suit_bonus[suit] > self.suit_bonus[best]:
                best = suit
        return reward + self.master(number, best)

    def second_prize(self, number: i64) -> float:
        box, token = self.at.box, self.at.board.tokens.items[number]
        if token != NONE:
            return self.worth(box.tokens[token].effects)
        return self.plantation_weight * self.worth(box.sites[number].second_reward)
