"""Checks what a one-file game's class declares, and makes a manifest of it."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import TypeVar

from evenhand.engine import COUNT, NAME, Manifest, Measured, State, Switch, Table, Words
from evenhand.engine.log import MOST_ACTION_KINDS
from evenhand.engine.umpire import MOST_DECISIONS
from evenhand.errors import InputError
from evenhand.lab import game_names
from evenhand.onefile.authoring import Game
from evenhand.onefile.pieces import Hidden

T = TypeVar("T")

MOST_PLAYERS = 12
COLUMN_KINDS = ("number", "decimal", "text", "flag", "choice")
MOST_LEDGERS = 100
RANDOM_PACE = 1000  # In games a second.


class _Declarations:
    """Checks what a game's class declares."""

    def __init__(self, path: Path, game: type[Game]) -> None:
        self.path = path
        self.game = game

    def error(self, name: str, wanted: str) -> InputError:
        return InputError(
            f"`{name}` in the class {self.game.__name__} must {wanted}.", at=self.path
        )

    def listed(self, name: str, kind: type[T], example: str) -> list[T]:
        values = getattr(self.game, name)
        if (
            isinstance(values, str)
            or not isinstance(values, Sequence)
            or not all(isinstance(value, kind) for value in values)
        ):
            raise self.error(name, f"be a list, as in {name} = {example}")
        return list(values)

    def meanings(self, name: str, most: int) -> dict[str, str]:
        given = getattr(self.game, name)
        if not isinstance(given, Mapping):
            names = self.listed(name, str, '["one", "another"]')
            given = {word: f"The game's {word}." for word in names}
        if len(given) > most or not all(isinstance(word, str) and word for word in given):
            raise self.error(name, f"hold at most {most} names, each of them text")
        return {word: str(meaning) for word, meaning in given.items()}

    def words(self) -> Words:
        ledgers = self.meanings("ledgers", MOST_LEDGERS)
        if "action" in ledgers:
            raise self.error("ledgers", "not hold 'action', which the log uses for decisions")
        words = Words(ledgers.pop("score", "Points."))
        words.ledgers |= ledgers
        words.actions |= self.meanings("actions", MOST_ACTION_KINDS)
        if not words.actions:
            raise self.error(
                "actions", 'name the kinds of action, as in actions = ["roll", "hold"]'
            )
        return words

    def players(self) -> range:
        if "players" in vars(self.game):
            raise self.error("players", "be called player_counts, as in player_counts = [2, 3, 4]")
        counts = sorted(set(self.listed("player_counts", int, "[2, 3, 4]")))
        fewest = 1 if self.game.cooperative else 2
        if (
            not counts
            or counts[-1] - counts[0] >= len(counts)
            or not fewest <= counts[0] <= counts[-1] <= MOST_PLAYERS
        ):
            raise self.error(
                "player_counts",
                f"be consecutive numbers from 2 to {MOST_PLAYERS}, or from 1 if cooperative = True",
            )
        return range(counts[0], counts[-1] + 1)

    def switches(self) -> list[Switch]:
        switches = self.listed("switches", Switch, '[Switch("target", 100, "Points to win.")]')
        for switch in switches:
            try:
                if not isinstance(switch.default, int | str | list):
                    raise InputError("Use a whole number, a flag, a word or a list of numbers.")
                switch.check(switch.default)
            except InputError as error:
                wanted = f"give {switch.name} a default that fits its low, high or choices"
                raise self.error("switches", f"{wanted}. {error}".removesuffix(".")) from None
        return switches

    def tables(self) -> list[Table]:
        """Every table has names, and may have counts."""
        usual = (replace(NAME, optional=True), replace(COUNT, default=1, optional=True))
        tables = []
        for table in self.listed("tables", Table, '[Table("cards", "The deck.", [Column(...)])]'):
            names = [column.name for column in table.own_columns]
            if not all(name.isidentifier() and name.islower() for name in [table.name, *names]):
                raise self.error("tables", "have names and columns in small letters and _")
            if odd := [c.kind for c in table.own_columns if c.kind not in COLUMN_KINDS]:
                raise self.error(
                    "tables", f"have columns of the kinds {COLUMN_KINDS}, not {odd[0]!r}"
                )
            added = [column for column in usual if column.name not in names]
            own = [replace(column, _in_own_game=True) for column in table.own_columns]
            tables.append(replace(table, own_columns=[*added, *own]))
        return tables


def manifest_of(game: type[Game], path: Path) -> Manifest:
    if path.stem in game_names():
        raise InputError("has the name of a shipped game. Rename the file.", at=path)
    declared = _Declarations(path, game)
    if hasattr(game, "setup") and game.set_up is Game.set_up:
        raise declared.error("setup", "be called set_up")
    if not isinstance(game.long_game, int) or not 0 < game.long_game <= MOST_DECISIONS:
        raise declared.error("long_game", f"be a number of decisions, up to {MOST_DECISIONS:,}")
    words = declared.words()
    hides = declared.listed("hidden", Hidden, '[Hidden("deck", hands="hands")]')
    taking = declared.listed("taking", str, '["buy"]')
    if not set(taking) <= words.actions.keys():
        raise declared.error("taking", "hold only kinds that `actions` declares")
    return Manifest(
        name=path.stem,
        title=str(game.title or game.__name__),
        players=declared.players(),
        words=words,
        switches=declared.switches(),
        tables=declared.tables(),
        state=State,
        compiled=game.compiled,
        random_pace=RANDOM_PACE,
        cooperative=bool(game.cooperative),
        caveat=f"The rules are those of {path.name}."
        + ("" if hides else " It declares nothing hidden, so bots see all but the luck to come."),
        measured=[Measured("components", taking or list(words.actions), cost="cost")],
    )
