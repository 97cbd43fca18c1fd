"""A game's questions and the sections of its report, as its `questions.yaml` declares them."""

from __future__ import annotations

import re
from collections.abc import Collection
from functools import cache
from typing import Any

import msgspec
from msgspec import Struct

from evenhand.errors import Problems, unknown
from evenhand.lab import OUTLINE, SHIPPED
from evenhand.record import Record
from evenhand.study.document import Entry, parse_document
from evenhand.study.kinds import (
    FLAG,
    NAME,
    TEXT,
    WORDS,
    Given,
    Key,
    Kind,
    mapping,
    named,
    number,
    some,
    whole,
)

LABELS = ("variant", "players", "lineup", "subject", "word", "step", "metric", "none")
KINDS = ("dots", "bars", "standouts", "leaders", "curve", "heat")


class Plot(Struct, frozen=True, kw_only=True):
    """A chart. What it leaves empty is chosen to suit the findings."""

    metric: list[str]
    title: str = ""
    caption: str = ""
    kind: str = ""
    axis: str = ""
    rows: str = ""
    colour: str = ""
    panels: list[str] = []
    ranked: bool = False
    names: dict[str, str] = {}
    order: list[str] = []
    fewest_games: int = 0
    variants: list[str] = []
    players: list[int] = []
    lineups: list[str] = []
    subjects: list[str] = []
    like: str = ""
    every_lineup: bool = False
    largest_table: bool = False
    draw: str = ""
    # The rest are ours alone.
    levels: dict[str, float] = {}
    """Each variant's place along the axis of a sweep."""
    grid: dict[str, tuple[str, str]] = {}
    """Each variant's row and column in a sweep of two."""
    across: str = ""
    down: str = ""
    within: str = ""
    """What else is set, in the variants of a sweep."""


class Step(Struct, frozen=True):
    """A designer's own next step, with the lines of a study that would take it."""

    say: str
    yaml: str
    subject: str = ""
    """It is offered only when the row is about this."""


class Measure(Struct, frozen=True, kw_only=True):
    """A metric in a designer's words: one of `questions` or of `compare`, or one of our own."""

    metric: str
    ask: str = ""
    name: str = ""
    say: str = ""
    high: str = ""
    low: str = ""
    even: str = ""
    more: str = ""
    less: str = ""
    yes: str = ""
    note: str = ""
    pick: str = ""
    """Which subject has the row: highest, lowest, furthest, each, or the same as the row above."""
    fault: str = ""
    """The side of its reference on which it is out of line: high, low or either."""
    better: str = ""
    fairer: str = ""
    subjects: list[str] = []
    never: str = ""
    names: dict[str, str] = {}
    if_high: Step | None = None
    if_low: Step | None = None
    chart: Plot | None = None
    # The rest are ours alone.
    opens: bool = False
    beside: str = "{reference}"
    """Words for its reference."""
    test: str = ""
    """The metric that sets it against a reference, if that is another."""
    origin: str = "game"
    """`usual` for ours, `game` for the game's, `own` for the designer's, or a bare `metric`."""

    def step_for(self, fault: int, subject: str | None) -> Step | None:
        step = self.if_high if fault > 0 else self.if_low
        return step if step and step.subject in ("", subject) else None


class Control(Struct, frozen=True):
    """Switches that can make the second set of rules like the first in all else."""

    switches: list[str]
    matched: str
    unmatched: str


class Contest(Struct, frozen=True):
    """Two sets of rules, of which the designer would know whether the first is the fairer."""

    ask: str
    rules: dict[str, str]
    than: dict[str, str]
    control: Control | None = None


class Topic(Struct, frozen=True, kw_only=True):
    title: str
    lead: str = ""
    charts: list[Plot]


class Outline(Struct, frozen=True, kw_only=True):
    questions: list[Measure] = []
    compare: list[Measure] = []
    contest: Contest | None = None
    about: list[str] = []
    loss_aim: float = 0.5
    words: dict[str, str] = {}
    sections: list[Topic] = []

    @property
    def metrics(self) -> set[str]:
        return {one.metric for part in (self.questions, self.compare) for one in part}


def _one_of(*choices: str) -> Kind:
    def read(entry: Entry, what: str, problems: Problems) -> str:
        if (word := entry.text(what)) not in choices:
            raise entry.error(f"{what}: {unknown('choice', word, choices)}")
        return word

    return Kind({"enum": list(choices)}, read)


def _part(needs: Collection[str] = (), short: str = "", **kinds: Kind) -> Kind:
    keys = mapping({name: Key(kind, "") for name, kind in kinds.items()}, short)

    def read(entry: Entry, what: str, problems: Problems) -> Given:
        given: Given = keys.read(entry, what, problems)
        typed = entry.value if isinstance(entry.value, dict) else {short: entry}
        for key in (key for key in needs if key not in typed):
            problems.add(entry.place, f"this has no '{key}:'. Add one.")
        return given

    return Kind(keys.schema, read)


def _template(*blanks: str) -> Kind:
    def read(entry: Entry, what: str, problems: Problems) -> str:
        for blank in re.findall(r"\{(\w+)\}", text := entry.text(what)):
            if blank not in blanks:
                raise entry.error(f"{what}: {unknown('word in braces', blank, blanks)}")
        return text

    return Kind(WORDS, read)


FIGURES = _template("value", "gap", "reference", "subject", "against")
CHANGE = _template("gap")
NAMES = named(NAME, "{word: what to call it}")
RULES = named(NAME, "{switch: value}")
LINES = Kind(WORDS, lambda entry, what, _: entry.text(what) + "\n")
STEP = _part(("say", "yaml"), say=NAME, yaml=LINES, subject=NAME)
# fmt: off
PLOT = _part(
    ("metric",), metric=some(NAME), title=NAME, caption=TEXT, kind=_one_of(*KINDS), axis=NAME,
    rows=_one_of(*LABELS), colour=_one_of(*LABELS), panels=some(_one_of(*LABELS)), ranked=FLAG,
    names=NAMES, order=some(NAME), fewest_games=whole(0, 10**6), subjects=some(NAME), like=NAME,
    every_lineup=FLAG, largest_table=FLAG, draw=NAME,
)
QUESTION = _part(
    ("ask", "metric"), ask=NAME, metric=NAME, say=FIGURES, high=FIGURES, low=FIGURES,
    even=_template("margin"),
    yes=_one_of("high", "low", "either", "even"), note=TEXT, subjects=some(NAME), never=NAME,
    names=NAMES, if_high=STEP, if_low=STEP, chart=PLOT, name=NAME, better=_one_of("more", "less"),
    pick=_one_of("highest", "lowest", "each"), fault=_one_of("high", "low", "either"),
)
MODEL = _part(
    questions=some(QUESTION),
    compare=some(_part(
        ("metric", "more", "less"), metric=NAME, name=NAME, more=CHANGE, less=CHANGE,
        fairer=_one_of("more", "less")
    )),
    contest=_part(("ask", "rules", "than"), ask=NAME, rules=RULES, than=RULES, control=_part(
        ("switches", "matched", "unmatched"), switches=some(NAME), matched=NAME, unmatched=NAME
    )),
    about=some(NAME), loss_aim=number(0, 1), words=named(TEXT, "{word: its meaning}"),
    sections=some(_part(("title", "charts"), title=NAME, lead=TEXT, charts=some(PLOT))),
)
# fmt: on


@cache
def read_outline(text: str, file: str) -> Given:
    problems = Problems()
    given: Given = MODEL.read(parse_document(text, file), "the file", problems)
    problems.raise_any()
    return given


def outline_for(record: Record) -> Outline:
    """The designer's own come first. A file in their lab takes the place of the shipped one."""
    files, name = dict(reversed(record.outlines.items())), f"reports/{record.game.name}/{OUTLINE}"
    if name not in files and (SHIPPED / name).is_file():
        files[name] = (SHIPPED / name).read_text("utf-8")
    merged: dict[str, Any] = {}
    for file, text in files.items():
        for key, value in read_outline(text, file).items():
            if key == "questions" and file in record.outlines and file != name:
                value = [question | {"origin": "own"} for question in value]
            had = merged.setdefault(key, value)
            if had is not value and isinstance(value, list | dict) and key != "contest":
                merged[key] = had + value if isinstance(value, list) else value | had
    return msgspec.convert(merged, Outline)
