"""Where the games that people played fall among the simulated ones."""

from __future__ import annotations

from evenhand.pages.answers import CANNOT_TELL, all_even, furthest
from evenhand.pages.charts import Charts, by_players, by_seat, by_subject, by_variant
from evenhand.pages.evidence import Evidence, Finding
from evenhand.pages.parts import Answer, Section
from evenhand.pages.sections import ARROWS, DOTS
from evenhand.pages.wording import capital, counted, figure, listed, number, seat_name, where

# For each metric: what people do when it is high, and when it is low.
WAYS = {
    "playtest_score_place": ("score more", "score less"),
    "playtest_margin_place": ("win by more", "finish closer"),
    "playtest_seat_win_share": ("win from other seats", "win from other seats"),
    "playtest_loss_rate": ("lose more often", "lose less often"),
}
MOST_GAMES_DRAWN = 25


def _sentence(evidence: Evidence, finding: Finding) -> str:
    if finding.metric.endswith("_place"):
        what = "score" if "score" in finding.metric else "winning margin"
        text = f"people's {what} is on average above that of {figure(finding)} of the bots' games"
    else:
        who = f"the {seat_name(finding.series)} wins" if finding.series else "people lose"
        text = f"{who} {figure(finding)}, against {number(finding, finding.reference)} for the bots"
    return f"{capital(where(evidence, finding))}, {text}."


def answer(evidence: Evidence) -> Answer | None:
    tested = [finding for finding in evidence.select(list(WAYS)) if finding.verdict]
    if not tested:
        return None
    question, detail = "Do the bots play like your table?", _sentence(evidence, furthest(tested))
    if ways := dict.fromkeys(WAYS[f.metric][f.verdict == "low"] for f in tested if f.is_clear):
        return Answer(
            question, f"No: people {listed(ways)}. Take the figures here with care.", detail
        )
    if all_even(tested):
        return Answer(question, "Yes, as far as results show.", detail)
    games = counted(len(evidence.record.playtests), "real game")
    return Answer(question, CANNOT_TELL, f"Nothing is clearly at odds in {games}. {detail}")


def section(evidence: Evidence, charts: Charts) -> Section:
    latest = [f"game {play.game}" for play in evidence.record.playtests[-MOST_GAMES_DRAWN:]]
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
