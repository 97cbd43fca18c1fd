"""The sections of a report on Guilds of London."""

from __future__ import annotations

from evenhand.pages import sections as usual
from evenhand.pages.charts import Charts, by_word
from evenhand.pages.evidence import Evidence, Finding
from evenhand.pages.parts import Chart, Section
from evenhand.pages.sections import ARROWS, DOTS, each_variant

from . import contributions
from .diagrams import starting_wards
from .variants import layouts

OUTCOMES = {
    "unopposed": "Unopposed",
    "majority": "Most pawns",
    "adjacent_masters": "Tie, won by adjacent Masters",
    "home_tie": "Tie, won by the ward's owner",
    "tie": "Deadlock",
}


def closeness(evidence: Evidence, charts: Charts) -> Section:
    return Section(
        "Closeness",
        "A gap of five points is wider in a game of 30 than in a game of 50, so here each gap is a "
        "share of the winner's score. The section on scores gives the same gaps in points.",
        [
            each_variant(
                evidence, charts, "relative_margin", "From first to second",
                f"A shorter bar is a closer finish. {DOTS}", "Share of the winner's score",
            ),
            each_variant(
                evidence, charts, "relative_spread", "From first to last",
                f"A shorter bar is a tighter field. {DOTS}", "Share of the winner's score",
            ),
        ],
    )  # fmt: skip


def leaders(evidence: Evidence, charts: Charts) -> Section:
    curve = "leader_wins_by_round"
    return Section(
        "Runaway leaders",
        "How often the player in front goes on to win. A lead may last because it feeds itself, or "
        "only because few points remain to be won, and these figures do not say which.",
        [
            each_variant(
                evidence, charts, "leader_wins", "Wins by the leader after round 6",
                f"Of tied leaders, one counts. Games that are over by then are left out. {DOTS}",
                "Share of the wins",
            ),
            charts.curves(
                evidence.main(curve, evidence.enough_games(curve)),
                "Wins by the leader, round by round",
                "The shading is the 95% interval. A game's last round is left out.",
                x_axis="Leader after round",
                y_axis="Share of the wins",
            ),
        ],
    )  # fmt: skip


def wards(evidence: Evidence, charts: Charts) -> Section:
    def grouped(metric: str, title: str, caption: str) -> Chart | None:
        return charts.dots(
            evidence.main(metric),
            title,
            f"{caption} The dashed line is a fair share. {DOTS} {ARROWS}",
            axis="Owner's share of the wins",
            rows=by_word,
            shared_axis=False,
        )

    return Section(
        "The starting ward",
        "Wards are dealt at random, so an edge belongs to the ward, not the player. But a diagram "
        "always comes with the same tile's reward and threshold, so its link with winning is only "
        "an association. A placeholder tile says nothing about the published one of that name.",
        [
            starting_wards(evidence, charts),
            grouped(
                "win_by_ward_shape", "By the ward's size and compactness",
                "A pair is two tiles that share an edge, where Masters can score together.",
            ),
            grouped(
                "win_by_ward_threshold", "By the Ward tile's own threshold",
                "The same games, grouped by the tile and not by its diagram.",
            ),
        ],
    )  # fmt: skip


def _outcome(finding: Finding) -> str:
    return OUTCOMES[str(finding.series)]


def votes(evidence: Evidence, charts: Charts) -> Section:
    return Section(
        "Votes",
        "How much of the board is won, and how much is fought over. Plantations are left out.",
        [
            each_variant(
                evidence, charts, "tiles_resolved", "Tiles resolved",
                f"The average number won in a game. {DOTS}", "Tiles a game",
            ),
            each_variant(
                evidence, charts, "contested_votes", "Contested votes",
                f"Two or more players had a pawn on the tile. {DOTS}", "Share of votes",
            ),
            each_variant(
                evidence, charts, "deadlocked_votes", "Deadlocked votes",
                f"A tie left the tile face up. It counts each time that it ties. {DOTS}",
                "Share of votes",
            ),
            charts.dots(
                evidence.main("votes_by_outcome"), "What decides a vote", DOTS,
                axis="Votes a game", rows=_outcome, ranked=True, bars=True,
            ),
        ],
    )  # fmt: skip


def against_baseline(evidence: Evidence, charts: Charts) -> Section:
    """The two layouts alone need no such section, since all the others compare them."""
    if layouts(evidence) and len(evidence.variants) == 2:
        return Section("", "", [])
    return usual.against_baseline(evidence, charts)


def rules_off(evidence: Evidence, charts: Charts) -> Section:
    return contributions.section(evidence.whole, charts)


SECTIONS = (usual.seats, closeness, leaders, wards, votes, rules_off, against_baseline)
REPLACES = (usual.seats, usual.against_baseline)
