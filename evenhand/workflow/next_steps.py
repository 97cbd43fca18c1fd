"""Looks for the changes that bring a scorecard's rows into line, and tries them on fresh deals."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from contextlib import nullcontext, suppress

from msgspec.structs import replace

from evenhand.bots.roster import EXPERT, LEARNED
from evenhand.database.logs import read_table
from evenhand.engine.factions import SWITCH
from evenhand.engine.state import STALLED
from evenhand.engine.streams import Stream
from evenhand.engine.switches import BY_SEAT, each_seat
from evenhand.errors import InputError
from evenhand.findings.analyse import estimates_of, judged, study_metrics
from evenhand.findings.intervals import Z
from evenhand.findings.scorecard import components, levers
from evenhand.findings.scorecard import measures as m
from evenhand.findings.scorecard.card import Scorecard
from evenhand.findings.scorecard.levers import Lever, Search, Trial, badness
from evenhand.findings.scorecard.rows import Row, Verdict, rows_for
from evenhand.findings.slices import Workbench
from evenhand.footer import AT_PRICE, FRESH
from evenhand.games import STARTING_SCORE
from evenhand.hashing import fingerprint
from evenhand.record import Case, Record
from evenhand.results import study_folder
from evenhand.study.code import game_in
from evenhand.study.document import parse_document
from evenhand.study.keys import first_id, resized, with_keys
from evenhand.study.sweeps import Setting
from evenhand.workflow.workers import Workers

MOST_SEARCHES = 2
FEWEST_GAMES, MOST_GAMES, PILOT = 40, 4000, 2
# A lever is played until the gap is so many standard errors, and must then close a third of it.
SHARPNESS, LEFT = 3, 2 / 3
FURTHER = (2, 4, 8)


class Searcher:
    """For one row that is out of line."""

    def __init__(self, card: Scorecard, row: Row, bench: Workbench, workers: Workers) -> None:
        self.card, self.row, self.bench, self.workers = card, row, bench, workers
        self.record, self.search, self.keys = card.record, Search(row), list[str]()
        own = [
            c
            for c in self.record.cells
            if c.names[:2] == (row.variant, row.finding.players or card.case.players)
        ]
        self.cell = max(
            own, key=lambda cell: cell.lineup == (row.finding.lineup or card.case.lineup)
        )
        self.game = game_in(
            self.record, self.cell.variant, study_folder(self.record, workers.folder.root)
        )
        # A lever is judged on the row's own subject, unless another could take its place.
        is_fixed = row.finding.series and row.metric not in m.PLACES
        self.measure = (
            replace(row.measure, subjects=[row.finding.series or ""]) if is_fixed else row.measure
        )

    def varied(self, tried: Sequence[Lever], games: int, logged: int, seed: int) -> Record:
        """A variant for each lever that the game accepts, named by its place, after the row's."""
        record, cell = self.record, resized(self.cell, games, logged)
        base = replace(record.variant(cell.variant), name="", like="", minor=False, label="")
        variants, tables, taken = [replace(base, name="as it is")], dict(record.tables), set[int]()
        cells = [replace(cell, variant=variants[0].name, first_id=first_id((), taken))]
        for number, lever in enumerate(tried):
            variant, setting = replace(base, name=str(number)), lever.setting
            if setting.table:
                rows = components.edited(
                    record.components(cell.variant)[setting.table], setting, lever.value
                )
                tables[key := fingerprint(rows)] = rows
                variant = replace(variant, tables=variant.tables | {setting.table: key})
            else:
                variant = replace(variant, rules=variant.rules | {setting.name: lever.value})
            with suppress(InputError):
                rules = self.game.resolve_rules(variant.rules, cell.players)
                own = {name: tables[key] for name, key in variant.tables.items()}
                self.game.ruleset(self.game.restore(cell.players, rules, own))
                variants.append(variant)
                cells.append(
                    replace(
                        cell, variant=variant.name, rules=rules, first_id=first_id((number,), taken)
                    )
                )
        case = Case(players=cell.players, lineup=cell.lineup)
        return with_keys(
            replace(
                record,
                variants=variants,
                cells=cells,
                tables=tables,
                seed=seed,
                asked=case,
                experiments=[],
                playtests=[],
            )
        )

    def rows_of(self, record: Record, is_whole: bool) -> list[Row]:
        """A few games come first, since a setting may well make a game crash, or never end."""
        pilot = replace(
            record, cells=[resized(cell, min(cell.games, PILOT)) for cell in record.cells]
        )
        self.keys += [cell.key for cell in record.cells]
        sound = [
            cell.variant
            for cell in self.workers.play(pilot, True).cells
            if STALLED
            not in read_table(self.workers.locate(cell) or [], "games", PILOT)["end_reason"]
        ]
        record = self.workers.play(
            replace(record, cells=[c for c in record.cells if c.variant in sound]), True
        )
        if not record.cells:
            return []
        bases = {row.finding.note.base for row in (self.card.rows if is_whole else [self.row])}
        metrics = [
            one
            for one in study_metrics(record, self.bench)
            if one.name in bases or one.name == "out_of_order"
        ]
        if not (found := estimates_of(record, self.bench, metrics)):
            return []
        measures = [
            self.measure if one is self.row.measure else one
            for one in self.card.measures
            if is_whole or one is self.row.measure
        ]
        return rows_for(judged(record, found), measures)

    def screen(self, tried: Sequence[Lever], games: int) -> list[tuple[float, Lever]]:
        """How far out each leaves the row, on the study's own deals."""
        logged = games * self.row.finding.note.from_events
        rows = (
            self.rows_of(self.varied(tried, games, logged, self.record.seed), False)
            if tried
            else []
        )
        found = [
            (badness(row, self.row.fault), tried[int(row.variant)])
            for row in rows
            if row.variant.isdigit() and row.tests
        ]
        self.search.tried += [lever for _, lever in found]
        return found

    def hints(self) -> Iterator[Lever]:
        """The designer's own step, if it sets or sweeps one switch."""
        step = self.row.measure.step_for(self.row.fault, self.row.finding.series)
        keys = parse_document(step.yaml, "a step").plain() if step else None
        for key, given in keys.items() if isinstance(keys, dict) and len(keys) == 1 else ():
            for name, values in (
                given.items()
                if key in ("rules", "sweep") and isinstance(given, dict) and len(given) == 1
                else ()
            ):
                for value in values if key == "sweep" and isinstance(values, list) else [values]:
                    with suppress(InputError):
                        if (value := self.game.checked(name, value)) != self.cell.rules[name]:
                            self.search.had_a_hint = True
                            yield Lever(Setting(name), self.cell.rules[name], value)

    def best_switch(self, budget: int) -> Iterator[Lever]:
        """Each a step each way. The likeliest numbers then go further, and are narrowed down."""
        row, card, start = self.row, self.card, badness(self.row, self.row.fault)
        apart = [s.name for s in card.sweeps.differences(card.variant, card.rival or card.variant)]
        switches = [
            one for one in self.game.switches
            if one is not STARTING_SCORE and one.name not in (SWITCH, *card.outline.about)
            and (one.name not in apart or type(one.default) is int)
        ]  # fmt: skip
        if not (todo := [*self.hints(), *levers.switch_levers(switches, self.cell, row)]):
            return
        low, high = row.tests[0].ends
        needed = math.ceil(row.finding.n * (SHARPNESS * (high - low) / 2 / Z / start) ** 2)
        games = max(
            min(budget // (len(todo) + 8), MOST_GAMES), min(needed, budget // 6), FEWEST_GAMES
        )
        left = budget // games
        first = todo[: max(left * 2 // 3, 1)]
        self.search.untried, left = len(todo) - len(first), left - len(first)
        found = self.screen(first, games)
        for is_first in (True, False, False):
            numbers = sorted(
                (pair for pair in found if pair[1].steps and pair[0] < start), key=lambda p: p[0]
            )
            if is_first:
                more = [(one, steps) for _, one in numbers[:2] for steps in FURTHER]
            else:
                more = [
                    (one, steps)
                    for _, one in numbers[:1]
                    for steps in levers.between(one, [x for _, x in found])
                ]
            new = [one.times(steps, self.game.switch(one.setting.name)) for one, steps in more]
            seen = [(one.setting, one.value) for _, one in found]
            new = [
                one
                for n, one in enumerate(new)
                if (one.setting, one.value) not in seen + [(x.setting, x.value) for x in new[:n]]
            ][:left]
            found, left = found + self.screen(new, games), left - len(new)
        least, lever = min(found, key=lambda pair: pair[0], default=(start, todo[0]))
        yield from [lever] * (least <= LEFT * start)

    def head_starts(self) -> Iterator[Lever]:
        if self.row.metric in (m.SEATS, m.TEAMS) and any(
            one is STARTING_SCORE for one in self.game.switches
        ):
            seats = read_table(
                self.workers.locate(self.cell) or [], "seats", min(self.cell.games, 20 * MOST_GAMES)
            )
            if starts := levers.head_starts(
                seats, self.record.game_of(self.cell.variant), self.cell
            ):
                was, setting = self.cell.rules[STARTING_SCORE.name], Setting(STARTING_SCORE.name)
                yield Lever(
                    setting,
                    was,
                    {
                        BY_SEAT: [
                            a + b for a, b in zip(each_seat(was, len(starts)), starts, strict=True)
                        ]
                    },
                )

    def price(self) -> Iterator[Lever]:
        evidence, effect = self.card.evidence, self.row.finding
        if (cost := components.cost_of(self.record, effect)) and components.alike(
            evidence, m.EFFECT + AT_PRICE, effect
        ):
            self.search.tried.append(Lever(cost[0], cost[1], cost[1]))
            if price := components.fair_price(evidence, effect):
                yield Lever(cost[0], cost[1], price.step)

    def helps(self, row: Row) -> bool:
        """It is clearly better for it, or else it is in line now, and far nearer than it was."""
        way = self.row.fault
        after, before = badness(row, way), badness(row.rival or row, way)
        is_nearer = after <= (before + badness(self.row, way)) / 4
        is_clear = bool(row.change and row.change.is_clear)
        is_cured = row.standing is Verdict.FINE and (is_nearer or is_clear)
        return after <= LEFT * before and (is_cured or row.moved == -way)

    def run(self, budget: int) -> Search:
        if {("bot", LEARNED), ("bot", EXPERT)} & self.card.doubts(self.row).keys():
            return Search(self.row, is_a_habit=True)
        is_priced = self.row.metric == m.EFFECT
        tried = (
            list(self.price()) if is_priced else [*self.best_switch(budget), *self.head_starts()]
        )
        self.search.tried += tried
        games, seed = min(self.cell.games, MOST_GAMES), Stream(self.record.seed, FRESH).new_seed()
        logged = games if self.row.finding.note.from_events else min(self.cell.logged, games)
        rows = self.rows_of(self.varied(tried, games, logged, seed), True) if tried else []
        for number, lever in enumerate(tried):
            if own := [row for row in rows if row.variant == str(number) and row.rival]:
                row = next((one for one in own if one.measure is self.measure and one.tests), None)
                price = (
                    components.fair_price(self.card.evidence, self.row.finding)
                    if is_priced
                    else None
                )
                self.search.trials.append(
                    Trial(lever, own, row, price, bool(price or (row and self.helps(row))))
                )
        self.search.trials.sort(key=self.rank)
        return self.search

    def rank(self, trial: Trial) -> tuple[bool, bool, float]:
        """The game's own switch comes before a head start, unless that does far more."""
        left = badness(trial.row, self.row.fault) if trial.row else 0
        is_ours = trial.lever.is_a_head_start
        return (
            not trial.helps,
            bool(trial.worse),
            left + 2 * (self.row.tests[0].margin or 0) * is_ours,
        )


def search_for_steps(
    card: Scorecard, bench: Workbench, workers: Workers
) -> tuple[list[Search], list[str]]:
    """For the worst rows. Also gives the keys of the cells that were played."""
    targets: dict[str, Row] = {}
    for row in card.faults if card.record.step_games != 0 else []:
        if row.tests and (row.metric == m.EFFECT or not row.finding.note.side_study):
            targets.setdefault(row.metric if row.ask == m.FAIR else row.ask, row)
    searches, keys = [], []
    for number, row in enumerate(list(targets.values())[:MOST_SEARCHES], 1):
        with suppress(InputError) if not workers.cores else nullcontext():  # Its game may be gone.
            searcher = Searcher(card, row, bench, workers)
            games = min(searcher.cell.games, MOST_GAMES)
            budget = card.record.step_games or min(
                max(3 * games, 2000), max(20 * searcher.cell.pace, games)
            )
            searches.append(searcher.run(int(budget / number)))
            keys += searcher.keys
    return searches, keys
