"""Puts findings into words. A figure reads the same in a chart, a table and a sentence."""

from __future__ import annotations

import re

from evenhand.engine.seats import ordinal
from evenhand.findings.evidence import Evidence, Finding
from evenhand.footer import PEOPLE
from evenhand.words import counted, listed

MINUS = "\N{MINUS SIGN}"
MOST_DECIMALS = 5
# Where less than this matters, a share has a decimal.
FINE_MARGIN = 0.02
# Metrics whose subjects are words of the log.
OF_WORDS = ("points_by_source", "action_use", "bot_win", "ending_share", "most_held", "exploit_win")


def is_share(finding: Finding) -> bool:
    return finding.note.unit == "share"


def _decimals(finding: Finding, size: float) -> int:
    """No more than a designer can use. `size` is a value as it is shown."""
    if is_share(finding):
        is_fine = size < 1 or 99.5 <= size < 100 or (finding.margin or 1) < FINE_MARGIN
        # A figure at the edge of mattering must not read the same as one just across it.
        if finding.margin and finding.reference and size == 100 * finding.estimate:
            is_sharp = finding.ends[1] - finding.estimate < FINE_MARGIN
            is_fine = is_fine or (is_sharp and abs(finding.distance - finding.margin) < 0.005)
        digits = int(is_fine and size not in (0, 100))
    else:
        is_whole = all(float(x).is_integer() for x in (finding.estimate, *finding.ends, size))
        digits = 0 if is_whole or size >= 100 or not size else 1 if size >= 1 else 2
    while size and not round(size, digits) and digits < MOST_DECIMALS:  # What is tiny is not 0.
        digits += 1
    return digits


def number(finding: Finding, value: float | None = None, more: int = 0) -> str:
    """Its estimate, or another value in its unit, with so many `more` decimals."""
    value = (finding.estimate if value is None else value) * (100 if is_share(finding) else 1)
    sign = "+" * bool(finding.note.is_difference and value and not finding.metric.endswith("_gap"))
    text = f"{value:{sign}z,.{_decimals(finding, abs(value)) + more}f}".replace("-", MINUS)
    return f"{text}%" if is_share(finding) and not finding.note.is_difference else text


def reference(finding: Finding, value: float | None) -> str:
    return re.sub(r"\.0+(?!\d)", "", number(finding, value or 0))


def unit_of(finding: Finding) -> str:
    of_a_share = "percentage points" * finding.note.is_difference
    return of_a_share if is_share(finding) else finding.note.unit


def size(finding: Finding, value: float) -> str:
    """A distance, with its unit."""
    unit = "percentage points" if is_share(finding) else finding.note.unit
    return f"{number(finding, abs(value)).strip('+%')} {unit}".strip()


def _more_decimals(finding: Finding) -> int:
    """With very many games, the two ends must still differ, or the figure would look exact."""
    spans = ({number(finding, end, more) for end in finding.ends} for more in range(MOST_DECIMALS))
    return next((more for more, ends in enumerate(spans) if len(ends) > 1), 0)


def interval(finding: Finding) -> str:
    ends = (number(finding, end, _more_decimals(finding)) for end in finding.ends)
    return "no interval" if finding.low is None else " to ".join(ends)


def figure(finding: Finding) -> str:
    """The estimate with its interval and its number of games."""
    amount = f"{number(finding, more=_more_decimals(finding))} {unit_of(finding)}".strip()
    return f"{amount} ({interval(finding)}; {counted(finding.n, 'game')})"


def plain(name: str | None) -> str:
    """A name from the log, such as `unpaid_loans`, as words."""
    return (name or "").replace("_", " ")


def subject_name(finding: Finding) -> str:
    """Its series, as a person reads it."""
    series = finding.series or ""
    for metric, noun in (("seat", "seat"), ("order", "player to move"), ("team", "team")):
        if series.isdigit() and f"{metric}_win_share" in finding.metric:
            return f"{ordinal(int(series) + 1)} {noun}"
    return plain(series) if finding.metric.removeprefix(PEOPLE).startswith(OF_WORDS) else series


def full_subject(finding: Finding) -> str:
    """With its step, and whatever else the column `subject` adds."""
    return subject_name(finding) + (finding.subject or "").removeprefix(finding.series or "")


def named(name: str | None) -> str:
    return f"\N{LEFT SINGLE QUOTATION MARK}{name}\N{RIGHT SINGLE QUOTATION MARK}"


def variant_name(evidence: Evidence, variant: str) -> str:
    """In a sentence, a name that is no label needs quotation marks."""
    return evidence.record.variant(variant).label or named(evidence.labels[variant])


def lineup_name(evidence: Evidence, lineup: str) -> str:
    words = evidence.lineup_labels[lineup]
    return evidence.record.labels.get(lineup) or f"the line-up {named(words)}"


def where(evidence: Evidence, finding: Finding) -> str:
    """The cell, as in `with 4 players and the published rules`."""
    words = [counted(finding.players, "player") if finding.players else "any number of players"]
    words += [variant_name(evidence, finding.variant)] * (len(evidence.all_variants) > 1)
    return f"with {listed(words)}"


def fill(template: str, **words: str) -> str:
    return re.sub(r"\{(\w+)\}", lambda found: words.get(found[1], found[0]), template)
