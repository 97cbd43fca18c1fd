"""A study's findings, and ways to pick among them."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, fields, replace
from pathlib import Path
from typing import TypeVar

import polars as pl

from evenhand.footer import FOOTER_KEY, FRESH, Footer, MetricNote, read_footer
from evenhand.record import SHAKEN, Record
from evenhand.sqltext import literal

MOST_VARIANTS_SHOWN = 6

T = TypeVar("T")
Choice = str | int | Sequence[str] | Sequence[int]
Key = tuple[str, int | None, str | None, str | None, int | None, str | None]


@dataclass(frozen=True)
class Finding:
    """A row of the table `findings`, or the gap between two."""

    metric: str
    variant: str
    players: int | None
    lineup: str | None
    subject: str | None
    estimate: float
    low: float | None
    high: float | None
    n: int
    verdict: str | None
    series: str | None
    step: int | None
    against: str | None
    reference: float | None
    margin: float | None
    more_games: int | None
    chance: float | None
    """Of lying so far from the reference by luck alone."""
    note: MetricNote = field(compare=False)
    parts: tuple[Finding, ...] = ()

    @property
    def key(self) -> Key:
        return self.variant, self.players, self.lineup, self.series, self.step, self.against

    @property
    def is_clear(self) -> bool:
        return self.verdict in ("high", "low")

    @property
    def ends(self) -> tuple[float, float]:
        """Those of its interval, or its estimate twice if it has none."""
        if self.low is None or self.high is None:
            return self.estimate, self.estimate
        return self.low, self.high

    @property
    def gap(self) -> float:
        return self.estimate - (self.reference or 0.0)

    @property
    def distance(self) -> float:
        """How far it lies from its reference."""
        return abs(self.gap)

    def less(self, other: Finding) -> Finding:
        """Two figures from the same games may pull against each other, so their errors add up."""
        low = high = None
        gap, (a_low, a_high), (b_low, b_high) = (
            self.estimate - other.estimate,
            self.ends,
            other.ends,
        )
        if self.low is not None and other.low is not None:
            share_games = self.key[:3] == other.key[:3] and self.metric == other.metric
            join = (lambda a, b: a + b) if share_games else math.hypot
            low = gap - join(self.estimate - a_low, b_high - other.estimate)
            high = gap + join(a_high - self.estimate, other.estimate - b_low)
        return replace(
            self, estimate=gap, low=low, high=high, n=min(self.n, other.n), verdict=None,
            against=other.variant, reference=0.0, more_games=None, chance=None,
            note=self.note.as_difference(), parts=(self, other),
        )  # fmt: skip


COLUMNS = [column.name for column in fields(Finding)][:-2]


@dataclass(frozen=True)
class Selection:
    """Some findings, with the SQL that selects just those."""

    rows: list[Finding]
    sql: str

    def __iter__(self) -> Iterator[Finding]:
        return iter(self.rows)

    def __len__(self) -> int:
        return len(self.rows)

    @property
    def queries(self) -> list[str]:
        """The SQL that works these findings out from the logs."""
        return list(dict.fromkeys(row.note.query for row in self.rows if row.note.query))


def evenly(names: Sequence[T], most: int) -> list[T]:
    """All of them, or so many from the first to the last."""
    count = min(len(names), most)
    return [names[round(n * (len(names) - 1) / max(count - 1, 1))] for n in range(count)]


class Evidence:
    def __init__(self, record: Record, frame: pl.DataFrame, footer: Footer) -> None:
        self.record, self.footer = record, footer
        self.frame = frame if "chance" in frame else frame.with_columns(chance=None)
        self._rows: dict[str, list[Finding]] = {}
        self._keyed: dict[str, dict[Key, list[Finding]]] = {}
        self.all_variants = [variant.name for variant in record.variants]
        self.variants = [
            variant.name for n, variant in enumerate(record.variants) if not (n and variant.minor)
        ]
        """Those that play the study's full number of games, and the baseline."""
        self.lineups = list(dict.fromkeys(cell.lineup for cell in record.cells))
        mixed = {cell.lineup for cell in record.cells if len(set(cell.bots)) > 1}
        self.mixed_lineups = [name for name in self.lineups if name in mixed]
        self.equal_lineups = [name for name in self.lineups if name not in mixed]
        self.main_lineup = (self.equal_lineups or self.lineups)[0]
        """The line-up that answers and charts use, unless they name another."""
        self.cells = [cell for cell in record.cells if cell.lineup == self.main_lineup]
        self.players = sorted({cell.players for cell in self.cells})

    @classmethod
    def stored(cls, record: Record, findings: Path) -> Evidence:
        footer = read_footer(pl.read_parquet_metadata(findings)[FOOTER_KEY])
        return cls(record, pl.read_parquet(findings, glob=False), footer)

    @property
    def shown_variants(self) -> list[str]:
        """As many variants as one chart can tell apart: all, or some from first to last."""
        return evenly(self.variants, MOST_VARIANTS_SHOWN)

    def rows(self, metric: str) -> list[Finding]:
        if metric not in self._rows:
            note = self.footer.metrics.get(metric)
            found = self.frame.filter(metric=metric)[COLUMNS].iter_rows() if note else []
            self._rows[metric] = [Finding(*row, note) for row in found]  # type: ignore[call-arg]
        return self._rows[metric]

    def select(
        self, metric: str | Sequence[str], fewest_games: int = 0, **where: Choice
    ) -> Selection:
        """`where` gives a value, or a list of values, for columns of `findings`."""
        metrics = [metric] if isinstance(metric, str) else metric
        rows = [row for name in metrics for row in self.rows(name) if row.n >= fewest_games]
        terms = [f"study = {literal(self.record.name)}"]
        for column, choice in {"metric": metric, **where}.items():
            values = [choice] if isinstance(choice, str | int) else list(choice)
            spelt, wanted = ", ".join(map(literal, values)), set(values)
            term = f"{column} = {spelt}" if len(values) == 1 else f"{column} IN ({spelt})"
            # A finding that pools the line-ups, or the player counts, is about each of them.
            pools = column in ("lineup", "players") and any(
                getattr(r, column) is None for r in rows
            )
            rows = [
                row for row in rows
                if getattr(row, column) in wanted or (pools and getattr(row, column) is None)
            ]  # fmt: skip
            terms.append(f"({term} OR {column} IS NULL)" if pools else term)
        terms += [f"n >= {fewest_games}"] if fewest_games else []
        conditions = "\n  AND ".join(terms)
        return Selection(
            rows,
            "SELECT metric, variant, players, lineup, subject, estimate, low, high, n, verdict\n"
            f"FROM findings WHERE {conditions}",
        )

    def main(
        self, metric: str | Sequence[str], fewest_games: int = 0, **where: Choice
    ) -> Selection:
        """As `select`, but for the main line-up and the shown variants unless `where` says."""
        usual: dict[str, Choice] = {"lineup": self.main_lineup}
        if self.shown_variants != self.all_variants:
            usual["variant"] = self.shown_variants
        return self.select(metric, fewest_games, **(usual | where))

    def one(self, metric: str, **where: Choice) -> Finding | None:
        """The first such finding for the main line-up, if there is one."""
        return next(iter(self.select(metric, 0, **({"lineup": self.main_lineup} | where))), None)

    def _at(self, metric: str, key: Key) -> list[Finding]:
        if metric not in self._keyed:
            keyed = self._keyed[metric] = {}
            for row in self.rows(metric):
                keyed.setdefault(row.key, []).append(row)
        return self._keyed[metric].get(key, [])

    def between(self, metric: str, variant: str, other: str) -> list[Finding]:
        """One variant less another. Against the baseline, the luck of the deal cancels out."""
        if other == self.all_variants[0] and self.rows(f"{metric}_vs_baseline"):
            return self.main(f"{metric}_vs_baseline", variant=variant).rows
        paired = self.rows(f"{metric}_vs_baseline")
        margin = max((row.margin or 0 for row in paired), default=self.record.margin)
        return [
            replace(one.less(before), margin=margin)
            for one in self.main(metric, variant=variant)
            for before in self._at(metric, (other, *one.key[1:]))
        ]

    def repeats(self, finding: Finding) -> dict[str, Finding]:
        """The same figure on fresh deals, on shaken placeholders, and by name, with other bots."""
        if finding.parts:
            ones, others = map(self.repeats, finding.parts)
            return {
                label: replace(one.less(others[label]), margin=finding.margin)
                for label, one in ones.items()
                if label in others
            }
        metric, key = finding.metric, finding.key
        found = {end: row for end in (FRESH, SHAKEN) for row in self._at(f"{metric}_{end}", key)}
        for row in self._at(f"{metric}_at_skill", key):
            own = f"{finding.subject}, " if finding.subject else ""
            found[f"bot {(row.subject or '').removeprefix(own)}"] = row
        for lineup in self.equal_lineups if finding.lineup == self.main_lineup else []:
            bot = next(cell.bots[0] for cell in self.record.cells if cell.lineup == lineup)
            if lineup != self.main_lineup and self.record.bots[bot].bot != "random":
                for row in self._at(metric, (*key[:2], lineup, *key[3:])):
                    found.setdefault(f"bot {bot}", row)
        return found

    def in_mixed_lineups(self, finding: Finding) -> dict[str, Finding]:
        """The same figure where unequal bots play, none of them at random."""
        cells = (cell for cell in self.record.cells if cell.lineup in self.mixed_lineups)
        names = {c.lineup for c in cells if all(b.bot != "random" for b in self.record.bots_in(c))}
        is_usual = finding.lineup in self.equal_lineups and not finding.parts
        return {
            f"line-up {name}": row
            for name in sorted(names) * is_usual
            for row in self._at(finding.metric, (*finding.key[:2], name, *finding.key[3:]))
        }

    def enough_games(self, metric: str, share: float = 0.1) -> int:
        """A floor on games that cuts the thin tail off a curve."""
        most: dict[object, int] = {}
        for row in self.rows(metric):
            most[row.key[:3]] = max(most.get(row.key[:3], 0), row.n)
        return max(int(min(most.values(), default=0) * share), 1)
