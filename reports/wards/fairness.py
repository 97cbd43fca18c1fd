"""Four meanings of "fairer", each judged alone, for Wards play against Standard Play."""

from __future__ import annotations

from dataclasses import dataclass
from enum import Enum, auto

from evenhand.pages.answers import CANNOT_TELL, all_even, furthest, highest, lowest
from evenhand.pages.evidence import Evidence, Finding
from evenhand.pages.parts import Answer
from evenhand.pages.wording import capital, figure, named, seat_name, to_settle, where

from .variants import Layouts


class Fairer(Enum):
    WARDS = auto()
    STANDARD = auto()
    NEITHER = auto()
    UNKNOWN = auto()


@dataclass(frozen=True)
class Judgement:
    meaning: str
    fairer: Fairer
    answer: Answer


def starting_ward(evidence: Evidence, variant: str, players: int) -> Judgement | None:
    """By Ward tile, and by shape, which pools like tiles. Standard Play has no such luck."""
    tiles, shapes = (
        evidence.main(metric, variant=variant, players=players).rows
        for metric in ("starting_ward_win_share", "win_by_ward_shape")
    )
    if not tiles:
        return None

    def extremes(found: list[Finding]) -> str:
        low, high = (f"{figure(f)} for {named(f.series)}" for f in (lowest(found), highest(found)))
        return f"from {low} to {high}"

    most = furthest(tiles + shapes)
    by_shape = most.is_clear and not furthest(tiles).is_clear
    detail = (
        f"{capital(where(evidence, most))}, the owner's share of the wins runs "
        f"{extremes(shapes if by_shape else tiles)}."
    )
    if by_shape:
        fairer, verdict = Fairer.STANDARD, "Yes: some shapes of ward win more than others."
        detail += (
            " A pair is two tiles that touch. No single tile clearly stands out, and the tiles' "
            "own rewards may be part of the cause."
        )
    elif most.is_clear:
        fairer, verdict = Fairer.STANDARD, "Yes: some Ward tiles win more than others."
        detail += " The cause may be a tile's diagram, or its reward and threshold."
    elif all_even(tiles):
        fairer, verdict = Fairer.NEITHER, "No: every ward wins about its share."
    else:
        fairer, verdict = Fairer.UNKNOWN, CANNOT_TELL
        detail += f" That much could be chance.{to_settle(tiles)}"
    answer = Answer("Is there luck in the starting ward?", verdict, detail, most)
    return Judgement("the luck of the starting ward", fairer, answer)


@dataclass(frozen=True)
class Comparison:
    """The two layouts at one player count."""

    evidence: Evidence
    layouts: Layouts
    players: int

    def rows(self, metric: str, variant: str) -> list[Finding]:
        return self.evidence.main(metric, variant=variant, players=self.players).rows

    def change(self, metric: str) -> list[Finding]:
        return self.rows(f"{metric}_vs_baseline", self.layouts.compared)

    def both(self, metric: str) -> str:
        wards, standard = (
            figure(self.rows(metric, name)[0])
            for name in (self.layouts.wards, self.layouts.standard)
        )
        return f"{wards} in Wards play, against {standard} in Standard Play"

    def lower(self, change: Finding) -> Fairer:
        """The layout in which a figure is lower."""
        if not change.is_clear:
            return Fairer.NEITHER if change.verdict == "even" else Fairer.UNKNOWN
        in_wards = (change.verdict == "low") == (change.variant == self.layouts.wards)
        return Fairer.WARDS if in_wards else Fairer.STANDARD

    def seats(self) -> Judgement:
        """An edge that is clear in one layout alone counts only if the two clearly differ there."""
        wards, standard = (
            self.rows("seat_win_share", name)
            for name in (self.layouts.wards, self.layouts.standard)
        )
        in_wards, in_standard = furthest(wards), furthest(standard)
        worst = furthest([in_wards, in_standard])
        change = next(f for f in self.change("seat_win_share") if f.series == worst.series)
        detail = (
            f"Furthest from a fair {100 / self.players:.3g}% in Wards play is the "
            f"{seat_name(in_wards.series)}, on {figure(in_wards)}. In Standard Play it is the "
            f"{seat_name(in_standard.series)}, on {figure(in_standard)}."
        )
        fairer, verdict = Fairer.UNKNOWN, CANNOT_TELL
        if in_wards.is_clear and in_standard.is_clear:
            verdict = "Neither layout has even seats."
        elif worst.is_clear and change.is_clear:
            fairer = Fairer.STANDARD if worst is in_wards else Fairer.WARDS
            verdict = "No: they are less even." if worst is in_wards else "Yes."
        elif worst.is_clear:
            layout = "Wards play" if worst is in_wards else "Standard Play"
            verdict = f"We cannot tell. {layout} has an uneven seat, but the other may too."
            detail += to_settle([change])
        elif all_even(wards + standard):
            fairer, verdict = Fairer.NEITHER, "No: they are even in both layouts."
        else:
            detail += to_settle(wards + standard)
        question = "Are the seats more even in Wards play?"
        return Judgement("seats", fairer, Answer(question, verdict, detail, worst))

    def closeness(self) -> Judgement | None:
        """The layouts score on different scales, so the margin relative to score leads."""
        if not (relative := self.change("relative_margin")):
            return None
        fairer, in_points = self.lower(relative[0]), self.lower(self.change("winning_margin")[0])
        verdict = {
            Fairer.WARDS: "Yes, relative to the score.",
            Fairer.STANDARD: "No: less close, relative to the score.",
            Fairer.NEITHER: "No: about as close, relative to the score.",
            Fairer.UNKNOWN: "We cannot tell, relative to the score.",
        }[fairer] + {
            Fairer.WARDS: " In points the margin is narrower.",
            Fairer.STANDARD: " In points the margin is wider.",
            Fairer.NEITHER: " In points the margin is about the same.",
            Fairer.UNKNOWN: " In points we cannot tell them apart.",
        }[in_points]
        detail = (
            f"As a share of the winner's score, the margin is {self.both('relative_margin')}. "
            f"In points it is {self.both('winning_margin')}.{to_settle(relative)}"
        )
        answer = Answer("Are its finishes closer?", verdict, detail, relative[0])
        return Judgement("closeness relative to score", fairer, answer)

    def runaway_leaders(self) -> Judgement | None:
        if not (change := self.change("leader_wins")):
            return None
        fairer = self.lower(change[0])
        verdict = {
            Fairer.WARDS: "Yes.",
            Fairer.STANDARD: "No: they are caught less often.",
            Fairer.NEITHER: "No: about as often.",
            Fairer.UNKNOWN: CANNOT_TELL,
        }[fairer]
        detail = f"The leader after round 6 wins {self.both('leader_wins')}.{to_settle(change)}"
        answer = Answer("Are its early leaders caught more often?", verdict, detail, change[0])
        return Judgement("runaway leaders", fairer, answer)

    def judgements(self) -> list[Judgement]:
        wards = starting_ward(self.evidence, self.layouts.wards, self.players)
        found = (self.seats(), self.closeness(), self.runaway_leaders(), wards)
        return [judgement for judgement in found if judgement]
