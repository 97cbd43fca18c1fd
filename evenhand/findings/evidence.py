"""A study's findings, and ways to pick among them."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, fields
from operator import attrgetter
from pathlib import Path

import polars as pl

from evenhand.footer import BY_NETWORK, FOOTER_KEY, Footer, MetricNote, read_footer
from evenhand.record import Record
from evenhand.sqltext import literal
from evenhand.util.lists import evenly, grouped
from evenhand.words import spoken

MOST_VARIANTS_SHOWN = 6
ROUNDING = 1e-9

Choice = str | int | Sequence[str] | Sequence[int]
Key = tuple[str, int | None, str | None, str | None, int | None, str | None]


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
    note: MetricNote = field(compare=False)
    label: str = field(default="", compare=False)
    """Its variant's, as people say it."""
    lineup_label: str = field(default="", compare=False)

    @property
    def key(self) -> Key:
        return self.variant, self.players, self.lineup, self.series, self.step, self.against

    @property
    def is_clear(self) -> bool:
        return self.verdict in ("high", "low")

    @property
    def ends(self) -> tuple[float, float]:
        """Those of its interval, or its estimate twice if it has none."""
        low, high = self.low, self.high
        return (self.estimate, self.estimate) if low is None or high is None else (low, high)

    @property
    def gap(self) -> float:
        return self.estimate - (self.reference or 0.0)

    @property
    def distance(self) -> float:
        """How far it lies from its reference."""
        return abs(self.gap)

    def lies_wholly(self, way: int) -> bool:
        """Whether all of its interval is on that side of its reference."""
        return all(way * (end - (self.reference or 0)) > 0 for end in self.ends)

    def stays(self, way: int, times: int = 2) -> bool:
        """Whether on that side it is off by less than matters, and surely by under `times` that."""
        reach = max(way * (end - (self.reference or 0)) for end in self.ends)
        margin = (self.margin or 0) - ROUNDING
        return (
            self.low is not None and way * self.gap < margin and reach <= times * (self.margin or 0)
        )

    @property
    def side(self) -> int | None:
        """1 or -1 if it is clearly off its reference by a size that matters, or 0 if near."""
        if self.is_clear and self.distance >= (self.margin or 0) - ROUNDING:
            return 1 if self.gap > 0 else -1
        return 0 if self.stays(1) and self.stays(-1) else None


COLUMNS = [column.name for column in fields(Finding)][:-3]


class Selection(list[Finding]):
    """Some findings, with the SQL that selects just those."""

    def __init__(self, rows: Iterable[Finding], sql: str) -> None:
        super().__init__(rows)
        self.sql = sql
        self.queries = list(dict.fromkeys(row.note.query for row in self if row.note.query))
        """The SQL that works these findings out from the logs."""

    def enough_games(self, share: float) -> int:
        """A floor on games that cuts the thin tail off these curves."""
        cells = grouped((row for row in self if row.step is not None), lambda row: row.key[:3])
        return int(min((max(row.n for row in own) for own in cells.values()), default=0) * share)


def _labels(given: dict[str, str]) -> dict[str, str]:
    """For each name, its label or else its words, unless two would then be alike."""
    labels = {name: label or spoken(name) for name, label in given.items()}
    counts = Counter(labels.values())
    return {name: label if counts[label] == 1 else name for name, label in labels.items()}


class Evidence:
    def __init__(self, record: Record, frame: pl.DataFrame, footer: Footer) -> None:
        self.record, self.footer, self.frame = record, footer, frame
        self._rows: dict[str, list[Finding]] = {}
        self._keyed: dict[str, dict[Key, list[Finding]]] = {}
        self.all_variants = [variant.name for variant in record.variants]
        self.variants = record.major_variants
        self.labels = _labels({variant.name: variant.label for variant in record.variants})
        self.lineups = list(dict.fromkeys(cell.lineup for cell in record.cells))
        mixed = {cell.lineup for cell in record.cells if len(set(cell.bots)) > 1}
        self.equal_lineups = [name for name in self.lineups if name not in mixed]
        self.lineup_labels = _labels({name: record.labels.get(name, "") for name in self.lineups})
        self.main_lineup = record.case.lineup
        self.is_of_matches = len(self.lineups) > 1 and not self.equal_lineups
        has_teams = record.game.cooperative and len(self.lineups) > 1
        self.has_rival_lineups = self.is_of_matches or has_teams
        if self.is_of_matches and not record.case.is_lineup_named:  # A mismatch hides the rest.
            shares = self.select("bot_win_share", players=record.case.players)
            gaps = {x.lineup or "": x.distance for x in sorted(shares, key=attrgetter("distance"))}
            seats = self.select("seat_win_share", players=record.case.players)
            gaps |= {x.lineup or "": -x.gap for x in seats if x.side == 1}
            self.main_lineup = min(gaps, key=gaps.__getitem__, default=self.main_lineup)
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
            self._rows[metric] = [
                Finding(*row, note, self.labels[row[1]], self.lineup_labels.get(row[3], ""))  # type: ignore[call-arg]
                for row in found
            ]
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
            spelt = ", ".join(map(literal, values))
            term = f"{column} = {spelt}" if len(values) == 1 else f"{column} IN ({spelt})"
            # A finding that pools the line-ups, or the player counts, is about each of them.
            pools = column in ("lineup", "players") and None in map(attrgetter(column), rows)
            wanted = {*values, None} if pools else {*values}
            rows = [row for row in rows if getattr(row, column) in wanted]
            terms.append(f"({term} OR {column} IS NULL)" if pools else term)
        terms += [f"n >= {fewest_games}"] if fewest_games else []
        shown = "metric, variant, players, lineup, subject, estimate, low, high, n, verdict"
        return Selection(rows, f"SELECT {shown}\nFROM findings WHERE " + "\n  AND ".join(terms))

    def main(
        self, metric: str | Sequence[str], fewest_games: int = 0, **where: Choice
    ) -> Selection:
        """As `select`, but for the main line-up and the shown variants unless `where` says."""
        usual: dict[str, Choice] = {"lineup": self.main_lineup, "variant": self.shown_variants}
        return self.select(metric, fewest_games, **(usual | where))

    def opinions(self, finding: Finding) -> list[Finding]:
        """Each network's own figure, if they differ by a size that matters."""
        each = self.at(finding.metric + BY_NETWORK, finding.key)
        figures = [one.estimate for one in each] or [0.0]
        usual = self.record.margin if finding.note.unit == "share" else abs(finding.estimate) / 10
        return each if max(figures) - min(figures) >= (finding.margin or usual) else []

    def at(self, metric: str, key: Key) -> list[Finding]:
        if metric not in self._keyed:
            self._keyed[metric] = grouped(self.rows(metric), lambda row: row.key)
        return self._keyed[metric].get(key, [])
