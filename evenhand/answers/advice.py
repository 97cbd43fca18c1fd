"""Next steps, each with the lines of YAML that would take it."""

from __future__ import annotations

import math
import re
from collections.abc import Mapping, Sequence
from typing import Any

from evenhand.answers.evidence import Evidence, Finding
from evenhand.answers.general import SEATS
from evenhand.answers.outline import Step
from evenhand.answers.sweeps import THE_REST, Ladder, Setting, Sweeps
from evenhand.answers.wording import listed, named, plain, spelt
from evenhand.engine.switches import show
from evenhand.games import STARTING_SCORE
from evenhand.record import (
    EDITED,
    EXPLOIT,
    IMPACT,
    MOST_EDITED_GAMES,
    MOST_GAMES_IN_CELL,
    SHAKEN,
    SKILL,
)
from evenhand.study.code import switch_record

MOST_DIALS = 3
# With no better guess, four times the games, which halves an interval.
MORE = 4
ABOUT_SEATS = re.compile(
    r"(first|second|last|later|start) (seat|player)|head.start|handicap", re.IGNORECASE
)


def _flow(value: Any) -> str:
    if not isinstance(value, dict):
        return str(value)
    return "{" + ", ".join(f"{spelt(key)}: {_flow(inner)}" for key, inner in value.items()) + "}"


def _lines(keys: Mapping[str, Any]) -> str:
    return "".join(f"{key}: {_flow(value)}\n" for key, value in keys.items() if value != {})


def _value(value: object) -> str:
    if isinstance(value, str):
        return spelt(value)
    if isinstance(value, dict):
        return "{" + ", ".join(f"{key}: {_value(inner)}" for key, inner in value.items()) + "}"
    return f"[{', '.join(map(_value, value))}]" if isinstance(value, list | tuple) else show(value)


def _settings(values: Mapping[Setting, object]) -> str:
    keys: dict[str, Any] = {"rules": {}, "edit": {}}
    for setting, value in values.items():
        if setting.table:
            keys["edit"].setdefault(setting.table, {}).setdefault(setting.row, {})[setting.name] = (
                _value(value)
            )
        else:
            keys["rules"][setting.name] = setting.framed(_value(value))
    return _lines(keys)


def _round_up(games: float) -> int:
    unit = 10 ** max(len(str(int(games))) - 2, 0)
    return int(min(math.ceil(games / unit) * unit, MOST_GAMES_IN_CELL))


class Advice:
    def __init__(self, evidence: Evidence, sweeps: Sweeps) -> None:
        self.evidence, self.record, self.sweeps = evidence, evidence.record, sweeps
        self.end_sweep = "sweep: {}\n" * ("sweep" in self.record.made_by)

    def adopt(self, variant: str, other: str) -> Step | None:
        settings = self.sweeps.differences(variant, other)
        if (
            variant == self.evidence.all_variants[0]
            or THE_REST in settings
            or not 0 < len(settings) <= MOST_DIALS
        ):
            return None
        values = {setting: self.sweeps.values[variant][setting] for setting in settings}
        # Left in place, the variants would all take these settings, and some would then be alike.
        ends = "".join(f"{key}: {{}}\n" for key in self.record.made_by)
        return Step(f"Adopt {named(variant)}.", _settings(values) + ends, tested=True)

    def trying(self, setting: Setting, values: Sequence[object], beside: str) -> str:
        """A sweep, unless the study has variants that one would multiply or undo."""
        if "variants" not in self.record.made_by:
            return f"sweep: {setting.yaml(_value(values))}\n"
        rules = self.record.variant(beside).rules
        own = {
            s: x
            for s, x in self.sweeps.values[beside].items()
            if s in self.sweeps.differences(beside, self.evidence.all_variants[0]) and s.table
        }
        own |= {
            Setting(name): value
            for name, value in rules.items()
            if Setting(name) in self.sweeps.settings
        }
        played = {
            show(cell.rules.get(setting.name))
            for cell in self.record.cells
            if cell.variant == beside
        }
        lines = "".join(
            f"  {spelt(f'{setting} {show(x)}')}: "
            f"{{{', '.join(_settings(own | {setting: x}).splitlines())}}}\n"
            for x in values
            if {show(x)} != played
        )
        return f"variants:\n{lines}{self.end_sweep}"

    def fitted(self, step: Step) -> Step | None:
        """A game's own step, as this study can take it. None if it has done so already."""
        words = set(re.findall(r"\w+", step.yaml))
        if any(setting.name in words for setting in self.sweeps.settings):
            return None
        if found := re.fullmatch(r"sweep: \{(\w+): \[([\w, -]+)\]\}\s*", step.yaml):
            values = [int(x) if x.lstrip("-").isdigit() else x for x in re.split(r",\s*", found[2])]
            return Step(
                step.say, self.trying(Setting(found[1]), values, self.evidence.all_variants[0])
            )
        return step

    def between(self, variant: str, other: str) -> Step | None:
        """For two variants that differ in one whole number, with room between them."""
        settings = self.sweeps.differences(variant, other)
        ends = [self.sweeps.values[name][s] for name in (variant, other) for s in settings]
        whole = sorted(end for end in ends if type(end) is int)
        if len(ends) != 2 or len(whole) != 2 or whole[1] - whole[0] < 2:
            return None
        low, high = whole
        values = sorted({round(low + (high - low) * n / 4) for n in range(1, 4)} - {low, high})
        say = f"Try {settings[0]} between {low} and {high}."
        return Step(say, self.trying(settings[0], values, variant))

    def by_players(self, ladder: Ladder, variants: Mapping[int, str]) -> Step:
        lines = "variants:\n"
        for players, variant in variants.items():
            apart = [
                *self.sweeps.differences(variant, self.evidence.all_variants[0]),
                ladder.setting,
            ]
            own = _settings({s: self.sweeps.values[variant][s] for s in apart if s != THE_REST})
            lines += f"  for_{players}: {{players: {players}, {', '.join(own.splitlines())}}}\n"
        return Step(
            f"Set {ladder.setting} by the number of players.", lines + self.end_sweep, tested=True
        )

    def head_starts(self, edge: Finding) -> Step | None:
        """Each seat may get up to half of a usual winning margin."""
        where: dict[str, Any] = {"variant": edge.variant, "players": edge.players}
        margin, game = self.evidence.one("winning_margin", **where), self.record.game
        if not (edge.metric == SEATS and edge.players and margin and margin.estimate):
            return None
        if game.switches.get(STARTING_SCORE.name) != switch_record(STARTING_SCORE):
            return None
        reach = max(round(margin.estimate / 2), 2)
        span = f"{{from: {-reach}, to: 0}}" if game.lowest_wins else f"{{from: 0, to: {reach}}}"
        shares = self.evidence.main(SEATS, **where).rows
        best = max(shares, key=lambda share: share.estimate).series
        teams = game.teams.get(edge.players) or range(edge.players)
        seats = ["0" if team == teams[int(best or 0)] else span for team in teams]
        value = {"by_players": {str(edge.players): {"by_seat": f"[{', '.join(seats)}]"}}}
        target = f"metric: {SEATS}, players: {edge.players}, within: {self.record.margin:g}"
        return Step(
            "Let evenhand tune look for head starts that even the seats.",
            f"tune:\n  ranges: {_flow({STARTING_SCORE.name: value})}\n  targets: [{{{target}}}]\n",
        )

    def even_the_seats(self, edge: Finding) -> Step | None:
        metric = edge.metric
        switches = {
            n: x for n, x in self.record.game.switches.items() if x != switch_record(STARTING_SCORE)
        }
        dials = [
            name
            for name, one in switches.items()
            if one.span.startswith("{") and ABOUT_SEATS.search(f"{plain(name)} {one.meaning}")
        ]
        dials += [
            s.name
            for s in (ladder.setting for ladder in self.sweeps.ladders)
            if s.name in switches and switches[s.name].span.startswith("{")
        ]
        if not (dials := list(dict.fromkeys(dials))[:MOST_DIALS]):
            return self.head_starts(edge)
        ranges = _flow({name: switches[name].span for name in dials})
        return Step(
            f"Let evenhand tune look for even seats through {listed(dials)}.",
            f"tune:\n  ranges: {ranges}\n"
            f"  targets: [{{metric: {metric}, within: {self.record.margin:g}}}]\n",
        )

    def robustness(self) -> Step | None:
        if any(experiment.kind in (SHAKEN, SKILL) for experiment in self.record.experiments):
            return None
        return Step(
            "See whether the answers survive weaker and stronger bots.", "robustness: true\n", None
        )

    def impact(self) -> Step | None:
        if any(experiment.kind == IMPACT for experiment in self.record.experiments):
            return None
        return Step("Find which components and actions are out of line.", "impact: true\n", None)

    def _sizes(self, findings: Sequence[Finding], times: float) -> dict[str, Any]:
        """The keys that would multiply the games behind these findings, wherever they are set."""
        record, keys = self.record, dict[str, Any]()
        names = {name for f in findings for name in (f.variant, f.against)}
        from_events = findings[0].note.from_events
        for cell in record.cells:
            if cell.variant in names and any(
                f.lineup in (None, cell.lineup) and f.players in (None, cell.players)
                for f in findings
            ):
                wanted = _round_up(times * (cell.logged if from_events else cell.games))
                needs = {
                    "games": wanted > cell.games,
                    "keep_events": from_events and cell.logged < cell.games,
                }
                for key in (key for key, is_needed in needs.items() if is_needed):
                    owners = [
                        keys.setdefault(part, {}).setdefault(name, {})
                        for part, name in (("variants", cell.variant), ("lineups", cell.lineup))
                        if key in record.own_sizes.get(part, {}).get(name, [])
                    ]
                    for owner in owners or [keys]:
                        owner[key] = max(owner.get(key, 0), wanted)
                if needs["games"] and record.precision:
                    keys["precision"] = f"{max(record.precision / math.sqrt(times), 0.0001):.2g}"
        return keys

    def more_games(self, findings: Sequence[Finding], question: str) -> Step | None:
        """None where more games would not help: the metric reads only so many, or none at all."""
        first = findings[0]
        times = 1 + first.more_games / first.n if first.more_games and first.n else MORE
        times = max(times, 30 / max(first.n, 1))
        kind = first.note.side_study
        if kind in (IMPACT, EXPLOIT, EDITED):
            side = next(one.record for one in self.record.experiments if one.kind == kind)
            games = _round_up(times * max(cell.games for cell in side.cells))
            keys: dict[str, Any] = {kind: {"games": games}}
            if kind == EDITED:
                keys = {"games": 2 * games} if games <= MOST_EDITED_GAMES else {}
        else:
            keys = self._sizes(findings, times)
            most = max(cell.games // cell.rotations for cell in self.record.cells)
            if first.note.deals and first.note.deals < times * most:
                return None
        return (
            Step(f"Measure more games, to settle “{question}”", _lines(keys), None)
            if keys
            else None
        )
