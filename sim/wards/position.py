"""What lies on the table in a game of Guilds of London, and who can see it."""

from enum import Enum
from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from evenhand.engine import (
    NONE,
    Effect,
    Hand,
    Part,
    Pile,
    Ruleset,
    Script,
    SeenBy,
    State,
    Zone,
    zeros,
)

from . import words as w
from .board import Board
from .components import GUILDHALL, Components


class Phase(Enum):
    """What the player is deciding."""

    KEEPING = "a Mayoral card to keep"
    PLAYING = "a card or token to play"
    PAYING = "a coin to pay"
    OVER_HAND_LIMIT = "a discard, over the hand limit"
    TARGETING = "where an effect acts"
    NEGOTIATING = "a pawn to replace"
    CHOOSING_SLOT = "the Master's slot"
    CHOOSING = "a choice in a card's text"
    # Steps that need no decision.
    NEXT_EFFECT = "nothing: an effect is next"
    NEXT_OPENING_CHOICE = "nothing: the set-up goes on"
    NEXT_TURN = "nothing: a turn is next"
    NEXT_VOTE = "nothing: a vote is next"
    SECOND_REWARD = "nothing: second place is next"
    RESUMING = "nothing: play goes on after a trigger"
    SCORING = "nothing: the game is scored"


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
class Player(Part):
    def __init__(self, at: State, box: Components, seat: i64) -> None:
        self.hand = at.declare(Hand("hand", box.card_pieces, SeenBy.OWNER, seat))
        self.mayoral = at.declare(Hand("mayoral cards", box.mayoral_pieces, SeenBy.OWNER, seat))
        self.offer = at.declare(
            Hand("mayoral cards to choose from", box.mayoral_pieces, SeenBy.OWNER, seat)
        )
        self.sites = Pile()  # Those that hold any of the player's pawns, in order of number.
        self.supply: i64 = box.pawns[seat]
        self.neutrals: i64 = 0
        self.plantation_wins: i64 = 0


class Position(State):
    def __init__(self, ruleset: Ruleset) -> None:
        super().__init__(ruleset)
        box: Components = ruleset.box
        self.box = box
        self.seats = vec[Player]([Player(self, box, seat) for seat in range(ruleset.players)])
        self.player = self.seats[0]
        self.deck = self.declare_deck("deck", "discards", box.card_pieces)
        self.mayoral_deck = self.declare_deck(
            "mayoral deck", "mayoral discards", box.mayoral_pieces
        )
        self.token_deck = self.declare_deck("token stack", "spent tokens", box.token_pieces)
        self.set_aside = self.declare(Zone("neutral wards to come", box.tile_pieces, SeenBy.NOBODY))
        self.set_aside.only = box.ward_tiles
        self.stack = self.declare(Zone("stack", box.tile_pieces, SeenBy.NOBODY))
        self.board = Board(self, box)
        self.pawns = zeros(len(box.sites) * ruleset.players)  # For each site, those of each seat,
        self.crowds = zeros(len(box.sites))  # and those of all seats.
        self.beadles = Pile()  # The tile of each.
        self.neutral_pool: i64 = box.neutral_pawns

        # The round.
        self.stage: i64 = TURNS
        self.order = Pile()
        self.turn: i64 = 0  # A place in the order.
        self.hastened = Pile()  # The tiles whose thresholds were lowered, once for each time.
        self.vetoed = Pile()
        self.due = Pile()  # The sites still to be voted on, with the next on top.
        # The turn.
        self.phase = Phase.KEEPING
        self.plays: i64 = 0
        self.spent = self.declare(Zone("played", box.card_pieces))  # Discarded as the turn ends.
        self.owed: i64 = 0  # Coins to pay, cards to keep, or pawns that may yet be moved.
        # The vote.
        self.site: i64 = NONE
        self.candidates: i64 = 0
        self.passes: i64 = 0
        self.neutrals_placed: i64 = 0
        self.runner_up: i64 = NONE
        # The effects being resolved, and the phase that follows them.
        self.script = Script()
        self.next_phase = Phase.PLAYING
        # Where play stood when a trigger broke into it.
        self.paused_seat: i64 = 0
        self.paused_phase = Phase.PLAYING

    def pieces_by_seat(self) -> list[tuple[int, str, str]]:
        names, masters = list(self.ruleset.items), enumerate(list(self.board.master))
        sites = [(int(seat), self.box.sites[at].item) for at, seat in masters if seat != NONE]
        tiles = [(seat, "mastered", names[item]) for seat, item in sites if seat < self.players]
        return super().pieces_by_seat() + tiles

    def loose_pieces(self) -> list[str]:
        pawns = ["pawn: neutral"] * (self.neutral_pool + self.neutrals_placed)
        for seat, player in enumerate(self.seats):
            standing = sum(list(self.pawns)[seat :: self.players]) + list(self.board.master).count(
                seat
            )
            pawns += ["pawn: neutral"] * player.neutrals
            pawns += [f"pawn: seat {seat}"] * (player.supply + standing)
        return pawns

    def take_tiles(self, count: i64, kind: Pile) -> Pile:
        """Search the stack for its first tiles of a kind."""
        found = Pile()
        place = self.stack.size()
        while found.size() < count:
            place -= 1
            if kind.find(self.stack.items[place]) != NONE:
                found.add(self.stack.take_at(place))
        return found

    def give_decision(self, seat: i64, phase: Phase) -> None:
        self.seat, self.player, self.phase = seat, self.seats[seat], phase

    def board_to_change(self) -> Board:
        """A bot may keep what it has worked out until `changes` goes up."""
        self.board.changes += 1
        return self.board

    def effect(self) -> Effect:
        """The effect that waits for a decision."""
        return self.script.effect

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
