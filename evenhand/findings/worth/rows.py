"""The metrics that come from nudged games, and their rows of findings."""

from __future__ import annotations

from typing import Any

import polars as pl
from msgspec.structs import replace

from evenhand.findings.estimates import ROWS, Estimates
from evenhand.findings.intervals import Z
from evenhand.footer import MetricNote
from evenhand.record import EDITED, IMPACT, PAIRS, Cell, Record

WIN, LEAD = "chance to win", "final lead over the best rival, or to a team's score"
MONEY = "of cost"
# fmt: off
# Each one's unit and meaning. A share is a difference of two, unless its meaning begins "Of".
METRICS = {
    "component_effect": ("share", f"What taking it adds to a player's {WIN}, against going "
        "without. It draws on the lead, and is pulled towards others of its kind and cost."),
    "component_raw_effect": ("share", "Its effect before it is pulled towards others."),
    "component_lead": ("points", f"What taking it adds to a player's {LEAD}."),
    "component_points": ("points", "Its effect as points of lead, which do not level off as a "
        "chance does. Prices go by this."),
    "component_raw_points": ("points", "Those points before they are pulled towards others."),
    "component_taken_anyway": ("share", "Of those who were to go without it, the share who had "
        "no other choice."),
    "edited_effect": ("share", f"What taking this edited component adds to a player's {WIN}."),
    "action_worth": ("share", f"The {WIN} that a player loses when this kind of action is banned "
        "for them."),
    "group_effect": ("share", f"What taking any of these components adds to a player's {WIN}, "
        "against going without them all."),
    "group_lead": ("points", f"What taking any of these components adds to a player's {LEAD}."),
    "ledger_effect": ("share", f"What one more of this ledger at the start adds to a player's "
        f"{WIN}."),
    "ledger_lead": ("points", f"What one more of this ledger at the start adds to a player's "
        f"{LEAD}."),
    "pair_hint": ("points", "A rough first look at what two components add together, beyond what "
        "they add apart. Only the surest few are kept, so each is likely to be too large."),
    "pair_effect": ("share", f"What having both adds to a player's {WIN}, beyond what each adds "
        "without the other."),
    "pair_lead": ("points", "What having both adds to a player's final lead, beyond what each "
        "adds without the other."),
    "cost_effect": ("share", "What 1 more of cost does to the effect of a component of this "
        "table, from games in which some costs were moved."),
    "cost_points": ("points", "What 1 more of cost does to the points of a component of this "
        "table, from games in which some costs were moved."),
    "component_fair_cost": (MONEY, "The cost at which its effect would be a typical one, short "
        "of one at which few would take it."),
    "component_edge_fresh": ("share", "Its effect beyond a typical one's, times the share who take "
        "it, on fresh deals."),
    "component_edge_at_price": ("share", "Its effect beyond a typical one's, times the share who "
        "take it, on fresh deals with the new costs that the report gives."),
    "component_formula_cost": (MONEY, "Its fair cost by a formula that was not fitted to it."),
    "price_rate": (MONEY, "What one of these adds to a component's fair cost."),
    "price_miss": (MONEY, "How far the formula misses the fair cost of a component that it was "
        "not fitted to, on average."),
    "price_miss_by_guess": (MONEY, "How far the same guess for every component misses."),
}
# fmt: on


def note_for(name: str, record: Record) -> MetricNote:
    """A game that is played for a score has its effects in points."""
    unit, meaning = METRICS[name]
    is_plain = meaning.startswith("Of ")
    if unit == "share" and not is_plain and record.game.for_score:
        unit, meaning = "points", meaning.replace(WIN, "score")
    side_study = {"edited": EDITED, "pair": IMPACT if name == "pair_hint" else PAIRS}
    return MetricNote(
        meaning=meaning, unit=unit, step="", query="", base=name,
        is_difference=not is_plain and unit != MONEY,
        side_study=side_study.get(name.partition("_")[0], IMPACT),
    )  # fmt: skip


def found(
    name: str, record: Record, cell: Cell, rows: pl.DataFrame, suffix: str = "", /, **columns: Any
) -> Estimates:
    """`columns` are `estimate`, its `error` and any other of a finding, as Polars takes them."""
    note, error = note_for(name, record), pl.col("error")
    rows = rows.with_columns(**columns).drop_nulls("estimate")
    ends = (0, 1) if note.unit == "share" and not note.is_difference else (None, None)
    rows = rows.with_columns(
        study=pl.lit(record.name), metric=pl.lit(name + suffix), variant=pl.lit(cell.variant),
        players=cell.players, subject="series", deals="n",
        low=(pl.col("estimate") - Z * error).clip(*ends),
        high=(pl.col("estimate") + Z * error).clip(*ends),
        headline=name == "component_effect",
    )  # fmt: skip
    whole = [pl.col(x) if x in rows else pl.lit(None).alias(x) for x in ROWS]
    more = " Shown as the change from the variant in the column against." * bool(suffix)
    return name + suffix, replace(note, meaning=note.meaning + more), rows.select(whole).cast(ROWS)
