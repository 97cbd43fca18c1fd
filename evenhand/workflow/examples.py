"""Plays the examples of a game's rulebook, and says where the game goes otherwise."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path

from evenhand.engine.components import Row
from evenhand.engine.log import Log
from evenhand.errors import HaltedError, InputError, Problem, Problems, quoted, where_it_failed
from evenhand.games import LoadedGame
from evenhand.hashing import fingerprint
from evenhand.positions.arranging import ROLLS
from evenhand.positions.laws import Law, last_moves
from evenhand.positions.scenario import MismatchError, Performance, Stage
from evenhand.study.examples import laws_in, places_in, read_examples
from evenhand.study.kinds import Given
from evenhand.study.variants import Draft, VariantReader

DEALS = 3
"""An example must hold however the luck falls that it leaves open."""
BY_LUCK = (
    "It holds on another deal, so it rests on a card or a roll that the example leaves to luck, "
    "unless the rules are at fault."
)
STILL_WRONG = (
    "this position was marked as wrong. Under 'expect:', correct what should be otherwise, and "
    "then delete the line 'wrong:'."
)


class Examiner:
    """`tables` stand in for those that have no file beside the game."""

    def __init__(
        self, game: LoadedGame, files: Sequence[Path], tables: Mapping[str, Sequence[Row]]
    ) -> None:
        self.game, self.files = game, {file: read_examples(file) for file in files}
        self.laws: list[Law] = laws_in(self.files.values())
        self.tables = {n: list(x) for n, x in tables.items() if not game.usual_table(n).exists()}
        self.stages: dict[str, Stage] = {}
        self.count = sum(len(given["examples"]) for given in self.files.values())

    def _stage(self, reader: VariantReader, shared: Given, example: Given) -> Stage:
        game, reader.problems = self.game, Problems()
        draft = Draft("", example.entry, game, tables=self.tables)
        draft = reader.finished(reader.changed(reader.changed(draft, shared), example))
        if reader.problems.found:
            reader.files.clear()
            reader.problems.raise_any()
        counted = next((one for one in (example, shared) if "players" in one), None)
        players = counted["players"] if counted else min(game.players, key=lambda n: abs(n - 2))
        with (counted.at["players"] if counted else example.entry).blamed():
            game.check_players(players)
        with example.entry.blamed():
            setup = game.setup(players, draft.rules, draft.tables)
            rows = {name: [dict(row.cells) for row in own] for name, own in draft.tables.items()}
            if (key := fingerprint(players, setup.rules, rows)) not in self.stages:
                self.stages[key] = game.stage(game.ruleset(setup), places_in(self.laws))
        return self.stages[key]

    def _fault(self, stage: Stage, example: Given, seed: int) -> InputError | None:
        """A mistake in the writing is raised, and a game that goes otherwise is returned."""
        performance = None
        try:
            state = stage.deal(seed, Log(), example["position"], False)
            performance = Performance(stage, state, self.laws)
            for step in example["moves"].entries("moves") if "moves" in example else ():
                performance.step(step)
            if "expect" in example:
                performance.expect(example["expect"])
            if left := getattr(state, "rolls", None):
                message = f"the game never rolled the last {len(left)} of '{ROLLS}'."
                raise MismatchError(message, at=example.entry.place)
        except MismatchError as error:
            *others, last = error.problems
        except (InputError, HaltedError):
            raise
        except Exception as error:
            others, last = (
                [],
                Problem(f"it crashed.\n{where_it_failed(error)}", example.entry.place),
            )
        else:
            return None
        moves = f"\n{last_moves(performance.happenings)}" if performance else ""
        return InputError(*others, replace(last, message=last.message + moves))

    def _play(self, stage: Stage, example: Given) -> None:
        if "wrong" in example:
            raise example.at["wrong"].error(STILL_WRONG)
        seeds = [example["deal"]] if "deal" in example else range(1, DEALS + 1)
        faults = [self._fault(stage, example, seed) for seed in seeds]
        if fault := next(filter(None, faults), None):
            *others, last = fault.problems
            luck = "" if all(faults) else f"\n{BY_LUCK}"
            raise InputError(*others, replace(last, message=last.message + luck))

    def faults(self) -> list[Problem]:
        found = []
        for file, shared in self.files.items():
            reader = VariantReader(file.parent, Problems())
            for name, example in shared["examples"].items():
                try:
                    self._play(self._stage(reader, shared, example), example)
                except InputError as error:
                    title = f"In the example {quoted(name)}"
                    found += [replace(x, message=f"{title}, {x.message}") for x in error.problems]
        return found
