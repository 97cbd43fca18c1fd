"""What a game's moves usually do with its hidden pieces. `survey.py` finds it out.

The position before and after a move does not say all. A card that is gone may have been shown or
boxed unseen. If an Ace is played and another drawn, the hand looks as if nothing had happened.
"""

import sys
from typing import Any, Final, final

from mypy_extensions import i64, mypyc_attr

from evenhand.onefile.alignment import is_alike
from evenhand.onefile.copying import (
    COMPONENT,
    Copier,
    attributes,
    is_constant,
    is_fixed,
    is_ordinary,
    is_own_object,
)
from evenhand.onefile.memory import Piece
from evenhand.onefile.places import SHARED, Finder, Place
from evenhand.onefile.values import name_of, plain, sort_key

SET_UP: Final = -1
UNSHUFFLED: Final = -1
# The ends of a route that are no hidden place.
OPEN: Final = 0
SHUFFLED: Final = 1
MOST_SEATS: Final = 16
ENDS: Final = 65536
LAST_TOLD_APART: Final = 5
DEEPEST: Final = 5
MOST_LIKES: Final = 10_000
# What becomes of a piece that leaves the hidden places. With LOOK, it is seen if it lies open.
SHOWN: Final = 0
BOXED: Final = 1
LOOK: Final = 2


def route_of(kind: i64, start: i64, end: i64) -> int:
    return (kind * ENDS + start) * ENDS + end


@final
@mypyc_attr(free_list_len=1)
class Flow:
    """A piece that moved. With no `origin` it came from the open, or from a loose `run` of
    shuffled pieces. With no `target` it went to the open, or to the box."""

    def __init__(self, token: int, piece: Piece, thing: Any, origin: Place | None, at: int) -> None:
        self.token = token
        self.piece: Final = piece
        self.thing: Final = thing
        self.origin = origin
        self.at: Final = at
        self.target: Place | None = None
        self.kin = 0
        """The tokens of the hand that it left, of which it might have been any."""
        self.run = 0
        self.shuffle = 0
        """At set-up, the number of the last one that it was in."""
        self.nth = 0
        """Of those that left its place in the move."""
        self.mover = SET_UP
        self.kind = SET_UP
        self.was_known = False
        """To the mover."""
        self.is_public = False

    def end(self, place: Place | None) -> i64:
        """A number for the place, whose owner is counted from the mover."""
        if place is None:
            return OPEN
        seat = i64(place.owner - self.mover)
        seat = seat + place.source.seats if seat < 0 else seat
        seat = seat - place.source.seats if seat >= place.source.seats else seat
        return (i64(place.source.index) + 2) * MOST_SEATS + (
            0 if place.owner == SHARED else seat + 1
        )

    def start(self) -> i64:
        return SHUFFLED if self.run else self.end(self.origin)

    def route(self) -> int:
        return route_of(self.kind, self.start(), self.end(self.target))

    def fate_key(self) -> int:
        origin = self.origin
        source = 0 if origin is None else origin.source.index + 1
        return route_of(self.kind, source, min(self.nth, LAST_TOLD_APART))


@final
class Fate:
    """Of the pieces that one kind of action takes from one source. `names` are attributes."""

    def __init__(self, sort: int, names: list[str], kind: int = SET_UP, source: str = "") -> None:
        self.sort, self.kind, self.source = sort, kind, source
        self.names = [name for name in names if name.isidentifier()]


@final
class Detour:
    """The ends by way of which a route's two ends are joined, in one kind of action."""

    def __init__(self, is_direct_too: bool) -> None:
        self.is_direct_too = is_direct_too
        self.middles: list[int] = []

    def is_by_way_of(self, end: i64) -> bool:
        return any(middle == end for middle in self.middles)


def _new_piece(key: str, thing: Any, face: object, is_constant: bool) -> Piece:
    """A slice is a plain `str`, whatever a designer's `__repr__` gave."""
    return Piece(sys.intern(key[:]), name_of(thing), face, is_constant)


@final
class Customs:
    """For one ruleset."""

    def __init__(self, finder: Finder, public_kinds: list[int], roles: list[str]) -> None:
        self.finder: Final = finder
        self.public_kinds: Final = public_kinds
        self.roles: Final = roles
        """The names of the factions, if they are secret."""
        self.pieces: Final[dict[object, Piece]] = {}
        self.rows: Final[dict[object, Piece]] = {}
        self.likes: Final[dict[object, Piece]] = {}
        self.is_surveying = False
        self.fates: dict[int, Fate] = {}
        self.usual_fate = Fate(LOOK, [])
        """Its names are all the attributes that differ between games."""
        self.detours: dict[int, Detour] = {}
        self.targets: dict[int, int] = {}
        """By its fate's key, the end that the first piece off a pile always reaches, and so on.
        For a hand it is the open, if that is where such a piece usually goes."""
        self.in_code: dict[tuple[int, str], str] = {}
        """By a kind of action and what it takes a piece from, the stored function that keeps it."""
        self.chosen_notes: set[tuple[int, int, str]] = set()
        """A kind of action, a source with `among`, and a value that the mover chooses to write."""
        self.feints: dict[int, int] = {}
        """By a kind of action that may be only pretended, the part that says whether it is."""
        self.mimics: set[tuple[int, int]] = set()
        """A kind of action that would be a feint of another, were the kinds not told to all."""
        self.peeks: set[tuple[int, str, bool]] = set()
        """A kind of action, a source that it shows or "" for a faction, and whether to all."""
        self.notes_shown: set[tuple[str, str]] = set()
        """A source with `among`, and an open attribute that tells what it held."""
        self.passes: set[int] = set()
        """The kinds of action that pass the hands on, by copying them."""
        self.tucks: set[tuple[int, int]] = set()
        """A kind of action, and a pile into which it puts a piece at a depth of its choice."""
        self.from_below: set[tuple[int, int, bool]] = set()
        """A kind of action, a pile whose start it changes, and whether the pile then grows."""
        self.dealt_from: dict[tuple[object, ...], int] = {}
        """For a slot that is in doubt, the shuffle of the set-up that fills it, or UNSHUFFLED."""
        self.fresh: set[tuple[str, ...]] = set()
        """Lists that are made anew to be shuffled, and are not gathered from the table."""
        self.role_kinds: set[int] = set()
        """The kinds of action that only some secret factions are offered."""
        self.sides_left: set[str] = set()
        """The sides, or factions, that always have a seat left while the game goes on."""
        self.totals: dict[int, list[list[int]]] = {}
        """By round, the ledgers of some games, from which a secret one is guessed."""

    def piece(self, thing: Any) -> Piece:
        kind = type(thing)
        if not is_constant(thing):
            return self.piece_that_can_change(thing)
        # A component lives as long as the ruleset, so its address will do. True equals 1.
        kept = self.rows if kind is COMPONENT else self.pieces
        key: object = id(thing) if kind is COMPONENT else thing
        found = kept.get(key)
        if found is None or type(found.face) is not kind:
            found = kept[key] = _new_piece(sort_key(thing), thing, thing, True)
        return found

    def piece_that_can_change(self, thing: Any) -> Piece:
        """Each has a `Piece` of its own. Naming one is slow, so its like lends its names."""
        parts = thing if type(thing) is dict else attributes(thing) if is_ordinary(thing) else None
        if parts is None or not all(is_constant(part) for part in parts.values()):
            face = plain(thing)
            return _new_piece(repr(face), thing, face, False)
        contents = (type(thing), tuple(parts), tuple(parts.values()))
        like = self.likes.get(contents)
        if like is None:
            if len(self.likes) == MOST_LIKES:
                self.likes.clear()
            face = plain(thing)
            like = self.likes[contents] = _new_piece(repr(face), thing, face, False)
        return Piece(like.key, like.name, like.face, False)

    def fate(self, flow: Flow) -> Fate:
        return self.fates.get(flow.fate_key(), self.usual_fate)

    def is_from_below(self, kind: int, place: Place, grows: bool) -> bool:
        return len(self.from_below) > 0 and (kind, place.source.index, grows) in self.from_below


def own_copy(thing: Any) -> Any:
    return thing if is_fixed(thing) else Copier().whole(thing)


def is_named_by(part: Any, piece: Piece) -> bool:
    """Whether a part of an action stands for the piece."""
    face = piece.face
    if is_alike(part, face):
        return True
    if isinstance(part, str):
        name = face.get("name") if isinstance(face, dict) else getattr(face, "name", None)
        return part == piece.name or part == name
    if is_fixed(part):
        return False
    if isinstance(part, (tuple, frozenset)) and any([is_named_by(one, piece) for one in part]):
        return True
    return not piece.is_constant and sort_key(part) == piece.key


def _copies_in(value: Any, thing: Any, wanted: int, places: list[Place], depth: int) -> int:
    """Up to so many. A number by itself is seldom a card."""
    if is_alike(value, thing):
        return 1 if depth or type(thing) is not int else 0
    if is_fixed(value) or depth == DEEPEST or isinstance(value, str):
        return 0
    for place in places:
        if place.holder is value and not place.is_lone:
            return 0
    if isinstance(value, list):
        items = value
    elif hasattr(value, "__len__") and hasattr(value, "__iter__"):
        items = list(value.values() if isinstance(value, dict) else value)
    elif is_own_object(value):
        items = [part for part in attributes(value).values() if type(part) is not int]
    else:
        return 0
    count = 0
    for place in places:
        if place.holder is value and is_alike(place.things[0], thing):
            count -= 1
    for n in range(len(items) - 1, -1, -1):
        count += _copies_in(items[n], thing, wanted - count, places, depth + 1)
        if count >= wanted:
            break
    return max(count, 0)


def lies_open(
    position: Any, names: list[str], thing: Any, copies: int, places: list[Place]
) -> bool:
    """Whether these attributes have so many like it, outside the hidden places."""
    for name in names:
        if not any(x.is_lone and x.holder is position and x.key == name for x in places):
            copies -= _copies_in(getattr(position, name, ""), thing, copies, places, 0)
        if copies <= 0:
            return True
    return False
