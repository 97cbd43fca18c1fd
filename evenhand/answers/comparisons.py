"""Answers that set variants against each other: is it fairer, and what does it change?"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import permutations

from msgspec.structs import replace

from evenhand.answers import wording
from evenhand.answers.advice import Advice
from evenhand.answers.answer import Answer, fresh_words, told
from evenhand.answers.claims import Claim, Judge, sureness
from evenhand.answers.effects import Effect, Effects
from evenhand.answers.evidence import Finding
from evenhand.answers.general import places
from evenhand.answers.outline import Contest, Outline, Plot
from evenhand.answers.shapes import grouped
from evenhand.answers.sweeps import Sweeps
from evenhand.answers.wording import capital, counted, listed, named, sentence, some_of
from evenhand.engine.switches import show

MOST_EFFECTS = 2
MOST_APART = 3


def _said(effects: Sequence[Effect]) -> str:
    return ", and ".join(effect.words for effect in effects)


def _unfairness(share: Finding) -> tuple[float, float]:
    """Of two seats that are equally far from fair, the one that is ahead ranks first."""
    return round(share.distance, 6), share.gap


class Comparisons:
    def __init__(self, judge: Judge, outline: Outline, sweeps: Sweeps, advice: Advice) -> None:
        self.judge, self.outline, self.sweeps, self.advice = judge, outline, sweeps, advice
        self.evidence = judge.evidence

    def effects(self, variant: str, other: str = "", among: int = 1) -> Effects:
        other = other or self.sweeps.counterpart(variant)
        return Effects(self.judge, self.outline, variant, other, among)

    def _sides(self, contest: Contest, free: Sequence[str]) -> Iterator[tuple[str, str]]:
        """The pairs of variants that are the contest's, and differ in no more but `free`."""
        rules = {cell.variant: cell.rules for cell in self.evidence.cells}
        switches = {*contest.rules, *contest.than, *free}
        for one, other in permutations(self.evidence.variants[:MOST_APART], 2):
            if {s.name for s in self.sweeps.differences(one, other)} <= switches and all(
                show(rules.get(name, {}).get(switch)) == value
                for name, wanted in ((one, contest.rules), (other, contest.than))
                for switch, value in wanted.items()
            ):
                yield one, other

    def contests(self) -> Iterator[tuple[list[str], Answer | None]]:
        """The game's own question, if the study's variants put it, with those that it covers."""
        if not (contest := self.outline.contest):
            return
        control, pairs = contest.control, list(self._sides(contest, []))
        for one, other in pairs:
            plain = self.effects(one, other)
            fairer = self._sides(contest, control.switches if control else [])
            matched = next((b for a, b in fairer if a == one and (a, b) not in pairs), "")
            if not (control and matched):
                yield [one, other], self.compare(plain, contest.ask)
            elif answer := self.compare(self.effects(one, matched), contest.ask):
                told = [effect for effect in plain.effects if effect.fairer]
                words = _said(told) or "no difference in fairness is clear"
                answer.text += f" That is {control.matched}. {capital(control.unmatched)}, {words}."
                answer.watched = [*answer.watched, *(c for one in told for c in one.claims)]
                if answer.plot:
                    answer.plot = replace(answer.plot, variants=[other, matched, one])
                yield [one, other, matched], answer

    def _fairness(self, found: Effects) -> tuple[str, list[Effect], list[Claim]]:
        """The verdict, with the effects that it tells of, or the claims that there are none."""
        better, worse = ([e for e in found.effects if way in e.fairer] for way in (1, -1))
        told = [effect for effect in found.effects if effect.fairer]
        seats = [e for e in found.effects if e.claims[0].finding.note.base in found.places]
        if not told and seats:
            opening = (
                "No"
                if any(effect.overshoots for effect in seats)
                else "Not clearly, though the shares move"
            )
            return f"{opening}: {_said(seats)}.", seats, []
        worse += [effect for effect in seats if effect.overshoots and effect not in worse]
        if better and worse:
            return (
                f"In part: {', but '.join(dict.fromkeys([_said(better), _said(worse)]))}.",
                [effect for effect in found.effects if effect in (*better, *worse)],
                [],
            )
        if told:
            names = listed(effect.name for effect in told)
            is_part = len(told) < len([m for m in found.of_fairness if m in found.found])
            opening = f"Yes, {'only ' * is_part}on {names}" if better else "No, less fair"
            return f"{opening}: {_said(told)}.", told, []
        if even := found.unmoved(found.of_fairness):
            return "No, about as fair.", [], even
        metrics = [metric for metric in found.of_fairness if metric in found.found]
        same = [found.name(metric) for metric in metrics if found.unmoved([metric])]
        rest = listed((name for name in map(found.name, metrics) if name not in same), "or")
        alike = f"It is much the same on {listed(same)}. " * bool(same)
        if hint := found.hint:
            name = found.name(hint.finding.note.base)
            return (
                f"Not clearly. {alike}There is a hint of a difference on {name}, which could "
                "be luck.",
                [],
                [],
            )
        return f"Not clearly. {alike}No difference shows on {rest}, though one could hide.", [], []

    def compare(self, found: Effects, question: str = "", fairness: bool = True) -> Answer | None:
        if not found.found:
            return None
        variant, other, evidence = found.variant, found.other, self.evidence
        is_fair = fairness and not evidence.record.game.cooperative
        usual = f"Is {named(variant)} fairer than {named(other)}?"
        if not is_fair:
            usual = f"What does {named(variant)} change from {named(other)}?"
        verdict, used, claims = self._fairness(found) if is_fair else ("", [], [])
        is_settled = bool(used or claims or not is_fair)
        rest = [effect for effect in found.effects if effect not in used]
        rest.sort(
            key=lambda effect: (
                not effect.fairer,
                effect.name != "losses",
                -effect.claims[0].strength,
            )
        )
        used = [*used, *(rest := rest[: max(MOST_EFFECTS - len(used), 1)])]
        claims += [claim for effect in used for claim in effect.claims]
        every = found.tested(list(found.found))
        under = f"under {named(variant)}, " * is_fair
        texts = [verdict, capital(f"{under}{_said(rest)}.") if rest else ""]
        if evidence.record.variant(variant).difference and not any(f.estimate for f in every):
            texts = ["No figure moved at all. Check that play ever reaches the changed code."]
        elif not used and not is_fair:
            claims = found.unmoved(list(found.found))
            texts = [
                "Nothing that matters."
                if claims
                else "Nothing clearly, though a change could hide."
            ]
        texts += ["That is on fresh deals."] * bool(fresh_words(self.judge, claims[:1]))
        if evidence.record.variant(variant).misfits:
            texts.append("The bots were written for other rules.")
        clear = [claim.finding for effect in found.effects for claim in effect.claims]
        main = max(found.tested(found.of_fairness) or every, key=lambda f: abs(sureness(f)))
        lead = used[0].claims[0].finding if used and is_settled else main
        detail = f"Each figure is {named(variant)} less {named(other)}. "
        detail += told(evidence, list(dict.fromkeys([*clear, main])), metrics=True)
        answer = Answer(question or usual, " ".join(filter(None, texts)), claims, detail)
        answer.plot = Plot(metric=[lead.note.base], variants=[other, variant])
        judged = {m.metric: capital(found.name(m.metric)) for m in found.measures if m.fairer}
        if is_fair and judged and not (used and used[0].fairer and lead.series):
            answer.plot = Plot(
                metric=list(judged), variants=[other, variant], names=judged, rows="players",
                panels=["metric"], kind="dots", title="Fairness, side by side",
            )  # fmt: skip
        answer.depends = any(effect.depends for effect in used)
        if not (is_settled and claims):
            # The question was about fairness, so what else is clear must not lend it a grade.
            answer.claims, answer.unsettled = [], [main]
            answer.watched = [*claims, *filter(None, [found.hint])]
        if {way for effect in used for way in effect.fairer} == {1} and verdict.startswith("Yes"):
            answer.step = self.advice.adopt(variant, other)
        answer.step = answer.step or (self.advice.between(variant, other) if used else None)
        return answer

    def many(self, variants: Sequence[str], question: str) -> Answer | None:
        """Names the variants that move things most surely."""
        found = [one for name in variants if (one := self.effects(name, "", len(variants))).found]
        if not found:
            return None
        moving = sorted(
            (one for one in found if one.effects), key=lambda one: one.strength, reverse=True
        )
        if not moving:
            most = max(found[0].tested(list(found[0].found)[:1]), key=lambda f: f.distance)
            text = "None clearly, though a change could hide."
            plot = Plot(metric=[most.metric], variants=list(variants), rows="variant")
            return Answer(question, text, plot=plot, unsettled=[most])
        leads = [(one, one.chief) for one in moving]
        claims = [claim for _, lead in leads[:MOST_EFFECTS] for claim in lead.claims]
        parts = [f"under {named(one.variant)}, {lead.words}" for one, lead in leads[:MOST_EFFECTS]]
        text = f"{len(moving)} of {len(found)} clearly do. {capital('; '.join(parts))}"
        text = ", ".join(filter(None, (text, fresh_words(self.judge, claims)))) + "."
        if not self.evidence.record.game.cooperative and not any(lead.fairer for _, lead in leads):
            text += " None is clearly fairer, or less fair."
        detail = " ".join(
            f"{named(one.variant)} against {named(one.other)}: {_said(one.effects)}."
            for one in moving
        )
        metric = claims[0].finding.note.base + "_vs_baseline"
        plot = Plot(
            metric=[metric], variants=list(variants), rows="variant", colour="none", ranked=True
        )
        return Answer(question, text, claims, detail, plot, depends=leads[0][1].depends)

    def fairest(self, labels: dict[str, str], question: str, plot: Plot) -> Answer | None:
        """Among these variants, by their worst seat. None if no seat is clearly off in any."""
        judge, evidence = self.judge, self.evidence
        metrics = places(evidence)
        by_variant = grouped(evidence.main(metrics, variant=list(labels)).rows, lambda f: f.variant)
        shared = set.intersection(
            *({f.players for f in own} for own in by_variant.values()), set(evidence.players)
        )
        tables = {name: [f for f in own if f.players in shared] for name, own in by_variant.items()}
        among = sum(map(len, tables.values()))
        uneven = [name for name, own in tables.items() if any(judge.side(f, among) for f in own)]
        if not uneven:
            return None
        worst = {n: max(own, key=_unfairness) for n, own in tables.items()}
        best, *others = sorted(worst, key=lambda name: worst[name].distance)
        foil = next(
            name for name in (evidence.all_variants[0], *reversed(others)) if name in uneven
        )
        # The seat that was furthest off may not be so again, so every seat is measured afresh.
        watched = [Claim(finding, picked=True) for finding in tables[best]]
        again = max(map(judge.stated, watched), key=_unfairness)
        place = " ".join(
            filter(None, (fresh_words(judge, watched), wording.scope(evidence, [again], False)))
        )
        own = f"the {wording.subject_name(again)} wins {wording.short(again)}"
        own = sentence(
            f"Furthest from fair, {own}, against a fair {wording.reference(again)},", place
        ).replace(",.", ".")
        luck = worst[best].ends[1] - worst[best].estimate
        rivals = [
            labels[n] for n in others if worst[n].distance - worst[best].distance < 1.4 * luck
        ]
        doubt = f", though {some_of(rivals, 2)} may be as fair" * bool(rivals)
        if best in uneven:
            text = f"None is even. The nearest is {labels[best]}{doubt}. {own}"
        else:
            text = f"The fairest here is {labels[best]}{doubt}. {own}"
        off = max(
            (f for f in tables[foil] if judge.side(f, among)),
            key=_unfairness,
        )
        claims = [Claim(off, judge.side(off, among), picked=foil != evidence.all_variants[0])]
        if foil != best:
            stated = judge.stated(claims[0])
            text += " " + sentence(
                f"With {labels[foil]}" if plot.levels else f"Under {labels[foil]}",
                f"the {wording.subject_name(off)} wins {wording.short(stated)}",
                wording.scope(evidence, [off], False),
            )  # fmt: skip
            change = evidence.between(off.metric, best, foil)
            claims += [
                Claim(f, -claims[0].side)
                for f in change
                if (f.players, f.series) == (off.players, off.series)
                and judge.side(f) == -claims[0].side
            ]
        detail = (
            f"The seat furthest from fair in each of {counted(len(worst), 'variant')}, from the "
            "fairest. "
        )
        detail += told(evidence, [worst[name] for name in (best, *others)])
        answer = Answer(question, text, claims, detail, plot, watched=watched)
        if best != evidence.all_variants[0] and foil != best:
            answer.step = self.advice.adopt(best, evidence.all_variants[0])
        return answer
