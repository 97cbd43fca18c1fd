"""Sets the games that people played beside the simulated ones. The two are never pooled."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence

import numpy as np
import polars as pl
from scipy import special

from evenhand.database.logs import Locate, read_table
from evenhand.engine.cells import slug
from evenhand.findings.estimates import ROWS, SPREADS_PER_MARGIN, Estimates
from evenhand.findings.inferred import tables_of
from evenhand.findings.intervals import Z
from evenhand.footer import PEOPLE, MetricNote
from evenhand.record import Cell, GameRecord, Playtest, Record

ALL_GAMES = "all games"
MOST_SIMULATED = 20_000
FEWEST_AVERAGED = 3
PLACES = {
    "score_place": "The share of simulated games with a lower average score than this.",
    "margin_place": "The share of simulated games with a smaller winning margin.",
}
Figure = tuple[float, float | None, float | None]


def _share(values: Sequence[float]) -> Figure:
    """Clopper and Pearson's interval, which is safe for a handful of games."""
    wins, games = sum(values), len(values)
    low = special.betaincinv(wins, games - wins + 1, 0.025) if wins else 0.0
    high = special.betaincinv(wins + 1, games - wins, 0.975) if wins < games else 1.0
    return wins / games, float(low), float(high)


def _mean(values: Sequence[float], least_spread: float) -> Figure:
    """A few games that happen to agree must not seem steadier than the bots' are."""
    mean, games = float(np.mean(values)), len(values)
    if games < FEWEST_AVERAGED:
        return mean, None, None
    spread = max(float(np.std(values, ddof=1)), least_spread)
    reach = float(special.stdtrit(games - 1, 0.975)) * spread / math.sqrt(games)
    return mean, mean - reach, mean + reach


def _margins(game: GameRecord, scores: np.ndarray) -> np.ndarray:
    return np.diff(np.sort(-scores if game.lowest_wins else scores)[:, -2:])[:, 0]


def _observed(game: GameRecord, play: Playtest) -> Iterator[tuple[str, str | None, float]]:
    """The play's value for each of the bots' metrics and subjects that it bears on."""
    teams = game.teams.get(len(play.scores))
    if None not in play.scores:
        yield "score", None, float(np.mean(scores := np.array([play.scores], dtype=float)))
        if not (game.cooperative or teams):
            yield "winning_margin", None, _margins(game, scores)[0]
    yield from (("points_by_source", k, float(np.mean(x))) for k, x in play.points.items())
    if game.cooperative:
        yield from [("loss_rate", None, float(not play.won))] * (play.won is not None)
    elif play.wins:
        seats = {str(seat): win for seat, win in enumerate(play.wins) if play.seated}
        yield from (("seat_win_share", seat, win) for seat, win in seats.items())
        sides = dict(zip(teams or [], seats.values(), strict=False))
        yield from (("team_win_share", str(team), win) for team, win in sides.items())
        roles = zip(play.factions, play.wins, strict=False)
        yield from (("faction_win_share", faction, win) for faction, win in roles if faction)


def _places(
    game: GameRecord, cell: Cell, plays: Sequence[Playtest], locate: Locate
) -> Iterator[dict[str, object]]:
    seats = read_table(locate(cell) or [], "seats", MOST_SIMULATED).sort("number", "seat")
    tables = (
        np.array([play.scores for play in plays]),
        seats["score"].to_numpy().reshape(-1, cell.players),
    )
    measures = {"score_place": [table.mean(axis=1) for table in tables]}
    if not (game.cooperative or game.teams):
        measures["margin_place"] = [_margins(game, table) for table in tables]
    for metric, (real, simulated) in measures.items():
        below = [_share(((simulated < x) + (simulated == x) / 2).tolist()) for x in real]
        for play, figure in zip(plays, below, strict=True):
            yield _row(metric, f"game {play.game}", figure, len(simulated))
        # If people play as the bots do, each place is uniform, so its variance is known to be 1/12.
        mean = float(np.mean([figure[0] for figure in below]))
        reach = Z * math.sqrt((1 / len(real) + 1 / len(simulated)) / 12)
        figure = mean, max(mean - reach, 0), min(mean + reach, 1)
        yield _row(metric, ALL_GAMES, figure, len(real)) | {"reference": 0.5}


def _word(name: str | None) -> str | None:
    return slug(name or "") or name


def _row(metric: str, series: str | None, figure: Figure, games: int) -> dict[str, object]:
    named = dict(zip(("estimate", "low", "high"), figure, strict=True))
    return {"metric": PEOPLE + metric, "subject": series, "series": series, "n": games, **named}


def _beside_bots(
    record: Record,
    cell: Cell,
    plays: Sequence[Playtest],
    found: dict[str, tuple[MetricNote, pl.DataFrame]],
) -> Iterator[dict[str, object]]:
    values: dict[tuple[str, str | None], list[float]] = {}
    for play in plays:
        for metric, series, value in _observed(record.game_of(cell.variant), play):
            values.setdefault((metric, series), []).append(value)
    for (metric, series), own in ((key, own) for key, own in values.items() if key[0] in found):
        note, rows = found[metric]
        rows = rows.filter(variant=cell.variant, players=cell.players, lineup=cell.lineup)
        alike = {_word(row["series"]): row for row in rows.iter_rows(named=True)}
        bots, spread = alike.get(_word(series)), 0.0
        if bots and bots["low"] is not None:
            spread = (bots["high"] - bots["low"]) / 2 / Z * math.sqrt(bots["deals"])
        figure = _share(own) if note.unit == "share" else _mean(own, spread)
        row = _row(metric, bots["series"] if bots else series, figure, len(own))
        if bots and note.unit != "share":
            row["margin"] = spread * record.margin * SPREADS_PER_MARGIN or record.margin
        yield row | {"reference": bots and bots["estimate"]}


def playtest_estimates(
    record: Record, locate: Locate, simulated: Sequence[Estimates]
) -> Iterator[Estimates]:
    """Each game is set against the focus's line-up at its table, or else the first."""
    found, rows = {name: (note, own) for name, note, own in simulated}, []
    for cell in tables_of(record):
        plays = [play for play in record.playtests_of_people if play.table == cell.names[:2]]
        own = list(_beside_bots(record, cell, plays, found))
        if scored := [play for play in plays if None not in play.scores]:
            own += _places(record.game_of(cell.variant), cell, scored, locate)
        usual = dict(zip(("variant", "players", "lineup"), cell.names, strict=True))
        usual |= {"study": record.name, "margin": record.margin, "deals": MOST_SIMULATED}
        rows += [usual | {"headline": True} | row for row in own]
    frame = pl.DataFrame(rows, schema=ROWS).with_columns(
        margin=pl.when(pl.col("reference").is_not_null()).then("margin")
    )
    for (name,), own_rows in frame.group_by("metric", maintain_order=True):
        metric = str(name).removeprefix(PEOPLE)
        meaning = PLACES.get(metric) or (
            f"{found[metric][0].meaning} This is in people's games. The reference is the bots'."
        )
        unit = "share" if metric in PLACES else found[metric][0].unit
        yield str(name), MetricNote(meaning=meaning, unit=unit, step="", query=""), own_rows
