"""What a game's moves usually do with its hidden pieces. `survey.py` finds it out.

The position before and after a move does not say all. A card that is gone may have been shown or
boxed unseen. If an Ace is played and another drawn, the hand looks as if nothing had happened.
"""

from typing import Any, Final, final

from evenhand.onefile.copying import Copier, attributes, has_attributes, is_constant, is_fixed
from evenhand.onefile.memory import Piece
from evenhand.onefile.places import SHARED, Finder, Place
from evenhand.onefile.values import name_of, plain, sort_key

SET_UP: Final = -1
# The ends of a route that are no hidden place.
OPEN: Final = -1
SHUFFLED: Final = -2
MOST_SEATS: Final = 16
LAST_TOLD_APART: Final = 5
DEEPEST: Final = 5
# What becomes of a piece that leaves the hidden places. With LOOK, it is seen if it lies open.
SHOWN: Final = 0
BOXED: Final = 1
LOOK: Final = 2


@final
class Flow:
    """A piece that moved. With no `origin` it came from the open, or from a loose `run` of
    shuffled pieces. With no `target` it went to the open, or to the box."""

    def __init__(self, token: int, piece: Piece, thing: Any, origin: Place | None, at: int) -> None:
        self.token, self.piece, self.thing, self.origin, self.at = token, piece, thing, origin, at
        self.target: Place | None = None
        self.run = 0
        self.nth = 0
        """Of those that left its place in the move."""
        self.mover = self.kind = SET_UP
        self.was_known = False
        """To the mover."""
        self.is_public = False

    def end(self, place: Place | None) -> int:
        """A number for the place, whose owner is counted from the mover."""
        if place is None:
            return OPEN
        seat = 0 if place.owner == SHARED else 1 + (place.owner - self.mover) % MOST_SEATS
        return place.source.index * (MOST_SEATS + 1) + seat

    def start(self) -> int:
        return SHUFFLED if self.run else self.end(self.origin)

    def fate_key(self) -> tuple[int, int, int]:
        origin = self.origin
        source = SHUFFLED if origin is None else origin.source.index
        return self.kind, source, min(self.nth, LAST_TOLD_APART)


@final
class Customs:
    """For one ruleset."""

    def __init__(self, finder: Finder, public_kinds: list[int], roles: list[str]) -> None:
        self.finder: Final = finder
        self.public_kinds: Final = public_kinds
        self.roles: Final = roles
        """The names of the factions, if they are secret."""
        self.pieces: Final[dict[object, Piece]] = {}
        self.fates: dict[tuple[int, int, int], tuple[int, list[str]]] = {}
        """Each with the attributes in which such a piece shows."""
        self.varying: list[str] = []
        """The attributes that differ between games."""
        self.routes: set[tuple[int, int, int]] = set()
        """A kind of action, and the two ends of a route by which it moves pieces."""
        self.tucks: set[tuple[int, int]] = set()
        """A kind of action, and a pile into which it puts a piece at a depth of its choice."""
        self.from_below: set[tuple[int, int, bool]] = set()
        """A kind of action, a pile whose start it changes, and whether the pile then grows."""
        self.dealt_from: dict[tuple[object, ...], int] = {}
        """For a slot, the shuffle of the set-up that fills it, where several have like pieces."""
        self.fresh: set[tuple[str, ...]] = set()
        """Lists that are made anew to be shuffled, and are not gathered from the table."""
        self.role_kinds: set[int] = set()
        """The kinds of action that only some secret factions are offered."""
        self.totals: dict[int, list[list[int]]] = {}
        """By round, the ledgers of some games, from which a secret one is guessed."""

    def piece(self, thing: Any) -> Piece:
        key: object = thing if type(thing) is str or type(thing) is int else (id(thing), None)
        found = self.pieces.get(key) if is_fixed(thing) else None
        if found is None:
            face = thing if is_constant(thing) else plain(thing)
            found = Piece(sort_key(thing), name_of(thing), face)
            if is_fixed(thing) and type(thing) is not float:
                self.pieces[key] = found
        return found

    def fate(self, flow: Flow) -> tuple[int, list[str]]:
        return self.fates.get(flow.fate_key()) or (LOOK, self.varying)

    def goes_by(self, flow: Flow, middle: int, is_named: bool) -> bool:
        """Whether what looks like one piece's move is that of two, which are alike."""
        kind, start, end = flow.kind, flow.start(), flow.end(flow.target)
        if (kind, start, middle) not in self.routes or (kind, middle, end) not in self.routes:
            return False
        return is_named or (kind, start, end) not in self.routes


def own_copy(thing: Any) -> Any:
    return thing if is_fixed(thing) else Copier().whole(thing)


def is_named_by(part: Any, piece: Piece) -> bool:
    """Whether a part of an action stands for the piece."""
    face = piece.face
    if type(part) is type(face) and part == face:
        return True
    if isinstance(part, tuple | frozenset):
        return any([is_named_by(inner, piece) for inner in part])
    if not isinstance(part, str):
        return not is_fixed(part) and sort_key(part) == piece.key
    name = face.get("name") if isinstance(face, dict) else getattr(face, "name", None)
    return part in (piece.name, name)


def copies_in(value: Any, thing: Any, closed: dict[int, object], depth: int = 0) -> int:
    """Those that lie open in a part of the position. A number by itself is seldom a card."""
    if value is thing or (type(value) is type(thing) and value == thing):
        return 1 if depth or type(thing) is not int else 0
    if is_fixed(value) or depth == DEEPEST or id(value) in closed:
        return 0
    items: Any = value.values() if isinstance(value, dict) else value
    if not hasattr(items, "__len__"):
        is_ours = hasattr(value, "_engine") or callable(value) or not has_attributes(value)
        items = [] if is_ours else [x for x in attributes(value).values() if type(x) is not int]
    count = 0
    for item in items if hasattr(items, "__iter__") and not isinstance(value, str) else ():
        count += copies_in(item, thing, closed, depth + 1)
    return count
