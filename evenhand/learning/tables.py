"""Tells the tables that a network has learnt at from others, and finds the nearest network."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from evenhand.engine import Value
from evenhand.hashing import fingerprint
from evenhand.history import History
from evenhand.tables.differences import TableRows

# A network that shares less than this with a game would only mislead.
LEAST_IN_COMMON = 0.4


@dataclass(frozen=True)
class Table:
    """One variant, at one player count."""

    game: str | Path
    code: str
    players: int
    rules: dict[str, Value]
    components: Mapping[str, TableRows]

    @property
    def key(self) -> str:
        return fingerprint(self.code, self.players, self.rules, self.components)[:12]


def new_history(
    game: str, tables: Sequence[Table], words: Iterable[str], budget: int, seed: int = 1
) -> History:
    """`words` are the game's kinds of action and ledgers."""
    parts: list[object] = list(words)
    for table in tables:
        parts += [table.players, *table.rules.items()]
        parts += [x for rows in table.components.values() for r in rows for x in (r, r.get("name"))]
    return History(
        game=game,
        tables=[table.key for table in tables],
        parts=sorted({fingerprint(part)[:8] for part in parts}),
        codes=sorted({table.code for table in tables}),
        budget=budget,
        seed=seed,
    )


def nearest(
    wanted: History, earlier: Iterable[tuple[Path, History]]
) -> tuple[Path, History] | None:
    """The network of this game that has most in common with it, and then has played most."""
    found = []
    for file, own in earlier:
        if own.game == wanted.game:
            shared = len(set(own.parts) & set(wanted.parts)) / len(wanted.parts)
            if shared >= LEAST_IN_COMMON:
                has_code = set(wanted.codes) <= set(own.codes)
                found.append(
                    ((round(shared, 1), has_code, own.earlier_games + own.games), file, own)
                )
    return max(found, key=lambda one: one[:2])[1:] if found else None
