"""Chooses the charts for a scorecard: the opening's, and those of each question."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from evenhand.findings.scorecard import measures as m
from evenhand.findings.scorecard.card import Scorecard
from evenhand.findings.scorecard.rows import Row
from evenhand.pages.scorecard.sentences import name_of
from evenhand.study.outline import Plot

# Those that show a row better than its own metric would by itself.
PLOTS = {
    m.BOT_WINS: Plot(metric=[m.BOT_WINS], every_lineup=True, colour="variant"),
    m.LOSSES: Plot(metric=[m.LOSSES], every_lineup=True),
    m.EFFECT: Plot(
        metric=[m.EFFECT], kind="standouts", title="What each component adds to the chance to win"
    ),
    "half_time_last_wins": Plot(
        metric=["comeback_by_deficit"],
        title="The chance of a comeback, by points behind at half-time",
        axis="Share of the wins",
    ),
    "opening_share": Plot(
        metric=["opening_share"],
        title="The commonest openings",
        ranked=True,
        axis="Share of players",
    ),
    "opening_wins": Plot(
        metric=["opening_wins"], title="Wins, by opening", ranked=True, axis="Share of the wins"
    ),
    "action_use": Plot(
        metric=["action_use"],
        title="Games in which each kind of action is taken",
        rows="word",
        ranked=True,
    ),
    "most_held_p99": Plot(
        metric=["most_held_p99"],
        title="The most held at once, in 99 games of 100",
        rows="word",
        axis="Pieces or points",
    ),
    "ending_share": Plot(
        metric=["ending_share"], title="How games end", rows="word", axis="Share of games"
    ),
    "ladder_win_share": Plot(
        metric=["ladder_win_share"], title="Wins of one bot, at a table of another"
    ),
    "ladder_team_wins": Plot(metric=["ladder_team_wins"], title="Wins, by bot"),
    "ladder_team_score": Plot(metric=["ladder_team_score"], title="Score, by bot"),
}


def _plot(row: Row) -> Plot:
    measure = row.measure
    usual = Plot(metric=[measure.metric], names=measure.names, subjects=measure.subjects)
    if measure.origin == m.USUAL:
        return PLOTS.get(measure.metric, usual)
    usual = replace(usual, subjects=[row.finding.series or ""]) if measure.never else usual
    return measure.chart or replace(
        usual,
        kind="leaders" * (measure.pick == "highest" and not row.tests and bool(row.finding.series)),
    )


def opening_plot(card: Scorecard) -> Plot | None:
    if not card.leading:
        return None
    lead = card.leading[0]
    plot, players = _plot(lead), [lead.finding.players or card.case.players]
    if card.ladder:
        return replace(card.ladder.plot(m.LOSSES), players=players, every_lineup=True, within="")
    if card.is_of_many and (shape := card.sweeps.shape):
        return replace(shape.plot(lead.measure.metric), players=players)
    if card.record.game.for_score and not card.rival:
        return PLOTS["ladder_team_score"]
    variants = [] if card.is_of_many else [*filter(None, [card.rival]), card.variant]
    return replace(plot, variants=variants, players=players, like="", largest_table=False)


def plots_for(card: Scorecard, rows: Sequence[Row]) -> Iterator[Plot]:
    """Plain figures share a chart, with a panel each. The rest are drawn at every table."""
    rows = [r for r in rows if r.measure.ask != m.LIKE_PEOPLE and r.measure.origin != m.METRIC]
    rows = [
        r
        for r in rows
        if r.measure.metric not in (m.MATCH_UPS, m.TAKEN) and not r.measure.metric.endswith("_gap")
    ]
    plain = [
        r
        for r in rows
        if r.measure.origin == m.USUAL and not r.finding.subject and r.measure.metric != m.LOSSES
    ]
    pair = [*filter(None, [card.rival]), card.variant] * (not card.is_of_many)
    for row in {row.measure.metric: row for row in reversed(rows)}.values().__reversed__():
        if row not in plain or row.measure.metric in PLOTS:
            plot = _plot(row)
            if row.measure.origin == m.USUAL and row.measure.ask not in (m.FAIR, m.HARD):
                variants = (
                    pair
                    if row.finding.variant in pair and row.measure.ask != m.CARDS
                    else [row.finding.variant]
                )
                plot = replace(
                    plot, variants=variants, players=[row.finding.players or card.case.players]
                )
            yield plot
    if plain := [row for row in plain if row.measure.metric != m.STALLS or row.fault]:
        names = {row.measure.metric: name_of(row) for row in plain}
        yield Plot(
            metric=list(names), names=names, title=f"{rows[0].measure.ask} By player count", caption=" ",
            panels=["metric"], rows="players", kind="bars", variants=pair or [card.variant],
        )  # fmt: skip
