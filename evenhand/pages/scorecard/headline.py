"""The question that a report opens with, its answer, and the few notes under its table."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import pairwise

from evenhand.engine.factions import IN_ROTATION, SWITCH
from evenhand.engine.switches import show
from evenhand.findings.scorecard import measures as m
from evenhand.findings.scorecard.card import Scorecard, gravity, is_of_fairness
from evenhand.findings.scorecard.rows import Row, Verdict
from evenhand.pages import provenance, trust, wording
from evenhand.pages.scorecard.sentences import alone, clause, compared, name_of, subject
from evenhand.pages.scorecard.tables import check_name
from evenhand.pages.wording import capital, counted, listed, number, variant_name
from evenhand.study.focus import contestants
from evenhand.study.sweeps import Ladder

MOST_WORDS = 30
MOST_TEAMS = 3
MOST_NOTES = 3


def question(card: Scorecard) -> str:
    evidence, contest, lead = card.evidence, card.outline.contest, next(iter(card.leading), None)
    own, other = (
        variant_name(evidence, name or card.variant) for name in (card.variant, card.rival)
    )
    if card.ladder:
        asked = f"Which {card.ladder.setting} suits {'each' if card.leading[1:] else 'the'} team?"
    elif lead and (card.leads(lead) or lead.measure.origin != m.USUAL) and not is_of_fairness(lead):
        asked = lead.measure.ask
    elif card.is_of_many:
        asked = "Which variant is fairest?" if card.fairness else "What do the variants change?"
    elif card.rival and not card.fairness:
        asked = f"What does {own} change from {other}?"
    elif card.rival:
        is_contest = contest and (card.variant, card.rival) in contestants(card.record, contest, [])
        asked = contest.ask if contest and is_contest else f"Is {own} fairer than {other}?"
    else:
        is_asked = (
            lead
            and (not lead.fault or lead.measure.ask in m.ASKED_FOR)
            and not is_of_fairness(lead)
        )
        asked = lead.measure.ask if lead and is_asked else "Is anything out of line?"
    return f"{asked.rstrip('?')}, with {counted(card.case.players, 'player')}?"


def _fairer(card: Scorecard, row: Row) -> str:
    assert row.rival is not None
    own, other = (variant_name(card.evidence, name) for name in (card.variant, card.rival))
    verdicts = {one.verdict for one in card.fairness if one.change}
    if Verdict.BETTER in verdicts:
        how = "the fairest" if card.is_of_many else "fairer"
        lead = f"{own} is {'fairer only in part' if Verdict.WORSE in verdicts else how}"
    elif Verdict.WORSE in verdicts:
        lead = f"{own} is less fair"
    elif row.verdict is Verdict.TOO_FEW:
        lead = f"too few games show whether {own} is fairer"
    elif verdicts != {Verdict.SAME}:
        lead = f"{own} is not clearly fairer"
    else:
        lead = f"{own} is {'no fairer' if row.fault else 'about as fair'}"
    is_other = row.measure.metric in m.PLACES and subject(row) != subject(row.rival)
    told = clause(
        card, row, row.measure.name.removeprefix("Wins of ") + " wins {value}" if is_other else ""
    )
    fair = f", where {wording.reference(row.finding, row.reference)} is fair" * (
        row.measure.metric in m.PLACES
    )
    return capital(f"{lead}: {told} with it and {number(row.rival.finding)} with {other}{fair}.")


def _levels(card: Scorecard, ladder: Ladder) -> Iterator[str]:
    """A team that no level suits is told apart, with how far beyond the table it is."""
    picks = (
        card.leading if len(card.leading) <= MOST_TEAMS else card.leading[:1] + card.leading[-2:]
    )
    ends = (ladder.variants[0], ladder.variants[-1])
    beyond = [row for row in picks if row.fault and row.finding.variant in ends]

    def team(row: Row) -> str:
        is_alone = not (card.evidence.lineups[1:] or card.record.labels)
        return (
            "the team" if is_alone else wording.lineup_name(card.evidence, row.finding.lineup or "")
        )

    def level(row: Row) -> str:
        return show(ladder.levels[row.finding.variant])

    if suited := [
        f"{level(r)} for {team(r)} ({number(r.finding)})" for r in picks if r not in beyond
    ]:
        yield f"Losses are nearest {card.outline.loss_aim:.0%} at {ladder.setting} {listed(suited)}."
    if beyond:
        at = f"{ladder.setting} " * (not suited)
        told = (
            f"{team(r)} loses {'only ' * (r.fault < 0)}{number(r.finding)} even at {at}{level(r)}"
            for r in beyond
        )
        yield capital(f"{listed(told)}.")


def _sentences(card: Scorecard) -> Iterator[str]:
    if card.ladder:
        yield from _levels(card, card.ladder)
        return
    first, *rest = card.leading
    baseline = variant_name(card.evidence, card.evidence.all_variants[0])
    if card.is_of_many and not card.rival:
        yield f"No variant clearly differs from {baseline}."
        yield alone(card, first)
    elif (
        card.is_of_many
        and is_of_fairness(first)
        and all(r.verdict is not Verdict.BETTER for r in card.fairness)
    ):
        yield f"No variant is clearly fairer than {baseline}."
        yield compared(card, next((row for row in card.leading if row.has_changed), first))
    elif card.rival and first.rival and first.measure.metric != m.STALLS:
        yield (
            _fairer(card, first)
            if is_of_fairness(first) and first.change
            else compared(card, first)
        )
        yield from (
            compared(card, row, False) if row.has_changed or card.leads(row) else alone(card, row)
            for row in rest
        )
    else:
        yield from (alone(card, row) for row in card.leading)


def headline(card: Scorecard) -> str:
    """A second sentence is left out if it would pass the limit."""
    sentences = list(_sentences(card))[:2] if card.leading else ["Nothing could be measured."]
    text = " ".join(sentences)
    return text if len(text.split()) <= MOST_WORDS else sentences[0]


def _control(card: Scorecard) -> Iterator[str]:
    """A variant that is like the rival may show that something else is the cause."""
    contest, evidence = card.outline.contest, card.evidence
    if not (card.rival and contest and contest.control):
        return
    pairs = contestants(card.record, contest, contest.control.switches)
    for name in (
        b for a, b in pairs if a == card.variant and b != card.rival and (a, card.rival) in pairs
    ):
        for row in (r for r in card.leading if r.rival and r.has_changed):
            for same in (one for one in card.at(name) if one.measure is row.measure and row.rival):
                yield capital(
                    f"{contest.control.unmatched}, {clause(card, row.rival or row)}. "
                    f"{capital(contest.control.matched)} it is {number(same.finding)}, and with "
                    f"{variant_name(evidence, card.variant)} {number(row.finding)}."
                )


def _elsewhere(card: Scorecard) -> Iterator[str]:
    """The worst of what is out of line at the other tables, and any stall anywhere."""
    evidence = card.evidence
    stalls = [
        f
        for f in evidence.rows(m.STALLS)
        if f.estimate and f.key[:3] != (card.variant, card.case.players, card.case.lineup)
    ]
    if most := max(stalls, key=lambda finding: finding.estimate, default=None):
        lineup = f", in {wording.lineup_name(evidence, most.lineup or '')}" * (
            len(evidence.lineups) > 1
        )
        yield capital(f"{wording.where(evidence, most)}{lineup}, {number(most)} of games stall.")
    others = (count for count in evidence.players if count != card.case.players and not card.ladder)
    rows = [
        r
        for count in others
        for r in card.at(card.variant, count)
        if r.fault
        and r.finding.players
        and r.measure.origin == m.USUAL
        and r.measure.metric != m.STALLS
    ]
    for row in sorted(rows, key=lambda row: (row.fault < 0, gravity(row)))[:1]:
        against = f", against {clause(card, row, row.measure.beside)}"
        yield capital(f"{wording.where(evidence, row.finding)}, {clause(card, row)}{against}.")


def _steepest(card: Scorecard, ladder: Ladder) -> Iterator[str]:
    rows = {
        name: r.finding
        for name in ladder.variants
        for r in card.at(name)
        if r.measure.metric == m.LOSSES
    }
    steps = [
        (abs(b.estimate - a.estimate) / (ladder.levels[b.variant] - ladder.levels[a.variant]), a, b)
        for a, b in pairwise(rows.values())
    ]
    for _, below, above in sorted(steps, key=lambda step: step[0])[-1:]:
        low, high = (show(ladder.levels[one.variant]) for one in (below, above))
        team = f" for {wording.lineup_name(card.evidence, card.case.lineup)}" * (
            len(card.evidence.lineups) > 1
        )
        yield f"The steepest step{team} is from {low} to {high}, where losses go from {number(below)} to {number(above)}."


def _cautions(card: Scorecard) -> Iterator[str]:
    record, evidence = card.record, card.evidence
    yield from trust.beaten(evidence)
    for row in card.leading:
        for key in card.reversals(row)[:1]:
            check = card.checks(row.finding).get(key)
            if check and not row.has_changed:
                yield f"{check_name(card, key)}, the figure for {name_of(row).lower()} goes the other way: {number(check)}."
    for variant in map(record.variant, filter(None, (card.variant, card.rival))):
        yield from [provenance.misfit_warning(variant)] * bool(variant.misfits)
    changes = [row.change for row in card.at(card.variant) if row.change]
    if changes and record.variant(card.variant).difference and not any(f.estimate for f in changes):
        yield "No figure moved at all. Check that play ever reaches the changed code."
    cells = (cell for cell in evidence.cells if cell.variant in (card.variant, card.rival))
    if record.game.factions and any(
        cell.rules.get(SWITCH, IN_ROTATION) != IN_ROTATION for cell in cells
    ):
        yield "A faction is fixed to a seat, so the seat's figure and the faction's each include the other's."


def notes(card: Scorecard) -> list[str]:
    steps = _steepest(card, card.ladder) if card.ladder else ()
    return [*_cautions(card), *_control(card), *_elsewhere(card), *steps][:MOST_NOTES]
