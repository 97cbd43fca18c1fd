"""The card sheet, for the page and as a workbook."""

from __future__ import annotations

from base64 import b64encode
from collections.abc import Sequence
from dataclasses import dataclass
from io import BytesIO

from msgspec.structs import astuple

from evenhand.engine.components import PLACEHOLDER
from evenhand.findings.evidence import Evidence, Finding
from evenhand.findings.worth.pieces import COSTS
from evenhand.findings.worth.repricing import alike, repricings
from evenhand.footer import Box, Table, WorthRow, is_dead
from evenhand.pages.wording import interval, number, plain, reference, variant_name
from evenhand.pages.workbook import write_workbook
from evenhand.pages.worth import prices
from evenhand.record import IMPACT
from evenhand.util.lists import grouped
from evenhand.words import capital, counted, listed

HEADINGS = [
    "Piece",
    "Cost",
    "Offered",
    "Taken",
    "Round",
    "Lead",
    "Worth",
    "Verdict",
    "Fair cost",
    "By formula",
]
Line = list[tuple[Box, float | str | None]]
"""Each cell, with what it is sorted by."""


@dataclass(frozen=True)
class Sheet:
    title: str
    headings: list[str]
    kinds: dict[str, list[Line]]
    tables: list[Table]


def _line(row: WorthRow, own: dict[str, Finding], has_formula: bool, test: str | None) -> Line:
    def figure(metric: str) -> tuple[Box, float | None]:
        one = own.get(metric)
        note = interval(one) if one and metric in ("effect", "fair_cost") else ""
        return (Box(number(one), note), one.estimate) if one else (Box(""), None)

    taken, (fair, order) = own.get("take_rate"), figure("fair_cost")
    # The share is of players, any of whom may take it in a game.
    is_seldom = taken and is_dead(row.players * taken.estimate, row.players * taken.ends[1])
    text = " · ".join(filter(None, (row.text, row.source * (row.source == PLACEHOLDER))))
    return [
        (Box(row.name, text), row.name),
        (Box("" if row.cost is None else f"{row.cost:g}"), row.cost),
        figure("offered"),
        *(
            [(Box("dealt"), 1), figure("")]
            if row.round == 0
            else map(figure, ("take_rate", "round"))
        ),
        *map(figure, ("lead", "effect")),
        (Box("", "hardly ever taken" if is_seldom else "", row.verdict), row.verdict),
        (Box(fair.text, test) if test else fair, order),
        figure("formula_cost" if has_formula else ""),
    ]


def _sheet(evidence: Evidence, rows: Sequence[WorthRow]) -> Sheet:
    variant, players = rows[0].variant, rows[0].players
    metrics = [name for name in evidence.footer.metrics if name.startswith("component_")]
    found = grouped(evidence.select(metrics, variant=variant, players=players), lambda x: x.series)
    misses = evidence.select("price_miss", players=players)
    guesses = ((miss, alike(evidence, "price_miss_by_guess", miss)) for miss in misses)
    priced = {miss.against for miss, guess in guesses if guess and prices.is_useful(miss, guess)}
    tested = repricings(
        evidence, evidence.select("component_effect", variant=variant, players=players)
    )
    tests = {x.effect.series: f"at {x.new}: {prices.outcome(x)}" for x in tested if x.edge[1]}
    kinds: dict[str, list[Line]] = {}
    for (table, kind), own in grouped(rows, lambda row: (row.component_table, row.kind)).items():
        # A name may stand in two tables, and format 1 gave no table in a game of one file.
        named = [sorted(found.get(x.name, []), key=lambda f: f.against == table) for x in own]
        figures = [{f.metric.removeprefix("component_"): f for f in some} for some in named]
        effects = [one["effect"] for one in figures if "effect" in one]
        title = capital(plain(table)) + (f": {kind}" if kind else "")
        for one in effects[:1]:
            typical = f". A typical one is worth {reference(one, one.reference)}"
            title += (
                typical if one.reference else ". Half or more add nothing, so all are set against 0"
            )
        if (column := prices.cost_name(evidence.record, variant, table)) not in ("", *COSTS):
            title += f". Cost stands for its {plain(column)}"
        kinds[title] = [
            _line(row, x, table in priced, tests.get(row.name))
            for row, x in zip(own, figures, strict=True)
        ]
    lines = [line for own in kinds.values() for line in own]
    kept = [n for n in range(len(HEADINGS)) if any(line[n][1] is not None for line in lines)]
    rules = [variant_name(evidence, variant)] if evidence.all_variants[1:] else []
    return Sheet(
        f"With {listed([counted(players, 'player'), *rules])}",
        [HEADINGS[n] for n in kept],
        {title: [[line[n] for n in kept] for line in own] for title, own in kinds.items()},
        list(prices.tables(evidence, variant, players)),
    )


def sheets(evidence: Evidence, rows: Sequence[WorthRow], first: tuple[str, int]) -> list[Sheet]:
    cells = grouped(rows, lambda row: (row.variant, row.players))
    return [_sheet(evidence, cells[cell]) for cell in sorted(cells, key=lambda x: x != first)]


def lead(evidence: Evidence) -> str:
    trials = next((one.record for one in evidence.record.experiments if one.kind == IMPACT), None)
    unit = (
        "score, in points"
        if evidence.record.game.for_score
        else "chance to win, in percentage points"
    )
    return (
        f"Worth is what taking a piece, and paying for it, adds to a player's {unit}. It is the "
        f"worth to {listed(trials.bots if trials else [])} bots. Offered is the share of players "
        "who could take it, and Taken the share of those who do, first in that Round on average. "
        "Lead is what it adds to the final lead. Fair cost estimates the cost that would make it "
        "typical of its kind, and any test of it is noted. Below 0, no cost would. By formula is "
        "what its columns and text suggest, which misses whatever is special about it."
    )


def workbook(rows: Sequence[WorthRow]) -> str:
    """In base 64, with a sheet for each table."""
    tables = grouped(rows, lambda row: row.component_table)
    pages = {name: (WorthRow.__struct_fields__, map(astuple, own)) for name, own in tables.items()}
    write_workbook(pages, file := BytesIO())
    return b64encode(file.getvalue()).decode()
