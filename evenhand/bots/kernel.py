"""The network's arithmetic, in whole numbers, so that every machine makes the same choice.

A position's features feed two layers. From both come what the seat wants, and each seat's value.
An action's features feed one layer, and its rating is how far that is what the seat wants.
When the engine is compiled, kernel.c takes the place of this file.
"""

from __future__ import annotations

from typing import Any

import numpy as np

from evenhand.bots.network import LAYERS, NARROW, WIDE

MOST_ACTIVE = 4095


def _sum(rows: Any, entries: Any) -> Any:
    return (entries >> 32).astype(np.int32) @ rows[entries & 0xFFFFFFFF]


def _active(sums: Any, shift: int) -> Any:
    return np.minimum(np.maximum(sums >> shift, 0), MOST_ACTIVE)


def forward(
    layers: bytes,
    position_rows: bytes,
    move_rows: bytes,
    position: Any,
    moves: Any,
    ends: Any,
    count: int,
    move_count: int,
    seats: int,
) -> list[int]:
    """Each move's rating, and then each seat's value, in 1,024ths."""
    own = np.frombuffer(layers, LAYERS)[0]
    rows = np.frombuffer(position_rows, np.int32).reshape(-1, WIDE)
    first = _active(own["first_bias"] + _sum(rows, np.frombuffer(position, np.int64, count)), 6)
    second = _active(own["second_bias"] + first @ own["second"], 12)
    outputs = (own["third_bias"] + np.concatenate([first, second]) @ own["third"]) >> 10
    values: list[int] = outputs[NARROW : NARROW + seats].tolist()
    if not move_count:
        return values
    stops = np.frombuffer(ends, np.int64, move_count)
    entries = np.frombuffer(moves, np.int64, stops[-1])
    rows = np.frombuffer(move_rows, np.int32).reshape(-1, NARROW)
    each = rows[entries & 0xFFFFFFFF] * (entries >> 32).astype(np.int32)[:, None]
    sums = np.add.reduceat(each, [0, *stops[:-1]], dtype=np.int32)
    return [*((_active(own["move_bias"] + sums, 6) @ outputs[:NARROW]) >> 8).tolist(), *values]
