"""Card text, as the rules meet it once it has been parsed."""

from typing import Final, final

from mypy_extensions import i64

ABSENT: Final = -1
# The verbs that belong to no game: a price, a choice of options, and a trigger with its clauses.
PAY: Final = -2
CHOICE: Final = -3
WHEN: Final = -4
# Whom a trigger waits for, and for how many of the rivals a condition must hold.
YOU: Final = 0
A_RIVAL: Final = 1
ANYONE: Final = 2
EVERY_RIVAL: Final = 3
NO_RIVAL: Final = 4
# What a trigger can wait for is a kind of action, or else one of these.
GAME_ENDS: Final = 63
GAINS: Final = 64  # With twice the ledger added, and one more for a loss.
MOMENTS: Final = 1024
ENDLESS: Final = 1 << 60


@final
class Narrowing:
    """Some rows of some tables. A test is a column, with a word or the ends of a range."""

    def __init__(self, tables: list[str], tests: list[tuple[str, object]], text: str) -> None:
        self.tables: Final = tables
        self.tests: Final = tests
        self.text: Final = text


@final
class Count:
    """How much a seat has of a ledger, of a zone, or of a `thing` that the game counts itself."""

    def __init__(
        self, ledger: i64, zone: str, thing: i64, only: Narrowing | None, is_rivals: bool
    ) -> None:
        self.ledger: Final = ledger
        self.zone: Final = zone
        self.thing: Final = thing
        self.only: Final = only
        self.is_rivals: Final = is_rivals


@final
class Condition:
    """One count, less any other, lies from `low` to `high`."""

    def __init__(self, count: Count, less: Count | None, low: i64, high: i64, who: i64) -> None:
        self.count: Final = count
        self.less: Final = less
        self.low: Final = low
        self.high: Final = high
        self.who: Final = who


@final
class Effect:
    """One clause of a card's text, such as `gain 2 money per borough`.

    `verb` is the number of the phrase that matched. The phrase's numbers fill `amount` and then
    `other_amount`. Its choices of word fill `what` and then `which`, each as a place in its list of
    words. A slot that the text leaves out holds ABSENT. `when` is the game's own trigger, before
    the colon. A clause `is_plain` if it is just one of the game's phrases.
    """

    def __init__(
        self, verb: i64, numbers: list[int], choices: list[int], when: "Effect | None", text: str
    ) -> None:
        self.verb: Final[i64] = verb
        self.amount: Final[i64] = numbers[0] if numbers else ABSENT
        self.other_amount: Final[i64] = numbers[1] if len(numbers) > 1 else ABSENT
        self.what: Final[i64] = choices[0] if choices else ABSENT
        self.which: Final[i64] = choices[1] if len(choices) > 1 else ABSENT
        self.when = when
        self.text = text
        self.is_plain = True
        self.conditions: list[Condition] = []
        self.per: Count | None = None
        self.each: i64 = 1  # So many of what is counted make one.
        self.most: i64 = ENDLESS
        self.price: Effect | None = None
        self.only: Narrowing | None = None  # The pieces that the phrase or the trigger is about.
        # The options of a CHOICE, or the clauses of a WHEN.
        self.parts: list[Effect] = []
        self.may_decline = False

    def with_amount(self, amount: i64) -> "Effect":
        """The bare phrase, once all else about the clause has been settled."""
        numbers: list[int] = [amount, self.other_amount]
        plain = Effect(self.verb, numbers, [self.what, self.which], None, self.text)
        plain.only = self.only
        return plain

    def within(self) -> "list[Effect]":
        """Itself, and every effect inside it."""
        return [self, *[inner for part in self.parts for inner in part.within()]]


@final
class Usual:
    """By round: how a clause turns out from then on, in the games that a bot has rehearsed."""

    def __init__(self, chances: list[float], amounts: list[float], firings: list[float]) -> None:
        self.chances: Final = chances
        self.amounts: Final = amounts
        self.firings: Final = firings


@final
class Texts:
    """The clauses of one ruleset that are not plain."""

    def __init__(self) -> None:
        self.clauses: list[Effect] = []
        self.triggers: list[Effect] = []
        self.items: dict[Narrowing, set[int]] = {}
        self.hears_ledgers = False
        self.usual: dict[Effect, Usual] = {}
        # While games are rehearsed: the rounds in which each trigger would have fired, for a seat.
        self.tally: dict[Effect, list[int]] | None = None

    def fits(self, only: Narrowing | None, item: i64) -> bool:
        return only is None or item in self.items[only]
