"""The log: a game's words, and the rows written in them."""

from typing import Final, final

from librt.vecs import extend, vec
from mypy_extensions import i64

from evenhand.engine.offers import Offers
from evenhand.engine.pile import zeros
from evenhand.errors import too_many

NO_SEAT: Final = -1
SCORE: Final = 0
ACTION_ROW: Final = 255
MOST_ACTION_KINDS: Final = 62
NO_CAUSE: Final = MOST_ACTION_KINDS
MOST_CAUSES: Final = 0xFFFF - NO_CAUSE
ROW_WORDS: Final = 3


@final
class Words:
    """The names that a game logs. Declaring one gives the number that the rules use for it.

    A kind of action also serves as a cause.
    """

    def __init__(self, score_meaning: str) -> None:
        self.ledgers: dict[str, str] = {"score": score_meaning}
        self.notes: dict[str, str] = {}
        self.actions: dict[str, str] = {}
        self.causes: list[str] = []
        self.endings: dict[str, str] = {}
        self.choosing = ""

    def ledger(self, name: str, meaning: str) -> i64:
        """A tracked resource."""
        self.ledgers[name] = meaning
        return len(self.ledgers) - 1

    def note(self, name: str, meaning: str) -> i64:
        """A kind of row that records a happening, and keeps no total."""
        self.notes[name] = meaning
        return ACTION_ROW - len(self.notes)

    def note_named(self, name: str) -> i64:
        return ACTION_ROW - 1 - list(self.notes).index(name)

    def action(self, name: str, meaning: str) -> i64:
        if len(self.actions) == MOST_ACTION_KINDS:
            raise ValueError(f"a game may have at most {MOST_ACTION_KINDS} kinds of action")
        self.actions[name] = meaning
        return len(self.actions) - 1

    def choice(self, name: str) -> i64:
        """The kind of action by which a player answers a choice in a card's text."""
        self.choosing = name
        return self.action(name, "Answer a choice, or a price, in the text of the item.")

    def cause(self, name: str) -> i64:
        if len(self.causes) == MOST_CAUSES:
            raise too_many("causes", MOST_CAUSES, name)
        self.causes.append(name)
        return NO_CAUSE + len(self.causes)

    def cause_named(self, name: str) -> i64:
        """It is declared only if it is new."""
        return NO_CAUSE + 1 + self.causes.index(name) if name in self.causes else self.cause(name)

    def ending(self, name: str, meaning: str) -> str:
        self.endings[name] = meaning
        return name

    def kind_names(self) -> list[str | None]:
        """The text of each number in a row's `kind`."""
        gap = ACTION_ROW - len(self.ledgers) - len(self.notes)
        return [*self.ledgers, *[None for _ in range(gap)], *list(self.notes)[::-1], "action"]

    def cause_names(self) -> list[str | None]:
        """The text of each number in a row's `cause`."""
        gap = NO_CAUSE + 1 - len(self.actions)
        return [*self.actions, *[None for _ in range(gap)], *self.causes]


@final
class Log:
    """The rows of many games, packed so that NumPy reads them without a copy.

    A row is three 64-bit words: the labels, the amount and the total. From the low end, the labels
    are the kind and the seat plus one (8 bits each), then the cause, item and round (16 bits each).
    """

    def __init__(self) -> None:
        self.words: vec[i64] = zeros(1024 * ROW_WORDS)
        self.used: i64 = 0
        self.offers: Final = Offers()

    def rows(self) -> i64:
        return self.used // ROW_WORDS

    def write(
        self, round: i64, seat: i64, kind: i64, item: i64, cause: i64, amount: i64, total: i64
    ) -> None:
        if self.used == len(self.words):
            self.grow()
        labels = kind | ((seat + 1) << 8) | (cause << 16) | (item << 32) | (round << 48)
        self.put(labels, amount, total)

    def put(self, labels: i64, amount: i64, total: i64) -> None:
        words, place = self.words, self.used
        words[place + 2], words[place + 1], words[place] = total, amount, labels
        self.used = place + ROW_WORDS

    def redate(self, round: i64) -> None:
        """Put the rows since the last decision in this round."""
        words, place = self.words, self.used - ROW_WORDS
        while place >= 0 and words[place] & 0xFF != ACTION_ROW:
            words[place] = (words[place] & ((1 << 48) - 1)) | (round << 48)
            place -= ROW_WORDS

    def grow(self) -> None:
        self.words = extend(self.words, zeros(self.used))
