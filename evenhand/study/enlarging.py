"""The keys of a study that would multiply the games behind a figure, wherever they are set."""

from __future__ import annotations

import math
from collections.abc import Collection
from typing import Any

from evenhand.footer import MetricNote
from evenhand.record import EDITED, EXPLOIT, IMPACT, MOST_GAMES_IN_CELL, Record


def _rounded_up(games: float) -> int:
    unit = 10 ** max(len(str(int(games))) - 2, 0)
    return int(min(math.ceil(games / unit) * unit, MOST_GAMES_IN_CELL))


def enlarged(
    record: Record, note: MetricNote, variants: Collection[str], players: int | None,
    lineup: str | None, times: float,
) -> dict[str, Any]:  # fmt: skip
    """Empty where more games would not help: the metric reads only so many, or none at all."""
    if (kind := note.side_study) in (IMPACT, EXPLOIT):
        side = next(one.record for one in record.experiments if one.kind == kind)
        return {kind: {"games": _rounded_up(times * max(cell.games for cell in side.cells))}}
    keys, cells = dict[str, Any](), [cell for cell in record.cells if cell.variant in variants]
    for cell in (c for c in cells if lineup in (None, c.lineup) and players in (None, c.players)):
        had = cell.logged if note.from_events else cell.games
        wanted, is_capped = _rounded_up(times * had), note.from_events and cell.logged < cell.games
        if kind not in ("", EDITED) or not note.base or (note.deals or math.inf) <= had:
            return {}
        for key in ["games"] * (wanted > cell.games) + ["keep_events"] * is_capped:
            parts = (("variants", cell.variant), ("lineups", cell.lineup))
            own = [
                (p, name) for p, name in parts if key in record.own_sizes.get(p, {}).get(name, [])
            ]
            for owner in [keys.setdefault(p, {}).setdefault(name, {}) for p, name in own] or [keys]:
                owner[key] = max(owner.get(key, 0), wanted)
        if wanted > cell.games and record.precision:
            keys["precision"] = float(f"{max(record.precision / math.sqrt(times), 0.0001):.2g}")
    return keys
