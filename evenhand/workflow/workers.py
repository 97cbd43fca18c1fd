"""Plays the games that no plan could foresee, outside the workflow's own shards."""

from __future__ import annotations

import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor, as_completed
from functools import partial
from typing import Any, TypeVar

from msgspec.structs import replace

from evenhand.engine.log import Log
from evenhand.errors import InputError, RunError, is_disk_full
from evenhand.loading.watchdog import forbid_prompts
from evenhand.pools import new_pool
from evenhand.record import Record
from evenhand.results import Folder
from evenhand.workflow.batches import locate
from evenhand.workflow.planning import Order, orders_for
from evenhand.workflow.simulation import carry_out
from evenhand.workflow.stages import Stage

# Starting a pool takes about so long, so a few quick games are played without one.
SECONDS_ALONE = 1.0

T = TypeVar("T")


def _work(folder: Folder, record: Record, orders: Sequence[Order], forgiving: bool) -> int:
    log = Log()
    for order in orders:
        try:
            carry_out(folder, record, order, log, "")
        except (InputError, RunError) as error:
            if is_disk_full(error) or not forgiving:
                raise
    return sum(order.work.games for order in orders)


class Workers:
    """With no `cores`, it plays nothing, and makes do with the logs that are there."""

    def __init__(
        self,
        folder: Folder,
        cores: int,
        tell: Callable[[int, int], None] = lambda *_: None,
        alone: float = SECONDS_ALONE,
    ) -> None:
        self.folder, self.cores, self.tell, self.alone = folder, cores, tell, alone
        self.locate = partial(locate, folder)
        self.played = self.ordered = 0
        self._pool: ProcessPoolExecutor | None = None

    def close(self) -> None:
        if self._pool:
            self._pool.shutdown(cancel_futures=True)

    def map(self, task: Callable[..., T], *arguments: Iterable[Any]) -> Iterator[T]:
        """Side by side, if there have been games enough to start the pool."""
        return self._pool.map(task, *arguments) if self._pool else map(task, *arguments)

    def _count(self, games: int) -> None:
        self.played += games
        self.tell(self.played, self.ordered)

    def carry_out(self, record: Record, orders: list[Order], forgiving: bool = False) -> None:
        self.ordered += sum(order.work.games for order in orders)
        while orders and self.alone > 0:
            start = time.monotonic()
            self._count(_work(self.folder, record, [orders.pop(0)], forgiving))
            self.alone -= (time.monotonic() - start) * (self.cores > 1)
        if orders:
            self._pool = pool = self._pool or new_pool(self.cores, forbid_prompts)
            shares = filter(None, (orders[n :: 4 * self.cores] for n in range(4 * self.cores)))
            for job in as_completed(
                [pool.submit(_work, self.folder, record, s, forgiving) for s in shares]
            ):
                self._count(job.result())

    def play(self, record: Record, forgiving: bool = False) -> Record:
        """Gives it with just the cells whose games are all there.

        `forgiving` is for rules that were our idea, where a crash is no fault of the designer's.
        """
        record = replace(record, experiments=[])
        if self.cores:
            self.carry_out(record, list(orders_for(self.folder, Stage(record))), forgiving)
        return replace(record, cells=[c for c in record.cells if self.locate(c) is not None])
