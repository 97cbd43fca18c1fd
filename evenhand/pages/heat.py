"""Draws where pieces go on a game's declared boards."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from matplotlib import colormaps
from matplotlib.colors import to_hex

from evenhand.footer import HeatMap, HeatSpace
from evenhand.words import counted, listed

OUTLINES = {
    "square": "M-50-50h100v100h-100z",
    "hex": "M0-57.7 50-28.9V28.9L0 57.7-50 28.9V-28.9z",
    "round": "M-50 0a50 50 0 1 0 100 0 50 50 0 1 0-100 0",
    "area": "M-50-36h100v68h-100z",
}
MARKS = {1: "\N{BLACK UP-POINTING TRIANGLE}", 0: "", -1: "\N{BLACK DOWN-POINTING TRIANGLE}"}
PIXELS, MOST_NAMED = 100, 4


class DrawnSpace(NamedTuple):
    name: str
    name_size: int
    across: float
    down: float
    figure: str
    fill: str
    ink: str
    hint: str


class HeatPanel(NamedTuple):
    title: str
    spaces: list[DrawnSpace]


class DrawnMap(NamedTuple):
    title: str
    lead: str
    caption: str
    frame: str
    width: float
    outline: str
    links: list[tuple[HeatSpace, HeatSpace]]
    panels: list[HeatPanel]


def _shares(counts: Sequence[int]) -> list[float]:
    total = sum(counts) or 1
    return [100 * count / total for count in counts]


def _space(space: HeatSpace, count: int, share: float, most: float, mark: str) -> DrawnSpace:
    depth = 0.85 * share / most
    return DrawnSpace(
        space.name,
        min(19, 190 // max(len(space.name), 1)),
        space.across,
        space.down,
        f"{share:.{int(most < 15)}f}{mark}",
        to_hex(colormaps["Blues"](depth)),
        "#fff" if depth > 0.55 else "#1f2430",
        f"{space.name}: {counted(count, 'piece')}, which is {share:.1f}%",
    )


def _lead(heat: HeatMap) -> str:
    said = []
    for side, word in ((1, "more"), (-1, "less")):
        own = sorted((x for x in heat.spaces if x.side == side), key=lambda x: -x.moves)
        names = [f"({x.name})" if ", " in x.name else x.name for x in own[:MOST_NAMED]]
        names = [f"space {name}" if name.isdecimal() else name for name in names]
        names += ["others"] if own[MOST_NAMED:] else []
        said += [f"Winners go to {listed(names)} {word} than the other seats do."] if own else []
    return " ".join(said) or "In these games, no space clearly sets winners apart from the rest."


def drawn(heat: HeatMap) -> DrawnMap:
    spaces = heat.spaces
    counts = {"All seats": [x.moves for x in spaces], "Winners": [x.winners_moves for x in spaces]}
    shares = {title: _shares(own) for title, own in counts.items() if any(own)}
    most = max((max(own) for own in shares.values()), default=1)
    panels = [
        HeatPanel(
            title,
            [
                _space(space, count, share, most, MARKS[space.side if title == "Winners" else 0])
                for space, count, share in zip(spaces, counts[title], own, strict=True)
            ],
        )
        for title, own in shares.items()
    ]
    width, height = max(x.across for x in spaces) + 1.2, max(x.down for x in spaces) + 1.2
    return DrawnMap(
        f"{heat.title}, in {heat.cell}",
        _lead(heat),
        "Of every 100 times that a seat moved onto a space, added to it or took it over, each "
        f"figure is how many were there. {MARKS[1]} and {MARKS[-1]} mark a clear difference "
        "between winners and the other seats, which need not be why they won. A draw has no "
        f"winner. From the first {counted(heat.games, 'game')}.",
        f"-0.6 -0.6 {width:g} {height:g}",
        round(PIXELS * width),
        OUTLINES[heat.shape],
        [(spaces[one], spaces[other]) for one, other in heat.links],
        panels,
    )
