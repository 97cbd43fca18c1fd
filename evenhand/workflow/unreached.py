"""Finds the rules that never come up: `python -m evenhand.workflow.unreached`, on a `Request`.

It has a process of its own, since the game must be imported afresh, as plain Python.
"""

from __future__ import annotations

import ast
import json
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator, Mapping
from contextlib import (
    AbstractContextManager,
    contextmanager,
    nullcontext,
    redirect_stdout,
)
from itertools import groupby
from pathlib import Path
from typing import Any

import msgspec

from evenhand.errors import explained
from evenhand.footer import Coverage, Unreached
from evenhand.games import LoadedGame
from evenhand.lab import SHIPPED, SIM, game_names
from evenhand.loading.sets import restart_unsalted
from evenhand.loading.sources import Sources
from evenhand.loading.watchdog import forbid_prompts, watched
from evenhand.portable import relative
from evenhand.record import Record
from evenhand.results import study_folder
from evenhand.workflow.exercising import Request, Surveyor

THOROUGH, BRIEF = 300_000, 25_000
"""In moves, for `check --coverage` and for a report."""
MOST_SECONDS = 45
"""Of `check --coverage`. A report has no such limit, so that it always comes out the same."""
NOT_RULES = ("narration", "features")
"""The modules of a game on the engine that only show it."""
NOT_PLAY = [
    r"^\s*(raise|assert)\b", r"problems\.add\(", r"if (__name__|TYPE_CHECKING)",
    r"def (__repr__|__str__|__hash__|__eq__|__lt__|estimate|standing|describe|details_of|facts"
    r"|observe|observe_action|loose_pieces|pieces_by_seat|thing_of)\(",
]  # fmt: skip


def _rules_modules(game: LoadedGame) -> list[str]:
    sources, kinds = game.sources, getattr(game.state, "__mro__", ())
    if game.is_one_file:
        return list(sources.files)
    found = [kind.__module__.partition(".")[2] for kind in kinds]
    for module in (module for module in found if module in sources.files):
        imported = (x for x in sources.imports(module) if not sources.is_package(x))
        found += [
            x for x in dict.fromkeys(imported) if x not in found and not x.endswith(NOT_RULES)
        ]
    return [module for module in found if module in sources.files]


def _unreached_code(file: str, text: str, report: Mapping[str, Any]) -> Iterator[Unreached]:
    lines, missing = text.splitlines(), set(report["missing_lines"])
    statements = sorted({*report["executed_lines"], *missing})
    found = []
    for is_missing, run in groupby(statements, missing.__contains__):
        first, *rest = run
        if is_missing:
            more = f", nor did the lines after it up to {rest[-1]}" if rest else ""
            found.append((first, "line", f"never ran{more}"))
    tests = {x.lineno: x for x in ast.walk(ast.parse(text)) if isinstance(x, ast.If)}
    for start, end in report["missing_branches"]:
        if start in tests and start not in missing and end not in missing:
            is_body = tests[start].body[0].lineno <= end <= (tests[start].body[-1].end_lineno or 0)
            found.append((start, "branch", f"was never {'true' if is_body else 'false'}"))
    for line, kind, verdict in sorted(found):
        yield Unreached(kind, lines[line - 1].strip(), verdict, file, line)


def _covered(request: Request, variants: list[str], path: Path) -> Coverage:
    import coverage  # The process that asks for it has no use for this.

    sources = Sources(path)
    files = [str(file.resolve()) for file in sources.files.values()]
    tracer = coverage.Coverage(data_file=None, branch=True, include=files, config_file=False)
    tracer.set_option("report:exclude_lines", NOT_PLAY)
    tracer.set_option("run:disable_warnings", ["no-data-collected", "no-ctracer"])
    with tracer.collect():
        surveyor = Surveyor(request, variants, sources)
        surveyor.play()
    found = list[Unreached]()
    with tempfile.TemporaryDirectory() as folder:
        for module in _rules_modules(surveyor.game):
            file, written = sources.files[module], Path(folder, "coverage.json")
            tracer.json_report([str(file.resolve())], outfile=str(written))
            (report,) = json.loads(written.read_bytes())["files"].values()
            found += _unreached_code(relative(file, sources.lab), sources.texts[module], report)
    return Coverage(surveyor.games, [*surveyor.unreached_data(), *found])


def _measure(request: Request) -> Coverage:
    """Of the study's first game. A variant's own code shows its change in the report."""
    record = request.record
    game = record.game_of(record.variants[0].name)
    variants = [one.name for one in record.variants if record.game_of(one.name).code == game.code]
    folder = study_folder(record, Path(request.results))
    return _covered(
        request, variants, folder / game.file if game.file else SHIPPED / SIM / game.name
    )


@contextmanager
def measuring(request: Request) -> Iterator[Callable[[], Coverage]]:
    """Begins at once, and gives a function that waits for the result."""
    command = [sys.executable, "-P", "-m", __name__]
    with tempfile.TemporaryFile() as asked, tempfile.TemporaryFile() as answer:
        asked.write(msgspec.json.encode(request))
        asked.seek(0)
        process = subprocess.Popen(command, stdin=asked, stdout=answer, stderr=subprocess.DEVNULL)

        def result() -> Coverage:
            if status := process.wait():
                return Coverage(fault=f"Its process ended with the status {status}.")
            answer.seek(0)
            return msgspec.json.decode(answer.read().splitlines()[-1], type=Coverage)

        try:
            yield result
        finally:
            process.kill()
            process.wait()


def thoroughly(record: Record) -> Coverage:
    """Of a study that has been read from the current folder."""
    with measuring(Request(record, ".", THOROUGH, MOST_SECONDS, False)) as result:
        return result()


def for_a_report(
    record: Record, results: Path, can_play: bool
) -> AbstractContextManager[Callable[[], Coverage | None]]:
    """Only of a designer's own game, and not in a very small study."""
    game = record.game_of(record.variants[0].name)
    if can_play and game.file and game.name not in game_names() and record.is_worth_confirming:
        return measuring(Request(record, str(results), BRIEF, None, True))
    return nullcontext(lambda: None)


def main() -> None:
    restart_unsalted(__spec__.name)
    request = msgspec.json.decode(sys.stdin.buffer.read(), type=Request)
    forbid_prompts()
    try:
        with watched(), redirect_stdout(sys.stderr):
            found = _measure(request)
    except Exception as error:
        found = Coverage(fault=explained(error))
    sys.stdout.buffer.write(b"\n" + msgspec.json.encode(found))


if __name__ == "__main__":
    main()
