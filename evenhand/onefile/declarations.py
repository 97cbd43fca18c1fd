"""Checks what a one-file game's class declares, and makes a manifest of it."""

from __future__ import annotations

from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import TypeVar

from evenhand.engine import COUNT, NAME, Column, Manifest, Measured, State, Switch, Table, Words
from evenhand.engine.log import MOST_ACTION_KINDS
from evenhand.engine.state import ELIMINATED
from evenhand.engine.umpire import MOST_DECISIONS
from evenhand.errors import InputError, suggestion
from evenhand.lab import game_names
from evenhand.onefile.authoring import Game
from evenhand.onefile.markers import CardText, Factions, Hidden, Public, Sealed, Teams, marker
from evenhand.onefile.text import Language

T = TypeVar("T")

MOST_PLAYERS = 12
COLUMN_KINDS = ("number", "decimal", "text", "flag", "choice", "effects")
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

    def teams(self, players: range) -> dict[int, list[int]]:
        if not (declared := marker(self.game, "teams", Teams)):
            return {}
        given, found = declared.teams, {}
        for count in players:
            if len(given) == 1 and isinstance(sides := given[0], int) and sides > 1:
                found[count] = [seat % sides for seat in range(count)]
                continue
            own = [team for team in given if isinstance(team, list | tuple)]
            places = [[n for n, team in enumerate(own) if seat in team] for seat in range(count)]
            found[count] = [place[0] for place in places if len(place) == 1]
            if len(found[count]) < count or len(set(found[count])) < 2:
                raise self.error(
                    "teams",
                    f"put each of {count} seats in one of two or more teams, as in Teams(2) or "
                    "Teams([0, 2], [1, 3])",
                )
        if self.game.cooperative:
            raise self.error("teams", "be left out, since the game is co-operative")
        return found

    def factions(self, players: range) -> dict[int, list[str]]:
        """Those of a table are filled in once it has been read."""
        if not (declared := marker(self.game, "factions", Factions)):
            return {}
        if declared.table:
            if declared.names or declared.table not in [x.name for x in self.game.tables]:
                raise self.error("factions", "name one of `tables`, and no factions of its own")
            return {count: [] for count in players}
        first, found = next(iter(declared.names), None), {}
        for count in players:
            given = first.get(count, ()) if isinstance(first, Mapping) else declared.names
            found[count] = [name for name in given if isinstance(name, str) and name]
            if not count <= len(found[count]) == len(given):
                example = 'Factions("Wolves", "Bears"), where a name may be repeated'
                raise self.error("factions", f"name at least {count}, as in {example}")
        every = {name for names in found.values() for name in names}
        sides = [name for names in declared.sides.values() for name in names]
        for name in [*sides, *declared.knows, *(x for own in declared.knows.values() for x in own)]:
            self.require("factions", "faction", name, every)
        if len(set(sides)) < len(sides) or (sides and self.teams(players)):
            raise self.error(
                "factions", "put a faction on one side at most, and go without `teams`"
            )
        return found

    def require(self, where: str, what: str, name: str, names: Collection[str]) -> None:
        if name not in names:
            wanted = f"not name {name!r}, which is no {what}. {suggestion(name, names)}"
            raise self.error(where, wanted.removesuffix("."))

    def hidden(self, words: Words) -> list[Hidden]:
        example = 'Hidden("deck", hands="hands")'
        hides = self.listed("hidden", Hidden, f"[{example}]")
        public = marker(self.game, "public", Public) or Public()
        for one in hides:
            names = [*one.piles, *one.hands, *one.facing_out, *one.ledgers, *public.names]
            if not all(isinstance(name, str) for name in names):
                raise self.error("hidden", f"give names in quotes, as in {example}")
            for name in one.ledgers:
                self.require("hidden", "ledger", name, words.ledgers)
        return hides

    def language(self, words: Words, tables: list[Table], hides: list[Hidden]) -> Language | None:
        text = marker(self.game, "card_text", CardText)
        if not any(column.kind == "effects" for table in tables for column in table.own_columns):
            if text:
                raise self.error("tables", 'have a Column of the kind "effects", for `card_text`')
            return None
        try:
            return Language(self.game, text or CardText(), words, [t.name for t in tables], hides)
        except InputError as error:
            raise self.error("card_text", str(error)) from None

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


def _with_text(column: Column, language: Language | None) -> Column:
    if column.kind != "effects":
        return column
    return replace(column, vocabulary=language, default=column.default or "")


def manifest_of(game: type[Game], path: Path) -> Manifest:
    if path.stem in game_names():
        raise InputError("has the name of a shipped game. Rename the file.", at=path)
    declared = _Declarations(path, game)
    if hasattr(game, "setup") and game.set_up is Game.set_up:
        raise declared.error("setup", "be called set_up")
    if not isinstance(game.long_game, int) or not 0 < game.long_game <= MOST_DECISIONS:
        raise declared.error("long_game", f"be a number of decisions, up to {MOST_DECISIONS:,}")
    words = declared.words()
    hides = declared.hidden(words)
    taking = declared.listed("taking", str, '["buy"]')
    if not set(taking) <= words.actions.keys():
        raise declared.error("taking", "hold only kinds that `actions` declares")
    sealed = marker(game, "sealed", Sealed)
    if sealed and not all(isinstance(kind, str) and kind in words.actions for kind in sealed.kinds):
        raise declared.error("sealed", 'name kinds that `actions` declares, as in Sealed("bid")')
    measured = Measured("components", taking or list(words.actions), cost="cost")
    players, tables = declared.players(), declared.tables()
    language = declared.language(words, tables, hides)
    factions = marker(game, "factions", Factions) or Factions()
    words.notes[ELIMINATED] = "The seat is out of the game."
    return Manifest(
        name=path.stem,
        title=str(game.title or game.__name__),
        players=players,
        words=words,
        switches=declared.switches(),
        tables=[
            replace(table, own_columns=[_with_text(c, language) for c in table.own_columns])
            for table in tables
        ],
        teams=declared.teams(players),
        factions=declared.factions(players),
        faction_table=factions.table,
        factions_are_chosen=factions.chosen,
        sides=factions.sides,
        lowest_wins=game.lowest_wins is True,
        state=State,
        compiled=game.compiled,
        random_pace=RANDOM_PACE,
        cooperative=bool(game.cooperative),
        caveat=f"The rules are those of {path.name}."
        + (
            ""
            if hides or sealed
            else " It declares nothing hidden, so bots see all but the luck to come."
        ),
        measured=[measured],
    )
