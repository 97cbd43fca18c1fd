"""Turns a designer's code that hangs or exits into an ordinary error, with their line in it."""

from __future__ import annotations

import faulthandler
import io
import os
import signal
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from types import FrameType
from typing import IO, NoReturn

from evenhand.errors import GAME_PACKAGE, HaltedError, InputError, quoted
from evenhand.util.pausing import around_a_pause

PATIENCE = "EVENHAND_PATIENCE"
USUAL_SECONDS = 30
LOOKS = 30
PROMPTED = (
    "This code stops for a debugger or for input, which nobody can give it here. Take that line "
    "out. It does work under 'evenhand replay'."
)


class _Stuck(BaseException):
    """No `except Exception` in the designer's loop can swallow it."""


def _patience() -> float:
    text = os.environ.get(PATIENCE) or str(USUAL_SECONDS)
    if not text.replace(".", "", 1).isdecimal() or not 0 < float(text) < 1e6:
        raise InputError(f"{PATIENCE} is {quoted(text)}. Set it to a number of seconds.")
    return float(text)


def looping_since(start: float) -> float:
    """A compiled loop heeds no signal, so it calls this now and then, with 0 the first time."""
    if start and time.process_time() - start > _patience():
        raise _Stuck
    return start or time.process_time()


class _Watch:
    """Looks at the stack now and then, which costs a game nothing in between."""

    def __init__(self, last_words: IO[str] | None) -> None:
        self.last_words = last_words
        self.wind_up()
        self.call: FrameType | None = None
        self.looks = 0

    def wind_up(self) -> None:
        """A built-in such as `max` heeds no signal. Only ending the process stops it."""
        if self.last_words:
            faulthandler.dump_traceback_later(
                1.2 * _patience() + 2, file=self.last_words, exit=True
            )

    def __call__(self, _: int, frame: FrameType | None) -> None:
        self.wind_up()
        call = None
        while frame:
            module = str(frame.f_globals.get("__name__"))  # In a Snakefile it is None.
            if module == "bdb":
                return  # A person is at a breakpoint.
            call = frame if module.startswith(GAME_PACKAGE) else call
            frame = frame.f_back
        self.looks = self.looks + 1 if call and call is self.call else 0
        self.call = call
        if self.looks >= LOOKS:
            raise _Stuck


@contextmanager
def _watching(last_words: IO[str] | None) -> Iterator[None]:
    is_possible = (
        hasattr(signal, "setitimer") and threading.current_thread() is threading.main_thread()
    )
    if not is_possible or signal.getitimer(signal.ITIMER_REAL)[1]:
        yield
        return
    interval, watch = _patience() / LOOKS, _Watch(last_words)
    before = signal.signal(signal.SIGALRM, watch)
    signal.setitimer(signal.ITIMER_REAL, interval, interval)
    try:
        if last_words:  # Its limit goes by the clock, which runs on through a pause.
            with around_a_pause(faulthandler.cancel_dump_traceback_later, watch.wind_up):
                yield
        else:
            yield
    finally:
        signal.setitimer(signal.ITIMER_REAL, 0)
        signal.signal(signal.SIGALRM, before)
        if last_words:
            faulthandler.cancel_dump_traceback_later()


class _Prompted(BaseException):
    pass


def forbid_prompts() -> None:
    """For a process that nobody can answer, where a debugger or `input` would wait for ever."""

    def refuse(*_: object, **__: object) -> NoReturn:
        raise _Prompted

    class NoInput(io.TextIOBase):
        read = readline = refuse

    sys.breakpointhook, sys.stdin = refuse, NoInput()


def _stuck() -> str:
    return (
        f"This code had not returned after {_patience():g} seconds. Look for a loop that never "
        f"ends. If it is only slow, allow more, as in {PATIENCE}=600 evenhand run."
    )


def hang_in(last_words: Path) -> str:
    """Where a process was stuck, if it was ended for that."""
    stack = last_words.read_text("utf-8", "replace") if last_words.exists() else ""
    return next((f"{line}\n{_stuck()}" for line in stack.splitlines() if "File " in line), "")


@contextmanager
def watched(last_words: IO[str] | None = None) -> Iterator[None]:
    """With `last_words`, a hang that heeds no signal ends the process, and its stack goes there."""
    try:
        with _watching(last_words):
            yield
    except SystemExit as ending:
        message = f"SystemExit: {ending.code}. Code may not exit: end a game with self.finish()."
        raise HaltedError(message).with_traceback(ending.__traceback__) from None
    except _Prompted as prompt:
        sys.settrace(None)
        raise HaltedError(PROMPTED).with_traceback(prompt.__traceback__) from None
    except _Stuck as stuck:
        raise HaltedError(_stuck()).with_traceback(stuck.__traceback__) from None
