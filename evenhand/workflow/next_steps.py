"""Looks for the changes that bring a scorecard's rows into line, and tries them on fresh deals."""

from __future__ import annotations

import dataclasses
import math
from collections.abc import Iterator, Sequence
from contextlib import nullcontext, suppress
from operator import itemgetter

import numpy as np
from msgspec.structs import replace

from evenhand.bots.roster import EXPERT, LEARNED, RANDOM, STANDARD
from evenhand.database.logs import read_table
from evenhand.engine.factions import SWITCH
from evenhand.engine.streams import Stream
from evenhand.errors import InputError
from evenhand.findings.intervals import Z
from evenhand.findings.scorecard import levers
from evenhand.findings.scorecard import measures as m
from evenhand.findings.scorecard.card import Scorecard
from evenhand.findings.scorecard.levers import Lever, Line, Search, Trial, badness, overshoots
from evenhand.findings.scorecard.rows import Row, Verdict
from evenhand.findings.slices import Workbench
from evenhand.findings.worth.repricing import repricings
from evenhand.footer import FRESH
from evenhand.games import STARTING_SCORE
from evenhand.record import LADDER, Cell, Record
from evenhand.study.keys import resized
from evenhand.util.lists import grouped
from evenhand.workflow.trying import Rig
from evenhand.workflow.workers import Workers

SATURATED = 0.05
MOST_SEARCHES, MOST_LINEUPS = 2, 2
FEWEST_GAMES, MOST_GAMES, MOST_WITH_NETWORK = 40, 4000, 2000
# A lever is played until the gap is so many standard errors, and must then close a third of it.
SHARPNESS, TEST_SHARPNESS, LEFT = 3, 10, 2 / 3
FURTHER, NARROWINGS, REWORKINGS, FINALISTS = (2, 4, 8), 2, 3, 3


def _is_a_habit(card: Scorecard, row: Row) -> bool:
    return not card.doubts(row).keys().isdisjoint([("bot", LEARNED), ("bot", EXPERT)])


class Searcher:
    """For one row that is out of line."""

    def __init__(self, card: Scorecard, row: Row, bench: Workbench, workers: Workers) -> None:
        self.card, self.row, self.search = card, row, Search(row)
        self.start = badness(row, row.fault)
        # An aim may lie between two values. Then one that is in line will do, though little nearer.
        self.slack = (row.tests[0].margin or 0) * (row.measure.fault == "either")
        table = (row.variant, row.finding.players or card.case.players)
        cells = (cell for cell in card.record.cells if cell.names[:2] == table)
        self.cell = max(cells, key=lambda c: c.lineup == (row.finding.lineup or card.case.lineup))
        self.rig = Rig(card.record, self.cell, bench, workers)
        # A lever is judged on the row's own subject, unless another could take its place.
        subjects = [row.finding.series] if row.finding.series and row.metric not in m.ENDED else []
        self.measure = replace(row.measure, subjects=subjects)
        self.gaps = np.array([test.gap for test in row.tests])
        self.left: dict[str, np.ndarray] = {}
        """By a lever's key: the gap that it left to each of the row's subjects."""
        self.lines: dict[tuple[object, ...], Line] = {}

    def needed(self, sharpness: float) -> int:
        """The games in which the row's gap is so many standard errors."""
        low, high = self.row.tests[0].ends
        return math.ceil(self.row.finding.n * (sharpness * (high - low) / 2 / Z / self.start) ** 2)

    def test_games(self, budget: int) -> int:
        """As many as the cell has, or more for a gap so small that its cure would not show."""
        more = min(round(self.needed(TEST_SHARPNESS), -2), budget) * (self.row.metric != m.EFFECT)
        return min(max(self.cell.games, more), MOST_GAMES)

    def line(self, lever: Lever) -> dict[int, float]:
        """For its number and way: the gap that so many steps left to the row's own subject."""
        line = self.lines.get((lever.setting, *lever.stride))
        moves = line.moves.items() if line else ()
        return {steps: self.row.fault * (self.gaps[0] + own[0]) for steps, own in moves}

    def screen(self, tried: Sequence[Lever], games: int) -> list[tuple[float, Lever]]:
        """How far out each leaves the row, on the study's own deals."""
        cell = resized(self.cell, games, games * self.row.finding.note.from_events)
        found = self.rig.rows(tried, [self.measure], cell, self.card.record.seed)
        self.search.tried += [lever for lever, _ in found]
        for lever, rows in found:
            gaps = {test.series: test.gap for test in rows[0].tests}
            self.left[lever.key] = np.array([gaps.get(x.series, x.gap) for x in self.row.tests])
            if lever.steps:
                new = Line(lever, self.rig.game.switch(lever.setting.name), {0: 0 * self.gaps})
                line = self.lines.setdefault((lever.setting, *lever.stride), new)
                line.moves[lever.steps] = self.left[lever.key] - self.gaps
        return [(badness(rows[0], self.row.fault), lever) for lever, rows in found if rows[0].tests]

    def best_of_each(self, found: list[tuple[float, Lever]]) -> list[tuple[float, Lever]]:
        """Of each switch, with the best first. What the study has already only shows the way."""
        ranked = sorted((x for x in found if x[1].key not in self.rig.known), key=itemgetter(0))
        return [own[0] for own in grouped(ranked, lambda pair: pair[1].setting).values()]

    def first_levers(self) -> list[Lever]:
        """The designer's own step comes first. A choice that the study itself makes is left."""
        card, game = self.card, self.rig.game
        apart = [s.name for s in card.sweeps.differences(card.variant, card.rival or card.variant)]
        apart += [card.ladder.setting.name] if card.ladder else []
        fixed = [one.name for one in game.switches if type(one.default) is not int]
        left = {SWITCH, *card.outline.about, *set(apart).intersection(fixed)}
        if not card.evidence.equal_lineups:  # It asks what its settings do to each way of playing.
            left |= {setting.name for setting in card.sweeps.settings}
        switches = [x for x in game.switches if x is not STARTING_SCORE and x.name not in left]
        hints = list(levers.hinted(game, self.cell, self.row))
        self.search.had_a_hint = bool(hints)
        own = levers.switch_levers(switches, self.cell, self.row)
        # A number that the variant has moved may only need to go further.
        return [*hints, *sorted(own, key=lambda lever: lever.setting.name not in apart)]

    def further(self, found: list[tuple[float, Lever]], is_first: bool) -> list[Lever]:
        """The likeliest numbers go further at first, and are then narrowed down."""
        found = sorted(found, key=itemgetter(0))
        played, new = [lever for _, lever in found], list[Lever]()
        hopeful = [lever for gap, lever in found if lever.steps and gap < self.start]
        too_far = [lever for lever in played if levers.crossing(self.line(lever))]
        if is_first and all(gap > LEFT * self.start for gap, _ in found):
            # A rule may do nearly all its harm at any strength but none. And a game that is always
            # won shows nothing of a change, until it is a large one.
            is_stuck = not SATURATED < self.row.finding.estimate < 1 - SATURATED
            for lever in (x for x in played if x.steps):
                switch = self.rig.game.switch(lever.setting.name)
                is_off = sum(lever.stride) < 0 and switch.low == 0
                far = lever.turned_off(switch) if is_off else lever.times(4 * lever.steps, switch)
                new += [far] * (
                    (is_off or is_stuck) and all(far.changes != x.changes for x in played)
                )
        for lever in [*too_far[:1], *hopeful[: 1 + is_first]]:
            line, bolder = self.line(lever), [times * lever.steps for times in FURTHER]
            usual = bolder if is_first else levers.between(lever.steps, line)
            for steps in levers.crossing(line) or usual:
                further = lever.times(steps, self.rig.game.switch(lever.setting.name))
                new += [further] * all(further.changes != x.changes for x in (*played, *new))
        return new

    def screen_switches(self, budget: int) -> list[tuple[float, Lever]]:
        """Each a step each way, and then further."""
        todo = self.first_levers()
        spare = min(budget // (len(todo) + 2 * len(FURTHER) + NARROWINGS), MOST_GAMES)
        games = max(spare, min(self.needed(SHARPNESS), budget // 6), FEWEST_GAMES)
        first = todo[: max(budget // games * 2 // 3, 1)]
        self.search.untried, left = len(todo) - len(first), max(budget // games - len(first), 0)
        found, self.search.games = self.screen(first, games), games
        for stage in range(1 + NARROWINGS):
            new = self.further(found, not stage)[:left]
            found += self.screen(new, games)
            left -= len(new)
        return found

    def screen_pairs(self, most: float, games: int) -> list[tuple[float, Lever]]:
        """Those that should leave less than `most`. What the best really did corrects the rest."""
        guesses, gaps = levers.pairs(self.lines.values()), self.gaps
        found: list[tuple[float, Lever]] = []
        for _ in range(REWORKINGS):
            left = [(abs(gaps + moves).max(), x) for x, moves in guesses.values()]
            new = [x for gap, x in sorted(left, key=itemgetter(0))[:FINALISTS] if gap < most]
            new = [lever for lever in new if lever.key not in self.left]
            found = sorted(found + self.screen(new, games), key=itemgetter(0))
            if not found or found[0][0] < (self.row.tests[0].margin or 0):
                break
            gaps = self.left[found[0][1].key] - guesses[found[0][1].key][1]
        return found

    def best_switches(self, budget: int) -> Iterator[Lever]:
        """A number has had many chances to be lucky. So each switch's best plays a longer final.

        Two numbers may cure what neither can, so the likeliest pairs follow if none is a cure.
        """
        best, margin = (
            self.best_of_each(self.screen_switches(budget)),
            self.row.tests[0].margin or 0,
        )
        games = max(min(self.cell.games, budget // FINALISTS), self.search.games)
        if best[1:] and games > self.search.games:
            best = self.best_of_each(self.screen([lever for _, lever in best[:FINALISTS]], games))
        least = min([self.start, *(gap for gap, _ in best)])
        if least >= max(2 * margin, self.start / 3):
            both = self.screen_pairs(least / 2, games)[:1]
            best = [pair for pair in both if pair[0] <= LEFT * least] + best
        most = max(LEFT * self.start, 2 * self.slack)  # The fresh deals are stricter.
        yield from (lever for gap, lever in best[:2] if gap <= most)

    def head_starts(self, budget: int) -> Iterator[Lever]:
        """Play may change with a head start, as in a race. So one that leaves a gap is worked out
        again, both from its games and from how far it moved the seats."""
        has_them = any(switch is STARTING_SCORE for switch in self.rig.game.switches)
        cell, game = self.cell, self.card.record.game_of(self.cell.variant)
        games, was = min(cell.games, 10 * MOST_GAMES), cell.rules.get(STARTING_SCORE.name)
        found: list[tuple[float, Lever]] = []
        for _ in range(REWORKINGS * (has_them and self.row.metric in (m.SEATS, m.TEAMS))):
            seats = read_table(self.rig.workers.locate(cell) or [], "seats", games)
            new = [dataclasses.replace(x, was=was) for x in levers.head_starts(seats, game, cell)]
            for _, best in found[:1]:
                new += levers.rescaled(best, self.gaps, self.left[best.key])
            new = [own[0] for own in grouped(new, lambda x: x.key).values()]
            played = self.screen(
                [x for x in new if x.key not in self.left], self.test_games(budget)
            )
            found = sorted(found + played, key=itemgetter(0))
            if not played or found[0][0] <= min(self.row.tests[0].margin or 0, self.start / 2):
                break
            cell = self.rig.cells[-1]
        yield from (lever for _, lever in found[:1])

    def price(self) -> Iterator[Lever]:
        """The new costs have been tried with the fresh deals. Those that helped go together."""
        changes = repricings(self.card.evidence, self.row.tests)
        self.search.tried += (tried := [Lever(x.setting, x.cost, x.new) for x in changes])
        kept = [lever for lever, change in zip(tried, changes, strict=True) if change.helps]
        yield from (dataclasses.replace(first, others=kept[1:]) for first in kept[:1])

    def helps(self, row: Row) -> bool:
        """It is clearly better and has not overshot, or it is in line now, and surely nearer."""
        way = self.row.fault
        after, before = badness(row, way), badness(row.rival or row, way)
        is_halved = after <= min(before / 2, (before + self.start) / 4)
        is_sure = bool(row.change and row.change.lies_wholly(-way))
        is_nearer = (is_halved and is_sure) or bool(row.change and row.change.is_clear)
        is_cured = row.standing is Verdict.FINE and is_nearer
        is_near = after <= max(LEFT * before, self.slack) and row.fault != -way
        return is_near and (is_cured or row.moved == -way)

    def gain(self, row: Row) -> float:
        """In sizes that matter."""
        before, after = (badness(one, self.row.fault) for one in (row.rival or row, row))
        return (before - after) / (row.tests[0].margin or 1e-9)

    def with_the_network(self, trials: Sequence[Trial], seed: int) -> None:
        """A change mends only a habit if it does nothing for stronger bots, or is less fair."""
        record, rig = self.card.record, self.rig
        ladder = next(one.record for one in record.experiments if one.kind == LADDER)
        if LEARNED not in ladder.bots or set(self.cell.bots) != {STANDARD}:
            return
        games = min(self.cell.games, MOST_WITH_NETWORK)
        cell = resized(self.cell, games, games * self.row.finding.note.from_events)
        cell = replace(cell, bots=[LEARNED] * cell.players, pace=min(c.pace for c in ladder.cells))
        levers = [trial.lever for trial in trials]
        measures = [self.measure, *(one for one in self.card.measures if one.fairer)]
        for lever, (row, *rest) in rig.rows(levers, measures, cell, seed, ladder.bots):
            if row.tests and row.rival:
                trial, worse = trials[levers.index(lever)], [x for x in rest if x.gain < 0]
                trial.stronger = [*worse, row][0]
                trial.helps = not worse and (not row.fault or self.gain(row) >= 1)

    def with_other_lineups(self, trials: Sequence[Trial], seed: int) -> None:
        """Those of equal bots. A change that only fits one way of playing is unfair to another."""
        evidence, levers = self.card.evidence, [trial.lever for trial in trials]
        cells = [x for x in self.card.record.cells if x.names[:2] == self.cell.names[:2]]
        cells = [x for x in cells if x.lineup in evidence.equal_lineups and RANDOM not in x.bots]
        measures = [self.measure, *(one for one in self.card.measures if one.fairer)]
        for other in [x for x in cells if x is not self.cell and self.measure.fairer][
            :MOST_LINEUPS
        ]:
            games = min(other.games, MOST_WITH_NETWORK)
            cell = resized(other, games, games * self.row.finding.note.from_events)
            for lever, rows in self.rig.rows(levers, measures, cell, seed):
                harmed = [row for row in rows if row.gain < 0 or overshoots(row, self.row)]
                trial = trials[levers.index(lever)]
                trial.others.append([*harmed, *rows][0])
                trial.helps = trial.helps and not harmed

    def rank(self, trial: Trial) -> tuple[bool, bool, float]:
        """The game's own switch comes before a head start, unless that does far more."""
        left = badness(trial.row, self.row.fault) if trial.row else 0
        left += 2 * (self.row.tests[0].margin or 0) * trial.lever.is_a_head_start
        return not trial.helps, any(x.fault or x.measure.fairer for x in trial.worse), left

    def finalists(self, budget: int) -> list[Lever]:
        """Where an edit to the tables has left a fault as it was, they are found in the game
        without the edit. So the next edit finds those games played."""
        row, rival, scout = self.row, self.row.rival, self
        if rival and rival.tests and rival.fault == row.fault and row.verdict is Verdict.SAME:
            variants = [self.card.record.variant(one.variant) for one in (row, rival)]
            is_same_subject = rival.finding.series == row.finding.series
            if is_same_subject and (variants[0].rules, variants[0].game) == (
                variants[1].rules,
                variants[1].game,
            ):
                scout = Searcher(self.card, rival, self.rig.bench, self.rig.workers)
                scout.search = self.search
        found = [*scout.best_switches(budget), *scout.head_starts(budget)]
        self.rig.cells = scout.rig.cells
        return found

    def run(self, budget: int) -> Search:
        card, target, is_priced = self.card, self.row, self.row.metric == m.EFFECT
        if _is_a_habit(card, target):
            return Search(target, is_a_habit=True)
        tried = [*self.price()] if is_priced else self.finalists(budget)
        games, seed = self.test_games(budget), Stream(card.record.seed, FRESH).new_seed()
        cell = resized(self.cell, games, games if target.finding.note.from_events else None)
        measures = [self.measure if one is target.measure else one for one in card.measures]
        if m.is_a_league(card.evidence):  # Only one of its matches is played.
            best = next(one for one in m.MEASURES if one.ask == m.BOTS)
            measures = [best, *(one for one in measures if one.ask != m.BOTS)]
        for lever, rows in self.rig.rows(tried, measures, cell, seed):
            own = (row for row in rows if row.measure is self.measure and row.tests and row.rival)
            if lever.key in self.rig.known:
                continue
            row = next(own, None)
            helps = is_priced or bool(row and self.helps(row))
            self.search.trials.append(
                Trial(lever, rows, row, helps, bool(row and self.gain(row) > 2 / 3))
            )
        self.with_the_network([x for x in self.search.trials if x.helps and x.row], seed)
        self.with_other_lineups([x for x in self.search.trials if x.helps and x.row], seed)
        self.search.trials.sort(key=self.rank)
        return self.search


def step_budget(record: Record, cell: Cell) -> float:
    """The games for the first search to screen its levers with."""
    games = min(cell.games, MOST_GAMES)
    return record.step_games or min(max(3 * games, 2000), max(20 * cell.pace, games))


def search_for_steps(
    card: Scorecard, bench: Workbench, workers: Workers
) -> tuple[list[Search], list[str]]:
    """For the worst rows. Also gives the keys of the cells that were played."""
    targets: dict[str, Row] = {}
    faults = levers.to_mend(card) if card.record.step_games != 0 else []
    for row in sorted(faults, key=lambda row: _is_a_habit(card, row)):
        if row.tests and (row.metric == m.EFFECT or not row.finding.note.side_study):
            metric = m.FACTIONS if row.metric == m.MATCH_UPS else row.metric
            targets.setdefault(metric if row.ask == m.FAIR else row.ask, row)
    searches, keys = [], []
    for number, row in enumerate(list(targets.values())[:MOST_SEARCHES], 1):
        with suppress(InputError) if not workers.cores else nullcontext():  # Its game may be gone.
            searcher = Searcher(card, row, bench, workers)
            searches.append(searcher.run(int(step_budget(card.record, searcher.cell) / number)))
            keys += [cell.key for cell in searcher.rig.cells]
    return searches, keys
