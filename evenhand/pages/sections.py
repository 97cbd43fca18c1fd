"""The sections that suit any game. One whose metrics mean nothing for a game has no findings."""

from __future__ import annotations

from evenhand.findings.evidence import Evidence, Finding, Selection
from evenhand.pages import wording
from evenhand.pages.charts import (
    ARROWS,
    DOTS,
    Charts,
    Label,
    by_lineup,
    by_players,
    by_seat,
    by_variant,
    by_word,
)
from evenhand.pages.parts import Chart, Section
from evenhand.words import counted

MOST_LINEUPS = 6
COMPARED = {
    "loss_rate": "Loss rate",
    "winning_margin": "Winning margin",
    "game_length": "Length",
    "score": "Score",
}
SPREAD = {"p10": "1 in 10 at or below", "median": "Median", "p90": "9 in 10 at or below"}


def occurring(evidence: Evidence, metric: str) -> Selection:
    """The metric for the main line-up, less the subjects that are zero throughout."""
    found = evidence.main(metric)
    subjects = list(dict.fromkeys(row.series or "" for row in found if row.estimate))
    return evidence.main(metric, series=subjects)


def each_variant(
    evidence: Evidence, charts: Charts, metric: str, title: str, caption: str, axis: str
) -> Chart | None:
    """A metric with no subject. A few variants share a panel, and many have a row each."""
    found = evidence.select(metric, lineup=evidence.main_lineup, variant=evidence.variants)
    if len(evidence.variants) == 1:
        return charts.dots(found, title, caption, axis=axis, rows=by_players, panels=(), bars=True)
    return charts.dots(found, title, caption, axis=axis, rows=by_variant, bars=True)


def against_baseline(evidence: Evidence, charts: Charts) -> Section:
    def measure(finding: Finding) -> str:
        name = COMPARED[finding.metric.removesuffix("_vs_baseline")]
        unit = "percentage points" if wording.is_share(finding) else finding.note.unit
        return f"{name}, in {unit}"

    def row(finding: Finding) -> str:
        return f"{by_variant(finding)}, {by_players(finding)}"

    rows: Label = by_players if len(evidence.variants) == 2 else row
    caption = f"The dashed line is no change. {DOTS} {ARROWS}"
    return Section(
        "Against the baseline",
        "Each variant plays the same deals as the first, so their luck partly cancels out.",
        [
            charts.dots(
                evidence.main([f"{metric}_vs_baseline" for metric in COMPARED]),
                "What each variant changes",
                caption,
                axis="Variant less baseline",
                rows=rows if len(evidence.players) > 1 else by_variant,
                panels=(measure,),
                shared_axis=False,
            ),
            charts.dots(
                evidence.main("seat_win_share_vs_baseline"),
                "How each seat's share of the wins moves",
                caption,
                axis="Change, in percentage points",
                rows=by_seat,
            ),
        ],
    )


def scores(evidence: Evidence, charts: Charts) -> Section:
    def part(finding: Finding) -> str:
        return SPREAD[finding.metric.removeprefix("score_")]

    if not any(row.estimate for name in ("score", "score_spread") for row in evidence.rows(name)):
        return Section("Scores", "The game has none.", [])
    return Section(
        "Scores",
        "How high scores run, how far apart they end, and where they come from.",
        [
            charts.dots(
                evidence.main([f"score_{name}" for name in SPREAD]),
                "The spread of final scores",
                f"Eight scores in ten lie between the top and bottom rows. {DOTS}",
                axis="Final score",
                rows=part,
            ),
            each_variant(
                evidence, charts, "score_spread", "From first to last",
                f"The best score less the worst, on average. {DOTS}", "Points",
            ),
            charts.dots(
                occurring(evidence, "points_by_source"),
                "Where points come from",
                f"The rows add up to a player's average score. A bar to the left is a loss. {DOTS}",
                axis="Points a player, each game",
                rows=by_word,
                ranked=True,
                bars=True,
            ),
        ],
    )  # fmt: skip


def play(evidence: Evidence, charts: Charts) -> Section:
    most = evidence.record.case.players
    metric = "resource_by_round"
    return Section(
        "The course of play",
        f"What players hold as the game goes on, and what they do, with {counted(most, 'player')}.",
        [
            charts.curves(
                evidence.main(
                    metric, evidence.main(metric, players=most).enough_games(0.25), players=most
                ),
                "Each resource, by round",
                "The line is the average at the end of each round, and the shading its 95% "
                "interval. A game's last round includes final scoring, and later rounds count "
                "only the games that last so long.",
                x_axis="Round",
                y_axis="Average held",
                panels=(by_word,),
                shared_axis=False,
            ),
            charts.dots(
                evidence.main("action_count", players=most),
                "What players do",
                f"A kind of action that is missing was never taken. {DOTS}",
                axis="Times a player, each game",
                rows=by_word,
                ranked=True,
                bars=True,
            ),
        ],
    )


def skill(evidence: Evidence, charts: Charts) -> Section:
    lineups = [name for name in evidence.lineups if name not in evidence.equal_lineups]
    most = max(
        (cell.players for cell in evidence.record.cells if cell.lineup in lineups), default=0
    )
    return Section(
        "Skill and luck",
        "The bots take every seat in turn on the same deal, so neither seat nor luck favours one.",
        [
            charts.dots(
                evidence.main("outcome_explained", lineup=lineups[:MOST_LINEUPS], players=most),
                f"What decides who wins, with {counted(most, 'player')}",
                "The parts of the variance in who wins. Skill is the gap between these bots. The "
                "deal is what the shuffle gives a seat whoever sits there. The rest is chance met "
                f"in the course of play. An estimate can stray a little below zero. {DOTS}",
                axis="Per cent of the variance",
                rows=by_word,
                panels=(by_lineup,),
                bars=True,
            ),
        ],
    )


USUAL_SECTIONS = (against_baseline, scores, play, skill)
