"""A game's factions, and what each seat knows of the others' if they are secret."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence

from evenhand.engine.factions import IN_ROTATION, SWITCH
from evenhand.engine.manifest import Setup
from evenhand.engine.streams import Stream
from evenhand.engine.switches import each_seat
from evenhand.errors import AuthorError, InputError, suggestion
from evenhand.onefile.markers import Factions
from evenhand.onefile.memory import shuffled


class Faction(str):
    """A faction's name, with the columns of its row as attributes."""

    @classmethod
    def of(cls, name: str, cells: Mapping[str, object]) -> Faction:
        faction = cls(name)
        vars(faction).update(cells)
        return faction


class Roles:
    """A faction that `knows` some others is told which seats have one of them, but not which."""

    def __init__(self, declared: Factions, names: Sequence[str], setup: Setup) -> None:
        """Raises InputError if a table has too few."""
        if declared.table:
            rows = setup.rows(declared.table)
            names = [Faction.of(row.key, row.cells) for row in rows for _ in range(row.copies)]
            if len(names) < setup.players:
                raise InputError(
                    f"The table '{declared.table}' has {len(names)} factions, which is too few for "
                    f"{setup.players} players. Add a row, or raise a count."
                )
        wanted = each_seat(setup.rules.get(SWITCH, IN_ROTATION), setup.players) if names else []
        self.names, self.is_secret = list(names), declared.secret
        self.knows, self.sides = declared.knows, declared.sides
        self.fixed = [seat for seat, name in enumerate(wanted) if name != IN_ROTATION]

    def require(self) -> None:
        if not self.names:
            raise AuthorError('the game has no factions. Add: factions = Factions("A", "B")')

    def named(self, name: str) -> str:
        self.require()
        if name not in self.names:
            raise AuthorError(f"there is no faction '{name}'. {suggestion(name, self.names)}")
        return self.names[self.names.index(name)]

    def seats_of(self, name: str, factions: Sequence[str]) -> list[int]:
        """Those of a side, or of a faction."""
        if name not in self.sides and name not in self.names:
            known = suggestion(name, [*self.sides, *self.names])
            raise AuthorError(f"`winner` is '{name}', which is no side and no faction. {known}")
        return [seat for seat, own in enumerate(factions) if own in self.sides.get(name, [name])]

    def sides_of(self, factions: Iterable[str]) -> set[str]:
        sides = {name: side for side, names in self.sides.items() for name in names}
        return {sides.get(name, name) for name in factions}

    def fellows(self, factions: Sequence[str], seat: int) -> list[int]:
        """The others of its faction, if they know each other."""
        do_meet = factions[seat] in self.knows.get(factions[seat], ())
        return [n for n, name in enumerate(factions) if do_meet and name == factions[seat]]

    def sorts(self, factions: Sequence[str], seat: int, shown: int) -> list[tuple[str, ...]]:
        """The factions that each seat may have, or none if it may have any of the rest.

        `shown` has a bit for each seat whose faction this one has been shown.
        """
        known = tuple(sorted(set(self.knows.get(factions[seat], ()))))
        sorts = [known * (name in known) for name in factions]
        for other, name in enumerate(factions):
            if other == seat or not name or other in self.fixed or shown >> other & 1:
                sorts[other] = (name,)
        return sorts

    def known_to(self, factions: Sequence[str], seat: int, shown: int) -> list[str | None]:
        return [" or ".join(names) or None for names in self.sorts(factions, seat, shown)]

    def guess(self, factions: Sequence[str], seat: int, shown: int, stream: Stream) -> list[str]:
        """Other factions, of which the seat would know just the same."""
        sorts, left = self.sorts(factions, seat, shown), list(self.names)
        for sort in sorts:
            if len(sort) == 1 and sort[0] in left:
                left.remove(sort[0])
        left = [left[n] for n in shuffled(len(left), stream)]
        rest = [name for name in self.names if name not in self.knows.get(factions[seat], ())]
        guessed = []
        for sort in sorts:
            fitting = sort or rest or self.names
            spare = [name for name in left if name in fitting and len(sort) != 1]
            guessed.append(spare[0] if spare else fitting[stream.below(len(fitting))])
            if spare:
                left.remove(spare[0])
        return [name and self.named(name) for name in guessed]
