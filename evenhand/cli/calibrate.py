"""`evenhand calibrate`: tries the statistics on games whose true figures are known."""

from __future__ import annotations

import json
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import NamedTuple

import click
import polars as pl
from msgspec.structs import replace

from evenhand.cli.terminal import print_table
from evenhand.database.definitions import definitions_for
from evenhand.findings.experiments.measuring import experiment_estimates
from evenhand.findings.verdicts import with_verdicts
from evenhand.games import open_game
from evenhand.record import Record
from evenhand.study.keys import resized
from evenhand.study.reader import read_study
from evenhand.workflow.direct import Playground

LOTTERY = Path(__file__).parent / "samples/lottery.py"
METRICS = ("seat_win_share", "bot_win_share", "ending_share", "score")
MIXED = {"mixed": ["random", {"bot": "random", "never": ["leave"]}]}
REPEATS_AT_ONCE = 100
PLANTED_CARDS = """
Planted Bargain,1,A,blue,action,0,,gain 15 prestige,no,0,,placeholder
Planted Folly,1,C,blue,action,12,,gain 12 money,no,0,,placeholder
"""

col = pl.col


class Outcome(NamedTuple):
    check: str
    passed: int
    repeats: int
    wanted: str


class Calibration:
    def __init__(self, ground: Playground, repeats: int) -> None:
        self.ground = ground
        self.repeats = repeats

    def study(self, keys: Mapping[str, object]) -> Record:
        file = self.ground.folder.scratch / "calibration.yaml"
        file.write_text(json.dumps({"keep_events": 0, **keys}), "utf-8")
        return read_study(file)

    def findings(self, draft: Record) -> pl.DataFrame:
        """Each variant is judged alone, as if it had a report of its own."""
        record = self.ground.play(draft, self.ground.folder.scratch)
        metrics = [
            m.without("quantiles", "gap")
            for m in definitions_for(record).metrics
            if m.name in METRICS
        ]
        found = self.ground.bench.estimates(record, metrics)
        found += [
            rows
            for experiment in record.experiments
            for rows in experiment_estimates(self.ground.bench, experiment)
        ]
        rows = pl.concat(rows for name, _, rows in found if not name.endswith("_vs_baseline"))
        return pl.concat(map(with_verdicts, rows.partition_by("variant")))

    def lotteries(self, first: int, edge: int, **keys: object) -> Iterator[Record]:
        """Independent repeats of one study, as variants. Each check starts from its own `first`."""
        for start in range(0, self.repeats, REPEATS_AT_ONCE):
            numbers = range(first + start, first + min(start + REPEATS_AT_ONCE, self.repeats))
            variants = {str(number): {"rules": {"repeat": number}} for number in numbers}
            if keys.get("impact"):
                keys["impact"] = {"games": 40, "variants": list(variants)}
            yield self.study(
                {"game": str(LOTTERY), "rules": {"edge": edge}, "variants": variants, **keys}
            )
            self.ground.clear()

    def coverage(self) -> Iterator[Outcome]:
        truths = {
            "a seat's share": ("seat_win_share", "0", 0.30),
            "a rare ending's share": ("ending_share", "rare", 0.01),
        }
        sizes: dict[str, dict[str, float]] = {
            "": {"games": 1200},
            ", with precision": {"precision": 0.035},
        }
        for place, (label, size) in enumerate(sizes.items()):
            studies = self.lotteries(100_000 * place, 5, players=4, lineups=MIXED, **size)
            rows = pl.concat(map(self.findings, studies))
            for name, (metric, subject, truth) in truths.items():
                covers = rows.filter(
                    col("low") <= truth, col("high") >= truth, metric=metric, subject=subject
                )
                yield Outcome(
                    f"The interval covers {name}{label}", len(covers), self.repeats, "93% to 97%"
                )

    def false_alarms(self) -> Outcome:
        studies = self.lotteries(200_000, 0, players=4, games=400, lineups=MIXED, impact=True)
        rows = pl.concat(map(self.findings, studies))
        alarms = rows.filter(col("verdict").is_in(["high", "low"]))["variant"].n_unique()
        return Outcome("A report on a fair game finds a fault", alarms, self.repeats, "at most 5%")

    def power(self) -> Outcome:
        """A first run of 1,000 games, and then as many more as its finding advises."""
        found = 0
        for draft in self.lotteries(300_000, 3, players=2, games=1000, lineups={"a": ["random"]}):
            first = self.findings(draft).filter(metric="seat_win_share", subject="0")
            more = dict(first.select("variant", col("more_games").fill_null(0)).iter_rows())
            cells = [resized(cell, cell.games + more[cell.variant]) for cell in draft.cells]
            second = self.findings(replace(draft, cells=cells))
            found += len(second.filter(metric="seat_win_share", subject="0", verdict="high"))
        return Outcome("A 3-point seat edge is found", found, self.repeats, "at least 90%")

    def planted_cards(self) -> Iterator[Outcome]:
        """One card is free and worth 15 prestige. The other gives its high price straight back."""
        cards = open_game("london").usual_table("city_cards").read_text("utf-8-sig")
        (self.ground.folder.scratch / "cards.csv").write_text(
            cards.rstrip() + PLANTED_CARDS, "utf-8"
        )
        keys = {
            "game": "london",
            "players": 4,
            "games": 1,
            "components": {"city_cards": "cards.csv"},
        }
        rows = self.findings(self.study(keys | {"impact": {"games": max(2 * self.repeats, 500)}}))
        effects = rows.filter(metric="component_effect").sort("estimate", descending=True)
        yield Outcome(
            "An overpowered card ranks first",
            int(effects["subject"][0] == "Planted Bargain"),
            1,
            "yes",
        )
        strong = effects.filter(subject="Planted Folly", verdict="high")
        yield Outcome(
            "A dear card that does nothing is not called strong", 1 - len(strong), 1, "yes"
        )

    def all(self) -> Iterator[Outcome]:
        yield from self.coverage()
        yield self.false_alarms()
        yield self.power()
        yield from self.planted_cards()


def run_calibration(repeats: int, cores: int, as_json: bool) -> None:
    outcomes = []
    with Playground(cores, [open_game("london")]) as ground:
        for outcome in Calibration(ground, repeats).all():
            click.echo(f"{outcome.check}: {outcome.passed} of {outcome.repeats}", err=True)
            outcomes.append(outcome)
    if as_json:
        click.echo(json.dumps([outcome._asdict() for outcome in outcomes], indent=2))
        return
    rows = (
        (o.check, f"{o.passed} of {o.repeats}", f"{o.passed / o.repeats:.1%}", o.wanted)
        for o in outcomes
    )
    print_table("Calibration", ("check", "times", "share", "wanted"), rows)
