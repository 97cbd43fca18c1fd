"""Copies a game in progress, whatever its attributes. What its ruleset holds is shared."""

import gc
from copy import deepcopy
from enum import Enum
from types import ModuleType
from typing import Any, Final, final

from librt.vecs import vec
from mypy_extensions import i64, mypyc_attr

from evenhand.engine.log import Log
from evenhand.engine.pile import Pile
from evenhand.engine.streams import Stream
from evenhand.engine.zones import Deck, Zone
from evenhand.errors import AuthorError

NUMBER_VECS: Final[list[object]] = [type(vec[i64]()), type(vec[float]())]
OBJECT_VEC: Final[object] = type(vec[Pile]())


@mypyc_attr(allow_interpreted_subclasses=True, serializable=True)
class Part:
    """A part of a position that changes, such as a player. It is copied with the position."""

    def copy_into(self, twin: Any, copier: "Copier") -> None:
        """Compiling gives each class its own, since setting a `vec` by name leaks it in mypyc."""
        for name, held in getattr(self, "__dict__", {}).items():
            setattr(twin, name, None if isinstance(held, Log) else copier.copy(held))


def held_by(owner: object) -> dict[int, object]:
    """All that can be reached from it, by `id`."""
    found, waiting = {id(owner): owner}, [owner]
    while waiting:
        for thing in gc.get_referents(waiting.pop()):
            if id(thing) not in found and not (callable(thing) or isinstance(thing, ModuleType)):
                found[id(thing)] = thing
                waiting.append(thing)
    return found


@final
class Copier:
    def __init__(self, shared: dict[int, object]) -> None:
        self.shared = shared
        self.copies: dict[int, Any] = {}  # So that two names for one thing stay so.
        self.streams: list[Stream] = []  # The copies of those that belong to no zone.

    def copy(self, value: Any) -> Any:
        if value is None or isinstance(value, (int, str, float)):
            return value
        kind: Any = type(value)
        if kind is NUMBER_VECS[0] or kind is NUMBER_VECS[1]:
            return value[:]
        if kind is OBJECT_VEC:
            items = value[:]
            for place in range(len(value)):
                items[place] = self.copy(value[place])
            return items
        address: Any = id(value)
        twin = self.copies.get(address)
        if twin is None:
            if address in self.shared:
                return value
            twin = self.copies[address] = self.first_copy(value, kind)
        return twin

    def first_copy(self, value: Any, kind: Any) -> Any:
        if isinstance(value, Pile):
            return value.twin() if isinstance(value, Zone) else value.copy()
        if isinstance(value, Part):
            twin = self.copies[id(value)] = kind.__new__(kind)
            value.copy_into(twin, self)
            return twin
        if kind is list or kind is tuple or kind is set:
            return kind([self.copy(item) for item in value])
        if kind is dict:
            return {self.copy(key): self.copy(item) for key, item in value.items()}
        if isinstance(value, Deck):
            return Deck(self.copy(value.cards), self.copy(value.discards))
        if isinstance(value, Stream):
            self.streams.append(value.copy())
            return self.streams[-1]
        if isinstance(value, Enum):
            return value
        if hasattr(kind, "__mypyc_attrs__"):
            raise AuthorError(f"the position holds a {kind.__name__}. Make that class extend Part.")
        return deepcopy(value, self.shared | self.copies)
