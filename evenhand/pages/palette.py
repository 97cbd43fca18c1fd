"""Colours and marks. Each differs in both, so that neither colour blindness nor print hides it."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from matplotlib import colormaps, colors

INK = "#1f2430"
GREY = "#6b7280"
RULE = "#dfe2e7"
# Okabe and Ito's colours are for variants alone, and Paul Tol's muted ones for anything else.
VARIANT_COLOURS = ("#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9")
OTHER_COLOURS = ("#332288", "#999933", "#882255", "#44aa99", "#cc6677", "#117733", "#aa4499")
MARKS = {"o": "●", "s": "■", "D": "◆", "^": "▲", "v": "▼", "P": "✚"}
DASHES = ("-", "--", "-.", ":")


class Look(NamedTuple):
    colour: str
    marker: str = "o"
    dashes: str = "-"

    @property
    def glyph(self) -> str:
        return MARKS[self.marker]


PLAIN = Look(INK)
MUTED = Look(GREY, "s", "--")


def _looks(names: Sequence[str], shades: Sequence[str], ramp: str) -> dict[str, Look]:
    if len(names) > len(shades):
        steps = (0.85 * n / (len(names) - 1) for n in range(len(names)))
        shades = [colors.to_hex(colormaps[ramp](step)) for step in steps]
    return {
        name: Look(shades[n], list(MARKS)[n % len(MARKS)], DASHES[n % len(DASHES)])
        for n, name in enumerate(names)
    }


def variant_looks(variants: Sequence[str]) -> dict[str, Look]:
    """Give this all of a study's variants, so that each keeps its look throughout."""
    return _looks(variants, VARIANT_COLOURS, "viridis")


def other_looks(names: Sequence[str]) -> dict[str, Look]:
    return _looks(names, OTHER_COLOURS, "plasma")
