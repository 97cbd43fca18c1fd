"""Lets Ctrl-Z pause what it would not reach by itself."""

from __future__ import annotations

import os
import signal
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager


@contextmanager
def around_a_pause(before: Callable[[], object], after: Callable[[], object]) -> Iterator[None]:
    if sys.platform == "win32" or threading.current_thread() is not threading.main_thread():
        yield
        return

    def pause(*_: object) -> None:
        before()
        signal.signal(signal.SIGTSTP, usual)
        os.kill(os.getpid(), signal.SIGTSTP)  # It returns once the process is continued.
        signal.signal(signal.SIGTSTP, pause)
        after()

    usual = signal.signal(signal.SIGTSTP, pause)
    try:
        yield
    finally:
        signal.signal(signal.SIGTSTP, usual)
