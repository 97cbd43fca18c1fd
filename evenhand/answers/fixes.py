"""Answers whether an edit worked: the edited thing's worth and use, before and after."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import pairwise

from evenhand.answers import wording
from evenhand.answers.answer import Answer, Table, told
from evenhand.answers.claims import Claim, is_even
from evenhand.answers.comparisons import Comparisons
from evenhand.answers.evidence import Finding
from evenhand.answers.outline import Plot
from evenhand.answers.wording import capital, listed, named, short
from evenhand.engine.switches import show
from evenhand.footer import is_dead
from evenhand.tables.differences import changed_rows

WORTH, USE = "edited_effect", "edited_use"
MOST_TOLD = 3


class Fix:
    """One component, in the baseline and in the `variants` that edit it."""

    def __init__(self, comparisons: Comparisons, name: str, variants: Sequence[str]) -> None:
        self.comparisons, self.name, self.variants = comparisons, name, list(variants)
        self.judge, self.evidence = comparisons.judge, comparisons.evidence
        self.baseline, self.sweeps = self.evidence.all_variants[0], comparisons.sweeps
        settings = {s for v in variants for s in self.sweeps.differences(v, self.baseline)}
        own = next(iter(settings))
        values = [self.sweeps.values[v][own] for v in (self.baseline, *variants)]
        is_dial = len(settings) == 1 and all(type(x) in (int, float) for x in values)
        self.dial = own if is_dial and len(set(values)) == len(values) else None
        if self.dial:
            self.variants.sort(key=self.level)

    def level(self, variant: str) -> float:
        return float(str(self.sweeps.values[variant][self.dial])) if self.dial else 0

    def row(self, metric: str, variant: str) -> Finding | None:
        return next(iter(self.evidence.select(metric, variant=variant, series=self.name)), None)

    def labels(self, variants: Sequence[str]) -> str:
        if not self.dial:
            return f"under {listed(map(named, variants))}"
        return f"at {self.dial.name} {listed(show(self.level(v)) for v in variants)}"

    def is_dead(self, variant: str) -> bool:
        return bool((use := self.row(USE, variant)) and is_dead(use.estimate, use.ends[1]))

    def figures(self, variants: Sequence[str]) -> str:
        def series(metric: str, form: str) -> str:
            rows = [row for variant in variants if (row := self.row(metric, variant))]
            was = self.row(metric, self.baseline)
            before = f" (was {short(was, metric == WORTH)})" if was else ""
            return (
                form.format(listed(short(f, metric == WORTH) for f in rows)) + before
                if len(rows) == len(variants)
                else ""
            )

        parts = [
            series(WORTH, "is worth {} points of win chance"),
            series(USE, "is taken in {} of games"),
        ]
        worths = [row for variant in variants if (row := self.row(WORTH, variant))]
        if (
            parts[0]
            and (reach := max(f.ends[1] - f.estimate for f in worths)) > self.evidence.record.margin
        ):
            parts[0] = parts[0].replace(" (was", f", give or take {100 * reach:.0f} (was")
        said = listed(filter(None, parts)) or "is never on offer"
        return capital(f"{self.labels(variants)} it {said}.")

    def verdict(self, changes: dict[str, Finding], alive: Sequence[str]) -> tuple[str, list[Claim]]:
        sides = {v: self.judge.side(changes[v], len(changes)) for v in alive if v in changes}
        claims = [Claim(changes[variant], side) for variant, side in sides.items() if side]
        parts = [
            f"{word} {self.labels(own) * (own != self.variants)}".strip()
            for word, own in (
                ("weaker", [v for v in sides if sides[v] < 0]),
                ("stronger", [v for v in sides if sides[v] > 0]),
                ("dead", [v for v in self.variants if v not in alive]),
            )
            if own
        ]
        claims += [
            Claim(use) for v in self.variants if v not in alive and (use := self.row(USE, v))
        ]
        if parts:
            return f"It is {listed(parts)}.", claims
        if changes and all(map(is_even, changes.values())):
            return "Its worth hardly changes.", list(map(Claim, changes.values()))
        return "Its worth does not clearly change." * bool(changes), []

    def table(self) -> Table:
        def figure(metric: str, variant: str) -> str:
            row = self.row(metric, variant)
            return f"{wording.number(row, row.estimate)} ({wording.interval(row)})" if row else ""

        def edit(variant: str) -> str:
            own = self.sweeps.differences(variant, self.baseline)
            return "; ".join(f"{s}: {show(self.sweeps.values[variant][s])}" for s in own if s.name)

        return Table(
            f"{self.name}, before and after",
            "Worth is what having it adds to the chance to win, in percentage points. Taken is the "
            "share of games in which somebody chooses it. Brackets give the 95% interval.",
            ["Variant", "Worth", "Taken", "Edit"],
            [
                [v, figure(WORTH, v), figure(USE, v), edit(v)]
                for v in (self.baseline, *self.variants)
            ],
        )

    def answer(self) -> Answer | None:
        rows = [
            f
            for m in (WORTH, USE)
            for v in (self.baseline, *self.variants)
            if (f := self.row(m, v))
        ]
        if not rows:
            return None
        changes = {v: f for v in self.variants if (f := self.row(f"{WORTH}_vs_baseline", v))}
        verdict, claims = self.verdict(changes, [v for v in self.variants if not self.is_dead(v)])
        shown = (
            self.variants
            if len(self.variants) <= MOST_TOLD
            else [self.variants[0], self.variants[-1]]
        )
        place = wording.with_players([rows[0].players or 0]) * (len(self.evidence.players) > 1)
        if not changes:  # It is new, or gone.
            claims = claims or [Claim(finding) for finding in rows if finding.metric == WORTH]
        found = [
            self.comparisons.effects(v, self.baseline, len(self.variants)) for v in self.variants
        ]
        most = max(found, key=lambda one: one.strength)
        rest = "Nothing else clearly moves."
        if most.effects:
            where = f"{self.labels([most.variant])}, " * bool(found[1:])
            rest = f"Also, {where}{most.chief.words}."
        detail = " ".join(
            f"{capital(self.labels([one.variant]))}, {listed(e.words for e in one.effects)}."
            for one in found if one.effects
        )  # fmt: skip
        answer = Answer(
            f"What did the edit to {self.name} do{f', {place}' * bool(place)}?",
            " ".join(filter(None, (verdict, self.figures(shown), rest))),
            claims,
            f"The change in its worth. {told(self.evidence, [*changes.values()])} " * bool(changes)
            + detail,
            Plot(
                metric=[WORTH, USE],
                subjects=[self.name],
                variants=[self.baseline, *self.variants],
                rows="variant",
                panels=["metric"],
                title=f"{self.name}, before and after",
                names={WORTH: "Added to the chance to win", USE: "Games in which it is taken"},
            ),
            [self.table()],
            watched=most.chief.claims if most.effects else (),
            unsettled=[] if claims else list(changes.values())[:1],
        )
        dead = [variant for variant in self.variants if self.is_dead(variant)]
        if dead and self.dial and not self.is_dead(self.baseline):
            order = sorted([self.baseline, *self.variants], key=self.level)
            edges = ((a, b) for a, b in pairwise(order) if (a in dead) != (b in dead))
            answer.step = self.comparisons.advice.between(*next(edges))
        return answer


def fixes(comparisons: Comparisons) -> Iterator[tuple[list[str], Answer]]:
    """Each with the variants that it covers."""
    evidence = comparisons.evidence
    record, baseline = evidence.record, evidence.record.components(evidence.all_variants[0])
    edited: dict[str, list[str]] = {}
    tried = {f.variant for metric in (WORTH, USE) for f in evidence.rows(metric)}
    for variant in evidence.all_variants[1:] if tried else []:
        for table, rows in record.components(variant).items():
            for name in changed_rows(baseline.get(table, []), rows):
                edited.setdefault(name, []).append(variant)
    for name, variants in edited.items():
        if answer := Fix(comparisons, name, variants).answer():
            yield variants, answer
