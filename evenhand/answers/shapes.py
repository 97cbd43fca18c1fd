"""Answers a question about one metric, in the shape that its findings call for."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Sequence
from dataclasses import replace
from typing import Any, TypeVar

from msgspec import structs

from evenhand.answers import wording
from evenhand.answers.answer import SMALL_SAMPLE, Answer, fresh_words, told
from evenhand.answers.claims import (
    FEWEST_GAMES,
    KEPT,
    Claim,
    Judge,
    Z,
    is_even,
    is_known,
    sureness,
    tolerance,
)
from evenhand.answers.evidence import Finding, evenly
from evenhand.answers.outline import Plot, Question
from evenhand.answers.wording import capital, counted, fill, listed, named, sentence, some_of

K = TypeVar("K", bound=Hashable)

MOST_CASES = 12
MOST_GROUPS = 3
# Only what is this many standard errors out is named beside the chief finding.
VERY_SURE = 5.0
RUNNERS_UP = 2
# A share that could be this far off has not been measured.
USELESS = 0.5


def grouped(findings: Sequence[Finding], key: Callable[[Finding], K]) -> dict[K, list[Finding]]:
    groups: dict[K, list[Finding]] = {}
    for finding in findings:
        groups.setdefault(key(finding), []).append(finding)
    return groups


def by_cell(findings: Sequence[Finding]) -> list[list[Finding]]:
    return list(grouped(findings, lambda finding: finding.key[:3]).values())


def surest(finding: Finding) -> float:
    """How far off it is at the least, so that a rare subject does not lead by luck."""
    low, high = (end - (finding.reference or 0) for end in finding.ends)
    return max(low, -high)


class Shapes:
    """`found` are all the findings in the question's scope."""

    def __init__(self, judge: Judge, question: Question, found: Sequence[Finding]) -> None:
        self.judge, self.evidence, self.question, self.found = (
            judge,
            judge.evidence,
            question,
            found,
        )

    def answer(self) -> Answer:
        has_subjects = any(len(cell) > 1 for cell in by_cell(self.found))
        if self.found[0].reference is None or self.question.say:
            answer = self.ranks() if has_subjects else self.level()
        elif has_subjects or len(self.found) > MOST_CASES:
            answer = self.standouts()
        else:
            answer = self.direction()
        if has_subjects and self.found[0].reference is None:
            answer.plot = structs.replace(self.plot(self.found), kind="leaders")
        meaning = self.found[0].note.meaning
        answer.detail = f"{meaning} {answer.detail}"
        answer.note = self.question.note
        answer.plot = self.question.chart or answer.plot or self.plot(self.found)
        return answer

    def plot(self, found: Sequence[Finding]) -> Plot:
        return Plot(
            metric=[self.question.metric],
            names=self.question.names,
            variants=list(dict.fromkeys(f.variant for f in found)),
            players=list(dict.fromkeys(f.players for f in found if f.players)),
            lineups=list(dict.fromkeys(f.lineup for f in found if f.lineup)),
            subjects=list(dict.fromkeys(f.series for f in found if f.series)),
        )

    def scope(self, findings: Sequence[Finding]) -> str:
        if self.question.never:  # The bot is the subject, so its line-up goes without saying.
            findings = [replace(finding, lineup=None) for finding in findings]
        return wording.scope(self.evidence, findings)

    def subject(self, finding: Finding) -> str:
        name = self.question.names.get(finding.series or "") or wording.subject_name(finding)
        step = "" if finding.step is None else f"{finding.note.step} {finding.step}"
        return " in ".join(part for part in (name, step) if part)

    def phrase(self, template: str, findings: Sequence[Finding]) -> str:
        first = findings[0]
        references = dict.fromkeys(wording.reference(f) for f in findings)
        return fill(
            template.rstrip("."),
            subject=self.subject(first),
            value=wording.values(findings),
            gap=wording.gaps(findings),
            reference=listed(references, "or"),
            against=named(first.against)
            if first.against in self.evidence.all_variants
            else first.against or "",
        )

    def template(self, side: int) -> str:
        what = "{subject}" if self.found[0].series else "it"
        usual = f"{what} is {{gap}} {'above' if side > 0 else 'below'} {{reference}}"
        return (self.question.high if side > 0 else self.question.low) or usual

    def opening(self, side: int, place: str, phrase: str) -> str:
        """Such as `Yes, with 4 players: winners hold less.`"""
        yes = {"high": side > 0, "low": side < 0, "either": side != 0, "even": side == 0}
        word = ("Yes" if yes[self.question.yes] else "No") if self.question.yes else ""
        lead = ", ".join(part for part in (word, place) if part)
        return capital(f"{lead}{':' if word else ','} {phrase}." if lead else f"{phrase}.")

    def with_step(self, answer: Answer, side: int) -> Answer:
        step = self.question.if_high if side > 0 else self.question.if_low
        answer.step = (
            step if step and step.subject in ("", answer.claims[0].finding.series) else None
        )
        return answer

    def no_gap(self, wanted: Sequence[int] = (1, -1)) -> Answer:
        """All are even, or clearly on a side that was not asked about, or else nobody can say."""
        ask, found = self.question.ask, self.found
        away = [
            Claim(f, -wanted[0])
            for f in found
            if not wanted[1:] and self.judge.side(f) == -wanted[0]
        ]
        settled = {claim.finding for claim in away}
        claims = [*away, *(Claim(f) for f in found if f not in settled and is_even(f))]
        furthest = max(
            found, key=lambda f: (round(max(side * sureness(f) for side in wanted), 6), f.gap)
        )
        reach = max(
            side * (end - (f.reference or 0)) for f in found for end in f.ends for side in wanted
        )
        detail = (
            f"The nearest to a clear gap: {told(self.evidence, [furthest], self.question.names)}"
        )
        if len(claims) == len(found):
            margin = wording.size(furthest, max(f.margin or 0 for f in found))
            usual = "none is" if settled else "no gap is over {margin}"
            phrase = fill(self.question.even.rstrip(".") or usual, margin=margin)
            weakest = sorted(claims, key=lambda claim: claim.strength)[:MOST_CASES]
            return Answer(ask, self.opening(0, self.scope(found), phrase), weakest, detail)
        place = self.scope([furthest])
        own = f"{wording.short(furthest)} {wording.unit_of(furthest)}".strip()
        fresh = self.judge.fresh(furthest)
        if (
            fresh
            and self.judge.suggested(furthest, len(found))
            and fresh.distance < KEPT * furthest.distance
        ):
            what = f"“{self.subject(furthest)}”" if furthest.series else "a gap"
            text = sentence(
                "Not clearly.", capital(sentence(place, what, "stood out at", own)[:-1]) + ",",
                f"but on fresh deals it was {wording.short(fresh)}",
            )  # fmt: skip
        elif furthest.n < FEWEST_GAMES or (wording.is_share(furthest) and reach > USELESS):
            text = "The games are too few to say."
        elif furthest.n < SMALL_SAMPLE and len(found) <= 2 * MOST_CASES:
            side = 1 if furthest.gap > 0 else -1
            seen = self.phrase(self.template(side), [furthest]) if furthest.gap else "no gap shows"
            seen = f"{place}, {seen}" if place else seen
            text = f"{capital(seen)}, but in {counted(furthest.n, 'game')} that could be luck."
        else:
            text = sentence("No clear gap shows", self.scope(found))
            text += f" One as large as {wording.size(furthest, reach)} is still possible."
        return Answer(ask, text, detail=detail, unsettled=[furthest])

    def direction(self) -> Answer:
        """One finding at each table. They agree, or it depends on the table."""
        sides = dict(zip(self.found, self.judge.sides(self.found), strict=True))
        groups = {side: own for side, own in grouped(self.found, sides.__getitem__).items() if side}
        if not groups:
            return self.no_gap()
        claims = [Claim(finding, side) for side, own in groups.items() for finding in own]
        detail = told(self.evidence, sorted(self.found, key=lambda f: not sides[f]))
        if len(groups) > 1:
            return self.both_ways(groups, claims, detail)
        ((side, own),) = groups.items()
        text = self.opening(side, self.scope(own), self.phrase(self.template(side), own))
        if rest := [finding for finding in self.found if not sides[finding]]:
            text += (
                " Elsewhere there is little in it."
                if all(map(is_even, rest))
                else " Elsewhere it is unclear."
            )
        answer = Answer(self.question.ask, text, claims, detail)
        answer.checks += self.judge.reversals(rest, side)
        return self.with_step(answer, side)

    def both_ways(
        self, groups: dict[int, list[Finding]], claims: list[Claim], detail: str
    ) -> Answer:
        one, other = (
            f"{self.scope(own)}, {self.phrase(self.template(side), own)}".removeprefix(", ")
            for side, own in groups.items()
        )
        text = f"It depends. {capital(one)}. But {other}."
        return Answer(self.question.ask, text, claims, detail, depends=True)

    def standouts(self) -> Answer:
        """Many findings. It names the one that is most surely out, and its table."""
        question, judge, among = self.question, self.judge, len(self.found)
        wanted = [s for s, t in ((1, question.high), (-1, question.low)) if t] or [1, -1]
        out = [f for f in self.found if judge.side(f, among) in wanted]
        asked = {"high": 1, "low": -1}.get(question.yes or "", 0)
        if asked in wanted and -asked in wanted and any(cell[1:] for cell in by_cell(self.found)):
            # One subject on the side asked about makes a yes, however far off the rest are.
            out = [f for f in out if judge.side(f, among) == asked]
            if not out:
                return self.nearest(asked)
        out.sort(key=surest, reverse=True)
        # Of two subjects, one is up as far as the other is down, and the one to name is up.
        up = {f.key[:3]: f.gap for f in reversed(out) if f.gap > 0}
        out.sort(key=lambda f: f.gap < 0 and up.get(f.key[:3], 0) >= 0.9 * -f.gap)
        watched = [Claim(f, judge.side(f, among), True) for f in out[: 1 + RUNNERS_UP]]
        if any(judge.fresh(f) for f in self.found if judge.suggested(f, among)):
            out = [f for f in out if judge.fresh(f)]
        if not out:
            return self.no_gap(wanted)
        lead, side = out[0], judge.side(out[0], among)
        claim = Claim(lead, side, picked=True)
        count = sum(judge.side(f, among) in wanted for f in self.found)
        detail = f"{counted(count, 'figure')} of {among:,} stood out. "
        detail += told(self.evidence, out, question.names)
        same = [
            f for f in self.found if f != lead and (f.series, f.step) == (lead.series, lead.step)
        ]
        opposed = sorted(
            (f for f in same if judge.side(f, among) == -side), key=surest, reverse=True
        )
        if opposed and wanted[1:] and "win_share" not in question.metric:
            claims = [claim, Claim(opposed[0], -side, picked=True)]
            answer = self.both_ways({c.side: [judge.stated(c)] for c in claims}, claims, detail)
            answer.text += " Those are from fresh deals." * bool(fresh_words(judge, claims))
            answer.watched = watched
            return answer
        phrase = self.phrase(self.template(side), [judge.stated(claim)])
        place = " ".join(filter(None, (self.scope([lead]), fresh_words(judge, [claim]))))
        more, claims = self.but_not(opposed, side) if opposed else self.besides(lead, same, side)
        text = f"{self.opening(side, place, phrase)} {more}".strip()
        answer = Answer(
            question.ask, text, [claim, *claims], detail, watched=watched, depends=bool(opposed)
        )
        if among > MOST_CASES and (lead.series is not None and len(by_cell(self.found)) > 4):
            answer.plot = self.plot([f for f in self.found if f.key[1:3] == lead.key[1:3]])
        return self.with_step(answer, side)

    def nearest(self, asked: int) -> Answer:
        """No subject is clearly on the side asked about. It names the one nearest to it."""
        answer = self.no_gap([asked])
        near = max(self.found, key=lambda finding: asked * finding.gap)
        if self.judge.side(near) == -asked and answer.claims:
            phrase = self.phrase(self.template(-asked), [near])
            lead = ", ".join(filter(None, ("At the closest", self.scope([near]))))
            answer.text = f"No. {lead}: {phrase}."
        return answer

    def but_not(self, opposed: Sequence[Finding], side: int) -> tuple[str, list[Claim]]:
        """Where the chief subject is clearly not out, and which is out in its place."""
        cells, among = {finding.key[:3] for finding in opposed}, len(self.found)
        others = [f for f in self.found if f.key[:3] in cells and self.judge.side(f, among) == side]
        if other := max(others, key=surest, default=None):
            claim = Claim(other, side, picked=True)
            phrase = self.phrase(self.template(side), [self.judge.stated(claim)])
            return f"But {self.scope([other])}, {phrase}.", [claim]
        return f"But not {self.scope(opposed)}.", [Claim(opposed[0], -side)]

    def besides(self, lead: Finding, same: Sequence[Finding], side: int) -> tuple[str, list[Claim]]:
        """The other subjects that are out at its table, or else the other tables where it is."""
        judge = self.judge

        def is_sure(finding: Finding) -> bool:
            fresh = judge.fresh(finding)
            is_plain = side * sureness(finding) >= VERY_SURE or (
                fresh and side * sureness(fresh) >= Z
            )
            return bool(is_plain) and judge.side(finding, len(self.found)) == side

        beside = [
            f
            for f in self.found
            if f.key[:3] == lead.key[:3] and self.subject(f) != self.subject(lead)
        ]
        if beside := sorted(filter(is_sure, beside), key=surest, reverse=True):
            text = f"Also {some_of([*map(self.subject, beside)], RUNNERS_UP)}."
            return text, [Claim(finding, side) for finding in beside[:RUNNERS_UP]]
        sure = list(filter(is_sure, same))
        if not (shown := sure or [finding for finding in same if side * sureness(finding) >= Z]):
            return "", []
        place = self.scope(shown)
        if len({finding.lineup for finding in shown}) > 1:
            place = f"in {counted(len(shown), 'other case')}"
        elif not self.scope([lead, *shown]):
            parts = (
                ("at every player count", self.evidence.players),
                ("in every variant", self.evidence.all_variants),
            )
            place = listed(words for words, each in parts if each[1:])
        text = f"It {'goes' if sure else 'leans'} the same way {place}."
        return text, [Claim(finding, side) for finding in sure[:RUNNERS_UP]]

    def level(self) -> Answer:
        """A plain figure at each table, split by whatever it depends on most."""
        found, say = self.found, self.question.say or "It is {value}"

        def spread(groups: Sequence[Sequence[Finding]]) -> float:
            return max(max(f.estimate for f in g) - min(f.estimate for f in g) for g in groups)

        splits: list[dict[Any, list[Finding]]] = [
            grouped(found, lambda f: f.variant),
            grouped(found, lambda f: f.players),
        ]
        options = [list(one.values()) for one in splits if 1 < len(one) <= MOST_GROUPS]
        groups = min(options, key=spread, default=[list(found)])
        if spread([found]) - spread(groups) < tolerance(found[0]) / 4:
            groups = [list(found)]
        parts = [f"{wording.values(own)} {self.scope(own)}".strip() for own in groups[1:]]
        first = f"{self.phrase(say, groups[0])} {self.scope(groups[0])}".strip()
        by = [
            word
            for word, column in (("player count", 1), ("variant", 0))
            if any(
                len({f.key[column] for f in g}) > 1 and " to " in wording.values(g) for g in groups
            )
        ]
        text = capital(f"{listed([first, *parts])}{f', by {listed(by)}' * bool(by)}.")
        vague = [finding for finding in found if not is_known(finding)]
        if vague:
            least = min(vague, key=lambda finding: finding.n)
            span = f": it could be {wording.interval(least)}" * (
                len(found) == 1 and least.low is not None
            )
            text += f" That is rough, from {counted(least.n, 'game')}{span}."
        ordered = sorted(found, key=lambda finding: finding.estimate)
        claims = [] if vague else list(map(Claim, evenly(ordered, MOST_CASES)))
        return Answer(self.question.ask, text, claims, told(self.evidence, found), unsettled=vague)

    def ranks(self) -> Answer:
        """Which subject is the highest at each table."""
        ask, say = self.question.ask, self.question.say or "the highest is {subject}, at {value}"
        cells = [sorted(cell, key=lambda f: -f.estimate) for cell in by_cell(self.found)]
        cells = [cell for cell in cells if cell[1:]]
        leads = {cell[0]: cell[0].less(cell[1]) for cell in cells}
        clear = [top for top, lead in leads.items() if self.judge.side(lead, len(cells)) > 0]
        detail = told(self.evidence, [f for cell in cells for f in cell[:2]], self.question.names)
        if not clear:
            top, second, *_ = cells[-1]
            both = (
                f"{self.subject(top)} ({wording.short(top)}) and {self.subject(second)} "
                f"({wording.short(second)})"
            )
            place = self.scope([top])
            text = (
                f"{capital(f'{place}, {both}' if place else both)} lead, too close to tell apart."
            )
            return Answer(ask, text, detail=detail, unsettled=[leads[top]])
        groups = sorted(grouped(clear, self.subject).values(), key=len, reverse=True)[:MOST_GROUPS]
        claims = [Claim(leads[top], 1) for own in groups for top in own]
        tops = [Claim(top, picked=True) for top in groups[0]]
        stated = [self.judge.stated(claim) for claim in tops]
        place = " ".join(filter(None, (self.scope(stated), fresh_words(self.judge, tops))))
        text = capital(f"{place}, {self.phrase(say, stated)}.".removeprefix(", "))
        for own in groups[1:]:
            text += f" {capital(self.scope(own))} it is {self.subject(own[0])}."
        if len(clear) < len(cells):
            text += " Elsewhere the lead is too narrow to be sure of."
        return Answer(ask, text, claims, detail, watched=tops, depends=len(groups) > 1)


def findings_for(judge: Judge, question: Question) -> list[Finding]:
    """Those of the main line-up, unless only others have the metric."""
    evidence, subjects = judge.evidence, question.subjects
    if question.never:
        subjects = [
            bot.name for bot in evidence.record.bots.values() if bot.never == [question.never]
        ]
    found = evidence.select(question.metric, variant=evidence.variants).rows
    if subjects or question.never:
        found = [finding for finding in found if finding.series in subjects]
    is_about_bots = question.metric.startswith("bot_win_share")
    main = [f for f in found if f.lineup in (None, evidence.main_lineup) and not is_about_bots]
    return main or found


def ask(judge: Judge, question: Question) -> Answer | None:
    found = findings_for(judge, question)
    return Shapes(judge, question, found).answer() if found else None
