"""Chooses the fresh deals on which a study's claims are measured again, and measures them."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence

import polars as pl
from msgspec.structs import replace

from evenhand.database.definitions import DERIVED
from evenhand.engine.streams import Stream
from evenhand.engine.trials import AND
from evenhand.findings.analyse import study_metrics
from evenhand.findings.estimates import Estimates
from evenhand.findings.evidence import Evidence, Finding
from evenhand.findings.experiments.measuring import experiment_estimates
from evenhand.findings.experiments.robustness import KEYS
from evenhand.findings.intervals import Z
from evenhand.findings.scorecard.card import Scorecard
from evenhand.findings.scorecard.components import cost_of, edited, remedy
from evenhand.findings.scorecard.measures import EFFECT, TAKEN
from evenhand.findings.scorecard.rows import Row
from evenhand.findings.slices import Workbench
from evenhand.footer import AT_PRICE, FRESH
from evenhand.hashing import fingerprint
from evenhand.record import IMPACT, PAIRS, PRICES, Cell, Experiment, Record
from evenhand.study.experiments import FULL_TRIAL, with_trials
from evenhand.study.keys import first_id, resized, with_keys

# A claim is played until it would stand this many standard errors clear, if it is as it looks.
CLEAR = 5.0
FEWEST_GAMES = 200
# Every figure that is shown gets a fair part of the first games, but none needs very many.
LEAST_SHARE, MOST_GAMES = 0.25, 10_000
PRICES_TRIED = 4
MOST_PAIRS, MOST_FOR_ONE = 5, 2
# In standard errors: a hint of a pair that is worth fresh deals.
WORTH_TRYING = 2.0

Wanted = list[tuple[Finding, float]]
"""Findings, each with the share of its games to play again."""


def _z_score(finding: Finding) -> float:
    return 2 * Z * finding.distance / max(finding.ends[1] - finding.ends[0], 1e-9)


def _share(row: Row) -> float:
    """In halves, so that a small edit to the study can often use the same fresh games."""
    games, strength = max(row.finding.n, 1), _z_score(row.claim) if row.claim else math.inf
    share = max((CLEAR / max(strength, 1)) ** 2, FEWEST_GAMES / games, LEAST_SHARE)
    return min(2.0 ** math.ceil(math.log2(share)), 1.0, MOST_GAMES / games)


def _cells_of(record: Record, finding: Finding) -> list[Cell]:
    """Those that it is measured on, with those that it is set against."""
    names, counts = {finding.variant}, {finding.players}
    if finding.metric.endswith("_by_players"):
        counts.add(int((finding.against or "").split()[0]))
    elif finding.note.is_difference and not finding.metric.endswith("_contrast"):
        names.add(finding.against or "")
    return [
        cell for cell in record.cells
        if cell.variant in names and (None in counts or cell.players in counts)
        and finding.lineup in (None, cell.lineup)
    ]  # fmt: skip


def _afresh(record: Record, wanted: Wanted) -> Record:
    shares: dict[int, float] = {}
    logged: dict[int, float] = {}
    for finding, share in wanted:
        for cell in _cells_of(record, finding):
            own = logged if finding.note.from_events else shares
            own[cell.first_id] = max(own.get(cell.first_id, 0), share)
    cells = []
    for cell in record.cells:
        kept, games = (
            math.ceil(own.get(cell.first_id, 0) * size / cell.rotations) * cell.rotations
            for own, size in ((logged, cell.logged), (shares, cell.games))
        )
        cells += [resized(cell, max(games, kept), kept)] if games or kept else []
    seed = Stream(record.seed, FRESH).new_seed()
    return replace(record, cells=cells, seed=seed, experiments=[], playtests=[])


def _prices(record: Record, effect: Finding) -> Iterator[Experiment]:
    """The component at other costs: dearer if it is strong, and cheaper if it is weak."""
    if not (priced := cost_of(record, effect)) or not isinstance(cost := priced[1], int):
        return
    setting, variant = priced[0], record.variant(effect.variant)
    rows = record.tables[variant.tables[setting.table]]
    costs = [x for row in rows if isinstance(x := row.get(setting.name), int)]
    least, most = record.game.cost_limits.get(setting.table, (min(costs), max(costs)))
    end = (
        min(max(*costs, cost + PRICES_TRIED), most)
        if remedy(record, effect) > 0
        else max(least, min(0, *costs))
    )
    # They lie closer together near the present cost.
    steps = {
        math.ceil(abs(end - cost) * ((n + 1) / PRICES_TRIED) ** 1.5) for n in range(PRICES_TRIED)
    }
    cell = _cells_of(record, effect)[0]
    cell = resized(cell, min(max(cell.games // 2, FEWEST_GAMES), cell.games, MOST_GAMES // 2))
    variants, tables, cells, taken = [], dict(record.tables), [], set[int]()
    for price in sorted(cost + int(math.copysign(step, end - cost)) for step in steps if step):
        new = edited(rows, setting, price)
        tables[key := fingerprint(new)] = new
        variants.append(
            replace(variant, name=str(price), tables=variant.tables | {setting.table: key})
        )
        cells.append(
            replace(
                cell, variant=str(price), first_id=first_id((record.name, str(price), 0, ""), taken)
            )
        )
    if cells:
        seed = Stream(record.seed, FRESH).new_seed()
        priced_record = replace(
            record, variants=variants, tables=tables, seed=seed, cells=cells, focus=[setting.row]
        )
        yield Experiment(PRICES, effect.variant, priced_record)


def _likeliest_pairs(evidence: Evidence) -> list[tuple[Finding, list[str]]]:
    """At one table. Nothing is worth much without a game's staple, which must not fill the list."""
    names = {finding.series for finding in evidence.rows(TAKEN)}
    picked: list[tuple[Finding, list[str]]] = []
    for hint in sorted(evidence.rows("pair_hint"), key=_z_score, reverse=True):
        parts = (hint.series or "").split(AND)  # A name may hold a plus of its own.
        splits = ([AND.join(parts[:n]), AND.join(parts[n:])] for n in range(1, len(parts)))
        pair = next((two for two in splits if names.issuperset(two)), None)
        if (
            pair
            and _z_score(hint) >= WORTH_TRYING
            and all(hint.key[:2] == one.key[:2] for one, _ in picked)
            and all(sum(name in two for _, two in picked) < MOST_FOR_ONE for name in pair)
        ):
            picked.append((hint, pair))
    return picked[:MOST_PAIRS]


def _pairs(evidence: Evidence) -> Iterator[Experiment]:
    """The pairs that the first look favours, each tried by itself."""
    if picked := _likeliest_pairs(evidence):
        record = next(one.record for one in evidence.record.experiments if one.kind == IMPACT)
        cell = _cells_of(record, picked[0][0])[0]
        cell = resized(cell, min(max(cell.games // 2, FEWEST_GAMES), MOST_GAMES // 2))
        seed, pairs = Stream(record.seed, PAIRS).new_seed(), [names for _, names in picked]
        yield Experiment(PAIRS, "", replace(record, cells=[cell], seed=seed, pairs=pairs))


def confirmations(card: Scorecard) -> list[Experiment]:
    """Each one's `label` is the kind of side study that it repeats, or a price's variant."""
    record, evidence = card.record, card.evidence
    wanted: dict[str, Wanted] = {}
    for row in (row for row in card.claims if row.finding.note.side_study != PAIRS):
        for one in filter(None, (row, row.rival if card.rival else None)):
            wanted.setdefault(one.finding.note.side_study, []).append((one.finding, _share(row)))
    found: list[Experiment] = []
    for kind, own in wanted.items():
        source = next(
            (one.record for one in record.experiments if kind and one.kind == kind), record
        )
        if kind == IMPACT:
            focus = sorted({finding.series or "" for finding, _ in own})
            source = with_trials(
                source, [replace(c, pace=c.pace * FULL_TRIAL) for c in source.cells], focus
            )
            for row in (row for row in card.faults if row.finding.metric == EFFECT):
                found += _prices(source, row.finding)
        found.append(Experiment(FRESH, kind, _afresh(source, own)))
    return with_keys(replace(record, experiments=[*found, *_pairs(evidence)])).experiments


def _is_whole(record: Record, fresh: Record) -> pl.Expr:
    """A figure that pools cells needs them all."""
    played = {cell.first_id for cell in fresh.cells}
    return pl.all_horizontal(
        True,
        *(
            ~(
                (pl.col("variant") == cell.variant)
                & (pl.col("players") == cell.players).fill_null(True)
                & (pl.col("lineup") == cell.lineup).fill_null(True)
            )
            for cell in record.cells
            if cell.first_id not in played
            and any(cell.variant == other.variant for other in fresh.cells)
        ),
    )


def fresh_estimates(
    card: Scorecard, experiments: Sequence[Experiment], bench: Workbench
) -> Iterator[Estimates]:
    """Only what was measured the first time is kept, with the same reference and margin."""
    record, first, notes = card.record, card.evidence.frame, card.evidence.footer.metrics
    bases = {row.finding.note.base for row in card.claims}
    for experiment in experiments:
        if experiment.kind == PAIRS:  # Their first look gave only hints.
            yield from experiment_estimates(bench, experiment)
            continue
        kind = IMPACT if experiment.kind == PRICES else experiment.label
        if kind:
            found = list(experiment_estimates(bench, replace(experiment, kind=kind)))
        else:
            metrics = [m.without(*DERIVED) for m in study_metrics(record, bench) if m.name in bases]
            found = bench.estimates(experiment.record, metrics)
        for name, _, rows in found:
            suffix, keys, more = f"_{FRESH}", KEYS, "Measured again on fresh deals."
            if experiment.kind == PRICES:
                suffix, keys, more = (
                    AT_PRICE,
                    [k for k in KEYS if k != "step"],
                    "At another cost, which is the step.",
                )
                rows = rows.filter(name in (EFFECT, TAKEN)).with_columns(
                    step=pl.col("variant").cast(pl.Int32), variant=pl.lit(experiment.label),
                    subject=pl.concat_str("series", pl.lit(", cost "), "variant"),
                )  # fmt: skip
            elif not kind:
                rows = rows.filter(_is_whole(record, experiment.record))
            before = first.filter(metric=name).select(*keys, "reference", "margin")
            kept = rows.drop("reference", "margin").join(
                before, on=keys, nulls_equal=True, maintain_order="left"
            )
            if len(kept):
                note = notes[name]
                step = "cost" if experiment.kind == PRICES else note.step
                note = replace(
                    note, meaning=f"{note.meaning} {more}", query="", section="", step=step
                )
                yield (
                    name + suffix,
                    note,
                    kept.with_columns(metric=pl.lit(name + suffix), headline=False).select(
                        rows.columns
                    ),
                )
