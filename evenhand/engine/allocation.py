"""Shares a side's one nudge among the pieces, so that each is measured about as closely."""

from collections import Counter
from math import sqrt
from typing import Final

Key = tuple[str, str]
Chances = tuple[float, float]
"""Of a ban when a piece is first wanted, and of a push when it is first offered."""

# If a ban changes what fewer than these take, some who were pushed make up the rest.
TAKERS_WANTED: Final = 0.25
# The most of the nudges that may be a side's second. Pieces in focus are often the strongest.
REPEATED: Final = 0.02
REPEATED_IN_FOCUS: Final = 0.005
LEAST_PUSH: Final = 0.02
# Those in focus together have so many times the nudges of all the pieces otherwise.
FOCUS: Final = 2.0
# For a piece's count, since a pilot is short.
PADDING: Final = 2


def allocate(
    pilot: list[dict[Key, bool]], focus: list[Key], may_push: bool
) -> tuple[dict[Key, Chances], Chances]:
    """`pilot` has what each of its sides was offered, and whether they took it.

    Also gives the chances for a piece that the pilot never met.
    """
    offers = Counter([key for side in pilot for key in side])
    takes = Counter([key for side in pilot for key in side if side[key]])
    pieces = max(len(offers), 1)
    seldom_offered, seldom_taken = offers.total() / pieces / 3, takes.total() / pieces / 3

    def needs(key: Key, offered: int, taken: int) -> Chances:
        share = (taken + 1) / (offered + 2)
        doubt = 1.5 * sqrt(share * (1 - share) / (offered + 2))
        ban = min((share + doubt) / TAKERS_WANTED, 1.0) / (max(taken, seldom_taken) + PADDING)
        push = min(max(1 - (share - doubt) / TAKERS_WANTED, LEAST_PUSH), 1.0) * may_push
        weight = 1 + FOCUS * pieces / len(focus) if key in focus else 1.0
        return weight * ban, weight * push / (max(offered, seldom_offered) + PADDING)

    def width(key: Key, has: bool) -> float:
        """As if the pilot had not seen this side, or it would come out too small."""
        ban, push = needs(key, offers[key] - 1, takes[key] - has)
        return ban * has + push

    totals = [sum([width(key, side[key]) for key in side]) for side in pilot]
    scale = len(totals) / max(sum(totals), 1e-9) or 1e9
    allowed = (REPEATED_IN_FOCUS if focus else REPEATED) * sum(totals)
    while sum([max(total - 1 / scale, 0.0) for total in totals]) > allowed:
        scale *= 0.97

    def chances(key: Key) -> Chances:
        ban, push = needs(key, offers[key], takes[key])
        return ban * min(scale, 1 / (ban + push)), push * min(scale, 1 / (ban + push))

    return {key: chances(key) for key in [*offers, *focus]}, chances(("", ""))
