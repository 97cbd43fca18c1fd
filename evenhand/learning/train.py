"""Trains a course's networks side by side, on all cores."""

from __future__ import annotations

import math
import shutil
from collections.abc import Iterable, Sequence
from concurrent.futures import CancelledError, wait
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from evenhand.bots.network import Network
from evenhand.learning.checkpoints import FINISHED, UNFINISHED, in_all
from evenhand.learning.config import Tell, TrainConfig
from evenhand.learning.rollouts import Evaluation, Rollout, Worker
from evenhand.learning.tables import Table
from evenhand.learning.trainer import Trainer
from evenhand.loading.watchdog import forbid_prompts
from evenhand.pools import SPAWN, new_pool

MOST_CORES = 16
SECONDS_BETWEEN_LOOKS = 0.25


class Progress:
    """For each network, the games played and the most to come: in lessons, and then in matches."""

    def __init__(self, networks: int) -> None:
        self.counts, self.is_stopped = SPAWN.RawArray("q", 4 * networks), SPAWN.RawValue("b")

    def note(self, number: int, games: int, most: int, is_a_match: bool) -> None:
        if self.is_stopped.value:
            raise CancelledError
        place = 4 * number + 2 * is_a_match
        self.counts[place : place + 2] = [games, most]

    def total(self) -> tuple[int, int, bool]:
        return in_all([self.counts[n : n + 4] for n in range(0, len(self.counts), 4)])


_shared: list[Any] = []
"""In a process of a pool: its worker, or the progress."""


def _begin(thing: Progress | Sequence[Table]) -> None:
    forbid_prompts()
    _shared.append(thing if isinstance(thing, Progress) else Worker(thing))


def _do(job: Rollout | Evaluation) -> Any:
    return _shared[0].do(job)


def train_one(config: TrainConfig, number: int, target: Path, cores: int, tell: Tell) -> Path:
    """One of the networks for `target`. Gives its own file, which `gather` takes."""
    trainer = partial(Trainer, config, number, target.with_suffix(UNFINISHED) / str(number))
    if (cores := min(cores, MOST_CORES)) == 1:
        trainer(partial(map, Worker(config.tables).do), cores, tell).run()
    else:
        with new_pool(cores, partial(_begin, config.tables)) as pool:
            trainer(partial(pool.map, _do), cores, tell).run()
    return _finished(target, number)


def _finished(target: Path, number: int) -> Path:
    return target.with_suffix(UNFINISHED) / str(number) / f"{FINISHED}.npz"


def _train_apart(config: TrainConfig, number: int, target: Path, cores: int) -> None:
    train_one(config, number, target, cores, partial(_shared[0].note, number))


def _side_by_side(config: TrainConfig, target: Path, cores: int, tell: Tell) -> None:
    progress, count = Progress(config.networks), min(cores, config.networks)
    with new_pool(count, partial(_begin, progress)) as pool:
        each, numbers = cores // count, range(config.networks)
        running = {pool.submit(_train_apart, config, n, target, each) for n in numbers}
        try:
            while running:
                tell(*progress.total())
                done, running = wait(running, SECONDS_BETWEEN_LOOKS)
                for job in done:
                    job.result()
        finally:
            progress.is_stopped.value = True


def _in_turn(config: TrainConfig, target: Path, tell: Tell) -> None:
    progress = Progress(config.networks)

    def note(number: int, games: int, most: int, is_a_match: bool) -> None:
        progress.note(number, games, most, is_a_match)
        tell(*progress.total())

    for number in range(config.networks):
        train_one(config, number, target, 1, partial(note, number))


def sharing_cores(config: TrainConfig, cores: int) -> TrainConfig:
    """Networks that must take turns on a core share the config's `seconds`."""
    return replace(config, seconds=config.seconds / math.ceil(config.networks / cores))


def gather(files: Iterable[Path], target: Path) -> None:
    """Puts a course's networks in one file, and deletes their lessons."""
    first, *others = map(Network.read, files)
    first.write(target, *others)
    shutil.rmtree(target.with_suffix(UNFINISHED))


def train(config: TrainConfig, target: Path, cores: int, tell: Tell) -> None:
    """All the networks, into `target`."""
    config = sharing_cores(config, cores)
    if cores == 1:
        _in_turn(config, target, tell)
    else:
        _side_by_side(config, target, cores, tell)
    gather((_finished(target, number) for number in range(config.networks)), target)
