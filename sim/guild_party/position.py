"""What lies on the table in a game of Guild Party. Only the order of the decks is hidden."""

from enum import Enum
from typing import Final, final

from mypy_extensions import i64

from evenhand.engine import NONE, Cue, Hand, Part, Pile, Ruleset, Script, SeenBy, State, Zone, bits

from . import words as w
from .components import LOOT, MASTER, MEMBER, Card, Components, Quest


class Phase(Enum):
    """What the player is deciding."""

    CHOOSING_ACTION = "an action"
    TAKING_ACTION = "another card for the action"
    CHOOSING_QUEST = "a quest"
    FORMING_PARTY = "who goes on the quest"
    GIVING_EXP = "who takes the experience"
    GIVING_LOOT = "who keeps the loot"
    PICKING_MASTER = "a second Guild Master"
    OVER_HAND_LIMIT = "a discard, over the hand limit"
    CHOOSING = "a choice in a card's text"


# The decks: one for each rarity of quest, and then these.
ADVENTURER_DECK: Final = 3
MASTER_DECK: Final = 4


@final
class Extras(Part):
    """What a card's text comes to this round, where it is more than a bare phrase."""

    def __init__(self) -> None:
        self.bonus: i64 = 0  # On a quest, as things stand,
        self.lone_bonus: i64 = 0  # and on top of that if no other player is there.
        self.gained: i64 = 0  # From abilities that have been used.
        self.free = self.freed = self.triggered = False
        self.discount: i64 = 0
        self.allies: i64 = 0  # The other players who were there when the ability was used.


@final
class Piece(Part):
    """A card in a guild: a Guild Master, a member or loot."""

    def __init__(self, card: Card) -> None:
        self.card = card
        self.exp: i64 = 0
        self.exhausted = False
        self.used = False  # Its ability, this round.
        self.handled = False  # It was onboarded or contracted in the action under way.
        self.discounted = False  # It has made a card cheaper in the action under way.
        self.post: i64 = NONE  # The place on the board of the quest that it is assigned to.
        self.extras: Extras | None = None

    def with_extras(self) -> Extras:
        extras = self.extras = self.extras or Extras()
        return extras

    def discount(self) -> i64:
        extras = self.extras
        return self.card.ability.discount + (i64(0) if extras is None else extras.discount)

    def lone_bonus(self) -> i64:
        extras = self.extras
        return i64(0) if extras is None else extras.lone_bonus


@final
class Guild(Part):
    """One player's cards. The first piece is the first Guild Master."""

    def __init__(self, hand: Hand) -> None:
        self.hand = hand
        self.pieces: list[Piece] = []
        self.classes: i64 = 0  # The set of classes in the guild,
        self.doubled_classes: i64 = 0  # and of those that are there more than once.
        self.had_second_master = False
        self.scouted = False
        self.extra_parties: i64 = 0  # Those gained this round, whether or not they are formed.
        self.allies: i64 = 0  # What `if you are alone` is judged by.

    def admit(self, card: Card) -> None:
        self.pieces.append(Piece(card))
        self.count_class(card)

    def count_class(self, card: Card) -> None:
        if card.calling != NONE:
            self.doubled_classes |= self.classes & bits.just(card.calling)
            self.classes |= bits.just(card.calling)

    def meets_condition(self, card: Card) -> bool:
        """Whether another card of the guild is of the class that this one's ability asks for."""
        wanted = card.ability.with_class
        if wanted == NONE:
            return True
        return bits.has(self.doubled_classes if wanted == card.calling else self.classes, wanted)

    def is_boosted(self, piece: Piece) -> bool:
        """Whether the piece's ability would be in force on a quest this round."""
        card = piece.card
        return piece.used or (card.ability.moment == w.QUEST and self.meets_condition(card))

    def stats_of(self, piece: Piece) -> i64:
        """Supposing that no other player joins the quest."""
        card, extras = piece.card, piece.extras
        bonus = card.ability.bonus
        stats = card.stats + bonus if bonus and self.is_boosted(piece) else card.stats
        return stats if extras is None else stats + extras.gained + extras.bonus + extras.lone_bonus

    def is_paid(self, piece: Piece) -> bool:
        card, extras = piece.card, piece.extras
        if extras is not None and (extras.free or extras.freed):
            return False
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
                    led |= bits.just(piece.post)
            for piece in self.pieces:
                if piece.post != NONE and not bits.has(led, piece.post):
                    led |= bits.just(piece.post)
                    spare -= 1
        return spare


class Position(State):
    def __init__(self, ruleset: Ruleset) -> None:
        super().__init__(ruleset)
        box: Components = ruleset.box
        self.box = box
        hands = [
            Hand("hands", box.adventurer_pieces, SeenBy.ALL, n) for n in range(ruleset.players)
        ]
        self.guilds = [Guild(self.declare(hand)) for hand in hands]
        self.decks = [
            self.declare_deck(f"{name} deck", f"{name} discards", pieces)
            for name, pieces in box.deck_pieces.items()
        ]
        self.board = self.declare(Zone("quests", box.deck_pieces[w.RARITIES[0]]))
        self.phase = Phase.CHOOSING_ACTION

        # The action phase. `handled` is the cards that the action under way has been taken on.
        self.turns_taken: i64 = 0
        self.action: i64 = NONE
        self.handled = Pile()
        self.silver_before: i64 = 0

        # The quest phase. Quests are known by their places on the board.
        self.leader: i64 = NONE  # The player who is picking quests. Later seats may join them.
        self.post: i64 = NONE  # The quest whose parties are being formed or rewarded.
        self.assigned: i64 = 0  # The set of those with a party.
        self.called_off: i64 = 0  # Those that this leader picked, and whose parties fell short.

        self.masters_on_offer = self.declare(Zone("masters on offer", box.master_pieces))
        self.has_text |= box.has_text
        self.script = Script()

    def pieces_by_seat(self) -> list[tuple[int, str, str]]:
        guilds = enumerate(self.guilds)
        members = [(seat, "guild", piece.card.name) for seat, own in guilds for piece in own.pieces]
        return super().pieces_by_seat() + members

    def loose_pieces(self) -> list[str]:
        cards = [piece.card for guild in self.guilds for piece in guild.pieces]
        if self.action in (w.SELL, w.TRADE):
            cards += [self.box.adventurers[number] for number in self.handled.items]
        return [f"card: {card.name}" for card in cards]

    def things(self, thing: i64, seat: i64) -> list[int]:
        guild, rarities = self.guilds[seat], len(w.RARITIES)
        if thing < rarities:
            quests = [self.box.quests[number] for number in self.board.items if number != NONE]
            return [quest.item for quest in quests if quest.rarity == thing]
        if thing == w.ALLIES or thing == w.PLAYERS:
            return [0] * (guild.allies if thing == w.ALLIES else self.players)
        if thing < w.ALL_MEMBERS:
            return [one.card.item for one in guild.pieces if one.card.calling == thing - rarities]
        role = MASTER if thing == w.GUILD_MASTERS else LOOT if thing == w.LOOT_KEPT else MEMBER
        return [
            piece.card.item
            for piece in guild.pieces
            if piece.card.role == role and (piece.exhausted or thing != w.EXHAUSTED_MEMBERS)
        ]

    def in_play(self, seat: i64) -> list[Cue]:
        return [
            Cue(seat, piece.card.ability.triggers, w.BY_TRIGGER, piece.card.item, place)
            for place, piece in enumerate(self.guilds[seat].pieces)
            if piece.card.ability.triggers
        ]

    def players_on(self, post: i64) -> i64:
        return len([guild for guild in self.guilds if guild.is_on(post)])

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
