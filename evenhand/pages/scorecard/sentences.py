"""A row in words: by itself, or beside its rival."""

from __future__ import annotations

from evenhand.findings.evidence import Finding
from evenhand.findings.scorecard import measures as m
from evenhand.findings.scorecard.card import Scorecard
from evenhand.findings.scorecard.rows import Row, Verdict
from evenhand.footer import PEOPLE
from evenhand.pages import wording
from evenhand.pages.wording import fill, named, number, variant_name
from evenhand.words import capital, counted, listed

LITTLE = {
    Verdict.SAME: "about the same: ",
    Verdict.DEPENDS: "it depends on how the game is played: ",
    Verdict.TOO_FEW: "the games are too few to be sure: ",
}


def subject(row: Row) -> str:
    finding = row.finding
    name = row.measure.names.get(finding.series or "") or wording.subject_name(finding)
    step = "" if finding.step is None else f"{finding.note.step} {finding.step}"
    return " in ".join(filter(None, (name, step)))


def _in_a_sentence(row: Row) -> str:
    name, metric = subject(row), row.metric.removeprefix(PEOPLE) * row.is_usual
    if metric == m.MATCH_UPS:
        return " finishes above ".join(map(named, name.split(" above ", 1)))
    return named(name) if metric in m.QUOTED else f"the {name}" if metric in m.PLACES else name


def name_of(row: Row) -> str:
    """The measure, as a table's first column has it."""
    name, unit = fill(row.measure.name, subject=_in_a_sentence(row)), wording.unit_of(row.finding)
    is_told = (row.is_usual and not row.finding.note.is_difference) or unit.lower() in name.lower()
    return name if is_told else f"{name}, in {unit}"


def by_network(row: Row) -> str:
    return " or ".join(map(number, row.opinions)) + ", by network" * bool(row.opinions)


def small(text: str) -> str:
    return text[:1].lower() + text[1:]


def _words_for(row: Row) -> str:
    """Those for its figure alone. A question may have only words for one side or the other."""
    measure, is_above = row.measure, row.finding.gap > 0
    sides = [text for text in (measure.high, measure.low) if "{value}" in text and not row.is_usual]
    usual = f"the figure for {small(measure.name)} is {{value}}"
    usual += " ({subject})" * bool(row.finding.subject)
    return measure.say or (sides[is_above - 1] if sides else usual)


def clause(card: Scorecard, row: Row, template: str = "", figure: Finding | None = None) -> str:
    """`figure` may take the place of the row's own."""
    finding, test = figure or row.finding, row.tests[0] if row.tests else row.finding
    against = finding.against or ""
    is_a_variant = against in card.evidence.labels
    template = (template or _words_for(row)).rstrip(".")
    is_named = row.metric == m.LOSSES and card.evidence.has_rival_lineups and not figure
    return fill(
        template.replace("the team", "{team}") if is_named else template,
        team=wording.lineup_name(card.evidence, finding.lineup or "") if is_named else "",
        subject=_in_a_sentence(row),
        value=number(finding),
        gap=wording.size(finding, test.gap),
        margin=wording.size(finding, test.margin or 0),
        reference=wording.reference(finding, row.reference),
        against=variant_name(card.evidence, against) if is_a_variant else against,
    )


def alone(card: Scorecard, row: Row) -> str:
    """Its figure beside its reference, led by what that comes to."""
    measure, way = row.measure, row.fault or row.side
    template = {1: measure.high, -1: measure.low}.get(way or 0) or _words_for(row)
    text = clause(card, row, template)
    if row.standing is Verdict.TOO_FEW:
        text = f"{LITTLE[Verdict.TOO_FEW]}{text} ({wording.interval(row.finding)})"
    elif row.standing is Verdict.DEPENDS:
        text = (
            f"{LITTLE[Verdict.DEPENDS]}{text} ({by_network(row) or wording.interval(row.finding)})"
        )
    elif row.tests and not way and measure.even:
        text = f"{clause(card, row, measure.even)}: {text}"
    if row.reference and not ("{reference}" in template or "{gap}" in template):
        text += f", against {clause(card, row, measure.beside)}"
    if measure.yes and row.tests and row.side is not None:
        yes = {"high": row.side > 0, "low": row.side < 0, "either": row.side, "even": not row.side}
        word = "Yes" if yes[measure.yes] else "No"
        text = f"{word}. {capital(text)}" if ":" in text else f"{word}: {text}"
    return f"{capital(text)}."


def in_general(row: Row) -> str:
    """Words for the best or the worst seat, whichever it is, if naming it would not say so."""
    is_plain = row.measure.pick == "highest" and subject(row) == subject(row.rival or row)
    if row.metric == m.MATCH_UPS:
        return "the most one-sided match-up goes the same way in {value} of games"
    is_an_end = row.is_usual and row.metric in m.PLACES and not is_plain
    return (row.measure.name.removeprefix("Wins of ") + " wins {value}") * is_an_end


def compared(card: Scorecard, row: Row, is_labelled: bool = True) -> str:
    """Its figure beside its rival's. The labels may be left to an earlier sentence."""
    if not row.rival:
        return alone(card, row)
    own, other = (f" with {variant_name(card.evidence, r.variant)}" for r in (row, row.rival))
    own, other, was = own * is_labelled, other * is_labelled, number(row.rival.finding)
    is_other = subject(row) != subject(row.rival) and not in_general(row)
    was += f" for {_in_a_sentence(row.rival)}" * is_other
    if row.change and (words := {1: row.measure.more, -1: row.measure.less}.get(row.moved)):
        moved = fill(words, gap=wording.size(row.finding, row.change.estimate))
        return capital(f"{moved}{own}, from {was} to {number(row.finding)}.")
    lead = LITTLE.get(row.verdict or Verdict.FINE, "") * (is_labelled and bool(row.change))
    return capital(f"{lead}{clause(card, row, in_general(row))}{own}, against {was}{other}.")


def placed(card: Scorecard, row: Row, usual: tuple[str, ...]) -> str:
    """Where it is from, unless that is the focus's table and one of the `usual` variants."""
    (variant, players, lineup, *_), evidence = row.finding.key, card.evidence
    words = [variant_name(evidence, variant)] * (variant not in usual and len(evidence.labels) > 1)
    if players != card.case.players and evidence.players[1:]:
        words.append(counted(players, "player") if players else "all player counts")
    is_shared = not (card.rival and row.rival) or row.rival.finding.lineup == lineup
    if lineup and is_shared and (lineup != card.case.lineup or evidence.is_of_matches):
        words.append(wording.lineup_name(evidence, lineup))
    return listed(words)
