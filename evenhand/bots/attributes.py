"""Turns plain Python values into features: a one-file game's attributes, or a game's `facts`.

A few random games first show what each list is. One that always has an entry for each seat is
turned so that the decider comes first. In a board, each place counts by itself. In any other list,
such as a pile, only how many there are of each thing. A number that grows huge may be a board too,
with a bit for each place.
"""

from collections import Counter
from enum import Enum
from typing import Any, Final, final

from mypy_extensions import i64

from evenhand.engine.features import LARGEST_EXACT, Feature
from evenhand.onefile.copying import COMPONENT, attributes, is_fixed, is_own_object
from evenhand.onefile.places import Place
from evenhand.onefile.ranking import Ranked
from evenhand.onefile.values import name_of

DEEPEST: Final = 6
LONGEST_LIST: Final = 1000
LONGEST_ROW: Final = 12
LONGEST_WORD: Final = 80
MOST_MARKS: Final = 16
LARGEST_COUNTED: Final = 20
HUGE: Final = 1_000_000_000
FRACTIONS: Final = 16.0
COUNTER: Final[Any] = Counter
# What a list is. A ROW is a short list of pieces, from which actions pick by place. TEXT is a
# record of the game in sentences, which seldom come again and so teach nothing. OWNERS is a board
# that holds the number of a seat in each place that is not empty.
PILE: Final = 0
BY_SEAT: Final = 1
BOARD: Final = 2
ROW: Final = 3
TEXT: Final = 4
OWNERS: Final = 5
BITS: Final = 6
SMALLEST_BITBOARD: Final = 1 << 20
MOST_BITS: Final = 512
WORDS_IN_A_SENTENCE: Final = 4


def _name(component: Ranked) -> object:
    return component._name


def bounded(number: int) -> i64:
    return min(max(number, -HUGE), HUGE)


@final
class Survey:
    """What the lists of one name held in the random games."""

    def __init__(self) -> None:
        self.lengths: set[int] = set()
        self.marks: set[object] = set()
        self.has_pieces = False
        self.has_gaps = False
        self.sentences = 0  # Less whatever else there was.

    def shape(self, players: i64, picks_by_place: bool) -> i64:
        is_fixed = len(self.lengths) == 1
        if self.sentences > 0 and not is_fixed and len(self.marks) > MOST_MARKS:
            return TEXT
        if is_fixed and players > 1 and int(players) in self.lengths:
            return BY_SEAT
        if self.has_pieces and not (is_fixed and self.has_gaps):
            return ROW if picks_by_place and max(self.lengths) <= LONGEST_ROW else PILE
        empty = self.marks - set(range(players))
        if is_fixed and len(self.marks) > players > 1 and empty in ({None}, {-1}):
            return OWNERS
        is_stack = len(self.marks) <= players + 1 and max(self.lengths) <= LONGEST_ROW
        if is_fixed or is_stack:
            return BOARD
        return ROW if picks_by_place and max(self.lengths) <= LONGEST_ROW else PILE


@final
class Walker:
    def __init__(self, players: i64) -> None:
        self.players = players
        self.seat: i64 = 0
        self.label: i64 = 0  # The seat that it is told it is in.
        self.surveys: dict[Feature, Survey] | None = {}
        self.closed: list[Place] = []  # What it cannot look into.
        self.within: list[Any] = []  # The classes of the objects that it is inside.
        self.seats: Feature | None = None  # Counts each seat's pieces, wherever they lie.
        self.digest = 0  # Of the numbers that are too large for a feature to hold exactly.

    def end_survey(self, picks_by_place: bool) -> None:
        for feature, survey in (self.surveys or {}).items():
            feature.shape = survey.shape(self.players, picks_by_place)
        self.surveys = None

    def turned(self, seat: i64) -> i64:
        return seat - self.seat if seat >= self.seat else seat - self.seat + self.players

    def see(self, seen: Feature, value: Any, owner: Feature | None, depth: i64) -> None:
        """`owner` is None outside what belongs to one seat."""
        kind: Any = type(value)
        if kind is int:
            self.see_number(seen, value, owner)
        elif kind is COMPONENT:
            self.see_piece(seen, _name(value), 1, owner)
        elif kind is str:
            word: str = value
            if len(word) <= LONGEST_WORD:
                seen.of(value).add()
                (seen.at(self.label) if owner is None else owner).of(value).add()
        elif kind is bool:
            seen.add(1 if value else 0)
        elif value is None or depth == DEEPEST or self.see_if_closed(seen, value):
            return
        elif kind is list:
            self.see_list(seen, value, owner, depth + 1)
        elif isinstance(value, dict):
            self.see_dict(seen, value, owner, depth + 1)
        else:
            self.see_other(seen, value, owner, depth + 1)

    def see_if_closed(self, seen: Feature, value: object) -> bool:
        for place in self.closed:
            if place.holder is value:
                seen.of("length").add(len(place.things))
                return True
        return False

    def see_piece(self, seen: Feature, name: object, count: i64, owner: Feature | None) -> None:
        seen.of(name).add(count)
        if owner is not None:
            owner.of(name).add(count)

    def see_number(self, seen: Feature, value: int, owner: Feature | None) -> None:
        number = bounded(value)
        if number > LARGEST_EXACT or number < -LARGEST_EXACT:
            self.digest = hash((self.digest, value))
            if self.surveys is not None and number >= SMALLEST_BITBOARD:
                seen.shape = BITS
        seen.add(number)
        if seen.shape == BITS:
            self.see_bits(seen.of("bit"), value)
            if owner is None:
                self.see_bits(seen.of("bit for seat").at(self.label), value)
        elif owner is None and -1 <= number <= self.players:  # It may well stand for a seat.
            seen.of("for seat").at(self.label).at(number).add()
        elif 0 <= number <= LARGEST_COUNTED:
            seen.at(number).add()

    def see_bits(self, seen: Feature, bits: int) -> None:
        bits &= (1 << MOST_BITS) - 1
        while bits:
            place = bits.bit_length() - 1
            seen.at(place).add()
            bits ^= 1 << place

    def see_other(self, seen: Feature, value: Any, owner: Feature | None, depth: i64) -> None:
        if isinstance(value, Enum):
            self.see(seen, str(value.name), owner, depth)
        elif isinstance(value, float):
            seen.add(int(value * FRACTIONS) if -HUGE < value < HUGE else 0)
        elif isinstance(value, (set, frozenset)):
            self.see_pile(seen, list(value), owner, depth)
        elif isinstance(value, str):
            self.see(seen, str(value), owner, depth)
        elif hasattr(value, "tolist"):
            self.see(seen, value.tolist(), owner, depth)
        elif hasattr(value, "__len__") and hasattr(value, "__iter__"):
            self.see_list(seen, list(value), owner, depth)
        elif is_own_object(value):
            # Within another of its class it is a link, such as to a neighbour, and is not followed.
            is_a_link = type(value) in self.within
            self.within.append(type(value))
            for name, part in attributes(value).items():
                if not is_a_link or is_fixed(part):
                    self.see(seen.of(name), part, owner, depth)
            self.within.pop()

    def see_pile(self, seen: Feature, items: list[Any], owner: Feature | None, depth: i64) -> None:
        """Their order makes no difference."""
        count: i64 = 0
        for place, item in enumerate(items):
            count += 1
            is_last = place + 1 == len(items) or items[place + 1] is not item
            if is_last or count == LARGEST_COUNTED:  # A larger amount would be compressed.
                self.see_copies(seen, item, count, owner, depth)
                count = 0

    def see_copies(
        self, seen: Feature, item: Any, count: i64, owner: Feature | None, depth: i64
    ) -> None:
        kind: Any = type(item)
        if kind is COMPONENT:
            self.see_piece(seen, _name(item), count, owner)
            return
        if kind is str:
            word: str = item
            self.see_piece(
                seen, word if len(word) <= LONGEST_WORD else word[:LONGEST_WORD], count, owner
            )
            return
        for _ in range(count):
            if kind is tuple and len(item) <= 3:
                seen.of(name_of(item)[:LONGEST_WORD]).add()
            self.see(seen.of("each"), item, owner, depth)

    def see_list(self, seen: Feature, items: list[Any], owner: Feature | None, depth: i64) -> None:
        count: i64 = len(items)
        seen.of("length").add(count)
        if count > LONGEST_LIST:
            return
        shape = self.shape_of(seen, items)
        if shape == BY_SEAT and owner is None and count == self.players:
            for seat in range(count):
                self.see_seat(seen, seat, items[seat], depth)
        elif shape == OWNERS:
            for place in range(count):
                self.see_owner(seen.at(place), items[place], owner, depth)
        elif shape == BOARD or shape == BY_SEAT:
            for place in range(count):
                self.see(seen.at(place), items[place], owner, depth)
        elif count and shape != TEXT:
            self.see_pile(seen, items, owner, depth)
            self.see(seen.of("last"), items[count - 1], seen.of("last"), depth)
            for place in range(min(count, i64(LONGEST_ROW)) if shape == ROW else i64(0)):
                self.see(seen.at(place), items[place], seen.at(place), depth)

    def see_owner(self, seen: Feature, value: Any, owner: Feature | None, depth: i64) -> None:
        if type(value) is int and 0 <= value < self.players:
            seen.of("seat").at(self.turned(value)).add()
        elif type(value) is not int or value != -1:
            self.see(seen, value, owner, depth)

    def see_seat(self, seen: Feature, seat: i64, value: Any, depth: i64) -> None:
        place, seats = self.turned(seat), self.seats
        assert seats is not None
        self.see(seen.of("seat").at(place), value, seats.at(place), depth)

    def see_dict(
        self, seen: Feature, pairs: dict[Any, Any], owner: Feature | None, depth: i64
    ) -> None:
        count: i64 = len(pairs)
        if count > LONGEST_LIST:
            return
        if type(pairs) is COUNTER:  # A key that counts nothing would tell what it once held.
            pairs = {key: value for key, value in pairs.items() if value}
        elif (
            owner is None
            and count == self.players
            and 0 in pairs
            and set(pairs) == set(range(count))
        ):
            for seat in range(count):
                self.see_seat(seen, seat, pairs[seat], depth)
            return
        for key, value in pairs.items():
            kind: Any = type(key)
            if kind is COMPONENT and type(value) is int:
                self.see_piece(seen, _name(key), bounded(value), owner)
                if not value:
                    seen.of("none left").of(_name(key)).add()
            else:
                self.see(seen.of(key if kind is str else name_of(key)), value, owner, depth)

    def shape_of(self, seen: Feature, items: list[Any]) -> i64:
        surveys = self.surveys
        if surveys is None:
            return seen.shape
        survey = surveys.setdefault(seen, Survey())
        survey.lengths.add(len(items))
        for item in items:
            survey.has_pieces |= isinstance(item, Ranked)
            survey.has_gaps |= item is None
            is_a_sentence = isinstance(item, str) and len(item.split()) >= WORDS_IN_A_SENTENCE
            survey.sentences += 1 if is_a_sentence else -1
            if len(survey.marks) <= MOST_MARKS:
                is_a_mark = item is None or isinstance(item, (int, str))
                survey.marks.add(item if is_a_mark else str(len(survey.marks)))
        shape = survey.shape(self.players, False)
        return BOARD if shape == PILE and len(survey.lengths) == 1 else shape
