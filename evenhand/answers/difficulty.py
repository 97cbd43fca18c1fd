"""Answers about a ladder of a co-operative game: which rung suits whom, and where it is uneven."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import pairwise

from evenhand.answers import wording
from evenhand.answers.advice import Advice
from evenhand.answers.answer import Answer, Table, fresh_words, told
from evenhand.answers.claims import Claim, Judge, Z, is_even, is_known, sureness
from evenhand.answers.evidence import Finding
from evenhand.answers.shapes import grouped
from evenhand.answers.sweeps import Ladder
from evenhand.answers.wording import capital, counted, listed, named, sentence, short

LOSSES = "loss_rate"
USUAL_AIM = 0.5
# A rung suits a table if its loss rate is this near to the aim.
NEAR = 0.2
# Ten rungs that ran evenly from never lost to always lost would rise by 11 points each.
CLIFF, TIMES_EVEN = 0.15, 1.35


class Difficulty:
    def __init__(self, judge: Judge, ladder: Ladder, advice: Advice, aim: float | None) -> None:
        self.judge, self.evidence, self.ladder, self.advice = judge, judge.evidence, ladder, advice
        self.aim = USUAL_AIM if aim is None else aim
        self.rest = f", with {ladder.rest}" * bool(ladder.rest)
        self.found = self.evidence.select(LOSSES, variant=ladder.variants).rows
        self.found.sort(key=lambda finding: ladder.levels[finding.variant])

    def level(self, finding: Finding) -> str:
        return self.ladder.level(finding.variant)

    def suits(self, finding: Finding) -> bool:
        return abs(finding.estimate - self.aim) <= NEAR

    def nearest(self, table: Sequence[Finding]) -> Finding:
        return min(table, key=lambda finding: abs(finding.estimate - self.aim))

    def _entry(self, finding: Finding) -> str:
        own = f"{self.level(finding)} ({short(self.judge.fresh(finding) or finding)} lost)"
        return own if self.suits(finding) else f"none; nearest is {own}"

    def table(self, picks: Sequence[Finding]) -> Table:
        counts = sorted({finding.players or 0 for finding in picks})
        return Table(
            f"The {self.ladder.setting} to choose{self.rest}",
            f"The value at which a team loses nearest to {self.aim:.0%} of its games, if any is "
            f"within {100 * NEAR:g} percentage points of that.",
            ["Bots", *(counted(count, "player") for count in counts)],
            [
                [
                    str(lineup),
                    *(next((self._entry(f) for f in own if f.players == n), "") for n in counts),
                ]
                for lineup, own in grouped(picks, lambda finding: finding.lineup).items()
            ],
        )

    def recommended(self) -> Answer | None:
        tables = grouped(
            self.found, lambda f: (self.evidence.lineups.index(f.lineup or ""), f.players or 0)
        )
        picks = [self.nearest(own) for _, own in sorted(tables.items()) if own[1:]]
        if not (main := [f for f in picks if f.lineup == self.evidence.main_lineup]):
            return None
        claims = [Claim(finding, picked=True) for finding in main]
        good, bad = ([c for c in claims if self.suits(c.finding) is way] for way in (True, False))
        parts = [
            f"{self.level(c.finding)} for {counted(c.finding.players or 0, 'player')} "
            f"({short(self.judge.stated(c))} lost)"
            for c in good
        ]
        bots = f"For {named(self.evidence.main_lineup)} bots: " * (len(self.evidence.lineups) > 1)
        texts = [f"{bots}{listed(parts)}."] * bool(parts)
        for claim in bad:
            texts.append(
                f"None suits {counted(claim.finding.players or 0, 'player')}: the nearest, "
                f"{self.ladder.setting} {self.level(claim.finding)}, is lost "
                f"{short(self.judge.stated(claim))} of the time."
            )
        vague = [finding for finding in main if not is_known(finding)]
        texts += [f"That is rough, from {counted(vague[0].n, 'game')}."] if vague else []
        answer = Answer(
            f"Which {self.ladder.setting} is lost about {self.aim:.0%} of the time{self.rest}?",
            capital(" ".join(texts)),
            [] if vague else claims,
            told(self.evidence, main),
            self.ladder.plot(LOSSES, every_lineup=True),
            [self.table(picks)],
            unsettled=vague,
            watched=[Claim(f, picked=True) for f in picks if self.suits(f)],
        )
        if good and not vague:
            answer.step = self.advice.by_players(
                self.ladder, {c.finding.players or 0: c.finding.variant for c in good}
            )
        return answer

    def _plateau(self, rises: Sequence[Finding]) -> list[Finding]:
        """The longest run of flat steps at any one table."""
        runs: list[list[Finding]] = []
        for own in grouped(rises, lambda rise: rise.players).values():
            runs.append([])
            for rise in own:
                runs[-1:] = [[*runs[-1], rise]] if is_even(rise) else [runs[-1], []]
        return max(runs, key=len, default=[])

    def _span(self, first: Finding, last: Finding) -> str:
        place = wording.with_players([first.players or 0]) * (len(self.evidence.players) > 1)
        return (
            f"from {self.ladder.level(first.against or '')} to {self.level(last)} {place}".strip()
        )

    def evenness(self) -> Answer | None:
        judge, ladder = self.judge, self.ladder
        rises = [
            rise for below, above in pairwise(ladder.variants)
            for rise in self.evidence.between(LOSSES, above, below)
        ]  # fmt: skip
        if not rises:
            return None
        values = list(ladder.levels.values())
        widths = {r: ladder.levels[r.variant] - ladder.levels[r.against or ""] for r in rises}
        steep = {r: max(CLIFF, TIMES_EVEN * widths[r] / (values[-1] - values[0])) for r in rises}
        sides = {rise: judge.side(rise, len(rises)) for rise in rises}
        cliffs = [
            Claim(rise, side, picked=True, beyond=steep[rise])
            for rise, side in sides.items()
            if side and side * sureness(rise, side * steep[rise]) >= Z
        ]
        cliffs.sort(key=lambda claim: -claim.finding.distance / widths[claim.finding])
        watched, flat = cliffs[:2], self._plateau(rises)
        cliffs = [c for c in watched if c.side * judge.stated(c).estimate >= c.beyond][:1]
        texts = [
            sentence(
                f"Losses {'jump' if c.side > 0 else 'drop'} by {wording.gaps([judge.stated(c)])}",
                self._span(c.finding, c.finding),
                fresh_words(judge, [c]),
            )
            for c in cliffs
        ]
        texts += [sentence("They hardly move", self._span(flat[0], flat[-1]))] if flat else []
        largest = sorted(rises, key=lambda rise: -rise.distance)
        answer = Answer(
            f"Does {ladder.setting} change the losses evenly{self.rest}?",
            "No. " + " ".join(texts).replace("They", "They" if cliffs else "Losses"),
            [*cliffs, *map(Claim, flat)],
            f"A cliff is a step of clearly over {100 * CLIFF:g} percentage points, and "
            "steeper than "
            "an even climb from never lost to always lost. The largest "
            f"steps, each from the value below: {told(self.evidence, largest[:4])}",
            ladder.plot(LOSSES, colour="players"),
            watched=watched,
        )
        if cliffs and len({part.estimate > self.aim for part in cliffs[0].finding.parts}) > 1:
            answer.step = self.advice.between(
                cliffs[0].finding.variant, cliffs[0].finding.against or ""
            )
        tables = [
            sorted(own, key=lambda r: r.distance / widths[r])
            for own in grouped(rises, lambda r: r.players).values()
        ]
        uneven = [
            (own[0], own[-1])
            for own in tables
            if sides[own[-1]]
            and min(map(abs, own[-1].ends)) / widths[own[-1]]
            > max(map(abs, own[0].ends)) / widths[own[0]]
        ]
        if not texts and uneven:
            gentle, sharp = uneven[0]
            answer.text = sentence(
                f"No. Losses move by {wording.gaps([sharp])}",
                f"{self._span(sharp, sharp)}, but by {wording.gaps([gentle])}",
                self._span(gentle, gentle),
            )
            answer.claims = [Claim(sharp, sides[sharp])]
        elif not texts and all(sides.values()) and len(set(sides.values())) == 1:
            answer.text = (
                f"There is no clear cliff: each step moves them by {wording.gaps(rises)}, always "
                "the same way."
            )
            answer.claims = [Claim(rise, sides[rise]) for rise in largest[-3:]]
        elif not texts:
            answer.text = (
                f"No step is clearly a cliff or flat. They measure {wording.values(rises)} "
                "percentage points."
            )
            answer.unsettled = largest[:1]
        return answer
