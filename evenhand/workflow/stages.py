"""Settles the parts of a study that wait on earlier work: adapted bots, exploits, and `precision`.

Each answer follows from what the logs hold, never from the order in which it was played.
"""

from __future__ import annotations

from pathlib import Path

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from evenhand.bots.roster import EXPERT, STANDARD
from evenhand.hashing import PACKAGE, fingerprint
from evenhand.record import ADAPT, EXPLOIT, EXPLOITER, BotRecord, Cell, Record, Variant
from evenhand.results import Folder
from evenhand.study.cells import resized, with_keys
from evenhand.workflow.batches import survey_cell

SEARCH_CODE = ("sim/strategies.py", "sim/training.py")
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


class Settled(Struct):
    """`record` is as far as is known. While it is `blocked`, only its searches can be made."""

    record: Record
    searches: list[Search] = []
    blocked: bool = False
    stages: int = 1
    """At most how many rounds of playing it takes to finish."""


def _search(kind: str, record: Record, variant: Variant, usual: dict[str, float]) -> Search:
    rules = {cell.players: cell.rules for cell in record.cells if cell.variant == variant.name}
    code = [(PACKAGE / name).read_text("utf-8") for name in SEARCH_CODE]
    games = record.searches[kind]
    key = fingerprint(kind, code, record.game.code, rules, variant.tables, usual, games)
    return Search(kind, key, variant.name, list(rules), usual, games)


def _with_bots(record: Record, variant: str, weights: dict[str, float]) -> Record:
    """With `standard` and `expert` adapted in one variant, but for what the study set."""

    def adapted(bot: BotRecord) -> BotRecord:
        new = {key: value for key, value in weights.items() if key not in bot.changed}
        return replace(bot, weights=bot.weights | new)

    bots = {n: adapted(bot) for n, bot in record.bots.items() if bot.bot in (STANDARD, EXPERT)}
    return replace(
        record,
        variants=[replace(v, bots=bots) if v.name == variant else v for v in record.variants],
        sides=[replace(s, record=_with_bots(s.record, variant, weights)) for s in record.sides],
    )


def _adapt(folder: Folder, settled: Settled) -> None:
    for variant in settled.record.variants if ADAPT in settled.record.searches else []:
        search = _search(ADAPT, settled.record, variant, settled.record.game.weights)
        if found := search.result(folder):
            settled.record = _with_bots(settled.record, variant.name, found.weights)
        else:
            settled.searches.append(search)
            settled.blocked = True


def _exploit(folder: Folder, settled: Settled, side: Record) -> Record:
    """Until a variant's strategy has been found, it has no cells to play."""
    variants, cells = [], side.cells
    for variant in (v for v in side.variants if any(cell.variant == v.name for cell in side.cells)):
        usual = (side.bots | variant.bots)[STANDARD]
        search = _search(EXPLOIT, side, variant, usual.weights)
        if found := search.result(folder):
            bot = replace(usual, name=EXPLOITER, weights=found.weights, never=found.never)
            variant = replace(variant, bots=variant.bots | {EXPLOITER: bot})
        else:
            settled.searches.append(search)
            settled.stages = max(settled.stages, 2)
            cells = [cell for cell in cells if cell.variant != variant.name]
        variants.append(variant)
    return replace(side, variants=variants, cells=cells)


def _sized(folder: Folder, settled: Settled, cap: Cell, precision: float) -> Cell:
    from evenhand.findings.precision import first_look, next_look

    cell = resized(cap, first_look(cap, precision))
    for look in range(1, LOOKS):
        stretches, gaps = survey_cell(folder, resized(cell, cell.games, 0))
        if cell.games == cap.games:
            break
        if gaps:
            settled.stages = max(settled.stages, LOOKS - look + 1)
            break
        games = next_look(settled.record, cell, stretches, precision, last=look == LOOKS - 1)
        if games <= cell.games:
            break
        cell = resized(cap, min(games, cap.games))
    return cell


def settle(folder: Folder, draft: Record) -> Settled:
    settled = Settled(draft)
    _adapt(folder, settled)
    if settled.blocked:
        settled.stages = 1 + (LOOKS if draft.precision else 2 if EXPLOIT in draft.searches else 1)
        return settled
    sides = [
        replace(side, record=_exploit(folder, settled, side.record))
        if side.kind == EXPLOIT
        else side
        for side in settled.record.sides
    ]
    record = settled.record = with_keys(replace(settled.record, sides=sides))
    if record.precision:
        cells = [_sized(folder, settled, cell, record.precision) for cell in record.cells]
        settled.record = replace(record, cells=cells)
    return settled
