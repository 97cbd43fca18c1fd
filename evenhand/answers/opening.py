"""Gathers a study's answers, the most pressing first, and picks those that open its report."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from evenhand.answers import general, pairs, people, trust
from evenhand.answers.advice import Advice
from evenhand.answers.answer import Answer, graded
from evenhand.answers.claims import Grade, Judge
from evenhand.answers.comparisons import MOST_APART, Comparisons
from evenhand.answers.components import out_of_line
from evenhand.answers.difficulty import LOSSES, Difficulty
from evenhand.answers.evidence import Evidence
from evenhand.answers.fixes import fixes
from evenhand.answers.outline import Plot, Question, outline_for
from evenhand.answers.shapes import ask
from evenhand.answers.sweeps import Sweeps
from evenhand.answers.wording import named
from evenhand.footer import MOST_STEPS, next_steps

MOST_ANSWERS = 5
# Of the 200 words before a report's sections, these are left by its headings and its byline.
MOST_WORDS = 160
MOST_LADDERS = 3


class Questions:
    def __init__(self, judge: Judge) -> None:
        self.judge, self.evidence = judge, judge.evidence
        self.outline, self.sweeps = outline_for(self.evidence.record), Sweeps(self.evidence)
        self.advice = Advice(self.evidence, self.sweeps)
        self.comparisons = Comparisons(judge, self.outline, self.sweeps, self.advice)
        self.is_cooperative = self.evidence.record.game.cooperative
        self.covered = {self.evidence.all_variants[0]}
        self.later: list[Answer | None] = []

    def edits(self) -> Iterator[Answer]:
        for number, (variants, answer) in enumerate(fixes(self.comparisons)):
            self.covered.update(variants)
            if number < 2:
                yield answer
            else:
                self.later.append(answer)

    def sweep(self) -> Iterator[Answer | None]:
        comparisons, grid = self.comparisons, self.sweeps.grid
        metric = next(iter(general.places(self.evidence)), LOSSES)
        if grid and not self.is_cooperative:
            labels = {name: named(name) for name in grid.places}
            yield comparisons.fairest(
                labels, f"Which {grid.down} and {grid.across} are fairest?", grid.plot(metric)
            )
        for number, ladder in enumerate(self.sweeps.ladders[:MOST_LADDERS]):
            rest, (first, *_, last) = f", with {ladder.rest}" * bool(ladder.rest), ladder.variants
            if self.is_cooperative:
                difficulty = Difficulty(self.judge, ladder, self.advice, self.outline.loss_aim)
                answers = [difficulty.recommended(), difficulty.evenness()]
            else:
                labels = {
                    name: f"{ladder.setting} {ladder.level(name)}" for name in ladder.variants
                }
                question = f"Which {ladder.setting} is fairest{rest}?"
                answers = (
                    [] if grid else [comparisons.fairest(labels, question, ladder.plot(metric))]
                )
                question = f"What does {labels[last]} change from {ladder.level(first)}{rest}?"
                change = comparisons.compare(
                    comparisons.effects(last, first), question, fairness=False
                )
                if change and change.plot and last not in self.covered:
                    change.plot, change.step = (grid or ladder).plot(change.plot.metric[0]), None
                    answers.append(change)
            if number:
                self.later += answers
            else:
                yield from answers
        self.covered.update(name for ladder in self.sweeps.ladders for name in ladder.variants)

    def variants(self) -> Iterator[Answer | None]:
        comparisons, evidence = self.comparisons, self.evidence
        for names, answer in comparisons.contests():
            self.covered.update(names)
            yield answer
        loose = [name for name in evidence.variants if name not in self.covered]
        if len(loose) > MOST_APART:
            if not self.is_cooperative and not self.sweeps.grid:
                labels = {name: named(name) for name in (evidence.all_variants[0], *loose)}
                plot = Plot(metric=general.places(evidence)[:1], variants=list(labels))
                yield comparisons.fairest(labels, "Which variant is fairest?", plot)
            yield comparisons.many(loose, "Do the variants change the game?")
        else:
            for found in sorted(
                map(comparisons.effects, loose), key=lambda f: f.strength, reverse=True
            ):
                switches = {str(one) for one in self.sweeps.differences(found.variant, found.other)}
                if switches and switches <= set(self.outline.about):
                    self.later.append(comparisons.compare(found, fairness=False))
                else:
                    yield comparisons.compare(found)
        self.covered.update(loose)

    def smaller_variants(self) -> Iterator[Answer | None]:
        rest = [name for name in self.evidence.all_variants if name not in self.covered]
        if len(rest) > MOST_APART:
            yield self.comparisons.many(rest, "Do the other variants change the game?")
        else:
            yield from (self.comparisons.compare(self.comparisons.effects(name)) for name in rest)

    def ask(self, question: Question) -> Answer | None:
        if (answer := ask(self.judge, question)) and answer.step:
            answer.step = self.advice.fitted(answer.step)
        return answer

    def seats(self) -> Iterator[Answer | None]:
        own = {question.metric: question for question in self.outline.questions}
        for question in general.about_seats(self.evidence):
            answer = self.ask(own.get(question.metric, question))
            if answer and (shape := self.sweeps.shape):
                answer.plot = shape.plot(question.metric)
            if answer and answer.claims and answer.claims[0].side:
                edge = answer.claims[0].finding
                if general.fixes_factions(self.evidence, edge.variant):
                    answer.text += " A faction is fixed to a seat there, so it may be the cause."
                else:
                    answer.step = answer.step or self.advice.even_the_seats(edge)
            yield answer

    def all(self) -> list[Answer]:
        judge = self.judge
        first = [general.stalls(judge), *self.edits(), *self.sweep(), *self.variants()]
        own = [
            self.ask(q)
            for q in self.outline.questions
            if q.metric not in general.places(self.evidence)
        ]
        components, losses = list(out_of_line(judge)), general.losses(judge)
        is_told = self.is_cooperative and self.sweeps.ladders
        first.append(None if is_told else losses)
        own[:0] = general.factions(judge)
        usual = [*self.seats(), general.bots(judge)]
        if any(answer and answer.step and answer.step.tested for answer in first):
            for answer in filter(None, usual):  # The study has found a remedy already.
                answer.step = None
        asked_for = [general.playtests(judge), people.parting(self.evidence.record)]
        asked_for += [general.exploit(judge), *components[:1]]
        asked_for.append(pairs.together(judge))
        found = [
            *first,
            *own[:2],
            *asked_for,
            *own[2:3],
            *usual[:-1],
            *self.smaller_variants(),
            usual[-1],
        ]
        if not any(first) and not (self.evidence.equal_lineups and any([*own, *asked_for])):
            found.insert(0, found.pop())  # A study of line-ups alone is about them.
        found = [*filter(None, found)]
        found[1:1] = [trust.beaten(judge), trust.skill(judge)]
        return [answer for answer in (*found, *own[3:], *self.later, *components[1:]) if answer]


def _add_steps(advice: Advice, answers: Sequence[Answer]) -> None:
    """Changes to the game come first. What is left of the three goes to settling and checking."""
    given: set[str] = set()
    for answer in answers:
        # Two variants that were each adopted would make a third that was never played.
        kind = answer.step and ("adopt" if answer.step.say.startswith("Adopt") else answer.step.say)
        answer.step = None if kind in given else answer.step
        given.update([kind] if kind else [])
    free = [answer for answer in answers[:MOST_ANSWERS] if not answer.step]
    unsettled = next((answer for answer in free if answer.unsettled), None)
    if unsettled and len(given) < MOST_STEPS:
        unsettled.step = advice.more_games(unsettled.unsettled, unsettled.question)
        given.update([unsettled.step.say] if unsettled.step else [])
    claiming = next((answer for answer in free if answer.claims and not answer.step), None)
    if claiming and len(given) < MOST_STEPS:
        claiming.step = advice.robustness() or (None if given else advice.impact())


def _words(*texts: str) -> int:
    return sum(len(text.split()) for text in texts)


def answers_for(evidence: Evidence, scouting: bool = False) -> list[Answer]:
    """Those that open the report come first. While `scouting`, they only name what to confirm."""
    questions = Questions(judge := Judge(evidence, scouting))
    answers = questions.all()
    if scouting:
        return answers
    answers = [graded(judge, answer) for answer in answers]
    # The question that the study asks stays first, even if its games are too few to answer it.
    answers[1:] = sorted(answers[1:], key=lambda a: a.grade is Grade.UNKNOWN and not a.is_caution)
    _add_steps(questions.advice, answers)
    steps = next_steps([answer.said for answer in answers])
    room = MOST_WORDS - _words(
        evidence.record.title,
        evidence.record.game.title,
        *(text for step in steps for text in step),
    )
    for number, answer in enumerate(answers[:MOST_ANSWERS]):
        room -= _words(answer.question, answer.text) + 2
        answer.opens = (not number or answer.is_caution) or (
            room >= 0 and (number < 3 or answer.grade is not Grade.UNKNOWN)
        )
    return answers
