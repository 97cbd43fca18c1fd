"""What a one-file game's class can declare in a line: secrets, teams, factions and card text."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import TypeVar

T = TypeVar("T")


def _names(given: str | Sequence[str]) -> tuple[str, ...]:
    return (given,) if isinstance(given, str) else tuple(given)


class Hidden:
    """Names the game's attributes whose contents are secret, and the ledgers that are.

    Nobody may look at `piles`. Each of `hands` has a part for each seat, which only that seat may
    look at, and each of `facing_out` one that all others may. A name such as `players.hand` reaches
    into objects. `per_seat` says whether each seat has one of the piles. With `among`, each piece
    could have been any of those, as a die could.
    """

    def __init__(
        self,
        *piles: str,
        hands: str | Sequence[str] = (),
        per_seat: bool | None = None,
        facing_out: str | Sequence[str] = (),
        among: Iterable[object] = (),
        ledgers: str | Sequence[str] = (),
    ) -> None:
        self.piles, self.hands, self.facing_out = piles, _names(hands), _names(facing_out)
        self.per_seat, self.among, self.ledgers = per_seat, list(among), _names(ledgers)


class Public:
    """Attributes, ledgers and kinds of action that look like secrets, but are meant to be seen."""

    def __init__(self, *names: str) -> None:
        self.names = names


class Sealed:
    """The kinds of action that all seats choose at once."""

    def __init__(self, *kinds: str) -> None:
        self.kinds = kinds


class Teams:
    """The seats of each team, or else the number of teams, whose members then sit alternately."""

    def __init__(self, *teams: Sequence[int] | int) -> None:
        self.teams = teams


class Factions:
    """Each seat is dealt one, unless they are `chosen` in play. A dict gives those of each player
    count, and `table` names a table that has a row for each.

    `sides` gives the factions that win together, and `knows` those that a secret one can pick out.
    """

    def __init__(
        self,
        *names: str | Mapping[int, Sequence[str]],
        secret: bool = False,
        table: str = "",
        chosen: bool = False,
        sides: Mapping[str, str | Sequence[str]] | None = None,
        knows: Mapping[str, str | Sequence[str]] | None = None,
    ) -> None:
        self.names, self.secret, self.table, self.chosen = names, secret, table, chosen
        self.sides = {side: _names(own) for side, own in (sides or {}).items()}
        self.knows = {name: _names(own) for name, own in (knows or {}).items()}


@dataclass(frozen=True, kw_only=True)
class CardText:
    """The game's own words, for its columns of effects."""

    verbs: Mapping[str, str] = field(default_factory=dict)
    """Each phrase, with the name of the method that carries it out."""
    words: Mapping[str, Sequence[str]] = field(default_factory=dict)
    """The lists that a phrase may take a word from, as in `{suit}`."""
    counts: Mapping[str, str] = field(default_factory=dict)
    """Each thing to count, with the name of its list, or of a method that takes a seat."""
    in_play: str = ""
    """The same for the pieces whose triggers are in force."""


def marker(game: type, name: str, kind: type[T]) -> T | None:
    """A game is free to use the name for anything else."""
    value = getattr(game, name, None)
    return value if isinstance(value, kind) else None
