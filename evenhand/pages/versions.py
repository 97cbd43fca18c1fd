"""Tables that set a study's versions side by side, and the page that compares two."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

from msgspec.structs import replace

from evenhand.findings.evidence import Finding
from evenhand.findings.scorecard.measures import SKILL
from evenhand.findings.worth.sheet import STRENGTHS
from evenhand.footer import Box, MetricNote, ScoreRow, Table
from evenhand.pages import wording
from evenhand.pages.rendering import rendered
from evenhand.store.versions import Version
from evenhand.util.lists import grouped
from evenhand.words import capital, counted, spoken

MOST_SHOWN = 6
Key = tuple[str, str, int | None, str | None]
"""What is measured, in which variant, with how many players, and by which line-up."""


@dataclass(frozen=True)
class Figure:
    finding: Finding
    heading: str
    """Its question, or its table."""
    note: str = ""
    verdict: str | None = None


def _finding(version: Version, metric: str, subject: str | None, *figures: float | None) -> Finding:
    """With enough to be put into words."""
    (unit, is_difference), (estimate, low, high) = version.units[metric], figures
    note = MetricNote(meaning="", unit=unit, step="", query="", is_difference=is_difference)
    return Finding(
        metric, "", None, None, subject, estimate or 0, low, high, 0, None, subject, None, None,
        None, None, None, note,
    )  # fmt: skip


def _key(row: ScoreRow) -> Key:
    return row.measure, row.variant, row.players, row.lineup


def scorecard_of(version: Version) -> dict[Key, Figure]:
    found = {}
    for row in version.scorecard:
        finding = _finding(version, row.metric, row.subject, row.value, row.low, row.high)
        whose = wording.subject_name(finding) * (row.metric not in SKILL)
        standing = row.standing if row.standing in ("too high", "too low") else None
        found[_key(row)] = Figure(
            finding, row.question, "" if whose in row.measure else whose, standing
        )
    return found


def sheet_of(version: Version) -> dict[Key, Figure]:
    return {
        (row.name, row.variant, row.players, None): Figure(
            _finding(version, "component_effect", row.name, row.worth, row.low, row.high),
            capital(wording.plain(row.component_table)),
            "" if row.cost is None else f"cost {row.cost:g}",
            row.verdict if row.verdict in (STRENGTHS[1], STRENGTHS[-1]) else None,
        )
        for row in version.worth
        if row.worth is not None
    }


def lined_up(pair: Sequence[Version]) -> list[Version]:
    """If one is about a variant that the other lacks, as after a next step, just those two."""
    if all(any(row.variant == x.variant for row in y.scorecard) for x, y in (pair, pair[::-1])):
        return list(pair)
    return [
        replace(
            one,
            name=", ".join(filter(None, (one.name, spoken(one.variant)))),
            scorecard=[replace(x, variant="") for x in one.scorecard if x.variant == one.variant],
            worth=[replace(x, variant="") for x in one.worth if x.variant == one.variant],
        )
        for one in pair
    ]


def _box(figure: Figure | None, in_full: bool = False, is_marked: bool = False) -> Box:
    if figure is None:
        return Box("")
    one = figure.finding
    notes = figure.note, wording.interval(one) if in_full and one.low != one.high else ""
    return Box(wording.number(one), "; ".join(filter(None, notes)), figure.verdict or "", is_marked)


def _labels(keys: Sequence[Key]) -> Callable[[Key], Box]:
    """Each names its case only in what tells it from the others."""
    varies = [len({key[n] for key in keys} - {None}) > 1 for n in (1, 2, 3)]

    def label(key: Key) -> Box:
        case = spoken(key[1]), key[2] and counted(key[2], "player"), spoken(key[3] or "")
        return Box(
            key[0], ", ".join(x for x, is_told in zip(case, varies, strict=True) if x and is_told)
        )

    return label


def history(versions: Sequence[Version]) -> Table | None:
    """The rows that open the latest, in each, unless none has moved."""
    if len(versions) < 2:
        return None
    opening = [row for row in versions[-1].scorecard if row.opens]
    keys = [
        (x.measure, name, x.players, x.lineup)
        for x in opening
        for name in (x.rival, x.variant)
        if name
    ]
    figures, label = list(map(scorecard_of, versions)), _labels(keys)
    for row in (row for row in opening if row.metric == "edited_effect"):
        for version, own in zip(versions, figures, strict=True):  # Before, it was not edited.
            for (name, variant, players, _), figure in sheet_of(version).items():
                if name == row.subject:
                    own.setdefault((row.measure, variant, players, None), figure)
    lines = [[label(key), *(_box(own.get(key)) for own in figures)] for key in dict.fromkeys(keys)]
    if all(len({box.text for box in line[1:]}) == 1 for line in lines):
        return None
    caption = "A small move may be luck. evenhand compare says which are not, for any two versions."
    return Table("", caption, ["", *(capital(one.title) for one in versions)], lines)


def side_by_side(
    figures: Sequence[dict[Key, Figure]], keys: Sequence[Key], moved: set[Key], names: list[str]
) -> Iterator[Table]:
    """A table under each heading."""
    label = _labels([key for own in figures for key in own])
    heading = {key: figure.heading for own in figures for key, figure in own.items()}
    for title, own in grouped(keys, heading.__getitem__).items():
        lines = [
            [label(key), *(_box(one.get(key), True, key in moved) for one in figures)]
            for key in own
        ]
        yield Table(title, "", ["", *map(capital, names)], lines)


def comparison(
    title: str,
    versions: Sequence[Version],
    edits: Sequence[str],
    parts: Sequence[tuple[str, list[Table]]],
) -> str:
    byline = "With each figure is its 95% interval. A marked one moved by more than noise."
    named = [(version.title, version) for version in versions]
    return rendered(
        "comparison.html", title=title, byline=byline, versions=named, edits=edits, parts=parts
    )
