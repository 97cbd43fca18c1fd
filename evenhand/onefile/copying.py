"""Copies a designer's position, as `copy.deepcopy` would but many times as fast.

It also copies what `deepcopy` cannot: squares that link to their neighbours, however many there
are, and stored functions, each of which then acts on the copy.
"""

import gc
from collections import Counter, defaultdict, deque
from copy import copy, deepcopy
from enum import Enum
from functools import partial
from types import BuiltinMethodType, CellType, FunctionType, MethodType, ModuleType
from typing import Any, Final, final

from evenhand.errors import AuthorError
from evenhand.onefile.pieces import Component

HOOKS: Final = ("__deepcopy__", "__reduce__", "__reduce_ex__", "__getstate__", "__setstate__")
# How instances of a class are copied.
OTHER: Final = 0
ORDINARY: Final = 1
FROZEN: Final = 2
COMPILED: Final = 3
SHARED: Final = 4
COMPONENT: Final[Any] = Component  # A final name is found without a search, once compiled.
_sorts: Final[dict[Any, int]] = {}
_compiled: Final[dict[Any, bool]] = {}


def is_compiled(thing: object) -> bool:
    """Whether it is an instance of a compiled class."""
    return is_compiled_class(type(thing))


def is_compiled_class(kind: object) -> bool:
    found = _compiled.get(kind)
    if found is None:
        found = _compiled[kind] = hasattr(kind, "__mypyc_attrs__")
    return found


def has_attributes(thing: object) -> bool:
    return hasattr(thing, "__dict__") or hasattr(thing, "__slots__") or is_compiled(thing)


def attributes(thing: Any) -> dict[str, Any]:
    """`vars`, for an instance of a compiled class or of one with slots too."""
    found: dict[str, Any] | None = (
        thing.__getstate__() if is_compiled(thing) else getattr(thing, "__dict__", None)
    )
    if found is None:
        names = [name for kind in type(thing).__mro__ for name in getattr(kind, "__slots__", ())]
        found = {name: getattr(thing, name) for name in names if hasattr(thing, name)}
    return found


def is_fixed(value: object) -> bool:
    kind = type(value)
    return (
        kind is int
        or kind is COMPONENT
        or kind is str
        or kind is bool
        or kind is float
        or value is None
    )


def is_own_object(value: object) -> bool:
    """Whether it is one of the designer's, such as a Player, and neither code nor the game."""
    if is_fixed(value) or callable(value):
        return False
    return has_attributes(value) and not hasattr(value, "_engine")


def is_constant(value: Any) -> bool:
    """Whether it never changes, and equals its own copy."""
    if is_fixed(value):
        return True
    if isinstance(value, (tuple, frozenset)):
        parts: Any = value
    elif (sort := _sort_of(value)) == FROZEN:
        parts = attributes(value).values()
    else:
        return sort == SHARED and isinstance(value, (str, Enum))
    for part in parts:
        if not is_constant(part):
            return False
    return True


def is_ordinary(value: object) -> bool:
    """Whether it is an object that is nothing but its attributes."""
    return _sort_of(value) == ORDINARY


def _sort_of(value: Any) -> int:
    kind: Any = type(value)
    sort = _sorts.get(kind)
    if sort is None:
        settings = getattr(kind, "__dataclass_params__", None)
        has_hooks = any([getattr(kind, x, None) is not getattr(object, x, None) for x in HOOKS])
        if isinstance(value, (Enum, str, type, ModuleType, range)):
            sort = SHARED
        elif settings is not None and settings.frozen and settings.eq:
            sort = FROZEN
        elif is_compiled(value):
            sort = OTHER if hasattr(kind, "__deepcopy__") else COMPILED
        else:
            sort = ORDINARY if kind.__new__ is object.__new__ and not has_hooks else OTHER
        _sorts[kind] = sort = OTHER if sort == ORDINARY and not has_attributes(value) else sort
    return sort


@final
class Copier:
    """A list or an object is made blank at once, and filled later, so no chain is too long."""

    def __init__(self) -> None:
        self.memo: Final[dict[int, Any]] = {}
        """Each copy, by the id of its original, so that two names for one list stay so."""
        self.blanks: Final[list[tuple[Any, Any]]] = []
        self.hashed: Final[list[tuple[Any, list[Any], list[Any] | None]]] = []
        """Sets and dicts wait until their keys are whole, since a hash may read them."""

    def blank(self, value: Any, twin: Any) -> Any:
        self.memo[id(value)] = twin
        self.blanks.append((value, twin))
        return twin

    def twin(self, value: Any) -> Any:
        if is_fixed(value):
            return value
        known = self.memo.get(id(value))
        if known is not None:
            return known
        kind: Any = type(value)
        if kind is list:
            items: list[Any] = value
            for item in items:
                if not is_fixed(item):
                    return self.blank(value, items[:])
            self.memo[id(value)] = items = items[:]
            return items
        if kind is tuple:
            return self.twin_of_tuple(value)
        if kind is dict or kind is set or kind is deque or kind is Counter or kind is defaultdict:
            return self.blank(value, value.copy())
        sort = _sort_of(value)
        if sort == SHARED or (sort == FROZEN and is_constant(value)):
            return value
        if sort != OTHER:
            return self.blank(value, (kind if is_compiled(value) else object).__new__(kind))
        self.memo[id(value)] = twin = self.twin_of_other(value)
        return twin

    def twin_of_tuple(self, value: tuple[Any, ...]) -> Any:
        for item in value:
            if not is_fixed(item):
                self.memo[id(value)] = twin = tuple([self.twin(part) for part in value])
                return twin
        return value

    def twin_of_other(self, value: Any) -> Any:
        kind: Any = type(value)
        if kind is FunctionType:
            return self.twin_of_function(value)
        if kind is CellType:
            return self.blank(value, CellType())
        if kind is MethodType:
            return MethodType(value.__func__, self.twin(value.__self__))
        if kind is BuiltinMethodType:  # As in `self.hand.append`, or a compiled game's method.
            owner = value.__self__
            return value if owner is None else getattr(self.twin(owner), value.__name__)
        if kind is partial:
            named = {name: self.twin(part) for name, part in value.keywords.items()}
            return partial(self.twin(value.func), *self.twin(value.args), **named)
        if isinstance(value, tuple) and hasattr(kind, "_make"):
            return kind._make([self.twin(part) for part in value])
        if isinstance(value, (list, dict)) and not hasattr(kind, "__deepcopy__"):
            return self.blank(value, copy(value))
        # `deepcopy` would share a function, so one that lies inside goes into its memo first.
        for part in gc.get_referents(value):
            if isinstance(part, (FunctionType, BuiltinMethodType)) or is_compiled(part):
                self.twin(part)
        return deepcopy(value, self.memo)

    def twin_of_function(self, value: Any) -> Any:
        if not (value.__closure__ or value.__defaults__ or value.__kwdefaults__):
            return value
        cells = tuple([self.twin(cell) for cell in value.__closure__ or ()])
        defaults = self.twin(value.__defaults__)
        twin = FunctionType(value.__code__, value.__globals__, value.__name__, defaults, cells)
        twin.__kwdefaults__ = self.twin(value.__kwdefaults__)
        return twin

    def fill(self, value: Any, twin: Any) -> None:
        kind: Any = type(value)
        if isinstance(twin, list):
            for place in range(len(twin)):
                if not is_fixed(twin[place]):
                    twin[place] = self.twin(twin[place])
        elif isinstance(value, dict):
            self.fill_dict(value, twin)
        elif kind is deque:
            twin.clear()
            twin.extend([self.twin(item) for item in value])
        elif kind is set:
            if not all([is_constant(item) for item in value]):
                self.hashed.append((twin, [self.twin(item) for item in value], None))
        elif kind is CellType and gc.get_referents(value):
            twin.cell_contents = self.twin(value.cell_contents)
        if kind is not list and kind is not dict and has_attributes(value):
            self.fill_object(value, twin)

    def fill_dict(self, value: dict[Any, Any], twin: dict[Any, Any]) -> None:
        for key, item in value.items():
            if not is_fixed(key) and not is_constant(key):
                keys, items = [self.twin(x) for x in value], [self.twin(x) for x in value.values()]
                self.hashed.append((twin, keys, items))
                return
            if not is_fixed(item):
                twin[key] = self.twin(item)

    def fill_object(self, value: Any, twin: Any) -> None:
        self.give(twin, {name: self.twin(part) for name, part in self.parts(value).items()})

    def parts(self, value: Any) -> dict[str, Any]:
        """A compiled object makes its tuples anew, and their ids must not be used again."""
        parts = attributes(value)
        if is_compiled(value):
            self.memo[id(parts)] = parts
        return parts

    def give(self, twin: Any, copies: dict[str, Any]) -> None:
        if is_compiled(twin):
            twin.__setstate__(copies)
        elif hasattr(twin, "__dict__"):
            twin.__dict__.update(copies)
        else:
            for name, part in copies.items():
                object.__setattr__(twin, name, part)

    def whole(self, value: Any) -> Any:
        """Its copy, with all that lies inside it."""
        twin = self.twin(value)
        while self.blanks:
            original, blank = self.blanks.pop()
            self.fill(original, blank)
        while self.hashed:
            blank, keys, items = self.hashed.pop()
            blank.clear()
            blank.update(keys if items is None else dict(zip(keys, items)))  # noqa: B905
        return twin

    def copy_position(self, source: Any, twin: Any) -> None:
        """Give a blank game the attributes of another, but for its link to the engine."""
        self.memo[id(source)], copies = twin, {}
        for name, value in self.parts(source).items():
            try:
                if name != "_engine":
                    copies[name] = value if is_fixed(value) else self.whole(value)
            except TypeError as error:
                raise AuthorError(
                    f"`self.{name}` cannot be copied for a bot to look ahead ({error}). Keep no "
                    "generator or open file on self."
                ) from None
        self.give(twin, copies)
