"""The page that shows what tuning found, and the trade-offs that it met."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path

from markupsafe import Markup

from evenhand.attempts import Reading, Tuning
from evenhand.pages.canvas import Scale
from evenhand.pages.drawing import DASHED, plot_canvas
from evenhand.pages.palette import GREY, INK, VARIANT_COLOURS
from evenhand.pages.rendering import render
from evenhand.words import listed


def reading_text(reading: Reading) -> str:
    return (
        f"{reading.label} is {reading.estimate:.3g} ({reading.low:.3g} to {reading.high:.3g}; "
        f"{reading.n:,} games), for a target of {reading.goal:.3g} ± {reading.within:g}."
    )


def verdict(tuning: Tuning) -> str:
    if winner := tuning.winner:
        sure = all(reading.is_sure for reading in winner.readings)
        doubt = "" if sure else " An interval reaches past its target: raise games to be sure."
        return f"With {winner.described}, the targets are met on fresh deals.{doubt}"
    if not tuning.tried:
        return "No target applies to it."
    if not tuning.confirmed:
        return "No value in range can be played."
    if killing := [attempt for attempt in tuning.tried if attempt.dead]:
        least = min(killing, key=lambda attempt: attempt.size)
        return (
            f"The targets are met only by making {listed(least.dead)} dead: with "
            f"{least.described}, "
            "it is hardly ever taken. Change what it does instead."
        )
    nearest = min(tuning.confirmed, key=lambda attempt: attempt.worst).described
    if len(tuning.tried) >= tuning.settings:
        return f"No value in range meets the targets. The nearest is {nearest}."
    return (
        f"No value in range that was tried meets the targets ({len(tuning.tried)} of "
        f"{tuning.settings:,}). The nearest is {nearest}. Raise trials, or widen the ranges."
    )


def _trade_off(tuning: Tuning) -> Markup:
    played = [attempt for attempt in tuning.tried if attempt.readings]
    largest = max((attempt.size for attempt in played), default=0) or 1
    furthest = max([1.5, *(attempt.worst for attempt in played + tuning.confirmed)])
    canvas = plot_canvas(
        Scale(
            "Size of the change, as a share of the ranges",
            -0.04 * largest,
            1.04 * largest,
            100,
            "%",
        ),
        Scale("Worst miss, in tolerances", 0, 1.05 * furthest),
    )
    canvas.axes.axhline(1, color=INK, linewidth=0.8, linestyle=DASHED)
    for attempts, mark, colour in (
        (played, "o", GREY),
        (tuning.confirmed, "D", VARIANT_COLOURS[1]),
    ):
        sizes, misses = [a.size for a in attempts], [a.worst for a in attempts]
        canvas.axes.plot(sizes, misses, mark, color=colour, markersize=4.5, clip_on=False)
    return canvas.svg("Each setting's size of change against its worst miss")


def write_tuning(title: str, tunings: Sequence[Tuning], study: str, target: Path) -> None:
    searches = [(tuning, verdict(tuning), _trade_off(tuning)) for tuning in tunings]
    render("tuning.html", target, title=title, searches=searches, study=study, tell=reading_text)
