"""What lies on the table in a game of London, and who can see it."""

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from evenhand.engine import Effect, Game, Log, Pile, State, Stream

from . import words as w
from .components import Abilities, Card, Components

NONE: Final = -1
# Sets of colours, with a bit for each. Paupers are grey, and EVERY_COLOUR is all the others.
EVERY_COLOUR: Final[i64] = 0b0111
PAUPERS: Final[i64] = 0b1000

# How the top card of a stack lies. A USED card is face up, but was placed or activated this turn.
FACE_DOWN: Final = 0
READY: Final = 1
USED: Final = 2

# What the player is deciding.
OPENING: Final = 0
CHOOSING_ACTION: Final = 1
DEVELOPING: Final = 2
RUNNING: Final = 3
DRAWING: Final = 4
MATCHING_COLOUR: Final = 5
PAYING_A_CARD: Final = 6
HOUSING_PAUPERS: Final = 7
OVER_HAND_LIMIT: Final = 8
# Steps that need no decision, but that a card's effects can lead back to.
COUNTING_POVERTY: Final = 9
ENDING_TURN: Final = 10

# An action's first detail is a card, borough or stack plus one. 0 stands for these.
FROM_DECK: Final = 0
NO_STAND_IN: Final = 0


@final
class Player:
    """One player's cards. `tops` and `faces` have an entry for each stack."""

    def __init__(self) -> None:
        self.hand = Pile()
        self.seen = Pile()  # The cards in hand that everyone saw taken from the board.
        self.tops = Pile()
        self.faces = Pile()
        self.covered = Pile()
        self.boroughs = Pile()
        self.abilities = Abilities()  # Replaced, never altered, so clones may share it.

    def copy_from(self, source: "Player") -> None:
        self.hand.items = source.hand.items[:]
        self.seen.items = source.seen.items[:]
        self.tops.items = source.tops.items[:]
        self.faces.items = source.faces.items[:]
        self.covered.items = source.covered.items[:]
        self.boroughs.items = source.boroughs.items[:]
        self.abilities = source.abilities


class Position(State):
    def __init__(self, game: Game, box: Components, log: Log | None) -> None:
        super().__init__(game, log)
        self.game = game
        self.box = box
        self.cities = vec[Player]([Player() for _ in range(game.players)])
        self.player = self.cities[0]
        self.deck = Pile()
        self.top_row = Pile()
        self.bottom_row = Pile()
        self.removed = Pile()
        self.borough_deck = Pile()
        self.market = Pile()
        self.turns_left: i64 = NONE  # Counted down once the end has been triggered.

        self.phase: i64 = OPENING
        self.plays: i64 = 0  # Cards played in this Develop action.
        self.owed: i64 = 0  # Cards still to draw, or paupers that may still be discarded.
        # The play that waits for its discard.
        self.card: i64 = NONE
        self.stack: i64 = NONE
        self.stand_in: i64 = NONE
        # The effects being resolved, what they come from, and the phase that follows them.
        self.effects: list[Effect] = []
        self.effects_done: i64 = 0
        self.cause: i64 = 0
        self.item: i64 = 0
        self.next_phase: i64 = OPENING

    def copy_position(self, source: "Position") -> None:
        self.copy_progress(source)
        for seat in range(self.players):
            self.cities[seat].copy_from(source.cities[seat])
        self.player = self.cities[self.seat]
        self.deck = source.deck.copy()
        self.top_row = source.top_row.copy()
        self.bottom_row = source.bottom_row.copy()
        self.removed = source.removed.copy()
        self.borough_deck = source.borough_deck.copy()
        self.market = source.market.copy()
        self.turns_left = source.turns_left
        self.phase, self.plays, self.owed = source.phase, source.plays, source.owed
        self.card, self.stack, self.stand_in = source.card, source.stack, source.stand_in
        self.effects, self.effects_done = source.effects, source.effects_done
        self.cause, self.item, self.next_phase = source.cause, source.item, source.next_phase

    def redeal(self, seat: i64, stream: Stream) -> None:
        """Every unseen card is swapped for one of the same set, since the sets come in order."""
        cards = self.box.cards
        hidden = [self.deck]
        for other in range(self.players):
            if other != seat:
                city = self.cities[other]
                for card in city.seen.items:
                    city.hand.remove(card)
                hidden.append(city.hand)
        pools = [Pile() for _ in w.SETS]
        shares = [[0 for _ in w.SETS] for _ in hidden]
        for holder, pile in enumerate(hidden):
            for card in pile.items:
                pools[cards[card].set].add(card)
                shares[holder][cards[card].set] += 1
            pile.clear()
        for number in reversed(range(len(pools))):
            pools[number].forget_order(stream)
            for holder, pile in enumerate(hidden):
                for _ in range(shares[holder][number]):
                    pile.add(pools[number].draw())
        for other in range(self.players):
            if other != seat:
                self.cities[other].hand.add_all(self.cities[other].seen)
                self.cities[other].hand.sort()
        self.borough_deck.forget_order(stream)

    def top_card(self, stack: i64) -> Card:
        return self.box.cards[self.player.tops.items[stack]]

    def count(self, thing: i64) -> i64:
        """How many the current player has of what an effect is counted per."""
        player = self.player
        found: i64 = 0
        if thing < w.PER_STACK:
            for stack in range(player.tops.size()):
                if player.faces.items[stack] != FACE_DOWN and self.top_card(stack).colour == thing:
                    found += 1
            return found
        if thing == w.PER_STACK:
            return player.tops.size()
        if thing == w.PER_LOAN:
            return self.total(self.seat, w.LOANS)
        for number in player.boroughs.items:
            borough = self.box.boroughs[number]
            if (
                thing == w.PER_BOROUGH
                or (thing == w.PER_RIVER and borough.river)
                or (thing == w.PER_NORTH and borough.north)
                or (thing == w.PER_SOUTH and not borough.north)
            ):
                found += 1
        return found

    def holds_a_pauper(self) -> bool:
        for number in self.player.hand.items:
            if self.box.cards[number].is_pauper:
                return True
        return False

    def cards_to_draw(self) -> i64:
        return len(self.deck.items) + len(self.top_row.items) + len(self.bottom_row.items)

    def hand_limit(self) -> i64:
        return self.box.hand_limit + self.player.abilities.extra_cards

    def price_of_card(self, card: Card) -> i64:
        discount = i64(0) if card.is_action else self.player.abilities.building_discount
        return max(card.cost - discount, i64(0))

    def price_of_borough(self, borough: i64) -> i64:
        return max(self.box.boroughs[borough].cost - self.player.abilities.land_discount, i64(0))

    def colours_that_pay(self, card: Card) -> i64:
        """A bit for each colour that may be discarded to build the card."""
        abilities = self.player.abilities
        colours = EVERY_COLOUR if abilities.any_colour else 1 << card.colour
        return colours | PAUPERS if abilities.pauper_labour else colours
