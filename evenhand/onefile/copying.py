"""Copies a designer's position, as `copy.deepcopy` would but several times as fast."""

import gc
from copy import deepcopy
from enum import Enum
from types import BuiltinMethodType, ModuleType
from typing import Any, Final

from evenhand.errors import AuthorError
from evenhand.onefile.pieces import Component

COMPILED: Final = 0  # The id of no object. In a memo, it says that the game is a compiled one.


def is_compiled(thing: object) -> bool:
    """Whether it is an instance of a compiled class."""
    return hasattr(type(thing), "__mypyc_attrs__")


def attributes(thing: Any) -> dict[str, Any]:
    """`vars`, for an instance of a compiled class too."""
    found: dict[str, Any] = thing.__getstate__() if is_compiled(thing) else vars(thing)
    return found


def is_fixed(value: object) -> bool:
    kind = type(value)
    return (
        kind is int
        or kind is Component
        or kind is str
        or kind is bool
        or kind is float
        or value is None
    )


def is_constant(value: Any) -> bool:
    """Whether it never changes, and equals its own copy."""
    if is_fixed(value) or isinstance(value, str | Enum):
        return True
    if isinstance(value, tuple | frozenset):
        return all(map(is_constant, value))
    settings = getattr(type(value), "__dataclass_params__", None)
    if settings is None or not (settings.frozen and settings.eq):
        return False
    return all([is_constant(getattr(value, name)) for name in value.__dataclass_fields__])


def copy_value(value: Any, memo: dict[int, Any]) -> Any:
    """`memo` maps what has been copied to its copy, so that two names for one list stay so."""
    if is_fixed(value):
        return value
    known = memo.get(id(value))
    if known is not None:
        return known
    if type(value) is list:
        items: list[Any] = value[:]
        memo[id(value)] = items
        for place in range(len(items)):
            if not is_fixed(items[place]):
                items[place] = copy_value(items[place], memo)
        return items
    if type(value) is dict and all(map(is_fixed, value)):
        pairs: dict[Any, Any] = {}
        memo[id(value)] = pairs
        for key, item in value.items():
            pairs[key] = copy_value(item, memo)
        return pairs
    if type(value) is tuple and all(map(is_fixed, value)):
        return value
    return copy_compiled(value, memo) if COMPILED in memo else deepcopy(value, memo)


def copy_compiled(value: Any, memo: dict[int, Any]) -> Any:
    """`deepcopy` takes a compiled method to be fixed, and would leave it bound to the original."""
    kind: Any = type(value)
    if kind is BuiltinMethodType and is_compiled(value.__self__):
        twin = getattr(copy_value(value.__self__, memo), value.__name__)
    elif is_compiled(value) and not hasattr(kind, "__deepcopy__"):
        twin = memo[id(value)] = kind.__new__(kind)
        twin.__setstate__({name: copy_value(at, memo) for name, at in attributes(value).items()})
    else:
        if kind is BuiltinMethodType or isinstance(value, Enum):
            return value
        # What is compiled inside it goes into the memo first, where `deepcopy` will find it.
        inside, seen = [value], {id(value)}
        while inside:
            for part in gc.get_referents(inside.pop()):
                if type(part) is BuiltinMethodType or is_compiled(part):
                    copy_value(part, memo)
                elif not (is_fixed(part) or callable(part) or id(part) in seen or id(part) in memo):
                    seen.add(id(part))
                    inside += [] if isinstance(part, Enum | ModuleType) else [part]
        return deepcopy(value, memo)
    memo[id(value)] = twin
    return twin


def copy_position(source: Any, twin: Any, memo: dict[int, Any]) -> None:
    """Give a blank game the attributes of another, but for its link to the engine."""
    if is_compiled(source):
        memo[COMPILED] = True
    copies = {}
    for name, value in attributes(source).items():
        try:
            if name != "_engine":
                copies[name] = copy_value(value, memo)
        except TypeError as error:
            raise AuthorError(
                f"`self.{name}` cannot be copied for a bot to look ahead ({error}). Keep lists and "
                "plain objects on self, and no generator or open file."
            ) from None
    if COMPILED in memo:
        twin.__setstate__(copies)
    else:
        twin.__dict__.update(copies)
