"""A study's scorecard: all its rows, and those that its report opens with."""

from __future__ import annotations

from collections.abc import Iterator
from functools import cached_property

from evenhand.findings.evidence import Evidence, Finding, grouped
from evenhand.findings.scorecard import measures as m
from evenhand.findings.scorecard.rows import Row, Verdict, rows_for
from evenhand.footer import FRESH, PEOPLE
from evenhand.record import SHAKEN
from evenhand.study.outline import outline_for
from evenhand.study.sweeps import Ladder, Sweeps

MOST_ROWS = 14
MOST_OWN = 4
Check = tuple[str, str]
"""Its kind, and for other bots or another line-up, their name."""


def is_of_fairness(row: Row) -> bool:
    return bool(row.measure.fairer)


def gravity(row: Row) -> tuple[bool, bool, float]:
    """To sort by: a game that does not end is worst, and then an unfair one."""
    return row.measure.metric != m.STALLS, not is_of_fairness(row), -round(row.size, 6)


class Scorecard:
    def __init__(self, evidence: Evidence) -> None:
        self.evidence, self.record, self.case = evidence, evidence.record, evidence.record.case
        self.outline = outline_for(self.record)
        self.measures = m.measures_for(evidence, self.outline)
        self.rows = rows_for(evidence, self.measures)
        self._by_variant = grouped(self.rows, lambda row: row.finding.variant)
        self.is_of_many = not self.case.variant and len(evidence.all_variants) > 1

    @cached_property
    def sweeps(self) -> Sweeps:
        return Sweeps(self.record)

    def at(self, variant: str, players: int | None = None) -> list[Row]:
        """By default, at the focus's table. Only its own team's losses are among them."""
        return [
            row
            for row in self._by_variant.get(variant, [])
            if row.finding.players in (None, players or self.case.players)
            and (row.measure.metric != m.LOSSES or row.finding.lineup == self.case.lineup)
        ]

    @cached_property
    def ladder(self) -> Ladder | None:
        """Of difficulty, if that is what the study is about."""
        is_wanted = self.is_of_many and self.evidence.rows(m.LOSSES) and not self.case.measures
        ladders = self.sweeps.ladders if is_wanted else []
        return next((one for one in ladders if self.levels(one, self.case.players)), None)

    def levels(self, ladder: Ladder, players: int) -> list[Row]:
        """For each line-up, the level at which its losses are nearest to the aim."""
        rows = [row for name in ladder.variants for row in self._by_variant.get(name, [])]
        rows = [r for r in rows if r.measure.metric == m.LOSSES and r.finding.players == players]
        teams = grouped(rows, lambda row: row.finding.lineup)
        # Of levels that are all won, the hardest is the nearest.
        rises = 1 if rows and rows[-1].finding.estimate >= rows[0].finding.estimate else -1
        return [
            min(
                teams[name],
                key=lambda r: (
                    r.finding.distance,
                    rises * r.finding.gap * ladder.levels[r.finding.variant],
                ),
            )
            for name in self.evidence.lineups
            if name in teams
        ]

    @cached_property
    def variant(self) -> str:
        """The one that the opening is about. Of many: the fairest, or else the most changed."""
        names = self.evidence.all_variants
        if not self.is_of_many:
            return self.case.variant or names[0]
        if self.ladder:
            picks = self.levels(self.ladder, self.case.players)
            return max(
                picks, key=lambda row: row.finding.lineup == self.case.lineup
            ).finding.variant
        changed = [row for name in names[1:] for row in self.at(name) if row.has_changed]
        changed = [row for row in changed if row.measure.opens or self.leads(row)]
        fairer = [row for row in changed if is_of_fairness(row) and row.verdict is Verdict.BETTER]
        if not any(map(self.leads, changed)) and fairer:
            return min((row.finding.variant for row in fairer), key=self._unfairness)
        most = min(changed, key=lambda row: (not self.leads(row), gravity(row)), default=None)
        return most.finding.variant if most else next(name for name in names if self.at(name))

    def _unfairness(self, variant: str) -> float:
        rows = (row for row in self.at(variant) if is_of_fairness(row) and row.tests)
        return max((row.tests[0].distance for row in rows), default=0)

    def leads(self, row: Row) -> bool:
        return row.measure.metric in self.case.measures

    @cached_property
    def rival(self) -> str:
        is_compared = not self.ladder and any(row.rival for row in self.at(self.variant))
        return self.record.rival(self.variant) * is_compared

    @cached_property
    def focus(self) -> list[Row]:
        """Every measure's rows at the focus, or as near to it as the measure was taken."""
        here = grouped(self.at(self.variant), lambda row: id(row.measure))
        found = []
        for key, rows in grouped(self.rows, lambda row: id(row.measure)).items():
            near = max(
                rows,
                key=lambda row: (
                    row.finding.players == self.case.players,
                    row.finding.variant == self.variant,
                ),
            )
            found += here.get(key) or [r for r in rows if r.finding.key[:2] == near.finding.key[:2]]
        # What only a rival or another table was asked is still worth a row. The usual is not.
        return [
            row for row in found
            if self.is_at_focus(row) or row.measure.origin != m.USUAL
            or row.measure.ask in (*m.ASKED_FOR, m.BOTS, m.EDITS, m.LIKE_PEOPLE, m.CHOICES)
        ]  # fmt: skip

    def is_at_focus(self, row: Row) -> bool:
        return row.finding.variant == self.variant and row.finding.players in (
            None,
            self.case.players,
        )

    def _is_mirror(self, row: Row) -> bool:
        """Of two, the worst only says again what the best does."""
        is_two_ended = (
            row.measure.metric in (*m.PLACES, m.BOT_WINS) and row.measure.origin == m.USUAL
        )
        is_worst = row.measure.pick == "lowest" and (is_two_ended or is_of_fairness(row))
        return is_worst and len(row.tests) == 2 and abs(sum(one.gap for one in row.tests)) < 1e-6

    @cached_property
    def told(self) -> list[Row]:
        return [row for row in self.focus if not self._is_mirror(row)]

    @cached_property
    def faults(self) -> list[Row]:
        """The worst first. In a ladder, levels are meant to be too easy and too hard."""
        rows = (row for row in self.told if self.is_at_focus(row) or row.measure.ask in m.ASKED_FOR)
        return sorted(
            (r for r in rows if r.fault and not (self.ladder and r.measure.metric == m.LOSSES)),
            key=gravity,
        )

    @cached_property
    def fairness(self) -> list[Row]:
        """The most telling first: what changed, else what is out of line, else what is unsure."""
        rows = [row for row in self.told if is_of_fairness(row) and self.is_at_focus(row)]
        return sorted(
            rows,
            key=lambda r: (
                not (self.rival and r.has_changed),
                not r.fault,
                r.measure.metric not in m.PLACES,
                r.measure.pick == "lowest",
                r.verdict is not Verdict.TOO_FEW,
                -r.size * bool(r.fault or r.has_changed),
            ),
        )

    def _candidates(self) -> Iterator[Row]:
        """The rows that the headline might tell, the most pressing first."""
        told, evidence = self.told, self.evidence
        yield from (row for row in self.faults if row.measure.metric == m.STALLS)
        yield from (
            row for name in self.case.measures for row in told if row.measure.metric == name
        )
        theirs = [row for row in told if row.measure.origin not in (m.USUAL, m.METRIC)]
        bots = [row for row in told if row.measure.ask == m.BOTS and row.measure.pick == "highest"]
        if self.rival:
            apart = {s.name for s in self.sweeps.differences(self.variant, self.rival)}
            yield from theirs[:2] if apart and apart <= set(self.outline.about) else []
            changed = sorted(
                (r for r in told if r.has_changed and r.measure.opens),
                key=lambda r: (
                    r.measure.ask != m.EDITS,
                    r.verdict not in (Verdict.BETTER, Verdict.WORSE),
                    -r.size,
                ),
            )
            yield from [*self.fairness, *(r for r in told if r.measure.metric == m.LOSSES)][:1]
            yield from [
                row
                for row in self.fairness[1:]
                if row.has_changed and row.verdict is not self.fairness[0].verdict
            ]
            yield from (row for row in (*changed, *self.faults) if not is_of_fairness(row))
        else:
            yield from [row for row in theirs if row.measure.origin == m.OWN][:1]
            asked = [row for row in told if row.measure.ask in m.ASKED_FOR and row.measure.opens]
            yield from sorted(asked, key=lambda row: not row.fault)[:1]
            yield from bots[:1] if evidence.mixed_lineups == evidence.lineups else []
            yield from self.faults[:1]
            yield from (row for row in bots[:1] if row.side)
            yield from self.fairness[:1] if not any(map(is_of_fairness, self.faults)) else []
            yield from (r for r in self.faults if r.measure.ask != self.faults[0].measure.ask)
        usual = (m.LOSSES, *["score", "ladder_team_score"] * self.record.game.cooperative)
        yield from (row for name in usual for row in told if row.measure.metric == name)
        yield from (
            row for row in told if row.measure.opens and not (self.rival or is_of_fairness(row))
        )
        yield from told[:1] if not self.rival else []

    @cached_property
    def leading(self) -> list[Row]:
        """Those of the headline."""
        if self.ladder:
            return self.levels(self.ladder, self.case.players)
        return list(dict.fromkeys(self._candidates()))[:2] or self.told[:1]

    @cached_property
    def opening(self) -> list[Row]:
        theirs = [r for r in self.told if r.measure.origin != m.USUAL and self.is_at_focus(r)]
        theirs.sort(key=lambda row: [m.OWN, m.METRIC, "game"].index(row.measure.origin))

        def urgency(row: Row) -> int:
            is_notable = row.verdict in (Verdict.BETTER, Verdict.WORSE) and self.rival
            is_unused = row.measure.metric == "action_use" and not row.finding.estimate
            is_odd = (
                row.measure.ask == m.LIKE_PEOPLE or row.measure.metric == "pair_effect"
            ) and row.side
            is_usual = row.measure.opens and (
                self.is_at_focus(row) or row.measure.ask in m.ASKED_FOR
            )
            ranks = (
                row in self.leading,
                row in self.faults,
                is_usual and is_of_fairness(row),
                row in theirs[:MOST_OWN] and row.measure.origin == m.OWN,
                is_notable,
                is_usual,
                is_odd,
                is_unused,
                row in theirs[:MOST_OWN],
                True,
            )
            return [bool(rank) for rank in ranks].index(True)

        wanted = sorted((row for row in self.told if urgency(row) < 9), key=urgency)[:MOST_ROWS]
        return sorted(
            (row for row in self.told if row in wanted), key=lambda row: not self.leads(row)
        )

    @property
    def claims(self) -> list[Row]:
        """What is worth measuring again on fresh deals."""
        rows = dict.fromkeys([*self.leading, *self.opening])
        return [
            row for row in rows
            if not row.measure.metric.startswith((PEOPLE, "ladder_")) and row.finding.note.base
            and (row.fault or (self.rival and row.verdict in (Verdict.BETTER, Verdict.WORSE))
                 or (row in self.leading and (row.side or row.has_changed or row.measure.pick or self.ladder)))
        ]  # fmt: skip

    def checks(self, finding: Finding) -> dict[Check, Finding]:
        """The same figure on fresh deals, with other bots, on shaken placeholders, with people."""
        evidence, metric, key = self.evidence, finding.metric, finding.key
        found = [((FRESH, ""), one) for one in evidence.at(f"{metric}_{FRESH}", key)]
        for one in evidence.at(f"{metric}_at_skill", key):
            found.append((("bot", (one.subject or "").removeprefix(f"{finding.subject}, ")), one))
        for name in evidence.equal_lineups * (finding.lineup in evidence.equal_lineups):
            others = evidence.at(metric, (*key[:2], name, *key[3:]))
            found += [(("lineup", name), one) for one in others if name != finding.lineup]
        for kind, name in ((SHAKEN, f"{metric}_{SHAKEN}"), (PEOPLE, PEOPLE + metric)):
            found += [((kind, ""), one) for one in evidence.at(name, key)]
        return dict(found)

    def reversals(self, row: Row) -> list[Check]:
        """The checks whose whole interval lies on the other side."""
        test = row.claim
        way = test and test.side
        if not (test and way) or (row.standing is Verdict.FINE and not row.has_changed):
            return []
        return [
            key
            for key, check in self.checks(test).items()
            if key[0] != PEOPLE
            and all(way * (end - (check.reference or 0)) < 0 for end in check.ends)
        ]
