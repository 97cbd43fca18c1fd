"""Plays a game in many ways, and notes the switches, columns and card text that come up."""

from __future__ import annotations

import math
import time
from collections.abc import Iterator
from contextlib import (
    contextmanager,
    suppress,
)
from dataclasses import replace
from itertools import count
from pathlib import Path
from typing import Any

import msgspec

from evenhand.bots.greedy import GreedyBot
from evenhand.bots.roster import STANDARD, BotSpec, make_bot
from evenhand.bots.uniform import RandomBot
from evenhand.engine import Ruleset, Setup, Switch, Value
from evenhand.engine.actions import Actions
from evenhand.engine.bot import Bot
from evenhand.engine.effects import CHOICE, WHEN
from evenhand.engine.factions import SWITCH
from evenhand.engine.log import Log
from evenhand.engine.play import decide, seat_bots
from evenhand.engine.transcript import events
from evenhand.errors import InputError
from evenhand.footer import Unreached
from evenhand.games import STARTING_SCORE, load_game
from evenhand.loading.sources import Sources
from evenhand.onefile.pieces import Component
from evenhand.onefile.roles import Faction
from evenhand.onefile.text import Prompter
from evenhand.record import Record
from evenhand.workflow.seating import Seating

MOST_GAMES, LONGEST_GAME, QUICK_PACE = 2000, 3000, 20
OUR_COLUMNS = ("name", "count", "source")


class Request(msgspec.Struct):
    record: Record
    results: str
    moves: int
    """The budget. A move that a bot imagines counts too."""
    seconds: float | None
    has_its_bots: bool
    """Whether the study has been run, so that its own bots can play."""


class _Cells(dict[str, Any]):
    """Notes the columns that are read."""

    read: set[str]

    def __getitem__(self, column: str) -> Any:
        self.read.add(column)
        return super().__getitem__(column)


def _other_values(switch: Switch, value: Value) -> list[Value]:
    if isinstance(value, bool):
        return [not value]
    if isinstance(value, int):
        near = (value + 1, value - 1, value // 2, 2 * value, switch.low)
        return [x for x in dict.fromkeys(near) if x != value and switch.low <= x <= switch.high]
    if isinstance(value, list):
        return [[min(2 * x + 1, switch.high) for x in value], [switch.low] * len(value)]
    return [choice for choice in switch.choices if choice != value]


class Surveyor:
    """Plays one game's code, at each of its tables and under other values of its switches."""

    def __init__(self, request: Request, variants: list[str], sources: Sources) -> None:
        self.request, self.record, self.game = request, request.record, load_game(sources, None)
        self.moves = self.games = 0
        self.read: set[str] = set()
        self.fired: set[tuple[str, str]] = set()
        self.logged: set[str] = set()
        cells = [cell for cell in self.record.cells if cell.variant in variants]
        tables = {(cell.variant, cell.players): cell.rules for cell in cells}
        for players in self.game.players:
            with suppress(InputError):
                rules = self.game.resolve_rules(self.record.variant(variants[0]).rules, players)
                tables.setdefault((variants[0], players), rules)
        self.rulesets: dict[tuple[str, int], Ruleset] = {}
        for (variant, players), rules in tables.items():
            with suppress(InputError):
                setup = self.game.restore(players, rules, self.record.components(variant))
                self.rulesets[variant, players] = self.game.ruleset(self._watching(setup))
        self.seated = [cell for cell in cells if request.has_its_bots and cell.pace >= QUICK_PACE]
        switches = (x for x in self.game.switches if x is not STARTING_SCORE and x.name != SWITCH)
        self.idle = {switch.name: switch for switch in switches}
        self.tried: set[str] = set()
        self.changed: dict[tuple[int, str, str], Ruleset | None] = {}

    def _watching(self, setup: Setup) -> Setup:
        tables = {}
        for name, rows in setup.tables.items():
            tables[name] = [replace(row, cells=_Cells(row.cells)) for row in rows]
            for row in tables[name]:
                vars(row.cells)["read"] = set() if self.game.is_one_file else self.read
        return replace(setup, tables=tables)

    @contextmanager
    def _listening(self) -> Iterator[None]:
        """This process does nothing else, so the library's classes can be made to tell."""
        take = Prompter._take

        def read(piece: object, name: str) -> object:
            self.read.add(name)
            return object.__getattribute__(piece, name)

        def fire(prompter: Prompter, state: Any, effect: Any) -> None:
            self.fired.add((list(state.ruleset.items)[state.script.item], effect.text))
            take(prompter, state, effect)

        hooks = [(Component, "__getattribute__", read), (Faction, "__getattribute__", read)]
        for kind, name, hook in [*hooks, (Prompter, "_take", fire)]:
            setattr(kind, name, hook)
        yield
        setattr(Prompter, "_take", take)  # noqa: B010

    def _play(self, ruleset: Ruleset, bots: list[Bot], seed: int) -> object:
        """Gives all that could tell this game from another."""
        log, actions, offers = Log(), Actions(), list[int]()
        seat_bots(bots, seed)
        state = ruleset.start(seed, log)
        while not state.over and len(offers) < LONGEST_GAME:
            state.apply(decide(state, bots[state.seat], actions))
            offers.append(actions.count)
        self.games += 1
        self.moves += len(offers) + sum(bot.imagined for bot in set(bots))
        rows = list(events(ruleset, log))
        self.logged.update(row.item for row in rows if row.item)
        return rows, offers, state.ranks(), state.wins(), state.end_reason

    def _bots(self, ruleset: Ruleset, is_keen: bool) -> list[Bot]:
        seats = range(ruleset.players)
        if is_keen and self.game.bot:
            return [make_bot(self.game, ruleset, BotSpec(STANDARD)) for _ in seats]
        return [GreedyBot() if is_keen else RandomBot() for _ in seats]

    def _under(self, ruleset: Ruleset, switch: str, value: Value) -> Ruleset | None:
        """None if the game cannot be played so."""
        setup, key = ruleset.setup, (id(ruleset), switch, repr(value))
        if key not in self.changed:
            self.changed[key] = None
            with suppress(InputError):
                usual = self.game.resolve_rules({}, setup.players)
                own = {name: x for name, x in setup.rules.items() if x != usual.get(name)}
                changed = self.game.setup(setup.players, own | {switch: value}, setup.tables)
                self.changed[key] = self.game.ruleset(changed)
        return self.changed[key]

    def _vary(
        self, ruleset: Ruleset, switch: Switch, turn: int, is_keen: bool, usual: object
    ) -> None:
        value = ruleset.setup.rules[switch.name]
        values = _other_values(switch, switch.default if isinstance(value, dict) else value)
        if values and (other := self._under(ruleset, switch.name, values[turn % len(values)])):
            played = None
            self.tried.add(switch.name)
            with suppress(Exception):  # No study plays this value, so its faults are no fault here.
                played = self._play(other, self._bots(other, is_keen), turn)
            if played != usual:
                self.idle.pop(switch.name, None)

    def _play_the_study(self, turn: int) -> None:
        cell = self.seated[turn % len(self.seated)]
        seating = Seating(self.record, cell, Path(self.request.results))
        ruleset = self.rulesets[cell.variant, cell.players]
        specs = map(seating.spec, self.record.bots_in(cell))
        bots = [make_bot(self.game, ruleset, spec, cell.rules) for spec in specs]
        for number in range(len(self.rulesets) * 4):
            self._play(ruleset, bots, seating.seed(turn * 1000 + number))

    def play(self) -> None:
        """A third of the games are keen, since chance play never reaches much of a game."""
        rulesets, every = list(self.rulesets.values()), [*self.idle.values()]
        deadline = time.process_time() + (self.request.seconds or math.inf)
        with self._listening():
            for turn in count():
                is_spent = self.moves > self.request.moves or self.games >= MOST_GAMES
                if turn >= len(rulesets) and (is_spent or time.process_time() > deadline):
                    break
                ruleset, is_keen = rulesets[turn % len(rulesets)], turn // len(rulesets) % 3 == 2
                usual = self._play(ruleset, self._bots(ruleset, is_keen), turn)
                words = [x for x in every if isinstance(x.default, bool | str)]
                due = [*self.idle.values(), *(words[turn % len(words) :][:1] if words else [])]
                for switch in {one.name: one for one in due}.values():
                    self._vary(ruleset, switch, turn, is_keen, usual)
                if self.seated and turn % (8 * len(rulesets)) == 0:
                    self._play_the_study(turn // (8 * len(rulesets)))

    def unreached_data(self) -> Iterator[Unreached]:
        switches = (name for name in self.idle if name in self.tried)
        yield from (Unreached("switch", name, "changed nothing") for name in switches)
        for table in self.game.tables:
            columns = (x for x in table.columns if x.name not in OUR_COLUMNS and not x.vocabulary)
            for column in (column for column in columns if column.name not in self.read):
                yield Unreached("column", f"{table.name}: {column.name}", "was never read")
        tables = (
            own for ruleset in self.rulesets.values() for own in ruleset.setup.tables.values()
        )
        idle: dict[str, None] = {}
        for row in (row for own in tables for row in own if row.copies and "name" in row.cells):
            name, columns = row.text("name"), (x for x in row.table.columns if x.vocabulary)
            clauses = [x for one in columns for y in row.effects(one.name) for x in y.within()]
            for clause in (x for x in clauses if x.verb not in (CHOICE, WHEN)):
                is_met = (
                    (name, clause.text) in self.fired
                    if self.game.is_one_file
                    else any(item.startswith(name) for item in self.logged)
                )
                idle |= {} if is_met else {f"{name}: {clause.text}": None}
        yield from (Unreached("text", text, "never fired") for text in idle)
