"""Sums a metric over the deals, inside DuckDB.

The deal is the unit of chance: games on one deal share their shuffles. For each deal, `y` is the
sum of the values and `w` their number. Every estimate and interval follows from sums of these and
their products, and such sums add up across slices of the deals, so memory stays flat. Values are
summed as whole numbers, so that no result depends on the order of rows or the number of threads.
"""

from __future__ import annotations

from collections.abc import Iterator
from copy import copy

import duckdb
import numpy as np
import polars as pl

from evenhand.database.definitions import SHARE, Metric
from evenhand.database.load import Connection, insert
from evenhand.errors import InputError
from evenhand.findings.groups import Grouping
from evenhand.findings.intervals import widened
from evenhand.record import GOLDEN_SECTION, MOST_GAMES_IN_CELL, WHOLE_TURN, Record
from evenhand.sqltext import literal

# Every number to 16 divides it, so a share of a win is exact.
SCALE = 720720
KEYS = ["grp", "series", "step"]
PAIR_KEYS = ["pair", "series", "step"]
# With `per`, this series has no values, and so carries the sums that all series share.
BLANK = "\x01"
Sums = dict[str, pl.DataFrame]
"""What one slice adds to a tally."""

MOMENTS = f"""
    SELECT opinion, grp, series, step, count(*)::DOUBLE AS deals, sum(n)::DOUBLE AS n,
        sum(y)::DOUBLE / {SCALE} AS y, sum(w)::DOUBLE AS w,
        sum(y::HUGEINT * y)::DOUBLE / {SCALE**2} AS yy, sum(y::HUGEINT * w)::DOUBLE / {SCALE} AS yw,
        sum(w * w)::DOUBLE AS ww
    FROM by_deal GROUP BY ALL
"""
PAIR_MOMENTS = f"""
    SELECT a.opinion, p.pair, a.series, a.step,
        sum(a.y::HUGEINT * b.y)::DOUBLE / {SCALE**2} AS ya_yb,
        sum(a.y::HUGEINT * b.w)::DOUBLE / {SCALE} AS ya_wb,
        sum(b.y::HUGEINT * a.w)::DOUBLE / {SCALE} AS wa_yb, sum(a.w * b.w)::DOUBLE AS wa_wb
    FROM pairs p JOIN by_deal a ON a.grp = p.grp
    JOIN by_deal b ON b.grp = p.other_grp AND b.deal = a.deal AND b.step IS NOT DISTINCT FROM a.step
        AND b.series IS NOT DISTINCT FROM coalesce(p.other_series, a.series)
    GROUP BY ALL
"""


def observed(db: Connection, metric: Metric) -> list[str]:
    """Which of the optional columns the metric's query gives."""
    columns = [name.lower() for name in db.sql(metric.sql).columns]
    for needed in ("game_id", "value"):
        if needed not in columns:
            raise InputError(f"the query must give a column named {needed}.", at=metric.place)
    return [name for name in ("subject", "step") if name in columns]


class Tally:
    """The running sums of one metric."""

    def __init__(self, metric: Metric, record: Record, reads_events: bool = False) -> None:
        self.metric = metric
        self.reads_events = reads_events
        self.grouping = Grouping(metric, record)
        self.opinions = max(map(record.opinions_in, record.cells))
        self.columns: list[str] = []
        self.sections: list[pl.DataFrame] = []
        """For a metric that looks across deals: its moments on some of them at a time."""
        self._sums: dict[str, list[pl.DataFrame]] = {"moments": [], "pairs": [], "counts": []}

    def sums_in(self, db: Connection) -> Sums:
        """Of the games that the database holds."""
        try:
            self.columns = observed(db, self.metric)
            return dict(self._sum(db))
        except duckdb.Error as error:
            if isinstance(error, duckdb.IOException | duckdb.OutOfMemoryException):
                raise
            raise InputError(f"{str(error).split(chr(10) * 2)[0]}", at=self.metric.place) from None

    def add(self, sums: Sums) -> None:
        for name, frame in sums.items():
            self._sums[name].append(frame)

    def only(self, opinion: int, groups: list[int]) -> Tally:
        """Of the deals that one of the networks plays, in the groups that have networks."""
        part = copy(self)
        part.sections = []
        part._sums = {
            name: [
                frame.filter(name == "pairs" or pl.col("grp").is_in(groups), opinion=opinion)
                for frame in frames
            ]
            for name, frames in self._sums.items()
        }
        return part

    def _sum(self, db: Connection) -> Iterator[tuple[str, pl.DataFrame]]:
        metric, grouping = self.metric, self.grouping
        cells = ", ".join(
            f"({cell.first_id // MOST_GAMES_IN_CELL}, {group})"
            for group, cells in enumerate(grouping.cells.values())
            for cell in cells
        )
        few = f"AND deal < {metric.deals}" if metric.deals else ""
        turn = f"deal::BIGINT // 2 * {GOLDEN_SECTION} % {WHOLE_TURN}"  # As `opinion_of` has it.
        opinion = f"{turn} * {self.opinions} // {WHOLE_TURN} AS opinion"
        played = f"""
            SELECT game_id, cell, grp, deal, players, logged FROM games
            JOIN (VALUES {cells}) cells(cell, grp) ON cell = game_id // {MOST_GAMES_IN_CELL}
            {few}"""
        values = f"""
            SELECT game_id, cell, grp, deal, round(value::DOUBLE * {SCALE})::BIGINT AS v,
                {"subject" if "subject" in self.columns else "NULL"}::VARCHAR AS series,
                {"step" if "step" in self.columns else "NULL"}::INTEGER AS step
            FROM ({metric.sql}
            ) observed JOIN ({played}) played USING (game_id) WHERE value IS NOT NULL"""
        if {"quantiles", "p99"} & {*metric.also}:
            db.execute(f"CREATE OR REPLACE TEMP TABLE scaled AS {values}")
            values = "FROM scaled"
            counts = f"SELECT {opinion}, grp, series, step, v / {SCALE} AS value, count(*) AS times"
            yield "counts", pl.DataFrame(db.sql(f"{counts} {values} GROUP BY ALL"))
        # The games of a deal have consecutive ids, so a bit for each counts them.
        by_deal = f"""
            SELECT grp, deal, series, step, sum(v)::BIGINT AS y, count(*) AS w,
                bit_count(bit_or(1::BIGINT << (game_id % 60)))::BIGINT AS n
            FROM ({values}) GROUP BY cell, grp, deal, series, step"""
        if metric.pool:
            by_deal = f"""
                SELECT grp, deal, series, step, sum(y)::BIGINT AS y, sum(w)::BIGINT AS w,
                    sum(n)::BIGINT AS n
                FROM ({by_deal}) GROUP BY ALL"""
        if metric.per:
            by_deal = f"""
                WITH sparse AS MATERIALIZED ({by_deal}),
                subjects AS (SELECT series, step FROM sparse UNION SELECT {literal(BLANK)}, NULL
                    {"" if self.columns else "UNION SELECT NULL, NULL"}),
                base AS (
                    SELECT grp, deal, count(*) AS n,
                        {"sum(players)" if "seat" in metric.per else "count(*)"}::BIGINT AS w
                    FROM ({played}) {"WHERE logged" if "logged" in metric.per else ""} GROUP BY ALL)
                SELECT b.grp, b.deal, s.series, s.step, coalesce(x.y, 0) AS y, b.w, b.n
                FROM base b CROSS JOIN subjects s LEFT JOIN sparse x
                    ON x.grp = b.grp AND x.deal = b.deal AND x.series IS NOT DISTINCT FROM s.series
                    AND x.step IS NOT DISTINCT FROM s.step"""
        by_deal = f"SELECT *, {opinion} FROM ({by_deal})"
        if not grouping.pairs:
            yield "moments", pl.DataFrame(db.sql(f"WITH by_deal AS ({by_deal}) {MOMENTS}"))
            return
        db.execute(f"""
            CREATE OR REPLACE TEMP TABLE by_deal AS {by_deal};
            CREATE OR REPLACE TEMP TABLE pairs (pair INT, grp INT, other_grp INT, other_series TEXT)
        """)
        rows = [(n, p.group, p.other_group, p.other_series) for n, p in enumerate(grouping.pairs)]
        insert(db, "pairs", rows, ("INT", "INT", "INT", "VARCHAR"))
        yield "moments", pl.DataFrame(db.sql(MOMENTS))
        yield "pairs", pl.DataFrame(db.sql(PAIR_MOMENTS))

    def _total(self, name: str, keys: list[str], shared: list[str]) -> pl.DataFrame:
        # A running sum adds in the order of the slices, so that rounding is always the same.
        frames = (frame.sort("opinion").drop("opinion") for frame in self._sums[name])
        total = pl.concat(frames).group_by(keys).agg(pl.all().cum_sum().last())
        if self.metric.per and shared:
            # A series that a slice never saw still had that slice's games in which to occur.
            is_blank = pl.col("series").eq_missing(BLANK)
            blank = total.filter(is_blank).select(keys[0], *shared)
            seen = total.filter(~is_blank).drop(shared)
            every = blank.join(seen.select(keys[1:]).unique(), how="cross")
            total = every.join(seen, on=keys, how="left", nulls_equal=True)
            total = total.with_columns(pl.exclude(keys).fill_null(0))
        return total.sort(keys)

    def moments(self) -> pl.DataFrame:
        total = self._total("moments", KEYS, ["deals", "n", "w", "ww"])
        is_no_share = (pl.col("y") < 0) | (pl.col("y") > pl.col("w") * (1 + 1e-6))
        if self.metric.unit == SHARE and total.select(is_no_share.any()).item():
            raise InputError("a share must lie from 0 to 1. Change the unit.", at=self.metric.place)
        return widened(total, pl.concat(self.sections), KEYS) if self.sections else total

    def is_like(self, other: Tally) -> bool:
        """Whether the two have summed the same values, but for rounding."""
        one, two = self.moments(), other.moments()
        return one.select(KEYS).equals(two.select(KEYS)) and np.allclose(
            one.drop(KEYS).to_numpy(), two.drop(KEYS).to_numpy(), rtol=1e-9, atol=0
        )

    def pair_moments(self) -> pl.DataFrame:
        return self._total("pairs", PAIR_KEYS, ["wa_wb"])

    def counts(self) -> pl.DataFrame:
        """How often each value occurred."""
        return self._total("counts", [*KEYS, "value"], [])
