"""What clearly differs between two variants, and whether that makes one the fairer."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial

from evenhand.answers import wording
from evenhand.answers.claims import Claim, Judge, is_even, sureness
from evenhand.answers.evidence import Finding
from evenhand.answers.general import FACTIONS, ORDER, fixes_factions, places
from evenhand.answers.outline import Measure, Outline
from evenhand.answers.shapes import grouped

TRIFLE = 0.02
USUAL = tuple(
    Measure(metric=metric, name=name, more=more, less=less)
    for metric, name, more, less in (
        ("loss_rate", "losses", "losses rise by {gap}", "losses fall by {gap}"),
        (
            "winning_margin",
            "the winning margin",
            "finishes are {gap} wider",
            "finishes are {gap} closer",
        ),
        ("game_length", "length", "games last {gap} longer", "games are {gap} shorter"),
        ("score", "scores", "scores rise by {gap}", "scores fall by {gap}"),
    )
)


@dataclass(frozen=True)
class Effect:
    name: str
    words: str
    claims: Sequence[Claim]
    fairer: frozenset[int] = frozenset()
    """Holds 1 if it is fairer at some table, and -1 if it is less fair at some."""
    depends: bool = False
    overshoots: bool = False
    """Whether at some table the edge passes to another seat."""


def measures(outline: Outline) -> list[Measure]:
    own = {measure.metric for measure in outline.compare}
    return [*outline.compare, *(measure for measure in USUAL if measure.metric not in own)]


class Effects:
    """Of `variant` against `other`. It is one of `among` such pairs, from which some are picked."""

    def __init__(
        self, judge: Judge, outline: Outline, variant: str, other: str, among: int = 1
    ) -> None:
        self.judge, self.evidence, self.variant, self.other = judge, judge.evidence, variant, other
        self.picked, self.measures = among > 1, measures(outline)
        self.places = [
            *places(self.evidence),
            *[FACTIONS] * bool(self.evidence.record.game.factions),
        ]
        metrics = [*self.places, *(measure.metric for measure in self.measures)]
        self.found = {
            name: rows for name in metrics if (rows := self.evidence.between(name, variant, other))
        }
        self.among = among * sum(map(len, self.found.values()))
        self.of_fairness = [*self.places, *(m.metric for m in self.measures if m.fairer)]
        self.effects = [*self._places(), *self._measures()]

    @property
    def strength(self) -> tuple[bool, float]:
        """What bears on who wins comes first."""
        own = [e for e in self.effects if e.fairer or e.name == "losses"]
        claims = [claim for effect in own or self.effects for claim in effect.claims]
        return bool(own), max((claim.strength for claim in claims), default=0)

    @property
    def chief(self) -> Effect:
        return max(
            self.effects, key=lambda e: (bool(e.fairer), e.name == "losses", e.claims[0].strength)
        )

    def tested(self, metrics: Sequence[str]) -> list[Finding]:
        return [finding for metric in metrics for finding in self.found.get(metric, [])]

    def scope(self, findings: Sequence[Finding]) -> str:
        every = {finding.players for rows in self.found.values() for finding in rows}
        own = {finding.players for finding in findings}
        is_whole = own == every == set(self.evidence.players) or None in own
        return "" if is_whole else wording.with_players(count or 0 for count in own)

    def _figures(self, claim: Claim) -> list[Finding]:
        """What only the fresh deals made clear may be lucky there, so both runs are given."""
        again = self.judge.fresh(claim.finding)
        is_hint = again and not self.judge.suggested(claim.finding, self.among)
        return [claim.finding, again] if again and is_hint else [self.judge.stated(claim)]

    @property
    def hint(self) -> Claim | None:
        """The surest change in fairness, if its own interval shows it."""
        surest = max(self.tested(self.of_fairness), key=lambda f: abs(sureness(f)), default=None)
        side = self.judge.suggested(surest) if surest else 0
        return Claim(surest, side, picked=True) if surest and side else None

    def _is_trifling(self, change: Finding) -> bool:
        """A figure that hardly varies, such as a fixed length, shows any change clearly."""
        before = self.evidence.one(
            change.note.base, variant=self.other, players=change.players or 0
        )
        return bool(
            before
            and not wording.is_share(change)
            and change.distance < TRIFLE * abs(before.estimate)
        )

    def name(self, metric: str) -> str:
        own = (m.name or wording.plain(metric) for m in self.measures if m.metric == metric)
        return next(own, {ORDER: "the order of play", FACTIONS: "factions"}.get(metric, "seats"))

    def _measures(self) -> Iterator[Effect]:
        for measure in self.measures:
            found = self.found.get(measure.metric, [])
            sides = dict(zip(found, self.judge.sides(found, self.among), strict=True))
            found = [finding for finding in found if not self._is_trifling(finding)]
            groups = {side: own for side, own in grouped(found, sides.__getitem__).items() if side}
            claims = {
                side: [Claim(f, side, self.picked) for f in own] for side, own in groups.items()
            }
            parts = []
            for side, own in claims.items():
                gap = wording.gaps([f for claim in own for f in self._figures(claim)])
                phrase = wording.fill(measure.more if side > 0 else measure.less, gap=gap)
                parts.append(f"{phrase} {self.scope(groups[side])}".strip())
            if parts:
                good = {"more": 1, "less": -1}.get(measure.fairer, 0)
                yield Effect(
                    self.name(measure.metric), " but ".join(parts),
                    [claim for own in claims.values() for claim in own],
                    frozenset(side * good for side in groups) - {0}, len(groups) > 1,
                )  # fmt: skip

    def _shares(self, metric: str, change: Finding) -> list[list[Finding]]:
        """Every seat's, at the table of this change: after it, and before."""
        at = change.players or 0
        return [
            self.evidence.main(metric, variant=name, players=at).rows
            for name in (self.variant, self.other)
        ]

    def _lean(self, metric: str, change: Finding) -> int:
        """1 if the seats are more even for it, by more than luck, and -1 if they are less so."""
        after, before = (max(f.distance for f in own) for own in self._shares(metric, change))
        luck = (change.ends[1] - change.ends[0]) / 2
        return (before - after > luck) - (after - before > luck)

    def _goes_with_the_rest(self, metric: str, change: Finding) -> bool:
        """Whether this seat moves towards fair if the table does, and away if the table does."""
        now, was = (
            next(f.distance for f in own if f.series == change.series)
            for own in self._shares(metric, change)
        )
        return self._lean(metric, change) * (was - now) > 0

    def _who(self, share: Finding) -> str:
        name = wording.subject_name(share)
        return wording.named(name) if share.metric.startswith(FACTIONS) else f"the {name}"

    def _new_leader(self, metric: str, change: Finding) -> str:
        """The seat that clearly has the edge after the change, if another clearly had it before."""
        now, was = (max(own, key=lambda f: f.gap) for own in self._shares(metric, change))
        is_new = now.series != was.series and self.judge.side(now) > 0 < self.judge.side(was)
        return self._who(now) * is_new

    def _places(self) -> Iterator[Effect]:
        for metric in self.places:
            moved = [f for f in self.found.get(metric, []) if self.judge.side(f, self.among)]
            # Of two seats, one gains what the other loses, and the first is the one to name.
            moved.sort(key=lambda f: (-round(f.distance, 6), f.series))
            tables = grouped(moved, lambda f: f.players).values()
            leads = [max(own, key=partial(self._goes_with_the_rest, metric)) for own in tables]
            kinds = {f: (self._lean(metric, f), bool(self._new_leader(metric, f))) for f in leads}
            groups = grouped(leads, kinds.__getitem__)
            groups = {kind: own for kind, own in groups.items() if any(kind)} or groups
            leans, passes = {lean for lean, _ in groups}, any(passed for _, passed in groups)
            claims, parts = [], []
            for change, *others in groups.values():
                own = (
                    next(f for f in rows if f.series == change.series)
                    for rows in self._shares(metric, change)
                )
                now, was = own
                claims.append(Claim(change, 1 if sureness(change) > 0 else -1, self.picked))
                if self.judge.stated(claims[-1]) is not change:
                    now, was = (self.judge.fresh(share) or share for share in (now, was))
                way = "up" if now.estimate > was.estimate else "down"
                parts.append(
                    f"{self._who(now)} wins {wording.short(now)}, {way} from "
                    f"{wording.short(was)}, {self.scope([change])}".rstrip(", ")
                    + (
                        f", so the edge passes to {leader}"
                        if (leader := self._new_leader(metric, change))
                        else ""
                    )
                    + (f" (with a like change {self.scope(others)})" if others else "")
                )
            if parts:
                name = self.name(metric)
                words = ", but ".join(parts)
                if metric != FACTIONS and fixes_factions(self.evidence, self.variant, self.other):
                    words += ", where a faction is fixed to a seat"
                yield Effect(name, words, claims, frozenset(leans) - {0}, len(leans) > 1, passes)

    def unmoved(self, metrics: Sequence[str]) -> list[Claim]:
        """If none of these moves by more than the margin, the weakest claims to that effect."""
        tested = self.tested(metrics)
        claims = list(map(Claim, tested)) if all(map(is_even, tested)) else []
        return sorted(claims, key=lambda claim: claim.strength)[:8]
