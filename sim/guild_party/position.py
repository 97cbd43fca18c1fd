"""What lies on the table in a game of Guild Party. Only the order of the decks is hidden."""

from typing import Final, final

from mypy_extensions import i64

from evenhand.engine import Deck, Game, Log, Pile, State, Stream

from . import words as w
from .components import MASTER, MEMBER, NONE, Card, Components, Quest

# What the player is deciding.
CHOOSING_ACTION: Final = 0
TAKING_ACTION: Final = 1
CHOOSING_QUEST: Final = 2
FORMING_PARTY: Final = 3
GIVING_EXP: Final = 4
GIVING_LOOT: Final = 5
PICKING_MASTER: Final = 6
OVER_HAND_LIMIT: Final = 7

# The decks: one for each rarity of quest, and then these.
ADVENTURER_DECK: Final = 3
MASTER_DECK: Final = 4


@final
class Piece:
    """A card in a guild: a Guild Master, a member or loot."""

    def __init__(self, card: Card) -> None:
        self.card = card
        self.exp: i64 = 0
        self.exhausted = False
        self.used = False  # Its ability, this round.
        self.handled = False  # It was onboarded or contracted in the action under way.
        self.discounted = False  # It has made a card cheaper in the action under way.
        self.post: i64 = NONE  # The place on the board of the quest that it is assigned to.

    def copy(self) -> "Piece":
        twin = Piece(self.card)
        twin.exp, twin.exhausted, twin.used = self.exp, self.exhausted, self.used
        twin.handled, twin.discounted, twin.post = self.handled, self.discounted, self.post
        return twin


@final
class Guild:
    """One player's cards. The first piece is the first Guild Master."""

    def __init__(self) -> None:
        self.hand = Pile()
        self.pieces: list[Piece] = []
        self.classes: i64 = 0  # A bit for each class in the guild,
        self.doubled_classes: i64 = 0  # and for each that is there more than once.
        self.had_second_master = False
        self.scouted = False
        self.extra_parties: i64 = 0  # Those gained this round, whether or not they are formed.

    def copy(self) -> "Guild":
        twin = Guild()
        twin.hand.items = self.hand.items[:]
        twin.pieces = [piece.copy() for piece in self.pieces]
        twin.classes, twin.doubled_classes = self.classes, self.doubled_classes
        twin.had_second_master, twin.scouted = self.had_second_master, self.scouted
        twin.extra_parties = self.extra_parties
        return twin

    def admit(self, card: Card) -> None:
        self.pieces.append(Piece(card))
        self.count_class(card)

    def count_class(self, card: Card) -> None:
        if card.calling != NONE:
            self.doubled_classes |= self.classes & (1 << card.calling)
            self.classes |= 1 << card.calling

    def meets_condition(self, card: Card) -> bool:
        """Whether another card of the guild is of the class that this one's ability asks for."""
        wanted = card.ability.with_class
        if wanted == NONE:
            return True
        return (self.doubled_classes if wanted == card.calling else self.classes) >> wanted & 1 == 1

    def is_boosted(self, piece: Piece) -> bool:
        """Whether the piece's ability would be in force on a quest this round."""
        card = piece.card
        return piece.used or (card.ability.moment == w.QUEST and self.meets_condition(card))

    def stats_of(self, piece: Piece) -> i64:
        card = piece.card
        bonus = card.ability.bonus
        return card.stats + bonus if bonus and self.is_boosted(piece) else card.stats

    def is_paid(self, piece: Piece) -> bool:
        card = piece.card
        return card.role == MEMBER and not (card.ability.free and self.is_boosted(piece))

    def sent(self, post: i64, role: i64) -> i64:
        """How many Guild Masters, members or pieces of loot are assigned to that quest."""
        found: i64 = 0
        for piece in self.pieces:
            if piece.post == post and piece.card.role == role:
                found += 1
        return found

    def is_on(self, post: i64) -> bool:
        for piece in self.pieces:
            if piece.post == post:
                return True
        return False

    def spare_parties(self) -> i64:
        """The extra parties not yet formed. Each quest with members but no master takes one."""
        spare = self.extra_parties
        if spare:
            led: i64 = 0
            for piece in self.pieces:
                if piece.post != NONE and piece.card.role == MASTER:
                    led |= 1 << piece.post
            for piece in self.pieces:
                if piece.post != NONE and not led >> piece.post & 1:
                    led |= 1 << piece.post
                    spare -= 1
        return spare


class Position(State):
    def __init__(self, game: Game, box: Components, log: Log | None) -> None:
        super().__init__(game, log)
        self.game = game
        self.box = box
        self.guilds: list[Guild] = []
        self.decks: list[Deck] = []
        self.board = Pile()
        self.phase: i64 = CHOOSING_ACTION

        # The action phase. `handled` is the cards that the action under way has been taken on.
        self.turns_taken: i64 = 0
        self.action: i64 = NONE
        self.handled = Pile()
        self.silver_before: i64 = 0

        # The quest phase. Quests are known by their places on the board, and sets of them are bits.
        self.leader: i64 = NONE  # The player who is picking quests. Later seats may join them.
        self.post: i64 = NONE  # The quest whose parties are being formed or rewarded.
        self.assigned: i64 = 0
        self.called_off: i64 = 0  # Those that this leader picked, and whose parties fell short.

        self.masters_on_offer = Pile()

    def copy_position(self, source: "Position") -> None:
        self.copy_progress(source)
        self.guilds = [guild.copy() for guild in source.guilds]
        self.decks = [deck.copy() for deck in source.decks]
        self.board.items = source.board.items[:]
        self.phase, self.turns_taken, self.action = source.phase, source.turns_taken, source.action
        self.handled.items, self.silver_before = source.handled.items[:], source.silver_before
        self.leader, self.post = source.leader, source.post
        self.assigned, self.called_off = source.assigned, source.called_off
        self.masters_on_offer.items = source.masters_on_offer.items[:]

    def redeal(self, seat: i64, stream: Stream) -> None:
        for deck in self.decks:
            deck.forget_order(stream)

    def quest_at(self, post: i64) -> Quest:
        return self.box.quests[self.board.items[post]]

    def actions_left(self, seat: i64) -> i64:
        """The seat's actions still to come this round, counting one that is under way."""
        taken = (self.turns_taken + self.players - 1 - seat) // self.players
        return self.box.actions_per_round - taken

    def unpromised_silver(self, seat: i64) -> i64:
        """The seat's silver, less the fees of the members that it has assigned."""
        guild, silver = self.guilds[seat], self.total(seat, w.SILVER)
        for piece in guild.pieces:
            if piece.post != NONE and guild.is_paid(piece):
                silver -= self.box.quest_fee
        return silver
