"""`evenhand calibrate`: tries the statistics on games whose true figures are known."""

from __future__ import annotations

import json
import math
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

import click
import polars as pl
from msgspec.structs import replace

from evenhand.cli.terminal import print_table
from evenhand.database.definitions import DERIVED, definitions_for
from evenhand.engine.streams import Stream
from evenhand.findings.scorecard.card import Scorecard
from evenhand.findings.scorecard.measures import EFFECT
from evenhand.findings.scorecard.rows import Verdict
from evenhand.findings.verdicts import with_verdicts
from evenhand.findings.worth.measuring import worth_estimates
from evenhand.findings.worth.repricing import repricings
from evenhand.games import open_game
from evenhand.pages.scorecard.answers import grade
from evenhand.record import LADDER, Record
from evenhand.study.keys import resized
from evenhand.study.reader import read_study
from evenhand.workflow.analysis import confirmed
from evenhand.workflow.direct import Playground
from evenhand.workflow.planning import LARGEST_BATCH

LOTTERY = Path(__file__).parent / "samples/lottery.py"
PLANTED = Path(__file__).parent / "samples/planted.py"
BAZAAR = Path(__file__).parent / "samples/bazaar.py"
METRICS = ("seat_win_share", "bot_win_share", "ending_share", "score")
MIXED = {"mixed": ["random", {"bot": "random", "never": ["leave"]}]}
REPEATS_AT_ONCE = 100
DECK, REPEATS_FOR_A_DECK, RATES = 40, 10, {"stars": 2, "gems": 3}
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


def _unsplit(record: Record) -> Record:
    """There are cells enough for every core, and a batch takes longer to begin than to play."""
    return replace(record, cells=[replace(cell, pace=LARGEST_BATCH) for cell in record.cells])


class Calibration:
    def __init__(self, ground: Playground, repeats: int, reports: int) -> None:
        self.ground = ground
        self.repeats, self.whole_reports = repeats, reports

    def study(self, keys: Mapping[str, object]) -> Record:
        file = self.ground.folder.scratch / "calibration.yaml"
        file.write_text(json.dumps({"keep_events": 0, "learn": False, **keys}), "utf-8")
        record = read_study(file)
        return replace(record, experiments=[e for e in record.experiments if e.kind != LADDER])

    def findings(self, draft: Record) -> pl.DataFrame:
        """Each variant is judged alone, as if it had a report of its own."""
        record = self.ground.play(draft, self.ground.folder.scratch)
        metrics = [
            m.without(*DERIVED, "extremes")
            for m in definitions_for(record).metrics
            if m.name in METRICS
        ]
        found = self.ground.bench.estimates(record, metrics)
        found += worth_estimates(self.ground.bench, record)
        rows = pl.concat(rows for name, _, rows in found if not name.endswith("_vs_baseline"))
        return pl.concat(with_verdicts(own, record.case) for own in rows.partition_by("variant"))

    def lotteries(self, first: int, edge: int, **keys: object) -> Iterator[Record]:
        """Independent repeats of one study, as variants. Each check starts from its own `first`."""
        for start in range(0, self.repeats, REPEATS_AT_ONCE):
            numbers = range(first + start, first + min(start + REPEATS_AT_ONCE, self.repeats))
            variants = {str(number): {"rules": {"repeat": number}} for number in numbers}
            if keys.get("impact"):
                keys["impact"] = {"games": 200, "variants": list(variants)}
            draft = self.study(
                {"game": str(LOTTERY), "rules": {"edge": edge}, "variants": variants, **keys}
            )
            sides = [replace(side, record=_unsplit(side.record)) for side in draft.experiments]
            yield replace(_unsplit(draft), experiments=sides)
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
        rows = self.findings(self.study(keys | {"impact": {"games": 4000}}))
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

    def reports(self, first: int, **keys: object) -> Iterator[Scorecard]:
        """The scorecards of independent repeats of one study, each through every stage of a run."""
        ground = self.ground
        draft = self.study({"game": str(PLANTED), "games": 1000, **keys})
        for seed in range(first, first + self.whole_reports):
            sides = [replace(e, record=replace(e.record, seed=seed)) for e in draft.experiments]
            record = ground.play(
                replace(draft, seed=seed, experiments=sides), ground.folder.scratch
            )
            yield confirmed(record, ground.bench, ground.workers)
            ground.clear()

    def grades(self) -> Iterator[Outcome]:
        """With sound play the last seat wins 58% or 70%, and with random play 43.5% or 52.5%."""
        checks = {"skills": ["random"], "games": 250}
        reversing, shrinking = (
            [
                grade(one, one.fairness[0])
                for one in self.reports(
                    first, rules={"edge": edge, "slips": True}, robustness=checks
                )
            ]
            for first, edge in ((400_000, 8), (500_000, 20))
        )
        count, wanted = len(reversing), "at least 90%"
        yield Outcome(
            "An edge that reverses at one skill depends",
            reversing.count("depends"),
            count,
            wanted,
        )
        yield Outcome(
            "An edge that shrinks is not firm", count - shrinking.count("firm"), count, wanted
        )
        faults = [
            [grade(one, row) for row in one.faults]
            for one in self.reports(600_000, rules={"cards": 50}, games=300, impact=True)
        ]
        firm = sum("firm" in grades for grades in faults)
        yield Outcome(
            "A report on fifty equal cards claims a fault",
            sum(map(bool, faults)),
            count,
            "at most 5%",
        )
        yield Outcome("It makes a false firm claim", firm, count, "at most 5%")

    def tiny_gap(self) -> Outcome:
        """With a margin of 6 points, an edge of 3 in 10,000 games is clear, and does not matter."""
        keys = {"rules": {"edge": 3}, "games": 10_000, "margin": 0.06, "lineups": {"a": ["random"]}}
        rows = [card.fairness[0] for card in self.reports(700_000, **keys)]
        passed = sum(row.finding.is_clear and row.standing is Verdict.FINE for row in rows)
        return Outcome("A clear but tiny edge is fine", passed, len(rows), "at least 90%")

    def bazaar(self, seed: int, surpluses: Sequence[int], games: int) -> Record:
        """Each card costs so much less than the formula gives, which is its worth in 2 points."""
        luck, lines = Stream(seed, "cards"), ["name,stars,gems,cost"]
        for number, surplus in enumerate(surpluses):
            stars, gems = 1 + luck.below(4), 1 + luck.below(3)
            lines.append(f"{number},{stars},{gems},{max(2 * stars + 3 * gems - surplus, 0)}")
        (self.ground.folder.scratch / "bazaar.csv").write_text("\n".join(lines), "utf-8")
        keys = {"game": str(BAZAAR), "seed": seed, "games": 50, "lineups": {"a": ["random"]}}
        impact = {"games": games, "bot": "random"}
        draft = self.study(keys | {"components": {"cards": "bazaar.csv"}, "impact": impact})
        return self.ground.play(draft, self.ground.folder.scratch)

    def known_worth(self) -> Outcome:
        covered, decks = 0, math.ceil(self.repeats / REPEATS_FOR_A_DECK)
        for seed in range(decks):
            luck = Stream(seed, "surpluses")
            surpluses = [sum(int(luck.below(2)) for _ in range(8)) - 4 for _ in range(DECK)]
            found = worth_estimates(self.ground.bench, self.bazaar(seed, surpluses, 4000))
            rows = next(rows for name, _, rows in found if name == EFFECT)
            for name, low, high in rows["series", "low", "high"].iter_rows():
                covered += low <= 0.02 * surpluses[int(name)] <= high
            self.ground.clear()
        return Outcome("The interval covers a card's worth", covered, decks * DECK, "93% to 97%")

    def known_prices(self) -> Iterator[Outcome]:
        """Three cards of the deck are mispriced."""
        near = leading = 0
        for seed in range(self.whole_reports):
            record = self.bazaar(800_000 + seed, [5, 5, -5, *[0] * (DECK - 3)], 45_000)
            evidence = confirmed(record, self.ground.bench, self.ground.workers).evidence
            rates = {one.series: one.estimate for one in evidence.rows("price_rate")}
            near += all(abs(rates.get(x, 0) / true - 1) <= 0.2 for x, true in RATES.items())
            listed = repricings(evidence, evidence.rows(EFFECT))[:3]
            leading += {change.setting.row for change in listed} == {"0", "1", "2"}
            self.ground.clear()
        count, wanted = self.whole_reports, "at least 90%"
        yield Outcome("A formula's rates come out within 20%", near, count, wanted)
        yield Outcome("Its three mispriced cards lead the list", leading, count, wanted)

    def all(self) -> Iterator[Outcome]:
        yield from self.coverage()
        yield self.false_alarms()
        yield self.power()
        yield from self.planted_cards()
        yield from self.grades()
        yield self.tiny_gap()
        yield self.known_worth()
        yield from self.known_prices()


def run_calibration(repeats: int, reports: int, cores: int, as_json: bool) -> None:
    outcomes = []
    with Playground(cores, [open_game("london")]) as ground:
        for outcome in Calibration(ground, repeats, reports).all():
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
