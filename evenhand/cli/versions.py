"""`evenhand versions` and `evenhand compare`"""

from __future__ import annotations

from pathlib import Path

import click

from evenhand.cli.terminal import print_table
from evenhand.errors import InputError, quoted, unknown
from evenhand.findings.changes import clearly_moved
from evenhand.footer import Table
from evenhand.pages import versions as pages
from evenhand.record import Record
from evenhand.results import Folder, file_name
from evenhand.store.versions import Version
from evenhand.workflow.ownership import write_signed
from evenhand.workflow.versions import history

MOST_EDITS_SHOWN, MOST_MOVES_SHOWN = 3, 12


def _studies(folder: Folder, study: str | None) -> dict[str, Record]:
    """A study may be named by its file."""
    folder.check_format()
    if not (stored := folder.records()):
        raise InputError("holds no results. Run a study, or give --results.", at=folder.root)
    if study is None:
        return stored
    if (name := study if study in stored else Path(study).stem) not in stored:
        raise InputError(str(unknown("study", study, stored)), at=folder.root)
    return {name: stored[name]}


def _edits(version: Version) -> str:
    shown, more = version.edits[:MOST_EDITS_SHOWN], version.edits[MOST_EDITS_SHOWN:]
    return " ".join([*shown, *([f"And {len(more)} more."] if more else [])])


def list_versions(study: str | None, results: Path) -> None:
    for name, record in _studies(folder := Folder(results), study).items():
        versions = history(folder, name, record)
        rows = ([str(x.number), x.date, x.name, _edits(x), x.headline] for x in versions)
        print_table(name, ("version", "date", "name", "edits", "answer"), rows)


def _find(versions: list[Version], word: str, study: str) -> Version:
    """Of several with one name, the latest."""
    known = {name: one for one in versions for name in (one.name, str(one.number)) if name}
    if word not in known:
        raise InputError(
            f"The study {quoted(study)} has no version {quoted(word)}. "
            "'evenhand versions' lists their numbers and names."
        )
    return known[word]


def compare_versions(first: str, second: str, study: str | None, results: Path) -> None:
    (name, record), *others = _studies(folder := Folder(results), study).items()
    if others:
        names = ", ".join([name, *(other for other, _ in others)])
        raise InputError(f"holds several studies. Give --study with one of {names}.", at=results)
    versions = history(folder, name, record)
    pair = pages.lined_up([_find(versions, word, name) for word in (first, second)])
    low, high = sorted(one.number for one in pair)
    titles, moves, parts = [one.title for one in pair], list[Table](), []
    for heading, figures_of in (
        ("The scorecard", pages.scorecard_of),
        ("The card sheet", pages.sheet_of),
    ):
        before, after = both = [figures_of(one) for one in pair]
        shared = [key for key in after if key in before]
        places = clearly_moved([(before[key].finding, after[key].finding) for key in shared])
        moved = [shared[place] for place in places]
        moves += pages.side_by_side(both, moved[:MOST_MOVES_SHOWN], set(moved), titles)
        parts.append(
            (heading, [*pages.side_by_side(both, [*(after | before)], set(moved), titles)])
        )
    edits = [edit for one in versions if low < one.number <= high for edit in one.edits]
    nothing = Table("", "No figure did. A small effect may need more games to show.", [], [])
    parts.insert(0, ("What moved most surely", moves or [nothing]))
    page = (
        results / "reports/versions" / file_name(name) / f"{pair[0].number}-{pair[1].number}.html"
    )
    for warning in write_signed(pages.comparison(record.title, pair, edits, parts), page):
        click.echo(warning, err=True)
    for table in moves:
        print_table(table.title, table.headings, ([*map(str, row)] for row in table.rows))
    click.echo(f"{'' if moves else 'No figure moved by more than noise. '}Page: {page}")
