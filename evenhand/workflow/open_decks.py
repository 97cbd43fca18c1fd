"""Finds the decks and hands that a one-file game shuffles, and then leaves for all to see."""

from __future__ import annotations

from collections import Counter, deque
from collections.abc import Iterator
from itertools import pairwise
from typing import Any

from evenhand.engine.conformance import BrokenLawError
from evenhand.engine.streams import Stream
from evenhand.onefile.copying import attributes, is_fixed, is_own_object
from evenhand.onefile.probing import random_actions
from evenhand.onefile.values import own_attributes, sort_key

GAMES, MOVES, DEEPEST, LONGEST_RUN, FEWEST_DRAWS = 6, 60, 3, 4, 4
HANDS = ("hand", "hands")
Lists = dict[tuple[str, tuple[object, ...]], list[str]]


class _Shuffles:
    """Notes each run of a few pieces that a shuffle left next to each other."""

    def __init__(self) -> None:
        self.runs: set[tuple[str, ...]] = set()

    def shuffled(self, position: Any, pile: Any, order: list[int]) -> None:
        keys = [sort_key(pile[place]) for place in order]
        for length in range(1, LONGEST_RUN + 1):
            self.runs |= {tuple(keys[n : n + length]) for n in range(len(keys) - length + 1)}

    def rolled(self, rolled: int, sides: int) -> int:
        return rolled

    def has_dealt(self, keys: list[str]) -> bool:
        ends = (keys[:LONGEST_RUN], keys[-LONGEST_RUN:])
        return any(tuple(end[::way]) in self.runs for end in ends for way in (1, -1))


class _Cursor(list[Any]):
    """Notes which places of a list are read. None stands for the whole of it."""

    reads: list[int | None]

    def __getitem__(self, at: Any) -> Any:
        self.reads.append(at if isinstance(at, int) else at.start)
        return super().__getitem__(at)

    def __iter__(self) -> Iterator[Any]:
        self.reads.append(None)
        return super().__iter__()


def _open_lists(state: Any) -> Lists:
    knowledge, found = state.knowledge(), Lists()
    closed = {id(place.holder) for place in knowledge.places} if knowledge else set()

    def visit(name: str, path: tuple[object, ...], value: Any) -> None:
        if is_fixed(value) or len(path) + name.count(".") > DEEPEST or id(value) in closed:
            return
        if isinstance(value, dict | list | deque | set):
            if not isinstance(value, dict):
                found[name, path] = list(map(sort_key, value))
            for key, part in value.items() if isinstance(value, dict) else enumerate(value):
                is_a_field = key in HANDS
                visit(f"{name}.{key}" if is_a_field else name, (*path, key), part)
        elif is_own_object(value):
            for key, part in attributes(value).items():
                visit(f"{name}.{key}", path, part)

    for name, value in own_attributes(state.position).items():
        visit(name, (), value)
    return found


def _read_in_turn(state: Any, names: list[str], stream: Stream) -> Iterator[str]:
    """Those of the lists that play only reads, one place after another, as if it drew from them."""
    state.forget()
    cursors = {name: _Cursor(getattr(state.position, name)) for name in names}
    for name, cursor in cursors.items():
        cursor.reads = []
        setattr(state.position, name, cursor)
    for action in random_actions(state, stream, MOVES):
        state.carry_out(action)
    for name, cursor in cursors.items():
        reads = [abs(at) for at in cursor.reads if at is not None]
        is_in_turn = len(reads) == len(cursor.reads) and all(a <= b for a, b in pairwise(reads))
        yield from [name] * (is_in_turn and len(set(reads)) > 2)


def shuffled_and_open(plugin: Any) -> list[str]:
    """Gives their names. Raises BrokenLawError if one is drawn from, or is called a hand."""
    stream, names = Stream(0, "open decks"), dict[str, None]()
    draws, tops, bottoms, cursors = (Counter[str]() for _ in range(4))
    hands: dict[tuple[str, tuple[object, ...]], dict[int, str]] = {}
    plugin.start(0)  # The first also makes the survey, which is not to be watched.
    for seed in range(GAMES):
        plugin.meddler = shuffles = _Shuffles()
        try:
            state = plugin.start(seed)
            lists, opening = _open_lists(state) if shuffles.runs else {}, state.clone()
            dealt = [at for at, keys in lists.items() if keys and shuffles.has_dealt(keys)]
            names |= {at[0]: None for at in dealt if len(lists[at]) > 2}
            for action in random_actions(state, stream, MOVES):
                state.carry_out(action)
                before, lists = lists, _open_lists(state) if shuffles.runs else {}
                for at, old in before.items():
                    new = lists.get(at, old)
                    if at[0].rpartition(".")[2] in HANDS and (*old[:1],) in shuffles.runs:
                        hands.setdefault(at, {}).setdefault(seed, repr(old))
                    if 0 < len(new) < len(old) and shuffles.has_dealt(old):
                        draws[at[0]] += 1
                        tops[at[0]] += new == old[: len(new)]
                        bottoms[at[0]] += new == old[-len(new) :]
        finally:
            plugin.meddler = None
        own = [x for x, path in dealt if not path and type(getattr(opening.position, x, 0)) is list]
        cursors.update(_read_in_turn(opening, own, stream) if own else ())
    for name in [*draws, *cursors]:
        is_drawn = FEWEST_DRAWS <= draws[name] == max(tops[name], bottoms[name])
        if is_drawn or cursors[name] == GAMES:
            _refuse(plugin, name, "is shuffled and drawn from", '"{}"')
    for (name, _), firsts in hands.items():
        if len(set(firsts.values())) > 1:
            _refuse(plugin, name, "holds shuffled pieces", 'hands="{}"')
    return list(names)


def _refuse(plugin: Any, name: str, fault: str, form: str) -> None:
    if name not in plugin.public:
        raise BrokenLawError(
            f"`self.{name}` {fault}, but bots can see into it. If players cannot, add "
            f'Hidden({form.format(name)}) to `hidden`. If they can, add: public = Public("{name}")'
        )
