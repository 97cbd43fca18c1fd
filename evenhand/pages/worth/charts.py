"""Charts of what each component and each kind of action is worth."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from evenhand.findings.evidence import Evidence, Finding, Selection
from evenhand.findings.worth.pieces import cost_column, cost_of, rows_by_name
from evenhand.findings.worth.repricing import EDGE, repricings
from evenhand.footer import AT_PRICE, FRESH
from evenhand.pages import drawing
from evenhand.pages.canvas import Canvas, Scale, text_width
from evenhand.pages.charts import (
    ARROWS,
    DOTS,
    Charts,
    by_players,
    by_subject,
    by_variant,
    by_word,
    value_scale,
)
from evenhand.pages.palette import GREY, INK, OTHER_COLOURS, Look
from evenhand.pages.parts import Chart, Section
from evenhand.pages.wording import plain
from evenhand.words import capital

MOST_ROWS = 24
COSTS = {f"{EDGE}_{FRESH}": "At its cost", EDGE + AT_PRICE: "At the new cost"}
VERDICTS = {
    "stronger than is typical": Look(OTHER_COLOURS[2], "^"),
    "weaker than is typical": Look(OTHER_COLOURS[0], "v"),
    "not clearly either": Look(GREY),
}


def _look(finding: Finding) -> Look:
    return list(VERDICTS.values())[{1: 0, -1: 1}.get(finding.side or 0, 2)]


def _against_cost(evidence: Evidence, charts: Charts, found: Selection, kind: str) -> Chart | None:
    record, variants = evidence.record, {finding.variant for finding in found}
    named = {variant: rows_by_name(record, variant, kind) for variant in variants}
    rows = {finding: named[finding.variant].get(finding.series or "", {}) for finding in found}
    column = cost_column(record, kind, rows[found[0]])
    costs = {f: x for f, row in rows.items() if (x := cost_of(record, kind, row)) is not None}
    if not costs:
        return None
    across = Scale(
        capital(plain(column)),
        min(costs.values()) - 0.7,
        max(costs.values()) + 0.7,
        whole=True,
    )

    def draw(findings: list[Finding]) -> Canvas:
        points = sorted((f for f in findings if f in costs), key=by_subject)
        up = value_scale("Effect, in percentage points", points or findings, zero=True)
        canvas = drawing.plot_canvas(across, up)
        axes, places = canvas.axes, dict[Finding, float]()
        axes.axhline(findings[0].reference or 0, color=INK, linewidth=0.8, linestyle=drawing.DASHED)
        for price in set(costs.values()):
            same = [finding for finding in points if costs[finding] == price]
            places |= {f: price + 0.6 * ((n + 0.5) / len(same) - 0.5) for n, f in enumerate(same)}
        for look in VERDICTS.values():
            if own := [finding for finding in points if _look(finding) == look]:
                xs = [places[finding] for finding in own]
                lows, highs = zip(*(finding.ends for finding in own), strict=True)
                axes.vlines(xs, lows, highs, color=look.colour, linewidth=0.7, alpha=0.5)
                axes.plot(
                    xs, [f.estimate for f in own], look.marker, color=look.colour, markersize=4
                )
        labelled: list[float] = []
        for finding in sorted((f for f in points if f.side), key=lambda f: -f.distance):
            apart = all(abs(finding.estimate - y) > 0.06 * (up.high - up.low) for y in labelled)
            if apart and text_width(by_subject(finding)) < 130:
                labelled.append(finding.estimate)
                left = places[finding] > (across.low + across.high) / 2
                axes.annotate(
                    by_subject(finding), (places[finding], finding.estimate),
                    (-6 if left else 6, 0), textcoords="offset points", size=drawing.SMALL,
                    va="center", ha="right" if left else "left",
                )  # fmt: skip
        return canvas

    caption = (
        "Each mark is one component, with its 95% interval. The dashed line is a typical one. One "
        "far above others of its cost is a bargain."
    )
    title = f"{capital(plain(kind))}: effect against {plain(column)}"
    return charts.assemble(found, title, caption, (by_players, by_variant), draw, VERDICTS)


def _ranking(evidence: Evidence, charts: Charts, found: Selection, kind: str) -> Chart | None:
    """The effects beside how often each is taken, in the same order."""
    ranked = sorted(found, key=lambda finding: -finding.estimate)
    if len(ranked) > MOST_ROWS:
        ranked = ranked[: MOST_ROWS // 2] + ranked[-MOST_ROWS // 2 :]
    order = {finding.series: place for place, finding in enumerate(ranked)}
    both = evidence.select(["component_effect", "component_take_rate"], against=kind)
    shown = sorted(
        (f for f in both if f.series in order), key=lambda f: (f.metric, order[f.series])
    )

    def measure(finding: Finding) -> str:
        return (
            "Taken when on offer" if finding.reference is None else "Effect, in percentage points"
        )

    return charts.dots(
        both,
        f"{capital(plain(kind))}: effect on the chance to win",
        f"{'The highest and the lowest. ' * (len(found) > MOST_ROWS)}The dashed line is a "
        f"typical one of its kind. {DOTS} {ARROWS}",
        axis="Percentage",
        rows=by_subject,
        panels=(measure, by_players),
        shared_axis=False,
        shown=shown,
    )


def _charts(evidence: Evidence, charts: Charts) -> Iterator[Chart | None]:
    for kind in dict.fromkeys(str(row.against) for row in evidence.select("component_effect")):
        found = evidence.select("component_effect", against=kind)
        yield _ranking(evidence, charts, found, kind)
        yield _against_cost(evidence, charts, found, kind)
    if not any(row.estimate for row in evidence.select("action_worth")):
        return  # No ban ever changed a game.
    yield charts.dots(
        evidence.select("action_worth"),
        "What each kind of action is worth",
        "The chance to win that one player loses when it is banned for them wherever they have "
        f"another choice. Below zero, the bot does better without it. {DOTS} {ARROWS}",
        axis="Percentage points lost",
        rows=by_word,
        ranked=True,
    )


def tested_costs(evidence: Evidence, charts: Charts, effects: Sequence[Finding]) -> Chart | None:
    changes = [change for change in repricings(evidence, effects) if change.edge[1]]
    return charts.dots(
        evidence.select(list(COSTS), series=[change.setting.row for change in changes] or [""]),
        "The edge over a typical one, at the old cost and the new",
        f"On fresh deals, for a player who is offered it. {DOTS}",
        axis="Percentage points",
        rows=by_subject,
        colour=lambda finding: COSTS[finding.metric],
    )


def section(evidence: Evidence, charts: Charts) -> Section:
    return Section(
        "What things are really worth",
        "These figures measure cause. In ordinary games, each player was made to go without some "
        "things, picked at random, and to take a few others. Those players are set against the "
        "rest who were offered the same thing.",
        list(_charts(evidence, charts)),
    )
