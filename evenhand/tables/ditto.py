"""Reads the marks that stand for the cell above."""

from __future__ import annotations

import re
from collections.abc import Callable, Mapping, Sequence
from itertools import pairwise

from evenhand.errors import quoted

DITTO = re.compile(
    r"\^+|-? ?([\"\u201c\u201d\u201e\u2033\u3003]|''|,,) ?-?|ditto|dito|idem|do\.|(same )?as above",
    re.IGNORECASE,
)
ARROWS = {"<", ">", "v", "V"}
COMMENT = re.compile(r"//|#+\s")


def repeat_dittos(
    header: Sequence[str], lines: Mapping[int, list[str]], is_meant: Callable[[str, str], bool]
) -> list[str]:
    """Fills them in, and says so. `is_meant` takes a heading and a mark that may be a value."""
    widest = max((sum(map(bool, line)) for line in lines.values()), default=0)
    least = min(widest, 2)
    own = [line for line in lines.values() if not COMMENT.match(line[0])]
    usual = min((size for line in own if (size := sum(map(bool, line))) >= least), default=least)
    pieces = [  # A title or a note is no row to repeat, but a row that was commented out is.
        line
        for line in lines.values()
        if sum(map(bool, line)) >= (usual if COMMENT.match(line[0]) else least)
    ]
    repeated, kept = dict[str, None](), []
    for place, heading in enumerate(header):
        column = [line[place] for line in pieces]
        marks = [cell for cell in column if DITTO.fullmatch(cell) and not is_meant(heading, cell)]
        if marks and (column[0] in marks or ("^" in marks and ARROWS.intersection(column))):
            kept.append(
                f"Took {quoted(marks[0])} under {quoted(heading)} as it stands. If it means the "
                "cell above, write that out."
            )
        elif marks:
            repeated.update(dict.fromkeys(marks))
            for above, line in pairwise(pieces):
                line[place] = above[place] if line[place] in marks else line[place]
    return [*(f"Read {quoted(mark)} as the cell above." for mark in repeated), *kept]
