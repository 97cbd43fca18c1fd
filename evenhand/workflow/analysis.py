"""A study's analysis: its findings, the fresh deals, the search for next steps, and the words."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from pathlib import Path

import polars as pl
from msgspec.structs import replace

from evenhand.bots.roster import LEARNED
from evenhand.database.definitions import definitions_for
from evenhand.findings.analyse import all_findings, judged
from evenhand.findings.changes import changes_since
from evenhand.findings.estimates import Estimates
from evenhand.findings.evidence import COLUMNS, Evidence, Finding
from evenhand.findings.examples import examples, stalled
from evenhand.findings.scorecard.card import Scorecard
from evenhand.findings.scorecard.levers import Search
from evenhand.findings.slices import Workbench
from evenhand.findings.worth.prices import edge_estimates
from evenhand.findings.worth.sheet import card_sheet
from evenhand.footer import AT_PRICE, FRESH, Footer
from evenhand.pages.scorecard.answers import worded
from evenhand.pages.scorecard.steps import next_steps
from evenhand.record import IMPACT, PRICES, Experiment, Record
from evenhand.study.keys import with_keys
from evenhand.workflow.confirmation import (
    confirmations,
    fresh_estimates,
    new_costs,
    repriced,
    with_skill_settled,
)
from evenhand.workflow.next_steps import search_for_steps
from evenhand.workflow.workers import Workers
from evenhand.workflow.worth import with_more_trials

WHEN = {"before": "On fresh deals, without", "after": "On fresh deals, with"}


def confirmed(record: Record, bench: Workbench, workers: Workers) -> Scorecard:
    """With what stands out measured again, on fresh deals."""
    record = with_skill_settled(with_more_trials(record, workers), bench, workers)
    first = Scorecard(all_findings(record, bench))
    wanted = confirmations(first) if record.is_worth_confirming else []
    played = _played(wanted, workers)
    found = list(fresh_estimates(first, played, bench))
    found += edge_estimates(record, {name: rows for name, _, rows in found})
    changes = new_costs(first, evidence := _joined(first, found))
    # One cost moves the worth of every piece. So those that help are tested again without the rest.
    while (kept := [change for change in changes if change.helps]) and kept != changes:
        fresh = (one.record for one in played if (one.kind, one.label) == (FRESH, IMPACT))
        again = [repriced(one, kept) for one in fresh]
        played += (
            again := _played(with_keys(replace(record, experiments=again)).experiments, workers)
        )
        names = [change.setting.row for change in kept]
        dropped = [x.setting.row for x in new_costs(first, evidence) if x.setting.row not in names]
        new = list(fresh_estimates(first, again, bench))
        new += edge_estimates(record, {name: rows for name, _, rows in new})
        found = _superseded(found, new, pl.col("series").is_in(dropped))
        changes = new_costs(first, evidence := _joined(first, found))
        changes = [change for change in changes if change.setting.row in names]
    moved = (one for one in record.experiments if one.kind == PRICES)
    keys = [cell.key for one in (*moved, *played) for cell in one.record.cells]
    footer = replace(evidence.footer, fresh_logs=keys)
    return Scorecard(Evidence(record, evidence.frame, footer))


def _played(wanted: Sequence[Experiment], workers: Workers) -> list[Experiment]:
    return [e for e in wanted if workers.play(e.record, e.kind == PRICES).cells == e.record.cells]


def _joined(first: Scorecard, found: list[Estimates]) -> Evidence:
    parts = [first.evidence, *([judged(first.record, found)] if found else [])]
    notes = {name: note for part in parts for name, note in part.footer.metrics.items()}
    return Evidence(first.record, pl.concat(part.frame for part in parts), Footer(notes))


def _superseded(found: list[Estimates], new: list[Estimates], is_kept: pl.Expr) -> list[Estimates]:
    """At the new costs. A piece whose cost was dropped keeps the figures that dropped it."""
    later = {name: rows.filter(~is_kept) for name, _, rows in new}
    return [
        (
            name,
            note,
            pl.concat([rows.filter(is_kept), later.get(name, rows[:0])])
            if name.endswith(AT_PRICE)
            else rows,
        )
        for name, note, rows in found
    ]


def _cited(searches: Sequence[Search]) -> Iterator[tuple[str, Finding, dict[str, object]]]:
    """The figures that the next steps give, as rows of `findings`."""
    for search, trial in ((own, one) for own in searches for one in own.trials):
        for row in filter(
            None, (trial.row, trial.stronger, *trial.others, *trial.worse, *trial.also)
        ):
            for when, own in (("before", (row.rival or row).finding), ("after", row.finding)):
                names = {
                    "metric": f"{own.metric}_{when}_step",
                    "lineup": LEARNED if row is trial.stronger else own.lineup,
                    "variant": search.target.finding.variant,
                    "against": trial.lever.name,
                }
                yield when, own, {name: getattr(own, name) for name in COLUMNS} | names


def analysed(
    record: Record, bench: Workbench, workers: Workers, previous: tuple[Record, Path] | None
) -> tuple[pl.DataFrame, Footer]:
    """`previous` is the study's record and findings from the run before."""
    card = confirmed(record, bench, workers)
    searches, keys = (
        search_for_steps(card, bench, workers) if record.is_worth_confirming else ([], [])
    )
    evidence, cited = card.evidence, list(_cited(searches))
    rows = pl.DataFrame([{"study": record.name} | row for *_, row in cited], evidence.frame.schema)
    notes = {
        str(row["metric"]): replace(
            own.note,
            query="",
            section="",
            meaning=f"{own.note.meaning} {WHEN[when]} the next step in the column against.",
        )
        for when, own, row in cited
    }
    own_metrics = (metric.name for metric in definitions_for(record).metrics if metric.is_own)
    stalls = stalled(record, bench.locate)
    return pl.concat([evidence.frame, rows.unique(maintain_order=True)]), replace(
        worded(card, next_steps(card, searches)),
        metrics=evidence.footer.metrics | notes,
        worth=card_sheet(evidence),
        examples=examples(record, [card.variant, card.rival], bench.locate) + stalls,
        changes=changes_since(*previous, record, evidence.frame) if previous else None,
        empty=[name for name in own_metrics if name not in evidence.footer.metrics],
        fresh_logs=list(dict.fromkeys([*evidence.footer.fresh_logs, *keys])),
    )
