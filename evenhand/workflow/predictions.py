"""Prices the components that are new in a study, before any game is played with them."""

from __future__ import annotations

from collections.abc import Iterator

from evenhand.record import Record
from evenhand.results import Folder
from evenhand.workflow.batches import is_whole_parquet

MOST_TOLD = 10


def _names(record: Record) -> set[tuple[str, object]]:
    tables = (pair for variant in record.variants for pair in variant.tables.items())
    return {(table, row.get("name")) for table, key in tables for row in record.tables[key]}


def _by_formula(folder: Folder, old: Record, new: Record) -> Iterator[str]:
    from evenhand.findings.evidence import Evidence
    from evenhand.findings.worth import formula
    from evenhand.findings.worth.pieces import cost_column, rows_by_name
    from evenhand.findings.worth.repricing import alike
    from evenhand.pages.worth.prices import is_useful, money

    evidence, had = Evidence.stored(old, folder.findings(old.name)), _names(old)
    for table, miss in {x.against or "": x for x in reversed(evidence.rows("price_miss"))}.items():
        guess = alike(evidence, "price_miss_by_guess", miss)
        own = evidence.select(
            "price_rate", variant=miss.variant, players=miss.players or 0, against=table
        )
        rates, unit = {x.series or "": x.estimate for x in own}, money(old, miss.variant, table)
        rows = {
            x: row for one in new.variants for x, row in rows_by_name(new, one.name, table).items()
        }
        for name in (name for name in rows if (table, name) not in had):
            if not (guess and is_useful(miss, guess)):
                yield f"{name} is new. It has no price yet, since its table's formula is poor."
                continue
            terms = formula.terms(rows[name], cost_column(new, table, rows[name]))
            unknown = "; ".join(term.replace("_", " ") for term in terms if term not in rates)
            yield (
                f"{name} is new. The formula of the last run prices it at "
                f"{formula.priced(rates, terms):z.1f} {unit}, give or take {miss.estimate:.1f}."
            ) + (f" That counts nothing for: {unknown}." if unknown else "")


def predicted_prices(folder: Folder, drafts: dict[str, Record]) -> list[str]:
    """By the study's own last run, or else by another study of its game."""
    stored, lines = folder.records(), list[str]()
    for name, new in drafts.items():
        alike = (old for old in stored.values() if old.game.name == new.game.name)
        for old in sorted(alike, key=lambda old: old.name != name):
            if _names(new) <= _names(old):
                break
            if is_whole_parquet(folder.findings(old.name)) and (
                own := [*_by_formula(folder, old, new)]
            ):
                lines += own[:MOST_TOLD]
                break
    return lines
