"""Plays one cell with each of some changes, and gives the rows of the scorecard for each."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import suppress

from msgspec.structs import replace

from evenhand.database.logs import read_table
from evenhand.engine.state import STALLED
from evenhand.errors import InputError
from evenhand.findings.analyse import OUT_OF_ORDER, estimates_of, judged, source_of, study_metrics
from evenhand.findings.scorecard.levers import Lever
from evenhand.findings.scorecard.rows import Row, rows_for
from evenhand.findings.slices import Workbench
from evenhand.findings.worth.pieces import set_cell
from evenhand.record import BotRecord, Case, Cell, Record
from evenhand.results import study_folder
from evenhand.study.code import game_in
from evenhand.study.keys import first_id, resized, with_keys
from evenhand.study.outline import Measure
from evenhand.workflow.workers import Workers

AS_IT_IS = "as it is"
PILOT = 2


class Rig:
    def __init__(self, record: Record, cell: Cell, bench: Workbench, workers: Workers) -> None:
        self.record, self.cell, self.bench, self.workers = record, cell, bench, workers
        self.game = game_in(record, cell.variant, study_folder(record, workers.folder.root))
        self.cells: list[Cell] = []
        """Those that it has played."""
        self.known = set[str]()
        """The keys of the levers that only give a variant which the study has already."""

    def _varied(self, levers: Sequence[Lever], cell: Cell, seed: int) -> Record:
        """The cell as it is, and a variant, named by its number, for each legal lever."""
        base = replace(self.record.variant(cell.variant), like="", minor=False, label="")
        variants, tables, taken = [replace(base, name=AS_IT_IS)], {**self.record.tables}, set[int]()
        cells = [replace(cell, variant=AS_IT_IS, first_id=first_id((), taken))]
        alike = (one for one in self.record.cells if one.players == cell.players)
        had = [(one.rules, self.record.variant(one.variant).tables) for one in alike]
        for name, lever in ((str(number), lever) for number, lever in enumerate(levers)):
            rules, keys = dict(base.rules), dict(base.tables)
            for setting, value in ((one.setting, one.value) for one in lever.parts):
                if setting.table:
                    set_cell(tables, keys, setting, value)
                else:
                    rules[setting.name] = value
            with suppress(InputError):
                played = self.game.resolve_rules(rules, cell.players)
                own = {table: tables[key] for table, key in keys.items()}
                self.game.ruleset(self.game.restore(cell.players, played, own))
                if (played, keys) in had:
                    self.known.add(lever.key)
                variants.append(replace(base, name=name, rules=rules, tables=keys))
                ids = first_id((name,), taken)
                cells.append(replace(cell, variant=name, rules=played, first_id=ids))
        case = Case(players=cell.players, lineup=cell.lineup)
        record = replace(self.record, seed=seed, asked=case, experiments=[], playtests=[])
        return replace(record, variants=variants, cells=cells, tables=tables)

    def _played(self, record: Record) -> Record:
        """A few games come first, since a setting may well make a game crash, or never end."""
        self.cells += record.cells
        few = replace(
            record, cells=[resized(cell, min(cell.games, PILOT)) for cell in record.cells]
        )
        sound = []
        for cell in self.workers.play(few, forgiving=True).cells:
            endings = read_table(self.workers.locate(cell) or [], "games", PILOT)["end_reason"]
            sound += [cell.variant] * (STALLED not in endings)
        cells = [cell for cell in record.cells if cell.variant in sound]
        return self.workers.play(replace(record, cells=cells), forgiving=True)

    def rows(
        self,
        levers: Sequence[Lever],
        measures: Sequence[Measure],
        cell: Cell,
        seed: int,
        bots: dict[str, BotRecord] | None = None,
    ) -> list[tuple[Lever, list[Row]]]:
        """For each lever that could be played. A row's rival is the cell as it is."""
        varied = replace(self._varied(levers, cell, seed), bots=bots or self.record.bots)
        if not (levers and (record := self._played(with_keys(varied))).cells):
            return []
        every = study_metrics(record, self.bench)
        wanted = [source_of(name, every) for name in (OUT_OF_ORDER, *(m.metric for m in measures))]
        found = estimates_of(record, self.bench, [metric for metric in every if metric in wanted])
        rows = rows_for(judged(record, found), measures) if found else []
        own = ([row for row in rows if row.variant == str(n)] for n in range(len(levers)))
        return [pair for pair in zip(levers, own, strict=True) if pair[1]]
