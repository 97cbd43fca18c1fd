"""`evenhand run --watch`

It looks at the files' times, since a Windows drive under WSL and a network drive send no events.
"""

from __future__ import annotations

import os
import signal
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path

import click

from evenhand.errors import InputError, RunError
from evenhand.loading import importer
from evenhand.pages.refreshing import tell_open_pages
from evenhand.results import Folder
from evenhand.study.discovery import SHIPPED, find_studies
from evenhand.study.inputs import files_at, named_in
from evenhand.util.stamps import Stamp, consulted, per_version, stamp
from evenhand.workflow.first_figures import FirstFigures
from evenhand.workflow.launch import StoppedError

SECONDS_BETWEEN_LOOKS = 0.1

_named = per_version(named_in)


class _Inputs:
    """What the studies name, and whatever the last run read or looked for."""

    def __init__(self, names: Sequence[str], results: Path) -> None:
        self.names, self.results, self.home = names, results, Path.cwd()
        self.first = self.studies = find_studies(names)

    def find(self) -> list[Path]:
        """A shipped study never takes the place of one that is away, as in a switch of branch."""
        with suppress(OSError):
            os.chdir(self.home)  # Another folder may have been put in its place.
        found = find_studies(self.names)
        if any(study.is_relative_to(SHIPPED) and study not in self.first for study in found):
            raise InputError("is not there now.", at=self.studies[0])
        self.studies = found
        return found

    def stamps(self) -> dict[Path, Stamp]:
        with suppress(InputError, OSError):  # Some editors take a file away while they save it.
            self.find()
        places = {place for study in self.studies for place in _named(study)}
        files = {file.absolute() for place in places for file in files_at(place, self.results)}
        return {file: stamp(file) for file in files | consulted.keys()}

    def settled_after(self, before: dict[Path, Stamp]) -> dict[Path, Stamp]:
        """Waits for a change, and then until the saving is over."""
        last = before = consulted | before
        while (now := self.stamps()) == before or now != last:
            last = now
            time.sleep(SECONDS_BETWEEN_LOOKS)
        return now


class _SavedError(Exception):
    """The run under way is out of date."""


def give_way() -> None:
    """If a file that the run has read is saved. One that a game only writes is no reason to."""
    for file, was in consulted.items():
        if stamp(file) != was:
            raise _SavedError(f"\n{file.name} has changed, so the run starts again.")


def keep_running(
    run: Callable[[Sequence[str], FirstFigures], None],
    studies: Sequence[str],
    results: Path,
    cores: int,
) -> None:
    """A save that is made during a run stops it, and starts the next. Its games are kept."""
    inputs, folder = _Inputs(studies, results), Folder(results)
    stamps, first = inputs.stamps(), FirstFigures(cores)
    for ending in (signal.SIGTERM, getattr(signal, "SIGHUP", signal.SIGTERM)):
        signal.signal(ending, signal.default_int_handler)
    try:
        while True:
            tell_open_pages(folder, is_running=True)
            fault, saved = "", ""
            try:
                run(list(map(str, inputs.find())), first)
            except _SavedError as error:
                saved = str(error)
            except StoppedError:
                raise
            except (InputError, RunError, OSError) as error:
                click.echo(fault := str(error), err=True)
            first.close()
            first = FirstFigures(cores)
            tell_open_pages(folder, is_running=bool(saved), fault=fault)
            click.echo(saved or "\nWatching for the next save. Press Ctrl-C to stop.", err=True)
            stamps = inputs.settled_after(stamps)
            consulted.update({file: stamps[file] for file in consulted})
            importer.forget_loaded_files()
    except KeyboardInterrupt:
        return
    finally:
        first.close()
        folder.watch_note.unlink(missing_ok=True)
