"""A designer's position as one seat knows it, for a bot of their own and for the table."""

from typing import Any, Final

from evenhand.engine.zones import ZoneView
from evenhand.onefile.authoring import Game
from evenhand.onefile.knowledge import Knowledge
from evenhand.onefile.places import HOLE, SHARED, Place
from evenhand.onefile.values import Flattener, name_of, own_attributes

EITHER: Final = " or "
BOX: Final = "the box"


def open_facts(
    position: Any, knowledge: Knowledge | None, seat: int, opens_code: bool = False
) -> dict[str, object]:
    """Every attribute. In place of a hidden list stands its length."""
    closed = [] if knowledge is None else knowledge.cover(seat)
    flattener = Flattener({id(place.holder): len(place.things) for place in closed}, opens_code)
    try:
        return {name: flattener.plain(x) for name, x in own_attributes(position).items()}
    finally:
        if knowledge is not None:
            knowledge.uncover()


def facts_of(position: Any, knowledge: Knowledge | None, seat: int) -> dict[str, object]:
    """With the class's own data, and the hidden pieces that the seat remembers."""
    facts = {
        name: Flattener({}).plain(value)
        for name, value in vars(type(position)).items()
        if isinstance(value, (list, dict, set)) and not hasattr(Game, name) and name[0] != "_"
    }
    facts.update(open_facts(position, knowledge, seat))
    shown: list[dict[str, object]] = []
    for place in [] if knowledge is None else knowledge.places:
        if knowledge is not None and not place.is_open_to(seat):
            owner = None if place.owner == SHARED else place.owner
            for at, piece in knowledge.remembered(seat, place):
                where = None if at == HOLE else at
                shown.append(
                    {"list": title(place), "owner": owner, "place": where, "piece": piece.name}
                )
    for homes, group in [] if knowledge is None else knowledge.half_remembered(seat):
        names = [*dict.fromkeys([title(home) for home in homes])]
        names += [BOX] * (group.mask & ~sum([home.mask for home in homes]) != 0)
        owners = {home.owner for home in homes} - {SHARED}
        owner = owners.pop() if len(owners) == 1 else None
        for piece in group.pieces:
            shown.append({"list": EITHER.join(names), "owner": owner, "place": None,
                          "piece": piece.name})  # fmt: skip
    if shown:
        facts["remembered" if "shown" in facts else "shown"] = shown
    return facts


def title(place: Place) -> str:
    """Lone pieces, as on a grid, make one zone. Each of several piles is its own."""
    path = () if place.is_lone else place.path
    return " ".join([place.source.name, *[name_of(step) for step in path]])


def _names(knowledge: Knowledge, place: Place, seat: int) -> list[str | None]:
    """Those that the seat knows of, but cannot place, take the first places that are free."""
    names: list[str | None] = [None] * len(place.things)
    if place.is_open_to(seat):
        names = [name_of(thing) for thing in place.things]
    for at, piece in [] if place.is_open_to(seat) else knowledge.remembered(seat, place):
        if at != HOLE:
            names[at] = name_of(place.things[at])
        elif place.is_bag or len(names) == 1:
            names[names.index(None)] = piece.name
    return [name for at, name in enumerate(names) if place.is_bag or place.tokens[at] != HOLE][
        : len(names) - place.tokens.count(HOLE)
    ]


def zones_of(knowledge: Knowledge, seat: int) -> list[ZoneView]:
    found: dict[tuple[str, int], list[str | None]] = {}
    for place in knowledge.places:
        found.setdefault((title(place), place.owner), []).extend(_names(knowledge, place, seat))
    return [
        ZoneView(name, None if owner == SHARED else owner, pieces)
        for (name, owner), pieces in found.items()
    ]
