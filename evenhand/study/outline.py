"""A game's questions and the sections of its report, as its `questions.yaml` declares them."""

from __future__ import annotations

import re
from collections.abc import Collection
from functools import cache
from typing import Annotated, Any, get_type_hints

import msgspec
from msgspec import Struct

from evenhand.errors import Problems, unknown
from evenhand.lab import OUTLINE, SHIPPED
from evenhand.record import Record
from evenhand.study import kinds
from evenhand.study.kinds import NAME, TEXT, WORDS, Given, Key, Kind, named, one_of, some
from evenhand.tables.document import Entry, parse_document


def _template(*blanks: str) -> Kind:
    def read(entry: Entry, what: str, problems: Problems) -> str:
        for blank in re.findall(r"\{(\w+)\}", text := entry.text(what)):
            if blank not in blanks:
                raise entry.error(f"{what}: {unknown('word in braces', blank, blanks)}")
        return text

    return Kind(WORDS, read)


def _part(model: type[Struct], *needs: str, has: Collection[str] | None = None) -> Kind:
    """A file may give the fields that are annotated with a kind, or those of them that it `has`."""
    hints = get_type_hints(model, include_extras=True).items()
    own = {name: Key(kind, "") for name, x in hints for kind in getattr(x, "__metadata__", ())}
    keys = kinds.mapping({name: own[name] for name in own if has is None or name in has})

    def read(entry: Entry, what: str, problems: Problems) -> object:
        given = keys.read(entry, what, problems)
        for key in (key for key in needs if key not in entry.mapping(what, "")):
            problems.add(entry.place, f"this has no '{key}:'. Add one.")
        return given

    return Kind(keys.schema, read)


LABEL = one_of("variant", "players", "lineup", "subject", "word", "step", "metric", "none")
Name = Annotated[str, NAME]
Text = Annotated[str, TEXT]
Flag = Annotated[bool, kinds.FLAG]
Names = Annotated[list[str], some(NAME)]
Way = Annotated[str, one_of("more", "less")]
Figures = Annotated[str, _template("value", "gap", "reference", "subject", "against")]
Renamings = Annotated[dict[str, str], named(NAME, "{word: what to call it}")]


class Plot(Struct, frozen=True, kw_only=True):
    """A chart. What it leaves empty is chosen to suit the findings."""

    metric: Names
    title: Name = ""
    caption: Text = ""
    kind: Annotated[str, one_of("dots", "bars", "standouts", "leaders", "curve", "heat")] = ""
    axis: Name = ""
    rows: Annotated[str, LABEL] = ""
    colour: Annotated[str, LABEL] = ""
    panels: Annotated[list[str], some(LABEL)] = []
    ranked: Flag = False
    names: Renamings = {}
    order: Names = []
    fewest_games: Annotated[int, kinds.whole(0, 10**6)] = 0
    subjects: Names = []
    like: Name = ""
    every_lineup: Flag = False
    largest_table: Flag = False
    draw: Name = ""
    variants: list[str] = []
    players: list[int] = []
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

    say: Name
    yaml: Annotated[str, Kind(WORDS, lambda entry, what, _: entry.text(what) + "\n")]
    subject: Name = ""
    """It is offered only when the row is about this."""


class Measure(Struct, frozen=True, kw_only=True):
    """A metric in a designer's words: one of `questions` or of `compare`, or one of our own."""

    metric: Name
    ask: Name = ""
    name: Name = ""
    say: Figures = ""
    high: Figures = ""
    low: Figures = ""
    even: Annotated[str, _template("margin")] = ""
    more: Annotated[str, _template("gap")] = ""
    less: Annotated[str, _template("gap")] = ""
    yes: Annotated[str, one_of("high", "low", "either", "even")] = ""
    note: Text = ""
    pick: Annotated[str, one_of("highest", "lowest", "each")] = ""
    """Which subject has the row. Ours may also take the furthest, or the same as the row above."""
    fault: Annotated[str, one_of("high", "low", "either")] = ""
    """The side of its reference on which it is out of line."""
    better: Way = ""
    fairer: Way = ""
    subjects: Names = []
    never: Name = ""
    names: Renamings = {}
    if_high: Annotated[Step | None, _part(Step, "say", "yaml")] = None
    if_low: Annotated[Step | None, _part(Step, "say", "yaml")] = None
    chart: Annotated[Plot | None, _part(Plot, "metric")] = None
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

    switches: Names
    matched: Name
    unmatched: Name


class Contest(Struct, frozen=True):
    """Two sets of rules, of which the designer would know whether the first is the fairer."""

    ask: Name
    rules: Annotated[dict[str, str], named(NAME, "{switch: value}")]
    than: Annotated[dict[str, str], named(NAME, "{switch: value}")]
    control: Annotated[Control | None, _part(Control, "switches", "matched", "unmatched")] = None


class Topic(Struct, frozen=True, kw_only=True):
    title: Name
    lead: Text = ""
    charts: Annotated[list[Plot], some(_part(Plot, "metric"))]


COMPARING = {"more", "less", "fairer"}
QUESTION = _part(Measure, "ask", "metric", has={*Measure.__struct_fields__} - COMPARING)
COMPARISON = _part(Measure, "metric", "more", "less", has={"metric", "name", *COMPARING})


class Outline(Struct, frozen=True, kw_only=True):
    questions: Annotated[list[Measure], some(QUESTION)] = []
    compare: Annotated[list[Measure], some(COMPARISON)] = []
    contest: Annotated[Contest | None, _part(Contest, "ask", "rules", "than")] = None
    about: Names = []
    loss_aim: Annotated[float, kinds.number(0, 1)] = 0.5
    words: Annotated[dict[str, str], named(TEXT, "{word: its meaning}")] = {}
    sections: Annotated[list[Topic], some(_part(Topic, "title", "charts"))] = []

    @property
    def metrics(self) -> set[str]:
        return {one.metric for part in (self.questions, self.compare) for one in part}


@cache
def read_outline(text: str, file: str) -> Given:
    problems = Problems()
    given: Given = _part(Outline).read(parse_document(text, file), "the file", problems)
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
