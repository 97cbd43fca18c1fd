"""Finds out whether this machine can compile, remembers if it cannot, and says what mends it."""

from __future__ import annotations

import hashlib
import os
import shlex
import shutil
import subprocess
import sys
import sysconfig
import tempfile
from contextlib import suppress
from pathlib import Path

from evenhand import builds

TRIAL = "#include <Python.h>\nPyMODINIT_FUNC PyInit_trial(void) { return NULL; }\n"
# Mending a compiler brings one of these, and so makes Evenhand try again by itself.
PARTS = (
    "/Library/Developer/CommandLineTools", "/Applications/Xcode.app", "/usr/include/stdio.h",
    "C:/ProgramData/Microsoft/VisualStudio/Packages/_Instances",
)  # fmt: skip
BUILD_TOOLS = "Microsoft's Build Tools for Visual Studio, with 'Desktop development with C++'"
# Only setuptools knows where MSVC lies.
WITH_MSVC = "import setuptools as s; s.setup(ext_modules=[s.Extension('trial', ['trial.c'])])"
INSTALLERS = {
    "xcode-select": "xcode-select --install",
    "apt-get": "sudo apt-get install build-essential python{0}.{1}-dev",
    "dnf": "sudo dnf install gcc python{0}.{1}-devel",
    "pacman": "sudo pacman -S base-devel",
    "apk": "sudo apk add build-base python3-dev",
}


class CompileError(Exception):
    """The code could not be compiled here. It still runs, interpreted."""


def writable_root() -> Path:
    for root in builds.build_roots():
        with suppress(OSError):
            root.mkdir(parents=True, exist_ok=True)
            if os.access(root, os.W_OK):
                return root
    raise CompileError("there is no folder to keep the compiled engine in")


def _compiler() -> list[str]:
    if os.name == "nt":
        return ["MSVC"]
    return shlex.split(os.environ.get("CC") or sysconfig.get_config_var("CC") or "cc")


def can_split_its_work() -> bool:
    """Whether -flto may spread one library over the cores. Conda's own linker, after -B, cannot."""
    return sys.platform == "linux" and _compiler()[0].endswith("gcc") and "-B" not in _compiler()


def _verdict_file() -> Path:
    """It is named for all that could change the verdict."""
    program, header = shutil.which(_compiler()[0]), Path(sysconfig.get_path("include"), "Python.h")
    files = [Path(file) for file in (program, header, *PARTS) if file]
    times = [(str(file), file.stat().st_mtime_ns) for file in files if file.exists()]
    flags = [os.environ.get(name) for name in ("CFLAGS", "LDFLAGS", "LDSHARED", "SDKROOT")]
    facts = repr((_compiler(), times, flags))
    return writable_root() / f"cannot-build-{hashlib.sha256(facts.encode()).hexdigest()[:16]}.txt"


def _advice() -> str:
    found = (command for tool, command in INSTALLERS.items() if shutil.which(tool))
    usual = BUILD_TOOLS if os.name == "nt" else "install a C compiler and Python's headers"
    install = next(found, usual).format(*sys.version_info)
    chosen = (
        f"CC is set to {os.environ['CC']}. Unset it, or else mend" if "CC" in os.environ else "Mend"
    )
    again = "evenhand check --compile"
    return (
        f"{chosen} it with: {install}\nEvenhand tries again when it sees a change, or with: {again}"
    )


def _fault() -> str:
    """What stops the smallest of extensions from building, if anything does."""
    compiler = _compiler()
    if os.name != "nt" and shutil.which(compiler[0]) is None:
        return f"there is no C compiler ({compiler[0]} was not found)."
    linking = (
        ["-bundle", "-undefined", "dynamic_lookup"] if sys.platform == "darwin" else ["-shared"]
    )
    flags = [*shlex.split(os.environ.get("CFLAGS", "")), f"-I{sysconfig.get_path('include')}"]
    with tempfile.TemporaryDirectory() as scratch:
        Path(scratch, "trial.c").write_text(TRIAL)
        command = [*compiler, *flags, "-fPIC", *linking, "trial.c", "-o", "trial.so"]
        if os.name == "nt":
            command = [sys.executable, "-P", "-c", WITH_MSVC, "-q", "build_ext", "--inplace"]
        try:
            done = subprocess.run(
                command, cwd=scratch, stdin=subprocess.DEVNULL, capture_output=True, text=True,
                errors="replace", check=False,
            )  # fmt: skip
        except OSError as error:
            return f"the C compiler {compiler[0]} cannot be run ({error.strerror})."
        if not done.returncode and {".so", ".pyd"} & {f.suffix for f in Path(scratch).iterdir()}:
            return ""
    return cannot_build(done.stderr + done.stdout)


def cannot_build(output: str) -> str:
    lines = output.strip().splitlines() or ["it gave no reason"]
    said = next((line for line in lines if "error" in line.lower()), lines[0])
    return f"the C compiler {_compiler()[0]} cannot build ({said.strip()[:300]})."


def remembered(reason: str) -> CompileError:
    with suppress(OSError):
        _verdict_file().write_text(reason, "utf-8")
    return CompileError(f"{reason}\n{_advice()}")


def forget_failures() -> None:
    for root in builds.build_roots():
        for file in root.glob("cannot-build-*.txt"):
            with suppress(OSError):
                file.unlink()


def require_compiler() -> None:
    """Raises CompileError if nothing can be built. A compiler that failed is not tried again."""
    if (file := _verdict_file()).exists():
        raise CompileError(f"{file.read_text('utf-8')}\n{_advice()}")
    if reason := _fault():
        raise remembered(reason)
