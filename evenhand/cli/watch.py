"""`evenhand run --watch`

It looks at the files' times, since a Windows drive under WSL and a network drive send no events.
"""

from __future__ import annotations

import os
import signal
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import cache
from pathlib import Path

import click

from evenhand.errors import InputError, RunError
from evenhand.loading import importer
from evenhand.pages.refreshing import tell_open_pages
from evenhand.results import Folder
from evenhand.study.discovery import find_studies
from evenhand.study.inputs import files_at, named_in
from evenhand.workflow.launch import StoppedError

SECONDS_BETWEEN_LOOKS = 0.1

Stamp = tuple[int, int]


def _stamp(file: Path) -> Stamp:
    with suppress(OSError):
        return (status := os.stat(file)).st_mtime_ns, status.st_size
    return 0, 0


@cache
def _named(study: Path, _: Stamp) -> list[Path]:
    return named_in(study)


class _Inputs:
    def __init__(self, names: Sequence[str], results: Path) -> None:
        self.names, self.results, self.studies = names, results, find_studies(names)

    def stamps(self) -> dict[Path, Stamp]:
        with suppress(InputError, OSError):  # Some editors take a file away while they save it.
            self.studies = find_studies(self.names)
        places = {place for study in self.studies for place in _named(study, _stamp(study))}
        return {file: _stamp(file) for place in places for file in files_at(place, self.results)}

    def settled_after(self, before: dict[Path, Stamp]) -> dict[Path, Stamp]:
        """Waits for a change, and then until the saving is over."""
        last = before
        while (now := self.stamps()) == before or now != last:
            last = now
            time.sleep(SECONDS_BETWEEN_LOOKS)
        return now


def keep_running(run: Callable[[], None], studies: Sequence[str], results: Path) -> None:
    """A save that is made during a run starts the next."""
    inputs, folder = _Inputs(studies, results), Folder(results)
    stamps = inputs.stamps()
    for ending in (signal.SIGTERM, getattr(signal, "SIGHUP", signal.SIGTERM)):
        signal.signal(ending, signal.default_int_handler)
    try:
        while True:
            tell_open_pages(folder, is_running=True)
            try:
                run()
                fault = ""
            except StoppedError:
                raise
            except (InputError, RunError, OSError) as error:
                click.echo(fault := str(error), err=True)
            tell_open_pages(folder, fault=fault)
            click.echo("\nWatching for the next save. Press Ctrl-C to stop.", err=True)
            stamps = inputs.settled_after(stamps)
            importer.forget_loaded_files()
    except KeyboardInterrupt:
        return
    finally:
        folder.watch_note.unlink(missing_ok=True)
