"""The kinds of value that a study holds. Each knows how it is read, and its JSON Schema."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

from evenhand.engine.switches import truth
from evenhand.errors import Problems, unknown
from evenhand.tables.document import Entry

Schema = dict[str, Any]
WORDS: Schema = {"type": ["string", "number"]}


@dataclass(frozen=True)
class Kind:
    """`read` takes an entry, what to call it, and the problems so far. By default it gives the
    entry itself, for a value whose meaning depends on the game."""

    schema: Schema
    read: Callable[[Entry, str, Problems], Any] = lambda entry, what, problems: entry


@dataclass(frozen=True)
class Key:
    kind: Kind
    meaning: str
    default: object = None


class Given(dict[str, Any]):
    """The keys that a study gives in one place, as read. Any other has its default."""

    def __init__(self, entry: Entry, keys: Mapping[str, Key]) -> None:
        self.entry, self.model = entry, keys
        self.at: dict[str, Entry] = {}

    def __missing__(self, key: str) -> object:
        return self.model[key].default


ANYTHING = Kind({})
LATER = Kind(WORDS)
TEXT = Kind(WORDS, lambda entry, what, _: entry.text(what))
NAME = Kind(WORDS, lambda entry, what, _: entry.name(what))


def _flag(entry: Entry, what: str, problems: Problems) -> bool:
    with entry.blamed(what):
        return truth(entry.plain())


FLAG = Kind({"type": "boolean"}, _flag)


def either(*schemas: Schema) -> Schema:
    return {"anyOf": list(schemas)}


def whole(low: int, high: int) -> Kind:
    schema = {"type": "integer", "minimum": low, "maximum": high}
    return Kind(schema, lambda entry, what, _: entry.whole(what, low, high))


def number(low: float, high: float) -> Kind:
    schema = {"type": "number", "minimum": low, "maximum": high}
    return Kind(schema, lambda entry, what, _: entry.number(what, low, high))


def one_of(*choices: str) -> Kind:
    def read(entry: Entry, what: str, problems: Problems) -> str:
        if (word := entry.text(what)) not in choices:
            raise entry.error(f"{what}: {unknown('choice', word, choices)}")
        return word

    return Kind({"enum": list(choices)}, read)


def _each(kind: Kind, items: Mapping[Any, Entry], what: str, problems: Problems) -> dict[Any, Any]:
    found = {}
    for name, item in items.items():
        with problems.at():
            found[name] = kind.read(item, what or name, problems)
    return found


def some(kind: Kind, may_be_empty: bool = False) -> Kind:
    """One, or a list of them."""

    def read(entry: Entry, what: str, problems: Problems) -> list[Any]:
        items = [] if may_be_empty and not entry.value else entry.entries(what)
        return list(_each(kind, dict(enumerate(items)), what, problems).values())

    listed = {"type": "array", "items": kind.schema, "minItems": int(not may_be_empty)}
    return Kind(either(kind.schema, listed, *[{"type": "null"}] * may_be_empty), read)


def named(kind: Kind, example: str) -> Kind:
    """Values under names that the designer chooses."""
    return Kind(
        {"type": ["object", "null"], "additionalProperties": kind.schema},
        lambda entry, what, problems: _each(kind, entry.mapping(what, example), "", problems),
    )


def mapping(keys: Mapping[str, Key], short: str = "", instead: str = "") -> Kind:
    """Fixed keys. The value of the key `short` may stand alone, in place of them all.

    The key `instead` may take the place of that one.
    """

    def read(entry: Entry, what: str, problems: Problems) -> Given:
        given, pairs = Given(entry, keys), entry.value
        is_short = short and not (
            isinstance(pairs, dict) and (short in pairs or instead in pairs or stands_for_all)
        )
        example = f"'{next(iter(keys))}: ...'"
        for name, item in ({short: entry} if is_short else entry.mapping(what, example)).items():
            with problems.at():
                if name not in keys:
                    raise item.error(str(unknown("key", name, keys)))
                given[name] = keys[name].kind.read(item, what if is_short else name, problems)
                given.at[name] = item
        return given

    # A mapping without the short key is that key's value, if its value can be a mapping.
    stands_for_all = short and "anyOf" not in keys[short].kind.schema
    properties = {
        name: {"description": key.meaning, **key.kind.schema}
        | ({"default": key.default} if isinstance(key.default, int | float | str) else {})
        for name, key in keys.items()
    }
    schema = {"type": ["object", "null"], "properties": properties, "additionalProperties": False}
    return Kind(either(keys[short].kind.schema, schema) if short else schema, read)


def option(keys: Mapping[str, Key]) -> Kind:
    """`true`, `false`, or some settings. It is read as None if it is off."""
    settings = mapping(keys)

    def read(entry: Entry, what: str, problems: Problems) -> object:
        if isinstance(entry.value, dict):
            return settings.read(entry, what, problems)
        return Given(entry, keys) if _flag(entry, what, problems) else None

    return Kind(either(FLAG.schema, settings.schema), read)
