"""A deck that is remade from its discards when it runs out."""

from typing import Final, final

from mypy_extensions import i64

from evenhand.engine.pile import Pile
from evenhand.engine.streams import Stream

NO_CARD: Final = -1


@final
class Deck:
    """A face-down pile and its discards. Every shuffle comes from the deck's own stream."""

    def __init__(self, cards: Pile, stream: Stream) -> None:
        self.cards = cards
        self.discards = Pile()
        self.stream = stream

    def available(self) -> i64:
        return self.cards.size() + self.discards.size()

    def draw(self) -> i64:
        """The top card, or NO_CARD if the deck and its discards are both empty."""
        if not self.cards.size():
            self.reshuffle()
        return self.cards.draw() if self.cards.size() else i64(NO_CARD)

    def reshuffle(self) -> None:
        self.cards, self.discards = self.discards, self.cards
        self.cards.forget_order(self.stream)

    def discard(self, card: i64) -> None:
        self.discards.add(card)

    def forget_order(self, stream: Stream) -> None:
        """Draw afresh the order of the face-down cards, and of every shuffle to come."""
        self.cards.forget_order(stream)
        self.stream = stream.split()

    def copy(self) -> "Deck":
        twin = Deck(self.cards.copy(), self.stream.copy())
        twin.discards = self.discards.copy()
        return twin


def shuffled_deck(cards: Pile, stream: Stream) -> Deck:
    """A new deck of these cards. The pile given is left as it is."""
    deck = Deck(cards.copy(), stream)
    deck.cards.shuffle(stream)
    return deck
