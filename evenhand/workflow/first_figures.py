"""A quick look at a study's new games, for `run --watch`.

It plays the first of the studies' own games, with the bots of the last run, and scores them. The
workflow then finds those games in the logs. Nothing that is worked out here is ever published.
"""

from __future__ import annotations

import multiprocessing
import os
import sys
from functools import partial
from importlib import import_module
from pathlib import Path

from msgspec.structs import replace

from evenhand.engine.log import Log
from evenhand.footer import Table
from evenhand.loading.watchdog import forbid_prompts
from evenhand.pools import new_pool
from evenhand.record import Learning, Record
from evenhand.results import Folder
from evenhand.study.keys import resized
from evenhand.workflow.batches import locate, survey_cell
from evenhand.workflow.planning import Order, orders_for
from evenhand.workflow.runs import Run
from evenhand.workflow.stages import Stage, at_next_stage
from evenhand.workflow.units import units_to_compile

SLOW_TO_IMPORT = ("workflow.simulation", "findings.analyse", "pages.scorecard.tables")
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


def _warm_up() -> None:
    forbid_prompts()
    sys.stdout = sys.stderr = Path(os.devnull).open("w", encoding="utf-8")  # noqa: SIM115
    for module in SLOW_TO_IMPORT:
        import_module(f"evenhand.{module}")


def _play(folder: Folder, record: Record, study_file: str, order: Order) -> None:
    from evenhand.workflow.simulation import carry_out

    carry_out(folder, record, order, Log(), study_file)


def _opening(folder: Folder, cores: int, spill: Path, record: Record) -> list[Table]:
    from evenhand.findings.analyse import all_findings
    from evenhand.findings.scorecard.card import Scorecard
    from evenhand.findings.slices import Workbench
    from evenhand.pages.scorecard import tables

    bench = Workbench(partial(locate, folder), cores, spill)
    return tables.opening(Scorecard(all_findings(record, bench)))


class FirstFigures:
    """Its processes start while the watch waits for a save. They serve one run only, so that
    they never hold a game as it was."""

    def __init__(self, cores: int) -> None:
        self.cores, self.pool = cores, new_pool(cores, _warm_up)

    def close(self) -> None:
        """At once, even if a game is stuck. A watch has no other workers."""
        for worker in multiprocessing.active_children():
            worker.kill()
        self.pool.shutdown(cancel_futures=True)

    def of(self, run: Run) -> dict[str, list[Table]]:
        """The opening tables of each study that has new games.

        There are none before the game is compiled, or if they fail. The workflow then says why.
        """
        try:
            if not run.plan.orders or units_to_compile(run)[0]:
                return {}
            run.begin()
            glances = (_at_a_glance(run, name, self.cores) for name in run.plan.asked)
            return {one.name: self._played_and_scored(run, one) for one in glances if one}
        except Exception:
            return {}
        finally:
            self.close()

    def _played_and_scored(self, run: Run, record: Record) -> list[Table]:
        play = partial(_play, run.folder, record, run.plan.asked[record.name])
        list(self.pool.map(play, orders_for(run.folder, Stage(record))))
        run.scratch.mkdir(exist_ok=True)
        spill = run.scratch / "first-figures.tmp"
        return self.pool.submit(_opening, run.folder, self.cores, spill, record).result()
