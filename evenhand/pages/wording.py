"""Puts findings into words."""

from __future__ import annotations

import math
from collections.abc import Iterable, Sequence

from evenhand.pages.evidence import Evidence, Finding

MINUS = "\N{MINUS SIGN}"
MOST_DECIMALS = 5


def is_share(finding: Finding) -> bool:
    return finding.note.unit == "share"


def _scale(finding: Finding) -> int:
    return 100 if is_share(finding) else 1


def _decimals(finding: Finding, value: float) -> int:
    figures = (finding.estimate, finding.low or 0, finding.high or 0)
    if is_share(finding):
        digits = 1
    elif all(float(x).is_integer() for x in figures):
        digits = 0
    elif max(map(abs, figures)) >= 1:
        digits = 1
    elif finding.estimate:
        digits = 2
    else:
        # The bound on what never happened is tiny, and must not round to a certain zero.
        return max(2, math.ceil(-math.log10(abs(value)))) if value else 0
    low, high = (_scale(finding) * end for end in finding.ends)
    if finding.estimate and low < high:
        # With very many games, the two ends must still differ, or the figure would look exact.
        while round(low, digits) == round(high, digits) and digits < MOST_DECIMALS:
            digits += 1
    return digits


def number(finding: Finding, value: float | None) -> str:
    """A value in the finding's unit, with no more digits than a designer can use."""
    if value is None:
        return "?"
    scale, digits = _scale(finding), _decimals(finding, value)
    sign = "+" if finding.note.is_difference and not finding.metric.endswith("_gap") else ""
    text = f"{scale * value:{sign}z,.{digits}f}".replace("-", MINUS)
    return f"{text}%" if is_share(finding) and not finding.note.is_difference else text


def amount(finding: Finding) -> str:
    """The estimate and its unit, such as `31.2%` or `+4.1 percentage points`."""
    unit = finding.note.unit
    if is_share(finding):
        unit = "percentage points" if finding.note.is_difference else ""
    return f"{number(finding, finding.estimate)} {unit}".strip()


def interval(finding: Finding) -> str:
    if finding.low is None:
        return "no interval"
    return f"{number(finding, finding.low)} to {number(finding, finding.high)}"


def figure(finding: Finding) -> str:
    """The estimate with its interval and its number of games, as every sentence must give it."""
    return f"{amount(finding)} ({interval(finding)}; {counted(finding.n, 'game')})"


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def listed(words: Iterable[str], last: str = "and") -> str:
    *rest, final = list(words) or [""]
    return f"{', '.join(rest)} {last} {final}" if rest else final


def capital(text: str) -> str:
    return text[:1].upper() + text[1:]


def plain(name: str | None) -> str:
    """A name from the log, such as `unpaid_loans`, as words."""
    return (name or "").replace("_", " ")


def ordinal(place: int) -> str:
    ending = "th" if 10 < place % 100 < 14 else {1: "st", 2: "nd", 3: "rd"}.get(place % 10, "th")
    return f"{place}{ending}"


def seat_name(seat: str | int | None) -> str:
    """Seat 0 is the 1st seat."""
    return f"{ordinal(int(seat or 0) + 1)} seat"


def named(name: str | None) -> str:
    return f"\N{LEFT SINGLE QUOTATION MARK}{name}\N{RIGHT SINGLE QUOTATION MARK}"


def where(evidence: Evidence, finding: Finding, variant: bool = True) -> str:
    """The cell, as in `with 4 players under 'published'`."""
    words = [f"with {counted(finding.players, 'player')}"] if finding.players else []
    if variant and len(evidence.variants) > 1:
        words.append(f"under {named(finding.variant)}")
    return " ".join(words) or "over all player counts"


def under(evidence: Evidence, variant: str) -> str:
    """Words that name a variant, to follow a phrase, if there is any other."""
    return f", under {named(variant)}" if len(evidence.variants) > 1 else ""


def to_settle(findings: Sequence[Finding]) -> str:
    """A sentence on the games that would settle what is unclear, if anything is."""
    more = max((finding.more_games or 0 for finding in findings), default=0)
    return f" About {more:,} more games in each cell would settle it." if more else ""
