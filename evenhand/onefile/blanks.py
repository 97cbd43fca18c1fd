"""Finds the secret notes of which even a blank is a secret, as with a night's victim.

A None in a hidden place is usually a gap that all can see, such as a vote that is yet to be cast.
It is a secret if nothing else would tell it from a value, and then counts as one of the `among`.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from typing import Any

from evenhand.engine.actions import kind_of
from evenhand.engine.streams import Stream
from evenhand.onefile.guessing import swapped, with_factions
from evenhand.onefile.places import Source
from evenhand.onefile.probing import after, differences, forgiving, picture, random_actions
from evenhand.onefile.telling import depends_on_the_role, moves_with_calls
from evenhand.util.lists import evenly

GAMES, MOVES, TRIES, OTHERS = 8, 60, 24, 4


def _blanks(state: Any, source: Source) -> list[object]:
    places = (x for x in state.tracker.knowledge.places if x.source is source)
    return [x.slot(at) for x in places for at, thing in enumerate(x.things) if thing is None]


def _other_ends(before: Any, action: int, stream: Stream) -> Iterator[Any]:
    """With other luck, other details, or if the choice is kept quiet, any other choice or role."""
    is_quiet = depends_on_the_role(before)
    others = [x for x in before.legal_actions() if is_quiet or kind_of(x) == kind_of(action)]
    yield from (after(before.clone(), other) for other in evenly(others, OTHERS))
    yield after(before.sample(before.seat, stream), action)
    for rival in before.seats_left() if is_quiet else ():
        twin = with_factions(before, swapped(before.factions, before.seat, rival))
        with forgiving():
            yield after(twin, twin.legal_actions()[0])


def _differ_only_in_blanks(one: Any, other: Any, source: Source) -> bool:
    if other is None or other.over or _blanks(one, source) == _blanks(other, source):
        return False
    is_alike = one.seat == other.seat and one.legal_actions() == other.legal_actions()
    apart = set(differences(picture(one), picture(other)))
    return apart <= {source.steps[0]} and (is_alike or one.plugin.hides_factions)


def _with_secret_blanks(plugin: Any, sources: list[Source]) -> Iterator[Source]:
    stream, first, tries = Stream(0, "blanks"), plugin.start(0), Counter[int]()
    for seed in range(GAMES):
        state = plugin.start(seed)
        yield from (x for x in sources if _blanks(state, x) != _blanks(first, x))
        actions = random_actions(state, stream, MOVES)
        for before, action, is_called in moves_with_calls(state, actions):
            kind = kind_of(action)
            own = [x for x in sources if _blanks(before, x) or _blanks(state, x)]
            tries[kind] += bool(own)
            is_due = own and tries[kind] <= TRIES and kind not in plugin.customs.public_kinds
            if is_due and not state.over:
                ends = list(_other_ends(before, action, stream))
                for source in own:
                    is_filled = not set(_blanks(before, source)) <= set(_blanks(state, source))
                    is_apart = any(_differ_only_in_blanks(state, end, source) for end in ends)
                    yield from [source] * ((is_called and is_filled) or is_apart)


def hide_secret_blanks(plugin: Any) -> None:
    sources = [x for x in plugin.customs.finder.sources if x.among and None not in x.among]
    found: set[Source] = set()
    with forgiving():
        found.update(_with_secret_blanks(plugin, sources) if sources else ())
    for source in found:
        source.among = [*source.among, None]
