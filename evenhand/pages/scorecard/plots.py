"""Chooses the charts for a scorecard: the opening's, and those of each question."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from evenhand.findings.scorecard import measures as m
from evenhand.findings.scorecard.card import Scorecard
from evenhand.findings.scorecard.rows import Row
from evenhand.pages.scorecard.sentences import name_of
from evenhand.study.outline import Plot

# These have a table, or are drawn under a topic.
UNDRAWN = (m.MATCH_UPS, m.TAKEN, *(f"{metric}_gap" for metric in m.PLACES))


def _plot(row: Row) -> Plot:
    measure, subjects = row.measure, [row.finding.series or ""] * bool(row.measure.never)
    subjects += measure.subjects * (not row.is_usual)
    is_ranked = measure.pick == "highest" and not row.tests and bool(row.finding.series)
    usual = Plot(metric=[row.metric], subjects=subjects, kind="leaders" * is_ranked)
    plot = measure.chart or usual
    return replace(plot, names=plot.names or measure.names)


def opening_plot(card: Scorecard) -> Plot:
    skill = [row for row in card.told if row.must_differ and card.record.game.for_score]
    lead = card.leading[0] if card.rival else [*skill, *card.leading][0]
    players = [lead.finding.players or card.case.players]
    if card.ladder:
        return replace(card.ladder.plot(m.LOSSES), players=players, every_lineup=True, within="")
    if card.is_of_many and card.sweeps.shape and lead.finding.step is None:
        is_of_all = _plot(lead).every_lineup and not card.sweeps.grid
        return replace(card.sweeps.shape.plot(lead.metric), players=players, every_lineup=is_of_all)
    variants = [] if card.is_of_many else [*filter(None, [card.rival]), lead.variant]
    plot = _plot(lead)
    if lead.is_usual and not lead.finding.subject:
        plot = Plot(metric=[lead.metric], title=name_of(lead), every_lineup=plot.every_lineup)
    return replace(plot, variants=variants, players=players, like="", largest_table=False)


def plots_for(card: Scorecard, rows: Sequence[Row]) -> Iterator[Plot]:
    """Our plain figures share a chart, with a panel each."""
    rows = [row for row in rows if row.ask != m.LIKE_PEOPLE and row.measure.origin != m.METRIC]
    rows = [row for row in rows if row.metric not in UNDRAWN]
    plain = [r for r in rows if r.is_usual and not r.finding.subject and r.metric != m.LOSSES]
    pair = [*filter(None, [card.rival]), card.variant]
    for row in (row for row in rows if row not in plain or row.measure.chart):
        plot, is_shared = _plot(row), row.variant in pair and row.ask != m.CARDS
        if row.metric == m.LOSSES and card.ladder:
            plot = replace(card.ladder.plot(m.LOSSES), every_lineup=True)
        elif row.is_usual and row.ask not in (m.FAIR, m.HARD):
            players = [row.finding.players or card.case.players]
            plot = replace(plot, variants=pair if is_shared else [row.variant], players=players)
        yield (
            plot if card.is_of_many or plot.variants or plot.like else replace(plot, variants=pair)
        )
    if names := {row.metric: name_of(row) for row in plain if row.metric != m.STALLS or row.fault}:
        title = "At each player count" if card.evidence.players[1:] else "With their intervals"
        usual = Plot(metric=list(names), names=names, title=title, caption=" ", kind="bars")
        yield replace(usual, panels=["metric"], rows="players", variants=pair)
