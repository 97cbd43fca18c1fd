"""Chooses the fresh deals on which a study's claims are measured again, and measures them."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence

import polars as pl
from msgspec.structs import replace
from scipy import special

from evenhand.bots.roster import RANDOM, STANDARD
from evenhand.database.definitions import DERIVED
from evenhand.engine.streams import Stream
from evenhand.engine.trials import NOTHING
from evenhand.findings.analyse import study_metrics
from evenhand.findings.estimates import Estimates
from evenhand.findings.evidence import Evidence, Finding
from evenhand.findings.experiments.measuring import experiment_estimates
from evenhand.findings.experiments.robustness import KEYS
from evenhand.findings.intervals import Z
from evenhand.findings.scorecard.card import Scorecard
from evenhand.findings.scorecard.measures import EFFECT, TAKEN
from evenhand.findings.scorecard.rows import Row
from evenhand.findings.slices import Workbench
from evenhand.findings.worth.effects import AND
from evenhand.findings.worth.measuring import nudged_estimates
from evenhand.findings.worth.pieces import set_cell
from evenhand.findings.worth.repricing import Repricing, repricings
from evenhand.footer import AT_PRICE, FRESH
from evenhand.record import EDITED, IMPACT, LADDER, PAIRS, PRICES, Cell, Experiment, Record
from evenhand.study.keys import FEWEST_IN_PART, resized, with_keys
from evenhand.workflow.workers import Workers
from evenhand.workflow.worth import unnudged

# A claim is played until it would stand this many standard errors clear, if it is as it looks.
CLEAR = 5.0
# Every figure that is shown gets a fair part of the first games, but none needs very many.
LEAST_SHARE, MOST_GAMES = 0.25, 10_000
MOST_PAIRS, MOST_FOR_ONE, GAMES_FOR_A_PAIR = 5, 2, 2000
SKILL_GAMES, SKILL_SECONDS, MARGIN = 1000, 20, pl.col("margin")

Wanted = list[tuple[Finding, float]]
"""Findings, each with the share of its games to play again."""


def _multiplied(cell: Cell, most: float) -> Cell:
    return resized(cell, max(int(most // cell.games), 1) * cell.games)


def with_skill_settled(study: Record, bench: Workbench, workers: Workers) -> Record:
    """The ladder plays few games. If they leave it open whether skill matters, it plays more."""
    experiments = list(study.experiments)
    for place, one in enumerate(experiments):
        if one.kind != LADDER or not study.is_worth_confirming:
            continue
        low, high = (pl.col(end) - pl.col("reference") for end in ("low", "high"))
        is_open = pl.any_horizontal((low < x) & (x < high) for x in (MARGIN, -MARGIN))
        is_skill = pl.col("series").is_in([RANDOM, f"{STANDARD} v {RANDOM}"])
        found = (rows for name, _, rows in experiment_estimates(bench, one) if "_vs_" not in name)
        if any(len(rows.filter(is_open, is_skill)) for rows in found):
            cells = [
                _multiplied(cell, min(SKILL_GAMES, SKILL_SECONDS * cell.pace))
                if {*cell.bots} <= {STANDARD, RANDOM} else cell
                for cell in one.record.cells
            ]  # fmt: skip
            if (played := workers.play(replace(one.record, cells=cells))).cells == cells:
                experiments[place] = replace(one, record=played)
    return replace(study, experiments=experiments)


def _z_score(finding: Finding) -> float:
    return 2 * Z * finding.distance / max(finding.ends[1] - finding.ends[0], 1e-9)


def _share(row: Row) -> float:
    """In halves, so that a small edit to the study can often use the same fresh games."""
    games, strength = max(row.finding.n, 1), _z_score(row.claim) if row.claim else math.inf
    share = max((CLEAR / max(strength, 1)) ** 2, FEWEST_IN_PART / games, LEAST_SHARE)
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


def repriced(record: Record, changes: Sequence[Repricing]) -> Experiment:
    """The same fresh deals, with all these components at their new costs."""
    variant, tables = record.variant(changes[0].effect.variant), dict(record.tables)
    keys = dict(variant.tables)
    for change in changes:
        set_cell(tables, keys, change.setting, change.new)
    variants = [replace(one, tables=keys) if one is variant else one for one in record.variants]
    cells = _cells_of(record, changes[0].effect)
    return Experiment(
        PRICES, IMPACT, replace(record, variants=variants, tables=tables, cells=cells)
    )


def _likeliest_pairs(evidence: Evidence) -> list[tuple[Finding, list[str]]]:
    """At one table. Nothing is worth much without a game's staple, which must not fill the list."""
    names = {finding.series for finding in evidence.rows(TAKEN)}
    by_luck = -special.ndtri(1 / (math.comb(len(names), 2) + 2))  # The best of so many.
    picked: list[tuple[Finding, list[str]]] = []
    for hint in sorted(evidence.rows("pair_hint"), key=_z_score, reverse=True):
        parts = (hint.series or "").split(AND)  # A name may hold a plus of its own.
        splits = ([AND.join(parts[:n]), AND.join(parts[n:])] for n in range(1, len(parts)))
        pair = next((two for two in splits if names.issuperset(two)), None)
        if (
            pair
            and _z_score(hint) >= by_luck
            and all(hint.key[:2] == one.key[:2] for one, _ in picked)
            and all(sum(name in two for _, two in picked) < MOST_FOR_ONE for name in pair)
        ):
            picked.append((hint, pair))
    return picked[:MOST_PAIRS]


def _pairs(evidence: Evidence) -> Iterator[Experiment]:
    """The pairs that the first look favours. Each game tries one of them."""
    if picked := _likeliest_pairs(evidence):
        record = next(one.record for one in evidence.record.experiments if one.kind == IMPACT)
        cell = _cells_of(record, picked[0][0])[0]
        cell = resized(
            cell, len(picked) * min(max(cell.games // 4, FEWEST_IN_PART), GAMES_FOR_A_PAIR)
        )
        seed, pairs = Stream(record.seed, PAIRS).new_seed(), [names for _, names in picked]
        own = replace(record, cells=[cell], seed=seed, pairs=pairs, nudging=PAIRS, focus=[])
        yield Experiment(PAIRS, "", own)


def new_costs(first: Scorecard, evidence: Evidence) -> list[Repricing]:
    """For the pieces that the first look found out of line."""
    faults = [row for row in first.faults if row.metric == EFFECT and first.record.step_games != 0]
    return repricings(evidence, faults[0].tests) if faults else []


def _of_components(card: Scorecard, source: Record, claims: list[Finding]) -> Iterator[Experiment]:
    """Those that stand out, at their costs and at new ones."""
    changes = new_costs(card, card.evidence)
    claims = [*claims, *(change.effect for change in changes)]
    games = max(cell.games for cell in source.cells)
    share = (
        min(max(1 / 2, FEWEST_IN_PART / games), 1) if source.is_impact_unasked or not changes else 1
    )
    fresh = _afresh(source, [(finding, share) for finding in claims])
    fresh = replace(fresh, focus=sorted({finding.series or "" for finding in claims}))
    yield Experiment(FRESH, IMPACT, fresh)
    if changes:
        watched = unnudged(fresh)
        yield Experiment(FRESH, IMPACT, watched)
        yield from (repriced(one, changes) for one in (fresh, watched))


def confirmations(card: Scorecard) -> list[Experiment]:
    """Each one's `label` is the kind of side study that it repeats. An edit was not picked from
    many, and was played until it was sharp."""
    record, evidence = card.record, card.evidence
    wanted: dict[str, Wanted] = {}
    for row in (row for row in card.claims if row.finding.note.side_study not in (PAIRS, EDITED)):
        for one in filter(None, (row, row.rival if card.rival else None)):
            wanted.setdefault(one.finding.note.side_study, []).append((one.finding, _share(row)))
    found: list[Experiment] = []
    for kind, own in wanted.items():
        source = next(
            (one.record for one in record.experiments if kind and one.kind == kind), record
        )
        if kind == IMPACT:
            found += _of_components(card, source, [finding for finding, _ in own])
        else:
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
        own = experiment.record
        if own.nudging not in ("", NOTHING):
            found = list(nudged_estimates(own, bench.locate).values())
        elif experiment.label:
            found = list(experiment_estimates(bench, replace(experiment, kind=experiment.label)))
        else:
            metrics = [m.without(*DERIVED) for m in study_metrics(record, bench) if m.name in bases]
            found = bench.estimates(own, metrics)
        if experiment.kind == PAIRS:  # Their first look gave only hints.
            yield from found
            continue
        for name, _, rows in found:
            suffix, more = f"_{FRESH}", "Measured again on fresh deals."
            if own.nudging:
                is_all = name == EFFECT and experiment.kind == PRICES  # They may lift the others.
                is_wanted = pl.col("series").is_in(own.focus) | is_all
                rows = rows.filter(name in (EFFECT, TAKEN), is_wanted)
            elif not experiment.label:
                rows = rows.filter(_is_whole(record, own))
            if experiment.kind == PRICES:
                suffix, more = AT_PRICE, "On fresh deals, with the new costs that the report gives."
            # New costs change what is typical, so a worth keeps the reference of its own games.
            same = ["margin"] if name == EFFECT else ["reference", "margin"]
            before = first.filter(metric=name).select(*KEYS, *same)
            kept = rows.drop(same).join(before, on=KEYS, nulls_equal=True, maintain_order="left")
            if len(kept):
                note = replace(notes[name], query="", section="")
                kept = kept.with_columns(metric=pl.lit(name + suffix), headline=False)
                yield (
                    name + suffix,
                    replace(note, meaning=f"{note.meaning} {more}"),
                    kept[rows.columns],
                )
