"""Runs Snakemake inside this process, which therefore holds the folder for the whole run."""

from __future__ import annotations

import os
import sys
import threading
from collections.abc import Iterator, Sequence
from contextlib import chdir, contextmanager
from itertools import pairwise
from pathlib import Path
from typing import IO

from evenhand.engine.manifest import CONFIG
from evenhand.workflow.ownership import LOG_HEADING
from evenhand.workflow.wiring import Run

SNAKEFILE = Path(__file__).parent / "Snakefile"
PROFILES = CONFIG / "profiles"


@contextmanager
def output_sent_to(log: Path) -> Iterator[IO[str]]:
    """Send all that this process and its children print to a file. Gives the real stderr."""
    sys.stdout.flush()
    saved = {descriptor: os.dup(descriptor) for descriptor in (1, 2)}
    with log.open("wb") as file, open(saved[2], "w", closefd=False, errors="replace") as terminal:
        try:
            os.write(file.fileno(), LOG_HEADING)
            for descriptor in saved:
                os.dup2(file.fileno(), descriptor)
            yield terminal
        finally:
            sys.stdout.flush()
            sys.stderr.flush()
            for descriptor, original in saved.items():
                os.dup2(original, descriptor)


def _with_shipped_profiles(extra: Sequence[str]) -> Iterator[str]:
    """`--profile slurm` means ours, unless there is a folder of that name here."""
    for before, argument in pairwise(["", *extra]):
        is_ours = argument in os.listdir(PROFILES) and not Path(argument).is_dir()
        yield str(PROFILES / argument) if before == "--profile" and is_ours else argument


def launch(run: Run, cores: int, extra: Sequence[str]) -> bool:
    """Returns whether Snakemake succeeded."""
    from snakemake.cli import main

    Run.prepared = run
    os.environ.pop("SNAKEMAKE_PROFILE", None)  # It was set for other workflows, and their clusters.
    arguments = [
        "--snakefile", str(SNAKEFILE), "--cores", str(cores), "--scheduler", "greedy",
        "--workflow-profile", "none", "--directory", str(run.folder.root), "--drop-metadata",
        "--max-jobs-per-timespan", "1000/1s", *_with_shipped_profiles(extra),
    ]  # fmt: skip
    try:
        with chdir(Path.cwd()):
            main(arguments)
    except SystemExit as ending:
        return not ending.code
    finally:
        # Its rate limiter leaves timers behind, for which Python would wait a second at exit.
        for thread in threading.enumerate():
            if isinstance(thread, threading.Timer):
                thread.cancel()
    return True
