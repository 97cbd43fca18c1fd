"""What a designer's own game is written against. docs/your-own-game.md is the reference."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterable, Mapping, MutableSequence, Sequence
from types import EllipsisType
from typing import TYPE_CHECKING, Any, ClassVar

if TYPE_CHECKING:
    from evenhand.engine.components import Table
    from evenhand.engine.switches import Switch
    from evenhand.onefile.adapter import PluginState
    from evenhand.onefile.markers import Hidden
    from evenhand.onefile.pieces import Component

Names = Mapping[str, str] | Sequence[str]
"""Names alone, or each with its meaning."""

Seat = int | EllipsisType | None
"""`...` is the current seat, and None the table as a whole."""


class Game:
    """Subclass this. An instance is one game in progress, and its attributes are the position.

    Evenhand copies the instance when a bot looks ahead, so keep all that changes on `self`.
    """

    title: ClassVar[str] = ""
    player_counts: ClassVar[Sequence[int]] = (2,)
    cooperative: ClassVar[bool] = False
    lowest_wins: ClassVar[bool] = False
    actions: ClassVar[Names] = ()
    taking: ClassVar[Sequence[str]] = ()
    ledgers: ClassVar[Names] = ()
    switches: ClassVar[Sequence[Switch]] = ()
    tables: ClassVar[Sequence[Table]] = ()
    hidden: ClassVar[Sequence[Hidden]] = ()
    compiled: ClassVar[bool] = False
    long_game: ClassVar[int] = 10_000

    _engine: PluginState
    seat: int
    """Whose decision it is, from 0."""
    round: int
    """0 during set-up, and 1 when play begins."""
    players: Any
    """How many there are. A game may put its own list of them here."""

    # What the author supplies.

    def set_up(self) -> None:
        """Lay out the table, as attributes of `self`."""

    def legal_actions(self) -> Iterable[Hashable]:
        """What `self.seat` may do: each a kind, or a tuple of a kind, an item and any details."""
        raise NotImplementedError("the game needs a method legal_actions(self)")

    def apply(self, action: Any) -> None:
        """Carry out a legal action, and all that follows from it up to the next decision."""
        raise NotImplementedError("the game needs a method apply(self, action)")

    def tiebreaks(self, seat: int) -> Sequence[float]:
        """What parts equal scores, in order. More is better."""
        return ()

    def estimate(self, seat: int) -> float:
        """How well the seat stands in an unfinished game, in points. Bots look ahead to this."""
        return self.total("score", seat)

    # What the author may use.

    @property
    def rules(self) -> Mapping[str, Any]:
        """The value of each switch."""
        return self._engine.plugin.rules

    def components(self, table: str) -> list[Component]:
        """A new list of the table's rows, each as many times as its count."""
        return self._engine.plugin.components(table)

    def total(self, ledger: str, seat: Seat = ...) -> int:
        """A ledger's total for the current seat, or another. None is the table as a whole."""
        return self._engine.total_of(ledger, seat)

    def change(
        self,
        ledger: str,
        amount: int,
        cause: str = "",
        item: object = None,
        seat: Seat = ...,
    ) -> None:
        """Add to a ledger, and log why."""
        self._engine.add_to(ledger, amount, cause, item, seat, self.round)

    def roll(self, sides: int = 6) -> int:
        """A die from 1 to `sides`. Each seat has its own run of luck."""
        return self._engine.roll(sides)

    def shuffle(self, pile: MutableSequence[Any], deck: str = "deck") -> None:
        """Shuffle in place. Give each deck a name, so that a change to one leaves the others."""
        self._engine.shuffle(pile, deck)

    def show_to(self, seat: int | Sequence[int] | None, pieces: Any, place: Any = None) -> None:
        """Show a seat, or several, or all, one piece of a hidden list, or the whole of it."""
        self._engine.show_to(seat, pieces, place)

    def faction_of(self, seat: int | EllipsisType = ...) -> Any:
        """Its name, which is empty until one is chosen. One from a table has its columns too."""
        return self._engine.faction_of(seat)

    def set_faction(self, name: object, seat: int | EllipsisType = ...) -> None:
        self._engine.set_faction(name, seat)

    def show_faction(self, seat: int | Sequence[int] | None, whose: int) -> None:
        """Show a seat, or several, or all, the secret faction of another."""
        self._engine.show_faction(seat, whose)

    def eliminate(self, seat: int | EllipsisType = ...) -> None:
        """It has no more turns, and finishes below all who outlast it."""
        self._engine.eliminate(seat, self.round)

    def seats_left(self) -> list[int]:
        """Those that have not been eliminated."""
        return self._engine.seats_left()

    def ask(
        self,
        options: Callable[[], Iterable[Any]],
        then: Callable[[Any], object],
        seat: int | EllipsisType = ...,
    ) -> None:
        """Once `apply` is done, have the seat choose one of `options()`, and pass it to `then`."""
        self._engine.ask(seat, options, then)

    def later(self, then: Callable[[], object]) -> None:
        """Call this once the questions so far have been answered."""
        self._engine.later(then)

    def play_text(self, piece: Component, column: str = "", seat: int | EllipsisType = ...) -> None:
        """Carry out the piece's effects. From the first choice on, they wait for `apply` to end."""
        self._engine.play_text(piece, column, seat, self.round)

    def next_seat(self, count_rounds: bool = True) -> None:
        """Pass the turn on. With `count_rounds`, a new round begins when it comes to seat 0."""
        playing = self._engine.playing
        seat = playing[(self.seat + 1) % len(playing)]
        if count_rounds and seat <= self.seat:
            self.round += 1
        self.seat = seat

    def finish(
        self,
        reason: str = "finished",
        won: bool = False,
        *,
        winner: int | str | Sequence[int] | None = None,
        draw: bool = False,
    ) -> None:
        """End the game. Scores decide it unless you say who wins. `won` is for co-operation."""
        self._engine.end(str(reason), bool(won), winner, bool(draw))
