"""Next steps in words, each with the lines of a study that would take it."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import count
from typing import Any

from evenhand.engine.seats import seat_name
from evenhand.engine.switches import BY_SEAT, each_seat, show
from evenhand.findings.scorecard import measures as m
from evenhand.findings.scorecard.card import Scorecard
from evenhand.findings.scorecard.levers import Lever, Search, Trial, is_of_one_lineup, to_mend
from evenhand.findings.scorecard.rows import Row, Verdict
from evenhand.footer import NextStep
from evenhand.pages import wording
from evenhand.pages.scorecard.headline import names
from evenhand.pages.scorecard.sentences import clause, name_of, small, subject
from evenhand.pages.wording import named, number, plain
from evenhand.pages.worth.prices import repricing_words
from evenhand.record import SHAKEN, SKILL
from evenhand.study.enlarging import enlarged
from evenhand.study.model import CHANGES
from evenhand.study.rewriting import as_lines
from evenhand.tables.document import parse_document
from evenhand.util.lists import grouped
from evenhand.words import capital, counted, listed

MOST_STEPS, MOST_NAMED = 3, 5
# With no better guess, four times the games, which halves an interval.
MORE = 4


def _as_a_variant(card: Scorecard, row: Row, name: str, label: str, changes: dict[str, Any]) -> str:
    taken, players = {*card.evidence.labels, *card.evidence.labels.values()}, row.finding.players
    marks = (f" {number}" * (number > 1) for number in count(1))
    name, label = next((name + x, label + x) for x in marks if not taken & {name + x, label + x})
    table = {"players": players or card.case.players} if card.evidence.players[1:] else {}
    team = {"lineup": row.finding.lineup} if is_of_one_lineup(card, row) else {}
    measure = "edited_effect" if row.ask == m.CARDS else row.metric
    focus = {"variant": name, "against": row.variant, **table, **team, "measures": [measure]}
    is_for_all = row.ask not in (m.HARD, m.CARDS) and BY_SEAT not in repr(changes)
    variant = {"like": row.variant, "label": label, **changes, **({} if is_for_all else table)}
    return as_lines({"variants": {name: variant}, "focus": focus})


def _change(lever: Lever, players: int) -> tuple[str, str]:
    """What to do, and what to call the result."""
    if parts := [_change(one, players) for one in lever.parts if lever.others]:
        dos = listed(do for do, _ in parts).replace(" and change ", " and ")
        return dos, listed(label for _, label in parts)
    setting, value, what = lever.setting, lever.value, named(plain(lever.setting.name))
    if isinstance(value, bool):
        label = f"play {'with' if value else 'without'} {setting}"
        return f"turn {what} {'on' if value else 'off'}", label
    before, after = each_seat(lever.was, players), each_seat(value, players)
    if lever.is_a_head_start:
        return f"set the seats' extra starting points to {listed(map(str, after))}", "a head start"
    moved = [seat for seat in range(players) if before[seat] != after[seat]]
    whose = f" for the {seat_name(moved[0])}" * (len(moved) == 1 < players)
    was, now = (listed({plain(show(own[n])): 0 for n in moved}) for own in (before, after))
    span = f"{named(was)} to {named(now)}" if isinstance(value, str) else f"{was} to {now}"
    return f"change {what}{whose} from {span}", f"{setting} {now}{whose}"


def _moved(row: Row) -> str:
    both, is_other = (row.rival or row, row), subject(row) != subject(row.rival or row)
    before, after = (number(one.finding) + f" ({subject(one)})" * is_other for one in both)
    whose = f" (the {subject(row)})" * (row.metric == m.SEATS and not is_other)
    return f"{small(name_of(row))}{whose} from {before} to {after}"


def _standing(row: Row) -> str:
    is_same = row.fault and len({(subject(x), x.fault) for x in (row, row.rival or row)}) == 1
    return "" if row.side is None else f", which is {'still ' * is_same}{row.standing}"


def _with_others(card: Scorecard, trial: Trial) -> str:
    own = [(wording.lineup_name(card.evidence, x.finding.lineup or ""), x) for x in trial.others]
    told = [("‘learned’ bots", trial.stronger), *own]
    return "".join(f" With {who} it took {_moved(x)}{_standing(x)}." for who, x in told if x)


def _tested(card: Scorecard, target: Row, trial: Trial) -> NextStep:
    if row := trial.row:
        do, label = _change(trial.lever, target.finding.players or card.case.players)
        result = f"on {counted(row.finding.n, 'fresh game')}, it took {_moved(row)}"
        is_fair = row.metric in m.PLACES and not row.fault
        result += clause(card, row, ", where {reference} is fair") if is_fair else _standing(row)
    else:
        do, label, result = repricing_words(card.evidence, target.tests)
    if is_of_one_lineup(card, target):
        do += f", for {wording.lineup_name(card.evidence, target.finding.lineup or '')}"
    if card.evidence.all_variants[1:] or card.evidence.players[1:]:
        do = f"{wording.where(card.evidence, target.finding)}, {do}"
    rules = next(x.rules for x in card.record.cells if x.variant == target.variant)
    if met := listed(f"{named(plain(x))} is {rules[x]}" for x in trial.lever.meets(rules)):
        do += f", but mind that {met}"
    text = f"{capital(do)}. Tested: {result}.{_with_others(card, trial)}"
    worse, perhaps = ("; ".join(map(_moved, rows)) for rows in (trial.worse, trial.perhaps_worse))
    text += f" It made worse: {worse}." if worse else " No row clearly got worse."
    text += f" These may have slipped: {perhaps}." * bool(perhaps)
    text += f" It also took {listed(map(_moved, trial.also))}." * bool(trial.also)
    lines = _as_a_variant(card, target, trial.lever.name, label, trial.lever.changes)
    return NextStep(text, lines, target.ask)


def _tried(own: Sequence[Lever]) -> str:
    numbers = sorted({x.value for x in own if type(x.value) is int})
    values = f" (at {listed(map(str, numbers))})" * bool(numbers)
    return "head starts" if own[0].is_a_head_start else named(str(own[0].setting)) + values


def _in_vain(card: Scorecard, search: Search) -> NextStep:
    target, where = search.target, clause(card, search.target)
    where += f" {wording.where(card.evidence, target.finding)}" * (len(card.evidence.labels) > 1)
    each = grouped((part for x in search.tried for part in x.parts), lambda x: x.setting).values()
    if search.is_a_habit:
        return NextStep(f"No change was tried where {where}, since stronger bots do not show it.")
    if not (tried := [_tried(own) for own in each]):
        return NextStep(f"The search had no switch or fair cost left to try where {where}.")
    tried[MOST_NAMED:] = [f"{len(tried) - MOST_NAMED} more"] * (len(tried) > MOST_NAMED)
    how = f", in a short search from {search.games:,} games a change" * (search.games > 0)
    text = f"No clear cure was found where {where}. Tried{how}: {listed(tried)}."
    for trial, row in [(x, x.row) for x in search.trials if x.row and x.is_hopeful][:1]:
        do = _change(trial.lever, target.finding.players or card.case.players)[0]
        text += f" The likeliest was to {do}, which on fresh deals took {_moved(row)}."
        text += _with_others(card, trial)
    left = f" There were no games left for {counted(search.untried, 'other change')}."
    return NextStep(text + left * bool(search.untried), "", target.ask)


def _designers(card: Scorecard, row: Row) -> Iterator[NextStep]:
    """The step in `questions.yaml`. What it changes in the game becomes a variant."""
    if step := row.measure.step_for(row.fault, row.finding.series):
        keys, lines = parse_document(step.yaml, "a step").plain(), step.yaml
        if isinstance(keys, dict) and keys.keys() <= set(CHANGES):
            lines = _as_a_variant(card, row, f"{row.metric}_step", "the change", keys)
        yield NextStep(f"{step.say} Not tested.", lines, row.ask)


def _further(card: Scorecard) -> Iterator[NextStep]:
    """What the study could do, once the game's own changes have had their turn."""
    if card.is_of_many and card.rival:
        lines = as_lines({"focus": {"variant": card.variant, "against": card.rival}})
        yield NextStep("See the whole scorecard of {}, beside {}.".format(*names(card)), lines)
    rows = [*card.leading, *card.fairness[:1]] if card.evidence.equal_lineups else card.leading[:1]
    for row in [row for row in rows if row.verdict is Verdict.TOO_FEW][: not card.ladder]:
        test = row.change or row.tests[0]
        times = max(1 + test.more_games / test.n if test.more_games else MORE, 2, 30 / test.n)
        pair = (test.variant, test.against or "")
        if keys := enlarged(card.record, test.note, pair, test.players, test.lineup, times):
            yield NextStep(f"Play more games, to settle “{name_of(row)}”.", as_lines(keys), row.ask)
    can_be = any(bot.bot == "standard" for bot in card.record.bots.values())
    is_checked = any(
        x.kind in (SHAKEN, SKILL) and not x.is_unasked for x in card.record.experiments
    )
    if can_be and not is_checked and any(row.fault or row.moved for row in card.leading):
        yield NextStep("See whether it holds with weaker and stronger bots.", "robustness: true\n")


def next_steps(card: Scorecard, searches: Sequence[Search]) -> list[NextStep]:
    """Those that can be taken come first, and then what was tried in vain."""
    steps, in_vain, done = [], [], {search.target: search for search in searches}
    for row in to_mend(card):
        search = done.get(row, Search(row))
        steps += (helpful := [_tested(card, row, trial) for trial in search.trials if trial.helps])
        steps += [] if helpful or search.had_a_hint else _designers(card, row)
        in_vain += [_in_vain(card, search)] if row in done and not helpful else []
    unique = grouped([*steps, *_further(card)], lambda x: x.yaml.partition("\nfocus:")[0]).values()
    return [*[same[0] for same in unique][:MOST_STEPS], *in_vain]
