"""Shares a side's one nudge among the pieces, so that each is measured about as closely."""

from math import sqrt
from typing import Final

Key = tuple[str, str]
Chances = tuple[float, float]
"""Of a ban when a piece is first wanted, and of a push when it is first offered."""

# If a ban changes what fewer than these take, some who were pushed make up the rest.
TAKERS_WANTED: Final = 0.25
# The nudges of an average side. It is under 1, so that few sides have two.
NUDGES: Final = 0.8
LEAST_PUSH: Final = 0.02
# Those in focus together have so many times the nudges of all the pieces otherwise.
FOCUS: Final = 2.0
# For a piece's count, since a pilot is short.
PADDING: Final = 2


def allocate(
    counts: dict[Key, tuple[int, int]], sides: int, focus: list[str], may_push: bool
) -> tuple[dict[Key, Chances], Chances]:
    """`counts` has how many of a pilot's `sides` were offered each piece, and how many took it.

    Also gives the chances for a piece that the pilot never met.
    """
    pieces = max(len(counts), 1)
    rare = [sum([own[n] for own in counts.values()]) / pieces / 3 for n in (0, 1)]

    def needs(offered: int, taken: int, name: str) -> Chances:
        share = (taken + 1) / (offered + 2)
        doubt = 1.5 * sqrt(share * (1 - share) / (offered + 2))
        ban = min((share + doubt) / TAKERS_WANTED, 1.0) / (max(taken, rare[1]) + PADDING)
        push = min(max(1 - (share - doubt) / TAKERS_WANTED, LEAST_PUSH), 1.0) * may_push
        weight = 1 + FOCUS * pieces / len(focus) if name in focus else 1.0
        return weight * ban, weight * push / (max(offered, rare[0]) + PADDING)

    # Each event is weighed as if the pilot had not seen it, or the total would come out too small.
    total = sum([
        taken * needs(offered - 1, taken - 1, name)[0] if taken else 0.0
        for (_, name), (offered, taken) in counts.items()
    ]) + sum([
        offered * needs(offered - 1, min(taken, offered - 1), name)[1]
        for (_, name), (offered, taken) in counts.items() if offered
    ])  # fmt: skip

    def chances(offered: int, taken: int, name: str) -> Chances:
        ban, push = needs(offered, taken, name)
        scale = min(NUDGES * sides / max(total, 1e-9), 1 / (ban + push))
        return scale * ban, scale * push

    return {key: chances(own[0], own[1], key[1]) for key, own in counts.items()}, chances(0, 0, "")
