"""Errors, named for what went wrong in the user's terms."""

from __future__ import annotations

import difflib
import errno
import os
import sysconfig
import traceback
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import KW_ONLY, dataclass, replace
from functools import reduce
from pathlib import Path

GAME_PACKAGE = "evenhand_game_"
"""Begins the name of every module that is loaded by path."""
compiled_from: dict[str, tuple[str, dict[int, int]]] = {}
"""The file and lines behind each name that a compiled game gives in a traceback."""
COMPILED = "\nThis game is compiled. Set compiled = False to see whether that is the cause."

MOST_NAMES_LISTED = 12


@dataclass(frozen=True)
class Place:
    """Somewhere in a user's file. A table has rows and columns, and text has lines."""

    file: str
    _: KW_ONLY
    sheet: str = ""
    line: int | None = None
    row: int | None = None
    column: str = ""
    edited_in: Place | None = None

    def in_column(self, column: str) -> Place:
        return replace(self, column=column)

    def __str__(self) -> str:
        return (
            self.file
            + f", sheet {quoted(self.sheet)}" * bool(self.sheet)
            + f", line {self.line}" * bool(self.line)
            + f", row {self.row}" * bool(self.row)
            + f" (as edited in {self.edited_in})" * bool(self.edited_in)
            + f", column {self.column}" * bool(self.column)
        )


Where = Place | Path | str | None
"""A place, a whole file, or words that say what was being read."""


@dataclass(frozen=True)
class Problem:
    """One mistake. `context` says how the place came to be read."""

    message: str
    place: Place | None = None
    context: tuple[str, ...] = ()

    def at(self, where: Where) -> Problem:
        if where is None:
            return self
        if self.place:
            return replace(self, context=(str(where), *self.context))
        if isinstance(where, str):
            return replace(self, message=f"{where}: {self.message}")
        return replace(self, place=Place(str(where)) if isinstance(where, Path) else where)

    def __str__(self) -> str:
        return ": ".join(map(str, filter(None, (*self.context, self.place, self.message))))


class InputError(Exception):
    """Bad input. Each problem is one line that names the place and the fix."""

    def __init__(self, *problems: str | Problem, at: Where = None) -> None:
        self.problems = [(Problem(one) if isinstance(one, str) else one).at(at) for one in problems]
        super().__init__("\n".join(map(str, self.problems)))


class RunError(Exception):
    """Work could not be finished. The message says why, in the user's terms."""


class IllegalMoveError(Exception):
    """An action was chosen that the rules do not allow now."""


class AuthorError(Exception):
    """A designer's game or bot used the engine in a way that cannot work."""


class HaltedError(Exception):
    """A designer's code hung, or tried to exit. The traceback says where."""


class Problems:
    """Gathers input errors, so that the user sees them all at once."""

    def __init__(self) -> None:
        self.found: list[Problem] = []

    def add(self, where: Where, message: str) -> None:
        self.found.append(Problem(message).at(where))

    @contextmanager
    def at(self, where: Where = None) -> Iterator[None]:
        """Catch an InputError, and keep its problems."""
        try:
            yield
        except InputError as error:
            self.found += [problem.at(where) for problem in error.problems]

    @staticmethod
    @contextmanager
    def labelled(*wheres: Where) -> Iterator[None]:
        """Let an InputError through, with these put before its problems, the innermost first."""
        try:
            yield
        except InputError as error:
            raise InputError(*(reduce(Problem.at, wheres, one) for one in error.problems)) from None

    def raise_any(self) -> None:
        if self.found:
            raise InputError(*dict.fromkeys(self.found))


def quoted(value: object) -> str:
    """A user's value as it stands in a message: in quotes, on one line, and not too long."""
    text = " ".join(str(value).splitlines())
    return f"'{text if len(text) <= 80 else text[:77] + '...'}'"


def suggestion(word: object, names: Iterable[str]) -> str:
    """A sentence that offers the nearest valid name, or else the valid names."""
    by_lower = {name.lower(): name for name in names}
    listed = list(by_lower.values())
    if not listed:
        return "There are none to choose from."
    if close := difflib.get_close_matches(str(word).lower(), by_lower, n=1, cutoff=0.6):
        return f"Did you mean '{by_lower[close[0]]}'?"
    more = ", ..." if len(listed) > MOST_NAMES_LISTED else "."
    return f"Choose from: {', '.join(listed[:MOST_NAMES_LISTED])}{more}"


def unknown(what: str, word: object, names: Iterable[str]) -> InputError:
    return InputError(f"unknown {what} {quoted(word)}. {suggestion(word, names)}")


def too_many(what: str, limit: int, example: str) -> AuthorError:
    return AuthorError(
        f"a game may name at most {limit:,} different {what} in all its plays, and this one keeps "
        f"making new ones, such as {quoted(example)}. Leave numbers that vary out of their names."
    )


def _in_the_source(frame: traceback.FrameSummary) -> traceback.FrameSummary:
    if frame.filename not in compiled_from:
        return frame
    file, lines = compiled_from[frame.filename]
    return traceback.FrameSummary(file, lines.get(frame.lineno or 0, 1), frame.name)


def _frames(error: BaseException) -> tuple[list[traceback.FrameSummary], ...]:
    """All that an error came through, and those of the designer's own code."""
    frames = list(map(_in_the_source, traceback.extract_tb(error.__traceback__)))
    ours = (
        f"{Path(__file__).parent}{os.sep}",
        "evenhand/",
        GAME_PACKAGE,
        "<",
        sysconfig.get_path("stdlib"),
    )
    return frames, [frame for frame in frames if not frame.filename.startswith(ours)]


def place_of_failure(error: BaseException) -> Place | None:
    theirs = _frames(error)[1]
    return Place(theirs[-1].filename, line=theirs[-1].lineno) if theirs else None


def where_it_failed(error: BaseException) -> str:
    """The last lines that an error came through, the designer's own if any, and its message."""
    frames, theirs = _frames(error)
    own_files = [file for file, _ in compiled_from.values()]
    hint = COMPILED * any(frame.filename in own_files for frame in frames)
    if isinstance(error, AuthorError | IllegalMoveError | InputError):
        frames, hint, message = [], "", [str(error)[:1].upper() + str(error)[1:]]
    elif isinstance(error, HaltedError):
        hint, message = "", [str(error)]
    elif isinstance(error, AttributeError) and hasattr(error.obj, "_row"):
        columns = ", ".join(name for name in vars(error.obj) if not name.startswith("_"))
        message = [f"A component has no column {quoted(error.name)}. It has: {columns}"]
    else:
        message = traceback.format_exception_only(error)
    shown = [] if isinstance(error, SyntaxError) else theirs[-3:] or frames[-2:]
    return "".join(traceback.format_list(shown) + message).rstrip() + hint


def is_disk_full(error: BaseException | None) -> bool:
    """DuckDB and Polars give no number for it, but they do give the system's words."""
    numbers = (errno.ENOSPC, getattr(errno, "EDQUOT", errno.ENOSPC))
    while error and not any(os.strerror(number) in str(error) for number in numbers):
        error = error.__cause__ or error.__context__
    return error is not None


def explained(error: Exception) -> str:
    return str(error) if isinstance(error, InputError) else where_it_failed(error)
