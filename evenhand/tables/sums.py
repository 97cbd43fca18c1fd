"""Adds up a score that was written in parts: in one cell, or in several columns."""

from __future__ import annotations

import math
import re
from collections.abc import Sequence

from evenhand.engine.cells import Numeric, decimal, is_dash

NUMBER = r"\d{1,9}(?:\.\d{1,2})?"
TERM = rf"{NUMBER}(?:[*x]{NUMBER})?"


def _cell(total: float) -> str:
    return Numeric(f"{round(total, 9):.15g}")


def sum_of(text: str) -> str:
    """Such as `12+3*2-1`. Empty if the text is no sum."""
    if not re.fullmatch(
        rf"[+-]?{TERM}([+-]{TERM})*", text := re.sub(r"\s*([-+*x])\s*", r"\1", text)
    ):
        return ""
    terms = re.findall(rf"[+-]?{TERM}", text)
    return _cell(sum(math.prod(map(float, re.split("[*x]", term))) for term in terms))


def added_up(parts: Sequence[tuple[int, str]]) -> str:
    """Cells, each with its sign. An empty one is 0, and one that is no number is given back."""
    given = [(sign, cell) for sign, cell in parts if cell and not is_dash(cell)]
    total = 0.0
    for sign, cell in given:
        if (value := decimal(cell, -math.inf, math.inf)) is None:
            return cell
        total += sign * value
    return _cell(total) if given else ""
