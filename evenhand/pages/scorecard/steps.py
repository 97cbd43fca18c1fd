"""Next steps in words, each with the lines of a study that would take it."""

from __future__ import annotations

import math
import re
from collections.abc import Iterator, Sequence
from typing import Any

from evenhand.engine.switches import each_seat, show
from evenhand.findings.scorecard import measures as m
from evenhand.findings.scorecard.card import Scorecard
from evenhand.findings.scorecard.levers import Lever, Search, Trial
from evenhand.findings.scorecard.rows import Row, Verdict
from evenhand.footer import NextStep
from evenhand.games import STARTING_SCORE
from evenhand.pages import wording
from evenhand.pages.scorecard.sentences import clause, name_of
from evenhand.pages.wording import counted, listed, named, number, plain
from evenhand.record import EDITED, EXPLOIT, IMPACT, MOST_GAMES_IN_CELL, SHAKEN, SKILL
from evenhand.study.document import parse_document
from evenhand.study.model import CHANGES
from evenhand.study.rewriting import flow

MOST_STEPS, MOST_NAMED = 3, 4
# With no better guess, four times the games, which halves an interval.
MORE = 4


def _lines(keys: dict[str, Any]) -> str:
    """A new variant has a line of its own."""
    own = "".join(
        f"  {flow(name)}: {flow(one)}\n" for name, one in keys.get("variants", {}).items()
    )
    rest = "".join(f"{key}: {flow(value)}\n" for key, value in keys.items() if key != "variants")
    return f"variants:\n{own}" * bool(own) + rest


def _as_a_variant(card: Scorecard, row: Row, name: str, label: str, changes: dict[str, Any]) -> str:
    record, like = card.record, row.finding.variant
    names, labels = card.evidence.labels.keys(), card.evidence.labels.values()
    mark = next(
        x
        for n in range(1, 999)
        if f"{name}{(x := f' {n}' * (n > 1))}" not in names and f"{label}{x}" not in labels
    )
    players = row.finding.players or record.case.players
    variant = {"like": like, "label": f"{label}{mark}"} | changes
    variant |= {"players": players} if card.evidence.players[1:] else {}
    measure = "edited_effect" if row.measure.ask == m.CARDS else row.measure.metric
    focus = {"variant": f"{name}{mark}", "against": like, "players": players, "measures": [measure]}
    return _lines({"variants": {f"{name}{mark}": variant}, "focus": focus})


def _change(lever: Lever, players: int) -> tuple[str, str]:
    """What to do, and what to call the result."""
    setting, what = lever.setting, named(plain(lever.setting.name))
    if setting.table:
        return (
            f"change the {plain(setting.name)} of {setting.row} from {show(lever.was)} to {lever.value}",
            f"{setting.row} at {lever.value}",
        )
    if isinstance(lever.value, bool):
        way = "on" if lever.value else "off"
        return f"turn {what} {way}", f"{setting} {way}"
    before, after = (each_seat(value, players) for value in (lever.was, lever.value))
    moved = [seat for seat in range(players) if before[seat] != after[seat]]
    if setting.name == STARTING_SCORE.name and any(after) and isinstance(lever.value, dict):
        return f"start the seats, in order, on {listed(map(str, after))} points", "head starts"
    whose = f" of the {wording.seat_name(moved[0])}" * (len(moved) < players)
    was, now = (
        listed(dict.fromkeys(plain(show(own[seat])) for seat in moved)) for own in (before, after)
    )
    was, now = (named(x) if isinstance(lever.value, str) else x for x in (was, now))
    return (
        f"change {what}{whose} from {was} to {now}",
        f"{setting} {now.strip('‘’')}{whose.replace(' of ', ' for ')}",
    )


def _moved(row: Row) -> str:
    name = name_of(row)
    return f"{name[:1].lower()}{name[1:]} from {number((row.rival or row).finding)} to {number(row.finding)}"


def _tested(card: Scorecard, target: Row, trial: Trial) -> NextStep:
    lever, row = trial.lever, trial.row
    do, label = _change(lever, target.finding.players or card.case.players)
    if row and row.rival:
        end = f", which is {'still ' * bool(row.fault)}{row.standing}" * (
            row.standing is not Verdict.TOO_FEW
        )
        result = f"on {counted(row.finding.n, 'fresh game')}, it took {_moved(row)}{end}"
    else:
        result = f"on fresh deals, its worth is {number(trial.price or target.finding)} percentage points, against {wording.reference(target.finding, target.reference)} on average"
    worse = (
        f"But it made worse: {'; '.join(map(_moved, trial.worse))}."
        if trial.worse
        else "No row got worse."
    )
    also = f" It also took {listed(map(_moved, trial.also))}." * bool(trial.also)
    return NextStep(
        f"{wording.capital(do)}. Tested: {result}. {worse}{also}",
        _as_a_variant(card, target, lever.name, label, lever.changes),
        target.measure.ask,
    )


def _in_vain(card: Scorecard, search: Search) -> Iterator[NextStep]:
    target, names = (
        search.target,
        [
            named(str(one)) if one.name != STARTING_SCORE.name else "head starts"
            for one in search.tried
        ],
    )
    text = f"No change that was tried clearly helps where {clause(card, target)}."
    more = [f"{len(names) - MOST_NAMED} more"] * (len(names) > MOST_NAMED + 1) or names[MOST_NAMED:]
    text += f" Tried: {listed([*names[:MOST_NAMED], *more])}."
    for trial in (one for one in search.trials[:1] if one.row):
        do = _change(trial.lever, target.finding.players or card.case.players)[0]
        text += (
            f" The likeliest was to {do}, which on fresh deals took {_moved(trial.row or target)}."
        )
    text += f" The budget left {counted(search.untried, 'other change')} untried." * bool(
        search.untried
    )
    yield from [NextStep(text, "", target.measure.ask)] * bool(names)


def _designers(card: Scorecard, row: Row) -> Iterator[NextStep]:
    """The step in `questions.yaml`. What it changes in the game becomes a variant."""
    step = row.measure.if_high if row.fault > 0 else row.measure.if_low
    if step and step.subject in ("", row.finding.series):
        keys = parse_document(step.yaml, "a step").plain()
        is_a_change = isinstance(keys, dict) and keys.keys() <= set(CHANGES)
        name = re.sub(r"\W+", "_", f"{row.measure.metric} step")
        lines = _as_a_variant(card, row, name, "the change", keys) if isinstance(keys, dict) and is_a_change else step.yaml  # fmt: skip
        yield NextStep(f"{step.say} Not tested.", lines, row.measure.ask)


def _more_games(card: Scorecard, row: Row) -> Iterator[NextStep]:
    """Nothing, where more games would not help: the metric reads only so many, or none at all."""
    record, test = card.record, row.change or row.tests[0]
    times = max(1 + test.more_games / test.n if test.more_games else MORE, 2, 30 / test.n)
    keys: dict[str, Any] = {}

    def raised(games: int) -> int:
        unit = 10 ** max(len(str(int(games * times))) - 2, 0)
        return int(min(math.ceil(games * times / unit) * unit, MOST_GAMES_IN_CELL))

    if (kind := test.note.side_study) in (IMPACT, EXPLOIT):
        side = next(one.record for one in record.experiments if one.kind == kind)
        keys[kind] = {"games": raised(max(cell.games for cell in side.cells))}
    for cell in record.cells if kind in ("", EDITED) and test.note.base else []:
        if (
            cell.variant in (test.variant, test.against)
            and test.lineup in (None, cell.lineup)
            and test.players in (None, cell.players)
        ):
            wanted = raised(cell.logged if test.note.from_events else cell.games)
            needs = {
                "games": wanted > cell.games,
                "keep_events": test.note.from_events and cell.logged < cell.games,
            }
            for key in (key for key, is_needed in needs.items() if is_needed):
                parts = (("variants", cell.variant), ("lineups", cell.lineup))
                owners = [
                    keys.setdefault(part, {}).setdefault(name, {})
                    for part, name in parts
                    if key in record.own_sizes.get(part, {}).get(name, [])
                ]
                for owner in owners or [keys]:
                    owner[key] = max(owner.get(key, 0), wanted)
            if needs["games"] and record.precision:
                keys["precision"] = float(f"{max(record.precision / math.sqrt(times), 0.0001):.2g}")
    if keys and not (test.note.deals and test.note.deals <= test.n):
        yield NextStep(
            f"Play more games, to settle “{name_of(row)}”.", _lines(keys), row.measure.ask
        )


def _further(card: Scorecard) -> Iterator[NextStep]:
    """What the study could do, once the game's own changes have had their turn."""
    kinds = {experiment.kind for experiment in card.record.experiments}
    if card.is_of_many and card.rival:
        own, other = (wording.variant_name(card.evidence, n) for n in (card.variant, card.rival))
        lines = _lines({"focus": {"variant": card.variant, "against": card.rival}})
        yield NextStep(f"Open the report with every row of {own} beside {other}.", lines)
    for row in [row for row in card.leading if row.verdict is Verdict.TOO_FEW and not card.ladder][
        :1
    ]:
        yield from _more_games(card, row)
    if not kinds & {SHAKEN, SKILL} and any(row.fault or row.has_changed for row in card.leading):
        yield NextStep("See whether it holds with weaker and stronger bots.", "robustness: true\n")


def next_steps(card: Scorecard, searches: Sequence[Search]) -> list[NextStep]:
    """Those that can be taken come first, and then what was tried in vain."""
    steps, in_vain = list[NextStep](), list[NextStep]()
    done = {search.target: search for search in searches}
    for row in card.faults:
        search = done.get(row, Search(row))
        helpful = [trial for trial in search.trials if trial.helps]
        steps += [_tested(card, row, trial) for trial in helpful]
        in_vain += [] if helpful else _in_vain(card, search)
        steps += [] if helpful or search.had_a_hint else _designers(card, row)
    unique = {step.yaml: step for step in reversed([*steps, *_further(card)])}
    return [*list(reversed(unique.values()))[:MOST_STEPS], *in_vain]
