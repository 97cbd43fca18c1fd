"""Finds the places that a game's `hidden` names, in whatever Python they are kept."""

from collections import Counter, defaultdict, deque
from enum import Enum
from functools import cache
from typing import Any, Final, final

from evenhand.engine.streams import Stream
from evenhand.engine.zones import SeenBy
from evenhand.errors import AuthorError
from evenhand.onefile.copying import attributes, has_attributes, is_fixed
from evenhand.onefile.markers import Hidden
from evenhand.onefile.memory import shuffled
from evenhand.onefile.pieces import Component
from evenhand.onefile.values import sort_key

SHARED: Final = -1
HOLE: Final = -1
# The forms of a place: a list, a set, a dict of counts, or one piece under a key or a name.
ROW: Final = 0
SET: Final = 1
COUNTS: Final = 2
ITEM: Final = 3
ATTRIBUTE: Final = 4
# In place of a size: one that may change, and a piece that may be replaced.
ANY_SIZE: Final = -1
LONE: Final = -2
NO_TOKENS: Final[list[int]] = []
NO_THINGS: Final[list[Any]] = []


@final
class Source:
    """One name in a `Hidden`, such as `deck` or `players.hand`."""

    def __init__(
        self, index: int, name: str, number: int, hidden: Hidden, seen_by: SeenBy, seats: int
    ) -> None:
        self.index: Final = index
        self.name: Final = name
        self.seats: Final = seats
        self.steps: Final = name.split(".")
        self.number: Final = number
        """The place of its `Hidden` in the game's `hidden`."""
        self.among = hidden.among
        self.per_seat: Final = hidden.per_seat
        self.is_hand: Final = seen_by is SeenBy.OWNER
        self.faces_out: Final = seen_by is SeenBy.OTHERS
        self.is_by_seat = seen_by is not SeenBy.NOBODY
        self.keeps_zeros = False
        """Whether a dict of counts has its keys even when it holds none of a piece."""


def sources_of(hides: list[Hidden], seats: int) -> list[Source]:
    found: list[Source] = []
    for number, hidden in enumerate(hides):
        named = [(name, SeenBy.NOBODY) for name in hidden.piles]
        named += [(name, SeenBy.OWNER) for name in hidden.hands]
        for name, seen_by in named + [(name, SeenBy.OTHERS) for name in hidden.facing_out]:
            found.append(Source(len(found), name, number, hidden, seen_by, seats))
    return found


@final
class Place:
    """`things` are its pieces when it was last read, and `tokens` theirs, or HOLE for a None."""

    def __init__(
        self, source: Source, owner: int, path: tuple[Any, ...], form: int, holder: Any, key: Any
    ) -> None:
        self.source: Final = source
        self.owner: Final = owner
        self.path: Final = path
        self.form: Final = form
        self.holder = holder
        self.key: Final = key
        self.is_bag: Final = source.is_hand or form == SET or form == COUNTS
        """Whether the order of its pieces is unknown to those who cannot see them."""
        self.things = NO_THINGS
        self.tokens = NO_TOKENS
        self.mask = 0
        self.is_lone: Final = form >= ITEM
        self.is_jumbled = False
        """Whether a bag has changed since its order was last shown."""
        # While a move is being followed.
        self.arrivals = NO_TOKENS
        self.has_moved = False
        self.picks = 0
        """The rolls that have had a side for each of its pieces."""

    def twin(self, memo: dict[int, Any]) -> "Place":
        """In a copy of the position. `memo` has each copy, by the id of its original."""
        holder = memo.get(id(self.holder), self.holder)
        twin = Place(self.source, self.owner, self.path, self.form, holder, self.key)
        twin.things, twin.tokens, twin.mask = self.things, self.tokens, self.mask
        twin.is_jumbled = self.is_jumbled
        for thing in self.things:
            if not is_fixed(thing):
                twin.things = [memo.get(id(one), one) for one in self.things]
                break
        return twin

    def is_at(self, other: "Place") -> bool:
        if self is other:
            return True
        return self.source is other.source and self.owner == other.owner and self.path == other.path

    def is_open_to(self, seat: int) -> bool:
        source = self.source
        return source.is_hand if seat == self.owner else source.faces_out and seat != SHARED

    def slot(self, at: int) -> tuple[object, ...]:
        return self.source.index, self.owner, self.path, at

    def read(self) -> list[Any]:
        holder, form = self.holder, self.form
        if form == ROW:
            return holder if isinstance(holder, list) else list(holder)
        if form == SET:
            return sorted(holder, key=sort_key)
        if form == COUNTS:
            self.source.keeps_zeros = self.source.keeps_zeros or 0 in holder.values()
            return [thing for thing, count in holder.items() for _ in range(count)]
        return [holder[self.key] if form == ITEM else getattr(holder, self.key)]

    def write(self, things: list[Any]) -> None:
        holder, form = self.holder, self.form
        if form == ITEM:
            holder[self.key] = things[0]
        elif form == ATTRIBUTE:
            setattr(holder, self.key, things[0])
        elif form == COUNTS:
            is_kept = self.source.keeps_zeros and not isinstance(holder, (Counter, defaultdict))
            counts = dict.fromkeys(holder if is_kept else (), 0) | Counter(things)
            holder.clear()
            dict.update(holder, counts)
        else:
            holder.clear()
            holder.extend(things) if form == ROW else holder.update(things)

    def jumble(self, stream: Stream) -> None:
        """Its order would tell something of its pieces, if it is kept sorted."""
        tokens = sorted(self.tokens)
        order = [self.tokens.index(tokens[n]) for n in shuffled(len(tokens), stream)]
        self.things, self.tokens = [self.things[n] for n in order], [self.tokens[n] for n in order]

    def hold(self, things: list[Any], tokens: list[int]) -> None:
        self.things, self.tokens, self.mask = things, tokens, mask_of(tokens)


NO_PLACES: Final[list[Place]] = []


def mask_of(tokens: list[int]) -> int:
    mask = 0
    for token in tokens:
        if token != HOLE:
            mask |= 1 << token
    return mask


@final
class Link:
    """One step on the way to a place: `value` lies in `holder`, and may have a fixed size."""

    def __init__(self, form: int, holder: Any, key: Any, value: Any, size: int) -> None:
        self.form: Final = form
        self.holder: Final = holder
        self.key: Final = key
        self.value = value
        self.size: Final = size

    def twin(self, memo: dict[int, Any]) -> "Link":
        holder, value = memo.get(id(self.holder), self.holder), memo.get(id(self.value), self.value)
        return Link(self.form, holder, self.key, value, self.size)


def _is_replaced(link: Link, value: Any, places: list[Place]) -> bool:
    """Whether a place's list has given way to a new one, which is then put in its stead."""
    own: Place | None = None
    for place in places:
        if place.holder is value:
            return False
        if place.holder is link.value and place.form == ROW:
            own = place
    if own is not None and type(value) is list and (link.value or not own.things):
        own.holder, link.value = value, value
    return link.value is value


def are_intact(links: list[Link], places: list[Place], is_dealing_anew: bool) -> bool:
    """Each holder is vouched for by an earlier link, so it still has its size."""
    for link in links:
        holder = link.holder
        if link.form == ATTRIBUTE:
            value = getattr(holder, link.key, links)
        else:
            value = holder.get(link.key, links) if isinstance(holder, dict) else holder[link.key]
        if link.size == LONE:
            if value is links or not (is_fixed(value) or type(value) is type(link.value)):
                return False
        elif value is not link.value:
            if is_dealing_anew or not _is_replaced(link, value, places):
                return False
        elif link.size >= 0 and len(value) != link.size:
            return False
    return True


def _is_a_row(value: object) -> bool:
    return isinstance(value, list) or (not is_fixed(value) and isinstance(value, (deque, set)))


@final
class Finder:
    """`shapes` has the type of each thing that has been shuffled, or a dict's keys. They tell a
    card that is a dict or an object from one that holds cards."""

    def __init__(self, sources: list[Source], players: int) -> None:
        self.sources, self.players = sources, players
        self.shapes: set[object] = set()
        self.found: list[Place] = []
        self.links: list[Link] = []
        self.is_strict = False
        self.is_whole = True
        self.deals_none = False
        self.loose = Source(-1, "", -1, Hidden(), SeenBy.NOBODY, players)
        """That of a list which is being shuffled, and lies in no hidden place."""

    def note_shapes(self, things: list[Any]) -> bool:
        """Gives whether any is new."""
        last: Any = None
        count = len(self.shapes)
        for thing in things:
            self.deals_none = self.deals_none or thing is None
            if isinstance(thing, dict):
                self.shapes.add(frozenset(thing))
            elif type(thing) is not last:
                self.shapes.add(last := type(thing))
        return len(self.shapes) > count

    def holds_rows(self, values: Any) -> bool:
        for value in values:
            if value is not None:
                return _is_a_row(value)
        return False

    def places(self, position: Any, is_strict: bool) -> list[Place]:
        """In the middle of a move, what is missing or misshapen may be yet to come."""
        self.found, self.links, self.is_strict, self.is_whole = [], [], is_strict, True
        for source in self.sources:
            self.step(source, SHARED, (), position, 0)
        return self.found

    def refuse(self, source: Source, wanted: str) -> None:
        self.is_whole = False
        if self.is_strict:
            raise AuthorError(f"`hidden` names `{source.name}`, so {wanted}")

    def step(self, source: Source, owner: int, path: tuple[Any, ...], at: Any, step: int) -> None:
        name = source.steps[step]
        if isinstance(at, dict):
            self.visit(source, owner, path, ITEM, at, name, at[name], step + 1)
        elif name in attributes(at) or (_is_of_the_class(at.__class__, name) and hasattr(at, name)):
            self.visit(source, owner, path, ATTRIBUTE, at, name, getattr(at, name), step + 1)
        elif not self.is_strict:
            self.is_whole = False
        elif step:
            self.refuse(source, f"each {type(at).__name__} in it must have an attribute {name}")
        else:
            self.refuse(source, f"set_up must make self.{name}{_elsewhere(at, name)}")

    def visit(
        self, source: Source, owner: int, path: tuple[Any, ...], form: int, holder: Any, key: Any,
        value: Any, step: int,
    ) -> None:  # fmt: skip
        """`value` lies in `holder`, under `key`."""
        is_last = step == len(source.steps)
        is_many = isinstance(value, (list, tuple, deque)) or (
            isinstance(value, dict) and (is_last or source.steps[step] not in value)
        )
        is_split = source.is_by_seat and owner == SHARED and (is_many or is_last)
        if is_last and not is_split:
            self.arrive(source, owner, path, form, holder, key, value)
            return
        self.links.append(Link(form, holder, key, value, len(value) if is_many else ANY_SIZE))
        if is_split and is_many and len(value) == self.players and _has_keys(value, self.players):
            for seat in range(self.players):
                self.visit(source, seat, path, ITEM, value, seat, value[seat], step)
        elif is_split:
            self.refuse(source, "it must hold a list for each seat, in seat order")
        elif is_many:
            self.visit_each(source, owner, path, value, step)
        elif value is not None:
            self.step(source, owner, path, value, step)

    def visit_each(
        self, source: Source, owner: int, path: tuple[Any, ...], many: Any, step: int
    ) -> None:
        for key, value in many.items() if isinstance(many, dict) else enumerate(many):
            self.visit(source, owner, (*path, key), ITEM, many, key, value, step)

    def arrive(
        self, source: Source, owner: int, path: tuple[Any, ...], form: int, holder: Any, key: Any,
        value: Any,
    ) -> None:  # fmt: skip
        is_a_map = isinstance(value, dict) and frozenset(value) not in self.shapes
        is_of_counts = is_a_map and self.is_of_counts(value)
        if (is_a_map and not is_of_counts) or (
            isinstance(value, (list, deque, tuple)) and self.holds_rows(value)
        ):
            self.links.append(Link(form, holder, key, value, len(value)))
            self.visit_each(source, owner, path, value, len(source.steps))
        elif is_of_counts or _is_a_row(value):
            own = COUNTS if is_of_counts else SET if isinstance(value, set) else ROW
            # An empty dict may yet turn out to hold pieces, and not to count them.
            size = 0 if is_of_counts and not value else ANY_SIZE
            self.links.append(Link(form, holder, key, value, size))
            self.add(Place(source, owner, path, own, value, None))
        elif rows := self.rows_in(value):
            self.links.append(Link(form, holder, key, value, ANY_SIZE))
            for name, row in rows.items():
                self.arrive(source, owner, (*path, name), ATTRIBUTE, value, name, row)
        elif isinstance(holder, tuple):
            self.refuse(source, "it must keep its pieces in a list, and not in a tuple")
        else:
            self.links.append(Link(form, holder, key, value, LONE))
            self.add(Place(source, owner, path, form, holder, key))

    def is_of_counts(self, pairs: dict[Any, Any]) -> bool:
        """Unless numbers are the cards, and words are not."""
        words: Any = (
            (Component, Enum)
            if int in self.shapes and str not in self.shapes
            else (str, Component, Enum)
        )
        return isinstance(pairs, Counter) or all(
            [type(count) is int and isinstance(key, words) for key, count in pairs.items()]
        )

    def rows_in(self, value: Any) -> dict[str, Any]:
        """The lists of an object such as a Deck."""
        if is_fixed(value) or type(value) in self.shapes or not has_attributes(value):
            return {}
        return {name: part for name, part in attributes(value).items() if _is_a_row(part)}

    def add(self, place: Place) -> None:
        """A list that has two names is one place."""
        for other in self.found:
            if other.source is place.source:
                break
            if other.holder is place.holder and other.key == place.key:
                return
        self.found.append(place)


@cache
def _is_of_the_class(kind: Any, name: str) -> bool:
    """As a property is. An instance is not asked, since its `__getattr__` might fail."""
    return hasattr(kind, name)


def _has_keys(value: Any, players: int) -> bool:
    return not isinstance(value, dict) or all([seat in value for seat in range(players)])


def _elsewhere(position: Any, name: str) -> str:
    """Advice, if the name is that of an attribute of the game's own objects."""
    for title, value in attributes(position).items():
        first = next(iter(value), None) if isinstance(value, list) else value
        for own in (name, name.removesuffix("s")) if title != "_engine" else ():
            if (isinstance(first, dict) and own in first) or (
                not is_fixed(first) and own in attributes(first)
            ):
                return f', or else `hidden` must say "{title}.{own}"'
    return " a list"
