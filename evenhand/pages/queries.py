"""Picks a chart that suits a query's rows, and writes it as PNG, SVG or HTML."""

from __future__ import annotations

import textwrap
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import polars as pl
from matplotlib.lines import Line2D

from evenhand.engine.seats import seat_name
from evenhand.engine.switches import show
from evenhand.errors import InputError, quoted
from evenhand.findings.evidence import COLUMNS, Finding
from evenhand.footer import MetricNote
from evenhand.pages import drawing, palette
from evenhand.pages.canvas import FONT, Canvas, Scale
from evenhand.pages.charts import value_scale
from evenhand.pages.drawing import Curve, Dot
from evenhand.pages.palette import GREY, Look
from evenhand.pages.raster import save_png
from evenhand.pages.rendering import render
from evenhand.pages.wording import plain
from evenhand.words import capital, counted, listed

MOST_DOTS, MOST_COLOURS, MOST_BINS = 80, 7, 40
FEWEST_ON_A_CURVE = 5
# Whole numbers that name things, and are no amounts.
NAMING = ("seat", "players", "place", "rank", "deal", "game_id", "step", "round")
OF_FINDINGS = (
    "estimate",
    "low",
    "high",
    "n",
    "verdict",
    "reference",
    "margin",
    "more_games",
    "series",
)
DOTS_PER_INCH = 216
LARGEST, SMALLEST = 1e100, 1e-100


def _label(column: str, value: object) -> str:
    if column == "seat" and isinstance(value, int):
        return seat_name(value)
    if column == "players" and isinstance(value, int):
        return counted(value, "player")
    text = "none" if value is None else show(value)
    return text if isinstance(value, str) else f"{plain(column)} {text}"


def _span(label: str, values: pl.Series) -> Scale:
    low, high = float(str(values.min())), float(str(values.max()))
    pad = 0.04 * (high - low) or 1
    return Scale(capital(plain(label)), low - pad, high + pad, whole=values.dtype.is_integer())


def _require_drawable(numbers: pl.Series) -> None:
    """An axis is worked out by sums that overflow, or come to nothing, near a number's limits."""
    sizes = numbers.cast(pl.Float64).abs()
    largest = float(str(sizes.filter(sizes.is_finite()).max() or 1))
    if not SMALLEST <= largest <= LARGEST:
        raise InputError(
            f"The column {quoted(numbers.name)} reaches {largest:.3g}, and a chart takes sizes "
            f"from {SMALLEST:g} to {LARGEST:g}. Scale it in the query, or leave such rows out."
        )


class Sketch:
    """`frame` has an `estimate` with its `low` and `high`, or else plain columns."""

    def __init__(self, frame: pl.DataFrame, is_share: bool, what: str) -> None:
        self.frame = frame = frame.with_columns(pl.col(pl.Decimal).cast(pl.Float64))
        self.has_intervals = {"estimate", "low", "high"} <= set(frame.columns)
        numbers = [name for name, kind in frame.schema.items() if kind.is_numeric()]
        amounts = [name for name in numbers if name not in NAMING] or numbers[-1:]
        if frame.is_empty() or not amounts:
            lack = "no rows" if frame.is_empty() else "no column of numbers, such as count(*)"
            raise InputError(f"There is nothing to chart: the query gives {lack}.")
        for name in numbers:
            _require_drawable(frame[name])
        self.values = ["estimate"] if self.has_intervals else amounts
        skipped = OF_FINDINGS if self.has_intervals else amounts
        self.labels = [name for name in frame.columns if name not in skipped]
        # The first of several numbers is what the others are drawn against.
        if not self.has_intervals and amounts[1:] and frame.columns[0] == amounts[0]:
            self.labels, self.values = [amounts[0], *self.labels], amounts[1:]
        self.what = what if self.has_intervals else listed(map(plain, self.values))
        self.labels = [name for name in self.labels if frame[name].n_unique() > 1] or self.labels[
            :1
        ]
        self.note = MetricNote(meaning="", unit="share" * is_share, step="", query="")
        self.looks: dict[str, Look] = {}
        self.title = capital(self.what) + f", by {listed(map(plain, self.labels))}" * bool(
            self.labels
        )

    def points(self, colours: Sequence[str]) -> list[tuple[dict[str, object], str, Finding]]:
        """Each row's figures, with the names of their colours."""
        found = []
        for row in self.frame.iter_rows(named=True):
            for value in (
                name
                for name in self.values
                if row[name] is not None and abs(row[name]) < float("inf")
            ):
                low, high = (row["low"], row["high"]) if self.has_intervals else (None, None)
                reference = row.get("reference") if self.has_intervals else None
                known: dict[str, Any] = dict.fromkeys(COLUMNS) | {
                    "metric": "",
                    "variant": "",
                    "n": 0,
                }
                known |= {"estimate": float(row[value]), "low": low, "high": high}
                known["reference"] = reference
                finding = Finding(**known, note=self.note)
                parts = [
                    *(_label(name, row[name]) for name in colours),
                    *[plain(value)] * bool(self.values[1:]),
                ]
                found.append((row, ", ".join(parts), finding))
        names = list(dict.fromkeys(name for _, name, _ in found))
        if not found or len(names) > 2 * MOST_COLOURS:
            why = (
                f"it would need {len(names)} colours. Keep to fewer with WHERE"
                if found
                else "every value is NULL"
            )
            raise InputError(f"The rows cannot be charted: {why}.")
        self.looks = palette.variant_looks(names)
        return found

    def dots(self) -> Canvas:
        few = (
            [name for name in self.labels if self.frame[name].n_unique() <= MOST_COLOURS]
            if self.labels[1:]
            else []
        )
        colours = [name for name in few if name == "variant"] or few[1:2]
        rows = [name for name in self.labels if name not in colours]
        dots = [
            Dot(
                ", ".join(_label(name, row[name]) for name in rows) or "All",
                self.looks[colour],
                finding,
            )
            for points in [self.points(colours)]
            for row, colour, finding in points
        ]
        if len(dots) > MOST_DOTS:
            raise InputError(
                f"{len(dots):,} figures are too many for one chart. Keep to {MOST_DOTS}, with "
                "GROUP BY, WHERE or LIMIT."
            )
        scale = value_scale(
            capital(self.what), [dot.finding for dot in dots], zero=not self.has_intervals
        )
        return drawing.draw_dots(
            dots, list(dict.fromkeys(d.row for d in dots)), scale, not self.has_intervals
        )

    def against(self, x: str) -> Canvas:
        """Lines if each colour has one figure at each place, and otherwise a scatter."""
        self.frame = self.frame.filter(pl.col(x).cast(pl.Float64).is_finite()).sort(x)
        others = [name for name in self.labels if name != x]
        points = self.points(
            [
                name
                for name in others
                if self.frame[name].n_unique() <= 2 * MOST_COLOURS or self.has_intervals
            ]
        )
        curves = [
            Curve(
                look, [(float(str(row[x])), finding) for row, own, finding in points if own == name]
            )
            for name, look in self.looks.items()
        ]
        scales = (
            _span(x, self.frame[x]),
            value_scale(capital(self.what), [f for *_, f in points], zero=False),
        )
        if all(len({place for place, _ in curve.points}) == len(curve.points) for curve in curves):
            return drawing.draw_curves(curves, *scales)
        canvas = drawing.plot_canvas(*scales)
        for look, own, _ in curves:
            places, heights = [place for place, _ in own], [finding.estimate for _, finding in own]
            canvas.axes.plot(
                places,
                heights,
                look.marker,
                color=look.colour,
                markersize=3,
                alpha=0.5,
                rasterized=len(own) > 2000,
            )
        return canvas

    def histogram(self) -> Canvas:
        value = self.values[0]
        frame = self.frame.filter(pl.col(value).cast(pl.Float64).is_finite())
        if frame.is_empty():
            raise InputError("The rows cannot be charted: every value is NULL.")
        low, high = float(str(frame[value].min())), float(str(frame[value].max()))
        is_whole = frame[value].dtype.is_integer()
        width = (high - low) // MOST_BINS + 1 if is_whole else (high - low) / MOST_BINS or 1
        edges = [low - 0.5 * is_whole + width * n for n in range(int((high - low) / width) + 2)]
        labels = [name for name in self.labels if frame[name].n_unique() <= MOST_COLOURS][:1]
        groups = frame.sort(labels).partition_by(labels) if labels else [frame]
        names = [", ".join(_label(name, group[name][0]) for name in labels) for group in groups]
        self.looks = palette.variant_looks(names)
        shares = [
            group[value].cast(pl.Float64).hist(edges)["count"] / len(group) for group in groups
        ]
        top = 1.05 * max(float(str(share.max())) for share in shares)
        across = Scale(capital(plain(value)), edges[0], edges[-1], whole=is_whole)
        canvas = drawing.plot_canvas(across, Scale("Share of the rows", 0, top, 100, "%"))
        for name, share in zip(names, shares, strict=True):
            canvas.axes.stairs(
                share, edges, color=self.looks[name].colour, fill=not labels, linewidth=1.6
            )
        self.title = f"The spread of {plain(value)}" + "".join(
            f", by {plain(name)}" for name in labels
        )
        return canvas

    def canvas(self) -> Canvas:
        frame = self.frame
        along = [
            name for name in self.labels
            if frame[name].dtype.is_numeric() and name not in ("seat", "players", "game_id")
            and frame[name].n_unique() >= FEWEST_ON_A_CURVE
        ]  # fmt: skip
        if along:
            return self.against(along[0])
        is_raw = len(frame) > 1 and (
            not self.labels or frame.select(self.labels).is_duplicated().any()
        )
        return (
            self.histogram()
            if not self.has_intervals and (is_raw or "game_id" in self.labels)
            else self.dots()
        )


def write_chart(
    frame: pl.DataFrame, is_share: bool, what: str, title: str, source: str, target: Path
) -> None:
    sketch = Sketch(frame, is_share, what)
    canvas, title = sketch.canvas(), title or sketch.title
    caption = "The lines or the shading give the 95% interval. " * sketch.has_intervals + source
    legend = sketch.looks if len(sketch.looks) > 1 else {}
    if target.suffix == ".html":
        table = sketch.frame.head(1000)
        render(
            "query.html",
            target,
            title=title,
            svg=canvas.svg(title),
            legend=legend,
            caption=caption,
            table=table,
            show=show,
        )
        return
    figure, (_, height) = canvas.figure, canvas.size
    keys = [
        Line2D([], [], color=look.colour, marker=look.marker, linestyle="")
        for look in legend.values()
    ]
    if keys:
        key = figure.legend(
            keys,
            [""] * len(keys),
            loc="lower left",
            bbox_to_anchor=(0, 1),
            frameon=False,
            ncols=2,
            borderaxespad=0,
            labelspacing=0.3,
        )
        for text, name in zip(key.get_texts(), legend, strict=True):
            text.set_text(name)  # Matplotlib would leave out a name that starts with an underscore.
    above = 1 + (8 + 15 * -(-len(keys) // 2)) / height
    figure.text(0, above, textwrap.fill(title, 44), weight="bold", size=FONT + 1.5, va="bottom")
    figure.text(
        0, -6 / height, textwrap.fill(caption, 66), color=GREY, size=drawing.SMALL, va="top"
    )
    layout: dict[str, Any] = {"bbox_inches": "tight", "pad_inches": 0.2, "facecolor": "white"}
    if target.suffix == ".png":
        save_png(figure, target, DOTS_PER_INCH, **layout)
    else:
        figure.savefig(target, dpi=DOTS_PER_INCH, **layout)
