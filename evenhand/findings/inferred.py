"""The metrics that are written only after a look at the logs: sides, openings and minutes."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import permutations

import polars as pl

from evenhand.database.definitions import Definitions, Metric, definitions_for
from evenhand.database.logs import ROLES, TURNS, Locate, read_table
from evenhand.record import Cell, Record
from evenhand.sqltext import literal
from evenhand.words import listed

GAMES_READ = 2000
MOST_OPENINGS = 5
SIDES = """
-- metric: side_win_share
-- meaning: The share of the wins that goes to a side: the factions that always win together.
-- unit: share
-- reference: equal share
-- compare: baseline
-- also: headline, gap, extremes
WITH sides AS ({sides})
SELECT game_id, side AS subject, won / sum(won) OVER (PARTITION BY game_id) AS value FROM sides;

-- metric: shared_wins
-- meaning: The share of games that end in a tie or a draw between sides.
-- unit: share
-- reference: 0.1
-- compare: baseline
WITH sides AS ({sides})
SELECT game_id, sum(won) > 1 AS value FROM sides GROUP BY game_id;
"""
OPENINGS = """
-- metric: opening_share
-- meaning: The share of players whose first two real choices are these.
-- unit: share
-- per: logged seat
SELECT game_id, opening AS subject, 1 AS value {common};

-- metric: opening_wins
-- meaning: The share of the wins taken by players who open so. It is a link, and not a cause.
-- unit: share
SELECT game_id, opening AS subject, win AS value {common};
"""
PICKS = """
-- metric: faction_pick_rate
-- meaning: The share of games that some player ends with this faction.
-- unit: share
-- compare: baseline
SELECT game_id, name AS subject, count(faction) > 0 AS value FROM {offered} GROUP BY ALL;
"""
MINUTES = """
-- metric: game_minutes
-- meaning: How long a game would last, at {seconds:.3g} seconds a turn.
-- unit: minutes
-- compare: baseline
-- also: p99
SELECT game_id, sum(turns) * {seconds:.6g} / 60 AS value FROM TURNS JOIN games USING (game_id)
WHERE end_reason <> 'stalled' OR decisions < 2000 GROUP BY game_id;
"""

col = pl.col


def _seats(cell: Cell, locate: Locate, games: int = GAMES_READ) -> pl.DataFrame:
    return read_table(locate(cell) or [], "seats", min(games, GAMES_READ))


def _values(rows: Iterable[Iterable[str | int]]) -> str:
    return "(VALUES " + ", ".join(f"({', '.join(map(literal, row))})" for row in rows) + ")"


def sides_of(seats: pl.DataFrame) -> dict[str, str]:
    """Each faction's side, if some seats win together, and never apart. Otherwise it is empty."""
    seats = seats.filter((col("win") == 0).any().over("number")).select(
        "number", "seat", "faction", won=col("win") > 0
    )
    pairs = seats.join(seats, on="number").filter(col("seat") != col("seat_right"))
    met = pairs.group_by("faction", "faction_right").agg(
        together=(col("won") & col("won_right")).sum() > 1,
        apart=(col("won") != col("won_right")).any(),
    )
    allies = {(a, b) for a, b, together, apart in met.iter_rows() if together and not apart}
    sides = {name: {name} for name in seats["faction"].unique()}
    for one, other in permutations(sorted(sides), 2):
        if (one, other) in allies:
            sides |= dict.fromkeys(both := sides[one] | sides[other], both)
    named = {name: listed(sorted(side)) for name, side in sorted(sides.items())}
    is_split = any(named[a] == named[b] and apart for a, b, _, apart in met.iter_rows())
    return named if allies and not is_split and len(set(named.values())) > 1 else {}


def _filled(text: str, blank: str, sql: str) -> Iterator[Metric]:
    """A designer's names go in only after the text has been read, so that they stay names."""
    found = Definitions()
    found.read(text, "inferred")
    return (replace(metric, sql=metric.sql.replace(blank, sql)) for metric in found.metrics)


def _sides(record: Record, cells: list[Cell], locate: Locate) -> Iterator[Metric]:
    rows = []
    for cell in cells:
        game = record.game_of(cell.variant)
        if game.factions and not (game.teams or game.cooperative):
            given = {name: side for side, names in game.sides.items() for name in names}
            sides = given and {name: name for name in record.factions_of(cell.variant)} | given
            sides = sides or sides_of(_seats(cell, locate).drop_nulls("faction"))
            rows += [(*cell.names[:2], *pair) for pair in sides.items()]
    sql = f"""
  SELECT game_id, side, max((win > 0)::INTEGER) AS won
  FROM seats JOIN {ROLES} USING (game_id, seat) JOIN games USING (game_id)
  JOIN {_values(rows)} s(variant, players, faction, side) USING (variant, players, faction)
  GROUP BY ALL
"""
    yield from _filled(SIDES, "{sides}", sql) if rows else ()


def _picks(record: Record) -> Iterator[Metric]:
    """A faction that nobody picks is in no log, so the game's list of them is needed."""
    games = {variant.name: record.game_of(variant.name) for variant in record.variants}
    rows = [
        (x, name)
        for x, game in games.items()
        if game.picks_factions
        for name in record.factions_of(x)
    ]
    offered = f"""(
  SELECT game_id, name FROM games JOIN {_values(rows)} f(variant, name) USING (variant)
) LEFT JOIN (SELECT game_id, faction, faction AS name FROM {ROLES}) USING (game_id, name)"""
    yield from _filled(PICKS, "{offered}", offered) if rows else ()


def _openings(cells: list[Cell], locate: Locate) -> Iterator[Metric]:
    rows = []
    for cell in (cell for cell in cells if cell.logged):
        counts = _seats(cell, locate, cell.logged)["opening"].drop_nulls().value_counts()
        commonest = counts.sort("count", "opening", descending=[True, False])["opening"]
        rows += [(*cell.names[:2], opening) for opening in commonest.head(MOST_OPENINGS)]
    common = f"""
FROM {TURNS} JOIN seats USING (game_id, seat) JOIN games USING (game_id)
JOIN {_values(rows)} o(variant, players, opening) USING (variant, players, opening)"""
    yield from _filled(OPENINGS, "{common}", common) if rows else ()


def _minutes(record: Record, cells: list[Cell], locate: Locate) -> Iterator[Metric]:
    """At the study's own pace, or else people's minutes over the bots' turns at the same tables."""
    minutes = turns = 0.0
    for cell in cells:
        plays = (play for play in record.playtests_of_people if play.table == cell.names[:2])
        if cell.logged and (times := [play.minutes for play in plays if play.minutes]):
            own = _seats(cell, locate, cell.logged)["turns"].to_numpy()
            minutes, turns = minutes + sum(times), turns + len(times) * cell.players * own.mean()
    if seconds := record.seconds_per_turn or 60 * minutes / max(turns, 1):
        yield from _filled(MINUTES.format(seconds=seconds), "TURNS", TURNS)


def tables_of(record: Record) -> list[Cell]:
    """A cell for each variant and player count: the focus's line-up, or else the first."""
    cells = sorted(record.cells, key=lambda cell: cell.lineup != record.case.lineup)
    return list({cell.names[:2]: cell for cell in reversed(cells)}.values())[::-1]


def metrics_for(record: Record, locate: Locate) -> list[Metric]:
    """Those of the SQL files, with these. A designer's own of the same name comes first."""
    metrics = {metric.name: metric for metric in definitions_for(record).metrics}
    cells, own = tables_of(record), {name for name, metric in metrics.items() if metric.is_own}
    inferred = list(_sides(record, cells, locate))
    inferred += _picks(record)
    if record.counts_turns:
        inferred += [*_openings(cells, locate), *_minutes(record, cells, locate)]
    metrics |= {metric.name: metric for metric in inferred if metric.name not in own}
    if "side_win_share" in metrics.keys() - own:  # Allies share a win, so no share is a fair one.
        for name in ("faction_win_share", "faction_match_up"):
            metrics[name] = replace(metrics[name], reference=None)
    return list(metrics.values())
