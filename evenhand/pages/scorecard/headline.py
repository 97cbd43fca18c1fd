"""The question that a report opens with, its answer, and the few notes under its table."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from itertools import pairwise

from evenhand.engine.factions import IN_ROTATION, SWITCH
from evenhand.findings.evidence import Finding
from evenhand.findings.scorecard import measures as m
from evenhand.findings.scorecard.card import Scorecard, gravity
from evenhand.findings.scorecard.rows import UNSURE, Row, Verdict
from evenhand.footer import FRESH, PEOPLE
from evenhand.pages import people, provenance, wording
from evenhand.pages.scorecard import meetings
from evenhand.pages.scorecard.sentences import (
    LITTLE,
    alone,
    by_network,
    clause,
    compared,
    in_general,
    name_of,
    small,
    subject,
)
from evenhand.pages.scorecard.tables import MISSES, check_name, usurper
from evenhand.pages.wording import lineup_name, number, variant_name
from evenhand.study.focus import contestants
from evenhand.study.sweeps import Ladder
from evenhand.words import capital, counted, listed

MOST_WORDS, MOST_TEAMS, MOST_NOTES = 30, 3, 4


def names(card: Scorecard) -> tuple[str, str]:
    """The featured variant's, and its rival's or else the baseline's."""
    rival = card.rival or card.evidence.all_variants[0]
    return variant_name(card.evidence, card.variant), variant_name(card.evidence, rival)


def question(card: Scorecard) -> str:
    (own, other), contest, lead = names(card), card.outline.contest, card.leading[0]
    is_chosen = card.leads(lead) or not lead.is_usual or lead.ask in (*card.asked_for, m.BOTS)
    if card.ladder:
        asked = f"Which {card.ladder.setting} suits {'each' if card.leading[1:] else 'the'} team?"
    elif (is_chosen or (card.rival and card.fairness)) and not lead.measure.fairer:
        asked = lead.ask
    elif card.is_of_many:
        asked = "Which variant is fairest?" if card.fairness else "What do the variants change?"
    elif card.rival and not card.fairness:
        asked = f"What does {own} change from {other}?"
    elif contest and (card.variant, card.rival) in contestants(card.record, contest, []):
        asked = contest.ask
    elif card.rival:
        asked = f"Is {own} fairer than {other}?"
    else:
        asked = lead.ask if lead.ask in (m.HARD, m.SCORES) else "Is anything out of line?"
    return f"{asked.rstrip('?')}, with {counted(card.case.players, 'player')}?"


def _fairer(card: Scorecard, row: Row, rival: Row) -> str:
    (own, other), verdicts = names(card), {one.verdict for one in card.fairness if one.change}
    gains = [row.better * end for end in (row.change.ends if row.change else ())]
    is_unsure = row.verdict in UNSURE
    if Verdict.BETTER in verdicts:
        how = "the fairest" if card.is_of_many else "fairer"
        lead = f"{own} is {'fairer only in part' if Verdict.WORSE in verdicts else how}"
    elif Verdict.WORSE in verdicts or (is_unsure and max(gains, default=0) < 0):
        lead = f"{own} {'is' if Verdict.WORSE in verdicts else 'looks'} less fair"
    elif row.verdict is Verdict.DEPENDS:
        lead = f"whether {own} is fairer depends on the play"
    elif is_unsure:
        lead = f"the games are too few to say if {own} is fairer"
    elif verdicts != {Verdict.SAME}:
        lead = f"{own} is not clearly fairer"
    else:
        lead = f"{own} is {'no fairer' if row.fault else 'about as fair'}"
    told = clause(card, row, in_general(row))
    fair = clause(card, row, ", where {reference} is fair") * (row.metric in m.PLACES)
    return capital(f"{lead}: {told} with it and {number(rival.finding)} with {other}{fair}.")


def _levels(card: Scorecard, ladder: Ladder) -> Iterator[str]:
    """A team that no level suits is told apart, with how far beyond the table it is."""
    picks, suited, beyond = card.leading, [], []
    for row in picks if len(picks) <= MOST_TEAMS else picks[:1] + picks[-2:]:
        team = lineup_name(card.evidence, row.finding.lineup or "") if picks[1:] else "the team"
        level, lost = f"{ladder.levels[row.variant]:g}", number(row.finding)
        if row.fault and row.variant not in list(ladder.levels)[1:-1]:
            beyond.append(f"{team} loses {'only ' * (row.fault < 0)}{lost} even at {{}}{level}")
        else:
            suited.append(f"{level} for {team} ({lost}{MISSES[row.fault]})")
    if suited:
        aim, among = card.outline.loss_aim, "of the levels played, " * any(x.fault for x in picks)
        yield capital(f"{among}losses are nearest {aim:.0%} at {ladder.setting} {listed(suited)}.")
    if beyond:
        yield capital(f"{listed(beyond)}.".replace("{}", f"{ladder.setting} " * (not suited)))


def _failed_on_fresh_deals(card: Scorecard, row: Row) -> Finding | None:
    is_doubted = (FRESH, "") in card.doubts(row) and not row.moved
    return card.checks(row.finding).get((FRESH, "")) if is_doubted else None


def _apart(card: Scorecard, row: Row) -> str:
    """Of one variant, which is named if there are others."""
    text, name = alone(card, row), variant_name(card.evidence, row.variant)
    if row.fault and (again := _failed_on_fresh_deals(card, row)):
        told = f"{clause(card, row)}, but {number(again)} {small(check_name(card, (FRESH, '')))}"
        text = capital(f"{LITTLE[Verdict.TOO_FEW]}{told}.")
    if row.ask == m.BOTS and row.measure.pick == "highest" and m.is_a_league(card.evidence):
        text = text if row.side == 1 else capital(f"{meetings.best(card, row)}.")
    return f"{text[:-1]} (with {name})." if card.evidence.all_variants[1:] else text


def _sentences(card: Scorecard) -> Iterator[str]:
    first, *rest = card.leading
    is_of_fairness = bool(first.measure.fairer and first.change)
    if card.ladder:
        yield from _levels(card, card.ladder)
    elif card.is_of_many and not card.rival:
        yield from (f"No variant clearly differs from {names(card)[1]}.", alone(card, first))
    elif card.is_of_many and is_of_fairness and all(row.gain <= 0 for row in card.fairness):
        yield f"No variant is clearly fairer than {names(card)[1]}."
        yield compared(card, next((x for x in card.leading if x.moved or x.fault), first))
    elif card.rival and first.rival and first.ask == m.BOTS and m.is_a_league(card.evidence):
        pair = zip(names(card), (first, first.rival), strict=True)
        yield from (f"With {name}, {meetings.best(card, row)}." for name, row in pair)
    elif card.rival and first.rival:
        yield _fairer(card, first, first.rival) if is_of_fairness else compared(card, first)
        for row in rest:
            yield compared(card, row, False) if row.moved or card.leads(row) else _apart(card, row)
    else:
        yield from (_apart(card, row) for row in card.leading)


def headline(card: Scorecard) -> str:
    """A second sentence is left out if it would pass the limit."""
    text = " ".join(sentences := list(_sentences(card)))
    return text if len(text.split()) <= MOST_WORDS else sentences[0]


def _doubt(card: Scorecard, row: Row) -> Iterator[str]:
    """People come first, and then the strongest bots."""
    for key in sorted(card.doubts(row), key=lambda k: (k[0] == PEOPLE, k[0] == "bot"))[-1:]:
        own, other = (card.checks(one.finding).get(key) for one in (row, row.rival or row))
        moved, name = row.moved * (not card.ladder), variant_name(card.evidence, row.variant)
        if own and moved and other:
            told = f"{clause(card, row, figure=own)} with {name}, against {number(other)} with"
            doubt = "be far smaller" if moved * (own.estimate - other.estimate) > 0 else "not hold"
            yield f"{check_name(card, key)}, {told} {names(card)[1]}. So that gap may {doubt}."
        elif own and not moved:
            usual = f"the figure for {subject(row) or small(name_of(row))} is {{value}}"
            words = (
                "the team loses {value}" if card.ladder else usual * (row.metric not in m.PLACES)
            )
            rules = f"with {name}, " * bool(card.rival or card.ladder)
            then = f" The {instead}." if (instead := usurper(card, row, key)) else ""
            ends = (f"{row.metric}_{key[0]}_{end}" for end in ("lowest", "highest"))
            span = [number(x) for end in ends for x in card.evidence.at(end, row.finding.key)]
            figure = " to ".join(span) or number(own)
            told = f"{clause(card, row, words)}, but {figure} {small(check_name(card, key))}"
            yield capital(f"{rules}{told}.{then}")


def _splits(card: Scorecard, rows: Iterable[Row], said: str) -> Iterator[str]:
    """Where the networks, which learnt from different seeds, tell different stories."""
    for row in rows:
        if card.rival and row.changes:
            gaps = " with one network, and by ".join(map(number, row.changes))
            yield (
                f"How much {names(card)[0]} changes “{name_of(row)}” depends on how the game is "
                f"played: it is by {gaps} with the other."
            )
        elif row.opinions and by_network(row) not in said:
            one, other = row.opinions[0], row.opinions[-1]
            told = f"{clause(card, row, figure=one)} with one network, and {number(other)}"
            yield capital(f"{LITTLE[Verdict.DEPENDS]}{told} with the other.")


def _cautions(card: Scorecard) -> Iterator[str]:
    if parting := people.parting(card.record):
        yield f"{parting.title} {parting.caption}"
    yield from dict.fromkeys(row.measure.note for row in card.leading if row.measure.note)
    rows = dict.fromkeys([*card.leading, *([] if card.ladder else card.faults + card.fairness)])
    doubts, said = (text for row in rows for text in _doubt(card, row)), headline(card)
    yield from [*_splits(card, rows, said)][:1]
    yield from [text for text in doubts if small(text[:-1]) not in said][:2]
    variants = [card.record.variant(name) for name in (card.variant, card.rival) if name]
    yield from (provenance.misfit_warning(variant) for variant in variants if variant.misfits)
    changes = [row.change.estimate for row in card.here if row.change]
    if changes and variants[0].difference and not any(changes):
        yield "No figure moved at all. Check that play ever reaches the changed code."
    cells = (cell for cell in card.evidence.cells if cell.variant in (card.variant, card.rival))
    if any(cell.rules.get(SWITCH, IN_ROTATION) != IN_ROTATION for cell in cells):
        yield "A faction is fixed to a seat, so the figures for each include the other's edge."


def _control(card: Scorecard) -> Iterator[str]:
    """A variant that is like the rival may show that something else is the cause."""
    contest, rows = card.outline.contest, [row for row in card.leading if row.moved]
    if not (contest and contest.control and rows and (rival := rows[0].rival)):
        return
    control, pairs = contest.control, contestants(card.record, contest, contest.control.switches)
    others = [b for a, b in pairs if a == card.variant and b != card.rival]
    for name in others[:1] if (card.variant, card.rival) in pairs else []:
        for same in (row for row in card.at(name) if row.measure is rival.measure):
            usual = capital(f"{control.unmatched}, {clause(card, rival)}.")
            matched = f"{capital(control.matched)} it is {number(same.finding)}"
            yield f"{usual} {matched}, and with {names(card)[0]} {number(rows[0].finding)}."


def _elsewhere(card: Scorecard) -> Iterator[str]:
    """The worst stall anywhere, and the worst of what is out of line at the other tables."""
    evidence, own = card.evidence, (card.variant, card.case.players, card.case.lineup)
    stalls = [one for one in evidence.rows(m.STALLS) if one.estimate and one.key[:3] != own]
    for most in sorted(stalls, key=lambda finding: finding.estimate)[-1:]:
        lineup = f", in {lineup_name(evidence, most.lineup or '')}" * (len(evidence.lineups) > 1)
        yield capital(f"{wording.where(evidence, most)}{lineup}, {number(most)} of games stall.")
    counts = (count for count in evidence.players if count != card.case.players and not card.ladder)
    rows = [row for n in counts for row in card.at(card.variant, n) or card.at(card.rival, n)]
    rows = [row for row in rows if row.finding.players and row.fault and row.tests and row.is_usual]
    for row in sorted(rows, key=gravity)[:1]:
        told = f"{clause(card, row)}, against {clause(card, row, row.measure.beside)}"
        rest = listed(sorted({str(x.finding.players) for x in rows} - {str(row.finding.players)}))
        too = f" A row is out of line with {rest} players too." * bool(rest)
        yield capital(f"{wording.where(evidence, row.finding)}, {told}.{too}")


def _of_a_ladder(card: Scorecard, ladder: Ladder) -> Iterator[str]:
    """A step that goes the wrong way, or else the steepest. Then any level that is rough."""
    own = ((x, row) for name, x in ladder.levels.items() for row in card.at(name))
    points = [(x, row.finding) for x, row in own if row.metric == m.LOSSES]
    steps = [(x, y, below, above) for (x, below), (y, above) in pairwise(points)]
    steps.sort(key=lambda step: abs(step[3].estimate - step[2].estimate) / (step[1] - step[0]))
    way = 1 if not points or points[-1][1].estimate >= points[0][1].estimate else -1
    wrong = [s for s in steps if all(way * (a - b) > 0 for a in s[2].ends for b in s[3].ends)]
    for x, y, below, above in (wrong or steps)[-1:]:
        team = f" for {lineup_name(card.evidence, card.case.lineup)}" * (len(card.leading) > 1)
        lead = f"The levels{team} are out of order" if wrong else f"The steepest step{team} is"
        losses = f"losses go from {number(below)} to {number(above)}"
        yield f"{lead} from {x:g} to {y:g}, where {losses}."
    picks = (row.finding for row in card.leading)
    for rough in [one for one in picks if one.ends[1] - one.ends[0] > 2 * (one.margin or 0)][:1]:
        team = lineup_name(card.evidence, rough.lineup or "")
        yield f"The level for {team} is rough, since it is from {counted(rough.n, 'game')}."


def notes(card: Scorecard) -> list[str]:
    steps = _of_a_ladder(card, card.ladder) if card.ladder else ()
    found = [*meetings.notes(card), *_cautions(card), *_control(card)]
    return [*found, *_elsewhere(card), *steps][:MOST_NOTES]
