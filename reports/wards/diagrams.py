"""The chart that draws each starting ward beside its share of the wins."""

from __future__ import annotations

from collections.abc import Mapping

from matplotlib.collections import PolyCollection

from evenhand.findings.evidence import Evidence, Finding, Selection
from evenhand.pages.canvas import WIDTH, Canvas
from evenhand.pages.charts import (
    ARROWS,
    DOTS,
    Charts,
    by_players,
    by_subject,
    by_variant,
    value_scale,
)
from evenhand.pages.drawing import Dot, draw_dots
from evenhand.pages.palette import INK
from evenhand.pages.parts import Chart

# The room for a diagram, and the most that one of its tiles takes, in points.
ROOM_ACROSS, ROOM_DOWN, TILE = 38, 19.5, 6.5
# How much taller than usual the rows are.
STRETCH = 1.35
FILLS = {"W": INK, "X": "#b4bac4"}


def squares(diagram: str) -> list[tuple[float, float, float, str]]:
    """Each tile's centre, in points from the diagram's, and its side and its mark."""
    lines = "".join(diagram.upper().split()).split("/")
    across, down = max(map(len, lines)), len(lines)
    side = min(TILE, (ROOM_ACROSS - 4) / across, ROOM_DOWN / down)
    return [
        ((x - (across - 1) / 2) * side, (y - (down - 1) / 2) * side, side, mark)
        for y, line in enumerate(lines)
        for x, mark in enumerate(line)
        if mark in FILLS
    ]


def _add_diagrams(canvas: Canvas, diagrams: list[str]) -> None:
    """Make room between the rows' labels and their dots, and put the diagrams there."""
    canvas.size = (WIDTH, canvas.size[1] * STRETCH)
    canvas.figure.set_figheight(canvas.figure.get_figheight() * STRETCH)
    axes, room = canvas.axes, ROOM_ACROSS / WIDTH
    box = axes.get_position()
    axes.set_position((box.x0 + room, box.y0, box.width - room, box.height))
    width = box.width * WIDTH - ROOM_ACROSS
    labels = [text for text in axes.texts if text.get_horizontalalignment() == "right"]
    corners = ((-0.5, -0.5), (0.5, -0.5), (0.5, 0.5), (-0.5, 0.5))
    shapes, fills = [], []
    for label, diagram in zip(labels, diagrams, strict=True):
        label.set_x(-(ROOM_ACROSS + 4) / width)
        for x, y, side, mark in squares(diagram):
            left, row = x - ROOM_ACROSS / 2 - 2, label.get_position()[1]
            points = [(left + dx * side, y + dy * side) for dx, dy in corners]
            shapes.append([(across / width, row + down / STRETCH) for across, down in points])
            fills.append(FILLS[mark])
    tiles = PolyCollection(shapes, facecolors=fills, edgecolors="white", linewidths=0.6)
    tiles.set(transform=axes.get_yaxis_transform(), clip_on=False)
    axes.add_collection(tiles, autolim=False)


def _diagrams(evidence: Evidence, variant: str) -> Mapping[str, str]:
    tiles = evidence.record.components(variant)["tiles"]
    return {str(row["name"]): str(row.get("diagram", "")) for row in tiles}


def starting_wards(charts: Charts, found: Selection) -> Chart | None:
    def draw(findings: list[Finding]) -> Canvas:
        ranked = sorted(findings, key=lambda finding: -finding.estimate)
        names, variant = list(map(by_subject, ranked)), ranked[0].variant
        dots = [Dot(by_subject(f), charts.variant_looks[variant], f) for f in ranked]
        scale = value_scale("Owner's share of the wins", ranked, zero=False)
        canvas = draw_dots(dots, names, scale, bars=False)
        diagrams = _diagrams(charts.evidence, variant)
        _add_diagrams(canvas, [diagrams[name] for name in names])
        return canvas

    return charts.assemble(
        found,
        "Share of the wins, by starting ward",
        "The dark square is the Ward tile, and the pale ones are drawn from the stack. The dashed "
        f"line is a fair share. {DOTS} {ARROWS}",
        (by_players, by_variant),
        draw,
    )
