"""A study's variants as ladders of difficulty, and the cliffs and plateaus along them."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass

from evenhand.pages.evidence import Evidence, Finding
from evenhand.pages.wording import under

# Ten levels that ran evenly from never lost to always lost would rise by 11 points each.
CLIFF = 0.15
SWEPT = re.compile(r"(, )?difficulty=\d+")


@dataclass(frozen=True)
class Ladder:
    """Variants that differ only in difficulty."""

    name: str
    reading: str
    levels: dict[str, int]
    """Each variant's difficulty, from the lowest."""

    @property
    def variants(self) -> list[str]:
        return list(self.levels)

    def level(self, finding: Finding) -> int:
        return self.levels[finding.variant]

    def span(self, rise: Finding) -> tuple[int, int]:
        """The two difficulties that a row of `loss_by_difficulty` compares."""
        return self.levels[str(rise.against)], self.level(rise)

    def is_cliff(self, rise: Finding) -> bool:
        below, above = self.span(rise)
        return rise.verdict == "high" and rise.ends[0] > CLIFF * (above - below)

    def plateaus(self, rises: Sequence[Finding]) -> list[tuple[int, int]]:
        """The first and last level of each run of flat steps, at one table."""
        runs: list[tuple[int, int]] = []
        for below, above in sorted(self.span(rise) for rise in rises if is_flat(rise)):
            runs.append((runs.pop()[0] if runs and runs[-1][1] == below else below, above))
        return runs


def is_flat(difference: Finding) -> bool:
    """Whether its whole interval lies within the study's margin of no change."""
    reach = max(map(abs, difference.ends))
    return difference.low is not None and reach <= (difference.margin or 0)


def ladders(evidence: Evidence) -> list[Ladder]:
    """Those of two levels or more, the longest first."""
    rules = {cell.variant: cell.rules for cell in evidence.record.cells}
    groups: dict[str, dict[str, int]] = {}
    for variant in evidence.record.variants:
        rest = sorted((name, str(x)) for name, x in variant.rules.items() if name != "difficulty")
        levels = groups.setdefault(repr((rest, sorted(variant.tables.items()))), {})
        levels[variant.name] = int(str(rules[variant.name]["difficulty"]))
    found = []
    for levels in groups.values():
        first = next(iter(levels))
        reading = str(rules[first]["difficulty_model"])
        name = SWEPT.sub("", first).removeprefix(", ") or reading
        if len(set(levels.values())) > 1:
            found.append(Ladder(name, reading, dict(sorted(levels.items(), key=lambda x: x[1]))))
    return sorted(found, key=lambda ladder: -len(ladder.levels))


def longest_ladder(evidence: Evidence) -> Ladder | None:
    return next(iter(ladders(evidence)), None)


def focus(evidence: Evidence) -> str:
    """The variant that is looked at closely: the first of those that `is_focus` marks in SQL."""
    marked = {finding.variant for finding in evidence.select("won_by_round")}
    return next(name for name in evidence.variants if name in marked)


def at_focus(evidence: Evidence) -> str:
    return under(evidence, focus(evidence))
