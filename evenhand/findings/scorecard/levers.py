"""The changes that might bring a row into line: a game's switches, and head starts."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from itertools import combinations, pairwise, product
from typing import Any

import numpy as np
import polars as pl

from evenhand.engine import Switch, Value
from evenhand.engine.switches import BY_SEAT, each_seat, show
from evenhand.errors import InputError
from evenhand.findings.scorecard.card import Scorecard, gravity
from evenhand.findings.scorecard.measures import BOTS, ENDED, PLACES, SEATS
from evenhand.findings.scorecard.rows import Row
from evenhand.games import STARTING_SCORE, LoadedGame
from evenhand.record import Cell, GameRecord
from evenhand.study.sweeps import Setting
from evenhand.tables.document import parse_document
from evenhand.util.lists import evenly, grouped

ABOUT_SEATS = {"first", "second", "last", "later", "start", "seat", "order", "handicap", "finish"}
# The share of games that the best score must win, for a head start to mean anything.
BY_SCORE = 0.95
MOST_NUDGES, MOST_GUESSES = 200, 12
# A change by less than this share of a figure is not worth a mention.
SLIGHT = 0.03


@dataclass(frozen=True)
class Lever:
    """One setting at a new value. A number goes so many `steps` of its `stride` for each seat."""

    setting: Setting
    was: Any
    value: Any
    stride: Sequence[int] = ()
    steps: int = 0
    others: Sequence[Lever] = ()
    """Those that change along with it."""

    @property
    def is_a_head_start(self) -> bool:
        return self.setting == Setting(STARTING_SCORE.name) and not self.stride

    @property
    def parts(self) -> list[Lever]:
        return [replace(self, others=()), *self.others]

    @property
    def name(self) -> str:
        """For the variant that would have it."""
        if self.others:
            return "new_costs" if self.setting.table else "_".join(x.name for x in self.parts)
        value = "by seat" if isinstance(self.value, dict) else show(self.value)
        return re.sub(r"\W+", "_", f"{self.setting.row} {self.setting.name} {value}").strip("_")

    @property
    def changes(self) -> dict[str, Any]:
        """As a study gives them."""
        tables: dict[str, dict[str, dict[str, object]]] = {}
        for setting, value in ((one.setting, one.value) for one in self.parts):
            tables.setdefault(setting.table, {}).setdefault(setting.row, {})[setting.name] = value
        return {"edit": tables} if self.setting.table else {"rules": tables[""][""]}

    @property
    def key(self) -> str:
        return repr(self.changes)

    def meets(self, rules: Mapping[str, Any]) -> list[str]:
        """The like switches, such as other capacities, whose value this one reaches or passes."""
        if not self.stride or self.others or {type(self.was), type(self.value)} != {int}:
            return []
        sort = self.setting.name.rpartition("_")[2]
        like = {
            name: x for name, x in rules.items() if name.endswith(f"_{sort}") and type(x) is int
        }
        return [
            name
            for name, x in like.items()
            if x != self.was and (x - self.was) * (x - self.value) <= 0
        ]

    def turned_off(self, switch: Switch) -> Lever:
        return self.times(max(each_seat(self.was, len(self.stride))) - switch.low, switch)

    def times(self, steps: int, switch: Switch) -> Lever:
        before = each_seat(self.was, len(self.stride))
        moved = (x + steps * stride for x, stride in zip(before, self.stride, strict=True))
        values = [min(max(x, switch.low), switch.high) for x in moved]
        value = values[0] if len(set(values)) == 1 else {BY_SEAT: values}
        return Lever(self.setting, self.was, value, self.stride, steps)


@dataclass
class Line:
    """One number, moved one way. `moves` has what so many steps did to each subject of a row."""

    lever: Lever
    switch: Switch
    moves: dict[int, np.ndarray]

    def guesses(self) -> Iterator[tuple[Lever, np.ndarray]]:
        """Values among and beyond those played, each with what it should do."""
        played = sorted(self.moves)
        table = np.array([self.moves[steps] for steps in played])
        among, beyond = range(1, played[-1] + 1), range(played[-1], 4 * played[-1] + 1)
        for steps in sorted({*played[1:], *evenly(among, MOST_GUESSES), *evenly(beyond, 4)}):
            moves = np.array([np.interp(steps, played, column) for column in table.T])
            moves *= max(steps / played[-1], 1)
            lever = self.lever.times(steps, self.switch)
            if lever.value != self.lever.times(steps - 1, self.switch).value:  # Within its limits.
                yield lever, moves


@dataclass
class Trial:
    """A lever on fresh deals. `row` is the one that it was to mend, and `rows` are all of them."""

    lever: Lever
    rows: list[Row]
    row: Row | None
    helps: bool
    is_hopeful: bool
    """Whether it took the row some way towards its line."""
    stronger: Row | None = None
    """The same as `row`, with the game's network in every seat."""
    others: list[Row] = field(default_factory=list)
    """And with each other line-up of equal bots. Either is instead a row that it harmed, if any."""

    @property
    def worse(self) -> list[Row]:
        """Those that it made worse, or moved out of line."""
        others = (row for row in self.rows if row is not self.row)
        return [row for row in others if row.gain < 0 or row.fault * row.moved > 0]

    @property
    def perhaps_worse(self) -> list[Row]:
        """Those that went the wrong way by half of what matters, and by more than their noise."""

        def slipped(row: Row) -> bool:
            change = row.change
            is_large = change and 2 * change.distance >= (change.margin or 0)
            return bool(is_large and change and change.lies_wholly(-row.better))

        return [row for row in self.rows if row not in (self.row, *self.worse) and slipped(row)]

    @property
    def also(self) -> list[Row]:
        """The chief of the other rows that it moved. A head start is bound to move the scores."""
        moved = (row for row in self.rows if row.measure.opens and row.moved and not row.gain)
        moved = (x for x in moved if x.change and x.change.distance > SLIGHT * x.finding.estimate)
        idle = "score" * self.lever.is_a_head_start
        best = (x for x in self.rows if x.ask == BOTS and x.measure.pick == "highest" and x.side)
        new = [x for x in best if x.rival and x.rival.finding.series != x.finding.series]
        told = (self.row, *self.worse)
        return [row for row in [*new, *moved] if row not in told and row.metric != idle][:2]


@dataclass
class Search:
    """What was done about one row. `tried` are those that were played."""

    target: Row
    tried: list[Lever] = field(default_factory=list)
    untried: int = 0
    games: int = 0
    """Those that each switch first played."""
    is_a_habit: bool = False
    """Whether stronger bots do not show it, so that a change would only mend these bots' habit."""
    had_a_hint: bool = False
    """Whether the designer's own step was among them."""
    trials: list[Trial] = field(default_factory=list)


def to_mend(card: Scorecard) -> list[Row]:
    """The faults, led by the nearest level for each team that none suits.

    But if of many variants none is fairer, they are those of the one to beat that are left.
    """
    gains = [row.gain for row in card.fairness if card.is_of_many and not card.ladder]
    if card.rival and max(gains, default=1) <= 0:
        rivals = (row.rival or row for row in card.own if not row.is_cured)
        return sorted((x for x in rivals if x.fault and x.variant == card.rival), key=gravity)
    # A team that plays only some variants would not play a new one.
    played = grouped(card.record.cells, lambda cell: cell.lineup).items()
    teams = [x for x, own in played if {c.variant for c in own} >= {*card.evidence.all_variants}]
    missed = [x for x in card.leading if card.ladder and x.fault and x.finding.lineup in teams]
    return [*sorted(missed, key=lambda row: row.finding.lineup != card.case.lineup), *card.faults]


def is_of_one_lineup(card: Scorecard, row: Row) -> bool:
    """Whether a step for it is tested on one of several line-ups that the opening is about."""
    has_several = card.evidence.is_of_matches or (card.ladder and card.leading[1:])
    return bool(has_several and row.finding.lineup)


def badness(row: Row, way: int) -> float:
    """How far out it is, on the side of the fault. An edge that only moves on is no cure."""
    if row.measure.metric in ENDED or row.measure.fault == "either":
        return max(test.distance for test in row.tests)
    return max(way * row.tests[0].gap, 0)


def overshoots(row: Row, target: Row) -> bool:
    """Whether the subject that was to be mended is now the worst of a new fault, the other way."""
    is_new = row.rival is None or row.rival.finding.series != row.finding.series
    is_own = (row.metric, row.finding.series) == (target.metric, target.finding.series)
    return is_own and is_new and row.fault == -target.fault


def _words(text: str) -> set[str]:
    return {word.removesuffix("s") for word in re.findall(r"[a-z]{4,}", text.lower())}


def switch_levers(switches: Sequence[Switch], cell: Cell, row: Row) -> list[Lever]:
    """Each switch a step each way. Those whose words are nearest to the row's come first."""
    wanted = _words(f"{row.finding.series} {row.measure.metric} {row.finding.note.meaning}")
    wanted = ABOUT_SEATS if row.measure.metric in PLACES else wanted
    shares = {int(f.series or 0): f.gap for f in row.tests if row.measure.metric == SEATS}
    # The best seat alone, or the worst if that is the one that is out.
    alone = [int(seat == int(row.finding.series or 0)) for seat in sorted(shares)]

    def levers(switch: Switch) -> Iterator[Lever]:
        setting, was = Setting(switch.name), cell.rules[switch.name]
        if isinstance(switch.default, bool | str):
            values: Sequence[Value] = switch.choices or [True, False]
            yield from (Lever(setting, was, value) for value in values)
        elif isinstance(switch.default, int):
            size = max(round(max(map(abs, each_seat(was, cell.players))) / 4), 1)
            seats = alone if switch.by_seat and alone else [1] * cell.players
            for way in (-row.fault, row.fault):
                yield Lever(setting, was, was, [way * x for x in seats]).times(size, switch)

    def nearness(switch: Switch) -> tuple[int, bool]:
        shared = len(wanted & _words(f"{switch.name} {switch.meaning}"))
        return shared + bool(alone and switch.by_seat), isinstance(switch.default, bool | str)

    ranked = sorted(switches, key=nearness, reverse=True)
    return [lever for switch in ranked for lever in levers(switch) if lever.value != lever.was]


def hinted(game: LoadedGame, cell: Cell, row: Row) -> Iterator[Lever]:
    """The designer's own step, if it sets or sweeps one switch."""
    step = row.measure.step_for(row.fault, row.finding.series)
    match parse_document(step.yaml, "a step").plain() if step else None:
        case {"rules": dict(given), **rest} if len(given) == 1 and not rest:
            tried = list(given.items())
        case {"sweep": dict(given), **rest} if len(given) == 1 and not rest:
            tried = [(name, x) for name, own in given.items() if type(own) is list for x in own]
        case _:
            tried = []
    for name, value in tried:
        with suppress(InputError):
            if (checked := game.checked(name, value)) != cell.rules[name]:
                yield Lever(Setting(name), cell.rules[name], checked)


def crossing(gaps: Mapping[int, float]) -> list[int]:
    """From the gap that each number of steps left: the steps at which it should vanish, if any
    went too far."""
    for (near, short), (far, over) in pairwise(sorted(gaps.items())):
        if short > 0 > over:
            steps = round(near + (far - near) * short / (short - over))
            return [min(max(steps, near + 1), far - 1)] * (far - near > 1)
    return []


def between(best: int, tried: Collection[int]) -> list[int]:
    """The steps half-way from the best to those beside it."""
    below = max(x for x in tried if x < best)
    above = min((x for x in tried if x > best), default=2 * best)
    return [x for x in ((below + best) // 2, (best + above + 1) // 2) if x not in tried]


def pairs(lines: Collection[Line]) -> dict[str, tuple[Lever, np.ndarray]]:
    """By key: two numbers together, with what they should do if their effects add up."""
    found = [
        (replace(one, steps=0, others=[other]), first + second)
        for own, others in combinations([list(line.guesses()) for line in lines], 2)
        for (one, first), (other, second) in product(own, others)
        if one.setting != other.setting
    ]
    return {lever.key: (lever, moves) for lever, moves in found}


def rescaled(lever: Lever, before: np.ndarray, after: np.ndarray) -> Iterator[Lever]:
    """A head start, made larger or smaller by how far it moved the seats' gaps."""
    now = np.array(lever.value[BY_SEAT])
    was, move = np.array(each_seat(lever.was, len(now))), after - before
    times = np.clip(-(before @ move) / max(move @ move, 1e-9), 0, 4)
    points = np.rint(was + times * (now - was)).astype(int)
    if (points != now).any() and (points != was).any():
        yield replace(lever, value={BY_SEAT: points.tolist()})


def head_starts(seats: pl.DataFrame, game: GameRecord, cell: Cell) -> Iterator[Lever]:
    """Those that would have evened these games, had they been played just as they were."""
    table: Mapping[str, np.ndarray] = {
        name: seats.sort("number", "seat")[name].to_numpy().reshape(-1, cell.players)
        for name in ("score", "rank", "win")
    }
    teams = np.array(game.teams.get(cell.players) or range(cell.players))
    members = teams[:, None] == np.unique(teams)
    sense = -1 if game.lowest_wins else 1
    merit, rank, wins = (table[name] @ members / members.sum(0) for name in table)
    # The game's own tiebreaks still decide its ties. One that a head start makes is shared.
    by_score = (sense * merit[:, None] > sense * merit[..., None]).sum(2)
    merit = sense * merit - ((rank[:, None] < rank[..., None]).sum(2) - by_score) / 1000

    def shares(starts: np.ndarray) -> np.ndarray:
        is_first = np.isclose(merit + starts, (merit + starts).max(1, keepdims=True), 0, 1e-6)
        return np.asarray(is_first / is_first.sum(1, keepdims=True))

    starts = best = np.zeros(members.shape[1], dtype=int)
    if np.isclose(shares(starts), wins).all(1).mean() < BY_SCORE:
        return
    unit = max(round(float(merit.std()) / 30), 1)
    for _ in range(MOST_NUDGES):
        starts = starts + unit * (np.arange(len(starts)) == shares(starts).mean(0).argmin())
        best = min(best, starts, key=lambda x: round(shares(x).mean(0).var(), 9))
    was = cell.rules[STARTING_SCORE.name]
    had = sense * np.array(each_seat(was, cell.players))
    points = sense * (had + members @ best - (had + members @ best).min() + had.min())
    if best.any():
        yield Lever(Setting(STARTING_SCORE.name), was, {BY_SEAT: points.tolist()})
