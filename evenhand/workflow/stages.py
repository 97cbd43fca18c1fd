"""Settles the parts of a study that wait on earlier work: learning, adapting, exploits, precision.

Each answer follows from what the logs hold, never from the order in which it was played.
"""

from __future__ import annotations

from pathlib import Path

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from evenhand.bots.roster import EXPERT, LEARNED, STANDARD
from evenhand.hashing import fingerprint
from evenhand.record import ADAPT, EXPLOIT, EXPLOITER, BotRecord, Cell, Record, Variant
from evenhand.results import Folder
from evenhand.study.keys import resized, table_key, with_keys
from evenhand.workflow.batches import survey_cell
from evenhand.workflow.networks import Course, best_reply, with_network

LOOKS = 3


class Strategy(Struct, frozen=True):
    weights: dict[str, float]
    never: list[str] = []


class Search(Struct, frozen=True, tag=True):
    """A search for a strategy, at a variant's tables. `usual` is how `standard` plays there."""

    kind: str
    key: str
    variant: str
    players: list[int]
    usual: dict[str, float]
    games: int

    def path(self, folder: Folder) -> Path:
        return folder.logs("strategies") / f"{self.key}.json"

    def is_whole(self, folder: Folder) -> bool:
        return self.result(folder) is not None

    def result(self, folder: Folder) -> Strategy | None:
        try:
            return msgspec.json.decode(self.path(folder).read_bytes(), type=Strategy)
        except (OSError, msgspec.DecodeError):
            return None


class Stage(Struct):
    """`record` is as far as is known. While it is `blocked`, only searches and courses go on."""

    record: Record
    searches: list[Search] = []
    courses: list[tuple[int, Course]] = []
    """Each with its place in the record's `with_experiments`."""
    waiting: set[tuple[int, str]] = set()
    """The variants of an exploit whose games wait until their strategies are found."""
    blocked: bool = False
    stages: int = 1
    """At most how many rounds of playing it takes to finish."""


def _search(kind: str, record: Record, variant: Variant, usual: dict[str, float]) -> Search:
    cells = {cell.players: cell for cell in record.cells if cell.variant == variant.name}
    game, games = record.game_of(variant.name), record.searches[kind]
    usual = game.weights | {name: x for name, x in usual.items() if name in game.weights}
    tables = [table_key(record, cell, "seed") for cell in cells.values()]
    return Search(
        kind, fingerprint(kind, tables, usual, games), variant.name, list(cells), usual, games
    )


def _with_bots(record: Record, variant: str, weights: dict[str, float]) -> Record:
    """With `standard` and `expert` adapted in one variant, but for what the study set."""

    def adapted(bot: BotRecord) -> BotRecord:
        new = {key: value for key, value in weights.items() if key not in bot.changed}
        return replace(bot, weights=bot.weights | new)

    bots = {n: adapted(bot) for n, bot in record.bots.items() if bot.bot in (STANDARD, EXPERT)}
    return replace(
        record,
        variants=[replace(v, bots=bots) if v.name == variant else v for v in record.variants],
        experiments=[
            replace(s, record=_with_bots(s.record, variant, weights)) for s in record.experiments
        ],
    )


def _adapt(folder: Folder, stage: Stage) -> None:
    for variant in stage.record.variants if ADAPT in stage.record.searches else []:
        search = _search(ADAPT, stage.record, variant, {})
        if found := search.result(folder):
            stage.record = _with_bots(stage.record, variant.name, found.weights)
        else:
            stage.searches.append(search)
            stage.blocked = True


def _learn(folder: Folder, stage: Stage) -> None:
    found = with_network(stage.record, folder)
    if isinstance(found, Course):
        stage.courses.append((0, found))
        stage.blocked = True
    else:
        stage.record = found


def _hunter(
    folder: Folder, stage: Stage, place: int, variant: Variant, bot: BotRecord
) -> BotRecord | None:
    """None until its strategy has been found."""
    experiment = stage.record.with_experiments[place]
    if bot.bot == LEARNED:
        course = best_reply(experiment, variant.name, folder)
        if course.is_whole(folder):
            return replace(bot, network=course.name(folder))
        stage.courses.append((place, course))
        return None
    usual = (experiment.bots | variant.bots)[STANDARD]
    search = _search(EXPLOIT, experiment, variant, usual.weights)
    if found := search.result(folder):
        return replace(usual, name=EXPLOITER, weights=found.weights, never=found.never)
    stage.searches.append(search)
    return None


def _exploit(folder: Folder, stage: Stage, place: int) -> Record:
    experiment, variants = stage.record.with_experiments[place], []
    for variant in experiment.variants:
        if any(cell.variant == variant.name for cell in experiment.cells):
            hunters = (bot for name, bot in experiment.bots.items() if name != STANDARD)
            found = [_hunter(folder, stage, place, variant, bot) for bot in hunters]
            if not all(found):
                stage.stages = max(stage.stages, 2)
                stage.waiting.add((place, variant.name))
            bots = variant.bots | {bot.name: bot for bot in found if bot}
            variants.append(replace(variant, bots=bots))
    return replace(experiment, variants=variants)


def _sized(folder: Folder, stage: Stage, cap: Cell, precision: float) -> Cell:
    from evenhand.findings.precision import first_look, next_look

    cell = resized(cap, first_look(cap, precision))
    for look in range(1, LOOKS):
        stretches, gaps = survey_cell(folder, resized(cell, cell.games, 0))
        if cell.games == cap.games:
            break
        if gaps:
            stage.stages = max(stage.stages, LOOKS - look + 1)
            break
        games = next_look(stage.record, cell, stretches, precision, last=look == LOOKS - 1)
        if games <= cell.games:
            break
        cell = resized(cap, min(games, cap.games))
    return cell


def at_next_stage(folder: Folder, draft: Record) -> Stage:
    stage = Stage(draft)
    _learn(folder, stage)
    _adapt(folder, stage)
    if stage.blocked:
        stage.stages = 1 + (LOOKS if draft.precision else 2 if EXPLOIT in draft.searches else 1)
        return stage
    experiments = [
        replace(experiment, record=_exploit(folder, stage, place))
        if experiment.kind == EXPLOIT
        else experiment
        for place, experiment in enumerate(stage.record.experiments, 1)
    ]
    record = stage.record = with_keys(replace(stage.record, experiments=experiments))
    if record.precision:
        cells = [_sized(folder, stage, cell, record.precision) for cell in record.cells]
        stage.record = replace(record, cells=cells)
    return stage
