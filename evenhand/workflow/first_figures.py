"""`python -m evenhand.workflow.first_figures SCRATCH CORES`: a quick look, for `run --watch`.

It plays the first of the studies' own games, with the bots of the last run, and scores them. The
workflow then finds those games in the logs. Nothing that is worked out here is ever published.
"""

from __future__ import annotations

import multiprocessing
import os
import sys
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path

from msgspec.structs import replace

from evenhand.engine.log import Log
from evenhand.findings.analyse import all_findings
from evenhand.findings.scorecard.card import Scorecard
from evenhand.findings.slices import Workbench
from evenhand.footer import Table
from evenhand.loading.sets import restart_unsalted
from evenhand.loading.watchdog import forbid_prompts
from evenhand.pages.scorecard import tables
from evenhand.pools import follow_the_parent
from evenhand.record import Learning, Record
from evenhand.results import Folder, write_json
from evenhand.study.keys import resized
from evenhand.workflow.batches import survey_cell
from evenhand.workflow.leader import end_with_the_leader
from evenhand.workflow.planning import Order, orders_for
from evenhand.workflow.runs import Run
from evenhand.workflow.simulation import carry_out
from evenhand.workflow.stages import Stage, at_next_stage
from evenhand.workflow.workers import Workers

SECONDS = 2.0  # Of play on each core, at the cells' expected pace.
FEWEST_GAMES = 100


def _at_a_glance(run: Run, name: str, cores: int) -> Record | None:
    """The study's focus, cut to size. None if its bots are not ready, or are too slow."""
    draft, stored = replace(run.plan.drafts[name], experiments=[]), run.folder.records().get(name)
    if (stage := at_next_stage(run.folder, draft)).courses and stored and stored.learnt:
        earlier = Learning(games=0, ready=stored.learnt.name)
        stage = at_next_stage(run.folder, replace(draft, learning=earlier))
    record, case = stage.record, stage.record.case
    cells = [x for x in record.cells if (x.players, x.lineup) == (case.players, case.lineup)]
    waiting = [cell for cell in cells if survey_cell(run.folder, cell)[1]]
    if stage.blocked or not waiting:
        return None
    games = int(SECONDS * cores / len(run.plan.asked) / sum(1 / cell.pace for cell in waiting))
    cells = [resized(x, min(x.games, games - games % x.rotations)) for x in cells]
    return replace(record, cells=cells, playtests=[]) if games >= FEWEST_GAMES else None


def _play(folder: Folder, record: Record, study_file: str, order: Order) -> None:
    carry_out(folder, record, order, Log(), study_file)


def first_figures(run: Run, cores: int) -> dict[str, list[Table]]:
    """The opening tables of each study that has new games."""
    records = [own for name in run.plan.asked if (own := _at_a_glance(run, name, cores))]
    # All play comes first, since a process cannot safely be forked once Polars has begun.
    context = multiprocessing.get_context("fork" if sys.platform == "linux" else "spawn")
    with ProcessPoolExecutor(cores, context, follow_the_parent) as pool:
        for record in records:
            play = partial(_play, run.folder, record, run.plan.asked[record.name])
            list(pool.map(play, orders_for(run.folder, Stage(record))))
    bench = Workbench(Workers(run.folder, 0).locate, cores, run.scratch / "first-figures.tmp")
    return {one.name: tables.opening(Scorecard(all_findings(one, bench))) for one in records}


if __name__ == "__main__":
    restart_unsalted(__spec__.name)
    end_with_the_leader()
    forbid_prompts()
    watched = Run.saved_in(Path(sys.argv[1]))
    write_json(watched.first_figures, first_figures(watched, int(sys.argv[2])))
    os._exit(0)  # Python would spend a tenth of a second tidying up.
