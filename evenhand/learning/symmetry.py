"""Finds the games whose seats are alike. Their bots are not told which seat they are in.

Told of it, a network may settle on a part for each seat, such as bidding high in the second. One
seat then wins more, for no reason in the rules.
"""

from __future__ import annotations

from collections import Counter

from evenhand.bots.observation import Observer
from evenhand.engine.streams import Stream
from evenhand.onefile.probing import random_actions

LOOKS, MOST_MOVES, LONGEST_GAME = (50, 200, 1000), 30_000, 300
CLEAR = 5.0
"""In standard errors. It is so many since every feature is tested."""

Sums = Counter[tuple[int, object]]


def _gaps(observer: Observer, seed: int, stream: Stream) -> tuple[Sums, int]:
    """In a random game, how far what each seat saw and got differs from the first's."""
    state, moves = observer.ruleset.start(seed), 0
    seats = [Counter[object]() for _ in range(state.players)]
    for action in random_actions(state, stream, LONGEST_GAME):
        observer.look(state, state.seat, True)
        own, is_first = seats[state.seat], not seats[state.seat]
        for place in range(observer.position.count):
            entry = int(observer.position.entries[place])
            own[entry & 0xFFFFFFFF, is_first] += entry >> 32
        state.carry_out(action)
        moves += 1
    for seat, own in enumerate(seats):
        own.update(score=int(state.merit(seat)), wins=round(60 * state.wins()[seat] * state.over))
    gaps = Sums()
    for seat, own in enumerate(seats[1:], 1):
        gaps.update({(seat, key): own[key] - seats[0][key] for key in {*own, *seats[0]}})
    return gaps, moves


def has_like_seats(observer: Observer) -> bool:
    """Whether random games show no difference in what the seats see, score or win."""
    stream, sums, squares, moves = Stream(0, "seats"), Sums(), Sums(), 0
    for games in range(1, LOOKS[-1] + 1):
        gaps, made = _gaps(observer, games, stream)
        sums.update(gaps)
        squares.update({key: gap * gap for key, gap in gaps.items()})
        moves += made
        if games in LOOKS or moves > MOST_MOVES:
            if any(total**2 > CLEAR**2 * squares[key] for key, total in sums.items()):
                return False
            if moves > MOST_MOVES:
                break
    return True
