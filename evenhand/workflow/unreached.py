"""Finds the rules that never come up: `python -m evenhand.workflow.unreached`, on a `Request`.

It has a process of its own, since the game must be imported afresh, as plain Python.
"""

from __future__ import annotations

import ast
import json
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator, Mapping
from contextlib import (
    AbstractContextManager,
    contextmanager,
    nullcontext,
    redirect_stdout,
    suppress,
)
from dataclasses import replace
from itertools import count, groupby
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
from evenhand.errors import InputError, explained
from evenhand.footer import Coverage, Unreached
from evenhand.games import STARTING_SCORE, LoadedGame, load_game
from evenhand.lab import SHIPPED, SIM, game_names
from evenhand.loading.sets import restart_unsalted
from evenhand.loading.sources import Sources
from evenhand.loading.watchdog import forbid_prompts, watched
from evenhand.onefile.pieces import Component
from evenhand.onefile.roles import Faction
from evenhand.onefile.text import Prompter
from evenhand.portable import relative
from evenhand.record import Record
from evenhand.results import study_folder
from evenhand.workflow.seating import Seating

THOROUGH, BRIEF = 300_000, 25_000
"""Budgets, in moves. One that a bot imagines counts too."""
MOST_GAMES, LONGEST_GAME, QUICK_PACE = 2000, 3000, 20
NOT_RULES = ("narration", "features", "arranging")
"""The modules of a game on the engine that only show it or set it up."""
NOT_PLAY = [
    r"^\s*(raise|assert)\b", r"if (__name__|TYPE_CHECKING)",
    r"def (__repr__|__str__|__hash__|__eq__|__lt__|estimate|standing|describe|details_of|facts"
    r"|observe|observe_action|loose_pieces|pieces_by_seat|thing_of)\(",
]  # fmt: skip
OUR_COLUMNS = ("name", "count", "source")


class Request(msgspec.Struct):
    record: Record
    results: str
    moves: int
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


def _rules_modules(game: LoadedGame) -> list[str]:
    sources, kinds = game.sources, getattr(game.state, "__mro__", ())
    if game.is_one_file:
        return list(sources.files)
    found = [kind.__module__.partition(".")[2] for kind in kinds]
    for module in (module for module in found if module in sources.files):
        imported = (x for x in sources.imports(module) if not sources.is_package(x))
        found += [
            x for x in dict.fromkeys(imported) if x not in found and not x.endswith(NOT_RULES)
        ]
    return [module for module in found if module in sources.files]


def _unreached_code(file: str, text: str, report: Mapping[str, Any]) -> Iterator[Unreached]:
    lines, missing = text.splitlines(), set(report["missing_lines"])
    statements = sorted({*report["executed_lines"], *missing})
    found = []
    for is_missing, run in groupby(statements, missing.__contains__):
        first, *rest = run
        if is_missing:
            more = f", nor did the lines after it up to {rest[-1]}" if rest else ""
            found.append((first, "line", f"never ran{more}"))
    tests = {x.lineno: x for x in ast.walk(ast.parse(text)) if isinstance(x, ast.If)}
    for start, end in report["missing_branches"]:
        if start in tests and start not in missing and end not in missing:
            is_body = tests[start].body[0].lineno <= end <= (tests[start].body[-1].end_lineno or 0)
            found.append((start, "branch", f"was never {'true' if is_body else 'false'}"))
    for line, kind, verdict in sorted(found):
        yield Unreached(kind, lines[line - 1].strip(), verdict, file, line)


class Surveyor:
    """Plays one game's code, at each of its tables and under other values of its switches."""

    def __init__(self, request: Request, variants: list[str], sources: Sources) -> None:
        self.request, self.record, self.game = request, request.record, load_game(sources, None)
        self.moves = self.games = 0
        self.read: set[str] = set()
        self.fired: set[tuple[str, str]] = set()
        self.logged: set[str | None] = set()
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
        self.logged.update(row.item for row in rows)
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

    def play(self, moves: int) -> None:
        """A third of the games are keen, since chance play never reaches much of a game."""
        rulesets, every = list(self.rulesets.values()), [*self.idle.values()]
        with self._listening():
            for turn in count():
                if turn >= len(rulesets) and (self.moves > moves or self.games > MOST_GAMES):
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
        yield from (Unreached("switch", name, "changed nothing") for name in self.idle)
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
                    else name in self.logged
                )
                idle |= {} if is_met else {f"{name}: {clause.text}": None}
        yield from (Unreached("text", text, "never fired") for text in idle)


def _covered(request: Request, variants: list[str], path: Path) -> Coverage:
    import coverage  # The process that asks for it has no use for this.

    sources = Sources(path)
    files = [str(file.resolve()) for file in sources.files.values()]
    tracer = coverage.Coverage(data_file=None, branch=True, include=files, config_file=False)
    tracer.set_option("report:exclude_lines", NOT_PLAY)
    tracer.set_option("run:disable_warnings", ["no-data-collected", "no-ctracer"])
    with tracer.collect():
        surveyor = Surveyor(request, variants, sources)
        surveyor.play(request.moves)
    found = list[Unreached]()
    with tempfile.TemporaryDirectory() as folder:
        for module in _rules_modules(surveyor.game):
            file, written = sources.files[module], Path(folder, "coverage.json")
            tracer.json_report([str(file.resolve())], outfile=str(written))
            (report,) = json.loads(written.read_bytes())["files"].values()
            found += _unreached_code(relative(file, sources.lab), sources.texts[module], report)
    return Coverage(surveyor.games, [*surveyor.unreached_data(), *found])


def _measure(request: Request) -> Coverage:
    """Of the study's first game. A variant's own code shows its change in the report."""
    record = request.record
    game = record.game_of(record.variants[0].name)
    variants = [one.name for one in record.variants if record.game_of(one.name).code == game.code]
    folder = study_folder(record, Path(request.results))
    return _covered(
        request, variants, folder / game.file if game.file else SHIPPED / SIM / game.name
    )


@contextmanager
def measuring(request: Request) -> Iterator[Callable[[], Coverage]]:
    """Begins at once, and gives a function that waits for the result."""
    command = [sys.executable, "-P", "-m", __name__]
    with tempfile.TemporaryFile() as asked, tempfile.TemporaryFile() as answer:
        asked.write(msgspec.json.encode(request))
        asked.seek(0)
        process = subprocess.Popen(command, stdin=asked, stdout=answer, stderr=subprocess.DEVNULL)

        def result() -> Coverage:
            if status := process.wait():
                return Coverage(fault=f"Its process ended with the status {status}.")
            answer.seek(0)
            return msgspec.json.decode(answer.read().splitlines()[-1], type=Coverage)

        try:
            yield result
        finally:
            process.kill()
            process.wait()


def for_a_report(
    record: Record, results: Path, can_play: bool
) -> AbstractContextManager[Callable[[], Coverage | None]]:
    """Only of a designer's own game, and not in a very small study."""
    game = record.game_of(record.variants[0].name)
    if can_play and game.file and game.name not in game_names() and record.is_worth_confirming:
        return measuring(Request(record, str(results), BRIEF, True))
    return nullcontext(lambda: None)


def main() -> None:
    restart_unsalted(__spec__.name)
    request = msgspec.json.decode(sys.stdin.buffer.read(), type=Request)
    forbid_prompts()
    try:
        with watched(), redirect_stdout(sys.stderr):
            found = _measure(request)
    except Exception as error:
        found = Coverage(fault=explained(error))
    sys.stdout.buffer.write(b"\n" + msgspec.json.encode(found))


if __name__ == "__main__":
    main()
