"""The rows of a designer's tables."""

from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

from evenhand.onefile.ranking import Ranked


class Component(Ranked):
    """A row of a table, such as a card. Its columns are its attributes, and it never changes."""

    name: str

    def __init__(self, row: int, cells: Mapping[str, object]) -> None:
        super().__init__(row, cells.get("name"))
        self.__dict__.update(cells)

    if TYPE_CHECKING:  # A real one would make every column several times as slow to read.

        def __getattr__(self, column: str) -> Any: ...

    def __setattr__(self, column: str, value: object) -> None:
        if hasattr(self, "_name"):
            raise AttributeError("a component never changes. Keep what does change in the game.")
        super().__setattr__(column, value)

    def __reduce__(self) -> tuple[object, ...]:
        return Component, (self._row, self.__dict__)

    def __deepcopy__(self, memo: object) -> Component:
        return self

    def __repr__(self) -> str:
        return self.name
