"""What sorts and hashes a component. It is compiled, since a game's lists do so all the time."""

from mypy_extensions import i64, mypyc_attr


@mypyc_attr(allow_interpreted_subclasses=True)
class Ranked:
    """By its row, and not its address, so that a set of them has the same order in every run."""

    def __init__(self, row: i64, name: object) -> None:
        self._row, self._name = row, name

    def __hash__(self) -> int:
        return int(self._row)

    def __lt__(self, other: "Ranked") -> bool:
        return self._row < other._row

    def __le__(self, other: "Ranked") -> bool:
        return self is other or self._row < other._row

    def __gt__(self, other: "Ranked") -> bool:
        return self is not other and self._row >= other._row

    def __ge__(self, other: "Ranked") -> bool:
        return self._row >= other._row
