"""A study's scorecard: all its rows, and those that its report opens with."""

from __future__ import annotations

from collections.abc import Iterator
from functools import cached_property

from msgspec.structs import replace

from evenhand.findings.evidence import Evidence, Finding
from evenhand.findings.scorecard import measures as m
from evenhand.findings.scorecard.rows import EITHER, UNSURE, WAYS, Row, Verdict, rows_for
from evenhand.footer import FRESH, PEOPLE
from evenhand.record import SHAKEN
from evenhand.study.outline import outline_for
from evenhand.study.sweeps import Ladder, Sweeps
from evenhand.util.lists import grouped

MOST_ROWS, MOST_OWN = 13, 4
Check = tuple[str, str]
"""Its kind, and for other bots or another line-up, their name."""


def gravity(row: Row) -> tuple[bool, bool, bool, float]:
    """To sort by: a game that does not end is worst, then an edge, and then a handicap."""
    is_edge = row.metric in m.PLACES and all(1.5 * row.finding.gap >= -x.gap for x in row.tests)
    return row.metric != m.STALLS, not is_edge, not row.measure.fairer, -row.size


def _is_mirror(row: Row) -> bool:
    """Of two, the worst only says again what the best does."""
    is_worst = row.ask in (m.FAIR, m.BOTS) and row.measure.pick == "lowest"
    return is_worst and len(row.tests) == 2 and abs(sum(test.gap for test in row.tests)) < 1e-6


class Scorecard:
    def __init__(self, evidence: Evidence) -> None:
        self.evidence, self.record = evidence, evidence.record
        self.case = replace(self.record.case, lineup=evidence.main_lineup)
        self.outline, self.sweeps = outline_for(self.record), Sweeps(self.record)
        self.measures = m.measures_for(evidence, self.outline)
        self.rows = rows_for(evidence, self.measures)
        self._by_variant = grouped(self.rows, lambda row: row.variant)
        self.is_of_many = not self.case.variant and len(evidence.all_variants) > 1
        is_graded = self.is_of_many and evidence.rows(m.LOSSES) and not self.case.measures
        ladders = self.sweeps.ladders if is_graded else []
        self.ladder = next((one for one in ladders if self.levels(one, self.case.players)), None)
        """Of difficulty, if that is what the study is about."""
        featured = self._featured() if self.is_of_many else self.case.variant
        self.variant = featured or evidence.all_variants[0]
        self.asked_for = (m.BROKEN,) if self.record.is_impact_unasked else m.ASKED_FOR
        self.here = self.at(self.variant)
        is_compared = not self.ladder and any(row.rival for row in self.here)
        self.rival = self.record.rival(self.variant) * is_compared
        self.focus = list(self._at_the_focus())
        self.told = [row for row in self.focus if not _is_mirror(row)]
        # A study that compares, or names its measures, is not about cards unless it asks.
        is_plain = not (evidence.all_variants[1:] or self.case.measures)
        own = [row for row in self.told if row in self.here and (is_plain or row.ask != m.CARDS)]
        self.own = own = [row for row in self.told if row in own or row.ask in self.asked_for]
        # In a ladder, levels are meant to be too easy and too hard.
        faults = (row for row in own if row.fault and not (self.ladder and row.metric == m.LOSSES))
        self.faults = sorted(faults, key=gravity)
        self.fairness = sorted((row for row in own if row.measure.fairer), key=self._interest)

    def at(self, variant: str, players: int | None = None) -> list[Row]:
        """By default, at the focus's table. Only its own team's losses are among them."""
        rows, counts = self._by_variant.get(variant, []), (None, players or self.case.players)
        rows = [r for r in rows if r.metric != m.LOSSES or r.finding.lineup == self.case.lineup]
        return [row for row in rows if row.finding.players in counts]

    def leads(self, row: Row) -> bool:
        return row.metric in self.case.measures

    def levels(self, ladder: Ladder, players: int) -> list[Row]:
        """For each line-up, the level at which its losses are nearest to the aim."""
        rows = [row for name in ladder.levels for row in self._by_variant.get(name, [])]
        rows = [row for row in rows if row.metric == m.LOSSES and row.finding.players == players]
        teams = grouped(rows, lambda row: row.finding.lineup)

        def distance(row: Row) -> tuple[float, float]:
            """Of levels that are all won, the hardest is the nearest."""
            rise = rows[-1].finding.estimate - rows[0].finding.estimate or 1
            return row.finding.distance, rise * row.finding.gap * ladder.levels[row.variant]

        return [min(teams[name], key=distance) for name in self.evidence.lineups if name in teams]

    def _featured(self) -> str:
        """Of many variants: the one that suits the team, or the fairest, or the most changed."""
        if self.ladder:
            picks = self.levels(self.ladder, self.case.players)
            return max(picks, key=lambda row: row.finding.lineup == self.case.lineup).variant
        rows = [row for name in self.evidence.all_variants for row in self.at(name)]
        moved = [row for row in rows if row.moved and (row.measure.opens or self.leads(row))]
        moved += [x for x in rows if x.ask == m.BOTS and x.rival and x.side != x.rival.side]
        fairer = [row.variant for row in moved if row.measure.fairer and row.gain > 0]
        if fairer and not any(map(self.leads, moved)):
            gaps = grouped((r for r in rows if r.metric in m.PLACES), lambda row: row.variant)
            return min(fairer, key=lambda v: max((r.finding.distance for r in gaps[v]), default=0))
        most = min(moved or rows[:1], key=lambda r: (not self.leads(r), gravity(r)), default=None)
        return most.variant if most else ""

    def _at_the_focus(self) -> Iterator[Row]:
        """What was measured only for a rival, or at another table, is still worth a row."""

        def nearness(row: Row) -> tuple[bool, bool, bool]:
            is_at_the_table = row.finding.players == self.case.players
            return row in self.here, is_at_the_table, row.variant in (self.variant, self.rival)

        for rows in grouped(self.rows, lambda row: id(row.measure)).values():
            if (near := max(rows, key=nearness)) in self.here:
                yield from (row for row in rows if row in self.here)
            elif not near.is_usual or near.ask in (*m.ASKED_FOR, m.BOTS, m.EDITS, m.LIKE_PEOPLE):
                yield from (row for row in rows if row.finding.key[:2] == near.finding.key[:2])

    def _interest(self, row: Row) -> tuple[object, ...]:
        """To sort by: what changed, else what is out of line, else what is unsure."""
        is_new, is_settled = bool(self.rival and row.moved), row.verdict not in UNSURE
        size = row.size * (is_new or bool(row.fault))
        return not is_new, not row.fault, *gravity(row)[:2], is_settled, -size

    def _for_a_pair(self) -> Iterator[Row]:
        apart = {setting.name for setting in self.sweeps.differences(self.variant, self.rival)}
        if apart and apart <= set(self.outline.about):
            yield from (row for row in self.told if row.measure.origin in (m.GAME, m.OWN))
        if not self.evidence.equal_lineups:
            yield from [row for row in self.told if row.ask == m.BOTS][:1]
        if not any(row.moved for row in self.fairness):
            eased = [row for row in self.own if row.gain > 0 and row.rival and row.rival.fault]
            left = [x for x in self.faults[:1] if x.is_usual and x.rival and not x.must_differ]
            yield from [*eased, *left * bool(self.fairness)][:1]
        yield from [*self.fairness, *(row for row in self.told if row.metric == m.LOSSES)][:1]
        yield from (row for row in self.fairness if row.gain * self.fairness[0].gain < 0)
        moved = [row for row in self.own if row.moved and row.measure.opens]
        moved.sort(key=lambda row: (row.ask != m.EDITS, not row.gain, -row.size))
        telling = [row for row in moved if row.gain or row.ask == m.EDITS or not row.is_usual]
        faults = [row for row in self.faults if not row.must_differ]
        yield from (x for x in (*telling, *faults, *moved, *self.faults) if not x.measure.fairer)
        yield from (row for row in self.told if row.metric == "score" and not self.fairness)

    def _for_one(self) -> Iterator[Row]:
        told, faults = self.told, self.faults
        yield from [row for row in told if row.measure.origin == m.OWN][:1]
        asked = [row for row in told if row.ask in self.asked_for and row.measure.opens]
        yield from sorted(asked, key=lambda row: not row.fault)[:1]
        bots = sorted((row for row in told if row.ask == m.BOTS), key=lambda row: -row.finding.gap)
        if not self.evidence.equal_lineups:
            yield from sorted(bots[:1] + bots[-1:], key=lambda row: row.side is None)
        yield from faults[:1] + [row for row in bots[:1] if row.side]
        yield from (row for row in self.fairness[:1] if not row.fault)
        yield from (row for row in faults if row.metric != faults[0].metric)
        usual = (m.LOSSES, *["score", *m.SKILL] * self.record.game.cooperative)
        yield from (row for metric in usual for row in told if row.metric == metric)
        rest = (row for row in told if row.measure.opens and not row.measure.fairer)
        yield from sorted(rest, key=lambda row: not row.tests)

    @cached_property
    def leading(self) -> list[Row]:
        """Those of the headline."""
        if self.ladder:
            return self.levels(self.ladder, self.case.players)
        rows = [row for row in self.faults if row.metric == m.STALLS]
        told = sorted(self.told, key=lambda row: -row.size * (row.ask == m.EDITS))
        rows += [row for name in self.case.measures for row in told if row.metric == name]
        rows += self._for_a_pair() if self.rival else self._for_one()
        return list(dict.fromkeys(rows or self.told))[:2]

    @cached_property
    def opening(self) -> list[Row]:
        """Those of its table. If there are too many, the later kinds here give way."""
        told, has_bots = self.own, not self.case.measures
        own = [row for row in told if row.measure.origin in (m.OWN, m.METRIC)][:MOST_OWN]
        usual = [r for r in told if r.measure.opens and (r.ask != m.BOTS or (r.side and has_bots))]
        rows = [*self.leading, *self.faults, *filter(self.leads, told), *self.fairness, *own]
        rows += [*(row for row in told if row.gain and self.rival), *usual]
        rows += [row for row in told if row.side and row.metric.startswith((PEOPLE, m.PAIRS))]
        unused = [row for row in told if row.metric == "action_use" and not row.finding.estimate]
        wanted = list(dict.fromkeys(rows + unused * (not self.evidence.is_of_matches)))[:MOST_ROWS]
        return sorted((row for row in self.told if row in wanted), key=lambda r: not self.leads(r))

    @property
    def claims(self) -> list[Row]:
        """What is worth measuring again on fresh deals."""
        rows = [row for row in self.leading if row.side or row.moved or row.measure.pick]
        rows = [row for row in self.leading if row in self.here] if self.ladder else rows
        rows += [row for row in self.opening if row.fault or (self.rival and row.gain)]
        return [row for row in rows if row.finding.note.base and not row.must_differ]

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

    def doubts(self, row: Row) -> dict[Check, Finding]:
        """The checks that clearly tell another story than the row does."""
        moved = row.moved and not self.ladder  # A level is chosen for its own figure.
        test = row.change if moved else next(iter(row.tests), row.finding)
        if not test or row.must_differ or not (moved or row.measure.fault or row in self.leading):
            return {}
        way, margin, reference = test.side or 0, test.margin or 0, test.reference or 0

        def differs(one: Finding) -> bool:
            if test.reference is None:  # By over half of the figure.
                return min(abs(x - test.estimate) for x in one.ends) > abs(test.estimate) / 2
            if not moved and row.standing is Verdict.FINE:
                faults = WAYS.get(row.measure.fault, EITHER)
                return any(all(w * (x - reference) > margin for x in one.ends) for w in faults)
            is_less = all(way * (test.estimate - end) > 0 for end in one.ends)
            least = min(margin, test.distance / 3) if moved else margin
            return is_less and way * (one.estimate - reference) < least

        found = ((key, x) for key, x in self.checks(test).items() if differs(x))
        found = (one for one in found if not (self.ladder and one[0][0] == "lineup"))
        return {key: x for key, x in found if not x.ends[0] <= test.estimate <= x.ends[1]}
