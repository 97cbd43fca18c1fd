"""A Matplotlib panel the width of a phone, and its SVG. A chart sets several side by side."""

from __future__ import annotations

import hashlib
import io
import re
import textwrap
import unicodedata
import warnings
from dataclasses import dataclass

import matplotlib
from markupsafe import Markup, escape
from matplotlib.axes import Axes
from matplotlib.axis import Axis
from matplotlib.figure import Figure
from matplotlib.ticker import FuncFormatter, MaxNLocator

from evenhand.pages.palette import GREY, INK, RULE
from evenhand.pages.wording import MINUS

WIDTH = 320
FONT = 10.5
LINE = 12.5
LETTER = 0.56 * FONT
LABEL_LETTERS = 22

matplotlib.rcdefaults()
matplotlib.rcParams.update({
    "svg.fonttype": "none", "svg.hashsalt": "evenhand", "text.parse_math": False,
    "font.size": FONT, "text.color": INK, "axes.labelcolor": GREY, "axes.edgecolor": GREY,
    "xtick.color": GREY, "ytick.color": GREY, "xtick.major.size": 0, "ytick.major.size": 0,
    "axes.spines.top": False, "axes.spines.right": False, "axes.spines.left": False,
    "axes.linewidth": 0.6, "axes.axisbelow": True, "grid.color": RULE, "grid.linewidth": 0.6,
    "axes.facecolor": "none", "figure.facecolor": "none",
})  # fmt: skip
# The browser sets the text, in fonts that have the glyphs.
warnings.filterwarnings("ignore", "Glyph .* missing from font")


@dataclass(frozen=True)
class Scale:
    """An axis of values. All the panels of a chart share it."""

    label: str
    low: float
    high: float
    factor: float = 1.0
    suffix: str = ""
    whole: bool = False

    def tick(self, value: float, _: object = None) -> str:
        return f"{round(value * self.factor, 8):z,g}{self.suffix}".replace("-", MINUS)

    def apply(self, axis: Axis, ticks: int) -> None:
        axis.set_major_locator(MaxNLocator(ticks, steps=[1, 2, 5, 10], integer=self.whole))
        axis.set_major_formatter(FuncFormatter(self.tick))


def wrapped(label: str) -> str:
    return "\n".join(textwrap.wrap(label, LABEL_LETTERS)) or label


def text_width(text: str) -> float:
    def letters(line: str) -> float:
        wide = sum(unicodedata.east_asian_width(c) in "WF" for c in line)
        return len(line) + wide + 0.25 * sum(c.isupper() or c in "mw" for c in line)

    return LETTER * max(map(letters, text.split("\n")))


class Canvas:
    """Sizes are in points. Margins are given, not measured, which halves the time to draw."""

    def __init__(
        self, height: float, left: float, right: float = 10, top: float = 6, bottom: float = 36
    ) -> None:
        total = height + top + bottom
        self.size = (WIDTH, total)
        self.figure = Figure(figsize=(WIDTH / 72, total / 72))
        self.axes: Axes = self.figure.add_axes(
            (left / WIDTH, bottom / total, 1 - (left + right) / WIDTH, height / total)
        )
        self.axes.set_autoscale_on(False)

    def label_x(self, text: str) -> None:
        """Under the plot, but moved left if it would run off the panel."""
        loaded = self.axes.get_position()
        centre = min((loaded.x0 + loaded.x1) / 2, 1 - text_width(text) / 2 / WIDTH)
        self.figure.text(max(centre, 0.5), 4 / self.size[1], text, ha="center", color=GREY)

    def label_y(self, text: str) -> None:
        self.figure.text(0, 1 - 11 / self.size[1], text, color=GREY)

    def label_row(self, y: float, text: str) -> None:
        self.axes.text(
            -0.03, y, text, transform=self.axes.get_yaxis_transform(), ha="right", va="center"
        )

    def svg(self, description: str) -> Markup:
        buffer = io.StringIO()
        self.figure.savefig(
            buffer, format="svg", metadata=dict.fromkeys(("Date", "Creator", "Format", "Type"))
        )
        body = buffer.getvalue().partition("<svg")[2].partition(">")[2]
        unique = hashlib.sha256((description + body).encode()).hexdigest()[:6]

        def tidy(tag: re.Match[str]) -> str:
            text = re.sub(r'^<g id="[^"]*"', "<g", tag[0])
            text = re.sub(r"font-family: [^;\"]*;? ?", "", text)
            text = re.sub(r"(\d\.\d\d)\d+", r"\1", " ".join(text.split()))
            return re.sub(r'( id="|href="#|url\(#)', rf"\1c{unique}", text)

        body = re.sub(r"<style.*?</style>", "", body, flags=re.DOTALL)
        body = re.sub(r">\s*\n\s*<", "><", re.sub(r"<[^>]+>", tidy, body))
        head = (
            '<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" '
            f'viewBox="0 0 {WIDTH} {self.size[1]:.1f}" role="img" '
            f'aria-label="{escape(description)}">'
        )
        return Markup(head + body.strip())
