"""Reads a study's `focus`: the case that its report opens with."""

from __future__ import annotations

from itertools import permutations
from typing import Any

from msgspec.structs import replace

from evenhand.engine.switches import show
from evenhand.errors import quoted, unknown
from evenhand.record import Case, Record
from evenhand.study.kinds import Given
from evenhand.study.outline import Contest, outline_for
from evenhand.study.sweeps import Sweeps

MOST_IN_CONTEST = 4


def contestants(record: Record, contest: Contest, free: list[str]) -> list[tuple[str, str]]:
    """The pairs of variants that are the contest's, and differ in no more but `free`."""
    rules, sweeps = {cell.variant: cell.rules for cell in record.cells}, Sweeps(record)
    return [
        (one, other)
        for one, other in permutations(record.major_variants[:MOST_IN_CONTEST], 2)
        if {s.name for s in sweeps.differences(one, other)}
        <= {*contest.rules, *contest.than, *free}
        and all(
            show(rules[name].get(switch)) == value
            for name, wanted in ((one, contest.rules), (other, contest.than))
            for switch, value in wanted.items()
        )
    ]


def _pair(record: Record, variant: str, against: str) -> tuple[str, str]:
    """Both are empty if the study has many variants, and singles none out."""
    names = [one.name for one in record.variants]
    rivals = record.major_variants if record.major_variants[1:] else names
    if not (variant or against) and names[1:] and (contest := outline_for(record).contest):
        variant, against = next(iter(contestants(record, contest, [])), ("", ""))
    if not variant and (against or len(rivals) <= 2):
        variant = next((name for name in reversed(rivals) if name != against), against)
    if variant and not against:
        others = [name for name in rivals if name != variant]
        is_clear = variant != names[0] or len(others) == 1
        against = record.variant(variant).like or (others[0] if is_clear else "")
    return variant, against


def read_focus(record: Record, given: Given | None) -> Case:
    keys: dict[str, Any] = given or {}
    for key, field in (("variant", "variant"), ("against", "variant"), ("lineup", "lineup")):
        names = dict.fromkeys(getattr(cell, field) for cell in record.cells)
        if given and key in given and given[key] not in names:
            raise given.at[key].error(str(unknown(field, given[key], names)))
    variant, against = _pair(record, keys.get("variant", ""), keys.get("against", ""))
    cells = [cell for cell in record.cells if cell.variant in (variant or cell.variant, against)]
    if given and variant == against != "":
        raise given.at["against"].error("a variant cannot be set against itself. Name another.")
    for key in (key for key in ("players", "lineup") if given and key in given):
        own = [cell for cell in cells if cell.variant == (variant or cell.variant)]
        played = dict.fromkeys(str(getattr(cell, key)) for cell in own)
        if given and str(given[key]) not in played:
            where = f"the variant {quoted(variant)}" if variant else "the study"
            raise given.at[key].error(
                f"{where} has no such games. For {key}, write one of {', '.join(played)}."
            )
        cells = [cell for cell in cells if getattr(cell, key) == keys[key]]
    tables = {cell.names[1:] for cell in cells if cell.variant == (variant or cell.variant)}
    usual = replace(record, cells=[cell for cell in cells if cell.names[1:] in tables]).case
    usual = replace(usual, is_lineup_named="lineup" in keys)
    return replace(usual, variant=variant, against=against, measures=keys.get("measures", []))
