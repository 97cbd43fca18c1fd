"""Gives commands to one installation of Evenhand, which may be another release, and times them."""

from __future__ import annotations

import json
import os
import signal
import subprocess
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, NamedTuple

import psutil

from evenhand.errors import RunError

CORES = 2
SECONDS_BETWEEN_LOOKS = 0.25


class Figure(NamedTuple):
    what: str
    value: float


class Timed(NamedTuple):
    said: str
    remarks: str
    seconds: float
    megabytes: float
    """The peak of all its processes together, without what they share with files."""


def _bytes_in_use(process: psutil.Process) -> int:
    total = 0
    with suppress(psutil.Error):
        for own in (one.memory_info() for one in (process, *process.children(recursive=True))):
            total += own.rss - getattr(own, "shared", 0)
    return total


def with_study(folder: Path, **keys: object) -> Path:
    folder.mkdir(exist_ok=True)
    (folder / "study.yaml").write_text(json.dumps(keys), "utf-8")
    return folder


class Installation(NamedTuple):
    python: str

    def timed(self, folder: Path, *arguments: object, **settings: str) -> Timed:
        """The arguments are Python's."""
        command, peak = [self.python, "-P", *map(str, arguments)], 0
        with tempfile.TemporaryFile() as out, tempfile.TemporaryFile() as err:
            start = time.perf_counter()
            process = psutil.Popen(
                command, cwd=folder, env=os.environ | settings, stdout=out, stderr=err
            )
            while process.poll() is None:
                peak = max(peak, _bytes_in_use(process))
                with suppress(psutil.TimeoutExpired):
                    process.wait(SECONDS_BETWEEN_LOOKS)
            seconds = time.perf_counter() - start
            out.seek(0)
            err.seek(0)
            said, remarks = out.read().decode(), err.read().decode()
        if process.returncode:
            raise RunError(f"The benchmark failed.\n{remarks}")
        return Timed(said, remarks, seconds, peak / 1e6)

    def evenhand(self, folder: Path, *arguments: object, **settings: str) -> Timed:
        return self.timed(folder, "-m", "evenhand", *arguments, **settings)

    def run(self, folder: Path, *arguments: object, cores: int = CORES, **settings: str) -> Timed:
        return self.evenhand(folder, "run", "--cores", cores, *arguments, **settings)

    def value_of(self, module: str, expression: str) -> Any:
        code = f"import json; from {module} import *; print(json.dumps({expression}, default=str))"
        return json.loads(self.timed(Path.cwd(), "-c", code).said)

    def compile(self, *games: str) -> None:
        """By a command that every release has."""
        self.evenhand(Path.cwd(), "bench", *games, "--seconds", 0.01)

    def rate(self, folder: Path, game: str) -> dict[tuple[str, str], dict[str, float]]:
        """The rows of `evenhand bench`, by game and bots."""
        rows = json.loads(self.evenhand(folder, "bench", game, "--json", "--seconds", 1).said)
        return {(row["game"], row["bots"]): row for row in rows}

    @contextmanager
    def watching(self, folder: Path, *arguments: object) -> Iterator[Iterator[str]]:
        """Gives the lines of its standard error."""
        command = ["-P", "-m", "evenhand", "run", "--watch", "--cores", CORES, *arguments]
        with subprocess.Popen(
            [self.python, *map(str, command)],
            cwd=folder,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.PIPE,
            text=True,
        ) as watcher:
            try:
                yield iter(watcher.stderr or ())
            finally:
                watcher.send_signal(signal.SIGTERM)
