"""A study's findings, and ways to pick among them."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from copy import copy
from dataclasses import dataclass, fields
from pathlib import Path

import polars as pl

from evenhand.footer import FOOTER_KEY, MetricNote, read_footer
from evenhand.record import Record
from evenhand.sqltext import literal

MOST_VARIANTS_SHOWN = 6

Choice = str | int | Sequence[str] | Sequence[int]


@dataclass(frozen=True)
class Finding:
    """A row of the table `findings`."""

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
    note: MetricNote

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
    def distance(self) -> float:
        """How far it lies from its reference."""
        return abs(self.estimate - (self.reference or 0.0))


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


class Evidence:
    def __init__(self, record: Record, findings: Path) -> None:
        self.record = record
        self.frame = pl.read_parquet(findings, glob=False)
        self.footer = read_footer(pl.read_parquet_metadata(findings)[FOOTER_KEY])
        self.variants = [variant.name for variant in record.variants]
        self.whole = self
        """The evidence on all the variants, where this one features only some."""
        self.lineups = list(dict.fromkeys(cell.lineup for cell in record.cells))
        mixed = {cell.lineup for cell in record.cells if len(set(cell.bots)) > 1}
        self.mixed_lineups = [name for name in self.lineups if name in mixed]
        self.equal_lineups = [name for name in self.lineups if name not in mixed]
        self.main_lineup = (self.equal_lineups or self.lineups)[0]
        """The line-up that sections use, unless they are about bots: the first of equals."""
        self.players = sorted({c.players for c in record.cells if c.lineup == self.main_lineup})
        """The player counts of the main line-up."""

    def featuring(self, variants: list[str]) -> Evidence:
        """The same, but its selections keep to these variants unless they name others."""
        part = copy(self)
        part.variants = variants
        return part

    @property
    def shown_variants(self) -> list[str]:
        """As many variants as one chart can tell apart: all, or some from first to last."""
        count = min(len(self.variants), MOST_VARIANTS_SHOWN)
        last = len(self.variants) - 1
        return [self.variants[round(n * last / max(count - 1, 1))] for n in range(count)]

    def select(
        self, metric: str | Sequence[str], fewest_games: int = 0, **where: Choice
    ) -> Selection:
        """`where` gives a value, or a list of values, for columns of `findings`."""
        if self.variants != self.whole.variants:
            where = {"variant": self.variants, **where}
        frame = self.frame.filter(pl.col("n") >= fewest_games)
        terms = [f"study = {literal(self.record.name)}"]
        for column, choice in {"metric": metric, **where}.items():
            values = [choice] if isinstance(choice, str | int) else list(choice)
            frame = frame.filter(pl.col(column).is_in(values) if values else False)
            spelt = ", ".join(map(literal, values))
            terms.append(f"{column} = {spelt}" if len(values) == 1 else f"{column} IN ({spelt})")
        terms += [f"n >= {fewest_games}"] if fewest_games else []
        columns = [field.name for field in fields(Finding)][:-1]
        notes = self.footer.metrics
        rows = [Finding(**row, note=notes[row["metric"]]) for row in frame[columns].to_dicts()]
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
        if self.shown_variants != self.variants:
            usual["variant"] = self.shown_variants
        return self.select(metric, fewest_games, **(usual | where))

    def one(self, metric: str, **where: Choice) -> Finding | None:
        """The first such finding for the main line-up, if there is one."""
        return next(iter(self.select(metric, 0, **({"lineup": self.main_lineup} | where))), None)

    def enough_games(self, metric: str, share: float = 0.1) -> int:
        """A floor on games that cuts the thin tail off a curve."""
        most = (
            self.frame.filter(metric=metric)
            .group_by("variant", "players", "lineup")
            .agg(pl.max("n"))
        )
        return max(int(min(most["n"], default=0) * share), 1)
