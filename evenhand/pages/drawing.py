"""Draws one panel of each kind of chart."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from matplotlib import colormaps, colors
from matplotlib.collections import PolyCollection
from matplotlib.patches import Rectangle

from evenhand.findings.evidence import Finding
from evenhand.pages import wording
from evenhand.pages.canvas import (
    FONT,
    LABEL_LETTERS,
    LINE,
    WIDTH,
    Canvas,
    Scale,
    text_width,
    wrapped,
)
from evenhand.pages.palette import GREY, INK, RULE, Look

VERDICT_ARROWS = {1: " ↑", -1: " ↓"}
SMALL = FONT - 1.5
DASHED = (0, (3, 2))
CURVE_HEIGHT = 170


class Dot(NamedTuple):
    row: str
    look: Look
    finding: Finding


class Curve(NamedTuple):
    """Points in order of x. Each of the `bands` gives x and its two edges."""

    look: Look
    points: Sequence[tuple[float, Finding]]
    bands: Sequence[Sequence[tuple[float, float, float]]] = ()


def _value_label(finding: Finding) -> str:
    return wording.number(finding) + VERDICT_ARROWS.get(finding.side or 0, "")


def draw_dots(dots: Sequence[Dot], rows: Sequence[str], scale: Scale, bars: bool) -> Canvas:
    """A row for each label, and in it a dot with its interval for each look."""
    by_row = {row: [dot for dot in dots if dot.row == row] for row in rows}
    labels = {row: wrapped(row) for row in rows if by_row[row]}
    heights = {
        row: 7 + LINE * max(len(by_row[row]), label.count("\n") + 1)
        for row, label in labels.items()
    }
    left = min(max(text_width(wrapped(row)) for row in rows) + 10, WIDTH / 2)
    right = 8 + max(text_width(_value_label(dot.finding)) for dot in dots)
    total = sum(heights.values())
    canvas = Canvas(total, left, right)
    axes = canvas.axes
    axes.set(xlim=(scale.low, scale.high), ylim=(total, 0), yticks=[])
    scale.apply(axes.xaxis, 4 if left < 110 else 3)
    axes.grid(axis="x")
    canvas.label_x(scale.label)
    placed: dict[Look, list[tuple[float, Finding]]] = {}
    top = 0.0
    for row, height in heights.items():
        canvas.label_row(top + height / 2, labels[row])
        for n, dot in enumerate(by_row[row]):
            y = top + height / 2 + (n - (len(by_row[row]) - 1) / 2) * LINE
            placed.setdefault(dot.look, []).append((y, dot.finding))
            axes.text(
                1.02, y, _value_label(dot.finding), transform=axes.get_yaxis_transform(),
                va="center", size=SMALL, weight="bold" if dot.finding.side else "normal",
            )  # fmt: skip
        top += height
        if len(dots) > len(heights) and top < total:
            axes.axhline(top, color=RULE, linewidth=0.4)
    tested = [
        (y, f.reference) for points in placed.values() for y, f in points if f.reference is not None
    ]
    if len({reference for _, reference in tested}) == 1:
        axes.axvline(tested[0][1], color=INK, linewidth=0.8, linestyle=DASHED)
    elif tested:
        rows_at, references = zip(*tested, strict=True)
        tops, bottoms = ([y + way * 0.7 * LINE for y in rows_at] for way in (-1, 1))
        axes.vlines(references, tops, bottoms, color=INK, linewidth=0.8, linestyles=DASHED)
    for look, points in placed.items():
        ys, xs = [y for y, _ in points], [finding.estimate for _, finding in points]
        if bars:
            axes.hlines(ys, 0, xs, color=look.colour, linewidth=8, alpha=0.3)
        lows, highs = zip(*(finding.ends for _, finding in points), strict=True)
        axes.hlines(ys, lows, highs, color=look.colour, linewidth=1.6)
        axes.plot(xs, ys, look.marker, color=look.colour, markersize=4.5, clip_on=False)
    return canvas


def plot_canvas(x: Scale, y: Scale) -> Canvas:
    """Empty axes for values against values."""
    left = 10 + max(text_width(y.tick(round(value, 1))) for value in (y.low, y.high))
    canvas = Canvas(CURVE_HEIGHT, min(max(left, 30), 52), top=22)
    canvas.axes.set(xlim=(x.low, x.high), ylim=(y.low, y.high))
    x.apply(canvas.axes.xaxis, 7 if x.high - x.low > 10 or not x.whole else 10)
    y.apply(canvas.axes.yaxis, 5)
    canvas.axes.grid(axis="y")
    canvas.label_x(x.label)
    canvas.label_y(y.label)
    return canvas


def draw_curves(curves: Sequence[Curve], x: Scale, y: Scale) -> Canvas:
    """A curve's interval is shaded, unless it has bands of its own: then it shows as whiskers."""
    canvas = plot_canvas(x, y)
    axes = canvas.axes
    for (colour, marker, dashes), points, bands in curves:
        xs = [place for place, _ in points]
        lows, highs = zip(*(finding.ends for _, finding in points), strict=True)
        if bands or len(points) == 1:
            axes.vlines(xs, lows, highs, color=colour, linewidth=0.7)
        for band in bands or [list(zip(xs, lows, highs, strict=True))]:
            across, below, above = zip(*band, strict=True)
            axes.fill_between(across, below, above, color=colour, alpha=0.14, linewidth=0)
        axes.plot(
            xs, [finding.estimate for _, finding in points], color=colour, linestyle=dashes,
            linewidth=1.8, marker=marker if len(points) <= 13 else "", markersize=3.5,
        )  # fmt: skip
    return canvas


def draw_heat(
    cells: Mapping[tuple[str, int], Finding], rows: Sequence[str], x: Scale, shade: Scale
) -> Canvas:
    """A row for each label and a column for each step, darker for more, with a key on top."""
    ramp, norm = colormaps["YlGnBu"], colors.Normalize(shade.low, shade.high)
    names = [row if len(row) <= LABEL_LETTERS else f"{row[: LABEL_LETTERS - 1]}…" for row in rows]
    left = min(max(map(text_width, names)) + 8, WIDTH / 2)
    height = (LINE + 3) * len(rows)
    canvas = Canvas(height, left, right=4, top=40)
    axes = canvas.axes
    axes.set(xlim=(x.low - 0.5, x.high + 0.5), ylim=(len(rows) - 0.5, -0.5), yticks=[])
    x.apply(axes.xaxis, 12)
    axes.spines["bottom"].set_visible(False)
    canvas.label_x(x.label)
    for y, name in enumerate(names):
        canvas.label_row(y, name)
    corners = ((-0.5, -0.5), (0.5, -0.5), (0.5, 0.5), (-0.5, 0.5))
    squares = [[(step + dx, rows.index(row) + dy) for dx, dy in corners] for row, step in cells]
    fills = [ramp(norm(finding.estimate)) for finding in cells.values()]
    axes.add_collection(
        PolyCollection(squares, facecolors=fills, edgecolors="white", linewidths=0.8)
    )
    loaded, total = axes.get_position(), canvas.size[1]
    key = canvas.figure.add_axes((loaded.x0 + 0.04, 1 - 23 / total, loaded.width - 0.1, 6 / total))
    steps = [shade.low + (shade.high - shade.low) * n / 20 for n in range(21)]
    key.pcolormesh(steps, [0, 1], [steps[:-1]], cmap=ramp, norm=norm)
    key.set(yticks=[])
    shade.apply(key.xaxis, 4)
    key.tick_params(labelsize=SMALL, pad=2)
    canvas.figure.text(1, 1 - 11 / total, shade.label, color=GREY, ha="right")
    return canvas


def draw_grid(
    cells: Mapping[tuple[str, str], Finding], down: str, across: str, shade: Scale
) -> Canvas:
    """A square for each pair of values, shaded from its reference if it has one."""
    rows, columns = (list(dict.fromkeys(place[n] for place in cells)) for n in (0, 1))
    ramp, norm = colormaps["YlGnBu"], colors.Normalize(shade.low, shade.high)
    if (fair := next(iter(cells.values())).reference) is not None:
        reach = max(shade.high - fair, fair - shade.low, 0.1)
        ramp, norm = colormaps["RdBu_r"], colors.Normalize(fair - reach, fair + reach)
    left = min(max(map(text_width, rows)) + 12, WIDTH / 2)
    canvas = Canvas(min(28, 300 / len(rows)) * len(rows), left, right=4, top=22)
    axes, size = canvas.axes, min(FONT, (WIDTH - left) / len(columns) / 3)
    axes.set(xlim=(-0.5, len(columns) - 0.5), ylim=(len(rows) - 0.5, -0.5), yticks=[])
    axes.set_xticks(range(len(columns)), columns, size=size)
    axes.spines["bottom"].set_visible(False)
    canvas.label_x(across)
    canvas.label_y(down)
    for y, row in enumerate(rows):
        canvas.label_row(y, row)
    for (row, column), finding in cells.items():
        x, y, fill = columns.index(column), rows.index(row), ramp(norm(finding.estimate))
        axes.add_patch(Rectangle((x - 0.5, y - 0.5), 1, 1, facecolor=fill, edgecolor="white"))
        ink = "white" if sum(fill[:3]) < 1.5 else INK
        axes.text(x, y, wording.number(finding), ha="center", va="center", size=size, color=ink)
    return canvas
