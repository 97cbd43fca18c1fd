"""Where a course keeps its networks until it has finished: a folder each, with a file a lesson."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from evenhand.history import History, read_history

if TYPE_CHECKING:
    from evenhand.bots.network import Network

UNFINISHED, FINISHED = ".lessons", "finished"


def _last_lesson(course: Path, number: int) -> Path | None:
    files = (file for file in (course / str(number)).glob("*.npz") if file.stem.isdecimal())
    return max((x for x in files if int(x.stem)), key=lambda file: int(file.stem), default=None)


def history_so_far(source: Path) -> History | None:
    """Of a file of networks, or of the folder of a course that was stopped."""
    file = _last_lesson(source, 0) if source.suffix == UNFINISHED else source
    return read_history(file) if file else None


def starting_point(source: Path | None, number: int) -> Network | None:
    """Each network goes on from the one of its own number."""
    from evenhand.bots.network import Network  # NumPy is slow to import.

    if source and source.suffix == UNFINISHED:
        return Network.read(file) if (file := _last_lesson(source, number)) else None
    return Network.read(source, number) if source else None


def in_all(each: Sequence[Sequence[int]]) -> tuple[int, int, bool]:
    """How far a course has got, as a `Tell` hears it. Each network gives the games played and the
    most to come: in lessons, and then in matches. One that has not begun goes by one that has."""
    if all(own[3] for own in each):
        return sum(own[2] for own in each), sum(own[3] for own in each), True
    most = (own[0] if own[3] else own[1] or max(x[1] for x in each) for own in each)
    return sum(own[0] for own in each), sum(most), False
