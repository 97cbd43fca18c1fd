"""Looks for the changes that bring a scorecard's rows into line, and tries them on fresh deals."""

from __future__ import annotations

import dataclasses
import math
from collections.abc import Iterator, Sequence
from contextlib import nullcontext, suppress
from itertools import combinations
from operator import itemgetter

from msgspec.structs import replace

from evenhand.bots.roster import EXPERT, LEARNED, STANDARD
from evenhand.database.logs import read_table
from evenhand.engine.factions import SWITCH
from evenhand.engine.streams import Stream
from evenhand.errors import InputError
from evenhand.findings.intervals import Z
from evenhand.findings.scorecard import levers
from evenhand.findings.scorecard import measures as m
from evenhand.findings.scorecard.card import Scorecard
from evenhand.findings.scorecard.levers import Lever, Search, Trial, badness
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

MOST_SEARCHES = 2
FEWEST_GAMES, MOST_GAMES, MOST_WITH_NETWORK = 40, 4000, 2000
# A lever is played until the gap is so many standard errors, and must then close a third of it.
SHARPNESS, LEFT = 3, 2 / 3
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
        self.gaps: dict[tuple[object, ...], dict[int, float]] = {}
        """For each number and way: the gap that so many steps left to the row's own subject."""
        self.shifts: dict[str, tuple[Lever, list[float]]] = {}
        """By a lever's name: how it moved each of the row's subjects."""

    def line(self, lever: Lever) -> dict[int, float]:
        return self.gaps.setdefault((lever.setting, *lever.stride), {0: self.row.tests[0].distance})

    def screen(self, tried: Sequence[Lever], games: int) -> list[tuple[float, Lever]]:
        """How far out each leaves the row, on the study's own deals."""
        cell = resized(self.cell, games, games * self.row.finding.note.from_events)
        found = self.rig.rows(tried, [self.measure], cell, self.card.record.seed)
        self.search.tried += [lever for lever, _ in found]
        for lever, rows in (pair for pair in found if pair[0].steps):
            gaps = {test.series: test.gap for test in rows[0].tests}
            moves = [gaps.get(test.series, test.gap) - test.gap for test in self.row.tests]
            self.line(lever)[lever.steps] = self.row.fault * (self.row.tests[0].gap + moves[0])
            self.shifts[lever.name] = lever, moves
        return [(badness(rows[0], self.row.fault), lever) for lever, rows in found if rows[0].tests]

    def best_of_each(self, found: list[tuple[float, Lever]]) -> list[tuple[float, Lever]]:
        """Of each switch, with the best first. What the study has already only shows the way."""
        ranked = sorted((x for x in found if x[1].name not in self.rig.known), key=itemgetter(0))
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

    def best_switch(self, budget: int) -> Iterator[Lever]:
        """Each a step each way. The likeliest numbers then go further, and are narrowed down."""
        todo, (low, high) = self.first_levers(), self.row.tests[0].ends
        needed = self.row.finding.n * (SHARPNESS * (high - low) / 2 / Z / self.start) ** 2
        spare = min(budget // (len(todo) + 2 * len(FURTHER) + NARROWINGS), MOST_GAMES)
        games = max(spare, min(math.ceil(needed), budget // 6), FEWEST_GAMES)
        first = todo[: max(budget // games * 2 // 3, 1)]
        self.search.untried, left = len(todo) - len(first), max(budget // games - len(first), 0)
        found, self.search.games = self.screen(first, games), games
        for stage in range(1 + NARROWINGS):
            found.sort(key=itemgetter(0))
            played, new = [lever for _, lever in found], list[Lever]()
            hopeful = [lever for gap, lever in found if lever.steps and gap < self.start]
            too_far = [lever for lever in played if levers.crossing(self.line(lever))]
            for lever in [*too_far[:1], *hopeful[: 1 if stage else 2]]:
                line, bolder = self.line(lever), [times * lever.steps for times in FURTHER]
                usual = levers.between(lever.steps, line) if stage else bolder
                for steps in levers.crossing(line) or usual:
                    further = lever.times(steps, self.rig.game.switch(lever.setting.name))
                    new += [further] * all(further.changes != x.changes for x in (*played, *new))
            found += self.screen(new[:left], games)
            left -= len(new[:left])
        # A number has had many chances to be lucky. So each switch's best plays a longer final.
        best = self.best_of_each(found)
        if best[1:] and (more := min(self.cell.games, budget // FINALISTS)) > games:
            best = self.best_of_each(self.screen([lever for _, lever in best[:FINALISTS]], more))
        most = max(LEFT * self.start, 2 * self.slack)  # The fresh deals are stricter.
        if all(gap > most for gap, _ in best):
            best = self.best_of_each(self.screen(self.pairs(), games))[:1]
        yield from (lever for gap, lever in best[:2] if gap <= most)

    def pairs(self) -> list[Lever]:
        """Two numbers may cure what neither can. These would, if what each did alone adds up."""
        found, gaps = list[tuple[float, Lever]](), [test.gap for test in self.row.tests]
        for (one, first), (other, second) in combinations(self.shifts.values(), 2):
            left = max(abs(sum(parts)) for parts in zip(gaps, first, second, strict=True))
            if one.setting != other.setting and left <= self.start / 3:
                found.append((left, dataclasses.replace(one, steps=0, others=[other])))
        is_far_out = self.row.tests[0].distance >= 2 * (self.row.tests[0].margin or 0)
        return [lever for _, lever in sorted(found, key=itemgetter(0))[: FINALISTS * is_far_out]]

    def head_starts(self) -> Iterator[Lever]:
        """Play may change with a head start. So one that leaves a gap is worked out again."""
        has_them = any(switch is STARTING_SCORE for switch in self.rig.game.switches)
        cell, game, found = self.cell, self.card.record.game_of(self.cell.variant), []
        for _ in range(REWORKINGS * (has_them and self.row.metric in (m.SEATS, m.TEAMS))):
            games = min(cell.games, 10 * MOST_GAMES)
            seats = read_table(self.rig.workers.locate(cell) or [], "seats", games)
            was = self.cell.rules[STARTING_SCORE.name]
            new = [dataclasses.replace(x, was=was) for x in levers.head_starts(seats, game, cell)]
            found += (played := self.screen(new, min(games, MOST_GAMES)))
            if not played or played[0][0] <= min(self.row.tests[0].margin or 0, self.start / 2):
                break
            cell = self.rig.cells[-1]
        yield from (lever for _, lever in sorted(found, key=itemgetter(0))[:1])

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
        is_sure = bool(row.change and all(way * end < 0 for end in row.change.ends))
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

    def rank(self, trial: Trial) -> tuple[bool, bool, float]:
        """The game's own switch comes before a head start, unless that does far more."""
        left = badness(trial.row, self.row.fault) if trial.row else 0
        left += 2 * (self.row.tests[0].margin or 0) * trial.lever.is_a_head_start
        return not trial.helps, bool(trial.worse), left

    def run(self, budget: int) -> Search:
        card, target, is_priced = self.card, self.row, self.row.metric == m.EFFECT
        if _is_a_habit(card, target):
            return Search(target, is_a_habit=True)
        tried = [*self.price()] if is_priced else [*self.best_switch(budget), *self.head_starts()]
        self.search.tried += tried
        games, seed = min(self.cell.games, MOST_GAMES), Stream(card.record.seed, FRESH).new_seed()
        cell = resized(self.cell, games, games if target.finding.note.from_events else None)
        measures = [self.measure if one is target.measure else one for one in card.measures]
        if m.is_a_league(card.evidence):  # Only one of its matches is played.
            best = next(one for one in m.MEASURES if one.ask == m.BOTS)
            measures = [best, *(one for one in measures if one.ask != m.BOTS)]
        for lever, rows in self.rig.rows(tried, measures, cell, seed):
            own = (row for row in rows if row.measure is self.measure and row.tests and row.rival)
            if lever.name in self.rig.known:
                continue
            row = next(own, None)
            helps = is_priced or bool(row and self.helps(row))
            self.search.trials.append(
                Trial(lever, rows, row, helps, bool(row and self.gain(row) > 2 / 3))
            )
        self.with_the_network([x for x in self.search.trials if x.helps and x.row], seed)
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
