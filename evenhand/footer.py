"""A study's findings as they are stored: one Parquet file, whose footer explains each metric."""

from __future__ import annotations

from collections.abc import Sequence

import msgspec

FOOTER_KEY = "evenhand"
BY_NETWORK = "_by_network"
FRESH, PEOPLE = "fresh", "playtest_"
AT_PRICE = "_at_price"
STALLED_GAME = "A game that stalled"
STALLED_MEANING = "The game was not going to end, and was stopped as it stood."


def is_dead(taken: float, at_most: float) -> bool:
    """Whether a component is hardly ever taken, by that share and the top of its interval."""
    return taken < 0.05 and at_most < 0.1


class MetricNote(msgspec.Struct, frozen=True, kw_only=True):
    meaning: str
    unit: str
    step: str
    query: str
    section: str = ""
    """The heading of the section that draws it, for a designer's own metric."""
    is_difference: bool = False
    deals: int | None = None
    """The metric is taken from only this many deals of each cell."""
    base: str = ""
    """The metric of an SQL file that it follows from."""
    from_events: bool = False
    side_study: str = ""
    """The kind of side study whose games it measures, if any."""
    is_own: bool = False
    """Whether the designer wrote it."""


class Example(msgspec.Struct, frozen=True):
    """A game worth replaying."""

    label: str
    cell: str
    game_id: int
    variant: str = ""
    """For a typical win or loss: the variant whose answers it illustrates."""


class Move(msgspec.Struct, frozen=True):
    """A finding that has moved by more than noise, as it stood before."""

    metric: str
    variant: str
    players: int | None
    lineup: str | None
    subject: str | None
    estimate: float
    low: float
    high: float
    n: int


class Changes(msgspec.Struct, frozen=True):
    edits: list[str]
    moves: list[Move]
    """The chief ones."""
    moved: int


class Said(msgspec.Struct, frozen=True):
    """An answer in words, as the table `answers` holds it."""

    question: str
    answer: str
    grade: str
    advice: str | None
    yaml: str | None
    detail: str
    opens: bool


class ScoreRow(msgspec.Struct, frozen=True, array_like=True):
    """As the table `scorecard` holds it."""

    measure: str
    variant: str
    players: int | None
    value: float
    low: float | None
    high: float | None
    against: float | None
    verdict: str | None
    question: str
    metric: str
    lineup: str | None
    subject: str | None
    rival: str | None
    reference: float | None
    standing: str | None
    n: int
    opens: bool


class WorthRow(msgspec.Struct, frozen=True, array_like=True):
    """As the table `worth` holds it."""

    variant: str
    players: int
    component_table: str
    name: str
    offered: float | None
    taken: float | None
    lead: float | None
    worth: float | None
    low: float | None
    high: float | None
    fair_cost: float | None
    verdict: str
    kind: str
    cost: float | None
    round: float | None
    typical: float | None
    formula_cost: float | None
    text: str
    source: str


class Box(msgspec.Struct, frozen=True):
    """A cell of a table that says more than its figure."""

    text: str
    note: str = ""
    verdict: str = ""
    is_marked: bool = False

    def __str__(self) -> str:
        more = ", ".join(filter(None, (self.note, self.verdict)))
        return f"{self.text} ({more})" if self.text and more else self.text or more


class Table(msgspec.Struct, frozen=True):
    title: str
    caption: str
    headings: list[str]
    rows: Sequence[Sequence[str | Box]]
    spare: int = 0
    """How many of the last columns a narrow terminal may leave out."""


class NextStep(msgspec.Struct, frozen=True):
    """With no `yaml`, it tells what was tried in vain."""

    say: str
    yaml: str = ""
    question: str = ""
    """The one that it follows from."""


class Unreached(msgspec.Struct, frozen=True):
    """A rule that never came up: a line, a branch, a switch, a column or some card text."""

    kind: str
    what: str
    verdict: str
    file: str = ""
    line: int | None = None

    def __str__(self) -> str:
        if self.line:
            return f"{self.file}, line {self.line} {self.verdict}: {self.what}"
        return f"The {self.kind} '{self.what}' {self.verdict}."


class Coverage(msgspec.Struct, frozen=True):
    games: int = 0
    unreached: list[Unreached] = []
    fault: str = ""
    """Why it could not be measured."""


class HeatSpace(msgspec.Struct, frozen=True, array_like=True):
    name: str
    across: float
    down: float
    moves: int
    """Those that put a piece there."""
    winners_moves: int
    side: int
    """1 if winners go there clearly more than the other seats, and -1 if clearly less."""


class HeatMap(msgspec.Struct, frozen=True):
    title: str
    variant: str
    cell: str
    games: int
    shape: str
    spaces: list[HeatSpace]
    links: list[tuple[int, int]]


class Footer(msgspec.Struct, frozen=True):
    metrics: dict[str, MetricNote]
    examples: list[Example] = []
    changes: Changes | None = None
    empty: list[str] = []
    """The designer's own metrics that gave no rows."""
    answers: list[Said] = []
    fresh_logs: list[str] = []
    """The keys of the cells that were played to check the verdicts, and to try next steps."""
    scorecard: list[ScoreRow] = []
    worth: list[WorthRow] = []
    opening: list[Table] = []
    cautions: list[str] = []
    """What shows the bots to play poorly. They come before the opening."""
    notes: list[str] = []
    """Those under the opening."""
    steps: list[NextStep] = []
    coverage: Coverage | None = None
    heat_maps: list[HeatMap] = []


def read_footer(text: str) -> Footer:
    return msgspec.json.decode(text, type=Footer)
