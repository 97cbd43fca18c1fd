"""Pools of worker processes."""

from __future__ import annotations

import gc
import multiprocessing
import os
import signal
import threading
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor

# Never a fork: Polars starts a thread as it is imported, and the engine may just have been built.
SPAWN = multiprocessing.get_context("spawn")


def collect_seldom() -> None:
    """A search or an import makes many objects that last, which Python would keep looking over."""
    gc.set_threshold(20_000)


def _follow_the_parent(begin: Callable[[], object]) -> None:
    def wait() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=wait, daemon=True).start()
    collect_seldom()
    begin()


def new_pool(workers: int, begin: Callable[[], object] = int) -> ProcessPoolExecutor:
    """Each worker calls `begin` first. It leaves Ctrl-C to its parent, and ends with it."""
    pool = ProcessPoolExecutor(workers, SPAWN, _follow_the_parent, (begin,))
    usual = signal.signal(signal.SIGINT, signal.SIG_IGN)  # They inherit it, even while they start.
    try:
        for _ in range(workers):
            pool.submit(int)
    finally:
        signal.signal(signal.SIGINT, usual)
    return pool
