"""Finds the kinds of action that a bot can judge by trying each on one copy of the game.

One copy misleads where luck, or what is hidden, decides what an action does. But luck that is the
same for every action of a kind, as when the next seat then rolls, does not favour any of them.
"""

from __future__ import annotations

from collections import Counter
from itertools import combinations
from typing import Any

import numpy as np

from evenhand.bots.observation import Observer
from evenhand.engine.actions import kind_of
from evenhand.engine.streams import Stream
from evenhand.onefile.probing import after, random_actions

GAMES, MOVES, ENOUGH, OF_A_KIND = 12, 200, 60, 3
MOSTLY, SOMETIMES = 0.7, 0.1
WITHOUT_LUCK = 0

Sight = Counter[int]


def _sights(observer: Observer, guess: Any, actions: list[int]) -> list[Sight]:
    """The features of the position after each action, as the mover sees it."""
    sights = []
    for action in actions:
        end = after(guess.clone(), action)
        observer.position.clear()
        if end and not end.over:
            observer.look(end, guess.seat)
        entries: Any = observer.position.entries
        own = np.frombuffer(entries, np.int64, observer.position.count)
        sights.append(
            Counter(dict(zip((own & 0xFFFFFFFF).tolist(), (own >> 32).tolist(), strict=True)))
        )
    return sights


def _luck(one: Sight, other: Sight) -> dict[int, int]:
    return {feature: gap for feature in {*one, *other} if (gap := one[feature] - other[feature])}


def comparable_kinds(observer: Observer) -> dict[str, int]:
    """Each such kind, with the number of a group within which the copies can be compared."""
    ruleset, stream, met = observer.ruleset, Stream(0, "afterstates"), Counter[tuple[int, str]]()
    for seed in range(GAMES):
        state = ruleset.start(seed)
        for action in random_actions(state, stream, MOVES):
            legal = state.legal_actions()
            for kind in sorted(set(map(kind_of, legal))):
                if len(legal) == 1 or met[kind, "offers"] >= ENOUGH * (seed + 1) / GAMES:
                    continue
                own = [x for x in legal if kind_of(x) == kind]
                own = [own.pop(stream.below(len(own))) for _ in own[:OF_A_KIND]]
                rival = next(x for x in legal if x != own[0])
                first, second = (
                    _sights(observer, state.sample(state.seat, stream), [*own, rival])
                    for _ in range(2)
                )
                lucks = list(map(_luck, first, second))[:-1]
                met[kind, "offers"] += 1
                met[kind, "seen"] += bool(_luck(first[0], first[-1]))
                met[kind, "actions"] += len(lucks)
                met[kind, "sure"] += lucks.count({})
                met[kind, "pairs"] += len(pairs := list(combinations(lucks, 2)))
                met[kind, "alike"] += sum(one == other for one, other in pairs)
            state.carry_out(action)
    plugin: Any = ruleset
    groups = {}
    for kind, name in enumerate(ruleset.words.actions):
        if met[kind, "seen"] <= SOMETIMES * met[kind, "offers"]:
            continue  # Its effect shows only later.
        if kind in plugin.sealed:
            continue  # It would learn the best reply to a rival who chooses at random.
        if met[kind, "sure"] >= MOSTLY * met[kind, "actions"]:
            groups[name] = WITHOUT_LUCK
        elif met[kind, "alike"] > MOSTLY * met[kind, "pairs"]:
            groups[name] = kind + 1
    return groups
