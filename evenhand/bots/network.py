"""A learned bot's network as it is stored: its weights, each feature's name, and its history.

A file may hold several networks that learnt the same thing from different seeds.
"""

from __future__ import annotations

import os
import zipfile
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any

import msgspec
import numpy as np
from msgspec.structs import replace
from numpy.typing import NDArray

from evenhand.errors import InputError
from evenhand.history import NOTES, History

WIDE, NARROW, SEATS = 64, 32, 16
WINS = SEATS // 2
"""Where the seats' chances of winning begin among the values, if its `Rewards` have a slope."""
# Each dense layer's shape, and the power of 2 that makes its weights whole numbers.
DENSE = {
    "first_bias": ((WIDE,), 14),
    "second": ((WIDE, WIDE), 12),
    "second_bias": ((WIDE,), 20),
    "third": ((2 * WIDE, NARROW + SEATS), 12),
    "third_bias": ((NARROW + SEATS,), 20),
    "move_bias": ((NARROW,), 14),
}
LAYERS = np.dtype([(name, np.int32, shape) for name, (shape, _) in DENSE.items()])
# The layers with a row for each feature, each with its width and its bias.
POSITION, MOVE = "position", "move"
SPARSE = {POSITION: (WIDE, "first_bias"), MOVE: (NARROW, "move_bias")}
SPARSE_POWER = 14

Floats = NDArray[np.float32]


def _whole(weights: Floats, power: int) -> NDArray[np.int32]:
    return np.rint(np.ldexp(weights.astype(np.float64), power)).astype(np.int32)


def _prefix(number: int) -> str:
    return f"{number}/" if number else ""


@dataclass
class Network:
    weights: dict[str, Floats]
    names: dict[str, list[str]] = field(default_factory=lambda: {POSITION: [], MOVE: []})
    """For each sparse layer, the feature of each row."""
    history: History = field(default_factory=History)

    @classmethod
    def untrained(cls, history: History, seed: int) -> Network:
        """It likes all actions alike."""
        random = np.random.default_rng(seed)
        weights = {name: np.zeros(shape, np.float32) for name, (shape, _) in DENSE.items()}
        weights |= {name: np.zeros((0, width), np.float32) for name, (width, _) in SPARSE.items()}
        weights["second"] += random.normal(0, (2 / WIDE) ** 0.5, (WIDE, WIDE))
        weights["move_bias"] += 0.3
        return cls(weights, history=history)

    @classmethod
    def read(cls, file: Path, number: int = 0) -> Network:
        """Where the file has too few, it counts round again."""
        try:
            with np.load(file) as stored:
                histories = msgspec.json.decode(stored[NOTES], type=History).all
                own, layers = _prefix(number := number % len(histories)), (*DENSE, *SPARSE)
                weights = {name: stored[own + name].astype(np.float32) for name in layers}
                names = msgspec.json.decode(stored[f"{own}names"], type=dict[str, list[str]])
                return cls(weights, names, replace(histories[number], others=[]))
        except (OSError, ValueError, KeyError, EOFError, zipfile.BadZipFile):
            raise InputError(
                "is missing or damaged. Delete it, and run the study again.", at=file
            ) from None

    def write(self, file: Path, *others: Network) -> None:
        """The file appears whole, or not at all."""
        file.parent.mkdir(parents=True, exist_ok=True)
        draft = file.with_name(f".{os.getpid()}.{file.name}")
        networks = {_prefix(number): one for number, one in enumerate((self, *others))}
        texts: dict[str, object] = {f"{own}names": one.names for own, one in networks.items()}
        texts[NOTES] = replace(self.history, others=[one.history for one in others])
        with zipfile.ZipFile(draft, "w") as archive:
            for name, text in texts.items():
                entry = zipfile.ZipInfo(name)  # It has no date, so equal networks give equal files.
                archive.writestr(entry, msgspec.json.encode(text), zipfile.ZIP_DEFLATED)
            for own, network in networks.items():
                for name, weights in network.weights.items():
                    with archive.open(zipfile.ZipInfo(f"{own}{name}.npy"), "w") as member:
                        np.save(member, weights.astype(np.float16))
        draft.replace(file)

    def copy(self) -> Network:
        """With its weights rounded as a file would round them."""
        weights = {n: w.astype(np.float16).astype(np.float32) for n, w in self.weights.items()}
        return Network(weights, {n: list(own) for n, own in self.names.items()}, self.history)

    @cached_property
    def layers(self) -> bytes:
        return b"".join(_whole(self.weights[n], power).tobytes() for n, (_, power) in DENSE.items())

    @cached_property
    def rows(self) -> dict[str, tuple[dict[str, int], Any]]:
        """For each sparse layer, the place of each feature and the rows. The last is of zeros."""
        return {
            layer: (
                {name: place for place, name in enumerate(self.names[layer])},
                np.pad(_whole(self.weights[layer], SPARSE_POWER), ((0, 1), (0, 0))),
            )
            for layer in SPARSE
        }
