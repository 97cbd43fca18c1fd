"""The search itself. Every setting meets the same deals, and the best are tried on fresh ones."""

from __future__ import annotations

import math
import re
from collections.abc import Callable, Iterator
from pathlib import Path

import msgspec
import optuna
import polars as pl
from msgspec.structs import replace
from optuna.storages.journal import JournalFileBackend, JournalFileOpenLock, JournalStorage

from evenhand.attempts import Attempt, Reading, Tuning
from evenhand.database.definitions import definitions_for
from evenhand.engine.seats import seat_name
from evenhand.engine.streams import Stream
from evenhand.engine.trials import NOTHING
from evenhand.errors import InputError
from evenhand.findings.experiments.measuring import experiment_estimates
from evenhand.footer import is_dead
from evenhand.hashing import fingerprint
from evenhand.record import EDITED, Experiment, Record
from evenhand.study.keys import resized
from evenhand.tuning.brief import Brief, no_findings
from evenhand.workflow.direct import Playground
from evenhand.workflow.planning import analysis_code

CONFIRMATIONS = 4
DRAWS_FOR_EACH_TRIAL = 10
RANDOM_DRAWS = 6
# What a setting costs that meets the targets by killing a card: more than a near miss.
DEAD = 2.0
GAMES_FOR_USE = 150
UNPLAYABLE = 1e6


class Tuner:
    """Tunes one group of variants. Its journal lets a stopped search carry on."""

    def __init__(
        self,
        brief: Brief,
        group: list[str],
        ground: Playground,
        journals: Path,
        say: Callable[[str], None],
    ) -> None:
        self.brief, self.group, self.ground, self.say = brief, group, ground, say
        base = brief.candidate(group, {}, brief.record.seed, None)
        names = [variant.name for variant in base.variants]
        self.targets = [t for t in brief.targets if t.where.get("variant", names[0]) in names]
        self.now = brief.present_values(base)
        found = definitions_for(base)
        wanted = {target.metric for target in self.targets}
        self.metrics = [m.without("quantiles", "gap") for m in found.metrics if m.name in wanted]
        sources = "|".join(["events", *(view.name for view in found.views)])
        self.needs_events = any(re.search(rf"\b({sources})\b", m.sql) for m in self.metrics)
        asked = (
            [(d.path, d.values, d.frame and d.frame.as_typed()) for d in brief.dials],
            [(t.metric, t.within, t.value, t.where) for t in self.targets],
        )
        key = fingerprint(base.cells, base.sql, asked, brief.games, analysis_code(base.game.name))
        journals.mkdir(parents=True, exist_ok=True)
        (journals / f"{key}.journal.lock").unlink(missing_ok=True)  # A killed search leaves it.
        optuna.logging.set_verbosity(optuna.logging.ERROR)
        file = str(
            journals / f"{key}.journal"
        )  # Its usual lock is a symlink, which Windows denies.
        storage = JournalStorage(JournalFileBackend(file, JournalFileOpenLock(file)))
        self.study = optuna.create_study(storage=storage, study_name=key, load_if_exists=True)

    def readings(self, draft: Record, learns: bool) -> Iterator[Reading]:
        cells = [
            resized(cell, cell.games, None if self.needs_events else 0) for cell in draft.cells
        ]
        record = self.ground.play(
            replace(draft, cells=cells, experiments=[]), self.brief.path.parent, learns
        )
        found = {name: rows for name, _, rows in self.ground.bench.estimates(record, self.metrics)}
        self.ground.clear()
        for target in self.targets:
            terms = [pl.col(key).cast(pl.String) == value for key, value in target.where.items()]
            if (
                target.metric not in found
                or (rows := found[target.metric].filter(True, *terms)).is_empty()
            ):
                raise no_findings(target)
            for row in rows.iter_rows(named=True):
                subject = row["subject"]
                if target.metric == "seat_win_share" and subject.isdigit():
                    subject = seat_name(int(subject))
                parts = [subject, row["players"] and f"{row['players']} players"]
                parts += [row["variant"]] * (len(record.variants) > 1)
                parts += [row["lineup"]] * (len({cell.lineup for cell in record.cells}) > 1)
                label = f"{target.metric} ({', '.join(filter(None, parts))})"
                goal = row["reference"] if target.value is None else target.value
                low, high = (
                    row["estimate"] if row[end] is None else row[end] for end in ("low", "high")
                )
                yield Reading(label, goal, target.within, row["estimate"], low, high, row["n"])

    def edited_rows(self, changes: dict[str, str]) -> list[str]:
        """As the tables spell them."""
        typed = {d.path[2].casefold() for d in self.brief.dials if d.name in changes and d.path[2:]}
        names = {str(row.get("name")) for rows in self.brief.record.tables.values() for row in rows}
        return sorted(name for name in names if name.casefold() in typed)

    def dead(self, settings: dict[str, str], names: list[str], seed: int) -> set[str]:
        """Those of the components that are hardly ever taken, at any of the study's tables."""
        draft = self.brief.candidate(self.group, settings, seed, GAMES_FOR_USE)
        cells = [cell for cell in draft.cells if cell.lineup == draft.cells[0].lineup]
        cells = [replace(cell, logged=0, trials=True) for cell in cells]
        watched = replace(draft, experiments=[], cells=cells, nudging=NOTHING)
        record = self.ground.play(watched, self.brief.path.parent)
        found = experiment_estimates(self.ground.bench, Experiment(EDITED, "", record))
        use = next(rows for name, _, rows in found if name == "edited_use")
        self.ground.clear()
        use = use.filter(use["series"].is_in(names))
        rows = use.select("series", "estimate", "high").iter_rows()
        return set(use["series"]) - {name for name, *share in rows if not is_dead(*share)}

    def attempt(self, settings: dict[str, str], confirmation: int = 0) -> Attempt:
        """From the journal, if it was made before."""
        key = fingerprint(settings, confirmation)
        if key not in self.study.user_attrs:
            seed = Stream(self.brief.record.seed, "tuning", confirmation).new_seed()
            games = None if confirmation else self.brief.games
            try:
                draft = self.brief.candidate(self.group, settings, seed, games)
            except InputError:
                readings = []  # These values cannot be played together.
            else:
                readings = list(self.readings(draft, learns=bool(confirmation)))
            changes = {name: value for name, value in settings.items() if value != self.now[name]}
            size = sum(d.change(self.now[d.name], settings[d.name]) for d in self.brief.dials)
            made = Attempt(changes, size / len(self.brief.dials), readings)
            if _cost(made) < 1 and (edited := self.edited_rows(changes)):
                dead = self.dead(settings, edited, seed)
                made = replace(made, dead=sorted(dead and dead - self.dead({}, edited, seed)))
            self.study.set_user_attr(key, msgspec.to_builtins(made))
        return msgspec.convert(self.study.user_attrs[key], Attempt)

    def explore(self) -> list[Attempt]:
        """The present values go first. A setting that is drawn twice is played once."""
        dials, tried = self.brief.dials, dict[str, Attempt]()
        wanted = min(self.brief.settings, self.brief.trials)
        done = self.study.get_trials(states=[optuna.trial.TrialState.COMPLETE])
        for number in range(self.brief.trials * DRAWS_FOR_EACH_TRIAL):
            if len(tried) >= wanted:
                break
            if number < len(done):
                settings = done[number].user_attrs["settings"]
                tried[fingerprint(settings)] = self.attempt(settings)
                continue
            trial = self.draw(number, repeats=number - len(tried))
            settings = {
                d.name: str(
                    trial.suggest_int(d.name, int(d.values[0]), int(d.values[-1]))
                    if d.is_range
                    else trial.suggest_categorical(d.name, d.values)
                )
                for d in dials
            }
            is_new = fingerprint(settings) not in tried
            attempt = tried[fingerprint(settings)] = self.attempt(settings)
            trial.set_user_attr("settings", settings)
            self.study.tell(trial, _cost(attempt))
            if is_new:
                self.say(f"Trial {len(tried)} of {wanted}: {attempt}")
        return list(tried.values())

    def draw(self, number: int, repeats: int) -> optuna.Trial:
        """Each draw has its own seed, so a stopped search goes on as it would have."""
        dials = self.brief.dials
        fixed = {
            d.name: self.now[d.name] for d in dials if self.now[d.name] in d.values and not number
        }
        if self.brief.settings <= self.brief.trials:  # There is time to try them all.
            for place, dial in enumerate(dials):
                stride = math.prod(len(other.values) for other in dials[:place])
                fixed[dial.name] = dial.values[number // stride % len(dial.values)]
        elif number >= RANDOM_DRAWS and number % 3:
            fixed = self.near_the_best(Stream(number, "neighbour"))
        self.study.sampler = optuna.samplers.TPESampler(seed=number, n_startup_trials=RANDOM_DRAWS)
        if repeats > self.brief.trials:
            self.study.sampler = optuna.samplers.RandomSampler(seed=number)
        if fixed:
            ranges = {dial.name for dial in dials if dial.is_range}
            self.study.enqueue_trial({k: int(v) if k in ranges else v for k, v in fixed.items()})
        return self.study.ask()

    def near_the_best(self, stream: Stream) -> dict[str, str]:
        """A small step from the best setting yet. Optuna finds the region, and this the spot."""
        settings = dict(self.study.best_trial.user_attrs["settings"])
        for dial in (dial for dial in self.brief.dials if dial.is_range):
            reach = 1 + len(dial.values) // 10
            place = dial.values.index(settings[dial.name]) + stream.below(2 * reach + 1) - reach
            settings[dial.name] = dial.values[min(max(place, 0), len(dial.values) - 1)]
        return settings

    def run(self) -> Tuning:
        tried = self.explore() if self.targets else []
        confirmed: list[Attempt] = []
        hopefuls = sorted((attempt for attempt in tried if attempt.readings), key=_cost)
        for attempt in hopefuls[:CONFIRMATIONS]:
            if confirmed and (confirmed[-1].meets_targets or _cost(attempt) > 2):
                break
            confirmed.append(self.attempt(self.now | attempt.changes, len(confirmed) + 1))
            self.say(f"On fresh deals: {confirmed[-1]}")
        return Tuning(self.group, self.now, self.brief.settings, tried, confirmed)


def _cost(attempt: Attempt) -> float:
    """Below 1 it may meet the targets, allowing for noise, and the smaller change is the better."""
    if not attempt.readings:
        return UNPLAYABLE
    if attempt.dead:
        return DEAD + attempt.size
    misses = (abs(r.estimate - r.goal) - r.within - (r.high - r.low) / 8 for r in attempt.readings)
    miss = sum(max(miss, 0) / r.within for miss, r in zip(misses, attempt.readings, strict=True))
    return 1 + miss if miss else 0.9 * attempt.size + 0.01 * min(attempt.worst, 5)
