"""London's own sections."""

from __future__ import annotations

from evenhand.pages.charts import Charts, by_players, by_subject, by_variant, by_word
from evenhand.pages.evidence import Evidence, Finding
from evenhand.pages.palette import MUTED
from evenhand.pages.parts import Chart, Section
from evenhand.pages.sections import ARROWS, DOTS, each_variant, standouts
from evenhand.pages.wording import capital, named, under

from .answers import SOURCES

BANDS = (
    "The line is the median, with whiskers for its 95% interval. The darker band holds the middle "
    "half of players, and the lighter one eight in ten. Late rounds count only the games that "
    "last so long."
)
MOST_VARIANTS_APART = 3


def _banded(metric: str) -> list[str]:
    return [f"{metric}_{part}" for part in ("median", "p25", "p75", "p10", "p90")]


def _source(finding: Finding) -> str:
    return capital(SOURCES[str(finding.series)])


def _winners_curve(evidence: Evidence, charts: Charts, variant: str) -> Chart | None:
    enough = evidence.enough_games("poverty_curve", 0.2)
    metrics = [f"poverty_curve_{part}" for part in ("median", "p25", "p75")]
    return charts.curves(
        evidence.main(metrics, enough, variant=variant),
        f"Winners and the rest{under(evidence, variant)}",
        "The line is the median, with whiskers for its 95% interval, and the band holds the middle "
        "half of players.",
        x_axis="Round",
        y_axis="Poverty held",
        colour=by_subject,
        looks={"winners": charts.variant_looks[variant]._replace(dashes="-"), "the rest": MUTED},
    )


def curves(evidence: Evidence, charts: Charts) -> Section:
    variants = evidence.shown_variants[:MOST_VARIANTS_APART]
    mixed = [cell for cell in evidence.record.cells if cell.lineup in evidence.mixed_lineups]
    widest = max(mixed or evidence.record.cells, key=lambda c: (len(set(c.bots)), c.players))
    by_bot = evidence.main(
        "poverty_curve_by_bot",
        evidence.enough_games("poverty_curve_by_bot", 0.2),
        lineup=widest.lineup,
        players=widest.players,
    )
    rule_sets = charts.curves(
        evidence.main(
            _banded("poverty_curve_all"), evidence.enough_games("poverty_curve_all", 0.2)
        ),
        "All players, by rule set",
        BANDS,
        x_axis="Round",
        y_axis="Poverty held",
    )
    return Section(
        "The poverty curves",
        "Poverty comes when a player runs their city, and is charged for at the end. These curves "
        "follow it round by round, up to final scoring.",
        [
            rule_sets if len(evidence.variants) > 1 else None,
            *(_winners_curve(evidence, charts, variant) for variant in variants),
            charts.curves(
                by_bot,
                f"By way of playing, in the line-up {named(widest.lineup)}",
                f"Each line is a bot's average with {widest.players} players, and the shading its "
                "95% interval.",
                x_axis="Round",
                y_axis="Poverty held",
                colour=by_subject,
                panels=(by_variant,),
            ),
        ],
    )


def flows(evidence: Evidence, charts: Charts) -> Section:
    return Section(
        "Where poverty comes from, and goes",
        "All the poverty that a player gains and sheds over one game, final scoring included.",
        [
            charts.dots(
                evidence.main(metric),
                title,
                f"A longer bar is more poverty. {DOTS}",
                axis="Poverty a player, each game",
                rows=_source,
                ranked=True,
                bars=True,
            )
            for metric, title in (
                ("poverty_gained", "What brings it"),
                ("poverty_removed", "What removes it"),
            )
        ],
    )


def cost(evidence: Evidence, charts: Charts) -> Section:
    return Section(
        "What poverty costs",
        "The penalty is certain. The link with winning is only a link: players who are doing well "
        "can also afford relief.",
        [
            each_variant(
                evidence, charts, "poverty_penalty", "The penalty at the end",
                f"The average prestige that a player loses to poverty. {DOTS}", "Prestige lost",
            ),
            charts.curves(
                evidence.main("win_by_poverty", max(evidence.enough_games("win_by_poverty"), 20)),
                "The chance to win, by poverty held",
                "The share of the wins taken by players who hold so much poverty when play stops. "
                "The shading is the 95% interval. Amounts that few players reach are left out.",
                x_axis="Poverty when play stops",
                y_axis="Share of the wins",
            ),
        ],
    )  # fmt: skip


def loans(evidence: Evidence, charts: Charts) -> Section:
    return Section(
        "Loans",
        "Players borrow when a chance is good or when they are short, so borrowers' results do not "
        "show what a loan is worth. A bot that may never borrow does: give a line-up one with "
        "never: [loan], and see the section on skill and luck.",
        [
            each_variant(
                evidence, charts, "loans_taken", "Loans taken",
                f"The average for one player over a game. {DOTS}", "Loans a player, each game",
            ),
            charts.dots(
                evidence.main("win_by_loans"),
                "Share of the wins, by loans taken",
                f"The dashed line is a fair share. {DOTS} {ARROWS}",
                axis="Share of the wins",
                rows=by_word,
                panels=(by_players,),
                shared_axis=False,
            ),
        ],
    )  # fmt: skip


def components(evidence: Evidence, charts: Charts) -> Section:
    edge = "Percentage points above a fair share"
    caption = (
        "The highest and the lowest, over all player counts. Dear things go to players who are "
        f"ahead already, so this is a lead to follow up, not proof of strength. {DOTS} {ARROWS}"
    )
    return Section(
        "Cards and boroughs that stand out",
        "Which ones winners tend to hold, and which are hardly used. Any that are placeholders "
        "say more about our made-up values than about the published game.",
        [
            standouts(evidence, charts, "card_edge", "Cards, by results", caption, edge),
            standouts(
                evidence, charts, "card_use", "Cards, by how often they are played",
                f"The most and least played. {DOTS}",
                "Share of its copies played",
            ),
            standouts(
                evidence, charts, "borough_edge", "Boroughs, by results", caption, edge
            ),
            standouts(
                evidence, charts, "borough_use", "Boroughs, by how often they are bought",
                f"The most and least bought. {DOTS}", "Share of games",
            ),
        ],
    )  # fmt: skip


SECTIONS = (curves, flows, cost, loans, components)
