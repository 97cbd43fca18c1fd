"""Fits the pieces' fair costs to the columns of their table, and to the phrases of their text."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from evenhand.engine.components import COUNT, NAME, SOURCE
from evenhand.findings.worth.pieces import Cells

BASE = "every piece"
NUMBER = re.compile(r"(?<![\w.])-?\d+(?:\.\d+)?(?![\w.])")
FEWEST_PIECES, FEWEST_WITH_A_TERM = 10, 3
FOLDS, ROUNDS = 10, 12
# In standard deviations: a piece that is missed by this much counts for half.
OUTLYING = 2.4


class Formula(NamedTuple):
    rates: dict[str, float]
    doubts: dict[str, float]
    """The rates' standard errors, if the costs scatter about the formula by 1."""


def terms(row: Cells, cost_column: str) -> dict[str, float]:
    """`gain 5 money; draw 2 cards` is five of `gain 1 money`, and two of `draw 1 card`."""
    found = {BASE: 1.0}
    for column, cell in row.items():
        if column in (NAME.name, COUNT.name, SOURCE.name, cost_column) or not cell:
            continue
        if not isinstance(cell, str):
            found[column] = float(cell)
            continue
        for phrase in filter(None, (part.strip().lower() for part in re.split(r"[;\n]", cell))):
            amount = NUMBER.search(phrase)
            if amount:
                after = re.sub(r"^(\s+\w+?[^s\W])s\b", r"\1", phrase[amount.end() :])
                phrase = f"{phrase[: amount.start()]}1{after}"
            name = f"{column}: {phrase}"
            found[name] = found.get(name, 0) + (float(amount[0]) if amount else 1)
    return found


def priced(rates: Mapping[str, float], piece: Mapping[str, float]) -> float:
    return sum(rates.get(term, 0) * amount for term, amount in piece.items())


def fitted(pieces: Sequence[Mapping[str, float]], costs: np.ndarray) -> Formula:
    """A ridge regression, as loose as the misses allow, in which far misses count for less."""
    counts = Counter(term for piece in pieces for term in piece if term != BASE)
    names = [term for term, count in counts.items() if count >= FEWEST_WITH_A_TERM]
    x = np.array([[piece.get(term, 0) for term in names] for piece in pieces]).reshape(
        len(costs), -1
    )
    is_varied = x.std(0) > 0
    names, x = [BASE, *np.array(names)[is_varied].tolist()], x[:, is_varied]
    x = np.column_stack([np.ones(len(x)), x])
    size = max(float(costs.var()), 1e-9)
    # Before the fit, any one term might account for a third of how the costs vary.
    tightness, weights, noise = np.diag(3 * x.var(0) / size), np.ones(len(x)), size / 4
    for _ in range(ROUNDS):
        inverse = np.linalg.pinv(x.T * weights @ x + noise * tightness, hermitian=True)
        rates = inverse @ (x.T * weights @ costs)
        leverage = np.einsum("ni,ij,nj->n", x, inverse, x) * weights
        misses = (costs - x @ rates) / np.sqrt((1 - leverage).clip(1e-6))
        noise = max((1.4826 * float(np.median(np.abs(misses)))) ** 2, size * 1e-8)
        weights = 1 / (1 + misses**2 / noise / OUTLYING**2)
    doubts = np.sqrt(np.diag(inverse).clip(0))
    return Formula(*(dict(zip(names, own.tolist(), strict=True)) for own in (rates, doubts)))


def predicted(pieces: Sequence[Mapping[str, float]], costs: np.ndarray) -> np.ndarray:
    """For each piece, by a formula that is fitted without it: its price, and the others' median."""
    found, folds = np.zeros((len(costs), 2)), np.arange(len(costs)) % FOLDS
    for fold in np.unique(folds):
        known = [piece for piece, own in zip(pieces, folds, strict=True) if own != fold]
        rates = fitted(known, costs[folds != fold]).rates
        for place in np.flatnonzero(folds == fold).tolist():
            found[place] = priced(rates, pieces[place]), np.median(costs[folds != fold])
    return found
