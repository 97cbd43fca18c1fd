"""A row in words: by itself, or beside its rival."""

from __future__ import annotations

from evenhand.findings.scorecard import measures as m
from evenhand.findings.scorecard.card import Scorecard
from evenhand.findings.scorecard.rows import Row, Verdict
from evenhand.pages import wording
from evenhand.pages.wording import capital, fill, named, number, variant_name

QUOTED = (
    m.FACTIONS,
    m.SIDES,
    m.BOT_WINS,
    "faction_loss_rate",
    "action_use",
    "ending_share",
    "opening_share",
)


def subject(row: Row) -> str:
    """As a table gives it."""
    finding = row.finding
    name = row.measure.names.get(finding.series or "") or wording.subject_name(finding)
    step = "" if finding.step is None else f"{finding.note.step} {finding.step}"
    return " in ".join(filter(None, (name, step)))


def _subject_in_a_sentence(row: Row) -> str:
    name, metric = subject(row), row.measure.metric.removeprefix("playtest_")
    if row.measure.origin != m.USUAL:
        return name
    if metric == m.MATCH_UPS:
        return " finishes above ".join(map(named, name.split(" above ", 1)))
    return named(name) if metric in QUOTED else f"the {name}" if metric in m.PLACES else name


def name_of(row: Row) -> str:
    """The measure, as the table's first column has it."""
    name = fill(row.measure.name, subject=_subject_in_a_sentence(row))
    unit = wording.unit_of(row.finding)
    is_told = row.measure.origin == m.USUAL and not row.finding.note.is_difference
    return name if is_told or unit.lower() in name.lower() else f"{name}, in {unit}"


def clause(card: Scorecard, row: Row, template: str = "") -> str:
    finding, measure = row.finding, row.measure
    usual = f"{measure.name[:1].lower()}{measure.name[1:]} is {{value}}"
    usual += " for {subject}" * bool(finding.subject)
    against = finding.against or ""
    test = row.tests[0] if row.tests else finding
    return fill(
        (template or measure.say or usual).rstrip("."),
        subject=_subject_in_a_sentence(row),
        value=number(finding),
        gap=wording.size(finding, test.gap),
        margin=wording.size(finding, test.margin or 0),
        reference=wording.reference(finding, row.reference),
        against=variant_name(card.evidence, against)
        if against in card.evidence.labels
        else against,
    )


def alone(card: Scorecard, row: Row) -> str:
    """Its figure beside its reference, led by what that comes to."""
    measure, way = row.measure, row.fault or row.side
    template = {1: measure.high, -1: measure.low}.get(way or 0, "")
    text = clause(card, row, template)
    if row.standing is Verdict.TOO_FEW:
        text = f"the games are too few to say: {text} ({wording.interval(row.finding)})"
    elif row.tests and not way and measure.even:
        text = f"{clause(card, row, measure.even)}: {text}"
    is_told = "{reference}" in template or "{gap}" in template or not row.reference
    if measure.beside and not is_told:
        text += f", against {clause(card, row, measure.beside)}"
    if measure.yes and measure.origin != m.USUAL and row.tests and row.side is not None:
        yes = {"high": row.side > 0, "low": row.side < 0, "either": row.side, "even": not row.side}
        return f"{'Yes' if yes[measure.yes] else 'No'}{'.' if ':' in text else ':'} {capital(text) if ':' in text else text}."
    return f"{capital(text)}."


def compared(card: Scorecard, row: Row, is_labelled: bool = True) -> str:
    """Its figure beside its rival's. The labels may be left to an earlier sentence."""
    if not row.rival:
        return alone(card, row)
    own, other = (variant_name(card.evidence, r.finding.variant) for r in (row, row.rival))
    was = number(row.rival.finding)
    was += f" for {_subject_in_a_sentence(row.rival)}" * (subject(row) != subject(row.rival))
    words = {1: row.measure.more, -1: row.measure.less}.get((row.change and row.change.side) or 0)
    if words and row.change:
        moved = fill(words, gap=wording.size(row.finding, row.change.estimate))
        return (
            f"{capital(moved)}{f' with {own}' * is_labelled}, from {was} to {number(row.finding)}."
        )
    if not is_labelled:
        return f"{capital(clause(card, row))}, against {was}."
    lead = {
        Verdict.SAME: "little changes: ",
        Verdict.TOO_FEW: "the games are too few to tell them apart: ",
    }
    opening = lead.get(row.verdict or Verdict.FINE, "") if row.change else ""
    return capital(f"{opening}{clause(card, row)} with {own}, against {was} with {other}.")


def placed(card: Scorecard, row: Row) -> str:
    """Where it is from, if that is not the focus."""
    finding, evidence = row.finding, card.evidence
    words = [variant_name(evidence, finding.variant)] * (
        finding.variant not in (card.variant, card.rival)
    )
    if finding.players != card.case.players and len(evidence.players) > 1:
        words.append(
            wording.counted(finding.players, "player") if finding.players else "all player counts"
        )
    if finding.lineup not in (None, card.case.lineup):
        words.append(wording.lineup_name(evidence, finding.lineup or ""))
    return ", ".join(words)
