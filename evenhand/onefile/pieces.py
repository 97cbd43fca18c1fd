"""The rows of a designer's tables."""

from __future__ import annotations

from collections.abc import Mapping
from functools import total_ordering
from typing import TYPE_CHECKING, Any


@total_ordering
class Component:
    """A row of a table, such as a card. Its columns are its attributes, and it never changes."""

    name: str
    _row: int

    def __init__(self, row: int, cells: Mapping[str, object]) -> None:
        self.__dict__.update(cells, _row=row)

    if TYPE_CHECKING:  # A real one would make every column several times as slow to read.

        def __getattr__(self, column: str) -> Any: ...

    def __setattr__(self, column: str, value: object) -> None:
        raise AttributeError("a component never changes. Keep what does change in the game.")

    def __lt__(self, other: Component) -> bool:
        return self._row < other._row

    def __hash__(self) -> int:
        return self._row  # Not its address, so that a set of them has the same order in every run.

    def __deepcopy__(self, memo: object) -> Component:
        return self

    def __repr__(self) -> str:
        return self.name
