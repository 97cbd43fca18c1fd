"""What each component and each kind of action is worth, from a study with `impact`."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from evenhand.engine.components import PLACEHOLDER, SOURCE
from evenhand.engine.switches import show
from evenhand.findings.evidence import Evidence, Finding, Selection
from evenhand.findings.scorecard.components import alike, cost_of, fair_price, row_of
from evenhand.findings.scorecard.measures import TAKEN
from evenhand.findings.scorecard.rows import FAULTS
from evenhand.footer import Box, Table, is_dead
from evenhand.pages import drawing, wording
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
from evenhand.pages.wording import number, plain
from evenhand.record import IMPACT
from evenhand.words import capital, listed

MOST_ROWS, MOST_LISTED = 24, 6
VERDICTS = {
    "stronger than average": Look(OTHER_COLOURS[2], "^"),
    "weaker than average": Look(OTHER_COLOURS[0], "v"),
    "not clearly either": Look(GREY),
}


def _look(finding: Finding) -> Look:
    return list(VERDICTS.values())[{1: 0, -1: 1}.get(finding.side or 0, 2)]


def _against_cost(evidence: Evidence, charts: Charts, found: Selection, kind: str) -> Chart | None:
    column = evidence.record.game.costs.get(kind, "")

    costs = {
        finding: priced[1] for finding in found if (priced := cost_of(evidence.record, finding))
    }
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
        "Each mark is one component, with its 95% interval. The dashed line is their average. One "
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
        f"{'The highest and the lowest. ' * (len(found) > MOST_ROWS)}The dashed line is the "
        f"average of them all. {DOTS} {ARROWS}",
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


def out_of_line(evidence: Evidence, effects: Sequence[Finding]) -> Table:
    """Of the components at one table, from the strongest."""
    out, lines = sorted((f for f in effects if f.side), key=lambda f: -f.gap), []
    for effect in out if len(out) <= MOST_LISTED else [*out[: MOST_LISTED - 2], *out[-2:]]:
        cells, cost = row_of(evidence.record, effect)[1], cost_of(evidence.record, effect)
        hidden = ("name", SOURCE.name, "count", cost[0].name if cost else "")
        text = "; ".join(
            f"{plain(k)}: {show(x)}" for k, x in cells.items() if x and k not in hidden
        )
        mark = " (placeholder)" * (str(cells.get(SOURCE.name)).lower() == PLACEHOLDER)
        taken, price = alike(evidence, TAKEN, effect), fair_price(evidence, effect)
        lines.append([
            Box(f"{effect.series}{mark}", capital(text)),
            Box(number(effect), wording.interval(effect), FAULTS[effect.side or 0]),
            Box(number(taken[0]) if taken else ""), Box(show(cost[1]) if cost else ""),
            Box(f"{price.step} ({number(price)})" if price else ""),
        ])  # fmt: skip
    takes = (f for f in evidence.rows(TAKEN) if f.key[:2] == effects[0].key[:2])
    # The share is of players, any of whom may take it in a game.
    dead = [f for f in takes if is_dead(*((f.players or 1) * x for x in (f.estimate, f.ends[1])))]
    caption = (
        f"Clearly out of line: {len(out)} of {len(effects)}. Worth is what each adds to the chance "
        "to win, in percentage points. Taken is the share of those who could take it who do."
    ) + f" Hardly ever taken: {listed(map(by_subject, dead))}." * bool(dead)
    return Table("", caption, ["Component", "Worth", "Taken", "Cost", "In line at"], lines)


def section(evidence: Evidence, charts: Charts) -> Section:
    trials = (one.record for one in evidence.record.experiments if one.kind == IMPACT)
    bot = next((name for record in trials for name in record.bots), "")
    return Section(
        "What things are really worth",
        f"These figures measure cause. From one position, {bot} bots play on twice: once the "
        "player takes or uses the thing, at its cost, and once they do without it for the rest of "
        "the game. What is dealt at random is set against other deals.",
        list(_charts(evidence, charts)),
    )
