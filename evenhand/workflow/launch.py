"""Runs Snakemake as a subprocess, and says why it stopped if none of its jobs has."""

from __future__ import annotations

import os
import re
import signal
import subprocess
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, suppress
from itertools import pairwise
from pathlib import Path

import psutil

from evenhand.errors import RunError
from evenhand.lab import CONFIG, SHIPPED
from evenhand.workflow.leader import as_leader
from evenhand.workflow.ownership import LOG_HEADING
from evenhand.workflow.runs import Run

PROFILES = CONFIG / "profiles"
SECONDS_BETWEEN_LOOKS = 0.25
CARRY_ON = "The run was interrupted. The same command carries on from the finished games."
ASKED_TO_END = "Will exit after finishing currently running jobs"
COMPLAINT = re.compile(r"\w*(error|exception)\b.*", re.IGNORECASE | re.DOTALL)
LONGEST_CAUSE = 600


class StoppedError(RunError):
    """By Ctrl-C."""


def _with_shipped_profiles(extra: Sequence[str]) -> Iterator[str]:
    """`--profile slurm` means ours, unless there is a folder of that name here."""
    for before, argument in pairwise(["", *extra]):
        is_ours = argument in os.listdir(PROFILES) and not Path(argument).is_dir()
        yield str(PROFILES / argument) if before == "--profile" and is_ours else argument


def _kill(snakemake: subprocess.Popen[bytes]) -> None:
    """With its jobs, none of which may go on writing under the next run."""
    with suppress(psutil.Error):
        (leader := psutil.Process(snakemake.pid)).suspend()
        for process in [*leader.children(recursive=True), leader]:
            with suppress(psutil.Error):
                process.kill()
    snakemake.wait()


def launch(
    run: Run, cores: int, extra: Sequence[str], log: Path | None, look: Callable[[], None]
) -> bool:
    """Returns whether Snakemake succeeded. With no `log`, it writes to the terminal.

    It calls `look` now and then, and is killed if that raises.
    """
    run.save()
    command = [
        sys.executable, "-P", "-m", "snakemake", "--snakefile", str(SHIPPED / "Snakefile"),
        "--cores", str(cores), "--scheduler", "greedy", "--workflow-profile", "none",
        "--directory", str(run.scratch), "--drop-metadata", *_with_shipped_profiles(extra),
    ]  # fmt: skip
    # That profile was set for other workflows, and their clusters.
    settings = {name: text for name, text in os.environ.items() if name != "SNAKEMAKE_PROFILE"}
    with ExitStack() as stack:
        file = stack.enter_context(log.open("wb", buffering=0)) if log else None
        if file:
            file.write(LOG_HEADING)
        process = subprocess.Popen(command, env=settings | as_leader(), stdout=file, stderr=file)
        try:
            while process.poll() is None:
                look()
                with suppress(subprocess.TimeoutExpired):
                    process.wait(SECONDS_BETWEEN_LOOKS)
        except KeyboardInterrupt:
            try:
                process.wait(2)  # Ctrl-C has reached it too, if it came from a terminal.
            except subprocess.TimeoutExpired:
                process.send_signal(signal.SIGTERM if os.name == "nt" else signal.SIGINT)
                process.wait()
            raise StoppedError(CARRY_ON) from None
        except BaseException:
            _kill(process)
            raise
    return not process.returncode


def why_it_stopped(run: Run, log: Path | None) -> str:
    said = log.read_text("utf-8", "replace") if log else ""
    if ASKED_TO_END in said:
        return CARRY_ON
    more = f"See {log}." if log else "Snakemake's own words are above."
    more += f" The jobs' own logs are in {run.folder.scratch} until the next run."
    if died := [status.step for status in run.statuses() if status.state == "started"]:
        causes = "The system kills a process that takes too much memory: try --cores 1."
        if any(record.has_own_code for record in run.plan.records.values()):
            causes += " Or look in your own code for os._exit, or a list that grows without end."
        return f"The process of the step '{died[0]}' was killed, or crashed. {causes} {more}"
    cause = " ".join(found[0].split())[:LONGEST_CAUSE] if (found := COMPLAINT.search(said)) else ""
    return f"Snakemake could not do the run. {cause} {more}".replace("  ", " ")
