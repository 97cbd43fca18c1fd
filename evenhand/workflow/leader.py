"""If a run is killed, the processes that it started must not go on writing under the next one."""

from __future__ import annotations

import os
import platform
import threading
import time

import psutil

LEADER = "EVENHAND_RUN"


def as_leader() -> dict[str, str]:
    """The environment that makes a process follow this one."""
    return {LEADER: f"{os.getpid()} {platform.node()}"}


def end_with_the_leader() -> None:
    process, _, machine = os.environ.get(LEADER, "").partition(" ")

    def watch() -> None:
        while psutil.pid_exists(int(process)):
            time.sleep(0.1)
        os._exit(1)

    if machine == platform.node():
        threading.Thread(target=watch, daemon=True).start()
