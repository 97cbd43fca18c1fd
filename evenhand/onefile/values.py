"""Names a designer's values, and turns them into plain data that compares by its contents."""

import gc
import re
from collections import Counter
from functools import partial
from types import FunctionType
from typing import Any, Final, final

from evenhand.onefile.copying import COMPONENT, attributes, has_attributes, is_constant, is_fixed
from evenhand.onefile.ranking import Ranked

DEEPEST: Final = 8
ADDRESSED: Final = r"<[^<>]*?(\w+)(?: object)? at 0x[0-9a-fA-F]+>"


def name_of(thing: Any) -> str:
    """`str`, but with no address in it, since that differs from run to run."""
    if type(thing) is COMPONENT:
        component: Ranked = thing
        return str(component._name)
    text = str(thing)
    if " at 0x" not in text:
        return text
    name = getattr(thing, "name", None) or getattr(thing, "__name__", None)
    return name if isinstance(name, str) else re.sub(ADDRESSED, r"\1", text)


def sort_key(thing: Any) -> str:
    """An object's `repr` may hold its address, and may leave out what tells two apart."""
    return repr(thing) if is_constant(thing) else repr(plain(thing))


def is_own(name: str, value: object) -> bool:
    """Whether an attribute of a game is the designer's, and not one that the engine gave it."""
    if type(value) is int:
        return name != "seat" and name != "round" and name != "players"
    return name != "_engine"


def own_attributes(position: Any) -> dict[str, Any]:
    return {name: value for name, value in attributes(position).items() if is_own(name, value)}


@final
class Flattener:
    """`closed` has what is to stand for a container, by its id. With `opens_code`, a stored
    function stands for the values that it holds."""

    def __init__(self, closed: dict[int, object], opens_code: bool = False) -> None:
        self.closed, self.opens_code = closed, opens_code
        self.within: list[type] = []

    def plain(self, value: Any, depth: int = 0) -> object:
        if is_fixed(value) or isinstance(value, (int, float, str)):
            return value
        if id(value) in self.closed:
            return self.closed[id(value)]
        if self.opens_code and depth < DEEPEST and isinstance(value, (FunctionType, partial)):
            return self.plain(_held_by(value), depth + 1)
        is_an_object = has_attributes(value)
        if depth >= DEEPEST or callable(value) or (is_an_object and hasattr(value, "_engine")):
            return type(value).__name__
        if type(value) is Counter:  # A key that counts nothing would tell what it once held.
            return {_as_a_key(key): count for key, count in value.items() if count}
        if isinstance(value, dict):
            return {_as_a_key(key): self.plain(item, depth + 1) for key, item in value.items()}
        if isinstance(value, (set, frozenset)):
            return sorted([self.plain(item, depth + 1) for item in value], key=repr)
        if hasattr(value, "__len__") and hasattr(value, "__iter__"):
            return [self.plain(item, depth + 1) for item in value]
        if is_an_object and not hasattr(value, "_value_"):
            return self.plain_object(value, depth)
        return type(value).__name__ if " at 0x" in repr(value) else repr(value)

    def plain_object(self, value: Any, depth: int) -> object:
        """Within another of its class it is a link, such as to a neighbour, and is not followed."""
        parts = attributes(value)
        if type(value) in self.within:
            return {name: part for name, part in parts.items() if is_fixed(part)}
        self.within.append(type(value))
        found = self.plain(parts, depth + 1)
        self.within.pop()
        return found


def _as_a_key(key: object) -> object:
    return key if is_constant(key) or " at 0x" not in repr(key) else sort_key(key)


def _held_by(function: Any) -> list[object]:
    if isinstance(function, partial):
        return [function.func, function.args, function.keywords]
    cells = [gc.get_referents(cell) for cell in function.__closure__ or ()]
    return [function.__defaults__, function.__kwdefaults__, *cells]


def plain(value: Any) -> object:
    """A copy in lists, dicts and scalars, which compares equal when the contents do."""
    return Flattener({}).plain(value)
