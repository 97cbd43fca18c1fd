"""Makes charts from findings."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace

from evenhand.engine.seats import seat_name
from evenhand.findings.evidence import Evidence, Finding, Selection
from evenhand.pages import drawing, palette, wording
from evenhand.pages.canvas import Canvas, Scale
from evenhand.pages.drawing import Curve, Dot
from evenhand.pages.palette import Look
from evenhand.pages.parts import Chart, Panel
from evenhand.util.lists import grouped
from evenhand.words import capital, counted

DOTS = "Each dot is an estimate, and the line through it is its 95% interval."
ARROWS = (
    "An arrow marks a figure that is clearly above or below the dashed line, by enough to matter."
)
BANDS = (("_p10", "_p90"), ("_p25", "_p75"))

Label = Callable[[Finding], str]
"""Names a finding's row, colour or panel."""


def by_variant(finding: Finding) -> str:
    return finding.label or finding.variant


def by_players(finding: Finding) -> str:
    return counted(finding.players, "player") if finding.players else "All counts"


def by_lineup(finding: Finding) -> str:
    return finding.lineup_label or "All line-ups"


def by_subject(finding: Finding) -> str:
    """A user's name, as typed."""
    return finding.series or ""


def by_word(finding: Finding) -> str:
    """A word of the log, such as a cause."""
    return capital(wording.plain(finding.series))


def by_seat(finding: Finding) -> str:
    return seat_name(int(finding.series or 0))


def by_step(finding: Finding) -> float:
    return finding.step or 0


def unit_name(finding: Finding) -> str:
    return capital(wording.unit_of(finding) or finding.note.unit or "value")


def value_scale(label: str, findings: Sequence[Finding], zero: bool) -> Scale:
    label = label or unit_name(findings[0])
    values = [value for finding in findings for value in finding.ends]
    values += [finding.reference for finding in findings if finding.reference is not None]
    low, high = min(values + [0.0] * zero), max(values + [0.0] * zero)
    share, difference = wording.is_share(findings[0]), findings[0].note.is_difference
    pad = 0.06 * (high - low) or (0.01 if share else 0.5)
    low, high = (low if zero and low == 0 else low - pad), high + pad
    if share and not difference:
        return Scale(label, max(low, -0.01), min(high, 1.01), 100, "%")
    return Scale(label, low, high, 100 if share else 1)


class Charts:
    """Each method takes findings, a title and a caption, and gives None for no findings."""

    def __init__(self, evidence: Evidence) -> None:
        self.evidence, self.drawn = evidence, set[object]()
        greys = dict.fromkeys(evidence.all_variants, palette.MUTED)
        self.variant_looks = greys | palette.variant_looks(evidence.variants)

    def _looks(self, findings: Iterable[Finding], colour: Label) -> dict[str, Look]:
        names = list(dict.fromkeys(map(colour, findings)))
        if colour is by_variant:
            known = {self.evidence.labels[name]: look for name, look in self.variant_looks.items()}
            looks = {name: known[name] for name in names}
            return looks if len(set(looks.values())) == len(looks) else palette.variant_looks(names)
        return palette.other_looks(names)

    def assemble(
        self,
        found: Selection,
        title: str,
        caption: str,
        panels: Sequence[Label],
        draw: Callable[[list[Finding]], Canvas],
        looks: Mapping[str, Look] | None = None,
    ) -> Chart | None:
        """A chart with a panel, made by `draw`, for each different set of the `panels` labels.

        None if the page has that kind of chart of just these findings already.
        """
        if (key := (draw.__qualname__, frozenset(found))) in self.drawn:
            return None
        self.drawn.add(key)
        varying = [label for label in panels if len(set(map(label, found))) > 1] or panels[:1]
        groups = grouped(found, lambda finding: " · ".join(label(finding) for label in varying))
        drawn = [Panel(name, draw(rows).svg(f"{title}. {name}")) for name, rows in groups.items()]
        legend = list((looks or {}).items())
        return Chart(title, caption, drawn, legend if len(legend) > 1 else [], found)

    def dots(
        self,
        found: Selection,
        title: str,
        caption: str,
        *,
        axis: str,
        rows: Label,
        colour: Label = by_variant,
        panels: Sequence[Label] = (by_players,),
        ranked: bool = False,
        bars: bool = False,
        shared_axis: bool = True,
        shown: list[Finding] | None = None,
    ) -> Chart | None:
        """Estimates with their intervals. `ranked` puts the largest first; `bars` start at zero.

        `shown` picks and orders the findings to draw. The chart's figures still hold them all.
        """
        drawn = found if shown is None else Selection(shown, found.sql)
        if not drawn:
            return None
        looks = self._looks(drawn, colour)

        def draw(findings: list[Finding]) -> Canvas:
            scope = drawn if shared_axis else findings
            order = sorted(scope, key=lambda f: -f.estimate) if ranked else scope
            dots = [Dot(rows(f), looks[colour(f)], f) for f in findings]
            labels = list(dict.fromkeys(map(rows, order)))
            return drawing.draw_dots(dots, labels, value_scale(axis, scope, bars), bars)

        legend = None if colour is rows else looks
        chart = self.assemble(drawn, title, caption, panels, draw, legend)
        return chart and replace(chart, figures=found)

    def curves(
        self,
        found: Selection,
        title: str,
        caption: str,
        *,
        x_axis: str,
        y_axis: str,
        x: Callable[[Finding], float] = by_step,
        colour: Label = by_variant,
        looks: Mapping[str, Look] | None = None,
        panels: Sequence[Label] = (by_players,),
        shared_axis: bool = True,
        mark: Callable[[Canvas, list[Finding]], None] | None = None,
    ) -> Chart | None:
        """Lines. Findings of quantiles make bands round a median. `mark` may draw on a panel."""
        if not found:
            return None
        chosen = looks or self._looks(found, colour)
        places = [x(finding) for finding in found]
        pad = 0.02 * (max(places) - min(places)) or 1
        across = Scale(
            x_axis, min(places) - pad, max(places) + pad, whole=all(n == int(n) for n in places)
        )

        def curve(name: str, findings: list[Finding]) -> Curve:
            own = sorted((finding for finding in findings if colour(finding) == name), key=x)
            points = [(x(f), f) for f in own if not f.metric.endswith(sum(BANDS, ()))]
            bands = []
            for edges in BANDS:
                lows, highs = ([f for f in own if f.metric.endswith(end)] for end in edges)
                pairs = zip(lows, highs, strict=True)
                bands += [[(x(a), a.estimate, b.estimate) for a, b in pairs]] if lows else []
            return Curve(chosen[name], points, bands)

        def draw(findings: list[Finding]) -> Canvas:
            up = value_scale(y_axis, found if shared_axis else findings, zero=True)
            names = dict.fromkeys(map(colour, findings))
            canvas = drawing.draw_curves([curve(name, findings) for name in names], across, up)
            if mark:
                mark(canvas, findings)
            return canvas

        return self.assemble(found, title, caption, panels, draw, chosen)

    def heat(
        self,
        found: Selection,
        title: str,
        caption: str,
        *,
        x_axis: str,
        shade: str,
        rows: Label = by_subject,
        order: Sequence[str] = (),
        panels: Sequence[Label] = (by_players, by_variant),
    ) -> Chart | None:
        """A heat map of rows by step. Rows come in `order`, and any others after them."""
        if not found:
            return None
        labels = list(dict.fromkeys([*order, *map(rows, found)]))
        steps = [by_step(finding) for finding in found]
        across = Scale(x_axis, min(steps), max(steps), whole=True)
        depth = value_scale(shade, found, zero=True)
        depth = replace(depth, high=max(f.estimate for f in found) or depth.high)

        def draw(findings: list[Finding]) -> Canvas:
            cells = {(rows(finding), finding.step or 0): finding for finding in findings}
            return drawing.draw_heat(cells, labels, across, depth)

        return self.assemble(found, title, caption, panels, draw)
