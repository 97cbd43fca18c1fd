"""Trains a course's networks side by side, on all cores."""

from __future__ import annotations

import math
import multiprocessing
import shutil
from collections.abc import Sequence
from concurrent.futures import CancelledError, ProcessPoolExecutor, wait
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from evenhand.bots.network import Network
from evenhand.learning.checkpoints import FINISHED, UNFINISHED
from evenhand.learning.config import Tell, TrainConfig
from evenhand.learning.rollouts import Evaluation, Rollout, Worker
from evenhand.learning.tables import Table
from evenhand.learning.trainer import Trainer
from evenhand.loading.watchdog import forbid_prompts
from evenhand.pools import follow_the_parent

MOST_CORES = 16
SECONDS_BETWEEN_LOOKS = 0.25
# New processes, since they must import an engine that may just have been compiled.
SPAWN = multiprocessing.get_context("spawn")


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
        """A network that has not begun will take as many games as one that has."""
        each = [self.counts[n : n + 4] for n in range(0, len(self.counts), 4)]
        if all(own[3] for own in each):
            return sum(own[2] for own in each), sum(own[3] for own in each), True
        most = (own[0] if own[3] else own[1] or max(x[1] for x in each) for own in each)
        return sum(own[0] for own in each), sum(most), False


_shared: list[Any] = []
"""In a process of a pool: its worker, or the progress."""


def _begin(thing: Progress | Sequence[Table]) -> None:
    follow_the_parent()
    forbid_prompts()
    _shared.append(thing if isinstance(thing, Progress) else Worker(thing))


def _do(job: Rollout | Evaluation) -> Any:
    return _shared[0].do(job)


def _train_one(config: TrainConfig, number: int, folder: Path, cores: int, tell: Tell) -> None:
    trainer = partial(Trainer, config, number, folder / str(number), cores=cores, tell=tell)
    if cores == 1:
        trainer(partial(map, Worker(config.tables).do)).run()
        return
    with ProcessPoolExecutor(cores, SPAWN, _begin, (config.tables,)) as pool:
        trainer(partial(pool.map, _do)).run()


def _train_apart(config: TrainConfig, number: int, folder: Path, cores: int) -> None:
    _train_one(config, number, folder, cores, partial(_shared[0].note, number))


def _side_by_side(config: TrainConfig, folder: Path, cores: int, tell: Tell) -> None:
    progress, count = Progress(config.networks), min(cores, config.networks)
    with ProcessPoolExecutor(count, SPAWN, _begin, (progress,)) as pool:
        each, numbers = cores // count, range(config.networks)
        running = {pool.submit(_train_apart, config, n, folder, each) for n in numbers}
        try:
            while running:
                tell(*progress.total())
                done, running = wait(running, SECONDS_BETWEEN_LOOKS)
                for job in done:
                    job.result()
        finally:
            progress.is_stopped.value = True


def _in_turn(config: TrainConfig, folder: Path, tell: Tell) -> None:
    progress = Progress(config.networks)

    def note(number: int, games: int, most: int, is_a_match: bool) -> None:
        progress.note(number, games, most, is_a_match)
        tell(*progress.total())

    for number in range(config.networks):
        _train_one(config, number, folder, 1, partial(note, number))


def train(config: TrainConfig, target: Path, cores: int, tell: Tell) -> None:
    """Writes the networks to `target`. They share the config's `seconds` if they share a core."""
    folder = target.with_suffix(UNFINISHED)
    config = replace(config, seconds=config.seconds / math.ceil(config.networks / cores))
    if cores == 1:
        _in_turn(config, folder, tell)
    else:
        _side_by_side(config, folder, min(cores, MOST_CORES), tell)
    files = (folder / str(number) / f"{FINISHED}.npz" for number in range(config.networks))
    first, *others = map(Network.read, files)
    first.write(target, *others)
    shutil.rmtree(folder)
