"""What a seat may see of a designer's position, and how the rest is dealt again."""

import re
from typing import Any, Final, final

from evenhand.engine.streams import Stream
from evenhand.engine.zones import SeenBy, ZoneView
from evenhand.errors import AuthorError
from evenhand.onefile.authoring import Game
from evenhand.onefile.copying import attributes, is_compiled, is_constant
from evenhand.onefile.markers import Hidden
from evenhand.onefile.pieces import Component

DEEPEST = 8
SHARED: Final = -1
ADDRESSED = r"<[^<>]*?(\w+)(?: object)? at 0x[0-9a-fA-F]+>"


@final
class Secret:
    """One list that a `Hidden` names. Its owner is a seat, or SHARED."""

    def __init__(self, name: str, owner: int, items: list[Any], seen_by: SeenBy) -> None:
        self.name, self.owner, self.items, self.seen_by = name, owner, items, seen_by

    def is_open_to(self, seat: int) -> bool:
        return self.seen_by is (SeenBy.OWNER if seat == self.owner else SeenBy.OTHERS)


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


def _is_by_seat(position: Any, lists: list[Any]) -> bool:
    return len(lists) == position.players and all([isinstance(own, list) for own in lists])


def _hands(position: Any, name: str) -> list[list[Any]]:
    hands = _pile(position, name)
    if not _is_by_seat(position, hands):
        raise AuthorError(f"`hidden` names `{name}` as hands, so it must hold a list for each seat")
    return hands


def lists_of(position: Any, hidden: Hidden) -> list[Secret]:
    found: list[Secret] = []
    for name in hidden.piles:
        pile = _pile(position, name)
        if _is_by_seat(position, pile):
            found += [Secret(name, seat, own, SeenBy.NOBODY) for seat, own in enumerate(pile)]
        else:
            found.append(Secret(name, SHARED, pile, SeenBy.NOBODY))
    hands = [(name, _hands(position, name), SeenBy.OWNER) for name in hidden.hands]
    hands += [(name, _hands(position, name), SeenBy.OTHERS) for name in hidden.facing_out]
    for seat in range(position.players):
        found += [Secret(name, seat, lists[seat], seen_by) for name, lists, seen_by in hands]
    return found


def pools(position: Any, hidden: Hidden, seat: int) -> dict[int, list[Secret]]:
    """The lists that the seat cannot see into, in groups whose pieces could have been swapped."""
    secrets, per_seat = lists_of(position, hidden), hidden.per_seat
    if per_seat is None:
        per_seat = bool(hidden.piles) and all([secret.owner != SHARED for secret in secrets])
    closed = [secret for secret in secrets if not secret.is_open_to(seat)]
    if not per_seat:
        return {SHARED: closed}
    owners = [*range(position.players), SHARED]
    return {owner: [secret for secret in closed if secret.owner == owner] for owner in owners}


def redeal(pool: list[Secret], among: list[Any], stream: Stream) -> None:
    if among:
        for secret in pool:
            secret.items[:] = [
                None if item is None else among[stream.below(len(among))] for item in secret.items
            ]
        return
    # Sorted first, so that the new order owes nothing to the old.
    stock = sorted([item for secret in pool for item in secret.items], key=sort_key)
    shuffle(stock, stream)
    for secret in pool:
        secret.items[:] = [stock.pop() for _ in range(len(secret.items))]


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
    for hidden in position.hidden:
        seen: dict[str, Any] = {}
        for secret in lists_of(position, hidden):
            shown = plain(secret.items) if secret.is_open_to(seat) else len(secret.items)
            is_shared = secret.owner == SHARED
            seen[secret.name] = shown if is_shared else [*seen.get(secret.name, []), shown]
        facts.update(seen)
    return facts


def zones(position: Any, seat: int) -> list[ZoneView]:
    """Each list that `hidden` names."""
    found: dict[str, list[ZoneView]] = {}
    for hidden in position.hidden:
        for secret in lists_of(position, hidden):
            pieces = [name_of(one) if secret.is_open_to(seat) else None for one in secret.items]
            owner = None if secret.owner == SHARED else secret.owner
            found.setdefault(secret.name, []).append(ZoneView(secret.name, owner, pieces))
    return [zone for namesakes in found.values() for zone in namesakes]
