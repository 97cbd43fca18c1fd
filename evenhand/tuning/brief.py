"""Reads a study's `tune`: what may change, and what is wanted."""

from __future__ import annotations

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from msgspec import structs

from evenhand.database.definitions import definitions_for
from evenhand.engine.manifest import Setup
from evenhand.engine.switches import BY_PLAYERS, BY_SEAT, OTHERWISE, each_seat, show
from evenhand.errors import InputError, Place, Problems, quoted, unknown
from evenhand.record import Record
from evenhand.study import varying
from evenhand.study.code import game_in
from evenhand.study.edits import cell_named
from evenhand.study.kinds import Given
from evenhand.study.model import TARGET_KEYS, TUNE
from evenhand.study.reader import read_study
from evenhand.tables.document import Entry, read_document

NOT_TRIED = ("tune", "precision", "robustness", "impact", "exploit", "adapt", "playtests")
EXAMPLE = (
    "tune: {ranges: {hand_limit: {from: 6, to: 12}}, "
    "targets: [{metric: seat_win_share, within: 0.02}]}"
)


@dataclass(frozen=True)
class Dial:
    """A switch or a cell, and the values that it may take. `path` leads to it from a variant."""

    path: tuple[str, ...]
    values: list[str]
    is_range: bool
    place: Place
    slot: varying.Slot = ()
    frame: Entry | None = None
    """For one seat's value, or one player count's: the whole that it is a `slot` of."""

    @property
    def name(self) -> str:
        if self.path[0] == "rules":
            return varying.slot_name(self.path[1], self.slot)
        return f"{self.path[2]}: {self.path[3]}"

    def value_in(self, setup: Setup) -> str | None:
        """None at a table that it has no bearing on."""
        if self.path[0] == "rules":
            value, steps = (
                setup.rules[self.path[1]],
                dict(zip(self.slot[::2], self.slot[1::2], strict=True)),
            )
            if steps.get(BY_PLAYERS, OTHERWISE) not in (str(setup.players), OTHERWISE):
                return None
            if BY_SEAT not in steps:
                return show(value)
            return next(map(show, each_seat(value, setup.players)[int(steps[BY_SEAT]) :]), None)
        _, table, row, column = self.path
        return show(cell_named(setup.tables[table], row, column))

    def change(self, old: str, new: str) -> float:
        """As a share of the whole range."""
        if self.is_range and old.lstrip("-").isdigit():
            return min(abs(int(new) - int(old)) / max(len(self.values) - 1, 1), 1.0)
        return float(old != new)


@dataclass(frozen=True)
class Target:
    metric: str
    within: float
    value: float | None
    """None stands for the metric's own reference, such as a fair share."""
    where: dict[str, str]
    """Values for columns of the findings."""
    place: Place


def _dials(entry: Entry, path: tuple[str, ...]) -> Iterator[Dial]:
    if len(path) == 1 and varying.varies(entry):
        free = [(slot, own) for slot, own in varying.slots(entry) if not isinstance(own.value, str)]
        if not free:
            raise entry.error("nothing here may change. Put {from: 0, to: 3} in place of a value.")
        for slot, own in free:
            yield from (replace(dial, slot=slot, frame=entry) for dial in _dials(own, path))
        return
    if isinstance(entry.value, dict) and not varying.is_range(entry):
        for key, inner in entry.value.items():
            yield from _dials(inner, (*path, key))
        return
    if len(path) not in (1, 3):
        raise entry.error("give 'switch: {from: 1, to: 5}', or 'table: {Row: {column: [1, 2]}}'.")
    values = list(dict.fromkeys(item.text("a value") for item in varying.values_of(entry)))
    root = "rules" if len(path) == 1 else "edit"
    yield Dial((root, *path), values, isinstance(entry.value, dict), entry.place)


def _target(given: Given, record: Record) -> Target:
    entry, name = given.entry, given["metric"]
    if "metric" not in given or "within" not in given:
        raise entry.error("a target needs a metric, and 'within': how near is near enough.")
    metrics = {metric.name: metric for metric in definitions_for(record).metrics}
    if name not in metrics:
        raise given.at["metric"].error(str(unknown("metric", name, metrics)))
    if "value" not in given and metrics[name].reference is None:
        raise entry.error(f"{name} has no fair value of its own. Give the target a 'value'.")
    where = {key: given[key] for key in list(TARGET_KEYS)[3:] if key in given}
    for key in where.keys() - {"subject"}:
        names = dict.fromkeys(str(getattr(cell, key)) for cell in record.cells)
        if where[key] not in names:
            raise given.at[key].error(str(unknown(key, where[key], names)))
    for key in given.keys() & {"value", "within"} if metrics[name].unit == "share" else ():
        given.at[key].number(key, -1 if key == "value" else 1e-6, 1)
    return Target(name, given["within"], given["value"], where, entry.place)


def _with(entry: Entry, path: tuple[str, ...], value: Entry) -> Entry:
    if not path:
        return value
    pairs = entry.value if isinstance(entry.value, dict) else {}
    inner = _with(pairs.get(path[0], Entry(None, value.place)), path[1:], value)
    return Entry({**pairs, path[0]: inner}, entry.place)


def _over(variant: Entry, path: tuple[str, ...], value: Entry) -> Entry:
    """The player counts that the value leaves out keep what the variant gives them."""
    for key in path:
        variant = variant.mapping(key, "").get(key, Entry(None, value.place))
    counts = value.mapping("", "").get(BY_PLAYERS)
    if variant.value is None or counts is None or OTHERWISE in counts.mapping("", ""):
        return value
    had = variant.value.get(BY_PLAYERS) if isinstance(variant.value, dict) else None
    kept = had.mapping("", "") if had else {OTHERWISE: variant}
    return Entry({BY_PLAYERS: Entry(kept | counts.mapping("", ""), value.place)}, value.place)


class Brief:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.study = read_document(path)
        self.record = read_study(path)
        self.keys = self.study.mapping("a study", "'game: london'")
        if "tune" not in self.keys:
            raise InputError(f"says nothing to tune. Add a key such as\n  {EXAMPLE}", at=path)
        problems, tune = Problems(), self.keys["tune"]
        keys = TUNE.read(tune, "tune", problems)
        if not (keys["targets"] and keys["ranges"] and keys["ranges"].value):
            problems.add(tune.place, f"tune needs both ranges and targets, as in\n  {EXAMPLE}")
        problems.raise_any()
        self.trials, self.games, separately = keys["trials"], keys["games"], keys["separately"]
        if separately and "sweep" in self.keys:
            raise tune.error("'separately' needs each variant written out, not made by a sweep.")
        given = self.keys["variants"].value if "variants" in self.keys else None
        self.variants = given if given and isinstance(given, dict) else {}
        self.groups = (
            [[name] for name in self.variants]
            if separately and self.variants
            else [list(self.variants)]
        )
        """The variants, as the file names them, that each search changes together."""
        self.dials = list(_dials(keys["ranges"], ()))
        self.targets = [_target(given, self.record) for given in keys["targets"]]
        for dial in self.dials:
            with problems.at():
                is_switch = all(dial.path[1] in cell.rules for cell in self.record.cells)
                if is_switch and not self.present_values(self.record, [dial])[dial.name]:
                    raise InputError(
                        f"no table of the study has a {dial.name}. Remove that, or change players.",
                        at=dial.place,
                    )
                for value in dial.values[:1] + dial.values[-1:] if dial.is_range else dial.values:
                    self.candidate(self.groups[0], {dial.name: value}, self.record.seed, 1)
        problems.raise_any()

    @property
    def settings(self) -> int:
        """How many there are in range."""
        return math.prod(len(dial.values) for dial in self.dials)

    def present_values(self, record: Record, dials: Sequence[Dial] = ()) -> dict[str, str]:
        """Each dial's. One that differs between cells has them all, so any value is a change."""
        setups = [
            game_in(record, c.variant, self.path.parent).restore(
                c.players, c.rules, record.components(c.variant)
            )
            for c in record.cells
        ]
        found = {
            dial.name: dict.fromkeys(map(dial.value_in, setups)) for dial in dials or self.dials
        }
        return {name: " / ".join(x for x in own if x is not None) for name, own in found.items()}

    def changed(self, entry: Entry, settings: Mapping[str, str]) -> Entry:
        for dial in (dial for dial in self.dials if dial.name in settings):
            value = Entry(settings[dial.name], dial.place)
            if dial.frame:
                values = {
                    one.slot: Entry(settings.get(one.name, one.values[0]), one.place)
                    for one in self.dials
                    if one.path == dial.path
                }
                value = _over(entry, dial.path, varying.filled(dial.frame, values))
            entry = _with(entry, dial.path, value)
        return entry

    def whole(self, now: Mapping[str, str], changes: Mapping[str, str]) -> dict[str, str]:
        """The changes, with the present values that stand beside them in one switch."""
        paths = {dial.path for dial in self.dials if dial.name in changes}
        return {d.name: changes.get(d.name, now[d.name]) for d in self.dials if d.path in paths}

    def candidate(
        self, group: list[str], settings: Mapping[str, str], seed: int, games: int | None
    ) -> Record:
        """The study with only these variants, and with these settings in each."""
        keys = {key: entry for key, entry in self.keys.items() if key not in NOT_TRIED}
        study = Entry(keys | {"seed": Entry(str(seed), self.study.place)}, self.study.place)
        if group:
            variants = {name: self.changed(self.variants[name], settings) for name in group}
            study = _with(study, ("variants",), Entry(variants, self.study.place))
        document = study if group else self.changed(study, settings)
        found = read_study(self.path, games, document=document)
        return structs.replace(found, learning=self.record.learning)  # With the study's own seed.

    def tuned_study(self, winners: list[tuple[list[str], dict[str, str]]]) -> Entry:
        """The study with a tuned twin beside each variant."""
        place = self.study.place
        variants = dict(self.variants or {"original": Entry({}, place)})
        for group, settings in winners:
            for name in group or ["original"]:
                twin = f"{name} tuned" if group else "tuned"
                while twin in variants:
                    twin += " again"
                variants[twin] = self.changed(variants[name], settings)
        keys = {key: entry for key, entry in self.keys.items() if key != "tune"}
        return Entry(keys | {"variants": Entry(variants, place)}, place)


def no_findings(target: Target) -> InputError:
    where = ", ".join(f"{key} {quoted(value)}" for key, value in target.where.items())
    return InputError(
        f"the study has no {target.metric} {where}. Check the target.", at=target.place
    )
