"""`python -m evenhand.compile.native GROUP...` builds the last group, here, into `lib`.

A group is `package=file,file,...`, and becomes one library. The first is the engine, which is
named in every build so that calls into it are native. This runs in a process of its own.
"""

import os
import sys

from mypy.fscache import FileSystemCache
from mypyc.build import construct_groups, generate_c, get_mypy_config, mypycify
from mypyc.options import CompilerOptions
from setuptools import Extension, setup

from evenhand.builds import KERNEL
from evenhand.compile.c_edits import edit
from evenhand.compile.toolchain import can_split_its_work

Groups = list[tuple[list[str], str | None]]


def _flags(is_small: bool) -> list[str]:
    if sys.platform == "win32":
        return ["/fp:precise"]
    flags = ["-ffp-contract=off"]  # A fused multiply-add rounds differently from Python.
    if sys.platform == "linux":
        # A function's many paths for errors make it look too long to inline. The core and the
        # adapter are layers of small calls, and gain most. A game would only take longer to build.
        longest = 130 if is_small else 40
        flags += [
            f"--param=max-inline-insns-auto={longest}", "--param=max-inline-insns-single=160",
            "--param=inline-unit-growth=100", "-fno-plt", "-fno-semantic-interposition",
        ]  # fmt: skip
    return flags


def build(groups: Groups) -> None:
    prefix = str(groups[-1][1]).removesuffix("unit")
    # Only the compiled modules are judged here: `make lint` checks the others, as a whole package.
    lenient = [
        "--config-file=",
        "--follow-imports=silent",
        "--ignore-missing-imports",
        "--disable-error-code=annotation-unchecked",
    ]
    paths = [*lenient, *(file for files, _ in groups for file in files)]
    options, cache = CompilerOptions(separate=True), FileSystemCache()
    # A class that another group extends allows interpreted subclasses, which mypyc respects. So
    # it may take each group to hold all the subclasses of the rest, and call their methods direct.
    options.global_opts = True
    compiled, sources, settings = get_mypy_config(paths, None, options, cache)
    grouped = construct_groups(compiled, groups, True, None)
    files, _, needs = generate_c(sources, settings, grouped, cache, options)
    core = files[0][0][1]
    tight = [
        [(name, edit(text, core) if name.endswith(".c") else text) for name, text in group]
        for group in files
    ]
    runtime = [(need.path, need.include_dirs, need.internal) for need in needs]
    # Not optimised, a sanitised build checks every access.
    level = "0" if "-fsanitize" in os.environ.get("CFLAGS", "") else "2"
    extensions = mypycify(
        paths, separate=groups, opt_level=level, debug_level="0", skip_cgen_input=(tight, runtime)
    )
    has_adapter, cores = any("adapter.py" in file for file in groups[-1][0]), os.cpu_count() or 1
    for extension in extensions:
        # With -Werror, a warning that is new to the user's compiler would stop the build.
        kept = [flag for flag in extension.extra_compile_args if flag != "-Werror"]
        extension.extra_compile_args = kept + _flags(has_adapter)
        if extension.name.endswith("__mypyc") and can_split_its_work():
            extension.extra_compile_args.append("-flto")
            extension.extra_link_args = [*extension.extra_compile_args, f"-flto={cores}"]
    wanted = [extension for extension in extensions if extension.name.startswith(prefix)]
    if len(groups) == 1:
        source = KERNEL.replace(".", "/") + ".c"
        flags = ["/O2"] if sys.platform == "win32" else ["-O3", "-fwrapv", "-g0"]
        wanted.append(Extension(KERNEL, [source], extra_compile_args=flags))
    arguments = ["-q", "build_ext", "--build-lib", "lib", "--parallel", str(cores)]
    setup(name="unit", packages=[], ext_modules=wanted, script_args=arguments)


if __name__ == "__main__":
    pairs = (argument.split("=") for argument in sys.argv[1:])
    build([(files.split(","), f"{package}.unit") for package, files in pairs])
