"""Looks up each part of a one-file game's action in the open lists and dicts.

So `("take", "red", 3)` is seen with what `piles[3]` holds, and how many of those are red. A few
random games first show which parts point into which lists.
"""

from collections import deque
from typing import Any, Final, final

from mypy_extensions import i64

from evenhand.bots.attributes import LARGEST_COUNTED, LONGEST_ROW, LONGEST_WORD, bounded
from evenhand.engine.features import Feature, Features
from evenhand.onefile.alignment import is_alike
from evenhand.onefile.copying import COMPONENT, attributes, is_fixed, is_own_object
from evenhand.onefile.places import Place
from evenhand.onefile.values import name_of, own_attributes

ANYONE: Final = -1
MOST_OF_A_KIND: Final = 12
LONGEST_COUNTED: Final = 60
# The share of its actions in which a part must be found, and of a list that places must reach.
AS_A_PLACE: Final = 0.5
AS_A_PIECE: Final = 0.1
REACH: Final = 0.7
MISSING: Final = object()

Path = tuple[str, int, str]
"""An attribute, how many seats after the decider its owner sits or ANYONE, and the owner's own."""


def _is_a_container(value: object) -> bool:
    return isinstance(value, (list, dict, tuple, set, deque))


def _paths_in(name: str, after: int, value: Any) -> list[Path]:
    if is_own_object(value):
        return [(name, after, own) for own, x in attributes(value).items() if _is_a_container(x)]
    return [(name, after, "")] if _is_a_container(value) else []


def _of_seat(value: Any, seat: int, players: int) -> Any:
    is_by_seat = isinstance(value, (list, dict)) and len(value) == players
    return _entry(value, seat % players) if is_by_seat else MISSING


def _entry(container: Any, key: Any) -> Any:
    if isinstance(container, dict):
        return container.get(key, MISSING)
    is_a_place = type(key) is int and isinstance(container, (list, tuple, deque))
    return container[key] if is_a_place and 0 <= key < len(container) else MISSING


def _copies(container: Any, piece: Any) -> i64:
    count: i64 = 0
    if type(container) is list and len(container) <= LONGEST_COUNTED:
        items: list[Any] = container
        for item in items:
            count += i64(is_alike(item, piece))
    elif isinstance(container, (set, tuple)):
        count = i64(piece in container)
    return count


def _add_number(seen: Feature, number: i64) -> None:
    seen.add(number)
    if -1 <= number <= LARGEST_COUNTED:
        seen.at(number).add()


@final
class Reference:
    """One part of one kind of action, in one container: as a place or key, or as a piece."""

    def __init__(self, seen: Feature, part: int, path: int, is_a_piece: bool) -> None:
        self.seen: Final = seen
        self.within: Final = seen.at(-1).of("within")
        self.part: Final = part
        self.path: Final = path
        self.is_a_piece: Final = is_a_piece
        # In the random games.
        self.hits = 0
        self.furthest = 0
        self.longest = 0


@final
class Found:
    """What one value of a part came to. Many actions of a decision share it."""

    def __init__(self, part: Any, start: i64) -> None:
        self.part: Final = part
        self.start = self.end = start  # Among the entries of the moves.
        self.rows: Final[list[tuple[Reference, list[Any]]]] = []


@final
class Part:
    """The references of one part of one kind of action."""

    def __init__(self, place: int, references: list[Reference]) -> None:
        self.place: Final = place
        self.references: Final = references
        self.found: Final[list[Found]] = []  # In the position that was last looked at.


@final
class References:
    def __init__(self, kinds: list[Feature], players: int) -> None:
        self.kinds, self.players = kinds, players
        self.paths: list[Path] = []
        self.by_kind: list[list[Part]] = [[] for _ in kinds]
        self.containers: list[Any] = []  # By path, in the position that was last looked at.
        self.closed: list[Place] = []
        self.met: dict[tuple[int, int, int, bool], Reference] = {}
        self.offers: dict[tuple[int, int], int] = {}

    def open_or_missing(self, value: Any) -> Any:
        for place in self.closed:
            if place.holder is value:
                return MISSING
        return value

    def look(self, position: Any, seat: int, closed: list[Place]) -> None:
        self.closed, self.containers = closed, []
        for parts in self.by_kind:
            for part in parts:
                part.found.clear()
        for name, after, own in self.paths:
            value = self.open_or_missing(getattr(position, name, MISSING))
            if after != ANYONE:
                value = self.open_or_missing(_of_seat(value, seat + after, self.players))
            if own:
                value = self.open_or_missing(getattr(value, own, MISSING))
            self.containers.append(value)

    def find_paths(self, position: Any, seat: int) -> None:
        for name, value in own_attributes(position).items():
            found = _paths_in(name, ANYONE, value)
            for after in range(min(self.players, 2)):
                found += _paths_in(name, after, _of_seat(value, seat + after, self.players))
            self.paths += [path for path in found if path not in self.paths]

    def survey(self, kind: int, parts: tuple[Any, ...]) -> None:
        for place in range(1, len(parts)):
            self.offers[kind, place] = self.offers.get((kind, place), 0) + 1
            for path, container in enumerate(self.containers):
                if _entry(container, parts[place]) is not MISSING:
                    one = self.hit(kind, place, path, False)
                    if not isinstance(container, dict):
                        one.furthest = max(one.furthest, parts[place] + 1)
                        one.longest = max(one.longest, len(container))
                if _copies(container, parts[place]):
                    self.hit(kind, place, path, True)

    def hit(self, kind: int, place: int, path: int, is_a_piece: bool) -> Reference:
        key = kind, place, path, is_a_piece
        if key not in self.met:
            name, after, own = self.paths[path]
            seen = self.kinds[kind].at(place - 1).of("among" if is_a_piece else "in").of(name)
            self.met[key] = Reference(seen.at(after).of(own), place, path, is_a_piece)
        self.met[key].hits += 1
        return self.met[key]

    def end_survey(self) -> None:
        used: list[Path] = []
        kept: list[list[Reference]] = [[] for _ in self.kinds]
        for _, key in sorted([(-one.hits, key) for key, one in self.met.items()]):
            one, own = self.met[key], kept[key[0]]
            least = (AS_A_PIECE if one.is_a_piece else AS_A_PLACE) * self.offers[key[0], key[1]]
            is_used = one.hits >= least and one.furthest >= REACH * one.longest
            if is_used and len(own) < MOST_OF_A_KIND:
                if self.paths[one.path] not in used:
                    used.append(self.paths[one.path])
                path = used.index(self.paths[one.path])
                own.append(Reference(one.seen, one.part, path, one.is_a_piece))
        self.paths, self.met = used, {}
        self.by_kind = [
            [Part(n, [x for x in own if x.part == n]) for n in sorted({x.part for x in own})]
            for own in kept
        ]

    def add(self, kind: int, parts: tuple[Any, ...]) -> None:
        for part in self.by_kind[kind]:
            if part.place < len(parts):
                for one, row in self.add_part(
                    self.kinds[kind].features, part, parts[part.place]
                ).rows:
                    self.add_within(one, row, parts)

    def add_part(self, moves: Features, part: Part, key: Any) -> Found:
        for found in part.found:
            if found.part is key:
                moves.repeat(found.start, found.end)
                return found
        found = Found(key, moves.count)
        for one in part.references:
            if (container := self.containers[one.path]) is MISSING:
                continue
            if one.is_a_piece:
                _add_number(one.seen, _copies(container, key))
            elif (value := _entry(container, key)) is not MISSING:
                self.describe(one.seen, value, True)
                if type(value) is list and self.open_or_missing(value) is value:
                    found.rows.append((one, value))
        found.end = moves.count
        if len(part.found) < MOST_OF_A_KIND:
            part.found.append(found)
        return found

    def add_within(self, one: Reference, row: list[Any], parts: tuple[Any, ...]) -> None:
        """Another part may be a piece in the row, and the next may be a place in it."""
        for place in range(1, len(parts)):
            part = parts[place]
            if type(part) is not int and part is not None:
                _add_number(one.within.at(place), _copies(row, part))
            elif place == one.part + 1 and (value := _entry(row, part)) is not MISSING:
                self.describe(one.within.at(0), value, False)

    def describe(self, seen: Feature, value: Any, is_whole: bool) -> None:
        """Unless `is_whole`, only the length of a list."""
        kind: Any = type(value)
        if kind is int:
            _add_number(seen, bounded(value))
        elif kind is bool:
            seen.add(1 if value else 0)
        elif kind is COMPONENT or (kind is str and len(value) <= LONGEST_WORD):
            seen.of(value.name if kind is COMPONENT else value).add()
        elif value is None:
            seen.of("none").add()
        elif kind is list:
            items: list[Any] = value
            _add_number(seen.of("length"), len(items))
            is_open = (
                is_whole and len(items) <= LONGEST_ROW and self.open_or_missing(value) is value
            )
            for at in range(len(items) if is_open else 0):
                is_a_mark = type(items[at]) is bool or type(items[at]) is int
                self.describe(seen.at(at) if is_a_mark else seen, items[at], False)
        elif kind is dict or is_own_object(value):
            parts: dict[Any, Any] = value if kind is dict else attributes(value)
            is_open = len(parts) <= LONGEST_ROW and self.open_or_missing(value) is value
            for name, part in parts.items() if is_open else ():
                if is_fixed(part) or type(part) is list:
                    self.describe(
                        seen.of(name if type(name) is str else name_of(name)), part, False
                    )
        elif not is_fixed(value) and self.open_or_missing(value) is value and not callable(value):
            seen.of(name_of(value)[:LONGEST_WORD]).add(i64(kind is tuple or hasattr(value, "name")))
