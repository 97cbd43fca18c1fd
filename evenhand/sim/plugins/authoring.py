"""What a designer's own game is written against. docs/your-own-game.md is the reference."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Mapping, MutableSequence, Sequence
from functools import total_ordering
from typing import TYPE_CHECKING, Any, ClassVar, TypeVar

if TYPE_CHECKING:
    from evenhand.sim.core.switches import Switch
    from evenhand.sim.core.tables import Table
    from evenhand.sim.plugins.adapter import PluginState

T = TypeVar("T")
Names = Mapping[str, str] | Sequence[str]
"""Names alone, or each with its meaning."""

CURRENT_SEAT: Any = -2


@total_ordering
class Component:
    """A row of a table, such as a card. Its columns are its attributes, and it never changes."""

    name: str
    _row: int

    def __init__(self, row: int, cells: Mapping[str, object]) -> None:
        self.__dict__.update(cells, _row=row)

    def __getattr__(self, column: str) -> Any:
        columns = ", ".join(name for name in self.__dict__ if not name.startswith("_"))
        raise AttributeError(f"a component has no column '{column}'. It has: {columns}")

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


class Hidden:
    """Names the game's attributes whose contents are secret, and could have been swapped.

    Each of `piles` is a list that nobody may look at. Each of `hands` is a list with a list for
    each seat, which only that seat may look at. With `per_seat`, a rival's cards could only have
    been swapped among that rival's own `hands`, as with a sealed bid from a known hand.
    """

    def __init__(
        self, *piles: str, hands: str | Sequence[str] = (), per_seat: bool = False
    ) -> None:
        self.piles = piles
        self.hands = (hands,) if isinstance(hands, str) else tuple(hands)
        self.per_seat = per_seat


class Game:
    """Subclass this. An instance is one game in progress, and its attributes are the position.

    Evenhand copies the instance when a bot looks ahead, so keep all that changes on `self`.
    """

    title: ClassVar[str] = ""
    player_counts: ClassVar[Sequence[int]] = (2,)
    cooperative: ClassVar[bool] = False
    actions: ClassVar[Names] = ()
    taking: ClassVar[Sequence[str]] = ()
    ledgers: ClassVar[Names] = ()
    switches: ClassVar[Sequence[Switch]] = ()
    tables: ClassVar[Sequence[Table]] = ()
    hidden: ClassVar[Sequence[Hidden]] = ()

    _engine: PluginState
    seat: int
    """Whose decision it is, from 0."""
    round: int
    """0 during set-up, and 1 when play begins."""

    # What the author supplies.

    def set_up(self) -> None:
        """Lay out the table, as attributes of `self`."""

    def legal_actions(self) -> Iterable[Hashable]:
        """What `self.seat` may do: each a kind, or a tuple of a kind, an item and any details."""
        raise NotImplementedError("the game needs a method legal_actions(self)")

    def apply(self, action: Any) -> None:
        """Carry out a legal action, and all that follows from it up to the next decision."""
        raise NotImplementedError("the game needs a method apply(self, action)")

    def tiebreaks(self, seat: int) -> Sequence[int]:
        """What parts equal scores, in order. More is better."""
        return ()

    def estimate(self, seat: int) -> float:
        """How well the seat stands in an unfinished game, in points. Bots look ahead to this."""
        return self.total("score", seat)

    # What the author may use.

    @property
    def players(self) -> int:
        return self._engine.players

    @property
    def rules(self) -> Mapping[str, Any]:
        """The value of each switch."""
        return self._engine.plugin.rules

    def components(self, table: str) -> list[Component]:
        """A new list of the table's rows, each as many times as its count."""
        return self._engine.plugin.components(table)

    def total(self, ledger: str, seat: int | None = CURRENT_SEAT) -> int:
        """A ledger's total for the current seat, or another. None is the table as a whole."""
        return self._engine.total_of(ledger, self.seat if seat == CURRENT_SEAT else seat)

    def change(
        self,
        ledger: str,
        amount: int,
        cause: str = "",
        item: object = None,
        seat: int | None = CURRENT_SEAT,
    ) -> None:
        """Add to a ledger, and log why."""
        who = self.seat if seat == CURRENT_SEAT else seat
        self._engine.add_to(ledger, amount, cause, item, who, self.round)

    def roll(self, sides: int = 6) -> int:
        """A die from 1 to `sides`. Each seat has its own run of luck."""
        return self._engine.roll(self.seat, sides)

    def shuffle(self, pile: MutableSequence[Any], deck: str = "deck") -> None:
        """Shuffle in place. Give each deck a name, so that a change to one leaves the others."""
        self._engine.shuffle(pile, deck)

    def next_seat(self, count_rounds: bool = True) -> None:
        """Pass the turn on. With `count_rounds`, a new round begins when it comes to seat 0."""
        self.seat = (self.seat + 1) % self.players
        self.round += count_rounds and self.seat == 0

    def finish(self, reason: str = "finished", won: bool = False) -> None:
        """End the game. The highest score wins, or the whole team does if `won`."""
        self._engine.finish(str(reason), bool(won))
