"""Turns a batch of games into the rows of its logs."""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import Any

import numpy as np
import polars as pl
import pyarrow as pa

from evenhand.database.logs import APART
from evenhand.engine import nudges, play, turns
from evenhand.engine.log import ACTION_ROW, Log
from evenhand.engine.offers import KIND_BITS
from evenhand.engine.trials import Trials
from evenhand.workflow.batches import Batch
from evenhand.workflow.seating import Seating

# The layout of a row in the engine's log.
ROW = np.dtype([
    ("kind", "u1"), ("seat", "u1"), ("cause", "<u2"), ("item", "<u2"), ("round", "<u2"),
    ("amount", "<i8"), ("total", "<i8"),
])  # fmt: skip
GAMES_WITH_OFFERS, OFFERS_FOR_A_ROW = 100, 1.25


def offer_stride(seating: Seating, batch: Batch) -> int:
    """Past a cell's first games, one in so many keeps its offers, lest they outgrow its events.

    It goes by the cell's first game, so that all batches agree, and no game's course decides it.
    """
    if batch.logged <= max(GAMES_WITH_OFFERS, batch.first):
        return 1
    pilot = play.Batch(seating.ruleset, Log())
    pilot.play(seating.seed(0), seating.bots(0))
    room = OFFERS_FOR_A_ROW * max(int(pilot.log.rows()), 1)
    passed_over = int(pilot.log.offers.used - pilot.log.offers.decisions)
    return max(math.ceil(passed_over / room), 1)


def _named(codes: np.ndarray, names: Sequence[str | None]) -> pl.Series:
    known = pl.Enum(list(dict.fromkeys(name for name in names if name)))
    return pl.Series([name or None for name in names], dtype=known).gather(codes)


def _events(played: play.Batch, numbers: np.ndarray, stride: int) -> pl.DataFrame:
    game, ends = played.ruleset, np.array(played.log_ends, dtype=np.int32)
    rows = np.frombuffer(played.log.words, dtype=ROW, count=played.log.rows())  # type: ignore[call-overload]
    lengths = np.diff(ends, prepend=np.int32(0))
    frame = pl.DataFrame({
        "number": np.repeat(numbers, lengths),
        "seq": np.arange(len(rows), dtype=np.int32) - np.repeat(ends - lengths, lengths),
        "round": rows["round"].astype(np.int32),
        "seat": rows["seat"].astype(np.int32) - 1,
        "kind": _named(rows["kind"], game.words.kind_names()),
        "item": _named(rows["item"], list(game.items)),
        "cause": _named(rows["cause"], game.words.cause_names()),
        "amount": rows["amount"],
        "total": rows["total"],
    })  # fmt: skip
    kinds = pl.Series(rows["kind"])
    keeps_offers = np.repeat((numbers < GAMES_WITH_OFFERS) | (numbers % stride == 0), lengths)
    return frame.with_columns(
        pl.when(pl.col("seat") >= 0).then("seat"),
        pl.when(kinds != ACTION_ROW).then("amount"),
        pl.when(kinds < len(game.words.ledgers)).then("total"),
        offered=_options(played, rows["kind"] == ACTION_ROW, keeps_offers),
    )


def _lists(values: pl.Series, lengths: np.ndarray) -> pl.Series:
    offsets = np.concatenate([[0], np.cumsum(lengths)]).astype(np.int64)
    return pl.Series(pa.LargeListArray.from_arrays(offsets, values.to_arrow()))


def _options(played: play.Batch, is_decision: np.ndarray, is_kept: np.ndarray) -> pl.Series:
    """For each row of the log. An option is a kind of action and an item, with APART between."""
    kinds, items = list(played.ruleset.words.actions), list(played.ruleset.items)
    lengths = np.zeros(len(is_decision), dtype=np.int64)
    offers: Any = played.log.offers
    lengths[is_decision] = np.diff(
        np.frombuffer(offers.ends, np.int64, offers.decisions), prepend=0
    )
    codes = np.frombuffer(offers.words, np.int64, offers.used)[np.repeat(is_kept, lengths)]
    is_met = np.bincount(codes) > 0
    names = [
        f"{kinds[code & (1 << KIND_BITS) - 1]}{APART}{items[code >> KIND_BITS]}"
        for code in np.flatnonzero(is_met).tolist()
    ]
    return _lists(_named((np.cumsum(is_met) - 1)[codes], names), lengths * is_kept)


def _holdings(played: play.Batch, seats: int) -> pl.Series:
    schema = {"at": pl.Int64, "round": pl.Int32, "place": pl.String, "item": pl.String}
    rows = pl.DataFrame(played.holdings.rows, schema | {"copies": pl.Int64}, orient="row")
    rows = rows.sort("at", maintain_order=True)
    lengths = np.bincount(rows["at"].to_numpy(), minlength=seats)
    return _lists(rows.drop("at").to_struct(), lengths)


def _trials(trials: Trials) -> pl.DataFrame:
    rows = np.array(trials.nudges.rows, dtype=np.int64).reshape(-1, nudges.FIELDS)
    rows = rows[(rows[:, nudges.ARM] != nudges.SPARED) | (rows[:, nudges.TAKEN] > 0)]
    number, side, thing, arm, taken, round_taken = rows.T
    tables, names = ([key[n] for key in trials.nudges.things] for n in (0, 1))
    return pl.DataFrame({
        "number": number.astype(np.int32),
        "side": side.astype(np.int8),
        "category": _named(thing, tables),
        "item": _named(thing, names),
        "arm": arm.astype(np.int8),
        "taken": taken,
        "round": round_taken.astype(np.int32),
    })  # fmt: skip


def _turns(played: play.Batch, seats: int) -> pl.DataFrame:
    """Null in the games whose events are not kept."""
    counts = np.array(played.turns.counts, dtype=np.int64).reshape(-1, turns.FIELDS)
    kinds, items = [None, *played.ruleset.words.actions], list(played.ruleset.items)
    names = [kind and kind.replace("_", " ") for kind in kinds]
    choices = [
        pl.concat_str(
            _named(codes & (1 << turns.KIND_BITS) - 1, names).cast(pl.String),
            _named(codes >> turns.KIND_BITS, items).cast(pl.String),
            separator=" ",
            ignore_nulls=True,
        ).replace("", None)
        for codes in counts[:, turns.OPENING :].T
    ]
    frame = pl.DataFrame({
        "turns": counts[:, turns.TURNS].astype(np.int32),
        "forced": (counts[:, turns.TURNS] - counts[:, turns.FREE]).astype(np.int32),
        "options": counts[:, turns.OPTIONS],
    }).with_columns(
        opening=pl.concat_str(choices, separator=", then ", ignore_nulls=True).replace("", None)
    )  # fmt: skip
    return pl.concat([frame, frame.clear(seats - len(frame))])


def frames_of(
    seating: Seating, batch: Batch, played: play.Batch, trials: Trials | None, stride: int
) -> dict[str, pl.DataFrame]:
    cell, numbers = seating.cell, np.arange(batch.first, batch.stop, dtype=np.int32)
    span = range(batch.first, batch.stop)
    won = played.won if seating.loaded.cooperative else [None] * batch.games
    games = pl.DataFrame({
        "number": numbers,
        "deal": numbers // seating.rotations,
        "seed": [seating.seed(number) for number in span],
        "rounds": np.array(played.rounds),
        "decisions": np.array(played.decisions),
        "end_reason": played.end_reasons,
        "won": pl.Series(won, dtype=pl.Boolean),
    })  # fmt: skip
    seats = pl.DataFrame({
        "number": np.repeat(numbers, cell.players),
        "seat": np.tile(np.arange(cell.players, dtype=np.int32), batch.games),
        "bot": [bot for n in span for bot in cell.seated(n)],
        "score": np.array(played.scores),
        "rank": played.ranks,
        "win": played.wins,
    })  # fmt: skip
    seats = seats.hstack(_turns(played, len(seats))).with_columns(
        held=_holdings(played, len(seats))
    )
    if (ruleset := seating.ruleset).teams or ruleset.faction_names:
        nobody = [None] * len(seats)
        seats = seats.with_columns(
            faction=pl.Series(
                [str(name) or None for name in played.factions] or nobody, dtype=pl.String
            ),
            team=pl.Series(ruleset.teams * batch.games or nobody, dtype=pl.Int32),
        )
    frames = {"games": games, "seats": seats, "events": _events(played, numbers, stride)}
    if trials:
        frames |= {
            "seats": seats.with_columns(lead=pl.Series(trials.leads)),
            "trials": _trials(trials),
        }
    return frames
