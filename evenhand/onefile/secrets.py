"""What a seat may see of a designer's position, and how the rest is dealt again."""

import re
from typing import Any

from evenhand.engine.streams import Stream
from evenhand.engine.zones import ZoneView
from evenhand.errors import AuthorError
from evenhand.onefile.authoring import Game
from evenhand.onefile.copying import attributes, is_compiled, is_constant
from evenhand.onefile.pieces import Component, Hidden

DEEPEST = 8
ADDRESSED = r"<[^<>]*?(\w+)(?: object)? at 0x[0-9a-fA-F]+>"


def name_of(thing: Any) -> str:
    """`str`, but with no address in it, since that differs from run to run."""
    text = str(thing)
    if " at 0x" not in text:
        return text
    name = getattr(thing, "name", None) or getattr(thing, "__name__", None)
    return name if isinstance(name, str) else re.sub(ADDRESSED, r"\1", text)


def sort_key(thing: Any) -> str:
    """An object's `repr` may hold its address, and may leave out what tells two apart."""
    return repr(thing) if is_constant(thing) else repr(plain(thing))


def shuffle(pile: Any, stream: Stream) -> None:
    for place in range(len(pile) - 1, 0, -1):
        other = int(stream.below(place + 1))
        pile[place], pile[other] = pile[other], pile[place]


def _pile(position: Any, name: str) -> list[Any]:
    pile = getattr(position, name, None)
    if not isinstance(pile, list):
        raise AuthorError(f"`hidden` names `{name}`, so set_up must make self.{name} a list")
    return pile


def _hands(position: Any, name: str) -> list[list[Any]]:
    hands = _pile(position, name)
    if len(hands) != position.players or not all(isinstance(hand, list) for hand in hands):
        raise AuthorError(f"`hidden` names `{name}` as hands, so it must hold a list for each seat")
    return hands


def _deal_again(lists: list[list[Any]], stream: Stream) -> None:
    # Sorted first, so that the new order owes nothing to the old.
    pool = sorted([item for items in lists for item in items], key=sort_key)
    shuffle(pool, stream)
    for items in lists:
        items[:] = [pool.pop() for _ in range(len(items))]


def redeal(position: Any, secret: Hidden, seat: int, stream: Stream) -> None:
    pooled = [_pile(position, name) for name in secret.piles]
    for name, pile in zip(secret.piles, pooled, strict=True):
        if len(pile) == position.players and all(isinstance(item, list) for item in pile):
            raise AuthorError(f'`{name}` has a list for each seat, so write hands="{name}"')
    for rival in range(position.players):
        if rival != seat:
            held = [_hands(position, name)[rival] for name in secret.hands]
            if secret.per_seat:
                _deal_again(held, stream)
            else:
                pooled += held
    _deal_again(pooled, stream)


def plain(value: Any, depth: int = 0) -> object:
    """A copy in lists, dicts and scalars, which compares equal when the contents do."""
    if value is None or isinstance(value, bool | int | float | str | Component):
        return value
    has_attributes = is_compiled(value) or hasattr(value, "__dict__")
    if depth == DEEPEST or callable(value) or (has_attributes and "_engine" in attributes(value)):
        return type(value).__name__
    if isinstance(value, dict):
        return {key: plain(item, depth + 1) for key, item in value.items()}
    if isinstance(value, set | frozenset):
        return sorted([plain(item, depth + 1) for item in value], key=repr)
    if hasattr(value, "__len__") and hasattr(value, "__iter__"):
        return [plain(item, depth + 1) for item in value]
    if has_attributes and not hasattr(value, "_value_"):
        return plain(attributes(value), depth + 1)
    return type(value).__name__ if " at 0x" in repr(value) else repr(value)


def view(position: Any, seat: int) -> dict[str, object]:
    """Every attribute. In place of a hidden list stands its length."""
    on_the_class = {
        name: value
        for name, value in vars(type(position)).items()
        if isinstance(value, list | dict | set) and not hasattr(Game, name) and name[0] != "_"
    }
    facts = {
        name: plain(value)
        for name, value in (on_the_class | attributes(position)).items()
        if name not in ("_engine", "seat", "round")
    }
    for secret in position.hidden:
        for name in secret.piles:
            facts[name] = len(_pile(position, name))
        for name in secret.hands:
            hands = enumerate(_hands(position, name))
            facts[name] = [plain(hand) if who == seat else len(hand) for who, hand in hands]
    return facts


def zones(position: Any, seat: int) -> list[ZoneView]:
    """Each list that `hidden` names."""
    found = []
    for secret in position.hidden:
        found += [
            ZoneView(name, None, [None] * len(_pile(position, name))) for name in secret.piles
        ]
        for name in secret.hands:
            for owner, hand in enumerate(_hands(position, name)):
                pieces = [name_of(piece) if owner == seat else None for piece in hand]
                found.append(ZoneView(name, owner, pieces))
    return found
