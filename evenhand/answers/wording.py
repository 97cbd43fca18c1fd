"""Puts findings into words."""

from __future__ import annotations

import json
import math
import re
from collections.abc import Iterable, Sequence
from dataclasses import replace

from evenhand.answers.evidence import Evidence, Finding
from evenhand.engine import seats
from evenhand.words import capital as capital
from evenhand.words import counted as counted
from evenhand.words import listed as listed

MINUS = "\N{MINUS SIGN}"
MOST_DECIMALS = 5
MOST_NAMED = 3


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
    """The estimate with its interval and its number of games."""
    return f"{amount(finding)} ({interval(finding)}; {counted(finding.n, 'game')})"


def plain(name: str | None) -> str:
    """A name from the log, such as `unpaid_loans`, as words."""
    return (name or "").replace("_", " ")


def seat_name(seat: str | int | None) -> str:
    return seats.seat_name(int(seat or 0))


def subject_name(finding: Finding) -> str:
    """Its series, as a person reads it."""
    if "seat_win_share" in finding.metric and (finding.series or "").isdigit():
        return seat_name(finding.series)
    if finding.metric.startswith("order_win_share") and (finding.series or "").isdigit():
        return f"{seats.ordinal(int(finding.series or 0) + 1)} player to move"
    return finding.series or ""


def full_subject(finding: Finding) -> str:
    """With its step, and whatever else the column `subject` adds."""
    return subject_name(finding) + (finding.subject or "").removeprefix(finding.series or "")


def named(name: str | None) -> str:
    return f"\N{LEFT SINGLE QUOTATION MARK}{name}\N{RIGHT SINGLE QUOTATION MARK}"


def where(evidence: Evidence, finding: Finding, variant: bool = True) -> str:
    """The cell, as in `with 4 players under 'published'`."""
    words = [f"with {counted(finding.players, 'player')}"] if finding.players else []
    if variant and len(evidence.all_variants) > 1:
        words.append(f"under {named(finding.variant)}")
    return " ".join(words) or "over all player counts"


def _rounded(finding: Finding, value: float, signed: bool) -> str:
    """To about two figures, which is all that a sentence can carry."""
    size = abs(value) * _scale(finding)
    low, high = (_scale(finding) * end for end in finding.ends)
    if is_share(finding):
        is_fine = high - low < 2 or 0 < size < 1 or 99 < size < 100
        digits = int(is_fine and size not in (0, 100))
    else:
        digits = (
            0 if size >= 100 or not size else 1 if size >= 1 else 1 - math.floor(math.log10(size))
        )
    text = f"{value * _scale(finding):{'+' * signed}z,.{min(digits, MOST_DECIMALS)}f}"
    return text.replace("-", MINUS) + "%" * (is_share(finding) and not finding.note.is_difference)


def unit_of(finding: Finding) -> str:
    if is_share(finding):
        return "percentage points" if finding.note.is_difference else ""
    return finding.note.unit


def short(finding: Finding, signed: bool = False) -> str:
    return _rounded(finding, finding.estimate, signed)


def values(findings: Sequence[Finding], sizes: bool = False) -> str:
    """One figure, or from the least to the most. `sizes` leaves out their signs."""
    pairs = sorted(
        ((abs(f.estimate) if sizes else f.estimate, f) for f in findings), key=lambda p: p[0]
    )
    ends = dict.fromkeys(_rounded(finding, x, False) for x, finding in (pairs[0], pairs[-1]))
    return " to ".join(ends)


def gaps(findings: Sequence[Finding]) -> str:
    """How far they lie from their references, with the unit."""
    moved = [replace(f, estimate=f.gap, note=f.note.as_difference()) for f in findings]
    return f"{values(moved, sizes=True)} {unit_of(moved[0])}".strip()


def size(finding: Finding, value: float) -> str:
    """A distance in the finding's unit."""
    return gaps([replace(finding, estimate=value, reference=0.0)])


def reference(finding: Finding) -> str:
    value = round(_scale(finding) * (finding.reference or 0), 1 if is_share(finding) else 2)
    percent = is_share(finding) and not finding.note.is_difference
    return f"{value:z,g}".replace("-", MINUS) + "%" * percent


def some_of(names: Sequence[str], most: int = MOST_NAMED) -> str:
    more = [f"{len(names) - most} more"] if len(names) > most + 1 else names[most:]
    return listed([*names[:most], *more])


def scope(evidence: Evidence, findings: Iterable[Finding], variants: bool = True) -> str:
    """Words for just the cells of these findings. Empty if those are all that the study has."""
    findings = list(findings)
    every = {(cell.variant, cell.players) for cell in evidence.cells}
    if not variants:
        every = {pair for pair in every if any(pair[0] == f.variant for f in findings)}
    own = {
        pair
        for f in findings
        for pair in (
            [(f.variant, f.players)] if f.players else (p for p in every if p[0] == f.variant)
        )
    }
    # The main line-up goes without saying, if its bots are equals.
    usual = [None, *[evidence.main_lineup] * bool(evidence.equal_lineups)]
    others = dict.fromkeys(f.lineup for f in findings if f.lineup not in usual)
    words = [] if own == every else [_cases(evidence, own, every)]
    if len(others) > 1 and len(evidence.lineups) > 1:
        words.append(f"in the line-ups {some_of([*map(named, others)])}")
    elif others and evidence.mixed_lineups != [*others]:
        words.append(f"in the line-up {named(*others)}")
    return " ".join(words)


def with_players(counts: Iterable[int]) -> str:
    *fewer, most = sorted(set(counts))
    return f"with {listed([*map(str, fewer), counted(most, 'player')], 'or')}"


def _cases(evidence: Evidence, own: set[tuple[str, int]], every: set[tuple[str, int]]) -> str:
    counts = {players for _, players in own}
    names = [name for name in evidence.all_variants if any(name == pair[0] for pair in own)]
    under = f"under {listed(map(named, names), 'or')}"
    if own == {pair for pair in every if pair[1] in counts}:
        return with_players(counts)
    if len(names) <= MOST_NAMED:
        if own == {pair for pair in every if pair[0] in names}:
            return under
        if (
            own == {pair for pair in every if pair[0] in names and pair[1] in counts}
            or not names[1:]
        ):
            return f"{with_players(counts)} {under}"
        if len(names) == 2:
            return " and ".join(
                _cases(evidence, {p for p in own if p[0] == n}, every) for n in names
            )
    return f"in {len(own)} of {len(every)} cases"


def sentence(*parts: str) -> str:
    """Any part may be empty."""
    return " ".join(part for part in parts if part) + "."


def fill(template: str, **words: str) -> str:
    return re.sub(r"\{(\w+)\}", lambda found: words.get(found[1], found[0]), template)


def spelt(name: str) -> str:
    """A name as YAML must have it."""
    is_plain = name[:1].isalpha() and name.replace("_", "").replace(" ", "").isalnum()
    return name if is_plain and name.lower() != "null" else json.dumps(name, ensure_ascii=False)
