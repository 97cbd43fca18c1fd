"""Copies a designer's position, as `copy.deepcopy` would but several times as fast."""

from copy import deepcopy
from typing import Any

from evenhand.sim.plugins.pieces import Component


def attributes(thing: Any) -> dict[str, Any]:
    """`vars`, for an instance of a compiled class too."""
    found: dict[str, Any] = getattr(thing, "__dict__", None) or (
        thing.__getstate__() if hasattr(thing, "__mypyc_attrs__") else {}
    )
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
    return deepcopy(value, memo)


def copy_position(source: Any, twin: Any, memo: dict[int, Any]) -> None:
    """Give a blank game the attributes of another, but for its link to the engine."""
    copies = {
        name: copy_value(value, memo)
        for name, value in attributes(source).items()
        if name != "_engine"
    }
    if hasattr(twin, "__mypyc_attrs__"):
        twin.__setstate__(copies)
    else:
        twin.__dict__.update(copies)
