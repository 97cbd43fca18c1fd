"""What a designer edited since the previous run, and which findings moved by more than noise."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from pathlib import Path

import polars as pl
from msgspec.structs import replace
from scipy import special

from evenhand.engine.switches import show
from evenhand.findings.evidence import Finding
from evenhand.findings.intervals import Z
from evenhand.findings.verdicts import FALSE_ALARMS, FEWEST_DEALS, holm
from evenhand.footer import FOOTER_KEY, Changes, Footer, Move, read_footer
from evenhand.record import Record
from evenhand.tables.differences import table_changes

KEYS = ["metric", "variant", "players", "lineup", "subject"]
MOST_MOVES = 12
# Figures that follow from others would only say the same again.
DERIVED = (
    r"_(p\d\d|median|gap|shaken.*|at_skill|by_network|fresh|step)$|"
    r"^(playtest_|pair_hint|price_|cost_|resource_gained)"
)

col = pl.col


def _variant_edits(old: Record, was: str, new: Record, name: str) -> Iterator[str]:
    rules = [
        {cell.players: cell.rules for cell in record.cells if cell.variant == own}
        for record, own in ((old, was), (new, name))
    ]
    for players in sorted(rules[0].keys() & rules[1].keys()):
        before, after = rules[0][players], rules[1][players]
        for switch in (
            switch for switch in after if before.get(switch, after[switch]) != after[switch]
        ):
            yield f"{switch} from {show(before[switch])} to {show(after[switch])}"
    before_tables = old.components(was)
    for table, rows in new.components(name).items():
        yield from table_changes(table, before_tables.get(table, rows), rows)


def edits(old: Record, new: Record) -> Iterator[str]:
    had = {variant.name: old.game_of(variant.name).code for variant in old.variants}
    games = (
        (new.game_of(variant.name), had.get(variant.name, old.game.code))
        for variant in new.variants
        if variant.name in had or not variant.game
    )
    for file in dict.fromkeys(game.file for game, code in games if game.code != code):
        yield f"The code of {file or 'the game, its bots'} or the engine changed."
    if old.seed != new.seed:
        yield f"The seed went from {old.seed} to {new.seed}."
    for name, bot in new.bots.items():
        was = old.bots.get(name, bot)
        if replace(was, network=bot.network, opinions=bot.opinions) != bot:
            yield f"The bot '{name}' changed."
        elif was != bot:
            yield f"The bot '{name}' has gone on learning, which may itself move a figure."
    before, after = ([variant.name for variant in record.variants] for record in (old, new))
    for name in (name for name in after if name not in before):
        own = list(dict.fromkeys(_variant_edits(new, new.rival(name) or name, new, name)))
        told = f": {'; '.join(own)}" if 0 < len(own) <= MOST_MOVES else ""
        yield f"The variant '{name}' is new{told}."
    yield from (f"The variant '{name}' is gone." for name in before if name not in after)
    where: dict[str, list[str]] = {}
    for name in (name for name in after if name in before):
        for edit in dict.fromkeys(_variant_edits(old, name, new, name)):
            where.setdefault(edit, []).append(f"'{name}'")
    for edit, names in where.items():
        yield f"In {'every variant' if len(names) == len(after) > 1 else ', '.join(names)}: {edit}."
    seats = {(c.players, c.lineup): c.bots for c in old.cells}
    changed = (c.lineup for c in new.cells if seats.get((c.players, c.lineup), c.bots) != c.bots)
    yield from (f"The line-up '{name}' changed." for name in dict.fromkeys(changed))


def _surely_moved(both: pl.DataFrame) -> pl.DataFrame:
    """The two runs are taken as independent. On the same deals they are not, which is cautious."""
    widths = ((col("high") - col("low")) ** 2 + (col("high_old") - col("low_old")) ** 2).sqrt()
    gap = (col("estimate") - col("estimate_old")).abs()
    both = both.with_columns(z=gap / (widths / 2 / Z).clip(1e-9)).drop_nulls("z")
    return both.filter(holm(2 * special.ndtr(-both["z"].to_numpy()), FALSE_ALARMS))


def clearly_moved(pairs: Sequence[tuple[Finding, Finding]]) -> list[int]:
    """The places of those that moved by more than noise, the surest first."""
    names = [f"{name}{when}" for when in ("_old", "") for name in ("estimate", "low", "high")]
    rows = [[x for one in pair for x in (one.estimate, one.low, one.high)] for pair in pairs]
    both = pl.DataFrame(rows, dict.fromkeys(names, pl.Float64), orient="row").with_row_index()
    return _surely_moved(both).sort("z", descending=True, maintain_order=True)["index"].to_list()


def _moves(old: pl.DataFrame, new: pl.DataFrame) -> tuple[list[Move], int]:
    plain = col("step").is_null() & col("against").is_null() & ~col("metric").str.contains(DERIVED)
    is_worth = col("metric") == "component_effect"
    both = new.filter(plain | is_worth).join(
        old, on=[*KEYS, "against"], nulls_equal=True, suffix="_old", maintain_order="left"
    )
    moved = _surely_moved(both.filter(pl.min_horizontal("n", "n_old") >= FEWEST_DEALS))
    is_headline = col("metric").is_in(["seat_win_share", "bot_win_share", "loss_rate"]) | is_worth
    first = moved.sort(is_headline, "z", descending=True, maintain_order=True).head(MOST_MOVES)
    rows = first.select(*KEYS, "estimate_old", "low_old", "high_old", "n_old").iter_rows()
    return [Move(*row) for row in rows], len(moved)


def changes_since(
    old: Record, old_findings: Path, new: Record, rows: pl.DataFrame
) -> Changes | None:
    """With nothing edited, what the last edit changed still stands."""
    if old.game.name != new.game.name and not (old.game.file and new.game.file):
        return None
    try:
        before = pl.read_parquet(old_findings, glob=False)
        footer: Footer = read_footer(pl.read_parquet_metadata(old_findings)[FOOTER_KEY])
    except (OSError, pl.exceptions.PolarsError):
        return None
    if not (edited := list(edits(old, new))):
        return footer.changes if old.cells == new.cells else None
    return Changes(edited, *_moves(before, rows))
