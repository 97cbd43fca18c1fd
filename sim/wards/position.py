"""What lies on the table in a game of Guilds of London, and who can see it."""

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from evenhand.engine import Deck, Effect, Game, Log, Pile, State, Stream

from . import words as w
from .board import Board
from .components import GUILDHALL, NONE, Components

# What the player is deciding.
KEEPING: Final = 0
PLAYING: Final = 1
PAYING: Final = 2
OVER_HAND_LIMIT: Final = 3
TARGETING: Final = 4
NEGOTIATING: Final = 5
CHOOSING_SLOT: Final = 6
# Steps that need no decision.
NEXT_EFFECT: Final = 7
NEXT_OPENING_CHOICE: Final = 8
NEXT_TURN: Final = 9
NEXT_VOTE: Final = 10
SECOND_REWARD: Final = 11

# The part of the round.
TURNS: Final = 0
RESOLUTION: Final = 1
GROWTH: Final = 2

SILVER: Final = 0
GOLDEN: Final = 1

# A discard's first detail.
A_CARD: Final = 0
A_COIN_TOKEN: Final = 1

NO_EFFECTS: Final[list[Effect]] = []


@final
class Player:
    def __init__(self) -> None:
        self.hand = Pile()
        self.mayoral = Pile()
        self.offer = Pile()  # Mayoral cards drawn, and not yet kept or discarded.
        self.sites = Pile()  # Those that hold any of the player's pawns, in order of number.
        self.supply: i64 = 0
        self.neutrals: i64 = 0
        self.plantation_wins: i64 = 0

    def copy_from(self, source: "Player") -> None:
        self.hand.items = source.hand.items[:]
        self.mayoral.items = source.mayoral.items[:]
        self.offer.items = source.offer.items[:]
        self.sites.items = source.sites.items[:]
        self.supply, self.neutrals = source.supply, source.neutrals
        self.plantation_wins = source.plantation_wins


class Position(State):
    def __init__(
        self, game: Game, box: Components, log: Log | None, board: Board, decks: list[Deck]
    ) -> None:
        super().__init__(game, log)
        self.game = game
        self.box = box
        self.board = board
        self.shares_board = False  # With a clone, until either changes it.
        self.deck, self.mayoral_deck, self.token_deck = decks[0], decks[1], decks[2]
        self.stack = Pile()
        self.set_aside = Pile()  # The Ward tiles of the neutral wards to come.
        self.seats = vec[Player]([Player() for _ in range(game.players)])
        self.player = self.seats[0]
        self.pawns: vec[i64] = vec[i64]()  # For each site, those of each seat,
        self.crowds: vec[i64] = vec[i64]()  # and those of all seats.
        self.beadles = Pile()  # The tile of each.
        self.neutral_pool: i64 = 0

        # The round.
        self.stage: i64 = TURNS
        self.order = Pile()
        self.turn: i64 = 0  # A place in the order.
        self.hastened = Pile()  # The tiles whose thresholds were lowered, once for each time.
        self.vetoed = Pile()
        self.due = Pile()  # The sites still to be voted on, with the next on top.
        # The turn.
        self.phase: i64 = KEEPING
        self.plays: i64 = 0
        self.spent = Pile()  # Its cards, which join the discards when it ends.
        self.owed: i64 = 0  # Coins to pay, cards to keep, or pawns that may yet be moved.
        # The vote.
        self.site: i64 = NONE
        self.candidates: i64 = 0
        self.passes: i64 = 0
        self.neutrals_placed: i64 = 0
        self.runner_up: i64 = NONE
        # The effects being resolved, what they come from, and the phase that follows them.
        self.effects: list[Effect] = NO_EFFECTS
        self.effects_done: i64 = 0
        self.cause: i64 = 0
        self.item: i64 = 0
        self.next_phase: i64 = PLAYING

    def copy_position(self, source: "Position") -> None:
        self.copy_progress(source)
        self.shares_board = source.shares_board = True
        self.stack.items, self.set_aside.items = source.stack.items[:], source.set_aside.items[:]
        for seat in range(self.players):
            self.seats[seat].copy_from(source.seats[seat])
        self.player = self.seats[self.seat]
        self.pawns, self.beadles.items = source.pawns[:], source.beadles.items[:]
        self.crowds, self.neutral_pool = source.crowds[:], source.neutral_pool
        self.stage, self.order.items, self.turn = source.stage, source.order.items[:], source.turn
        self.hastened.items, self.vetoed.items = source.hastened.items[:], source.vetoed.items[:]
        self.due.items, self.spent.items = source.due.items[:], source.spent.items[:]
        self.phase, self.plays, self.owed = source.phase, source.plays, source.owed
        self.site, self.candidates, self.passes = source.site, source.candidates, source.passes
        self.neutrals_placed, self.runner_up = source.neutrals_placed, source.runner_up
        self.effects, self.effects_done = source.effects, source.effects_done
        self.cause, self.item, self.next_phase = source.cause, source.item, source.next_phase

    def redeal(self, seat: i64, stream: Stream) -> None:
        rivals = [self.seats[other] for other in range(self.players) if other != seat]
        _deal_again(self.deck, [rival.hand for rival in rivals], stream)
        unseen = [rival.mayoral for rival in rivals] + [rival.offer for rival in rivals]
        _deal_again(self.mayoral_deck, unseen, stream)
        self.token_deck.forget_order(stream)

        tiles, wards = self.stack, self.set_aside.size()
        tiles.add_all(self.set_aside)
        tiles.forget_order(stream)
        self.set_aside = self.take_ward_tiles(wards)
        tiles.forget_order(stream)

    def take_ward_tiles(self, count: i64) -> Pile:
        """Search the stack for its first Ward tiles."""
        found = Pile()
        place = self.stack.size()
        while found.size() < count:
            place -= 1
            if self.box.sites[self.stack.items[place]].is_ward:
                found.add(self.stack.take_at(place))
        return found

    def give_decision(self, seat: i64, phase: i64) -> None:
        self.seat, self.player, self.phase = seat, self.seats[seat], phase

    def board_to_change(self) -> Board:
        if self.shares_board:
            self.board, self.shares_board = self.board.copy(), False
        self.board.changes += 1
        return self.board

    def effect(self) -> Effect:
        """The effect that waits for a decision."""
        return self.effects[self.effects_done - 1]

    # Pawns

    def pawns_on(self, site: i64, seat: i64) -> i64:
        place = site * self.players + seat
        return self.pawns[place]

    def add_pawns(self, site: i64, seat: i64, count: i64) -> None:
        before = self.pawns_on(site, seat)
        self.pawns[site * self.players + seat] = before + count
        self.crowds[site] += count
        if count and not before:
            self.seats[seat].sites.add_in_order(site)
        elif count and not before + count:
            self.seats[seat].sites.remove(site)

    def crowd(self, site: i64) -> i64:
        """The players' pawns on a site."""
        return self.crowds[site]

    def threshold(self, tile: i64) -> i64:
        lowered = self.hastened.count(tile) * self.box.threshold_reduction
        return max(self.box.sites[tile].threshold - lowered, i64(1))

    def hire(self, count: i64) -> None:
        hired = min(count, self.player.supply)
        self.player.supply -= hired
        self.add_pawns(GUILDHALL, self.seat, hired)

    def move_pawn(self, source: i64, target: i64, cause: i64) -> None:
        """A Master that moves leaves its tile face down, and nobody's."""
        seat, sites = self.seat, self.box.sites
        if self.board.master[source] == seat:
            self.board_to_change().master[source] = NONE
            self.change(seat, w.MASTERS, -1, cause, sites[source].item)
        else:
            self.add_pawns(source, seat, -1)
        self.add_pawns(target, seat, 1)
        self.note(seat, w.PAWN, 1, cause, sites[target].item)

    def send_beadle(self, beadle: i64) -> None:
        """The silver Beadle goes to the lowest face-up tile, and the golden to the highest."""
        tiles = self.board.face_up
        if not tiles.size():
            self.beadles.items[beadle] = NONE
        else:
            self.beadles.items[beadle] = tiles.items[0] if beadle == SILVER else tiles.top()

    # Cards

    def draw_cards(self, count: i64) -> None:
        while count > 0 and self.deck.available():
            self.player.hand.add_in_order(self.deck.draw())
            count -= 1

    def coins_at_hand(self) -> i64:
        """Every card in hand and every Coin token pays one coin."""
        return len(self.player.hand.items) + self.total(self.seat, w.COINS)


def _deal_again(deck: Deck, hands: list[Pile], stream: Stream) -> None:
    for hand in hands:
        deck.cards.add_all(hand)
    deck.forget_order(stream)
    for hand in hands:
        size = hand.size()
        hand.clear()
        for _ in range(size):
            hand.add_in_order(deck.cards.draw())
