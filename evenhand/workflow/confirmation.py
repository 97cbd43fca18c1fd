"""Chooses the fresh deals on which a study's claims are measured again, and measures them."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence

import polars as pl
from msgspec.structs import replace

from evenhand.answers.claims import Claim
from evenhand.answers.components import EFFECT, TAKEN, cost_of, remedy
from evenhand.answers.evidence import Evidence, Finding
from evenhand.answers.opening import answers_for
from evenhand.answers.pairs import likeliest_pairs
from evenhand.database.definitions import definitions_for
from evenhand.engine.streams import Stream
from evenhand.findings.estimates import Estimates
from evenhand.findings.experiments.measuring import experiment_estimates
from evenhand.findings.experiments.robustness import KEYS
from evenhand.findings.slices import Workbench
from evenhand.footer import AT_PRICE, FRESH
from evenhand.hashing import fingerprint
from evenhand.record import IMPACT, PAIRS, PRICES, Cell, Experiment, Record
from evenhand.study.experiments import FULL_TRIAL, with_trials
from evenhand.study.keys import first_id, resized, with_keys

# A claim is played until it would stand this many standard errors clear, if it is as it looks.
CLEAR = 5.0
FEWEST_GAMES = 200
# The figure of a pick is the one that is stated, so it gets a fair part of the first games.
PICKED_SHARE, MOST_PICKED = 0.25, 5000
PRICES_TRIED = 4

Wanted = list[tuple[Finding, float]]
"""Findings, each with the share of its games to play again."""


def _share(claim: Claim) -> float:
    """In halves, so that a small edit to the study can often use the same fresh games."""
    games = max(claim.finding.n, 1)
    least = max(FEWEST_GAMES, min(PICKED_SHARE * games, MOST_PICKED) * claim.picked) / games
    share = max((CLEAR / max(claim.strength, 1)) ** 2, least)
    return min(2.0 ** math.ceil(math.log2(share)), 1.0)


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
    cell = resized(cell, min(max(cell.games // 2, FEWEST_GAMES), cell.games, MOST_PICKED))
    variants, tables, cells, taken = [], dict(record.tables), [], set[int]()
    for price in sorted(cost + int(math.copysign(step, end - cost)) for step in steps if step):
        new = [
            row | {setting.name: price} if row.get("name") == setting.row else row for row in rows
        ]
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


def _pairs(evidence: Evidence) -> Iterator[Experiment]:
    """The pairs that the first look favours, each tried by itself."""
    if picked := likeliest_pairs(evidence):
        record = next(one.record for one in evidence.record.experiments if one.kind == IMPACT)
        cell = _cells_of(record, picked[0][0])[0]
        cell = resized(cell, min(max(cell.games // 2, FEWEST_GAMES), MOST_PICKED))
        seed, pairs = Stream(record.seed, PAIRS).new_seed(), [names for _, names in picked]
        yield Experiment(PAIRS, "", replace(record, cells=[cell], seed=seed, pairs=pairs))


def confirmations(evidence: Evidence) -> list[Experiment]:
    """Each one's `label` is the kind of side study that it repeats, or a price's variant."""
    record, answers = evidence.record, answers_for(evidence, scouting=True)
    claims = [claim for answer in answers for claim in (*answer.claims, *answer.watched)]
    wanted: dict[str, Wanted] = {}
    for claim in claims:
        for finding in claim.finding.parts or [claim.finding]:
            if finding.note.base and finding.note.side_study != PAIRS:
                wanted.setdefault(finding.note.side_study, []).append((finding, _share(claim)))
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
            for side in (1, -1):
                lead = next(
                    (c for c in claims if c.finding.metric == EFFECT and c.side == side), None
                )
                found += _prices(source, lead.finding) if lead else []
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
    evidence: Evidence, experiments: Sequence[Experiment], bench: Workbench
) -> Iterator[Estimates]:
    """Only what was measured the first time is kept, with the same reference and margin."""
    record, first, notes = evidence.record, evidence.frame, evidence.footer.metrics
    answers = answers_for(evidence, scouting=True)
    bases = {claim.finding.note.base for one in answers for claim in (*one.claims, *one.watched)}
    metrics = [
        m.without("quantiles", "gap") for m in definitions_for(record).metrics if m.name in bases
    ]
    for experiment in experiments:
        if experiment.kind == PAIRS:  # Their first look gave only hints.
            yield from experiment_estimates(bench, experiment)
            continue
        kind = IMPACT if experiment.kind == PRICES else experiment.label
        if kind:
            found = list(experiment_estimates(bench, replace(experiment, kind=kind)))
        else:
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
