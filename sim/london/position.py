"""What lies on the table in a game of London, and who can see it."""

from enum import Enum
from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from evenhand.engine import (
    NONE,
    Cue,
    Hand,
    Part,
    Pile,
    Ruleset,
    Script,
    SeenBy,
    State,
    Zone,
    bits,
)

from . import words as w
from .components import Abilities, Borough, Card, Components

# Sets of colours. Paupers are grey, and EVERY_COLOUR is all the others.
EVERY_COLOUR: Final = bits.set_of(list(range(w.GREY)))
PAUPERS: Final = bits.just(w.GREY)
ANY_CARD: Final = EVERY_COLOUR | PAUPERS

# How the top card of a stack lies. A USED card is face up, but was placed or activated this turn.
FACE_DOWN: Final = 0
READY: Final = 1
USED: Final = 2


class Phase(Enum):
    """What the player is deciding."""

    OPENING = "the turn's draw, or a repayment"
    CHOOSING_ACTION = "the turn's action"
    DEVELOPING = "a card to play"
    RUNNING = "a card to activate"
    DRAWING = "a card to draw"
    MATCHING_COLOUR = "a discard, to build"
    PAYING_A_CARD = "a discard, to activate"
    HOUSING_PAUPERS = "a pauper to discard"
    OVER_HAND_LIMIT = "a discard, over the hand limit"
    CHOOSING = "a choice in a card's text"
    # Steps that need no decision, but that a card's effects can lead back to.
    COUNTING_POVERTY = "nothing: poverty is counted"
    ENDING_TURN = "nothing: the turn ends"
    RESUMING = "nothing: the turn goes on after a trigger"
    SCORING = "nothing: the game is scored"


@final
class Player(Part):
    """One player's cards. `tops` and `faces` have an entry for each stack."""

    def __init__(self, at: State, box: Components, seat: i64) -> None:
        self.hand = at.declare(Hand("hand", box.city_cards, SeenBy.OWNER, seat))
        self.tops = at.declare(Zone("stacks", box.city_cards, owner=seat))
        self.faces = Pile()
        self.covered = at.declare(Zone("covered", box.city_cards, owner=seat))
        self.boroughs = at.declare(Zone("boroughs", box.land, owner=seat))
        self.abilities = Abilities()


class Position(State):
    def __init__(self, ruleset: Ruleset) -> None:
        super().__init__(ruleset)
        box: Components = ruleset.box
        self.box = box
        self.deck = self.declare(Zone("city deck", box.city_cards, SeenBy.NOBODY))
        self.cities = vec[Player]([Player(self, box, seat) for seat in range(ruleset.players)])
        self.player = self.cities[0]
        self.top_row = self.declare(Zone("top row", box.city_cards))
        self.bottom_row = self.declare(Zone("bottom row", box.city_cards))
        self.removed = self.declare(Zone("out of the game", box.city_cards))
        self.market = self.declare(Zone("land for sale", box.land))
        self.borough_deck = self.declare(Zone("borough deck", box.land, SeenBy.NOBODY))
        self.turns_left: i64 = NONE  # Counted down once the end has been triggered.

        self.phase = Phase.OPENING
        self.plays: i64 = 0  # Cards played in this Develop action.
        self.owed: i64 = 0  # Cards still to draw, or paupers that may still be discarded.
        self.borough_waits = False  # Whether its run effect is still to come in this run.
        # The play that waits for its discard.
        self.card: i64 = NONE
        self.stack: i64 = NONE
        self.stand_in: i64 = NONE
        # The effects being resolved, and the phase that follows them.
        self.script = Script()
        self.next_phase = Phase.OPENING
        # Where the turn stood when a trigger broke into it.
        self.paused_seat: i64 = 0
        self.paused_phase = self.paused_next_phase = Phase.OPENING
        self.paused_owed: i64 = 0

    def loose_pieces(self) -> list[str]:
        return [] if self.card == NONE else [f"card: {self.box.cards[self.card].name}"]

    def money(self) -> i64:
        return self.total(self.seat, w.MONEY)

    def can_pay(self, price: i64) -> bool:
        """With loans, if need be."""
        return True  # Loan tokens never run out.

    def top_card(self, stack: i64) -> Card:
        return self.box.cards[self.player.tops.items[stack]]

    def top_borough(self) -> Borough:
        return self.box.boroughs[self.player.boroughs.top()]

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

    def things(self, thing: i64, seat: i64) -> list[int]:
        city = self.cities[seat]
        if thing == w.BOARD_CARDS:
            cards = [*self.top_row.items, *self.bottom_row.items]
        elif thing == w.CITY_CARDS:
            cards = [*city.tops.items, *city.covered.items]
        else:
            cards = [
                city.tops.items[stack]
                for stack in range(city.tops.size())
                if (city.faces.items[stack] == FACE_DOWN) == (thing == w.FACE_DOWN_CARDS)
            ]
        return [self.box.cards[number].item for number in cards]

    def in_play(self, seat: i64) -> list[Cue]:
        """Face-up top cards, and the top borough."""
        city, cues = self.cities[seat], list[Cue]()
        for stack in range(city.tops.size()):
            card = self.box.cards[city.tops.items[stack]]
            triggers = None if card.ongoing is None else card.ongoing.triggers
            if triggers is not None and city.faces.items[stack] != FACE_DOWN:
                cues.append(Cue(seat, triggers, w.BY_CARD, card.item, stack))
        if city.boroughs.size():
            borough = self.box.boroughs[city.boroughs.top()]
            triggers = None if borough.ongoing is None else borough.ongoing.triggers
            if triggers is not None:
                cues.append(Cue(seat, triggers, w.BY_BOROUGH, borough.item, 0))
        return cues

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
        abilities = self.player.abilities
        discount = abilities.building_discount + abilities.discount_on(card.item)
        return card.cost if card.is_action else max(card.cost - discount, i64(0))

    def price_of_borough(self, number: i64) -> i64:
        abilities, borough = self.player.abilities, self.box.boroughs[number]
        discount = abilities.land_discount + abilities.discount_on(borough.item)
        return max(borough.cost - discount, i64(0))

    def colours_that_pay(self, card: Card) -> i64:
        """The colours that may be discarded to build the card."""
        abilities = self.player.abilities
        colours = EVERY_COLOUR if abilities.any_colour else bits.just(card.colour)
        return colours | PAUPERS if abilities.pauper_labour else colours
