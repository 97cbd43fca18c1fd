"""Imports the libraries once for a whole run, and starts each job as a copy of itself.

A job that starts afresh spends up to a second on its imports. Only Linux can safely fork a process
that has these libraries loaded, so elsewhere every job does start afresh.
"""

from __future__ import annotations

import gc
import marshal
import os
import runpy
import select
import signal
import socket
import subprocess
import sys
import tempfile
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import partial
from importlib import import_module
from pathlib import Path

from evenhand import builds
from evenhand.util.pausing import around_a_pause
from evenhand.workflow import fork_client
from evenhand.workflow.fork_client import ADDRESS

LONGEST_ADDRESS = 100
SETTINGS = {"OPENBLAS_NUM_THREADS": "1", "PYTHONHASHSEED": "0"}
# In the order in which a run needs them.
LIBRARIES = (
    "snakemake.cli", "snakemake.workflow", "snakemake.executors.local", "polars", "numpy", "duckdb",
    "scipy.special", "pyarrow", "matplotlib.figure", "matplotlib.backends.backend_svg",
)  # fmt: skip
OURS = (
    "workflow.wiring", "workflow.simulation", "workflow.analysis", "workflow.replaying",
    "tabletop.chances", "database.build", "pages.report", "workflow.publishing",
)  # fmt: skip


def module_command(module: str) -> list[str]:
    """-P keeps a designer's own `reports/` or `analysis.py` from shadowing anything."""
    how = ["-I", "-S", fork_client.__file__] if ADDRESS in os.environ else ["-P", "-m"]
    return [sys.executable, *how, module]


@contextmanager
def serving() -> Iterator[None]:
    """Within it, `module_command` goes by a server. Its socket is in a folder of our own."""
    with tempfile.TemporaryDirectory(prefix="evenhand-") as folder:
        address = str(Path(folder, "socket"))
        is_possible = sys.platform == "linux" and len(os.fsencode(address)) <= LONGEST_ADDRESS
        if ADDRESS in os.environ or not is_possible:
            yield
            return
        with socket.create_server(address, family=socket.AF_UNIX) as listener:
            server = subprocess.Popen(
                [sys.executable, "-P", "-m", __name__, str(listener.fileno())],
                stdin=subprocess.PIPE,
                pass_fds=[listener.fileno()],
                env=os.environ | {ADDRESS: address, **SETTINGS},
                process_group=0,  # Ctrl-C ends the clients, and a job ends with its client.
            )
        pause, go_on = (partial(os.killpg, server.pid, s) for s in (signal.SIGSTOP, signal.SIGCONT))
        with server, around_a_pause(pause, go_on):
            os.environ[ADDRESS] = address
            try:
                yield
            finally:
                os.environ.pop(ADDRESS, None)
                os.killpg(server.pid, signal.SIGKILL)


def _warming() -> Iterator[bool]:
    """Does a little at each step, and tells whether it did. No library may start a thread here."""
    for name in LIBRARIES:
        import_module(name)
        if name == LIBRARIES[0]:
            import_module(name).get_argument_parser()  # It looks for its plug-ins.
        yield True
        if name == "numpy" and _has_engine():
            yield from (bool(import_module(f"evenhand.{own}")) for own in OURS[:2])
    while not _has_engine():
        yield False
    yield from (bool(import_module(f"evenhand.{own}")) for own in OURS)
    import_module("evenhand.pages.warming").warm_up()


def _has_engine() -> bool:
    """Imported before it is compiled, the engine would stay plain Python in every job."""
    return builds.interpreting() or builds.find_build(builds.engine_name()) is not None


def _become_a_job(client: socket.socket) -> list[str]:
    """Returns in the job. Its parent waits, to tell the client how it ended."""
    signal.signal(signal.SIGCHLD, signal.SIG_DFL)
    streams = socket.recv_fds(client, 1, 3)[1]
    with client.makefile("rb") as request:
        command, folder, environment = marshal.load(request)
    if job := os.fork():

        def end_with_the_client() -> None:
            with suppress(OSError):
                client.recv(1)
                os.kill(job, signal.SIGKILL)

        threading.Thread(target=end_with_the_client, daemon=True).start()
        with suppress(OSError):
            client.send(bytes([os.waitstatus_to_exitcode(os.waitpid(job, 0)[1]) % 256]))
        os._exit(0)
    client.close()
    for number, stream in enumerate(streams):
        os.dup2(stream, number)
        os.close(stream)
    os.chdir(folder)
    os.environ.clear()
    os.environ.update(environment)
    return list(command)


def _serve(listener: socket.socket) -> list[str]:
    """Returns only in a job. It ends when its input does, as it will if the run is killed."""
    signal.signal(signal.SIGCHLD, signal.SIG_IGN)
    warming, is_busy = _warming(), True
    while True:
        ready = select.select([listener, sys.stdin], [], [], 0 if is_busy else 1)[0]
        if sys.stdin in ready:
            os.killpg(0, signal.SIGKILL)
        if not ready:
            with suppress(Exception):  # The job that needs the library will say what is wrong.
                is_busy = next(warming, False)
            continue
        gc.freeze()
        with listener.accept()[0] as client:
            if not os.fork():
                listener.close()
                return _become_a_job(client)


if __name__ == "__main__":
    gc.disable()
    sys.argv = _serve(socket.socket(fileno=int(sys.argv[1])))
    gc.enable()
    runpy.run_module(sys.argv[0], run_name="__main__", alter_sys=True)
