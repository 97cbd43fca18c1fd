"""Sets the games that people played beside the simulated ones. The two are never pooled."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence

import numpy as np
import polars as pl
from scipy import special

from evenhand.database.logs import Locate, read_table
from evenhand.findings.estimates import ROWS, Estimates
from evenhand.findings.intervals import Z
from evenhand.footer import MetricNote
from evenhand.record import Cell, Playtest, Record

ALL_GAMES = "all games"
MOST_SIMULATED = 20_000
# Within this of the middle, the bots and the table agree well enough.
MARGIN = 0.15
MEANINGS = {
    "playtest_score_place": "The share of simulated games with a lower average score than this.",
    "playtest_margin_place": "The share of simulated games with a smaller winning margin.",
    "playtest_seat_win_share": "A seat's share of people's wins. The reference is the bots' share.",
    "playtest_loss_rate": "The share of games that people lost. The reference is the bots' share.",
}
Row = tuple[str, str | None, float, float, float, int, float | None]


def _share(wins: float, games: int) -> tuple[float, float, float]:
    """Clopper and Pearson's interval, which is safe for a handful of games."""
    low = special.betaincinv(wins, games - wins + 1, 0.025) if wins else 0.0
    high = special.betaincinv(wins + 1, games - wins, 0.975) if wins < games else 1.0
    return wins / games, float(low), float(high)


def _places(
    metric: str, labels: list[str], real: np.ndarray, simulated: np.ndarray
) -> Iterator[Row]:
    below = [float((simulated < x).sum() + (simulated == x).sum() / 2) for x in real]
    for label, count in zip(labels, below, strict=True):
        yield metric, label, *_share(count, len(simulated)), len(simulated), None
    # If people play as the bots do, each place is uniform, so its variance is known to be 1/12.
    mean = float(np.mean(below)) / len(simulated)
    reach = Z * math.sqrt((1 / len(real) + 1 / len(simulated)) / 12)
    yield metric, ALL_GAMES, mean, max(mean - reach, 0), min(mean + reach, 1), len(real), 0.5


def _compare(
    record: Record, cell: Cell, plays: Sequence[Playtest], locate: Locate
) -> Iterator[Row]:
    seats = read_table(locate(cell) or [], "seats", MOST_SIMULATED).sort("number", "seat")
    scores, wins = (seats[name].to_numpy().reshape(-1, cell.players) for name in ("score", "win"))
    scored = [play for play in plays if None not in play.scores]
    real, labels = np.array([play.scores for play in scored]), [f"game {p.game}" for p in scored]
    if scored:
        yield from _places("playtest_score_place", labels, real.mean(axis=1), scores.mean(axis=1))
    if record.game.cooperative:
        if known := [play.won for play in plays if play.won is not None]:
            losses = _share(known.count(False), len(known))
            yield "playtest_loss_rate", None, *losses, len(known), 1 - float(wins.mean())
        return
    if scored and not (game := record.game_of(cell.variant)).teams:
        sign = -1 if game.lowest_wins else 1
        margins = (np.diff(np.sort(sign * table)[:, -2:])[:, 0] for table in (real, scores))
        yield from _places("playtest_margin_place", labels, *margins)
    seated = [play for play in plays if play.seated and play.wins]
    for seat in range(cell.players if seated else 0):
        share = _share(sum(play.wins[seat] for play in seated), len(seated))
        yield "playtest_seat_win_share", str(seat), *share, len(seated), float(wins[:, seat].mean())


def playtest_estimates(record: Record, locate: Locate) -> Iterator[Estimates]:
    """Each game is set against the first line-up of equals at its table, or else the first."""
    rows = []
    cells = sorted(record.cells, key=lambda cell: len(set(cell.bots)) > 1)
    for table in dict.fromkeys(
        (play.variant, len(play.scores)) for play in record.playtests_of_people
    ):
        cell = next(cell for cell in cells if (cell.variant, cell.players) == table)
        plays = [
            play for play in record.playtests_of_people if (play.variant, len(play.scores)) == table
        ]
        for metric, subject, estimate, low, high, n, reference in _compare(
            record, cell, plays, locate
        ):
            rows.append({
                "study": record.name, "metric": metric, "variant": cell.variant,
                "players": cell.players, "lineup": cell.lineup, "subject": subject,
                "series": subject, "estimate": estimate, "low": low, "high": high, "n": n,
                "reference": reference, "margin": None if reference is None else MARGIN,
                "deals": float(MOST_SIMULATED), "headline": True,
            })  # fmt: skip
    frame = pl.DataFrame(rows, schema=ROWS)
    for metric, meaning in MEANINGS.items():
        note = MetricNote(meaning=meaning, unit="share", step="", query="")
        yield metric, note, frame.filter(metric=metric)
