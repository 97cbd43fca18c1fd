"""Where the games that people played fall among the simulated ones."""

from __future__ import annotations

from evenhand.findings.evidence import Evidence
from evenhand.pages.charts import ARROWS, DOTS, Charts, by_players, by_seat, by_subject, by_variant
from evenhand.pages.parts import Section

MOST_GAMES_DRAWN = 25


def section(evidence: Evidence, charts: Charts) -> Section:
    latest = [
        f"game {play.game}" for play in evidence.record.playtests_of_people[-MOST_GAMES_DRAWN:]
    ]
    panels = (by_players, by_variant)
    places = [
        charts.dots(
            evidence.select(f"playtest_{name}_place", series=["all games", *latest]),
            title,
            "The share of simulated games that fall below each real one. If people play as the "
            f"bots do, the games scatter from end to end, and average 50%. {DOTS} {ARROWS}",
            axis="Simulated games below it",
            rows=by_subject,
            panels=panels,
        )
        for name, title in (
            ("score", "Real scores among simulated ones"),
            ("margin", "Real winning margins among simulated ones"),
        )
    ]
    shares = charts.dots(
        evidence.select(["playtest_seat_win_share", "playtest_loss_rate"]),
        "How real games came out",
        f"The dashed lines mark the same shares in the bots' games. {DOTS} {ARROWS}",
        axis="Share of real games",
        rows=lambda finding: f"Won by the {by_seat(finding)}" if finding.series else "Lost",
        panels=panels,
    )
    return Section(
        "Against real play",
        "Games that people played are never mixed into the other figures.",
        [*places, shares],
    )
