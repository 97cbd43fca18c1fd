"""What a feature is made of. A piece is its name and its columns, so a new card is no blank."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator, Mapping
from typing import Any

import numpy as np

from evenhand.bots.network import Network
from evenhand.bots.observation import TABLE
from evenhand.engine import Row, Setup
from evenhand.engine.components import SOURCE
from evenhand.engine.features import SEPARATOR, compress
from evenhand.hashing import fingerprint

NUMBER = re.compile(r"(?:(?<!\w)-)?\d{1,9}")
CLAUSE_END = re.compile(r"[;,.\n]| and ")
SIGN = re.compile(r"\d+|\S")
LONGEST_CODE = 3
MOST_CLAUSES = 8
TENTHS = 10

Parts = tuple[tuple[str, int], ...]


def _of_text(column: str, text: str) -> Iterator[tuple[str, int]]:
    """`gain 3 money` is three of `gain # money`."""
    for clause in CLAUSE_END.split(text.lower())[:MOST_CLAUSES]:
        if clause := clause.strip():
            numbers = [int(number) for number in NUMBER.findall(clause)] or [1]
            for place, number in enumerate(numbers):
                yield f"{column}: {NUMBER.sub('#', clause)}{'+' * place}", number


def _of_value(name: str, value: object) -> Iterator[tuple[str, int]]:
    if isinstance(value, str):
        yield from _of_text(name, value)
    elif isinstance(value, list):
        for place, inner in enumerate(value):
            yield from _of_value(f"{name} {place}", inner)
    elif isinstance(value, dict):
        yield from _of_value(name, list(*value.values()))
    elif isinstance(value, int | float):
        yield name, round(min(max(value * (TENTHS if isinstance(value, float) else 1), -1e9), 1e9))


def _of_row(row: Row) -> Iterator[tuple[str, int]]:
    cells = {name: x for name, x in row.cells.items() if name not in ("name", "count", SOURCE.name)}
    for name, value in cells.items():
        yield from _of_value(name, value)


def _of_code(name: str) -> dict[str, int]:
    """A card written `R1` or `10H` shares what is learnt with others of its suit or its rank."""
    signs = SIGN.findall(name) if len(name) <= LONGEST_CODE and name[:1] != "#" else []
    is_a_code = (len(signs) > 1 and not name.isalpha()) or name.isupper()
    return {f"sign {n} {sign}": 1 for n, sign in enumerate(signs if is_a_code else ())}


class Traits:
    """For one table of players, with its rules and components."""

    def __init__(self, setup: Setup, code: str) -> None:
        """`code` tells this game's code from that of the study's other variants."""
        found: dict[str, Counter[str]] = {TABLE: Counter({f"{setup.players} players": 1, code: 1})}
        for name, value in setup.rules.items():
            found[TABLE].update(dict(_of_value(name, value)))
        for rows in setup.tables.values():
            for row in (row for row in rows if "name" in row.cells):
                own = found.setdefault(row.text("name"), Counter())
                own.update(dict(_of_row(row)))
                # So that one network can learn each version of a card that a study's variants hold.
                own[f"version {fingerprint(row.text('name'), sorted(own.items()))[:8]}"] = 1
        self.by_name: Mapping[str, Mapping[str, int]] = found
        self._parts: dict[str, Parts] = {}

    def parts(self, feature: str) -> Parts:
        if feature not in self._parts:
            place, _, name = feature.rpartition(SEPARATOR)
            traits = (self.by_name.get(name) or _of_code(name)).items()
            own = ((f"{place}{SEPARATOR}*{trait}", compress(x)) for trait, x in traits if x)
            self._parts[feature] = ((feature, 1), *own)
        return self._parts[feature]


class Folded:
    """One layer's rows for the features met so far, each the sum of its parts' rows."""

    def __init__(self, traits: Traits, names: list[str], network: Network, layer: str) -> None:
        self.traits, self.names = traits, names
        self.places, self.weights = network.rows[layer]
        self.rows = bytearray()
        self.count = 0

    def catch_up(self) -> None:
        parts = [self.traits.parts(name) for name in self.names[self.count :]]
        if parts:
            places = [self.places.get(name, -1) for own in parts for name, _ in own]
            amounts: Any = np.array([x for own in parts for _, x in own], np.int32)
            starts = np.cumsum([0, *map(len, parts[:-1])])
            each = self.weights[places] * amounts[:, None]
            self.rows += np.add.reduceat(each, starts, dtype=np.int32).tobytes()
            self.count = len(self.names)
