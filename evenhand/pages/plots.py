"""Draws the chart that a question, or a section of `questions.yaml`, asks for."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from types import ModuleType

from evenhand.errors import InputError
from evenhand.findings.evidence import MOST_VARIANTS_SHOWN, Choice, Evidence, Finding, Selection
from evenhand.pages import drawing, wording
from evenhand.pages.canvas import Canvas
from evenhand.pages.charts import (
    ARROWS,
    DOTS,
    Charts,
    Label,
    by_lineup,
    by_players,
    by_variant,
    unit_name,
    value_scale,
)
from evenhand.pages.palette import INK
from evenhand.pages.parts import Chart
from evenhand.pages.wording import plain
from evenhand.study.outline import Plot
from evenhand.util.lists import evenly, grouped
from evenhand.words import capital

MOST_ROWS, MOST_VARIANT_ROWS = 16, 24
STANDOUTS = 5
MOST_PANELS = 9
LONGEST_TITLE = 70
SHADING = "The shading is the 95% interval."
TITLES = {
    "seat_win_share": "Share of the wins, by seat",
    "order_win_share": "Share of the wins, by place in the order of play",
    "bot_win_share": "Share of the wins, by bot",
    "faction_win_share": "Share of the wins, by faction",
    "team_win_share": "Share of the wins, by team",
    "side_win_share": "Share of the wins, by side",
    "faction_pick_rate": "Games in which each faction is picked",
    "faction_match_up": "How often one faction finishes above another",
    "loss_rate": "Share of games lost",
}


def selected(evidence: Evidence, plot: Plot) -> Selection:
    variants = plot.variants or (
        evidence.all_variants if plot.rows == "variant" else evidence.variants
    )
    if plot.like:
        variants = [v for v in variants if evidence.select(plot.like, variant=v)][:1]
    variants = [
        v for v in variants if any(f.variant == v for m in plot.metric for f in evidence.rows(m))
    ]
    has_subjects = any(f.subject for metric in plot.metric for f in evidence.rows(metric))
    if not (plot.levels or plot.grid):
        most = MOST_VARIANT_ROWS
        if has_subjects and plot.rows != "variant":
            is_apart = plot.kind in ("heat", "standouts", "leaders") or "variant" in plot.panels
            most = 2 if is_apart else MOST_VARIANTS_SHOWN
        variants = evenly(variants, most)
    where: dict[str, Choice] = {"variant": variants, "series": plot.subjects}
    where["players"] = plot.players or evidence.players[-1:] * plot.largest_table
    where = {column: choice for column, choice in where.items() if choice or column == "variant"}
    in_main = where | {"lineup": evidence.main_lineup}
    if not plot.every_lineup and evidence.select(plot.metric, plot.fewest_games, **in_main):
        where = in_main
    floor = evidence.select(plot.metric, 0, **where).enough_games(
        0.2 * (plot.kind in ("", "curve"))
    )
    return evidence.select(plot.metric, max(plot.fewest_games, floor), **where)


def _none(_: Finding) -> str:
    return ""


class Plotter:
    def __init__(self, charts: Charts, plot: Plot, found: Selection) -> None:
        self.charts, self.plot, self.found = charts, plot, found
        self.note = note = found[0].note
        name = plot.metric[0].removesuffix("_vs_baseline")
        is_brief = 0 < len(note.meaning) <= LONGEST_TITLE and "." not in note.meaning[:-1]
        usual = note.meaning.rstrip(".") if is_brief and not note.section else capital(plain(name))
        self.title = plot.title or TITLES.get(name) or usual
        self.title += ", less the baseline's" * (not plot.title and name != plot.metric[0])
        self.title += f", {plot.within}" * bool(plot.within)
        self.axis = plot.axis or unit_name(found[0])
        self.caption = plot.caption or " ".join(dict.fromkeys(f.note.meaning for f in found))
        self.labels: dict[str, Label] = {
            "variant": by_variant, "players": by_players, "lineup": by_lineup, "none": _none,
            "subject": self.subject, "word": lambda f: capital(plain(self.subject(f))),
            "step": lambda f: f"{capital(note.step)} {f.step}",
            "metric": lambda f: plot.names.get(f.metric) or capital(plain(f.metric)),
        }  # fmt: skip

    def subject(self, finding: Finding) -> str:
        return self.plot.names.get(finding.series or "") or wording.subject_name(finding)

    def varies(self, name: str) -> bool:
        return len(set(map(self.labels[name], self.found))) > 1

    def first_varying(self, *names: str) -> str:
        return next((name for name in names if self.varies(name)), names[-1])

    def panels(self, *used: str) -> list[Label]:
        """Whatever the rows and the colours leave untold."""
        used = (*used, "subject") if "word" in used else used
        rest = (
            n
            for n in ("subject", "players", "lineup", "variant")
            if n not in used and self.varies(n)
        )
        names = dict.fromkeys([*self.plot.panels, *rest])
        if "word" in names:
            names.pop("subject", None)
        return [self.labels[name] for name in names]

    def titled(self) -> str:
        """The title names any table that the chart keeps to."""
        first, evidence = self.found[0], self.charts.evidence
        words = []
        if not self.varies("players") and len(evidence.players) > 1:
            words.append(f"with {by_players(first)}" if first.players else "over all player counts")
        if not self.varies("variant") and len(evidence.all_variants) > 1:
            words.append(f"under {wording.variant_name(evidence, first.variant)}")
        is_usual = first.lineup == evidence.main_lineup and not evidence.has_rival_lineups
        if first.lineup and not (is_usual or self.varies("lineup")):
            words.append(f"for {wording.lineup_name(evidence, first.lineup or '')}")
        return ", ".join(filter(None, (self.title, " ".join(words))))

    def few_panels(self, panels: Sequence[Label]) -> list[Finding]:
        groups = grouped(self.found, lambda f: tuple(label(f) for label in panels))
        if len(groups) > MOST_PANELS:
            self.caption += (
                f" These are {MOST_PANELS} of {len(groups)} panels; the figures hold them all."
            )
        return [finding for own in list(groups.values())[:MOST_PANELS] for finding in own]

    def dots(self) -> Chart | None:
        plot, has_subjects = self.plot, any(finding.series for finding in self.found)
        rows = plot.rows or (
            "subject" if has_subjects else self.first_varying("variant", "players")
        )
        colour = plot.colour or (
            "lineup" if plot.every_lineup and self.varies("lineup") else "variant"
        )
        if rows == "variant" and not self.varies("variant"):
            rows = self.first_varying("players", "variant")
        is_long = len(set(map(self.labels[rows], self.found))) > MOST_ROWS
        is_cut = plot.kind in ("standouts", "leaders") or (
            is_long and not plot.kind and rows == "subject"
        )
        panels = self.panels(rows, *[colour] * (not is_cut))
        shown = self.few_panels(panels)
        if is_cut:
            kept, lowest = [], STANDOUTS * (plot.kind != "leaders")
            for own in grouped(shown, lambda f: tuple(label(f) for label in panels)).values():
                # By the interval's nearer end, so that a rare subject does not lead by luck.
                kept += sorted(own, key=lambda f: (f.reference or 0) - f.ends[0])[:STANDOUTS]
                kept += sorted(own, key=lambda f: f.ends[1] - (f.reference or 0))[:lowest]
            self.caption += f" These are the highest{' and the lowest' * bool(lowest)}." * (
                len(set(kept)) < len(shown)
            )
            shown = list(dict.fromkeys(kept))
        is_tested = any(finding.reference is not None for finding in shown)
        chart = self.charts.dots(
            self.found,
            self.titled(),
            f"{self.caption} {DOTS}{f' {ARROWS}' * is_tested}",
            axis=plot.axis,
            rows=self.labels[rows],
            colour=self.labels[colour],
            panels=panels,
            ranked=plot.ranked or is_cut,
            bars=plot.kind in ("bars", "leaders") or not (is_tested or plot.kind),
            shown=shown,
            shared_axis=not (
                is_cut or "metric" in plot.panels or (is_tested and self.varies("players"))
            ),
        )
        return replace(chart, legend=[]) if chart and is_cut else chart

    def curves(self) -> Chart | None:
        plot = self.plot
        options = ("subject", "lineup", "none") if plot.levels else ("subject", "variant")
        colour = plot.colour or self.first_varying(*options)
        panels = self.panels(colour, *["variant"] * bool(plot.levels))
        references = {finding.reference for finding in self.found} - {None}

        def mark(canvas: Canvas, findings: list[Finding]) -> None:
            for value in {f.reference for f in findings if f.reference is not None}:
                canvas.axes.axhline(value, color=INK, linewidth=0.8, linestyle=drawing.DASHED)

        shown = Selection(self.few_panels(panels), self.found.sql)
        title = self.titled() + f", against {plot.across}" * bool(plot.levels)
        shading = "" if len(plot.metric) > 1 else SHADING
        chart = self.charts.curves(
            shown,
            title,
            f"{self.caption} {shading}{' The dashed line is its reference.' * bool(references)}",
            x_axis=capital(plain(plot.across or self.note.step)),
            y_axis=self.axis,
            x=lambda f: plot.levels[f.variant] if plot.levels else f.step or 0,
            colour=self.labels[colour],
            panels=panels,
            mark=mark,
        )
        return chart and replace(chart, figures=self.found)

    def heat(self) -> Chart | None:
        rows = self.plot.rows or "subject"
        return self.charts.heat(
            self.found,
            self.titled(),
            f"{self.caption} Darker is more.",
            x_axis=capital(self.note.step),
            shade=self.axis,
            rows=self.labels[rows],
            order=self.plot.order,
            panels=self.panels(rows),
        )

    def grid(self) -> Chart | None:
        """Of several subjects, the one that the two settings move most."""
        plot, subjects = self.plot, grouped(self.found, lambda f: f.series).values()
        own = max(
            subjects, key=lambda rows: round(max(f.gap for f in rows) - min(f.gap for f in rows), 6)
        )
        scale = value_scale(self.axis, own, zero=False)

        def draw(findings: list[Finding]) -> Canvas:
            return drawing.draw_grid(
                {plot.grid[f.variant]: f for f in findings}, plot.down, plot.across, scale
            )

        subject = f" ({self.subject(own[0])})" if own[0].series else ""
        fair = " White is a fair share." if own[0].reference is not None else " Darker is more."
        return self.charts.assemble(
            Selection(own, self.found.sql),
            f"{self.titled()}{subject}, against {plot.down} and {plot.across}",
            f"{self.caption}{fair} The intervals are under Figures and SQL.",
            [by_players],
            draw,
        )


def draw_plot(charts: Charts, plot: Plot, own: ModuleType | None = None) -> Chart | None:
    """`own` is the game's folder of report code, in which `draw` names a function."""
    if not plot.metric or not (found := selected(charts.evidence, plot)):
        return None
    if plot.draw:
        if not callable(function := getattr(own, plot.draw, None)):
            raise InputError(
                f"draw: the game's folder in reports/ has no function '{plot.draw}'. Add it."
            )
        chart: Chart | None = function(charts, found)
        return chart
    plotter = Plotter(charts, plot, found)
    if plot.grid:
        return plotter.grid()
    has_steps = all(finding.step is not None for finding in found)
    if plot.levels or (has_steps and plot.kind in ("", "curve") and not plot.rows):
        return plotter.curves()
    return plotter.heat() if has_steps and plot.kind == "heat" else plotter.dots()
