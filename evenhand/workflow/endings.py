"""Says why a run stopped, when none of its steps has said so."""

from __future__ import annotations

import re
import signal
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from types import FrameType

from evenhand.workflow.steps import STARTED
from evenhand.workflow.wiring import Run

CARRY_ON = "The run was interrupted. The same command carries on from the finished games."
ASKED_TO_END = "Will exit after finishing currently running jobs"
COMPLAINT = re.compile(r"\w*(error|exception)\b.*", re.IGNORECASE | re.DOTALL)
LONGEST_CAUSE = 600


@contextmanager
def noting_interrupts() -> Iterator[list[int]]:
    """Snakemake ends after Ctrl-C just as it does after an error."""
    signals: list[int] = []

    def note(number: int, frame: FrameType | None) -> None:
        signals.append(number)
        raise KeyboardInterrupt

    before = signal.getsignal(signal.SIGINT)
    signal.signal(signal.SIGINT, note if before is signal.default_int_handler else before)
    try:
        yield signals
    finally:
        signal.signal(signal.SIGINT, before)


def why_it_stopped(run: Run, log: Path | None, was_interrupted: bool) -> str:
    """With no `log`, Snakemake has written to the terminal."""
    said = log.read_text("utf-8", "replace") if log else ""
    if was_interrupted or ASKED_TO_END in said:
        return CARRY_ON
    more = f"See {log}." if log else "Snakemake's own words are above."
    if died := sorted(run.scratch.glob(f"*{STARTED}")):
        causes = "The system kills a process that takes too much memory: try --cores 1."
        if any(record.has_own_code for record in run.plan.records.values()):
            causes += " Or look in your own code for os._exit, or a list that grows without end."
        step = died[0].stem.partition("-")[0]
        return f"The process of the step '{step}' was killed, or crashed. {causes} {more}"
    cause = " ".join(found[0].split())[:LONGEST_CAUSE] if (found := COMPLAINT.search(said)) else ""
    return f"Snakemake could not do the run. {cause} {more}".replace("  ", " ")
