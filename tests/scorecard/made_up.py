"""Findings that a test makes up, for a real study that is never played."""

import math

import polars as pl

from evenhand.findings.analyse import judged
from evenhand.findings.estimates import ROWS
from evenhand.findings.scorecard.card import Scorecard
from evenhand.footer import MetricNote
from evenhand.study.reader import read_study
from evenhand.study.rewriting import with_keys_written
from tests.driving import write

ENDINGS = (
    "_fresh",
    "_at_skill",
    "_shaken",
    "_at_price",
    "_vs_baseline",
    "_best",
    "_contrast",
    "_by_network",
)
UNITS = {"winning_margin": "points", "score": "points", "closing_poverty_by_result": "poverty"}


def row(metric, estimate, error=0.01, **more):
    """`error` is the standard error."""
    usual = {"variant": "baseline", "players": 2, "lineup": "equals", "n": 1000, "margin": 0.03}
    found = usual | {"metric": metric, "estimate": estimate, "headline": True} | more
    found |= {"low": estimate - 1.96 * error, "high": estimate + 1.96 * error, "deals": found["n"]}
    return {"subject": found.get("series")} | found


def seats(first, ending="", error=0.01, bot="", **more):
    """The two seats' shares."""
    return [
        row(f"seat_win_share{ending}", share, error, series=seat, reference=0.5, **more)
        | ({"subject": f"{seat}, {bot}"} if bot else {})
        for seat, share in (("0", first), ("1", 1 - first))
    ]


def change(metric, variant, against, estimate, error=0.01, **more):
    return row(
        f"{metric}_vs_baseline",
        estimate,
        error,
        variant=variant,
        against=against,
        reference=0,
        **more,
    )


def seat_changes(shares, error=0.01):
    """Each variant's seats, and their change from the first variant's."""
    (baseline, before), *others = shares.items()
    rows = [one for name, share in shares.items() for one in seats(share, "", error, variant=name)]
    return rows + [
        change(
            "seat_win_share_best",
            name,
            baseline,
            abs(share - 0.5) - abs(before - 0.5),
            math.sqrt(2) * error,
            series="0" if round(share, 6) >= 0.5 else "1",
        )
        for name, share in others
    ]


def carded(folder, study, rows, **notes):
    frame, found = pl.DataFrame(rows, schema=ROWS), []
    for (name,), own in frame.group_by("metric", maintain_order=True):
        base = name
        for ending in ENDINGS:
            base = base.removesuffix(ending)
        is_difference = any(word in name for word in ("_vs_", "_contrast", "_effect"))
        unit = UNITS.get(base, "share")
        note = MetricNote(
            meaning="",
            unit=unit,
            step="",
            query="",
            base=base,
            is_difference=is_difference,
            **notes,
        )
        found.append((name, note, own))
    return Scorecard(judged(read_study(write(folder / "study.yaml", study)), found))


def taken(folder, study, step):
    """The study with the step written into it."""
    return read_study(write(folder / "next.yaml", with_keys_written(study, step.yaml, "next.yaml")))
